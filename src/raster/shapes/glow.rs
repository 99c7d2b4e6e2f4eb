//! Light in an ellipse: lamps and their trails, halos, pools on the ground, reflections and rings.

use super::{Shape, around, middle, sixteenths};
use crate::math::{Fixed, Pixels, Turns, Vec2, mul};
use crate::raster::band::Patch;
use crate::raster::colour::{Colour, Pixel};
use crate::raster::list::Sketch;
use crate::raster::tint::{FULL, Tint};

/// Where a glow lies. Each row is `shear` further right than the one above.
#[derive(Clone, Copy, Debug)]
pub struct Oval {
    pub centre: Vec2,
    pub radii: Vec2,
    pub shear: Fixed,
}

impl Oval {
    pub const fn upright(centre: Vec2, across: Pixels, down: Pixels) -> Self {
        Self { centre, radii: Vec2::new(across, down), shear: Fixed::ZERO }
    }

    pub const fn round(centre: Vec2, radius: Pixels) -> Self {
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
        let shares = [inside * inside, inside * (0.3 + 0.7 * inside) / (1.0 + 4.0 * squared), (inside * 3.0).min(1.0), rim];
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

/// The brightness of successive rows of wet road, in 256ths.
static RIPPLES: [u8; 32] = [
    255, 190, 140, 215, 250, 170, 225, 150, 195, 255, 230, 135, 180, 245, 160, 210, 255, 175, 130, 200, 240, 185, 250,
    145, 205, 165, 235, 255, 155, 190, 220, 170,
];

#[derive(Clone, Copy, Debug)]
pub struct Glow {
    /// 2²⁴ over each radius in sixteenths.
    inverse: [u32; 2],
    pub(super) x: i16,
    pub(super) y: i16,
    pub(super) radius: i16,
    /// In 256ths.
    shear: i16,
    /// Where in [`RIPPLES`] row 0 falls, in 8ths, or 0 for still.
    ripple: u8,
    pub(super) level: u8,
    pub(super) tint: Tint,
    pub(super) profile: Profile,
}

impl Sketch<'_> {
    /// Adds light. At a `gain` of 1 the brightest part is `tint`, and at 2 nearly white.
    pub fn glow(&mut self, oval: Oval, profile: Profile, tint: Tint, gain: Fixed) {
        self.add_glow(oval, profile, tint, gain, (0, Pixels::MIN));
    }

    /// A glow on wet ground: rippled, and only from `top` down.
    pub fn reflection(&mut self, oval: Oval, top: Pixels, ripple: Turns, tint: Tint, gain: Fixed) {
        self.add_glow(oval, Profile::Soft, tint, gain, (((ripple.0 >> 24) as u8).max(1), top));
    }

    fn add_glow(&mut self, oval: Oval, profile: Profile, tint: Tint, gain: Fixed, (ripple, top): (u8, Pixels)) {
        let gain = mul(gain.clamp(Fixed::ZERO, fx!(2)), self.exposure);
        let level = ((gain.to_bits() * FULL as i32) >> 16).min(255);
        let [across, down] = [oval.radii.x, oval.radii.y].map(|radius| radius.clamp(fx!(0.75), fx!(1000)));
        let shear = oval.shear.clamp(fx!(-30), fx!(30));
        let (from, to) = around(oval.centre, Vec2::new(across + mul(shear.abs(), down), down));
        let near = oval.centre.x.saturating_abs().max(oval.centre.y.saturating_abs()) < fx!(2047);
        let Some(bounds) = self.bounds(Vec2::new(from.x, from.y.max(top)), to).filter(|_| level > 1 && near) else {
            return;
        };
        let radius = sixteenths(across);
        let inverse_across = (1 << 24) / radius as u32;
        let inverse_down = if down == across { inverse_across } else { (1 << 24) / sixteenths(down) as u32 };
        let glow = Glow {
            inverse: [inverse_across, inverse_down],
            x: sixteenths(oval.centre.x),
            y: sixteenths(oval.centre.y),
            radius,
            shear: (shear.to_bits() >> 8) as i16,
            ripple,
            level: level as u8,
            tint,
            profile,
        };
        self.push(bounds, Shape::Glow(glow));
    }
}

impl Glow {
    /// A sample serves two or four pixels where neighbours would differ by little more than the dither.
    /// Such a run may stick out of the bounds, but never out of their cell.
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let (radius, level) = (i32::from(self.radius), i32::from(self.level));
        if radius < 80 || radius < level * 2 || matches!(self.profile, Profile::Disc | Profile::Ring) {
            self.paint_runs::<1>(patch);
        } else if radius < 192 || radius < level * 8 {
            self.paint_runs::<2>(patch);
        } else {
            self.paint_runs::<4>(patch);
        }
    }

    /// Distances are in 2¹⁵ths of a radius, so their squares have the rim at 2³⁰.
    #[inline(never)]
    fn paint_runs<const RUN: usize>(&self, patch: &mut Patch<'_>) {
        let (runs, size) = (RUN.ilog2(), 16 * RUN as i32);
        let (left, right) = (patch.left >> runs, (patch.right + RUN as i32 - 1) >> runs);
        let step = (size * self.inverse[0] as i32) >> 9;
        while let Some((y, row)) = patch.next_row() {
            let below = middle(y) - i32::from(self.y);
            let down = below.unsigned_abs().wrapping_mul(self.inverse[1]) >> 9;
            let Some(&chord) = CHORDS.get(down as usize >> 10) else { continue };
            let centre = i32::from(self.x) + ((i32::from(self.shear) * below) >> 8);
            let half = (i32::from(self.radius) * i32::from(chord)) >> 8;
            // The runs whose middles are inside.
            let (first, end) = ((centre - half + size / 2) >> (4 + runs), (centre + half + size / 2) >> (4 + runs));
            let (from, to) = (first.max(left), end.min(right));
            let origin = patch.origin >> runs;
            let Some(span) = row.as_chunks_mut::<RUN>().0.get_mut((from - origin) as usize..(to - origin) as usize)
            else {
                continue;
            };
            // Counted from the row's own start, so that every window rounds alike.
            let across = (((first * size + size / 2 - centre) * self.inverse[0] as i32) >> 9) + (from - first) * step;
            let mut sweep = Sweep {
                squared: (across.wrapping_mul(across) as u32).wrapping_add(down * down),
                change: (2 * across + step).wrapping_mul(step) as u32,
                curve: (step.wrapping_mul(step) as u32).wrapping_mul(2),
                level: self.level,
            };
            if self.ripple != 0 {
                sweep.level = ((u32::from(self.level) * self.ripple_at(y)) >> 8) as u8;
            }
            sweep.add(span, &FALLOFFS[self.profile as usize], self.tint.ramp());
        }
    }

    fn ripple_at(&self, y: i32) -> u32 {
        let place = y as usize * 5 + 256 - usize::from(self.ripple);
        let [here, next] = [0, 1].map(|ahead| u32::from(RIPPLES[(place / 8 + ahead) % RIPPLES.len()]));
        (here * (8 - place as u32 % 8) + next * (place as u32 % 8)) / 8
    }
}

/// The squared distance along a row, by forward differences.
struct Sweep {
    squared: u32,
    change: u32,
    curve: u32,
    level: u8,
}

impl Sweep {
    #[inline(always)]
    fn add<const RUN: usize>(mut self, span: &mut [[Pixel; RUN]], falloff: &Falloff, ramp: &[Colour; 256]) {
        for run in span {
            let light = ramp[(usize::from(falloff[self.squared as usize >> 22]) * usize::from(self.level)) >> 8];
            run.iter_mut().for_each(|pixel| *pixel = pixel.lit(light));
            self.squared = self.squared.wrapping_add(self.change);
            self.change = self.change.wrapping_add(self.curve);
        }
    }
}
