//! A line of light with soft sides: what a lamp leaves in a long exposure. Lengths that meet end to end show no joint.

use bytemuck::{CheckedBitPattern, NoUninit};

use super::{Sketch, middle};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Vec2};
use crate::raster::band::Patch;
use crate::raster::coordinate::{Coordinate, overlap};
use crate::raster::tint::{FULL, Tint};

/// From this many columns to a row, its ends are cut upright instead of level.
const FLAT: i32 = 4;
const FLATTEST: Fixed = fx!(60);
const HALF_WIDTHS: [Pixels; 2] = [pixels!(1.1), pixels!(32)];

/// Its brightness out of 255, by 64ths of the way from its middle to its side.
static FALLOFF: [u8; 128] = table!(|step| {
    let inside = (1.0 - (step as f64 + 0.5) / 64.0).max(0.0);
    (255.0 * inside * (0.3 + 0.7 * inside)) as u8
});

#[derive(Clone, Copy, Debug)]
pub struct RibbonEnd {
    pub at: Vec2<Pixel>,
    pub half_width: Pixels,
    /// 1 is the tint itself along its middle, and 2 nearly white.
    pub gain: Fixed,
}

/// Pairs are for its top and its bottom.
#[derive(Clone, Copy, Debug, NoUninit, CheckedBitPattern)]
#[repr(C, align(4))]
pub struct Ribbon {
    /// Its middle at its top, and how much further right that is in each row, in 256ths of a pixel.
    x: i32,
    slope: i32,
    /// In sixteenths of a pixel. The half widths are along a row.
    rows: [Coordinate; 2],
    half_widths: [u16; 2],
    levels: [u8; 2],
    tint: Tint,
    spare: u8,
}

impl Sketch<'_> {
    pub(crate) fn ribbon(&mut self, a: &RibbonEnd, b: &RibbonEnd, tint: Tint) {
        let ends = if a.at.y <= b.at.y { [a, b] } else { [b, a] };
        let reach = self.screen().reach() - HALF_WIDTHS[1];
        let [mut top, mut bottom] = ends.map(|end| end.at.clamp(reach));
        let run = bottom - top;
        let is_flat = run.x.abs() > run.y * FLAT;
        let slope = if run.x.abs() / FLATTEST.to_int() < run.y { run.x / run.y } else { FLATTEST * run.x.sign() };
        // Close to √(1 + slope²).
        let stretch =
            slope.abs().max(Fixed::ONE) + slope.abs().min(Fixed::ONE / slope.abs().max(Fixed::ONE)) * fx!(0.41);
        let widths = ends.map(|end| end.half_width.clamp(HALF_WIDTHS[0], HALF_WIDTHS[1]));
        let mut gains = ends.map(|end| end.gain.clamp(Fixed::ZERO, fx!(1.99)).roughly_times(self.exposure));
        let mut spans = widths.map(|width| width * stretch);
        let (left, right) = (top.x.min(bottom.x), top.x.max(bottom.x));
        let mut columns = [left - spans[0].max(spans[1]), right + spans[0].max(spans[1])];
        if is_flat {
            let (width, centre) = ((widths[0] + widths[1]) >> 1, top.lerp(bottom, fx!(0.5)));
            let half = (run.y >> 1) + width;
            (top, bottom.y) = (centre - Vec2::new(half * slope, half), centre.y + half);
            (spans, gains, columns) =
                ([width * stretch; 2], [(gains[0] + gains[1]) >> 1; 2], [left.round(), right.round()]);
        }
        let levels = gains.map(|gain| ((gain.to_bits() * FULL as i32) >> 16) as u8);
        let rows = [self.sixteenths(top.y), self.sixteenths(bottom.y)];
        let bounds = self.bounds(Vec2::new(columns[0], top.y), Vec2::new(columns[1], bottom.y));
        if let Some(bounds) = bounds.filter(|_| levels[0].max(levels[1]) > 1 && rows[0].get() < rows[1].get()) {
            let (x, slope) = (top.x.to_bits() >> 8, slope.to_bits() >> 8);
            let half_widths = spans.map(|span| (span.to_bits() >> 12) as u16);
            self.push(bounds, Ribbon { x, slope, rows, half_widths, levels, tint, spare: 0 });
        }
    }
}

impl Ribbon {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let ([top, bottom], ramp) = (self.rows.map(Coordinate::get), self.tint.ramp());
        // From here on lengths are in 256ths of a pixel. Each of these pairs is a value at the top, and its change to
        // the bottom. Over so short a length, one over the width changes evenly too.
        let [upper, lower] = self.half_widths.map(|half| i32::from(half) << 4);
        let pair = |top: i32, bottom: i32| (top, bottom - top);
        let (halves, units) = (pair(upper, lower), pair((1 << 22) / upper, (1 << 22) / lower));
        let (levels, per_sixteenth) = (pair(self.levels[0].into(), self.levels[1].into()), (1 << 22) / (bottom - top));
        for (y, row) in patch.take_rows() {
            let share = ((middle(y) - top).clamp(0, bottom - top) * per_sixteenth) >> 14;
            let here = |(top, change): (i32, i32)| top + ((change * share) >> 8);
            let (level, half, unit) =
                (here(levels) * overlap(y, self.rows[0], self.rows[1]), here(halves), here(units));
            let centre = self.x + ((self.slope * (middle(y) - top)) >> 4) - 128;
            let (first, pixels) = patch.span(row, ((centre - half) >> 8) + 1..((centre + half) >> 8) + 1);
            // In 2²²nds of its half width.
            let mut across = ((first << 8) - centre).wrapping_mul(unit);
            for pixel in pixels {
                let share = i32::from(FALLOFF[(across.unsigned_abs() >> 16) as usize % FALLOFF.len()]);
                *pixel = pixel.lit(ramp.at(((share * level) >> 12) as u8));
                across += unit << 8;
            }
        }
    }
}
