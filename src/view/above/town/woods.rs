//! Where trees grow. Each square of ground has one place for a tree, and one bit that says whether it has been cleared.

use crate::math::units::Metres;
use crate::math::{Fraction, Turns, Vec2, hash, lerp, whole_root};
use crate::view::above::aerial::share;
use crate::world::town::curve::{CurveBounds, Position};

const SQUARE: Metres = metres!(8);
/// Enough for the widest map.
pub const MOST_SQUARES: usize = 520 * 520;

/// A square of ground, counted east and north from the origin.
pub type Square = [i32; 2];

pub struct TownTree {
    pub place: Position,
    /// As a share of the largest.
    pub size: Fraction,
    pub bits: u32,
}

/// How squares are matched to bits. Where there are too few bits, squares share them, and more is cleared than need be.
#[derive(Clone, Copy)]
pub struct Woods {
    seed: u32,
    /// The squares outside these have no bits.
    first: Square,
    last: Square,
    /// How many bits there are each way.
    side: u32,
    /// Whether trees grow in the squares outside.
    is_wild: bool,
}

fn square_of(place: Position) -> Square {
    [place.x, place.y].map(|coordinate| (coordinate * fx!(1.0 / 8.0)).to_int())
}

/// Visits each square that `area` touches.
#[inline(never)]
pub fn each_square(area: CurveBounds, visit: &mut dyn FnMut(Square)) {
    let [first, last] = [area.low, area.high].map(square_of);
    for north in first[1]..last[1] + 1 {
        for east in first[0]..last[0] + 1 {
            visit([east, north]);
        }
    }
}

impl Woods {
    pub const NONE: Self = Self { seed: 0, first: [0; 2], last: [0; 2], side: 0, is_wild: false };

    /// For a town within `area`, with up to `most_bits`. If it `is_wild`, trees grow all round it.
    pub fn new(area: CurveBounds, most_bits: usize, is_wild: bool, seed: u32) -> Self {
        let [first, last] = [area.low, area.high].map(square_of);
        let wanted = (last[0] - first[0]).max(last[1] - first[1]) as u32 + 1;
        Self { seed, first, last, side: wanted.min(whole_root(most_bits as u32)), is_wild }
    }

    pub fn words(&self) -> u32 {
        (self.side * self.side).div_ceil(32)
    }

    #[inline(never)]
    fn bit(&self, [east, north]: Square) -> Option<(usize, u32)> {
        let is_inside =
            (self.first[0]..=self.last[0]).contains(&east) && (self.first[1]..=self.last[1]).contains(&north);
        let side = self.side.max(1);
        let index = north.abs_diff(self.first[1]) % side * side + east.abs_diff(self.first[0]) % side;
        is_inside.then_some((index as usize / 32, 1 << (index % 32)))
    }

    /// Clears each square of `area`, or lets it grow again, if the place for its tree passes `test`.
    #[inline(never)]
    pub fn mark(&self, cleared: &mut [u32], area: CurveBounds, clear: bool, test: &dyn Fn(Position) -> bool) {
        each_square(area, &mut |square| {
            if let Some((word, mask)) = self.bit(square)
                && let Some(word) = cleared.get_mut(word)
                && test(self.candidate(square).place)
            {
                *word = if clear { *word | mask } else { *word & !mask };
            }
        });
    }

    /// The tree that `square` would have.
    #[inline(never)]
    pub fn candidate(&self, [east, north]: Square) -> TownTree {
        let bits = hash(self.seed, (east << 16).wrapping_add(north) as u32);
        let place = Vec2::new(SQUARE * east + SQUARE * share(bits, 0), SQUARE * north + SQUARE * share(bits, 1));
        TownTree { place, size: lerp(fx!(0.62), fx!(1), share(bits, 2)), bits: bits.rotate_left(11) }
    }

    /// Whether `square` has its tree. They grow in copses, with open grass between.
    #[inline(never)]
    pub fn grows(&self, cleared: &[u32], square: Square) -> bool {
        if self.bit(square).map_or(!self.is_wild, |(word, mask)| cleared.get(word).is_none_or(|word| word & mask != 0))
        {
            return false;
        }
        let [east, north] = square;
        let wave = |turns: Fraction| (Turns(self.seed.wrapping_mul(0x9e37_79b9)) + Turns::of(turns)).sin();
        let density = wave(fx!(0.071) * east + fx!(0.043) * north) + wave(fx!(0.089) * north - fx!(0.052) * east);
        share(hash(!self.seed, (east << 16).wrapping_add(north) as u32), 0) < fx!(0.6) + density * fx!(0.3)
    }
}
