//! The two carriageways, their paint, and the lanterns down the middle.

use super::Overhead;
use super::places::TUNNEL_LIGHT;
use super::solids::about;
use crate::math::units::{Metres, MetresPerSecond};
use crate::math::{Fraction, Odometer, Vec2, ramp};
use crate::options::Place;
use crate::raster::{Colour, Tint};
use crate::view::lamp::Lamp;
use crate::view::markings;
use crate::world::route::{COLUMN_SPACING, Stretch};
use crate::world::section::{INNER_EDGE, LANE_WIDTH, OUTER_EDGE, VERGE, lane_centre};

const TARMAC: Colour = Colour::hex(0x44444a);
pub const CONCRETE: Colour = Colour::hex(0xa8a49c);
pub const STEEL: Colour = Colour::hex(0xb0b4bc);
/// The road is drawn in straight pieces this long.
pub const PIECE: Metres = metres!(21);
const DASH_SPACING: Metres = metres!(9);
const LANTERN_HEIGHT: Metres = metres!(11);
/// From a column to each of its two lanterns.
const OUTREACH: Metres = metres!(2);

impl Overhead<'_, '_> {
    /// What the motorway's lanterns throw on something that stands `x` from its middle.
    #[inline(never)]
    pub fn spill(&self, stretch: &Stretch, x: Metres) -> Colour {
        let strength = self.air.lamps.level * ramp(x.abs(), metres!(48), metres!(8)).squared();
        stretch.lantern.map_or(Colour::BLACK, |lantern| Lamp::street(lantern).tint.colour().times(strength * fx!(0.8)))
    }

    /// Bare tarmac, which rain darkens and snow greys.
    pub fn tarmac(&self) -> Colour {
        self.air.lighting.ground(TARMAC, fx!(0.3))
    }

    #[inline(never)]
    pub fn road(&mut self, stretch: &Stretch, odometer: Odometer, speed: MetresPerSecond) {
        let tunnel = stretch.place == Place::Tunnel;
        let lighting = self.air.lighting;
        let light = if tunnel { TUNNEL_LIGHT } else { lighting.level + self.spill(stretch, metres!(20)) };
        let tarmac = if tunnel { TARMAC.under(light) } else { self.tarmac() };
        let built = tunnel || matches!(stretch.place, Place::Bridge | Place::Skyline);
        let middle = if built {
            CONCRETE.under(light).times(fx!(0.4))
        } else {
            lighting.ground(super::GRASS, Fraction::ONE).times(fx!(0.7))
        };
        let (paint, rail) = (light + self.by_night(Colour::hex(0x202020)), STEEL.under(light).times(fx!(0.8)));
        let snowy = lighting.snow_cover > Fraction::ZERO && !tunnel;

        for piece in self.plots(stretch, PIECE, Metres::ZERO) {
            let ends = [self.crossline(piece.y, Metres::ZERO), self.crossline(piece.y + PIECE, Metres::ZERO).lapped()];
            self.band(&ends, about(Metres::ZERO, VERGE), tarmac);
            self.band(&ends, about(Metres::ZERO, INNER_EDGE - metres!(0.7)), middle);
            for side in [-1, 1] {
                if snowy {
                    // Wheels keep the lanes dark, and the hard shoulder goes white.
                    self.band(&ends, [OUTER_EDGE * side, VERGE * side], lighting.ground(TARMAC, fx!(0.75)));
                    for lane in 1..=3 {
                        self.band(
                            &ends,
                            about(lane_centre(lane) * side, metres!(1.15)),
                            lighting.ground(TARMAC, fx!(0.08)),
                        );
                    }
                }
                for x in [INNER_EDGE, OUTER_EDGE].into_iter().skip(self.air.one_bit.into()) {
                    self.stroke(ends[0].at(x * side), ends[1].at(x * side), metres!(0.2) * ends[0].scale, paint);
                }
            }
            self.stroke(ends[0].at(Metres::ZERO), ends[1].at(Metres::ZERO), metres!(0.4) * ends[0].scale, rail);
        }

        // A dash is drawn out by the distance that it moves in half a frame.
        let length = metres!(2) + speed * seconds!(1.0 / 120.0);
        let first = metres!(-45) - markings::dashes_passed(odometer);
        let within = stretch.start.max(self.seen.start - length)..stretch.end.min(self.seen.end);
        for y in (0..).map(|count| first + DASH_SPACING * count).take_while(|&y| y < within.end) {
            if y >= within.start {
                let ends = [self.crossline(y, Metres::ZERO), self.crossline(y + length, Metres::ZERO)];
                for x in [
                    INNER_EDGE + LANE_WIDTH,
                    OUTER_EDGE - LANE_WIDTH,
                    -INNER_EDGE - LANE_WIDTH,
                    LANE_WIDTH - OUTER_EDGE,
                ] {
                    self.stroke(ends[0].at(x), ends[1].at(x), metres!(0.2) * ends[0].scale, paint);
                }
            }
        }
    }

    #[inline(never)]
    pub fn lantern_pools(&mut self, stretch: &Stretch) {
        let Some(tint) = lantern_tint(stretch) else { return };
        let level = self.air.lamps.level;
        let gain =
            level * if tint == Tint::Sodium { fx!(0.27) } else { fx!(0.2) } * (fx!(1) - (self.air.lighting.wet >> 2));
        for column in self.plots(stretch, COLUMN_SPACING, metres!(24)) {
            self.pool(Metres::ZERO, column.y, metres!(24), tint, gain);
            for x in about(Metres::ZERO, metres!(6)) {
                self.air.add_local_light(self.at(x, column.y), tint.colour().times(level * fx!(0.7)));
                let size = Vec2::new(metres!(1.3), metres!(13));
                self.air.reflection(self.at(x * 2 / 3, column.y), size, tint, level * self.air.lighting.wet * fx!(0.4));
            }
        }
    }

    #[inline(never)]
    pub fn lanterns(&mut self, stretch: &Stretch) {
        let Some(tint) = lantern_tint(stretch) else { return };
        let steel = STEEL.under(self.air.lighting.level + self.spill(stretch, metres!(24)));
        for column in self.plots(stretch, COLUMN_SPACING, metres!(10)) {
            let top = |x: Metres| [x, column.y, LANTERN_HEIGHT];
            self.rod([Metres::ZERO, column.y, Metres::ZERO], top(Metres::ZERO), metres!(0.3), steel);
            self.rod(top(-OUTREACH), top(OUTREACH), metres!(0.3), steel);
            for x in [-OUTREACH, OUTREACH] {
                self.lamp(top(x), metres!(0.62), tint, self.air.lamps.level);
            }
        }
    }
}

/// A tunnel's lamps are its own.
fn lantern_tint(stretch: &Stretch) -> Option<Tint> {
    stretch.lantern.filter(|_| stretch.place != Place::Tunnel).map(|lantern| Lamp::street(lantern).tint)
}
