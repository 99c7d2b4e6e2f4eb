//! Any shape that each row crosses only once, from a table of its left and right edges.

use core::slice;

use super::span::{Shading, Trapezoid, cover_between};
use super::{Shape, Sketch, blend, weight};
use crate::math::units::Pixel;
use crate::math::{Fraction, Vec2};
use crate::raster::band::{Patch, Row};
use crate::raster::colour::{Colour, WidePixel};
use crate::raster::coordinate::Coordinate;
use crate::screen::HOSTED;

const LEVELS: usize = 32;
/// A height in sixteenths of a pixel.
const TINY: i32 = 8 * 16;

/// The left and right edge, out of 255, at evenly spaced levels from the top of a box to its bottom.
#[derive(Debug)]
pub struct Cutout(pub [[u8; 2]; LEVELS]);

impl Cutout {
    pub const ELLIPSE: Self = Self(table!(|level| {
        // The end levels stand a little inside, which makes the poles rounder than a point would.
        let height = (2 * level as i32 - 31) * 16;
        let half = ((499 * 499 - height * height).isqrt() * 128 / 499) as u8;
        [127 - half, 128 + half]
    }));
}

/// Edges are in sixteenths of a pixel. It is mirrored if `first` is to the right of `last`.
#[derive(Clone, Copy, Debug)]
pub struct Silhouette {
    outline: &'static Cutout,
    colours: [Colour; 2],
    first: Coordinate,
    last: Coordinate,
    top: Coordinate,
    bottom: Coordinate,
}

impl Sketch<'_> {
    /// `outline` stretched between two opposite corners, and mirrored if `a` is to the right of `b`.
    /// `colours` are for its top and its bottom.
    pub fn silhouette(
        &mut self,
        outline: &'static Cutout,
        a: Vec2<Pixel>,
        b: Vec2<Pixel>,
        colours: [Colour; 2],
        opacity: Fraction,
    ) {
        let opacity = weight(opacity);
        let Some(bounds) = self.bounds(a.min(b), a.max(b)).filter(|_| opacity > 0) else { return };
        let silhouette = Silhouette {
            outline,
            colours: [self.exposed(colours[0]), self.exposed(colours[1])],
            first: self.sixteenths(a.x),
            last: self.sixteenths(b.x),
            top: self.sixteenths(a.y.min(b.y)),
            bottom: self.sixteenths(a.y.max(b.y)),
        };
        self.push(bounds, Shape::Silhouette(silhouette, opacity));
    }
}

/// An outline made ready to be followed down a patch.
struct Edges {
    outline: &'static Cutout,
    /// 16 if it is mirrored, which swaps the halves of a word, or else 0.
    swap: u32,
    /// In 256ths of a pixel from the start of a row.
    first: i32,
    /// In sixteenths of a pixel, and a 255th more.
    width: i32,
}

impl Edges {
    /// The left and right edge in 256ths of a pixel, at a `level` that has 24 fractional bits and is short of the last.
    #[inline(always)]
    fn at(&self, level: u32) -> [i32; 2] {
        // Both sides are blended at once, in the two halves of a word.
        let both = |level: usize| {
            let sides = &self.outline.0[level];
            u32::from(sides[0]) | u32::from(sides[1]) << 16
        };
        let upper = (level as usize >> 24).min(LEVELS - 2);
        let shares = blend(both(upper), both(upper + 1), (level >> 16) as i32);
        let shares = shares.rotate_left(self.swap);
        [shares << 16 >> 20, shares >> 20].map(|share| self.first + ((self.width * share as i32) >> 8))
    }

    /// A row of a tiny one spans so many levels that its top and bottom alone would miss what lies between.
    #[inline(never)]
    fn refined(&self, sides: [i32; 2], middle_level: u32) -> [i32; 2] {
        let middle = self.at(middle_level);
        [(sides[0] + middle[0]) >> 1, (sides[1] + middle[1]) >> 1]
    }
}

impl Silhouette {
    #[inline(never)]
    pub fn paint(&self, opacity: u8, patch: &mut Patch<'_>) {
        let top = self.top.get();
        let height = self.bottom.get() - top;
        let levels_per_step = (((LEVELS as u32 - 1) << 24) - 1) / height.max(1) as u32;
        let width = self.last.get() - self.first.get();
        let edges = Edges {
            outline: self.outline,
            swap: if width < 0 { 16 } else { 0 },
            first: (self.first.get() << 4) - (patch.origin << 8),
            width: width + (width >> 8),
        };
        let clip = [patch.left - patch.origin, patch.right - patch.origin];
        let mut walk = Walk {
            above: [0; 2],
            edges,
            levels_per_step,
            depth: patch.top * 16 - top,
            height,
            clip,
            // Edges that move further than this in a row are smoothed along it.
            steep: if patch.is_fine() { 256 } else { 512 },
            opacity: opacity.into(),
        };
        walk.above = walk.edges.at(walk.depth.max(0).min(height) as u32 * levels_per_step);
        let shading = Shading::new(self.colours);
        let inverse_height = if self.colours[0] == self.colours[1] { 0 } else { levels_per_step >> 3 };
        let group = Shading::rows_alike(inverse_height / 2, patch);
        let mut y = patch.top;
        let mut rest = core::mem::take(&mut patch.rows);
        while !rest.is_empty() {
            let end = (y | (group - 1)) + 1;
            let rows;
            (rows, rest) = rest.split_at_mut(((end - y) as usize).min(rest.len()));
            let down = (end * 16 - group * 8 - top).max(0).min(height) as u32;
            walk.paint(rows, shading.at((down * inverse_height) >> 16, patch.is_fine()));
            y = end;
        }
    }
}

/// A silhouette part of the way down a patch.
struct Walk {
    edges: Edges,
    /// The edges at the top of the next row.
    above: [i32; 2],
    levels_per_step: u32,
    /// From its top to the next row's, and to its bottom, in sixteenths of a pixel.
    depth: i32,
    height: i32,
    clip: [i32; 2],
    steep: i32,
    opacity: u32,
}

impl Walk {
    #[inline(never)]
    fn paint(&mut self, rows: &mut [Row], colour: WidePixel) {
        for row in rows {
            let from = self.depth.max(0);
            self.depth += 16;
            let end = self.depth.min(self.height);
            let weight = ((end - from).max(0) as u32 * self.opacity + 8) >> 4;
            let below = self.edges.at(end as u32 * self.levels_per_step);
            let above = core::mem::replace(&mut self.above, below);
            let steps = [below[0] - above[0], below[1] - above[1]];
            let mut sides = [(above[0] + below[0]) >> 1, (above[1] + below[1]) >> 1];
            if self.height < TINY {
                sides = self.edges.refined(sides, ((from.min(end) + end) as u32 * self.levels_per_step) >> 1);
            }
            let steep = if HOSTED { self.steep } else { 512 };
            if (steps[0] + steep) as u32 | (steps[1] + steep) as u32 >= 2 * steep as u32 {
                let (sides, steps) = (sides.map(|side| side << 8), steps.map(|step| step << 8));
                let trapezoid = Trapezoid { sides, steps, clip: self.clip, colour, weight: weight as i32 };
                trapezoid.paint_slanting(slice::from_mut(row));
            } else {
                let (left, right) = (sides[0].max(self.clip[0] << 8), sides[1].min(self.clip[1] << 8));
                if left < right {
                    cover_between(row, left as u32, right as u32, colour, weight);
                }
            }
        }
    }
}
