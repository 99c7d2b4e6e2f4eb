//! A Raspberry Pi Pico wired to a 128×64 OLED, with a push button from GP12 to ground.
#![no_std]
#![no_main]

use nightdrive_rp::{Board, Common, OledBoard, entry};

static BOARD: OledBoard = OledBoard {
    common: Common { board: Board::PICO_SSD1306, buttons: &[12], speaker: 0, frame: 2 },
    address: 0x3c,
    sda: 4,
    scl: 5,
};

#[entry]
fn main() -> ! {
    BOARD.run()
}
