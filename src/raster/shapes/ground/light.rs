//! The light on a strip of ground. It is worked out every 4 to 64 pixels, and halved down to runs of four.

use core::ops::Range;

use super::{PackedGround, PackedStrip};
use crate::math::Fraction;
use crate::raster::band::{CELL, MOST_COLUMNS, Patch, spread};
use crate::raster::colour::{Colour, OPAQUE, WidePixel};
use crate::raster::lanes::with_vectors;

/// Below this many 64ths of a pixel to the metre, the light changes too fast to be sampled sparsely.
const NARROW: i32 = 160;
/// Above this, it changes so slowly that every other cell will do; and at three times this, every fourth.
const WIDE: i32 = 800;

/// The edges of a band's cells, and those out to the samples on either side of it.
const EDGES: usize = MOST_COLUMNS / CELL + 5;

/// `(1 − x²)²` out of [`OPAQUE`], reaching nothing at 63.
static BELL: [u8; 64] = table!(|index| {
    let inside = 1.0 - (index * index) as f64 / (63.0 * 63.0);
    (inside * inside * OPAQUE as f64 + 0.5) as u8
});

/// A strip made ready for sampling.
pub(super) struct StripLighting<'a> {
    pub ground: &'a PackedGround,
    /// In quarter pixels.
    axis: i32,
    /// In 2¹⁴ths of a metre to the pixel.
    inverse_scale: i32,
    pub inverse_spread: u32,
    unlit: WidePixel,
    surround: [WidePixel; 2],
    pub half_width: i32,
    pub pool: Colour,
    pub beam: Colour,
}

impl StripLighting<'_> {
    #[inline(never)]
    pub fn at(&self, x: i32) -> WidePixel {
        let across = ((x * 4 - self.axis) * self.inverse_scale) >> 8;
        let off_middle = (across - self.ground.middle).abs();
        let beyond = off_middle - self.half_width;
        let surround = self.surround[usize::from(across > self.ground.middle)];
        if beyond >= 768 {
            return surround;
        }
        let mut pixel = self.unlit;
        if let Some(&share) = BELL.get((off_middle as u32 * self.ground.inverse_pool_reach) as usize >> 11) {
            pixel = pixel.lit(self.pool.weighted(share.into()));
        }
        let off_lobe = (across.abs() - self.ground.lobe).unsigned_abs();
        if let Some(&share) = BELL.get((off_lobe * self.inverse_spread) as usize >> 11) {
            pixel = pixel.lit(self.beam.weighted(share.into()));
        }
        if beyond > 0 {
            // The surface ends within a metre. Its surround then catches a little light for two more.
            pixel = pixel.mixed(surround, (beyond >> 3).min(20 + (beyond >> 6)) as u32);
        }
        pixel
    }
}

impl PackedStrip {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>, rows: Range<i32>, ground: &PackedGround) {
        let lighting = &StripLighting {
            ground,
            axis: self.axis[0].get() >> 2,
            inverse_scale: (1 << 20) / self.scale[0].get(),
            inverse_spread: self.inverse_spread.into(),
            unlit: WidePixel::of(self.unlit),
            surround: [WidePixel::of(self.surround[0]), WidePixel::of(self.surround[1])],
            half_width: ground.half_width - i32::from(self.narrowing),
            pool: self.pool,
            beam: ground.beam.times(Fraction::from_bits(i32::from(self.beam) << 8)),
        };
        if patch.is_fine() {
            with_vectors!(patch.vectors, |vectors| self.shade_finely(vectors, patch, lighting))
        } else {
            shade(patch, lighting, self.scale[0].get())
        }
        self.paint_stripes(patch, rows, lighting);
    }
}

/// Covers the patch's cells. Light is sampled on a grid that is fixed to the screen.
#[inline(never)]
fn shade(patch: &mut Patch<'_>, lighting: &StripLighting<'_>, scale: i32) {
    let step: usize = 1 << (u32::from(scale > WIDE) + u32::from(scale > 3 * WIDE));
    let (left, skipped) = (patch.left & -(CELL as i32), patch.columns().start / CELL);
    let first = (left as usize / CELL) & (step - 1);
    let cells = patch.columns().end.div_ceil(CELL) - skipped;
    let mut edges = [WidePixel::UNSET; EDGES];
    let edges = &mut edges[..=(first + cells + step - 1) & !(step - 1)];
    sample(edges, left - (first * CELL) as i32, step, lighting);
    let edges = &edges[first..=first + cells];
    let [row, others @ ..] = patch.rows else { return };
    spread::<4>(row, skipped, edges);
    if scale >= NARROW {
        return others.iter_mut().for_each(|row| spread::<4>(row, skipped, edges));
    }
    let shaded = &mut row.as_chunks_mut().0[skipped..skipped + cells];
    refine(shaded, edges, left, lighting);
    others.iter_mut().for_each(|row| row.as_chunks_mut().0[skipped..skipped + cells].copy_from_slice(shaded));
}

/// Works out every `step`th of `edges`, of which the first is at column `left`, and halves its way to the others.
#[inline(never)]
fn sample(edges: &mut [WidePixel], left: i32, step: usize, lighting: &StripLighting<'_>) {
    let mut index = 0;
    while index < edges.len() {
        edges[index] = lighting.at(left + (index * CELL) as i32 + 2);
        index += step;
    }
    halve_gaps(edges, step);
}

/// Fills in evenly between every `step`th of `edges`.
#[inline(always)]
fn halve_gaps(edges: &mut [WidePixel], step: usize) {
    let mut gap = step / 2;
    while gap > 0 {
        let mut index = gap;
        while index + gap < edges.len() {
            edges[index] = edges[index - gap].halfway(edges[index + gap]);
            index += 2 * gap;
        }
        gap /= 2;
    }
}

/// Samples every run of those cells whose edges differ.
#[inline(never)]
fn refine(cells: &mut [[WidePixel; CELL]], edges: &[WidePixel], origin: i32, lighting: &StripLighting<'_>) {
    for (index, _) in edges.array_windows().enumerate().filter(|(_, [start, end])| start != end) {
        for (run, pixels) in (0..).zip(cells[index].as_chunks_mut::<4>().0).skip(1) {
            *pixels = [lighting.at(origin + (index * CELL) as i32 + 4 * run + 2); 4];
        }
    }
}
