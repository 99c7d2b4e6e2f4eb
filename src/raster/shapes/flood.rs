//! A pool of warm lamplight that multiplies what lies under it, so that each surface shows its own colour.

use bytemuck::{Pod, Zeroable};

use super::Sketch;
use crate::math::units::Pixel;
use crate::math::{Fraction, Vec2};
use crate::raster::band::{MOST_COLUMNS, Patch};
use crate::raster::colour::{OPAQUE, WidePixel};
use crate::raster::coordinate::Coordinate;

/// Out of 255, by squared distance, with the rim at the end.
static FALLOFF: [u8; 256] = table!(|index| {
    let inside = 1.0 - (index as f64 + 0.5) / 256.0;
    (255.0 * inside * (0.25 + 0.75 * inside)) as u8
});

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Flood {
    /// 2²⁴ over each radius in sixteenths.
    inverse: [i32; 2],
    /// In sixteenths of a pixel.
    x: Coordinate,
    y: Coordinate,
    /// Out of [`OPAQUE`], in sixteenths.
    strength: u32,
}

impl Sketch<'_> {
    /// At a `strength` of 1, red is trebled in the middle of the ellipse, and green doubled.
    pub(crate) fn flood(&mut self, centre: Vec2<Pixel>, radii: Vec2<Pixel>, strength: Fraction) {
        let radii = [radii.x, radii.y].map(|radius| radius.clamp(pixels!(4), pixels!(1000)));
        let reach = Vec2::new(radii[0], radii[1]) * fx!(0.98);
        let strength = (strength.clamp(Fraction::ZERO, Fraction::ONE) * (16 * OPAQUE as i32)).to_int() as u32;
        let is_near = centre == centre.clamp(self.screen().reach());
        if is_near
            && !self.screen().is_one_bit()
            && strength > 8
            && let Some(bounds) = self.bounds(centre - reach, centre + reach)
        {
            let inverse = radii.map(|radius| (1 << 24) / (radius.to_bits() >> 12));
            let flood = Flood { inverse, x: self.sixteenths(centre.x), y: self.sixteenths(centre.y), strength };
            self.push(bounds, flood);
        }
    }
}

/// One sample serves two rows of this many pixels, which may stick out of the bounds but never out of their cell.
const RUN: usize = 4;
type Run = [WidePixel; RUN];

impl Flood {
    /// Distances are in 4,096ths of a radius.
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let columns = patch.columns();
        let first = ((patch.left & -(RUN as i32)) + RUN as i32 / 2) * 16 - self.x.get();
        let mut y = patch.top;
        let mut rest = core::mem::take(&mut patch.rows);
        while !rest.is_empty() {
            let rows;
            (rows, rest) = rest.split_at_mut(if y & 1 == 0 { rest.len().min(2) } else { 1 });
            let down = (((y | 1) * 16 - self.y.get()) * self.inverse[1]) >> 12;
            y += rows.len() as i32;
            let runs = columns.start / RUN..columns.end.div_ceil(RUN);
            let weights = &mut [0; MOST_COLUMNS / RUN][..runs.len()];
            self.weigh(weights, first * self.inverse[0], down * down);
            match rows {
                [upper, lower] => {
                    light_both(&mut upper.as_chunks_mut().0[runs.clone()], &mut lower.as_chunks_mut().0[runs], weights)
                }
                [row, ..] => {
                    row.as_chunks_mut().0[runs].iter_mut().zip(weights).for_each(|(run, weight)| light(run, *weight))
                }
                [] => {}
            }
        }
    }

    /// Out of [`OPAQUE`], for each run of a row.
    #[inline(never)]
    fn weigh(&self, weights: &mut [u8], mut across: i32, down_squared: i32) {
        for weight in weights {
            let squared = (across >> 12) * (across >> 12) + down_squared;
            across += 16 * RUN as i32 * self.inverse[0];
            if let Some(&share) = FALLOFF.get(squared as usize >> 16) {
                *weight = ((u32::from(share) * self.strength + 2048) >> 12) as u8;
            }
        }
    }
}

/// Most of the ground is plain, so the light is seldom worked out more than once for the runs of two rows.
#[inline(never)]
fn light_both(upper: &mut [Run], lower: &mut [Run], weights: &[u8]) {
    for ((upper, lower), &weight) in upper.iter_mut().zip(lower).zip(weights) {
        let plain = upper[0];
        let is_plain = |run: &Run| run[3] == plain && run[0] == plain && run[1] == plain && run[2] == plain;
        if weight == 0 {
            continue;
        } else if is_plain(lower) && is_plain(upper) {
            let lit = plain.flooded(weight.into());
            (*upper, *lower) = ([lit; RUN], [lit; RUN]);
        } else {
            light(upper, weight);
            light(lower, weight);
        }
    }
}

#[inline(never)]
fn light(run: &mut Run, weight: u8) {
    let (first, lit) = (run[0], run[0].flooded(weight.into()));
    run[0] = lit;
    for pixel in &mut run[1..] {
        *pixel = if *pixel == first { lit } else { pixel.flooded(weight.into()) };
    }
}
