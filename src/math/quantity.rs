//! A fixed-point number that knows its unit. [`units`](super::units) lists the units and how they combine.

use core::iter::Sum;
use core::marker::PhantomData;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, Shr, Sub, SubAssign};
use core::{fmt, hash::Hash};

use bytemuck::{Pod, Zeroable};
use fixed::types::I16F16;

use super::units::{Over, Times};
use super::{Fixed, bits};

/// What a [`Quantity`] is measured in.
pub trait Unit: Pod + Default + Ord + Hash + fmt::Debug {
    /// What follows the number when it is printed.
    const SYMBOL: &'static str;
}

/// 16 whole and 16 fractional bits of `U`: ±32,768 in steps of 0.000015.
///
/// Only like quantities add or compare. `*` and `/` give the unit that they should, and do not
/// compile where that unit has no use here. `/` saturates, even on dividing by zero.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Quantity<U>(I16F16, PhantomData<U>);

impl<U: Unit> Quantity<U> {
    /// None of the unit.
    pub const ZERO: Self = Self::from_bits(0);
    /// One of it.
    pub const ONE: Self = Self::from_int(1);
    /// The smallest step.
    pub const DELTA: Self = Self::from_bits(1);
    /// −32,768.
    pub const MIN: Self = Self::from_bits(i32::MIN);
    /// Just under 32,768.
    pub const MAX: Self = Self::from_bits(i32::MAX);

    /// From 65,536ths. Raw bits belong in `math`, in packed records and in pixel loops.
    #[inline(always)]
    pub const fn from_bits(bits: i32) -> Self {
        Self(I16F16::from_bits(bits), PhantomData)
    }

    /// In 65,536ths.
    #[inline(always)]
    pub const fn to_bits(self) -> i32 {
        self.0.to_bits()
    }

    /// From a whole number of the unit.
    #[inline(always)]
    pub const fn from_int(whole: i32) -> Self {
        Self::from_bits(whole * 65536)
    }

    /// Rounded down.
    #[inline(always)]
    pub const fn to_int(self) -> i32 {
        self.to_bits() >> 16
    }

    /// The nearest to `value`. For constants only: see `fx!` and `metres!`.
    pub const fn from_decimal(value: f64) -> Self {
        assert!(value > -32768.0 && value < 32768.0);
        Self::from_bits((value * 65536.0 + 0.5f64.copysign(value)) as i32)
    }

    /// This many of the unit. It is the way in from a plain number, so each use deserves a look.
    #[inline(always)]
    pub const fn of(number: Fixed) -> Self {
        Self::from_bits(number.to_bits())
    }

    /// How many of the unit it is.
    #[inline(always)]
    pub const fn number(self) -> Fixed {
        Fixed::from_bits(self.to_bits())
    }

    /// `self * count`, for constants.
    pub const fn times(self, count: i32) -> Self {
        Self::from_bits(self.to_bits() * count)
    }

    /// `self + other`, for constants.
    pub const fn plus(self, other: Self) -> Self {
        Self::from_bits(self.to_bits() + other.to_bits())
    }

    /// `self * other` from one multiply in place of three, for results under 2,048. Each side is first
    /// cut to a thousandth, which is finer than any brightness can be shown.
    #[inline(always)]
    pub fn roughly_times<V: Unit>(self, other: Quantity<V>) -> Quantity<U::Product>
    where
        U: Times<V>,
    {
        Quantity::from_bits(((self.to_bits() >> 6) * (other.to_bits() >> 6)) >> 4)
    }

    /// `self * cosine` from two multiplies in place of three, for any number from −1 to 1. It loses only its last bit.
    #[inline(always)]
    pub(crate) fn foreshortened(self, cosine: Fixed) -> Self {
        let (own, cosine) = (self.to_bits(), cosine.to_bits());
        Self::from_bits((own >> 16) * cosine + ((((own & 0xffff) >> 1) * cosine) >> 15))
    }

    /// How many whole `step`s fit in it, rounded towards zero.
    #[inline(always)]
    pub const fn count_of(self, step: Self) -> i32 {
        self.to_bits() / step.to_bits()
    }

    /// To 14 significant bits or better; zero for a negative number.
    #[inline(always)]
    pub fn sqrt<R: Times<R, Product = U>>(self) -> Quantity<R> {
        Quantity::from_bits(bits::root(self.to_bits()))
    }

    /// Times itself.
    #[inline(always)]
    pub fn squared(self) -> Quantity<U::Product>
    where
        U: Times<U>,
    {
        self * self
    }

    /// Without its sign.
    #[inline(always)]
    pub const fn abs(self) -> Self {
        Self(self.0.abs(), PhantomData)
    }

    /// How far apart they are.
    #[inline(always)]
    pub const fn dist(self, other: Self) -> Self {
        Self(self.0.dist(other.0), PhantomData)
    }

    /// −1, 0 or 1.
    #[inline(always)]
    pub const fn sign(self) -> i32 {
        self.to_bits().signum()
    }

    /// Rounded down to a whole number.
    #[inline(always)]
    pub const fn floor(self) -> Self {
        Self(self.0.floor(), PhantomData)
    }

    /// Saturates.
    #[inline(always)]
    pub const fn ceil(self) -> Self {
        Self(self.0.saturating_ceil(), PhantomData)
    }

    /// To the nearest whole number.
    #[inline(always)]
    pub const fn round(self) -> Self {
        Self(self.0.round(), PhantomData)
    }

    /// What is left above [`Self::floor`].
    #[inline(always)]
    pub const fn frac(self) -> Self {
        Self(self.0.frac(), PhantomData)
    }

    /// From zero up to `period`.
    pub const fn rem_euclid(self, period: Self) -> Self {
        Self(self.0.rem_euclid(period.0), PhantomData)
    }

    #[inline(always)]
    pub(crate) const fn saturating_abs(self) -> Self {
        Self(self.0.saturating_abs(), PhantomData)
    }

    #[inline(always)]
    pub(crate) const fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0), PhantomData)
    }

    #[inline(always)]
    pub(crate) const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0), PhantomData)
    }

    #[inline(always)]
    pub(crate) const fn saturating_dist(self, other: Self) -> Self {
        Self(self.0.saturating_dist(other.0), PhantomData)
    }

    #[inline(always)]
    pub(crate) const fn wrapping_add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0), PhantomData)
    }

    #[inline(always)]
    pub(crate) const fn wrapping_sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0), PhantomData)
    }
}

/// The public API gives plain numbers, and names their units in its documentation.
impl<U: Unit> From<Quantity<U>> for I16F16 {
    fn from(quantity: Quantity<U>) -> Self {
        quantity.0
    }
}

impl<U: Unit> From<I16F16> for Quantity<U> {
    fn from(number: I16F16) -> Self {
        Self(number, PhantomData)
    }
}

impl<U: Unit> fmt::Display for Quantity<U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0, U::SYMBOL)
    }
}

impl<U: Unit> fmt::Debug for Quantity<U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An operator that keeps the unit, and its assigning form.
macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$left:ident, $right:ident: $type:ty| $bits:expr) => {
        impl<U: Unit> $trait<$type> for Quantity<U> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, $right: $type) -> Self {
                let $left = self.to_bits();
                Self::from_bits($bits)
            }
        }

        impl<U: Unit> $assign_trait<$type> for Quantity<U> {
            #[inline(always)]
            fn $assign(&mut self, other: $type) {
                *self = $trait::$method(*self, other);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, |bits, other: Self| bits + other.to_bits());
operator!(Sub sub, SubAssign sub_assign, |bits, other: Self| bits - other.to_bits());
operator!(Mul mul, MulAssign mul_assign, |bits, count: i32| bits * count);
operator!(Div div, DivAssign div_assign, |bits, count: i32| bits / count);

impl<U: Times<V>, V: Unit> Mul<Quantity<V>> for Quantity<U> {
    type Output = Quantity<U::Product>;
    #[inline(always)]
    fn mul(self, other: Quantity<V>) -> Self::Output {
        Quantity::from_bits(bits::product(self.to_bits(), other.to_bits()))
    }
}

impl<U: Unit> MulAssign<Fixed> for Quantity<U> {
    #[inline(always)]
    fn mul_assign(&mut self, factor: Fixed) {
        *self = *self * factor;
    }
}

impl<U: Over<V>, V: Unit> Div<Quantity<V>> for Quantity<U> {
    type Output = Quantity<U::Quotient>;
    #[inline(always)]
    fn div(self, other: Quantity<V>) -> Self::Output {
        Quantity::from_bits(bits::quotient(self.to_bits(), other.to_bits()))
    }
}

impl<U: Unit> Rem for Quantity<U> {
    type Output = Self;
    #[inline(always)]
    fn rem(self, period: Self) -> Self {
        Self::from_bits(self.to_bits() % period.to_bits())
    }
}

/// Halves it this many times, rounding down where `/` rounds towards zero.
impl<U: Unit> Shr<u32> for Quantity<U> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, halvings: u32) -> Self {
        Self::from_bits(self.to_bits() >> halvings)
    }
}

impl<U: Unit> Neg for Quantity<U> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::from_bits(-self.to_bits())
    }
}

impl<U: Unit> Sum for Quantity<U> {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::ZERO, Add::add)
    }
}
