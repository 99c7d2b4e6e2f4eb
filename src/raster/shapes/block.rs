//! Upright rectangles with smooth edges.

use super::{Shape, cover_softly, sixteenths, weight};
use crate::math::{Fraction, Vec2};
use crate::raster::band::Patch;
use crate::raster::colour::{Colour, OPAQUE, WidePixel};
use crate::raster::list::Sketch;
use crate::raster::untyped::*;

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
    pub fn block<U: Unit>(&mut self, a: Vec2<U>, b: Vec2<U>, colours: [Colour; 2], opacity: Fraction) {
        let a = point(a); // UNTYPED
        let b = point(b); // UNTYPED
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
        let end = |column: i32| ((overlap(column, self.left, self.right) * 16).max(1) - 1) as u8;
        let (ends, columns) = ([end(patch.left), end(patch.right - 1)], patch.columns());
        let (mut colour, top) = (WidePixel::of(self.colours[0]), patch.top);
        for (y, row) in patch.take_rows() {
            // Rows are shaded in fours.
            if self.inverse_height != 0 && (y == top || y & 3 == 0) {
                colour = self.shade(y);
            }
            let Some(pixels) = row.get_mut(columns.clone()) else { return };
            cover_softly(pixels, colour, (overlap(y, self.top, self.bottom) * u32::from(self.opacity)) >> 4, ends);
        }
    }

    #[inline(never)]
    fn shade(&self, y: i32) -> WidePixel {
        let down = ((y & !3) * 16 + 32 - i32::from(self.top)).max(0) as u32 * u32::from(self.inverse_height);
        WidePixel::of(self.colours[0]).mixed(WidePixel::of(self.colours[1]), (down >> 15).min(OPAQUE))
    }
}
