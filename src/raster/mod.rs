//! A display list, painted into bands of pixels. Nothing here knows about cars.
//!
//! A view describes a picture to a [`Sketch`], back to front. The result is a [`Frame`], any
//! window of which a [`Painter`] can paint alone. [`Damage`] says which windows need it.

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

pub use colour::{Colour, is_lit};
pub use damage::Damage;
pub use list::{DisplayList, Frame};
pub use painter::Painter;
pub use shapes::{
    Arch, Clip, Clouds, Curtain, Cutout, Fill, Grain, Ground, GroundStrip, LETTER, Lettering, MOST_CORNERS, Oval,
    Profile, Sketch, Skyline, Stripe, Windows,
};
pub use sky::Sky;
pub use tint::Tint;
