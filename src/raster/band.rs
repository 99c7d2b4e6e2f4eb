//! The few rows that are being painted, and the rectangles that shapes are clipped to.

use core::ops::Range;

use super::colour::Pixel;

/// A band starts and ends on a multiple of this many columns, so that shapes can work in whole runs.
pub const CELL: usize = 16;

/// Whole pixels, from `left` and `top` up to but not including `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub top: i16,
    pub bottom: i16,
    pub left: i16,
    pub right: i16,
}

impl Bounds {
    pub const NOTHING: Self = Self { top: 0, bottom: 0, left: 0, right: 0 };

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        self.top < other.bottom && other.top < self.bottom && self.left < other.right && other.left < self.right
    }

    pub fn around(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
            left: self.left.min(other.left),
            right: self.right.max(other.right),
        }
    }
}

/// The part of one shape that lies in a band.
pub struct Patch<'a> {
    /// Whole rows of the band, from the shape's first.
    pixels: &'a mut [Pixel],
    stride: usize,
    top: i32,
    /// The screen column of each row's first pixel.
    pub origin: i32,
    /// The screen columns that the shape may touch.
    pub left: i32,
    pub right: i32,
}

impl<'a> Patch<'a> {
    /// `pixels` cover `band`, which `shape` must meet.
    #[inline(always)]
    pub fn new(pixels: &'a mut [Pixel], band: &Bounds, shape: &Bounds) -> Self {
        let stride = (band.right - band.left) as usize;
        let (top, bottom) = (shape.top.max(band.top), shape.bottom.min(band.bottom));
        Self {
            pixels: &mut pixels[(top - band.top) as usize * stride..(bottom - band.top) as usize * stride],
            stride,
            top: top.into(),
            origin: band.left.into(),
            left: shape.left.max(band.left).into(),
            right: shape.right.min(band.right).into(),
        }
    }

    pub fn top(&self) -> i32 {
        self.top
    }

    /// All the rows that have not been taken, and the length of each.
    pub fn remaining(&mut self) -> (&mut [Pixel], usize) {
        (self.pixels, self.stride)
    }

    /// Takes the next row. Unlike `chunks_mut`, this needs no division to set up.
    #[inline(always)]
    pub fn next_row(&mut self) -> Option<(i32, &'a mut [Pixel])> {
        let (row, rest) = core::mem::take(&mut self.pixels).split_at_mut_checked(self.stride)?;
        (self.pixels, self.top) = (rest, self.top + 1);
        Some((self.top - 1, row))
    }

    /// The pixels of `row` in `columns` that the shape may touch, and the column of the first.
    #[inline(always)]
    pub fn span<'r>(&self, row: &'r mut [Pixel], columns: Range<i32>) -> (i32, &'r mut [Pixel]) {
        let (from, to) = (columns.start.max(self.left), columns.end.min(self.right));
        (from, row.get_mut((from - self.origin) as usize..(to.max(from) - self.origin) as usize).unwrap_or_default())
    }
}

/// `slice::fill` costs a Cortex-M0+ six cycles a pixel. Eight at a time, it is under three.
#[inline(never)]
pub fn fill(pixels: &mut [Pixel], with: Pixel) {
    let (eights, rest) = pixels.as_chunks_mut::<8>();
    for eight in eights {
        let [a, b, c, d, e, f, g, h] = eight;
        (*a, *b, *c, *d, *e, *f, *g, *h) = (with, with, with, with, with, with, with, with);
    }
    rest.fill(with);
}
