//! Crash barriers: steel rails on posts, or concrete walls.

use core::ops::Range;

use super::{CONCRETE, STEEL};
use crate::math::ramp;
use crate::math::units::Metres;
use crate::raster::Colour;
use crate::view::drive::Drive;
use crate::view::drive::features::{Draw, Feature, Roadside};
use crate::view::drive::solids::about;
use crate::world::section::VERGE;

/// A barrier is drawn in lengths of this.
pub const LENGTH: Metres = metres!(10.5);
const RANGE: Metres = metres!(130);
const POST_RANGE: Metres = metres!(44);
pub const CENTRAL: Metres = metres!(-0.5);
pub const NEAR_SIDE: Metres = VERGE.plus(metres!(0.4)).times(-1);

/// Lists a feature at the far end of each length in `span`, so that it is drawn before whatever stands in front of it.
pub fn lengths(roadside: &mut Roadside<'_, '_>, span: Range<Metres>, draw: Draw) {
    roadside.along(span.start + LENGTH..span.end + metres!(1), LENGTH, metres!(2)..RANGE, draw);
}

/// One along the central reservation, and one beyond the hard shoulder.
pub fn rails(roadside: &mut Roadside<'_, '_>) {
    lengths(roadside, roadside.stretch.span(), |drive, feature| {
        rail(drive, feature, NEAR_SIDE);
        rail(drive, feature, CENTRAL);
    });
}

pub fn walls(roadside: &mut Roadside<'_, '_>) {
    lengths(roadside, roadside.stretch.span(), |drive, feature| {
        for (x, height) in [(NEAR_SIDE, metres!(1.1)), (CENTRAL, metres!(0.8))] {
            let colour = CONCRETE.under(light_on_length(drive, feature, x));
            drive.wall(feature, LENGTH, x, [Metres::ZERO, height], colour.times(fx!(0.72)));
            drive.wall(feature, LENGTH, x, [height - metres!(0.14), height], colour);
        }
    });
}

/// It is evened out, since each length is all one colour.
pub fn light_on_length(drive: &Drive<'_, '_>, feature: &Feature<'_>, x: Metres) -> Colour {
    drive.light_at(x, feature.depth - LENGTH / 2).lerp(drive.light_at(x, feature.depth + LENGTH), fx!(0.4))
}

pub fn rail(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, x: Metres) {
    if drive.one_bit {
        return;
    }
    let colour = STEEL.under(light_on_length(drive, feature, x));
    for back in [Metres::ZERO, LENGTH / 2].into_iter().filter(|&back| feature.depth - back < POST_RANGE) {
        let post = drive.onward(feature, -back).faded(ramp(feature.depth - back, POST_RANGE, POST_RANGE / 2));
        drive.panel(&post, about(x, metres!(0.07)), [Metres::ZERO, metres!(0.5)], colour.times(fx!(0.35)));
    }
    drive.wall(feature, LENGTH, x, [metres!(0.42), metres!(0.7)], colour.times(fx!(0.85)));
}
