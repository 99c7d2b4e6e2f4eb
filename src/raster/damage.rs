//! Which parts of the panel need sending. A pixel costs 32 cycles on the wire, and most of the
//! sky is the same as last time.

use core::ops::Range;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::band::{Bounds, CELL, Span};
use super::list::Frame;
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

        let busy = tiles_touched(frame, across, down);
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
        let rows = screen.size().height.div_ceil(tile.height) as usize;
        let horizon = (rows * 2 / 5).max(1)..rows * 7 / 10;
        Windows {
            stale,
            row: 0,
            sky: 1..horizon.start,
            turns: [horizon.clone(), horizon.end..rows],
            rest: Rectangle::zero(),
            tile,
            screen,
            most_pixels: most_pixels.clamp(WIDEST_TILE, 1 << 30) as u32,
        }
    }
}

/// Tiles are `1 << across` pixels wide and `1 << down` high.
#[inline(never)]
fn tiles_touched(frame: &Frame<'_>, across: u32, down: u32) -> [u32; TILES] {
    let (mut touched, whole_row) = ([0; TILES], run(0, (frame.screen.size().width - 1) >> across));
    for Bounds { rows, columns } in frame.entries.iter().map(|entry| entry.bounds) {
        let (first, last) = (rows.start() as usize >> down, (rows.end() - 1) as usize >> down);
        // Most shapes are small, and lie in rows that the floor or the hills have already filled.
        if last > first + 1 || touched[first % TILES] & touched[last % TILES] != whole_row {
            touch(&mut touched[first..=last], columns, across);
        }
    }
    touched
}

#[inline(never)]
fn touch(rows: &mut [u32], columns: Span, across: u32) {
    let tiles = run(columns.start() as u32 >> across, (columns.end() - 1) as u32 >> across);
    rows.iter_mut().for_each(|row| *row |= tiles);
}

/// The bits from `first` to `last`.
fn run(first: u32, last: u32) -> u32 {
    u32::MAX << first & u32::MAX >> (31 - last)
}

struct Windows {
    stale: [u32; TILES],
    row: usize,
    /// The rows of tiles that have not been started: the sky, and the two zones below it.
    sky: Range<usize>,
    turns: [Range<usize>; 2],
    /// What is left of the run of tiles that is being handed out.
    rest: Rectangle,
    tile: Size,
    screen: Screen,
    most_pixels: u32,
}

impl Windows {
    /// The rows round the horizon are slower to paint than to send, and those below are quicker. After the
    /// sky's small windows, taking them in turn keeps both the processor and the wire busy.
    fn next_row(&mut self) -> Option<usize> {
        self.sky.next().or_else(|| {
            self.turns.swap(0, 1);
            self.turns.iter_mut().find_map(Range::next)
        })
    }
}

impl Iterator for Windows {
    type Item = Rectangle;

    fn next(&mut self) -> Option<Rectangle> {
        while self.rest.is_zero_sized() {
            let (row, stale) = (self.row, &mut self.stale[self.row]);
            if *stale == 0 {
                self.row = self.next_row()?;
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
