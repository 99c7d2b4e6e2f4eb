//! The stripes on a strip of ground. They brighten or dim it by how much of each pixel they cover, so they never crawl.

use core::ops::Range;

use super::light::StripLighting;
use super::{PackedGround, PackedStrip, PackedStripe, StripeKind};
use crate::math::units::{Metres, PixelsPerMetre};
use crate::raster::band::{Patch, Row};
use crate::raster::colour::{Colour, OPAQUE, WidePixel};
use crate::raster::coordinate::Coordinate;
use crate::raster::lanes::{Operand, Vectors, repaint, with_vectors};

/// The share of each colour that yellow paint adds to the road under it.
const YELLOW: Colour = Colour::hex(0xe08800);
/// A panel could not show a stripe whose width in sixteenths of a pixel, times its strength, is less than this.
const FAINT: i32 = 16;

impl PackedStrip {
    /// `rows` are all of its own.
    #[inline(always)]
    pub(super) fn paint_stripes(&self, patch: &mut Patch<'_>, rows: Range<i32>, lighting: &StripLighting<'_>) {
        let ground = lighting.ground;
        let half_rows_down = 2 * patch.top + 1 - rows.start - rows.end;
        for stripe in ground.stripes.iter().filter(|stripe| stripe.width > 0) {
            let dash = match stripe.kind {
                StripeKind::Dashed => self.dashes[0].into(),
                StripeKind::Broken => self.dashes[1].into(),
                _ => OPAQUE as i32,
            };
            let strength = (i32::from(stripe.strength) * dash) >> 5;
            let is_faint =
                !patch.is_fine() && ((i32::from(stripe.width) * self.scale[0].get()) >> 10) * strength.abs() < FAINT;
            if strength != 0
                && !is_faint
                && let Some(stripe) = if self.narrowing == 0 { Some(*stripe) } else { self.narrowed(stripe, ground) }
            {
                self.paint_stripe(patch, lighting, &stripe, strength, half_rows_down);
            }
        }
    }

    /// What is left of `stripe` where the surface is narrow.
    fn narrowed(&self, stripe: &PackedStripe, ground: &PackedGround) -> Option<PackedStripe> {
        /// Stripes that are this close are in one place.
        const SAME: i32 = 32;
        let off_middle = (stripe.across.to_bits() >> 8) - ground.middle;
        let inside = ground.edge - off_middle.abs();
        if inside.abs() < SAME {
            let inwards = Metres::from_bits(i32::from(self.narrowing) << 8) * off_middle.signum();
            return Some(PackedStripe { across: stripe.across - inwards, ..*stripe });
        }
        (inside > i32::from(self.narrowing) + SAME).then_some(*stripe)
    }

    /// Lengths are in sixteenths of a pixel. `half_rows_down` is from the strip's middle to the patch's first row.
    #[inline(never)]
    fn paint_stripe(
        &self,
        patch: &mut Patch<'_>,
        lighting: &StripLighting<'_>,
        stripe: &PackedStripe,
        strength: i32,
        half_rows_down: i32,
    ) {
        let [scale, growth] = self.scale.map(Coordinate::get);
        let scaled = |length: i16| (i32::from(length) * scale) >> 10;
        let across = |scale: i32| (stripe.across * PixelsPerMetre::from_bits(scale)).to_bits() >> 2;
        let centre = self.axis[0].get() + across(scale);
        let drift = (self.axis[1].get() + across(growth)).clamp(-400, 400);
        let slant = drift.abs().max(16) + scaled(stripe.blur).min(4000);
        let width = scaled(stripe.width).min(16_000);
        let mut start = centre + ((drift * half_rows_down - slant - width) >> 1);
        let mut prepared = None;
        for index in 0..patch.rows.len() {
            let first = ((start + 8) >> 4).max(patch.left);
            let end = ((start + slant + width + 8) >> 4).min(patch.right);
            if first < end {
                let (light, rise) = *prepared.get_or_insert_with(|| {
                    let rise = (strength.unsigned_abs() << 12) / slant as u32;
                    ((strength > 0).then(|| self.light_of(stripe, centre >> 4, patch, lighting)), rise as i32)
                });
                let is_fine = patch.is_fine();
                let row = &mut patch.rows[index];
                let risen = first * 16 + 8 - start;
                let coverage = StripeCoverage {
                    rising: risen * rise,
                    falling: (slant + width - risen) * rise,
                    step: rise * 16,
                    most: width.min(slant) * rise,
                };
                let columns = first - patch.origin..end - patch.origin;
                match light {
                    _ if is_fine => {
                        with_vectors!(patch.vectors, |vectors| coverage.paint_finely(vectors, row, columns, light))
                    }
                    Some(light) => coverage.brighten(&mut row[columns.start as usize..columns.end as usize], light),
                    None => coverage.dim(row, columns.start as usize..columns.end as usize),
                }
            }
            start += drift;
        }
    }

    /// What a bright stripe adds to the surface in column `x`.
    #[inline(always)]
    fn light_of(&self, stripe: &PackedStripe, x: i32, patch: &Patch<'_>, lighting: &StripLighting<'_>) -> Colour {
        let x = x.clamp(-100, 4000);
        let surface = if patch.is_fine() { self.finely_at_one(x, lighting) } else { lighting.at(x.min(2048)) }.colour();
        let light = surface + surface;
        let light = if stripe.kind == StripeKind::Yellow { (light + surface).under(YELLOW) } else { light };
        light + lighting.ground.stripe_glow
    }
}

/// Along a row, a stripe's coverage rises, holds at `most` and falls. All are out of `OPAQUE << 12`.
#[derive(Clone, Copy)]
struct StripeCoverage {
    rising: i32,
    falling: i32,
    step: i32,
    most: i32,
}

impl StripeCoverage {
    #[inline(always)]
    fn next(&mut self) -> u32 {
        let weight = (self.rising.min(self.falling).min(self.most) + 2048) as u32 >> 12;
        self.rising += self.step;
        self.falling -= self.step;
        weight
    }

    /// For large screens. Without a `light`, it dims.
    #[inline(always)]
    fn paint_finely<V: Vectors>(self, vectors: V, row: &mut Row, columns: Range<i32>, light: Option<Colour>) {
        repaint(
            vectors,
            row,
            columns.clone(),
            #[inline(always)]
            |first, pixels| {
                let change = vectors.counting(first - columns.start) * self.step;
                let covered = (change + self.rising).min(change.taken_from(self.falling)).min(self.most);
                let weight = (covered + 2048).max(0) >> 12;
                match light {
                    Some(light) => pixels.lit(light.spread(vectors).weighted(weight)),
                    None => pixels.mixed(WidePixel::of(Colour::BLACK), weight),
                }
            },
        );
    }

    #[inline(never)]
    fn brighten(mut self, pixels: &mut [WidePixel], light: Colour) {
        pixels.iter_mut().for_each(|pixel| *pixel = pixel.lit(light.weighted(self.next())));
    }

    /// Dark stripes are wide. Where their edges are soft too, two pixels share a weight, and mostly their light.
    #[inline(never)]
    fn dim(mut self, row: &mut Row, columns: Range<usize>) {
        const SOFT: i32 = 2 << 12;
        if self.step > SOFT {
            return row[columns].iter_mut().for_each(|pixel| *pixel = pixel.dimmed(OPAQUE - self.next()));
        }
        // To the middle of the first pair.
        let shift = (self.step >> 1) - self.step * (columns.start % 2) as i32;
        let (mut rising, mut falling) = (self.rising + shift, self.falling - shift);
        for [left, right] in &mut row.as_chunks_mut().0[columns.start / 2..columns.end.div_ceil(2)] {
            let kept = OPAQUE - ((rising.min(falling).min(self.most) + 2048).max(0) as u32 >> 12);
            let dimmed = left.dimmed(kept);
            *right = if right == left { dimmed } else { right.dimmed(kept) };
            *left = dimmed;
            (rising, falling) = (rising + 2 * self.step, falling - 2 * self.step);
        }
    }
}
