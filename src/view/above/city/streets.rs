//! The streets, their lamps and signals, and the traffic on them.

use super::{CityView, Tile};
use crate::math::units::{Metre, Metres};
use crate::math::{Fraction, Vec2, ramp};
use crate::raster::{Colour, Tint};
use crate::view::above::aerial::Aerial;
use crate::view::above::vehicles::{BEAM_REACH, PlacedVehicle};
use crate::world::city::plan::{BLOCK, CELLS_PER_LANE, Compass, HALF_BLOCK, LANE_OFFSET, STOP_LINE, within_tile};
use crate::world::streets::physics::Motion;

/// From the centre line to the kerb, and to the back of the pavement.
pub const HALF_STREET: Metres = metres!(5);
pub const HALF_PAVEMENT: Metres = metres!(9.5);
const CELL: Metres = metres!(4);
const SODIUM: Colour = Colour::hex(0x462a06);

impl CityView<'_, '_> {
    /// The colours of a pavement and of the street within it. Avenues, which have the bridges, are lit more brightly.
    pub(super) fn street_colours(&self, is_avenue: bool) -> [Colour; 2] {
        let Aerial { lighting, lamps, .. } = &self.aerial;
        let sodium = SODIUM.times(lamps.level * if is_avenue { fx!(1) } else { fx!(0.66) });
        let pavement = lighting.ground(Colour::hex(0xc4bcac).lerp(Colour::hex(0x484444), lamps.level), fx!(0.7));
        let tarmac = lighting.ground(Colour::hex(0x4c4c50), fx!(0.2));
        [
            self.aerial.style.ink(pavement + sodium.times(fx!(0.36)), Colour::BLACK),
            self.aerial.style.ink(tarmac + sodium, Colour::BLACK),
        ]
    }

    /// Each street is one strip, right across the picture. The river is laid over them.
    pub(super) fn streets(&mut self) {
        let paint = Colour::hex(0xaca490).lerp(Colour::hex(0x504430), self.aerial.lamps.level);
        self.aerial.land(self.aerial.lighting.ground(paint, fx!(0.7)));
        if self.aerial.style.is_line_drawing() {
            return;
        }
        let low = self.tile(*self.columns.start(), *self.rows.start()).corner();
        let high = self.tile(*self.columns.end() + 1, *self.rows.end() + 1).corner();
        let colours = [false, true].map(|is_avenue| self.street_colours(is_avenue));
        // A small screen has no room for pavements.
        let first_layer = usize::from(!self.aerial.style.is_fine);
        for (layer, half) in
            [HALF_PAVEMENT, HALF_STREET + metres!(0.8) * first_layer as i32].into_iter().enumerate().skip(first_layer)
        {
            for north in self.rows.clone() {
                let [from, to] = [low.x, high.x].map(|east| Vec2::new(east, BLOCK * north));
                self.aerial.strip(from, to, Vec2::new(Metres::ZERO, half), colours[0][layer]);
            }
            for east in self.columns.clone() {
                let [from, to] = [low.y, high.y].map(|north| Vec2::new(BLOCK * east, north));
                let is_avenue = self.city.plan.has_bridge(self.tile(east, 0).junction);
                self.aerial.strip(from, to, Vec2::new(half, Metres::ZERO), colours[usize::from(is_avenue)][layer]);
            }
        }
    }

    pub(super) fn street_lights(&mut self, tile: Tile) {
        let aerial = &mut self.aerial;
        let corner = tile.corner();
        let glow = aerial.lamps.level * (fx!(0.17) + (aerial.lighting.wet >> 4));
        aerial.pool(corner, metres!(22), Tint::Sodium, glow);
        let detail = ramp(aerial.camera.scale, pixels_per_metre!(1.4), pixels_per_metre!(1.9));
        if detail == Fraction::ZERO || aerial.style.is_line_drawing() {
            return;
        }
        let paint = aerial.lighting.ground(Colour::WHITE, Fraction::ZERO) + SODIUM.times(aerial.lamps.level);
        for towards in Compass::ALL.into_iter().filter(|&towards| self.city.plan.is_open(tile.junction, towards)) {
            let at = |along: Metres, left: Metres| corner + towards.to_map(Vec2::new(along, left));
            for step in 0..2 {
                let along = metres!(16) + metres!(44) * step;
                if aerial.camera.outside(at(along, Metres::ZERO)) < metres!(16) {
                    let left =
                        if matches!(towards, Compass::East | Compass::North) { HALF_STREET } else { -HALF_STREET };
                    let post = at(along + metres!(4) * (2 - 3 * step), left * (1 - 2 * step));
                    aerial.pool(post, metres!(13), Tint::Sodium, glow * detail);
                    aerial.lamp(
                        aerial.camera.project(post, metres!(7)),
                        metres!(0.5),
                        Tint::Sodium,
                        aerial.lamps.level * detail,
                    );
                }
            }
            if aerial.camera.outside(corner) < metres!(20) {
                let ends =
                    [metres!(-0.2), -HALF_STREET].map(|left| aerial.camera.project(at(STOP_LINE, left), Metres::ZERO));
                aerial.line(ends[0].at, ends[1].at, metres!(0.5) * ends[0].scale, paint, detail);
                let aspect = self.city.signals.aspect(tile.junction, towards.turned(2));
                aerial.signal(at(STOP_LINE, -HALF_STREET), aspect, detail);
            }
        }
    }

    /// The `overlay` marks each occupied cell.
    pub(super) fn traffic(&mut self, overlay: bool) {
        if self.aerial.streaks < Fraction::ONE {
            self.each_tile(|view, tile| view.cars(tile, BEAM_REACH, |aerial, car, _| aerial.light_road(car)));
        }
        self.each_tile(|view, tile| view.cars(tile, Metres::ZERO, |aerial, car, _| aerial.vehicle(car)));
        if overlay {
            self.each_tile(|view, tile| view.cars(tile, Metres::ZERO, |aerial, _, cell| mark_cell(aerial, cell)));
        }
    }

    /// Visits each car round a junction that is within `reach` of showing, with the middle of its cell.
    #[inline(never)]
    fn cars(&mut self, tile: Tile, reach: Metres, visit: fn(&mut Aerial<'_, '_>, &PlacedVehicle, Vec2<Metre>)) {
        // A cell holds a car's tail, which may be a coach's length from its lamps.
        let reach = reach + metres!(24);
        if self.aerial.camera.outside(tile.corner()) > HALF_BLOCK + reach {
            return;
        }
        for towards in Compass::ALL {
            let start = self.city.plan.lane(tile.junction, towards);
            for index in 0..CELLS_PER_LANE {
                let Some(tail) = self.city.grid.at(start + index) else { continue };
                let along = CELL * index as i32 + CELL / 2 - HALF_BLOCK;
                let cell = tile.corner() + towards.to_map(Vec2::new(along, LANE_OFFSET));
                if self.aerial.camera.outside(cell) < reach {
                    let car = &self.city.cars[tail.car()];
                    let motion = car.rewound(self.aerial.moment.lag);
                    // The city repeats, so a car is drawn wherever its cell appears.
                    let apart =
                        Vec2::new(motion.position.x.wrapping_sub(cell.x), motion.position.y.wrapping_sub(cell.y));
                    let motion = Motion { position: cell + within_tile(apart), ..motion };
                    let mut placed = self.aerial.place(car.body, car.switches, motion);
                    placed.opacity = car.opacity();
                    visit(&mut self.aerial, &placed, cell);
                }
            }
        }
    }
}

fn mark_cell(aerial: &mut Aerial<'_, '_>, cell: Vec2<Metre>) {
    let half = Vec2::new(metres!(1.8), metres!(1.8));
    let [from, to] = [cell - half, cell + half].map(|corner| aerial.camera.project(corner, Metres::ZERO).at);
    aerial.sketch.block(from, to, [Tint::Green.colour(); 2], fx!(0.5));
}
