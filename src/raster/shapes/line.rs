//! Thin smooth lines. A steep one is a short run in each row, and a shallow one a short run in each column.

use core::slice;

use super::span::{Trapezoid, overlap};
use super::{Shape, weight};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Vec2};
use crate::raster::band::Patch;
use crate::raster::colour::{Colour, WidePixel};
use crate::raster::coordinate::Coordinate;
use crate::raster::list::Sketch;

/// It runs mostly along one axis, and drifts along the other.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    colour: Colour,
    /// Its near edge on the other axis, at the middle of pixel 0, in 2¹⁶ths of a pixel.
    edge: i32,
    /// The drift for each pixel, likewise.
    slope: i32,
    /// Its ends, in sixteenths of a pixel.
    start: Coordinate,
    end: Coordinate,
}

/// The rest of a [`Line`], apart so that it can share a word with the entry's tag.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    /// Along the other axis, in eighths of a pixel.
    thickness: u8,
    opacity: u8,
    steep: bool,
}

impl Sketch<'_> {
    /// A line up to 20 pixels wide, whose ends are cut level or upright. Below a pixel it fades instead of thinning.
    pub fn line(&mut self, from: Vec2<Pixel>, to: Vec2<Pixel>, width: Pixels, colour: Colour, opacity: Fraction) {
        let near = |point: Vec2<Pixel>| point.clamp(pixels!(8000));
        let mut ends = [near(from), near(to)];
        let steep = ends[0].y.dist(ends[1].y) >= ends[0].x.dist(ends[1].x);
        // From here on, x is the axis that it runs along.
        let turned = |point: Vec2<Pixel>| if steep { Vec2::new(point.y, point.x) } else { point };
        ends = [turned(ends[0]), turned(ends[1])];
        let [from, to] = if ends[0].x <= ends[1].x { ends } else { [ends[1], ends[0]] };
        let start = from.x.max(Pixels::ZERO);
        let end = to.x.min(turned(self.screen().corner()).x);
        if start >= end {
            return;
        }
        let slope: Fixed = (to.y - from.y) / (to.x - from.x);
        // Close to √(1 + slope²).
        let stretch = Fixed::ONE + slope.roughly_times(slope).roughly_times(fx!(0.43));
        let exact = width.clamp(Pixels::ZERO, pixels!(20)).roughly_times(stretch);
        let thickness = (exact.to_bits() + (1 << 12)).max(1 << 16) >> 13;
        let opacity = weight(opacity.clamp(Fraction::ZERO, Fraction::ONE) * exact.number().min(Fixed::ONE));
        let half = Pixels::from_bits(thickness << 12);
        let drifted = |x: Pixels| from.y + (x - from.x) * slope;
        let (first, last) = (drifted(start), drifted(end));
        let margin = half + Pixels::of(slope.abs() >> 1);
        let least = turned(Vec2::new(start, first.min(last) - margin));
        let most = turned(Vec2::new(end, first.max(last) + margin));
        let Some(bounds) = self.bounds(least, most).filter(|_| opacity > 0) else { return };
        let line = Line {
            colour: self.exposed(colour),
            edge: (drifted(pixels!(0.5)) - half).to_bits(),
            slope: slope.to_bits(),
            start: self.sixteenths(start),
            end: self.sixteenths(end),
        };
        self.push(bounds, Shape::Line(line, Pen { thickness: thickness as u8, opacity, steep }));
    }
}

impl Line {
    #[inline(never)]
    pub fn paint(&self, pen: Pen, patch: &mut Patch<'_>) {
        if pen.steep { self.paint_rows(pen, patch) } else { self.paint_columns(pen, patch) }
    }

    #[inline(always)]
    fn weight_at(&self, pixel: i32, pen: Pen) -> i32 {
        (overlap(pixel, self.start, self.end) * i32::from(pen.opacity) + 8) >> 4
    }

    #[inline(always)]
    fn paint_rows(&self, pen: Pen, patch: &mut Patch<'_>) {
        for (y, row) in patch.take_rows() {
            let left = self.edge + self.slope * y;
            let sides = [left, left + (i32::from(pen.thickness) << 13)];
            Trapezoid::between(patch, sides, sides, WidePixel::of(self.colour), self.weight_at(y, pen))
                .paint_steep(slice::from_mut(row));
        }
    }

    #[inline(always)]
    fn paint_columns(&self, pen: Pen, patch: &mut Patch<'_>) {
        let thickness = i32::from(pen.thickness) << 13;
        let height = (patch.rows.len() as i32) << 16;
        let edge = self.edge - (patch.top << 16);
        let mut columns = patch.left..patch.right;
        if self.slope != 0 && columns.len() > 16 {
            let enters = (-thickness - edge) / self.slope;
            let leaves = (height - edge) / self.slope;
            columns = columns.start.max(enters.min(leaves))..columns.end.min(enters.max(leaves) + 1);
        }
        for x in columns {
            let top = edge + self.slope * x;
            let bottom = (top + thickness).min(height) >> 8;
            let weight = self.weight_at(x, pen);
            let mut from = top.max(0) >> 8;
            while from < bottom {
                let to = ((from | 255) + 1).min(bottom);
                let pixel = &mut patch.rows[from as usize >> 8][(x - patch.origin) as usize];
                *pixel = pixel.mixed(WidePixel::of(self.colour), ((to - from) * weight + 128) as u32 >> 8);
                from = to;
            }
        }
    }
}
