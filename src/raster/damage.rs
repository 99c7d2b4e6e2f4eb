//! Which parts of the panel need sending. A pixel costs 32 cycles on the wire, and most of the
//! sky is the same as last time.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::band::{Bounds, CELL};
use super::list::{Entry, Frame};
use super::sky::Sky;
use crate::screen::Screen;

/// The screen is cut into at most 32 tiles each way, so that a row of them is one word.
const TILES: usize = 32;
const LEAST_TILE_ROWS: u32 = 8;
const WIDEST_TILE: usize = 64;

/// Remembers where the last frame had anything but sky.
#[derive(Clone, Debug, Default)]
pub struct Damage {
    busy: [u32; TILES],
    /// What the other tiles show, if that is known.
    behind: Option<(Screen, Sky)>,
}

impl Damage {
    /// Knows nothing of the panel, so the first frame is sent whole.
    pub const fn new() -> Self {
        Self { busy: [0; TILES], behind: None }
    }

    /// Has the next frame sent whole. Call it when anything else has drawn on the panel.
    pub fn invalidate(&mut self) {
        self.behind = None;
    }

    /// The windows in which `frame` may differ from the last. None has more
    /// than `most_pixels`, which is taken to be at least 64. All of them must be sent.
    pub fn windows(&mut self, frame: &Frame<'_>, most_pixels: usize) -> impl Iterator<Item = Rectangle> + use<> {
        let screen = frame.screen;
        let tile_side = |pixels: u32, least: u32| pixels.div_ceil(TILES as u32).max(least).next_power_of_two();
        let tile =
            Size::new(tile_side(screen.size().width, CELL as u32), tile_side(screen.size().height, LEAST_TILE_ROWS));
        let (across, down) = (tile.width.ilog2(), tile.height.ilog2());

        let busy = tiles_touched(frame.entries, across, down);
        let behind = Some((screen, frame.backdrop.sky.of));
        let everything = if self.behind == behind { 0 } else { u32::MAX };
        let mut stale = [0; TILES];
        for (row, top) in (0..screen.height()).step_by(tile.height as usize).enumerate() {
            // The row of the tiles that is nearest to the middle is the widest on a round screen.
            let shown = screen.columns_shown((screen.height() / 2).clamp(top, top + tile.height as i32 - 1));
            let changed =
                (busy[row] | self.busy[row]) & run(shown.start as u32 >> across, (shown.end - 1) as u32 >> across);
            // Opening another window costs more than sending one tile for nothing.
            stale[row] = changed | (changed << 1 & changed >> 1) | everything;
        }
        (self.busy, self.behind) = (busy, behind);
        Windows {
            stale,
            row: 0,
            turn: 1,
            rows: screen.size().height.div_ceil(tile.height) as usize,
            rest: Rectangle::zero(),
            tile,
            screen,
            most_pixels: most_pixels.clamp(WIDEST_TILE, 1 << 30) as u32,
        }
    }
}

/// Tiles are `1 << across` pixels wide and `1 << down` high.
#[inline(never)]
fn tiles_touched(entries: &[Entry], across: u32, down: u32) -> [u32; TILES] {
    let mut touched = [0; TILES];
    for Bounds { rows, columns } in entries.iter().map(|entry| entry.bounds) {
        let tiles = run(columns.start() as u32 >> across, (columns.end() - 1) as u32 >> across);
        let mut row = (rows.start() >> down) as usize;
        while row << down < rows.end() as usize {
            touched[row % TILES] |= tiles;
            row += 1;
        }
    }
    touched
}

/// The bits from `first` to `last`.
fn run(first: u32, last: u32) -> u32 {
    u32::MAX << first & u32::MAX >> (31 - last)
}

struct Windows {
    stale: [u32; TILES],
    row: usize,
    /// How many rows of tiles have been started, of how many.
    turn: usize,
    rows: usize,
    /// What is left of the run of tiles that is being handed out.
    rest: Rectangle,
    tile: Size,
    screen: Screen,
    most_pixels: u32,
}

impl Windows {
    /// The rows round the horizon are slower to paint than to send, and the rest are quicker.
    /// Making every sixth row one of the first keeps both the processor and the wire busy.
    fn row_in_turn(&self) -> usize {
        let (first_slow, slow) = (self.rows * 7 / 15, self.rows / 6);
        let (round, step) = (self.turn / 6, self.turn % 6);
        if step == 3 && round < slow {
            return first_slow + round;
        }
        let quick = self.turn - (round + usize::from(step > 3)).min(slow);
        if quick < first_slow { quick } else { quick + slow }
    }
}

impl Iterator for Windows {
    type Item = Rectangle;

    fn next(&mut self) -> Option<Rectangle> {
        while self.rest.is_zero_sized() {
            let (row, stale) = (self.row, &mut self.stale[self.row]);
            if *stale == 0 {
                self.row = (self.turn < self.rows).then(|| self.row_in_turn())?;
                self.turn += 1;
                continue;
            }
            let first = stale.trailing_zeros();
            let count = (*stale >> first).trailing_ones().min(self.most_pixels / self.tile.width);
            *stale &= !run(first, first + count - 1);
            let (left, top) = (first * self.tile.width, row as u32 * self.tile.height);
            let room = self.screen.size().saturating_sub(Size::new(left, top));
            let size = Size::new(count * self.tile.width, self.tile.height).component_min(room);
            self.rest = Rectangle::new(Point::new(left as i32, top as i32), size);
        }
        let Rectangle { top_left, size } = self.rest;
        let window = Size::new(size.width, (self.most_pixels / size.width).min(size.height));
        self.rest = Rectangle::new(top_left + window.y_axis(), size - window.y_axis());
        Some(Rectangle::new(top_left, window))
    }
}
