//! From a place on a vehicle to a place on the screen.

use super::models::Point;
use super::{Placed, Stance};
use crate::math::units::{Metre, Metres, Pixel, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Vec2};
use crate::view::drive::camera::{Camera, NEAREST, Plane};

pub fn metres(centimetres: i16) -> Metres {
    metres!(0.01) * i32::from(centimetres)
}

/// The road is taken to be straight under one vehicle, so each new depth costs only a division.
pub struct VehicleProjection {
    focal: Pixels,
    /// Where the vehicle's long edges meet.
    vanishing: Vec2<Pixel>,
    /// From the line of sight to that point, to the road under its centre line: rightwards on the screen, and down.
    offset: Vec2<Metre>,
    rear_depth: Metres,
    /// A centimetre along the vehicle as a change of depth, and one to its right as a move across the screen.
    along: Metres,
    across: Metres,
    /// All that is nearer than this is off the screen, and is pushed back to it.
    nearest: Metres,
    /// If it is not in line with the camera: what a centimetre along it and one to its right come to, across the
    /// screen and in depth. They take the place of the two above.
    turned: Option<[Vec2<Metre>; 2]>,
    /// The last distance along that was used, and its scale. The next corner often shares it.
    last: (i16, PixelsPerMetre),
}

impl VehicleProjection {
    /// `plane` is that of the nearer end.
    #[inline(never)]
    pub fn new(camera: &Camera<'_>, placed: &Placed, plane: &Plane) -> Self {
        let size = placed.body.size();
        let aside = placed.centre.x - camera.eye_x;
        let far = camera.plane(plane.depth + size.length);
        let shrinkage = plane.scale - far.scale;
        let drift = plane.origin - far.origin;
        let road = Vec2::new(drift.x / shrinkage, drift.y / shrinkage);
        let direction = if placed.oncoming { -1 } else { 1 };
        Self {
            focal: camera.focal,
            vanishing: plane.origin - road * plane.scale,
            offset: road + Vec2::new(aside * camera.handedness, Metres::ZERO),
            rear_depth: placed.depth_of(Metres::ZERO),
            along: metres(1) * direction,
            across: metres(1) * (direction * camera.handedness),
            nearest: camera.nearest_seen(camera.eye_x + (aside.abs() - size.width / 2).max(Metres::ZERO)).max(NEAREST),
            turned: None,
            last: (i16::MIN, PixelsPerMetre::ZERO),
        }
    }

    /// For a level camera. `length` is the vehicle's.
    pub fn turned(camera: &Camera<'_>, stance: &Stance, length: Metres) -> Self {
        let rear = stance.centre - stance.ahead * (length / 2);
        let on_screen = |way: Vec2| Vec2::new(metres(1) * way.x * camera.handedness, metres(1) * way.y);
        Self {
            focal: camera.focal,
            vanishing: camera.vanishing,
            offset: Vec2::new(rear.x * camera.handedness, camera.height - stance.ground),
            rear_depth: rear.y,
            along: Metres::ZERO,
            across: metres(stance.eye().y.sign() as i16),
            nearest: NEAREST,
            turned: Some([stance.ahead, -stance.ahead.left()].map(on_screen)),
            last: (i16::MIN, camera.focal / stance.centre.y.max(NEAREST * 2)),
        }
    }

    /// 1 if the vehicle's right flank is turned to the eye, or −1 if its left is.
    pub fn flank(&self) -> i16 {
        let is_to_the_right = self.turned.is_none() && self.offset.x > Metres::ZERO;
        if is_to_the_right == (self.across > Metres::ZERO) { -1 } else { 1 }
    }

    /// How wide a flank that is `half_width` from the centre line looks, as a share of its length.
    pub fn foreshortening(&self, half_width: Metres, depth: Metres) -> Fixed {
        (self.offset.x.abs() - half_width) / depth
    }

    /// Whether all that lies between two places along is off the screen.
    pub fn has_passed(&self, along: [i16; 2]) -> bool {
        self.turned.is_none() && self.depth(along[0]).max(self.depth(along[1])) <= self.nearest
    }

    fn depth(&self, along: i16) -> Metres {
        self.rear_depth + self.along * i32::from(along)
    }

    pub fn scale(&mut self, along: i16) -> PixelsPerMetre {
        if along != self.last.0 && self.turned.is_none() {
            self.last = (along, self.focal / self.depth(along).max(self.nearest));
        }
        self.last.1
    }

    /// The scale at the last place that was projected.
    pub fn last_scale(&self) -> PixelsPerMetre {
        self.last.1
    }

    #[inline(never)]
    pub fn at(&mut self, [across, height, along]: Point) -> Vec2<Pixel> {
        if let Some([ahead, right]) = self.turned {
            let x = self.offset.x + ahead.x * i32::from(along) + right.x * i32::from(across);
            let depth = self.rear_depth + ahead.y * i32::from(along) + right.y * i32::from(across);
            // What is far off the side is brought in.
            self.last.1 = self.focal / depth.max(self.nearest).max(x.abs() >> 1).max(self.offset.y.abs() >> 2);
            return self.vanishing + Vec2::new(x, self.offset.y - metres(height)) * self.last.1;
        }
        let place = self.offset + Vec2::new(self.across * i32::from(across), -metres(height));
        self.vanishing + place * self.scale(along)
    }
}
