//! Shapes with any number of rounded corners, covered by their exact area so that thin ones hold still.
//!
//! An entry has room for only five corners, so they go in entries of their own just before the polygon's.

use core::ops::Range;

use heapless::Vec;

use super::span::{Shading, cover, cover_between};
use super::{Entry, Shape, Sketch, middle, weight};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fraction, Vec2};
use crate::raster::band::{Bounds, Coverage, MOST_COLUMNS, Patch, Span};
use crate::raster::colour::{Colour, WidePixel};
use crate::raster::coordinate::Coordinate;
use crate::screen::HOSTED;

/// The most corners that a polygon may be given.
pub const MOST_CORNERS: usize = 12;
/// The most points that stand for a rounded corner, on a small screen and on a large one.
const ARC_POINTS: [i32; 2] = [2, 6];
const MOST_POINTS: usize = MOST_CORNERS * ARC_POINTS[HOSTED as usize] as usize;
const POINTS_IN_ENTRY: usize = 5;
/// The coverage of a whole pixel.
const WHOLE: i32 = 16 << 8;

/// In sixteenths of a pixel.
type Point = [Coordinate; 2];

#[derive(Clone, Copy, Debug)]
pub struct Points([Point; POINTS_IN_ENTRY]);

/// How a polygon is filled. Pairs are for its highest corner and its lowest.
#[derive(Clone, Copy, Debug)]
pub struct Fill {
    pub colours: [Colour; 2],
    pub opacities: [Fraction; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Polygon {
    colours: [Colour; 2],
    /// 2²⁶ over the height.
    inverse_height: u32,
    /// In sixteenths of a pixel.
    top: Coordinate,
    opacities: [u8; 2],
    points: u8,
}

impl Sketch<'_> {
    /// Up to [`MOST_CORNERS`] corners, in order either way round. Each is rounded off from `rounding` away, or from
    /// the middle of a shorter side.
    pub fn polygon(&mut self, corners: &[Vec2<Pixel>], rounding: Pixels, fill: &Fill) {
        let corners = &corners[..corners.len().min(MOST_CORNERS)];
        let [first, rest @ ..] = corners else { return };
        let (least, most) = rest.iter().fold((*first, *first), |(least, most), &at| (least.min(at), most.max(at)));
        let opacities = fill.opacities.map(weight);
        let Some(bounds) = self.bounds(least, most).filter(|_| opacities != [0; 2]) else { return };

        let mut packed = Vec::<[i32; 2], MOST_CORNERS>::new();
        for corner in corners {
            _ = packed.push([self.sixteenths(corner.x).get(), self.sixteenths(corner.y).get()]);
        }
        let rounding = self.sixteenths(rounding).get().min(1 << 13);
        let arc_points =
            if rounding < 20 { 1 } else { (2 + rounding / 64).min(ARC_POINTS[usize::from(self.screen().is_large())]) };
        // These paint nothing, so they claim only one pixel.
        let (row, column) = (bounds.rows.start(), bounds.columns.start());
        let speck = Bounds { rows: Span::new(row, row + 1), columns: Span::new(column, column + 1) };
        let count = packed.len() * arc_points as usize;
        let mut points = Points([[Coordinate::new(0); 2]; POINTS_IN_ENTRY]);
        let (mut held, mut left) = (0, count);
        let mut before = packed[packed.len() - 1];
        for (index, &corner) in packed.iter().enumerate() {
            let after = *packed.get(index + 1).unwrap_or(&packed[0]);
            let arms = if arc_points > 1 {
                [arm(corner, before, rounding), arm(corner, after, rounding)]
            } else {
                [[0; 2]; 2]
            };
            for step in 0..arc_points {
                points.0[held] = on_arc(corner, arms, ARC_STEPS[arc_points as usize] * (2 * step + 1));
                held += 1;
                left -= 1;
                if held == POINTS_IN_ENTRY || left == 0 {
                    if !self.push(speck, Shape::Points(points)) {
                        return;
                    }
                    held = 0;
                }
            }
            before = corner;
        }

        let top = self.sixteenths(least.y);
        let height = (self.sixteenths(most.y).get() - top.get()).max(16) as u32;
        let colours = [self.exposed(fill.colours[0]), self.exposed(fill.colours[1])];
        let polygon = Polygon { colours, inverse_height: (1 << 26) / height, top, opacities, points: count as u8 };
        self.push(bounds, Shape::Polygon(polygon));
    }
}

/// Half the spacing of an arc's points in 256ths of it, by their number.
const ARC_STEPS: [i32; 7] = [0, 128, 64, 43, 32, 26, 21];

/// From `corner` towards its `neighbour`, as far as the rounding reaches.
#[inline(never)]
fn arm(corner: [i32; 2], neighbour: [i32; 2], rounding: i32) -> [i32; 2] {
    let [x, y] = [neighbour[0] - corner[0], neighbour[1] - corner[1]];
    let length = x.abs().max(y.abs()) + x.abs().min(y.abs()) / 2;
    let share = if length <= 2 * rounding { 1 << 11 } else { ((rounding as u32) << 12) / length as u32 } as i32;
    [(x * share) >> 12, (y * share) >> 12]
}

/// The point `t` 256ths of the way along the parabola from the end of one arm to the end of the other.
#[inline(always)]
fn on_arc(corner: [i32; 2], [first, last]: [[i32; 2]; 2], t: i32) -> Point {
    let (leaving, arriving) = ((256 - t) * (256 - t), t * t);
    let along = |axis: usize| corner[axis] + ((first[axis] * leaving + last[axis] * arriving + 0x8000) >> 16);
    [Coordinate::new(along(0)), Coordinate::new(along(1))]
}

/// A side that is not level. Rows are in sixteenths of a pixel.
struct Edge {
    top: i32,
    bottom: i32,
    /// At its top, in 2¹⁶ths of a pixel from the patch's left.
    x: i32,
    /// Likewise, for each sixteenth down.
    slope: i32,
    descends: bool,
}

/// How one row's coverage changes from each pixel to the next, out of [`WHOLE`].
struct Changes<'a> {
    cells: &'a mut [i16],
    /// The cells that ascending edges have touched, and those that descending ones have.
    touched: [Range<usize>; 2],
}

impl Polygon {
    /// `earlier` are the entries before its own.
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>, earlier: &[Entry], cells: &mut Coverage) {
        let mut edges = Vec::<Edge, MOST_POINTS>::new();
        self.list_edges(patch, earlier, &mut edges);
        let columns = patch.columns();
        let shading = Shading::new(self.colours);
        let [top_opacity, bottom_opacity] = self.opacities.map(i32::from);
        let mut changes = Changes { cells: &mut cells[..columns.len()], touched: [NOTHING; 2] };
        for (y, row) in patch.take_rows() {
            let down = (((middle(y) - self.top.get()).max(0) as u32 * self.inverse_height) >> 16).min(1024);
            let opacity = ((top_opacity << 4) + (((bottom_opacity - top_opacity) * down as i32) >> 6)) as u32;
            let colour = shading.at(down, patch.is_fine());
            if let Some([left, right]) = steep_sides(&edges, y * 16) {
                let start = (columns.start << 8) as i32;
                let (left, right) = (start + left.max(0), (start + right).min((columns.end << 8) as i32));
                if left < right {
                    cover_between(row, left as u32, right as u32, colour, (opacity + 8) >> 4);
                }
                continue;
            }
            for edge in edges.iter().filter(|edge| edge.top < y * 16 + 16 && edge.bottom > y * 16) {
                changes.add(edge, y);
            }
            changes.paint(&mut row[columns.clone()], colour, opacity);
        }
    }

    /// Those that cross the patch's rows.
    #[inline(never)]
    fn list_edges(&self, patch: &Patch<'_>, earlier: &[Entry], edges: &mut Vec<Edge, MOST_POINTS>) {
        let rows = patch.top * 16..(patch.top + patch.rows.len() as i32) * 16;
        let mut add = |from: Point, to: Point| {
            let descends = from[1].get() < to[1].get();
            let [upper, lower] = if descends { [from, to] } else { [to, from] };
            let (top, bottom) = (upper[1].get(), lower[1].get());
            if top < bottom && top < rows.end && bottom > rows.start {
                let run = lower[0].get() - upper[0].get();
                let slope = if run == 0 { 0 } else { (run << 12) / (bottom - top) };
                _ = edges.push(Edge { top, bottom, x: (upper[0].get() - patch.left * 16) << 12, slope, descends });
            }
        };
        // Going backwards, all but the first entry are full.
        let mut left = usize::from(self.points);
        let mut held = (left + POINTS_IN_ENTRY - 1) % POINTS_IN_ENTRY + 1;
        let mut ends = None;
        for entry in earlier.iter().rev() {
            let Shape::Points(Points(points)) = &entry.shape else { return };
            let (last, previous) = ends.get_or_insert((points[held - 1], points[held - 1]));
            for &point in points[..held].iter().rev() {
                add(*previous, point);
                *previous = point;
            }
            left -= held;
            held = POINTS_IN_ENTRY;
            if left == 0 {
                return add(*previous, *last);
            }
        }
    }
}

/// Where a row that starts at `top` is crossed, in 256ths of a pixel, if just two steep edges cross the whole of it.
#[inline(never)]
fn steep_sides(edges: &[Edge], top: i32) -> Option<[i32; 2]> {
    // An edge may move a pixel and a half in the row.
    const STEEP: i32 = 3 << 11;
    let mut sides = [0; 2];
    let mut count = 0;
    for edge in edges {
        if edge.bottom > top && edge.top < top + 16 {
            if edge.top > top || edge.bottom < top + 16 || (edge.slope + STEEP) as u32 > 2 * STEEP as u32 {
                return None;
            }
            sides = [sides[1], (edge.x + edge.slope * (top + 8 - edge.top)) >> 8];
            count += 1;
        }
    }
    (count == 2).then_some([sides[0].min(sides[1]), sides[0].max(sides[1])])
}

/// A range that any other widens.
const NOTHING: Range<usize> = Range { start: MOST_COLUMNS, end: 0 };

impl Changes<'_> {
    /// The part of `edge` that is in row `y` covers all that is to its right, by the height of that part.
    #[inline(never)]
    fn add(&mut self, edge: &Edge, y: i32) {
        let top = edge.top.max(y * 16);
        let height = edge.bottom.min(y * 16 + 16) - top;
        // In 256ths of a pixel. Coverage rises evenly over the edge's width, or over one pixel if that is more.
        let run = edge.slope * height;
        let centre = (edge.x + edge.slope * (top - edge.top) + (run >> 1)) >> 8;
        let width = (run.abs() >> 8).max(256);
        let start = centre - (width >> 1) + 128;
        let rise = if width == 256 { height << 12 } else { (((height as u32) << 20) / width as u32) as i32 };
        let last = ((start + width) >> 8).max(0) as usize;
        let first = (start >> 8).max(0) as usize;
        let sign = if edge.descends { 1 } else { -1 };
        let touched = &mut self.touched[usize::from(edge.descends)];
        let end = (last + 1).min(self.cells.len());
        *touched = touched.start.min(first.min(end))..touched.end.max(end);
        let step = sign * rise * 256;
        let mut covered = (first as i32 * 256 + 256 - start).min(width) * rise * sign;
        let mut before = 0;
        let Some(cells) = self.cells.get_mut(first..) else { return };
        let (rising, after) = cells.split_at_mut((last - first).min(cells.len()));
        for cell in rising {
            *cell = cell.wrapping_add(((covered >> 12) - before) as i16);
            before = covered >> 12;
            covered += step;
        }
        if let Some(cell) = after.first_mut() {
            *cell = cell.wrapping_add(((height << 8) * sign - before) as i16);
        }
    }

    /// Leaves the cells clear. `opacity` is out of 16 times `OPAQUE`.
    #[inline(never)]
    fn paint(&mut self, pixels: &mut [WidePixel], colour: WidePixel, opacity: u32) {
        let [a, b] = core::mem::replace(&mut self.touched, [NOTHING; 2]);
        let [first, second] = if a.start <= b.start { [a, b] } else { [b, a] };
        let weight = |covered: i32| (covered.abs().min(WHOLE) as u32 * opacity + (1 << 15)) >> 16;
        let mut covered = 0;
        let mut column = first.start;
        for range in [first, second] {
            // No edge crosses the gap between the two, so all of it is covered alike.
            if let Some(gap @ [_, ..]) = pixels.get_mut(column..range.start) {
                cover(gap, colour, weight(covered));
                column = range.start;
            }
            if let Some((pixels, cells)) = pixels.get_mut(column..range.end).zip(self.cells.get_mut(column..range.end))
            {
                for (pixel, cell) in pixels.iter_mut().zip(cells) {
                    covered += i32::from(core::mem::take(cell));
                    *pixel = pixel.mixed(colour, weight(covered));
                }
                column = range.end;
            }
        }
    }
}
