//! Fixed-point units, angles, time and chance. Every chip computes the same bits from these.

#[macro_use]
mod constants;

mod angle;
mod bits;
mod blend;
mod chance;
mod quantity;
mod root;
mod time;
pub mod units;
mod vector;

pub use angle::Turns;
pub use blend::{lerp, ramp, smoothstep};
pub use chance::{Dice, hash, noise};
pub use quantity::{Quantity, Unit};
pub(crate) use root::whole_root;
pub use time::{Odometer, TICKS_PER_SECOND, Time};
pub use vector::Vec2;

/// A plain number.
pub type Fixed = Quantity<units::One>;
/// A share from 0 to 1.
pub type Fraction = Fixed;

/// Metres per second in one mile per hour.
pub const MPH: f64 = 0.44704;

#[cfg(test)]
pub mod testing {
    use super::{Quantity, Unit};

    impl<U: Unit> Quantity<U> {
        pub(crate) fn to_f64(self) -> f64 {
            f64::from(self.to_bits()) / 65536.0
        }
    }

    #[track_caller]
    pub fn assert_near<U: Unit>(actual: Quantity<U>, expected: f64, tolerance: f64) {
        let error = (actual.to_f64() - expected).abs();
        assert!(error <= tolerance, "{actual} is not within {tolerance} of {expected}");
    }
}
