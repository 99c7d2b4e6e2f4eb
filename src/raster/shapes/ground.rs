//! A lit, striped plane in perspective, in strips of one to four rows.
//!
//! Light is worked out every 4 to 64 pixels and halved down to runs of four. Stripes brighten or dim
//! it by how much of each pixel they cover, so they never crawl.

use core::ops::Range;

use super::{Shape, sixteenths, weight};
use crate::math::units::{Metres, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Fraction};
use crate::raster::band::{CELL, MOST_COLUMNS, Patch, Span};
use crate::raster::colour::{Colour, OPAQUE, WidePixel};
use crate::raster::list::Sketch;

const STRIPES: usize = 12;

/// Below this many 64ths of a pixel to the metre, the light changes too fast to be sampled sparsely.
const NARROW: u16 = 160;
/// Above this, it changes so slowly that every other cell will do; and at three times this, every fourth.
const WIDE: u16 = 800;

/// The edges of a band's cells, and those out to the samples on either side of it.
const EDGES: usize = MOST_COLUMNS / CELL + 5;

/// `(1 − x²)²` out of [`OPAQUE`], reaching nothing at 63.
static BELL: [u8; 64] = {
    let mut bell = [0; 64];
    let mut index = 0;
    while index < 64 {
        let inside = 63 * 63 - index * index;
        bell[index] = ((inside * inside * OPAQUE as usize + 63usize.pow(4) / 2) / 63usize.pow(4)) as u8;
        index += 1;
    }
    bell
};

/// A line that runs away along the ground.
#[derive(Clone, Copy, Debug)]
pub struct Stripe {
    pub across: Metres,
    pub width: Metres,
    /// The width over which each edge fades.
    pub blur: Metres,
    /// At 1 it is three times as bright as the surface, and at −1 it is black.
    pub strength: Fixed,
    /// Whether each strip's [`GroundStrip::dash`] weakens it.
    pub dashed: bool,
}

impl Stripe {
    /// Draws nothing.
    pub const NONE: Self =
        Self { across: Metres::ZERO, width: Metres::ZERO, blur: Metres::ZERO, strength: Fixed::ZERO, dashed: false };
}

/// What all strips share. Places are measured to the right of their axis, within ±64 m.
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    /// Of the lit surface, and of the pool of light on it.
    pub middle: Metres,
    pub half_width: Metres,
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
    /// What lies on either side of the surface.
    pub surround: Colour,
    /// The light in the middle of the pool.
    pub pool: Colour,
    pub beam: Fraction,
    /// How far each lobe reaches either way, from 0.6 m.
    pub beam_spread: Metres,
    /// How much of the strip a dashed stripe is painted on.
    pub dash: Fraction,
}

/// A [`Stripe`] as it is painted. Lengths are in 256ths of a metre.
#[derive(Clone, Copy, Debug)]
struct PackedStripe {
    across: i16,
    width: i16,
    blur: i16,
    /// Out of [`OPAQUE`], either way.
    strength: i8,
    dashed: bool,
}

/// A [`Ground`] as it is painted. Lengths are in 256ths of a metre.
#[derive(Debug)]
pub struct PackedGround {
    middle: i32,
    half_width: i32,
    /// Steps of [`BELL`] to the metre, in eighths.
    inverse_pool_reach: u32,
    lobe: i32,
    beam: Colour,
    stripe_glow: Colour,
    stripes: [PackedStripe; STRIPES],
    pub untyped_surround: Colour, // UNTYPED
}

impl PackedGround {
    pub const EMPTY: Self = Self {
        middle: 0,
        half_width: 0,
        inverse_pool_reach: 0,
        lobe: 0,
        beam: Colour::BLACK,
        stripe_glow: Colour::BLACK,
        stripes: [PackedStripe { across: 0, width: 0, blur: 0, strength: 0, dashed: false }; STRIPES],
        untyped_surround: Colour::BLACK, // UNTYPED
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Strip {
    unlit: Colour,
    surround: Colour,
    pool: Colour,
    /// In sixteenths of a pixel halfway down, and its change from row to row.
    axis: [i16; 2],
    /// In 64ths of a pixel to the metre, likewise.
    scale: [u16; 2],
}

/// The rest of a [`Strip`], apart so that it can share a word with the entry's tag.
#[derive(Clone, Copy, Debug)]
pub struct Levels {
    /// Steps of [`BELL`] to the metre, in halves.
    inverse_spread: u8,
    beam: u8,
    dash: u8,
}

impl Sketch<'_> {
    pub fn ground(&mut self, ground: &Ground) {
        let near = |place: Metres| place.clamp(metres!(-64), metres!(64)).to_bits() >> 8;
        self.backdrop.ground = PackedGround {
            middle: near(ground.middle),
            half_width: near(ground.half_width),
            inverse_pool_reach: (63 << 11) / near(ground.pool_reach.max(metres!(4))) as u32,
            beam: self.exposed(ground.beam),
            lobe: near(ground.lobe),
            stripe_glow: self.exposed(ground.stripe_glow),
            stripes: ground.stripes.map(|stripe| PackedStripe {
                across: near(stripe.across) as i16,
                width: near(stripe.width) as i16,
                blur: near(stripe.blur).max(0) as i16,
                strength: weight(stripe.strength.saturating_abs()) as i8 * stripe.strength.sign() as i8,
                dashed: stripe.dashed,
            }),
            untyped_surround: Colour::BLACK, // UNTYPED
        };
    }

    /// Covers the whole of `rows`, which share their light, whatever the sides of the clip. Strips go from the
    /// bottom up, before any other shape that they meet.
    pub fn ground_strip(&mut self, rows: Range<i32>, strip: &GroundStrip) {
        let Some(mut bounds) = self.whole_bounds(0..i32::MAX, rows.clone()) else { return };
        bounds.columns = Span::new(0, self.screen().width());
        let height = rows.end.saturating_sub(rows.start).clamp(1, 4);
        let [left, right] = strip.axis.map(|axis| i32::from(sixteenths(axis)));
        let [far, near] = strip.scale.map(|scale| (scale.to_bits() >> 10).clamp(17, 0xffff));
        let packed = Strip {
            unlit: self.exposed(strip.unlit),
            surround: self.exposed(strip.surround),
            pool: self.exposed(strip.pool),
            axis: [((left + right) >> 1) as i16, ((right - left) / height).clamp(-0x7fff, 0x7fff) as i16],
            scale: [((far + near) >> 1) as u16, ((near - far).max(0) / height) as u16],
        };
        let levels = Levels {
            inverse_spread: ((126 << 16) / strip.beam_spread.max(metres!(0.6)).to_bits() as u32) as u8,
            beam: (strip.beam.to_bits() >> 8).clamp(0, 255) as u8,
            dash: weight(strip.dash),
        };
        if self.push(bounds, Shape::Strip(packed, levels)) {
            let covered = &mut self.backdrop.ground_rows;
            let joins = covered.start == bounds.rows.end();
            *covered = bounds.rows.start()..if joins { covered.end } else { bounds.rows.end() };
        }
    }
}

/// A strip made ready for sampling.
struct Lighting<'a> {
    ground: &'a PackedGround,
    /// In quarter pixels.
    axis: i32,
    /// In 2¹⁴ths of a metre to the pixel.
    inverse_scale: i32,
    inverse_spread: u32,
    unlit: WidePixel,
    surround: WidePixel,
    pool: Colour,
    beam: Colour,
}

impl Lighting<'_> {
    #[inline(never)]
    fn at(&self, x: i32) -> WidePixel {
        let across = ((x * 4 - self.axis) * self.inverse_scale) >> 8;
        let off_middle = (across - self.ground.middle).abs();
        let beyond = off_middle - self.ground.half_width;
        if beyond >= 768 {
            return self.surround;
        }
        let mut pixel = self.unlit;
        if let Some(&share) = BELL.get((off_middle as u32 * self.ground.inverse_pool_reach) as usize >> 11) {
            pixel = pixel.lit(self.pool.weighted(share.into()));
        }
        let off_lobe = (across.abs() - self.ground.lobe).unsigned_abs();
        if let Some(&share) = BELL.get((off_lobe * self.inverse_spread) as usize >> 9) {
            pixel = pixel.lit(self.beam.weighted(share.into()));
        }
        if beyond > 0 {
            // The surface ends within a metre. Its surround then catches a little light for two more.
            pixel = pixel.mixed(self.surround, (beyond >> 3).min(20 + (beyond >> 6)) as u32);
        }
        pixel
    }
}

impl Strip {
    #[inline(never)]
    pub fn paint(&self, levels: Levels, patch: &mut Patch<'_>, rows: Span, ground: &PackedGround) {
        let lighting = &Lighting {
            ground,
            axis: i32::from(self.axis[0]) >> 2,
            inverse_scale: ((1 << 20) / u32::from(self.scale[0])) as i32,
            inverse_spread: levels.inverse_spread.into(),
            unlit: WidePixel::of(self.unlit),
            surround: WidePixel::of(self.surround),
            pool: self.pool,
            beam: ground.beam.times(Fraction::from_bits(i32::from(levels.beam) << 8)),
        };
        shade(patch, lighting, self.scale[0]);
        let half_rows_down = 2 * patch.top + 1 - rows.start() - rows.end();
        for stripe in ground.stripes.iter().filter(|stripe| stripe.width > 0) {
            let dash = if stripe.dashed { levels.dash.into() } else { OPAQUE as i32 };
            let strength = (i32::from(stripe.strength) * dash) >> 5;
            if strength != 0 {
                self.paint_stripe(patch, lighting, stripe, strength, half_rows_down);
            }
        }
    }

    /// Lengths are in sixteenths of a pixel. `half_rows_down` is from the strip's middle to the patch's first row.
    #[inline(never)]
    fn paint_stripe(
        &self,
        patch: &mut Patch<'_>,
        lighting: &Lighting<'_>,
        stripe: &PackedStripe,
        strength: i32,
        half_rows_down: i32,
    ) {
        let scaled = |length: i16, scale: u16| (i32::from(length) * i32::from(scale)) >> 10;
        let centre = i32::from(self.axis[0]) + scaled(stripe.across, self.scale[0]);
        let drift = (i32::from(self.axis[1]) + scaled(stripe.across, self.scale[1])).clamp(-400, 400);
        let slant = drift.abs().max(16) + scaled(stripe.blur, self.scale[0]).min(4000);
        let width = scaled(stripe.width, self.scale[0]).min(16_000);
        let mut start = centre + ((drift * half_rows_down - slant - width) >> 1);
        let mut prepared = None;
        for index in 0..patch.rows.len() {
            let first = ((start + 8) >> 4).max(patch.left);
            let end = ((start + slant + width + 8) >> 4).min(patch.right);
            if first < end {
                let (light, rise) = *prepared.get_or_insert_with(|| {
                    let surface = lighting.at((centre >> 4).clamp(-100, 2048)).colour();
                    let rise = (strength.unsigned_abs() << 12) / slant as u32;
                    (surface + surface + lighting.ground.stripe_glow, rise as i32)
                });
                let pixels = &mut patch.rows[index][(first - patch.origin) as usize..(end - patch.origin) as usize];
                let risen = first * 16 + 8 - start;
                let coverage = Coverage {
                    rising: risen * rise,
                    falling: (slant + width - risen) * rise,
                    step: rise * 16,
                    most: width.min(slant) * rise,
                };
                if strength > 0 { coverage.brighten(pixels, light) } else { coverage.dim(pixels) }
            }
            start += drift;
        }
    }
}

/// Along a row, a stripe's coverage rises, holds at `most` and falls. All are out of `OPAQUE << 12`.
struct Coverage {
    rising: i32,
    falling: i32,
    step: i32,
    most: i32,
}

impl Coverage {
    #[inline(always)]
    fn next(&mut self) -> u32 {
        let weight = (self.rising.min(self.falling).min(self.most) + 2048) as u32 >> 12;
        self.rising += self.step;
        self.falling -= self.step;
        weight
    }

    #[inline(never)]
    fn brighten(mut self, pixels: &mut [WidePixel], light: Colour) {
        pixels.iter_mut().for_each(|pixel| *pixel = pixel.lit(light.weighted(self.next())));
    }

    #[inline(never)]
    fn dim(mut self, pixels: &mut [WidePixel]) {
        pixels.iter_mut().for_each(|pixel| *pixel = pixel.dimmed(OPAQUE - self.next()));
    }
}

/// Covers the patch's cells. Light is sampled on a grid that is fixed to the screen.
#[inline(never)]
fn shade(patch: &mut Patch<'_>, lighting: &Lighting<'_>, scale: u16) {
    let step: usize = 1 << (u32::from(scale > WIDE) + u32::from(scale > 3 * WIDE));
    let (first, cells) = ((patch.origin as usize / CELL) & (step - 1), patch.columns().end.div_ceil(CELL));
    let mut edges = [WidePixel::UNSET; EDGES];
    let edges = &mut edges[..=(first + cells + step - 1) & !(step - 1)];
    sample(edges, patch.origin - (first * CELL) as i32, step, lighting);
    let edges = &edges[first..=first + cells];
    for row in &mut *patch.rows {
        let cells = &mut row.as_chunks_mut().0[..cells];
        spread(cells, edges);
        if scale < NARROW {
            refine(cells, edges, patch.origin, lighting);
        }
    }
}

/// Works out every `step`th of `edges`, of which the first is at column `left`, and halves its way to the others.
#[inline(never)]
fn sample(edges: &mut [WidePixel], left: i32, step: usize, lighting: &Lighting<'_>) {
    let mut index = 0;
    while index < edges.len() {
        edges[index] = lighting.at(left + (index * CELL) as i32 + 2);
        index += step;
    }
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
        (runs[0], runs[1]) = ([a; 4], [a.halfway(c); 4]);
        (runs[2], runs[3], a) = ([c; 4], [c.halfway(end); 4], end);
    }
}

/// Samples every run of those cells whose edges differ.
#[inline(never)]
fn refine(cells: &mut [[WidePixel; CELL]], edges: &[WidePixel], origin: i32, lighting: &Lighting<'_>) {
    for (index, _) in edges.array_windows().enumerate().filter(|(_, [start, end])| start != end) {
        for (run, pixels) in (0..).zip(cells[index].as_chunks_mut::<4>().0).skip(1) {
            *pixels = [lighting.at(origin + (index * CELL) as i32 + 4 * run + 2); 4];
        }
    }
}
