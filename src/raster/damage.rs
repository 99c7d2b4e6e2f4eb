//! Which parts of the panel need sending: all but where this frame and the last have only the background.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::band::{Bounds, CELL, Span};
use super::list::Frame;
use super::sky::Sky;
use crate::screen::Screen;

/// The screen is cut into at most 32 tiles each way, so that a row of them is one word.
const TILES: usize = 32;
const LEAST_TILE_ROWS: u32 = 8;
/// The smallest buffer that windows are cut to fit.
const LEAST_PIXELS: usize = 64;

/// Remembers where the last frame had anything but the background.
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

        let mut stale = [0; TILES];
        // An engine that was never started has no screen, and so no tiles.
        if screen.size() != Size::zero() {
            let busy = tiles_touched(frame, across, down);
            let behind = Some((screen, frame.backdrop.sky.of));
            let everything = if self.behind == behind { 0 } else { run(0, (screen.size().width - 1) >> across) };
            for (row, top) in (0..screen.height()).step_by(tile.height as usize).enumerate() {
                // The row of the tiles that is nearest to the middle is the widest on a round screen.
                let shown = screen.columns_shown((screen.height() / 2).clamp(top, top + tile.height as i32 - 1));
                let changed =
                    (busy[row] | self.busy[row]) & run(shown.start as u32 >> across, (shown.end - 1) as u32 >> across);
                // Opening another window costs more than sending one tile for nothing.
                stale[row] = changed | (changed << 1 & changed >> 1) | everything;
            }
            self.busy = busy;
            self.behind = behind;
        }

        let most_pixels = most_pixels.clamp(LEAST_PIXELS, 1 << 30) as u32;
        let whole = Rectangle::new(Point::zero(), screen.size());
        let tiles =
            (0..).zip(stale).flat_map(|(row, stale)| runs(stale).map(move |(first, count)| (first, row, count)));
        tiles.flat_map(move |(first, row, count)| {
            let corner = Point::zero() + Size::new(first * tile.width, row * tile.height);
            cut(Rectangle::new(corner, Size::new(count * tile.width, tile.height)).intersection(&whole), most_pixels)
        })
    }
}

/// Tiles are `1 << across` pixels wide and `1 << down` high.
#[inline(never)]
fn tiles_touched(frame: &Frame<'_>, across: u32, down: u32) -> [u32; TILES] {
    let (mut touched, whole_row) = ([0; TILES], run(0, (frame.screen.size().width - 1) >> across));
    for Bounds { rows, columns } in frame.entries.iter().map(|entry| entry.bounds).filter(|bounds| !bounds.is_empty()) {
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

/// The first bit and the length of each run of set bits.
fn runs(mut bits: u32) -> impl Iterator<Item = (u32, u32)> {
    core::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        let count = (bits >> first).trailing_ones();
        bits &= !run(first, first + count - 1);
        Some((first, count))
    })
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
