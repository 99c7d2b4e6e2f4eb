//! Lighting columns, each with two lanterns, down the central reservation.

use super::STEEL;
use crate::math::units::{Metres, Pixels};
use crate::math::{Vec2, ramp};
use crate::raster::Colour;
use crate::view::drive::Drive;
use crate::view::drive::features::Feature;
use crate::view::drive::solids::about;
use crate::view::lamp::{Lamp, LampImage};

const HEIGHT: Metres = metres!(11);
/// From a column to each of its lanterns.
const OUTREACH: Metres = metres!(2);
const POST_RANGE: Metres = metres!(250);

pub fn column(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let Some(lantern) = feature.stretch.lantern else { return };
    let lamp = Lamp::street(lantern);
    let level = drive.lamps.level.roughly_times(feature.opacity);
    let range = POST_RANGE.max(drive.speck_depth * 2 / 3);
    if feature.depth > range {
        drive.unclip_crest();
        return drive.speck(&feature.plane, &lamp, Vec2::new(Metres::ZERO, HEIGHT), OUTREACH, level);
    }
    let lamps = drive.lamp_plane(feature.plane, drive.speed);
    let image = drive.image(&lamps, Metres::ZERO, HEIGHT, level);
    let apart = Vec2::new(OUTREACH * feature.plane.across, Pixels::ZERO);
    drive.reflect(&lamps, &lamp, &LampImage { at: image.at - apart, ..image }, metres!(6));

    let post = &feature.faded(ramp(feature.depth, range, range / 2));
    let unlit = if drive.one_bit { Colour::WHITE } else { STEEL.under(drive.atmosphere.light).times(fx!(0.6)) };
    let glow = drive.pools.at(feature.depth);
    drive.shaded_panel(
        post,
        about(Metres::ZERO, metres!(0.11)),
        [metres!(0.4), HEIGHT],
        [unlit + glow, unlit + glow.times(fx!(0.3))],
    );
    drive.panel(post, about(Metres::ZERO, OUTREACH), [HEIGHT + metres!(0.04), HEIGHT + metres!(0.18)], unlit + glow);
    for x in [-OUTREACH, OUTREACH] {
        if level < fx!(1) {
            drive.panel(post, about(x, metres!(0.42)), [HEIGHT - metres!(0.08), HEIGHT + metres!(0.2)], unlit);
        }
        drive.lit_air(feature, x, HEIGHT, lamp.tint, level);
    }
    drive.unclip_crest();
    drive.optics.shine_pair(drive.sketch, &lamp, &image, apart);
}
