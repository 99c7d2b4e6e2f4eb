//! Pictures of your own, and widgets over the journey.
//!
//! A [`Sketch`] takes shapes and light from back to front, and finishes as a [`Frame`](crate::Frame) that any painter can
//! paint. [`DisplayList::sketch`](crate::DisplayList::sketch) starts a black one, and
//! [`Engine::sketch`](crate::Engine::sketch) one that already holds the journey.
//!
//! ```
//! use nightdrive::draw::{Colour, Fill, Fixed, Oval, Profile, Tint, at, pixels};
//! use nightdrive::{DisplayList, Screen};
//!
//! let mut list: Box<DisplayList> = Box::default();
//! let mut sketch = list.sketch(Screen::new(160, 128)?);
//! sketch.polygon(&[at(20, 110), at(80, 30), at(140, 110)], &Fill::solid(Colour::hex(0x203048)));
//! sketch.line(at(80, 30), at(80, 14), pixels(1), Colour::WHITE, Fixed::ONE);
//! sketch.glow(Oval::round(at(80, 14), pixels(12)), Profile::Halo, Tint::Red, Fixed::ONE);
//! sketch.text(at(58, 114), Fixed::ONE, "summit", Colour::WHITE, Fixed::ONE);
//! let frame = sketch.finish();
//! # assert!(frame.shapes_used() > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Units
//!
//! Every number is a [`Quantity`]: 16 whole and 16 fractional bits, with a unit. Places and sizes are [`Pixels`], from
//! the top left corner, and need not be whole. Gains and opacities are plain [`Fixed`] numbers. For a constant with a
//! fraction, use [`Quantity::from_decimal`] in a `const`, so that no float reaches the program.

pub use crate::math::units::{One, Pixel, Pixels};
pub use crate::math::{Fixed, Fraction, Quantity, Turns, Unit, Vec2};
pub use crate::raster::{Colour, Fill, LETTER, Oval, Profile, Sketch, Sky, Tint};

/// So many whole pixels.
pub const fn pixels(count: i32) -> Pixels {
    Pixels::from_int(count)
}

/// The top left corner of the pixel in column `x` and row `y`.
pub const fn at(x: i32, y: i32) -> Vec2<Pixel> {
    Vec2::new(pixels(x), pixels(y))
}
