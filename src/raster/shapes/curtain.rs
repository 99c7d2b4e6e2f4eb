//! A curtain of the northern lights: a bright, folded hem, from which rays fade upwards.

use bytemuck::{Pod, Zeroable};

use super::noise::NoiseLine;
use super::{Sketch, middle};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fraction, Turns, Vec2};
use crate::raster::band::Patch;
use crate::raster::colour::{Colour, OPAQUE};
use crate::raster::coordinate::Coordinate;

/// From the hem upwards: oxygen's green, which gives way to a faint violet.
static LIGHT: [Colour; 128] = table!(|step| {
    let up = (step as f64 + 0.5) / 128.0;
    let (hem, left) = ((up * 9.0).min(1.0), 1.0 - up);
    let (green, violet) = (hem * hem * (3.0 - 2.0 * hem) * left * left * left, 6.0 * up * up * left * left);
    let channels = [0.2 * green + 0.7 * violet, 1.1 * green + 0.1 * violet, 0.5 * green + 0.8 * violet];
    Colour::fine(table!(|channel| (channels[channel] * 65_535.0) as u32))
});

/// It runs right across the screen.
#[derive(Clone, Copy, Debug)]
pub struct Curtain {
    /// A point that it is fixed to, level with the middle of its hem.
    pub hem: Vec2<Pixel>,
    pub height: Pixels,
    /// The length after which its folds repeat.
    pub wavelength: Pixels,
    /// Turning these makes it ripple.
    pub folds: Turns,
    pub rays: Turns,
    pub gain: Fraction,
}

/// Lengths are in sixteenths of a pixel, and places in the noise are 2³² to its tile.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct PackedCurtain {
    start: u32,
    step: u32,
    hem: Coordinate,
    height: Coordinate,
    /// The top halves of places.
    folds: u16,
    rays: u16,
    level: u32,
}

impl Sketch<'_> {
    pub(crate) fn curtain(&mut self, curtain: &Curtain) {
        let level = ((curtain.gain.clamp(Fraction::ZERO, Fraction::ONE) * self.exposure).to_bits() * 255) >> 16;
        let (hem, height) = (curtain.hem.clamp(self.screen().reach()), curtain.height.clamp(pixels!(4), pixels!(2000)));
        let rows = (hem.y - height * fx!(1.4)).to_int()..(hem.y + height * fx!(0.4)).to_int();
        let Some(bounds) = self.whole_bounds(0..i32::MAX, rows).filter(|_| level > 0) else { return };
        let step = u32::MAX / (curtain.wavelength.max(Pixels::ONE).to_bits() as u32 >> 12);
        let packed = PackedCurtain {
            start: step.wrapping_mul(-self.sixteenths(hem.x).get() as u32),
            step,
            hem: self.sixteenths(hem.y),
            height: self.sixteenths(height),
            folds: (curtain.folds.0 >> 16) as u16,
            rays: (curtain.rays.0 >> 16) as u16,
            level: level as u32,
        };
        self.push(bounds, packed);
    }
}

impl PackedCurtain {
    /// One sample serves two pixels side by side, which may stick out of the bounds but never out of their cell.
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let line = |down: u16, times: u32| {
            NoiseLine::new(u32::from(down) << 16, self.start.wrapping_mul(times), self.step.wrapping_mul(times))
        };
        let (folds, sheets, rays) = (line(self.folds, 1), line(!self.folds, 3), line(self.rays, 11));
        let height = self.height.get();
        // Steps of `LIGHT` in a sixteenth of a pixel, in 4,096ths.
        let per_sixteenth = (128 << 12) / height;
        for pair in patch.columns().start / 2..patch.columns().end.div_ceil(2) {
            let x = (patch.origin + 2 * pair as i32 + 1) * 16;
            let brightness = (1100 + sheets.at(x) * 3 / 4 + rays.at(x) / 2).clamp(0, 2048);
            let weight = (brightness as u32 * self.level * OPAQUE) >> 19;
            let mut up = (self.hem.get() + ((folds.at(x) * height) >> 12) - middle(patch.top)) * per_sixteenth;
            for row in &mut *patch.rows {
                if let Some(light) = LIGHT.get((up >> 12) as usize) {
                    let light = light.weighted(weight);
                    row.as_chunks_mut::<2>().0[pair].iter_mut().for_each(|pixel| *pixel = pixel.lit(light));
                }
                up -= 16 * per_sixteenth;
            }
        }
    }
}
