//! A city: towers with lit windows, which rise from the horizon and pass on both sides.

use super::PlaceScenery;
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, Vec2, lerp, ramp};
use crate::raster::{Colour, Oval, Profile, Tint, Windows};
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::furniture::{self, barriers};
use crate::view::drive::solids::{Flank, Prism, about};
use crate::view::drive::{Drive, HORIZON};
use crate::view::lamp::Lamp;

const CLADDINGS: [Colour; 6] = [
    Colour::hex(0x6c7c94),
    Colour::hex(0x9c9488),
    Colour::hex(0x485870),
    Colour::hex(0x8c6858),
    Colour::hex(0xb0b0b0),
    Colour::hex(0x506c78),
];
const ROOMS: [Tint; 4] = [Tint::Warm, Tint::Gold, Tint::Cool, Tint::Warm];
const NEONS: [Tint; 4] = [Tint::Magenta, Tint::Blue, Tint::Violet, Tint::Green];

pub static SCENERY: PlaceScenery = PlaceScenery {
    features,
    verge: |drive, _, _| drive.atmosphere.land.lerp(drive.atmosphere.tarmac, fx!(0.7)),
    glow: Colour::hex(0x4c1c38),
};

fn features(roadside: &mut Roadside<'_, '_>) {
    barriers::walls(roadside);
    furniture::all(roadside);
    roadside.every(metres!(168), metres!(60)..HORIZON, |drive, feature| {
        // The tallest stand in the middle of the city.
        let stretch = feature.stretch;
        let central = if stretch.held {
            Fraction::ONE
        } else {
            ramp((feature.depth - stretch.start).min(stretch.end - feature.depth), Metres::ZERO, metres!(900))
        };
        let tallest = lerp(metres!(110), metres!(200) + metres!(20) * (stretch.choice(1) % 5) as i32, central);
        pair(
            drive,
            feature,
            &District { out: [metres!(80), metres!(380)], heights: [tallest / 3, tallest], bay: metres!(6.5) },
        );
    });
    roadside.every(metres!(84), metres!(-40)..metres!(950), |drive, feature| {
        pair(
            drive,
            feature,
            &District { out: [metres!(36), metres!(70)], heights: [metres!(16), metres!(66)], bay: metres!(3.8) },
        );
    });
}

/// The ranges that a row of buildings is drawn from.
struct District {
    out: [Metres; 2],
    heights: [Metres; 2],
    /// The room that one window takes, each way.
    bay: Metres,
}

fn pair(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, district: &District) {
    for (number, side) in [(1, 1), (2, -1)] {
        let tower = feature.sibling(number).towering();
        // Staggering the two sides breaks up the rows.
        let tower = if side < 0 { drive.onward(&tower, district.bay * -5) } else { tower };
        let columns = 5 + (tower.choice(0) % 4) as i32;
        let half = district.bay * columns / 2;
        let x = (tower.between(1, district.out[0], district.out[1]) + half) * side;
        let share = tower.between(2, fx!(0), fx!(1));
        let height = lerp(district.heights[0], district.heights[1], share * share);
        if tower.depth + half * 2 > drive.camera.nearest_seen(x - half * side) {
            building(drive, &tower, x, half, height, district.bay);
        }
    }
}

#[inline(never)]
fn building(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, x: Metres, half: Metres, height: Metres, bay: Metres) {
    let bits = feature.choice(3);
    let cladding = CLADDINGS[(bits & 255) as usize % CLADDINGS.len()];
    let night = drive.lamps.level;
    let colour = cladding.under(drive.atmosphere.light).times(fx!(0.9) - night * fx!(0.35));
    let street = colour + Colour::hex(0x1c0e04).times(if drive.one_bit { Fraction::ZERO } else { night });
    if height > metres!(90) {
        crown(drive, feature, x, half, height, colour);
    }
    let prism =
        Prism { front: [colour, street], ..Prism::plain(about(x, half), [Metres::ZERO, height], half * 2, colour) };
    let flank = drive.prism(feature, &prism);

    // By day every pane mirrors the sky. At night only some rooms are lit, and fewer in the small hours.
    let awake = fx!(0.26) + drive.moment.climate.busyness / 5 + feature.between(4, fx!(0), fx!(0.22));
    let (lit, tint, gain) = if night < fx!(0.3) {
        (
            fx!(0.92),
            Tint::Cool,
            ramp(night, fx!(0.3), fx!(0)) * (Fixed::ONE - drive.atmosphere.haziness(feature.air)) * fx!(0.24),
        )
    } else {
        (awake, ROOMS[(bits >> 8) as usize % 4], ramp(night, fx!(0.3), fx!(0.9)) * drive.clarity(feature.air))
    };
    let columns = (half * 2).count_of(bay - Metres::DELTA);
    let mut grid =
        Windows { columns: columns as u8, floors: 0, seed: bits as u16, lit, tint, gain: gain * feature.opacity };
    if let Some(flank) = flank {
        side_windows(drive, &flank, height, bay, Windows { seed: !grid.seed, gain: grid.gain * fx!(0.7), ..grid });
    }
    if feature.depth >= feature.plane.depth {
        grid.floors = (height.min(feature.plane.reach).count_of(bay) - 1) as u8;
        let ([left, right], [bottom, top]) = (about(x, half), storeys(&grid, bay));
        drive.sketch.windows(
            [(left, bottom), (left, top), (right, top), (right, bottom)].map(|(x, y)| feature.plane.at(x, y)),
            &grid,
        );
    }
}

/// The bottom and the top of a grid of windows.
fn storeys(grid: &Windows, bay: Metres) -> [Metres; 2] {
    [bay / 2, bay / 2 + bay * i32::from(grid.floors)]
}

/// Columns are counted from the far end, so that they keep their lights as the near ones leave the screen.
fn side_windows(drive: &mut Drive<'_, '_>, flank: &Flank, height: Metres, bay: Metres, mut grid: Windows) {
    let columns = (flank.far.depth - flank.near.depth + bay / 8).count_of(bay);
    let near = drive.camera.plane(flank.far.depth - bay * columns);
    // On a wall that is all but edge on, they would be lost.
    let width = near.at(flank.x, Metres::ZERO).x.dist(flank.far.at(flank.x, Metres::ZERO).x);
    grid.gain *= ramp(width, pixels!(3), pixels!(7));
    if columns > 0 && grid.gain > Fixed::ZERO {
        grid.columns = columns as u8;
        grid.floors = (height.min(near.reach).count_of(bay) - 1) as u8;
        let [bottom, top] = storeys(&grid, bay);
        drive.sketch.windows(
            [(&flank.far, bottom), (&flank.far, top), (&near, top), (&near, bottom)]
                .map(|(plane, y)| plane.at(flank.x, y)),
            &grid,
        );
    }
}

/// The top of a tall tower: a setback, a point or a band of neon, and a red light over it.
fn crown(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, x: Metres, half: Metres, height: Metres, colour: Colour) {
    let bits = feature.choice(5);
    let top = height + half;
    match bits % 4 {
        0 => drive.panel(feature, about(x, half * 2 / 3), [height - metres!(1), top], colour),
        1 => drive.facet(
            feature,
            [[x - half, height - metres!(0.5)], [x, top], [x, top], [x + half, height - metres!(0.5)]],
            colour,
        ),
        2 => {
            let tint = NEONS[(bits >> 8) as usize % 4];
            let level = drive.lamps.level * drive.clarity(feature.air) * feature.opacity;
            let (a, b) = (feature.plane.at(x - half, height + metres!(3)), feature.plane.at(x + half, height));
            drive.sketch.block(a, b, [tint.colour(); 2], level);
            let glow = Oval::upright(a.lerp(b, fx!(0.5)), half * 2 * feature.plane.scale, half * feature.plane.scale);
            drive.sketch.glow(glow, Profile::Halo, tint, level * drive.optics.halo_gain * fx!(0.4));
        }
        _ => {}
    }
    let tip = if bits % 4 < 2 { top + half } else { top };
    drive.strut(feature, [Vec2::new(x, height), Vec2::new(x, tip)], metres!(1), colour);
    let level = drive.lamps.level * drive.flashing(hertz!(0.5), Fraction::from_hash(bits >> 16), fx!(0.7));
    drive.fixed_lamp(feature, &Lamp::OBSTRUCTION.sized(fx!(3.6)), x, tip, level);
}
