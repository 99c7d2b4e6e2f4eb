//! The colour panels: which controller drives each, and how its glass is fitted to the controller's memory.

use embedded_hal::spi::{MODE_0, MODE_3, Mode};
use mipidsi::options::{Orientation, Rotation};

/// A panel's controller chip.
#[derive(Clone, Copy, Debug)]
pub enum Controller {
    /// Sitronix ST7789, with the settings that suit its glass.
    St7789(Tuning),
    /// GalaxyCore GC9A01.
    Gc9a01,
    /// Ilitek ILI9341.
    Ili9341,
}

impl Controller {
    /// Columns and rows of memory, unrotated.
    pub const fn memory(&self) -> (u16, u16) {
        match self {
            Self::St7789(_) | Self::Ili9341 => (240, 320),
            Self::Gc9a01 => (240, 240),
        }
    }

    /// Mode 3 saves two idle clocks a word on the RP2040, but only the ST7789's datasheet promises that it works.
    pub const fn spi_mode(&self) -> Mode {
        match self {
            Self::St7789(_) => MODE_3,
            Self::Gc9a01 | Self::Ili9341 => MODE_0,
        }
    }
}

/// An ST7789's drive voltages and gamma, from the panel's vendor. They matter most in dark pictures.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Register B7.
    pub gate: u8,
    /// Register BB.
    pub vcom: u8,
    /// Register C3.
    pub vrh: u8,
    /// Registers E0 and E1.
    pub gamma: [[u8; 14]; 2],
}

impl Tuning {
    pub(super) fn send(&self, mut command: impl FnMut(u8, &[u8])) {
        // By default green's lowest bit is copied into red and blue, which turns the darkest greens grey.
        command(0xb0, &[0x00, 0xc0]);
        command(0xb2, &[0x0c, 0x0c, 0x00, 0x33, 0x33]); // porches
        command(0xb7, &[self.gate]);
        command(0xbb, &[self.vcom]);
        command(0xc0, &[0x2c]); // no built-in flips
        command(0xc2, &[0x01]); // take the next two from commands
        command(0xc3, &[self.vrh]);
        command(0xc4, &[0x20]);
        command(0xc6, &[0x0f]); // refresh at 60 Hz
        command(0xd0, &[0xa4, 0xa1]); // supply voltages
        command(0xd6, &[0xa1]); // park the gates in sleep
        command(0xe0, &self.gamma[0]);
        command(0xe1, &self.gamma[1]);
    }
}

/// One model of panel. Sizes and offsets are in the controller's own, unrotated frame.
#[derive(Clone, Copy, Debug)]
pub struct Glass {
    /// What drives it.
    pub controller: Controller,
    /// Columns and rows of pixels.
    pub size: (u16, u16),
    /// The first column and row of memory that the glass shows.
    pub offset: (u16, u16),
    /// What turns the picture the right way up on its board.
    pub orientation: Orientation,
    /// Whether blue comes first.
    pub bgr: bool,
    /// Whether the glass shows a negative unless told not to.
    pub inverted: bool,
    /// The SPI clock. Each chip refuses to compile unless its dividers give exactly this.
    pub spi_hertz: u32,
    /// The most that the backlight may be driven.
    pub backlight_percent: u8,
}

const LANDSCAPE: Orientation = Orientation::new().rotate(Rotation::Deg90);

impl Glass {
    /// Pimoroni Display Pack 2.0 and 2.8.
    pub const DISPLAY_PACK_2: Self = Self {
        controller: Controller::St7789(Tuning {
            gate: 0x35,
            vcom: 0x1f,
            vrh: 0x12,
            gamma: [
                [0xd0, 0x08, 0x11, 0x08, 0x0c, 0x15, 0x39, 0x33, 0x50, 0x36, 0x13, 0x14, 0x29, 0x2d],
                [0xd0, 0x08, 0x10, 0x08, 0x06, 0x06, 0x39, 0x44, 0x51, 0x0b, 0x16, 0x14, 0x2f, 0x31],
            ],
        }),
        size: (240, 320),
        offset: (0, 0),
        orientation: LANDSCAPE,
        bgr: false,
        inverted: true,
        spi_hertz: 62_500_000,
        backlight_percent: 100,
    };

    /// Pimoroni's original Display Pack.
    pub const DISPLAY_PACK: Self = Self {
        controller: Controller::St7789(Tuning {
            gate: 0x75,
            vcom: 0x3d,
            vrh: 0x00,
            gamma: [
                [0x70, 0x04, 0x08, 0x09, 0x09, 0x05, 0x2a, 0x33, 0x41, 0x07, 0x13, 0x13, 0x29, 0x2f],
                [0x70, 0x03, 0x09, 0x0a, 0x09, 0x06, 0x2b, 0x34, 0x41, 0x07, 0x12, 0x14, 0x28, 0x2e],
            ],
        }),
        size: (135, 240),
        offset: (52, 40),
        ..Self::DISPLAY_PACK_2
    };

    /// Waveshare Pico-LCD-1.3.
    pub const PICO_LCD_1_3: Self = Self {
        controller: Controller::St7789(Tuning {
            gate: 0x35,
            vcom: 0x19,
            vrh: 0x12,
            gamma: [
                [0xd0, 0x04, 0x0d, 0x11, 0x13, 0x2b, 0x3f, 0x54, 0x4c, 0x18, 0x0d, 0x0b, 0x1f, 0x23],
                [0xd0, 0x04, 0x0c, 0x11, 0x13, 0x2c, 0x3f, 0x44, 0x51, 0x2f, 0x1f, 0x1f, 0x20, 0x23],
            ],
        }),
        size: (240, 240),
        ..Self::DISPLAY_PACK_2
    };

    /// Waveshare ESP32-C6-LCD-1.47. The chip's next step up, 80 MHz, is over the controller's rating.
    pub const ESP32C6_LCD_1_47: Self = Self {
        controller: Controller::St7789(Tuning {
            gate: 0x35,
            vcom: 0x20,
            vrh: 0x13,
            gamma: [
                [0xf0, 0x00, 0x04, 0x04, 0x04, 0x05, 0x29, 0x33, 0x3e, 0x38, 0x12, 0x12, 0x28, 0x30],
                [0xf0, 0x07, 0x0a, 0x0d, 0x0b, 0x07, 0x28, 0x33, 0x3e, 0x36, 0x14, 0x14, 0x29, 0x32],
            ],
        }),
        size: (172, 320),
        offset: (34, 0),
        spi_hertz: 40_000_000,
        backlight_percent: 50, // owners report that more heat marks the panel
        ..Self::DISPLAY_PACK_2
    };

    /// Waveshare RP2040-LCD-1.28. The vendor's demo gets 31.25 MHz, but the controller is rated for 100.
    pub const RP2040_LCD_1_28: Self = Self {
        controller: Controller::Gc9a01,
        size: (240, 240),
        offset: (0, 0),
        orientation: Orientation::new(),
        bgr: true,
        inverted: true,
        spi_hertz: 62_500_000,
        backlight_percent: 100,
    };

    /// ESP32-2424S012.
    pub const ESP32C3_ROUND: Self = Self { spi_hertz: 80_000_000, ..Self::RP2040_LCD_1_28 };

    /// The usual ILI9341 module, at the clock that WeAct uses on jumper wires.
    pub const ILI9341: Self = Self {
        controller: Controller::Ili9341,
        size: (240, 320),
        offset: (0, 0),
        orientation: Orientation { rotation: Rotation::Deg90, mirrored: true },
        bgr: true,
        inverted: false,
        spi_hertz: 25_000_000,
        backlight_percent: 100,
    };

    /// What `source_hertz` must be divided by to give the SPI clock.
    ///
    /// # Panics
    /// Unless it divides exactly. HALs round a rate in silence, sometimes to half and sometimes upwards.
    pub const fn spi_divider(&self, source_hertz: u32) -> u32 {
        assert!(source_hertz.is_multiple_of(self.spi_hertz), "this chip cannot make the panel's SPI clock");
        source_hertz / self.spi_hertz
    }
}
