//! Narrows a search of the whole town to what is near one place, so that a large map costs in proportion.

use super::clearance::JUNCTION_REACH;
use super::plots::PLOT_REACH;
use crate::math::units::Metres;
use crate::world::town::curve::CurveBounds;
use crate::world::town::network::Network;

/// No plot or lamp of one street is tried against anything further than this from the street's box.
const REACH: Metres = metres!(60);
const WORDS: usize = 16;

/// Some of the indices of a list. It may hold more than were asked for.
#[derive(Clone, Copy)]
pub struct Shortlist([u32; WORDS]);

/// A bit stands for two to this power of things in a row: only one, in any list that a board can hold.
fn run_shift(length: usize) -> u32 {
    usize::BITS - (length.saturating_sub(1) / (32 * WORDS)).leading_zeros()
}

impl Shortlist {
    #[inline(never)]
    fn of(length: usize, is_wanted: &dyn Fn(usize) -> bool) -> Self {
        let (mut words, shift) = ([0; WORDS], run_shift(length));
        for run in (0..length).filter(|&index| is_wanted(index)).map(|index| index >> shift) {
            words[run / 32 % WORDS] |= 1 << (run % 32);
        }
        Self(words)
    }

    /// In order. `length` is that of the list.
    pub fn indices(&self, length: usize) -> impl Iterator<Item = usize> + use<'_> {
        let (mut next, shift) = (0, run_shift(length));
        core::iter::from_fn(move || {
            next = self.first_from(next, shift, length) + 1;
            (next <= length).then(|| next - 1)
        })
    }

    /// The first that is `index` or more, or `length` or more if there is none.
    #[inline(never)]
    fn first_from(&self, mut index: usize, shift: u32, length: usize) -> usize {
        while index < length {
            let run = index >> shift;
            match self.0[run / 32 % WORDS] >> (run % 32) {
                0 => index = ((run | 31) + 1) << shift,
                bits if bits & 1 == 0 => index = (run + 1) << shift,
                _ => break,
            }
        }
        index
    }
}

/// The streets and the nodes that are worth trying.
#[derive(Clone, Copy)]
pub struct Vicinity {
    pub streets: Shortlist,
    pub nodes: Shortlist,
}

impl Vicinity {
    pub const EVERYWHERE: Self = Self { streets: Shortlist([u32::MAX; WORDS]), nodes: Shortlist([u32::MAX; WORDS]) };

    /// For whatever is within `bounds`, such as a street with its plots, or a picture. It reads each street and node once.
    pub fn of(bounds: CurveBounds, Network { streets, nodes }: Network<'_>) -> Self {
        let node_gap = |index: usize| CurveBounds::around(nodes[index].at, JUNCTION_REACH).gap(bounds);
        Self {
            streets: Shortlist::of(streets.len(), &|index| streets[index].bounds.gap(bounds) < REACH),
            nodes: Shortlist::of(nodes.len(), &|index| node_gap(index) < PLOT_REACH * 2),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::hash;

    #[test]
    fn a_shortlist_misses_nothing_and_skips_most_of_a_long_list() {
        for seed in 0..20 {
            let is_wanted = |index: usize| hash(seed, index as u32).is_multiple_of(400);
            let listed: Vec<usize> = Shortlist::of(8000, &is_wanted).indices(8000).collect();
            assert!(
                listed
                    .iter()
                    .copied()
                    .filter(|&index| is_wanted(index))
                    .eq((0..8000).filter(|&index| is_wanted(index)))
            );
            assert!(listed.len() < 800, "{}", listed.len());
        }
    }
}
