//! The loops that most of a frame's time goes on, described so that a board can bring its own in assembly.

use core::cell::Cell;

use super::band::{CELL, MOST_COLUMNS, MOST_ROWS, fill};
use super::colour::{BELOW_COARSE, CARRIES, COARSE, Dither, GATHER, WHOLES, WidePixel};

/// A processor's own ways to clear, fill and pack. They must give the same bits as [`Kernels::PLAIN`].
#[derive(Clone, Copy, Debug)]
pub struct Kernels {
    /// Sets every pixel in one row of some tiles.
    pub clear: fn(&mut [[u32; CELL]], u32),
    /// Fills those of the rows that it can, and returns a bit for each of the others, from the first.
    pub fill: fn(&mut [[u32; MOST_COLUMNS]], &Filling) -> u32,
    /// Dithers some tiles of one row, and stirs them into their hashes.
    pub pack: fn(Packing<'_>),
}

impl Kernels {
    /// Portable code.
    pub const PLAIN: Self = Self { clear, fill: |_, _| u32::MAX, pack: Packing::plain };
}

fn clear(tiles: &mut [[u32; CELL]], pixel: u32) {
    fill(bytemuck::must_cast_slice_mut(tiles), WidePixel(pixel));
}

/// Some rows of one shape. `Brush::row`, in `raster/brush.rs`, defines what becomes of each.
#[derive(Debug)]
#[repr(C)]
pub struct Filling {
    /// Where in a row it may touch, in sixteenths of a pixel: from 0 up to 5,120.
    pub clip: [i32; 2],
    /// With `n` for `down >> 16`, a row's ink is `colour + change * n + (fine_change * n >> 4 & COARSE)`. What it covers
    /// wholly becomes that less `lift`.
    pub colour: u32,
    /// See `colour`.
    pub change: u32,
    /// See `colour`.
    pub lift: u32,
    /// See `colour`. Without it, a shape's foot would change colour by a whole step of the panel at a time.
    pub fine_change: u32,
    /// For the first row. Each other adds `step`, which is zero if the colour does not change.
    pub down: u32,
    /// See `down`.
    pub step: u32,
    /// How much the first row is covered, those between, and the last, out of 32.
    pub weights: [u32; 3],
    /// Its two edges, in sixteenths of a pixel, along the top of each row and the bottom of the last.
    pub edges: [[i32; 2]; MOST_ROWS + 1],
}

impl Filling {
    /// A pixel that is `n` sixteenths covered gains `n * ((ink >> 4 & COARSE) - (pixel >> 4 & COARSE))`.
    pub const COARSE: u32 = COARSE;
    /// One that is half covered becomes `(pixel + solid) >> 1 & !CARRIES`.
    pub const CARRIES: u32 = CARRIES;

    pub(super) const EMPTY: Self = Self {
        clip: [0; 2],
        colour: 0,
        change: 0,
        lift: 0,
        fine_change: 0,
        down: 0,
        step: 0,
        weights: [0; 3],
        edges: [[0; 2]; _],
    };

    /// Has the ink run from `colour` to `last` in sixteen steps.
    #[inline(always)]
    pub(super) fn shade_to(&mut self, last: u32) {
        // The carries lend to each channel, so that none borrows from the next.
        self.fine_change = (last | CARRIES).wrapping_sub(self.colour) & BELOW_COARSE;
        self.change = (last.wrapping_sub(self.colour).wrapping_sub(self.fine_change) as i32 >> 4) as u32;
    }

    /// Of the row that is `down` this far.
    #[inline(always)]
    pub(super) fn ink(&self, down: u32) -> u32 {
        let steps = down >> 16;
        self.colour.wrapping_add(self.change.wrapping_mul(steps)).wrapping_add((self.fine_change * steps) >> 4 & COARSE)
    }
}

/// Painted pixels that are to become RGB565 where they lie.
#[derive(Debug)]
pub struct Packing<'a> {
    /// A word for each pixel. Tile `n` is read from word `16n` on, and left as pairs of RGB565 from word `8n` on.
    pub row: &'a mut [u32; MOST_COLUMNS],
    /// The first tile to pack, and a hash for that and each of the rest.
    pub first: usize,
    /// Each pair of pixels makes its hash `((hash ^ pair) * HASH_FACTOR).swap_bytes()`.
    pub hashes: &'a mut [u32],
    /// For even and odd columns. A pixel becomes `((word - threshold) & MASK) * GATHER >> 16`.
    pub thresholds: [u32; 2],
}

impl Packing<'_> {
    /// The pixels across one tile.
    pub const TILE: usize = CELL;
    /// The bits of a word that RGB565 keeps.
    pub const MASK: u32 = WHOLES;
    /// Multiplying by this moves them to the top half.
    pub const GATHER: u32 = GATHER;
    /// 2³² over the golden ratio.
    pub const HASH_FACTOR: u32 = 0x9e37_79b1;

    fn plain(packing: Packing<'_>) {
        let [even, odd] = packing.thresholds.map(Dither);
        let words = Cell::from_mut(&mut packing.row[..]).as_slice_of_cells();
        let tiles = words.as_chunks::<CELL>().0.iter().zip(words.as_chunks::<{ CELL / 2 }>().0).skip(packing.first);
        for ((wide, packed), hash) in tiles.zip(packing.hashes) {
            for ([left, right], packed) in wide.as_chunks().0.iter().zip(packed) {
                let pair = [WidePixel(left.get()).rgb565(even), WidePixel(right.get()).rgb565(odd)];
                packed.set(bytemuck::must_cast(pair));
                *hash = stir(*hash, packed.get());
            }
        }
    }
}

/// One step of a hash. It can be undone, so one changed word always shows. A product carries only upwards, so
/// without the swap, changes to the top bits would often cancel.
#[inline(always)]
pub(super) fn stir(hash: u32, word: u32) -> u32 {
    (hash ^ word).wrapping_mul(Packing::HASH_FACTOR).swap_bytes()
}
