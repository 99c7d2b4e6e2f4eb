//! A bridge over water, hung from lit cables: a suspension bridge, or a cable-stayed one.

use super::{Ground, Scenery};
use crate::scenery::furniture::{barriers, lighting};
use crate::scenery::prelude::*;

/// The points at which the deck is hung, from one tower to the next.
const HANGERS: i32 = 28;
/// From the middle of the road to each plane of cables.
const EDGE: Metres = metres!(18);
/// Where the far shore stays, for a bridge that has no end.
const ENDLESS_SHORE: Metres = metres!(1500);
const TINTS: [Tint; 8] =
    [Tint::Cool, Tint::Cool, Tint::White, Tint::Cool, Tint::Violet, Tint::Gold, Tint::Cool, Tint::Blue];
/// The height of a tower's model, and of the tallest with its mast.
const MODEL_HEIGHT: Metres = metres!(80);
const TALLEST: i32 = 100;
const PAINT: Paint = WHITE.dim(85);

pub static SCENERY: Scenery =
    Scenery { ground: Ground::Water, glow: Colour::hex(0x1c1838), cost: fx!(1500), ..Scenery::rural(rows, 1.9) };

fn rows(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    let (span, shore) = (stretch.bridge_span(), if stretch.held { ENDLESS_SHORE } else { stretch.end });
    if shore > stretch.start && shore <= stretch.end {
        roadside.at(&FAR_SHORE, shore);
    }
    let margin = if stretch.held { Metres::ZERO } else { metres!(42) };
    for row in [&WAVES, &RIPPLES, &BOATS, &REFLECTIONS] {
        roadside.along(row, stretch.start + margin..stretch.end - margin);
    }
    for end in [stretch.start, stretch.end].into_iter().filter(|_| !stretch.held) {
        roadside.at(&BEACHES, end);
        if stretch.is_suspension_bridge() {
            roadside.at(&ANCHORAGES, end - metres!(6));
        }
    }
    roadside.every(&[&super::skyline::WATERFRONT, &super::skyline::QUAYS, &PARAPETS]);
    lighting::list(roadside);
    let cables = if stretch.is_suspension_bridge() { &HANGING } else { &STAYS };
    roadside.spaced(cables, stretch.start..stretch.end - span / HANGERS / 2, span / HANGERS);
    roadside.spaced(&TOWERS, stretch.start + span / 2..stretch.end, span);
}

static FAR_SHORE: Row = Row::single(3000.0, "far shore", far_shore).in_elevation();
static WAVES: Row = Row::every(21.0, 330.0, "waves", waves).on(Layer::Water).thinning();
static RIPPLES: Row = Row::every(7.0, 0.0, "ripples", waves).on(Layer::Water).in_plan();
static BOATS: Row = Row::every(56.0, 0.0, "boats", boat).on(Layer::Water).in_plan();
static REFLECTIONS: Row =
    Row::every(21.0, 0.0, "reflections", |plot| plot.add(&floodlit(plot, &REFLECTION))).on(Layer::Water).in_plan();
static BEACHES: Row = Row::single(0.0, "beaches", |plot| plot.add(&Prop::central(&BEACH))).on(Layer::Land).in_plan();
static ANCHORAGES: Row = Row::single(900.0, "anchorages", |plot| plot.add(&Prop::central(&ANCHORAGE))).reaching(0, 12);
static PARAPETS: Row = barriers::lengths("parapets", |plot| {
    plot.add(&Prop::new(&PARAPET, barriers::NEAR_SIDE));
    plot.add(&Prop::new(&barriers::RAIL, barriers::CENTRAL));
    barriers::far_side(plot, &PARAPET);
});
static HANGING: Row = Row::single(1500.0, "hangers", hanger).solid_within(3300).reaching(0, 28).tall(TALLEST);
static STAYS: Row = Row::single(1500.0, "stays", stay).reaching(400, 400).tall(TALLEST);
static TOWERS: Row = Row::single(3000.0, "bridge towers", tower).reaching(0, 4).tall(TALLEST);

/// Open railings, so that the water shows through.
static PARAPET: Model = model(&[
    slab([-170, 70], barriers::LENGTH, 0, CONCRETE.dim(70)).in_plan().in_colour(),
    wall(0, barriers::LENGTH, [0, 16], STEEL.dim(60)).in_elevation(),
    rod([0, 0, 110], [0, barriers::LENGTH[0], 110], 10, STEEL),
    panel([-5, 5], [0, 110], STEEL.dim(70)).repeated(3, [0, -350, 0]).within(60).in_elevation(),
]);
/// The block in which each main cable ends.
static ANCHORAGE: Model = model(&[
    cuboid([1750, 1990], [0, 1200], [0, 460], CONCRETE.dim(75)).paired(),
    cuboid([1730, 2010], [0, 1200], [460, 510], CONCRETE).paired(),
]);
static BEACH: Model = model(&[
    slab([-20_000, 20_000], [-600, 600], 0, matt(0x88a8b8)).in_colour(),
    slab([-20_000, 20_000], [-450, 450], 0, matt(0xc8b484)).in_colour(),
]);
static REFLECTION: Model =
    model(&[light(Light::Reflection, Tint::White, [3100, 0, 0], [340, 1900], 40).tinted().paired()]);

/// The height of this bridge's towers.
fn height(stretch: &Stretch) -> Metres {
    lerp(metres!(62), metres!(92), Fraction::from_hash(stretch.choice(1) >> 8))
}

/// In the colour that this bridge is lit.
#[inline(never)]
fn floodlit(plot: &Plot<'_>, model: &'static Model) -> Prop<'static> {
    let tint = TINTS[plot.stretch.choice(1) as usize >> 29];
    *Prop::central(model).tinted(tint).lit(tint.colour().times(fx!(0.65) * exposure(plot)))
}

/// What is close by fills much of the picture, and would glare if it were lit as brightly as the rest.
fn exposure(plot: &Plot<'_>) -> Fraction {
    if plot.is_in_plan() {
        Fraction::ONE
    } else {
        lerp(fx!(0.25), fx!(1), ramp(plot.y.abs(), metres!(25), metres!(110)))
    }
}

const BEACON: Part = lamp(&Lamp::OBSTRUCTION, [1900, 0, 8400]).burning(Burn::Obstruction);
static PORTAL_TOWER: Model = model(&[
    cuboid([-1800, 1800], [0, 400], [2220, 2580], PAINT.dim(80)).repeated(3, [0, 0, 2600]),
    cuboid([1730, 2070], [0, 400], [0, 8200], PAINT.shaded(62, 100)).paired(),
    BEACON.paired(),
]);
/// Its legs lean together like an A. Each has a face towards the road, which is in shade, and one towards us.
static A_FRAME: Model = model(&[
    profile(0, 0, &[[1900, 0], [0, 5760], [-150, 5760], [1690, 0]], WHITE.shaded(36, 50)).paired(),
    profile(0, 0, &[[2070, 0], [140, 5760], [-60, 5760], [1810, 0]], WHITE.shaded(66, 90)).paired(),
    face(&[[2070, 0, 0], [140, 0, 5760], [140, 340, 5760], [2070, 340, 0]], WHITE.dim(70)).paired().in_plan(),
    cuboid([-170, 170], [0, 340], [5520, 9280], WHITE.shaded(85, 66)),
    lamp(&Lamp::OBSTRUCTION, [0, 0, 9440]).burning(Burn::Obstruction),
]);

fn tower(plot: &mut Plot<'_>) {
    let mut tower = floodlit(plot, if plot.stretch.is_suspension_bridge() { &PORTAL_TOWER } else { &A_FRAME });
    tower.floodlight[1] = tower.floodlight[1] + const { Colour::hex(0x484848) }.times(exposure(plot));
    plot.add(tower.stretched([Metres::ONE, Metres::ONE, Metres::of(height(plot.stretch) / MODEL_HEIGHT)]).towering());
}

const NECKLACE: &Lamp = &Lamp::FLOOD.sized(fx!(1.5)).with_halo(fx!(0.35));
/// A rod a metre tall with a lamp on it, on each side.
static HANGER: Model =
    model(&[post(1800, [0, 100], 17, PAINT).paired().within(400), lamp(NECKLACE, [1800, 0, 101]).tinted().paired()]);
static MAIN_CABLE: Model = model(&[wire(60, PAINT)]);
static STAY: Model = model(&[wire(24, PAINT.dim(85)).within(1000)]);
static STAY_FOOT: Model = model(&[lamp(&Lamp::FLOOD.sized(fx!(1.3)), [1800, 0, 130]).tinted().paired()]);

/// A rod from the deck up to the main cable, and that as far as the next rod. It hangs as a parabola between towers.
fn hanger(plot: &mut Plot<'_>) {
    const LOWEST: Metres = metres!(4);
    let (rise, spacing) = (height(plot.stretch) - LOWEST, plot.stretch.bridge_span() / HANGERS);
    let [here, next] = [plot.number, plot.number + 1].map(|number| {
        let from_middle = (number + HANGERS / 2) % HANGERS - HANGERS / 2;
        LOWEST + rise * (from_middle * from_middle) / (HANGERS * HANGERS / 4)
    });
    let mut prop = floodlit(plot, &MAIN_CABLE);
    for x in [EDGE, -EDGE] {
        plot.add(&Prop { points: &[[x, Metres::ZERO, here], [x, spacing, next]], ..prop });
    }
    prop.model = &HANGER;
    plot.add(prop.stretched([Metres::ONE, Metres::ONE, here]));
}

/// A cable from the deck to the nearest tower: the further out, the higher up.
fn stay(plot: &mut Plot<'_>) {
    let to_tower = HANGERS / 2 - plot.number % HANGERS;
    if to_tower == 0 || to_tower % 2 != 0 {
        return;
    }
    let up = height(plot.stretch) * (fx!(0.7) + fx!(0.44) * to_tower.abs() / (HANGERS / 2));
    let head = [Metres::ZERO, plot.stretch.bridge_span() / HANGERS * to_tower, up];
    let prop = floodlit(plot, &STAY);
    for x in [EDGE, -EDGE] {
        plot.add(&Prop { points: &[[x, Metres::ZERO, metres!(0.5)], head], ..prop });
    }
    plot.add(&Prop { model: &STAY_FOOT, ..prop });
}

/// A metre each way from its middle.
static CREST: Model = model(&[
    strut([-100, 0], [100, 0], 12, matt(0xc0d8f0).faint(70)).in_elevation(),
    strut([-100, 0], [100, 0], 45, matt(0xc0d8f0).faint(40)).in_plan(),
]);

fn waves(plot: &mut Plot<'_>) {
    crests(plot, if plot.is_in_plan() { &[-1, -1, 1, 1] } else { &[-1, -1, 1] });
}

/// One on each of `sides`, which rises and sinks again.
#[inline(never)]
pub fn crests(plot: &mut Plot<'_>, sides: &[i32]) {
    for &side in sides {
        let x = (plot.between(metres!(22), metres!(50)) + plot.between(Metres::ZERO, metres!(50))) * side;
        let swell = ((plot.phase(hertz!(0.3)) + Turns(plot.bits())).sin() + Fixed::ONE) >> 1;
        let half = Metres::ONE + plot.between(metres!(1), metres!(4)).roughly_times(swell);
        plot.add(Prop::new(&CREST, x).stretched([half; 3]).faded(swell).lit(const { Colour::hex(0x383858) }));
    }
}

const WAKE: Paint = WHITE.faint(30);
/// It heads to the right.
static BOAT: Model = model(&[
    rod([1160, 0, 0], [-2800, 700, 0], 60, WAKE),
    rod([1160, 0, 0], [-2800, -700, 0], 60, WAKE),
    light(Light::Pool, Tint::Gold, [0, 0, 0], [1400, 1400], 16),
    face(&[[-700, -230, 100], [700, -230, 100], [1160, 0, 100], [700, 230, 100], [-700, 230, 100]], OWN),
    cuboid([-520, 0], [-120, 120], [100, 330], WHITE),
    lamp(&Lamp::STUD.tinted(Tint::Green).sized(fx!(0.9)), [700, 0, 150]),
    lamp(&Lamp::STUD.tinted(Tint::Gold).sized(fx!(0.9)), [-230, 0, 400]).repeated(2, [-470, 0, -200]),
]);

/// It goes under the deck from one side, and out at the other.
fn boat(plot: &mut Plot<'_>) {
    let (way, size, hull) =
        (plot.side(), plot.between(fx!(0.7), fx!(1.4)), plot.colour(&[0xb83828, 0xd8d8d0, 0x306858]));
    let progress = (plot.phase(hertz!(1.0 / 32.0)) + Turns(plot.bits())).fraction();
    let mut boat = Prop::new(&BOAT, lerp(metres!(-170), metres!(170), progress) * way);
    plot.add(boat.scaled(size).facing(way).painted(hull).lit(const { Colour::hex(0x907040) }));
}

/// In tens of metres.
static HEADLANDS: Model = model(&[round(&bodies::MOUND, [5800, 0], 5200, [0, 340], matt(0x344c2c)).paired()]);
const SHORE_LAMP: &Lamp = &Lamp::FLOOD.sized(fx!(3)).with_halo(Fixed::ZERO);
static SHORE_LIGHT: Model = model(&[lamp(SHORE_LAMP, [0; 3]).tinted()]);
/// As it is from [`ENDLESS_SHORE`]. From nearer it is scaled down, so that it never outgrows its lamp.
static SHORE_REFLECTION: Model = model(&[light(Light::Reflection, Tint::White, [0; 3], [700, 9000], 45).tinted()]);

/// Low hills, and a town's lights with their reflections.
fn far_shore(plot: &mut Plot<'_>) {
    const LIGHTS: i32 = 48;
    plot.add(Prop::central(&HEADLANDS).scaled(fx!(10)).faded(ramp(plot.y, metres!(120), metres!(300))));
    if plot.stretch.held {
        // One endless bridge is many stretches, and the shore must not change between them.
        plot.bits = 0;
    }
    for number in 0..if plot.night() > Fraction::ZERO { LIGHTS } else { 0 } {
        let out = plot.mostly_low(metres!(50), metres!(880));
        let (tint, z) =
            (plot.pick(&[Tint::Sodium, Tint::Warm, Tint::Sodium, Tint::Cool]), plot.between(metres!(2), metres!(16)));
        let mut light = Prop::new(&SHORE_LIGHT, out * SIDES[number as usize % 2]);
        let level = plot.between(fx!(0.5), fx!(1));
        plot.add(light.tinted(tint).towering().faded(level).raised(z));
        if number % 4 < 2 {
            let size = Metres::of(plot.y / ENDLESS_SHORE);
            light.model = &SHORE_REFLECTION;
            let length = size * ramp(out, metres!(50), metres!(450)) * (level + level / 2);
            plot.add(light.raised(Metres::ZERO).stretched([size, size, length]));
        }
    }
}
