//! Lamps, their pools and reflections, and the light that they throw on what stands near.

use super::aerial::{Aerial, LocalLight};
use super::camera::Projection;
use crate::math::units::{InverseMetres, Metre, Metres};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::raster::{Colour, Oval, Profile, Tint};
use crate::world::streets::signals::Aspect;

/// A local light has faded to nothing this far away.
const LOCAL_REACH: Metres = metres!(19);
const PER_LOCAL_REACH: InverseMetres = InverseMetres::from_decimal(1.0 / 19.0);

impl Aerial<'_, '_> {
    /// How far light reaches over the ground. A busy picture draws in its faint rim.
    pub fn spread(&self) -> Fraction {
        fx!(0.6) + self.moment.detail.roughly_times(fx!(0.4))
    }

    /// Adds a pool of light to the ground.
    #[inline(never)]
    pub fn pool(&mut self, place: Vec2<Metre>, radius: Metres, tint: Tint, gain: Fixed) {
        if gain > Fixed::ZERO && self.camera.outside(place) < radius {
            let centre = self.camera.project(place, Metres::ZERO);
            let across = radius.roughly_times(self.spread()) * centre.scale;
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
        if halo > pixels!(6.5) {
            let gain = level * ramp(halo, pixels!(6.5), pixels!(9)) * (self.lamps.level * fx!(0.3) + fx!(0.1));
            self.sketch.glow(Oval::round(seen.at, halo), Profile::Halo, tint, gain);
        }
        self.sketch.light(seen.at, core, Vec2::ZERO, tint, level * fx!(2.4));
    }

    /// A lamp's reflection in wet ground or in water, which hangs down the screen from `place`.
    #[inline(never)]
    pub fn reflection(&mut self, place: Vec2<Metre>, size: Vec2<Metre>, tint: Tint, gain: Fixed) {
        if gain > Fixed::ZERO && self.camera.outside(place) < size.y * 2 {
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
}
