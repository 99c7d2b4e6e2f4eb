//! A lit, striped plane in perspective, in strips of one to four rows.
//!
//! Light is worked out every 4 to 64 pixels and halved down to runs of four. Stripes brighten or dim
//! it by how much of each pixel they cover, so they never crawl.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{Sketch, weight};
use crate::math::units::{Metres, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Fraction};
use crate::raster::band::{CELL, MOST_COLUMNS, Patch, Row};
use crate::raster::colour::{Colour, OPAQUE, WidePixel};
use crate::raster::coordinate::Coordinate;
use crate::raster::lanes::{Channels, Lanes, Operand, Plain, Shading, Vectors, repaint, with_vectors};

const STRIPES: usize = 12;
/// The share of each colour that yellow paint adds to the road under it.
const YELLOW: Colour = Colour::hex(0xe08800);

/// Below this many 64ths of a pixel to the metre, the light changes too fast to be sampled sparsely.
const NARROW: i32 = 160;
/// Above this, it changes so slowly that every other cell will do; and at three times this, every fourth.
const WIDE: i32 = 800;

/// A panel could not show a stripe whose width in sixteenths of a pixel, times its strength, is less than this.
const FAINT: i32 = 16;

/// The edges of a band's cells, and those out to the samples on either side of it.
const EDGES: usize = MOST_COLUMNS / CELL + 5;

/// `(1 − x²)²` out of [`OPAQUE`], reaching nothing at 63.
static BELL: [u8; 64] = table!(|index| {
    let inside = 1.0 - (index * index) as f64 / (63.0 * 63.0);
    (inside * inside * OPAQUE as f64 + 0.5) as u8
});

/// A line that runs away along the ground.
#[derive(Clone, Copy, Debug)]
pub struct Stripe {
    pub across: Metres,
    pub width: Metres,
    /// The width over which each edge fades.
    pub blur: Metres,
    /// At 1 it is three times as bright as the surface, and at −1 it is black.
    pub strength: Fixed,
    pub kind: StripeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StripeKind {
    Solid,
    Yellow,
    /// The first of each strip's [`GroundStrip::dashes`] weakens it.
    Dashed,
    /// The second does.
    Broken,
}

impl Stripe {
    /// Draws nothing.
    pub const NONE: Self = Self {
        across: Metres::ZERO,
        width: Metres::ZERO,
        blur: Metres::ZERO,
        strength: Fixed::ZERO,
        kind: StripeKind::Solid,
    };
}

/// What all strips share. Places are measured to the right of their axis, within ±64 m.
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    /// Of the lit surface, and of the pool of light on it.
    pub middle: Metres,
    pub half_width: Metres,
    /// From the middle to the stripes that come in as the surface narrows. They sweep away those that they reach.
    pub edge: Metres,
    /// How far from the middle the pool has faded to nothing, from 4 m.
    pub pool_reach: Metres,
    pub beam: Colour,
    /// From the axis to each of the beam's two lobes.
    pub lobe: Metres,
    /// What bright stripes show even in the dark.
    pub stripe_glow: Colour,
    pub stripes: [Stripe; STRIPES],
}

/// One strip of the ground. Pairs are for its top edge and its bottom edge.
#[derive(Clone, Copy, Debug)]
pub struct GroundStrip {
    pub axis: [Pixels; 2],
    pub scale: [PixelsPerMetre; 2],
    /// The surface with no light on it.
    pub unlit: Colour,
    /// What lies to the left of the surface, and to its right.
    pub surround: [Colour; 2],
    /// How far each side of the surface has come in, up to 4 m.
    pub narrowing: Metres,
    /// The light in the middle of the pool.
    pub pool: Colour,
    pub beam: Fraction,
    /// How far each lobe reaches either way, from 0.6 m.
    pub beam_spread: Metres,
    /// How much of the strip a dashed stripe is painted on, and a broken one.
    pub dashes: [Fraction; 2],
}

/// A [`Stripe`] as it is painted.
#[derive(Clone, Copy, Debug)]
pub(super) struct PackedStripe {
    pub(super) across: Metres,
    /// In 256ths of a metre.
    pub(super) width: i16,
    blur: i16,
    /// Out of [`OPAQUE`], either way.
    pub(super) strength: i8,
    pub(super) kind: StripeKind,
}

/// A [`Ground`] as it is painted. Lengths are in 256ths of a metre.
#[derive(Debug)]
pub struct PackedGround {
    middle: i32,
    half_width: i32,
    edge: i32,
    /// Steps of [`BELL`] to the metre, in eighths.
    inverse_pool_reach: u32,
    lobe: i32,
    beam: Colour,
    stripe_glow: Colour,
    pub(super) stripes: [PackedStripe; STRIPES],
}

impl PackedGround {
    pub const EMPTY: Self = Self {
        middle: 0,
        half_width: 0,
        edge: 0,
        inverse_pool_reach: 0,
        lobe: 0,
        beam: Colour::BLACK,
        stripe_glow: Colour::BLACK,
        stripes: [PackedStripe { across: Metres::ZERO, width: 0, blur: 0, strength: 0, kind: StripeKind::Solid };
            STRIPES],
    };
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct PackedStrip {
    pub(super) unlit: Colour,
    surround: [Colour; 2],
    pub(super) pool: Colour,
    /// In sixteenths of a pixel halfway down, and its change from row to row.
    pub(super) axis: [Coordinate; 2],
    /// In 64ths of a pixel to the metre, likewise.
    pub(super) scale: [Coordinate; 2],
    /// In 256ths of a metre.
    narrowing: i16,
    /// Steps of [`BELL`] to the metre, in eighths.
    inverse_spread: u16,
    /// Out of [`OPAQUE`].
    pub(super) dashes: [u8; 2],
    /// Out of 256.
    beam: u16,
}

impl Sketch<'_> {
    pub(crate) fn ground(&mut self, ground: &Ground) {
        let near = |place: Metres| place.clamp(metres!(-64), metres!(64)).to_bits() >> 8;
        self.backdrop.ground = PackedGround {
            middle: near(ground.middle),
            half_width: near(ground.half_width),
            edge: near(ground.edge),
            inverse_pool_reach: (63 << 11) / near(ground.pool_reach.max(metres!(4))) as u32,
            beam: self.exposed(ground.beam),
            lobe: near(ground.lobe),
            stripe_glow: self.exposed(ground.stripe_glow),
            stripes: ground.stripes.map(|stripe| PackedStripe {
                across: stripe.across.clamp(metres!(-64), metres!(64)),
                width: near(stripe.width) as i16,
                blur: near(stripe.blur).max(0) as i16,
                strength: weight(stripe.strength.saturating_abs()) as i8 * stripe.strength.sign() as i8,
                kind: stripe.kind,
            }),
        };
    }

    /// Covers the whole of `rows`, which share their light, whatever the sides of the clip. Strips go from the
    /// bottom up, before any other shape that they meet.
    pub(crate) fn ground_strip(&mut self, rows: Range<i32>, strip: &GroundStrip) {
        let Some(mut bounds) = self.whole_bounds(0..i32::MAX, rows.clone()) else { return };
        (bounds.left, bounds.right) = (0, self.screen().width());
        let height = rows.end.saturating_sub(rows.start).clamp(1, 4);
        let [left, right] = strip.axis.map(|axis| self.sixteenths(axis).get());
        let most = self.screen().reach().to_bits() >> 12;
        let [far, near] = strip.scale.map(|scale| (scale.to_bits() >> 10).max(17).min(most));
        let packed = PackedStrip {
            unlit: self.exposed(strip.unlit),
            surround: [self.exposed(strip.surround[0]), self.exposed(strip.surround[1])],
            narrowing: (strip.narrowing.clamp(Metres::ZERO, metres!(4)).to_bits() >> 8) as i16,
            pool: self.exposed(strip.pool),
            axis: [(left + right) >> 1, ((right - left) / height).clamp(-0x7fff, 0x7fff)].map(Coordinate::new),
            scale: [(far + near) >> 1, (near - far).max(0) / height].map(Coordinate::new),
            inverse_spread: (((63 * 8) << 16) / strip.beam_spread.max(metres!(0.6)).to_bits() as u32) as u16,
            dashes: [weight(strip.dashes[0]), weight(strip.dashes[1])],
            beam: (strip.beam.to_bits() >> 8).clamp(0, 255) as u16,
        };
        // Its stripes are not in its record.
        let moving = core::mem::replace(&mut self.moving, true);
        if self.push(bounds, packed) {
            let covered = &mut self.backdrop.ground_rows;
            *covered = bounds.top..if covered.start == bounds.bottom { covered.end } else { bounds.bottom };
        }
        self.moving = moving;
    }
}

/// A strip made ready for sampling.
struct StripLighting<'a> {
    ground: &'a PackedGround,
    /// In quarter pixels.
    axis: i32,
    /// In 2¹⁴ths of a metre to the pixel.
    inverse_scale: i32,
    inverse_spread: u32,
    unlit: WidePixel,
    surround: [WidePixel; 2],
    half_width: i32,
    pool: Colour,
    beam: Colour,
}

impl StripLighting<'_> {
    #[inline(never)]
    fn at(&self, x: i32) -> WidePixel {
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
    fn finely_at_one(&self, x: i32, lighting: &StripLighting<'_>) -> WidePixel {
        WidePixel(self.finely_at(Plain.all(x), lighting).numbers()[0] as u32)
    }

    /// For large screens: samples about three times a metre or at every cell, and shades each pixel between.
    #[inline(always)]
    fn shade_finely<V: Vectors>(&self, vectors: V, patch: &mut Patch<'_>, lighting: &StripLighting<'_>) {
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
                    let x = (centre >> 4).clamp(-100, 4000);
                    let surface =
                        if patch.is_fine() { self.finely_at_one(x, lighting) } else { lighting.at(x.min(2048)) }
                            .colour();
                    let rise = (strength.unsigned_abs() << 12) / slant as u32;
                    let light = surface + surface;
                    let light = if stripe.kind == StripeKind::Yellow { (light + surface).under(YELLOW) } else { light };
                    (light + lighting.ground.stripe_glow, rise as i32)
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
                if is_fine {
                    let (columns, light) = (first - patch.origin..end - patch.origin, (strength > 0).then_some(light));
                    with_vectors!(patch.vectors, |vectors| coverage.paint_finely(vectors, row, columns, light));
                } else {
                    let pixels = &mut row[(first - patch.origin) as usize..(end - patch.origin) as usize];
                    if strength > 0 { coverage.brighten(pixels, light) } else { coverage.dim(pixels, first as usize) }
                }
            }
            start += drift;
        }
    }
}

/// As [`BELL`], out of 4,096, at a `distance` in 4,096ths of a metre.
#[inline(always)]
fn bell<V: Vectors>(distance: Lanes<V>, inverse_reach: u32) -> Lanes<V> {
    let per_length = (inverse_reach as i32 * 8192 / 63).max(1);
    let out = (distance.abs().min((1 << 28) / per_length) * per_length) >> 16;
    out.squared(12).taken_from(4096).squared(12)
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

    /// Dark stripes are wide, and the light under them is the same for each run of four pixels. Where the coverage
    /// hardly changes along a run either, it is dimmed once. The first of `pixels` is in `column`.
    #[inline(never)]
    fn dim(mut self, pixels: &mut [WidePixel], column: usize) {
        let (ragged, rest) = pixels.split_at_mut((column.wrapping_neg() % 4).min(pixels.len()));
        let (runs, last) = rest.as_chunks_mut::<4>();
        self.dim_each(ragged);
        let gentle = self.step <= 1 << 12;
        for run in runs {
            let plain = run[0];
            let least = self.rising.min(self.falling - 3 * self.step);
            if plain != run[1] || plain != run[2] || plain != run[3] {
                self.dim_each(run);
            } else if gentle || least >= self.most {
                let weight = ((least + self.step).min(self.most) + 2048).max(0) as u32 >> 12;
                *run = [plain.dimmed(OPAQUE - weight); 4];
                self.rising += 4 * self.step;
                self.falling -= 4 * self.step;
            } else {
                run.iter_mut().for_each(|pixel| *pixel = plain.dimmed(OPAQUE - self.next()));
            }
        }
        self.dim_each(last);
    }

    #[inline(never)]
    fn dim_each(&mut self, pixels: &mut [WidePixel]) {
        let mut coverage = *self;
        pixels.iter_mut().for_each(|pixel| *pixel = pixel.dimmed(OPAQUE - coverage.next()));
        *self = coverage;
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
    let shaded = &mut row.as_chunks_mut().0[skipped..skipped + cells];
    spread(shaded, edges);
    if scale < NARROW {
        refine(shaded, edges, left, lighting);
    }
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

/// Shades each cell from one of `edges` to the next.
#[inline(never)]
fn spread(cells: &mut [[WidePixel; CELL]], edges: &[WidePixel]) {
    let [mut a, ref ends @ ..] = *edges else { return };
    for (cell, &end) in cells.iter_mut().zip(ends) {
        let c = a.halfway(end);
        let runs: &mut [[WidePixel; 4]] = cell.as_chunks_mut().0;
        runs[0] = [a; 4];
        runs[1] = [a.halfway(c); 4];
        runs[2] = [c; 4];
        runs[3] = [c.halfway(end); 4];
        a = end;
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
