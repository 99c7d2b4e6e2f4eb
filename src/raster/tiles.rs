//! The coarse grid in which the painters know what has changed and what is hidden.

use core::ops::Range;

use super::band::CELL;
use crate::screen::Screen;

/// There are at most 32 tiles across, so that a row of them is one word.
const MOST_ACROSS: u32 = u32::BITS;
pub const MOST_DOWN: usize = 64;
const LEAST_HEIGHT: u32 = 8;
/// Each row of tiles remembers only its widest few covers.
const COVERS: usize = 3;

/// The size of a tile. Up to 512 pixels each way it is 16 by 8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// Each is the power of two.
    pub across: u32,
    pub down: u32,
}

impl Grid {
    pub const NONE: Self = Self { across: 0, down: 0 };

    pub fn of(screen: Screen) -> Self {
        let side = |pixels: u32, tiles: u32, least: u32| pixels.div_ceil(tiles).max(least).next_power_of_two().ilog2();
        let size = screen.size();
        Self {
            across: side(size.width, MOST_ACROSS, CELL as u32),
            down: side(size.height, MOST_DOWN as u32, LEAST_HEIGHT),
        }
    }

    /// A bit for each tile that `columns` touch. There must be some.
    #[inline(always)]
    pub fn touched(self, columns: &Range<i32>) -> u32 {
        bits(columns.start as u32 >> self.across, (columns.end - 1) as u32 >> self.across)
    }

    /// The rows of tiles that `rows` touch.
    #[inline(always)]
    pub fn rows(self, rows: Range<i32>) -> Range<usize> {
        rows.start as usize >> self.down..((rows.end - 1) as usize >> self.down) + 1
    }

    /// The least of `columns` that holds all that they have of `tiles`.
    #[inline(never)]
    pub fn trim(self, columns: Range<i32>, tiles: u32) -> Range<i32> {
        let (mut first, mut last) = (columns.start >> self.across, (columns.end - 1) >> self.across);
        // A Cortex-M0+ cannot count leading zeros, and most shapes are a few tiles wide.
        while first <= last && tiles >> first & 1 == 0 {
            first += 1;
        }
        while first < last && tiles >> last & 1 == 0 {
            last -= 1;
        }
        columns.start.max(first << self.across)..columns.end.min((last + 1) << self.across)
    }
}

/// The bits from `first` to `last`.
#[inline(always)]
pub fn bits(first: u32, last: u32) -> u32 {
    (2u32 << last).wrapping_sub(1 << first)
}

/// Each run of set bits.
pub fn runs(mut bits: u32) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    core::iter::from_fn(move || {
        let mut pass = |bit: u32| {
            while bits != 0 && bits & 1 == bit {
                (bits, at) = (bits >> 1, at + 1);
            }
            at
        };
        Some(pass(0)..pass(1)).filter(|run| !run.is_empty())
    })
}

/// Tiles in one row that an opaque shape covers wholly.
#[derive(Clone, Copy, Debug)]
struct Cover {
    /// Where its record starts in the list. It hides all that comes before.
    place: u16,
    first: u8,
    count: u8,
}

/// What hides what, in one row of tiles. Leaving out what is hidden changes no pixel.
#[derive(Clone, Copy, Debug)]
pub struct Covers([Cover; COVERS]);

impl Covers {
    pub const NONE: Self = Self([Cover { place: 0, first: 0, count: 0 }; COVERS]);

    /// The record at `place` covers `tiles`. It takes over from one that it hides, or else from the narrowest.
    pub fn add(&mut self, place: u16, tiles: Range<u8>) {
        let worth = |cover: &Cover| {
            let is_hidden = tiles.start <= cover.first && cover.first + cover.count <= tiles.end;
            if is_hidden { 0 } else { cover.count }
        };
        let count = tiles.end - tiles.start;
        if let Some(least) = self.0.iter_mut().min_by_key(|cover| worth(cover)).filter(|least| worth(least) <= count) {
            *least = Cover { place, first: tiles.start, count };
        }
    }

    /// The tiles in which the record at `place` is hidden, and the next place for which that is not so.
    #[inline(never)]
    pub fn hiding(&self, place: usize) -> (u32, usize) {
        self.0.iter().filter(|cover| usize::from(cover.place) > place).fold((0, usize::MAX), |(tiles, until), cover| {
            let first = u32::from(cover.first);
            (tiles | bits(first, first + u32::from(cover.count) - 1), until.min(cover.place.into()))
        })
    }
}
