//! An endless night motorway for small displays.
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[macro_use]
mod math;

mod memory;

mod options;

mod world;

pub mod sound;

pub mod ornament;

pub use memory::{Memory, Pool, Static};
pub use options::{Options, Scene, Side, TimeOfDay, Traffic, UnknownName, Weather};
pub use world::sample::Sample;
