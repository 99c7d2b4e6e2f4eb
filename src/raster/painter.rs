//! From a [`Frame`] to RGB565, a window at a time.

use core::{cell::LazyCell, ops::Range};

use embedded_graphics::pixelcolor::{Rgb565, raw::RawU16};
use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::band::{Band, CELL, Coverage, MOST_COLUMNS, OverlapTest, Row, Span, fill};
use super::colour::{Dither, WidePixel, to_rgb888};
use super::list::Frame;
use crate::screen::Screen;

/// Scratch space for `ROWS` rows of the picture, at 1,280 bytes each and 640 more. Any number gives the same
/// picture, and eight is enough for full speed.
#[derive(Debug)]
pub struct Painter<const ROWS: usize = 8> {
    scratch: [Row; ROWS],
    coverage: Coverage,
}

impl<const ROWS: usize> Painter<ROWS> {
    /// A painter that is all zeroes, and so takes no flash as a `static`.
    pub const fn new() -> Self {
        const { assert!(ROWS > 0, "a painter needs at least one row") };
        Self { scratch: [[WidePixel::UNSET; MOST_COLUMNS]; ROWS], coverage: [0; MOST_COLUMNS] }
    }

    /// Paints `window` of `frame` into `rgb565`, row by row. Whatever lies off the screen, or
    /// past the end of `rgb565`, is left out.
    pub fn paint(&mut self, frame: &Frame<'_>, window: Rectangle, rgb565: &mut [u16]) {
        self.paint_into(frame, window, || rgb565);
    }

    /// As [`Self::paint`], but asks for the buffer only when the first rows are ready for it.
    /// Until then, DMA can go on sending what it held.
    pub fn paint_into<'b>(&mut self, frame: &Frame<'_>, window: Rectangle, rgb565: impl FnOnce() -> &'b mut [u16]) {
        let mut buffer = LazyCell::new(rgb565);
        paint_window(&mut self.scratch, &mut self.coverage, frame, window, |band, columns, start, stride| {
            convert_band(band, columns, buffer.get_mut(start..).unwrap_or_default(), stride, frame.screen);
        });
    }

    /// As [`Self::paint`], but in 24-bit colour: red, green and blue.
    pub fn paint_rgb888(&mut self, frame: &Frame<'_>, window: Rectangle, rgb888: &mut [[u8; 3]]) {
        paint_window(&mut self.scratch, &mut self.coverage, frame, window, |band, columns, start, stride| {
            convert_band_to_rgb888(band, columns, rgb888.get_mut(start..).unwrap_or_default(), stride, frame.screen);
        });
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

    /// Draws the whole picture on any display, using 5 KiB of stack.
    ///
    /// A [`Painter`] and [`Damage`](super::Damage) are quicker where the display takes raw pixels.
    pub fn draw<D: DrawTarget<Color: From<Rgb565>>>(&self, display: &mut D) -> Result<(), D::Error> {
        const ROWS: usize = 2;
        let mut painter = Painter::<ROWS>::new();
        let mut rgb565 = [0; ROWS * MOST_COLUMNS];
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

impl Drawable for Frame<'_> {
    type Color = Rgb565;
    type Output = ();

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, display: &mut D) -> Result<(), D::Error> {
        Frame::draw(self, display)
    }
}

/// Hands each band to `convert`, with its columns in the window, the index of its first pixel there, and the stride.
fn paint_window(
    scratch: &mut [Row],
    coverage: &mut Coverage,
    frame: &Frame<'_>,
    window: Rectangle,
    mut convert: impl FnMut(&Band<'_>, Range<i32>, usize, usize),
) {
    let corner = window.top_left;
    let stride = window.size.width as usize;
    let end = |start: i32, length: u32, limit: i32| start.saturating_add_unsigned(length).clamp(0, limit);
    let right = end(corner.x, window.size.width, frame.screen.width());
    let bottom = end(corner.y, window.size.height, frame.screen.height());

    let mut from = corner.x.max(0);
    while from < right {
        let left = from & -(CELL as i32);
        let to = right.min(left + MOST_COLUMNS as i32);
        let mut top = corner.y.max(0);
        let skipped = (top.abs_diff(corner.y) as usize).saturating_mul(stride);
        let mut start = skipped.saturating_add(from.abs_diff(corner.x) as usize);
        while top < bottom {
            let height = scratch.len().min((bottom - top) as usize);
            let right = (to + CELL as i32 - 1) & -(CELL as i32);
            let band = &mut Band { rows: &mut scratch[..height], top, left, right, fine: frame.screen.is_large() };
            paint_band(frame, band, coverage);
            convert(band, from..to, start, stride);
            top += height as i32;
            start = start.saturating_add(stride.saturating_mul(height));
        }
        from = to;
    }
}

#[inline(never)]
fn paint_band(frame: &Frame<'_>, band: &mut Band<'_>, coverage: &mut Coverage) {
    let backdrop = frame.backdrop;
    let width = (band.right - band.left) as usize;
    for (y, row) in (band.top..).zip(&mut *band.rows).filter(|(y, _)| !backdrop.ground_rows.contains(y)) {
        let sky = if frame.screen.is_large() { backdrop.sky.finely_at(y) } else { backdrop.sky.at(y) };
        fill(&mut row[..width], WidePixel::of(sky));
    }
    let rows = OverlapTest::new(Span::new(band.top, band.top + band.rows.len() as i32));
    let columns = OverlapTest::new(Span::new(band.left, band.right));
    for (group, &span) in frame.entries.chunks(backdrop.group_length.max(1)).zip(&backdrop.groups) {
        if rows.overlaps(span) {
            for entry in group {
                if rows.overlaps(entry.bounds.rows) && columns.overlaps(entry.bounds.columns) {
                    entry.paint(band, frame, coverage);
                }
            }
        }
    }
}

/// Dithers `columns` of each row into `rgb565`, whose rows are `stride` apart, for as long as it lasts.
#[inline(never)]
fn convert_band(band: &Band<'_>, columns: Range<i32>, mut rgb565: &mut [u16], stride: usize, screen: Screen) {
    let first = (columns.start - band.left) as usize;
    let width = columns.len();
    let in_cells = first == 0 && width.is_multiple_of(CELL) && !screen.is_round();
    for (y, row) in (band.top..).zip(&*band.rows) {
        let Some(out) = rgb565.get_mut(..width) else { return };
        if in_cells {
            convert_cells(row, out, Dither::row(y));
        } else {
            convert_ragged(&row[first..], out, Point::new(columns.start, y), screen);
        }
        let Some(rest) = rgb565.get_mut(stride..) else { return };
        rgb565 = rest;
    }
}

#[inline(never)]
fn convert_band_to_rgb888(band: &Band<'_>, columns: Range<i32>, rgb888: &mut [[u8; 3]], stride: usize, screen: Screen) {
    for ((y, row), out) in (band.top..).zip(&*band.rows).zip(rgb888.chunks_mut(stride)) {
        let Some(out) = out.get_mut(..columns.len()) else { return };
        let pixels = &row[(columns.start - band.left) as usize..][..out.len()];
        to_rgb888(pixels, out, columns.start, y);
        black_out_corners(out, Point::new(columns.start, y), screen);
    }
}

/// Blacks out what a round screen does not show of a row whose first pixel is `at`.
fn black_out_corners<T: Copy + Default>(out: &mut [T], at: Point, screen: Screen) {
    if screen.is_round() {
        let shown = screen.columns_shown(at.y);
        let [start, end] = [shown.start, shown.end].map(|column| (column - at.x).clamp(0, out.len() as i32) as usize);
        out[..start].fill(T::default());
        out[end..].fill(T::default());
    }
}

/// Fills `out`, whose first pixel is `at` any column, and blacks out what a round screen does not show.
#[inline(never)]
fn convert_ragged(pixels: &[WidePixel], out: &mut [u16], at: Point, screen: Screen) {
    let [even, odd] = Dither::row(at.y);
    let dither = if at.x % 2 == 0 { [even, odd] } else { [odd, even] };
    convert_cells(pixels, out, dither);
    for index in out.len() / CELL * CELL..out.len() {
        out[index] = pixels[index].rgb565(dither[index % 2]);
    }
    black_out_corners(out, at, screen);
}

#[inline(always)]
fn convert_cells(pixels: &[WidePixel], out: &mut [u16], [even, odd]: [Dither; 2]) {
    let (pixels, out) = (pixels.as_chunks().0, out.as_chunks_mut().0);
    convert_columns::<0>(pixels, out, even);
    convert_columns::<1>(pixels, out, odd);
}

/// Every pixel that is sent passes through here, at under nine cycles each. Taking the even columns
/// and the odd ones in turn leaves few enough values for the seven free registers.
#[inline(never)]
fn convert_columns<const FIRST: usize>(pixels: &[[WidePixel; CELL]], out: &mut [[u16; CELL]], dither: Dither) {
    for (out, cell) in out.iter_mut().zip(pixels) {
        macro_rules! columns {
            ($($at:literal)+) => { $(out[FIRST + $at] = cell[FIRST + $at].rgb565(dither);)+ };
        }
        columns!(0 2 4 6 8 10 12 14);
    }
}
