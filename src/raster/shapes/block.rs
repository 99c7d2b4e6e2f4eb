//! Upright rectangles with smooth edges.

use super::{Shape, cover, sixteenths, weight};
use crate::math::{Fraction, Vec2};
use crate::raster::band::{Patch, Row};
use crate::raster::colour::{Colour, OPAQUE, Pixel};
use crate::raster::list::Sketch;

/// Shaded from top to bottom. Edges are in sixteenths of a pixel.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    colours: [Colour; 2],
    left: i16,
    right: i16,
    top: i16,
    bottom: i16,
    /// 2²⁰ over the height.
    inverse_height: u16,
    opacity: u8,
}

impl Sketch<'_> {
    /// A rectangle between any two opposite corners. `colours` are for its top and its bottom.
    pub fn block(&mut self, a: Vec2, b: Vec2, colours: [Colour; 2], opacity: Fraction) {
        let (from, to) = (Vec2::new(a.x.min(b.x), a.y.min(b.y)), Vec2::new(a.x.max(b.x), a.y.max(b.y)));
        let opacity = weight(opacity);
        let Some(bounds) = self.bounds(from, to).filter(|_| opacity > 0) else { return };
        let (top, bottom) = (sixteenths(from.y), sixteenths(to.y));
        let height = (i32::from(bottom) - i32::from(top)).max(17) as u32;
        let block = Block {
            colours: [self.exposed(colours[0]), self.exposed(colours[1])],
            left: sixteenths(from.x),
            right: sixteenths(to.x),
            top,
            bottom,
            inverse_height: if colours[0] == colours[1] { 0 } else { ((1 << 20) / height) as u16 },
            opacity,
        };
        self.push(bounds, Shape::Block(block));
    }
}

/// How many sixteenths of row or column `pixel` lie between `from` and `to`.
#[inline(always)]
fn overlap(pixel: i32, from: i16, to: i16) -> u32 {
    (i32::from(to).min(pixel * 16 + 16) - i32::from(from).max(pixel * 16)).max(0) as u32
}

impl Block {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let (first, last) =
            (overlap(patch.left, self.left, self.right), overlap(patch.right - 1, self.left, self.right));
        let (columns, mut rest) = (patch.columns(), core::mem::take(&mut patch.rows));
        let (mut y, mut colour) = (patch.top, Pixel::of(self.colours[0]));
        while !rest.is_empty() {
            // Rows that are covered alike go together, and are shaded in fours.
            let covered = overlap(y, self.top, self.bottom);
            let mut end = if covered < 16 { y + 1 } else { i32::from(self.bottom >> 4) };
            if self.inverse_height != 0 {
                let down = ((y & !3) * 16 + 32 - i32::from(self.top)).max(0) as u32 * u32::from(self.inverse_height);
                colour = Pixel::of(self.colours[0]).mixed(Pixel::of(self.colours[1]), (down >> 15).min(OPAQUE));
                end = end.min((y | 3) + 1);
            }
            let (weight, rows);
            (weight, (rows, rest)) =
                ((covered * u32::from(self.opacity)) >> 4, rest.split_at_mut(rest.len().min((end - y) as usize)));
            veil_column(rows, columns.start, colour, (weight * first) >> 4);
            if columns.len() > 1 {
                veil_column(rows, columns.end - 1, colour, (weight * last) >> 4);
            }
            if columns.len() > 2 {
                rows.iter_mut().for_each(|row| cover(&mut row[columns.start + 1..columns.end - 1], colour, weight));
            }
            y = end;
        }
    }
}

#[inline(never)]
fn veil_column(rows: &mut [Row], column: usize, with: Pixel, weight: u32) {
    rows.iter_mut().filter_map(|row| row.get_mut(column)).for_each(|pixel| *pixel = pixel.mixed(with, weight));
}
