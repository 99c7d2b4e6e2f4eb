//! The image for every RP2350 board. `cargo xtask firmware` patches a board into it.
#![no_std]
#![no_main]

#[nightdrive_rp::entry]
fn main() -> ! {
    nightdrive_rp::run()
}
