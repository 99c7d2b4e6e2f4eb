//! Forest: tall trees close on both sides, and now and then a cutting.

use super::Scenery;
use crate::math::units::Metres;
use crate::math::{Fraction, Turns, Vec2, ramp};
use crate::raster::Colour;
use crate::view::drive::Drive;
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::furniture::{self, barriers, gantry};
use crate::view::drive::trees::Species;
use crate::world::route::Stretch;

const BANK_LENGTH: Metres = metres!(21);
const BANK_FOOT: Metres = metres!(19);
const BANK_TOP: Metres = metres!(25);

pub static SCENERY: Scenery =
    Scenery { verge: |drive, _, _| drive.atmosphere.land.times(fx!(0.6)), ..Scenery::rural(features) };

fn features(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    barriers::rails(roadside);
    furniture::lighting(roadside);
    furniture::gantries(roadside, gantry::gantry);
    // Each row of trees comes out of the haze in front of the one behind it.
    roadside.every(metres!(84), metres!(60)..metres!(2400), |drive, feature| {
        for out in [metres!(150), metres!(90), metres!(52)] {
            pair(drive, &feature.sibling(out.to_int() as u32), out, metres!(36));
        }
    });
    roadside
        .every(metres!(21), metres!(20)..metres!(700), |drive, feature| pair(drive, feature, metres!(34), metres!(28)));
    roadside
        .every(metres!(14), metres!(12)..metres!(280), |drive, feature| pair(drive, feature, metres!(24), metres!(19)));
    roadside.along(stretch.start + BANK_LENGTH..stretch.end, BANK_LENGTH, metres!(10)..metres!(520), cutting);
    roadside.every(metres!(14), metres!(10)..metres!(170), undergrowth);
    if !stretch.held {
        roadside.at(stretch.start, metres!(40)..metres!(2400), edge);
    }
}

/// How deep the road is cut into the hill at `depth`.
fn cut_depth(stretch: &Stretch, depth: Metres) -> Metres {
    let wave = (Turns(u32::MAX / 1100).over(depth - stretch.start) + Turns(stretch.seed)).sin();
    let inside = ramp((depth - stretch.start).min(stretch.end - depth), metres!(40), metres!(240));
    metres!(16) * (wave - fx!(0.5)).max(Fraction::ZERO) * inside
}

/// A tree on each side, at least `out` from the middle of the road.
fn pair(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, out: Metres, height: Metres) {
    let ground = cut_depth(feature.stretch, feature.depth);
    // From none to half of a forest's trees are broadleaves.
    let broadleaves = feature.stretch.choice(1) % 5;
    for (number, side) in [(1, -1), (2, 1)] {
        let tree = &feature.sibling(number);
        let (species, height) =
            if tree.choice(0) % 8 < broadleaves { (Species::Oak, height * 3 / 4) } else { (Species::Conifer, height) };
        let x = tree.between(1, out, out * 5 / 4) * side;
        drive.tree(tree, species, x, ground, tree.between(2, height * 3 / 4, height * 5 / 4));
    }
}

fn undergrowth(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let ground = cut_depth(feature.stretch, feature.depth);
    for (number, side) in [(1, -1), (2, 1)] {
        let bush = &feature.sibling(number);
        let x = bush.between(0, metres!(24.5), metres!(29)) * side;
        drive.tree(bush, Species::Bush, x, ground, bush.between(1, metres!(2.4), metres!(4.4)));
    }
}

/// The forest's face, as it is seen from the fields.
fn edge(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    (0..9).rev().for_each(|number| {
        pair(drive, &feature.sibling(number as u32), metres!(40) + metres!(15) * number, metres!(27))
    });
}

fn cutting(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    // Lengths overlap, so that no light leaks between them.
    let length = BANK_LENGTH + metres!(1.5);
    let heights = [feature.depth - length, feature.depth].map(|depth| cut_depth(feature.stretch, depth));
    if heights == [Metres::ZERO; 2] {
        return;
    }
    for side in [-1, 1] {
        let rock = Colour::hex(0x887c68).lerp(Colour::hex(0xd8dce8), drive.atmosphere.snow_cover * fx!(0.7));
        let light = drive.light_at(BANK_FOOT * side, feature.depth - BANK_LENGTH / 2);
        let colour = rock.under(light).times(feature.between((side + 1) as u32, fx!(0.62), fx!(0.8)));
        let [near, far] =
            heights.map(|height| [Vec2::new(BANK_FOOT * side, Metres::ZERO), Vec2::new(BANK_TOP * side, height)]);
        drive.ribbon(feature, length, near, far, colour);
    }
}
