//! The few rows that are being painted, and the rectangles that shapes are clipped to.

use core::ops::Range;

use super::colour::Pixel;

/// A band starts and ends on a multiple of this many columns, so that shapes can work in whole runs.
pub const CELL: usize = 16;
/// A wider window is painted in several bands. With the length of a row fixed, moving to the next is one add.
pub const MOST_COLUMNS: usize = 320;

pub type Row = [Pixel; MOST_COLUMNS];

/// Whole pixels, from `left` and `top` up to but not including `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(4))] // so that each pair is one load
pub struct Bounds {
    pub top: u16,
    pub bottom: u16,
    pub left: u16,
    pub right: u16,
}

impl Bounds {
    #[inline(always)]
    pub fn rows(&self) -> Span {
        Span::new(self.top, self.bottom)
    }

    #[inline(always)]
    pub fn columns(&self) -> Span {
        Span::new(self.left, self.right)
    }
}

/// A range of rows or of columns in one word.
#[derive(Clone, Copy, Debug)]
pub struct Span(u32);

impl Span {
    #[inline(always)]
    pub const fn new(start: u16, end: u16) -> Self {
        Self(start as u32 | (end as u32) << 16)
    }

    /// One subtraction compares both ends: the low half must borrow, and the high half not.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0.wrapping_sub(other.0.rotate_left(16)) & 0x8000_8000 == 0x8000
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
}

impl<'a> Patch<'a> {
    /// `rows` cover `band`, which `shape` must meet.
    #[inline(always)]
    pub fn new(rows: &'a mut [Row], band: &Bounds, shape: &Bounds) -> Self {
        let (top, bottom) = (shape.top.max(band.top), shape.bottom.min(band.bottom));
        Self {
            rows: rows.get_mut(usize::from(top - band.top)..usize::from(bottom - band.top)).unwrap_or_default(),
            top: top.into(),
            origin: band.left.into(),
            left: shape.left.max(band.left).into(),
            right: shape.right.min(band.right).into(),
        }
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
    pub fn span<'r>(&self, row: &'r mut Row, columns: Range<i32>) -> (i32, &'r mut [Pixel]) {
        let (from, to) = (columns.start.max(self.left), columns.end.min(self.right));
        (from, row.get_mut((from - self.origin) as usize..(to - self.origin) as usize).unwrap_or_default())
    }
}

/// `slice::fill` costs a Cortex-M0+ six cycles a pixel. Eight at a time, it is under three.
#[inline(never)]
pub fn fill(mut pixels: &mut [Pixel], with: Pixel) {
    while let [a, b, c, d, e, f, g, h, rest @ ..] = pixels {
        (*a, *b, *c, *d, *e, *f, *g, *h, pixels) = (with, with, with, with, with, with, with, with, rest);
    }
    pixels.fill(with);
}
