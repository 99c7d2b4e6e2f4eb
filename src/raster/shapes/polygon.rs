//! Shapes with straight edges: one walk down the two sides serves them all.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::Sketch;
use super::fill::{Fill, Filler, PackedFill};
use crate::math::units::Pixel;
use crate::math::{Fraction, Vec2};
use crate::raster::band::{Bounds, Patch};
use crate::raster::brush::Edges;
use crate::raster::colour::Colour;
use crate::raster::coordinate::Coordinate;
use crate::raster::record::{Kind, Shape};

/// In sixteenths of a pixel.
type Corner = [Coordinate; 2];

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    pub(super) fill: PackedFill,
    /// Its top left, and its bottom right.
    pub(super) corners: [Corner; 2],
}

/// Each row crosses it only once. Its corners follow in the record, either way round from the highest.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Polygon(pub(super) PackedFill);

impl Sketch<'_> {
    /// A rectangle between any two opposite corners. `colours` are for its top and its bottom.
    #[inline(never)]
    pub fn block(&mut self, a: Vec2<Pixel>, b: Vec2<Pixel>, colours: [Colour; 2], opacity: Fraction) {
        let (from, to) = (a.min(b), a.max(b));
        let Some(bounds) = self.bounds(from, to) else { return };
        let Some(fill) = self.pack_fill(&Fill::shaded(colours, opacity)) else { return };
        let corners =
            [[self.sixteenths(from.x), self.sixteenths(from.y)], [self.sixteenths(to.x), self.sixteenths(to.y)]];
        if self.push(bounds, Block { fill, corners }) && fill.is_opaque() {
            let [[left, top], [right, bottom]] = corners.map(|corner| corner.map(Coordinate::get));
            self.hide_behind(
                &bounds,
                Block::WORDS,
                &mut |rows| match top <= rows.start * 16 && rows.end * 16 <= bottom {
                    true => (left + 15) >> 4..right >> 4,
                    false => 0..0,
                },
            );
        }
    }

    /// `points` are in sixteenths of a pixel and within reach, and `highest` is the number of one of them. Returns
    /// whether each row crosses them only once. If not, it has added nothing, unless it is told to add it `anyway`.
    #[inline(always)]
    pub(super) fn push_polygon(
        &mut self,
        bounds: &Bounds,
        points: &[[i32; 2]],
        highest: usize,
        fill: PackedFill,
        anyway: bool,
    ) -> bool {
        let words = Polygon::WORDS + points.len() * (size_of::<Corner>() / 4);
        let Some((first, rest)) = self.reserve(bounds, Kind::Polygon, words).split_first_chunk_mut::<2>() else {
            return true;
        };
        *first = bytemuck::must_cast(fill);
        let corners: &mut [Corner] = bytemuck::cast_slice_mut(rest);
        let (earlier, later) = points.split_at(highest);
        let (start, end) = corners.split_at_mut(later.len());
        for (corners, points) in [(start, later), (end, earlier)] {
            corners
                .iter_mut()
                .zip(points)
                .for_each(|(corner, &[x, y])| *corner = [Coordinate::new(x), Coordinate::new(y)]);
        }
        // It must go down one side and up the other.
        let mut steps = corners.array_windows().map(|[from, to]| to[1].get() - from[1].get());
        let is_notched = steps.any(|step| step < 0) && steps.any(|step| step > 0);
        if is_notched && !anyway {
            self.take_back(words);
        } else if fill.is_opaque() && !is_notched {
            self.hide_behind(bounds, words, &mut |rows| inside(points, rows));
        }
        !is_notched
    }
}

/// The columns that a polygon covers wholly in all of `rows`. Only a convex stretch, with no corner in it, counts.
fn inside(points: &[[i32; 2]], rows: Range<i32>) -> Range<i32> {
    let (top, bottom) = (rows.start * 16, rows.end * 16);
    let mut sides = heapless::Vec::<[i32; 2], 2>::new();
    let mut before = points[points.len() - 1];
    for &point in points {
        let [upper, lower] = if before[1] < point[1] { [before, point] } else { [point, before] };
        before = point;
        if upper[1] < bottom && lower[1] > top {
            let slope = ((lower[0] - upper[0]) << 12) / (lower[1] - upper[1]).max(1);
            let at = |y: i32| (upper[0] << 12).wrapping_add(slope.wrapping_mul(y - upper[1])) >> 12;
            if upper[1] > top || lower[1] < bottom || sides.push([at(top), at(bottom)]).is_err() {
                return 0..0;
            }
        }
    }
    let [a, b] = sides[..] else { return 0..0 };
    let [left, right] = if a[0] + a[1] < b[0] + b[1] { [a, b] } else { [b, a] };
    // A smooth edge may reach a pixel beyond its line.
    let margin = |side: [i32; 2]| if side[0] == side[1] { 0 } else { 16 };
    (left[0].max(left[1]) + 15 + margin(left)) >> 4..(right[0].min(right[1]) - margin(right)) >> 4
}

impl Block {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>, filler: &mut Filler) {
        let [[left, top], [right, bottom]] = self.corners;
        let sides = [left.get() - patch.origin * 16, right.get() - patch.origin * 16];
        filler.filling.edges.iter_mut().take(patch.rows.len() + 1).for_each(|edges| *edges = sides);
        self.fill.paint(patch, filler, top.get(), bottom.get());
    }
}

impl Polygon {
    /// `body` is all of its record.
    #[inline(never)]
    pub fn paint(&self, body: &[u32], patch: &mut Patch<'_>, filler: &mut Filler) {
        let corners: &[Corner] = bytemuck::cast_slice(&body[Self::WORDS..]);
        let [first, rest @ ..] = corners else { return };
        let top = first[1].get();
        let bottom = rest.iter().fold(top, |bottom, corner| bottom.max(corner[1].get()));
        let walk = &Walk { first: *first, y: top.max(patch.top * 16), bottom, origin: patch.origin * 16 };
        let wanted = &mut filler.filling.edges[..=patch.rows.len()];
        walk.down::<0>(rest.iter(), wanted);
        walk.down::<1>(rest.iter().rev(), wanted);
        self.0.paint(patch, filler, top, bottom);
    }
}

/// Where the walk down each side of a polygon starts and ends, in sixteenths of a pixel.
struct Walk {
    first: Corner,
    /// The height of the first edges that are wanted.
    y: i32,
    bottom: i32,
    origin: i32,
}

impl Walk {
    /// Notes where one side is at the top of each row, and at last at the polygon's bottom.
    #[inline(never)]
    fn down<'a, const SIDE: usize>(&self, corners: impl Iterator<Item = &'a Corner>, mut edges: &mut [Edges]) {
        let (mut from, mut y) = (&self.first, self.y);
        for to in corners {
            let (top, foot) = (from[1].get(), to[1].get());
            if foot >= y && foot > top {
                let run = to[0].get() - from[0].get();
                let slope = if run == 0 { 0 } else { (run << 12) / (foot - top) };
                let start = ((from[0].get() - self.origin) << 12).wrapping_sub(slope.wrapping_mul(top));
                let count = (((foot >> 4) - (y >> 4) + 1) as usize).min(edges.len());
                let (own, rest) = edges.split_at_mut(count);
                let mut x = start.wrapping_add(slope.wrapping_mul(y & !15));
                for here in &mut *own {
                    (here[SIDE], x) = (x >> 12, x.wrapping_add(slope << 4));
                }
                // The first may be part of the way down its row.
                if y & 15 != 0
                    && let [first, ..] = own
                {
                    first[SIDE] = start.wrapping_add(slope.wrapping_mul(y)) >> 12;
                }
                if rest.is_empty() {
                    return;
                }
                (edges, y) = (rest, (foot | 15) + 1);
            }
            if foot == self.bottom {
                return edges.iter_mut().for_each(|edges| edges[SIDE] = to[0].get() - self.origin);
            }
            from = to;
        }
    }
}
