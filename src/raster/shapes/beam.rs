//! A fan of light on the ground, seen from above.

use super::{Shape, middle, sixteenths};
use crate::math::{Fixed, Vec2};
use crate::raster::band::Patch;
use crate::raster::colour::WidePixel;
use crate::raster::list::Sketch;
use crate::raster::tint::{FULL, Tint};
use crate::raster::untyped::*;

const ALONG: usize = 64;
const ACROSS: usize = 32;
/// Half the fan's greatest width, as a share of its length.
const SPREAD: f64 = 0.25;

/// One half of the fan: two lobes that widen and merge, and fade to nothing at the far end.
static FAN: [[u8; ACROSS]; ALONG] = {
    let mut fan = [[0; ACROSS]; ALONG];
    let mut cell = 0;
    while cell < ALONG * ACROSS {
        let along = ((cell / ACROSS) as f64 + 0.5) / ALONG as f64;
        let across = ((cell % ACROSS) as f64 + 0.5) / ACROSS as f64;
        let width = 0.1 + 0.78 * along;
        let (own, other) = ((across - 0.12) / width, (across + 0.12) / width);
        let (own, other) = ((1.0 - own * own).max(0.0), (1.0 - other * other).max(0.0));
        let share = (own * own + other * other) * (1.0 - along) * (1.0 - along) * (along * 14.0).min(1.0);
        fan[cell / ACROSS][cell % ACROSS] = (share * 235.0).min(255.0) as u8;
        cell += 1;
    }
    fan
};

#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// The direction over the length: 2²⁰ths of the length per sixteenth of a pixel.
    axis: [i32; 2],
    x: i16,
    y: i16,
    level: u8,
    tint: Tint,
}

impl Sketch<'_> {
    /// A fan that starts at `from` and has faded away by `reach` further on.
    pub fn beam<U: Unit>(&mut self, from: Vec2<U>, reach: Vec2<U>, tint: Tint, gain: Fixed) {
        let from = point(from); // UNTYPED
        let reach = point(reach); // UNTYPED
        let length = reach.length();
        let near = from.x.saturating_abs().max(from.y.saturating_abs()) < pixels!(2047);
        let level = ((gain.clamp(Fixed::ZERO, fx!(1.9)) * self.exposure).to_bits() * FULL as i32) >> 16;
        if !near || level < 2 || !(pixels!(2)..pixels!(2000)).contains(&length) {
            return;
        }
        // The last eighth is too faint to see.
        let (tip, side) = (from + reach * fx!(0.875), reach.left() * fx!(SPREAD * 0.75));
        let corners = [from + side * fx!(0.33), from - side * fx!(0.33), tip + side, tip - side];
        let (least, most) = super::quad::extremes(&corners);
        if let Some(bounds) = self.bounds(least, most) {
            let axis = [reach.x, reach.y].map(|part| (part / length / length.number()).to_bits());
            let beam = Beam { axis, x: sixteenths(from.x), y: sixteenths(from.y), level: level as u8, tint };
            self.push(bounds, Shape::Beam(beam));
        }
    }
}

impl Beam {
    /// One sample serves two pixels side by side, which may stick out of the bounds but never out of their cell.
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let ([cos, sin], columns) = (self.axis, patch.columns());
        let right = (patch.left | 1) * 16 - i32::from(self.x);
        for (y, row) in patch.take_rows() {
            let below = middle(y) - i32::from(self.y);
            let pairs = &mut row.as_chunks_mut().0[columns.start / 2..columns.end.div_ceil(2)];
            self.sweep(pairs, right * cos + below * sin, below * cos - right * sin);
        }
    }

    #[inline(never)]
    fn sweep(&self, pairs: &mut [[WidePixel; 2]], mut along: i32, mut across: i32) {
        const ALONG_SHIFT: u32 = 20 - ALONG.ilog2();
        const ACROSS_SHIFT: u32 = 18 - ACROSS.ilog2();
        let ramp = self.tint.ramp();
        for [left, right] in pairs {
            if let Some(slice) = FAN.get(along as u32 as usize >> ALONG_SHIFT)
                && let Some(&share) = slice.get(across.unsigned_abs() as usize >> ACROSS_SHIFT)
                && share > 0
            {
                let light = ramp[(usize::from(share) * usize::from(self.level)) >> 8];
                (*left, *right) = (left.lit(light), right.lit(light));
            }
            (along, across) = (along + 32 * self.axis[0], across - 32 * self.axis[1]);
        }
    }
}
