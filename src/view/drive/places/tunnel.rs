//! A tunnel: a portal in a hillside, and a lit tube that curves with the road.

use super::PlaceScenery;
use crate::math::units::{Metre, Metres, Pixels};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::options::Place;
use crate::raster::{Arch, Bounds, Colour, Cutout, Oval, Profile, Tint};
use crate::view::drive::camera::{Camera, Plane};
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::furniture::CONCRETE;
use crate::view::drive::lighting::{TUNNEL_HAZE, Tube};
use crate::view::drive::solids::about;
use crate::view::drive::trees::Species;
use crate::view::drive::{Drive, HORIZON};
use crate::view::lamp::Lamp;
use crate::world::route::Stretch;

/// Nothing can be seen further than this along a tunnel.
pub const SIGHT: Metres = metres!(700);
/// The middle of our bore. The oncoming traffic's is its mirror image.
const AXIS: Metres = metres!(-7.8);
const HALF_WIDTH: Metres = metres!(6.8);
const HEIGHT: Metres = metres!(7.4);
const RING: Metres = metres!(7);
/// From this depth, a ring covers all the screen.
const NEAREST_RING: Metres = metres!(3);
/// Half the width of the concrete round the two mouths, and its height.
const FACE: Metres = metres!(19);
const FACE_HEIGHT: Metres = metres!(10);

const VAULT: Colour = Colour::hex(0x745628);
const PLINTH: Colour = Colour::hex(0x34260e);
/// The panels of the walls, and the dado under them.
const LININGS: [[Colour; 2]; 3] = [
    [Colour::hex(0xc8a464), Colour::hex(0x947440)],
    [Colour::hex(0xc0ac7c), Colour::hex(0x4c7464)],
    [Colour::hex(0xc89c5c), Colour::hex(0x984c24)],
];
/// The lamps hang in two rows, this far from the axis and this high.
const LAMP_ROW: Metres = metres!(3.5);
const HUNG: Metres = metres!(6.3);

/// A rounded summit over long slopes.
static HILL: Cutout = Cutout(table!(|index| {
    let half = ((index * 200).isqrt() + index * index / 20) as u8;
    [127 - half, 128 + half - half / 8]
}));

pub static SCENERY: PlaceScenery = PlaceScenery::rural(features);

/// The nearest tunnel among `stretches`.
pub fn tube(stretches: &[Stretch], camera: &Camera<'_>) -> Option<Tube> {
    let stretch = stretches.iter().find(|stretch| stretch.place == Place::Tunnel && stretch.end > metres!(-20))?;
    let span = if stretch.held { -HORIZON * 2..HORIZON * 2 } else { stretch.span() };
    let opening = |depth: Metres, x: [Metres; 2]| {
        if depth < NEAREST_RING {
            return Bounds::ALL;
        }
        let plane = camera.plane(depth);
        let [a, b] = x.map(|x| plane.at(x, HEIGHT));
        Bounds { left: a.x.min(b.x).to_int(), top: a.y.to_int(), right: a.x.max(b.x).to_int() + 1, bottom: i32::MAX }
    };
    let entrance = opening(span.start, about(Metres::ZERO, HALF_WIDTH - AXIS));
    let exit = opening(span.end.min(HORIZON), about(AXIS, HALF_WIDTH));
    let both = Bounds {
        left: exit.left.max(entrance.left),
        top: exit.top.max(entrance.top),
        right: exit.right.min(entrance.right),
        ..exit
    };
    Some(Tube { stretch: *stretch, span, openings: [entrance, both] })
}

fn features(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    let entered = if stretch.held { Metres::ZERO } else { stretch.start.max(Metres::ZERO) };
    let end = lining_end(stretch);
    if !stretch.held || (stretch.start..stretch.end).contains(&SIGHT) {
        roadside.at(end, NEAREST_RING..HORIZON, far_end);
    }
    roadside.along(stretch.start + RING..end, RING, NEAREST_RING..HORIZON, ring);
    roadside.along(stretch.start + metres!(2)..stretch.end, RING * 3, NEAREST_RING..entered + metres!(560), lights);
    roadside.along(
        stretch.start + metres!(66)..stretch.end,
        metres!(126),
        NEAREST_RING..entered + metres!(340),
        fittings,
    );
    if !stretch.held {
        roadside.at(stretch.start - metres!(0.25), NEAREST_RING..HORIZON, portal);
        roadside.along(stretch.start - metres!(63.5)..stretch.start, metres!(21), metres!(4)..metres!(900), wing_walls);
    }
}

/// Just beyond the last of the lining that can be seen.
fn lining_end(stretch: &Stretch) -> Metres {
    let entered = if stretch.held { Metres::ZERO } else { stretch.start.max(Metres::ZERO) };
    stretch.end.min(entered + SIGHT) + metres!(0.25)
}

fn arch(plane: &Plane, axis: Metres) -> Arch {
    Arch { foot: plane.at(axis, Metres::ZERO), half_width: HALF_WIDTH * plane.scale, height: HEIGHT * plane.scale }
}

/// The haze that hides the exit until it is near.
fn far_end(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let hidden = ramp(drive.enclosed(feature.depth), SIGHT - metres!(160), SIGHT - metres!(1));
    let (a, b) = (feature.plane.at(metres!(-30), metres!(14)), feature.plane.at(metres!(30), metres!(-2)));
    drive.sketch.block(
        a,
        b,
        [drive.hazed(TUNNEL_HAZE, feature.depth); 2],
        if drive.one_bit { Fraction::ZERO } else { hidden * feature.opacity },
    );
}

/// How many rings are drawn as one, back from the joint at `depth`.
fn rings_merged(depth: Metres) -> i32 {
    [(metres!(80), 1), (metres!(140), 2), (metres!(300), 6)]
        .into_iter()
        .find(|&(range, _)| depth < range)
        .map_or(12, |(_, rings)| rings)
}

/// The lining that ends at the feature, so that it is drawn before whatever it holds.
fn ring(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let is_joint = |back: i32| (feature.number + 1 - back) % rings_merged(feature.depth - RING * back) == 0;
    let is_last = feature.depth + RING >= lining_end(feature.stretch);
    if !is_joint(0) && !is_last {
        return;
    }
    let rings = (1..12).find(|&back| is_joint(back)).unwrap_or(12);
    let near = drive.camera.plane((feature.depth - RING * rings).max(NEAREST_RING));
    let far = feature.plane;

    // The lining is brightest under each pair of lights, and far off it is all alike.
    let contrast = ramp(feature.depth, metres!(80), metres!(35));
    let shade = fx!(0.84) + contrast * [fx!(0.16), fx!(-0.16), fx!(0.03)][feature.number as usize % 3];
    let [panels, dado] = LININGS[feature.stretch.choice(1) as usize % 3 * usize::from(!feature.stretch.held)];
    // Far off, the dado fades into the panels, and is then left out.
    let dado = panels.lerp(dado, ramp(feature.depth, metres!(80), metres!(50)));
    let [vault, upper, lower, plinth] = [VAULT, panels, dado, PLINTH]
        .map(|paint| if drive.one_bit { Colour::BLACK } else { drive.hazed(paint.times(shade), near.depth) });
    let courses = [(Arch::WALL, upper), (fx!(0.24), lower), (fx!(0.1), plinth)];
    let courses = if lower == upper { &[courses[0], courses[2]][..] } else { &courses };
    let outside = feature.stretch.start > NEAREST_RING && !feature.stretch.held;
    for axis in [-AXIS, AXIS].into_iter().skip(usize::from(!outside)).filter(|_| feature.opacity > Fraction::ZERO) {
        drive.sketch.arch(&arch(&near, axis), &arch(&far, axis), vault, courses);
    }
    // The tray that carries each row of lamps.
    let tray = &feature.faded(ramp(feature.depth, metres!(80), metres!(45)));
    for side in [-1, 1].into_iter().filter(|_| tray.opacity > Fraction::ZERO && !drive.one_bit) {
        let [left, right] = about(AXIS + LAMP_ROW * side, metres!(0.14));
        let corners = [near.at(left, HUNG), near.at(right, HUNG), far.at(right, HUNG), far.at(left, HUNG)];
        drive.sketch.quad(corners, vault.times(fx!(0.25)), tray.opacity);
    }
    if drive.one_bit && feature.number % 3 == 0 && feature.depth < metres!(90) {
        for side in [-1, 1] {
            let rib = [(fx!(1), fx!(0)), (fx!(1), fx!(0.4)), (fx!(0.72), fx!(0.8)), (fx!(0), fx!(1))]
                .map(|(x, y)| Vec2::new(AXIS + HALF_WIDTH * x * side, HEIGHT * y));
            rib.windows(2).for_each(|ends| drive.strut(feature, [ends[0], ends[1]], metres!(0.3), Colour::WHITE));
        }
    }
}

/// A long lamp on each side of the vault, and a marker low on each wall.
fn lights(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let lamp = Lamp { tint: Tint::Sodium, size: fx!(1.5), gain: fx!(2), halo: fx!(0.45) };
    let feature = &Feature { opacity: ramp(drive.enclosed(feature.depth), metres!(560), metres!(300)), ..*feature };
    let far = drive.camera.plane(feature.depth + metres!(2.4));
    for side in [-1, 1] {
        let x = AXIS + LAMP_ROW * side;
        drive.fixed_lamp(feature, &lamp, x, HUNG, Fraction::ONE);
        if feature.depth < metres!(110) {
            let [left, right] = about(x, metres!(0.26));
            let near = &feature.plane;
            let corners = [near.at(left, HUNG), near.at(right, HUNG), far.at(right, HUNG), far.at(left, HUNG)];
            drive.sketch.quad(corners, Colour::hex(0xfff4d8), ramp(feature.depth, metres!(110), metres!(60)));
            let lamps = drive.lamp_plane(feature.plane, drive.speed);
            drive.reflect(&lamps, &lamp, &drive.image(&lamps, x, HUNG, Fraction::ONE), metres!(3));
        }
        let marker = Lamp { tint: Tint::Blue, size: fx!(0.75), gain: fx!(2), halo: fx!(0.5) };
        drive.fixed_lamp(
            feature,
            &marker,
            AXIS + (HALF_WIDTH - metres!(0.1)) * side,
            metres!(0.5),
            ramp(feature.depth, metres!(220), metres!(110)),
        );
    }
}

/// An emergency exit's green sign, and at every other one a pair of fans.
fn fittings(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let feature = &Feature { opacity: ramp(drive.enclosed(feature.depth), metres!(340), metres!(220)), ..*feature };
    let (x, height) = (AXIS - HALF_WIDTH + metres!(0.75), metres!(2.7));
    let plane = &feature.plane;
    drive.sketch.glow(
        Oval::round(plane.at(x, height), plane.scale * metres!(1.8)),
        Profile::Halo,
        Tint::Green,
        feature.opacity * drive.optics.halo_gain * fx!(0.4),
    );
    drive.panel(feature, about(x, metres!(0.6)), about(height, metres!(0.36)), Colour::hex(0x18e088));
    drive.panel(feature, about(x, metres!(0.3)), about(height, metres!(0.09)), Colour::hex(0xe0fff0));
    for x in about(AXIS, metres!(1.2)).into_iter().filter(|_| feature.number % 2 == 1) {
        for (radius, colours) in
            [(metres!(0.85), [0x4c3c20, 0x9c7c44]), (metres!(0.68), [0x100a04; 2]), (metres!(0.22), [0x5c4824; 2])]
        {
            drive.cutout(
                feature,
                &crate::raster::ELLIPSE,
                about(x, radius),
                about(metres!(6.2), radius),
                colours.map(Colour::hex),
            );
        }
    }
}

/// Wooded slopes, one behind another, with a gap left for the concrete face.
fn hillside(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    /// How far behind the portal each is, its height, and half its width.
    const SLOPES: [[Metres; 3]; 5] = [
        [metres!(280), metres!(135), metres!(560)],
        [metres!(170), metres!(86), metres!(330)],
        [metres!(90), metres!(50), metres!(190)],
        [metres!(40), metres!(26), metres!(105)],
        [metres!(10), metres!(12), metres!(58)],
    ];
    let [a, b] = [feature.plane.at(-FACE, FACE_HEIGHT), feature.plane.at(FACE, Metres::ZERO)];
    let (left, right, top) = (a.x.min(b.x).to_int() + 1, a.x.max(b.x).to_int(), a.y.to_int() + 1);
    let whole = drive.sketch.clip;
    let above = Bounds { bottom: top.min(whole.bottom), ..whole };
    let colours = drive.foliage(Colour::hex(0x38582c), drive.atmosphere.light);
    for (number, [behind, height, half]) in (0..).zip(SLOPES) {
        let slope = &drive.onward(&feature.sibling(number), behind);
        let slope = &Feature { air: feature.air + behind / 8, ..*slope };
        let half = half * super::side(slope.choice(0));
        // Trees stand along its crest, with their feet hidden behind it.
        drive.sketch.clip = above;
        for (index, level) in (0..).zip([9, 6, 4, 2, 1, 0, 1, 2, 4, 6, 9]) {
            let tree = &slope.sibling(index);
            let edge = HILL.0[level][usize::from(index > 5)];
            let x = half / 128 * (i32::from(edge) - 128) + tree.between(0, -half, half) / 24;
            let species = if tree.one_in(2, 1) { Species::Oak } else { Species::Conifer };
            let tall = tree.between(2, metres!(12), metres!(20));
            drive.tree(tree, species, x, height * (31 - level as i32) / 31 - tall / 2, tall);
        }
        for clip in [Bounds { right: left, ..whole }, Bounds { left: right, ..whole }, Bounds { left, right, ..above }]
        {
            drive.sketch.clip = clip;
            drive.cutout(
                slope,
                &HILL,
                about(Metres::ZERO, half),
                [metres!(-2), height],
                [colours[0], colours[1].times(fx!(0.7))],
            );
        }
    }
    drive.sketch.clip = whole;
}

/// The concrete face, with the two mouths in it.
fn portal(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    hillside(drive, feature);
    let plane = &feature.plane;
    let [a, b] = [plane.at(-FACE, FACE_HEIGHT), plane.at(FACE, Metres::ZERO)];
    let spill = Colour::hex(0x503414).times(if drive.one_bit { Fraction::ZERO } else { drive.lamps.level });
    let concrete = CONCRETE.under(drive.light_at(AXIS, feature.depth) + spill);
    let colour = if drive.one_bit { Colour::hex(0x585858) } else { drive.hazed(concrete, feature.depth) };
    let middle = Vec2::new(plane.at(Metres::ZERO, Metres::ZERO).x.round(), b.y);
    for (axis, corner) in [(AXIS, a), (-AXIS, Vec2::new(b.x, a.y))].into_iter().filter(|_| feature.opacity > fx!(0.3)) {
        drive.sketch.portal(corner, middle, &arch(plane, axis), colour);
        let glow = Oval::upright(
            plane.at(axis, metres!(3)),
            (plane.scale * metres!(15)).max(Pixels::ONE),
            plane.scale * metres!(10),
        );
        let gain = drive.lamps.level
            * drive.optics.halo_gain
            * drive.clarity(feature.depth)
            * ramp(feature.depth, metres!(30), metres!(160));
        drive.sketch.glow(glow, Profile::Halo, Tint::Sodium, gain * feature.opacity * fx!(0.5));
    }
    // Pilasters, and the shadow of the cornice.
    let relief = &feature.faded(ramp(feature.depth, metres!(400), metres!(250)));
    for (x, half) in [(metres!(-16.6), metres!(1)), (Metres::ZERO, metres!(0.55)), (metres!(16.6), metres!(1))] {
        let shades = [fx!(0.5), fx!(0.85)].map(|shade| concrete.times(shade));
        drive.shaded_panel(relief, about(x, half), [Metres::ZERO, FACE_HEIGHT], shades);
    }
    let shadow = [FACE_HEIGHT - metres!(1.4), FACE_HEIGHT];
    drive.panel(&relief.faded(fx!(0.55)), about(Metres::ZERO, FACE), shadow, Colour::BLACK);
    drive.panel(
        feature,
        about(Metres::ZERO, FACE + metres!(0.6)),
        [FACE_HEIGHT - metres!(0.9), FACE_HEIGHT + metres!(0.2)],
        concrete.times(fx!(0.7)),
    );
    for lane in [-1, 0, 1] {
        drive.fixed_lamp(
            feature,
            &Lamp::INDICATOR.tinted(Tint::Green),
            AXIS + metres!(3.65) * lane,
            metres!(8.2),
            Fixed::ONE,
        );
    }
}

/// Walls that rise on both sides as the road cuts into the hill.
fn wing_walls(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    for side in [1, -1] {
        let x = (FACE - metres!(0.5)) * side;
        let [near, far] =
            [0, 1].map(|end| [Metres::ZERO, metres!(2.3) * (feature.number + end)].map(|height| Vec2::new(x, height)));
        let concrete = CONCRETE.under(drive.light_at(x, feature.depth));
        drive.ribbon(feature, metres!(21), near, far, concrete.times(fx!(0.6)));
        let coping = |[_, top]: [Vec2<Metre>; 2]| [top, top + Vec2::new(Metres::ZERO, metres!(0.45))];
        drive.ribbon(feature, metres!(21), coping(near), coping(far), concrete);
    }
}

impl Drive<'_, '_> {
    /// Whether the other carriageway is hidden at `depth`, by the rock between the two bores.
    pub fn is_behind_tunnel_wall(&self, depth: Metres) -> bool {
        self.tube.as_ref().is_some_and(|tube| tube.span.contains(&depth) && tube.span.start < NEAREST_RING)
    }
}
