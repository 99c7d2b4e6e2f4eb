//! The three scenes that are seen from the air. They share a camera, and draw the same vehicles.

pub mod city;
pub mod overhead;
pub mod town;
mod vehicles;

use fixed::types::I16F16;

use super::Moment;
use super::ambience::Ambience;
use super::optics::Optics;
use crate::math::{Metres, Pixels, Turns, Vec2, mul, ratio};
use crate::raster::Sketch;
use crate::world::lamps::Evening;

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

    /// The centre in the world's own coordinates, which are mirrored where traffic keeps right.
    fn place(&self, moment: &Moment<'_>) -> Vec2 {
        let [east, north] = self.centre.map(|metres| Metres::from(metres).clamp(fx!(-20_000), fx!(20_000)));
        Vec2::new(east * moment.handedness(), north)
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
    /// Straight down, from high enough that roofs lean only a little.
    fn plumb(sketch: &Sketch<'_>, over: Vec2, pixels_per_metre: Pixels, moment: &Moment<'_>) -> Self {
        let (extent, scale) = (sketch.screen().extent(), pixels_per_metre.clamp(fx!(0.25), fx!(32)));
        let focal = extent.x.max(extent.y) * 3 / 2;
        let height = ratio(focal, scale).max(fx!(20));
        let (pitch, middle) = (Vec2::towards(Turns::QUARTER), extent * fx!(0.5));
        Self { over, height, pitch, focal: mul(height, scale), middle, handedness: moment.handedness() }
    }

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
    moment: &'a Moment<'a>,
    camera: Camera,
    optics: Optics,
    ambience: Ambience,
    evening: Evening,
    /// The pixels to a metre on the ground in the middle of the screen.
    scale: Pixels,
    /// How far the screen reaches either way, looking straight down.
    reach: Vec2,
}

impl<'a, 'b> Scene<'a, 'b> {
    fn new(sketch: &'a mut Sketch<'b>, camera: Camera, moment: &'a Moment<'a>) -> Self {
        let (screen, scale) = (sketch.screen(), ratio(mul(camera.focal, camera.pitch.y), camera.height));
        let reach = Vec2::new(ratio(camera.middle.x, scale), ratio(camera.middle.y, scale));
        let optics = Optics::new(screen, moment.climate.rain, moment.climate.darkness);
        let (ambience, evening) = (moment.ambience(screen), moment.evening(screen));
        Self { sketch, moment, camera, optics, ambience, evening, scale, reach }
    }

    /// How far off the screen `place` is, looking straight down. It is negative when on it.
    fn outside(&self, place: Vec2) -> Metres {
        let over = self.camera.over;
        (place.x.saturating_dist(over.x) - self.reach.x).max(place.y.saturating_dist(over.y) - self.reach.y)
    }

    /// A place on the ground, looking straight down.
    fn flat(&self, place: Vec2) -> Vec2 {
        let offset = place - self.camera.over;
        self.camera.middle + Vec2::new(offset.x * self.camera.handedness, -offset.y) * self.scale
    }
}
