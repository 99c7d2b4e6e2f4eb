//! The two quantities that grow for as long as a journey lasts. Both are read only as phases or
//! as differences, so nothing downstream sees a large number.

use super::units::{Hertz, Metres, MetresPerSecond, Seconds};
use super::{Fraction, Turns, noise};

/// A power of two, so that a step of the world is a shift.
pub const TICKS_PER_SECOND: u32 = 32;
/// The length of one step of the world.
pub const TICK: Seconds = Seconds::from_bits(65536 / TICKS_PER_SECOND as i32);

/// A moment of the journey, in 65,536ths of a second. It lasts for nine million years.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(u64);

impl Time {
    pub const ZERO: Self = Self(0);
    const TICK: u64 = TICK.to_bits() as u64;

    pub const fn from_micros(micros: u64) -> Self {
        // 65,536 / 1,000,000 in lowest terms.
        Self(micros / 15_625 * 1024 + ((micros % 15_625) as u32 * 1024 / 15_625) as u64)
    }

    pub const fn from_ticks(ticks: u64) -> Self {
        Self(ticks * Self::TICK)
    }

    /// Whole ticks since the journey began.
    pub const fn ticks(self) -> u64 {
        self.0 / Self::TICK
    }

    /// Whole milliseconds since the journey began.
    pub const fn millis(self) -> u64 {
        (self.0 >> 16) * 1000 + (((self.0 & 0xffff) * 1000) >> 16)
    }

    /// Seconds since the journey began, with 16 fractional bits.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// This moment if it is on a tick, or else the next that is.
    pub const fn tick_at_or_after(self) -> Self {
        Self(self.0.next_multiple_of(Self::TICK))
    }

    /// The moment one tick later.
    pub const fn next_tick(self) -> Self {
        Self(self.0 + Self::TICK)
    }

    /// The time since `earlier`, saturating at about nine hours either way.
    pub fn seconds_since(self, earlier: Self) -> Seconds {
        Seconds::from_bits(narrow(self.0.wrapping_sub(earlier.0) as i64))
    }

    /// The moment `later` on, or the start of the journey if that is before it.
    pub fn plus(self, later: Seconds) -> Self {
        Self(self.0.saturating_add_signed(later.to_bits().into()))
    }

    /// Goes smoothly between 0 and 1, to a new value `rate` times a second.
    pub fn wander(self, seed: u32, rate: Hertz) -> Fraction {
        noise(seed, ((u128::from(self.0) * rate.to_bits() as u128) >> 16) as u64)
    }

    /// The phase of something that repeats `rate` times a second.
    pub fn phase(self, rate: Hertz) -> Turns {
        Turns((self.0 as u32).wrapping_mul(rate.to_bits() as u32))
    }
}

/// A place along an endless road, in 65,536ths of a metre. At 70 mph it lasts 140,000 years.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Odometer(i64);

impl Odometer {
    pub const ZERO: Self = Self(0);

    #[cfg(test)]
    pub const fn from_metres(metres: i64) -> Self {
        Self(metres << 16)
    }

    /// Where a steady `speed` has got to by `time`.
    pub fn after(time: Time, speed: MetresPerSecond) -> Self {
        Self(((i128::from(time.0) * i128::from(speed.to_bits())) >> 16) as i64)
    }

    /// When a steady `metres_per_second` gets here.
    pub fn reached_at(self, metres_per_second: u32) -> Time {
        Time(self.0.max(0) as u64 / u64::from(metres_per_second))
    }

    /// The place `ahead` further on.
    pub fn plus(self, ahead: Metres) -> Self {
        Self(self.0.wrapping_add(ahead.to_bits().into()))
    }

    /// The same place, on a road that is measured the other way.
    pub fn reversed(self) -> Self {
        Self(self.0.wrapping_neg())
    }

    /// How far on from `other` it is, saturating at about 32 km either way.
    pub fn metres_past(self, other: Self) -> Metres {
        Metres::from_bits(narrow(self.0.wrapping_sub(other.0)))
    }

    /// The phase of a wave along the road that advances by `per_metre`.
    pub fn phase(self, per_metre: Turns) -> Turns {
        Turns((self.0.wrapping_mul(per_metre.0.into()) >> 16) as u32)
    }

    /// For things set out every `spacing`: the number of the last one passed, which wraps, and
    /// how far back it is.
    pub fn last_marker(self, spacing: Metres) -> (u32, Metres) {
        let spacing = i64::from(spacing.to_bits());
        let number = self.0.div_euclid(spacing);
        (number as u32, Metres::from_bits((self.0 - number * spacing) as i32))
    }
}

fn narrow(bits: i64) -> i32 {
    bits.clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::testing::assert_near;

    const TEN_YEARS_US: u64 = 315_576_000_000_000;

    #[test]
    fn a_second_is_a_whole_number_of_ticks_for_ever() {
        assert_eq!(Time::from_micros(1_000_000).ticks(), 32);
        assert_eq!(Time::from_micros(TEN_YEARS_US), Time::from_ticks(315_576_000 * 32));
        assert_eq!(Time::from_micros(TEN_YEARS_US - 1).ticks(), 315_576_000 * 32 - 1);
    }

    #[test]
    fn phases_run_smoothly_through_the_low_word_wrapping() {
        let before = Time((1 << 32) - 1024);
        let step = before.next_tick().phase(hertz!(1.4)) - before.phase(hertz!(1.4));
        assert_near(step.fraction(), 1.4 / 32.0, 1e-4);
    }

    #[test]
    fn markers_are_evenly_spaced_on_both_sides_of_the_start() {
        assert_eq!(Odometer::from_metres(40).last_marker(metres!(18)), (2, metres!(4)));
        assert_eq!(Odometer::from_metres(-1).last_marker(metres!(18)), (u32::MAX, metres!(17)));
        let far = Odometer::after(Time::from_micros(TEN_YEARS_US), mps!(30));
        assert_eq!(far.plus(metres!(2.5)).last_marker(metres!(30)), (315_576_000, metres!(2.5)));
    }
}
