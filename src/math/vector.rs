//! Points and directions in a plane.

use core::ops::{Add, AddAssign, Mul, Neg, Sub};

use super::{Fixed, Fraction, Turns, mul, ratio, sqrt};

/// A point or an offset: metres in the world, pixels on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vec2 {
    pub x: Fixed,
    pub y: Fixed,
}

impl Vec2 {
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO);

    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// The unit vector at `heading`, anticlockwise from +x.
    pub fn towards(heading: Turns) -> Self {
        Self::new(heading.cos(), heading.sin())
    }

    pub fn heading(self) -> Turns {
        Turns::atan2(self.y, self.x)
    }

    /// The product must fit a [`Fixed`]: keep one side a unit vector, or both under 128 long.
    pub fn dot(self, other: Self) -> Fixed {
        mul(self.x, other.x) + mul(self.y, other.y)
    }

    /// Positive when `other` is anticlockwise of `self`. Limited like [`Self::dot`].
    pub fn cross(self, other: Self) -> Fixed {
        self.left().dot(other)
    }

    /// A quarter turn anticlockwise.
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Works at any size, since nothing large is squared. Saturates.
    pub fn length(self) -> Fixed {
        let (x, y) = (self.x.saturating_abs(), self.y.saturating_abs());
        let slope = ratio(x.min(y), x.max(y).max(Fixed::DELTA));
        x.max(y).saturating_add(mul(x.max(y), sqrt(Fixed::ONE + mul(slope, slope)) - Fixed::ONE))
    }

    pub fn lerp(self, to: Self, t: Fraction) -> Self {
        self + (to - self) * t
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<Fixed> for Vec2 {
    type Output = Self;
    fn mul(self, factor: Fixed) -> Self {
        Self::new(mul(self.x, factor), mul(self.y, factor))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Dice, testing::assert_near};

    #[test]
    fn length_and_heading_undo_towards() {
        let mut dice = Dice::new(4, 0);
        for _ in 0..10_000 {
            let (heading, length) = (Turns(dice.bits()), dice.between(fx!(1), fx!(20_000)));
            let vector = Vec2::towards(heading) * length;
            assert_near(vector.length(), length.to_num(), length.to_num::<f64>() * 2e-4);
            assert_near((vector.heading() - heading).radians(), 0.0, 3e-4);
            assert!(Vec2::towards(heading).cross(vector.left()) > 0);
        }
        assert_eq!(Vec2::ZERO.length(), 0);
    }
}
