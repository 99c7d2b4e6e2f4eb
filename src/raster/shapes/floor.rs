//! A lit, ruled floor in perspective, in strips of one to four rows.
//!
//! Light is worked out every 4 to 64 pixels and halved down to runs of four. Lines add more of the same
//! light, by how much of each pixel they cover, so they never crawl.

use core::ops::Range;

use super::{Shape, sixteenths, weight};
use crate::math::{Fraction, Metres, Pixels};
use crate::raster::band::{CELL, MOST_COLUMNS, Patch};
use crate::raster::colour::{Colour, OPAQUE, Pixel};
use crate::raster::list::Sketch;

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

/// A [`Floor`] as it is painted. Places are in 256ths of a metre.
#[derive(Debug)]
pub struct Ruling {
    middle: i32,
    half_width: i32,
    lobe: i32,
    verge: Colour,
    beam: Colour,
    paint: Colour,
    /// Each line's place, its width, and whether it is dashed.
    lines: [(i32, i32, bool); 8],
}

impl Ruling {
    pub const EMPTY: Self = Self {
        middle: 0,
        half_width: 0,
        lobe: 0,
        verge: Colour::BLACK,
        beam: Colour::BLACK,
        paint: Colour::BLACK,
        lines: [(0, 0, false); 8],
    };
}

/// One strip of the floor. Pairs are for its top edge and its bottom edge.
#[derive(Clone, Copy, Debug)]
pub struct FloorStrip {
    pub axis: [Pixels; 2],
    pub pixels_per_metre: [Pixels; 2],
    /// The paving with no lamp on it.
    pub unlit: Colour,
    /// The light in the middle of the pool, which fades over 24 m.
    pub pool: Colour,
    pub beam: Fraction,
    /// How far each lobe reaches either way, from 0.6 m.
    pub beam_spread: Metres,
    /// How much of the strip a dashed line is painted on.
    pub dash: Fraction,
}

#[derive(Clone, Copy, Debug)]
pub struct Strip {
    unlit: Colour,
    pool: Colour,
    /// In sixteenths of a pixel halfway down, and its change from row to row.
    axis: [i16; 2],
    /// In 64ths of a pixel to the metre, likewise.
    scale: [u16; 2],
    /// Steps of [`BELL`] to the metre, in halves.
    inverse_spread: u8,
    /// The low bits of twice its middle row.
    middle: u8,
    beam: u8,
    dash: u8,
}

impl Sketch<'_> {
    pub fn floor(&mut self, floor: Floor) {
        let near = |place: Metres| place.clamp(fx!(-64), fx!(64)).to_bits() >> 8;
        self.backdrop.floor = Ruling {
            middle: near(floor.middle),
            half_width: near(floor.half_width),
            verge: self.exposed(floor.verge),
            beam: self.exposed(floor.beam),
            lobe: near(floor.lobe),
            paint: self.exposed(floor.paint),
            lines: floor.lines.map(|line| (near(line.across), near(line.width), line.dashed)),
        };
    }

    /// Covers the whole of `rows`, which share their light. Strips go from the bottom up, before any other shape that they meet.
    pub fn floor_strip(&mut self, rows: Range<i32>, row: &FloorStrip) {
        let Some(bounds) = self.whole_bounds(0..i32::MAX, rows.clone()) else { return };
        let (top, bottom) = (bounds.rows.start(), bounds.rows.end());
        let height = rows.end.saturating_sub(rows.start).clamp(1, 4);
        let [left, right] = row.axis.map(|axis| i32::from(sixteenths(axis)));
        let [far, near] = row.pixels_per_metre.map(|scale| (scale.to_bits() >> 10).clamp(17, 0xffff));
        let scale = (far + near) >> 1;
        let strip = Strip {
            unlit: self.exposed(row.unlit),
            pool: self.exposed(row.pool),
            axis: [((left + right) >> 1) as i16, ((right - left) / height).clamp(-0x7fff, 0x7fff) as i16],
            scale: [scale as u16, ((near - far).max(0) / height) as u16],
            middle: (top + bottom) as u8,
            inverse_spread: ((126 << 16) / row.beam_spread.max(fx!(0.6)).to_bits() as u32) as u8,
            beam: (row.beam.to_bits() >> 8).clamp(0, 255) as u8,
            dash: weight(row.dash),
        };
        if self.push(bounds, Shape::Strip(strip)) {
            let rows = &mut self.backdrop.floor_rows;
            *rows = top..if rows.start == bottom { rows.end } else { bottom };
        }
    }
}

/// A strip made ready for sampling.
struct Lighting<'a> {
    floor: &'a Ruling,
    /// In quarter pixels.
    axis: i32,
    /// In 2¹⁴ths of a metre to the pixel.
    inverse_scale: i32,
    inverse_spread: u32,
    unlit: Pixel,
    pool: Colour,
    beam: Colour,
}

impl Lighting<'_> {
    #[inline(never)]
    fn at(&self, x: i32) -> Pixel {
        let across = ((x * 4 - self.axis) * self.inverse_scale) >> 8;
        let off_middle = (across - self.floor.middle).abs();
        let beyond = off_middle - self.floor.half_width;
        if beyond >= 768 {
            return Pixel::of(self.floor.verge);
        }
        let mut pixel = self.unlit;
        if let Some(&share) = BELL.get((off_middle as usize * 21) >> 11) {
            pixel = pixel.lit(self.pool.weighted(share.into()));
        }
        let off_lobe = (across.abs() - self.floor.lobe).unsigned_abs();
        if let Some(&share) = BELL.get((off_lobe * self.inverse_spread) as usize >> 9) {
            pixel = pixel.lit(self.beam.weighted(share.into()));
        }
        if beyond > 0 {
            // The paving ends within a metre. The verge then catches a little light for two more.
            pixel = pixel.mixed(Pixel::of(self.floor.verge), (beyond >> 3).min(20 + (beyond >> 6)) as u32);
        }
        pixel
    }
}

impl Strip {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>, floor: &Ruling) {
        let lighting = &Lighting {
            floor,
            axis: i32::from(self.axis[0]) >> 2,
            inverse_scale: ((1 << 20) / u32::from(self.scale[0])) as i32,
            inverse_spread: self.inverse_spread.into(),
            unlit: Pixel::of(self.unlit),
            pool: self.pool,
            beam: floor.beam.times(Fraction::from_bits(i32::from(self.beam) << 8)),
        };
        shade(patch, lighting, self.scale[0]);
        for &(across, width, dashed) in &floor.lines {
            let strength = if dashed { self.dash } else { OPAQUE as u8 };
            // In sixteenths of a pixel. No line reaches as far as 100 pixels from its middle.
            let centre = i32::from(self.axis[0]) + ((across * i32::from(self.scale[0])) >> 10);
            if strength > 0 && width > 0 && centre > patch.left * 16 - 1600 && centre < patch.right * 16 + 1600 {
                self.rule(patch, lighting, centre, [across, width], strength);
            }
        }
    }

    #[inline(never)]
    fn rule(
        &self,
        patch: &mut Patch<'_>,
        lighting: &Lighting<'_>,
        centre: i32,
        [across, width]: [i32; 2],
        strength: u8,
    ) {
        let drift = (i32::from(self.axis[1]) + ((across * i32::from(self.scale[1])) >> 10)).clamp(-400, 400);
        let (slant, width) = (drift.abs().max(16), ((width * i32::from(self.scale[0])) >> 10).clamp(0, 1500));
        let below = ((2 * patch.top + 1) as u8).wrapping_sub(self.middle) as i8;
        let mut start = centre + ((drift * i32::from(below) - slant - width) >> 1);
        let mut paint = None;
        for index in 0..patch.rows.len() {
            let (first, end) =
                (((start + 8) >> 4).max(patch.left), ((start + slant + width + 8) >> 4).min(patch.right));
            if first < end {
                let (light, rise) = *paint.get_or_insert_with(|| {
                    // Paint sends back three times what the paving does.
                    let paving = lighting.at((centre >> 4).clamp(-100, 2048)).colour();
                    (paving + paving + lighting.floor.paint, ((u32::from(strength) << 12) / slant as u32) as i32)
                });
                let pixels = &mut patch.rows[index][(first - patch.origin) as usize..(end - patch.origin) as usize];
                let risen = first * 16 + 8 - start;
                stroke(
                    pixels,
                    light,
                    [risen * rise, (slant + width - risen) * rise],
                    rise * 16,
                    width.min(slant) * rise,
                );
            }
            start += drift;
        }
    }
}

/// A slanting line's coverage rises, holds at `most` and falls along the row. All are out of `OPAQUE << 12`.
#[inline(never)]
fn stroke(pixels: &mut [Pixel], light: Colour, [mut rising, mut falling]: [i32; 2], step: i32, most: i32) {
    for pixel in pixels {
        *pixel = pixel.lit(light.weighted((rising.min(falling).min(most) + 2048) as u32 >> 12));
        (rising, falling) = (rising + step, falling - step);
    }
}

/// Covers the patch's cells. Light is sampled on a grid that is fixed to the screen.
#[inline(never)]
fn shade(patch: &mut Patch<'_>, lighting: &Lighting<'_>, scale: u16) {
    let step: usize = 1 << (u32::from(scale > WIDE) + u32::from(scale > 3 * WIDE));
    let (first, cells) = ((patch.origin as usize / CELL) & (step - 1), patch.columns().end.div_ceil(CELL));
    let mut edges = [Pixel::UNSET; EDGES];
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
fn sample(edges: &mut [Pixel], left: i32, step: usize, lighting: &Lighting<'_>) {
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
fn spread(cells: &mut [[Pixel; CELL]], edges: &[Pixel]) {
    let [mut a, ref ends @ ..] = *edges else { return };
    for (cell, &end) in cells.iter_mut().zip(ends) {
        let c = a.halfway(end);
        let runs: &mut [[Pixel; 4]] = cell.as_chunks_mut().0;
        (runs[0], runs[1]) = ([a; 4], [a.halfway(c); 4]);
        (runs[2], runs[3], a) = ([c; 4], [c.halfway(end); 4], end);
    }
}

/// Samples every run of those cells whose edges differ.
#[inline(never)]
fn refine(cells: &mut [[Pixel; CELL]], edges: &[Pixel], origin: i32, lighting: &Lighting<'_>) {
    for (index, _) in edges.array_windows().enumerate().filter(|(_, [start, end])| start != end) {
        for (run, pixels) in (0..).zip(cells[index].as_chunks_mut::<4>().0).skip(1) {
            *pixels = [lighting.at(origin + (index * CELL) as i32 + 4 * run + 2); 4];
        }
    }
}
