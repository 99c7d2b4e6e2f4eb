//! A fair in a field: a big wheel that turns, and a big top, both strung with coloured bulbs.

use crate::math::units::{Metre, Metres};
use crate::math::{Fixed, Turns, Vec2};
use crate::raster::{Colour, Oval, Profile, Tint};
use crate::view::drive::Drive;
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::solids::about;
use crate::view::lamp::Lamp;
use crate::world::route::sights::Sight;

const HUB: Vec2<Metre> = Vec2::new(metres!(-66), metres!(29));
const RADIUS: Metres = metres!(25);
const SPOKES: u32 = 16;
const BULBS: [Tint; 4] = [Tint::Magenta, Tint::Gold, Tint::Blue, Tint::Green];

pub fn list(sight: &Sight, roadside: &mut Roadside<'_, '_>) {
    roadside.at(sight.ahead + metres!(220), metres!(30)..metres!(2600), big_wheel);
    roadside.at(sight.ahead + metres!(170), metres!(20)..metres!(1500), big_top);
}

/// Bulbs brighten in turn, unless the journey is calm.
fn bulb(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, number: u32, at: Vec2<Metre>) {
    let chase = drive.flashing(hertz!(0.7), fx!(0.125) * (number % 8) as i32, fx!(0.5));
    let lamp = Lamp { halo: fx!(0.3), ..Lamp::FLOOD.tinted(BULBS[number as usize % 4]) };
    drive.fixed_lamp(feature, &lamp, at.x, at.y, drive.lamps.level * (Fixed::ONE + chase) / 2);
}

fn big_wheel(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let (plane, night) = (&feature.plane, drive.lamps.level);
    let glow = night * feature.opacity * drive.clarity(feature.depth) * drive.optics.halo_gain;
    drive.sketch.glow(
        Oval::round(plane.at(HUB.x, HUB.y), RADIUS * 2 * plane.scale),
        Profile::Halo,
        Tint::Magenta,
        glow * fx!(0.3),
    );
    let steel = drive.atmosphere.light + Colour::hex(0x786080).times(night);
    about(HUB.x, metres!(12))
        .into_iter()
        .for_each(|x| drive.strut(feature, [Vec2::new(x, Metres::ZERO), HUB], metres!(1), steel));
    let turn = drive.moment.time.phase(hertz!(0.03));
    let rim = |spoke: u32| HUB + Vec2::towards(turn + Turns(spoke.wrapping_mul(u32::MAX / SPOKES))) * RADIUS;
    for spoke in 0..SPOKES {
        let end = rim(spoke);
        let paint = BULBS[spoke as usize % 4].colour();
        drive.strut(feature, [HUB, end], metres!(0.35), steel.lerp(paint, night * fx!(0.7)));
        drive.strut(feature, [end, rim(spoke + 1)], metres!(0.5), steel);
        drive.panel(
            feature,
            about(end.x, metres!(1.2)),
            [end.y - metres!(3), end.y - metres!(0.8)],
            paint.under(steel),
        );
        bulb(drive, feature, spoke, end);
        bulb(drive, feature, spoke + 2, HUB.lerp(end, fx!(0.55)));
    }
}

fn big_top(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    const EAVES: Metres = metres!(4);
    let pole = Vec2::new(metres!(-42), metres!(12));
    let light = drive.atmosphere.light + Colour::hex(0x907858).times(drive.lamps.level);
    for stripe in 0..8 {
        let [left, right] = [0, 1].map(|edge| pole.x + metres!(3) * (stripe + edge - 4));
        let canvas = Colour::hex(if stripe % 2 == 0 { 0xe02828 } else { 0xf8f0e0 }).under(light);
        drive.panel(feature, [left, right], [Metres::ZERO, EAVES], canvas.times(fx!(0.7)));
        drive.facet(feature, [[left, EAVES], [pole.x, pole.y], [pole.x, pole.y], [right, EAVES]], canvas);
        bulb(drive, feature, stripe as u32, Vec2::new(left, EAVES));
    }
    bulb(drive, feature, 1, pole);
}
