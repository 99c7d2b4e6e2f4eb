//! Trees and bushes: a few outlines, scaled and shaded.

use super::Drive;
use super::features::Feature;
use super::solids::about;
use crate::math::units::Metres;
use crate::math::{Fraction, hash, ramp};
use crate::raster::{Colour, Cutout};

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
    // A chip's `usize` is too narrow for the product.
    let (down, across) = (down as u64, across as u64);
    (4 * down * (across - down) * 127 * 127 / (across * across)).isqrt() as usize
}

/// Tiers of branches that widen downwards.
const fn conifer(seed: u32) -> Cutout {
    Cutout(table!(|index| level(seed, index, index * (66 + 19 * (index % 4)) / LEVELS, 50)))
}

/// A lumpy ball of leaves.
const fn crown(seed: u32) -> Cutout {
    Cutout(table!(|index| lumpy(seed, index, chord(index, LEVELS - 1))))
}

/// A flame of twigs, widest two thirds of the way down.
const fn poplar(seed: u32) -> Cutout {
    Cutout(table!(|index| level(seed, index, chord(index * (index + 40), (LEVELS - 1) * (LEVELS + 40)), 64)))
}

/// The upper part of a crown, standing on the ground.
const fn mound(seed: u32) -> Cutout {
    Cutout(table!(|index| lumpy(seed, index, chord(index, LEVELS * 7 / 4))))
}

static CONIFERS: [Cutout; 3] = [conifer(1), conifer(2), conifer(3)];
static CROWNS: [Cutout; 4] = [crown(4), crown(5), crown(6), crown(7)];
static POPLARS: [Cutout; 2] = [poplar(12), poplar(13)];
pub static MOUNDS: [Cutout; 3] = [mound(8), mound(9), mound(10)];
/// One tier of a near conifer's branches.
static BOUGH: Cutout =
    Cutout(table!(|index| level(11, index, if index < 26 { 20 + index * 4 } else { (LEVELS - 1 - index) * 24 }, 40)));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Species {
    Oak,
    Poplar,
    Conifer,
    Bush,
}

/// A tree whose foot is at `x`, and `ground` above the road.
#[derive(Clone, Copy)]
pub struct Tree {
    pub species: Species,
    pub x: Metres,
    pub ground: Metres,
    pub height: Metres,
}

/// A tree's leaves, ready to draw.
struct Canopy {
    outline: &'static Cutout,
    /// Negative if the outline is mirrored.
    half_width: Metres,
    heights: [Metres; 2],
    light: Colour,
    colours: [Colour; 2],
}

impl Drive<'_, '_> {
    /// The feature chooses its outline and its green.
    #[inline(never)]
    pub fn tree(&mut self, feature: &Feature<'_>, species: Species, x: Metres, ground: Metres, height: Metres) {
        let tree = &Tree { species, x, ground, height };
        let Some(canopy) = self.canopy(feature, tree) else { return };
        let size = height * feature.plane.scale / self.optics.unit.min(pixels!(2));
        if species != Species::Bush && size > fx!(9) {
            let trunk = feature.faded(ramp(size, fx!(9), fx!(14)));
            self.panel(&trunk, about(x, height / 48), [ground, ground + height / 4], BARK.under(canopy.light));
        }
        self.cutout(feature, canopy.outline, about(x, canopy.half_width), canopy.heights, canopy.colours);
        if size > fx!(52) && !self.one_bit && species != Species::Poplar {
            // In the dark, boughs show only in our own beam.
            let lit = ramp(self.moment.climate.darkness, fx!(0.8), fx!(0.66)).max(ramp(
                feature.depth,
                metres!(80),
                metres!(60),
            ));
            self.boughs(&feature.faded(ramp(size, fx!(52), fx!(66)) * lit), tree, &canopy);
        }
    }

    /// Only its outline, for a tree that stands behind others.
    #[inline(never)]
    pub fn background_tree(&mut self, feature: &Feature<'_>, tree: &Tree) {
        if let Some(canopy) = self.canopy(feature, tree) {
            self.cutout(feature, canopy.outline, about(tree.x, canopy.half_width), canopy.heights, canopy.colours);
        }
    }

    /// Nothing if it is off the screen.
    #[inline(never)]
    fn canopy(&self, feature: &Feature<'_>, tree: &Tree) -> Option<Canopy> {
        let bits = feature.choice(0x7ee);
        let of_three = ((bits & 255) * 3) as usize >> 8;
        let (outline, width, bare): (&'static Cutout, _, _) = match tree.species {
            Species::Oak => (&CROWNS[bits as usize % 4], fx!(0.56), fx!(0.16)),
            Species::Poplar => (&POPLARS[bits as usize % 2], fx!(0.16), fx!(0.06)),
            Species::Conifer => (&CONIFERS[of_three], fx!(0.24), fx!(0.09)),
            Species::Bush => (&MOUNDS[of_three], fx!(1.1), fx!(0)),
        };
        let half_width = tree.height * width * if bits & 256 == 0 { 1 } else { -1 };
        self.spans_screen(&feature.plane, about(tree.x, half_width)).then(|| {
            let light = self.light_at(tree.x, feature.depth);
            let green = GREENS[usize::from(tree.species == Species::Conifer)][(bits >> 9) as usize % 4];
            let heights = [tree.ground + tree.height * bare, tree.ground + tree.height];
            Canopy { outline, half_width, heights, light, colours: self.foliage(green, light) }
        })
    }

    /// Close up, the light picks out single boughs.
    #[inline(never)]
    fn boughs(&mut self, feature: &Feature<'_>, tree: &Tree, canopy: &Canopy) {
        let Canopy { half_width, heights: [bottom, top], colours: [lit, shaded], .. } = *canopy;
        let tall = top - bottom;
        for number in (0..4).filter(|_| feature.opacity > Fraction::ZERO) {
            if tree.species == Species::Conifer {
                let down = fx!(0.72) - fx!(0.2) * number;
                let heights = [top - tall * (down + fx!(0.25)), top - tall * down];
                let colours = [lit.times(fx!(0.7) + fx!(0.1) * number), shaded];
                self.cutout(feature, &BOUGH, about(tree.x, half_width * (down + fx!(0.24))), heights, colours);
            } else {
                let down = fx!(0.04) + fx!(0.15) * number;
                let aside = (fx!(0.16) + fx!(0.11) * number) * if number % 2 == 0 { 1 } else { -1 };
                let x = about(tree.x + half_width * aside, half_width * fx!(0.48));
                let heights = [top - tall * (down + fx!(0.42)), top - tall * down];
                let colours = [lit.times(fx!(1) - fx!(0.11) * number), shaded];
                self.cutout(feature, &CROWNS[number as usize], x, heights, colours);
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
