//! The land beside the road is cut into plots, and what is on each comes from its own seed.

use core::ops::Range;

use super::Overhead;
use super::solids::about;
use crate::math::units::Metres;
use crate::math::{Fraction, Quantity, Unit, hash, lerp};
use crate::world::route::Stretch;

/// Ours, and then the far side.
pub const SIDES: [i32; 2] = [-1, 1];

/// The left or right edge of the picture, on the ground: where it is level with the viewer, and how it spreads ahead.
#[derive(Clone, Copy, Default)]
pub struct PictureEdge {
    x: Metres,
    slope: Fraction,
}

#[derive(Clone, Copy)]
pub struct Parcel {
    /// Its near edge.
    pub y: Metres,
    /// From 0 at the first.
    pub number: i32,
    seed: u32,
}

impl Parcel {
    /// Number `number` of those that lie every `spacing` from `start`.
    pub fn new(stretch: &Stretch, start: Metres, spacing: Metres, number: i32) -> Self {
        let seed = hash(stretch.choice(spacing.to_int() as u32), number as u32);
        Self { y: start + spacing * number, number, seed }
    }

    /// Another in the same place, with choices of its own.
    pub fn part(&self, number: i32) -> Self {
        Self { seed: self.choice(1000 + number), ..*self }
    }

    #[inline(never)]
    pub fn choice(&self, number: i32) -> u32 {
        hash(self.seed, number as u32)
    }

    pub fn between<U: Unit>(&self, number: i32, low: Quantity<U>, high: Quantity<U>) -> Quantity<U> {
        lerp(low, high, Fraction::from_hash(self.choice(number)))
    }

    pub fn one_in(&self, count: u32, number: i32) -> bool {
        ((self.choice(number) >> 16) * count) >> 16 == 0
    }

    pub fn pick<T: Copy>(&self, number: i32, from: &[T]) -> T {
        from[((self.choice(number) as usize >> 16) * from.len()) >> 16]
    }
}

/// Plots from far to near.
pub struct Plots<'a> {
    stretch: &'a Stretch,
    start: Metres,
    spacing: Metres,
    numbers: Range<i32>,
}

impl Iterator for Plots<'_> {
    type Item = Parcel;

    #[inline(never)]
    fn next(&mut self) -> Option<Parcel> {
        Some(Parcel::new(self.stretch, self.start, self.spacing, self.numbers.next_back()?))
    }
}

impl Overhead<'_, '_> {
    /// The plots of a whole stretch that are in the picture or within `margin` of it. `spacing` should divide 42 m.
    pub fn plots<'s>(&self, stretch: &'s Stretch, spacing: Metres, margin: Metres) -> Plots<'s> {
        self.plots_along(stretch, stretch.span(), spacing, margin)
    }

    /// Likewise for those that start within `span`.
    #[inline(never)]
    pub fn plots_along<'s>(
        &self,
        stretch: &'s Stretch,
        span: Range<Metres>,
        spacing: Metres,
        margin: Metres,
    ) -> Plots<'s> {
        let first = (self.seen.start - margin - span.start).max(Metres::ZERO).count_of(spacing);
        let length = (self.seen.end + margin).min(span.end - metres!(0.01)) - span.start;
        let end = if length < Metres::ZERO { 0 } else { length.count_of(spacing) + 1 };
        Plots { stretch, start: span.start, spacing, numbers: first..end }
    }

    /// Each is a straight line, with a margin for the bend.
    pub fn find_edges(&self) -> [PictureEdge; 2] {
        let ends = [self.seen.start, self.seen.end].map(|y| {
            let middle = self.air.camera.target.x - self.at(Metres::ZERO, y).x;
            let half = self.air.sketch.screen().corner().x / 2 / self.crossline(y, Metres::ZERO).scale;
            // A very wide screen sees further than there is any scenery.
            about(middle, half.min(metres!(600)) + metres!(3))
        });
        [0, 1].map(|side| {
            let slope = (ends[1][side] - ends[0][side]) / (self.seen.end - self.seen.start);
            PictureEdge { x: ends[0][side] - self.seen.start * slope, slope }
        })
    }

    /// Whether anything within `radius` of a place may show.
    pub fn sees(&self, x: Metres, y: Metres, radius: Metres) -> bool {
        self.sees_box(about(x, radius), about(y, radius), Metres::ZERO)
    }

    /// Whether a box may show. Its height leans it up and out of the picture, and so counts only at the bottom.
    #[inline(never)]
    pub fn sees_box(&self, x: [Metres; 2], y: [Metres; 2], height: Metres) -> bool {
        let x_of = |edge: &PictureEdge| edge.x + y[1].max(self.seen.start).roughly_times(edge.slope);
        y[0] < self.seen.end
            && y[1] + (height >> 2) > self.seen.start
            && x[1] > x_of(&self.edges[0])
            && x[0] < x_of(&self.edges[1])
    }
}
