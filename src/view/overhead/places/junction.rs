//! A junction: slip roads that curve away into a wood, an overbridge with its own traffic, and sometimes services.

use super::{OverheadScenery, country};
use crate::math::units::Metres;
use crate::math::{Fraction, Turns, Vec2, lerp};
use crate::raster::{Colour, Tint};
use crate::view::overhead::plots::SIDES;
use crate::view::overhead::road::{CONCRETE, PIECE, STEEL};
use crate::view::overhead::solids::{Cuboid, about};
use crate::view::overhead::{GRASS, Overhead};
use crate::world::route::{SlipRoad, Stretch};
use crate::world::section::{OUTER_EDGE, VERGE, lane_centre};

const HALF_SLIP: Metres = metres!(2.6);
const DECK: Metres = metres!(6.5);

pub static SCENERY: OverheadScenery =
    OverheadScenery { ground, surface, standing, altitude: fx!(1.7), glow: Colour::hex(0x180c04) };

/// Where the fields on our side give way to the junction's own land.
pub fn takes_the_land(stretch: &Stretch, side: i32, y: Metres) -> bool {
    let between = |[exit, entry]: [SlipRoad; 2]| (exit.nose - metres!(50)..entry.nose).contains(&y);
    let bridged = |[exit, entry]: [SlipRoad; 2]| y.dist((exit.tail + entry.tail) / 2 - metres!(21)) < metres!(30);
    stretch.slip_roads().is_some_and(|slips| side < 0 && between(slips) || bridged(slips))
}

fn ground(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    country::ground(view, stretch);
    let (tarmac, paint) = (view.tarmac(), view.air.lighting.level + view.spill(stretch, metres!(20)));
    let shaded = !view.air.one_bit;
    let verge = view.air.lighting.ground(GRASS.times(fx!(0.75)), Fraction::ONE);
    for slip in stretch.slip_roads().into_iter().flatten() {
        for piece in view.plots_along(stretch, slip.span(), PIECE, Metres::ZERO) {
            let along = [piece.y, piece.y + PIECE];
            let lines = [view.crossline(along[0], Metres::ZERO), view.crossline(along[1], Metres::ZERO).lapped()];
            let edge =
                |aside: Metres| [0, 1].map(|end| lines[end].at(lane_centre(0) - slip.offset(along[end]) + aside));
            for (half, colour) in
                [(HALF_SLIP + metres!(1.5), verge), (HALF_SLIP, tarmac)].into_iter().filter(|_| shaded)
            {
                let [left, right] = [edge(-half), edge(half)];
                view.air.hazy_quad(&[left[0], left[1], right[1], right[0]], colour);
            }
            for [from, to] in [edge(metres!(-2)), edge(metres!(2))] {
                view.stroke(from, to, metres!(0.2) * lines[0].scale, paint);
            }
        }
    }
}

/// Green studs across each mouth, and lamps along each slip road.
fn surface(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    let level = view.air.lamps.level;
    for slip in stretch.slip_roads().into_iter().flatten() {
        for stud in view.plots_along(stretch, slip.alongside(), metres!(7), Metres::ZERO) {
            view.dot(&view.crossline(stud.y, Metres::ZERO), -OUTER_EDGE, Tint::Green, level * fx!(0.6));
        }
        for lamp in view.plots_along(stretch, slip.span(), metres!(42), metres!(36)) {
            let y = lamp.y + PIECE;
            let x = lane_centre(0) - slip.offset(y) - metres!(3);
            view.pool(x + metres!(3), y, metres!(15), Tint::Sodium, level * fx!(0.3));
            view.lamp([x, y, metres!(8)], metres!(0.6), Tint::Sodium, level);
        }
    }
}

fn standing(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    country::standing(view, stretch);
    let Some([exit, entry]) = stretch.slip_roads() else { return };
    let bridge = (exit.tail + entry.tail) / 2;
    let services = stretch.has_services().then_some(exit.nose + metres!(20));
    for row in view.plots_along(stretch, exit.nose - metres!(42)..entry.nose + metres!(21), metres!(10.5), metres!(12))
    {
        let road = lane_centre(0) - exit.offset(row.y).min(entry.offset(row.y));
        // The slip roads end under the trees.
        let open = !(exit.tail - metres!(32)..entry.tail + metres!(24)).contains(&row.y);
        for rank in (0..6).rev() {
            let tree = row.part(rank);
            let x = -metres!(25) - metres!(10) * rank + tree.between(0, metres!(-2.5), metres!(2.5));
            let built_on = services.is_some_and(|y| y.dist(row.y) < metres!(34)) || row.y.dist(bridge) < metres!(11);
            if !built_on && (!open || x.dist(road) > metres!(9) && !tree.one_in(3, 1)) {
                let (radius, leaves) =
                    (tree.between(2, metres!(4), metres!(6.6)), Colour::hex(tree.pick(3, &country::LEAVES)));
                let y = row.y + tree.between(4, metres!(-3), metres!(3));
                view.tree(x, y, radius, tree.choice(5), leaves, view.spill(stretch, x / 2).times(fx!(0.5)));
            }
        }
    }
    if view.sees(Metres::ZERO, bridge, metres!(24)) {
        overbridge(view, stretch, bridge);
    }
    if let Some(y) = services.filter(|&y| view.sees(metres!(-41), y, metres!(44))) {
        filling_station(view, stretch, y);
    }
    for y in [stretch.start + metres!(441), entry.mouth + metres!(63)] {
        if view.sees(Metres::ZERO, y, metres!(10)) {
            let sign = Cuboid::plain(
                [-VERGE, metres!(-2)],
                about(y, metres!(0.4)),
                metres!(10),
                Colour::hex(0x1858d0),
                view.by_night(Colour::WHITE),
            );
            view.cuboid(&Cuboid { heights: [metres!(6.4), metres!(10)], roof: STEEL, ..sign });
        }
    }
}

#[inline(never)]
fn overbridge(view: &mut Overhead<'_, '_>, stretch: &Stretch, y: Metres) {
    let (level, light) = (view.air.lamps.level, view.by_night(Colour::hex(0x906030)));
    let deck = Cuboid::plain(about(Metres::ZERO, view.reach), about(y, metres!(6)), DECK, CONCRETE, light);
    view.cuboid(&Cuboid { heights: [DECK - metres!(1.4), DECK], ..deck });
    view.slab(deck.x, about(y, metres!(4)), DECK, view.tarmac() + light.times(fx!(0.15)));
    view.rod([deck.x[0], y, DECK], [deck.x[1], y, DECK], metres!(0.15), view.air.lighting.level + light);
    for number in 0..6 {
        let (way, bits) = (SIDES[number % 2], stretch.choice(30 + number as u32));
        let progress =
            view.air.lamps.time.phase(hertz!(0.0625)) + Turns::of(fx!(1.0 / 6.0) * number as i32) + Turns(bits >> 3);
        let (x, lane) = (lerp(metres!(-110), metres!(110), progress.fraction()) * way, y + metres!(1.9) * way);
        let paint = Colour::hex([0xe8e8ec, 0xc02424, 0x2450b0, 0x9098a4][bits as usize % 4]);
        let car = Cuboid::plain(about(x, metres!(2.2)), about(lane, metres!(0.85)), DECK + metres!(1.2), paint, light);
        let line = view.crossline(lane, DECK + metres!(0.6));
        let nose = line.at(x + metres!(2) * way);
        if level > Fraction::ZERO && !view.air.one_bit {
            view.air.sketch.beam(
                nose,
                Vec2::new((line.at(x + metres!(16) * way) - nose).x, pixels!(0)),
                Tint::Warm,
                level / 2,
            );
        }
        view.cuboid(&Cuboid { heights: [DECK, car.heights[1]], ..car });
        view.dot(&line, x + metres!(2.2) * way, Tint::Warm, level);
        view.dot(&line, x - metres!(2.2) * way, Tint::Red, level);
    }
    for number in -2..=2 {
        view.lamp([metres!(26) * number, y + metres!(5), DECK + metres!(6)], metres!(0.42), Tint::Sodium, level);
    }
}

/// A bright canopy on a forecourt, and a restaurant beyond.
#[inline(never)]
fn filling_station(view: &mut Overhead<'_, '_>, stretch: &Stretch, y: Metres) {
    let (level, light) = (view.air.lamps.level, view.by_night(Colour::hex(0xb0b0b0)));
    let brand = [Tint::Green, Tint::Red, Tint::Gold, Tint::Blue][stretch.choice(5) as usize % 4].colour();
    view.slab(
        [metres!(-62), metres!(-24)],
        about(y, metres!(28)),
        Metres::ZERO,
        view.lit(CONCRETE, Colour::BLACK).times(fx!(0.6)),
    );
    view.pool(metres!(-40), y - metres!(8), metres!(24), Tint::White, level * fx!(0.5));
    view.cuboid(&Cuboid::plain(
        [metres!(-56), metres!(-32)],
        about(y + metres!(19), metres!(6)),
        metres!(6),
        Colour::hex(0x987860),
        light,
    ));
    for bay in 0..8 {
        let paint = Colour::hex([0xe8e8ec, 0xc02424, 0x2450b0, 0x484c58][stretch.choice(40 + bay) as usize % 4]);
        view.slab(
            about(metres!(-52) + metres!(3.2) * bay as i32, metres!(0.9)),
            about(y + metres!(7), metres!(2.1)),
            metres!(1),
            view.lit(paint, light),
        );
    }
    let canopy = [metres!(-50), metres!(-30)];
    view.slab(
        canopy,
        about(y - metres!(10), metres!(6)),
        metres!(6),
        brand.under(view.air.lighting.level + light + light),
    );
    view.slab(
        about(metres!(-40), metres!(9.2)),
        about(y - metres!(10), metres!(5.2)),
        metres!(6),
        view.lit(Colour::WHITE, light.times(fx!(0.3))),
    );
}
