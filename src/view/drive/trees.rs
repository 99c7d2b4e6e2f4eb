//! Trees and bushes: a few outlines, scaled and shaded.

use super::Drive;
use super::features::Feature;
use super::solids::about;
use crate::math::units::Metres;
use crate::math::{Fraction, hash, ramp};
use crate::raster::{Colour, Outline};

const LEVELS: usize = 32;
const SNOW: Colour = Colour::hex(0xe0e4f0);
const BARK: Colour = Colour::hex(0x504030);
/// Sunlit leaves, for broadleaves and for conifers.
const GREENS: [[Colour; 4]; 2] = [
    [Colour::hex(0x5c7c30), Colour::hex(0x48702c), Colour::hex(0x6c8034), Colour::hex(0x3c6430)],
    [Colour::hex(0x305c34), Colour::hex(0x2c5038), Colour::hex(0x3c6030), Colour::hex(0x284c2c)],
];

/// Both edges of one level, `half` out of 127 either side of the middle, each pulled in by up to `ragged`.
const fn level(seed: u32, index: usize, half: usize, ragged: u32) -> [u8; 2] {
    let bits = hash(seed, index as u32);
    let (left, right) =
        (half as u32 * (256 - (bits & 255) * ragged / 256), half as u32 * (256 - (bits >> 8 & 255) * ragged / 256));
    [(127 - left / 256) as u8, (128 + right / 256) as u8]
}

/// As [`level`], with a bulge every few levels and small leaves between.
const fn lumpy(seed: u32, index: usize, half: usize) -> [u8; 2] {
    let (above, below) = (level(seed, index / 5, half, 120), level(seed, index / 5 + 1, half, 120));
    let leaves = level(!seed, index, half, 110);
    let down = (index % 5) as u32;
    table!(|edge| ((above[edge] as u32 * (5 - down) + below[edge] as u32 * down + leaves[edge] as u32 * 2) / 7) as u8)
}

/// Half the width of a circle, out of 127, `down` of the way `across` it.
const fn chord(down: usize, across: usize) -> usize {
    (4 * down * (across - down) * 127 * 127 / (across * across)).isqrt()
}

/// Tiers of branches that widen downwards.
const fn conifer(seed: u32) -> Outline {
    Outline(table!(|index| level(seed, index, index * (66 + 19 * (index % 4)) / LEVELS, 50)))
}

/// A lumpy ball of leaves.
const fn crown(seed: u32) -> Outline {
    Outline(table!(|index| lumpy(seed, index, chord(index, LEVELS - 1))))
}

/// The upper part of a crown, standing on the ground.
const fn mound(seed: u32) -> Outline {
    Outline(table!(|index| lumpy(seed, index, chord(index, LEVELS * 7 / 4))))
}

static CONIFERS: [Outline; 3] = [conifer(1), conifer(2), conifer(3)];
static CROWNS: [Outline; 4] = [crown(4), crown(5), crown(6), crown(7)];
pub static MOUNDS: [Outline; 3] = [mound(8), mound(9), mound(10)];
/// One tier of a near conifer's branches.
static BOUGH: Outline =
    Outline(table!(|index| level(11, index, if index < 26 { 20 + index * 4 } else { (LEVELS - 1 - index) * 24 }, 40)));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Species {
    Oak,
    Poplar,
    Conifer,
    Bush,
}

impl Drive<'_, '_> {
    /// A tree whose foot is at `x` and `ground` above the road. The feature chooses its outline and its green.
    #[inline(never)]
    pub fn tree(&mut self, feature: &Feature<'_>, species: Species, x: Metres, ground: Metres, height: Metres) {
        let bits = feature.choice(0x7ee);
        let (outline, width, bare): (&'static Outline, _, _) = match species {
            Species::Oak => (&CROWNS[bits as usize % 4], fx!(0.56), fx!(0.16)),
            Species::Poplar => (&CROWNS[bits as usize % 4], fx!(0.16), fx!(0.06)),
            Species::Conifer => (&CONIFERS[(bits & 255) as usize % 3], fx!(0.24), fx!(0.09)),
            Species::Bush => (&MOUNDS[(bits & 255) as usize % 3], fx!(1.1), fx!(0)),
        };
        let half = height * width * if bits & 256 == 0 { 1 } else { -1 };
        if !self.spans_screen(&feature.plane, about(x, half)) {
            return;
        }
        let heights = [ground + height * bare, ground + height];
        let light = self.light_at(x, feature.depth);
        let colours = self.foliage(GREENS[usize::from(species == Species::Conifer)][(bits >> 9) as usize % 4], light);
        let size = height * feature.plane.scale / self.optics.unit.min(pixels!(2));
        if species != Species::Bush && size > fx!(6) {
            let trunk = feature.faded(ramp(size, fx!(6), fx!(10)));
            self.panel(&trunk, about(x, height / 48), [ground, ground + height / 3], BARK.under(light));
        }
        self.cutout(feature, outline, about(x, half), heights, colours);

        // Close up, the light picks out single boughs.
        let close = ramp(size, fx!(34), fx!(60));
        if close > Fraction::ZERO && !self.one_bit && species != Species::Poplar {
            let boughs = feature.faded(close);
            let tall = heights[1] - heights[0];
            for number in 0..5 {
                let (outline, middle, reach, top, depth): (&'static Outline, _, _, _, _) =
                    if species == Species::Conifer {
                        let down = fx!(0.72) - fx!(0.17) * number;
                        (&BOUGH, x, half * (down + fx!(0.24)), heights[1] - tall * down, tall * fx!(0.25))
                    } else {
                        let top = heights[1] - tall * (fx!(0.04) + fx!(0.12) * number);
                        let aside = (fx!(0.16) + fx!(0.1) * number) * if number % 2 == 0 { 1 } else { -1 };
                        (&CROWNS[number as usize % 4], x + half * aside, half * fx!(0.46), top, tall * fx!(0.42))
                    };
                let lit = colours[0]
                    .times(fx!(1) - fx!(0.09) * if species == Species::Conifer { 4 - number } else { number });
                self.cutout(&boughs, outline, about(middle, reach), [top - depth, top], [lit, colours[1]]);
            }
        }
    }

    /// The top and the foot of a mass of leaves, which has `light` on its foot.
    pub fn foliage(&self, green: Colour, light: Colour) -> [Colour; 2] {
        if self.one_bit {
            return [Colour::hex(0xa0a0a0), Colour::hex(0x383838)];
        }
        let snow = self.atmosphere.snow_cover;
        let (top, foot) = if snow > Fraction::ZERO {
            (green.lerp(SNOW, snow * fx!(0.7)), green.lerp(SNOW, snow / 8))
        } else {
            (green, green)
        };
        let sky = self.atmosphere.light;
        [
            top.under(sky.lerp(light, fx!(0.3))),
            foot.under(light.lerp(sky, fx!(0.2))).times(fx!(0.5) + self.lamps.level / 3),
        ]
    }
}
