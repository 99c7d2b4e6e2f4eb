//! What is wired to an emulated chip's pins.

use nightdrive_boards::Board;

/// Where a panel's pins go. One on I2C has no `dc`.
#[derive(Clone, Copy, Default)]
pub struct Wiring {
    pub bus: u8,
    pub dc: Option<u8>,
    pub cs: Option<u8>,
    pub reset: Option<u8>,
    pub backlight: Option<u8>,
    pub is_lit_low: bool,
    pub tearing: Option<u8>,
    pub frame: Option<u8>,
    pub rtc: Option<Rtc>,
}

/// A clock chip, and its pins.
#[derive(Clone, Copy)]
pub struct Rtc {
    pub chip: &'static str,
    pub scl: u8,
    pub sda: u8,
}

impl Wiring {
    pub const DISPLAY_PACK: Self =
        Self { bus: 0, dc: Some(16), cs: Some(17), reset: None, backlight: Some(20), frame: Some(2), ..Self::SPI1 };
    pub const SPI1: Self = Self {
        bus: 1,
        dc: Some(8),
        cs: Some(9),
        reset: Some(12),
        backlight: None,
        is_lit_low: false,
        tearing: None,
        frame: None,
        rtc: None,
    };

    /// As a board's file says.
    pub fn in_file(board: &Board) -> Self {
        let hardware = board.hardware();
        let pins = &hardware.pins;
        Self {
            bus: pins.clock / if pins.dc.is_some() { 8 } else { 2 } % 2,
            dc: pins.dc,
            cs: pins.cs,
            reset: pins.reset,
            backlight: pins.backlight,
            is_lit_low: hardware.panel.backlight_active_low,
            tearing: pins.tearing,
            frame: pins.frame,
            rtc: hardware.rtc.map(|rtc| Rtc { chip: rtc.chip.name(), scl: rtc.scl, sda: rtc.sda }),
        }
    }

    /// From the makers' schematics and the manual, not from the board's file, so that it checks that.
    pub fn of(board: &str) -> Self {
        match board {
            "pico-display-2" | "pico-display" | "pico2-display-2" => Self::DISPLAY_PACK,
            "pico-lcd-1.3" => Self { backlight: Some(13), frame: Some(28), ..Self::SPI1 },
            "rp2040-lcd-1.28" => Self { backlight: Some(25), frame: Some(2), ..Self::SPI1 },
            "pico-ssd1306" | "pico-sh1106" => Self { frame: Some(2), ..Self::default() },
            "picosystem" => {
                let pins = Self { dc: Some(9), cs: Some(5), reset: Some(4), ..Self::default() };
                Self { backlight: Some(12), tearing: Some(8), ..pins }
            }
            "pico-ds3231" => Self { rtc: Some(Rtc { chip: "DS3231", scl: 5, sda: 4 }), ..Self::of("pico-st7789") },
            _ => Self { reset: Some(21), ..Self::DISPLAY_PACK },
        }
    }
}
