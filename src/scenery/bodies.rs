//! Things that are round about an upright axis: their outlines from the side, and their tiers from above.

use crate::math::hash;
use crate::raster::{Cutout, ELLIPSE};

const LEVELS: usize = 32;

/// A solid of revolution, or near enough.
#[derive(Debug)]
pub struct Body {
    /// From the side. A prop's seed chooses one.
    pub outlines: &'static [Cutout],
    /// From above, likewise.
    pub sections: &'static [Cutout],
    /// From the lowest.
    pub tiers: &'static [Tier],
}

/// A level slice of a [`Body`]. All its numbers are in per cent.
#[derive(Debug)]
pub struct Tier {
    pub height: u8,
    pub radius: u8,
    /// How far its far edge and its near one are from the colour of the body's foot to that of its top.
    pub lit: [u8; 2],
    /// Whether a wall joins it to the tier below.
    pub is_walled: bool,
}

const fn tier(height: u8, radius: u8, lit: [u8; 2]) -> Tier {
    Tier { height, radius, lit, is_walled: false }
}

const fn lid(height: u8, radius: u8, lit: [u8; 2]) -> Tier {
    Tier { is_walled: true, ..tier(height, radius, lit) }
}

const ROUND: &[Cutout] = core::slice::from_ref(&ELLIPSE);
static LOBED: [Cutout; 2] = [lobed(1), lobed(2)];
static SPIKY: [Cutout; 2] = [spiky(1), spiky(2)];
static CLUMPS: [Tier; 2] = [tier(40, 100, [50, 0]), tier(72, 64, [100, 44])];

pub static CROWN: Body = Body { outlines: &[crown(4), crown(5), crown(6), crown(7)], sections: &LOBED, tiers: &CLUMPS };
pub static MOUND: Body = Body { outlines: &[mound(8), mound(9), mound(10)], sections: &LOBED, tiers: &CLUMPS };
pub static FLAME: Body = Body { outlines: &[flame(12), flame(13)], sections: &LOBED, tiers: &CLUMPS };
pub static SPIRE: Body = Body {
    outlines: &[spire(1), spire(2), spire(3)],
    sections: &SPIKY,
    tiers: &[tier(10, 112, [40, 0]), tier(36, 76, [76, 26]), tier(62, 42, [100, 60])],
};
/// One tier of a near conifer's branches.
pub static BOUGH: Body = Body {
    outlines: &[Cutout(table!(|index| {
        level(11, index, if index < 26 { 20 + index * 4 } else { (LEVELS - 1 - index) * 24 }, 40)
    }))],
    ..BALL
};
pub const BALL: Body = Body { outlines: ROUND, sections: ROUND, tiers: &[tier(50, 100, [100, 0])] };
/// A drum under a shallow dome.
pub static TANK: Body = Body {
    outlines: &[Cutout(table!(|index| even(if index < 4 { [30, 85, 112, 124][index] } else { 127 })))],
    sections: ROUND,
    tiers: &[tier(0, 100, [0, 0]), lid(90, 100, [100, 80]), tier(90, 86, [20, 84])],
};
/// A hyperbola, narrowest a quarter of the way down.
pub static COOLING_TOWER: Body = Body {
    outlines: &[Cutout(table!(|index| even((74 * 74 + index.abs_diff(8).pow(2) * 20).isqrt())))],
    sections: ROUND,
    tiers: &[tier(0, 100, [0, 0]), lid(100, 62, [100, 70])],
};
pub static CYLINDER: Body = Body {
    outlines: &[Cutout([even(127); LEVELS])],
    sections: ROUND,
    tiers: &[tier(0, 100, [0, 0]), lid(100, 100, [100, 70])],
};
pub static TRAFFIC_CONE: Body = Body { outlines: &[Cutout(table!(|index| even(18 + index * 5 / 2)))], ..BALL };
/// A rounded summit over long slopes.
pub static HILL: Body = Body {
    outlines: &[Cutout(table!(|index| {
        let half = ((index * 200).isqrt() + index * index / 20) as u8;
        [127 - half, 128 + half - half / 8]
    }))],
    ..BALL
};

/// Both edges of one level, `half` out of 127 either side of the middle.
const fn even(half: usize) -> [u8; 2] {
    [127 - half as u8, 128 + half as u8]
}

/// As [`even`], with each edge pulled in by up to `ragged`.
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
const fn spire(seed: u32) -> Cutout {
    Cutout(table!(|index| level(seed, index, index * (66 + 19 * (index % 4)) / LEVELS, 50)))
}

/// A lumpy ball of leaves.
const fn crown(seed: u32) -> Cutout {
    Cutout(table!(|index| lumpy(seed, index, chord(index, LEVELS - 1))))
}

/// A flame of twigs, widest two thirds of the way down.
const fn flame(seed: u32) -> Cutout {
    Cutout(table!(|index| level(seed, index, chord(index * (index + 40), (LEVELS - 1) * (LEVELS + 40)), 64)))
}

/// The upper part of a crown, standing on the ground.
const fn mound(seed: u32) -> Cutout {
    Cutout(table!(|index| lumpy(seed, index, chord(index, LEVELS * 7 / 4))))
}

/// A circle with points all round.
const fn spiky(seed: u32) -> Cutout {
    Cutout(table!(|index| level(seed, index, chord(index, LEVELS - 1) * (8 - index % 3) / 8, 48)))
}

/// A circle with a lobed edge.
const fn lobed(seed: u32) -> Cutout {
    Cutout(table!(|level| {
        let [left, right] = ELLIPSE.0[level];
        [left + dent(seed, level, 127 - left), right - dent(!seed, level, right - 128)]
    }))
}

/// How far an edge that is `half` from the middle is drawn in at `level`. Each lobe is seven levels tall.
const fn dent(seed: u32, level: usize, half: u8) -> u8 {
    let place = level as u32 + hash(seed, 0) % 7;
    let off_middle = (place % 7).abs_diff(3);
    (half as u32 * (off_middle * off_middle * 4 + hash(seed, 1 + place / 7) % 24) / 256) as u8
}
