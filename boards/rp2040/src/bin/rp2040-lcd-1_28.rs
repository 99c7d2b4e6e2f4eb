//! The round Waveshare RP2040-LCD-1.28, which has no buttons.
#![no_std]
#![no_main]

use nightdrive_rp::{Board, Common, Glass, LcdBoard, entry};

static BOARD: LcdBoard = LcdBoard {
    common: Common { board: Board::RP2040_LCD_1_28, buttons: &[], speaker: 0, frame: 2 },
    glass: Glass::RP2040_LCD_1_28,
    clock: 10,
    data_out: 11,
    select: 9,
    data_or_command: 8,
    reset: Some(12),
    backlight: 25,
}
.checked();

#[entry]
fn main() -> ! {
    BOARD.run()
}
