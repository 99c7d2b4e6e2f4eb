//! Lamps in the drive: their trails, their reflections in the road, and the specks that far ones are.

use super::camera::Plane;
use super::{Drive, NEAR};
use crate::math::units::{Metre, Metres, MetresPerSecond, Pixels, Seconds};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::raster::{Oval, Profile, Tint};
use crate::scenery::{Point, about, lamp::Lamp};
use crate::view::lamp::{LampImage, SPECK_SCALE};
use crate::world::section::VERGE;

/// A trail is where a light went in a frame, times the 0.8 that makes an ellipse look as long.
const SHUTTER: Seconds = seconds!(0.8 / 60.0);
const REFLECTION_RANGE: Metres = metres!(125);
/// Dry tarmac has this much of a wet road's sheen, out to this far.
const DRY_SHEEN: Fraction = fx!(0.2);
const DRY_RANGE: Metres = metres!(60);

/// What all lamps at one depth share.
pub struct LampPlane {
    pub plane: Plane,
    pub glare: Pixels,
    /// A lamp's trail over its distance from the vanishing point.
    smear: Fixed,
    pub clarity: Fraction,
}

impl Drive<'_, '_> {
    /// How lamps on `plane` are seen, if they are coming nearer at `closing`.
    #[inline(never)]
    pub fn lamp_plane(&self, plane: Plane, closing: MetresPerSecond) -> LampPlane {
        let smear = if plane.depth < NEAR { closing * SHUTTER / plane.depth } else { Fixed::ZERO };
        LampPlane {
            glare: self.optics.glare(plane.scale),
            smear: smear.clamp(fx!(-0.25), fx!(0.25)),
            clarity: self.clarity(plane.depth),
            plane,
        }
    }

    #[inline(never)]
    pub fn image(&self, lamps: &LampPlane, x: Metres, height: Metres, level: Fraction) -> LampImage {
        let at = lamps.plane.at(x, height);
        let trail = if lamps.smear == Fixed::ZERO { Vec2::ZERO } else { (at - self.camera.vanishing) * lamps.smear };
        let level = level.roughly_times(lamps.clarity).roughly_times(lamps.plane.shows(height));
        LampImage { at, glare: lamps.glare, trail, level }
    }

    /// A lamp that stands by the road at `place`, which is across and up, or a pair of them `spread` either side.
    #[inline(never)]
    pub fn fixed_lamp(
        &mut self,
        plane: &Plane,
        lamp: &Lamp,
        place: Vec2<Metre>,
        spread: Metres,
        level: Fraction,
        shines_down: bool,
    ) {
        // Through a long lens they would drown the traffic.
        let level = if self.mount.setback > Metres::ZERO { level >> 2 } else { level };
        // Two are a speck from nearer than one, since there are so many pairs.
        if plane.depth > self.speck_depth - if spread > Metres::ZERO { self.speck_depth / 3 } else { Metres::ZERO } {
            return self.speck(plane, lamp, place, spread, level);
        }
        let lamps = self.lamp_plane(*plane, self.speed);
        let image = self.image(&lamps, place.x, place.y, level);
        let apart = Vec2::new(spread * plane.across, Pixels::ZERO);
        if shines_down {
            if place.x.abs() < VERGE {
                self.reflect(&lamps, lamp, &LampImage { at: image.at - apart, ..image }, place.y >> 1);
            }
            let lamps = about(place.x, spread).into_iter().take(1 + usize::from(spread > Metres::ONE));
            lamps.for_each(|x| self.lit_air(plane, x, place.y, lamp.tint, level));
        }
        if spread > Metres::ZERO {
            self.optics.shine_pair(self.sketch, lamp, &image, apart);
        } else {
            self.optics.shine(self.sketch, lamp, &image);
        }
    }

    /// Any lamp before a level camera, above `ground` that is this high. With a `blur`, it is a disc of that radius.
    #[inline(never)]
    pub fn standing_lamp(
        &mut self,
        lamp: &Lamp,
        [x, y, z]: Point,
        ground: Metres,
        level: Fraction,
        blur: Option<Pixels>,
    ) {
        if level <= Fraction::ZERO || y < self.camera.nearest || x.abs() > y * 2 || z > y * 2 {
            return;
        }
        let plane = self.camera.plane(y).raised(ground);
        if let Some(radius) = blur {
            let gain = level.roughly_times(ramp(y, metres!(190), Metres::ZERO)).roughly_times(lamp.halo + fx!(0.2));
            return self.discs(&plane, Vec2::new(x, z), Metres::ZERO, radius, lamp.tint, gain);
        }
        let lamps = self.lamp_plane(plane, mps!(0));
        let image = self.image(&lamps, x, z, level);
        if lamp.size > fx!(0.5) {
            self.reflect(&lamps, lamp, &image, z >> 1);
        }
        self.optics.shine(self.sketch, lamp, &image);
    }

    /// A far lamp at `place`, which is across the road and up from it, or a pair of them `spread` either side.
    #[inline(never)]
    pub fn speck(&mut self, plane: &Plane, lamp: &Lamp, place: Vec2<Metre>, spread: Metres, level: Fraction) {
        let shows = plane.shows(place.y);
        if shows == Fraction::ZERO {
            return;
        }
        let level = level.roughly_times(self.clarity(plane.depth)).roughly_times(shows);
        let gain = self.optics.speck(lamp, plane.scale).roughly_times(level);
        let at = plane.at(place.x, place.y);
        let apart = Vec2::new(spread.roughly_times(plane.scale), Pixels::ZERO);
        if apart.x > pixels!(0.7) {
            self.sketch.spark(at - apart, lamp.tint, gain);
            self.sketch.spark(at + apart, lamp.tint, gain);
        } else {
            self.sketch.spark(at, lamp.tint, if spread > Metres::ZERO { gain * 2 } else { gain });
        }
    }

    /// The streak that a lamp draws down the road: bright when that is wet, and faint when it is dry.
    #[inline(never)]
    pub fn reflect(&mut self, lamps: &LampPlane, lamp: &Lamp, image: &LampImage, height: Metres) {
        // A busy picture draws in their range.
        let depth = (lamps.plane.depth - self.mount.setback)
            .clamp(Metres::ZERO, REFLECTION_RANGE)
            .roughly_times(fx!(2.2) - self.moment.detail.roughly_times(fx!(1.2)));
        if depth >= if self.wet > Fraction::ZERO { REFLECTION_RANGE } else { DRY_RANGE } {
            return;
        }
        let open = Fraction::ONE - self.shelter(lamps.plane.depth);
        let wet = self.wet.roughly_times(open).roughly_times(ramp(depth, REFLECTION_RANGE, REFLECTION_RANGE / 2));
        let bare = Fraction::ONE - self.atmosphere.snow_cover.roughly_times(open);
        let dry = DRY_SHEEN
            .roughly_times(ramp(depth, DRY_RANGE, DRY_RANGE / 2))
            .roughly_times(self.lamp_level(lamps.plane.depth));
        let mut sheen = wet.max(dry).roughly_times(bare);
        if self.mount.setback > Metres::ZERO {
            // Through a long lens, a vehicle is within that range while it is still a speck, which has no reflection.
            sheen = sheen.roughly_times(ramp(lamps.plane.scale, SPECK_SCALE * 2, SPECK_SCALE * 3));
        }
        let gain = sheen.roughly_times(image.level.min(Fraction::ONE)).roughly_times(lamp.halo / 2 + fx!(0.5));
        let half_width = lamps.glare.roughly_times(lamp.size + fx!(0.3)) + self.optics.unit / 2;
        let length = lamps.glare * 22 + lamps.plane.scale * height;
        let top = Vec2::new(image.at.x, lamps.plane.origin.y);
        self.sketch.streak(top, half_width, length, self.ripple, lamp.tint, gain);
    }

    /// An oval of light on the ground, between two depths.
    #[inline(never)]
    pub fn wash(&mut self, x: Metres, depths: [Metres; 2], half_width: Metres, tint: Tint, gain: Fixed) {
        let (from, to) = (depths[0].min(depths[1]), depths[0].max(depths[1]));
        // Near the eye it would fill the screen, so it is cut short, and fades as its far end comes up.
        let nearest = self.camera.nearest_seen(x).max(metres!(4));
        let gain = gain.roughly_times(ramp(to, nearest + metres!(0.5), nearest + metres!(5)));
        if gain <= Fixed::ZERO {
            return;
        }
        let near = self.camera.plane(from.max(nearest));
        let far = self.camera.plane(to);
        let top = far.at(x, Metres::ZERO);
        let half = (near.at(x, Metres::ZERO) - top) * fx!(0.5);
        let down = half.y.max(Pixels::ONE);
        let across = half_width * ((near.scale + far.scale) / 2);
        let oval = Oval { centre: top + half, radii: Vec2::new(across, down), shear: half.x / down };
        let thin = ramp(half.y, Pixels::ZERO, Pixels::ONE);
        self.sketch.glow(oval, Profile::Soft, tint, gain.roughly_times(thin).roughly_times(near.shows(metres!(0.1))));
    }
}
