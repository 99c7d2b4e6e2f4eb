//! The small dark card on which the ornament says anything.

use crate::math::{Fixed, Fraction, Pixels, Vec2, mul};
use crate::raster::{Colour, GLYPH, Sketch};

pub const GOLD: Colour = Colour::hex(0xffc060);
pub const SILVER: Colour = Colour::hex(0xb0b8c8);
/// Letters across the card, at the size of its large line.
const LETTERS: i32 = 10;

/// The whole-number scales of small and of large lettering on this screen.
pub fn scales(sketch: &Sketch<'_>) -> (Fixed, Fixed) {
    let screen = sketch.screen();
    let large = (screen.width() / 75).min(screen.height() / 60).clamp(1, 16);
    let large = if large == 3 || large == 4 { 2 } else { large - large / 3 };
    (Fixed::from_num((large / 2).max(1)), Fixed::from_num(large))
}

/// One line, with its middle at `x`.
pub fn centred(sketch: &mut Sketch<'_>, at: Vec2, scale: Fixed, text: &str, colour: Colour, opacity: Fraction) {
    let left = at.x - mul(GLYPH.x * text.len() as i32 - Fixed::ONE, scale) / 2;
    let colour = if sketch.screen().is_one_bit() { Colour::WHITE } else { colour };
    sketch.text(Vec2::new(left.floor(), at.y.floor()), scale, text, colour, opacity);
}

/// A small line over a large one. `dots` is a place in a list, and its length.
pub fn draw(sketch: &mut Sketch<'_>, label: &str, value: &str, dots: Option<(usize, usize)>, opacity: Fraction) {
    let ((small, large), screen) = (scales(sketch), sketch.screen());
    let height = mul(GLYPH.y, small + large) + large * 8;
    let half_width = mul(GLYPH.x * (LETTERS + 1), large) / 2;
    let (middle, room) = ((screen.extent().x / 2).floor(), screen.extent().y - height);
    let top = (room - room / if screen.is_round() { 5 } else { 9 }).floor();
    let corners = [Vec2::new(middle - half_width, top), Vec2::new(middle + half_width, top + height)];
    let shade = if screen.is_one_bit() { opacity } else { mul(opacity, fx!(0.8)) };
    sketch.block(corners[0], corners[1], [Colour::hex(0x0c1020), Colour::hex(0x04040a)], shade);
    sketch.block(corners[0], Vec2::new(corners[1].x, top + small), [GOLD; 2], opacity / 2);

    let mut y: Pixels = top + large * 3;
    for (scale, text, colour) in [(small, label, SILVER), (large, value, GOLD)] {
        centred(sketch, Vec2::new(middle, y), scale, text, colour, opacity);
        y += mul(GLYPH.y, scale);
    }
    let Some((place, count)) = dots else { return };
    for dot in 0..count {
        let corner = Vec2::new(middle + large * 3 * dot as i32 - (large * 3 * count as i32 / 2).floor(), y + large * 2);
        let (colour, strength) = if dot == place { (GOLD, opacity) } else { (SILVER, opacity / 4) };
        sketch.block(corner, corner + Vec2::new(large * 2, large), [colour; 2], strength);
    }
}
