//! Upright rectangles with smooth edges.

use super::occlusion::LEAST_AREA;
use super::span::{Shading, cover_rows, overlap, whole_pixels};
use super::{Shape, Sketch, weight};
use crate::math::units::Pixel;
use crate::math::{Fraction, Vec2};
use crate::raster::band::Patch;
use crate::raster::colour::{Colour, OPAQUE};
use crate::raster::coordinate::Coordinate;

/// Shaded from top to bottom. Edges are in sixteenths of a pixel.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    colours: [Colour; 2],
    left: Coordinate,
    right: Coordinate,
    top: Coordinate,
    bottom: Coordinate,
    /// 2²⁶ over the height.
    inverse_height: u32,
}

impl Sketch<'_> {
    /// A rectangle between any two opposite corners. `colours` are for its top and its bottom.
    pub fn block(&mut self, a: Vec2<Pixel>, b: Vec2<Pixel>, colours: [Colour; 2], opacity: Fraction) {
        let (from, to) = (a.min(b), a.max(b));
        let opacity = weight(opacity);
        let Some(bounds) = self.bounds(from, to).filter(|_| opacity > 0) else { return };
        let (top, bottom) = (self.sixteenths(from.y), self.sixteenths(to.y));
        let height = (bottom.get() - top.get()).max(16) as u32;
        let block = Block {
            colours: [self.exposed(colours[0]), self.exposed(colours[1])],
            left: self.sixteenths(from.x),
            right: self.sixteenths(to.x),
            top,
            bottom,
            inverse_height: if colours[0] == colours[1] { 0 } else { (1 << 26) / height },
        };
        if self.push(bounds, Shape::Block(block, opacity)) && u32::from(opacity) == OPAQUE && bounds.area() > LEAST_AREA
        {
            self.occlude(whole_pixels(block.left, block.right), whole_pixels(top, bottom));
        }
    }
}

impl Block {
    #[inline(never)]
    pub fn paint(&self, opacity: u8, patch: &mut Patch<'_>) {
        let left = (self.left.get().max(patch.left * 16) - patch.origin * 16) as u32 * 16;
        let right = (self.right.get().min(patch.right * 16) - patch.origin * 16).max(0) as u32 * 16;
        if left >= right {
            return;
        }
        let shading = Shading::new(self.colours);
        let group = Shading::rows_alike(self.inverse_height, patch);
        let whole_rows = whole_pixels(self.top, self.bottom);
        let mut y = patch.top;
        let mut rest = core::mem::take(&mut patch.rows);
        while !rest.is_empty() {
            let end = if whole_rows.contains(&y) { whole_rows.end.min((y | (group - 1)) + 1) } else { y + 1 };
            let rows;
            (rows, rest) = rest.split_at_mut(((end - y) as usize).min(rest.len()));
            let down = ((y & -group) * 16 + group * 8 - self.top.get()).max(0) as u32 * self.inverse_height;
            let weight = (overlap(y, self.top, self.bottom) as u32 * u32::from(opacity)) >> 4;
            cover_rows(rows, [left, right], shading.at(down >> 16, patch.is_fine()), weight);
            y = end;
        }
    }
}
