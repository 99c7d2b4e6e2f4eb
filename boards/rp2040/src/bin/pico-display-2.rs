//! A Raspberry Pi Pico with the Pimoroni Display Pack 2.0 or 2.8.
#![no_std]
#![no_main]

use nightdrive_rp::{Board, Glass, LcdBoard, display_pack, entry};

static BOARD: LcdBoard = display_pack(Board::PICO_DISPLAY_2, Glass::DISPLAY_PACK_2);

#[entry]
fn main() -> ! {
    BOARD.run()
}
