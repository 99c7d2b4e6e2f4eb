//! The town and the city, seen from the air. They share a camera, their light and weather, and how things are drawn.

pub mod aerial;
pub mod buildings;
pub mod camera;
mod city;
mod director;
pub mod footprint;
mod ground;
pub mod lighting;
mod lights;
#[cfg(test)]
mod testing;
pub mod town;
mod trees;
pub mod vehicles;
mod weather;

use fixed::types::I16F16;

use self::camera::Framing;
pub use self::city::CityScene;
pub use self::town::TownScene;
use super::Moment;
use crate::math::{Vec2, units};
use crate::screen::Screen;

/// Where to look in the `town` and `city` scenes, in place of their own wandering camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lookout {
    /// The middle of the screen, in metres east and north.
    pub centre: [I16F16; 2],
    /// From 0.25 to 32.
    pub pixels_per_metre: I16F16,
    /// Marks each town driver's nearest point and target, or the city's occupied cells.
    pub overlay: bool,
}

impl Lookout {
    /// Straight down on `centre`, with no overlay.
    pub const fn new(centre: [I16F16; 2], pixels_per_metre: I16F16) -> Self {
        Self { centre, pixels_per_metre, overlay: false }
    }
}

/// Whose camera a scene is seen through. Unlike an `Option`, its first case is sure to be zero, so that a static engine takes no flash.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Viewpoint {
    Own,
    Given(Lookout),
}

impl Viewpoint {
    /// The plan that was asked for, if one was.
    fn framing(self, screen: Screen, moment: &Moment<'_>) -> Option<Framing> {
        let Self::Given(lookout) = self else { return None };
        let [east, north] =
            lookout.centre.map(|metres| units::Metres::from(metres).clamp(metres!(-20_000), metres!(20_000)));
        // The world's own coordinates are mirrored where traffic keeps right.
        Some(Framing::plan(Vec2::new(east * moment.handedness(), north), lookout.pixels_per_metre.into(), screen))
    }

    fn has_overlay(self) -> bool {
        matches!(self, Self::Given(Lookout { overlay: true, .. }))
    }
}
