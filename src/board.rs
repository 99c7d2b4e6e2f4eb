//! The pools of each chip's firmware, and the nine boards that have a constant.
//!
//! Firmware and simulator both take their pools from here, so a preview has exactly a board's pixels. A board itself
//! is a file, which the `nightdrive-boards` crate reads.

use crate::{Screen, Static};

/// Pools that suit a chip with 96 KiB of RAM.
pub type Pools = Static;

/// The pools of the RP2040's firmware, which has two display lists of this size.
pub type Rp2040Pools = Static<400, 1280, 64, 560, 4608>;

/// The pools of the firmware for the RP2350, the ESP32-C3 and the ESP32-C6.
pub type LargePools = Static<400, 2048, 192, 1024, 8192>;

/// The pools of the STM32F411's firmware.
pub type Stm32f411Pools = Static<400, 960, 64, 560, 4608>;

/// A board and its panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// What `cargo xtask firmware` and `nightdrive-sim --board` call it.
    pub name: &'static str,
    /// The microcontroller.
    pub chip: &'static str,
    /// The panel's controller.
    pub controller: &'static str,
    /// The picture, before the owner turns it.
    pub screen: Screen,
    /// How many buttons it has: 0, 1 or 4.
    pub buttons: u8,
}

impl Board {
    /// A Raspberry Pi Pico with the Pimoroni Display Pack 2.0 or 2.8.
    pub const PICO_DISPLAY_2: Self = Self::new("pico-display-2", "RP2040", "ST7789", screen(320, 240), 4);
    /// A Pico with the original Pimoroni Display Pack.
    pub const PICO_DISPLAY: Self = Self::new("pico-display", "RP2040", "ST7789", screen(240, 135), 4);
    /// A Pico with the Waveshare Pico-LCD-1.3.
    pub const PICO_LCD_1_3: Self = Self::new("pico-lcd-1.3", "RP2040", "ST7789", screen(240, 240), 4);
    /// The round Waveshare RP2040-LCD-1.28.
    pub const RP2040_LCD_1_28: Self = Self::new("rp2040-lcd-1.28", "RP2040", "GC9A01", screen(240, 240).round(), 0);
    /// A Pico wired to an I2C OLED and a push button.
    pub const PICO_SSD1306: Self = Self::new("pico-ssd1306", "RP2040", "SSD1306", screen(128, 64).one_bit(), 1);
    /// A Pico 2 with the Pimoroni Display Pack 2.0 or 2.8.
    pub const PICO2_DISPLAY_2: Self = Self::new("pico2-display-2", "RP2350", "ST7789", screen(320, 240), 4);
    /// The Waveshare ESP32-C6-LCD-1.47.
    pub const ESP32C6_LCD_1_47: Self = Self::new("esp32c6-lcd-1.47", "ESP32-C6", "ST7789", screen(320, 172), 1);
    /// The round ESP32-2424S012.
    pub const ESP32C3_ROUND: Self = Self::new("esp32c3-round", "ESP32-C3", "GC9A01", screen(240, 240).round(), 1);
    /// A WeAct Black Pill wired to an ILI9341 module.
    pub const BLACKPILL_ILI9341: Self = Self::new("blackpill-ili9341", "STM32F411", "ILI9341", screen(320, 240), 1);

    /// Every board that has a constant.
    pub const ALL: &[Self] = &[
        Self::PICO_DISPLAY_2,
        Self::PICO_DISPLAY,
        Self::PICO_LCD_1_3,
        Self::RP2040_LCD_1_28,
        Self::PICO_SSD1306,
        Self::PICO2_DISPLAY_2,
        Self::ESP32C6_LCD_1_47,
        Self::ESP32C3_ROUND,
        Self::BLACKPILL_ILI9341,
    ];

    /// The board with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|board| board.name == name)
    }

    const fn new(
        name: &'static str,
        chip: &'static str,
        controller: &'static str,
        screen: Screen,
        buttons: u8,
    ) -> Self {
        Self { name, chip, controller, screen, buttons }
    }
}

const fn screen(width: u32, height: u32) -> Screen {
    match Screen::new(width, height) {
        Ok(screen) => screen,
        Err(_) => panic!("a board's screen is of an unsupported size"),
    }
}
