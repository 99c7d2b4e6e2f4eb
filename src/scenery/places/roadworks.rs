//! Roadworks: warning signs, a taper of cones, an arrow lorry, and floodlit work in the closed lane.

use super::plant::{self, YELLOW};
use super::{Ground, Scenery, country};
use crate::options::Side;
use crate::scenery::furniture::signs::VERGE_EDGE;
use crate::scenery::furniture::{barriers, lighting};
use crate::scenery::prelude::*;
use crate::world::route::Closure;
use crate::world::section::{LANE_WIDTH, lane_centre};

/// How far beyond its mast a floodlight lights the road.
const POOL_REACH: Metres = metres!(21);

pub static SCENERY: Scenery = Scenery { ground: Ground::Fields, cost: fx!(1400), ..Scenery::rural(rows, 1.15) };

fn rows(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    let Some(closure) = stretch.closure() else { return };
    let closed = closure.start + Closure::TAPER;
    let masts = closed - metres!(8)..closure.end;
    country::farmland(roadside);
    roadside.every(&[&barriers::RAILS]);
    roadside.along(&SURFACING, closed + metres!(42)..closure.end - metres!(21));
    roadside.along(&POOLS, masts.start + POOL_REACH..masts.end + POOL_REACH);
    roadside.along(&WARNINGS, stretch.start + metres!(63)..closure.start);
    roadside.along(&CONES, closure.start..closure.end);
    roadside.at(&GUARD, closed + metres!(4));
    roadside.along(&WORK, closed + metres!(87)..closure.end - metres!(20));
    roadside.along(&FLOODLIGHTS, masts);
    lighting::list(roadside);
}

static SURFACING: Row = Row::every(21.0, 0.0, "surfacing", surfacing).on(Layer::Road).reaching(0, 21).in_plan();
/// Each is at the far end of its light, so that it lies under what stands in it.
static POOLS: Row = Row::every(84.0, 280.0, "floodlit road", |plot| plot.add(&in_closed_lane(plot, &POOL)))
    .on(Layer::Road)
    .reaching(34, 0);
static WARNINGS: Row = Row::every(126.0, 600.0, "warnings", warning).solid_within(1800);
static CONES: Row = Row::every(7.0, 260.0, "cones", cone);
static GUARD: Row = Row::single(1200.0, "arrow lorry", |plot| plot.add(&in_closed_lane(plot, &LORRY))).reaching(0, 9);
static WORK: Row = Row::every(84.0, 400.0, "work", |plot| plant::plant(plot, &in_closed_lane(plot, &LORRY)))
    .solid_within(960)
    .reaching(0, 9);
static FLOODLIGHTS: Row = Row::every(84.0, 1300.0, "floodlights", floodlight).reaching(0, 2);

/// The middle of the closed lane, and the way from there to the open ones.
fn closed_lane(stretch: &Stretch) -> (Metres, i32) {
    let lane = stretch.closure().map_or(1, |closure| closure.lane);
    (lane_centre(lane), if lane == 1 { 1 } else { -1 })
}

/// Under the floodlights, with the model's `x` towards the open lanes.
#[inline(never)]
fn in_closed_lane(plot: &Plot<'_>, model: &'static Model) -> Prop<'static> {
    let (x, inwards) = closed_lane(plot.stretch);
    *Prop::new(model, x).facing(inwards).lit(const { Colour::hex(0x888880) })
}

static PATCH: Model = model(&[slab([-130, 130], [0, 2100], 0, OWN.dim(80)).in_colour()]);
static POOL: Model = model(&[
    light(Light::Pool, Tint::White, [0, -1700, 0], [600, 1700], 40).in_elevation(),
    light(Light::Pool, Tint::White, [0, -1700, 0], [1500, 1700], 30).in_plan(),
]);

/// Planed, dug up, or newly laid.
fn surfacing(plot: &mut Plot<'_>) {
    let paint = plot.colour(&[0x787068, 0x886848, 0x202024, 0x202024]);
    plot.add(in_closed_lane(plot, &PATCH).painted(paint));
}

fn warning(plot: &mut Plot<'_>) {
    // The picture is mirrored where traffic keeps right.
    let on_the_left = (closed_lane(plot.stretch).1 > 0) == (plot.conditions.options.keep == Side::Left);
    plot.sign(plot.signage().roadworks[plot.number.min(3) as usize], VERGE_EDGE, (!on_the_left).into());
}

const ORANGE: Paint = matt(0xff5810).shaded(100, 75).with(Finish::Reflective);
const SLEEVE: Paint = WHITE.with(Finish::Reflective);
static CONE: Model = model(&[
    round(&bodies::TRAFFIC_CONE, [0, 0], 27, [0, 90], ORANGE).in_elevation(),
    round(&bodies::BALL, [0, 0], 42, [0, 60], ORANGE).repeated(2, [0, 350, 0]).in_plan(),
    profile(0, 0, &[[-14, 36], [-8, 66], [8, 66], [14, 36]], SLEEVE).within(84).in_elevation(),
    panel([-30, 30], [-2, 6], WHITE.dim(5)).within(60).in_elevation(),
]);
static TAPER_LAMP: Model = model(&[lamp(&Lamp::INDICATOR.sized(fx!(0.85)), [0, 0, 100]).burning(Burn::Chase)]);

fn cone(plot: &mut Plot<'_>) {
    let Some(closure) = plot.stretch.closure() else { return };
    let (lane, inwards) = closed_lane(plot.stretch);
    let x = lane + ((LANE_WIDTH - metres!(0.3)).roughly_times(closure.closed(plot.y)) - LANE_WIDTH / 2) * inwards;
    plot.add(&Prop::new(plot.signage().cone.unwrap_or(&CONE), x));
    if plot.y < closure.start + Closure::TAPER {
        // The taper's lamps flash one after another, and so lead the eye across.
        plot.add(Prop::new(&TAPER_LAMP, x).with_share(Fixed::ONE - fx!(0.07) * (plot.number % 14)));
    }
}

const BULB: &Lamp = &Lamp::INDICATOR.sized(fx!(0.75)).with_halo(fx!(0.2));
/// It stands at the end of the taper, with an arrow of lamps on its back.
static LORRY: Model = model(&[
    ARROW_LORRY,
    cuboid([-120, 120], [600, 800], [0, 290], YELLOW).in_plan(),
    cuboid([-125, 125], [0, 570], [0, 170], YELLOW.dim(70)).in_plan(),
    panel([-120, 120], [170, 460], WHITE.dim(10)).in_plan(),
    lamp(BULB, [-90, 0, 415]).repeated(5, [45, 0, -50]).burning(Burn::Arrow),
    lamp(BULB, [90, 0, 265]).repeated(2, [0, 0, 50]).burning(Burn::Arrow),
    lamp(BULB, [45, 0, 215]).repeated(2, [-45, 0, 0]).burning(Burn::Arrow),
    lamp(&Lamp::INDICATOR.sized(fx!(1.7)), [105, 0, 480]).paired().burning(Burn::Beacon),
    lamp(&Lamp::TAIL, [100, 0, 94]).paired(),
]);

/// A mast on a generator, at the outer edge of the closed lane.
static FLOODLIGHT: Model = model(&[
    post(-230, [0, 750], 14, STEEL),
    cuboid([-285, -175], [0, 180], [0, 130], YELLOW.shaded(80, 25)).within(400),
    downlight(&Lamp::FLOOD.sized(fx!(1.6)), [-230, 0, 750], 45),
]);
static SHAFT: Model =
    model(&[light(Light::Shaft, Tint::White, [-230, 0, 750], [450, 230], 16).in_elevation().within(340)]);

fn floodlight(plot: &mut Plot<'_>) {
    // From underneath, its light is all round us and has no edge.
    plot.add(in_closed_lane(plot, &SHAFT).faded(ramp(plot.y, metres!(8), metres!(24))));
    plot.add(&in_closed_lane(plot, &FLOODLIGHT));
}
