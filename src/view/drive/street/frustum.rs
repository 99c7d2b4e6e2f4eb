//! What the camera can see, and where on the screen it is.

use heapless::Vec;

use crate::math::units::{Metre, Metres, Pixel, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::raster::MOST_CORNERS;
use crate::scenery::Point;
use crate::screen::Screen;
use crate::view::drive::camera::Camera;
use crate::view::solids::cut;
use crate::world::town::curve::{CurveBounds, Pose, Position};

pub const NEAREST: Metres = metres!(1.25);
/// Over the depth: what is higher than this is off any screen.
const CEILING: Fixed = fx!(1.25);

#[derive(Clone, Copy)]
pub struct Frustum {
    pub eye: Pose,
    pub height: Metres,
    pub range: Metres,
    /// Metres aside for each metre ahead, a little beyond the side of the screen.
    spread: Fixed,
    /// The cosine of that angle, or a little less.
    cosine: Fraction,
    pub focal: Pixels,
    pub vanishing: Vec2<Pixel>,
    pub handedness: i32,
    pub width: Pixels,
}

impl Frustum {
    pub fn new(eye: Pose, camera: &Camera<'_>, screen: Screen, range: Metres) -> Self {
        let spread = (screen.corner().x / 2 + pixels!(2)) / camera.focal;
        Self {
            eye,
            height: camera.height,
            range,
            spread,
            cosine: Fixed::ONE / (Fixed::ONE + spread.squared() / 2),
            focal: camera.focal,
            vanishing: camera.vanishing,
            handedness: camera.handedness,
            width: screen.corner().x,
        }
    }

    /// The same, as far as another `range`.
    pub fn within(self, range: Metres) -> Self {
        Self { range, ..self }
    }

    /// A place in the town, in the camera's axes.
    #[inline(never)]
    pub fn locate(&self, place: Position) -> Vec2<Metre> {
        self.eye.locate(place).left()
    }

    /// Likewise a direction.
    pub fn turn(&self, way: Vec2) -> Vec2 {
        Vec2::new(self.eye.ahead.dot(way), self.eye.ahead.cross(way)).left()
    }

    pub fn in_the_town(&self, place: Vec2<Metre>) -> Position {
        self.eye.onward(place.y).beside(-place.x).at
    }

    /// At least how far `place` is from anything that shows. It is negative inside.
    #[inline(always)]
    pub fn outside(&self, place: Vec2<Metre>) -> Metres {
        // The middle of a very long building may be further off than the rough product reaches.
        let aside = (place.x.abs() - place.y * self.spread).min(metres!(2000)).max(metres!(-2000));
        aside.roughly_times(self.cosine).max(place.y - self.range).max(-place.y)
    }

    /// A box in the town that holds all that shows within `range`.
    pub fn bounds(&self, range: Metres) -> CurveBounds {
        let far = [-1, 1].map(|side| self.in_the_town(Vec2::new(range * self.spread * side, range)));
        CurveBounds::around(self.eye.at, Metres::ZERO).including(far[0]).including(far[1])
    }

    /// Things arrive out of the haze, over the last quarter of `range`.
    #[inline(always)]
    pub fn presence(depth: Metres, range: Metres) -> Fraction {
        ramp(depth, range, range - (range >> 2))
    }

    #[inline(always)]
    pub fn scale(&self, depth: Metres) -> PixelsPerMetre {
        self.focal / depth.max(NEAREST)
    }

    /// The point must be near enough to the picture for its pixels to be in range.
    #[inline(never)]
    pub fn project(&self, [x, y, z]: Point) -> Vec2<Pixel> {
        let scale = self.scale(y);
        self.vanishing + Vec2::new(x * scale * self.handedness, (self.height - z) * scale)
    }

    /// Positive on the inside of one of the planes that bound it.
    #[inline(always)]
    fn clearance(&self, plane: usize, [x, y, z]: Point) -> Metres {
        match plane {
            0 => y - NEAREST,
            1 => y * self.spread - x,
            2 => y * self.spread + x,
            _ => y.min(metres!(2000)) * CEILING - (z - self.height),
        }
    }

    /// The part of a convex face that shows, on the screen.
    #[inline(never)]
    pub fn face(&self, corners: &[Point], projected: &mut Vec<Vec2<Pixel>, MOST_CORNERS>) {
        let (mut any, mut all) = (0, 0xf);
        for &[x, y, z] in corners {
            let reach = y * self.spread;
            let beyond = [y < NEAREST, x > reach, x < -reach, z - self.height > y + (y >> 2)];
            let bits = beyond.iter().rfold(0, |bits, &is_beyond| bits << 1 | u8::from(is_beyond));
            (any, all) = (any | bits, all & bits);
        }
        if all != 0 {
            return;
        }
        if any == 0 {
            return corners.iter().for_each(|&corner| _ = projected.push(self.project(corner)));
        }
        let mut kept = corners.iter().copied().collect();
        for plane in (0..4).filter(|plane| any >> plane & 1 != 0 || any & 1 != 0) {
            kept = cut(&kept, &|point| self.clearance(plane, point));
        }
        kept.iter().for_each(|&corner| _ = projected.push(self.project(corner)));
    }

    /// The part of a line on the ground that is between the sides of the picture.
    #[inline(never)]
    pub fn span(&self, mut ends: [Vec2<Metre>; 2]) -> Option<[Vec2<Metre>; 2]> {
        for plane in 0..3 {
            match ends.map(|end| self.clearance(plane, [end.x, end.y, Metres::ZERO])) {
                [a, b] if a < Metres::ZERO && b < Metres::ZERO => return None,
                [a, b] if a < Metres::ZERO => ends[0] = ends[0].lerp(ends[1], a / (a - b)),
                [a, b] if b < Metres::ZERO => ends[1] = ends[1].lerp(ends[0], b / (b - a)),
                _ => {}
            }
        }
        Some(ends)
    }
}

/// `place`, at the height `z`.
#[inline(always)]
pub fn raised(place: Vec2<Metre>, z: Metres) -> Point {
    [place.x, place.y, z]
}
