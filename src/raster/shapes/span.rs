//! Runs of pixels between two smooth edges, of which every solid shape is made.

use crate::raster::band::{Patch, Row, fill};
use crate::raster::colour::{Colour, OPAQUE, WidePixel};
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

    /// Hands over each row's pixels, and how much of the first and the last is inside, out of 255.
    #[inline(always)]
    fn for_each_run(&self, rows: &mut [Row], mut paint: impl FnMut(&mut [WidePixel], [u8; 2])) {
        let mut sides = self.sides;
        for row in rows {
            let left = (sides[0] >> 8).max(self.clip[0] << 8);
            let last = (sides[1] >> 8).min(self.clip[1] << 8) - 1;
            if left <= last
                && let Some(pixels) = row.get_mut((left >> 8) as usize..(last >> 8) as usize + 1)
            {
                paint(pixels, [((left | 255).min(last) - left) as u8, last as u8]);
            }
            sides = [sides[0] + self.steps[0], sides[1] + self.steps[1]];
        }
    }

    /// Adds its colour as light. That is faint, so each side is smoothed over only one pixel.
    #[inline(never)]
    pub fn add(&self, rows: &mut [Row]) {
        let light: Colour = self.colour.colour().weighted(self.weight as u32);
        self.for_each_run(rows, |pixels, ends| {
            let part = |share: u8| light.weighted((u32::from(share) + 4) >> 3);
            let [first, rest @ ..] = pixels else { return };
            *first = first.lit(part(ends[0]));
            let [inside @ .., last] = rest else { return };
            *last = last.lit(part(ends[1]));
            inside.iter_mut().for_each(|pixel| *pixel = pixel.lit(light));
        });
    }

    /// Each side covers part of only one pixel.
    #[inline(never)]
    pub fn paint_steep(&self, rows: &mut [Row]) {
        self.for_each_run(rows, |pixels, ends| cover_softly(pixels, self.colour, self.weight as u32, ends));
    }

    #[inline(never)]
    fn paint_slanting(&self, rows: &mut [Row]) {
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
    fn crossing(&self, side: usize) -> Crossing {
        let width = self.steps[side].abs().max(1 << 16);
        let rise = if width == 1 << 16 { 1 << 16 } else { ((1 << 24) / (width as u32 >> 8).max(256)) as i32 };
        Crossing { start: self.sides[side] - (width >> 1) + 0x8000, width, rise: rise * self.weight }
    }
}

/// The stretch of a row over which a side crosses it. Cutting off either end's fraction gives its column.
struct Crossing {
    start: i32,
    width: i32,
    /// How much more of each pixel is to the right of the side than of the last, out of `OPAQUE << 16`.
    rise: i32,
}

impl Crossing {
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

/// As [`cover`], but the first and last pixels are covered by only `ends` 256ths of `weight`.
#[inline(never)]
pub fn cover_softly(pixels: &mut [WidePixel], with: WidePixel, weight: u32, ends: [u8; 2]) {
    let part = |share: u8| (weight * (u32::from(share) + 1) + 128) >> 8;
    let [first, rest @ ..] = pixels else { return };
    *first = first.mixed(with, part(ends[0]));
    let [inside @ .., last] = rest else { return };
    *last = last.mixed(with, part(ends[1]));
    if !inside.is_empty() {
        cover(inside, with, weight);
    }
}

#[inline(never)]
fn veil(pixels: &mut [WidePixel], with: WidePixel, weight: u32) {
    pixels.iter_mut().for_each(|pixel| *pixel = pixel.mixed(with, weight));
}

/// How many sixteenths of row or column `pixel` lie between `from` and `to`, which are in sixteenths.
#[inline(always)]
pub fn overlap(pixel: i32, from: Coordinate, to: Coordinate) -> i32 {
    (to.get().min(pixel * 16 + 16) - from.get().max(pixel * 16)).max(0)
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

    /// The colour `down` 1,024ths of the way to the bottom.
    #[inline(always)]
    pub fn at(&self, down: u32) -> WidePixel {
        if self.ends[0] == self.ends[1] { self.ends[0] } else { self.mix(down.min(1023)) }
    }

    /// A mix has only 32 steps, which would show as bands on a large screen. Halving first makes 128.
    #[inline(never)]
    fn mix(&self, down: u32) -> WidePixel {
        let [mut from, mut to] = self.ends;
        for half in [512, 256] {
            if down & half == 0 { to = from.halfway(to) } else { from = from.halfway(to) }
        }
        from.mixed(to, ((down & 255) + 4) >> 3)
    }
}
