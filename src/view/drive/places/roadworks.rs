//! Roadworks: warning signs, a taper of cones, an arrow lorry and floodlights.

use super::plant::{PLANT_YELLOW, plant};
use super::{PlaceScenery, country};
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, Vec2, lerp, ramp};
use crate::raster::{Colour, Cutout, Tint};
use crate::view::drive::Drive;
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::furniture::{self, STEEL, barriers, signs};
use crate::view::drive::solids::{Prism, about};
use crate::view::lamp::Lamp;
use crate::world::route::Closure;
use crate::world::section::{LANE_WIDTH, lane_centre};

const CONE_SPACING: Metres = metres!(7);
/// How far beyond its mast a floodlight lights the road.
const POOL_REACH: Metres = metres!(21);
const MAST_SPACING: Metres = metres!(105);
const SIGN_SPACING: Metres = metres!(126);

static CONE: Cutout = Cutout(table!(|index| {
    let half = 18 + index as u8 * 5 / 2;
    [127 - half, 128 + half]
}));

pub static SCENERY: PlaceScenery = PlaceScenery::rural(features);

fn features(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    let Some(closure) = stretch.closure() else { return };
    let closed = closure.start + Closure::TAPER;
    let masts = closed - metres!(8)..closure.end;
    barriers::rails(roadside);
    furniture::lighting(roadside);
    country::farmland(roadside);
    roadside.along(stretch.start + metres!(63)..closure.start, SIGN_SPACING, metres!(4)..metres!(600), warning);
    roadside.along(closure.start..closure.end, CONE_SPACING, metres!(2)..metres!(260), cone);
    roadside.at(closed + metres!(4), metres!(-9)..metres!(1200), arrow_lorry);
    roadside.along(masts.clone(), MAST_SPACING, metres!(2)..metres!(1300), floodlight);
    roadside.along(closed + metres!(108)..closure.end - metres!(20), MAST_SPACING, metres!(-9)..metres!(400), work);
    roadside.along(masts.start + POOL_REACH..masts.end + POOL_REACH, MAST_SPACING, metres!(4)..metres!(280), pool);
}

/// The middle of the closed lane, and the way from there to the open ones.
fn closed_lane(feature: &Feature<'_>) -> (Metres, i32) {
    let lane = feature.stretch.closure().map_or(1, |closure| closure.lane);
    (lane_centre(lane), if lane == 1 { 1 } else { -1 })
}

fn warning(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    // The picture is mirrored where traffic keeps right.
    let on_the_left = closed_lane(feature).1 * drive.camera.handedness > 0;
    let lines: [&[u8]; 2] = match feature.number {
        0 => [b"ROAD WORKS", b"500 yds"],
        1 => [if on_the_left { b"LEFT LANE" } else { b"RIGHT LANE" }, b"CLOSED"],
        2 => [b"MERGE", b"IN TURN"],
        _ => [if on_the_left { b"T | |" } else { b"| | T" }, b"70 yds"],
    };
    drive.verge_sign(feature, Vec2::new(metres!(5.4), metres!(3)), &lines, signs::TEMPORARY);
}

fn cone(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let Some(closure) = feature.stretch.closure() else { return };
    let (lane, inwards) = closed_lane(feature);
    let edge = LANE_WIDTH / 2 * inwards;
    let x = lerp(lane - edge, lane + edge - metres!(0.3) * inwards, closure.closed(feature.depth));
    // Its sleeve throws our own light back at us.
    let beam = drive.beam_on(drive.camera.car_x, feature.depth, metres!(260));
    let light = if drive.one_bit {
        Colour::WHITE
    } else {
        drive.light_at(x, feature.depth) + Colour::hex(0xa0a0a0).times(beam)
    };
    let orange = Colour::hex(0xff5810).under(light);
    drive.cutout(
        feature,
        &CONE,
        about(x, metres!(0.27)),
        [Metres::ZERO, metres!(0.9)],
        [orange, orange.times(fx!(0.75))],
    );
    if feature.depth < metres!(90) {
        let near = &feature.faded(ramp(feature.depth, metres!(90), metres!(60)));
        let ([a, b], [c, d]) = (about(x, metres!(0.14)), about(x, metres!(0.085)));
        drive.facet(near, [[a, metres!(0.36)], [c, metres!(0.66)], [d, metres!(0.66)], [b, metres!(0.36)]], light);
        drive.panel(near, about(x, metres!(0.3)), [metres!(-0.02), metres!(0.06)], light.times(fx!(0.05)));
    }
    if feature.depth < closure.start + Closure::TAPER {
        // The taper's lamps flash one after another, and so lead the eye across.
        let level = drive.flashing(hertz!(1), Fixed::ONE - fx!(0.07) * (feature.number % 14), fx!(0.3));
        drive.fixed_lamp(feature, &Lamp::INDICATOR.sized(fx!(0.8)), x, metres!(1), level);
    }
}

/// A lorry that stands at the end of the taper, with an arrow of lamps on its back.
fn arrow_lorry(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let (x, inwards) = closed_lane(feature);
    drive.arrow_lorry(feature, x);
    let lit = drive.flashing(hertz!(0.8), Fraction::ZERO, fx!(0.75));
    for (across, down) in [(-2, -2), (-1, -1), (0, 0), (1, 1), (2, 2), (2, 1), (2, 0), (1, 2), (0, 2)] {
        let lamp = Lamp { halo: fx!(0.2), ..Lamp::INDICATOR.sized(fx!(0.75)) };
        drive.fixed_lamp(
            feature,
            &lamp,
            x + metres!(0.45) * (across * inwards),
            metres!(3.15) - metres!(0.5) * down,
            lit,
        );
    }
    for (side, offset) in [(-1, fx!(0)), (1, fx!(0.5))] {
        let level = drive.flashing(hertz!(1.6), offset, fx!(0.4));
        drive.fixed_lamp(feature, &Lamp::INDICATOR.sized(fx!(1.7)), x + metres!(1.05) * side, metres!(4.8), level);
        drive.fixed_lamp(feature, &Lamp::TAIL, x + metres!(1) * side, metres!(0.94), drive.lamps.level);
    }
}

/// The light on the road round a floodlight. The feature is at its far end, so that it lies under what stands in it.
fn pool(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let depths = [feature.depth - metres!(34), feature.depth];
    let gain = drive.lamps.level * feature.opacity * fx!(0.4);
    drive.wash(closed_lane(feature).0, depths, metres!(6), Tint::White, gain);
}

fn floodlight(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    const HEIGHT: Metres = metres!(7.5);
    let (lane, inwards) = closed_lane(feature);
    let x = lane - metres!(2.3) * inwards;
    let level = drive.lamps.level * feature.opacity;
    let light = drive.atmosphere.light + Colour::hex(0x686868).times(drive.lamps.level);
    drive.strut(feature, [Vec2::new(x, Metres::ZERO), Vec2::new(x, HEIGHT)], metres!(0.14), STEEL.under(light));
    let yellow = PLANT_YELLOW.under(light);
    let generator = Prism::plain(about(x, metres!(0.55)), [Metres::ZERO, metres!(1.3)], metres!(1.8), yellow);
    drive.prism(feature, &Prism { front: [yellow, yellow.times(fx!(0.3))], ..generator });
    if !drive.one_bit && feature.depth < metres!(400) {
        let gain = level
            * ramp(feature.depth, metres!(400), metres!(200))
            * ramp(feature.depth, metres!(8), metres!(24))
            * fx!(0.16);
        let foot = feature.plane.at(lane, Metres::ZERO);
        drive.sketch.cone(feature.plane.at(x, HEIGHT), foot, feature.plane.scale * metres!(4.5), Tint::White, gain);
    }
    drive.lit_air(feature, x, HEIGHT, Tint::White, level);
    for x in about(x, metres!(0.45)) {
        drive.fixed_lamp(feature, &Lamp::FLOOD.sized(fx!(1.6)), x, HEIGHT, drive.lamps.level);
    }
}

/// Under each floodlight.
fn work(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let (lane, inwards) = closed_lane(feature);
    plant(drive, feature, lane - metres!(0.4) * inwards, -inwards);
}
