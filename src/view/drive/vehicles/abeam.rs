//! The vehicles that are level with the side window.

use heapless::Vec;

use super::Placed;
use super::lamps::MARKER_SPACING;
use super::models::Model;
use super::projection::metres;
use crate::math::Fraction;
use crate::math::units::Metres;
use crate::scenery::lamp::Lamp;
use crate::view::drive::Drive;
use crate::view::drive::camera::NEAREST;
use crate::world::motorway::Vehicle;

/// From the eye along the road to the middle of the furthest that could show, from a slip road.
const REACH: Metres = metres!(40);
const MOST: usize = 16;

impl Drive<'_, '_> {
    /// From far to near.
    #[inline(never)]
    pub(in crate::view::drive) fn traffic_abeam(&mut self, eye_x: Metres) {
        let (mut vehicles, mut order) = (self.within(self.journey.ours, REACH), Vec::<&Vehicle, MOST>::new());
        let half_view = self.sketch.screen().corner().x / 2 / self.camera.focal;
        while let Some(vehicle) = self.take_beyond(&mut vehicles, -REACH) {
            let (centre, size) = (self.centre(vehicle), vehicle.body.size());
            let depth = eye_x - centre.x;
            let shows = centre.y.abs() - size.length / 2 < (depth + size.width) * half_view + metres!(1);
            if centre.x < self.mount.car_x - size.width / 2 && shows {
                let place = order.iter().position(|other| self.centre(other).x > centre.x);
                _ = order.insert(place.unwrap_or(order.len()), vehicle);
            }
        }
        for vehicle in order {
            let placed = self.placed(vehicle, self.centre(vehicle), false);
            self.body_abeam(&placed, eye_x - placed.centre.x);
            self.lamps_abeam(&placed, eye_x - placed.centre.x);
        }
    }

    /// The glare of those at its two corners, and the markers between them.
    fn lamps_abeam(&mut self, placed: &Placed, depth: Metres) {
        let (size, lamps, rear) = (placed.body.size(), &placed.lamps, placed.near_end());
        let flank = self.lamp_plane(self.camera.plane((depth - size.width / 2).max(NEAREST)), mps!(0));
        let mut shine = |lamp: &Lamp, along: Metres, height: Metres, level: Fraction| {
            let image = self.image(&flank, rear + along, height, level);
            self.optics.shine(self.sketch, lamp, &image);
        };
        let (tail, level) = if lamps.brake { (Lamp::BRAKE, Fraction::ONE) } else { (Lamp::TAIL, lamps.tail) };
        let height = metres(Model::of(placed.body).tail_lamp[1]);
        shine(&tail.sized(fx!(0.8)), metres!(0.25), height, level);
        shine(
            &Lamp::head(placed.body.bulb()).sized(fx!(0.7)),
            size.length - metres!(0.3),
            size.headlamp_height,
            lamps.head[1],
        );
        if lamps.indicator[1] {
            shine(&Lamp::INDICATOR.sized(fx!(0.7)), size.length * fx!(0.72), height, Fraction::ONE);
        }
        for number in 0..if size.markers { size.length.count_of(MARKER_SPACING) } else { 0 } {
            let along = MARKER_SPACING * number + MARKER_SPACING / 2;
            shine(&Lamp::MARKER.with_halo(fx!(0.6)).sized(fx!(0.5)), along, metres!(1.05), lamps.tail);
        }
    }
}
