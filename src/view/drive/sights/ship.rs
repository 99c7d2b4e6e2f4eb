//! A liner, lit from end to end, that is about to pass under the bridge.

use crate::math::units::Metres;
use crate::math::{Fraction, Vec2, lerp};
use crate::raster::{Colour, Tint, Windows};
use crate::view::drive::Drive;
use crate::view::drive::features::{Feature, Roadside};
use crate::view::lamp::Lamp;
use crate::world::route::sights::Sight;

const LENGTH: Metres = metres!(150);
const DECK: Metres = metres!(9);

pub fn list(sight: &Sight, roadside: &mut Roadside<'_, '_>) {
    roadside.at(sight.ahead + metres!(340), metres!(20)..metres!(2000), ship);
}

fn ship(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let Some(sight) = drive.rare_sight else { return };
    let bow = (metres!(-36) + mps!(1) * sight.elapsed.max(seconds!(-100))).min(metres!(-22));
    let aft = |share: Fraction| bow - LENGTH * share;
    let level = drive.lamps.level * feature.opacity * drive.clarity(feature.depth);
    let white = drive.atmosphere.light
        + Colour::hex(0x585040).times(if drive.one_bit { Fraction::ZERO } else { drive.lamps.level });
    let (plane, unit) = (&feature.plane, drive.optics.unit);

    let hull = [
        [aft(fx!(0.08)), Metres::ZERO],
        [bow, DECK + metres!(1.5)],
        [aft(fx!(1)), DECK],
        [aft(fx!(0.97)), Metres::ZERO],
    ];
    drive.facet(feature, hull, Colour::hex(0x384870).under(white));
    drive.facet(
        feature,
        [
            [aft(fx!(0.56)), metres!(22)],
            [aft(fx!(0.59)), metres!(34)],
            [aft(fx!(0.66)), metres!(34)],
            [aft(fx!(0.66)), metres!(22)],
        ],
        Colour::hex(0xff4020).under(white),
    );
    for (tier, (front, back)) in (0..).zip([(fx!(0.17), fx!(0.95)), (fx!(0.22), fx!(0.88)), (fx!(0.27), fx!(0.74))]) {
        let (x, [foot, top]) = ([aft(back), aft(front)], [0, 1].map(|end| DECK + metres!(5) * (tier + end)));
        drive.shaded_panel(feature, x, [foot, top], [white, white.times(fx!(0.7))]);
        let cabins = Windows {
            columns: 30 - 5 * tier as u8,
            floors: 2,
            seed: tier as u16,
            lit: fx!(0.8),
            tint: Tint::Gold,
            gain: level,
        };
        drive
            .sketch
            .windows([(0, foot), (0, top), (1, top), (1, foot)].map(|(end, height)| plane.at(x[end], height)), &cabins);
    }
    // A string of lights runs from the bow over the mast to the stern.
    let mast = Vec2::new(aft(fx!(0.3)), metres!(38));
    drive.strut(feature, [Vec2::new(mast.x, metres!(24)), mast], metres!(0.7), white);
    for bulb in 0..=20 {
        let share = fx!(0.05) * bulb;
        let height = if bulb < 6 {
            lerp(DECK + metres!(3), mast.y, share / fx!(0.3))
        } else {
            mast.y - metres!(0.12) * (bulb - 6).pow(2)
        };
        drive.fixed_lamp(
            feature,
            &Lamp::FLOOD.tinted(Tint::Warm).sized(fx!(1.5)),
            aft(share),
            height,
            drive.lamps.level,
        );
        if bulb % 2 == 1 && bulb > 2 && !drive.one_bit {
            let length = plane.scale * metres!(14);
            drive.sketch.streak(
                plane.at(aft(share), Metres::ZERO),
                unit * 2,
                length,
                drive.moment.time.phase(hertz!(0.1)),
                Tint::Gold,
                level / 2,
            );
        }
    }
}
