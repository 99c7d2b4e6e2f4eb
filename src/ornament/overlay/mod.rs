//! What is drawn over the picture: cards, the clock's face, hints and the test card.

mod canvas;
mod card;
mod clock_face;
pub mod legend;
pub mod test_card;

pub use self::canvas::Canvas;
pub use self::card::{Card, Value};
pub use self::clock_face::ClockFace;
pub use self::legend::Hint;
use crate::raster::Colour;

pub const GOLD: Colour = Colour::hex(0xffc060);
pub const SILVER: Colour = Colour::hex(0xc0c8d8);
pub const RED: Colour = Colour::hex(0xff5040);
pub const GREEN: Colour = Colour::hex(0x60f0a0);
const SLATE: Colour = Colour::hex(0x8890a8);
