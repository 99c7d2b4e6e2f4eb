//! What every motorway has: lighting columns, barriers, gantries, signs and overbridges.

pub mod barriers;
mod columns;
pub mod gantry;
pub mod overbridge;
pub mod signs;
pub mod wording;

use super::Drive;
use super::features::{Feature, Roadside};
use crate::math::units::Metres;
use crate::raster::Colour;
use crate::world::gantries;
use crate::world::route::COLUMN_SPACING;

pub const CONCRETE: Colour = Colour::hex(0xa09c90);
pub const STEEL: Colour = Colour::hex(0xa0a4a8);
const LANDMARK_RANGE: Metres = metres!(900);

/// Lighting columns, if the stretch is lit.
pub fn lighting(roadside: &mut Roadside<'_, '_>) {
    if roadside.stretch.lantern.is_some() {
        roadside.every(COLUMN_SPACING, metres!(5)..metres!(1600), columns::column);
    }
}

/// All of them, for a place with nothing of its own in their way.
pub fn all(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    lighting(roadside);
    let span = stretch.start + metres!(861)..stretch.end - metres!(100);
    roadside.along(span, gantries::SPACING, metres!(-14)..LANDMARK_RANGE, landmark);
}

fn landmark(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    if feature.one_in(2, 0) { overbridge::overbridge(drive, feature) } else { signs::route_sign(drive, feature) }
}
