//! The bridges over the river: each one's deck, and the pylon or the arches that hold it up.

use super::streets::HALF_STREET;
use super::{CityView, Tile};
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, Vec2, lerp, ramp};
use crate::raster::Colour;
use crate::view::above::footprint::Footprint;
use crate::world::city::plan::HALF_BLOCK;

const PYLON_HEIGHT: Metres = metres!(52);

impl CityView<'_, '_> {
    fn has_bridge(&self, tile: Tile) -> bool {
        let middle = tile.corner() + Vec2::new(Metres::ZERO, HALF_BLOCK);
        self.city.plan.is_on_south_bank(tile.junction)
            && self.city.plan.has_bridge(tile.junction)
            && self.aerial.camera.sees(middle, HALF_BLOCK + metres!(10), PYLON_HEIGHT)
    }

    pub(super) fn bridge_deck(&mut self, tile: Tile) {
        if !self.has_bridge(tile) {
            return;
        }
        let [pavement, tarmac] = self.street_colours(true);
        let aerial = &mut self.aerial;
        let deck = Footprint {
            centre: tile.corner() + Vec2::new(Metres::ZERO, HALF_BLOCK),
            along: Vec2::new(Fixed::ZERO, Fixed::ONE),
            half: Vec2::new(HALF_BLOCK - HALF_STREET, metres!(7.5)),
        };
        let over_water = deck.part(Vec2::ZERO, Vec2::new(metres!(42), deck.half.y));
        let shade = aerial.style.ink(Colour::hex(0x203c4c).under(aerial.lighting.level), Colour::BLACK);
        aerial.hazy_quad(&aerial.project_all(&over_water.corners(), metres!(-7)), shade);
        aerial.patch(&deck.corners(), pavement);
        aerial.patch(&deck.part(Vec2::ZERO, Vec2::new(deck.half.x + metres!(2), HALF_STREET)).corners(), tarmac);
        if aerial.style.is_line_drawing() {
            let edges = aerial.project_all(&over_water.corners(), Metres::ZERO);
            aerial.trace(&edges[1..3]);
            aerial.trace(&[edges[3], edges[0]]);
        }
    }

    /// What stands above a bridge's deck. Every other bridge hangs from a pylon, and the rest from arches.
    pub(super) fn bridge(&mut self, tile: Tile) {
        if !self.has_bridge(tile) {
            return;
        }
        let aerial = &mut self.aerial;
        let camera = aerial.camera;
        let middle = tile.corner() + Vec2::new(Metres::ZERO, HALF_BLOCK);
        let at = |east: Metres, north: Metres, height: Metres| camera.project(middle + Vec2::new(east, north), height);
        let foot = at(Metres::ZERO, Metres::ZERO, Metres::ZERO);
        let has_pylon = tile.east.rem_euclid(4) < 2;
        let floodlight = Colour::hex(if has_pylon { 0x7890b8 } else { 0x2880a0 }).times(aerial.lamps.level);
        let steel = aerial
            .style
            .ink(aerial.hazed(aerial.lighting.level + floodlight, aerial.haziness(foot.at.y)), Colour::WHITE);
        let thick = metres!(1.5) * foot.scale;
        let cables = if aerial.style.is_line_drawing() { Fraction::ZERO } else { fx!(0.45) };
        let top = at(Metres::ZERO, Metres::ZERO, PYLON_HEIGHT);
        for east in [metres!(7.5), metres!(-7.5)] {
            let mut last = at(east, metres!(-48), Metres::ZERO).at;
            for step in -3..=4 {
                let north = metres!(12) * step;
                let deck = at(east, north, Metres::ZERO).at;
                if has_pylon && step != 4 && (step % 3 == 0 || aerial.style.is_fine) {
                    let is_leg = step == 0;
                    let width = if is_leg { thick } else { thick / 2 };
                    aerial.line(
                        top.at,
                        at(east, metres!(15) * step, Metres::ZERO).at,
                        width,
                        steel,
                        if is_leg { Fraction::ONE } else { cables },
                    );
                } else if !has_pylon {
                    let rib = at(
                        east,
                        north,
                        lerp(metres!(22), Metres::ZERO, ramp(north.abs(), Metres::ZERO, metres!(48)).squared()),
                    )
                    .at;
                    aerial.line(last, rib, thick, steel, Fraction::ONE);
                    aerial.line(rib, deck, thick / 2, steel, cables);
                    last = rib;
                }
            }
        }
        if has_pylon {
            self.beacon(top, tile.east as u32);
        }
    }
}
