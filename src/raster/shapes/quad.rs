//! Convex four-sided shapes with smooth edges.

use super::{Shape, cover, sixteenths, weight};
use crate::math::{Fraction, Pixels, Vec2};
use crate::raster::band::{Patch, Row};
use crate::raster::colour::{Colour, Pixel};
use crate::raster::list::Sketch;

/// A side that moves less than this across a row, in 256ths of a pixel, is taken to be upright in it.
const STEEP: i32 = 384;

/// Corners are in eighths of a pixel, clockwise from the highest.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))] // leaves room for the tag in a 32-byte entry
pub struct Quad {
    corners: [[i16; 2]; 4],
    colour: Colour,
    opacity: u8,
}

pub(super) fn extremes(corners: &[Vec2; 4]) -> (Vec2, Vec2) {
    let (mut least, mut most) = (corners[0], corners[0]);
    for corner in &corners[1..] {
        (least.x, least.y) = (least.x.min(corner.x), least.y.min(corner.y));
        (most.x, most.y) = (most.x.max(corner.x), most.y.max(corner.y));
    }
    (least, most)
}

impl Sketch<'_> {
    /// A convex shape. Its corners go round it either way, and two may be the same.
    pub fn quad(&mut self, corners: [Vec2; 4], colour: Colour, opacity: Fraction) {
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

    /// Where it is at `y`, in 256ths of a pixel.
    #[inline(always)]
    fn at(&mut self, y: i32) -> i32 {
        if self.y < y {
            self.descend(y);
        }
        (self.x - self.slope * (self.y - y).max(0)) >> 8
    }
}

/// How much of each pixel in turn is to the right of a side that crosses a row from `a` to `b`.
#[derive(Clone, Copy)]
struct Crossing {
    /// The columns that it partly covers.
    start: i32,
    end: i32,
    /// At `start`, and the gain at each column, out of 65,536.
    share: i32,
    rise: i32,
}

impl Crossing {
    #[inline(always)]
    fn between(a: i32, b: i32) -> Self {
        let width = (a - b).abs();
        if width <= STEEP {
            let middle = (a + b) >> 1;
            return Self {
                start: middle >> 8,
                end: (middle >> 8) + 1,
                share: (256 - (middle & 255)) << 8,
                rise: 65536,
            };
        }
        let (from, rise) = (a.min(b), (1 << 24) / width);
        let start = (from + 128) >> 8;
        Self { start, end: (from + width + 128) >> 8, share: ((start * 256 + 128 - from) * rise) >> 8, rise }
    }

    #[inline(always)]
    fn share_at(&self, x: i32) -> i32 {
        (self.share + (x - self.start) * self.rise).clamp(0, 65536)
    }
}

/// Covers each pixel by `weight`, out of `OPAQUE << 16`, which changes by `rise` from one to the next.
#[inline(never)]
fn feather(pixels: &mut [Pixel], with: Pixel, mut weight: i32, rise: i32) {
    for pixel in pixels {
        *pixel = pixel.mixed(with, (weight + 0x8000) as u32 >> 16);
        weight += rise;
    }
}

impl Quad {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let (corners, colour) = (self.corners, Pixel::of(self.colour));
        let bottom = i32::from(corners[1][1].max(corners[2][1]).max(corners[3][1]));
        let (mut left, mut right) = (Side::new(&corners, 3), Side::new(&corners, 1));
        let top = i32::from(corners[0][1]);
        let mut from = (patch.top * 8).max(top);
        // Looking just below the top skips an edge that is level.
        left.descend(from.max(top + 1));
        right.descend(from.max(top + 1));
        let mut above = (left.at(from), right.at(from));
        for (y, row) in patch.take_rows() {
            let to = (y * 8 + 8).min(bottom);
            if to <= from {
                continue;
            }
            let below = (left.at(to), right.at(to));
            let weight = ((to - from) * i32::from(self.opacity)) >> 3;
            let steep = |a: i32, b: i32| (a - b + STEEP) as u32 <= 2 * STEEP as u32;
            if steep(above.0, below.0) && steep(above.1, below.1) {
                paint_between_steep(patch, row, [(above.0 + below.0) >> 1, (above.1 + below.1) >> 1], colour, weight);
            } else {
                paint_between_slanting(patch, row, [above, below], colour, weight);
            }
            (from, above) = (to, below);
        }
    }
}

/// Each side covers part of only one pixel.
#[inline(never)]
fn paint_between_steep(patch: &Patch<'_>, row: &mut Row, [left, right]: [i32; 2], colour: Pixel, weight: i32) {
    let (left, right) = (left.max(patch.left * 256), right.min(patch.right * 256));
    let part = |width: i32| ((width * weight + 128) >> 8) as u32;
    if left >= right {
        return;
    }
    match row.get_mut(((left >> 8) - patch.origin) as usize..(((right + 255) >> 8) - patch.origin) as usize) {
        Some([only]) => *only = only.mixed(colour, part(right - left)),
        Some([first, inside @ .., last]) => {
            *first = first.mixed(colour, part(256 - (left & 255)));
            *last = last.mixed(colour, part(((right - 1) & 255) + 1));
            cover(inside, colour, weight as u32);
        }
        _ => {}
    }
}

#[inline(never)]
fn paint_between_slanting(
    patch: &Patch<'_>,
    row: &mut Row,
    [above, below]: [(i32, i32); 2],
    colour: Pixel,
    weight: i32,
) {
    let (enters, leaves) = (Crossing::between(above.0, below.0), Crossing::between(above.1, below.1));
    // Between these columns, coverage changes evenly: it rises, then holds or drifts, then falls.
    let (inside, outside) = (enters.end.min(leaves.start), enters.end.max(leaves.start));
    let (x, pixels) = patch.span(row, enters.start..inside);
    feather(pixels, colour, enters.share_at(x) * weight, enters.rise * weight);
    let (x, pixels) = patch.span(row, inside.max(enters.start)..outside.min(leaves.end));
    if enters.end <= leaves.start {
        cover(pixels, colour, weight as u32);
    } else {
        for (x, pixel) in (x..).zip(pixels) {
            let share = (enters.share_at(x) - leaves.share_at(x)).max(0);
            *pixel = pixel.mixed(colour, ((share * weight + 0x8000) >> 16) as u32);
        }
    }
    let (x, pixels) = patch.span(row, outside..leaves.end);
    feather(pixels, colour, (65536 - leaves.share_at(x)) * weight, -leaves.rise * weight);
}
