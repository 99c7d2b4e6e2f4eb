//! Narrows a search of the whole town to what is near one street, so that planning a large map stays in proportion.

use super::clearance::JUNCTION_REACH;
use super::plots::PLOT_REACH;
use crate::math::units::Metres;
use crate::world::town::curve::CurveBounds;
use crate::world::town::network::Network;

/// No plot or lamp of one street is tried against anything further than this from the street's box.
const REACH: Metres = metres!(60);
const WORDS: usize = 16;
/// A bit stands for this many things in a row, so that the bits cover the most nodes that a map can have.
const RUN: usize = 16;

/// Some of the indices of a list. It may hold more than were asked for.
#[derive(Clone, Copy)]
pub struct Shortlist([u32; WORDS]);

impl Shortlist {
    #[inline(never)]
    fn of(length: usize, is_wanted: &dyn Fn(usize) -> bool) -> Self {
        let mut words = [0; WORDS];
        for run in (0..length).filter(|&index| is_wanted(index)).map(|index| index / RUN) {
            words[run / 32 % WORDS] |= 1 << (run % 32);
        }
        Self(words)
    }

    /// Those under `length`, in order.
    pub fn indices(&self, length: usize) -> impl Iterator<Item = usize> {
        let mut next = 0;
        core::iter::from_fn(move || {
            while next < length {
                let run = next / RUN;
                let skipped = (self.0[run / 32 % WORDS] >> (run % 32)).trailing_zeros() as usize;
                if skipped == 0 {
                    next += 1;
                    return Some(next - 1);
                }
                next = (run + skipped.min(32 - run % 32)) * RUN;
            }
            None
        })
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

    /// For the plots of a street within `bounds`.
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
