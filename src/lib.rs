//! An endless night motorway for small displays: no `std`, no allocator and no `unsafe`. No pixel depends on a float.
//!
//! This puts it on any display that has an `embedded-graphics` driver:
//!
//! ```
//! use nightdrive::{Engine, Options, Screen};
//! # use embedded_graphics::{framebuffer::*, pixelcolor::{raw::*, Rgb565}};
//! # let mut display = Framebuffer::<Rgb565, _, BigEndian, 160, 128, { buffer_size::<Rgb565>(160, 128) }>::new();
//! # let clock = (0..3).map(|frame| frame * 16_667);
//!
//! let mut engine: Engine = Engine::new();
//! engine.start(Screen::new(160, 128)?, Options::new());
//! for micros in clock {
//!     engine.advance_to(micros);
//!     engine.frame().draw(&mut display)?;
//! }
//! # assert!(display.data().iter().any(|&byte| byte != 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For full speed, have a [`Painter`] paint the windows that [`Damage`] lists, and send each by DMA
//! while the next is painted. For buttons, saved settings and music, use an
//! [`Ornament`](ornament::Ornament) in place of the [`Engine`]. To paint something of your own, see [`draw`].
//!
//! # Layers
//!
//! Each folder of the source uses only those above it.
//!
//! | Folder | Its job |
//! |---|---|
//! | `math` | Fixed-point units, angles, time and chance |
//! | `font` | The letters that can be shown, and their pictures |
//! | `world` | What exists, in metres: roads, traffic, lamps and weather |
//! | `raster` | A display list, painted into bands of pixels |
//! | `scenery` | What stands by the road, as models in metres |
//! | `view` | Cameras: the world goes in, and a display list comes out |
//! | `sound` | The synthesiser |
//! | `ornament` | What a person touches: buttons, settings, the menu and the game |
//!
//! Beside them, `region` holds one file of data for each country, which any layer may look up.
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "detail")]
extern crate alloc;
// For the helpers that are shared with `tests/`.
#[cfg(test)]
extern crate self as nightdrive;

#[macro_use]
mod math;

pub mod board;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod common;
pub mod draw;
mod engine;
mod font;
mod itinerary;
pub mod map;
mod memory;
mod options;
pub mod ornament;
mod raster;
mod region;
mod scenery;
mod screen;
pub mod sound;
mod view;
mod world;

pub use engine::Engine;
pub use itinerary::{Waypoint, itinerary};
pub use map::{Junction, Map, MapError, Road};
pub use memory::{Memory, Pool, Static};
pub use options::{
    BadClock, BadDate, BadLocation, BadZone, Clock, Date, DateTime, Hours, Location, Message, Options, Place, Scene,
    Side, SignError, SignKind, Signs, TimeOfDay, Traffic, UnknownName, View, Weather, Zone,
};
#[cfg(feature = "figures")]
#[doc(hidden)]
pub use raster::Figure;
pub use raster::{
    ByteOrder, Changes, Damage, DisplayList, Filling, Frame, Kernels, Packing, PaintedTiles, Painter, is_lit,
};
#[cfg(feature = "detail")]
pub use raster::{Crew, Finisher};
pub use region::Region;
pub use screen::{Detail, Screen, UnsupportedSize};
pub use view::above::Lookout;
pub use world::city::Drivers;
pub use world::sample::Sample;
