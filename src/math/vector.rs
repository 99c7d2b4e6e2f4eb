//! Points and directions in a plane.
#![allow(clippy::multiple_bound_locations, reason = "`bytemuck`'s derive adds a bound of its own")]

use core::ops::{Add, AddAssign, Mul, Neg, Sub};

use bytemuck::AnyBitPattern;

use super::units::{One, Times};
use super::{Fixed, Fraction, Quantity, Turns, Unit};

/// A point or an offset: `Vec2<Metre>` in the world, `Vec2<Pixel>` on the screen, and plain for a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AnyBitPattern)]
#[repr(C)]
pub struct Vec2<U: Unit = One> {
    /// The first part: on a screen, to the right.
    pub x: Quantity<U>,
    /// The second: on a screen, down.
    pub y: Quantity<U>,
}

impl Vec2 {
    /// The unit vector at `heading`, anticlockwise from +x.
    pub fn towards(heading: Turns) -> Self {
        Self::new(heading.cos(), heading.sin())
    }
}

impl<U: Unit> Vec2<U> {
    /// The origin.
    pub const ZERO: Self = Self::new(Quantity::ZERO, Quantity::ZERO);

    /// From its two parts.
    #[inline(always)]
    pub const fn new(x: Quantity<U>, y: Quantity<U>) -> Self {
        Self { x, y }
    }

    /// See [`Quantity::number`].
    pub const fn numbers(self) -> Vec2 {
        Vec2::new(self.x.number(), self.y.number())
    }

    /// The way that it points.
    pub fn heading(self) -> Turns {
        Turns::atan2(self.y, self.x)
    }

    /// How far it reaches in a `direction`, which must be a unit vector. It is cheaper than [`Self::dot`].
    #[inline(always)]
    pub(crate) fn along(self, direction: Vec2) -> Quantity<U> {
        self.x.foreshortened(direction.x) + self.y.foreshortened(direction.y)
    }

    /// The product must fit a [`Quantity`]: keep one side a unit vector, or both under 128 long.
    pub fn dot<V: Unit>(self, other: Vec2<V>) -> Quantity<U::Product>
    where
        U: Times<V>,
    {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` is anticlockwise of `self`. Limited like [`Self::dot`].
    pub fn cross<V: Unit>(self, other: Vec2<V>) -> Quantity<U::Product>
    where
        U: Times<V>,
    {
        self.left().dot(other)
    }

    /// A quarter turn anticlockwise.
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Works at any size, since nothing large is squared. Saturates.
    pub fn length(self) -> Quantity<U> {
        let (x, y) = (self.x.saturating_abs(), self.y.saturating_abs());
        let slope = x.min(y).number() / x.max(y).number().max(Fixed::DELTA);
        let stretch: Fixed = (Fixed::ONE + slope * slope).sqrt();
        x.max(y).saturating_add(x.max(y) * (stretch - Fixed::ONE))
    }

    /// From itself when `t` is 0 to `to` when it is 1.
    pub fn lerp(self, to: Self, t: Fraction) -> Self {
        self + (to - self) * t
    }
}

impl<U: Unit> Add for Vec2<U> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl<U: Unit> AddAssign for Vec2<U> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<U: Unit> Sub for Vec2<U> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl<U: Unit> Neg for Vec2<U> {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl<U: Times<V>, V: Unit> Mul<Quantity<V>> for Vec2<U> {
    type Output = Vec2<U::Product>;
    fn mul(self, factor: Quantity<V>) -> Self::Output {
        Vec2::new(self.x * factor, self.y * factor)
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
            assert_near(vector.length(), length.to_f64(), length.to_f64() * 2e-4);
            assert_near((vector.heading() - heading).radians(), 0.0, 3e-4);
            assert!(Vec2::towards(heading).cross(vector.left()) > fx!(0));
        }
        assert_eq!(Vec2::ZERO.length(), metres!(0));
    }
}
