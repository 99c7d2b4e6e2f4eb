//! What the panel shows, as a hash of each tile's pixels. A tile that was painted again has often not changed.

use nightdrive::PaintedTiles;

use crate::strip::{ROWS, TILE_COLUMNS};

/// Enough for the largest panel.
const MOST_TILES: usize = (480 / TILE_COLUMNS) * (320 / ROWS);
/// Every tile is sent again this often, changed or not, which mends a clash of hashes or a glitch on the wire.
const REFRESH_MICROS: u32 = 750_000;
/// Stands for a tile whose pixels are not known. A tile that happens to hash to it is merely sent every time.
const UNKNOWN: u32 = 0;

/// What the panel shows.
pub struct Tiles {
    hashes: [u32; MOST_TILES],
    across: usize,
    down: usize,
    /// The next row to refresh, and how much of its turn has passed, out of [`REFRESH_MICROS`].
    next_refreshed: usize,
    refresh_credit: u32,
    last_micros: u64,
}

impl Tiles {
    /// For a `static`.
    pub const EMPTY: Self = Self {
        hashes: [UNKNOWN; MOST_TILES],
        across: 0,
        down: 0,
        next_refreshed: 0,
        refresh_credit: 0,
        last_micros: 0,
    };

    /// Forgets everything, and takes on a picture of this size.
    pub(super) fn reset(&mut self, columns: usize, rows: usize) {
        self.hashes.fill(UNKNOWN);
        self.across = columns.div_ceil(TILE_COLUMNS);
        self.down = rows.div_ceil(ROWS);
        self.next_refreshed = 0;
    }

    /// A bit for each of `tiles`, from the left, that differs from what is shown. They must then all be sent.
    pub(super) fn changes(&mut self, tiles: &PaintedTiles<'_>) -> u32 {
        let corner = tiles.window.top_left;
        let first = corner.y as usize / ROWS * self.across + corner.x as usize / TILE_COLUMNS;
        let mut changes = 0;
        for (bit, (&hash, shown)) in tiles.hashes.iter().zip(&mut self.hashes[first..]).enumerate() {
            if tiles.painted >> bit & 1 != 0 {
                changes |= u32::from(hash != *shown || hash == UNKNOWN) << bit;
                *shown = hash;
            }
        }
        changes
    }

    /// Forgets the rows whose turn has come by `micros`, and returns a bit for each.
    pub(super) fn refresh(&mut self, micros: u64) -> u64 {
        let elapsed = micros.wrapping_sub(self.last_micros).min(REFRESH_MICROS.into()) as u32;
        self.last_micros = micros;
        self.refresh_credit += elapsed * self.down as u32;
        let mut forgotten = 0;
        while self.refresh_credit >= REFRESH_MICROS {
            self.refresh_credit -= REFRESH_MICROS;
            self.hashes[self.next_refreshed * self.across..][..self.across].fill(UNKNOWN);
            forgotten |= 1 << self.next_refreshed;
            self.next_refreshed = if self.next_refreshed + 1 < self.down { self.next_refreshed + 1 } else { 0 };
        }
        forgotten
    }
}
