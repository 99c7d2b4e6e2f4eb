//! The light on a strip of ground, for a large screen.

use super::PackedStrip;
use super::light::StripLighting;
use crate::raster::band::Patch;
use crate::raster::colour::WidePixel;
use crate::raster::lanes::{Channels, Lanes, Plain, Shading, Vectors};

impl PackedStrip {
    /// As [`StripLighting::at`], without the steps that would show on a large screen. Lengths are in 4,096ths of a metre.
    #[inline(always)]
    fn finely_at<V: Vectors>(&self, x: Lanes<V>, lighting: &StripLighting<'_>) -> Lanes<V> {
        let (ground, scale, vectors) = (lighting.ground, self.scale[0].get(), x.vectors);
        let offset = ((x << 4) + (8 - self.axis[0].get())).clamp(-50 * scale, 50 * scale);
        let across = (offset * ((1 << 24) / scale)) >> 10;
        let from_middle = across - (ground.middle << 4);
        let beyond = from_middle.abs() - (lighting.half_width << 4);
        let surround = from_middle.choose(self.surround[0], self.surround[1]);
        // Far off, most of a row is surround alone.
        if !(beyond - (3 << 12)).any_negative() {
            return surround.pixels();
        }
        let pool = Channels::of(vectors, lighting.pool).times(bell(from_middle, ground.inverse_pool_reach), 12);
        let lobes = bell(across.abs() - (ground.lobe << 4), lighting.inverse_spread);
        let light = pool.plus(Channels::of(vectors, lighting.beam).times(lobes, 12));
        let surface = Channels::of(vectors, self.unlit).plus(light).limited();
        surface.towards(surround.channels(), beyond.min((beyond >> 3) + 2560).clamp(0, 4096), 12).packed().pixels()
    }

    /// Likewise, for one pixel.
    pub(super) fn finely_at_one(&self, x: i32, lighting: &StripLighting<'_>) -> WidePixel {
        WidePixel(self.finely_at(Plain.all(x), lighting).numbers()[0] as u32)
    }

    /// For large screens: samples about three times a metre or at every cell, and shades each pixel between.
    #[inline(always)]
    pub(super) fn shade_finely<V: Vectors>(&self, vectors: V, patch: &mut Patch<'_>, lighting: &StripLighting<'_>) {
        let sparseness = (self.scale[0].get() / (3 * 64)).max(2).ilog2().min(Shading::SPARSEST);
        let mut shading = Shading::new();
        shading.shade(
            vectors,
            patch.columns(),
            sparseness,
            #[inline(always)]
            |column| self.finely_at(column + patch.origin, lighting),
        );
        let columns = patch.columns();
        for row in &mut *patch.rows {
            shading.copy(vectors, row, columns.clone());
        }
    }
}

/// `(1 − x²)²` out of 4,096, at a `distance` in 4,096ths of a metre.
#[inline(always)]
fn bell<V: Vectors>(distance: Lanes<V>, inverse_reach: u32) -> Lanes<V> {
    let per_length = (inverse_reach as i32 * 8192 / 63).max(1);
    let out = (distance.abs().min((1 << 28) / per_length) * per_length) >> 16;
    out.squared(12).taken_from(4096).squared(12)
}
