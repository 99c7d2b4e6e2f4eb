//! A Raspberry Pi Pico with the Waveshare Pico-LCD-1.3. GP2 is its joystick, so frames are marked on GP28.
#![no_std]
#![no_main]

use nightdrive_rp::{Board, Common, Glass, LcdBoard, entry};

static BOARD: LcdBoard = LcdBoard {
    common: Common { board: Board::PICO_LCD_1_3, buttons: &[15, 17, 19, 21], speaker: 0, frame: 28 },
    glass: Glass::PICO_LCD_1_3,
    clock: 10,
    data_out: 11,
    select: 9,
    data_or_command: 8,
    reset: Some(12),
    backlight: 13,
}
.checked();

#[entry]
fn main() -> ! {
    BOARD.run()
}
