//! Angles and phases that wrap for free.

use core::f64::consts::{FRAC_PI_2, TAU};
use core::ops::{Add, AddAssign, Neg, Sub};

use super::{Fixed, Fraction, Quantity, Unit};

/// An angle or a phase, at 2³² to a turn. Sums wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turns(pub u32);

const STEPS: usize = 128;

/// A quarter wave in 16 fractional bits, with one entry past the peak for interpolation.
static SINE: [i32; STEPS + 2] = {
    let mut table = [0; STEPS + 2];
    let mut i = 0;
    while i < table.len() {
        let x = i as f64 * FRAC_PI_2 / STEPS as f64;
        let (mut sum, mut term, mut n) = (0.0, x, 1.0);
        while n < 20.0 {
            sum += term;
            term *= -x * x / ((n + 1.0) * (n + 2.0));
            n += 2.0;
        }
        table[i] = (sum * 65536.0 + 0.5) as i32;
        i += 1;
    }
    table
};

impl Turns {
    /// No turn.
    pub const ZERO: Self = Self(0);
    /// A right angle.
    pub const QUARTER: Self = Self(1 << 30);
    /// Half a turn.
    pub const HALF: Self = Self(1 << 31);

    /// From an angle in radians.
    pub fn from_radians(radians: Fixed) -> Self {
        const PER_RADIAN: i64 = (4_294_967_296.0 / TAU) as i64;
        Self(((i64::from(radians.to_bits()) * PER_RADIAN) >> 16) as u32)
    }

    /// This share of a turn. Whole turns drop out.
    pub const fn of(turns: Fixed) -> Self {
        Self((turns.to_bits() as u32) << 16)
    }

    /// The phase that a wave gains over `distance`, if it gains this much in one of that unit.
    pub const fn over<U: Unit>(self, distance: Quantity<U>) -> Self {
        let (whole, part) = (distance.to_bits() >> 16, distance.to_bits() as u32 >> 8 & 255);
        Self(self.0.wrapping_mul(whole as u32).wrapping_add((self.0 >> 8) * part))
    }

    /// The angle from −π up to π.
    pub fn radians(self) -> Fixed {
        (Fixed::from_bits(self.0 as i32 >> 10) * fx!(TAU)) >> 6
    }

    /// How far round the turn this is, from 0 up to 1.
    pub fn fraction(self) -> Fraction {
        Fraction::from_bits((self.0 >> 16) as i32)
    }

    /// From −1 to 1.
    pub const fn sin(self) -> Fixed {
        let half = self.0 & (Self::HALF.0 - 1);
        let quarter = if half < Self::QUARTER.0 { half } else { Self::HALF.0 - half };
        let (step, within) = ((quarter >> 23) as usize, (quarter >> 7 & 0xffff) as i32);
        let size = SINE[step] + (((SINE[step + 1] - SINE[step]) * within + 0x8000) >> 16);
        Fixed::from_bits(if self.0 < Self::HALF.0 { size } else { -size })
    }

    /// From −1 to 1.
    pub fn cos(self) -> Fixed {
        (self + Self::QUARTER).sin()
    }

    /// The direction of `(x, y)`, anticlockwise from +x, to 0.0002 radians. Zero for the origin.
    pub fn atan2<U: Unit>(y: Quantity<U>, x: Quantity<U>) -> Self {
        Self::direction(y.number(), x.number())
    }

    fn direction(y: Fixed, x: Fixed) -> Self {
        let (across, up) = (x.saturating_abs(), y.saturating_abs());
        if across == Fixed::ZERO && up == Fixed::ZERO {
            return Self::ZERO;
        }
        // Abramowitz and Stegun 4.4.47, scaled to eighths of a turn.
        let t = across.min(up) / across.max(up);
        let t2 = t * t;
        let terms = [fx!(-0.108_395), fx!(0.229_363), fx!(-0.420_550), fx!(1.273_069)];
        let series = terms.into_iter().fold(fx!(0.026_528), |sum, term| sum * t2 + term);
        let octant = Self(((series * t).to_bits() as u32) << 13);
        let quadrant = if up > across { Self::QUARTER - octant } else { octant };
        let half = if x < Fixed::ZERO { Self::HALF - quadrant } else { quadrant };
        if y < Fixed::ZERO { -half } else { half }
    }
}

impl Add for Turns {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Turns {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Turns {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Turns {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Dice, testing::assert_near};

    #[test]
    fn trigonometry_agrees_with_floats() {
        let mut dice = Dice::new(3, 0);
        let corners = [0, 1 << 30, 1 << 31, 3 << 30, u32::MAX];
        for bits in corners.into_iter().chain((0..50_000).map(|_| dice.bits())) {
            let angle = Turns(bits);
            let radians = f64::from(bits as i32) * TAU / 2f64.powi(32);
            assert_near(angle.sin(), radians.sin(), 4e-5);
            assert_near(angle.cos(), radians.cos(), 4e-5);
            assert_near(angle.radians(), radians, 4e-5);
            assert_near((Turns::from_radians(angle.radians()) - angle).radians(), 0.0, 6e-5);
            assert_near((Turns::atan2(angle.sin() * 90, angle.cos() * 90) - angle).radians(), 0.0, 2e-4);
        }
    }
}
