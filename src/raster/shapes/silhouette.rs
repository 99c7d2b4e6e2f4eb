//! Any shape that each row crosses only once, from a table of its left and right edges.

use core::slice;

use super::span::{Shading, Trapezoid};
use super::{Shape, weight};
use crate::math::units::Pixel;
use crate::math::{Fraction, Vec2};
use crate::raster::band::Patch;
use crate::raster::colour::Colour;
use crate::raster::coordinate::Coordinate;
use crate::raster::list::Sketch;

const LEVELS: usize = 32;

/// The left and right edge, out of 255, at evenly spaced levels from the top of a box to its bottom.
#[derive(Debug)]
pub struct Outline(pub [[u8; 2]; LEVELS]);

impl Outline {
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
    outline: &'static Outline,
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
        outline: &'static Outline,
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

impl Silhouette {
    #[inline(never)]
    pub fn paint(&self, opacity: u8, patch: &mut Patch<'_>) {
        let top = self.top.get();
        let height = self.bottom.get() - top;
        // The whole height is 2³⁰.
        let inverse_height = (1 << 30) / height.max(1) as u32;
        let shading = Shading::new(self.colours);
        let mut from = (patch.top * 16 - top).max(0).min(height);
        let mut above = self.edges(from as u32 * inverse_height);
        for (y, row) in patch.take_rows() {
            let to = (y * 16 + 16 - top).max(0).min(height);
            let halfway = ((from + to) as u32 * inverse_height) >> 1;
            let below = self.edges(to as u32 * inverse_height);
            let weight = ((to - from) * i32::from(opacity) + 8) >> 4;
            let mut trapezoid = Trapezoid::between(patch, above, below, shading.at(halfway >> 20), weight);
            if height < 16 * 20 {
                // A row spans several levels, so its two edges alone would miss what lies between.
                let middle = self.edges(halfway);
                for side in 0..2 {
                    trapezoid.sides[side] = (trapezoid.sides[side] + middle[side] - (patch.origin << 16)) >> 1;
                }
            }
            trapezoid.paint(slice::from_mut(row));
            from = to;
            above = below;
        }
    }

    /// The left and right edge in 2¹⁶ths of a pixel, `down` 2³⁰ths of the way from the top.
    #[inline(never)]
    fn edges(&self, down: u32) -> [i32; 2] {
        let place = ((down >> 8) * (LEVELS as u32 - 1)) >> 14;
        let level = (place as usize >> 8).min(LEVELS - 2);
        let within = place as i32 - (level << 8) as i32;
        let first = self.first.get();
        let width = self.last.get() - first;
        let edge = |side: usize| {
            let upper = i32::from(self.outline.0[level][side]);
            let share = upper * 256 + (i32::from(self.outline.0[level + 1][side]) - upper) * within;
            (first << 12) + width * ((share + (share >> 8) + 8) >> 4)
        };
        if width < 0 { [edge(1), edge(0)] } else { [edge(0), edge(1)] }
    }
}
