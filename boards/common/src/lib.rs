//! All of Nightdrive's firmware that does not depend on the chip.
//!
//! A chip's crate sets up its clocks and pins, implements the few traits here, and calls [`run`].
#![cfg_attr(not(test), no_std)]
#![warn(missing_docs)]

mod defaults;
mod flash;
pub mod lcd;
pub mod oled;
mod run;
mod sound;

use embedded_graphics::primitives::Rectangle;
use embedded_hal::delay::DelayNs;
use nightdrive::ornament::Panel;

pub use flash::{FlashError, Sectors};
pub use run::{Hardware, run};
pub use sound::{Mute, Speaker};

/// Time, chance and the watchdog.
pub trait Chip {
    /// Microseconds since some moment. It must never wrap.
    fn micros(&mut self) -> u64;

    /// Returns once [`Self::micros`] has reached `micros`, using as little power as it can.
    fn sleep_until(&mut self, micros: u64);

    /// Bits that differ from one power-on to the next.
    fn entropy(&mut self) -> u32;

    /// Puts off the watchdog's reset.
    fn feed_watchdog(&mut self);
}

/// A panel of any kind. A fault on its bus panics, and so resets the chip.
pub trait Display {
    /// The largest window that [`Self::room_for`] takes.
    const WINDOW_PIXELS: usize;

    /// Resets and wakes the panel, but leaves it dark. [`Self::correct`] must come next.
    fn start(&mut self, delay: &mut impl DelayNs);

    /// Applies the owner's corrections. The whole picture must then be drawn again.
    fn correct(&mut self, panel: Panel);

    /// Waits until there is somewhere to put `window`, row by row in RGB565.
    fn room_for(&mut self, window: Rectangle) -> &mut [u16];

    /// Sets on its way the `window` that there was last room for.
    fn send(&mut self, window: Rectangle);

    /// Follows a frame's last window.
    fn end_frame(&mut self);

    /// Waits until all that has been drawn is on the panel.
    fn finish(&mut self) {}

    /// Sends whatever would otherwise be held up while the chip sleeps.
    fn keep_sending(&mut self) {}

    /// Sets the brightness, out of `u16::MAX`. Zero is dark.
    fn set_light(&mut self, duty: u16);

    /// Switches the panel off or on, between frames. It keeps its picture.
    fn set_awake(&mut self, awake: bool, delay: &mut impl DelayNs);
}
