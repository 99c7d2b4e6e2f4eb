//! Finds what changed, knowing nothing of the scene: each tile's pixels are hashed, and the hash is kept.

use crate::strip::{MOST_COLUMNS, ROWS, Strip, TILE_COLUMNS};

/// Enough for the largest panel.
const MOST_TILES: usize = (480 / TILE_COLUMNS) * (320 / ROWS);
const STRIP_TILES: usize = MOST_COLUMNS / TILE_COLUMNS;
const TILE_PAIRS: usize = TILE_COLUMNS / 2;
/// Every tile is sent again this often, changed or not, which mends a clash of hashes or a glitch on the wire.
const REFRESH_MICROS: u32 = 750_000;
/// Stands for a tile whose pixels are not known. A tile that happens to hash to it is merely sent every time.
const UNKNOWN: u32 = 0;

/// What the panel shows.
pub struct Tiles {
    hashes: [u32; MOST_TILES],
    across: usize,
    count: usize,
    /// The next tile to refresh, and how much of its turn has passed, out of [`REFRESH_MICROS`].
    next_refreshed: usize,
    refresh_credit: u32,
    last_micros: u64,
}

impl Tiles {
    /// For a `static`.
    pub const EMPTY: Self = Self {
        hashes: [UNKNOWN; MOST_TILES],
        across: 0,
        count: 0,
        next_refreshed: 0,
        refresh_credit: 0,
        last_micros: 0,
    };

    /// Forgets everything, and takes on a picture of this size.
    pub(super) fn reset(&mut self, columns: usize, rows: usize) {
        self.hashes.fill(UNKNOWN);
        self.across = columns.div_ceil(TILE_COLUMNS);
        self.count = self.across * rows.div_ceil(ROWS);
        self.next_refreshed = 0;
    }

    /// A bit for each tile of `strip`, from the left, that differs from what is shown. They must then all be sent.
    pub(super) fn changes(&mut self, strip: &Strip) -> u32 {
        let corner = strip.window().top_left;
        let first = corner.y as usize / ROWS * self.across + corner.x as usize / TILE_COLUMNS;
        let hashes = &mut [1; STRIP_TILES][..strip.stride() / TILE_COLUMNS];
        for row in strip.pairs().chunks_exact(strip.stride() / 2) {
            stir_row(hashes, row.as_chunks().0);
        }
        let mut changes = 0;
        for (bit, (&hash, shown)) in hashes.iter().zip(&mut self.hashes[first..]).enumerate() {
            changes |= u32::from(hash != *shown || hash == UNKNOWN) << bit;
            *shown = hash;
        }
        changes
    }

    /// Forgets the tiles whose turn has come by `micros`.
    pub(super) fn refresh(&mut self, micros: u64) {
        let elapsed = micros.wrapping_sub(self.last_micros).min(REFRESH_MICROS.into()) as u32;
        self.last_micros = micros;
        self.refresh_credit += elapsed * self.count as u32;
        while self.refresh_credit >= REFRESH_MICROS {
            self.refresh_credit -= REFRESH_MICROS;
            self.hashes[self.next_refreshed] = UNKNOWN;
            self.next_refreshed = if self.next_refreshed + 1 < self.count { self.next_refreshed + 1 } else { 0 };
        }
    }
}

/// Every pixel passes through here, at three cycles each. Each step can be undone, so one changed pair always shows.
/// A product carries only upwards, so without the rotation, changes to the top bits would often cancel.
#[inline(never)]
fn stir_row(hashes: &mut [u32], row: &[[u32; TILE_PAIRS]]) {
    for (hash, pairs) in hashes.iter_mut().zip(row) {
        *hash = pairs.iter().fold(*hash, |hash, pair| (hash ^ pair).wrapping_mul(0x9e37_79b1).rotate_right(15));
    }
}
