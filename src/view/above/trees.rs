//! The town's and the city's trees, which are the motorway's broadleaves.

use super::aerial::Aerial;
use super::lighting::SHADOW;
use crate::math::units::{Metre, Metres};
use crate::math::{Fraction, Vec2};
use crate::raster::{Colour, Tint};
use crate::scenery::{bodies, trees::BROADLEAF};
use crate::view::solids::{Slice, tiers};

/// The radius of the largest crown.
pub const CROWN: Metres = metres!(4.2);
/// The tallest tree.
pub const TREE_HEIGHT: Metres = metres!(10);

impl Aerial<'_, '_> {
    /// `size` is its share of the largest tree's, and `bits` choose its colour and shape.
    #[inline(never)]
    pub fn tree(&mut self, place: Vec2<Metre>, size: Fraction, bits: u32) {
        let radius = CROWN * size;
        let crown = self.camera.project(place, radius + metres!(0.8));
        let across = radius * crown.scale;
        if self.style.is_line_drawing() {
            return self.sketch.light(crown.at, pixels!(1.2), Vec2::ZERO, Tint::White, fx!(1.5));
        }
        let haziness = self.haziness(crown.at.y);
        let paint = Colour::hex(BROADLEAF[((bits as usize & 255) * BROADLEAF.len()) >> 8]);
        let light = self.lighting.level + self.local_light(place, Vec2::ZERO);
        let colours = [(fx!(0.75), light), (fx!(0.15), light.times(fx!(0.56)))]
            .map(|(snowy, light)| self.hazed(self.lighting.snowed(paint, snowy).under(light), haziness));
        let head = self.camera.project(place, radius * fx!(1.6) + metres!(0.8));
        let slices = [crown, head].map(|seen| Slice { centre: seen.at, radius: across + (across >> 4) });
        tiers(self.sketch, &bodies::CROWN, bits, colours, Fraction::ONE, &slices);
    }

    /// The shadow that the sun gives it.
    #[inline(never)]
    pub fn tree_shadow(&mut self, place: Vec2<Metre>, size: Fraction, ground: Colour) {
        let radius = CROWN * size;
        let place = place + self.lighting.shadow * (radius + metres!(0.8));
        if self.lighting.shadow_strength > Fraction::ZERO && self.camera.outside(place) < radius {
            self.disc(place, radius, ground.lerp(SHADOW, self.lighting.shadow_strength));
        }
    }
}
