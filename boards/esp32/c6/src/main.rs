//! The image for every ESP32-C6 board. `cargo xtask firmware` patches a board into it.
#![no_std]
#![no_main]

esp_bootloader_esp_idf::esp_app_desc!();

#[esp_hal::main]
fn main() -> ! {
    nightdrive_esp32::run()
}
