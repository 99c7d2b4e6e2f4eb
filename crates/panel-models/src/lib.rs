//! Strict models of the panel controllers, for the firmware's tests.
//!
//! A model is fed what happens on its pins, and refuses whatever its controller's datasheet forbids or owners have found
//! to fail. Its facts come from the makers and not from the board files, so that it checks those too.
#![warn(missing_docs)]

mod lcd;
mod modules;
mod oled;

pub use modules::{Module, module};

/// The chip behind the glass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are part numbers")]
pub enum Controller {
    St7789,
    Gc9a01,
    Ili9341,
    St7735,
    St7796,
    Ili9488,
    Ssd1306,
    Sh1106,
}

/// Something that happens on a panel's pins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It is now this many microseconds after power-on.
    Time(u64),
    /// The reset pin takes this level.
    Reset(bool),
    /// A byte over SPI with DC low.
    Command(u8),
    /// A byte over SPI with DC high, or any byte of an I2C message.
    Data(u8),
    /// An I2C message starts, to this address.
    Address(u8),
    /// Chip select rises, or an I2C message ends.
    Release,
}

/// A colour panel's tearing pin rises at every multiple of this. Its oscillator is a little off 60 Hz.
pub const REFRESH_MICROS: u64 = 16_900;

/// Why a real panel might not show the picture.
pub type Fault = String;

macro_rules! require {
    ($holds:expr, $($fault:tt)+) => {
        if !$holds {
            return Err(format!($($fault)+));
        }
    };
}
use require;

/// A panel.
pub trait Model: Send {
    /// Follows its pins.
    fn feed(&mut self, event: Event) -> Result<(), Fault>;

    /// Whether it is awake and switched on.
    fn is_on(&self) -> bool;

    /// The glass as someone sees it who has the board its usual way up: row by row, in RGB565. It is a fault if any of
    /// it has never been written, or if the controller has not been set up for it.
    fn picture(&self) -> Result<Vec<u16>, Fault>;

    /// How many frames came to the glass partly in one refresh and partly in another, if it has been told to pulse its
    /// tearing pin. A frame ends as chip select rises.
    fn torn_frames(&self) -> Option<u32> {
        None
    }
}

impl Module {
    /// The module just after power-on.
    pub fn model(self) -> Box<dyn Model> {
        match self.controller {
            Controller::Ssd1306 | Controller::Sh1106 => Box::new(oled::Oled::new(self)),
            _ => Box::new(lcd::Lcd::new(self)),
        }
    }
}
