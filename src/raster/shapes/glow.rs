//! Light in an ellipse: lamps and their trails, halos, pools on the ground and rings.

use core::ops::Range;

use super::{Shape, around, middle, sixteenths};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Vec2};
use crate::raster::band::{Patch, Row};
use crate::raster::colour::{Colour, WidePixel};
use crate::raster::list::Sketch;
use crate::raster::tint::{FULL, Tint};
use crate::raster::untyped::*;

/// Where a glow lies. Each row is `shear` further right than the one above.
#[derive(Clone, Copy, Debug)]
pub struct Oval<U: Unit = Pixel> {
    pub centre: Vec2<U>,
    pub radii: Vec2<U>,
    pub shear: Fixed,
}

impl<U: Unit> Oval<U> {
    pub const fn upright(centre: Vec2<U>, across: Quantity<U>, down: Quantity<U>) -> Self {
        Self { centre, radii: Vec2::new(across, down), shear: Fixed::ZERO }
    }

    pub const fn round(centre: Vec2<U>, radius: Quantity<U>) -> Self {
        Self::upright(centre, radius, radius)
    }
}

/// How a glow fades from its middle to its rim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// A smooth bump.
    Soft,
    /// A peak with a wide, faint skirt.
    Halo,
    /// Flat, with a soft rim.
    Disc,
    /// Only the rim.
    Ring,
}

/// Indexed by squared distance, with the rim at 256. The zeroes beyond save a bounds check.
type Falloff = [u8; 1024];

static FALLOFFS: [Falloff; 4] = {
    let mut tables = [[0; 1024]; 4];
    let mut index = 0;
    while index < 256 {
        let squared = (index as f64 + 0.5) / 256.0;
        let (inside, rim) = (1.0 - squared, (1.0 - (squared - 0.72).abs() / 0.28).max(0.0));
        let shares =
            [inside * inside, inside * (0.45 + 0.55 * inside) / (1.0 + 3.0 * squared), (inside * 3.0).min(1.0), rim];
        let mut profile = 0;
        while profile < 4 {
            tables[profile][index] = (shares[profile] * 255.0 + 0.5) as u8;
            profile += 1;
        }
        index += 1;
    }
    tables
};

/// Half the width of a unit circle in 256ths, rounded up, for each 32nd of its radius from the middle.
static CHORDS: [u16; 32] = {
    let mut chords = [0; 32];
    let mut index = 0;
    while index < 32 {
        chords[index] = (65536 - 64 * index * index).isqrt() as u16;
        index += 1;
    }
    chords
};

#[derive(Clone, Copy, Debug)]
pub struct Glow {
    /// 2²⁴ over each radius in sixteenths.
    inverse: [u32; 2],
    pub(super) x: i16,
    pub(super) y: i16,
    pub(super) radius: i16,
    /// In 256ths.
    shear: i16,
    pub(super) level: u8,
    pub(super) tint: Tint,
    pub(super) profile: Profile,
}

impl Sketch<'_> {
    /// Adds light. At a `gain` of 1 the brightest part is `tint`, and at 2 nearly white.
    pub fn glow<U: Unit>(&mut self, oval: Oval<U>, profile: Profile, tint: Tint, gain: Fixed) {
        let oval = oval.typed(); // UNTYPED
        let gain = gain.clamp(Fixed::ZERO, fx!(2)).roughly_times(self.exposure);
        let level = ((gain.to_bits() * FULL as i32 + 0xffff) >> 16).min(255);
        let [across, down] = [oval.radii.x, oval.radii.y].map(|radius| radius.clamp(pixels!(0.75), pixels!(1000)));
        let shear = oval.shear.clamp(fx!(-30), fx!(30));
        let (from, to) = around(oval.centre, Vec2::new(across + down * shear.abs(), down));
        let near = oval.centre.x.saturating_abs().max(oval.centre.y.saturating_abs()) < pixels!(2047);
        let Some(bounds) = self.bounds(from, to).filter(|_| level > 1 && near) else {
            return;
        };
        let inverse = |radius: Pixels| u32::MAX / (radius.to_bits() as u32 >> 4);
        let (radius, inverse_across) = (sixteenths(across), inverse(across));
        let inverse_down = if down == across { inverse_across } else { inverse(down) };
        let glow = Glow {
            inverse: [inverse_across, inverse_down],
            x: sixteenths(oval.centre.x),
            y: sixteenths(oval.centre.y),
            radius,
            shear: (shear.to_bits() >> 8) as i16,
            level: level as u8,
            tint,
            profile,
        };
        self.push(bounds, Shape::Glow(glow));
    }
}

impl Glow {
    /// Where neighbours would differ by little more than the dither, one sample serves two rows of
    /// two or four pixels. Such a run may stick out of the bounds, but never out of their cell.
    ///
    /// Distances are in 2¹⁵ths of a radius, so their squares have the rim at 2³⁰.
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let (radius, level) = (i32::from(self.radius), i32::from(self.level));
        let fine = radius < 80 || radius < level * 2 || matches!(self.profile, Profile::Disc | Profile::Ring);
        let runs = if fine {
            0
        } else if radius < 192 || radius < level * 8 {
            1
        } else {
            2
        };
        // A flat oval changes too fast from row to row for them to share.
        let paired = !fine && self.inverse[1] <= self.inverse[0] * runs;
        let (size, origin) = (16 << runs, patch.origin >> runs);
        let (left, right) = (patch.left >> runs, (patch.right + (1 << runs) - 1) >> runs);
        let step = (size * self.inverse[0] as i32) >> 9;
        let mut sweep = Sweep {
            squared: 0,
            change: 0,
            curve: (step.wrapping_mul(step) as u32).wrapping_mul(2),
            level: self.level,
            falloff: &FALLOFFS[self.profile as usize],
            ramp: self.tint.ramp(),
        };
        let (mut next, mut rest) = (patch.top, core::mem::take(&mut patch.rows));
        while !rest.is_empty() {
            let (y, rows);
            (rows, rest) = rest.split_at_mut(if paired && next & 1 == 0 { rest.len().min(2) } else { 1 });
            (y, next) = (next, next + rows.len() as i32);
            let below = if paired { (y | 1) * 16 } else { middle(y) } - i32::from(self.y);
            let down = below.unsigned_abs().wrapping_mul(self.inverse[1]) >> 9;
            let Some(&chord) = CHORDS.get(down as usize >> 10) else { continue };
            let centre = i32::from(self.x) + ((i32::from(self.shear) * below) >> 8) - size / 2;
            let half = (i32::from(self.radius) * i32::from(chord)) >> 8;
            // The runs whose middles are inside.
            let (first, end) = (((centre - half) >> (4 + runs)) + 1, ((centre + half) >> (4 + runs)) + 1);
            let (from, to) = (first.max(left), end.min(right));
            if from >= to {
                continue;
            }
            // Counted from the row's own start, so that every window rounds alike.
            let across = (((first * size - centre) * self.inverse[0] as i32) >> 9) + (from - first) * step;
            sweep.squared = (across.wrapping_mul(across) as u32).wrapping_add(down * down);
            sweep.change = (2 * across + step).wrapping_mul(step) as u32;
            let span = (from - origin) as usize..(to - origin) as usize;
            match runs {
                0 => sweep.add::<1>(rows, span),
                1 => sweep.add::<2>(rows, span),
                _ => sweep.add::<4>(rows, span),
            }
        }
    }
}

/// The squared distance along a row, by forward differences.
#[derive(Clone, Copy)]
struct Sweep {
    squared: u32,
    change: u32,
    curve: u32,
    level: u8,
    falloff: &'static Falloff,
    ramp: &'static [Colour; 256],
}

impl Sweep {
    #[inline(always)]
    fn add<const RUN: usize>(&self, rows: &mut [Row], span: Range<usize>) {
        fn runs<const RUN: usize>(row: &mut Row, span: Range<usize>) -> &mut [[WidePixel; RUN]] {
            &mut row.as_chunks_mut().0[span]
        }
        match rows {
            [upper, lower] if RUN > 1 => self.add_to_both::<RUN>(runs(upper, span.clone()), runs(lower, span)),
            [row, ..] => self.add_to_one::<RUN>(runs(row, span)),
            [] => {}
        }
    }

    #[inline(always)]
    fn next(&mut self) -> Colour {
        let level = usize::from(self.falloff[self.squared as usize >> 22]) * usize::from(self.level);
        self.squared = self.squared.wrapping_add(self.change);
        self.change = self.change.wrapping_add(self.curve);
        self.ramp[level >> 8]
    }

    #[inline(never)]
    fn add_to_one<const RUN: usize>(&self, span: &mut [[WidePixel; RUN]]) {
        let mut sweep = *self;
        for run in span {
            let light = sweep.next();
            run.iter_mut().for_each(|pixel| *pixel = pixel.lit(light));
        }
    }

    #[inline(never)]
    fn add_to_both<const RUN: usize>(&self, upper: &mut [[WidePixel; RUN]], lower: &mut [[WidePixel; RUN]]) {
        let mut sweep = *self;
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let light = sweep.next();
            upper.iter_mut().for_each(|pixel| *pixel = pixel.lit(light));
            lower.iter_mut().for_each(|pixel| *pixel = pixel.lit(light));
        }
    }
}
