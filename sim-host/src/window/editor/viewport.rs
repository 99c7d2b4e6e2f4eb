//! Between pixels and metres.

use embedded_graphics::prelude::{Point as Pixel, Size};
use fixed::types::I16F16;
use nightdrive::Lookout;
use nightdrive_maps::{Point, RoadEntry};

/// How near the pointer must be to something, in pixels.
const REACH: f32 = 9.0;
/// The scales that a [`Lookout`] allows.
const SCALES: [f32; 2] = [0.25, 32.0];
/// An empty map shows this many metres across.
const USUAL_WIDTH: f32 = 300.0;
/// Room round a fitted map for its turning circles, in metres.
const MARGIN: f32 = 30.0;

pub struct Viewport {
    pub size: Size,
    pub centre: Point,
    pub pixels_per_metre: f32,
}

pub fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

impl Viewport {
    pub fn new(size: Size) -> Self {
        Self { size, centre: [0.0; 2], pixels_per_metre: size.width as f32 / USUAL_WIDTH }
    }

    pub fn metres(&self, pixel: Pixel) -> Point {
        let offset = pixel - self.size / 2;
        [
            self.centre[0] + offset.x as f32 / self.pixels_per_metre,
            self.centre[1] - offset.y as f32 / self.pixels_per_metre,
        ]
    }

    pub fn pixel(&self, [east, north]: Point) -> Pixel {
        let [x, y] = [east - self.centre[0], self.centre[1] - north]
            .map(|metres| (metres * self.pixels_per_metre).clamp(-9000.0, 9000.0));
        Pixel::new(x.round() as i32, y.round() as i32) + self.size / 2
    }

    /// How near the pointer must be to something, in metres.
    pub fn reach(&self) -> f32 {
        (REACH / self.pixels_per_metre).max(4.0)
    }

    /// Whether `road` is long enough on the screen for its dots and signs not to crowd the picture.
    pub fn shows_detail(&self, road: &RoadEntry) -> bool {
        distance(road.from, road.point_at(0.5)) * self.pixels_per_metre > 3.0 * REACH
    }

    pub fn pan(&mut self, by: Pixel) {
        self.centre = self.metres(by + self.size / 2).map(|metres| metres.clamp(-20_000.0, 20_000.0));
    }

    /// Keeps the place under `pointer` where it is.
    pub fn zoom(&mut self, notches: i32, pointer: Pixel) {
        let place = self.metres(pointer);
        self.pixels_per_metre = (self.pixels_per_metre * 1.2f32.powi(notches)).clamp(SCALES[0], SCALES[1]);
        let slid = self.metres(pointer);
        self.centre = [0, 1].map(|axis| self.centre[axis] + place[axis] - slid[axis]);
    }

    /// Shows every road, but a small map no larger than an empty one.
    pub fn fit(&mut self, roads: &[RoadEntry]) {
        *self = Self::new(self.size);
        let places = roads.iter().flat_map(|road| [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| road.point_at(t)));
        for (axis, pixels) in [self.size.width, self.size.height].into_iter().enumerate() {
            let metres = places.clone().map(|place| place[axis]);
            if let Some((low, high)) = metres.clone().reduce(f32::min).zip(metres.reduce(f32::max)) {
                self.centre[axis] = low.midpoint(high);
                self.pixels_per_metre =
                    (pixels as f32 / (high - low + 2.0 * MARGIN)).min(self.pixels_per_metre).max(SCALES[0]);
            }
        }
    }

    pub fn lookout(&self) -> Lookout {
        Lookout::new(self.centre.map(I16F16::saturating_from_num), I16F16::from_num(self.pixels_per_metre))
    }
}
