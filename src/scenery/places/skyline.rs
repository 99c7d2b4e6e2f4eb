//! A city: towers with lit windows, in a grid of lit streets that pass under the motorway.

use super::{Ground, Scenery};
use crate::scenery::furniture::{self, barriers};
use crate::scenery::prelude::*;

const CLADDINGS: &[u32] = &[0x74849c, 0x9c9488, 0x506078, 0x946c5c, 0xb0b0b4, 0x547080];
const ROOMS: [Tint; 4] = [Tint::Warm, Tint::Gold, Tint::Cool, Tint::Warm];
const NEONS: [Tint; 5] = [Tint::Magenta, Tint::Blue, Tint::Violet, Tint::Green, Tint::Cyan];
const STREET_LIGHT: Colour = Colour::hex(0x684018);
const SKY_GLOW: Colour = Colour::hex(0x342430);
/// From the start of a block to the front of its buildings, which leaves room for the cross street.
const FRONTAGE: Metres = metres!(10);
/// Of the city across the water.
const SHORE: Metres = metres!(-720);
/// A building that is taller than this has a crown.
const LANDMARK: Metres = metres!(44);

pub static SCENERY: Scenery =
    Scenery { ground: Ground::Paving, glow: Colour::hex(0x4c1c38), cost: fx!(2600), ..Scenery::rural(rows, 1.9) };

fn rows(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    roadside.every(&[&STREETS, &STREET_LIFE, &TOWERS]);
    for row in [&LOW_RISE, &BLOCKS] {
        roadside.along(row, stretch.start + FRONTAGE..stretch.end);
    }
    roadside.every(&[&barriers::WALLS]);
    furniture::all(roadside);
}

static STREETS: Row =
    Row::every(42.0, 0.0, "streets", |plot| plot.add(Prop::central(&STREET).lit(const { Colour::hex(0x503818) })))
        .on(Layer::Land)
        .reaching(0, 42)
        .in_plan();
static STREET_LIFE: Row = Row::every(42.0, 0.0, "street life", street_life).on(Layer::Land).reaching(8, 34).in_plan();
static TOWERS: Row = Row::every(84.0, 3000.0, "towers", tower).reaching(0, 52).in_elevation().thinning();
/// A city across the water from a bridge. It is so far to the left that only the side window shows it.
pub static WATERFRONT: Row = Row::every(42.0, 0.0, "waterfront", waterfront).standing_out(960).in_elevation();
pub static QUAYS: Row = Row::every(21.0, 0.0, "quays", quay).standing_out(800).in_elevation();
static LOW_RISE: Row = Row::every(42.0, 0.0, "low rise", low_rise).reaching(0, 30).tall(66).with_shadows().in_plan();
static BLOCKS: Row = Row::every(42.0, 950.0, "blocks", block).reaching(0, 30).tall(66).with_shadows().thinning();

const ASPHALT: Paint = matt(0x44444a);
/// One that crosses under the motorway, and one along each side of it.
static STREET: Model = model(&[
    slab([-13_000, 13_000], [0, 720], 0, ASPHALT).in_colour(),
    slab([1810, 2490], [720, 4200], 0, ASPHALT).paired().in_colour(),
]);
static STREET_LAMPS: Model = model(&[
    light(Light::Pool, Tint::Sodium, [2250, 360, 0], [850, 850], 30).repeated(2, [0, 2100, 0]).paired(),
    lamp(&Lamp::MARKER.tinted(Tint::Sodium).sized(fx!(0.8)), [2250, 360, 500]).repeated(2, [0, 2100, 0]).paired(),
]);
/// It heads to the right.
static CAR: Model = model(&[
    rod([-210, 0, 70], [210, 0, 70], 170, OWN),
    lamp(&Lamp::STUD.sized(fx!(0.8)), [210, 0, 70]),
    lamp(&Lamp::MARKER.tinted(Tint::Red).sized(fx!(0.8)), [-210, 0, 70]),
]);

/// Street lamps, and a car each way that comes out from under the motorway or goes in.
fn street_life(plot: &mut Plot<'_>) {
    plot.add(&Prop::central(&STREET_LAMPS));
    for way in SIDES {
        let progress = (plot.phase(hertz!(0.0625)) + Turns(plot.bits())).fraction();
        let paint = plot.colour(&[0xe8e8ec, 0xc02424, 0x2450b0, 0xd8c068]);
        let mut car = Prop::new(&CAR, lerp(metres!(-100), metres!(100), progress) * way);
        plot.add(car.ahead(metres!(3.6) + metres!(1.6) * way).facing(way).painted(paint).lit(STREET_LIGHT));
    }
}

/// A metre from its middle to each side, and a metre tall. `bay` is the room for a window, in decimetres.
const fn shell(bay: u8) -> [Part; 1] {
    [glazed([-100, 100], [0, 200], [0, 100], [bay, bay], OWN)]
}

static TOWER: Model = model(&shell(65));
static FAR_TOWER: Model = model(&shell(100));
static BLOCK: Model = model(&shell(38));

/// What stands on a roof. Each is a metre from its middle to the walls.
const BEACON: Part = lamp(&Lamp::OBSTRUCTION.sized(fx!(3.2)), [0, 100, 100]).burning(Burn::Obstruction);
const PLANT_ROOM: Part = cuboid([-44, 14], [70, 120], [0, 16], OWN.dim(72)).in_plan();
static FLAT_ROOF: Model = model(&[PLANT_ROOM]);
static SETBACK: Model = model(&[
    cuboid([-66, 66], [20, 180], [-4, 60], OWN),
    rod([0, 100, 60], [0, 100, 130], 70, OWN),
    lamp(&Lamp::OBSTRUCTION.sized(fx!(3.2)), [0, 100, 130]).burning(Burn::Obstruction),
]);
static POINT: Model = model(&[
    face(&[[100, 200, 0], [0, 100, 90], [100, 0, 0]], OWN.dim(70)).paired().in_plan(),
    face(&[[-100, 0, -2], [0, 100, 90], [100, 0, -2]], OWN),
    BEACON,
]);
static MAST: Model = model(&[PLANT_ROOM, rod([0, 100, 0], [0, 100, 100], 60, OWN), BEACON]);
const NEON: Paint = OWN.with(Finish::Glowing);
static NEON_BAND: Model = model(&[
    panel([-100, 100], [0, 12], NEON).burning(Burn::Night),
    wall(100, [0, 200], [0, 12], NEON).paired().burning(Burn::Night).in_plan(),
    light(Light::Halo, Tint::White, [0, 0, 6], [200, 100], 40).tinted().in_elevation(),
]);

/// One on each side in turn, far from the road. The tallest stand in the middle of the city.
fn tower(plot: &mut Plot<'_>) {
    let stretch = plot.stretch;
    let inside = ramp((plot.y - stretch.start).min(stretch.end - plot.y), Metres::ZERO, metres!(900));
    let central = metres!(200) + metres!(20) * (plot.row_bits() % 5) as i32;
    let tallest = if stretch.held { central } else { lerp(metres!(110), central, inside) };
    let (half, out) = (metres!(3.25) * (5 + plot.below(4) as i32), plot.between(metres!(80), metres!(380)));
    let height = plot.mostly_low(tallest / 3, tallest);
    building(plot, &TOWER, [(out + half) * side_of(plot), Metres::ZERO], half, height);
}

/// A lamp on the quay, and what the water makes of it.
static QUAY: Model = model(&[
    lamp(&Lamp::FLOOD.sized(fx!(2.2)), [0, 0, 300]).tinted().burning(Burn::Night),
    light(Light::Reflection, Tint::White, [0, 0, 0], [900, 16_000], 60).tinted().burning(Burn::Night),
]);

/// It rises to a centre about every kilometre.
fn waterfront(plot: &mut Plot<'_>) {
    let central = (Turns::of(fx!(1.0 / 24.0) * plot.number).cos() + Fixed::ONE) / 2;
    let (half, behind) = (metres!(3.25) * (6 + plot.below(4) as i32), plot.between(metres!(30), metres!(180)));
    let height = plot.between(metres!(30), metres!(70) + metres!(300) * central.squared());
    building(plot, &FAR_TOWER, [SHORE - behind, Metres::ZERO], half, height);
}

fn quay(plot: &mut Plot<'_>) {
    let tint = plot.pick(&[Tint::Sodium, Tint::Warm, Tint::Sodium, Tint::Cyan, Tint::Magenta, Tint::Gold]);
    let (y, width) = (plot.between(metres!(-9), metres!(9)), plot.between(metres!(0.6), metres!(1.6)));
    let reach = plot.mostly_low(metres!(0.25), metres!(1.3));
    plot.add(Prop::new(&QUAY, SHORE).ahead(y).tinted(tint).stretched([width, Metres::ONE, reach]));
}

/// One on each side in turn, beside the road.
fn block(plot: &mut Plot<'_>) {
    let (half, out) = (metres!(1.9) * (5 + plot.below(4) as i32), plot.mostly_low(metres!(30), metres!(46)));
    let height = plot.mostly_low(metres!(16), metres!(66));
    building(plot, &BLOCK, [(out + half) * side_of(plot), Metres::ZERO], half, height);
}

/// Across the road from each block, and so hidden by the next.
fn low_rise(plot: &mut Plot<'_>) {
    const HALF: Metres = metres!(7.6);
    for (out, y) in [(72, 15), (72, 0), (55, 15), (55, 0), (37, 15), (37, 0)] {
        let x = (Metres::from_int(out) + plot.between(Metres::ZERO, metres!(2))) * -side_of(plot);
        let height = plot.mostly_low(metres!(8), metres!(30));
        building(plot, &BLOCK, [x, Metres::from_int(y)], HALF - metres!(0.6), height);
    }
}

fn side_of(plot: &Plot<'_>) -> i32 {
    SIDES[plot.number as usize % 2]
}

#[inline(never)]
fn building(plot: &mut Plot<'_>, shell: &'static Model, [x, y]: [Metres; 2], half: Metres, height: Metres) {
    // From the road it should be dark against the sky. From above there is no sky.
    let (dimmed, glow) = if plot.is_in_plan() { (fx!(-0.1), SKY_GLOW) } else { (plot.night() / 3, Colour::BLACK) };
    let (cladding, bits) = (plot.colour(CLADDINGS).times(fx!(0.9) - dimmed), plot.bits());
    // Fewer rooms are lit in the small hours.
    let lit = plot.conditions.climate.busyness / 5 + plot.between(fx!(0.26), fx!(0.48));
    let mut prop = Prop::new(shell, x);
    prop.ahead(y).painted(cladding).towering().seeded(bits).tinted(ROOMS[bits as usize >> 30]).with_share(lit);
    plot.add(prop.stretched([half, half, height]).floodlit(glow, STREET_LIGHT + glow));

    let crown = [&SETBACK, &POINT, &MAST, &MAST][bits as usize >> 28 & 3];
    prop.model = if height > LANDMARK { crown } else { &FLAT_ROOF };
    prop.raised(height).stretched([half; 3]).lit(glow).with_share(Fraction::from_hash(bits));
    plot.add(&prop);
    if height > LANDMARK / 2 && bits >> 28 & 3 == 2 {
        let neon = NEONS[(bits >> 16 & 255) as usize % NEONS.len()];
        prop.model = &NEON_BAND;
        plot.add(prop.painted(neon.colour()).tinted(neon));
    }
}
