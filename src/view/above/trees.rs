//! A tree from above: a dark crown, with brighter clumps on top of it.

use super::aerial::{Aerial, share};
use super::lighting::SHADOW;
use crate::math::units::{Metre, Metres, Pixel, Pixels};
use crate::math::{Fraction, Turns, Vec2, hash, ramp};
use crate::raster::{Colour, Cutout, Tint};

const LEAVES: [u32; 8] = [0x4c8038, 0x5c8c38, 0x407440, 0x689040, 0x4c8038, 0x386838, 0x789038, 0x54843c];
/// The radius of the largest crown.
pub const CROWN: Metres = metres!(4.2);
/// The tallest tree.
pub const TREE_HEIGHT: Metres = metres!(10);

/// Circles with lobed edges.
static FOLIAGE: [Cutout; 2] = [lobed(1), lobed(2)];

const fn lobed(seed: u32) -> Cutout {
    Cutout(table!(|level| {
        let [left, right] = crate::raster::ELLIPSE.0[level];
        [left + dent(seed, level, 127 - left), right - dent(!seed, level, right - 128)]
    }))
}

/// How far an edge that is `half` from the middle is drawn in at `level`. Each lobe is seven levels tall.
const fn dent(seed: u32, level: usize, half: u8) -> u8 {
    let place = level as u32 + hash(seed, 0) % 7;
    let off_middle = (place % 7).abs_diff(3);
    (half as u32 * (off_middle * off_middle * 4 + hash(seed, 1 + place / 7) % 24) / 256) as u8
}

impl Aerial<'_, '_> {
    /// `size` is its share of the largest tree's, and `bits` choose its colour and shape.
    #[inline(never)]
    pub fn tree(&mut self, place: Vec2<Metre>, size: Fraction, bits: u32) {
        let radius = CROWN * size;
        let crown = self.camera.project(place, radius + metres!(0.8));
        let across = radius * crown.scale;
        if self.one_bit {
            return self.sketch.light(crown.at, pixels!(1.2), Vec2::ZERO, Tint::White, fx!(1.5));
        }
        let haziness = self.haziness(crown.at.y);
        let paint = Colour::hex(LEAVES[bits as usize % LEAVES.len()]);
        let light = self.lighting.level + self.local_light(place, Vec2::ZERO);
        let shade = self.hazed(self.lighting.snowed(paint, fx!(0.15)).under(light).times(fx!(0.56)), haziness);
        let lit = self.hazed(self.lighting.snowed(paint, fx!(0.75)).under(light), haziness);
        let middle = shade.lerp(lit, fx!(0.55));
        self.foliage(crown.at, across, bits, [middle, shade]);

        // The clumps take on their own colour as the tree grows on the screen.
        let detail = ramp(across, pixels!(4), pixels!(7));
        let most = if self.sketch.screen().is_large() { 2 } else { 1 };
        let clumps = if detail > Fraction::ZERO { most } else { 0 };
        let mut turn = Turns(bits);
        for clump in 0..clumps {
            let offset = Vec2::towards(turn) * (radius * fx!(0.42));
            let at = self.camera.project(place + offset, radius * (fx!(1.3) + fx!(0.35) * clump) + metres!(0.8)).at;
            let size = across * (fx!(0.66) - fx!(0.14) * clump - (share(bits, 1) >> 3));
            self.foliage(
                at,
                size,
                bits >> (2 + 2 * clump),
                [middle.lerp(lit, detail), shade.lerp(middle, fx!(0.5) + fx!(0.4) * clump)],
            );
            turn += Turns::of(fx!(0.42));
        }
    }

    fn foliage(&mut self, centre: Vec2<Pixel>, radius: Pixels, bits: u32, colours: [Colour; 2]) {
        let corner = Vec2::new((radius + (radius >> 3)) * if bits & 16 == 0 { 1 } else { -1 }, radius);
        self.sketch.silhouette(
            &FOLIAGE[bits as usize >> 5 & 1],
            centre - corner,
            centre + corner,
            colours,
            Fraction::ONE,
        );
    }

    /// The shadow that the sun gives it.
    #[inline(never)]
    pub fn tree_shadow(&mut self, place: Vec2<Metre>, size: Fraction, ground: Colour) {
        let radius = CROWN * size;
        let place = place + self.lighting.shadow * (radius + metres!(0.8));
        if self.lighting.shadow_strength > Fraction::ZERO && !self.one_bit && self.camera.outside(place) < radius {
            self.disc(place, radius, ground.lerp(SHADOW, self.lighting.shadow_strength));
        }
    }
}
