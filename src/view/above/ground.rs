//! Level surfaces: the land, and patches, strips and discs on it.

use super::aerial::Aerial;
use crate::math::units::{Metre, Metres, Pixel, Pixels};
use crate::math::{Fraction, Vec2};
use crate::raster::{Colour, Sky};

impl Aerial<'_, '_> {
    /// Covers the whole ground, under everything else.
    pub fn land(&mut self, colour: Colour) {
        let horizon = self.sketch.screen().corner().y;
        let colour = self.style.ink(colour, Colour::BLACK);
        let colours = [Pixels::ZERO, horizon * 2 / 3, horizon].map(|row| self.hazed(colour, self.haziness(row)));
        self.sketch.sky(Sky { colours, horizon });
    }

    /// An opaque convex piece of ground, of any size and anywhere.
    pub fn patch(&mut self, corners: &[Vec2<Metre>; 4], colour: Colour) {
        self.level_quad(corners, Metres::ZERO, Pixels::ZERO, colour);
    }

    /// One of the pieces of a level surface. It laps over its neighbours, so that no seam shows.
    pub fn tile(&mut self, corners: &[Vec2<Metre>; 4], height: Metres, colour: Colour) {
        self.level_quad(corners, height, pixels!(0.5), colour);
    }

    #[inline(never)]
    fn level_quad(&mut self, corners: &[Vec2<Metre>; 4], height: Metres, lap: Pixels, colour: Colour) {
        let [low, high] = self.camera.guard();
        let mut polygon = Polygon::new();
        polygon.extend(corners.iter().map(|&corner| self.camera.locate(corner)));
        let mut passed = u8::MAX;
        if polygon.iter().all(|&point| {
            passed &= self.camera.edges_passed(point, height);
            passed != 0
        }) {
            return;
        }
        let is_safe = |point: &Vec2<Metre>| point.x.abs() <= high.x && low.y <= point.y && point.y <= high.y;
        if !polygon.iter().all(is_safe) {
            for limit in [high.x, high.y, -low.x, -low.y] {
                polygon = clipped_and_turned(&polygon, limit);
            }
        }
        // Each quad of the fan overlaps the last by a triangle, so that no seam shows.
        let quads = if polygon.len() == 3 { 1 } else { polygon.len().saturating_sub(3) };
        for first in 1..quads + 1 {
            let mut corners = [Vec2::ZERO; 4];
            for (corner, index) in corners.iter_mut().zip([0, first, first + 1, (first + 2).min(polygon.len() - 1)]) {
                *corner = self.camera.project_located(polygon[index], height).at;
            }
            if lap > Pixels::ZERO {
                // Each corner moves out along both of its sides.
                let along = [0, 1, 2, 3].map(|index| {
                    let side = corners[(index + 1) % 4] - corners[index];
                    side * (lap / side.x.abs().max(side.y.abs()).max(lap))
                });
                corners = [0, 1, 2, 3].map(|index| corners[index] - along[index] + along[(index + 3) % 4]);
            }
            self.hazy_quad(&corners, colour);
        }
    }

    /// A rectangle of ground that runs from `from` to `to`, and reaches `side` either way.
    #[inline(never)]
    pub fn strip(&mut self, from: Vec2<Metre>, to: Vec2<Metre>, side: Vec2<Metre>, colour: Colour) {
        self.patch(&[from + side, to + side, to - side, from - side], colour);
    }

    /// A level, opaque circle on the ground.
    #[inline(never)]
    pub fn disc(&mut self, place: Vec2<Metre>, radius: Metres, colour: Colour) {
        // In perspective, the middle of the oval is not that of the circle.
        let located = self.camera.locate(place);
        let edge =
            |ahead: Metres| self.camera.project_located(located + Vec2::new(Metres::ZERO, ahead), Metres::ZERO).at;
        let [top, bottom] = [edge(radius), edge(-radius)];
        let down = (bottom - top) * fx!(0.5);
        let across = radius * self.camera.project_located(located, Metres::ZERO).scale;
        self.ellipse(
            top + down,
            Vec2::new(across, down.y),
            [top, bottom].map(|end| self.hazed(colour, self.haziness(end.y))),
        );
    }

    /// `colours` are for its top and its bottom.
    pub fn ellipse(&mut self, centre: Vec2<Pixel>, radii: Vec2<Pixel>, colours: [Colour; 2]) {
        self.sketch.ellipse(centre, radii, colours, Fraction::ONE);
    }
}

/// Clipping a quad to a box can give it four more corners.
type Polygon = heapless::Vec<Vec2<Metre>, 8>;

/// The part of `polygon` with `x` up to `limit`, turned clockwise by a quarter so that four calls clip to a box.
#[inline(never)]
fn clipped_and_turned(polygon: &Polygon, limit: Metres) -> Polygon {
    let mut kept = Polygon::new();
    let mut last = polygon.last().copied().unwrap_or_default();
    for &point in polygon {
        if (last.x > limit) != (point.x > limit) {
            _ = kept.push(-last.lerp(point, (limit - last.x) / (point.x - last.x)).left());
        }
        if point.x <= limit {
            _ = kept.push(-point.left());
        }
        last = point;
    }
    kept
}
