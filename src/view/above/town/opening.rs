//! How the scene opens: on a chart of the whole town, which turns into the town itself as the camera comes down.
//!
//! A whole town would cost many ordinary frames, so the chart is only lines on black. The town fades up through it once
//! the picture holds little more than it usually does.

use super::TownSnapshot;
use super::clearance::GroundArea;
use crate::map::OutlineKind;
use crate::math::units::{Metres, One, Seconds};
use crate::math::{Fixed, Fraction, Turns, Vec2, lerp, ramp, smoothstep};
use crate::raster::{Colour, Oval, Profile, Sketch, Tint};
use crate::screen::Screen;
use crate::view::Moment;
use crate::view::above::aerial::{Aerial, Air};
use crate::view::above::camera::Framing;
use crate::world::town::curve::{Curve, CurveBounds, Pose};
use crate::world::town::network::{Network, Street};

/// When the camera comes down, when the chart's areas fade to black, and when the town fades up.
const DESCENT: [Seconds; 2] = [seconds!(2.5), seconds!(8)];
const AREAS_FADE: [Seconds; 2] = [seconds!(6.7), seconds!(7.2)];
const TOWN_FADES_UP: [Seconds; 2] = [seconds!(7.2), seconds!(8.4)];
/// The share of the screen that the town fills.
const FILL: Fraction = fx!(0.86);
/// From any higher, numbers would overflow.
const HIGHEST: Metres = metres!(9000);
/// On a board, buildings fade in as half the width of the picture shrinks from the first to the second.
const BUILDINGS_WITHIN: [Metres; 2] = [metres!(170), metres!(110)];
const STREET: Colour = Colour::hex(0xc88434);
const MAIN_ROAD: Colour = Colour::hex(0xf8c070);
const CLEAR_AIR: Air = Air { glow: Colour::BLACK, haziness: Fraction::ZERO };

/// A moment of the opening.
#[derive(Clone, Copy)]
pub struct Opening {
    age: Seconds,
}

/// A box round all the streets.
pub fn extent(network: Network<'_>) -> CurveBounds {
    let boxes = network.streets.iter().map(|street| street.bounds);
    boxes
        .reduce(|all, one| all.including(one.low).including(one.high))
        .unwrap_or(CurveBounds::around(Vec2::ZERO, Metres::ZERO))
}

impl Opening {
    /// Nothing once it is over.
    pub fn at(age: Seconds) -> Option<Self> {
        (age < TOWN_FADES_UP[1]).then_some(Self { age })
    }

    /// How brightly the town itself shows.
    pub fn town_exposure(self) -> Fraction {
        ramp(self.age, TOWN_FADES_UP[0], TOWN_FADES_UP[1])
    }

    /// From a plan of all of `town`, with north at the top, down to the `usual` view.
    #[inline(never)]
    pub fn framing(self, usual: &Framing, town: CurveBounds, screen: Screen) -> Framing {
        let height = Fraction::ONE - smoothstep(ramp(self.age, DESCENT[0], DESCENT[1]));
        let shown = screen.corner() * if screen.is_round() { FILL * fx!(0.8) } else { FILL };
        let size = town.high - town.low;
        let widest = (size.x / (shown.x / usual.scale)).max(size.y / (shown.y / usual.scale));
        let widest: Fixed = widest.min(HIGHEST / usual.distance).max(fx!(1.5));
        // A fourth power is near enough to the exponential that would make the ground grow at an even rate.
        let power = |root: Fixed| root.squared().squared();
        let root = widest.sqrt::<One>().sqrt::<One>();
        let zoom = power(lerp(Fixed::ONE, root, height));
        let between = |from: Turns, to: Turns| from + Turns::from_radians((to - from).radians() * height);
        Framing {
            // In step with the zoom, so that where it will land stays in the picture.
            target: usual
                .target
                .lerp(town.low.lerp(town.high, fx!(0.5)), (zoom - Fixed::ONE) / (power(root) - Fixed::ONE)),
            heading: between(usual.heading, Turns::QUARTER),
            pitch: between(usual.pitch, Turns::QUARTER),
            distance: usual.distance * zoom,
            scale: usual.scale / zoom,
        }
    }

    /// Draws the chart, over the town if that has begun to show.
    #[inline(never)]
    pub(super) fn draw(self, sketch: &mut Sketch<'_>, town: TownSnapshot<'_>, framing: &Framing, moment: &Moment<'_>) {
        let aerial = &mut Aerial::new(sketch, framing, &CLEAR_AIR, moment);
        aerial.clear_the_air();
        let [low, high] = aerial.camera.bounds(metres!(8));
        let shown = CurveBounds { low, high };
        let opacity = Fraction::ONE - self.town_exposure();
        if opacity == Fraction::ONE {
            aerial.land(Colour::BLACK);
            self.areas(aerial, town, shown);
        }
        for street in town.terrain.network.streets.iter().filter(|street| street.bounds.gap(shown) < Metres::ZERO) {
            trace(aerial, street, if street.is_tunnel { opacity / 4 } else { opacity });
        }
        for car in town.cars.iter().filter(|car| aerial.camera.outside(car.position()) < Metres::ZERO) {
            let seen = aerial.camera.project(car.rewound(moment.lag).position, Metres::ZERO);
            let radius = (metres!(0.9) * seen.scale).max(pixels!(0.7));
            aerial.sketch.light(seen.at, radius, Vec2::ZERO, Tint::White, opacity * car.opacity() * fx!(1.4));
        }
        if let Some(porch) = town.placement.porch.filter(|porch| aerial.camera.outside(porch.at) < Metres::ZERO) {
            mark_home(aerial, porch, opacity);
        }
    }

    fn areas(self, aerial: &mut Aerial<'_, '_>, town: TownSnapshot<'_>, shown: CurveBounds) {
        let level = ramp(self.age, AREAS_FADE[1], AREAS_FADE[0]);
        if aerial.style.is_line_drawing() || level == Fraction::ZERO {
            return;
        }
        let half_width = aerial.camera.middle.x.max(aerial.camera.middle.y) / aerial.camera.scale;
        let has_time = aerial.sketch.screen().budget().is_none();
        let detail = if has_time { Fraction::ONE } else { ramp(half_width, BUILDINGS_WITHIN[0], BUILDINGS_WITHIN[1]) };
        town.terrain.each_area(shown, &mut |_, area: &GroundArea<'_>| {
            let (colour, level) = match area.outline.kind {
                OutlineKind::Water => (0x0c2038, level),
                OutlineKind::Park => (0x0c1c10, level * detail),
                OutlineKind::Building => (0x383844, level * detail),
                OutlineKind::Land => return,
            };
            if level > Fraction::ZERO {
                area.each_quad(&mut |quad| aerial.tile(quad, Metres::ZERO, Colour::hex(colour).times(level)));
            }
        });
    }
}

/// A street as lines, in pieces that are short enough to follow its bends and to be culled one by one.
#[inline(never)]
fn trace(aerial: &mut Aerial<'_, '_>, street: &Street, opacity: Fraction) {
    let (length, scale) = (street.curve.length(), aerial.camera.scale);
    // Each piece halves as the camera comes down, so that no corner slides along the street.
    let longest = if let Curve::Line { .. } = street.curve { pixels!(120) } else { pixels!(14) } / scale;
    let mut pieces = 1;
    while length / pieces > longest {
        pieces *= 2;
    }
    let colour = aerial.style.ink(if street.limit(0) > mph!(29) { MAIN_ROAD } else { STREET }, Colour::WHITE);
    let least = pixels!(0.9);
    let width = if aerial.style.is_line_drawing() { least } else { (street.half_width() * scale).max(least) };
    // Each laps over the next, so that no seam shows.
    let lap = pixels!(0.7) / scale;
    let mut from = street.curve.pose(Metres::ZERO).at;
    for piece in 1..=pieces {
        let to = street.curve.pose(length / pieces * piece);
        if aerial.camera.outside(from) < length / pieces + street.half_width() {
            let [start, end] = [from, to.onward(lap).at].map(|place| aerial.camera.project(place, Metres::ZERO).at);
            aerial.line(start, end, width, colour, opacity);
        }
        from = to.at;
    }
}

fn mark_home(aerial: &mut Aerial<'_, '_>, porch: Pose, opacity: Fraction) {
    let at = aerial.camera.project(porch.at, Metres::ZERO).at;
    let radius = aerial.camera.middle.x.min(aerial.camera.middle.y) / 12;
    aerial.sketch.glow(Oval::round(at, radius), Profile::Ring, Tint::Cool, opacity);
    aerial.sketch.light(at, (radius / 5).max(pixels!(1.2)), Vec2::ZERO, Tint::Warm, opacity * fx!(2.4));
}
