//! A road that crosses over ours, on an embankment, with traffic of its own.

use crate::scenery::prelude::*;

const DECK: Metres = metres!(6.9);
/// From the central reservation to the abutment on the far side, and on ours, where there is room for a railway.
const ABUTMENTS: [Metres; 2] = [metres!(24), metres!(-30)];
/// From the middle of the bridge to where its road starts down, and to where that is back on the ground.
const RAMP: [Metres; 2] = [metres!(59), metres!(133)];
/// One that is nearer than this would hide the road from a stand, and is left out. A stand never moves, so it cannot pop.
const IN_THE_WAY: Metres = metres!(75);
/// The middle of the span.
const MIDDLE: Metres = metres!(-3);
const WIDTH: Span = [0, 1200];
const GRASS: Paint = matt(0x486434).with(Finish::Snowy);
const ROAD: Paint = WHITE.with(Finish::Tarmac);
const PAINTS: &[u32] = &[0xe0e0e0, 0xb02820, 0x2858a8, 0x787c88];

static SPAN: Model = model(&[cuboid([-2900, 2900], WIDTH, [560, 690], CONCRETE.shaded(100, 70))]);
/// These two are measured from the top of the deck. From close by, its underside would be one flat grey without beams.
static BEAMS: Model = model(&[cuboid([-2700, 2700], [960, 1010], [-170, -130], CONCRETE.shaded(15, 70))
    .repeated(4, [0, -240, 0])
    .within(100)
    .in_colour()]);
static CARRIAGEWAY: Model =
    model(&[slab([-2900, 2900], [200, 1000], 0, ROAD), rod([-5900, 600, 0], [5900, 600, 0], 15, WHITE)]);

/// Three columns under a crosshead. Shade down one side makes each round.
static PIER: Model = model(&[
    cuboid([-40, 40], WIDTH, [460, 560], CONCRETE.dim(70)).in_elevation(),
    cuboid([-40, 40], [1050, 1050], [0, 460], CONCRETE.shaded(55, 100)).repeated(3, [0, -500, 0]).in_elevation(),
    cuboid([12, 40], [1050, 1050], [0, 460], SHADE.faint(40)).repeated(3, [0, -500, 0]).within(200).in_elevation(),
]);

/// It reaches outwards. A wing wall breaks up the grass, which alone is a black slab at night.
static ABUTMENT: Model = model(&[
    cuboid([0, 150], WIDTH, [0, 560], CONCRETE.dim(80)).in_elevation(),
    profile(0, 0, &[[140, -30], [140, 690], [3200, 690], [10600, -30]], GRASS.dim(80)).in_elevation(),
    profile(0, 0, &[[140, -30], [140, 690], [240, 690], [1140, -30]], CONCRETE.dim(55)).in_elevation(),
    face(&[[140, 2000, 0], [10600, 1200, 0], [3200, 1200, 690], [140, 1200, 690]], GRASS.dim(90)).in_plan(),
    face(&[[140, -800, 0], [10600, 0, 0], [3200, 0, 690], [140, 0, 690]], GRASS.dim(72)).in_plan(),
    slab([140, 3200], WIDTH, 690, GRASS).in_plan(),
    face(&[[3180, 200, 690], [10600, 200, 0], [10600, 1000, 0], [3180, 1000, 690]], ROAD).in_plan(),
    slab([140, 3200], [200, 1000], 690, ROAD).in_plan(),
]);

static PARAPET: Model = model(&[
    panel([-4600, 4600], [690, 780], CONCRETE.dim(50).faint(30)).in_elevation(),
    strut([-4600, 780], [4600, 780], 14, CONCRETE.dim(50)),
    lamp(&Lamp::street(crate::world::route::Lantern::Sodium).sized(fx!(1.3)), [-5200, 1100, 1290])
        .repeated(5, [2600, 0, 0])
        .in_plan(),
]);

/// Each heads to the right.
const fn vehicle(half: i16, height: i16) -> [Part; 4] {
    [
        cuboid([-half, half], [-85, 85], [20, 95], OWN),
        cuboid([60 - half, half - 120], [-75, 75], [90, height], OWN.dim(70)),
        lamp(&const { Lamp::TAIL.tinted(Tint::Warm) }, [half, 0, 70]),
        lamp(&Lamp::TAIL, [-half, 0, 70]),
    ]
}

static CAR: Model = model(&vehicle(220, 145));
static LORRY: Model = model(&vehicle(500, 370));

/// `vehicles` is how many are on its road.
pub fn overbridge(plot: &mut Plot<'_>, vehicles: i32) {
    let (traffic_bits, glow) = (plot.bits(), const { Colour::hex(0x302010) });
    let is_under_a_stand = plot.conditions.eye_height > DECK;
    if is_under_a_stand && plot.y < IN_THE_WAY {
        return;
    }
    let is_from_above = plot.is_in_plan() || is_under_a_stand;
    let span = |plot: &mut Plot<'_>, side: &'static Model| {
        plot.add(Prop::new(&SPAN, MIDDLE).lit(glow));
        plot.add(Prop::new(side, MIDDLE).raised(DECK).lit(glow));
    };
    if !is_from_above {
        traffic(plot, traffic_bits, vehicles, false);
        span(plot, &BEAMS);
    }
    plot.add(&Prop::central(&PIER));
    for (x, side) in ABUTMENTS.into_iter().zip(SIDES) {
        plot.add(Prop::new(&ABUTMENT, x).facing(side).lit(glow));
    }
    if is_from_above {
        span(plot, &CARRIAGEWAY);
        traffic(plot, traffic_bits, vehicles, true);
    }
    for (x, side) in ABUTMENTS.into_iter().zip(SIDES) {
        // They stand at the foot of the bank.
        let y = metres!(-7);
        for out in [metres!(38), metres!(25)] {
            trees::plant(plot, &trees::OAK, [x + out * side, y, Metres::ONE], [12, 16]);
        }
        trees::plant(plot, &trees::BUSH, [x + metres!(13) * side, y, metres!(-0.3)], [3, 5]);
    }
    plot.add(&Prop::new(&PARAPET, MIDDLE));
}

fn traffic(plot: &mut Plot<'_>, mut bits: u32, vehicles: i32, is_from_above: bool) {
    const END: Metres = metres!(110);
    for (number, &way) in (0..vehicles).zip(SIDES.iter().cycle()) {
        bits = crate::math::hash(bits, 0);
        let progress = plot.phase(hertz!(0.0625)).fraction() + Fixed::ONE * number / vehicles;
        let out = END * ((progress + Fraction::from_hash(bits) / 12).frac() * 2 - Fixed::ONE) * way;
        let y = if is_from_above { metres!(6) + metres!(1.9) * way } else { metres!(3) };
        let mut prop = Prop::new(if bits >> 16 & 3 == 0 { &LORRY } else { &CAR }, MIDDLE + out);
        prop.ahead(y).raised(DECK * ramp(out.abs(), RAMP[1], RAMP[0])).facing(way).lit(const { Colour::hex(0x604020) });
        plot.add(prop.painted(Colour::hex(PAINTS[bits as usize >> 30])).faded(ramp(out.abs(), END, END - metres!(12))));
    }
}
