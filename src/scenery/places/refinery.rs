//! A refinery: tanks, columns strung with lamps, a flare, and steam that is lit from below.

use super::industry::{WORK_LAMP, floodlit};
use crate::scenery::prelude::*;

pub static ROWS: &[&Row] = &[&PIPES, &TANK_FARM, &LANDMARKS, &COLUMNS, &TANKS];

static PIPES: Row = Row::every(63.0, 0.0, "pipes", |plot| plot.add(&floodlit(&PIPE_RUN, Metres::ZERO)))
    .on(Layer::Road)
    .reaching(0, 63)
    .in_plan();
static TANK_FARM: Row = Row::every(63.0, 0.0, "tank farm", tank_farm).reaching(0, 52).with_shadows().in_plan();
static LANDMARKS: Row = Row::every(252.0, 3000.0, "refinery landmarks", landmark).reaching(32, 32).tall(130);
static COLUMNS: Row =
    Row::every(63.0, 1500.0, "columns of stills", columns).solid_within(3000).reaching(0, 12).tall(90);
static TANKS: Row = Row::every(63.0, 900.0, "tanks", tank).reaching(15, 15).with_shadows().thinning();

const TANK_WHITE: Paint = matt(0xd8d8d0);
const IRON: Paint = TANK_WHITE.dim(40);
const TANK_LAMP: &Lamp = &WORK_LAMP.sized(fx!(1.4));

static PIPE_RUN: Model = model(&[
    rod([2050, 0, 100], [2050, 6320, 100], 55, STEEL).repeated(2, [220, 0, 0]).paired(),
    rod([2160, 0, 100], [2160, 6320, 100], 55, matt(0xc8a020)).paired(),
]);

/// Shade down its sides makes it round.
const fn shade(x: Span) -> Part {
    panel(x, [0, 880], SHADE.faint(24)).in_elevation().within(600)
}

/// Ten metres in radius, and ten tall. Its stair winds up it, and so looks steeper at the sides.
static TANK: Model = model(&[
    round(&bodies::TANK, [0, 0], 1000, [0, 1000], TANK_WHITE.own().shaded(100, 72)).in_plan(),
    // From a stand, a bright foot would show how square its outline is.
    round(&bodies::TANK, [0, 0], 1000, [0, 1000], TANK_WHITE.own().shaded(100, 30)).in_elevation(),
    panel([-1000, 1000], [620, 740], matt(0x2868a0)).in_elevation().in_colour().within(600),
    shade([300, 1000]),
    shade([700, 1000]),
    shade([-1000, -820]),
    panel([-1000, 1000], [852, 880], IRON).in_elevation().within(340),
    strut([-980, 0], [-800, 264], 22, IRON).in_elevation().within(340),
    strut([-800, 264], [-400, 528], 22, IRON).in_elevation().within(340),
    strut([-400, 528], [300, 880], 22, IRON).in_elevation().within(340),
    lamp(TANK_LAMP, [0, 0, 1050]),
]);
static SPHERE: Model = model(&[
    round(&bodies::BALL, [0, 0], 750, [250, 1750], TANK_WHITE.shaded(78, 34)),
    // The side that the light falls on.
    round(&bodies::BALL, [-130, 0], 560, [590, 1710], TANK_WHITE.shaded(100, 58))
        .in_elevation()
        .in_colour()
        .within(600),
    post(-735, [0, 1000], 50, IRON).repeated(4, [490, 0, 0]).in_elevation(),
    panel([-790, 790], [975, 1025], IRON).in_elevation().within(340),
    lamp(TANK_LAMP, [0, 0, 1800]),
]);

/// A large tank stands on this side of its yard, and stills on the other.
fn tank_side(plot: &Plot<'_>) -> i32 {
    SIDES[plot.stretch.choice(plot.number as u32) as usize >> 31]
}

fn tank(plot: &mut Plot<'_>) {
    let (size, height) = (plot.between(metres!(0.8), metres!(1.5)), plot.between(metres!(1), metres!(1.6)));
    let x = (plot.between(metres!(30), metres!(42)) + size * 10) * tank_side(plot);
    let (model, height) = if plot.one_in(4) { (&SPHERE, size) } else { (&TANK, height) };
    plot.add(floodlit(model, x).stretched([size, size, height]));
}

/// Smaller ones, behind those that show from the road.
fn tank_farm(plot: &mut Plot<'_>) {
    let paint = plot.colour(&[0xffffff, 0xffffff, 0xd0e0d8, 0xe8c8a8]);
    for (out, y) in [(76, 43), (57, 43), (38, 43), (76, 25), (57, 25), (38, 25)] {
        for side in SIDES {
            let (size, height) = (plot.between(metres!(0.55), metres!(0.8)), plot.between(metres!(0.6), metres!(1.1)));
            let mut tank = floodlit(&TANK, Metres::from_int(out) * side);
            plot.add(tank.ahead(Metres::from_int(y)).stretched([size, size, height]).painted(paint));
        }
    }
}

static PLANT_ROOM: Model = model(&[cuboid([-1600, 1600], [400, 1200], [0, 900], STEEL.dim(50))]);
/// A metre in radius, and a metre tall.
static STILL: Model = model(&[
    panel([-100, 100], [0, 100], STEEL).in_elevation(),
    round(&bodies::CYLINDER, [0, 0], 100, [0, 100], STEEL).in_plan(),
    panel([25, 100], [0, 100], SHADE.faint(35)).in_elevation().within(380),
]);
const PLATFORM_LAMP: &Lamp = &WORK_LAMP.sized(fx!(1.6)).with_halo(fx!(0.22));
const STOREY: i16 = 1300;

/// Railed platforms on alternate sides of a still, each with a lamp at its end.
const fn platforms(count: u8) -> [Part; 3] {
    let rail = panel([-300, 300], [STOREY - 170, STOREY - 90], STEEL.shaded(100, 40));
    [
        rail.repeated(count, [0, 0, STOREY]).in_elevation().in_colour().within(380),
        lamp(PLATFORM_LAMP, [-300, 0, STOREY]).repeated(count.div_ceil(2), [0, 0, 2 * STOREY]).tinted(),
        lamp(PLATFORM_LAMP, [300, 0, 2 * STOREY]).repeated(count / 2, [0, 0, 2 * STOREY]).tinted(),
    ]
}

static PLATFORMS: [Model; 4] = [model(&platforms(2)), model(&platforms(3)), model(&platforms(4)), model(&platforms(5))];

/// A cluster of distillation columns, with a lamp on every platform.
fn columns(plot: &mut Plot<'_>) {
    let middle = plot.mostly_low(metres!(46), metres!(150)) * -tank_side(plot);
    if !plot.shows(middle, metres!(20)) {
        return;
    }
    plot.add(floodlit(&PLANT_ROOM, middle).towering());
    for x in [-1, 0, 1].map(|number| middle + metres!(10) * number) {
        let (height, radius) = (plot.between(metres!(27), metres!(72)), plot.between(metres!(1.1), metres!(2.4)));
        plot.add(floodlit(&STILL, x).stretched([radius, radius, height]).towering());
        let platforms = &PLATFORMS[(height.to_int() * 100 / i32::from(STOREY)) as usize - 2];
        let tint = plot.pick(&[Tint::Sodium, Tint::Warm]);
        plot.add(floodlit(platforms, x).tinted(tint).towering());
    }
}

const FLARE_HEIGHT: Metres = metres!(84);
static FLARE_STACK: Model =
    model(&[strut([500, 0], [0, 8400], 80, CONCRETE).paired(), post(0, [0, 8400], 80, CONCRETE)]);
static FLAME: Model = model(&[
    light(Light::Halo, Tint::Amber, [0, 0, 700], [4000, 4000], 45),
    light(Light::Haze, Tint::Amber, [0, 0, 700], [440, 1000], 190).burning(Burn::Always),
]);
static COOLING_TOWER: Model = model(&[round(&bodies::COOLING_TOWER, [0, 0], 3200, [0, 7800], CONCRETE)]);
static CHIMNEY: Model = model(&[
    round(&bodies::CYLINDER, [0, 0], 340, [0, 12_000], CONCRETE),
    panel([-340, 340], [4800, 6000], matt(0x8c1c10)).repeated(2, [0, 0, 5800]).in_elevation(),
    lamp(&Lamp::OBSTRUCTION, [0, 0, 6000]).repeated(2, [0, 0, 5800]),
]);

/// In turn: a flare, a cooling tower and a chimney.
fn landmark(plot: &mut Plot<'_>) {
    let out = plot.between(metres!(50), metres!(140));
    let x = if plot.number % 3 == 1 { out + metres!(56) } else { out } * plot.side();
    match plot.number % 3 {
        0 => flare(plot, x),
        1 => {
            steam(plot, x, metres!(74), metres!(30));
            plot.add(floodlit(&COOLING_TOWER, x).towering());
        }
        _ => {
            steam(plot, x, metres!(124), metres!(13));
            plot.add(floodlit(&CHIMNEY, x).towering());
        }
    }
}

fn flare(plot: &mut Plot<'_>, x: Metres) {
    plot.add(floodlit(&FLARE_STACK, x).towering());
    let lamps = plot.conditions.lamps;
    let [flicker, lean] =
        [plot.bits(), plot.bits()].map(|seed| if lamps.calm { fx!(0.5) } else { lamps.time.wander(seed, hertz!(5)) });
    let size = [Metres::ONE, Metres::ONE, metres!(0.8) + metres!(0.5) * flicker];
    plot.add(Prop::new(&FLAME, x + metres!(2) * lean).raised(FLARE_HEIGHT).stretched(size).towering());
}

/// A metre in radius.
static PUFF: Model = model(&[
    light(Light::Haze, Tint::Sodium, [0; 3], [100, 80], 42),
    light(Light::Haze, Tint::White, [0; 3], [100, 80], 36).burning(Burn::Day),
]);

/// Puffs that swell and fade as they rise and blow away. From close by they would fill the sky, and so are gone.
fn steam(plot: &mut Plot<'_>, x: Metres, height: Metres, radius: Metres) {
    const PUFFS: i32 = 5;
    let level = ramp(plot.y, metres!(130), metres!(260));
    for puff in (0..PUFFS).filter(|_| level > Fraction::ZERO) {
        let age = (plot.phase(hertz!(0.05)).fraction() + Fixed::ONE * puff / PUFFS).frac();
        let mut prop = Prop::new(&PUFF, x + radius * 3 * age * age);
        prop.raised(height + radius * 3 * age).stretched([radius * (fx!(0.8) + age); 3]).towering();
        plot.add(prop.faded(level * ramp(age, fx!(0), fx!(0.1)) * (Fixed::ONE - age)));
    }
}
