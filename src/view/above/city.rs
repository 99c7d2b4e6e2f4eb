//! The city from high up. It finds cars through the occupancy grid, so it costs only what is in view.

use super::{Camera, Lookout, Scene};
use crate::math::{Fixed, Fraction, Metres, Turns, Vec2, hash, lerp, mul, ramp, sqrt};
use crate::raster::{Colour, Oval, Profile, Sketch, Sky, Tint};
use crate::view::Moment;
use crate::world::city::plan::{
    BLOCK, CELLS_PER_LANE, Compass, HALF_BLOCK, Junction, LANE, STOP_LINE, blocks, within_tile,
};
use crate::world::city::{Car, Streets};
use crate::world::streets::physics::Motion;

const HALF_STREET: Metres = fx!(5);
const BEAM_REACH: Metres = fx!(12);

/// The camera circles slowly over the middle of the city, and sinks and climbs once in two minutes.
fn wander(sketch: &Sketch<'_>, moment: &Moment<'_>) -> (Vec2, Fixed) {
    let (extent, start) = (sketch.screen().extent(), Turns(hash(moment.options.seed, 0xc1)));
    let centre = Vec2::towards(moment.time.phase(fx!(1.0 / 512.0)) + start) * fx!(330);
    let low = (Fixed::ONE - moment.time.phase(fx!(1.0 / 128.0)).cos()) / 2;
    // A larger screen shows more of the city, as well as showing it larger.
    (centre, mul(lerp(fx!(0.66), fx!(1.9), mul(low, low)), sqrt((extent.x + extent.y) / 560)))
}

#[inline(never)]
pub fn draw(sketch: &mut Sketch<'_>, streets: Streets<'_>, lookout: Option<Lookout>, moment: &Moment<'_>) {
    let (centre, scale) =
        lookout.map_or_else(|| wander(sketch, moment), |it| (it.place(moment), it.pixels_per_metre.into()));
    // Everything is measured from the nearest junction, so nothing is large however large the city is.
    let middle = Junction { column: streets.plan.side / 2, row: streets.plan.side / 2 };
    let home = streets.plan.offset(middle, blocks(centre.x), blocks(centre.y));
    let camera = Camera::plumb(sketch, within_tile(centre), scale, moment);
    let mut scene = Scene::new(sketch, camera, moment);
    scene.sketch.sky(Sky::plain(scene.ambience.land));

    let span = |over: Metres, reach: Metres| blocks(over - reach - fx!(20))..=blocks(over + reach + fx!(20));
    let (columns, rows) = (span(camera.over.x, scene.reach.x), span(camera.over.y, scene.reach.y));
    let tiles = || {
        let places = rows.clone().flat_map(|north| columns.clone().map(move |east| (east, north)));
        places.map(|(east, north)| (streets.plan.offset(home, east, north), Vec2::new(BLOCK * east, BLOCK * north)))
    };
    if !scene.sketch.screen().is_one_bit() {
        tiles().for_each(|(junction, at)| scene.buildings(hash(junction.column, junction.row), at));
        scene.avenues(columns.clone().map(|east| BLOCK * east), rows.clone().map(|north| BLOCK * north));
        tiles().for_each(|(junction, at)| scene.crossroads(&streets, junction, at));
    }
    for pass in usize::from(scene.scale < Fixed::ONE)..2 {
        for (junction, at) in tiles() {
            for towards in Compass::ALL {
                let start = streets.plan.lane(junction, towards);
                for (cell, tail) in (0..CELLS_PER_LANE).filter_map(|cell| Some((cell, streets.grid.at(start + cell)?)))
                {
                    let cell = at + towards.to_map(Vec2::new(fx!(4) * cell as i32 + fx!(2) - HALF_BLOCK, LANE));
                    scene.city_car(&streets.cars[tail.car()], cell, pass == 0);
                    if pass == 1 && lookout.is_some_and(|lookout| lookout.overlay) {
                        let [from, to] = [-1, 1]
                            .map(|side| scene.flat(cell + Vec2::new(fx!(1.8), fx!(1.8)) * Fixed::from_num(side)));
                        scene.sketch.block(from, to, [Tint::Green.colour(); 2], fx!(0.5));
                    }
                }
            }
        }
    }
}

impl Scene<'_, '_> {
    /// The city has no edge, so a car is drawn wherever the cell that it is in appears.
    fn city_car(&mut self, car: &Car, cell: Vec2, only_its_light: bool) {
        if self.outside(cell) > fx!(20) {
            return;
        }
        let motion = car.rewound(self.moment.lag);
        let position = cell
            + within_tile(Vec2::new(motion.position.x.wrapping_sub(cell.x), motion.position.y.wrapping_sub(cell.y)));
        let mut placed = self.place(car.body, car.switches, Motion { position, ..motion });
        placed.light = Colour::hex(0x20140a);
        if only_its_light { self.light_road(&placed, BEAM_REACH) } else { self.vehicle(&placed) }
    }

    /// The block to the north-east of a junction: four roofs, or now and then a park.
    fn buildings(&mut self, bits: u32, junction: Vec2) {
        for quarter in (0..4u32).filter(|_| !bits.is_multiple_of(7)) {
            let [across, down, shade, lit] = hash(bits, quarter).to_le_bytes().map(i32::from);
            let centre = junction
                + Vec2::new(fx!(37) + fx!(54) * (quarter & 1) as i32, fx!(37) + fx!(54) * (quarter >> 1) as i32);
            let half = Vec2::new(fx!(16) + fx!(0.035) * across, fx!(16) + fx!(0.035) * down);
            if self.outside(centre) > fx!(28) {
                continue;
            }
            let roof = self.ambience.light.times(fx!(0.3) + fx!(0.0016) * shade);
            let (from, to) = (self.flat(centre - half), self.flat(centre + half));
            self.sketch.block(from, to, [roof; 2], Fraction::ONE);
            let (tint, at) = (
                [Tint::Cool, Tint::Warm, Tint::Cool, Tint::Green][lit as usize % 4],
                from.lerp(to, fx!(0.003) * lit + fx!(0.1)),
            );
            self.sketch.light(at, self.optics.glare(self.scale), Vec2::ZERO, tint, self.evening.level * 3);
        }
    }

    fn avenues(&mut self, columns: impl Iterator<Item = Metres>, rows: impl Iterator<Item = Metres>) {
        let colour = [self.ambience.tarmac + Colour::hex(0x201206).times(self.evening.level); 2];
        let (extent, half) = (self.sketch.screen().extent(), mul(HALF_STREET, self.scale));
        for east in columns {
            let x = self.flat(Vec2::new(east, Metres::ZERO)).x;
            self.sketch.block(Vec2::new(x - half, Fixed::ZERO), Vec2::new(x + half, extent.y), colour, Fraction::ONE);
        }
        for north in rows {
            let y = self.flat(Vec2::new(Metres::ZERO, north)).y;
            self.sketch.block(Vec2::new(Fixed::ZERO, y - half), Vec2::new(extent.x, y + half), colour, Fraction::ONE);
        }
    }

    fn crossroads(&mut self, streets: &Streets<'_>, junction: Junction, at: Vec2) {
        let pool = Oval::round(self.flat(at), self.scale * 20);
        self.sketch.glow(pool, Profile::Halo, Tint::Sodium, mul(self.evening.level, fx!(0.3)));
        if self.outside(at) < fx!(16) && self.scale > Fixed::ONE {
            let exposure = self.sketch.exposure;
            self.sketch.exposure = mul(exposure, ramp(self.scale, fx!(1), fx!(1.4)));
            for towards in Compass::ALL {
                let post = self.flat(at + towards.to_map(Vec2::new(-STOP_LINE, HALF_STREET)));
                self.signal(post, streets.signals.aspect(junction, towards));
            }
            self.sketch.exposure = exposure;
        }
    }
}
