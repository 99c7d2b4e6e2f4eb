//! Lettering at any size. At a whole-number scale on whole pixels it is crisp, and otherwise smooth.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, ascii::FONT_6X10};
use embedded_graphics::prelude::*;

use super::{Shape, sixteenths, weight};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Vec2};
use crate::raster::band::Patch;
use crate::raster::colour::{Colour, WidePixel};
use crate::raster::list::Sketch;
use crate::raster::untyped::*;

const FONT: MonoFont<'_> = FONT_6X10;
const WIDTH: i32 = FONT.character_size.width as i32;
const HEIGHT: i32 = FONT.character_size.height as i32;
/// The font's image has this many glyphs to a row, starting from the space.
const GLYPHS_ACROSS: u8 = 16;
const LETTERS: usize = 11;

/// The space that one letter takes at a scale of 1.
pub const GLYPH: Vec2 = Vec2::new(Fixed::from_int(WIDTH), Fixed::from_int(HEIGHT));

/// The space that one letter takes at a scale of 1.
pub const LETTER: Vec2<Pixel> = Vec2::of(GLYPH);

#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))] // leaves room for the tag in a 32-byte entry
pub struct Text {
    colour: Colour,
    x: i16,
    y: i16,
    /// In 4,096ths of the font's pixels to the screen's.
    inverse_scale: u16,
    letters: [u8; LETTERS],
    opacity: u8,
}

impl Sketch<'_> {
    /// ASCII `text`, from its top left corner.
    pub fn text<U: Unit>(&mut self, corner: Vec2<U>, scale: Fixed, text: &str, colour: Colour, opacity: Fraction) {
        let corner = point(corner); // UNTYPED
        let (scale, opacity) = (scale.clamp(fx!(0.125), fx!(16)), weight(opacity));
        let mut from = corner;
        for part in text.as_bytes().chunks(LETTERS) {
            let to = Vec2::new(
                from.x.saturating_add(Pixels::of(scale) * (WIDTH * part.len() as i32)),
                from.y.saturating_add(Pixels::of(scale) * HEIGHT),
            );
            if let Some(bounds) = self.bounds(from, to).filter(|_| opacity > 0) {
                let mut letters = [b' '; LETTERS];
                letters[..part.len()].copy_from_slice(part);
                let inverse_scale = (1u32 << 28).div_ceil(scale.to_bits() as u32) as u16;
                let (colour, x, y) = (self.exposed(colour), sixteenths(from.x), sixteenths(from.y));
                self.push(bounds, Shape::Text(Text { colour, x, y, inverse_scale, letters, opacity }));
            }
            from.x = to.x;
        }
    }
}

impl Text {
    /// Which pixels are inked in one row of the lettering, six to a letter.
    fn ink(&self, row: i32) -> [u8; LETTERS] {
        self.letters.map(|letter| {
            let glyph = letter.saturating_sub(b' ');
            let corner =
                Point::new(i32::from(glyph % GLYPHS_ACROSS) * WIDTH, i32::from(glyph / GLYPHS_ACROSS) * HEIGHT);
            let inked = |x: &i32| FONT.image.pixel(corner + Point::new(*x, row)).is_some_and(|ink| ink.is_on());
            let columns = if glyph > 0 && (0..HEIGHT).contains(&row) { 0..WIDTH } else { 0..0 };
            columns.filter(inked).fold(0, |bits, x| bits | 1 << x)
        })
    }

    /// Each pixel takes four samples.
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let sample = |pixel: i32, start: i16| {
            [4, 12].map(|within| ((pixel * 16 + within - i32::from(start)) * i32::from(self.inverse_scale)) >> 16)
        };
        let mut last = (i32::MIN, [0; LETTERS]);
        for (y, row) in patch.take_rows() {
            let inks = sample(y, self.y).map(|font_row| {
                if font_row != last.0 {
                    last = (font_row, self.ink(font_row));
                }
                last.1
            });
            let (first, pixels) = patch.span(row, 0..i32::MAX);
            for (x, pixel) in (first..).zip(pixels) {
                let mut hits = 0;
                for column in sample(x, self.x) {
                    // A division by six, for the columns that there are.
                    let letter = (column * 43) >> 8;
                    if let Some((upper, lower)) = inks[0].get(letter as usize).zip(inks[1].get(letter as usize)) {
                        hits += (upper >> (column - letter * WIDTH) & 1) + (lower >> (column - letter * WIDTH) & 1);
                    }
                }
                if hits > 0 {
                    *pixel = pixel.mixed(WidePixel::of(self.colour), u32::from(hits) * u32::from(self.opacity) / 4);
                }
            }
        }
    }
}
