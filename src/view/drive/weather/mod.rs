//! Weather in the drive: on the ground, in the air and on the glass.

mod windscreen;

use super::Drive;
use super::features::Feature;
use super::vehicles::Placed;
use crate::math::Fraction;
use crate::math::units::Metres;
use crate::raster::{Colour, Ground, Tint};
use crate::world::windscreen::Windscreen;

impl Drive<'_, '_> {
    /// Lets the weather change the road's markings. Stripes 5, 6 and 8 to 11 are free.
    pub(super) fn weather_on_ground(&self, _: &mut Ground) {}

    /// The road with no lamp on it, out of doors.
    pub(super) fn road_colour(&self) -> Colour {
        self.atmosphere.tarmac
    }

    /// The air under a lamp that shines down from `height`.
    pub(super) fn lit_air(&mut self, _: &Feature<'_>, _x: Metres, _height: Metres, _: Tint, _level: Fraction) {}

    /// What a vehicle does to the air round it. It comes after the vehicle's body and lamps.
    pub(super) fn wake(&mut self, _: &Placed) {}

    /// All that is nearer than the traffic.
    pub(super) fn foreground(&mut self, glass: &Windscreen) {
        windscreen::draw(self.sketch, glass, self.moment);
    }
}
