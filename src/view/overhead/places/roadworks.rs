//! Roadworks: a taper of cones, an arrow lorry, and floodlit work in the closed lane.

use super::{OverheadScenery, country};
use crate::math::units::Metres;
use crate::math::{Fraction, Turns, Vec2};
use crate::raster::{Colour, Tint};
use crate::view::overhead::Overhead;
use crate::view::overhead::plots::Parcel;
use crate::view::overhead::road::{PIECE, STEEL};
use crate::view::overhead::solids::{Cuboid, about};
use crate::world::route::{Closure, Stretch};
use crate::world::section::{LANE_WIDTH, lane_centre};

const CONE_SPACING: Metres = metres!(3.5);
const SITE_SPACING: Metres = metres!(52.5);
const PLANT_YELLOW: Colour = Colour::hex(0xf0a818);
const FLOODLIGHT: Colour = Colour::hex(0xa0a098);

pub static SCENERY: OverheadScenery =
    OverheadScenery { ground: country::ground, surface, standing, altitude: fx!(1.15), glow: Colour::BLACK };

/// The middle of the closed lane, and the way from there to the open ones.
fn closed_lane(closure: &Closure) -> (Metres, i32) {
    (lane_centre(closure.lane), if closure.lane == 1 { 1 } else { -1 })
}

fn works(closure: &Closure) -> core::ops::Range<Metres> {
    closure.start + Closure::TAPER + metres!(42)..closure.end - metres!(21)
}

fn surface(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    let Some(closure) = stretch.closure() else { return };
    let (lane, _) = closed_lane(&closure);
    for piece in view.plots_along(stretch, works(&closure), PIECE, Metres::ZERO) {
        // Planed, dug up, or newly laid.
        let colour = view.lit(
            Colour::hex(piece.pick(0, &[0x787068, 0x886848, 0x202024, 0x202024])),
            view.by_night(FLOODLIGHT).times(fx!(0.4)),
        );
        view.slab(about(lane, metres!(1.3)), [piece.y, piece.y + PIECE], Metres::ZERO, colour);
    }
    let level = view.air.lamps.level;
    for site in view.plots_along(stretch, works(&closure), SITE_SPACING, metres!(19)) {
        view.pool(lane, site.y, metres!(17), Tint::White, level * fx!(0.3));
        view.air.add_local_light(view.at(lane, site.y), view.by_night(FLOODLIGHT));
    }
}

fn standing(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    country::standing(view, stretch);
    let Some(closure) = stretch.closure() else { return };
    let (lane, inwards) = closed_lane(&closure);
    let orange = Colour::hex(0xff5810).under(view.air.lighting.level + view.by_night(FLOODLIGHT));
    for cone in view.plots_along(stretch, closure.start..closure.end, CONE_SPACING, metres!(2)) {
        let x = lane + ((LANE_WIDTH - metres!(0.3)) * closure.closed(cone.y) - LANE_WIDTH / 2) * inwards;
        view.round([x, cone.y, Metres::ZERO], metres!(0.4), [orange; 2]);
        view.dot(
            &view.crossline(cone.y, metres!(0.6)),
            x,
            Tint::Warm,
            if view.air.one_bit { fx!(1) } else { fx!(0.3) },
        );
        if cone.y < closure.start + Closure::TAPER && cone.number % 2 == 0 {
            // The taper's lamps flash one after another, and so lead the eye across.
            let level = view.flashing(hertz!(1), fx!(0.035) * cone.number, fx!(0.3));
            view.lamp([x, cone.y, metres!(1)], metres!(0.36), Tint::Amber, level);
        }
    }
    for site in view.plots_along(stretch, works(&closure), SITE_SPACING, metres!(22)) {
        work_site(view, &site, lane, inwards);
    }
    let y = closure.start + Closure::TAPER + metres!(4);
    if view.sees(lane, y, metres!(16)) {
        let light = view.by_night(FLOODLIGHT);
        view.cuboid(&Cuboid::plain(
            about(lane, metres!(1.2)),
            [y + metres!(6), y + metres!(8)],
            metres!(2.9),
            PLANT_YELLOW,
            light,
        ));
        view.cuboid(&Cuboid::plain(
            about(lane, metres!(1.25)),
            [y, y + metres!(5.7)],
            metres!(1.7),
            PLANT_YELLOW.times(fx!(0.7)),
            light,
        ));
        for (x, offset) in about(lane, metres!(1)).into_iter().zip([fx!(0), fx!(0.5)]) {
            beacon(view, [x, y, metres!(4.6)], offset);
        }
    }
    for sign in view.plots_along(stretch, stretch.start + metres!(63)..closure.start, metres!(126), metres!(6)) {
        let board = Cuboid::plain(
            about(metres!(-19), metres!(2.4)),
            about(sign.y, metres!(0.15)),
            metres!(4),
            Colour::hex(0xffd020),
            view.by_night(Colour::WHITE),
        );
        view.cuboid(&board);
        beacon(view, [metres!(-19), sign.y, metres!(4.4)], Fraction::ZERO);
    }
}

fn beacon(view: &mut Overhead<'_, '_>, place: [Metres; 3], offset: Fraction) {
    let level = view.flashing(hertz!(1.5), offset, fx!(0.4));
    view.pool(place[0], place[1], metres!(7), Tint::Amber, level * view.air.lamps.level * fx!(0.25));
    view.lamp(place, metres!(0.42), Tint::Amber, level);
}

/// A floodlight over a digger, its heap, and the people watching it.
#[inline(never)]
fn work_site(view: &mut Overhead<'_, '_>, site: &Parcel, lane: Metres, inwards: i32) {
    let light = view.by_night(FLOODLIGHT);
    let (x, y) = (lane - metres!(0.5) * inwards, site.y + site.between(0, metres!(2), metres!(8)));
    let earth = view.lit(Colour::hex(0x987850), light);
    view.round([x, y + metres!(8), metres!(0.4)], metres!(1.5), [earth, earth.times(fx!(0.55))]);
    view.cuboid(&Cuboid::plain(
        about(x, metres!(1.3)),
        about(y, metres!(2)),
        metres!(0.8),
        Colour::hex(0x282828),
        light,
    ));
    view.cuboid(&Cuboid::plain(about(x, metres!(1)), about(y, metres!(1.4)), metres!(2.6), PLANT_YELLOW, light));
    let swing = (view.air.lamps.time.phase(hertz!(0.2)) + Turns(site.choice(1))).sin();
    let bucket = Vec2::new(x - metres!(0.9) * (swing + fx!(1)) * inwards, y + metres!(6));
    view.rod(
        [x, y + metres!(1), metres!(2)],
        [bucket.x, bucket.y, metres!(3)],
        metres!(0.5),
        view.lit(PLANT_YELLOW, light),
    );
    beacon(view, [x, y, metres!(3)], site.between(2, fx!(0), fx!(1)));
    for worker in (0..3).map(|number| site.part(number)) {
        let place = [
            x + worker.between(0, metres!(-1), metres!(1)),
            site.y - worker.between(1, metres!(2), metres!(12)),
            metres!(1.4),
        ];
        view.round(place, metres!(0.42), [Colour::hex(0xd8f020).under(view.air.lighting.level + light); 2]);
    }
    let mast = lane - metres!(2.3) * inwards;
    view.rod([mast, site.y, Metres::ZERO], [mast, site.y, metres!(7.5)], metres!(0.2), view.lit(STEEL, light));
    for x in about(mast, metres!(0.5)) {
        view.lamp([x, site.y, metres!(7.5)], metres!(0.45), Tint::White, view.air.lamps.level);
    }
}
