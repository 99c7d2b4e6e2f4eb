//! Convex four-sided shapes with smooth edges.

use super::span::{Shading, Trapezoid};
use super::{Shape, Sketch, weight};
use crate::math::units::Pixel;
use crate::math::{Fraction, Vec2};
use crate::raster::band::{Bounds, Patch};
use crate::raster::colour::{Colour, CompactColour, OPAQUE};
use crate::raster::coordinate::Coordinate;

/// In eighths of a pixel, clockwise from the highest.
type Corners = [[Coordinate; 2]; 4];

#[derive(Clone, Copy, Debug)]
pub struct Quad {
    pub(super) corners: Corners,
    pub(super) colour: Colour,
}

/// What a quad does with its colour.
#[derive(Clone, Copy)]
pub enum Finish {
    /// Covers with this opacity.
    Flat(u8),
    /// Changes to this at the bottom.
    Shaded(CompactColour),
    /// Adds it.
    Light,
}

pub(super) fn extremes(corners: &[Vec2<Pixel>; 4]) -> (Vec2<Pixel>, Vec2<Pixel>) {
    let [a, b, c, d] = *corners;
    (a.min(b).min(c).min(d), a.max(b).max(c).max(d))
}

impl Sketch<'_> {
    /// A convex shape. Its corners go round it either way, and two may be the same.
    pub fn quad(&mut self, corners: [Vec2<Pixel>; 4], colour: Colour, opacity: Fraction) {
        let opacity = weight(opacity);
        if opacity > 0
            && let Some((bounds, quad)) = self.pack_quad(&corners, colour)
        {
            self.push(bounds, Shape::Quad(quad, opacity));
        }
    }

    /// An opaque [`Self::quad`]. `colours` are for its highest corner and its lowest.
    pub fn shaded_quad(&mut self, corners: [Vec2<Pixel>; 4], [top, bottom]: [Colour; 2]) {
        if let Some((bounds, quad)) = self.pack_quad(&corners, top) {
            self.push(bounds, Shape::ShadedQuad(quad, self.exposed(bottom).into()));
        }
    }

    /// Adds faint, even `light` all over a [`Self::quad`].
    pub fn wash(&mut self, corners: [Vec2<Pixel>; 4], light: Colour) {
        if light != Colour::BLACK
            && let Some((bounds, quad)) = self.pack_quad(&corners, light)
        {
            self.push(bounds, Shape::Wash(quad));
        }
    }

    #[inline(never)]
    pub(super) fn pack_quad(&self, corners: &[Vec2<Pixel>; 4], colour: Colour) -> Option<(Bounds, Quad)> {
        let (least, most) = extremes(corners);
        let bounds = self.bounds(least, most)?;
        let mut packed: Corners = [[Coordinate::new(0); 2]; 4];
        for (packed, corner) in packed.iter_mut().zip(corners) {
            *packed = [self.eighths(corner.x), self.eighths(corner.y)];
        }
        // The diagonals' cross product says which way round the corners go. Long ones are shortened so that it fits.
        let diagonal = |from: usize| {
            let [x, y] = [0, 1].map(|axis| packed[from + 2][axis].get() - packed[from][axis].get());
            if x.abs() | y.abs() < 1 << 15 { [x, y] } else { [x >> 2, y >> 2] }
        };
        let (a, b) = (diagonal(0), diagonal(1));
        let step = if a[0] * b[1] > a[1] * b[0] { 1 } else { 3 };
        let highest = corners.iter().position(|corner| corner.y == least.y).unwrap_or(0);
        let corner = |count: usize| packed[(highest + count * step) % 4];
        Some((bounds, Quad { corners: [corner(0), corner(1), corner(2), corner(3)], colour: self.exposed(colour) }))
    }
}

/// One side of a quad, followed from the top down. `x` and `slope` have 13 more fractional bits than `y`.
struct QuadSide<'a> {
    corners: &'a Corners,
    /// How many edges it has been down.
    edges: usize,
    /// From one corner to the next: 1 on the right, and 3 on the left.
    step: usize,
    /// The foot of the edge that it is on.
    x: i32,
    y: i32,
    slope: i32,
}

impl<'a> QuadSide<'a> {
    fn new(corners: &'a Corners, step: usize) -> Self {
        Self { corners, edges: 0, step, x: corners[0][0].get() << 13, y: corners[0][1].get(), slope: 0 }
    }

    /// Moves on to the edge that reaches down to `y`, or to the lowest.
    #[inline(never)]
    fn descend(&mut self, y: i32) {
        let (mut run, mut fall) = (0, 0);
        while self.y < y && self.edges < 3 {
            let [x, next] = self.corners[(self.edges + 1) * self.step % 4].map(Coordinate::get);
            if next < self.y {
                break;
            }
            run = (x << 13) - self.x;
            fall = next - self.y;
            self.x += run;
            self.y = next;
            self.edges += 1;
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

impl Quad {
    #[inline(never)]
    pub fn paint(&self, finish: Finish, patch: &mut Patch<'_>) {
        let corners = &self.corners;
        let top = corners[0][1].get();
        let bottom = corners[1][1].get().max(corners[2][1].get()).max(corners[3][1].get());
        let (mut left, mut right) = (QuadSide::new(corners, 3), QuadSide::new(corners, 1));
        let mut from = (patch.top * 8).max(top);
        // Looking just below the top skips an edge that is level.
        left.descend(from.max(top + 1));
        right.descend(from.max(top + 1));
        let (opacity, last_colour, inverse_height) = match finish {
            Finish::Flat(opacity) => (opacity.into(), self.colour, 0),
            Finish::Shaded(colour) => (OPAQUE as i32, colour.into(), (1 << 26) / (bottom - top).max(1) as u32),
            Finish::Light => (OPAQUE as i32, self.colour, 0),
        };
        let shading = Shading::new([self.colour, last_colour]);
        let group = Shading::rows_alike(inverse_height / 2, patch);
        let rows = core::mem::take(&mut patch.rows);
        while from < bottom
            && let Some(rest @ [_, ..]) = rows.get_mut(((from >> 3) - patch.top) as usize..)
        {
            let whole_rows = if from & 7 == 0 { (left.y.min(right.y) - from) >> 3 } else { 0 };
            let count = (whole_rows.min(group - ((from >> 3) & (group - 1))).max(1) as usize).min(rest.len());
            let to = ((from | 7) + 1).min(bottom);
            let above = [left.at(from), right.at(from)];
            let below = [left.at(to), right.at(to)];
            let down = ((from & -(8 * group)) + 4 * group - top).max(0) as u32 * inverse_height;
            let colour = shading.at(down >> 16, patch.is_fine());
            let trapezoid = Trapezoid::between(patch, above, below, colour, ((to - from) * opacity) >> 3);
            match finish {
                Finish::Light => trapezoid.add(&mut rest[..count]),
                _ => trapezoid.paint(&mut rest[..count]),
            }
            from = to + 8 * (count as i32 - 1);
        }
    }
}
