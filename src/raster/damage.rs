//! Which tiles of the panel need painting: those where this frame's shapes may not be the last one's.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::band::CELL;
use super::kernels::stir;
use super::list::Frame;
use super::record::Records;
use super::sky::Sky;
use super::tiles::{Grid, MOST_DOWN, runs};
use crate::screen::Screen;

/// The smallest buffer that windows are cut to fit.
const LEAST_PIXELS: usize = 64;

/// What one row of tiles holds.
#[derive(Clone, Copy, Debug)]
struct TileRow {
    /// A bit for each tile that a moving shape touches, and for each that a still one does.
    moving: u32,
    still: u32,
    /// Of all its still shapes.
    hash: u32,
}

const BARE: [TileRow; MOST_DOWN] = [TileRow { moving: 0, still: 0, hash: 0 }; MOST_DOWN];

/// Remembers the last frame, so that the panel can keep what has not changed: the sky, say, or a widget.
#[derive(Clone, Debug)]
pub struct Damage {
    rows: [TileRow; MOST_DOWN],
    /// What lay behind the shapes.
    screen: Screen,
    sky: Sky,
}

/// The tiles in which a frame may differ from the one before.
#[derive(Clone, Debug)]
pub struct Changes {
    screen: Screen,
    /// A bit for each, from the left.
    rows: [u32; MOST_DOWN],
}

impl Damage {
    /// Knows nothing of the panel, so the first frame is sent whole. It is all zeroes, and so takes no flash as a `static`.
    pub const fn new() -> Self {
        Self { rows: BARE, screen: Screen::NONE, sky: Sky::plain(super::Colour::BLACK) }
    }

    /// Has the next frame sent whole. Call it when anything else has drawn on the panel.
    pub fn invalidate(&mut self) {
        self.screen = Screen::NONE;
    }

    /// Takes `frame` to be the next that the panel will show. All of its changes must be sent.
    #[inline(never)]
    pub fn changes(&mut self, frame: &Frame<'_>) -> Changes {
        let (screen, grid) = (frame.screen, frame.backdrop.grid);
        let mut changes = Changes { screen, rows: [0; MOST_DOWN] };
        // An engine that was never started has no screen, and so no tiles.
        if screen == Screen::NONE {
            return changes;
        }
        let is_known = (self.screen, self.sky) == (screen, frame.backdrop.sky.of);
        (self.screen, self.sky) = (screen, frame.backdrop.sky.of);
        let whole_row = grid.touched(&(0..screen.width()));
        let rows = tile_rows(frame, whole_row);
        for index in grid.rows(0..screen.height()) {
            let (last, next) = (core::mem::replace(&mut self.rows[index], rows[index]), rows[index]);
            let changed = last.moving | next.moving | if last.hash == next.hash { 0 } else { last.still | next.still };
            // On a round screen, the row of pixels that is nearest to the middle is the widest.
            let top = (index as i32) << grid.down;
            let shown = screen.columns_shown((screen.height() / 2).clamp(top, top + (1 << grid.down) - 1));
            changes.rows[index] = if is_known { changed & grid.touched(&shown) } else { whole_row };
        }
        changes
    }

    /// The windows in which `frame` may differ from the last. None has more
    /// than `most_pixels`, which is taken to be at least 64. All of them must be sent.
    pub fn windows(&mut self, frame: &Frame<'_>, most_pixels: usize) -> impl Iterator<Item = Rectangle> + use<> {
        let (changes, grid) = (self.changes(frame), frame.backdrop.grid);
        let most_pixels = most_pixels.clamp(LEAST_PIXELS, 1 << 30) as u32;
        let whole = Rectangle::new(Point::zero(), changes.screen.size());
        (0..).zip(changes.rows).flat_map(move |(row, changed)| {
            // Opening another window costs more than sending one tile for nothing.
            runs(changed | (changed << 1 & changed >> 1)).flat_map(move |run| {
                let corner = Point::new((run.start as i32) << grid.across, row << grid.down);
                let size = Size::new((run.len() as u32) << grid.across, 1 << grid.down);
                cut(Rectangle::new(corner, size).intersection(&whole), most_pixels)
            })
        })
    }
}

impl Default for Damage {
    fn default() -> Self {
        Self::new()
    }
}

impl Changes {
    /// Nothing at all. It is all zeroes, and so takes no flash as a `static`.
    pub const NONE: Self = Self { screen: Screen::NONE, rows: [0; MOST_DOWN] };

    /// Adds all the tiles that `window` touches.
    pub fn add(&mut self, window: Rectangle) {
        let window = window.intersection(&Rectangle::new(Point::zero(), self.screen.size()));
        if !window.is_zero_sized() {
            let grid = Grid::of(self.screen);
            self.rows[grid.rows(window.rows())].iter_mut().for_each(|row| *row |= grid.touched(&window.columns()));
        }
    }

    /// The tiles across the screen that have changed in any of `rows`.
    pub(super) fn in_rows(&self, rows: core::ops::Range<usize>) -> u32 {
        self.rows.get(rows).unwrap_or_default().iter().fold(0, |all, row| all | row)
    }
}

#[inline(never)]
fn tile_rows(frame: &Frame<'_>, whole_row: u32) -> [TileRow; MOST_DOWN] {
    let (mut rows, grid) = (BARE, frame.backdrop.grid);
    // In these rows of pixels every tile is known to change, so most records need only a glance.
    let ground = &frame.backdrop.ground_rows;
    let mut busy = ground.clone();
    if !ground.is_empty() {
        rows[grid.rows(ground.clone())].iter_mut().for_each(|row| row.moving = whole_row);
    }
    for record in Records(frame.words) {
        let own = record.rows.range();
        if own.start >= busy.start && own.end <= busy.end {
            continue;
        }
        let tiles = grid.touched(&record.columns.range());
        let Some(touched) = rows.get_mut(grid.rows(own)) else { continue };
        if record.is_moving() {
            touched.iter_mut().for_each(|row| row.moving |= tiles);
            while rows.get((busy.start - 1) as usize >> grid.down).is_some_and(|row| row.moving == whole_row) {
                busy.start = (busy.start - 1) & -(1 << grid.down);
            }
        } else {
            let hash = record.words().fold(0, stir);
            touched.iter_mut().for_each(|row| (row.still, row.hash) = (row.still | tiles, stir(row.hash, hash)));
        }
    }
    rows
}

/// `area` in windows of at most `most_pixels`, which are as wide as they can be.
fn cut(area: Rectangle, most_pixels: u32) -> impl Iterator<Item = Rectangle> {
    let width = area.size.width.clamp(1, most_pixels / CELL as u32 * CELL as u32);
    let size = Size::new(width, (most_pixels / width).min(area.size.height).max(1));
    area.rows().step_by(size.height as usize).flat_map(move |top| {
        let window = move |left| Rectangle::new(Point::new(left, top), size).intersection(&area);
        area.columns().step_by(width as usize).map(window)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Engine, Options};

    #[test]
    fn an_engine_that_was_never_started_damages_nothing() {
        let mut engine = Box::new(<Engine>::new());
        assert_eq!(Damage::new().windows(&engine.frame(), 100).count(), 0);
    }

    #[test]
    fn the_first_frame_is_covered_once_by_windows_that_fit() {
        let mut engine = Box::new(<Engine>::new());
        for (width, height, most_pixels) in [(3840, 2160, 64), (135, 240, 100), (320, 172, 2560), (64, 32, usize::MAX)]
        {
            engine.start(Screen::new(width, height).unwrap(), Options::new());
            let mut times = vec![0u8; (width * height) as usize];
            for window in Damage::new().windows(&engine.frame(), most_pixels) {
                assert!((1..=most_pixels).contains(&window.points().count()));
                window.points().for_each(|at| times[(at.y * width as i32 + at.x) as usize] += 1);
            }
            assert!(times.iter().all(|&times| times == 1), "{width}x{height}");
        }
    }
}
