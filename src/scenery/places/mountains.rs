//! Mountains: an unlit road on a ledge, between a rock cutting and a valley with a town and a viaduct in it.

use super::{Ground, Horizon, Scenery};
use crate::scenery::furniture::barriers;
use crate::scenery::prelude::*;
use crate::scenery::trees::EVERGREEN;
use crate::scenery::{cliffs, town};

pub static SCENERY: Scenery =
    Scenery { ground: Ground::Valley, horizon: Horizon::Peaks, cost: fx!(1200), ..Scenery::rural(rows, 1.55) };

fn rows(roadside: &mut Roadside<'_, '_>) {
    roadside.every(&[&TOWNS, &VIADUCTS, &WOODS, &SLOPES, &CUTTING, &barriers::RAILS]);
}

static CUTTING: Row = Row::every(21.0, 500.0, "rock cutting", cutting).in_lengths().tall(50);
static SLOPES: Row = Row::every(14.0, 0.0, "wooded slopes", slope).on(Layer::Water).in_plan();
static WOODS: Row = Row::every(138.0, 1300.0, "valley woods", wood).in_elevation().thinning();
static TOWNS: Row = Row::every(966.0, 2400.0, "valley towns", valley_town).reaching(0, 400).in_elevation();
static VIADUCTS: Row = Row::every(1288.0, 2200.0, "viaducts", viaduct).on(Layer::Water).reaching(0, 8);

/// Where it is nothing, the valley lies on both sides.
fn cutting_height(stretch: &Stretch, y: Metres) -> Metres {
    cliffs::height(stretch, y, metres!(14), metres!(16))
}

/// It points round the rock, and shines in our beam.
static CHEVRON: Model = model(&[
    panel([-45, 45], [80, 180], matt(0xf0c818).with(Finish::Reflective)).within(260),
    strut([-20, 168], [20, 130], 17, SHADE).within(130).in_elevation(),
    strut([-20, 92], [20, 130], 17, SHADE).within(130).in_elevation(),
]);

fn cutting(plot: &mut Plot<'_>) {
    let heights = [-cliffs::LENGTH, Metres::ZERO].map(|back| cutting_height(plot.stretch, plot.y + back));
    if heights[0] + heights[1] > Metres::ZERO {
        cliffs::face(
            plot,
            -1,
            heights,
            const { Colour::hex(0xb89878) },
            &cliffs::Growth(&trees::PLAIN_CONIFER, [8, 14]),
        );
    }
    if plot.number % 16 < 5 {
        plot.add(&Prop::new(&CHEVRON, barriers::near_side(plot) - metres!(0.3)));
    }
}

/// Treetops, far under the road.
fn slope(plot: &mut Plot<'_>) {
    for rank in -6..=6 {
        let x = metres!(15) * rank + plot.between(metres!(-5), metres!(5));
        let mut fir = trees::tree(plot, &trees::PLAIN_CONIFER, x, [13, 20], EVERGREEN);
        let y = plot.between(metres!(-5), metres!(5));
        if rank > 0 || rank < 0 && cutting_height(plot.stretch, plot.y) == Metres::ZERO {
            plot.add(fir.ahead(y));
        }
    }
}

/// A low, wooded rise on the valley's floor, on each side that is open.
fn wood(plot: &mut Plot<'_>) {
    for side in SIDES.into_iter().take(if cutting_height(plot.stretch, plot.y) < metres!(3) { 2 } else { 1 }) {
        let (half, height) = (plot.between(metres!(25), metres!(70)), plot.between(metres!(2), metres!(7)));
        let x = (half + plot.between(metres!(30), metres!(200))) * side;
        plot.add(Prop::new(&WOOD, x).stretched([half, Metres::ZERO, height]).facing(side));
    }
}

fn valley_town(plot: &mut Plot<'_>) {
    let x = plot.between(metres!(230), metres!(330));
    town::lights(plot, x, metres!(130));
}

const STONE: Paint = graded(0xc8b8a0, 0x787880);
/// In decimetres. Each pier flares to meet the next in an arch.
static VIADUCT: Model = model(&[
    profile(
        0,
        0,
        &[
            [-131, 400],
            [131, 400],
            [131, 372],
            [66, 350],
            [28, 286],
            [34, 0],
            [-34, 0],
            [-28, 286],
            [-66, 350],
            [-131, 372],
        ],
        STONE,
    )
    .repeated(9, [260, 0, 0])
    .in_elevation()
    .in_colour(),
    slab([-131, 2211], [0, 80], 100, STONE).in_plan(),
    lamp(&Lamp::FLOOD.tinted(Tint::Sodium).sized(fx!(2.4)), [0, 0, 430]).repeated(9, [260, 0, 0]).in_elevation(),
]);
/// A metre each way and a metre tall.
static WOOD: Model = model(&[round(&bodies::MOUND, [0, 0], 100, [0, 100], FIRS).in_elevation().in_colour()]);
const FIRS: Paint = matt(0x405c44).with(Finish::Leaves);
const GRANITE: Paint = graded(0x787078, 0x404048);
/// Likewise: a bluff with a lit face, and firs on its shoulder and round its foot.
static SPUR: Model = model(&[
    round(&bodies::SPIRE, [-58, 0], 9, [36, 78], FIRS).repeated(3, [14, 0, 17]).in_elevation().in_colour(),
    profile(
        0,
        0,
        &[[-100, 0], [-62, 44], [-40, 60], [-22, 92], [4, 100], [22, 88], [48, 84], [60, 46], [100, 0]],
        GRANITE,
    )
    .in_elevation()
    .in_colour(),
    profile(
        0,
        0,
        &[[-22, 92], [4, 100], [10, 72], [-6, 52], [2, 20], [-30, 40], [-40, 60]],
        graded(0xe0c8a8, 0x585058).with(Finish::Snowy),
    )
    .in_elevation()
    .in_colour(),
    round(&bodies::MOUND, [-20, 0], 100, [0, 34], FIRS).in_elevation().in_colour(),
]);

/// A railway's, which strides across the valley from one spur to another.
fn viaduct(plot: &mut Plot<'_>) {
    const SPURS: [(Metres, Metres); 2] = [(metres!(88), metres!(62)), (metres!(400), metres!(130))];
    let lights = const { [Colour::hex(0x684828), Colour::hex(0x181820)] };
    plot.add(Prop::new(&VIADUCT, metres!(130)).scaled(fx!(10)).floodlit(lights[0], lights[1]).towering());
    for (x, half) in SPURS {
        let (size, [high, low]) = ([half, Metres::ZERO, metres!(20) + (half >> 1)], cliffs::MOONLIGHT);
        plot.add(Prop::new(&SPUR, x).stretched(size).floodlit(high, low));
    }
}
