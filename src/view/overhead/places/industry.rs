//! Industry under sodium floodlights: a refinery's tanks, pipes and flare, or docks with containers and cranes.

use super::{OverheadScenery, nothing};
use crate::math::units::Metres;
use crate::math::{Fraction, Turns};
use crate::raster::{Colour, Oval, Profile, Tint};
use crate::view::overhead::Overhead;
use crate::view::overhead::plots::{Parcel, SIDES};
use crate::view::overhead::road::{CONCRETE, STEEL};
use crate::view::overhead::solids::{Cuboid, about};
use crate::world::route::Stretch;

const YARD: Metres = metres!(42);
/// From the middle of the road to the fence.
const FENCE: Metres = metres!(20);
/// The docks have water beyond this, on our side.
const QUAY: Metres = metres!(-44);
const FLOODLIGHT: Colour = Colour::hex(0xc88840);
const CONTAINERS: [u32; 8] = [0xb03020, 0x2058a0, 0x287850, 0xd07818, 0xa8a8a8, 0x782828, 0x3898b8, 0xc8a020];

pub static SCENERY: OverheadScenery =
    OverheadScenery { ground, surface: nothing, standing, altitude: fx!(1.8), glow: Colour::hex(0x2c1404) };

fn ground(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    let lighting = view.air.lighting;
    view.carpet(stretch, lighting.ground(CONCRETE.times(fx!(0.55)), fx!(0.7)));
    for yard in view.plots(stretch, YARD, Metres::ZERO) {
        let along = [yard.y, yard.y + YARD];
        for side in SIDES {
            view.slab([FENCE * side, view.reach * side], [yard.y, yard.y + metres!(4)], Metres::ZERO, view.tarmac());
        }
        if !stretch.is_refinery() {
            view.slab([QUAY, -view.reach], along, Metres::ZERO, Colour::hex(0x245068).under(lighting.level));
        }
    }
    for yard in view.plots(stretch, YARD, metres!(18)) {
        for side in SIDES {
            view.pool(
                metres!(36) * side,
                yard.y + metres!(2),
                metres!(16),
                Tint::Sodium,
                view.air.lamps.level * fx!(0.3),
            );
        }
    }
}

fn standing(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    let light = view.by_night(FLOODLIGHT);
    for yard in view.plots(stretch, YARD, metres!(16)) {
        for side in SIDES {
            let site = yard.part(side);
            match (stretch.is_refinery(), side) {
                (true, _) if site.one_in(3, 1) => process_plant(view, &site, side, light),
                (true, _) => tanks(view, &site, side, light),
                (false, 1) => containers(view, &site, metres!(25), 12, light),
                (false, _) => berth(view, &site, light),
            }
            let mast = [metres!(36) * side, yard.y + metres!(2), metres!(16) * view.headroom];
            view.rod([mast[0], mast[1], Metres::ZERO], mast, metres!(0.3), view.lit(STEEL, light));
            view.lamp(mast, metres!(0.55), Tint::Sodium, view.air.lamps.level);
        }
    }
}

#[inline(never)]
fn pipes(view: &mut Overhead<'_, '_>, site: &Parcel, side: i32, light: Colour) {
    for (number, paint) in [0xb0b4bc, 0xc8a020, 0x9098a0].into_iter().enumerate() {
        let x = (FENCE + metres!(1.5) + metres!(1.1) * number as i32) * side;
        view.rod(
            [x, site.y, metres!(1)],
            [x, site.y + YARD + metres!(0.2), metres!(1)],
            metres!(0.55),
            view.lit(Colour::hex(paint), light.times(fx!(0.5))),
        );
    }
}

#[inline(never)]
fn tanks(view: &mut Overhead<'_, '_>, site: &Parcel, side: i32, light: Colour) {
    pipes(view, site, side, light);
    let paint = Colour::hex(site.pick(2, &[0xe0e0d8, 0xe0e0d8, 0xb0c0b8, 0xc8a888]));
    for (along, out) in [(32, 72), (32, 53), (32, 34), (14, 72), (14, 53), (14, 34)] {
        let tank = site.part(along + out);
        let place =
            [Metres::from_int(out) * side, site.y + Metres::from_int(along), tank.between(0, metres!(6), metres!(11))];
        let radius = tank.between(1, metres!(5.5), metres!(8));
        if view.sees(place[0], place[1], radius + metres!(7)) {
            view.drum(place, radius, paint, light);
            // A floating roof, sunk inside the rim.
            let roof = view.lit(paint, light.times(fx!(0.3)));
            view.round(place, radius - metres!(0.8), [roof.times(fx!(0.55)), roof.times(fx!(0.85))]);
            view.dot(&view.crossline(place[1], place[2]), place[0] - radius * side, Tint::White, view.air.lamps.level);
        }
    }
}

/// Columns strung with lamps, a plume of steam, and a flare.
#[inline(never)]
fn process_plant(view: &mut Overhead<'_, '_>, site: &Parcel, side: i32, light: Colour) {
    let level = view.air.lamps.level;
    pipes(view, site, side, light);
    view.cuboid(&Cuboid::plain(
        [metres!(50) * side, metres!(74) * side],
        [site.y + metres!(8), site.y + metres!(38)],
        metres!(9),
        Colour::hex(0x788898),
        light,
    ));
    for along in [metres!(30), metres!(19), metres!(10)] {
        view.rod(
            [metres!(23) * side, site.y + along, metres!(3)],
            [metres!(50) * side, site.y + along, metres!(3)],
            metres!(1),
            view.lit(STEEL, light),
        );
    }
    for number in 0..4 {
        let column = site.part(number);
        let (x, y) = (column.between(0, metres!(28), metres!(44)) * side, site.y + metres!(36) - metres!(8) * number);
        let height = column.between(1, metres!(12), metres!(28)) * view.headroom;
        view.drum([x, y, height], column.between(2, metres!(1.2), metres!(2.4)), STEEL, light);
        for landing in 1..=4 {
            view.dot(
                &view.crossline(y - metres!(1.5), height * landing / 4),
                x,
                if landing == 4 { Tint::Red } else { Tint::White },
                level,
            );
        }
    }
    let stack = [metres!(31) * side, site.y + metres!(6), metres!(30) * view.headroom];
    view.drum(stack, metres!(0.8), Colour::hex(0xc05040), light);
    if site.one_in(2, 3) {
        let flicker =
            if view.air.lamps.calm { fx!(0.5) } else { view.air.lamps.time.wander(site.choice(4), hertz!(6)) };
        view.pool(stack[0], stack[1], metres!(16), Tint::Amber, level * (fx!(0.14) + (flicker >> 3)));
        for lick in 0..3 {
            let place =
                [stack[0] + (metres!(0.5) + metres!(0.6) * flicker) * lick, stack[1], stack[2] + metres!(1.3) * lick];
            view.lamp(place, metres!(1.2) - metres!(0.3) * lick, Tint::Amber, fx!(0.8) + (flicker >> 2));
        }
    } else if !view.air.one_bit {
        for puff in 0..4 {
            let age = (view.air.lamps.time.phase(hertz!(0.25)) + Turns::of(fx!(0.25) * puff)).fraction();
            let line = view.crossline(stack[1] + metres!(6) * age, stack[2] + metres!(5) * age);
            let oval = Oval::round(
                line.at(stack[0] + metres!(9) * age * side),
                (metres!(1.5) + metres!(5) * age) * line.scale,
            );
            view.air.sketch.glow(oval, Profile::Soft, Tint::Warm, (age * 6).min(Fraction::ONE - age) * fx!(0.55));
        }
    }
}

/// Two blocks of stacks, each `rows` wide from `x` outwards.
#[inline(never)]
fn containers(view: &mut Overhead<'_, '_>, site: &Parcel, x: Metres, rows: i32, light: Colour) {
    for bay in [1, 0] {
        let y = site.y + metres!(8) + metres!(16) * bay;
        for row in (0..rows).rev().filter(|row| row % 4 != 3) {
            let stack = site.part(bay * 20 + row);
            let middle = x + metres!(4) * (row * x.sign());
            let (height, paint) =
                (metres!(2.6) * stack.pick(0, &[1, 1, 2, 2, 3]), Colour::hex(stack.pick(1, &CONTAINERS)));
            view.cuboid(&Cuboid::plain(about(middle, metres!(1.8)), [y, y + metres!(13)], height, paint, light));
        }
    }
}

/// A ship lies along three yards in every four, under a crane at every other.
#[inline(never)]
fn berth(view: &mut Overhead<'_, '_>, site: &Parcel, light: Colour) {
    let hull = [QUAY - metres!(18), QUAY - metres!(1.5)];
    if site.number % 4 != 3 {
        view.cuboid(&Cuboid::plain(
            hull,
            [site.y, site.y + YARD + metres!(0.3)],
            metres!(1.5),
            Colour::hex(0x804038),
            light,
        ));
        if site.number % 4 == 0 {
            view.cuboid(&Cuboid::plain(
                hull,
                [site.y + metres!(14), site.y + metres!(24)],
                metres!(14) * view.headroom,
                Colour::WHITE,
                light,
            ));
        } else {
            containers(view, site, hull[1] - metres!(4.2), 3, light);
        }
    }
    containers(view, site, metres!(-24), 2, light);
    if site.number % 2 == 1 {
        let (paint, top) = (view.lit(Colour::hex(0xf06030), light), metres!(24) * view.headroom);
        let middle = site.y + metres!(21);
        for y in about(middle, metres!(5)).into_iter().rev() {
            for x in [QUAY + metres!(1), QUAY + metres!(13)] {
                view.rod([x, y, Metres::ZERO], [x, y, top], metres!(0.9), paint.times(fx!(0.7)));
            }
            view.rod([QUAY + metres!(1), y, top], [QUAY + metres!(13), y, top], metres!(0.8), paint);
        }
        for x in [QUAY + metres!(1), QUAY + metres!(13)] {
            view.rod([x, middle - metres!(5), top], [x, middle + metres!(5), top], metres!(0.8), paint);
        }
        for y in about(middle, metres!(1.2)) {
            view.rod([QUAY - metres!(20), y, top], [QUAY + metres!(21), y, top], metres!(0.7), paint);
        }
        let trolley = QUAY + metres!(11) * (view.air.lamps.time.phase(hertz!(0.08)) + Turns(site.choice(2))).sin();
        view.slab(about(trolley, metres!(1.6)), about(middle, metres!(1.8)), top, view.lit(Colour::WHITE, light));
        view.lamp([trolley, middle, top], metres!(0.5), Tint::White, view.air.lamps.level);
        view.lamp([QUAY + metres!(21), middle, top], metres!(0.36), Tint::Red, view.air.lamps.level);
    }
}
