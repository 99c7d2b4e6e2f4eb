//! Convex four-sided shapes with smooth edges.

use super::{Shape, cover, cover_softly, sixteenths, weight};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fraction, Vec2};
use crate::raster::band::{Patch, Row};
use crate::raster::colour::{Colour, WidePixel};
use crate::raster::list::Sketch;
use crate::raster::untyped::*;

/// A side that moves less than this across a row, in 2¹⁶ths of a pixel, is taken to be upright in it.
const STEEP: i32 = 3 << 15;

/// Corners are in eighths of a pixel, clockwise from the highest.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))] // leaves room for the tag in a 32-byte entry
pub struct Quad {
    corners: [[i16; 2]; 4],
    colour: Colour,
    opacity: u8,
}

pub(super) fn extremes(corners: &[Vec2<Pixel>; 4]) -> (Vec2<Pixel>, Vec2<Pixel>) {
    let (mut least, mut most) = (corners[0], corners[0]);
    for corner in &corners[1..] {
        (least.x, least.y) = (least.x.min(corner.x), least.y.min(corner.y));
        (most.x, most.y) = (most.x.max(corner.x), most.y.max(corner.y));
    }
    (least, most)
}

impl Sketch<'_> {
    /// A convex shape. Its corners go round it either way, and two may be the same.
    pub fn quad<U: Unit>(&mut self, corners: [Vec2<U>; 4], colour: Colour, opacity: Fraction) {
        let corners = corners.map(point); // UNTYPED
        let (least, most) = extremes(&corners);
        let opacity = weight(opacity);
        let Some(bounds) = self.bounds(least, most).filter(|_| opacity > 0) else { return };
        // The diagonals' cross product says which way round the corners go.
        let eighths = |at: Pixels| i32::from(sixteenths(at >> 1));
        let diagonal = |from: usize| {
            let (from, to) = (corners[from], corners[from + 2]);
            (eighths(to.x) - eighths(from.x), eighths(to.y) - eighths(from.y))
        };
        let (a, b) = (diagonal(0), diagonal(1));
        let step = if a.0.wrapping_mul(b.1) > a.1.wrapping_mul(b.0) { 1 } else { 3 };
        let mut index = corners.iter().position(|corner| corner.y == least.y).unwrap_or(0);
        let mut ordered = [[0; 2]; 4];
        for corner in &mut ordered {
            *corner = [sixteenths(corners[index].x >> 1), sixteenths(corners[index].y >> 1)];
            index = (index + step) % 4;
        }
        self.push(bounds, Shape::Quad(Quad { corners: ordered, colour: self.exposed(colour), opacity }));
    }
}

/// One side of a quad, followed from the top down. `x` and `slope` have 13 more fractional bits than `y`.
struct Side<'a> {
    corners: &'a [[i16; 2]; 4],
    /// How many edges it has been down.
    edges: usize,
    /// From one corner to the next: 1 on the right, and 3 on the left.
    step: usize,
    /// The foot of the edge that it is on.
    x: i32,
    y: i32,
    slope: i32,
}

impl<'a> Side<'a> {
    fn new(corners: &'a [[i16; 2]; 4], step: usize) -> Self {
        Self { corners, edges: 0, step, x: i32::from(corners[0][0]) << 13, y: corners[0][1].into(), slope: 0 }
    }

    /// Moves on to the edge that reaches down to `y`, or to the lowest.
    #[inline(never)]
    fn descend(&mut self, y: i32) {
        let (mut run, mut fall) = (0, 0);
        while self.y < y && self.edges < 3 {
            let [x, next] = self.corners[(self.edges + 1) * self.step % 4];
            if i32::from(next) < self.y {
                break;
            }
            (run, fall) = ((i32::from(x) << 13) - self.x, i32::from(next) - self.y);
            (self.x, self.y, self.edges) = (self.x + run, next.into(), self.edges + 1);
        }
        self.slope = if run == 0 || fall == 0 { 0 } else { run / fall };
    }

    /// Where it is at `y`, in 2¹⁶ths of a pixel.
    #[inline(always)]
    fn at(&mut self, y: i32) -> i32 {
        if self.y < y {
            self.descend(y);
        }
        self.x - self.slope * (self.y - y).max(0)
    }
}

/// Rows that both sides cross without a corner. Places are in 2¹⁶ths of a pixel from the start of a row.
struct Slab {
    /// Where each side is halfway down the first row, and its move from one row to the next.
    sides: [i32; 2],
    steps: [i32; 2],
    /// The columns that may be touched.
    clip: [i32; 2],
    colour: WidePixel,
    weight: i32,
}

impl Quad {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let corners = self.corners;
        let (top, bottom) = (i32::from(corners[0][1]), i32::from(corners[1][1].max(corners[2][1]).max(corners[3][1])));
        let (mut left, mut right) = (Side::new(&corners, 3), Side::new(&corners, 1));
        let mut from = (patch.top * 8).max(top);
        // Looking just below the top skips an edge that is level.
        left.descend(from.max(top + 1));
        right.descend(from.max(top + 1));
        let (origin, clip) = (patch.origin << 16, [patch.left - patch.origin, patch.right - patch.origin]);
        while from < bottom
            && let Some(rest @ [_, ..]) = patch.rows.get_mut(((from >> 3) - patch.top) as usize..)
        {
            let whole_rows = if from & 7 == 0 { (left.y.min(right.y) - from) >> 3 } else { 0 };
            let (count, to) = ((whole_rows.max(1) as usize).min(rest.len()), ((from | 7) + 1).min(bottom));
            let (above, below) = ([left.at(from), right.at(from)], [left.at(to), right.at(to)]);
            let slab = Slab {
                sides: [((above[0] + below[0]) >> 1) - origin, ((above[1] + below[1]) >> 1) - origin],
                steps: [below[0] - above[0], below[1] - above[1]],
                clip,
                colour: WidePixel::of(self.colour),
                weight: ((to - from) * i32::from(self.opacity)) >> 3,
            };
            if slab.steps[0].abs().max(slab.steps[1].abs()) <= STEEP {
                slab.paint_steep(&mut rest[..count]);
            } else {
                slab.paint_slanting(&mut rest[..count]);
            }
            from = to + 8 * (count as i32 - 1);
        }
    }
}

impl Slab {
    /// Each side covers part of only one pixel.
    #[inline(never)]
    fn paint_steep(&self, rows: &mut [Row]) {
        let mut sides = self.sides;
        for row in rows {
            let (left, last) = ((sides[0] >> 8).max(self.clip[0] << 8), (sides[1] >> 8).min(self.clip[1] << 8) - 1);
            if left <= last
                && let Some(pixels) = row.get_mut((left >> 8) as usize..(last >> 8) as usize + 1)
            {
                let ends = [((left | 255).min(last) - left) as u8, last as u8];
                cover_softly(pixels, self.colour, self.weight as u32, ends);
            }
            sides = [sides[0] + self.steps[0], sides[1] + self.steps[1]];
        }
    }

    #[inline(never)]
    fn paint_slanting(&self, rows: &mut [Row]) {
        let (mut enters, mut leaves) = (self.crossing(0), self.crossing(1));
        let clip = |place: i32| (place >> 16).max(self.clip[0]).min(self.clip[1]);
        for row in rows {
            // Between these columns, coverage changes evenly: it rises, then holds or drifts, then falls.
            let (start, risen) = (clip(enters.start), clip(enters.start + enters.width));
            let (falls, end) = (clip(leaves.start), clip(leaves.start + leaves.width));
            let (inside, outside) = (risen.min(falls).max(start), risen.max(falls).min(end).max(start));
            if start < inside {
                feather(&mut row[start as usize..inside as usize], self.colour, enters.weight_at(start), enters.rise);
            }
            if inside < outside {
                let pixels = &mut row[inside as usize..outside as usize];
                if risen < falls {
                    cover(pixels, self.colour, self.weight as u32);
                } else {
                    let weight = enters.weight_at(inside) - leaves.weight_at(inside);
                    feather(pixels, self.colour, weight, enters.rise - leaves.rise);
                }
            }
            if outside < end {
                let weight = (self.weight << 16) - leaves.weight_at(outside);
                feather(&mut row[outside as usize..end as usize], self.colour, weight, -leaves.rise);
            }
            (enters.start, leaves.start) = (enters.start + self.steps[0], leaves.start + self.steps[1]);
        }
    }

    #[inline(always)]
    fn crossing(&self, side: usize) -> Crossing {
        let width = self.steps[side].abs().max(1 << 16);
        let rise = if width == 1 << 16 { 1 << 16 } else { ((1 << 24) / (width as u32 >> 8).max(256)) as i32 };
        Crossing { start: self.sides[side] - (width >> 1) + 0x8000, width, rise: rise * self.weight }
    }
}

/// The stretch of a row over which a side crosses it. Cutting off either end's fraction gives its column.
struct Crossing {
    start: i32,
    width: i32,
    /// How much more of each pixel is to the right of the side than of the last, out of `OPAQUE << 16`.
    rise: i32,
}

impl Crossing {
    #[inline(always)]
    fn weight_at(&self, column: i32) -> i32 {
        let first = (self.rise * (256 - (self.start >> 8 & 255))) >> 8;
        first + (column - (self.start >> 16)) * self.rise
    }
}

/// Covers each pixel by `weight`, out of `OPAQUE << 16`, which changes by `rise` from one to the next.
#[inline(never)]
fn feather(pixels: &mut [WidePixel], with: WidePixel, weight: i32, rise: i32) {
    let mut weight = weight + 0x8000;
    for pixel in pixels {
        if weight >= 1 << 16 {
            *pixel = pixel.mixed(with, weight as u32 >> 16);
        }
        weight += rise;
    }
}
