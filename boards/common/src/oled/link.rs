//! The two buses that an OLED may be on.

use core::convert::Infallible;

use embedded_hal::{digital::OutputPin, i2c::I2c};

use super::COLUMNS;
use crate::lcd::Bus;

/// What a message holds. On I2C, this is its first byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Message {
    /// Commands, with their parameters.
    Commands = 0x00,
    /// Up to a page of pixels.
    Pixels = 0x40,
}

/// The way to an OLED.
pub trait Link {
    /// Returns when `bytes` have been sent.
    fn send(&mut self, kind: Message, bytes: &[u8]);
}

/// A four-pin module.
pub struct I2cLink<I> {
    /// Running at the panel's clock.
    pub bus: I,
    /// The panel's.
    pub address: u8,
}

impl<I: I2c> Link for I2cLink<I> {
    fn send(&mut self, kind: Message, bytes: &[u8]) {
        let mut message = [kind as u8; 1 + COLUMNS];
        message[1..][..bytes.len()].copy_from_slice(bytes);
        assert!(self.bus.write(self.address, &message[..=bytes.len()]).is_ok(), "the panel does not answer");
    }
}

/// A seven-pin module.
pub struct SpiLink<B, P> {
    /// Running at the panel's clock.
    pub bus: B,
    /// Chip select, active low. Some modules have none.
    pub cs: Option<P>,
    /// High for pixels. Unlike a colour panel's, it stays low for a command's parameters.
    pub dc: P,
}

impl<B: Bus, P: OutputPin<Error = Infallible>> Link for SpiLink<B, P> {
    fn send(&mut self, kind: Message, bytes: &[u8]) {
        let Ok(()) = self.dc.set_state((kind == Message::Pixels).into());
        let Ok(()) = self.cs.as_mut().map_or(Ok(()), P::set_low);
        self.bus.write(bytes);
        let Ok(()) = self.cs.as_mut().map_or(Ok(()), P::set_high);
    }
}
