//! The few rows that are being painted, and the rectangles that shapes are clipped to.

use core::ops::Range;

use super::colour::WidePixel;
use super::lanes::Engaged;
use crate::screen::HOSTED;

/// A band starts and ends on a multiple of this many columns, so that shapes can work in whole runs.
pub const CELL: usize = 16;
/// A wider window is painted in several bands. With the length of a row fixed, moving to the next is one add.
/// A shape is set up again in each band, so a computer has room for half of a 1920-pixel row.
pub const MOST_COLUMNS: usize = if cfg!(feature = "simd") { 960 } else { PANEL_COLUMNS };
pub const PANEL_COLUMNS: usize = 320;

/// A taller window is painted in several bands.
pub const MOST_ROWS: usize = if HOSTED { 32 } else { 8 };

pub type Row = [WidePixel; MOST_COLUMNS];

/// The whole pixels that a shape may touch. `right` and `bottom` are the first column and row outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    /// As a clip, it hides nothing.
    pub const ALL: Self = Self { left: 0, top: 0, right: i32::MAX, bottom: i32::MAX };

    #[inline(always)]
    pub fn area(&self) -> i32 {
        (self.right - self.left) * (self.bottom - self.top)
    }

    /// What lies in both. It may be inside out.
    #[inline(always)]
    pub fn within(&self, other: &Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }
}

/// The rows that are being painted, and their place on the screen.
pub struct Band<'a> {
    pub rows: &'a mut [Row],
    pub top: i32,
    pub left: i32,
    pub right: i32,
    /// See [`Patch::is_fine`].
    pub fine: bool,
    pub vectors: Engaged,
}

/// The part of one shape that lies in a band.
pub struct Patch<'a> {
    /// Whole rows of the band, from `top`.
    pub rows: &'a mut [Row],
    pub top: i32,
    /// The screen column of each row's first pixel.
    pub origin: i32,
    /// The screen columns that the shape may touch.
    pub left: i32,
    pub right: i32,
    pub fine: bool,
    pub vectors: Engaged,
}

impl<'a> Patch<'a> {
    /// Whether the screen is so large that the shortcuts which suit a chip would show. It is never so on a chip,
    /// which therefore carries none of the finer code.
    #[inline(always)]
    pub fn is_fine(&self) -> bool {
        HOSTED && self.fine
    }

    /// Each row, and its place on the screen.
    #[inline(always)]
    pub fn take_rows(&mut self) -> impl Iterator<Item = (i32, &'a mut Row)> + use<'a> {
        (self.top..).zip(core::mem::take(&mut self.rows))
    }

    /// Where in a row the shape may touch.
    #[inline(always)]
    pub fn columns(&self) -> Range<usize> {
        (self.left - self.origin) as usize..(self.right - self.origin) as usize
    }

    /// The pixels of `row` in `columns` that the shape may touch, and the column of the first.
    #[inline(always)]
    pub fn span<'r>(&self, row: &'r mut Row, columns: Range<i32>) -> (i32, &'r mut [WidePixel]) {
        let (from, to) = (columns.start.max(self.left), columns.end.min(self.right));
        (from, row.get_mut((from - self.origin) as usize..(to - self.origin) as usize).unwrap_or_default())
    }
}

/// `slice::fill` costs a Cortex-M0+ six cycles a pixel. Eight at a time, it is under three.
#[inline(never)]
pub fn fill(pixels: &mut [WidePixel], with: WidePixel) {
    fill_inline(pixels, with);
}

/// For runs that are mostly so short that a call would cost as much again.
#[inline(always)]
pub fn fill_inline(pixels: &mut [WidePixel], with: WidePixel) {
    let rest = fill_chunks::<8>(pixels, with);
    let rest = fill_chunks::<4>(rest, with);
    let rest = fill_chunks::<2>(rest, with);
    fill_chunks::<1>(rest, with);
}

/// Returns the fewer than `COUNT` pixels that are left.
#[inline(always)]
fn fill_chunks<const COUNT: usize>(mut pixels: &mut [WidePixel], with: WidePixel) -> &mut [WidePixel] {
    while pixels.len() >= COUNT {
        let (chunk, after) = pixels.split_at_mut(COUNT);
        chunk.iter_mut().for_each(|pixel| *pixel = with);
        pixels = after;
        if COUNT < 8 {
            break;
        }
    }
    pixels
}

/// Shades from each sample to the next in four steps, of `WIDE` pixels each.
#[inline(never)]
pub fn spread<const WIDE: usize>(row: &mut Row, first: usize, samples: &[WidePixel]) {
    let [mut from, ref ends @ ..] = *samples else { return };
    let runs: &mut [[[WidePixel; WIDE]; 4]] = row.as_chunks_mut().0.as_chunks_mut().0;
    for (run, &to) in runs[first..].iter_mut().zip(ends) {
        let middle = from.halfway(to);
        (run[0], run[1]) = ([from; WIDE], [from.halfway(middle); WIDE]);
        (run[2], run[3], from) = ([middle; WIDE], [middle.halfway(to); WIDE], to);
    }
}
