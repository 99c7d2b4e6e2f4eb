//! Open country: fields, hedges, lone trees, farms, turbines and pylons.

use super::{PlaceScenery, side};
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, Turns, Vec2, ramp};
use crate::raster::{Colour, Oval, Profile, Tint};
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::furniture::{self, STEEL, barriers};
use crate::view::drive::solids::{Prism, about};
use crate::view::drive::trees::{MOUNDS, Species};
use crate::view::drive::{Drive, HORIZON};
use crate::view::lamp::Lamp;
use crate::world::route::Stretch;

const FIELD: Metres = metres!(168);
const PYLON_SPACING: Metres = metres!(294);

pub static SCENERY: PlaceScenery = PlaceScenery { verge: field, ..PlaceScenery::rural(features) };

fn features(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    barriers::rails(roadside);
    furniture::all(roadside);
    farmland(roadside);
    if stretch.choice(1).is_multiple_of(2) {
        roadside.every(metres!(252), metres!(60)..HORIZON, turbine);
    }
    if stretch.choice(2).is_multiple_of(3) {
        roadside.every(PYLON_SPACING, -PYLON_SPACING..metres!(1600), pylon);
    }
}

/// Hedges, trees and farms, which other places have too.
pub fn farmland(roadside: &mut Roadside<'_, '_>) {
    roadside.every(metres!(42), metres!(10)..metres!(640), tree);
    roadside.every(FIELD, metres!(20)..metres!(1700), hedge);
}

/// Each field has a crop of its own. Near the road it is all grass.
fn field(drive: &Drive<'_, '_>, stretch: &Stretch, depth: Metres) -> Colour {
    const CROPS: [Colour; 4] =
        [Colour::hex(0xa89848), Colour::hex(0x68543c), Colour::hex(0x608838), Colour::hex(0x88983c)];
    let along = (depth - stretch.start).max(Metres::ZERO);
    let crop = CROPS[stretch.choice(along.count_of(FIELD) as u32) as usize % 4].under(drive.atmosphere.light);
    let within = ramp((along % FIELD).dist(FIELD / 2), FIELD / 2, FIELD / 4);
    let shown = ramp(depth, metres!(40), metres!(110)).min(ramp(depth, metres!(520), metres!(260)));
    drive
        .atmosphere
        .land
        .lerp(crop, within.roughly_times(shown).roughly_times(fx!(0.6) - drive.atmosphere.snow_cover * fx!(0.6)))
}

fn tree(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let bits = feature.choice(0);
    let (species, out, height) = match bits % 8 {
        0..3 => {
            (Species::Oak, feature.between(1, metres!(32), metres!(110)), feature.between(2, metres!(10), metres!(18)))
        }
        3 => (
            Species::Poplar,
            feature.between(1, metres!(30), metres!(80)),
            feature.between(2, metres!(16), metres!(24)),
        ),
        _ => (
            Species::Bush,
            feature.between(1, metres!(28), metres!(36)),
            feature.between(2, metres!(2.2), metres!(4.2)),
        ),
    };
    drive.tree(feature, species, out * side(bits), Metres::ZERO, height);
}

/// The boundary of a field, which runs away from the road on both sides, to a wood or a farm.
pub fn hedge(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let colours = drive.foliage(Colour::hex(0x40602c), drive.atmosphere.light);
    for (number, side) in [(1, -1), (2, 1)] {
        let hedge = &feature.sibling(number);
        let end = hedge.between(0, metres!(90), metres!(420));
        let outline = &MOUNDS[number as usize];
        if !drive.one_bit {
            drive.cutout(hedge, outline, [metres!(27) * side, end * side], [Metres::ZERO, metres!(2.8)], colours);
        }
        if hedge.one_in(5, 1) {
            farm(drive, hedge, hedge.between(2, metres!(60), metres!(190)) * side);
        } else if hedge.one_in(2, 3) && !drive.one_bit {
            let wood = [end * side, (end + hedge.between(4, metres!(50), metres!(170))) * side];
            drive.cutout(hedge, outline, wood, [Metres::ZERO, hedge.between(5, metres!(11), metres!(19))], colours);
        }
    }
}

fn farm(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, x: Metres) {
    if !drive.spans_screen(&feature.plane, about(x, metres!(30))) {
        return;
    }
    let (light, level) = (drive.atmosphere.light, drive.lamps.level);
    let walls = Colour::hex(if feature.one_in(2, 6) { 0xe0d8c8 } else { 0xa06848 }).under(light);
    let roof = Colour::hex(0x585058).lerp(Colour::WHITE, drive.atmosphere.snow_cover).under(light);
    let barn = Colour::hex(0x787060).under(light + Colour::hex(0x503010).times(level));
    for (middle, half, eaves, colour) in
        [(x + metres!(17), metres!(9), metres!(4.5), barn), (x, metres!(6), metres!(5.4), walls)]
    {
        let [left, right] = about(middle, half);
        let ridge = eaves + metres!(3.2);
        drive.prism(feature, &Prism::plain([left, right], [Metres::ZERO, eaves], metres!(8), colour));
        drive.facet(
            feature,
            [
                [left - metres!(0.5), eaves],
                [left + metres!(2), ridge],
                [right - metres!(2), ridge],
                [right + metres!(0.5), eaves],
            ],
            roof,
        );
    }
    for (number, aside, height) in
        [(7, metres!(-3.2), metres!(1.6)), (8, metres!(3), metres!(1.6)), (9, metres!(3), metres!(4))]
    {
        let lit = if feature.one_in(4, number) { Fraction::ZERO } else { level };
        drive.fixed_lamp(
            feature,
            &Lamp { halo: Fixed::ZERO, ..Lamp::FLOOD.tinted(Tint::Sodium) },
            x + aside,
            height,
            lit,
        );
    }
    drive.fixed_lamp(feature, &Lamp::FLOOD.tinted(Tint::Cool), x + metres!(10), metres!(4.2), level);
    let yard = Oval::upright(
        feature.plane.at(x + metres!(9), metres!(1)),
        feature.plane.scale * metres!(16),
        feature.plane.scale * metres!(5),
    );
    drive.sketch.glow(yard, Profile::Halo, Tint::Sodium, level * feature.opacity * drive.optics.halo_gain * fx!(0.25));
}

fn turbine(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let x = feature.between(0, metres!(120), metres!(460)) * side(feature.stretch.choice(3));
    let hub = Vec2::new(x, feature.between(1, metres!(66), metres!(84)));
    if !drive.spans_screen(&feature.plane, about(x, metres!(44))) {
        return;
    }
    let white = drive.atmosphere.light.times(fx!(0.85));
    drive.strut(feature, [Vec2::new(x, Metres::ZERO), hub], metres!(3), white);
    let turn = drive.moment.time.phase(hertz!(0.2)) + Turns(feature.seed);
    for blade in 0..3 {
        let along = Vec2::towards(turn + Turns(blade * (u32::MAX / 3)));
        drive.strut(feature, [hub, hub + along * metres!(20)], metres!(2.4), white);
        drive.strut(feature, [hub + along * metres!(20), hub + along * metres!(40)], metres!(1.3), white);
    }
    // A wind farm's lights all flash together.
    let level = drive.lamps.level * drive.flashing(hertz!(0.4), Fraction::ZERO, fx!(0.45));
    drive.fixed_lamp(feature, &Lamp::OBSTRUCTION.sized(fx!(3.4)), x, hub.y + metres!(2), level);
}

/// A lattice tower, and its wires as far as the next.
fn pylon(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    const ARMS: [(Metres, Metres); 3] =
        [(metres!(6), metres!(26)), (metres!(8.5), metres!(32)), (metres!(5), metres!(38))];
    let x = metres!(-62) * side(feature.stretch.choice(3));
    let steel = STEEL.under(drive.atmosphere.light).times(fx!(0.45));
    let at = |aside: Metres, height: Metres| Vec2::new(x + aside, height);
    for side in [-1, 1] {
        if feature.depth + PYLON_SPACING < feature.stretch.end || feature.stretch.held {
            let wires = &feature.faded(ramp(feature.depth, metres!(600), metres!(200)));
            for (reach, height) in ARMS.into_iter().take(2).filter(|_| wires.opacity > Fraction::ZERO) {
                let point = |quarter: i32| {
                    let sag = metres!(1.9) * (quarter * (4 - quarter));
                    (at(reach * side, height - sag), feature.depth + PYLON_SPACING * quarter / 4)
                };
                (0..4)
                    .for_each(|quarter| drive.cable(wires, [point(quarter), point(quarter + 1)], metres!(0.16), steel));
            }
        }
        let leg = |half: Metres, height: Metres| at(half * side, height);
        let (foot, knee, waist) =
            (leg(metres!(4.6), Metres::ZERO), leg(metres!(-2.9), metres!(12)), leg(metres!(1.3), metres!(24)));
        drive.strut(feature, [foot, waist], metres!(0.45), steel);
        drive.strut(feature, [waist, at(Metres::ZERO, metres!(44))], metres!(0.45), steel);
        drive.strut(feature, [foot, knee], metres!(0.22), steel);
        drive.strut(feature, [knee, waist], metres!(0.22), steel);
    }
    for (reach, height) in ARMS {
        drive.strut(feature, [at(-reach, height), at(reach, height)], metres!(0.5), steel);
    }
}
