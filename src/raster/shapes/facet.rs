//! Opaque convex quads for pictures that have hundreds. A row is sampled twice instead of being measured, so an
//! edge has only one shade between inside and out. A large screen gets a true [`Sketch::shaded_quad`].

use super::quad::Quad;
use super::{Shape, Sketch};
use crate::math::Vec2;
use crate::math::units::Pixel;
use crate::raster::band::{MOST_COLUMNS, Patch, Row, fill_inline};
use crate::raster::colour::{Colour, CompactColour, OPAQUE, WidePixel};
use crate::raster::coordinate::Coordinate;

#[derive(Clone, Copy, Debug)]
pub struct Facet(Quad);

impl Sketch<'_> {
    /// Its corners go round it either way, and two may be the same. `colours` are for its top and its bottom.
    #[inline(never)]
    pub fn facet(&mut self, corners: &[Vec2<Pixel>; 4], [top, bottom]: [Colour; 2]) {
        if self.screen().is_large() {
            return self.shaded_quad(*corners, [top, bottom]);
        }
        let Some((bounds, quad)) = self.pack_quad(corners, top) else { return };
        let facet = Facet(quad);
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

/// One side, followed from the top down. Places are in 2¹⁶ths of a pixel.
struct FacetSide {
    /// From one corner to the next: 1 on the right, and 3 on the left.
    turn: usize,
    /// Where the edge that it is on would cross sample 0, which wraps, and its move from each sample to the next.
    x: i32,
    step: i32,
    /// The first sample that is past that edge's foot.
    end: i32,
}

impl FacetSide {
    const fn new(turn: usize) -> Self {
        Self { turn, x: 0, step: 0, end: 0 }
    }

    #[inline(always)]
    fn at(&mut self, quad: &Quad, sample: i32) -> i32 {
        if sample >= self.end {
            self.descend(quad, sample);
        }
        self.x.wrapping_add(self.step.wrapping_mul(sample))
    }

    /// Moves on to the edge that crosses `sample`.
    #[inline(never)]
    fn descend(&mut self, quad: &Quad, sample: i32) {
        let mut from = &quad.corners[0];
        for count in 1..4 {
            let to = &quad.corners[count * self.turn % 4];
            self.end = sample_at(to[1]);
            if self.end > sample {
                let slope = ((to[0].get() - from[0].get()) << 13) / (to[1].get() - from[1].get()).max(1);
                self.x = (from[0].get() << 13).wrapping_add(slope.wrapping_mul(2 - from[1].get()));
                self.step = 4 * slope;
                return;
            }
            from = to;
        }
    }
}

impl Facet {
    /// `last_colour` is that of its bottom, if it is shaded.
    #[inline(never)]
    pub fn paint(&self, last_colour: Option<CompactColour>, patch: &mut Patch<'_>) {
        let Self(quad @ Quad { corners, .. }) = self;
        let first = sample_at(corners[0][1]);
        let last = sample_at(corners[1][1]).max(sample_at(corners[2][1])).max(sample_at(corners[3][1]));
        let end = last.min(2 * (patch.top + patch.rows.len() as i32));
        let mut sample = first.max(2 * patch.top);
        let mut run = FacetRun {
            edges: [SoftEdge { start: 0, width: 0, step: 0 }; 2],
            clip: [patch.left - patch.origin, patch.right - patch.origin],
            colour: WidePixel::of(quad.colour),
        };
        // Rounds to the nearest column, from the start of a row.
        let shift = 0x8000 - (patch.origin << 16);
        let (mut left, mut right) = (FacetSide::new(3), FacetSide::new(1));
        while sample < end {
            let upper = [left.at(quad, sample), right.at(quad, sample)];
            let mut count = 1;
            if sample & 1 == 0 && sample + 1 < end {
                // With a corner between its two samples, a row is painted alone.
                count = ((left.end.min(right.end).min(end) - sample) >> 1).max(1);
                run.edges[0] = SoftEdge::through(upper[0], left.at(quad, sample + 1), shift);
                run.edges[1] = SoftEdge::through(upper[1], right.at(quad, sample + 1), shift);
            } else {
                // Only one of the row's samples is inside, so all of it is half covered.
                run.edges[0] = SoftEdge { start: upper[0] + shift, width: upper[1] - upper[0], step: 0 };
                run.edges[1] = SoftEdge { start: upper[1] + shift, width: 0, step: 0 };
            }
            if let Some(last_colour) = last_colour {
                // Rows are shaded in eights.
                let group_end = (sample | 15) + 1;
                count = count.min((group_end - sample + 1) >> 1);
                run.colour = self.shade(last_colour, group_end - 8 - first, last - first);
            }
            let row = ((sample >> 1) - patch.top) as usize;
            let Some(rows) = patch.rows.get_mut(row..row + count as usize) else { return };
            run.paint(rows);
            sample = (sample & !1) + 2 * count;
        }
    }

    /// Its colour `down` from its top.
    #[inline(never)]
    fn shade(&self, last_colour: CompactColour, down: i32, height: i32) -> WidePixel {
        let weight = (down.max(0) as u32 * OPAQUE / height.max(1) as u32).min(OPAQUE);
        WidePixel::of(self.0.colour).mixed(WidePixel::of(last_colour.into()), weight)
    }
}

/// The stretch of a row that an edge half covers, and its move from one row to the next.
#[derive(Clone, Copy)]
struct SoftEdge {
    start: i32,
    width: i32,
    step: i32,
}

impl SoftEdge {
    /// It crosses the row's two samples at these places. However steep it is, it is half a pixel wide.
    #[inline(always)]
    fn through(upper: i32, lower: i32, shift: i32) -> Self {
        let step = lower - upper;
        let width = step.abs().max(0x8000);
        Self { start: upper + ((step - width) >> 1) + shift, width, step: 2 * step }
    }
}

/// Rows between two straight edges.
struct FacetRun {
    edges: [SoftEdge; 2],
    /// Where in a row it may touch.
    clip: [i32; 2],
    colour: WidePixel,
}

impl FacetRun {
    #[inline(never)]
    fn paint(&mut self, rows: &mut [Row]) {
        for row in rows {
            self.paint_row(row);
        }
    }

    /// Out of line, since all that it needs then fits the registers.
    #[inline(never)]
    fn paint_row(&mut self, row: &mut Row) {
        let [left, right] = &mut self.edges;
        let mut start = (left.start >> 16).max(self.clip[0]) as usize;
        let mut end = ((right.start + right.width) >> 16).min(self.clip[1]) as usize;
        let solid = [(left.start + left.width) >> 16, right.start >> 16];
        left.start += left.step;
        right.start += right.step;
        if end > MOST_COLUMNS {
            return;
        }
        while (start as i32) < solid[0] && start < end {
            row[start] = row[start].halfway(self.colour);
            start += 1;
        }
        while (end as i32) > solid[1] && start < end {
            end -= 1;
            row[end] = row[end].halfway(self.colour);
        }
        if start < end {
            fill_inline(&mut row[start..end], self.colour);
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
