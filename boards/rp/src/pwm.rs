//! PWM counters, and the backlight.

use core::convert::Infallible;

use embedded_hal::pwm::{ErrorType, SetDutyCycle};

use crate::{
    SYSTEM_HERTZ,
    hal::{
        gpio::{FunctionPwm, PullDown},
        pac,
    },
    pins::Pins,
};

/// Hands out each of the eight counters once. Both of a counter's outputs get the same level.
pub struct Slices {
    taken: u8,
}

type Slice = &'static pac::pwm::CH;

impl Slices {
    /// The block must be out of reset.
    pub fn new(_: pac::PWM) -> Self {
        Self { taken: 0 }
    }

    pub fn drive(&mut self, pins: &mut Pins, pin: u8, period_cycles: u32) -> Slice {
        pins.take::<FunctionPwm, PullDown>(pin);
        let index = pin / 2 % 8;
        assert!(self.taken & 1 << index == 0, "the backlight and the speaker need different PWM slices");
        self.taken |= 1 << index;
        // SAFETY: `new` took the block, and this slice has not been handed out. Every period used fits 16 bits.
        unsafe {
            let slice = (*pac::PWM::PTR).ch(index.into());
            slice.top().write(|w| w.bits(period_cycles - 1));
            slice.csr().write(|w| w.en().set_bit());
            slice
        }
    }
}

pub fn set_level(slice: Slice, cycles: u16) {
    // SAFETY: any level is valid.
    slice.cc().write(|w| unsafe { w.a().bits(cycles).b().bits(cycles) });
}

/// 25 kHz, which neither flickers nor whines.
const BACKLIGHT_CYCLES: u32 = SYSTEM_HERTZ / 25_000;

pub struct Backlight(Slice);

impl Backlight {
    pub fn new(slices: &mut Slices, pins: &mut Pins, pin: u8) -> Self {
        Self(slices.drive(pins, pin, BACKLIGHT_CYCLES))
    }
}

impl ErrorType for Backlight {
    type Error = Infallible;
}

impl SetDutyCycle for Backlight {
    fn max_duty_cycle(&self) -> u16 {
        BACKLIGHT_CYCLES as u16
    }

    fn set_duty_cycle(&mut self, duty: u16) -> Result<(), Infallible> {
        set_level(self.0, duty);
        Ok(())
    }
}
