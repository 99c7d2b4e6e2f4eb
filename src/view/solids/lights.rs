//! Light with no solid under it.

use super::Drawing;
use crate::math::Fraction;
use crate::math::units::Metres;
use crate::raster::{Oval, Profile, Tint};
use crate::scenery::model::{Light, Spot};

impl Drawing<'_, '_> {
    #[inline(never)]
    pub(super) fn soft_light(&mut self, kind: Light, tint: Tint, at: Spot, [across, other]: [i16; 2]) {
        let (at @ [x, y, _], half_width) = (self.place(at), self.scale[0].abs() * i32::from(across));
        let (light, up) = (*self.light(), self.scale[2] * i32::from(other));
        let gain = self.opacity.roughly_times(light.clarity);
        if kind == Light::Pool {
            return self.camera.pool(at, [half_width, self.scale[1] * i32::from(other)], tint, gain);
        }
        if y < self.camera.nearest([x - half_width, x + half_width], Metres::ZERO) || gain <= Fraction::ZERO {
            return;
        }
        let seen = self.camera.project(at);
        let oval = Oval::upright(seen.at, half_width * seen.scale, up * seen.scale);
        match kind {
            Light::Halo => self.camera.sketch().glow(oval, Profile::Halo, tint, gain.roughly_times(light.halo)),
            Light::Shaft => {
                let foot = self.at([x + self.scale[0] * i32::from(other), y, Metres::ZERO]);
                self.camera.sketch().cone(seen.at, foot, oval.radii.x, tint, gain);
            }
            Light::Reflection => {
                let ripple = self.conditions.lamps.time.phase(hertz!(0.1));
                self.camera.sketch().streak(seen.at, oval.radii.x, oval.radii.y, ripple, tint, gain);
            }
            Light::Haze | Light::Pool => self.camera.sketch().glow(oval, Profile::Soft, tint, gain),
        }
    }
}
