//! Industry: a refinery with tanks, a flare and steam lit from below, or docks with cranes and containers.

use super::{PlaceScenery, side};
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, Vec2, hash, ramp};
use crate::raster::{Colour, Cutout, Oval, Profile, Tint};
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::furniture::{self, CONCRETE, STEEL, barriers};
use crate::view::drive::solids::{Prism, about};
use crate::view::drive::{Drive, HORIZON};
use crate::view::lamp::Lamp;

const WORK_LAMP: Lamp = Lamp { tint: Tint::Sodium, size: fx!(2), gain: fx!(2), halo: fx!(0.4) };
const CONTAINERS: [u32; 8] = [0xb03020, 0x2058a0, 0x287850, 0xd07818, 0xa8a8a8, 0x782828, 0x3898b8, 0xc8a020];

/// A drum under a shallow dome.
static TANK: Cutout = Cutout(table!(|index| {
    let half = if index < 4 { [30, 85, 112, 124][index] } else { 127 };
    [127 - half, 128 + half]
}));
/// A hyperbola, narrowest a quarter of the way down.
static COOLING_TOWER: Cutout = Cutout(table!(|index| {
    let half = (74 * 74 + index.abs_diff(8) * index.abs_diff(8) * 20).isqrt() as u8;
    [127 - half, 128 + half]
}));

pub static SCENERY: PlaceScenery = PlaceScenery {
    features,
    verge: |drive, _, _| drive.atmosphere.land.lerp(drive.atmosphere.tarmac, fx!(0.6)),
    glow: Colour::hex(0x4c2408),
};

fn features(roadside: &mut Roadside<'_, '_>) {
    barriers::rails(roadside);
    furniture::all(roadside);
    roadside.every(metres!(105), metres!(20)..metres!(1800), mast);
    if roadside.stretch.is_refinery() {
        roadside.every(metres!(252), metres!(80)..HORIZON, landmark);
        roadside.every(metres!(63), metres!(30)..metres!(1500), column);
        roadside.every(metres!(63), metres!(20)..metres!(900), tank);
    } else {
        roadside.every(metres!(147), metres!(30)..HORIZON, crane);
        roadside.every(metres!(42), metres!(-12)..metres!(620), containers);
    }
}

/// What white paint looks like at its top and at its foot, with sodium floodlights on the ground.
fn floodlit(drive: &Drive<'_, '_>, paint: Colour) -> [Colour; 2] {
    if drive.one_bit {
        return [Colour::hex(0xa0a0a0), Colour::hex(0x484848)];
    }
    [0x2c1c10, 0xa86828]
        .map(|glow| paint.under(drive.atmosphere.light.times(fx!(0.85)) + Colour::hex(glow).times(drive.lamps.level)))
}

/// A tall mast of floodlights.
fn mast(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let top = Vec2::new(feature.between(0, metres!(40), metres!(240)) * side(feature.choice(1)), metres!(26));
    drive.strut(feature, [Vec2::new(top.x, Metres::ZERO), top], metres!(0.4), floodlit(drive, STEEL)[0]);
    drive.lit_air(feature, top.x, top.y, Tint::Sodium, drive.lamps.level * feature.opacity);
    let lamp = if feature.one_in(3, 2) { WORK_LAMP.tinted(Tint::White) } else { WORK_LAMP };
    drive.fixed_lamp(feature, &lamp.sized(fx!(3.2)), top.x, top.y, drive.lamps.level);
}

fn tank(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let half = feature.between(0, metres!(8), metres!(15));
    let x = (feature.between(1, metres!(26), metres!(46)) + half) * side(feature.choice(2));
    let colours = floodlit(drive, Colour::hex(0xd8d8d0));
    let height = if feature.one_in(4, 3) {
        drive.panel(feature, about(x, half / 2), [Metres::ZERO, half], colours[0].times(fx!(0.5)));
        drive.cutout(feature, &crate::raster::ELLIPSE, about(x, half * 3 / 4), [half / 4, half * 7 / 4], colours);
        half * 7 / 4
    } else {
        let height = feature.between(4, metres!(10), metres!(16));
        drive.cutout(feature, &TANK, about(x, half), [Metres::ZERO, height], colours);
        // Shade down its sides makes it round.
        let rim = height * fx!(0.88);
        for (from, edge) in [(fx!(0.3), 1), (fx!(0.62), 1), (fx!(0.86), 1), (fx!(-0.8), -1)] {
            drive.panel(
                &feature.faded(fx!(0.2)),
                [x + half * from, x + half * edge],
                [Metres::ZERO, rim],
                Colour::BLACK,
            );
        }
        // Close up it has a gutter, and a stair that winds up it and so looks steeper at the sides.
        let close = &feature.faded(ramp(feature.depth, metres!(380), metres!(240)));
        if close.opacity > Fraction::ZERO {
            let iron = colours[0].times(fx!(0.5));
            drive.panel(close, about(x, half), [rim - metres!(0.35), rim], iron);
            let landings = [(fx!(-0.98), fx!(0)), (fx!(-0.8), fx!(0.3)), (fx!(-0.4), fx!(0.6)), (fx!(0.3), fx!(1))]
                .map(|(across, up)| Vec2::new(x + half * across, rim * up));
            landings.array_windows().for_each(|&flight| drive.strut(close, flight, metres!(0.22), iron));
        }
        height
    };
    drive.fixed_lamp(feature, &WORK_LAMP.sized(fx!(1.4)), x, height + metres!(0.6), drive.lamps.level);
}

/// A cluster of distillation columns, with a lamp on every platform.
fn column(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let feature = &feature.towering();
    let middle = feature.between(0, metres!(50), metres!(150)) * side(feature.choice(1));
    if !drive.spans_screen(&feature.plane, about(middle, metres!(20))) {
        return;
    }
    let colours = floodlit(drive, STEEL);
    drive.shaded_panel(
        feature,
        about(middle, metres!(16)),
        [Metres::ZERO, metres!(9)],
        colours.map(|colour| colour.times(fx!(0.5))),
    );
    for number in 0..3 {
        let column = &feature.sibling(number as u32);
        let x = middle + metres!(10) * (number - 1);
        let height = column.between(0, metres!(24), metres!(72));
        let half = column.between(1, metres!(1.1), metres!(2.6));
        drive.shaded_panel(column, about(x, half), [Metres::ZERO, height], colours);
        // Close up it is round, with a vent on top and a railed platform under each lamp.
        let close = &column.faded(ramp(column.depth, metres!(420), metres!(260)));
        let is_close = close.opacity > Fraction::ZERO && !drive.one_bit;
        if is_close {
            drive.panel(&close.faded(fx!(0.35)), [x + half / 4, x + half], [Metres::ZERO, height], Colour::BLACK);
            drive.cutout(close, &TANK, about(x, half / 2), [height, height + half * 2], [colours[0]; 2]);
        }
        let tint = if column.one_in(2, 2) { Tint::Sodium } else { Tint::Warm };
        let lamp = Lamp { tint, size: fx!(1.6), halo: fx!(0.22), ..WORK_LAMP };
        for platform in 1..=height.count_of(metres!(13)) {
            let (level, reach) = (metres!(13) * platform, half + metres!(1.2));
            if is_close {
                drive.shaded_panel(
                    close,
                    about(x, reach),
                    [level - metres!(1.7), level - metres!(0.9)],
                    [colours[1], colours[0]],
                );
            }
            let aside = if platform % 2 == 0 { reach } else { -reach };
            drive.fixed_lamp(column, &lamp, x + aside, level, drive.lamps.level);
        }
    }
}

/// In turn: a flare, a cooling tower and a chimney.
fn landmark(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let feature = &feature.towering();
    let x = feature.between(0, metres!(80), metres!(170)) * side(feature.choice(1));
    if !drive.spans_screen(&feature.plane, about(x, metres!(130))) {
        return;
    }
    let colours = floodlit(drive, CONCRETE);
    match feature.number % 3 {
        0 => flare(drive, feature, x, colours[0]),
        1 => {
            steam(drive, feature, x, metres!(74), metres!(30));
            drive.cutout(feature, &COOLING_TOWER, about(x, metres!(32)), [Metres::ZERO, metres!(78)], colours);
        }
        _ => {
            steam(drive, feature, x, metres!(124), metres!(13));
            drive.shaded_panel(feature, about(x, metres!(3.4)), [Metres::ZERO, metres!(120)], colours);
            for height in [metres!(60), metres!(118)] {
                drive.panel(
                    feature,
                    about(x, metres!(3.4)),
                    [height - metres!(12), height],
                    Colour::hex(0xe03020).under(colours[0]),
                );
                drive.fixed_lamp(feature, &Lamp::OBSTRUCTION, x, height, drive.lamps.level);
            }
        }
    }
}

fn flare(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, x: Metres, steel: Colour) {
    const HEIGHT: Metres = metres!(84);
    for foot in [metres!(-5), Metres::ZERO, metres!(5)] {
        drive.strut(feature, [Vec2::new(x + foot, Metres::ZERO), Vec2::new(x, HEIGHT)], metres!(0.8), steel);
    }
    let (plane, time) = (&feature.plane, drive.moment.time);
    let [flicker, lean] = [1, 2]
        .map(|number| if drive.lamps.calm { fx!(0.5) } else { time.wander(hash(feature.seed, number), hertz!(5)) });
    let length = metres!(8) + metres!(5) * flicker;
    let centre = plane.at(x + metres!(2) * lean, HEIGHT + length * fx!(0.7));
    let level = feature.opacity * drive.clarity(feature.depth);
    drive.sketch.glow(
        Oval::round(centre, plane.scale * metres!(46)),
        Profile::Halo,
        Tint::Amber,
        level * drive.optics.halo_gain * (fx!(0.4) + flicker / 8),
    );
    let flame = Oval {
        shear: -lean / 2 * drive.camera.handedness,
        ..Oval::upright(centre, plane.scale * metres!(4.4), plane.scale * length)
    };
    drive.sketch.glow(flame, Profile::Soft, Tint::Amber, level * 2);
}

/// Puffs that swell and fade as they rise and blow away.
fn steam(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, x: Metres, height: Metres, radius: Metres) {
    const PUFFS: i32 = 5;
    let night = drive.lamps.level;
    let level = feature.opacity
        * (Fraction::ONE - drive.atmosphere.haziness(feature.air))
        * ramp(feature.depth, metres!(130), metres!(260));
    for puff in (0..PUFFS).filter(|_| !drive.one_bit && level > Fraction::ZERO) {
        let age = (drive.moment.time.phase(hertz!(0.05)).fraction() + Fixed::ONE * puff / PUFFS).frac();
        let centre = feature.plane.at(x + radius * 3 * age * age, height + radius * 3 * age);
        let size = radius * (fx!(0.8) + age) * feature.plane.scale;
        let gain = level * ramp(age, fx!(0), fx!(0.1)) * (Fixed::ONE - age);
        for (tint, share) in [(Tint::Sodium, night * fx!(0.42)), (Tint::White, (Fixed::ONE - night) * fx!(0.36))] {
            drive.sketch.glow(Oval::upright(centre, size, size * fx!(0.8)), Profile::Soft, tint, gain * share);
        }
    }
}

/// A ship-to-shore crane, whose boom is lowered or raised.
fn crane(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    const DECK: Metres = metres!(42);
    let quay = side(feature.stretch.choice(2));
    let at = |out: Metres, height: Metres| Vec2::new((metres!(82) + out) * quay, height);
    if !drive.spans_screen(&feature.plane, [at(metres!(-24), DECK).x, at(metres!(80), DECK).x]) {
        return;
    }
    let [upper, lower] =
        floodlit(drive, Colour::hex([0xe05030, 0x4888d0, 0xe8e8e0][feature.stretch.choice(3) as usize % 3]));
    let tip = if feature.one_in(3, 0) { at(metres!(42), metres!(92)) } else { at(metres!(78), DECK) };
    let (apex, tail) = (at(metres!(20), metres!(68)), at(metres!(-20), DECK));
    let ([land, sea], knee) = ([Metres::ZERO, metres!(24)], metres!(15));
    let legs = [
        (at(land, Metres::ZERO), at(land, DECK)),
        (at(sea, Metres::ZERO), at(sea, DECK)),
        (at(land, knee), at(sea, knee)),
    ];
    let girders = [(tail, at(sea, DECK)), (at(sea, DECK), tip), (at(sea, DECK), apex)];
    let ties = [(at(land, DECK), apex), (tail, apex), (apex, tip), (at(land, knee), at(sea, DECK))];
    let bright = upper.lerp(lower, fx!(0.5));
    for (members, thickness, colour) in
        [(&legs[..], metres!(2), lower), (&girders, metres!(2.4), bright), (&ties, metres!(0.7), bright)]
    {
        members.iter().for_each(|&(from, to)| drive.strut(feature, [from, to], thickness, colour));
    }
    drive.panel(
        feature,
        [at(metres!(-12), DECK).x, at(metres!(2), DECK).x],
        [DECK, DECK + metres!(6)],
        floodlit(drive, Colour::WHITE)[0],
    );
    for lamp in [tail, at(metres!(12), DECK), at(sea, DECK).lerp(tip, fx!(0.35)), at(sea, DECK).lerp(tip, fx!(0.7))] {
        drive.fixed_lamp(feature, &Lamp::FLOOD.tinted(Tint::Warm), lamp.x, lamp.y - metres!(2), drive.lamps.level);
    }
    for beacon in [apex, tip] {
        drive.fixed_lamp(feature, &Lamp::OBSTRUCTION, beacon.x, beacon.y + metres!(1), drive.lamps.level);
    }
}

/// A stack on each side, end on to us.
fn containers(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    const SIDE: Metres = metres!(2.6);
    let light = floodlit(drive, Colour::WHITE)[1];
    for (number, side) in [(1, 1), (2, -1)] {
        let stack = &feature.sibling(number);
        let inner = stack.between(0, metres!(30), metres!(44));
        let x = about((inner + metres!(6)) * side, metres!(6));
        for layer in 0..1 + stack.choice(1) % 4 {
            let paint = if drive.one_bit {
                Colour::BLACK
            } else {
                Colour::hex(CONTAINERS[stack.choice(2 + layer) as usize % 8]).under(light)
            };
            let foot = SIDE * layer as i32;
            let prism = Prism::plain(x, [foot, foot + SIDE], metres!(12), paint);
            drive.prism(stack, &Prism { front: [paint, paint.times(fx!(0.7))], ..prism });
        }
    }
}
