//! What the simulator and the web page share, and a microcontroller has no room for.
#![warn(missing_docs)]

mod heap;
mod lasting;
mod lines;
mod picture;

pub use heap::{Growing, Heap};
pub use lasting::as_in_flash;
pub use lines::{line_at, pasted_mistake};
pub use picture::{Depth, Picture, Rgb, rgb, rgb565};
