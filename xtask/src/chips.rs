//! What differs between chips when it comes to building and flashing.

use nightdrive::board::Board;

/// The form that an owner flashes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Uf2 {
        family: u32,
    },
    /// Boot loader, partition table and program in one file, for address 0.
    Esp {
        name: &'static str,
        id: u16,
    },
    /// The flash's bytes as they are.
    Dfu,
}

pub struct Chip {
    /// As [`Board::chip`] has it.
    pub name: &'static str,
    /// Its crate, under `boards/`.
    pub folder: &'static str,
    pub target: &'static str,
    pub format: Format,
    /// The flash that an image may fill, and the RAM that it may use.
    pub flash_bytes: usize,
    pub ram: std::ops::Range<u64>,
}

const KIB: usize = 1024;
pub const RP2040_FAMILY: u32 = 0xe48b_ff56;

pub const CHIPS: [Chip; 5] = [
    Chip {
        name: "RP2040",
        folder: "rp2040",
        target: "thumbv6m-none-eabi",
        format: Format::Uf2 { family: RP2040_FAMILY },
        flash_bytes: 2040 * KIB,
        ram: 0x2000_0000..0x2001_8000,
    },
    Chip {
        name: "RP2350",
        folder: "rp2350",
        target: "thumbv8m.main-none-eabihf",
        format: Format::Uf2 { family: 0xe48b_ff59 },
        flash_bytes: 2040 * KIB,
        ram: 0x2000_0000..0x2008_0000,
    },
    Chip {
        name: "ESP32-C6",
        folder: "esp32/c6",
        target: "riscv32imac-unknown-none-elf",
        format: Format::Esp { name: "esp32c6", id: 13 },
        flash_bytes: 4088 * KIB,
        ram: 0x4080_0000..0x4086_e610,
    },
    Chip {
        name: "ESP32-C3",
        folder: "esp32/c3",
        target: "riscv32imc-unknown-none-elf",
        format: Format::Esp { name: "esp32c3", id: 5 },
        flash_bytes: 4088 * KIB,
        ram: 0x3fc8_0000..0x3fcc_e400,
    },
    Chip {
        name: "STM32F411",
        folder: "stm32f411",
        target: "thumbv7em-none-eabihf",
        format: Format::Dfu,
        flash_bytes: 256 * KIB,
        ram: 0x2000_0000..0x2002_0000,
    },
];

pub fn of(board: &Board) -> &'static Chip {
    CHIPS.iter().find(|chip| chip.name == board.chip).expect("every board's chip is listed")
}
