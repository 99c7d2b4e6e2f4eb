//! The Waveshare ESP32-C6-LCD-1.47. Its BOOT button is the one button, and its SD slot shares the bus.
#![no_std]
#![no_main]

use nightdrive_esp32::{Board, Glass, LcdBoard};

esp_bootloader_esp_idf::esp_app_desc!();

static BOARD: LcdBoard = LcdBoard {
    board: Board::ESP32C6_LCD_1_47,
    glass: Glass::ESP32C6_LCD_1_47,
    clock: 7,
    data_out: 6,
    select: 14,
    data_or_command: 15,
    reset: Some(21),
    backlight: 22,
    button: 9,
    bystander: Some(4),
}
.checked();

#[esp_hal::main]
fn main() -> ! {
    BOARD.run()
}
