//! What a panel would show: a frame painted band by band, then reduced to what the glass can do.

use std::io::Write;

use anyhow::Result;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888, raw::RawU16};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::{Frame, Painter, Screen, is_lit};

/// Small enough to stay in the processor's cache.
const SCRATCH_ROWS: usize = 24;

pub struct Picture {
    screen: Screen,
    band_rows: u32,
    painter: Box<Painter<SCRATCH_ROWS>>,
    /// RGB565, row by row.
    pixels: Vec<u16>,
}

impl Picture {
    pub fn new(screen: Screen, band_rows: Option<u32>) -> Self {
        let Size { width, height } = screen.size();
        let band_rows = band_rows.unwrap_or(height).min(height);
        Self { screen, band_rows, painter: Box::new(Painter::new()), pixels: vec![0; (width * height) as usize] }
    }

    pub fn size(&self) -> Size {
        self.screen.size()
    }

    pub fn pixels(&self) -> &[u16] {
        &self.pixels
    }

    pub fn paint(&mut self, frame: &Frame<'_>) {
        let width = self.size().width;
        let bands = self.pixels.chunks_mut((width * self.band_rows) as usize);
        for (band, top) in bands.zip((0..).step_by(self.band_rows as usize)) {
            let window = Rectangle::new(Point::new(0, top), Size::new(width, band.len() as u32 / width));
            self.painter.paint(frame, window, band);
        }
        if self.screen.is_one_bit() {
            for (point, pixel) in Rectangle::new(Point::zero(), self.size()).points().zip(&mut self.pixels) {
                *pixel = if is_lit(*pixel, point.x, point.y) { u16::MAX } else { 0 };
            }
        }
    }

    pub fn write_png(&self, file: impl Write) -> Result<()> {
        let mut encoder = png::Encoder::new(file, self.size().width, self.size().height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels.iter().copied().flat_map(rgb).collect::<Vec<_>>())?;
        Ok(writer.finish()?)
    }
}

/// Red, green and blue from 0 to 255.
pub fn rgb(rgb565: u16) -> [u8; 3] {
    let colour = Rgb888::from(Rgb565::from(RawU16::new(rgb565)));
    [colour.r(), colour.g(), colour.b()]
}
