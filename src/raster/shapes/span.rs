//! Runs of pixels between two smooth edges, of which every solid shape is made.

use core::ops::Range;

use crate::math::Fraction;
use crate::raster::band::{MOST_COLUMNS, Patch, Row, fill, fill_inline};
use crate::raster::colour::{Colour, OPAQUE, Veil, WidePixel};
use crate::raster::coordinate::Coordinate;

/// A side that moves less than this across a row, in 2¹⁶ths of a pixel, is taken to be upright in it.
const STEEP: i32 = 3 << 15;

/// Rows between two straight sides. Places are in 2¹⁶ths of a pixel from the start of a row.
pub struct Trapezoid {
    /// Where each side is halfway down the first row.
    pub sides: [i32; 2],
    /// How far each side moves from one row to the next.
    pub steps: [i32; 2],
    /// The columns that may be touched.
    pub clip: [i32; 2],
    pub colour: WidePixel,
    /// Out of [`OPAQUE`].
    pub weight: i32,
}

impl Trapezoid {
    /// Its first row has its sides at `above` on its top edge and `below` on its bottom edge, on the screen.
    #[inline(always)]
    pub fn between(patch: &Patch<'_>, above: [i32; 2], below: [i32; 2], colour: WidePixel, weight: i32) -> Self {
        let origin = patch.origin << 16;
        Self {
            sides: [((above[0] + below[0]) >> 1) - origin, ((above[1] + below[1]) >> 1) - origin],
            steps: [below[0] - above[0], below[1] - above[1]],
            clip: [patch.left - patch.origin, patch.right - patch.origin],
            colour,
            weight,
        }
    }

    #[inline(always)]
    pub fn paint(&self, rows: &mut [Row]) {
        if self.steps[0].abs().max(self.steps[1].abs()) <= STEEP {
            self.paint_steep(rows);
        } else {
            self.paint_slanting(rows);
        }
    }

    /// Hands over each row with its two sides, clipped and in 256ths of a pixel, if anything lies between them.
    #[inline(always)]
    fn for_each_run(&self, rows: &mut [Row], mut paint: impl FnMut(&mut Row, u32, u32)) {
        let mut sides = self.sides;
        for row in rows {
            let left = (sides[0] >> 8).max(self.clip[0] << 8);
            let right = (sides[1] >> 8).min(self.clip[1] << 8);
            if left < right {
                paint(row, left as u32, right as u32);
            }
            sides = [sides[0] + self.steps[0], sides[1] + self.steps[1]];
        }
    }

    /// Adds its colour as light. That is faint, so each side is smoothed over only one pixel.
    #[inline(never)]
    pub fn add(&self, rows: &mut [Row]) {
        let light: Colour = self.colour.colour().weighted(self.weight as u32);
        self.for_each_run(rows, |row, left, right| {
            let inside = smooth_ends(row, left, right, |pixel, share| pixel.lit(light.weighted((share + 4) >> 3)));
            if !inside.is_empty() {
                add_to_all(inside, light);
            }
        });
    }

    /// Each side covers part of only one pixel.
    #[inline(never)]
    pub fn paint_steep(&self, rows: &mut [Row]) {
        if self.steps == [0; 2] && rows.len() > 1 {
            let left = (self.sides[0] >> 8).max(self.clip[0] << 8);
            let right = (self.sides[1] >> 8).min(self.clip[1] << 8);
            if left < right {
                cover_rows(rows, [left as u32, right as u32], self.colour, self.weight as u32);
            }
            return;
        }
        self.for_each_run(rows, |row, left, right| cover_between(row, left, right, self.colour, self.weight as u32));
    }

    #[inline(never)]
    pub fn paint_slanting(&self, rows: &mut [Row]) {
        let (mut enters, mut leaves) = (self.crossing(0), self.crossing(1));
        let clip = |place: i32| (place >> 16).max(self.clip[0]).min(self.clip[1]);
        for row in rows {
            // Between these columns, coverage changes evenly: it rises, then holds or drifts, then falls.
            let (start, risen) = (clip(enters.start), clip(enters.start + enters.width));
            let (falls, end) = (clip(leaves.start), clip(leaves.start + leaves.width));
            let (inside, outside) = (risen.min(falls).max(start), risen.max(falls).min(end).max(start));
            if start < inside {
                feather(&mut row[start as usize..inside as usize], self.colour, enters.weight_at(start), enters.rise);
            }
            if inside < outside {
                let pixels = &mut row[inside as usize..outside as usize];
                if risen < falls {
                    cover(pixels, self.colour, self.weight as u32);
                } else {
                    let weight = enters.weight_at(inside) - leaves.weight_at(inside);
                    feather(pixels, self.colour, weight, enters.rise - leaves.rise);
                }
            }
            if outside < end {
                let weight = (self.weight << 16) - leaves.weight_at(outside);
                feather(&mut row[outside as usize..end as usize], self.colour, weight, -leaves.rise);
            }
            (enters.start, leaves.start) = (enters.start + self.steps[0], leaves.start + self.steps[1]);
        }
    }

    #[inline(always)]
    fn crossing(&self, side: usize) -> EdgeCrossing {
        let width = self.steps[side].abs().max(1 << 16);
        let rise = if width == 1 << 16 { 1 << 16 } else { ((1 << 24) / (width as u32 >> 8).max(256)) as i32 };
        EdgeCrossing { start: self.sides[side] - (width >> 1) + 0x8000, width, rise: rise * self.weight }
    }
}

/// The stretch of a row over which a side crosses it. Cutting off either end's fraction gives its column.
struct EdgeCrossing {
    start: i32,
    width: i32,
    /// How much more of each pixel is to the right of the side than of the last, out of `OPAQUE << 16`.
    rise: i32,
}

impl EdgeCrossing {
    #[inline(always)]
    fn weight_at(&self, column: i32) -> i32 {
        let first = (self.rise * (256 - (self.start >> 8 & 255))) >> 8;
        first + (column - (self.start >> 16)) * self.rise
    }
}

/// Covers each pixel by `weight`, out of `OPAQUE << 16`, which changes by `rise` from one to the next.
#[inline(never)]
fn feather(pixels: &mut [WidePixel], with: WidePixel, weight: i32, rise: i32) {
    let mut weight = weight + 0x8000;
    for pixel in pixels {
        if weight >= 1 << 16 {
            *pixel = pixel.mixed(with, weight as u32 >> 16);
        }
        weight += rise;
    }
}

/// Covers `pixels` by `weight` out of [`OPAQUE`].
#[inline(always)]
pub fn cover(pixels: &mut [WidePixel], with: WidePixel, weight: u32) {
    if weight >= OPAQUE { fill(pixels, with) } else { veil(pixels, with, weight) }
}

/// The pixels that lie wholly or partly between two places, in 256ths of a pixel.
#[inline(always)]
fn run_of(row: &mut Row, left: u32, right: u32) -> &mut [WidePixel] {
    row.get_mut(left as usize >> 8..(right as usize + 255) >> 8).unwrap_or_default()
}

/// As [`cover`], between two places in 256ths of a pixel.
#[inline(always)]
pub fn cover_between(row: &mut Row, left: u32, right: u32, with: WidePixel, weight: u32) {
    if weight >= OPAQUE { fill_between(row, left, right, with) } else { veil_between(row, left, right, with, weight) }
}

#[inline(never)]
fn fill_between(row: &mut Row, left: u32, right: u32, with: WidePixel) {
    let inside = smooth_ends(row, left, right, |pixel, share| pixel.mixed(with, (share + 4) >> 3));
    fill_inline(inside, with);
}

#[inline(never)]
fn veil_between(row: &mut Row, left: u32, right: u32, with: WidePixel, weight: u32) {
    let inside = smooth_ends(row, left, right, |pixel, share| pixel.mixed(with, (weight * share + 128) >> 8));
    if !inside.is_empty() {
        veil(inside, with, weight);
    }
}

/// Has `part` paint the pixels at the ends of a run, given how many 256ths of each it covers. Returns those between.
#[inline(always)]
fn smooth_ends(row: &mut Row, left: u32, right: u32, part: impl Fn(WidePixel, u32) -> WidePixel) -> &mut [WidePixel] {
    let [first, rest @ ..] = run_of(row, left, right) else { return &mut [] };
    *first = part(*first, ((left | 255) + 1).min(right) - left);
    let [inside @ .., last] = rest else { return &mut [] };
    *last = part(*last, ((right - 1) & 255) + 1);
    inside
}

/// As [`cover_between`] in each of `rows`. Going down the two edges first leaves less to do in each row.
#[inline(never)]
pub fn cover_rows(rows: &mut [Row], [left, right]: [u32; 2], with: WidePixel, weight: u32) {
    let inside = (left as usize + 255) >> 8..right as usize >> 8;
    let mut edge = |column: u32, share: u32| veil_column(rows, column as usize >> 8, with, (weight * share + 128) >> 8);
    if inside.start > inside.end {
        return edge(left, right - left);
    }
    if left & 255 != 0 {
        edge(left, 256 - (left & 255));
    }
    if right & 255 != 0 {
        edge(right, right & 255);
    }
    if !inside.is_empty() && inside.end <= MOST_COLUMNS {
        rows.iter_mut().for_each(|row| cover(&mut row[inside.clone()], with, weight));
    }
}

#[inline(never)]
fn veil_column(rows: &mut [Row], column: usize, with: WidePixel, weight: u32) {
    if column < MOST_COLUMNS {
        let veil = Veil::new(with, weight);
        rows.iter_mut().for_each(|row| row[column] = veil.over(row[column]));
    }
}

#[inline(never)]
fn veil(pixels: &mut [WidePixel], with: WidePixel, weight: u32) {
    let veil = Veil::new(with, weight);
    pixels.iter_mut().for_each(|pixel| *pixel = veil.over(*pixel));
}

#[inline(never)]
fn add_to_all(pixels: &mut [WidePixel], light: Colour) {
    let (fours, rest) = pixels.as_chunks_mut::<4>();
    fours.iter_mut().for_each(|four| four.iter_mut().for_each(|pixel| *pixel = pixel.lit(light)));
    rest.iter_mut().for_each(|pixel| *pixel = pixel.lit(light));
}

/// How many sixteenths of row or column `pixel` lie between `from` and `to`, which are in sixteenths.
#[inline(always)]
pub fn overlap(pixel: i32, from: Coordinate, to: Coordinate) -> i32 {
    (to.get().min(pixel * 16 + 16) - from.get().max(pixel * 16)).max(0)
}

/// The rows or columns that lie wholly between `from` and `to`, which are in sixteenths.
#[inline(always)]
pub fn whole_pixels(from: Coordinate, to: Coordinate) -> Range<i32> {
    (from.get() + 15) >> 4..to.get() >> 4
}

/// A colour that changes from the top of a shape to its bottom.
pub struct Shading {
    ends: [WidePixel; 2],
}

impl Shading {
    #[inline(always)]
    pub fn new([top, bottom]: [Colour; 2]) -> Self {
        Self { ends: [WidePixel::of(top), WidePixel::of(bottom)] }
    }

    /// How many rows can share a colour, as a power of two. `inverse_height` is 2²² over the height in pixels, or
    /// zero if the colour does not change.
    #[inline(always)]
    pub fn rows_alike(inverse_height: u32, patch: &Patch<'_>) -> i32 {
        match inverse_height {
            0 => 1 << 12,
            _ if patch.is_fine() => 1,
            1..0x2_0000 => 4,
            0x2_0000..0x8_0000 => 2,
            _ => 1,
        }
    }

    /// The colour `down` 1,024ths of the way to the bottom. See [`Patch::is_fine`] for `fine`.
    #[inline(always)]
    pub fn at(&self, down: u32, fine: bool) -> WidePixel {
        let [top, bottom] = self.ends;
        if top == bottom {
            top
        } else if fine {
            WidePixel::of(top.colour().lerp(bottom.colour(), Fraction::from_bits((down << 6) as i32)))
        } else {
            self.mix(down)
        }
    }

    #[inline(never)]
    fn mix(&self, down: u32) -> WidePixel {
        self.ends[0].mixed(self.ends[1], ((down + 16) >> 5).min(OPAQUE))
    }
}
