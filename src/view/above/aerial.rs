//! One picture from the air, and what every part of it is drawn with: the ground, the haze and lamps.

use super::camera::{AerialCamera, Framing, Projection};
use super::lighting::Lighting;
use super::vehicles::{BODY_SCALE, DASH_SCALE};
use crate::math::units::{InverseMetres, Metre, Metres, Pixel, Pixels};
use crate::math::{Fixed, Fraction, Vec2, lerp, ramp};
use crate::raster::{Colour, Oval, Profile, Sketch, Sky, Tint};
use crate::screen::Screen;
use crate::view::Moment;
use crate::world::lamps::LampState;
use crate::world::streets::signals::Aspect;

/// Lamps beyond this many in one picture light the ground, but not what stands on it.
const MOST_LOCAL_LIGHTS: usize = 48;
/// A local light has faded to nothing this far away.
const LOCAL_REACH: Metres = metres!(19);
const PER_LOCAL_REACH: InverseMetres = InverseMetres::from_decimal(1.0 / 19.0);

/// What sets one scene's air apart from another's.
pub struct Air {
    /// The light that the place throws on it at night.
    pub glow: Colour,
    /// How much it hides at the top of the picture on a clear night. By day it is half that.
    pub haziness: Fraction,
}

/// A lamp, or the patch that a pair of headlamps lights, which brightens whatever stands near it.
#[derive(Clone, Copy)]
struct LocalLight {
    at: Vec2<Metre>,
    colour: Colour,
}

pub struct Aerial<'a, 'b> {
    pub sketch: &'a mut Sketch<'b>,
    pub moment: &'a Moment<'a>,
    pub camera: AerialCamera,
    pub lighting: Lighting,
    pub lamps: LampState,
    /// The screen has only black and white, so the picture is a line drawing.
    pub one_bit: bool,
    /// How much vehicles are drawn as bodies, and how much as streaks of light.
    pub bodies: Fraction,
    pub streaks: Fraction,
    /// The haziness of the ground at the target, and how much less it is a hundred rows down.
    haziness: [Fraction; 2],
    local_lights: heapless::Vec<LocalLight, MOST_LOCAL_LIGHTS>,
}

/// The size of a screen's picture, where that of 320×240 is 1.
pub fn picture_size(screen: Screen) -> Fixed {
    let corner = screen.corner();
    (corner.x + corner.y) / pixels!(560)
}

/// One of the four bytes of a hash, as a share from 0 up to 1.
pub fn share(bits: u32, byte: usize) -> Fraction {
    fx!(1.0 / 256.0) * i32::from(bits.to_le_bytes()[byte])
}

impl<'a, 'b> Aerial<'a, 'b> {
    pub fn new(sketch: &'a mut Sketch<'b>, framing: &Framing, air: &Air, moment: &'a Moment<'a>) -> Self {
        let screen = sketch.screen();
        let camera = AerialCamera::new(framing, screen, moment.handedness());
        let lighting = Lighting::new(&moment.climate, screen, air.glow);
        // In a plan, the top of the picture is no further away than the bottom.
        let tilt = ramp(camera.pitch.x, fx!(0), fx!(0.5));
        let near = lighting.murk * fx!(0.34);
        let clear = air.haziness * (Fraction::ONE + moment.climate.darkness) / 2;
        let far = lerp(near, lerp(clear, fx!(0.85), lighting.murk), tilt);
        let one_bit = screen.is_one_bit();
        let haziness = if one_bit {
            [Fraction::ZERO; 2]
        } else {
            [(far + near) / 2, (far - near) * (pixels!(150) / camera.focal)]
        };
        let bodies = ramp(if one_bit { camera.scale * 2 } else { camera.scale }, DASH_SCALE, BODY_SCALE);
        let streaks = Fraction::ONE - bodies;
        let lamps = moment.lamps(screen);
        Self {
            sketch,
            moment,
            camera,
            lighting,
            lamps,
            one_bit,
            bodies,
            streaks,
            haziness,
            local_lights: heapless::Vec::new(),
        }
    }

    /// How much the air hides of the ground at `row`.
    pub fn haziness(&self, row: Pixels) -> Fraction {
        let [middle, fall] = self.haziness;
        middle - fall * ((row - self.camera.middle.y).number() * fx!(0.01))
    }

    #[inline(never)]
    pub fn hazed(&self, colour: Colour, haziness: Fraction) -> Colour {
        if haziness <= Fraction::ZERO { colour } else { colour.lerp(self.lighting.haze, haziness.min(Fraction::ONE)) }
    }

    /// How much of a lamp's light arrives from the ground at `row`.
    pub fn clarity(&self, row: Pixels) -> Fraction {
        Fraction::ONE - self.haziness(row).clamp(Fraction::ZERO, Fraction::ONE) * fx!(0.7)
    }

    /// `colour`, or on a one-bit screen `ink`.
    pub fn or_ink(&self, colour: Colour, ink: Colour) -> Colour {
        if self.one_bit { ink } else { colour }
    }

    /// Covers the whole ground, under everything else.
    pub fn land(&mut self, colour: Colour) {
        let horizon = self.sketch.screen().corner().y;
        let colour = self.or_ink(colour, Colour::BLACK);
        let colours = [Pixels::ZERO, horizon * 2 / 3, horizon].map(|row| self.hazed(colour, self.haziness(row)));
        self.sketch.sky(Sky { colours, horizon });
    }

    /// An opaque convex piece of ground, of any size and anywhere.
    pub fn patch(&mut self, corners: &[Vec2<Metre>; 4], colour: Colour) {
        self.level_quad(corners, Metres::ZERO, Pixels::ZERO, colour);
    }

    /// One of the pieces of a level surface. It laps over its neighbours, so that no seam shows.
    pub fn tile(&mut self, corners: &[Vec2<Metre>; 4], height: Metres, colour: Colour) {
        self.level_quad(corners, height, pixels!(0.5), colour);
    }

    #[inline(never)]
    fn level_quad(&mut self, corners: &[Vec2<Metre>; 4], height: Metres, lap: Pixels, colour: Colour) {
        let [low, high] = self.camera.guard();
        let mut polygon = Polygon::new();
        polygon.extend(corners.iter().map(|&corner| self.camera.locate(corner)));
        let is_safe = |point: &Vec2<Metre>| point.x.abs() <= high.x && low.y <= point.y && point.y <= high.y;
        if !polygon.iter().all(is_safe) {
            for limit in [high.x, high.y, -low.x, -low.y] {
                polygon = clipped_and_turned(&polygon, limit);
            }
        }
        // Each quad of the fan overlaps the last by a triangle, so that no seam shows.
        for first in 1..polygon.len().saturating_sub(2).max(2 * usize::from(polygon.len() == 3)) {
            let mut corners = [Vec2::ZERO; 4];
            for (corner, index) in corners.iter_mut().zip([0, first, first + 1, (first + 2).min(polygon.len() - 1)]) {
                *corner = self.camera.project_located(polygon[index], height).at;
            }
            if lap > Pixels::ZERO {
                // Each corner moves out along both of its sides.
                let outward = |to: Vec2<Pixel>, from: Vec2<Pixel>| (to - from) * (lap / (to - from).length().max(lap));
                corners = [0, 1, 2, 3].map(|index| {
                    let corner = corners[index];
                    corner + outward(corner, corners[(index + 1) % 4]) + outward(corner, corners[(index + 3) % 4])
                });
            }
            self.hazy_quad(&corners, colour);
        }
    }

    /// A rectangle of ground that runs from `from` to `to`, and reaches `side` either way.
    #[inline(never)]
    pub fn strip(&mut self, from: Vec2<Metre>, to: Vec2<Metre>, side: Vec2<Metre>, colour: Colour) {
        self.patch(&[from + side, to + side, to - side, from - side], colour);
    }

    /// An opaque quad on or near the ground.
    #[inline(never)]
    pub fn hazy_quad(&mut self, corners: &[Vec2<Pixel>; 4], colour: Colour) {
        if self.haziness[0] == Fraction::ZERO {
            return self.solid(corners, [colour; 2]);
        }
        let top = corners.iter().fold(Pixels::MAX, |row, corner| row.min(corner.y));
        let bottom = corners.iter().fold(Pixels::MIN, |row, corner| row.max(corner.y));
        if bottom - top < pixels!(24) {
            return self.solid(corners, [self.hazed(colour, self.haziness((top + bottom) >> 1)); 2]);
        }
        let colours = [self.hazed(colour, self.haziness(top)), self.hazed(colour, self.haziness(bottom))];
        self.solid(corners, colours);
    }

    /// An opaque quad, with the colours of its top and its bottom.
    pub fn solid(&mut self, corners: &[Vec2<Pixel>; 4], colours: [Colour; 2]) {
        if self.one_bit { self.sketch.shaded_quad(*corners, colours) } else { self.sketch.facet(corners, colours) }
    }

    /// Adds a pool of light to the ground.
    #[inline(never)]
    pub fn pool(&mut self, place: Vec2<Metre>, radius: Metres, tint: Tint, gain: Fixed) {
        if gain > Fixed::ZERO && !self.one_bit && self.camera.outside(place) < radius {
            let centre = self.camera.project(place, Metres::ZERO);
            let across = radius * centre.scale;
            let oval = Oval::upright(centre.at, across, across * self.camera.pitch.y);
            self.sketch.glow(oval, Profile::Soft, tint, gain);
        }
    }

    /// A lamp whose core has this `radius`. Fog and rain widen its halo, and a small one in clear air has none.
    #[inline(never)]
    pub fn lamp(&mut self, seen: Projection, radius: Metres, tint: Tint, level: Fraction) {
        let level = level * self.clarity(seen.at.y);
        let core = radius * seen.scale;
        let halo = core * (fx!(4.5) + self.lighting.murk * 4);
        if halo > pixels!(6.5) && !self.one_bit {
            let gain = level * ramp(halo, pixels!(6.5), pixels!(9)) * (self.lamps.level * fx!(0.3) + fx!(0.1));
            self.sketch.glow(Oval::round(seen.at, halo), Profile::Halo, tint, gain);
        }
        self.sketch.light(seen.at, core, Vec2::ZERO, tint, level * fx!(2.4));
    }

    /// A lamp's reflection in wet ground or in water, which hangs down the screen from `place`.
    #[inline(never)]
    pub fn reflection(&mut self, place: Vec2<Metre>, size: Vec2<Metre>, tint: Tint, gain: Fixed) {
        if gain > Fixed::ZERO && !self.one_bit && self.camera.outside(place) < size.y * 2 {
            let top = self.camera.project(place, Metres::ZERO);
            let ripple = self.moment.time.phase(hertz!(0.1));
            self.sketch.streak(top.at, size.x * top.scale, size.y * top.scale, ripple, tint, gain);
        }
    }

    /// A traffic signal.
    pub fn signal(&mut self, place: Vec2<Metre>, aspect: Aspect, level: Fraction) {
        let tint = match aspect {
            Aspect::Green => Tint::Green,
            Aspect::Amber => Tint::Amber,
            Aspect::Red => Tint::Red,
        };
        if self.camera.sees(place, metres!(5), metres!(3)) {
            self.lamp(self.camera.project(place, metres!(3)), metres!(0.5), tint, level);
        }
    }

    pub fn add_local_light(&mut self, at: Vec2<Metre>, colour: Colour) {
        if colour != Colour::BLACK && self.camera.outside(at) < LOCAL_REACH {
            _ = self.local_lights.push(LocalLight { at, colour });
        }
    }

    /// What the lamps nearby throw on a surface at `place` that faces `outward`, or with zero on a level one.
    #[inline(never)]
    pub fn local_light(&self, place: Vec2<Metre>, outward: Vec2) -> Colour {
        let mut sum = Colour::BLACK;
        for light in &self.local_lights {
            let offset = light.at - place;
            if offset.x.abs() < LOCAL_REACH && offset.y.abs() < LOCAL_REACH {
                let offset = offset * PER_LOCAL_REACH;
                let nearness = (Fixed::ONE - offset.dot(offset)).max(Fixed::ZERO);
                let facing = if outward == Vec2::ZERO { fx!(0.6) } else { fx!(0.3) + outward.dot(offset) * 3 };
                sum = sum + light.colour.times(nearness * nearness * facing.min(Fixed::ONE));
            }
        }
        sum
    }

    /// A line one pixel wide from each point to the next, for a one-bit screen.
    #[inline(never)]
    pub fn trace(&mut self, points: &[Vec2<Pixel>]) {
        for pair in points.windows(2) {
            self.line(pair[0], pair[1], pixels!(0.8), Colour::WHITE, Fraction::ONE);
        }
    }

    pub fn line(&mut self, from: Vec2<Pixel>, to: Vec2<Pixel>, width: Pixels, colour: Colour, opacity: Fraction) {
        self.sketch.line(from, to, width, colour, opacity);
    }
}

/// Clipping a quad to a box can give it four more corners.
type Polygon = heapless::Vec<Vec2<Metre>, 8>;

/// The part of `polygon` with `x` up to `limit`, turned clockwise by a quarter so that four calls clip to a box.
#[inline(never)]
fn clipped_and_turned(polygon: &Polygon, limit: Metres) -> Polygon {
    let mut kept = Polygon::new();
    let mut last = polygon.last().copied().unwrap_or_default();
    for &point in polygon {
        if (last.x > limit) != (point.x > limit) {
            _ = kept.push(-last.lerp(point, (limit - last.x) / (point.x - last.x)).left());
        }
        if point.x <= limit {
            _ = kept.push(-point.left());
        }
        last = point;
    }
    kept
}
