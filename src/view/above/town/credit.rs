//! Says whose map it is, for the first few seconds of the scene.

use crate::math::units::{Pixels, Seconds};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::raster::{Colour, LETTER, Sketch};
use crate::view::above::aerial::picture_size;
use crate::view::style::Style;

const SHOWN_FOR: Seconds = seconds!(7);
const MOST_LINES: usize = 4;

/// `age` is the time since the scene started.
#[inline(never)]
pub fn draw(sketch: &mut Sketch<'_>, credit: &str, age: Seconds) {
    let opacity = ramp(age, SHOWN_FOR, SHOWN_FOR - seconds!(1));
    if opacity == Fraction::ZERO {
        return;
    }
    #[cfg(feature = "detail")]
    sketch.close_the_glass();
    let screen = sketch.screen();
    let corner = screen.corner();
    let scale = (picture_size(screen) * fx!(0.6)).floor().max(Fixed::ONE);
    let letter = LETTER * scale;
    // A round screen is narrow at the bottom.
    let usable = if screen.is_round() { fx!(0.78) } else { fx!(0.98) };
    let lines = wrapped(credit, (corner.x * usable).count_of(letter.x) as usize);
    let mut top = (corner.y * usable).floor() - letter.y * lines.len() as i32;
    for line in lines {
        let size = Vec2::new(letter.x * line.chars().map(|_| 1).sum::<i32>(), letter.y);
        let from = Vec2::new(((corner.x - size.x) / 2).floor(), top);
        let margin = Vec2::new(pixels!(2), Pixels::ZERO);
        let shade = opacity * Style::of(screen).backing;
        sketch.block(from - margin, from + size + margin, [Colour::BLACK; 2], shade);
        sketch.text(from, scale, line, Colour::hex(0xd8d8d8), opacity);
        top += letter.y;
    }
}

/// `text` in lines of up to `width` letters, broken at spaces where it can be.
fn wrapped(text: &str, width: usize) -> heapless::Vec<&str, MOST_LINES> {
    let mut lines = heapless::Vec::new();
    let mut rest = text.trim_ascii();
    while !rest.is_empty() && !lines.is_full() {
        let end = match rest.char_indices().nth(width) {
            None => rest.len(),
            Some((limit, _)) => rest.as_bytes()[..=limit].iter().rposition(|&byte| byte == b' ').unwrap_or(limit),
        };
        let Some((line, after)) = rest.split_at_checked(end) else { break };
        _ = lines.push(line);
        rest = after.trim_ascii();
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_credit_is_broken_to_fit() {
        let credit = "© OpenStreetMap contributors";
        assert_eq!(wrapped(credit, 28), [credit]);
        assert_eq!(wrapped(credit, 15), ["© OpenStreetMap", "contributors"]);
        assert_eq!(wrapped(credit, 12), ["©", "OpenStreetMa", "p", "contributors"]);
        assert!(wrapped(" ", 9).is_empty());
    }
}
