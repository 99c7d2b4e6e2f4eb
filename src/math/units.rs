//! The units, and which of them multiply and divide into which.
//!
//! `speed * TICK` is a length, `focal / depth` is a scale, and `speed + depth` does not compile.

use bytemuck::{Pod, Zeroable};

use super::quantity::{Quantity, Unit};
pub use super::time::TICK;

/// `Self × Other`.
pub trait Times<Other>: Unit {
    type Product: Unit;
}

/// `Self ÷ Other`.
pub trait Over<Other>: Unit {
    type Quotient: Unit;
}

/// The unit of a plain number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct One;

impl Unit for One {
    const SYMBOL: &'static str = "";
}

impl<U: Unit> Times<One> for U {
    type Product = U;
}

impl<U: Unit> Over<One> for U {
    type Quotient = U;
}

macro_rules! units {
    ($($(#[$doc:meta])* $quantity:ident in $unit:ident $symbol:literal;)+) => {$(
        $(#[$doc])*
        #[allow(dead_code, reason = "a square is often only a step on the way to a root")]
        pub type $quantity = Quantity<$unit>;

        #[doc = concat!("The unit of `", stringify!($quantity), "`.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
        #[repr(C)]
        pub struct $unit;

        impl Unit for $unit {
            const SYMBOL: &'static str = $symbol;
        }

        impl Times<$unit> for One {
            type Product = $unit;
        }

        impl Over<$unit> for $unit {
            type Quotient = One;
        }
    )+};
}

units! {
    /// A length, or a position near the viewer. Whole journeys need an [`Odometer`](super::Odometer).
    Metres in Metre " m";
    /// A short duration. Whole journeys need a [`Time`](super::Time).
    Seconds in Second " s";
    /// A speed.
    MetresPerSecond in MetrePerSecond " m/s";
    /// An acceleration.
    MetresPerSecond2 in MetrePerSecond2 " m/s²";
    /// A rate.
    Hertz in PerSecond " Hz";
    /// A curvature, or how fast something changes along the road.
    InverseMetres in PerMetre " /m";
    /// An area, or a squared length.
    SquareMetres in SquareMetre " m²";
    /// The `v²` of a braking distance or of a bend.
    SpeedSquared in SquareMetrePerSecond2 " m²/s²";
    /// One over an acceleration.
    InverseAcceleration in Second2PerMetre " s²/m";
    /// A length or position on the screen. The first pixel spans 0 to 1.
    Pixels in Pixel " px";
    /// How large things are at some depth.
    PixelsPerMetre in PixelPerMetre " px/m";
    /// An area on the screen.
    SquarePixels in SquarePixel " px²";
}

/// Each product also gives its two quotients.
macro_rules! products {
    ($($a:ident * $b:ident = $product:ident;)+) => {$(
        impl Times<$b> for $a { type Product = $product; }
        impl Times<$a> for $b { type Product = $product; }
        impl Over<$a> for $product { type Quotient = $b; }
        impl Over<$b> for $product { type Quotient = $a; }
    )+};
}

products! {
    MetrePerSecond * Second = Metre;
    MetrePerSecond2 * Second = MetrePerSecond;
    Metre * PerSecond = MetrePerSecond;
    MetrePerSecond * PerSecond = MetrePerSecond2;
    Second * PerSecond = One;
    Metre * PerMetre = One;
    MetrePerSecond * PerMetre = PerSecond;
    MetrePerSecond2 * Metre = SquareMetrePerSecond2;
    SquareMetrePerSecond2 * PerMetre = MetrePerSecond2;
    MetrePerSecond * Second2PerMetre = Second;
    MetrePerSecond2 * Second2PerMetre = One;
    SquareMetrePerSecond2 * Second2PerMetre = Metre;
    SquareMetre * PerMetre = Metre;
    PixelPerMetre * Metre = Pixel;
    Pixel * PerMetre = PixelPerMetre;
}

macro_rules! squares {
    ($($side:ident => $square:ident;)+) => {$(
        impl Times<$side> for $side { type Product = $square; }
        impl Over<$side> for $square { type Quotient = $side; }
    )+};
}

squares! {
    Metre => SquareMetre;
    MetrePerSecond => SquareMetrePerSecond2;
    Pixel => SquarePixel;
}
