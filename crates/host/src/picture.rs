//! A frame painted whole, then reduced to what its screen can show.

use embedded_graphics::pixelcolor::{Rgb565, Rgb888, raw::RawU16};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::{Frame, Painter, is_lit, ornament::Corrections};
#[cfg(feature = "threads")]
use rayon::prelude::*;

/// Few enough to stay in the processor's cache.
const BAND_ROWS: usize = 32;
/// Of a computer's display.
const GAMMA: f32 = 2.2;

/// Red, green and blue from 0 to 255.
pub type Rgb = [u8; 3];

/// How finely colours are graded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// Exactly what a panel is sent: 16 bits, or one on a one-bit screen.
    Panel,
    /// 24 bits.
    Full,
}

/// Every pixel of a frame.
#[derive(Clone, Debug)]
pub struct Picture {
    size: Size,
    depth: Depth,
    pixels: Vec<Rgb>,
}

impl Picture {
    /// A picture with no pixels, until it is painted.
    pub fn new(depth: Depth) -> Self {
        Self { size: Size::zero(), depth, pixels: Vec::new() }
    }

    /// Row by row.
    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    /// Takes on the frame's size, and paints it.
    pub fn paint(&mut self, frame: &Frame<'_>) {
        self.size = frame.screen().size();
        let Size { width, height } = self.size;
        self.pixels.resize((width * height) as usize, [0; 3]);
        let rows = (BAND_ROWS as u32).min(height);
        let paint_band = |brush: &mut Brush, (index, band): (usize, &mut [Rgb])| {
            let corner = Point::new(0, index as i32 * rows as i32);
            let window = Rectangle::new(corner, Size::new(width, band.len() as u32 / width));
            match self.depth {
                Depth::Panel => brush.paint_as_a_panel(frame, window, band),
                Depth::Full => brush.painter.paint_rgb888(frame, window, band),
            }
        };
        let band_length = (width * rows).max(1) as usize;
        #[cfg(feature = "threads")]
        self.pixels.par_chunks_mut(band_length).enumerate().for_each_init(Brush::default, paint_band);
        #[cfg(not(feature = "threads"))]
        {
            let mut brush = Brush::default();
            self.pixels.chunks_mut(band_length).enumerate().for_each(|band| paint_band(&mut brush, band));
        }
    }

    /// Makes it what a panel would show after the owner's corrections, with its `backlight` out of `u16::MAX`.
    pub fn show_on(&mut self, panel: Corrections, backlight: u16) {
        if panel != Corrections::default() {
            let (before, size) = (self.pixels.clone(), self.size);
            if panel.quarter_turns % 2 == 1 {
                self.size = Size::new(size.height, size.width);
            }
            for (point, pixel) in Rectangle::new(Point::zero(), size).points().zip(before) {
                let [red, green, blue] = pixel.map(|level| if panel.inverted { !level } else { level });
                let Point { x, y } = panel.place(point, size);
                self.pixels[y as usize * self.size.width as usize + x as usize] =
                    if panel.swapped_colours { [blue, green, red] } else { [red, green, blue] };
            }
        }
        if backlight < u16::MAX {
            let light = (f32::from(backlight) / f32::from(u16::MAX)).powf(1.0 / GAMMA);
            let dimmed: [u8; 256] = std::array::from_fn(|level| (level as f32 * light + 0.5) as u8);
            self.pixels.as_flattened_mut().iter_mut().for_each(|level| *level = dimmed[usize::from(*level)]);
        }
    }
}

impl OriginDimensions for Picture {
    fn size(&self) -> Size {
        self.size
    }
}

/// For words and marks on top of the frame.
impl DrawTarget for Picture {
    type Color = Rgb888;
    type Error = std::convert::Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Self::Error> {
        let area = self.bounding_box();
        for Pixel(Point { x, y }, colour) in pixels.into_iter().filter(|pixel| area.contains(pixel.0)) {
            self.pixels[y as usize * self.size.width as usize + x as usize] = [colour.r(), colour.g(), colour.b()];
        }
        Ok(())
    }
}

/// One thread's scratch space.
#[derive(Default)]
struct Brush {
    painter: Box<Painter<BAND_ROWS>>,
    rgb565: Vec<u16>,
}

impl Brush {
    fn paint_as_a_panel(&mut self, frame: &Frame<'_>, window: Rectangle, band: &mut [Rgb]) {
        self.rgb565.resize(band.len(), 0);
        self.painter.paint(frame, window, &mut self.rgb565);
        let pixels = band.iter_mut().zip(&self.rgb565);
        if frame.screen().is_one_bit() {
            for ((pixel, &colour), point) in pixels.zip(window.points()) {
                *pixel = if is_lit(colour, point.x, point.y) { [u8::MAX; 3] } else { [0; 3] };
            }
        } else {
            pixels.for_each(|(pixel, &colour)| *pixel = rgb(colour));
        }
    }
}

/// A panel's colour, in 24 bits.
pub fn rgb(rgb565: u16) -> Rgb {
    let colour = Rgb888::from(Rgb565::from(RawU16::new(rgb565)));
    [colour.r(), colour.g(), colour.b()]
}

/// The nearest colour that a panel has.
pub fn rgb565([red, green, blue]: Rgb) -> u16 {
    Rgb565::from(Rgb888::new(red, green, blue)).into_storage()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turned_and_swapped_panel_at_half_light() {
        let pixels = vec![[200, 0, 0], [0, 200, 0], [0, 0, 200], [0; 3], [100; 3], [255; 3]];
        let mut picture = Picture { size: Size::new(3, 2), pixels, ..Picture::new(Depth::Full) };
        let mut panel = Corrections::default();
        panel.quarter_turns = 1;
        panel.swapped_colours = true;
        picture.show_on(panel, u16::MAX / 2);
        assert_eq!(picture.size(), Size::new(2, 3));
        assert_eq!(picture.pixels(), [[0; 3], [0, 0, 146], [73; 3], [0, 146, 0], [186; 3], [146, 0, 0]]);
    }
}
