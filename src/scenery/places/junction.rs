//! A junction: direction signs, countdown markers, slip roads round a wood, an overbridge, and sometimes services.

use super::{Ground, Scenery, country};
use crate::raster::Lettering;
use crate::scenery::furniture::signs::{self, VERGE_EDGE};
use crate::scenery::furniture::{barriers, gantry, lighting, overbridge};
use crate::scenery::prelude::*;
use crate::world::route::{Lantern, SlipRoad};
use crate::world::section::{OUTER_EDGE, VERGE, lane_centre};

/// From the start of the junction.
const TO_SERVICES_SIGN: Metres = metres!(273);
const SLIP_LENGTH: Metres = metres!(21);
const HALF_SLIP: Metres = metres!(2.3);
/// From the exit's nose to the services.
const TO_SERVICES: Metres = metres!(20);

pub static SCENERY: Scenery =
    Scenery { ground: Ground::Fields, glow: Colour::hex(0x180c04), cost: fx!(1300), ..Scenery::rural(rows, 1.7) };

fn rows(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    let Some([exit, entry]) = stretch.slip_roads() else { return };
    country::farmland(roadside);
    roadside.along(&SLIP_ROADS, exit.mouth..entry.mouth);
    roadside.along(&OUTER_WOOD, exit.nose - metres!(42)..entry.nose + metres!(21));
    if stretch.has_services() {
        roadside.at(&SERVICES_SIGN, stretch.start + TO_SERVICES_SIGN);
        roadside.at(&SERVICES, exit.nose + TO_SERVICES);
    }
    roadside.along(&WOOD, exit.tail - metres!(120)..entry.tail + metres!(120));
    roadside.every(&[&RAILS]);
    for &(into, _) in roadside.conditions.options.region().country().signage.junction {
        roadside.at(&SIGNS, stretch.start + Metres::from_int(into.into()));
    }
    roadside.at(&DIRECTION_GANTRY, stretch.start + metres!(441));
    signs::marker_posts(roadside);
    roadside.at(&OVERBRIDGE, (exit.tail + entry.tail) / 2);
    lighting::list(roadside);
}

static SLIP_ROADS: Row =
    Row::every(21.0, 480.0, "slip roads", slip_road).solid_within(900).in_lengths().on(Layer::Road);
static OUTER_WOOD: Row = Row::every(10.5, 0.0, "outer wood", outer_wood).in_plan();
static SERVICES: Row = Row::single(1600.0, "services", services).reaching(20, 40).with_shadows();
static WOOD: Row = Row::every(14.0, 900.0, "slip road wood", wood).thinning();
static RAILS: Row = barriers::lengths("junction rails", rails);
static SIGNS: Row = Row::single(600.0, "junction signs", sign);
static SERVICES_SIGN: Row =
    Row::single(600.0, "services sign", |plot| plot.sign(plot.signage().services, VERGE_EDGE, plot.stretch.choice(2)));
static DIRECTION_GANTRY: Row = Row::single(900.0, "direction gantry", direction_gantry);
static OVERBRIDGE: Row =
    Row::single(1300.0, "overbridge", |plot| overbridge::overbridge(plot, 10)).solid_within(2400).reaching(8, 20);

/// Whether a junction's own land takes the place of the field that starts `y` ahead on one `side`.
#[inline(never)]
pub fn takes_the_land(stretch: &Stretch, side: i32, y: Metres) -> bool {
    let between = |[exit, entry]: [SlipRoad; 2]| (exit.nose - metres!(50)..entry.nose).contains(&y);
    let bridged = |[exit, entry]: [SlipRoad; 2]| y.dist((exit.tail + entry.tail) / 2 - metres!(12)) < metres!(36);
    stretch.slip_roads().is_some_and(|slips| side < 0 && between(slips) || bridged(slips))
}

/// The slip road that is `y` ahead, if there is one.
fn slip_at(stretch: &Stretch, y: Metres) -> Option<SlipRoad> {
    stretch.slip_roads()?.into_iter().find(|slip| slip.span().contains(&y))
}

fn rails(plot: &mut Plot<'_>) {
    let y = plot.y - metres!(5);
    if slip_at(plot.stretch, y).is_none_or(|slip| slip.offset(y) > metres!(8)) {
        plot.add(&Prop::new(&barriers::RAIL, barriers::NEAR_SIDE));
    }
    plot.add(&Prop::new(&barriers::RAIL, barriers::CENTRAL));
    barriers::far_side(plot, &barriers::RAIL);
}

fn sign(plot: &mut Plot<'_>) {
    let here = (plot.y - plot.stretch.start).to_int();
    if let Some((_, model)) = plot.signage().junction.iter().find(|(into, _)| i32::from(*into) == here) {
        plot.sign(model, VERGE_EDGE, plot.stretch.choice(2));
    }
}

fn direction_gantry(plot: &mut Plot<'_>) {
    plot.add(&Prop::new(&gantry::FRAME, lane_centre(2)));
    plot.sign(plot.signage().overhead, lane_centre(2), plot.stretch.choice(2));
}

static TARMAC: Model = model(&[sheet(WHITE.with(Finish::Tarmac)).in_colour()]);
static EDGE_LINE: Model = model(&[sheet(WHITE.with(Finish::Reflective).dim(80))]);
static STUDS: Model =
    model(&[lamp(&Lamp::STUD.sized(fx!(0.55)), [0, 0, 3]).tinted().repeated(3, [0, -700, 0]).burning(Burn::InBeam)]);
static SLIP_LAMP: Model = model(&[
    light(Light::Pool, Tint::White, [400, 0, 0], [1500, 1500], 28).tinted().in_plan(),
    post(0, [0, 800], 16, STEEL),
    lamp(&Lamp::street(Lantern::Sodium).sized(fx!(1.4)), [60, 0, 800]).tinted(),
]);

/// A length of its tarmac and lines, or of the studs across its mouth.
fn slip_road(plot: &mut Plot<'_>) {
    const HALF_LINE: Metres = metres!(0.14);
    let middle = plot.y - SLIP_LENGTH / 2;
    let Some(slip) = slip_at(plot.stretch, middle) else { return };
    if slip.alongside().contains(&middle) {
        let tint = plot.conditions.options.region().country().markings.slip_road_studs;
        return tint.into_iter().for_each(|tint| plot.add(Prop::new(&STUDS, -OUTER_EDGE).tinted(tint)));
    }
    // Lengths overlap, so that no grass shows between them.
    let ends = [-SLIP_LENGTH - metres!(2), Metres::ZERO].map(|y| (lane_centre(0) - slip.offset(plot.y + y), y));
    for (model, [left, right]) in [
        (&TARMAC, about(Metres::ZERO, HALF_SLIP)),
        (&EDGE_LINE, about(-HALF_SLIP, HALF_LINE)),
        (&EDGE_LINE, about(HALF_SLIP, HALF_LINE)),
    ] {
        let corner =
            |end: usize, aside: Metres| [(ends[end].0 + aside).min(metres!(0.6) - VERGE), ends[end].1, Metres::ZERO];
        plot.add(&Prop::through(model, &[corner(0, left), corner(1, left), corner(1, right), corner(0, right)]));
    }
    if let Some(lantern) = plot.stretch.lantern.filter(|_| plot.number % 2 == 0) {
        plot.add(Prop::new(&SLIP_LAMP, ends[1].0 - metres!(4)).tinted(Lamp::street(lantern).tint));
    }
}

/// Whether the overbridge leaves room for a tree.
fn is_clear(plot: &Plot<'_>, [exit, entry]: [SlipRoad; 2]) -> bool {
    plot.y.dist((exit.tail + entry.tail) / 2 + metres!(6)) > metres!(14)
}

/// The trees that the slip roads go behind.
fn wood(plot: &mut Plot<'_>) {
    let x = plot.between(metres!(-33), metres!(-27));
    if plot.stretch.slip_roads().is_some_and(|slips| is_clear(plot, slips)) {
        trees::plant(plot, &trees::OAK, [x, Metres::ZERO, Metres::ZERO], [8, 15]);
        trees::plant(plot, &trees::BUSH, [x + metres!(2), Metres::ZERO, Metres::ZERO], [4, 4]);
    }
}

/// Those that these hide from the road. The slip roads end under them.
fn outer_wood(plot: &mut Plot<'_>) {
    let Some(slips @ [exit, entry]) = plot.stretch.slip_roads() else { return };
    let road = lane_centre(0) - exit.offset(plot.y).min(entry.offset(plot.y));
    let is_open = !(exit.tail - metres!(32)..entry.tail + metres!(24)).contains(&plot.y);
    let is_built_on = plot.stretch.has_services() && plot.y.dist(exit.nose + TO_SERVICES + metres!(8)) < metres!(38);
    for rank in (0..6).rev().filter(|_| !is_built_on) {
        let x = metres!(-25) - metres!(10) * rank + plot.between(metres!(-2.5), metres!(2.5));
        let y = plot.between(metres!(-3), metres!(3));
        if (!is_open || x.dist(road) > metres!(9) && !plot.one_in(3)) && is_clear(plot, slips) {
            trees::plant(plot, &trees::OAK, [x, y, Metres::ZERO], [7, 12]);
        }
    }
}

const BRAND: Paint = OWN.with(Finish::Glowing);
/// A filling station's bright canopy, a restaurant, and a tall sign.
static FILLING_STATION: Model = model(&[
    slab([-6000, 1700], [-1600, 3600], 0, CONCRETE.dim(55)).in_plan().in_colour(),
    light(Light::Pool, Tint::White, [0, 0, 0], [2400, 2400], 44).in_plan(),
    rod([-1100, 2400, 70], [-1100, 2820, 70], 170, matt(0xc8ccd4)).repeated(4, [640, 0, 0]).in_plan(),
    rod([-780, 2400, 70], [-780, 2820, 70], 170, matt(0xa02424)).repeated(2, [1280, 0, 0]).in_plan(),
    glazed([-5900, -1700], [0, 1800], [0, 650], [42, 43], matt(0x987860)),
    light(Light::Haze, Tint::White, [0, 0, 250], [2000, 700], 50).in_elevation(),
    panel([-725, -675], [0, 500], WHITE).repeated(3, [700, 0, 0]),
    panel([-760, -640], [0, 190], OWN).repeated(3, [700, 0, 0]),
    lamp(&Lamp::FLOOD.sized(fx!(1.2)), [-500, 0, 480]).repeated(3, [700, 0, 0]).in_elevation(),
    cuboid([-1100, 1100], [0, 1400], [500, 630], BRAND),
    slab([-1020, 1020], [80, 1320], 630, WHITE.dim(80)).in_plan().in_colour(),
    post(1500, [0, 1400], 60, WHITE.dim(40)),
    panel([1180, 1820], [1240, 1560], BRAND.dim(80)),
    words([1500, 1400], [560, 280], Lettering::Painted, glowing(0xffffff)).within(800),
]);

fn services(plot: &mut Plot<'_>) {
    let brand = plot.pick(&[Tint::Green, Tint::Red, Tint::Gold, Tint::Blue]).colour();
    let mut station = Prop::new(&FILLING_STATION, metres!(-41));
    station.painted(brand).lit(const { Colour::hex(0x606060) }).tinted(Tint::Warm).with_share(Fraction::ONE);
    plot.add(station.saying(&[plot.signage().fuel]));
}
