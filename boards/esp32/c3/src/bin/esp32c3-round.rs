//! The round ESP32-2424S012. Its BOOT button is the one button.
#![no_std]
#![no_main]

use nightdrive_esp32::{Board, Glass, LcdBoard};

esp_bootloader_esp_idf::esp_app_desc!();

static BOARD: LcdBoard = LcdBoard {
    board: Board::ESP32C3_ROUND,
    glass: Glass::ESP32C3_ROUND,
    clock: 6,
    data_out: 7,
    select: 10,
    data_or_command: 2,
    reset: None,
    backlight: 3,
    button: 9,
    bystander: None,
}
.checked();

#[esp_hal::main]
fn main() -> ! {
    BOARD.run()
}
