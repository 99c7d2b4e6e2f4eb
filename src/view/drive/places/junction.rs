//! A junction: direction signs, countdown markers, slip roads round a wood, an overbridge, and sometimes services.

use super::{PlaceScenery, country};
use crate::math::units::Metres;
use crate::math::{Fraction, Vec2, ramp};
use crate::raster::{Colour, Lettering, Oval, Profile, Tint, Windows};
use crate::view::drive::Drive;
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::furniture::{self, STEEL, barriers, gantry, overbridge, signs, wording};
use crate::view::drive::solids::{Prism, about};
use crate::view::drive::trees::Species;
use crate::view::lamp::Lamp;
use crate::world::route::{SlipRoad, Stretch};
use crate::world::section::{LANE_WIDTH, OUTER_EDGE, VERGE, lane_centre};

/// The markers stand 300, 200 and 100 yards before the exit.
const HUNDRED_YARDS: Metres = metres!(91.44);
const SLIP_LENGTH: Metres = metres!(21);

pub static SCENERY: PlaceScenery = PlaceScenery { glow: Colour::hex(0x180c04), ..PlaceScenery::rural(features) };

fn features(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    let Some([exit, entry]) = stretch.slip_roads() else { return };
    let signs = metres!(4)..metres!(900);
    barriers::lengths(roadside, stretch.span(), rails);
    furniture::lighting(roadside);
    roadside.every(metres!(168), metres!(20)..metres!(1700), country::hedge);
    roadside.at(stretch.start + metres!(147), signs.clone(), advance_sign);
    roadside.at(stretch.start + metres!(441), signs.clone(), direction_gantry);
    roadside.along(exit.mouth - HUNDRED_YARDS * 3..exit.mouth - metres!(1), HUNDRED_YARDS, signs, countdown_marker);
    roadside.along(
        exit.mouth + SLIP_LENGTH..entry.mouth + metres!(1),
        SLIP_LENGTH,
        metres!(4)..metres!(480),
        slip_road,
    );
    roadside.along(exit.tail - metres!(120)..entry.tail + metres!(120), metres!(14), metres!(14)..metres!(900), wood);
    roadside.at((exit.tail + entry.tail) / 2, metres!(-14)..metres!(1300), overbridge::overbridge);
    if stretch.has_services() {
        roadside.at(exit.nose + metres!(20), metres!(-20)..metres!(1600), services);
    }
}

/// The slip road at `depth`, if there is one.
fn slip_at(stretch: &Stretch, depth: Metres) -> Option<SlipRoad> {
    stretch.slip_roads()?.into_iter().find(|slip| slip.span().contains(&depth))
}

fn rails(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let depth = feature.depth - barriers::LENGTH / 2;
    if slip_at(feature.stretch, depth).is_none_or(|slip| slip.offset(depth) > metres!(8)) {
        barriers::rail(drive, feature, barriers::NEAR_SIDE);
    }
    barriers::rail(drive, feature, barriers::CENTRAL);
}

fn advance_sign(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let town = wording::town(feature.stretch.choice(2));
    let lines: [&[u8]; 3] = [&town, if feature.stretch.has_services() { b"Services" } else { b"" }, b"\xbd mile"];
    drive.verge_sign(feature, Vec2::new(metres!(7.6), metres!(4.4)), &lines, signs::MOTORWAY);
}

/// One board over the lane that leaves, and one over those that go on.
fn direction_gantry(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    gantry::frame(drive, feature);
    let [near, far] = [2, 3].map(|number| wording::town(feature.stretch.choice(number)));
    let region: &[u8] =
        [&b"The NORTH"[..], b"The WEST", b"The COAST", b"The LAKES"][feature.stretch.choice(4) as usize % 4];
    let arrow: &[u8] = if drive.camera.handedness > 0 { b"\xab EXIT" } else { b"EXIT \xbb" };
    let size = Vec2::new(metres!(7.4), metres!(3.2));
    drive.board(feature, Vec2::new(lane_centre(1) - metres!(1.9), metres!(8)), size, &[&near, arrow], signs::MOTORWAY);
    drive.board(feature, Vec2::new(lane_centre(3) - metres!(1.3), metres!(8)), size, &[region, &far], signs::MOTORWAY);
}

fn countdown_marker(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let size = Vec2::new(metres!(1.5), metres!(3));
    drive.verge_sign(feature, size, &[], signs::MOTORWAY);
    let x = -VERGE - metres!(1) - size.x / 2;
    let white =
        drive.atmosphere.light + Colour::WHITE.times(drive.beam_on(drive.camera.car_x, feature.depth, metres!(340)));
    for bar in 0..3 - feature.number {
        let height = metres!(2.3) + metres!(0.8) * bar;
        drive.strut(
            feature,
            [Vec2::new(x - metres!(0.5), height + metres!(0.4)), Vec2::new(x + metres!(0.5), height)],
            metres!(0.3),
            white,
        );
    }
}

/// A length of its tarmac and lines, or of the green studs across its mouth.
fn slip_road(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let middle = feature.depth - SLIP_LENGTH / 2;
    let Some(slip) = slip_at(feature.stretch, middle) else { return };
    if slip.alongside().contains(&middle) {
        for back in [Metres::ZERO, SLIP_LENGTH / 3, SLIP_LENGTH * 2 / 3] {
            let stud = drive.onward(feature, -back);
            let level = drive.beam_on(-OUTER_EDGE, stud.depth, metres!(170)) * 2;
            drive.fixed_lamp(
                &stud,
                &Lamp::STUD.tinted(Tint::Green).sized(fx!(0.55)),
                -OUTER_EDGE,
                metres!(0.03),
                level,
            );
        }
        return;
    }
    // Lengths overlap, so that no grass shows between them.
    let length = SLIP_LENGTH + metres!(2);
    let centres = [feature.depth - length, feature.depth].map(|depth| lane_centre(0) - slip.offset(depth));
    let tarmac = drive.road_colour() + drive.pools.at(middle).times(fx!(0.4));
    let paint = if drive.one_bit { Colour::WHITE } else { tarmac + tarmac + tarmac };
    let half = LANE_WIDTH * fx!(0.62);
    for (edges, colour) in
        [([-half, half], tarmac), (about(-half, metres!(0.14)), paint), (about(half, metres!(0.14)), paint)]
    {
        let [near, far] =
            centres.map(|centre| edges.map(|edge| Vec2::new((centre + edge).min(-VERGE + metres!(0.6)), Metres::ZERO)));
        drive.ribbon(feature, length, near, far, colour);
    }
    if let Some(lantern) = feature.stretch.lantern.filter(|_| feature.number % 2 == 0) {
        let x = centres[1] - metres!(4);
        drive.strut(
            feature,
            [Vec2::new(x, Metres::ZERO), Vec2::new(x, metres!(8))],
            metres!(0.16),
            STEEL.under(drive.light_at(x, middle)),
        );
        drive.fixed_lamp(
            feature,
            &Lamp::street(lantern).sized(fx!(1.4)),
            x + metres!(0.6),
            metres!(8),
            drive.lamps.level,
        );
    }
}

/// The trees that the slip roads go behind.
fn wood(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let x = feature.between(0, metres!(-33), metres!(-27));
    drive.tree(feature, Species::Oak, x, Metres::ZERO, feature.between(1, metres!(8), metres!(15)));
    drive.tree(&feature.sibling(0), Species::Bush, x + metres!(2), Metres::ZERO, metres!(4.2));
}

/// A filling station's bright canopy, a restaurant, and a tall sign.
fn services(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let (plane, level) = (&feature.plane, drive.lamps.level * feature.opacity * drive.clarity(feature.depth));
    let light = drive.atmosphere.light
        + Colour::hex(0x606060).times(if drive.one_bit { Fraction::ZERO } else { drive.lamps.level });
    let brand = [Tint::Green, Tint::Red, Tint::Gold, Tint::Blue][feature.choice(0) as usize % 4].colour();
    let (canopy, hall) = ([metres!(-52), metres!(-30)], [metres!(-100), metres!(-58)]);
    drive.prism(
        feature,
        &Prism::plain(hall, [Metres::ZERO, metres!(6.5)], metres!(18), Colour::hex(0x987860).under(light)),
    );
    if feature.depth < plane.depth {
        return;
    }
    let glazing = [(0, metres!(0.5)), (0, metres!(5)), (1, metres!(5)), (1, metres!(0.5))]
        .map(|(end, height)| plane.at(hall[end], height));
    drive.sketch.windows(
        glazing,
        &Windows { columns: 10, floors: 1, seed: 0, lit: Fraction::ONE, tint: Tint::Warm, gain: level },
    );
    let forecourt =
        Oval::upright(plane.at(metres!(-41), metres!(2.5)), plane.scale * metres!(20), plane.scale * metres!(7));
    drive.sketch.glow(forecourt, Profile::Soft, Tint::White, level * drive.optics.halo_gain * fx!(0.5));
    for x in [metres!(-48), metres!(-41), metres!(-34)] {
        drive.panel(feature, about(x, metres!(0.25)), [Metres::ZERO, metres!(5)], light);
        drive.panel(feature, about(x, metres!(0.6)), [Metres::ZERO, metres!(1.9)], brand.under(light));
        drive.fixed_lamp(feature, &Lamp::FLOOD.sized(fx!(1.2)), x + metres!(2), metres!(4.8), drive.lamps.level);
    }
    drive.prism(
        feature,
        &Prism {
            front: [brand; 2],
            ..Prism::plain(canopy, [metres!(5), metres!(6.3)], metres!(14), brand.lerp(light, fx!(0.5)))
        },
    );
    let sign = Vec2::new(metres!(-26), metres!(14));
    drive.panel(feature, about(sign.x, metres!(0.3)), [Metres::ZERO, sign.y], light.times(fx!(0.4)));
    drive.panel(feature, about(sign.x, metres!(3.2)), about(sign.y, metres!(1.6)), brand.times(fx!(0.8)));
    let ink = drive.hazed(Colour::WHITE, feature.depth);
    drive.words(
        &feature.faded(ramp(feature.depth, metres!(900), metres!(500))),
        sign,
        Vec2::new(metres!(5.6), metres!(2.8)),
        &[b"FUEL"],
        Lettering::Painted,
        ink,
    );
}
