//! Words over the picture, at a size that suits the window.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoTextStyleBuilder, iso_8859_1::FONT_6X10};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::text::{Baseline, Text};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive_host::Picture;

const MARGIN: u32 = 3;
/// Words are enlarged once for each time that this fits in the picture.
const ROOM_FOR_WORDS: Size = Size::new(320, 300);

/// Writes `words` in the top left corner, wrapped to fit.
pub fn write(picture: &mut Picture, words: &str) {
    let size = picture.size();
    let fits = size.component_div(ROOM_FOR_WORDS);
    let zoom = fits.width.min(fits.height).max(1);
    let columns = (size.width / zoom - 2 * MARGIN) / FONT_6X10.character_size.width;
    let words = textwrap::fill(words, columns as usize);
    let style = MonoTextStyleBuilder::new().font(&FONT_6X10).text_color(Rgb888::WHITE).background_color(Rgb888::BLACK);
    let text = Text::with_baseline(&words, Point::new_equal(MARGIN as i32), style.build(), Baseline::Top);
    let Ok(_) = text.draw(&mut Zoomed { picture, zoom });
}

/// A picture on which each pixel is a square, `zoom` across.
struct Zoomed<'a> {
    picture: &'a mut Picture,
    zoom: u32,
}

impl OriginDimensions for Zoomed<'_> {
    fn size(&self) -> Size {
        self.picture.size() / self.zoom
    }
}

impl DrawTarget for Zoomed<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        pixels.into_iter().try_for_each(|Pixel(point, colour)| {
            self.picture.fill_solid(&Rectangle::new(point * self.zoom as i32, Size::new_equal(self.zoom)), colour)
        })
    }
}
