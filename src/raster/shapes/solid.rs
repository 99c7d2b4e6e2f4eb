//! Things that hide what is behind them, with smooth edges.

use super::{Shape, sixteenths, weight};
use crate::math::{Fraction, Pixels, Vec2};
use crate::raster::band::{Patch, fill};
use crate::raster::colour::{Colour, OPAQUE, Pixel};
use crate::raster::list::Sketch;

/// An upright rectangle, shaded from top to bottom. Edges are in sixteenths of a pixel.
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

/// A convex shape with four corners, in eighths of a pixel.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))] // leaves room for the tag in a 32-byte entry
pub struct Quad {
    corners: [[i16; 2]; 4],
    colour: Colour,
    opacity: u8,
}

pub(super) fn extremes(corners: &[Vec2; 4]) -> (Vec2, Vec2) {
    corners.iter().fold((corners[0], corners[0]), |(least, most), corner| {
        (Vec2::new(least.x.min(corner.x), least.y.min(corner.y)), Vec2::new(most.x.max(corner.x), most.y.max(corner.y)))
    })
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

    /// A convex shape. Its corners go round it either way, and two may be the same.
    pub fn quad(&mut self, corners: [Vec2; 4], colour: Colour, opacity: Fraction) {
        let (least, most) = extremes(&corners);
        let opacity = weight(opacity);
        if let Some(bounds) = self.bounds(least, most).filter(|_| opacity > 0) {
            let eighths = |at: Pixels| sixteenths(at >> 1);
            let corners = corners.map(|corner| [eighths(corner.x), eighths(corner.y)]);
            self.push(bounds, Shape::Quad(Quad { corners, colour: self.exposed(colour), opacity }));
        }
    }
}

/// Covers `pixels` by `weight` out of [`OPAQUE`].
#[inline(always)]
fn cover(pixels: &mut [Pixel], with: Pixel, weight: u32) {
    if weight >= OPAQUE { fill(pixels, with) } else { veil(pixels, with, weight) }
}

#[inline(never)]
fn veil(pixels: &mut [Pixel], with: Pixel, weight: u32) {
    pixels.iter_mut().for_each(|pixel| *pixel = pixel.mixed(with, weight));
}

/// How many sixteenths of row or column `pixel` lie between `from` and `to`.
#[inline(always)]
fn overlap(pixel: i32, from: i16, to: i16) -> u32 {
    (i32::from(to).min(pixel * 16 + 16) - i32::from(from).max(pixel * 16)).max(0) as u32
}

impl Block {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let [first, last] = [patch.left, patch.right - 1].map(|x| overlap(x, self.left, self.right));
        let [upper, lower] = self.colours.map(Pixel::of);
        while let Some((y, row)) = patch.next_row() {
            let mut colour = upper;
            if self.inverse_height != 0 {
                let down = (y * 16 + 8 - i32::from(self.top)).max(0) as u32 * u32::from(self.inverse_height);
                colour = upper.mixed(lower, (down >> 15).min(OPAQUE));
            }
            let weight = (overlap(y, self.top, self.bottom) * u32::from(self.opacity)) >> 4;
            let [start, rest @ ..] = patch.span(row, 0..i32::MAX).1 else { return };
            *start = start.mixed(colour, (weight * first) >> 4);
            if let [inside @ .., end] = rest {
                *end = end.mixed(colour, (weight * last) >> 4);
                if !inside.is_empty() {
                    cover(inside, colour, weight);
                }
            }
        }
    }
}

/// One side of a quad, from the top down. `x` and `slope` have 13 more fractional bits than `top` and `bottom`.
#[derive(Clone, Copy)]
struct Edge {
    top: i32,
    bottom: i32,
    x: i32,
    slope: i32,
}

/// Where one side of a quad crosses a row: coverage goes from none to all over `width`. In 256ths of a pixel.
struct Crossing {
    start: i32,
    width: i32,
    /// 2²⁰ over the width.
    inverse: i32,
}

impl Crossing {
    #[inline(always)]
    fn between(a: i32, b: i32) -> Self {
        let width = (a - b).abs().max(256);
        Self { start: (a + b - width) >> 1, width, inverse: if width == 256 { 4096 } else { (1 << 20) / width } }
    }

    /// How much of column `x` is to the right of it, out of 256.
    #[inline(always)]
    fn passed(&self, x: i32) -> i32 {
        ((x * 256 + 128 - self.start).clamp(0, self.width) * self.inverse) >> 12
    }

    /// The columns that it partly covers.
    #[inline(always)]
    fn columns(&self) -> (i32, i32) {
        ((self.start + 128) >> 8, (self.start + self.width + 128) >> 8)
    }
}

impl Quad {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let (mut top, mut bottom) = (i32::MAX, i32::MIN);
        let edges: [Edge; 4] = core::array::from_fn(|side| {
            let (a, b) = (self.corners[side].map(i32::from), self.corners[(side + 1) % 4].map(i32::from));
            let (a, b) = if a[1] <= b[1] { (a, b) } else { (b, a) };
            (top, bottom) = (top.min(a[1]), bottom.max(b[1]));
            let slope = if a[1] == b[1] || a[0] == b[0] { 0 } else { ((b[0] - a[0]) << 13) / (b[1] - a[1]) };
            Edge { top: a[1], bottom: b[1], x: a[0] << 13, slope }
        });
        // The left and right of the shape at a height, in 256ths of a pixel.
        let extent = |y: i32| {
            let (mut left, mut right) = (i32::MAX, i32::MIN);
            for edge in edges.iter().filter(|edge| edge.top <= y && y <= edge.bottom) {
                let x = (edge.x + edge.slope * (y - edge.top)) >> 8;
                (left, right) = (left.min(x), right.max(x));
            }
            (left, right)
        };
        let colour = Pixel::of(self.colour);
        let mut from = (patch.top() * 8).clamp(top, bottom);
        let mut above = extent(from);
        while let Some((y, row)) = patch.next_row() {
            let to = (y * 8 + 8).clamp(top, bottom);
            let below = extent(to);
            let (left, right) = (Crossing::between(above.0, below.0), Crossing::between(above.1, below.1));
            let weight = ((to - from) * i32::from(self.opacity)) >> 3;
            (from, above) = (to, below);

            let ((start, inside), (outside, end)) = (left.columns(), right.columns());
            let rims = if inside < outside { [start..inside, outside..end] } else { [start..end, 0..0] };
            for rim in rims {
                let (first, pixels) = patch.span(row, rim);
                for (x, pixel) in (first..).zip(pixels) {
                    let share = (left.passed(x) - right.passed(x)).max(0);
                    *pixel = pixel.mixed(colour, ((share * weight + 128) >> 8) as u32);
                }
            }
            if inside < outside {
                cover(patch.span(row, inside..outside).1, colour, weight as u32);
            }
        }
    }
}
