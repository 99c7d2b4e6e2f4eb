//! A bridge over water, hung from lit cables: a suspension bridge, or a cable-stayed one.

use super::PlaceScenery;
use crate::math::units::{Metre, Metres};
use crate::math::{Fixed, Fraction, Vec2, lerp, ramp};
use crate::raster::{Colour, Tint};
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::furniture::{self, CONCRETE, STEEL, barriers};
use crate::view::drive::solids::{Prism, about};
use crate::view::drive::trees::MOUNDS;
use crate::view::drive::{Drive, HORIZON};
use crate::view::lamp::{Lamp, bridge_tint};
use crate::world::route::Stretch;

/// The points at which the deck is hung, from one tower to the next.
const HANGERS: i32 = 28;
/// From the middle of the road to each plane of cables.
const EDGE: Metres = metres!(18);
/// The length of the block in which each main cable ends.
const ANCHORAGE: Metres = metres!(12);
/// Where the far shore stays, for a bridge that has no end.
const ENDLESS_SHORE: Metres = metres!(1500);

pub static SCENERY: PlaceScenery = PlaceScenery { features, verge: water, glow: Colour::hex(0x1c1838) };

/// What makes one bridge unlike another.
struct Design {
    suspension: bool,
    span: Metres,
    height: Metres,
    /// The colour that it is floodlit.
    tint: Tint,
}

impl Design {
    fn of(stretch: &Stretch) -> Self {
        let bits = stretch.choice(1);
        Self {
            suspension: stretch.is_suspension_bridge(),
            span: stretch.bridge_span(),
            height: lerp(metres!(62), metres!(92), Fraction::from_hash(bits >> 8)),
            tint: bridge_tint(stretch),
        }
    }

    /// What its white paint looks like.
    fn paint(&self, drive: &Drive<'_, '_>) -> Colour {
        let night = ramp(drive.moment.climate.darkness, fx!(0.5), fx!(1));
        drive.atmosphere.light.times(fx!(0.85)) + self.tint.colour().times(night * fx!(0.55))
    }

    /// The main cable over hanger `number`: a parabola from each tower to the next.
    fn cable_height(&self, number: i32) -> Metres {
        let from_middle = (number + HANGERS / 2).rem_euclid(HANGERS) - HANGERS / 2;
        metres!(4) + (self.height - metres!(4)) * (from_middle * from_middle) / (HANGERS * HANGERS / 4)
    }
}

fn features(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    let design = Design::of(stretch);
    let shore = if stretch.held { ENDLESS_SHORE } else { stretch.end };
    if shore > stretch.start && shore <= stretch.end {
        roadside.at(shore, metres!(40)..HORIZON, far_shore);
    }
    roadside.every(metres!(21), metres!(20)..metres!(330), waves);
    barriers::lengths(roadside, stretch.span(), parapet);
    furniture::lighting(roadside);
    roadside.along(stretch.start + design.span / 2..stretch.end, design.span, metres!(4)..HORIZON, tower);
    let spacing = design.span / HANGERS;
    let seen = if design.suspension { -spacing } else { -design.span / 2 }..metres!(1500);
    roadside.along(
        stretch.start..stretch.end - spacing / 2,
        spacing,
        seen,
        if design.suspension { hanger } else { stay },
    );
    if design.suspension && !stretch.held {
        for end in [stretch.start, stretch.end] {
            roadside.at(end - ANCHORAGE / 2, -ANCHORAGE..metres!(900), anchorage);
        }
    }
}

/// It mirrors the low sky far off, and the high sky near to.
fn water(drive: &Drive<'_, '_>, _: &Stretch, depth: Metres) -> Colour {
    let [high, middle, low] = drive.atmosphere.sky;
    let near = high.lerp(middle, drive.lamps.level).times(fx!(0.75));
    near.lerp(middle.lerp(low, fx!(0.4)), ramp(depth, metres!(16), metres!(160)))
}

fn waves(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    for (number, side) in [(1, -1), (2, -1), (3, 1)] {
        let wave = feature.sibling(number);
        let x = (wave.between(0, metres!(24), metres!(60)) + wave.between(1, Metres::ZERO, metres!(70))) * side;
        let ends = about(x, wave.between(2, metres!(2), metres!(6))).map(|x| Vec2::new(x, Metres::ZERO));
        drive.strut(
            &wave.faded(fx!(0.7)),
            ends,
            metres!(0.12),
            drive.atmosphere.sky[2] + drive.atmosphere.light.times(fx!(0.3)),
        );
    }
}

/// Low hills, and a town's lights with their reflections.
fn far_shore(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let feature = &Feature { seed: if feature.stretch.held { 1 } else { feature.seed }, ..*feature };
    let land = drive.atmosphere.land.times(fx!(0.6));
    for (number, side) in [(0, -1), (1, 1)] {
        let hill = feature.faded(ramp(feature.depth, metres!(120), metres!(300)));
        drive.cutout(
            &hill,
            &MOUNDS[number],
            [metres!(60) * side, metres!(1100) * side],
            [Metres::ZERO, metres!(34)],
            [land; 2],
        );
    }
    let level = drive.lamps.level * feature.opacity * drive.clarity(feature.depth / 2);
    for number in (0..56).filter(|_| level > Fraction::ZERO) {
        let light = feature.sibling(number);
        let out = light.between(0, fx!(0.15), fx!(1));
        let x = (metres!(30) + metres!(850) * out * out) * if number % 2 == 0 { -1 } else { 1 };
        let tint = [Tint::Sodium, Tint::Warm, Tint::Sodium, Tint::Cool][light.choice(1) as usize % 4];
        let (unit, gain) = (drive.optics.unit, level * light.between(2, fx!(0.6), fx!(1.9)));
        drive.sketch.light(
            feature.plane.at(x, light.between(3, metres!(2), metres!(16))),
            unit,
            Vec2::ZERO,
            tint,
            gain,
        );
        if number % 4 < 2 && !drive.one_bit {
            let length =
                unit * light.between(4, fx!(12), fx!(26)) * ramp(x.abs() * feature.plane.scale, unit * 10, unit * 90);
            drive.sketch.streak(
                feature.plane.at(x, Metres::ZERO),
                unit * fx!(1.4),
                length,
                drive.moment.time.phase(hertz!(0.1)),
                tint,
                gain / 3,
            );
        }
    }
}

/// Open railings, so that the water shows through.
fn parapet(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let x = barriers::NEAR_SIDE;
    let steel = STEEL.under(drive.light_at(x, feature.depth));
    drive.wall(feature, barriers::LENGTH, x, [Metres::ZERO, metres!(0.16)], steel.times(fx!(0.6)));
    drive.wall(feature, barriers::LENGTH, x, [metres!(1.05), metres!(1.15)], steel);
    for back in (0..3).filter(|_| feature.depth < metres!(64)) {
        let post =
            drive.onward(feature, -barriers::LENGTH * back / 3).faded(ramp(feature.depth, metres!(64), metres!(40)));
        drive.panel(&post, about(x, metres!(0.05)), [Metres::ZERO, metres!(1.1)], steel.times(fx!(0.7)));
    }
    barriers::rail(drive, feature, barriers::CENTRAL);
}

fn tower(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let feature = &feature.towering();
    let design = Design::of(feature.stretch);
    let (paint, top) = (design.paint(drive), design.height);
    let shaded = paint.times(fx!(0.62));
    let beacon = drive.lamps.level * drive.flashing(hertz!(0.5), Fraction::ZERO, fx!(0.8));
    if design.suspension {
        for share in [fx!(0.3), fx!(0.62), fx!(0.95)].into_iter().skip(feature.stretch.choice(2) as usize % 2) {
            drive.prism(
                feature,
                &Prism::plain(
                    about(Metres::ZERO, EDGE),
                    about(top * share, metres!(1.8)),
                    metres!(4),
                    paint.times(fx!(0.8)),
                ),
            );
        }
    }
    for side in [1, -1] {
        let x = (EDGE + metres!(1)) * side;
        if design.suspension {
            let leg = Prism {
                front: [shaded, paint],
                ..Prism::plain(about(x, metres!(1.7)), [Metres::ZERO, top + metres!(2)], metres!(4), paint)
            };
            drive.prism(feature, &leg);
            drive.fixed_lamp(feature, &Lamp::OBSTRUCTION, x, top + metres!(4), beacon);
        } else {
            leaning_leg(drive, feature, x, top * fx!(0.72), paint);
        }
    }
    if !design.suspension {
        drive.shaded_panel(
            feature,
            about(Metres::ZERO, metres!(1.7)),
            [top * fx!(0.69), top * fx!(1.16)],
            [paint, knee_colour(drive, paint)],
        );
        drive.fixed_lamp(feature, &Lamp::OBSTRUCTION, Metres::ZERO, top * fx!(1.18), beacon);
    }
}

/// Where the legs of an A meet, furthest from any floodlight.
fn knee_colour(drive: &Drive<'_, '_>, paint: Colour) -> Colour {
    paint.times(fx!(0.85) - drive.lamps.level * fx!(0.25))
}

/// One side of an A, from `x` up to `knee`. The floodlight at its foot dies away up it.
fn leaning_leg(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, x: Metres, knee: Metres, paint: Colour) {
    // It is cut off where it is far above the screen.
    let height = knee.min(feature.plane.reach);
    let (share, inwards) = (height / knee, -x.sign());
    let head = lerp(x, Metres::ZERO, share);
    let foot = paint + (paint.times(fx!(0.5)) + Colour::hex(0x303030)).times(drive.lamps.level);
    let lit = [foot.lerp(knee_colour(drive, paint), share), foot];
    // The face towards the road, which is in shade, and then the one towards us.
    for ([from, to], shade) in [([metres!(0), metres!(2.1)], fx!(0.5)), ([metres!(-1.7), metres!(0.9)], fx!(1))] {
        let corners = [(x + from * inwards, Metres::ZERO), (head + from * inwards * fx!(0.8), height)]
            .into_iter()
            .chain([(head + to * inwards * fx!(0.7), height), (x + to * inwards, Metres::ZERO)]);
        let corners = corners.map(|(x, height)| Vec2::new(x, height));
        drive.shape(feature, corners, Metres::ZERO, lit.map(|colour| colour.times(shade)));
    }
}

fn anchorage(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    for x in [EDGE + metres!(0.7), -EDGE - metres!(0.7)] {
        let concrete = CONCRETE.under(drive.light_at(x, feature.depth.max(Metres::ZERO)));
        for (half, heights, shade) in [
            (metres!(1.2), [Metres::ZERO, metres!(4.6)], fx!(0.75)),
            (metres!(1.4), [metres!(4.6), metres!(5.1)], fx!(1)),
        ] {
            drive.prism(feature, &Prism::plain(about(x, half), heights, ANCHORAGE, concrete.times(shade)));
        }
    }
}

/// A rod from the deck up to the main cable, a light there, and the cable as far as the next rod.
fn hanger(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let design = Design::of(feature.stretch);
    let paint = design.paint(drive);
    let [here, next] = [0, 1].map(|further| design.cable_height(feature.number + further));
    for x in [EDGE, -EDGE] {
        let ends = [(Vec2::new(x, here), feature.depth), (Vec2::new(x, next), feature.depth + design.span / HANGERS)];
        drive.cable(feature, ends, metres!(0.6), paint);
        let rod = feature.faded(ramp(feature.depth, metres!(440), metres!(240)));
        if rod.opacity > Fraction::ZERO {
            drive.panel(&rod, about(x, metres!(0.08)), [Metres::ZERO, here], paint);
        }
        drive.fixed_lamp(
            feature,
            &Lamp { halo: fx!(0.35), ..Lamp::FLOOD.tinted(design.tint).sized(fx!(1.5)) },
            x,
            here + metres!(0.5),
            drive.lamps.level,
        );
    }
}

/// A cable from the deck to the nearest tower: the further out, the higher up.
fn stay(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let design = Design::of(feature.stretch);
    let to_tower = HANGERS / 2 - feature.number % HANGERS;
    if to_tower == 0 || to_tower % 2 != 0 {
        return;
    }
    let head: Vec2<Metre> =
        Vec2::new(Metres::ZERO, design.height * (fx!(0.7) + fx!(0.44) * to_tower.abs() / (HANGERS / 2)));
    let paint = design.paint(drive);
    for x in [EDGE, -EDGE] {
        let ends =
            [(Vec2::new(x, metres!(0.5)), feature.depth), (head, feature.depth + design.span / HANGERS * to_tower)];
        drive.cable(&feature.faded(ramp(feature.depth, metres!(1100), metres!(700))), ends, metres!(0.3), paint);
        drive.fixed_lamp(
            feature,
            &Lamp::FLOOD.tinted(design.tint).sized(Fixed::ONE),
            x,
            metres!(1.3),
            drive.lamps.level,
        );
    }
}
