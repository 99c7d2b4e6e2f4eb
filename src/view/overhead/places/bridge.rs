//! A bridge: water far below, with boats on it, and the towers and lit cables passing close under the camera.

use super::{OverheadScenery, nothing};
use crate::math::units::Metres;
use crate::math::{Fraction, Turns, lerp, ramp};
use crate::raster::{Colour, Oval, Profile, Tint};
use crate::view::lamp::bridge_tint;
use crate::view::overhead::Overhead;
use crate::view::overhead::flight::HIGHEST;
use crate::view::overhead::plots::{Parcel, SIDES};
use crate::view::overhead::road::{CONCRETE, PIECE, STEEL};
use crate::view::overhead::solids::{Cuboid, about};
use crate::world::route::Stretch;

const TOWERS: i32 = 3;
/// The points at which the deck is hung, from one tower to the next.
const HANGERS: i32 = 56;
/// From the middle of the road to each plane of cables.
const EDGE: Metres = metres!(18);
/// The water is this far under the deck, and so passes more slowly.
const WATER: Metres = metres!(-22);

/// How far to the side the light on the water is.
const GLITTER: Metres = metres!(46);

pub static SCENERY: OverheadScenery =
    OverheadScenery { ground, surface: nothing, standing, altitude: HIGHEST, glow: Colour::hex(0x1c1838) };

fn ground(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    let lighting = view.air.lighting;
    let water = Colour::hex(0x2c6890).under(lighting.level).times(fx!(0.85) - view.air.lamps.level * fx!(0.35));
    let across = about(Metres::ZERO, view.reach);
    view.carpet(stretch, water);
    if stretch.span().contains(&Metres::ZERO) {
        // The sun or the moon on the water keeps pace with us, and fades before it could reach a shore.
        let afloat = if stretch.held {
            Fraction::ONE
        } else {
            ramp((-stretch.start).min(stretch.end - metres!(90)), Metres::ZERO, metres!(90))
        };
        view.pool(GLITTER, metres!(45), metres!(36), Tint::Cool, afloat * (fx!(1) - lighting.murk) * fx!(0.24));
    }
    let open = if stretch.held { stretch.span() } else { stretch.start + metres!(21)..stretch.end - metres!(21) };
    for row in view.plots_along(stretch, open.clone(), metres!(7), metres!(32)) {
        waves(view, &row, water, water + (lighting.level + lighting.haze).times(fx!(0.3)));
    }
    for plot in view.plots_along(stretch, open.start + metres!(42)..open.end - metres!(42), metres!(56), metres!(50)) {
        boat(view, &plot, water);
    }
    for plot in view.plots_along(stretch, open, PIECE, metres!(32)) {
        for side in SIDES {
            let line = view.crossline(plot.y, WATER);
            let (ripple, gain) = (view.air.lamps.time.phase(hertz!(0.1)), view.air.lamps.level * fx!(0.4));
            if gain > Fraction::ZERO && !view.air.one_bit {
                let top = line.at(metres!(31) * side);
                view.air.sketch.streak(
                    top,
                    metres!(3.4) * line.scale,
                    metres!(19) * line.scale,
                    ripple,
                    bridge_tint(stretch),
                    gain,
                );
            }
        }
    }
    for shore in [stretch.start + metres!(4), stretch.end - metres!(4)].into_iter().filter(|_| !stretch.held) {
        view.slab(across, about(shore, metres!(5)), Metres::ZERO, water.lerp(lighting.level, fx!(0.3)));
        view.slab(across, about(shore, metres!(4)), Metres::ZERO, view.lit(Colour::hex(0xc8b484), Colour::BLACK));
    }
    let walkway = view.lit(CONCRETE, view.spill(stretch, EDGE)).times(fx!(0.7));
    for piece in view.plots(stretch, PIECE, Metres::ZERO) {
        for side in SIDES {
            view.slab(
                [(EDGE - metres!(2)) * side, (EDGE + metres!(0.6)) * side],
                [piece.y, piece.y + PIECE],
                Metres::ZERO,
                walkway,
            );
        }
    }
}

/// Crests that rise and sink again.
#[inline(never)]
fn waves(view: &mut Overhead<'_, '_>, row: &Parcel, water: Colour, glint: Colour) {
    let swell = view.air.lamps.time.phase(hertz!(0.3));
    for number in (0..6).step_by(if view.air.one_bit { 5 } else { 1 }) {
        let wave = row.part(number);
        let line = view.crossline(row.y + wave.between(0, Metres::ZERO, metres!(7)), WATER);
        let x = (metres!(22) + metres!(22) * (number / 2) + wave.between(1, Metres::ZERO, metres!(22)))
            * SIDES[number as usize % 2];
        let height = ((swell + Turns(wave.choice(2))).sin() + fx!(1)) >> 1;
        let ends = about(x, metres!(1) + wave.between(3, metres!(0.5), metres!(3)) * height);
        view.stroke(
            line.at(ends[0]),
            line.at(ends[1]),
            metres!(0.45) * line.scale,
            water.lerp(glint.lerp(Colour::WHITE, ramp(x.dist(GLITTER), metres!(36), metres!(-20))), height),
        );
    }
}

/// A launch or a barge that is making for the bridge, with its wake.
#[inline(never)]
fn boat(view: &mut Overhead<'_, '_>, plot: &Parcel, water: Colour) {
    let (side, level) = (plot.pick(0, &SIDES), view.air.lamps.level);
    let progress = (view.air.lamps.time.phase(hertz!(1.0 / 32.0)) + Turns(plot.choice(1))).fraction();
    let (half, y) = (plot.between(2, metres!(5), metres!(10)), plot.y);
    // It goes under the deck from one side, and out at the other.
    let x = lerp(metres!(130), metres!(-130), progress) * side;
    let at = |astern: Metres, abeam: Metres| view.crossline(y + abeam, WATER).at(x + astern * side);
    let beam = half / 3;
    let hull = [at(-half, -beam), at(half, -beam), at(half, beam), at(-half, beam)];
    let (bow, wake) = (at(-half - beam * 2, Metres::ZERO), [-1, 1].map(|side| at(half * 4, beam * 3 * side)));
    let cabin = [
        at(Metres::ZERO, -beam / 2),
        at(half * 3 / 4, -beam / 2),
        at(half * 3 / 4, beam / 2),
        at(Metres::ZERO, beam / 2),
    ];
    let line = view.crossline(y, WATER);
    for end in wake {
        view.stroke(bow, end, metres!(0.6) * line.scale, water.lerp(view.air.lighting.level, fx!(0.35)));
    }
    if !view.air.one_bit {
        let light = view.by_night(Colour::hex(0x907040));
        let paint = view.lit(Colour::hex(plot.pick(3, &[0xb83828, 0xd8d8d0, 0x306858])), light);
        view.air.sketch.glow(
            Oval::round(line.at(x), half * 2 * line.scale),
            Profile::Soft,
            Tint::Gold,
            level * fx!(0.16),
        );
        view.air.hazy_quad(&[hull[0], bow, hull[3], hull[0].lerp(hull[2], fx!(0.5))], paint);
        view.air.hazy_quad(&hull, paint);
        view.air.hazy_quad(&cabin, view.lit(Colour::WHITE, light));
    }
    for (astern, tint) in [(-half, Tint::Green), (half / 3, Tint::Gold), (half, Tint::White)] {
        view.dot(&line, x + astern * side, tint, level);
    }
}

fn standing(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    let (span, tint, level) = (stretch.length() / TOWERS, bridge_tint(stretch), view.air.lamps.level);
    let (spacing, top) = (span / HANGERS, metres!(46) * view.headroom);
    let floodlight = tint.colour().lerp(Colour::WHITE, fx!(0.3)).times(level * fx!(0.65));
    let steel = STEEL.under(view.air.lighting.level + floodlight);
    // How many hangers it is to the nearest tower, which is negative once that is behind.
    let to_tower = |number: i32| HANGERS / 2 - number % HANGERS;
    let cable = |number: i32| {
        metres!(7) + (top - metres!(7)) * (HANGERS / 2 - to_tower(number).abs()).pow(2) / (HANGERS / 2).pow(2)
    };

    for hanger in view.plots_along(stretch, stretch.start..stretch.end - spacing / 2, spacing, metres!(14)) {
        let (y, away) = (hanger.y, to_tower(hanger.number));
        for x in [-EDGE, EDGE] {
            let foot = [x, y, metres!(1)];
            if stretch.is_suspension_bridge() {
                let head = [x, y, cable(hanger.number)];
                view.rod(foot, head, metres!(0.22), steel);
                view.rod(head, [x, y + spacing, cable(hanger.number + 1)], metres!(0.6), steel);
                view.lamp(head, metres!(0.6), tint, level);
            } else {
                view.lamp(foot, metres!(0.6), tint, level);
            }
        }
        if away == 0 {
            if stretch.is_suspension_bridge() { tower(view, y, top, floodlight) } else { pylon(view, y, top, steel) }
        }
    }
    if !stretch.is_suspension_bridge() {
        stays(view, stretch, top, steel);
    }
}

/// A fan from each tower to the deck. Only the part of each that is over the picture is drawn.
#[inline(never)]
fn stays(view: &mut Overhead<'_, '_>, stretch: &Stretch, top: Metres, steel: Colour) {
    let span = stretch.length() / TOWERS;
    for tower in (0..TOWERS).map(|number| stretch.start + span * number + span / 2) {
        for number in (-7..=7).filter(|&number| number != 0) {
            let (foot, head) = (tower + span / 14 * number, top * (fx!(0.58) + fx!(0.06) * i32::abs(number)));
            let ends = [foot, tower].map(|y| y.clamp(view.seen.start - metres!(12), view.seen.end));
            for x in [-EDGE, EDGE].into_iter().filter(|_| ends[0] != ends[1]) {
                let [from, to] = ends.map(|y| [x * ramp(y, tower, foot), y, head * ramp(y, foot, tower)]);
                view.rod(from, to, metres!(0.22), steel);
            }
        }
    }
}

/// Its legs lean together like an A.
fn pylon(view: &mut Overhead<'_, '_>, y: Metres, top: Metres, steel: Colour) {
    let [foot, knee, head] = [Metres::ZERO, top * fx!(0.62), top].map(|height| view.crossline(y, height));
    for (low, x, high, shade) in
        [(foot, -EDGE, knee, fx!(0.8)), (foot, EDGE, knee, fx!(0.8)), (knee, Metres::ZERO, head, fx!(1))]
    {
        let ([a, b], [c, d]) = (about(x, metres!(1.8)), about(Metres::ZERO, metres!(1.2)));
        view.air.roof_face([low.at(a), high.at(c), high.at(d), low.at(b)], steel.times(shade), Fraction::ZERO);
    }
    let level = view.air.lamps.level * view.flashing(hertz!(0.5), Fraction::ZERO, fx!(0.8));
    view.lamp([Metres::ZERO, y, top], metres!(0.5), Tint::Red, level);
}

#[inline(never)]
fn tower(view: &mut Overhead<'_, '_>, y: Metres, top: Metres, floodlight: Colour) {
    let paint = Colour::hex(0xe0e0e0);
    for x in [-EDGE, EDGE] {
        view.cuboid(&Cuboid::plain(
            about(x, metres!(1.3)),
            about(y, metres!(1.8)),
            top,
            paint,
            floodlight + floodlight,
        ));
    }
    for share in [fx!(0.45), fx!(0.96)] {
        let beam = Cuboid::plain(
            about(Metres::ZERO, EDGE - metres!(1.3)),
            about(y, metres!(1)),
            top * share,
            paint,
            floodlight + floodlight,
        );
        view.cuboid(&Cuboid { heights: [top * share - metres!(3), top * share], ..beam });
    }
    let level = view.air.lamps.level * view.flashing(hertz!(0.5), Fraction::ZERO, fx!(0.8));
    for x in [-EDGE, EDGE] {
        view.lamp([x, y, top + metres!(1)], metres!(0.5), Tint::Red, level);
    }
}
