//! A display list, painted into bands of pixels. Nothing here knows about cars.
//!
//! A view describes a picture to a [`Sketch`], back to front. The result is a [`Frame`], any
//! window of which a [`Painter`] can paint alone. [`Damage`] says which windows need it.
#![allow(dead_code, unused_imports)] // UNTYPED

mod band;
mod colour;
mod coordinate;
mod damage;
mod list;
mod painter;
mod shapes;
mod sky;
#[cfg(test)]
mod tests;
mod tint;
mod untyped;

pub use colour::{Colour, is_lit};
pub use damage::Damage;
pub use list::{Clip, DisplayList, Frame, Sketch};
pub use painter::Painter;
pub use shapes::{
    Arch, Fill, GLYPH, Ground, GroundStrip, LETTER, Lettering, MOST_CORNERS, Outline, Oval, Profile, Skyline, Stripe,
    Windows,
};
#[allow(unused_imports)]
pub use shapes::{Clouds, Curtain, Grain};
pub use sky::Sky;
pub use tint::Tint;
pub use untyped::{Floor, FloorStrip, Line};
