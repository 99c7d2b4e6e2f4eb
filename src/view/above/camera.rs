//! A perspective camera in the air, which may be tilted and turned.

use crate::math::units::{Metre, Metres, Pixel, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Turns, Vec2};
use crate::screen::Screen;
pub use crate::view::solids::Projection;

/// Looking straight down, it stays this high or higher, which is well above the tallest tower.
const LEAST_PLAN_HEIGHT: Metres = metres!(600);

/// What a camera looks at, and from where.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// The place on the ground that is in the middle of the screen.
    pub target: Vec2<Metre>,
    /// The direction on the ground that runs up the screen.
    pub heading: Turns,
    /// Below the horizon. It must be 40° or more.
    pub pitch: Turns,
    /// From the camera to the target.
    pub distance: Metres,
    /// At the target, across the screen.
    pub scale: PixelsPerMetre,
}

impl Framing {
    /// Straight down with north at the top, so that the ground is a plan at exactly `scale`.
    pub fn plan(target: Vec2<Metre>, scale: PixelsPerMetre, screen: Screen) -> Self {
        let scale = scale.clamp(pixels_per_metre!(0.25), pixels_per_metre!(32));
        let corner = screen.corner();
        let distance = (corner.x.max(corner.y) * 3 / 2 / scale).max(LEAST_PLAN_HEIGHT);
        Self { target, heading: Turns::QUARTER, pitch: Turns::QUARTER, distance, scale }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct AerialCamera {
    pub target: Vec2<Metre>,
    /// On the ground, the directions that run up the screen and to its right.
    pub forward: Vec2,
    pub right: Vec2,
    /// The cosine and sine of the pitch.
    pub pitch: Vec2,
    /// The place on the ground that it is over. Upright things lean away from here.
    pub nadir: Vec2<Metre>,
    /// At the target.
    pub scale: PixelsPerMetre,
    distance: Metres,
    pub focal: Pixels,
    /// Of the screen.
    pub middle: Vec2<Pixel>,
    /// How far ahead of the target the ground is at the bottom and the top of the screen.
    near: Metres,
    far: Metres,
    /// Half the width of the ground that shows at the target, and what each metre ahead adds to it.
    half_width: Metres,
    widening: Fixed,
    /// How far away the ground is that a metre of height hides.
    lean: Fixed,
}

impl AerialCamera {
    /// A `handedness` of −1 mirrors the picture.
    #[inline(never)]
    pub fn new(framing: &Framing, screen: Screen, handedness: i32) -> Self {
        let forward = Vec2::towards(framing.heading);
        let pitch = Vec2::towards(framing.pitch);
        let middle = screen.corner() * fx!(0.5);
        // A very tall screen is given a longer lens, or it would see the horizon.
        let distance = framing.distance.max(middle.y * 5 / 2 / framing.scale);
        let half_height = middle.y / framing.scale;
        let half_width = middle.x / framing.scale;
        let slant = half_height / distance * pitch.x;
        Self {
            target: framing.target,
            forward,
            right: -forward.left() * Fixed::from_int(handedness),
            pitch,
            nadir: framing.target - forward * (distance * pitch.x),
            scale: framing.scale,
            distance,
            focal: distance * framing.scale,
            middle,
            near: -half_height / (pitch.y + slant),
            far: half_height / (pitch.y - slant),
            half_width,
            widening: half_width / distance * pitch.x,
            lean: pitch.x / pitch.y,
        }
    }

    /// `place` from the target: `x` to the right of the screen and `y` up it.
    #[inline(never)]
    pub fn locate(&self, place: Vec2<Metre>) -> Vec2<Metre> {
        let offset = place - self.target;
        Vec2::new(offset.along(self.right), offset.along(self.forward))
    }

    /// The point `height` above `place`, which must be in the picture or near it.
    pub fn project(&self, place: Vec2<Metre>, height: Metres) -> Projection {
        self.project_located(self.locate(place), height)
    }

    /// As [`Self::project`], for a place that has been through [`Self::locate`].
    #[inline(never)]
    pub fn project_located(&self, located: Vec2<Metre>, height: Metres) -> Projection {
        let depth = self.distance + located.y.foreshortened(self.pitch.x) - height.foreshortened(self.pitch.y);
        let up = located.y.foreshortened(self.pitch.y) + height.foreshortened(self.pitch.x);
        let scale = self.focal / depth.max(self.distance >> 2);
        Projection { at: self.middle + Vec2::new(located.x * scale, -up * scale), scale }
    }

    /// A short step on the ground, as it looks near a point that has been projected.
    #[inline(never)]
    pub fn step(&self, step: Vec2<Metre>, near: Projection) -> Vec2<Pixel> {
        let ahead = step.along(self.forward) * near.scale;
        let convergence = ahead * self.pitch.x / self.focal;
        Vec2::new(step.along(self.right) * near.scale, -ahead * self.pitch.y) + (self.middle - near.at) * convergence
    }

    /// At least how far `place` is from the ground that shows. It is negative when in the picture.
    #[inline(never)]
    pub fn outside(&self, place: Vec2<Metre>) -> Metres {
        let Vec2 { x, y } = self.locate(place);
        let beside = x.abs() - self.half_width - y * self.widening;
        // The sides slant, so a step across them is longer than the shortest way in.
        (self.near - y).max(y - self.far).max(beside - (beside >> 3))
    }

    /// Whether any part may show of something that is within `radius` of `place` and up to `height` tall.
    #[inline(never)]
    pub fn sees(&self, place: Vec2<Metre>, radius: Metres, height: Metres) -> bool {
        let Vec2 { x, y } = self.locate(place);
        // Height moves things up and out of the picture, so only the bottom edge need allow for it.
        let rise = height * self.lean;
        let half_width = self.half_width + (y + radius) * self.widening;
        y + radius + rise > self.near && y - radius < self.far && x.abs() - radius < half_width
    }

    /// A bit for each edge of the picture that a point is more than a metre beyond, if it is `height` above `located`.
    #[inline(never)]
    pub fn edges_passed(&self, located: Vec2<Metre>, height: Metres) -> u8 {
        const MARGIN: Metres = metres!(1);
        let half_width = self.half_width + located.y * self.widening + MARGIN;
        u8::from(located.y + height * self.lean + MARGIN < self.near)
            | u8::from(located.y - MARGIN > self.far) << 1
            | u8::from(located.x > half_width) << 2
            | u8::from(located.x < -half_width) << 3
    }

    /// The south-west and north-east corners of a box that holds all that shows, and `margin` more.
    pub fn bounds(&self, margin: Metres) -> [Vec2<Metre>; 2] {
        let mut low = self.target;
        let mut high = self.target;
        for ahead in [self.near - margin, self.far + margin] {
            let middle = self.target + self.forward * ahead;
            let side = self.right * (self.half_width + ahead * self.widening + margin);
            low = Vec2::new(low.x.min(middle.x - side.x.abs()), low.y.min(middle.y - side.y.abs()));
            high = Vec2::new(high.x.max(middle.x + side.x.abs()), high.y.max(middle.y + side.y.abs()));
        }
        [low, high]
    }

    /// Opposite corners of a box, in the terms of [`Self::locate`], within which the ground is safe to project.
    pub fn guard(&self) -> [Vec2<Metre>; 2] {
        let margin = (self.far - self.near) >> 2;
        let half_width = self.half_width + self.far * self.widening + margin;
        [Vec2::new(-half_width, self.near - margin), Vec2::new(half_width, self.far + margin)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Dice, testing::assert_near};

    #[test]
    fn a_plan_maps_metres_to_pixels_exactly() {
        let screen = Screen::new(1280, 720).unwrap();
        for scale in [pixels_per_metre!(0.25), pixels_per_metre!(3), pixels_per_metre!(32)] {
            let target = Vec2::new(metres!(-700), metres!(90));
            let camera = AerialCamera::new(&Framing::plan(target, scale, screen), screen, 1);
            let at = camera.project(target + Vec2::new(pixels!(600) / scale, pixels!(300) / scale), metres!(0)).at;
            assert_near(at.x, 1240.0, 0.2);
            assert_near(at.y, 60.0, 0.2);
        }
    }

    #[test]
    fn nothing_that_shows_is_culled() {
        let mut dice = Dice::new(1, 0);
        let mut shown = 0;
        for _ in 0..40_000 {
            let screen = Screen::new(64 + dice.below(600), 32 + dice.below(600)).unwrap();
            let framing = Framing {
                target: Vec2::ZERO,
                heading: Turns(dice.bits()),
                pitch: Turns::of(dice.between(fx!(40.0 / 360.0), fx!(0.25))),
                distance: metres!(500),
                scale: pixels_per_metre!(0.8),
            };
            let camera = AerialCamera::new(&framing, screen, [1, -1][dice.below(2) as usize]);
            let place = Vec2::towards(Turns(dice.bits())) * dice.between(metres!(0), metres!(450));
            let height = dice.between(metres!(0), metres!(150));
            let shows = |height: Metres| {
                let at = camera.project(place, height).at;
                (pixels!(1)..screen.corner().x).contains(&at.x) && (pixels!(1)..screen.corner().y).contains(&at.y)
            };
            assert!(!shows(height) || camera.sees(place, metres!(0.1), height));
            assert!(!shows(height) || camera.edges_passed(camera.locate(place), height) == 0);
            if shows(metres!(0)) {
                let [low, high] = camera.bounds(metres!(0.1));
                assert!((low.x..high.x).contains(&place.x) && (low.y..high.y).contains(&place.y));
                assert!(camera.outside(place) < metres!(0.1));
                shown += 1;
            }
        }
        assert!(shown > 10_000);
    }
}
