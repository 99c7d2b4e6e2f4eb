//! The town and the city, seen from the air. They share a camera, their light and weather, and how things are drawn.

pub mod aerial;
pub mod buildings;
pub mod camera;
mod city;
mod director;
pub mod lighting;
mod old_vehicles;
pub mod overhead;
#[cfg(test)]
mod testing;
mod town;
pub mod trees;
pub mod vehicles;
pub mod weather;

use fixed::types::I16F16;

use self::camera::Framing;
pub use self::city::CityScene;
pub use self::town::TownScene;
use super::Moment;
use super::ambience::Ambience;
use super::optics::Optics;
use crate::math::{Metres, Pixels, Vec2, mul, ratio, units};
use crate::raster::Sketch;
use crate::screen::Screen;
use crate::world::lamps::LampState;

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

/// A perspective camera that looks down, with `y` running up the screen.
#[derive(Clone, Copy, Debug)]
struct Camera {
    /// The point on the ground that it is over.
    over: Vec2,
    height: Metres,
    /// The cosine and sine of its angle below the horizon.
    pitch: Vec2,
    focal: Pixels,
    middle: Vec2,
    handedness: i32,
}

impl Camera {
    /// A place on the screen, and the pixels to a metre there.
    #[inline(never)]
    fn project(&self, place: Vec2, height: Metres) -> (Vec2, Pixels) {
        let (offset, drop) = (place - self.over, self.height - height);
        let sight = Vec2::new(offset.y, drop);
        let (depth, up) = (self.pitch.dot(sight), sight.cross(self.pitch));
        let scale = ratio(self.focal, depth.max(fx!(8)));
        (self.middle + Vec2::new(mul(offset.x, scale) * self.handedness, -mul(up, scale)), scale)
    }

    /// A short step on the ground, as it looks where there are `scale` pixels to the metre.
    fn step(&self, step: Vec2, scale: Pixels) -> Vec2 {
        Vec2::new(step.x * self.handedness, -mul(step.y, self.pitch.y)) * scale
    }
}

/// All that the parts of one picture share.
struct Scene<'a, 'b> {
    sketch: &'a mut Sketch<'b>,
    camera: Camera,
    optics: Optics,
    ambience: Ambience,
    evening: LampState,
    /// The pixels to a metre on the ground in the middle of the screen.
    scale: Pixels,
}

impl<'a, 'b> Scene<'a, 'b> {
    fn new(sketch: &'a mut Sketch<'b>, camera: Camera, moment: &'a Moment<'a>) -> Self {
        let (screen, scale) = (sketch.screen(), ratio(mul(camera.focal, camera.pitch.y), camera.height));
        let optics = Optics::new(screen, moment.climate.rain, moment.climate.darkness);
        let (ambience, evening) = (moment.ambience(screen), moment.evening(screen));
        Self { sketch, camera, optics, ambience, evening, scale }
    }

    /// A place on the ground, looking straight down.
    fn flat(&self, place: Vec2) -> Vec2 {
        let offset = place - self.camera.over;
        self.camera.middle + Vec2::new(offset.x * self.camera.handedness, -offset.y) * self.scale
    }
}
