//! A lit, ruled floor in perspective, one row at a time.
//!
//! Light is worked out every 16 pixels and halved down to runs of four. Lines add more of the same
//! light, by how much of each pixel they cover, so they never crawl.

use super::{Shape, sixteenths, weight};
use crate::math::{Fraction, Metres, Pixels, Vec2};
use crate::raster::band::{CELL, Patch};
use crate::raster::colour::{Colour, OPAQUE, Pixel};
use crate::raster::list::Sketch;

/// Below this many 64ths of a pixel to the metre, the light changes too fast to be sampled sparsely.
const NARROW: u16 = 200;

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

/// A line along the floor.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub across: Metres,
    pub width: Metres,
    pub dashed: bool,
}

/// What all rows share. Places are measured to the right of the beam's axis, within ±64 m.
#[derive(Clone, Copy, Debug)]
pub struct Floor {
    /// Of the paving, and of the pool of light on it.
    pub middle: Metres,
    pub half_width: Metres,
    /// Beyond the paving.
    pub verge: Colour,
    pub beam: Colour,
    /// From the axis to each of the beam's two lobes.
    pub lobe: Metres,
    /// What lines show even in the dark.
    pub paint: Colour,
    pub lines: [Line; 8],
}

impl Floor {
    pub const EMPTY: Self = Self {
        middle: Metres::ZERO,
        half_width: Metres::ZERO,
        verge: Colour::BLACK,
        beam: Colour::BLACK,
        lobe: Metres::ZERO,
        paint: Colour::BLACK,
        lines: [Line { across: Metres::ZERO, width: Metres::ZERO, dashed: false }; 8],
    };
}

/// One row of the floor. Pairs are for its top edge and its bottom edge.
#[derive(Clone, Copy, Debug)]
pub struct FloorRow {
    pub axis: [Pixels; 2],
    pub pixels_per_metre: [Pixels; 2],
    /// The paving with no lamp on it.
    pub unlit: Colour,
    /// The light in the middle of the pool, which fades over 24 m.
    pub pool: Colour,
    pub beam: Fraction,
    /// How far each lobe reaches either way, from 0.6 m.
    pub beam_spread: Metres,
    /// How much of the row a dashed line is painted on.
    pub dash: Fraction,
}

#[derive(Clone, Copy, Debug)]
pub struct Strip {
    unlit: Colour,
    pool: Colour,
    /// In sixteenths of a pixel, and its change down the row.
    axis: [i16; 2],
    /// In 64ths of a pixel to the metre, and its change down the row.
    scale: [u16; 2],
    /// Steps of [`BELL`] to the metre, in halves.
    inverse_spread: u8,
    beam: u8,
    dash: u8,
}

impl Sketch<'_> {
    pub fn floor(&mut self, floor: Floor) {
        let near = |place: Metres| place.clamp(fx!(-64), fx!(64));
        self.backdrop.floor = Floor {
            middle: near(floor.middle),
            half_width: near(floor.half_width),
            verge: self.exposed(floor.verge),
            beam: self.exposed(floor.beam),
            lobe: near(floor.lobe),
            paint: self.exposed(floor.paint),
            lines: floor.lines.map(|line| Line { across: near(line.across), width: near(line.width), ..line }),
        };
    }

    /// Covers the whole of row `y`. Rows go from the bottom up, before any other shape that they meet.
    pub fn floor_row(&mut self, y: i32, row: &FloorRow) {
        let top = Pixels::saturating_from_num(y);
        let corners = (Vec2::new(Pixels::ZERO, top), Vec2::new(Pixels::MAX, top.saturating_add(Pixels::ONE)));
        let Some(bounds) = self.bounds(corners.0, corners.1) else { return };
        let [left, right] = row.axis.map(|axis| i32::from(sixteenths(axis)));
        let [far, near] = row.pixels_per_metre.map(|scale| (scale.to_bits() >> 10).clamp(17, 0xffff));
        let scale = (far + near) >> 1;
        let strip = Strip {
            unlit: self.exposed(row.unlit),
            pool: self.exposed(row.pool),
            axis: [((left + right) >> 1) as i16, (right - left).clamp(-0x7fff, 0x7fff) as i16],
            scale: [scale as u16, (near - far).max(0) as u16],
            inverse_spread: ((126 << 16) / row.beam_spread.max(fx!(0.6)).to_bits() as u32) as u8,
            beam: (row.beam.to_bits() >> 8).clamp(0, 255) as u8,
            dash: weight(row.dash),
        };
        if self.push(bounds, Shape::Strip(strip)) {
            let rows = &mut self.backdrop.floor_rows;
            *rows = bounds.top..if rows.start == bounds.bottom { rows.end } else { bounds.bottom };
        }
    }
}

/// A strip made ready for sampling. Places are in 256ths of a metre.
struct Lighting {
    axis: i32,
    /// In 2¹⁴ths of a metre to the pixel.
    inverse_scale: i32,
    middle: i32,
    half_width: i32,
    lobe: i32,
    inverse_spread: u32,
    unlit: Pixel,
    verge: Pixel,
    pool: Colour,
    beam: Colour,
    paint: Colour,
}

impl Lighting {
    #[inline(always)]
    fn at(&self, x: i32) -> Pixel {
        let across = ((x * 4 - self.axis) * self.inverse_scale) >> 8;
        let off_middle = (across - self.middle).abs();
        let (mut pixel, pool) = (self.unlit, (off_middle as usize * 21) >> 11);
        if pool >= BELL.len() && off_middle > self.half_width + 1024 {
            return self.verge;
        }
        if let Some(&share) = BELL.get(pool) {
            pixel = pixel.lit(self.pool.weighted(share.into()));
        }
        if let Some(&share) = BELL.get(((across.abs() - self.lobe).unsigned_abs() * self.inverse_spread) as usize >> 9)
        {
            pixel = pixel.lit(self.beam.weighted(share.into()));
        }
        let beyond = off_middle - self.half_width;
        if beyond > 0 {
            // The paving ends within a metre. The verge then catches a little light for three more.
            pixel = pixel.mixed(self.verge, (beyond >> 3).min(20 + (beyond >> 6)).min(OPAQUE as i32) as u32);
        }
        pixel
    }
}

impl Strip {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>, floor: &Floor) {
        let Some((_, row)) = patch.next_row() else { return };
        let lighting = Lighting {
            axis: i32::from(self.axis[0]) >> 2,
            inverse_scale: (1 << 20) / i32::from(self.scale[0]),
            middle: floor.middle.to_bits() >> 8,
            half_width: floor.half_width.to_bits() >> 8,
            lobe: floor.lobe.to_bits() >> 8,
            inverse_spread: self.inverse_spread.into(),
            unlit: Pixel::of(self.unlit),
            verge: Pixel::of(floor.verge),
            pool: self.pool,
            paint: floor.paint,
            beam: floor.beam.times(Fraction::from_bits(i32::from(self.beam) << 8)),
        };
        if self.scale[0] < NARROW {
            shade_closely(row, patch.origin, &lighting);
        } else {
            shade(row, patch.origin, &lighting);
        }
        for line in &floor.lines {
            let strength = if line.dashed { self.dash.into() } else { OPAQUE as i32 };
            if strength > 0 {
                self.rule(patch, row, line, strength, &lighting);
            }
        }
    }

    /// Lengths are in sixteenths of a pixel. A slanting line's coverage rises, holds and falls along the row.
    #[inline(always)]
    fn rule(&self, patch: &Patch<'_>, row: &mut [Pixel], line: &Line, strength: i32, lighting: &Lighting) {
        let scaled = |metres: Metres, scale: u16| ((metres.to_bits() >> 8) * i32::from(scale)) >> 10;
        let centre = i32::from(self.axis[0]) + scaled(line.across, self.scale[0]);
        let slant = (i32::from(self.axis[1]) + scaled(line.across, self.scale[1])).abs().max(16);
        let width = scaled(line.width, self.scale[0]);
        let (start, end) = (centre - (slant + width) / 2, centre + (slant + width) / 2);
        let (first, pixels) = patch.span(row, (start + 8) >> 4..(end + 8) >> 4);
        if pixels.is_empty() || width <= 0 {
            return;
        }
        let light = paint_light(lighting, (centre >> 4).clamp(-2048, 2048));
        let (most, rise) = (width.min(slant), (strength << 12) / slant);
        for (x, pixel) in (first..).zip(pixels) {
            let covered = (x * 16 + 8 - start).min(end - x * 16 - 8).clamp(0, most);
            *pixel = pixel.lit(light.weighted(((covered * rise + 2048) >> 12).min(OPAQUE as i32) as u32));
        }
    }
}

/// What paint reflects, over and above the paving.
#[inline(never)]
fn paint_light(lighting: &Lighting, x: i32) -> Colour {
    let paving = lighting.at(x).colour();
    paving + paving + lighting.paint
}

#[inline(never)]
fn shade(row: &mut [Pixel], origin: i32, lighting: &Lighting) {
    let (mut x, mut start) = (origin + 2, lighting.at(origin + 2));
    for cell in row.as_chunks_mut::<CELL>().0 {
        x += CELL as i32;
        let end = lighting.at(x);
        let half = start.halfway(end);
        for (run, pixel) in
            cell.as_chunks_mut::<4>().0.iter_mut().zip([start, start.halfway(half), half, half.halfway(end)])
        {
            [run[0], run[1], run[2], run[3]] = [pixel; 4];
        }
        start = end;
    }
}

#[inline(never)]
fn shade_closely(row: &mut [Pixel], origin: i32, lighting: &Lighting) {
    for (index, run) in row.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        [run[0], run[1], run[2], run[3]] = [lighting.at(origin + 4 * index as i32 + 2); 4];
    }
}
