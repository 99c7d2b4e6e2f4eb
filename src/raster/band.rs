//! The few rows that are being painted, and the rectangles that shapes are clipped to.

use core::ops::Range;

use super::colour::Pixel;

/// A band starts and ends on a multiple of this many columns, so that shapes can work in whole runs.
pub const CELL: usize = 16;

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
    pub const NOTHING: Self = Self { top: 0, bottom: 0, left: 0, right: 0 };

    /// One subtraction compares both ends of a range: the low half must borrow, and the high half not.
    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        let pair = |low: u16, high: u16| u32::from(low) | u32::from(high) << 16;
        let overlap = |own: u32, reversed: u32| own.wrapping_sub(reversed) & 0x8000_8000 == 0x8000;
        overlap(pair(self.top, self.bottom), pair(other.bottom, other.top))
            && overlap(pair(self.left, self.right), pair(other.right, other.left))
    }

    pub fn widen_to(&mut self, other: &Self) {
        (self.top, self.bottom) = (self.top.min(other.top), self.bottom.max(other.bottom));
        (self.left, self.right) = (self.left.min(other.left), self.right.max(other.right));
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
pub fn fill(mut pixels: &mut [Pixel], with: Pixel) {
    while let [a, b, c, d, e, f, g, h, rest @ ..] = pixels {
        (*a, *b, *c, *d, *e, *f, *g, *h, pixels) = (with, with, with, with, with, with, with, with, rest);
    }
    pixels.fill(with);
}
