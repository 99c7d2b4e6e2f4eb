//! The few rows that are being painted, and the rectangles that shapes are clipped to.

use core::ops::Range;

use super::colour::WidePixel;
use crate::screen::HOSTED;

/// A band starts and ends on a multiple of this many columns, so that shapes can work in whole runs.
pub const CELL: usize = 16;
/// A wider window is painted in several bands. With the length of a row fixed, moving to the next is one add.
pub const MOST_COLUMNS: usize = 320;

pub type Row = [WidePixel; MOST_COLUMNS];

/// Room for a shape to work out how much of each pixel in a row it covers. It is left all zero.
pub type Coverage = [i16; MOST_COLUMNS];

/// The whole pixels that a shape may touch.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub rows: Span,
    pub columns: Span,
}

impl Bounds {
    /// Those of a shape that is wholly hidden.
    pub const EMPTY: Self = Self { rows: Span::EMPTY, columns: Span::EMPTY };

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rows == Span::EMPTY
    }

    #[inline(always)]
    pub fn area(&self) -> i32 {
        self.rows.length() * self.columns.length()
    }
}

/// A range of rows or of columns in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(u32);

impl Span {
    pub const EMPTY: Self = Self(0);

    /// Both ends must be from 0 to 32,767.
    #[inline(always)]
    pub const fn new(start: i32, end: i32) -> Self {
        Self((start | end << 16) as u32)
    }

    #[inline(always)]
    pub fn start(self) -> i32 {
        (self.0 & 0xffff) as i32
    }

    #[inline(always)]
    pub fn end(self) -> i32 {
        (self.0 >> 16) as i32
    }

    #[inline(always)]
    pub fn length(self) -> i32 {
        self.end() - self.start()
    }

    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        self.start() <= other.start() && other.end() <= self.end()
    }

    /// The least span that holds all of it that is outside `other`.
    pub fn without(self, other: Self) -> Self {
        match (other.start() <= self.start(), self.end() <= other.end()) {
            (true, true) => Self::EMPTY,
            (true, false) => Self::new(other.end().max(self.start()), self.end()),
            (false, true) => Self::new(self.start(), other.start().min(self.end())),
            (false, false) => self,
        }
    }
}

/// A [`Span`] prepared so that one subtraction tests whether another overlaps it.
#[derive(Clone, Copy)]
pub struct OverlapTest(u32);

impl OverlapTest {
    pub fn new(span: Span) -> Self {
        Self((((span.start() + 1) << 16) + span.end() - 0x8000) as u32)
    }

    /// One subtraction compares both ends, and leaves each result in the top bit of its half.
    #[inline(always)]
    pub fn overlaps(self, other: Span) -> bool {
        other.0.wrapping_sub(self.0) & 0x8000_8000 == 0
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
}

impl Band<'_> {
    /// `shape` must meet the band.
    #[inline(always)]
    pub fn patch(&mut self, shape: &Bounds) -> Patch<'_> {
        let end = ((shape.rows.end() - self.top) as usize).min(self.rows.len());
        let start = ((shape.rows.start() - self.top).max(0) as usize).min(end);
        Patch {
            rows: &mut self.rows[start..end],
            top: self.top + start as i32,
            origin: self.left,
            left: shape.columns.start().max(self.left),
            right: shape.columns.end().min(self.right),
            fine: HOSTED && self.fine,
        }
    }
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
    fine: bool,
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

    #[inline(never)]
    pub fn fill(&mut self, with: WidePixel) {
        self.take_rows().for_each(|(_, row)| fill(&mut row[self.columns()], with));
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
