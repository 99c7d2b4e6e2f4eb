//! Fixed-point units, angles, time and chance. Every chip computes the same bits from these.

/// A decimal constant as a [`Fixed`]. The compiler converts it, so no float reaches the firmware.
macro_rules! fx {
    ($value:expr) => {
        const { $crate::math::from_decimal($value as f64) }
    };
}

mod angle;
mod chance;
mod scalar;
mod time;
mod vector;

pub use angle::Turns;
pub use chance::{Dice, hash, noise};
pub use scalar::{from_decimal, lerp, mul, mul_roughly, ramp, ratio, smoothstep, sqrt};
pub use time::{Odometer, TICK, TICKS_PER_SECOND, Time};
pub use vector::Vec2;

/// 16 whole and 16 fractional bits: ±32,768 in steps of 0.000015.
pub type Fixed = fixed::types::I16F16;
/// A share from 0 to 1.
pub type Fraction = Fixed;
/// A length, or a position near the viewer. Whole journeys need an [`Odometer`].
pub type Metres = Fixed;
/// A speed.
pub type MetresPerSecond = Fixed;
/// An acceleration.
pub type MetresPerSecond2 = Fixed;
/// A short duration. Whole journeys need a [`Time`].
pub type Seconds = Fixed;
/// A length or position on the screen. The first pixel spans 0 to 1.
pub type Pixels = Fixed;

/// Metres per second in one mile per hour, for use inside `fx!`.
pub const MPH: f64 = 0.44704;

#[cfg(test)]
pub mod testing {
    use super::Fixed;

    #[track_caller]
    pub fn assert_near(actual: Fixed, expected: f64, tolerance: f64) {
        let error = (actual.to_num::<f64>() - expected).abs();
        assert!(error <= tolerance, "{actual} is not within {tolerance} of {expected}");
    }
}
