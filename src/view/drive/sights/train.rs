//! An express that overtakes us, just beyond the hard shoulder.

use crate::math::units::{Metres, MetresPerSecond};
use crate::math::{Fraction, ramp};
use crate::raster::{Colour, Tint};
use crate::view::drive::Drive;
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::solids::{Prism, about};
use crate::view::lamp::Lamp;
use crate::world::route::sights::Sight;

const SPEED: MetresPerSecond = mps!(37);
const CARRIAGE: Metres = metres!(23);
const CARRIAGES: i32 = 8;
const TRACK: Metres = metres!(-21.5);
const HALF_WIDTH: Metres = metres!(1.4);
const LIVERIES: [[u32; 2]; 4] =
    [[0xe0e4e8, 0xd02020], [0x205838, 0xe8d8a0], [0x2850a8, 0xf0d020], [0x802038, 0xe0e0e0]];

pub fn list(sight: &Sight, roadside: &mut Roadside<'_, '_>) {
    if (seconds!(-60)..seconds!(120)).contains(&sight.elapsed) {
        // Once it is past, it draws away faster.
        let spurt = (sight.elapsed - seconds!(16)).max(seconds!(0)) * mps!(14);
        let tail = sight.ahead + SPEED * sight.elapsed + spurt - metres!(50);
        roadside.along(tail..tail + CARRIAGE * CARRIAGES, CARRIAGE, -CARRIAGE..metres!(700), carriage);
    }
}

fn carriage(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let seed = drive.rare_sight.map_or(0, |sight| sight.seed);
    let light = drive.light_at(TRACK, feature.depth) + Colour::hex(0x202020).times(drive.lamps.level);
    let [body, stripe] = LIVERIES[seed as usize % 4].map(|paint| Colour::hex(paint).under(light));
    let length = CARRIAGE - metres!(0.7);
    let x = about(TRACK, HALF_WIDTH);
    drive.prism(
        feature,
        &Prism::plain(about(TRACK, metres!(1.1)), [Metres::ZERO, metres!(1.2)], CARRIAGE, light.times(fx!(0.08))),
    );
    drive.prism(
        feature,
        &Prism { side: body.times(fx!(0.85)), ..Prism::plain(x, [metres!(1), metres!(4.1)], length, body) },
    );
    drive.wall(&drive.onward(feature, length), length, x[1], [metres!(1.5), metres!(1.95)], stripe);

    let glass = light.times(fx!(0.15)).lerp(Colour::hex(0xffe4a8), drive.lamps.level);
    // Far off, its windows run together.
    let windows = if feature.depth < metres!(150) { 7 } else { 1 };
    let pitch = (length - metres!(3)) / windows;
    for window in 1..=windows {
        let end = drive.onward(feature, metres!(1.2) + pitch * window).faded(if windows == 1 {
            fx!(0.8)
        } else {
            Fraction::ONE
        });
        drive.wall(&end, pitch - metres!(0.6), x[1], [metres!(2.35), metres!(3.25)], glass);
    }
    drive.wash(
        TRACK + metres!(3),
        [feature.depth, feature.depth + length],
        metres!(3),
        Tint::Warm,
        drive.lamps.level * ramp(feature.depth, metres!(120), metres!(50)) * fx!(0.16),
    );
    if feature.number == 0 {
        drive.panel(feature, about(TRACK, metres!(1.1)), [metres!(2.5), metres!(3.5)], light.times(fx!(0.1)));
        about(TRACK, metres!(0.9))
            .into_iter()
            .for_each(|x| drive.fixed_lamp(feature, &Lamp::BRAKE, x, metres!(1.7), Fraction::ONE));
    }
}
