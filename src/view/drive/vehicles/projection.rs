//! From a place on a vehicle to a place on the screen.

use super::Placed;
use super::models::Point;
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
    /// If it is seen from its right side, the two swap: depth comes from a place across it.
    is_abeam: bool,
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
            is_abeam: false,
            last: (i16::MIN, PixelsPerMetre::ZERO),
        }
    }

    /// From the side window. Its centre line is at `depth`, and its rear bumper is `rear` ahead.
    pub fn abeam(camera: &Camera<'_>, rear: Metres, depth: Metres) -> Self {
        Self {
            focal: camera.focal,
            vanishing: camera.vanishing,
            offset: Vec2::new(rear * camera.handedness, camera.height),
            rear_depth: depth,
            along: metres(-1),
            across: metres(1) * camera.handedness,
            nearest: NEAREST,
            is_abeam: true,
            last: (i16::MIN, PixelsPerMetre::ZERO),
        }
    }

    /// 1 if the vehicle's right flank is turned to the eye, or −1 if its left is.
    pub fn flank(&self) -> i16 {
        if !self.is_abeam && (self.offset.x > Metres::ZERO) == (self.across > Metres::ZERO) { -1 } else { 1 }
    }

    /// How wide a flank that is `half_width` from the centre line looks, as a share of its length.
    pub fn foreshortening(&self, half_width: Metres, depth: Metres) -> Fixed {
        (self.offset.x.abs() - half_width) / depth
    }

    /// Whether all that lies between two places along is off the screen.
    pub fn has_passed(&self, along: [i16; 2]) -> bool {
        !self.is_abeam && self.depth(along[0]).max(self.depth(along[1])) <= self.nearest
    }

    fn depth(&self, along: i16) -> Metres {
        self.rear_depth + self.along * i32::from(along)
    }

    /// At a place `along` it.
    pub fn scale(&mut self, along: i16) -> PixelsPerMetre {
        self.scale_at(if self.is_abeam { 0 } else { along })
    }

    #[inline(always)]
    fn scale_at(&mut self, along: i16) -> PixelsPerMetre {
        if along != self.last.0 {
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
        let (across, along) = if self.is_abeam { (along, across) } else { (across, along) };
        let place = self.offset + Vec2::new(self.across * i32::from(across), -metres(height));
        self.vanishing + place * self.scale_at(along)
    }
}
