//! What code that has yet to take [`units`](super::units) still calls.

use core::cmp::Ordering;

use fixed::traits::{FromFixed, ToFixed};
use fixed::types::I16F16;

use super::Fixed;

pub type Metres = Fixed;
pub type MetresPerSecond = Fixed;
pub type MetresPerSecond2 = Fixed;
pub type Seconds = Fixed;
pub type Pixels = Fixed;
pub const TICK: Fixed = super::units::TICK.number();

pub const fn from_decimal(value: f64) -> Fixed {
    Fixed::from_decimal(value)
}

pub fn mul(a: Fixed, b: Fixed) -> Fixed {
    a * b
}

#[inline(always)]
pub fn mul_roughly(a: Fixed, b: Fixed) -> Fixed {
    a.roughly_times(b)
}

pub fn ratio(a: Fixed, b: Fixed) -> Fixed {
    a / b
}

pub fn sqrt(value: Fixed) -> Fixed {
    value.sqrt()
}

impl Fixed {
    pub fn from_num(value: impl ToFixed) -> Self {
        I16F16::from_num(value).into()
    }

    pub fn to_num<T: FromFixed>(self) -> T {
        I16F16::from(self).to_num()
    }

    pub const fn const_from_int(whole: i32) -> Self {
        Self::from_int(whole)
    }

    pub fn signum(self) -> Self {
        Self::from_int(self.sign())
    }

    pub fn saturating_neg(self) -> Self {
        Self::ZERO.saturating_sub(self)
    }

    pub fn wrapping_mul_int(self, count: i32) -> Self {
        Self::from_bits(self.to_bits().wrapping_mul(count))
    }
}

macro_rules! comparable {
    ($($number:ty),+) => {$(
        impl PartialEq<$number> for Fixed {
            fn eq(&self, other: &$number) -> bool {
                I16F16::from(*self) == *other
            }
        }

        impl PartialOrd<$number> for Fixed {
            fn partial_cmp(&self, other: &$number) -> Option<Ordering> {
                I16F16::from(*self).partial_cmp(other)
            }
        }
    )+};
}

comparable!(i32, f64);
