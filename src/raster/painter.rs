//! From a [`Frame`] to RGB565, a window at a time.

use embedded_graphics::pixelcolor::{Rgb565, raw::RawU16};
use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::band::{Bounds, CELL, Patch, fill};
use super::colour::{Dither, Pixel};
use super::list::{Backdrop, Entry, Frame};
use crate::screen::Screen;

/// Scratch space for `PIXELS` pixels, at four bytes each. Any size from 16 gives the same picture;
/// eight rows of the screen is enough for full speed.
#[derive(Debug)]
pub struct Painter<const PIXELS: usize> {
    scratch: [Pixel; PIXELS],
}

impl<const PIXELS: usize> Painter<PIXELS> {
    /// A painter that is all zeroes, and so takes no flash as a `static`.
    pub const fn new() -> Self {
        const { assert!(PIXELS >= CELL, "a painter needs at least 16 pixels") };
        Self { scratch: [Pixel::UNSET; PIXELS] }
    }

    /// Paints `window` of `frame` into `rgb565`, row by row. Whatever lies off the screen, or
    /// past the end of `rgb565`, is left out.
    pub fn paint(&mut self, frame: &Frame<'_>, window: Rectangle, rgb565: &mut [u16]) {
        paint_window(&mut self.scratch, frame, window, rgb565);
    }
}

impl<const PIXELS: usize> Default for Painter<PIXELS> {
    fn default() -> Self {
        Self::new()
    }
}

impl Frame<'_> {
    /// What it was composed for.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Draws the whole picture on any display, using 6 KiB of stack.
    ///
    /// A [`Painter`] and [`Damage`](super::Damage) are quicker where the display takes raw pixels.
    pub fn draw<D: DrawTarget<Color: From<Rgb565>>>(&self, display: &mut D) -> Result<(), D::Error> {
        const PIXELS: u32 = 1024;
        let (mut painter, mut rgb565) = (Painter::<{ PIXELS as usize }>::new(), [0; PIXELS as usize]);
        let screen = Rectangle::new(Point::zero(), self.screen.size());
        let tile = Size::new(128, PIXELS / 128);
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

fn paint_window(scratch: &mut [Pixel], frame: &Frame<'_>, window: Rectangle, rgb565: &mut [u16]) {
    let (corner, stride) = (window.top_left, window.size.width as usize);
    let end = |start: i32, length: u32, limit: i32| start.saturating_add_unsigned(length).clamp(0, limit);
    let (left, right) = (corner.x.max(0), end(corner.x, window.size.width, frame.screen.width()));
    let bottom = end(corner.y, window.size.height, frame.screen.height());

    let most_columns = (scratch.len().min(2048) / CELL * CELL) as i32;
    let mut from = left;
    while from < right {
        let band_left = from & -(CELL as i32);
        let to = right.min(band_left + most_columns);
        let width = ((to - band_left) as usize).next_multiple_of(CELL);
        let mut top = corner.y.max(0);
        while top < bottom {
            let rows = (scratch.len() / width).min((bottom - top) as usize);
            let (band_right, band_bottom) = (band_left + width as i32, top + rows as i32);
            let band = Bounds {
                top: top as u16,
                bottom: band_bottom as u16,
                left: band_left as u16,
                right: band_right as u16,
            };
            let pixels = &mut scratch[..rows * width];
            paint_band(frame, &band, pixels);
            for (y, row) in (top..).zip(pixels.chunks(width)) {
                let start = (y.abs_diff(corner.y) as usize).saturating_mul(stride);
                let start = start.saturating_add(from.abs_diff(corner.x) as usize);
                if let Some(out) = rgb565.get_mut(start..).and_then(|rest| rest.get_mut(..(to - from) as usize)) {
                    convert(&row[(from - band_left) as usize..], out, from, y);
                    mask(frame.screen, out, from, y);
                }
            }
            top = band_bottom;
        }
        from = to;
    }
}

#[inline(never)]
fn paint_band(frame: &Frame<'_>, band: &Bounds, pixels: &mut [Pixel]) {
    let backdrop = frame.backdrop;
    let mut sky = Patch::new(pixels, band, band);
    while let Some((y, row)) = sky.next_row() {
        if !backdrop.floor_rows.contains(&(y as u16)) {
            fill(row, Pixel::of(backdrop.sky.at(y)));
        }
    }
    let (mut rest, limits) = (frame.entries, *band);
    for bounds in &backdrop.groups {
        let group;
        (group, rest) = rest.split_at(backdrop.group_length.min(rest.len()));
        if bounds.meets(&limits) {
            group.iter().filter(|entry| entry.bounds.meets(&limits)).for_each(|entry| paint_entry(entry, band, pixels, backdrop));
        }
    }
}

#[inline(never)]
fn paint_entry(entry: &Entry, band: &Bounds, pixels: &mut [Pixel], backdrop: &Backdrop) {
    entry.shape.paint(&mut Patch::new(pixels, band, &entry.bounds), backdrop);
}

/// Fills `out`, whose first pixel is at `x`, `y`.
fn convert(pixels: &[Pixel], out: &mut [u16], x: i32, y: i32) {
    let mut dither = Dither::row(y);
    if x % 2 == 1 {
        dither.reverse();
    }
    let (cells, rest) = out.as_chunks_mut::<CELL>();
    convert_cells(pixels.as_chunks().0, cells, dither[0], dither[1]);
    for (index, (out, pixel)) in rest.iter_mut().zip(&pixels[cells.len() * CELL..]).enumerate() {
        *out = pixel.rgb565(dither[index % 2]);
    }
}

/// Every pixel that is sent passes through here, so it is written out in full: eight cycles each.
#[inline(never)]
fn convert_cells(mut pixels: &[[Pixel; CELL]], out: &mut [[u16; CELL]], even: Dither, odd: Dither) {
    for out in out {
        let Some(cell) = pixels.split_off_first() else { return };
        macro_rules! pairs {
            ($($at:literal)+) => { $(out[$at] = cell[$at].rgb565(even); out[$at + 1] = cell[$at + 1].rgb565(odd);)+ };
        }
        pairs!(0 2 4 6 8 10 12 14);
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
