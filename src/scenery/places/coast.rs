//! The coast: an unlit road between chalk cliffs and the sea, with stacks, a lighthouse and a harbour.

use super::{Ground, Horizon, Scenery, bridge};
use crate::scenery::cliffs;
use crate::scenery::furniture::barriers;
use crate::scenery::prelude::*;

const CHALK: Colour = Colour::hex(0xf0ecdc);

pub static SCENERY: Scenery = Scenery {
    rows,
    ground: Ground::Shore,
    horizon: Horizon::Sea,
    glow: Colour::hex(0x020c14),
    altitude: fx!(1.7),
    cost: fx!(1200),
};

fn rows(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    roadside.every(&[&WAVES, &BEACH, &STACKS, &CLIFFS, &barriers::RAILS]);
    roadside.along(&LIGHTHOUSES, stretch.start + metres!(760)..stretch.end);
    roadside.along(&HARBOURS, stretch.start + metres!(1400)..stretch.end - metres!(200));
}

static WAVES: Row = Row::every(14.0, 260.0, "swell", |plot| bridge::crests(plot, &[-1, -1])).on(Layer::Land).thinning();
static BEACH: Row = Row::every(21.0, 0.0, "beach", beach).in_lengths().on(Layer::Land).in_plan();
static CLIFFS: Row = Row::every(21.0, 560.0, "cliffs", cliff).in_lengths().tall(50);
static STACKS: Row = Row::every(276.0, 1800.0, "stacks", stack).tall(40);
static LIGHTHOUSES: Row = Row::every(1932.0, 3000.0, "lighthouses", lighthouse).tall(50);
static HARBOURS: Row = Row::every(1932.0, 1500.0, "harbours", harbour).solid_within(3300).reaching(70, 20).tall(20);

fn cliff(plot: &mut Plot<'_>) {
    let heights = [-cliffs::LENGTH, Metres::ZERO];
    let heights = heights.map(|back| cliffs::height(plot.stretch, plot.y + back, metres!(25), metres!(9)));
    cliffs::face(plot, 1, heights, CHALK, &cliffs::Growth(&trees::BUSH, [2, 5]));
}

static SAND: Model = model(&[sheet(OWN).in_colour()]);

/// Shallows, the surf that runs up and down them, and sand.
fn beach(plot: &mut Plot<'_>) {
    const BANDS: [(i32, u32); 3] = [(33, 0x4890a8), (26, 0xe8f0f0), (24, 0xb8a478)];
    for (out, colour) in BANDS {
        let [near, far] = [-1, 0].map(|end| {
            let wash = (plot.phase(hertz!(0.15)) + Turns(plot.shared_bits(end))).sin();
            Metres::of(wash * (out - 20) / 4) - Metres::from_int(out)
        });
        let (wall, back, level) = (metres!(-12), metres!(-21.5), Metres::ZERO);
        let corners = [[near, back, level], [far, level, level], [wall, level, level], [wall, back, level]];
        plot.add(Prop::through(&SAND, &corners).painted(Colour::hex(colour)));
    }
}

static STACK: Model = model(&[
    round(&bodies::FLAME, [0, 0], 520, [-900, 2000], graded(0xd8d4c0, 0x606870)).in_plan().in_colour(),
    profile(
        0,
        0,
        &[[-240, 2000], [200, 1880], [390, 900], [620, 0], [-560, 0], [-420, 1100]],
        graded(0xd8d4c0, 0x606870),
    )
    .in_elevation(),
    profile(0, 0, &[[-1100, 760], [-800, 620], [-640, 0], [-1380, 0]], graded(0xa8a898, 0x505860)).in_elevation(),
]);

fn stack(plot: &mut Plot<'_>) {
    let (x, size, side) = (plot.mostly_low(metres!(-55), metres!(-320)), plot.between(fx!(0.4), fx!(1.2)), plot.side());
    plot.add(Prop::new(&STACK, x).scaled(size).facing(side));
}

const LANTERN: Spot = [0, 0, 3650];
static LIGHTHOUSE: Model = model(&[
    round(&bodies::MOUND, [0, 0], 1700, [0, 700], graded(0x787870, 0x383c40)),
    profile(0, 0, &[[-230, 3400], [230, 3400], [400, 600], [-400, 600]], WHITE).in_elevation(),
    profile(0, 0, &[[-262, 2900], [262, 2900], [296, 2350], [-296, 2350]], BAND).in_elevation(),
    profile(0, 0, &[[-328, 1800], [328, 1800], [362, 1250], [-362, 1250]], BAND).in_elevation(),
    round(&bodies::CYLINDER, [0, 0], 340, [600, 3400], WHITE).in_plan(),
    panel([-330, 330], [3380, 3480], BAND.dim(40)).in_elevation(),
    panel([-170, 170], [3480, 3800], glowing(0xffe8b0)).in_elevation(),
    profile(0, 0, &[[0, 4050], [250, 3800], [-250, 3800]], BAND).in_elevation(),
    lamp(&Lamp::FLOOD.tinted(Tint::Warm).sized(fx!(7)), LANTERN),
    light(Light::Reflection, Tint::Warm, [0; 3], [500, 3000], 50),
]);
const BAND: Paint = matt(0xd02820);
/// A metre long, and brightest near the lantern.
static BEAM: Model = model(&[
    light(Light::Haze, Tint::Warm, [52, 0, 0], [52, 100], 24),
    light(Light::Haze, Tint::Warm, [22, 0, 0], [24, 45], 40),
]);

/// Its beam swings from side to side, and is short and broad as it comes round to us.
fn lighthouse(plot: &mut Plot<'_>) {
    const X: Metres = metres!(-48);
    const REACH: Metres = metres!(190);
    plot.add(
        Prop::new(&LIGHTHOUSE, X).floodlit(const { Colour::hex(0x787060) }, const { Colour::hex(0x202830) }).towering(),
    );
    let way = Vec2::towards(plot.phase(hertz!(0.1)));
    let (length, width) = (REACH * way.x.abs() + metres!(12), metres!(7) + metres!(4) * way.y);
    let mut beam = Prop::new(&BEAM, X);
    beam.stretched([length, Metres::ZERO, width]).facing(way.x.sign()).raised(metres!(36.5)).towering();
    // It goes out as it changes sides, and from close by, where it would fill the sky.
    plot.add(beam.faded(ramp(way.x.abs(), fx!(0), fx!(0.2)).min(ramp(plot.y, metres!(80), metres!(220)))));
}

const QUAY_LAMP: &Lamp = &Lamp::FLOOD.tinted(Tint::Sodium);
/// A mole that runs out to sea, with a green light at its end.
static MOLE: Model = model(&[
    cuboid([-17_000, -2200], [0, 1400], [0, 200], CONCRETE.dim(60)),
    lamp(QUAY_LAMP, [-3000, 0, 700]).repeated(7, [-2000, 0, 0]),
    light(Light::Reflection, Tint::Sodium, [-3000, 0, 0], [150, 1300], 60).repeated(7, [-2000, 0, 0]),
    lamp(&Lamp::OBSTRUCTION.tinted(Tint::Green), [-16_800, 0, 900]).burning(Burn::Obstruction),
]);
static COTTAGE: Model = model(&[
    glazed([-450, 450], [300, 1100], [200, 880], [28, 30], OWN),
    face(&[[-500, 270, 880], [-380, 700, 1200], [380, 700, 1200], [500, 270, 880]], matt(0x585460).with(Finish::Snowy)),
]);
static SMACK: Model = model(&[
    profile(0, 0, &[[-520, 170], [600, 230], [430, 0], [-460, 0]], OWN).in_elevation(),
    face(&[[-520, -170, 0], [300, -170, 0], [600, 0, 0], [300, 170, 0], [-520, 170, 0]], OWN).in_plan(),
    cuboid([-380, -80], [-100, 100], [170, 400], WHITE),
    post(120, [200, 1000], 18, WHITE).within(600),
    lamp(&Lamp::STUD.sized(fx!(1.2)), [120, 0, 1000]),
]);

/// Painted cottages on a quay, and the boats that lie in front of them.
fn harbour(plot: &mut Plot<'_>) {
    const PAINTS: &[u32] = &[0xf0e8d8, 0xe8a098, 0x88b8d8, 0xf0d070, 0x98c8a8];
    const LAMPLIGHT: Colour = Colour::hex(0x805830);
    plot.add(Prop::central(&MOLE).lit(LAMPLIGHT));
    for (model, count) in [(&COTTAGE, 7), (&SMACK, 4)] {
        for number in (0..count).rev() {
            let (mut prop, size) =
                (Prop::new(model, metres!(-30) - metres!(10.5) * number), plot.between(fx!(0.85), fx!(1.2)));
            if count == 4 {
                prop.at = [metres!(-44) - metres!(17) * number, metres!(-16) * (4 - number), Metres::ZERO];
            }
            prop.scaled(size).painted(plot.colour(PAINTS)).seeded(plot.bits()).with_share(fx!(0.6));
            plot.add(prop.tinted(Tint::Gold).floodlit(const { Colour::hex(0x302820) }, LAMPLIGHT));
        }
    }
}
