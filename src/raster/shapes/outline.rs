//! From any outline to polygons that are quick to paint: corners are rounded, and what is notched or far off is cut.

use core::ops::Range;

use heapless::Vec;

use super::fill::{Fill, PackedFill};
use super::{Sketch, extremes};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fraction, Vec2};
use crate::raster::colour::Colour;
use crate::screen::HOSTED;

/// The most corners that a polygon may be given.
pub const MOST_CORNERS: usize = 12;
/// The most points that stand for a rounded corner, on a small screen and on a large one.
const ARC_POINTS: [i32; 2] = [2, 6];
/// Half the spacing of an arc's points in 256ths of it, by their number.
const ARC_STEPS: [i32; 7] = [0, 128, 64, 43, 32, 26, 21];
/// Each cut may add a point.
const MOST_POINTS: usize = MOST_CORNERS * ARC_POINTS[HOSTED as usize] as usize + 4;

/// In sixteenths of a pixel.
type Point = [i32; 2];
type Points = Vec<Point, MOST_POINTS>;

impl Sketch<'_> {
    /// A shape with straight edges that do not cross. It has up to 12 `corners`, in order either way round.
    #[inline(never)]
    pub fn polygon(&mut self, corners: &[Vec2<Pixel>], fill: &Fill) {
        if let Some(fill) = self.pack_fill(fill) {
            self.outline(points_of(corners, &mut Points::new()), fill, false);
        }
    }

    /// A [`Self::polygon`] of four corners and one colour.
    pub(crate) fn quad(&mut self, corners: [Vec2<Pixel>; 4], colour: Colour, opacity: Fraction) {
        self.polygon(&corners, &Fill::shaded([colour; 2], opacity));
    }

    /// Adds faint, even `light` all over a [`Self::polygon`].
    pub(super) fn wash(&mut self, corners: &[Vec2<Pixel>], light: Colour) {
        if light != Colour::BLACK {
            self.outline(points_of(corners, &mut Points::new()), PackedFill::light(self.exposed(light)), true);
        }
    }

    /// A [`Self::polygon`] whose corners are rounded off from `rounding` away, or from the middle of a shorter side.
    #[inline(never)]
    pub fn rounded_polygon(&mut self, corners: &[Vec2<Pixel>], rounding: Pixels, fill: &Fill) {
        let rounding = self.sixteenths(rounding).get().min(1 << 13);
        if rounding < 20 {
            return self.polygon(corners, fill);
        }
        let (least, most) = extremes(corners);
        let Some(fill) = self.bounds(least, most).and_then(|_| self.pack_fill(fill)) else { return };
        let arc_points = (2 + rounding / 64).min(ARC_POINTS[usize::from(self.screen().is_large())]);
        let (mut sharp, mut points) = (Points::new(), Points::new());
        let corners = points_of(corners, &mut sharp);
        let mut before = corners[corners.len() - 1];
        for (index, &corner) in corners.iter().enumerate() {
            let after = *corners.get(index + 1).unwrap_or(&corners[0]);
            let arms = [arm(corner, before, rounding), arm(corner, after, rounding)];
            for step in 0..arc_points {
                _ = points.push(on_arc(corner, arms, ARC_STEPS[arc_points as usize] * (2 * step + 1)));
            }
            before = corner;
        }
        self.outline(&mut points, fill, false);
    }

    /// If it is to be added `anyway`, its notches are flattened rather than cut.
    #[inline(never)]
    fn outline(&mut self, points: &mut Points, fill: PackedFill, anyway: bool) {
        let ([left, right, _], [top, bottom, highest]) = (extent::<0>(points), extent::<1>(points));
        let (least, most, highest) = ([left, top], [right, bottom], highest as usize);
        let columns = least[0] >> 4..(most[0] + 15) >> 4;
        let Some(bounds) = self.whole_bounds(columns, least[1] >> 4..(most[1] + 15) >> 4) else { return };
        let reach = self.screen().reach().to_bits() >> 12;
        if least[0].min(least[1]) < -reach || most[0].max(most[1]) > reach {
            bring_within(points, reach);
            self.outline(points, fill, anyway);
        } else if !self.push_polygon(&bounds, points, highest, fill, anyway) && !anyway {
            self.cut_at_notch(points, least[0]..most[0], fill);
        }
    }

    /// Some row crosses the outline more than once, so this adds what is on either side of the notch. The cut runs
    /// between two columns, and so leaves no seam.
    #[inline(never)]
    fn cut_at_notch(&mut self, points: &mut Points, across: Range<i32>, fill: PackedFill) {
        // Positive for a turn one way, and negative for the other. In half pixels, a chip's products fit.
        let turn = |a: Point, b: Point, c: Point| {
            let half = |from: Point, to: Point, axis: usize| (to[axis] - from[axis]) >> 3;
            half(a, b, 0).wrapping_mul(half(b, c, 1)).wrapping_sub(half(a, b, 1).wrapping_mul(half(b, c, 0)))
        };
        let count = points.len();
        let area = points.array_windows().fold(0i32, |area, &[b, c]| area.wrapping_add(turn(points[0], b, c)));
        let column = |index: usize| (points[index][0] + 8) & !15;
        let notch = (0..count).find(|&index| {
            let before = points[if index == 0 { count - 1 } else { index - 1 }];
            let (here, after) = (points[index], *points.get(index + 1).unwrap_or(&points[0]));
            let is_peak = (here[1] - before[1]).signum() * (after[1] - here[1]).signum() <= 0;
            let is_inside = across.start < column(index) && column(index) < across.end;
            is_peak && is_inside && turn(before, here, after).signum() * area.signum() < 0
        });
        let Some(notch) = notch else { return self.outline(points, fill, true) };
        let column = column(notch);
        points[notch][0] = column;
        for side in [1, -1] {
            self.outline(&mut cut(points, 0, side, column * side), fill, false);
        }
    }
}

/// The least and the most of `points` on one axis, and which has the least.
#[inline(always)]
fn extent<const AXIS: usize>(points: &[Point]) -> [i32; 3] {
    let Some((last, others)) = points.split_last() else { return [0; 3] };
    let [mut least, mut most, mut which] = [last[AXIS], last[AXIS], others.len() as i32];
    for (index, point) in (0..).zip(others) {
        if point[AXIS] < least {
            (least, which) = (point[AXIS], index);
        } else if point[AXIS] > most {
            most = point[AXIS];
        }
    }
    [least, most, which]
}

#[inline(always)]
fn points_of<'a>(corners: &[Vec2<Pixel>], points: &'a mut Points) -> &'a mut Points {
    for corner in corners.iter().take(MOST_CORNERS) {
        _ = points.push([corner.x.to_bits() >> 12, corner.y.to_bits() >> 12]);
    }
    points
}

#[cold]
fn bring_within(points: &mut Points, reach: i32) {
    for (axis, side) in [(0, 1), (0, -1), (1, 1), (1, -1)] {
        *points = cut(points, axis, side, reach);
    }
}

/// The part of an outline in which `side`, which is 1 or −1, times the place on one `axis` is at most `limit`.
#[inline(never)]
fn cut(points: &[Point], axis: usize, side: i32, limit: i32) -> Points {
    let mut kept = Points::new();
    let mut before = points.last().copied().unwrap_or_default();
    for &point in points {
        let [from, to] = [before, point].map(|point| point[axis] * side - limit);
        if from.signum() * to.signum() < 0 {
            let mut crossing = [limit * side; 2];
            let run = i64::from(point[1 - axis] - before[1 - axis]);
            crossing[1 - axis] = before[1 - axis] + (run * i64::from(from) / i64::from(from - to)) as i32;
            _ = kept.push(crossing);
        }
        if to <= 0 {
            _ = kept.push(point);
        }
        before = point;
    }
    kept
}

/// From `corner` towards its `neighbour`, as far as the rounding reaches.
#[inline(never)]
fn arm(corner: Point, neighbour: Point, rounding: i32) -> Point {
    let [x, y] = [neighbour[0] - corner[0], neighbour[1] - corner[1]];
    let length = x.abs().max(y.abs()) + x.abs().min(y.abs()) / 2;
    let share = if length <= 2 * rounding { 1 << 11 } else { ((rounding as u32) << 12) / length as u32 } as i32;
    [(x * share) >> 12, (y * share) >> 12]
}

/// The point `t` 256ths of the way along the parabola from the end of one arm to the end of the other.
#[inline(always)]
fn on_arc(corner: Point, [first, last]: [Point; 2], t: i32) -> Point {
    let (leaving, arriving) = ((256 - t) * (256 - t), t * t);
    let along = |axis: usize| corner[axis] + ((first[axis] * leaving + last[axis] * arriving + 0x8000) >> 16);
    [along(0), along(1)]
}
