//! A light's reflection in wet ground: an upright, rippled streak.
//!
//! It is a profile across times a profile down, so a row costs far less to set up than a glow's.

use super::{Shape, middle, sixteenths};
use crate::math::{Fixed, Turns, Vec2};
use crate::raster::band::Patch;
use crate::raster::colour::{Colour, WidePixel};
use crate::raster::list::Sketch;
use crate::raster::tint::{FULL, Tint};
use crate::raster::untyped::*;

/// Columns that are worked out at a time.
const BATCH: usize = 16;

/// Down the streak, out of 255: it rises quickly and dies away slowly.
static LENGTHWISE: [u8; 64] = {
    let (mut table, mut index) = ([0; 64], 0);
    while index < 64 {
        let left = 1.0 - (index as f64 + 0.5) / 64.0;
        table[index] = (255.0 * (1.2 * left).min(0.35 + 5.0 * (1.0 - left)).min(1.0)) as u8;
        index += 1;
    }
    table
};

/// The brightness of successive waves in the water, out of 255, in eighths of a wave.
static RIPPLES: [u8; 256] = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < 256 {
        let (here, next) = (crate::math::hash(3, index / 8) >> 25, crate::math::hash(3, (index / 8 + 1) % 32) >> 25);
        table[index as usize] = (128 + (here * (8 - index % 8) + next * (index % 8)) / 8) as u8;
        index += 1;
    }
    table
};

#[derive(Clone, Copy, Debug)]
pub struct Streak {
    /// 2²⁰ over the half width, and over the length, in sixteenths.
    inverse: [u16; 2],
    x: i16,
    top: i16,
    ripple: u8,
    level: u8,
    tint: Tint,
}

impl Sketch<'_> {
    /// A reflection that hangs from `top`. Its ripples run down as `ripple` turns.
    pub fn streak<U: Unit>(
        &mut self,
        top: Vec2<U>,
        half_width: Quantity<U>,
        length: Quantity<U>,
        ripple: Turns,
        tint: Tint,
        gain: Fixed,
    ) {
        let top = point(top); // UNTYPED
        let half_width = crate::raster::untyped::length(half_width); // UNTYPED
        let length = crate::raster::untyped::length(length); // UNTYPED
        let level = ((gain.clamp(Fixed::ZERO, fx!(1.9)) * self.exposure).to_bits() * FULL as i32) >> 16;
        let (across, down) = (half_width.clamp(pixels!(1.25), pixels!(200)), length.clamp(pixels!(2), pixels!(2000)));
        let near = top.x.saturating_abs().max(top.y.saturating_abs()) < pixels!(2047);
        // The outermost eighth is too faint to see.
        let reach = across - across / 8 - pixels!(0.5);
        let corners = || (Vec2::new(top.x - reach, top.y), Vec2::new(top.x + reach, top.y + down));
        if let Some(bounds) = (near && level > 3).then(corners).and_then(|(from, to)| self.bounds(from, to)) {
            let inverse = [across, down].map(|size| ((1 << 20) / sixteenths(size) as u32) as u16);
            let (x, top, ripple) = (sixteenths(top.x), sixteenths(top.y), (ripple.0 >> 24) as u8);
            self.push(bounds, Shape::Streak(Streak { inverse, x, top, ripple, level: level as u8, tint }));
        }
    }
}

impl Streak {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let (mut columns, ramp) = (patch.columns(), self.tint.ramp());
        while !columns.is_empty() {
            let (mut shares, count) = ([0; BATCH], columns.len().min(BATCH));
            for (x, share) in (patch.origin + columns.start as i32..).zip(&mut shares[..count]) {
                let across = ((middle(x) - i32::from(self.x)) * i32::from(self.inverse[0])) >> 12;
                let inside = (65535 - across * across).max(0) as u32 >> 8;
                *share = ((inside * inside * u32::from(self.level)) >> 16) as u8;
            }
            // Rows go in pairs, which is as fine as the ripples are.
            let (shares, (odd, rest)) = (&shares[..count], patch.rows.split_at_mut(patch.top as usize & 1));
            let (pairs, last) = rest.as_chunks_mut();
            let mut y = patch.top | 1;
            if let [row] = odd {
                add_to_one(&mut row[columns.start..], shares, self.strength(y), ramp);
                y += 2;
            }
            for [upper, lower] in pairs {
                add_to_both(&mut upper[columns.start..], &mut lower[columns.start..], shares, self.strength(y), ramp);
                y += 2;
            }
            if let [row] = last {
                add_to_one(&mut row[columns.start..], shares, self.strength(y), ramp);
            }
            columns.start += count;
        }
    }

    /// Of the pair of rows that ends with `y`, out of 255.
    #[inline(always)]
    fn strength(&self, y: i32) -> u8 {
        let down = ((y * 16 - i32::from(self.top)).max(0) * i32::from(self.inverse[1])) >> 14;
        let ripple = RIPPLES[usize::from((y as u8).wrapping_mul(5).wrapping_sub(self.ripple))];
        LENGTHWISE.get(down as usize).map_or(0, |&fade| ((u32::from(fade) * u32::from(ripple)) >> 8) as u8)
    }
}

#[inline(never)]
fn add_to_both(upper: &mut [WidePixel], lower: &mut [WidePixel], shares: &[u8], strength: u8, ramp: &[Colour; 256]) {
    for ((upper, lower), &share) in upper.iter_mut().zip(lower).zip(shares) {
        let light = ramp[(usize::from(share) * usize::from(strength)) >> 8];
        (*upper, *lower) = (upper.lit(light), lower.lit(light));
    }
}

#[inline(never)]
fn add_to_one(pixels: &mut [WidePixel], shares: &[u8], strength: u8, ramp: &[Colour; 256]) {
    for (pixel, &share) in pixels.iter_mut().zip(shares) {
        *pixel = pixel.lit(ramp[(usize::from(share) * usize::from(strength)) >> 8]);
    }
}
