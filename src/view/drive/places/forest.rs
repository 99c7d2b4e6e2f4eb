//! Forest: tall trees close on both sides, and now and then a cutting.

use super::PlaceScenery;
use crate::math::units::Metres;
use crate::math::{Fraction, Turns, Vec2, ramp};
use crate::raster::Colour;
use crate::view::drive::Drive;
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::furniture::{self, barriers};
use crate::view::drive::trees::{Species, Tree};
use crate::world::route::Stretch;

const BANK_LENGTH: Metres = metres!(21);
const BANK_FOOT: Metres = metres!(19);
const THICKET: Metres = metres!(32);
const THICKET_LENGTH: Metres = metres!(42);
const THICKET_HEIGHT: Metres = metres!(7);
const BANK_TOP: Metres = metres!(25);

pub static SCENERY: PlaceScenery =
    PlaceScenery { verge: |drive, _, _| drive.atmosphere.land.times(fx!(0.6)), ..PlaceScenery::rural(features) };

fn features(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    barriers::rails(roadside);
    furniture::lighting(roadside);
    // Each rank of trees comes out of the haze in front of the one behind it.
    roadside.every(metres!(63), metres!(50)..metres!(2200), |drive, feature| {
        back_rank(drive, feature, metres!(46), metres!(36))
    });
    roadside.every(metres!(28), metres!(30)..metres!(640), |drive, feature| {
        back_rank(drive, feature, metres!(33), metres!(28))
    });
    roadside.along(
        stretch.start + THICKET_LENGTH..stretch.end + metres!(1),
        THICKET_LENGTH,
        metres!(20)..metres!(700),
        thicket,
    );
    roadside.every(metres!(14), metres!(12)..metres!(260), front_rank);
    roadside.along(stretch.start + BANK_LENGTH..stretch.end, BANK_LENGTH, metres!(10)..metres!(520), cutting);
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

/// The tree on one `side`, at least `out` from the middle of the road.
fn plant(feature: &Feature<'_>, side: i32, out: Metres, height: Metres) -> Tree {
    // From none to half of a forest's trees are broadleaves.
    let is_broadleaf = feature.choice(0) % 8 < feature.stretch.choice(1) % 5;
    let height = feature.between(2, height * 3 / 4, height * 5 / 4);
    Tree {
        species: if is_broadleaf { Species::Oak } else { Species::Conifer },
        x: feature.between(1, out, out * 5 / 4) * side,
        ground: cut_depth(feature.stretch, feature.depth),
        height: if is_broadleaf { height * 3 / 4 } else { height },
    }
}

fn front_rank(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    for (number, side) in [(1, -1), (2, 1)] {
        let feature = &feature.sibling(number);
        let Tree { species, x, ground, height } = plant(feature, side, metres!(24), metres!(19));
        drive.tree(feature, species, x, ground, height);
    }
}

fn back_rank(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, out: Metres, height: Metres) {
    // Where the thicket hides their feet, those are not painted.
    let start = feature.stretch.start + if feature.stretch.held { -THICKET_LENGTH * 9 } else { metres!(200) };
    if (start..metres!(420)).contains(&feature.depth) {
        drive.sketch.clip.bottom =
            drive.sketch.clip.bottom.min(feature.plane.row(THICKET_HEIGHT - metres!(1)).to_int());
    }
    for (number, side) in [(1, -1), (2, 1)] {
        let feature = &feature.sibling(number);
        drive.background_tree(feature, &plant(feature, side, out, height));
    }
}

/// The darkness between the trunks.
fn thicket(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let [_, shade] = drive.foliage(Colour::hex(0x284c2c), drive.atmosphere.light);
    for x in [-THICKET, THICKET] {
        drive.wall(feature, THICKET_LENGTH, x, [Metres::ZERO, THICKET_HEIGHT], shade);
    }
}

/// The forest's face, as it is seen from the fields.
fn edge(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    for number in (0..10).rev() {
        back_rank(drive, &feature.sibling(number as u32), metres!(32) + metres!(13) * number, metres!(27));
    }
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
