//! A herd of deer along the verge, whose eyes shine in our beam.

use crate::math::units::Metres;
use crate::math::{Fraction, Vec2, ramp};
use crate::raster::{Colour, Tint};
use crate::view::drive::Drive;
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::solids::about;
use crate::view::lamp::Lamp;
use crate::world::route::sights::Sight;

pub fn list(sight: &Sight, roadside: &mut Roadside<'_, '_>) {
    let first = sight.ahead - metres!(50);
    roadside.along(first..first + metres!(230), metres!(19), metres!(6)..metres!(320), deer);
}

fn deer(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let (x, size) = (feature.between(0, metres!(-19.4), metres!(-17.8)), feature.between(1, fx!(1.15), fx!(1.5)));
    let at = |along: Metres, height: Metres| Vec2::new(x + along * size, height * size);
    let beam = drive.beam_on(drive.camera.car_x, feature.depth, metres!(320));
    let light = drive.light_at(x, feature.depth) + Colour::hex(0x686058).times(beam);
    let coat = if drive.one_bit { Colour::WHITE } else { Colour::hex(0xc89460).under(light) };
    for along in [metres!(-0.55), metres!(-0.4), metres!(0.35), metres!(0.48)] {
        drive.strut(feature, [at(along, Metres::ZERO), at(along, metres!(0.95))], metres!(0.11), coat.times(fx!(0.7)));
    }
    let head = at(metres!(0.72), metres!(1.72));
    drive.strut(feature, [at(metres!(0.45), metres!(1.1)), head], metres!(0.32), coat);
    for (middle, half) in
        [(at(Metres::ZERO, metres!(1.05)), [metres!(0.7), metres!(0.3)]), (head, [metres!(0.15), metres!(0.2)])]
    {
        drive.cutout(
            feature,
            &crate::raster::ELLIPSE,
            about(middle.x, half[0] * size),
            about(middle.y, half[1] * size),
            [coat, coat.times(fx!(0.7))],
        );
    }
    // A stag's antlers, or a hind's ears.
    let reach = if feature.one_in(3, 2) {
        Vec2::new(metres!(0.5), metres!(1))
    } else {
        Vec2::new(metres!(0.28), metres!(0.36))
    };
    for side in [-1, 1] {
        drive.strut(feature, [head, head + Vec2::new(reach.x * side, reach.y)], metres!(0.08), coat);
        let eye = Lamp { tint: Tint::Green, size: fx!(0.6), gain: fx!(3.5), halo: Fraction::ZERO };
        drive.fixed_lamp(feature, &eye, head.x + metres!(0.16) * side, head.y, ramp(beam, Fraction::ZERO, fx!(0.4)));
    }
}
