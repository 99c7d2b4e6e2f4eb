//! Opaque convex quads for pictures that have hundreds. A row is sampled twice instead of being measured, so a
//! shallow edge has only one shade between inside and out. A large screen gets a true [`Sketch::shaded_quad`].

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

/// One edge, followed from sample to sample. Places are in 2¹⁶ths of a pixel.
struct Edge {
    x: i32,
    step: i32,
    /// The first sample that is past its foot.
    end: i32,
}

impl Facet {
    /// The edge that crosses `sample`, going round by `turn` corners at a time: 1 or 3.
    #[inline(never)]
    fn edge(&self, turn: usize, sample: i32) -> Edge {
        let mut from = self.corners[0];
        for count in 1..4 {
            let to = self.corners[count * turn % 4];
            let end = sample_at(to[1]);
            if end > sample {
                let slope = ((to[0].get() - from[0].get()) << 13) / (to[1].get() - from[1].get()).max(1);
                let x = (from[0].get() << 13) + slope * (4 * sample + 2 - from[1].get());
                return Edge { x, step: 4 * slope, end };
            }
            from = to;
        }
        Edge { x: 0, step: 0, end: i32::MAX }
    }

    /// `last_colour` is that of its bottom, if it is shaded.
    #[inline(never)]
    pub fn paint(&self, last_colour: Option<CompactColour>, patch: &mut Patch<'_>) {
        let first = sample_at(self.corners[0][1]);
        let last = sample_at(self.corners[1][1]).max(sample_at(self.corners[2][1])).max(sample_at(self.corners[3][1]));
        let end = last.min(2 * (patch.top + patch.rows.len() as i32));
        let mut sample = first.max(2 * patch.top);
        let mut pen = Pen { colour: WidePixel::of(self.colour), clip: [patch.left, patch.right], origin: patch.origin };
        let mut shaded_until = if last_colour.is_some() { sample } else { i32::MAX };
        let mut one = Edge { x: 0, step: 0, end: sample };
        let mut other = Edge { x: 0, step: 0, end: sample };
        let mut upper = None;
        while sample < end {
            if sample >= one.end {
                one = self.edge(1, sample);
            }
            if sample >= other.end {
                other = self.edge(3, sample);
            }
            let span = [one.x.min(other.x) >> 8, one.x.max(other.x) >> 8];
            one.x += one.step;
            other.x += other.step;
            sample += 1;
            if sample & 1 == 1 && sample < end {
                upper = Some(span);
                continue;
            }
            // Rows are shaded in fours.
            if sample > shaded_until
                && let Some(last_colour) = last_colour
            {
                shaded_until = ((sample - 1) | 7) + 1;
                let weight = ((shaded_until - 4 - first).max(0) as u32 * OPAQUE / (last - first) as u32).min(OPAQUE);
                pen.colour = WidePixel::of(self.colour).mixed(WidePixel::of(last_colour.into()), weight);
            }
            let Some(row) = patch.rows.get_mut((((sample - 1) >> 1) - patch.top) as usize) else { return };
            match upper.take() {
                Some(upper) => pen.row(row, upper, span),
                None => pen.half(row, span[0], span[1]),
            }
        }
    }
}

/// Paints between places that are in 256ths of a pixel from the left of the screen.
struct Pen {
    colour: WidePixel,
    /// The columns that may be touched, and that of a row's first pixel.
    clip: [i32; 2],
    origin: i32,
}

impl Pen {
    #[inline(always)]
    fn columns<'a>(&self, row: &'a mut Row, from: i32, to: i32) -> &'a mut [WidePixel] {
        let from = from.max(self.clip[0]) - self.origin;
        let to = to.min(self.clip[1]) - self.origin;
        row.get_mut(from as usize..to as usize).unwrap_or_default()
    }

    /// Half covers the pixels whose middles lie between two places.
    #[inline(never)]
    fn half(&self, row: &mut Row, from: i32, to: i32) {
        for pixel in self.columns(row, (from + 128) >> 8, (to + 128) >> 8) {
            *pixel = pixel.halfway(self.colour);
        }
    }

    /// Covers `share` 256ths of one pixel.
    #[inline(always)]
    fn part(&self, row: &mut Row, column: i32, share: i32) {
        if (self.clip[0]..self.clip[1]).contains(&column)
            && let Some(pixel) = row.get_mut((column - self.origin) as usize)
        {
            *pixel = pixel.mixed(self.colour, share as u32 >> 3);
        }
    }

    /// One row, from the spans of its two samples.
    #[inline(never)]
    fn row(&self, row: &mut Row, upper: [i32; 2], lower: [i32; 2]) {
        let [outer_left, left] = if upper[0] < lower[0] { [upper[0], lower[0]] } else { [lower[0], upper[0]] };
        let [right, outer_right] = if upper[1] < lower[1] { [upper[1], lower[1]] } else { [lower[1], upper[1]] };
        if right - left < 256 {
            self.half(row, upper[0], upper[1]);
            return self.half(row, lower[0], lower[1]);
        }
        let from = if left - outer_left < 192 {
            let middle = (left + outer_left) >> 1;
            self.part(row, middle >> 8, 256 - (middle & 255));
            (middle >> 8) + 1
        } else {
            self.half(row, outer_left, left);
            (left + 128) >> 8
        };
        let to = if outer_right - right < 192 {
            let middle = (right + outer_right) >> 1;
            self.part(row, middle >> 8, middle & 255);
            middle >> 8
        } else {
            self.half(row, right, outer_right);
            (right + 128) >> 8
        };
        fill(self.columns(row, from, to), self.colour);
    }
}
