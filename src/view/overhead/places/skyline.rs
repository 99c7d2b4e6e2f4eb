//! A city: towers with lit windows, in a grid of lit streets that pass under the motorway.

use super::{OverheadScenery, nothing};
use crate::math::units::Metres;
use crate::math::{Fraction, Turns};
use crate::raster::{Colour, Tint, Windows};
use crate::view::overhead::Overhead;
use crate::view::overhead::flight::HIGHEST;
use crate::view::overhead::plots::{Parcel, SIDES};
use crate::view::overhead::road::CONCRETE;
use crate::view::overhead::solids::{Cuboid, about};
use crate::world::route::Stretch;
use crate::world::section::VERGE;

const BLOCK: Metres = metres!(42);
/// From the middle of the motorway to that of the street beside it.
const STREET: Metres = metres!(23);
const HALF_STREET: Metres = metres!(3.6);
/// The sites of one block, in the order that they are drawn: their edges out from the road, and along it.
static SITES: [([Metres; 2], [Metres; 2]); 3] = [
    ([metres!(53), metres!(84)], [metres!(11), metres!(38)]),
    ([metres!(30), metres!(48)], [metres!(25.5), metres!(40)]),
    ([metres!(30), metres!(48)], [metres!(9.5), metres!(24)]),
];
const CLADDING: [u32; 6] = [0x8890a8, 0x607898, 0xa89888, 0x586070, 0x986858, 0xb8b8c0];
const NEON: [Tint; 4] = [Tint::Magenta, Tint::Cyan, Tint::Violet, Tint::Gold];

pub static SCENERY: OverheadScenery =
    OverheadScenery { ground, surface: nothing, standing, altitude: HIGHEST, glow: Colour::hex(0x281838) };

fn ground(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    let glow = view.by_night(Colour::hex(0x806038));
    let paving = view.lit(Colour::hex(0x68645c), glow.times(fx!(0.15)));
    let street = view.tarmac() + glow.times(fx!(0.22));
    let parapet = view.lit(CONCRETE, view.spill(stretch, VERGE));
    view.carpet(stretch, paving);
    let across = about(Metres::ZERO, view.reach);
    for block in view.plots(stretch, BLOCK, Metres::ZERO) {
        let along = [block.y, block.y + BLOCK];
        view.slab(across, [block.y, block.y + HALF_STREET * 2], Metres::ZERO, street);
        for side in SIDES {
            view.slab(about(STREET * side, HALF_STREET), along, Metres::ZERO, street);
        }
    }
    for block in view.plots(stretch, BLOCK, metres!(12)) {
        for side in SIDES {
            street_life(view, &block.part(side), side);
        }
    }
    for block in view.plots(stretch, BLOCK / 2, Metres::ZERO) {
        for side in SIDES {
            view.slab(about(VERGE * side, metres!(0.7)), [block.y, block.y + BLOCK / 2], Metres::ZERO, parapet);
        }
    }
}

/// Street lamps, and a car each way that comes out from under the motorway or goes in.
#[inline(never)]
fn street_life(view: &mut Overhead<'_, '_>, block: &Parcel, side: i32) {
    let level = view.air.lamps.level;
    let x = (STREET + metres!(1)) * side;
    for y in [block.y + HALF_STREET, block.y + HALF_STREET + BLOCK / 2] {
        view.pool(x, y, metres!(8.5), Tint::Sodium, level * fx!(0.3));
        view.dot(&view.crossline(y, metres!(5)), x, Tint::Sodium, level);
    }
    for way in SIDES {
        let progress = (view.air.lamps.time.phase(hertz!(0.125)) + Turns(block.choice(way))).fraction();
        let x = (metres!(10) + metres!(90) * if way > 0 { progress } else { Fraction::ONE - progress }) * side;
        let y = block.y + HALF_STREET + metres!(1.6) * (way * side);
        if !view.sees(x, y, metres!(4)) {
            continue;
        }
        let paint = view.lit(
            Colour::hex(block.pick(way + 4, &[0xe8e8ec, 0xc02424, 0x2450b0, 0xd8c068])),
            view.by_night(Colour::hex(0x806038)),
        );
        let (line, nose) = (view.crossline(y, metres!(0.7)), metres!(2.1) * (way * side));
        view.stroke(line.at(x - nose), line.at(x + nose), metres!(1.7) * line.scale, paint);
        view.dot(&line, x + nose, Tint::Warm, level);
        view.dot(&line, x - nose, Tint::Red, level);
    }
}

fn standing(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    for shadows in [true, false] {
        if shadows && view.air.lighting.shadow_strength == Fraction::ZERO {
            continue;
        }
        for block in view.plots(stretch, BLOCK, if shadows { metres!(40) } else { metres!(12) }) {
            for (number, (out, along)) in (0..).zip(&SITES) {
                for side in SIDES {
                    let site = block.part(number * 4 + side);
                    let far = along[1] - site.between(0, Metres::ZERO, metres!(3.5));
                    let solid =
                        building(view, &site, [out[0] * side, out[1] * side], [block.y + along[0], block.y + far]);
                    if shadows { view.shadow(&solid) } else { tower(view, &site, &solid) }
                }
            }
        }
    }
}

fn building(view: &Overhead<'_, '_>, site: &Parcel, x: [Metres; 2], y: [Metres; 2]) -> Cuboid {
    let height = (metres!(7) + metres!(39) * site.between(1, fx!(0), fx!(1)).squared()) * view.headroom;
    let inset = site.between(2, Metres::ZERO, metres!(4)) * x[0].sign();
    let walls = Colour::hex(site.pick(3, &CLADDING));
    let solid = Cuboid::plain([x[0] + inset, x[1]], y, height, walls, view.by_night(Colour::hex(0x986030)));
    Cuboid { roof: walls.lerp(Colour::hex(0x686870), fx!(0.6)), ..solid }
}

#[inline(never)]
fn tower(view: &mut Overhead<'_, '_>, site: &Parcel, solid: &Cuboid) {
    let walls = view.cuboid(solid);
    if walls.iter().all(Option::is_none) {
        return;
    }
    let Cuboid { x, y, heights: [_, top], .. } = *solid;
    let level = view.air.lamps.level;
    let clarity = view.air.clarity(view.crossline(y[0], Metres::ZERO).at(Metres::ZERO).y);
    let floors = top.count_of(metres!(4.6)).max(1) as u8;
    // By day the windows catch the sky. That fades out before the lights come on, so one grid serves both.
    let (tint, gain) = if level < fx!(0.3) {
        (Tint::Cool, fx!(0.3) - level)
    } else {
        (site.pick(4, &[Tint::Warm, Tint::Gold, Tint::Warm, Tint::Cool]), (level - fx!(0.3)) * fx!(1.6))
    };
    for (wall, columns) in walls.into_iter().zip([4, 3]) {
        let Some(wall) = wall else { continue };
        let (seed, lit) = (site.choice(columns.into()) as u16, site.between(5, fx!(0.33), fx!(0.6)));
        view.air.sketch.windows(wall, &Windows { columns, floors, seed, lit, tint, gain: gain * clarity });
    }

    // On the roof: a plant room, and on the tallest a strip of neon and a beacon.
    let [middle_x, middle_y] = [x, y].map(|ends| (ends[0] + ends[1]) >> 1);
    let plant_x = middle_x + site.between(6, metres!(-2.5), metres!(2.5));
    view.slab(
        about(plant_x, metres!(2.4)),
        about(middle_y, metres!(2)),
        top + metres!(1),
        view.lit(solid.roof, Colour::BLACK).times(fx!(0.62)),
    );
    if top > metres!(22) * view.headroom {
        let edge = view.lit(CONCRETE, Colour::BLACK).lerp(site.pick(7, &NEON).colour(), level * clarity);
        let inner = if x[0] > Metres::ZERO { x[0] } else { x[1] };
        view.rod([x[0], y[0], top], [x[1], y[0], top], metres!(0.3), edge);
        view.rod([inner, y[0], top], [inner, y[1], top], metres!(0.3), edge);
        let flash = view.flashing(hertz!(0.5), site.between(8, fx!(0), fx!(1)), fx!(0.6));
        view.lamp([plant_x, middle_y, top + metres!(2)], metres!(0.3), Tint::Red, level * flash);
    }
}
