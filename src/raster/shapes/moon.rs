//! The moon, with its seas and its phase.

use bytemuck::{Pod, Zeroable};

use super::noise::NoiseLine;
use super::{Sketch, around, middle};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Turns, Vec2};
use crate::raster::band::Patch;
use crate::raster::colour::Colour;
use crate::raster::coordinate::Coordinate;

/// Lengths are in sixteenths of a pixel.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Moon {
    colour: Colour,
    x: Coordinate,
    y: Coordinate,
    radius: i32,
    /// Where the shadow's edge crosses the equator, towards the lit side, in 256ths of the radius.
    terminator: i16,
    /// 1 if the right is lit, and −1 if the left.
    side: i16,
}

impl Sketch<'_> {
    /// Adds the moon's light. Its `phase` is new at 0 and full at a half.
    pub(crate) fn moon(&mut self, centre: Vec2<Pixel>, radius: Pixels, phase: Fraction, colour: Colour) {
        let (radius, phase) = (radius.clamp(pixels!(1), pixels!(100)), Turns::of(phase));
        let (from, to) = around(centre, Vec2::new(radius + pixels!(1), radius + pixels!(1)));
        if let Some(bounds) = self.bounds(from, to) {
            let moon = Moon {
                colour: self.exposed(colour),
                x: self.sixteenths(centre.x),
                y: self.sixteenths(centre.y),
                radius: self.sixteenths(radius).get(),
                terminator: (phase.cos().to_bits() >> 8) as i16,
                side: if phase.0 < Turns::HALF.0 { 1 } else { -1 },
            };
            self.push(bounds, moon);
        }
    }
}

impl Moon {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let (radius, columns, left) = (self.radius, patch.columns(), patch.left);
        // The face is a fifth of the tile of noise, and the shadow's edge a quarter of the radius wide.
        let (texture_step, per_radius) = ((1 << 29) / radius as u32, (1 << 16) / radius);
        let per_dusk = (1 << 16) / (radius / 4).max(16);
        for (y, row) in patch.take_rows() {
            let down = middle(y) - self.y.get();
            let chord: Fixed = Fixed::from_bits(radius * radius - down * down).sqrt();
            let shadow = ((chord.to_bits() >> 8) * i32::from(self.terminator)) >> 8;
            let face = NoiseLine::new(texture_step.wrapping_mul(down as u32), 5 << 28, texture_step);
            for (x, pixel) in (left..).zip(&mut row[columns.clone()]) {
                let across = middle(x) - self.x.get();
                // Each is out of 256. The dark side is faintly lit by the earth.
                let inside =
                    (128 + ((((radius * radius - down * down - across * across) >> 4) * per_radius) >> 9)).min(256);
                if inside > 0 {
                    let lit = (200 + (((across * i32::from(self.side) - shadow) * per_dusk) >> 8)).clamp(14, 256);
                    let albedo = (224 + (face.at(across) >> 3)).clamp(168, 256);
                    *pixel = pixel.lit(self.colour.times(Fraction::from_bits((inside * lit * albedo) >> 8)));
                }
            }
        }
    }
}
