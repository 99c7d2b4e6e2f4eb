//! Open country: a patchwork of fields and hedges, with lone trees, farms, ponds, turbines and pylons.

use super::{Ground, Scenery, junction};
use crate::math::hash;
use crate::scenery::furniture::{self, barriers};
use crate::scenery::prelude::*;
use crate::scenery::trees::{BROADLEAF, LEAVES};
use crate::world::climate::Season;

pub const FIELD: Metres = metres!(42);
/// Every so many fields, the hedge is a tall one that runs straight.
const FIELDS_IN_A_FARM: i32 = 4;
/// From the middle of the road to the far edge of the fields.
const OUTERMOST: Metres = metres!(130);
const PYLON_SPACING: Metres = metres!(294);

/// The first three are grazed, and the rest grow in rows.
const CROPS: [u32; 8] = [0x6c9c48, 0x84a850, 0x588c44, 0xc8b060, 0x886848, 0xd0c448, 0x74a058, 0xa8a868];
/// The same fields in spring, when the rape is in flower; after the harvest; and in winter.
static CROPS_BY_SEASON: [[Colour; 8]; 3] = [
    seasons::colours([0x70ac44, 0x88b84c, 0x5c9c40, 0x68a850, 0x886848, 0xf0dc30, 0x88c060, 0x98b860]),
    seasons::colours([0x789448, 0x949c50, 0x648444, 0xd0b070, 0x785838, 0xa88450, 0x8c6844, 0xc0a060]),
    seasons::colours([0x748454, 0x8c9060, 0x647850, 0xa89870, 0x604c3c, 0x68805c, 0x745c48, 0x988c6c]),
];
const PASTURES: usize = 3;
const HEDGE: Colour = Colour::hex(0x40602c);

pub static SCENERY: Scenery = Scenery { ground: Ground::Fields, ..Scenery::rural(rows, 1.55) };

fn rows(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    farmland(roadside);
    roadside.every(&[&barriers::RAILS]);
    furniture::all(roadside);
    if stretch.choice(1).is_multiple_of(2) {
        roadside.every(&[&TURBINES]);
    }
    if stretch.choice(2).is_multiple_of(3) {
        roadside.every(&[&PYLONS]);
    }
}

/// Fields, hedges, trees and farms, which other places have too.
pub fn farmland(roadside: &mut Roadside<'_, '_>) {
    roadside.every(&[&FIELDS, &HEDGES, &FARMS, &LONE_TREES, &HEDGEROW, &SCRUB]);
}

static FIELDS: Row = Row::every(42.0, 0.0, "fields", fields).on(Layer::Land).reaching(16, 58).in_plan();
static HEDGES: Row = Row::every(168.0, 1700.0, "hedges", hedges).in_elevation().thinning();
static FARMS: Row = Row::every(168.0, 1700.0, "farms", farms).solid_within(2400).reaching(0, 36).with_shadows();
static LONE_TREES: Row = Row::every(63.0, 640.0, "lone trees", lone_tree).tall(24).with_shadows().thinning();
static HEDGEROW: Row = Row::every(14.0, 230.0, "hedgerow", hedgerow).with_shadows().thinning();
static SCRUB: Row = Row::every(10.5, 0.0, "scrub", scrub).with_shadows().in_plan();
static TURBINES: Row = Row::every(252.0, 3000.0, "turbines", turbine).solid_within(4500).tall(110);
static PYLONS: Row = Row::every(294.0, 1600.0, "pylons", pylon).dark_beyond(3300).reaching(0, 294).tall(60);

/// From the middle of the road to the hedge that runs beside it. Our side leaves room for a railway.
fn boundary(side: i32) -> Metres {
    if side < 0 { metres!(30.5) } else { metres!(21) }
}

/// Which of [`CROPS`] grows in field `number` of a stretch. `rank` is negative on our side, and 1 or −1 by the road.
fn crop_number(stretch: &Stretch, number: i32, rank: i32) -> usize {
    hash(stretch.choice(rank as u32), number as u32) as usize % CROPS.len()
}

/// The colour of the field beside our carriageway, `y` ahead.
pub fn crop(stretch: &Stretch, y: Metres, season: Option<&Season>) -> Colour {
    crop_colour(crop_number(stretch, (y - stretch.start).count_of(FIELD), -1), season)
}

fn crop_colour(kind: usize, season: Option<&Season>) -> Colour {
    let (summer, [spring, autumn, winter]) = (Colour::hex(CROPS[kind]), &CROPS_BY_SEASON);
    season.map_or(summer, |season| {
        seasons::mixed(
            summer,
            &[(autumn[kind], season.turned), (winter[kind], season.bare), (spring[kind], season.fresh)],
        )
    })
}

static CROP: Model = model(&[sheet(OWN.with(Finish::Snowy)).in_colour()]);
static FURROW: Model = model(&[wire(50, OWN.with(Finish::Snowy).dim(78)).in_colour()]);
static LOW_HEDGE: Model = model(&[wire(150, matt(0x2c5028))]);
static SHEEP: Model = model(&[round(&bodies::BALL, [0, 0], 60, [0, 100], matt(0xf0ecdc))]);
static POND: Model = model(&[
    round(&bodies::BALL, [300, 500], 550, [0, 0], matt(0x2c5028)),
    round(&bodies::BALL, [0, 0], 750, [0, 0], matt(0x2c5028)),
    round(&bodies::BALL, [300, 500], 450, [0, 0], graded(0x88b0d8, 0x5884b0)),
    round(&bodies::BALL, [0, 0], 650, [0, 0], graded(0x80a8d0, 0x406890)),
]);

/// Two on each side, one behind the other.
fn fields(plot: &mut Plot<'_>) {
    const FURROWS: i32 = 7;
    for side in SIDES {
        let (inner, bits) = (boundary(side), plot.bits());
        let divide = inner + plot.between(metres!(23), metres!(41));
        if junction::takes_the_land(plot.stretch, side, plot.y) {
            continue;
        }
        // How far the hedge at each end slants. It is straight where it meets a tall one, or another place.
        let slants = [0, 1].map(|end| {
            let is_last = plot.y + FIELD * end >= plot.stretch.end;
            let slant = (Fraction::from_hash(plot.shared_bits(end) >> (side + 1)) - fx!(0.5)) * fx!(0.3);
            if is_last || (plot.number + end) % FIELDS_IN_A_FARM == 0 { Fraction::ZERO } else { slant }
        });
        let corner = |out: Metres, end: usize| {
            [out * side, FIELD * end as i32 + (out - inner).roughly_times(slants[end]), Metres::ZERO]
        };
        for (rank, [from, to]) in [(1, [inner, divide]), (2, [divide, OUTERMOST])] {
            let kind = crop_number(plot.stretch, plot.number, rank * side);
            let paint = crop_colour(kind, plot.conditions.climate.season());
            let corners = [corner(from, 0), corner(from, 1), corner(to, 1), corner(to, 0)];
            plot.add(Prop::through(&CROP, &corners).painted(paint));
            for out in (1..FURROWS).filter(|_| kind >= PASTURES).map(|row| from + (divide - inner) * row / FURROWS) {
                plot.add(Prop::through(&FURROW, &[corner(out, 0), corner(out, 1)]).painted(paint));
            }
            if rank == 1 && kind < PASTURES {
                pasture(plot, (from + to) / 2 * side, bits);
            }
        }
        plot.add(&Prop::through(&LOW_HEDGE, &[corner(OUTERMOST, 0), corner(inner, 0), corner(inner, 1)]));
        plot.add(&Prop::through(&LOW_HEDGE, &[corner(divide, 0), corner(divide, 1)]));
    }
}

/// Sheep, a pond or nothing.
fn pasture(plot: &mut Plot<'_>, x: Metres, bits: u32) {
    match bits % 4 {
        0 => plot.add(Prop::new(&POND, x).ahead(FIELD / 2)),
        1 | 2 => (0..8).map(|sheep| hash(bits, sheep)).for_each(|bits| {
            let [across, along] = [bits, bits >> 16].map(|bits| Fraction::from_hash(bits) - fx!(0.5));
            plot.add(Prop::new(&SHEEP, x + metres!(18) * across).ahead(FIELD / 2 + metres!(26) * along));
        }),
        _ => {}
    }
}

/// A metre each way from its middle, and a metre tall.
static THICKET: Model = model(&[round(&bodies::MOUND, [0, 0], 100, [0, 100], LEAVES).in_colour()]);

/// The boundary of a farm, which runs away from the road on both sides, and often ends in a wood.
fn hedges(plot: &mut Plot<'_>) {
    for side in SIDES {
        let (inner, end) = (boundary(side), plot.between(metres!(90), metres!(420)));
        let wood = [plot.between(metres!(25), metres!(85)), plot.between(metres!(11), metres!(19))];
        let masses = [[(end - inner) / 2, metres!(2.8), inner], [wood[0], wood[1], end]];
        for [half, height, from] in masses.into_iter().take(1 + plot.below(2) as usize) {
            let (mut mass, seed) = (Prop::new(&THICKET, (from + half) * side), plot.bits());
            mass.paint = plot.conditions.climate.season().map_or(HEDGE, |season| seasons::thicket(HEDGE, seed, season));
            plot.add(mass.stretched([half, Metres::ZERO, height]).facing(side).seeded(seed));
        }
    }
}

const WINDOW: &Lamp = &Lamp::FLOOD.tinted(Tint::Sodium).with_halo(Fixed::ZERO).sized(fx!(1.6));
const SLATE: Paint = matt(0x686068).with(Finish::Snowy);
const TILES: Paint = matt(0x985038).with(Finish::Snowy);

/// A house with its lights on, and a barn across the yard.
static FARM: Model = model(&[
    slab([-800, 2700], [600, 3200], 0, matt(0x8c8470)).in_plan().in_colour(),
    light(Light::Pool, Tint::Gold, [600, 1500, 0], [1500, 1500], 36).in_plan(),
    cuboid([800, 2600], [2200, 3000], [0, 450], matt(0x787060)),
    face(&[[750, 3030, 450], [1000, 2600, 770], [2400, 2600, 770], [2650, 3030, 450]], SLATE.dim(70)).in_plan(),
    face(&[[750, 2170, 450], [1000, 2600, 770], [2400, 2600, 770], [2650, 2170, 450]], SLATE),
    cuboid([-600, 600], [2000, 2800], [0, 540], OWN),
    face(&[[-650, 2830, 540], [-500, 2400, 860], [500, 2400, 860], [650, 2830, 540]], TILES.dim(70)).in_plan(),
    face(&[[-650, 1970, 540], [-500, 2400, 860], [500, 2400, 860], [650, 1970, 540]], TILES),
    lamp(WINDOW, [-320, 2000, 160]).repeated(2, [620, 0, 0]),
    lamp(WINDOW, [300, 2000, 400]),
    lamp(&Lamp::FLOOD.tinted(Tint::Cool), [1000, 2200, 420]),
    light(Light::Halo, Tint::Sodium, [900, 2000, 100], [1600, 500], 25).in_elevation(),
]);

fn farms(plot: &mut Plot<'_>) {
    let (side, out) = (plot.side(), plot.mostly_low(metres!(11), metres!(160)));
    if plot.one_in(2) && !junction::takes_the_land(plot.stretch, side, plot.y) {
        let walls = plot.colour(&[0xe0d8c8, 0xa06848]);
        let mut farm = Prop::new(&FARM, (boundary(side) + out) * side);
        plot.add(farm.facing(side).painted(walls).floodlit(Colour::BLACK, const { Colour::hex(0x604018) }));
    }
}

fn lone_tree(plot: &mut Plot<'_>) {
    let (side, out) = (plot.side(), plot.between(metres!(6), metres!(80)));
    let (kind, heights) = if plot.one_in(4) { (&trees::POPLAR, [16, 24]) } else { (&trees::OAK, [10, 18]) };
    if !junction::takes_the_land(plot.stretch, side, plot.y) {
        trees::plant(plot, kind, [(boundary(side) + out) * side, Metres::ZERO, Metres::ZERO], heights);
    }
}

/// A bush or a young tree, in the hedge beside the road.
fn hedgerow(plot: &mut Plot<'_>) {
    let side = plot.side();
    let (kind, heights) = if plot.one_in(2) { (&trees::BUSH, [2, 3]) } else { (&trees::SAPLING, [4, 8]) };
    if !junction::takes_the_land(plot.stretch, side, plot.y) && !plot.conditions.is_line_drawing() {
        let tree = trees::tree(plot, kind, (boundary(side) + metres!(1.5)) * side, heights, BROADLEAF);
        plot.add(&tree);
    }
}

/// Low bushes on our wide verge, which the barrier hides from the road.
fn scrub(plot: &mut Plot<'_>) {
    let x = plot.between(metres!(-23.5), metres!(-19.5));
    if !plot.one_in(3) && plot.stretch.slip_roads().is_none() {
        trees::plant(plot, &trees::BUSH, [x, Metres::ZERO, Metres::ZERO], [1, 2]);
    }
}

const TURBINE_WHITE: Paint = WHITE.dim(85);
/// A wind farm's lights all flash together.
static TURBINE: Model = model(&[
    post(0, [0, 7500], 300, TURBINE_WHITE),
    lamp(&Lamp::OBSTRUCTION.sized(fx!(3.4)), [0, 0, 7700]).burning(Burn::WindFarm),
]);
static BLADE_ROOT: Model = model(&[wire(240, TURBINE_WHITE)]);
static BLADE_TIP: Model = model(&[wire(130, TURBINE_WHITE)]);

fn turbine(plot: &mut Plot<'_>) {
    const BLADE: Metres = metres!(40);
    let (x, size) = (plot.mostly_low(metres!(72), metres!(460)) * plot.row_side(), plot.between(fx!(0.88), fx!(1.12)));
    if !plot.shows(x, BLADE) {
        return;
    }
    plot.add(Prop::new(&TURBINE, x).scaled(size));
    let turn = plot.phase(hertz!(0.2)) + Turns(plot.bits());
    for blade in 0..if plot.solidity > Fraction::ZERO { 3 } else { 0 } {
        let along = Vec2::towards(turn + Turns(blade * (u32::MAX / 3))) * (BLADE / 2);
        let points = [0, 1, 2].map(|half| [x + along.x * half, Metres::ZERO, metres!(75) * size + along.y * half]);
        plot.add(&Prop::through(&BLADE_ROOT, &points[..2]));
        plot.add(&Prop::through(&BLADE_TIP, &points[1..]));
    }
}

const LATTICE: Paint = STEEL.dim(45);
static PYLON: Model = model(&[
    strut([460, 0], [130, 2400], 45, LATTICE).paired(),
    strut([130, 2400], [0, 4400], 45, LATTICE).paired(),
    strut([460, 0], [-290, 1200], 22, LATTICE).paired().within(700),
    strut([-290, 1200], [130, 2400], 22, LATTICE).paired().within(700),
    strut([-600, 2600], [600, 2600], 50, LATTICE),
    strut([-850, 3200], [850, 3200], 50, LATTICE),
    strut([-500, 3800], [500, 3800], 50, LATTICE),
]);
static POWER_LINE: Model = model(&[wire(16, LATTICE).within(420).in_colour()]);

/// A lattice tower, and its wires as far as the next.
fn pylon(plot: &mut Plot<'_>) {
    const ARMS: [[Metres; 2]; 2] = [[metres!(6), metres!(26)], [metres!(8.5), metres!(32)]];
    const SAG: Metres = metres!(1.9);
    let x = metres!(62) * plot.row_side();
    let has_next = plot.y + PYLON_SPACING < plot.stretch.end || plot.stretch.held;
    for ([reach, height], side) in ARMS.into_iter().flat_map(|arm| SIDES.map(|side| (arm, side))).filter(|_| has_next) {
        let point =
            |quarter: i32| [x + reach * side, PYLON_SPACING / 4 * quarter, height - SAG * quarter * (4 - quarter)];
        plot.add(&Prop::through(&POWER_LINE, &[0, 1, 2, 3, 4].map(point)));
    }
    plot.add(&Prop::new(&PYLON, x));
}
