//! The ground between the streets: its colour, and what grows and is built on it.

use super::placement::Terrain;
use super::{TownView, paint_of};
use crate::map::Ground;
use crate::math::units::Metres;
use crate::raster::Colour;
use crate::world::town::curve::Position;

/// One in this many of the trees that grass would have grows on it, if any do.
pub const fn trees_one_in(ground: Ground) -> Option<u32> {
    match ground {
        Ground::Grass | Ground::Woods => Some(1),
        Ground::Paved => Some(3),
        Ground::Farmland => Some(8),
        Ground::Desert => Some(14),
        Ground::Sand => None,
    }
}

/// Whether houses are made up for a street that runs over it.
pub const fn is_for_houses(ground: Ground) -> bool {
    matches!(ground, Ground::Grass | Ground::Paved | Ground::Desert)
}

impl Terrain<'_> {
    /// The ground at `place`, to the nearest square of the map's grid. It is one read.
    pub fn ground(self, place: Position) -> Ground {
        self.land.at([(place.x * self.handedness).into(), place.y.into()])
    }
}

impl TownView<'_, '_> {
    /// The pieces of land that are not the map's usual.
    #[inline(never)]
    pub(super) fn land_uses(&mut self) {
        self.each_area(Metres::ZERO, &mut |view, _, area| {
            if let Some(ground) = area.outline.ground() {
                let colour = view.aerial.lighting.ground(Colour::hex(paint_of(ground)), fx!(0.9));
                area.each_quad(&mut |quad| view.aerial.tile(quad, Metres::ZERO, colour));
            }
        });
    }
}
