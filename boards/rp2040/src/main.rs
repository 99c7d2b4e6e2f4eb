//! The image for every RP2040 board. `cargo xtask firmware` patches a board into it.
#![no_std]
#![no_main]

#[nightdrive_rp::entry]
fn main() -> ! {
    nightdrive_rp::run()
}
