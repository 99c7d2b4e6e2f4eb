//! PWM counters, and the backlight.

use nightdrive_firmware::Pulse;

use crate::hal::gpio::{FunctionPwm, PullDown};
use crate::hal::pac;
use crate::pins::Pins;

/// Hands out each of the eight counters once. Both of a counter's outputs get the same level.
pub struct Slices {
    taken: u8,
    /// What the counters run at.
    pub cpu_mhz: u32,
}

type Slice = &'static pac::pwm::CH;

impl Slices {
    /// The block must be out of reset.
    pub fn new(_: pac::PWM, cpu_mhz: u16) -> Self {
        Self { taken: 0, cpu_mhz: cpu_mhz.into() }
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

/// Slows the backlight's counter, so that its longest period fits 16 bits.
const BACKLIGHT_DIVIDER: u32 = 4;
const _: () = assert!(Pulse::LONGEST_PERIOD_NANOS * 200 / BACKLIGHT_DIVIDER / 1000 <= u16::MAX as u32);

pub struct Backlight {
    slice: Slice,
    cpu_mhz: u32,
}

// SAFETY: nothing else refers to this slice's registers.
unsafe impl Send for Backlight {}

impl Backlight {
    /// It starts dark.
    pub fn new(slices: &mut Slices, pins: &mut Pins, pin: u8) -> Self {
        let slice = slices.drive(pins, pin, 1000);
        // SAFETY: the divider is in range.
        slice.div().write(|w| unsafe { w.int().bits(BACKLIGHT_DIVIDER as u8) });
        Self { slice, cpu_mhz: slices.cpu_mhz }
    }
}

impl nightdrive_firmware::Backlight for Backlight {
    fn set(&mut self, pulse: Pulse) {
        let counts = |nanos: u32| (nanos * self.cpu_mhz).div_ceil(BACKLIGHT_DIVIDER * 1000);
        // SAFETY: any period is valid. Both registers take effect as the present period ends.
        self.slice.top().write(|w| unsafe { w.bits(counts(pulse.period_nanos) - 1) });
        set_level(self.slice, counts(pulse.high_nanos) as u16);
    }
}
