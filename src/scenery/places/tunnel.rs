//! A tunnel: a portal in a hillside, and a lit tube that curves with the road. From above, the hill is cut away.

use super::Scenery;
use crate::scenery::prelude::*;
use crate::scenery::trees::{BROADLEAF, EVERGREEN};

/// Nothing can be seen further than this along a tunnel.
pub const SIGHT: Metres = metres!(700);
/// The middle of our bore. The oncoming traffic's is its mirror image.
pub const AXIS: Metres = metres!(-7.8);
pub const HALF_WIDTH: Metres = metres!(6.8);
pub const HEIGHT: Metres = metres!(7.4);
/// From this far, a ring covers all the screen.
pub const NEAREST_RING: Metres = metres!(3);
/// Half the width of the concrete round the two mouths, and its height.
pub const FACE: [Metres; 2] = [metres!(19), metres!(10)];
/// What everything inside tends to with distance.
pub const HAZE: Colour = Colour::hex(0x6c4c1c);
const RING: Metres = metres!(3.5);
/// Beyond this only every fourth joint can be drawn, so the others are not looked at.
const FINE_RANGE: Metres = metres!(70);
const SECTION: Metres = RING.times(4);

pub static SCENERY: Scenery = Scenery::rural(rows, 1.05);

fn rows(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    let end = lining_end(stretch);
    if !stretch.held || stretch.span().contains(&SIGHT) {
        roadside.at(&FAR_END, end);
    }
    if !stretch.held {
        roadside.at(&MOUTH, stretch.start + metres!(0.1));
    }
    // From far off the inside is only a patch of light.
    if stretch.held || stretch.start < roadside.conditions.seen_from(INSIDE_RANGE) {
        inside(roadside);
    }
    if !stretch.held {
        outside(roadside);
    }
}

fn inside(roadside: &mut Roadside<'_, '_>) {
    let (stretch, end) = (roadside.stretch, lining_end(roadside.stretch));
    let coarse = stretch.start + SECTION * ((FINE_RANGE - stretch.start).max(Metres::ZERO).count_of(SECTION) + 1);
    roadside.along(&RINGS, stretch.start + RING..end.min(coarse));
    roadside.spaced(&RINGS, coarse..end, SECTION);
    roadside.every(&[&LAMP_POOLS, &CUTAWAY]);
    roadside.along(&LAMPS, stretch.start + metres!(2)..stretch.end.min(entered(stretch) + LAMP_RANGE));
    roadside.along(&FITTINGS, stretch.start + metres!(66)..stretch.end.min(entered(stretch) + FITTING_RANGE));
}

fn outside(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    roadside.along(&WING_WALLS, stretch.start - metres!(84.5)..stretch.start - metres!(1));
    roadside.along(&HOOD, stretch.start - metres!(12.4)..stretch.start);
    roadside.at(&HILLSIDE, stretch.start - metres!(0.2));
    roadside.at(&PORTAL, stretch.start - metres!(0.25));
    for y in [stretch.end - metres!(14), stretch.start] {
        roadside.at(&BANKS, y);
    }
}

const INSIDE_RANGE: Metres = metres!(2400);
const LAMP_RANGE: Metres = metres!(560);
const FITTING_RANGE: Metres = metres!(340);

static FAR_END: Row = Row::single(3000.0, "far end", far_end).in_elevation();
static MOUTH: Row = Row::single(3000.0, "mouth", mouth).in_elevation();
static RINGS: Row = Row::every(3.5, 3000.0, "rings", ring).in_elevation();
static LAMPS: Row = Row::every(21.0, 3000.0, "tunnel lamps", lamps);
static FITTINGS: Row = Row::every(126.0, 3000.0, "fittings", fittings);
static WING_WALLS: Row = Row::every(21.0, 900.0, "wing walls", wing_walls).dark_beyond(1500).in_lengths();
static HOOD: Row = Row::every(6.0, 320.0, "hood", hood).in_elevation();
static HILLSIDE: Row = Row::single(3000.0, "hillside", hillside).on(Layer::Hill).in_elevation();
static PORTAL: Row = Row::single(3000.0, "portal", portal_face).in_elevation();
static LAMP_POOLS: Row =
    Row::every(21.0, 0.0, "lamp pools", |plot| plot.add(&Prop::central(&POOLS))).on(Layer::Road).in_plan();
static CUTAWAY: Row = Row::every(21.0, 0.0, "cutaway", cutaway).reaching(0, 21).in_plan();
static BANKS: Row = Row::single(0.0, "banks", bank).reaching(0, 14).in_plan();

/// How far ahead the viewer first sees into it.
fn entered(stretch: &Stretch) -> Metres {
    if stretch.held { Metres::ZERO } else { stretch.start.max(Metres::ZERO) }
}

/// Just beyond the last of the lining that can be seen.
fn lining_end(stretch: &Stretch) -> Metres {
    stretch.end.min(entered(stretch) + SIGHT) + metres!(0.25)
}

/// It fades over the last third or so of `range`, which counts only the way that is inside.
fn in_the_fumes(plot: &Plot<'_>, range: Metres) -> Fraction {
    ramp(plot.y - entered(plot.stretch), range, range * 3 / 5)
}

static FUMES: Model = model(&[panel([-3000, 3000], [-200, 1400], OWN.with(Finish::Glowing)).in_colour()]);

/// The haze that hides the exit until it is near.
fn far_end(plot: &mut Plot<'_>) {
    let hidden = ramp(plot.y - entered(plot.stretch), SIGHT - metres!(160), SIGHT - metres!(1));
    plot.add(Prop::central(&FUMES).painted(HAZE).faded(hidden));
}

static GLOW: Model = model(&[panel([-1460, 1460], [0, 740], OWN.with(Finish::Glowing)).in_colour()]);

/// What hides the inside until it is near.
fn mouth(plot: &mut Plot<'_>) {
    let hidden = Fraction::ONE - plot.conditions.presence(plot.y.max(Metres::ZERO), INSIDE_RANGE);
    plot.add(Prop::central(&GLOW).painted(HAZE).faded(hidden));
}

/// A ring a metre long, and the trays that carry its two rows of lamps.
const fn tiled(walls: u32, dado: &'static Paint) -> [Part; 2] {
    [
        lining([-100, 0], glowing(walls).own(), dado),
        slab([336, 364], [-100, 0], 630, glowing(0x1a1408)).paired().within(72).in_colour(),
    ]
}

static LININGS: [Model; 3] = [
    model(&tiled(0xc8a464, &glowing(0x947440).own())),
    model(&tiled(0xc0ac7c, &glowing(0x4c7464).own())),
    model(&tiled(0xc89c5c, &glowing(0x984c24).own())),
];
/// A line drawing has these in place of a lining.
static RIB: Model = model(&[
    post(680, [0, 296], 30, WHITE).paired().within(150),
    strut([680, 296], [490, 592], 30, WHITE).paired().within(150),
    strut([490, 592], [0, 740], 30, WHITE).paired().within(150),
]);

const MOST_MERGED: i32 = 36;

/// How many rings are drawn as one, back from the joint that seems to be `y` ahead.
fn rings_merged(y: Metres) -> i32 {
    const MERGED: [(Metres, i32); 4] = [(metres!(40), 1), (FINE_RANGE, 2), (metres!(126), 4), (metres!(300), 12)];
    MERGED.into_iter().find(|&(range, _)| y < range).map_or(MOST_MERGED, |(_, rings)| rings)
}

/// The lining that ends at the plot, so that it is drawn before whatever it holds.
fn ring(plot: &mut Plot<'_>) {
    /// The lining is brightest under each pair of lamps, and every other ring is of a paler batch.
    const POOLS: [Fixed; 6] = [fx!(0.08), fx!(0.11), fx!(0.03), fx!(-0.07), fx!(-0.1), fx!(-0.03)];
    const BATCHES: [Fixed; 2] = [fx!(0.05), fx!(-0.05)];
    let (stretch, y) = (plot.stretch, plot.y);
    let number = (y - stretch.start).count_of(RING);
    // In a busy picture they seem further off, and so merge sooner.
    let stretching = lerp(fx!(1.7), Fixed::ONE, ramp(plot.conditions.acuity, fx!(0.15), fx!(0.6)));
    let (seeming, ring) = (y * stretching, RING * stretching);
    let is_joint = |back: i32| (number - back) % rings_merged(seeming - ring * back) == 0;
    if y < NEAREST_RING || !is_joint(0) && y + if y < FINE_RANGE { RING } else { SECTION } < lining_end(stretch) {
        return;
    }
    let length = (RING * (1..MOST_MERGED).find(|&back| is_joint(back)).unwrap_or(MOST_MERGED)).min(y - NEAREST_RING);
    // Each pattern has faded by the time that its rings merge.
    let pool = ramp(seeming, FINE_RANGE, metres!(25)) * POOLS[number as usize % POOLS.len()];
    let batch = ramp(seeming, metres!(40), metres!(26)) * BATCHES[number as usize % BATCHES.len()];
    let shade = Colour::WHITE.times(fx!(0.82) + pool + batch);
    let lining = &LININGS[if stretch.held { 0 } else { plot.row_bits() as usize % LININGS.len() }];
    let is_outside = stretch.start > NEAREST_RING && !stretch.held;
    for x in [-AXIS, AXIS].into_iter().skip(usize::from(!is_outside)) {
        plot.add(Prop::new(lining, x).stretched([Metres::ONE, length, Metres::ONE]).painted(shade));
    }
    if plot.conditions.is_line_drawing() && number % 6 == 0 {
        plot.add(&Prop::new(&RIB, AXIS));
    }
}

const SODIUM: &Lamp = &Lamp { tint: Tint::Sodium, size: fx!(1.5), gain: fx!(2), halo: fx!(0.45) };
const WALL_MARKER: &Lamp = &Lamp { tint: Tint::Blue, size: fx!(0.75), gain: fx!(2), halo: fx!(0.5) };

/// A long lamp on each side of the vault, and a marker low on each wall.
static LAMP: Model = model(&[
    downlight(SODIUM, [350, 0, 630], 0).paired().burning(Burn::Always),
    slab([324, 376], [0, 240], 630, glowing(0xfff4d8)).paired().within(100),
    lamp(WALL_MARKER, [670, 0, 50]).paired().burning(Burn::Always).within(200),
]);
static POOLS: Model =
    model(&[light(Light::Pool, Tint::Sodium, [800, 200, 0], [1050, 1050], 20).paired().burning(Burn::Always)]);

/// Ours, and from above the other too.
fn in_each_bore(plot: &mut Plot<'_>, model: &'static Model, range: Metres) {
    let opacity = in_the_fumes(plot, range);
    for side in SIDES.into_iter().take(if plot.is_in_plan() { 2 } else { 1 }) {
        plot.add(Prop::new(model, AXIS * side).facing(side).faded(opacity));
    }
}

fn lamps(plot: &mut Plot<'_>) {
    in_each_bore(plot, &LAMP, LAMP_RANGE);
}

const LINING_CUT: Paint = glowing(0x44423c);
/// A green sign, and the way from there to the service passage.
static EMERGENCY_EXIT: Model = model(&[
    slab([-1620, -700], [-170, 170], 500, LINING_CUT).in_plan().in_colour(),
    slab([-1520, -680], [-100, 100], 500, glowing(0x204838)).in_plan().in_colour(),
    lamp(&Lamp::FLOOD.tinted(Tint::Green).sized(fx!(1.6)), [-880, 0, 500]).burning(Burn::Always).in_plan(),
    light(Light::Halo, Tint::Green, [-605, 0, 270], [180, 180], 40).burning(Burn::Always).in_elevation(),
    panel([-665, -545], [234, 306], glowing(0x18e088)),
    panel([-635, -575], [261, 279], glowing(0xe0fff0)),
]);
static FANS: Model = model(&[
    rod([120, 0, 620], [120, 400, 620], 150, glowing(0x80582c)).paired().in_plan(),
    round(&bodies::BALL, [120, 0], 85, [535, 705], graded(0x4c3c20, 0x9c7c44).with(Finish::Glowing))
        .paired()
        .in_elevation(),
    round(&bodies::BALL, [120, 0], 68, [552, 688], glowing(0x100a04)).paired().in_elevation(),
    round(&bodies::BALL, [120, 0], 22, [598, 642], glowing(0x5c4824)).paired().in_elevation(),
]);

fn fittings(plot: &mut Plot<'_>) {
    in_each_bore(plot, &EMERGENCY_EXIT, FITTING_RANGE);
    if plot.number % 2 == 1 {
        in_each_bore(plot, &FANS, FITTING_RANGE);
    }
}

const PIECE: Span = [0, 2100];
/// The hill, cut five metres up: walls, rock, and a service passage on each side.
static CUT: Model = model(&[
    wall(1480, PIECE, [0, 500], glowing(0xbc7c38)).paired(),
    wall(1480, PIECE, [0, 160], glowing(0x5e3e1c)).paired().in_colour(),
    slab([1480, 20_000], PIECE, 500, glowing(0x241c1c)).paired(),
    slab([1480, 1590], PIECE, 500, LINING_CUT).paired().in_colour(),
    slab([2190, 2610], PIECE, 500, LINING_CUT).paired().in_colour(),
    slab([2260, 2540], PIECE, 500, glowing(0x243440)).paired().in_colour(),
    rod([1480, 0, 500], [1480, 2100, 500], 20, LINING_CUT).paired(),
    slab([-1480, 1480], [1200, 1290], 500, LINING_CUT).in_colour(),
    lamp(&Lamp::FLOOD.tinted(Tint::Cool).sized(fx!(1.7)), [2400, 1050, 500]).paired().burning(Burn::Always),
]);
static SEAM: Model = model(&[sheet(OWN.with(Finish::Glowing)).in_colour()]);

fn cutaway(plot: &mut Plot<'_>) {
    /// How far out each seam in the rock is, and its colour. Each meets its fellow in the next piece.
    const SEAMS: [(i32, u32); 4] = [(19, 0x342620), (29, 0x1a1618), (35, 0x2e2428), (43, 0x342620)];
    plot.add(&Prop::central(&CUT));
    for (number, (out, rock)) in (0..).zip(SEAMS) {
        for side in SIDES {
            let corner = |end: i32, edge: i32| {
                let half = metres!(0.15) * (1 + (plot.shared_bits(end) >> (number * 8 + 2 + 2 * side) & 15) as i32);
                [(Metres::from_int(out) + half * edge) * side, metres!(21) * end, metres!(5)]
            };
            let corners = [corner(0, -1), corner(1, -1), corner(1, 1), corner(0, 1)];
            plot.add(Prop::through(&SEAM, &corners).painted(Colour::hex(rock)));
        }
    }
}

/// From above, the hill is left whole at each mouth, behind a concrete lip.
static BANK: Model = model(&[
    cuboid([1480, 20_000], [0, 1400], [0, 600], CONCRETE).paired(),
    cuboid([-1510, 1510], [0, 1400], [450, 600], CONCRETE),
    slab([-20_000, 20_000], [100, 1400], 600, matt(0x58783c).with(Finish::Snowy)).in_colour(),
]);

fn bank(plot: &mut Plot<'_>) {
    plot.add(Prop::central(&BANK).floodlit(Colour::BLACK, const { Colour::hex(0x604020) }));
    for number in -7..=7 {
        trees::plant(
            plot,
            &trees::OAK,
            [metres!(7) * number, metres!(6) + metres!(3) * (number & 1), metres!(5)],
            [6, 8],
        );
    }
}

/// A metre each way from its middle, and a metre tall.
static SLOPE: Model =
    model(&[round(&bodies::HILL, [0, 0], 100, [-2, 100], matt(0x38582c).with(Finish::Leaves).shaded(100, 70))]);

/// Wooded slopes, one behind another.
fn hillside(plot: &mut Plot<'_>) {
    /// How far behind the portal each is, its height, and half its width.
    const SLOPES: [[i32; 3]; 5] = [[280, 135, 560], [170, 86, 330], [90, 50, 190], [40, 26, 105], [10, 12, 58]];
    /// The levels of its outline at which trees stand along its crest, with their feet hidden behind it.
    const CREST: [usize; 11] = [9, 6, 4, 2, 1, 0, 1, 2, 4, 6, 9];
    /// From how far every other tree shows, and the rest.
    const RANGES: [Metres; 2] = [metres!(2400), metres!(900)];
    let outline = &bodies::HILL.outlines[0].0;
    for [behind, height, half] in SLOPES.map(|slope| slope.map(Metres::from_int)) {
        plot.restart(behind.to_int());
        let (side, shown) = (plot.side(), RANGES.map(|range| plot.conditions.presence(plot.y + behind, range)));
        for (index, level) in CREST.into_iter().enumerate().filter(|&(index, _)| shown[index % 2] > Fraction::ZERO) {
            plot.restart(behind.to_int() << 4 | index as i32);
            let edge = i32::from(outline[level][usize::from(index > CREST.len() / 2)]) - 128;
            let x = (half / 128 * edge + plot.between(-half, half) / 24) * side;
            let (kind, greens) = plot.pick(&[(&trees::PLAIN_OAK, BROADLEAF), (&trees::PLAIN_CONIFER, EVERGREEN)]);
            let mut tree = trees::tree(plot, kind, x, [12, 20], greens);
            plot.add(
                tree.faded(shown[index % 2]).ahead(behind).raised(height - height / 31 * level as i32 - metres!(8)),
            );
        }
        plot.add(Prop::central(&SLOPE).ahead(behind).stretched([half, Metres::ZERO, height]).facing(side));
    }
}

const RUBBLE: Paint = matt(0x787064);
const CREEPER: Paint = matt(0x48682c).with(Finish::Leaves);
/// A stone face with the two mouths in it, between buttresses and under the bushes that hang over it.
static FACING: Model = model(&[
    portal([0, 1900], 1000, RUBBLE).paired(),
    profile(0, 0, &[[1620, 1000], [1900, 1000], [2500, 0], [1540, 0]], RUBBLE.shaded(55, 90)).paired(),
    panel([-1900, 1900], [880, 1000], SHADE.faint(45)).within(380),
    round(&bodies::CROWN, [-1750, 0], 560, [860, 1330], CREEPER).repeated(5, [880, 0, -12]).in_colour(),
    lamp(&Lamp::INDICATOR.tinted(Tint::Green), [-1145, 0, 820]).repeated(3, [365, 0, 0]).burning(Burn::Always),
]);
static MOUTH_GLOW: Model = model(&[light(Light::Halo, Tint::Sodium, [780, 0, 300], [1500, 1000], 50).paired()]);

fn portal_face(plot: &mut Plot<'_>) {
    plot.add(Prop::central(&FACING).lit(const { Colour::hex(0x503414) }));
    plot.add(Prop::central(&MOUTH_GLOW).faded(ramp(plot.y, metres!(30), metres!(160))));
}

/// Half an ellipse on upright legs, just outside a bore.
static HOOP: Model = model(&[
    post(700, [0, 340], 50, CONCRETE).paired(),
    strut([700, 330], [610, 545], 50, CONCRETE).paired(),
    strut([615, 538], [350, 710], 50, CONCRETE).paired(),
    strut([358, 707], [0, 765], 50, CONCRETE).paired(),
]);

/// Concrete hoops stand out from each mouth, to ease the eye into the dark.
fn hood(plot: &mut Plot<'_>) {
    for x in [-AXIS, AXIS] {
        plot.add(Prop::new(&HOOP, x).lit(Colour::hex(0x402810).times(Fixed::from_int(plot.number + 1))));
    }
}

static WING_WALL: Model = model(&[sheet(RUBBLE.shaded(90, 60)).in_colour()]);
static COPING: Model = model(&[wire(45, CONCRETE)]);

/// Walls that rise on both sides as the road cuts into the hill.
fn wing_walls(plot: &mut Plot<'_>) {
    const RISE: Metres = metres!(2.3);
    for x in SIDES.map(|side| (FACE[0] - metres!(0.5)) * side) {
        let (back, near) = (metres!(-21), RISE * plot.number);
        let corners =
            [[x, back, near], [x, Metres::ZERO, near + RISE], [x, Metres::ZERO, Metres::ZERO], [x, back, Metres::ZERO]];
        plot.add(&Prop::through(&WING_WALL, &corners));
        plot.add(&Prop::through(&COPING, &corners[..2]));
    }
}
