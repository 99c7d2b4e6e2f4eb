//! From a [`Frame`] to RGB565, a window at a time.

use core::cell::LazyCell;

use embedded_graphics::pixelcolor::{Rgb565, raw::RawU16};
use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::band::{Bounds, CELL, MOST_COLUMNS, Patch, Row, fill};
use super::colour::{Dither, Pixel};
use super::list::{Backdrop, Entry, Frame};
use crate::screen::Screen;

/// Scratch space for `ROWS` rows of the picture, at 1,280 bytes each. Any number gives the same
/// picture, and eight is enough for full speed.
#[derive(Debug)]
pub struct Painter<const ROWS: usize = 8> {
    scratch: [Row; ROWS],
}

impl<const ROWS: usize> Painter<ROWS> {
    /// A painter that is all zeroes, and so takes no flash as a `static`.
    pub const fn new() -> Self {
        const { assert!(ROWS > 0, "a painter needs at least one row") };
        Self { scratch: [[Pixel::UNSET; MOST_COLUMNS]; ROWS] }
    }

    /// Paints `window` of `frame` into `rgb565`, row by row. Whatever lies off the screen, or
    /// past the end of `rgb565`, is left out.
    pub fn paint(&mut self, frame: &Frame<'_>, window: Rectangle, rgb565: &mut [u16]) {
        self.paint_into(frame, window, || rgb565);
    }

    /// As [`Self::paint`], but asks for the buffer only when the first rows are ready for it.
    /// Until then, DMA can go on sending what it held.
    pub fn paint_into<'b>(&mut self, frame: &Frame<'_>, window: Rectangle, rgb565: impl FnOnce() -> &'b mut [u16]) {
        paint_window(&mut self.scratch, frame, window, LazyCell::new(rgb565));
    }
}

impl<const ROWS: usize> Default for Painter<ROWS> {
    fn default() -> Self {
        Self::new()
    }
}

impl Frame<'_> {
    /// What it was composed for.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Draws the whole picture on any display, using 4 KiB of stack.
    ///
    /// A [`Painter`] and [`Damage`](super::Damage) are quicker where the display takes raw pixels.
    pub fn draw<D: DrawTarget<Color: From<Rgb565>>>(&self, display: &mut D) -> Result<(), D::Error> {
        const ROWS: usize = 2;
        let (mut painter, mut rgb565) = (Painter::<ROWS>::new(), [0; ROWS * MOST_COLUMNS]);
        let screen = Rectangle::new(Point::zero(), self.screen.size());
        let tile = Size::new(MOST_COLUMNS as u32, ROWS as u32);
        for y in screen.rows().step_by(tile.height as usize) {
            for x in screen.columns().step_by(tile.width as usize) {
                let window = Rectangle::new(Point::new(x, y), tile).intersection(&screen);
                painter.paint(self, window, &mut rgb565);
                let colours = window.points().zip(&rgb565).map(|(point, &colour)| match self.screen.is_one_bit() {
                    true if super::is_lit(colour, point.x, point.y) => Rgb565::WHITE.into(),
                    true => Rgb565::BLACK.into(),
                    false => Rgb565::from(RawU16::new(colour)).into(),
                });
                display.fill_contiguous(&window, colours)?;
            }
        }
        Ok(())
    }
}

fn paint_window<'b>(
    scratch: &mut [Row],
    frame: &Frame<'_>,
    window: Rectangle,
    mut buffer: LazyCell<&'b mut [u16], impl FnOnce() -> &'b mut [u16]>,
) {
    let (corner, stride) = (window.top_left, window.size.width as usize);
    let end = |start: i32, length: u32, limit: i32| start.saturating_add_unsigned(length).clamp(0, limit);
    let right = end(corner.x, window.size.width, frame.screen.width());
    let bottom = end(corner.y, window.size.height, frame.screen.height());

    let mut from = corner.x.max(0);
    while from < right {
        let left = from & -(CELL as i32);
        let to = right.min(left + MOST_COLUMNS as i32);
        let mut y = corner.y.max(0);
        let skipped = (y.abs_diff(corner.y) as usize).saturating_mul(stride);
        let mut start = skipped.saturating_add(from.abs_diff(corner.x) as usize);
        while y < bottom {
            let height = scratch.len().min((bottom - y) as usize);
            let (top, right) = (y as u16, (to as u16).next_multiple_of(CELL as u16));
            paint_band(
                frame,
                &Bounds { top, bottom: top + height as u16, left: left as u16, right },
                &mut scratch[..height],
            );
            let rgb565 = &mut **buffer;
            for row in &scratch[..height] {
                if let Some(out) = rgb565.get_mut(start..).and_then(|rest| rest.get_mut(..(to - from) as usize)) {
                    convert(&row[(from - left) as usize..], out, from, y);
                    mask(frame.screen, out, from, y);
                }
                (y, start) = (y + 1, start.saturating_add(stride));
            }
        }
        from = to;
    }
}

#[inline(never)]
fn paint_band(frame: &Frame<'_>, band: &Bounds, rows: &mut [Row]) {
    let backdrop = frame.backdrop;
    for (y, row) in (band.top..).zip(&mut *rows).filter(|(y, _)| !backdrop.floor_rows.contains(y)) {
        fill(&mut row[..usize::from(band.right - band.left)], Pixel::of(backdrop.sky.at(y.into())));
    }
    let (mut groups, band_rows) = (backdrop.groups.iter(), band.rows());
    while groups.any(|rows| rows.meets(band_rows)) {
        let start = (backdrop.groups.len() - groups.len() - 1) * backdrop.group_length;
        let Some(rest) = frame.entries.get(start..) else { break };
        paint_group(&rest[..rest.len().min(backdrop.group_length)], band, rows, backdrop);
    }
}

#[inline(never)]
fn paint_group(entries: &[Entry], band: &Bounds, rows: &mut [Row], backdrop: &Backdrop) {
    let (mut entries, band_rows) = (entries.iter(), band.rows());
    while let Some(entry) = entries.find(|entry| entry.bounds.rows().meets(band_rows)) {
        if entry.bounds.columns().meets(band.columns()) {
            entry.shape.paint(&mut Patch::new(rows, band, &entry.bounds), backdrop);
        }
    }
}

/// Fills `out`, whose first pixel is at `x`, `y`.
fn convert(pixels: &[Pixel], out: &mut [u16], x: i32, y: i32) {
    let mut dither = Dither::row(y);
    if x % 2 == 1 {
        dither.reverse();
    }
    let (cells, rest) = out.as_chunks_mut::<CELL>();
    convert_cells::<0>(pixels.as_chunks().0, cells, dither[0]);
    convert_cells::<1>(pixels.as_chunks().0, cells, dither[1]);
    for (index, (out, pixel)) in rest.iter_mut().zip(&pixels[cells.len() * CELL..]).enumerate() {
        *out = pixel.rgb565(dither[index % 2]);
    }
}

/// Every pixel that is sent passes through here, at eight cycles each. Taking the even columns
/// and the odd ones in turn leaves few enough values for the seven free registers.
#[inline(never)]
fn convert_cells<const FIRST: usize>(pixels: &[[Pixel; CELL]], out: &mut [[u16; CELL]], dither: Dither) {
    for (out, cell) in out.iter_mut().zip(pixels) {
        macro_rules! columns {
            ($($at:literal)+) => { $(out[FIRST + $at] = cell[FIRST + $at].rgb565(dither);)+ };
        }
        columns!(0 2 4 6 8 10 12 14);
    }
}

/// Blacks out what a round screen does not show.
fn mask(screen: Screen, out: &mut [u16], x: i32, y: i32) {
    if screen.is_round() {
        let shown = screen.columns_shown(y);
        let [start, end] = [shown.start, shown.end].map(|column| (column - x).clamp(0, out.len() as i32) as usize);
        out[..start].fill(0);
        out[end..].fill(0);
    }
}
