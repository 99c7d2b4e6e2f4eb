//! A road that crosses over ours, on an embankment, with traffic of its own.

use super::CONCRETE;
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, Vec2, hash, ramp};
use crate::raster::{Colour, Tint};
use crate::view::drive::Drive;
use crate::view::drive::features::Feature;
use crate::view::drive::solids::{Prism, about};
use crate::view::drive::trees::Species;
use crate::view::lamp::Lamp;

/// From the central reservation to each abutment.
const SPAN: Metres = metres!(24);
const HEADROOM: Metres = metres!(5.6);
const DECK: Metres = metres!(6.9);
const WIDTH: Metres = metres!(12);
/// Its traffic comes out from behind trees this far to either side.
const CROSSING: Metres = metres!(46);

pub fn overbridge(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    traffic(drive, &drive.onward(feature, metres!(3)));
    let face = CONCRETE.under(drive.light_at(drive.camera.car_x, feature.depth));
    drive.prism(
        feature,
        &Prism {
            front: [face, face.times(fx!(0.7))],
            ..Prism::plain(about(Metres::ZERO, SPAN + metres!(2)), [HEADROOM, DECK], WIDTH, face)
        },
    );
    beams(drive, feature, face);
    for x in [[SPAN, SPAN + metres!(1.5)], [-SPAN - metres!(1.5), -SPAN]] {
        drive.prism(feature, &Prism::plain(x, [Metres::ZERO, HEADROOM], WIDTH, face.times(fx!(0.8))));
    }
    pier(drive, feature, face);
    if feature.depth > metres!(12) {
        for side in [-1, 1] {
            embankment(drive, feature, side, face);
        }
    }
    let railing = face.times(fx!(0.5));
    drive.panel(&feature.faded(fx!(0.3)), about(Metres::ZERO, CROSSING), [DECK, metres!(7.8)], railing);
    drive.strut(feature, about(Metres::ZERO, CROSSING).map(|x| Vec2::new(x, metres!(7.8))), metres!(0.14), railing);
}

/// A wing wall and a bush break up the grass, which alone is a black slab at night.
fn embankment(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, side: i32, concrete: Colour) {
    const BASE: Metres = metres!(-0.3);
    let foot = SPAN + metres!(1.4);
    let grass = drive.atmosphere.land.times(fx!(0.8)) + concrete.times(fx!(0.07));
    for (top, toe, colour) in
        [(metres!(56), metres!(130), grass), (foot + metres!(1), foot + metres!(10), concrete.times(fx!(0.55)))]
    {
        let corners = [[foot, BASE], [foot, DECK], [top, DECK], [toe, BASE]];
        drive.facet(feature, corners.map(|[x, height]| [x * side, height]), colour);
    }
    for (number, x) in [(0, CROSSING + metres!(3)), (1, metres!(62))] {
        let tree = feature.sibling((side + number * 4) as u32);
        drive.tree(&tree, Species::Oak, x * side, metres!(1), tree.between(0, metres!(13), metres!(17)));
    }
    let bush = feature.sibling((side + 8) as u32);
    drive.tree(&bush, Species::Bush, (foot + metres!(12)) * side, BASE, bush.between(0, metres!(3), metres!(4.5)));
}

/// From close by the underside fills half the picture, and would be one flat grey without them.
fn beams(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, concrete: Colour) {
    let shown = ramp(feature.depth, metres!(110), metres!(70));
    if shown == Fraction::ZERO {
        return;
    }
    for number in (1..5).rev() {
        let beam = drive.onward(feature, WIDTH / 5 * number).faded(shown);
        let sides =
            Prism::plain(about(Metres::ZERO, SPAN), [HEADROOM - metres!(0.4), HEADROOM], metres!(0.5), concrete);
        drive.prism(&beam, &Prism { front: [concrete.times(fx!(0.15)), concrete.times(fx!(0.7))], ..sides });
    }
}

/// Three columns on the central reservation, under a crosshead. Far off they are one behind another.
fn pier(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, concrete: Colour) {
    const UNDERSIDE: Metres = metres!(4.6);
    let x = about(Metres::ZERO, metres!(0.4));
    let colours = [concrete.times(fx!(0.55)), concrete];
    drive.prism(feature, &Prism::plain(x, [UNDERSIDE, HEADROOM], WIDTH, concrete.times(fx!(0.7))));
    for number in (0..3).rev() {
        let column = &drive.onward(feature, metres!(0.5) + metres!(5) * number);
        drive.shaded_panel(column, x, [Metres::ZERO, UNDERSIDE], colours);
        // Shade down one side makes it round.
        let shaded = colours.map(|colour| colour.times(fx!(0.6)));
        drive.shaded_panel(column, [metres!(0.12), x[1]], [Metres::ZERO, UNDERSIDE], shaded);
    }
}

/// Seen from the side, each vehicle is a body, a roof, and a lamp at either end.
fn traffic(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let busy = feature.stretch.slip_roads().is_some();
    let light = drive.atmosphere.light + drive.pools.at(feature.depth);
    for number in 0..if busy { 5 } else { 2 } {
        let bits = hash(feature.seed, number);
        let way = if number % 2 == 0 { 1 } else { -1 };
        let progress = (drive.moment.time.phase(hertz!(0.15)).fraction()
            + fx!(0.17) * number as i32
            + Fraction::from_hash(bits) / 8)
            .frac();
        let x = CROSSING * (progress * 2 - Fixed::ONE) * way;
        let vehicle = &feature.faded(ramp(x.abs(), CROSSING, CROSSING - metres!(5)));
        let (half, height) =
            if bits >> 16 & 3 == 0 { (metres!(5), metres!(3.7)) } else { (metres!(2.2), metres!(1.45)) };
        let paint = Colour::hex([0xe0e0e0, 0xb02820, 0x2858a8, 0x787c88][bits as usize >> 30]).under(light);
        drive.panel(vehicle, about(x, half), [DECK + metres!(0.2), DECK + metres!(0.95)], paint);
        drive.panel(
            vehicle,
            about(x - metres!(0.3) * way, half - metres!(0.9)),
            [DECK + metres!(0.9), DECK + height],
            paint.times(fx!(0.7)),
        );
        for (end, lamp) in [(1, Lamp::TAIL.tinted(Tint::Warm)), (-1, Lamp::TAIL)] {
            drive.fixed_lamp(vehicle, &lamp, x + half * (end * way), DECK + metres!(0.7), drive.lamps.level);
        }
    }
}
