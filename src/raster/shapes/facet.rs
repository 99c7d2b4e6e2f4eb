//! Opaque convex quads for pictures that have hundreds. A row is sampled twice instead of being measured, so an
//! edge has only one shade between inside and out. A large screen gets a true [`Sketch::shaded_quad`].

use super::{Shape, Sketch};
use crate::math::Vec2;
use crate::math::units::Pixel;
use crate::raster::band::{Patch, Row, fill};
use crate::raster::colour::{Colour, CompactColour, OPAQUE, WidePixel};
use crate::raster::coordinate::Coordinate;

#[derive(Clone, Copy, Debug)]
pub struct Facet {
    /// In eighths of a pixel, either way round from the highest.
    corners: [[Coordinate; 2]; 4],
    colour: Colour,
}

impl Sketch<'_> {
    /// Its corners go round it either way, and two may be the same. `colours` are for its top and its bottom.
    #[inline(never)]
    pub fn facet(&mut self, corners: &[Vec2<Pixel>; 4], [top, bottom]: [Colour; 2]) {
        if self.screen().is_large() {
            return self.shaded_quad(*corners, [top, bottom]);
        }
        let (least, most) = super::quad::extremes(corners);
        let Some(bounds) = self.bounds(least, most) else { return };
        let highest = corners.iter().position(|corner| corner.y == least.y).unwrap_or(0);
        let mut facet = Facet { corners: [[Coordinate::new(0); 2]; 4], colour: self.exposed(top) };
        for (count, packed) in facet.corners.iter_mut().enumerate() {
            let corner = corners[(highest + count) % 4];
            *packed = [self.eighths(corner.x), self.eighths(corner.y)];
        }
        let shape =
            if top == bottom { Shape::Facet(facet) } else { Shape::ShadedFacet(facet, self.exposed(bottom).into()) };
        self.push(bounds, shape);
    }
}

/// The first sample at or below `y`. Sample `n` lies `4n + 2` eighths of a pixel down the screen.
#[inline(always)]
fn sample_at(y: Coordinate) -> i32 {
    (y.get() + 1) >> 2
}

/// A straight edge. Places are in 2¹⁶ths of a pixel.
#[derive(Clone, Copy)]
struct FacetEdge {
    /// Where it crosses sample `start`, and its move from each sample to the next.
    x: i32,
    step: i32,
    /// Its first sample, and the first that is past its foot.
    start: i32,
    end: i32,
}

impl FacetEdge {
    const NONE: Self = Self { x: 0, step: 0, start: 0, end: i32::MIN };

    #[inline(always)]
    fn at(&self, sample: i32) -> i32 {
        self.x + self.step * (sample - self.start)
    }
}

impl Facet {
    /// Moves `edge` on to the one that crosses `sample`, going round by `turn` corners at a time: 1 or 3.
    #[inline(never)]
    fn descend(&self, edge: &mut FacetEdge, turn: usize, sample: i32) {
        let mut from = self.corners[0];
        for count in 1..4 {
            let to = self.corners[count * turn % 4];
            let end = sample_at(to[1]);
            if end > sample {
                let slope = ((to[0].get() - from[0].get()) << 13) / (to[1].get() - from[1].get()).max(1);
                let start = sample_at(from[1]);
                let x = (from[0].get() << 13) + slope * (4 * start + 2 - from[1].get());
                *edge = FacetEdge { x, step: 4 * slope, start, end };
                return;
            }
            from = to;
        }
    }

    /// `last_colour` is that of its bottom, if it is shaded.
    #[inline(never)]
    pub fn paint(&self, last_colour: Option<CompactColour>, patch: &mut Patch<'_>) {
        let first = sample_at(self.corners[0][1]);
        let last = sample_at(self.corners[1][1]).max(sample_at(self.corners[2][1])).max(sample_at(self.corners[3][1]));
        let end = last.min(2 * (patch.top + patch.rows.len() as i32));
        let mut sample = first.max(2 * patch.top);
        let mut stretch = FacetRun {
            places: [0; 4],
            steps: [0; 2],
            clip: [patch.left - patch.origin, patch.right - patch.origin],
            colour: WidePixel::of(self.colour),
        };
        let mut one = FacetEdge::NONE;
        let mut other = FacetEdge::NONE;
        let span_at = |one: &mut FacetEdge, other: &mut FacetEdge, sample: i32| {
            if sample >= one.end {
                self.descend(one, 1, sample);
            }
            if sample >= other.end {
                self.descend(other, 3, sample);
            }
            [one.at(sample).min(other.at(sample)), one.at(sample).max(other.at(sample))]
        };
        while sample < end {
            let upper = span_at(&mut one, &mut other, sample);
            let straight_until = one.end.min(other.end);
            let mut count = if sample & 1 == 0 { (straight_until.min(end) - sample) >> 1 } else { 0 };
            if let Some(last_colour) = last_colour {
                // Rows are shaded in eights.
                let group_end = (sample | 15) + 1;
                count = count.min((group_end - sample) >> 1);
                let weight = ((group_end - 8 - first).max(0) as u32 * OPAQUE / (last - first) as u32).min(OPAQUE);
                stretch.colour = WidePixel::of(self.colour).mixed(WidePixel::of(last_colour.into()), weight);
            }
            if count > 0 {
                let halfway = (one.start.max(other.start) + straight_until - 1) >> 1;
                let [left, right] = if one.at(halfway) <= other.at(halfway) { [&one, &other] } else { [&other, &one] };
                let [outer_left, inner_left] = blur(left.at(sample), left.at(sample) + left.step);
                let [inner_right, outer_right] = blur(right.at(sample), right.at(sample) + right.step);
                stretch.places = [outer_left, inner_left, inner_right, outer_right];
                stretch.steps = [2 * left.step, 2 * right.step];
            } else if sample & 1 == 0 && sample + 1 < end {
                // There is a corner between the row's two samples.
                let lower = span_at(&mut one, &mut other, sample + 1);
                let [outer_left, inner_left] = blur(upper[0], lower[0]);
                let [inner_right, outer_right] = blur(upper[1], lower[1]);
                stretch.places = [outer_left, inner_left, inner_right, outer_right];
            } else {
                stretch.places = [upper[0], upper[1], upper[1], upper[1]];
            }
            let row = ((sample >> 1) - patch.top) as usize;
            let count = count.max(1);
            stretch.paint(patch.rows.get_mut(row..row + count as usize).unwrap_or_default(), patch.origin);
            sample = (sample & !1) + 2 * count;
        }
    }
}

/// The stretch of a row that is half covered by an edge which crosses its samples at these two places.
#[inline(always)]
fn blur(upper: i32, lower: i32) -> [i32; 2] {
    let widening = (0x8000 - (upper - lower).abs()).max(0) >> 1;
    [upper.min(lower) - widening, upper.max(lower) + widening]
}

/// Rows between two straight edges.
struct FacetRun {
    /// In the first row, where it becomes half covered, wholly covered, half covered and clear.
    places: [i32; 4],
    /// How far each edge moves from one row to the next.
    steps: [i32; 2],
    /// Where in a row it may touch.
    clip: [i32; 2],
    colour: WidePixel,
}

impl FacetRun {
    /// `origin` is the screen column of each row's first pixel.
    #[inline(never)]
    fn paint(&self, rows: &mut [Row], origin: i32) {
        let shift = 0x8000 - (origin << 16);
        let mut left = self.places[0] + shift;
        let mut right = self.places[3] + shift;
        let widths = [self.places[1] - self.places[0], self.places[3] - self.places[2]];
        for row in rows {
            let start = (left >> 16).max(self.clip[0]);
            let end = (right >> 16).min(self.clip[1]);
            if let Some(mut pixels) = row.get_mut(start as usize..end.max(0) as usize) {
                for _ in start..(left + widths[0]) >> 16 {
                    let [pixel, rest @ ..] = pixels else { break };
                    *pixel = pixel.halfway(self.colour);
                    pixels = rest;
                }
                for _ in (right - widths[1]) >> 16..end {
                    let [rest @ .., pixel] = pixels else { break };
                    *pixel = pixel.halfway(self.colour);
                    pixels = rest;
                }
                fill(pixels, self.colour);
            }
            left += self.steps[0];
            right += self.steps[1];
        }
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::{prelude::*, primitives::Rectangle};

    use super::*;
    use crate::math::{Dice, Turns};
    use crate::memory::testing::Heap;
    use crate::raster::{DisplayList, Painter};
    use crate::screen::Screen;

    fn greens(draw: impl Fn(&mut Sketch<'_>)) -> Vec<i32> {
        let screen = Screen::new(64, 48).unwrap();
        let mut list = DisplayList::<Heap>::new();
        let mut sketch = list.sketch(screen);
        draw(&mut sketch);
        let mut pixels = vec![[0; 3]; 64 * 48];
        Painter::<8>::new().paint_rgb888(&sketch.finish(), Rectangle::new(Point::zero(), screen.size()), &mut pixels);
        pixels.iter().map(|pixel| pixel[1].into()).collect()
    }

    #[test]
    fn a_facet_is_wrong_only_by_a_shade_along_its_edges() {
        let mut dice = Dice::new(1, 0);
        for _ in 0..100 {
            let centre = Vec2::new(dice.between(pixels!(0), pixels!(64)), dice.between(pixels!(0), pixels!(48)));
            let along = Vec2::towards(Turns(dice.bits()));
            let end = along * dice.between(pixels!(2), pixels!(40));
            let side = along.left() * (dice.between(pixels!(2), pixels!(20)) * [1, -1][dice.below(2) as usize]);
            let corners = [centre + end + side, centre + end - side, centre - end - side, centre - end + side];
            let rough = greens(|sketch| sketch.facet(&corners, [Colour::WHITE; 2]));
            let covered = |index: i32| {
                let points = (0..16).map(|at| {
                    Vec2::new(
                        pixels!(0.125) * (index % 64 * 8 + at % 4 * 2 + 1),
                        pixels!(0.125) * (index / 64 * 8 + at / 4 * 2 + 1),
                    ) - centre
                });
                points
                    .filter(|&point| along.dot(point).abs() < end.length() && along.cross(point).abs() < side.length())
                    .count() as i32
                    * 255
                    / 16
            };
            let smooth: Vec<_> = (0..64 * 48).map(covered).collect();
            let errors = || rough.iter().zip(&smooth).map(|(rough, smooth)| (rough - smooth).abs());
            let perimeter = 4 * (end.length() + side.length()).to_int();
            assert!(errors().all(|error| error < 170) && errors().sum::<i32>() < 64 * perimeter, "{corners:?}");
        }
    }
}
