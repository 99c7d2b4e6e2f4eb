//! A Raspberry Pi Pico with the original Pimoroni Display Pack.
#![no_std]
#![no_main]

use nightdrive_rp::{Board, Glass, LcdBoard, display_pack, entry};

static BOARD: LcdBoard = display_pack(Board::PICO_DISPLAY, Glass::DISPLAY_PACK);

#[entry]
fn main() -> ! {
    BOARD.run()
}
