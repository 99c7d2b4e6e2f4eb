//! The river: its banks, the lights that it reflects, and its boats.

use super::CityView;
use super::streets::HALF_PAVEMENT;
use crate::math::units::{Metre, Metres};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash};
use crate::raster::{Colour, Tint};
use crate::view::above::aerial::share;
use crate::view::above::buildings::{Facade, Glazing};
use crate::view::above::footprint::Footprint;
use crate::world::city::plan::{BLOCK, HALF_BLOCK};

/// The banks are straight for this far at a time, and have a lamp at each half of it.
const REACH: Metres = metres!(32);
const REACHES_PER_BLOCK: i32 = 4;
/// From the top of the quay down to the water.
const QUAY: Metres = metres!(4);
const REFLECTIONS: [Tint; 8] =
    [Tint::Sodium, Tint::Gold, Tint::Magenta, Tint::Cool, Tint::Sodium, Tint::Cyan, Tint::Warm, Tint::Cyan];

impl CityView<'_, '_> {
    /// The south and north banks, where reach `number` begins in the blocks of row `north`.
    #[inline(never)]
    fn banks(&self, north: i32, number: i32) -> [Vec2<Metre>; 2] {
        let phase = Turns(hash(self.aerial.moment.options.seed, 0x71)) + Turns::of(fx!(1.0 / 19.0) * number);
        let south = metres!(21) + metres!(8) * phase.sin();
        let far = metres!(108) + metres!(7) * (phase + Turns::of(fx!(0.1))).sin();
        [south, far].map(|across| Vec2::new(REACH * number, BLOCK * north + across))
    }

    pub(super) fn river(&mut self) {
        for north in self.rows.clone() {
            if !self.city.plan.is_on_south_bank(self.tile(0, north).junction) {
                continue;
            }
            let [west, east] = [*self.columns.start(), *self.columns.end() + 1];
            let [from, to] = [west, east].map(|column| Vec2::new(BLOCK * column, BLOCK * north + HALF_BLOCK));
            let grass = self.aerial.style.ink(self.grass(), Colour::BLACK);
            self.aerial.strip(from, to, Vec2::new(Metres::ZERO, HALF_BLOCK - HALF_PAVEMENT), grass);
            // A reflection hangs down the screen, so it can show from well beyond the top.
            for (layer, margin) in [Self::water, Self::reflections].into_iter().zip([metres!(64), metres!(120)]) {
                for number in west * REACHES_PER_BLOCK..east * REACHES_PER_BLOCK {
                    let middle = Vec2::new(REACH * number + REACH / 2, from.y);
                    if self.aerial.camera.outside(middle) < margin {
                        layer(
                            self,
                            [self.banks(north, number), self.banks(north, number + 1)],
                            hash(0x72, number as u32),
                        );
                    }
                }
            }
            self.boats(from.y);
        }
    }

    /// One reach, between its west end and its east.
    fn water(&mut self, [west, east]: [[Vec2<Metre>; 2]; 2], bits: u32) {
        let aerial = &mut self.aerial;
        // It laps over the next reach, so that no seam shows.
        let lap = Vec2::new(pixels!(1.5) / aerial.camera.scale, Metres::ZERO);
        let corners = [west[0], east[0] + lap, east[1] + lap, west[1]];
        let water = Colour::hex(0x3c7498).lerp(Colour::hex(0x305c74), aerial.lamps.level).under(aerial.lighting.level);
        let tops = aerial.project_all(&corners, Metres::ZERO);
        if aerial.style.is_line_drawing() {
            aerial.trace(&tops[..2]);
            aerial.trace(&tops[2..]);
        } else {
            aerial.hazy_quad(&tops, water);
            let [east_foot, west_foot] = [corners[2], corners[3]].map(|corner| aerial.camera.project(corner, -QUAY).at);
            let stone =
                Colour::hex(0x807468).under(aerial.lighting.level) + Colour::hex(0x180c00).times(aerial.lamps.level);
            let stone = aerial.hazed(stone, aerial.haziness(tops[3].y));
            let [from, to] = [tops[3].lerp(west_foot, fx!(0.5)), tops[2].lerp(east_foot, fx!(0.5))];
            aerial.line(from, to, (west_foot.y - tops[3].y).abs(), stone, Fraction::ONE);
        }
        // Ripples glint and die away, level on the screen as they are in life.
        let glint = aerial.style.ink(water + aerial.lighting.level.times(fx!(0.2)), Colour::WHITE);
        for ripple in 0..2 {
            let bits = hash(bits, ripple);
            let swell = (aerial.moment.time.phase(hertz!(0.2)) + Turns(bits)).sin();
            let across = fx!(0.15) + share(bits, 1) * fx!(0.7);
            let place = west[0].lerp(west[1], across) + Vec2::new(REACH * share(bits, 0), Metres::ZERO);
            let middle = aerial.camera.project(place, Metres::ZERO);
            let half = Vec2::new((metres!(4) + metres!(2) * swell) * middle.scale, pixels!(0));
            let colour = aerial.hazed(glint, aerial.haziness(middle.at.y));
            aerial.line(
                middle.at - half,
                middle.at + half,
                (metres!(0.5) * middle.scale).max(pixels!(0.9)),
                colour,
                (swell + fx!(0.5)) * fx!(0.6),
            );
        }
    }

    fn reflections(&mut self, [west, east]: [[Vec2<Metre>; 2]; 2], bits: u32) {
        let aerial = &mut self.aerial;
        for (index, along) in [fx!(0.25), fx!(0.75)].into_iter().enumerate() {
            let tint = REFLECTIONS[usize::from(bits.to_le_bytes()[index]) % REFLECTIONS.len()];
            let size = Vec2::new(metres!(2.4), metres!(18) + metres!(24) * share(bits, index));
            let place = west[1].lerp(east[1], along) - Vec2::new(Metres::ZERO, QUAY + metres!(2));
            aerial.reflection(
                place,
                size,
                tint,
                aerial.lamps.level * fx!(0.62) * (Fixed::ONE - (aerial.lighting.murk >> 1)),
            );
        }
        for bank in 0..2 {
            for along in [fx!(0.25), fx!(0.75)] {
                let seen = aerial.camera.project(west[bank].lerp(east[bank], along), metres!(2));
                if aerial.lamps.level > Fraction::ZERO && !aerial.style.is_line_drawing() {
                    aerial.lamp(
                        seen,
                        metres!(1.15).min(pixels!(2) / seen.scale),
                        Tint::Gold,
                        aerial.lamps.level * fx!(0.8),
                    );
                }
            }
        }
    }

    /// One goes each way in every four blocks of the river, whose middle is at `north`.
    fn boats(&mut self, north: Metres) {
        const SPACING: Metres = BLOCK.times(4);
        let aerial = &mut self.aerial;
        let gone = SPACING * aerial.moment.time.phase(hertz!(1.0 / 128.0)).fraction();
        for way in [1, -1] {
            for stretch in self.columns.start() / 4 - 2..self.columns.end() / 4 + 2 {
                let centre = Vec2::new(SPACING * stretch + (gone + metres!(50)) * way, north + metres!(15) * way);
                if !aerial.camera.sees(centre, metres!(50), Metres::ZERO) {
                    continue;
                }
                let hull = Footprint {
                    centre,
                    along: Vec2::new(Fixed::from_int(way), Fixed::ZERO),
                    half: Vec2::new(metres!(11), metres!(3.2)),
                };
                let at =
                    |along: Metres, left: Metres| aerial.camera.project(hull.at(Vec2::new(along, left)), Metres::ZERO);
                let bow = at(metres!(17), Metres::ZERO);
                let wake = [metres!(9), metres!(-9)].map(|left| at(metres!(-34), left).at);
                let [right, left, stern_left, stern_right] = aerial.project_all(&hull.corners(), Metres::ZERO);
                let haziness = aerial.haziness(bow.at.y);
                let white = aerial.style.ink(aerial.hazed(aerial.lighting.level, haziness), Colour::WHITE);
                for end in wake {
                    aerial.line(bow.at, end, metres!(1.2) * bow.scale, white, fx!(0.3));
                }
                aerial.sketch.quad([right, left, stern_left, stern_right], white, Fraction::ONE);
                aerial.sketch.quad([right, bow.at, left, stern_left.lerp(right, fx!(0.5))], white, Fraction::ONE);
                aerial.reflection(
                    centre,
                    Vec2::new(metres!(7), metres!(18)),
                    Tint::Gold,
                    aerial.lamps.level * fx!(0.3),
                );
                let cabin = hull.grown(metres!(-0.8));
                let facade = Facade {
                    bay: Vec2::new(metres!(3.3), metres!(3)),
                    glazing: Glazing::Grid,
                    tint: Tint::Gold,
                    lit: Fraction::ONE,
                    ..Facade::blank(Colour::WHITE, [Metres::ZERO, metres!(3.5)])
                };
                aerial.walls(&cabin, &facade);
                aerial.flat_roof(&cabin, metres!(3.5), Colour::hex(0xd06050), haziness);
            }
        }
    }
}
