//! The radio's display: the time, and under it the owner's words.

use super::Drive;
use super::trim::{Trim, rectangle};
use crate::math::units::Pixels;
use crate::math::{Fixed, Fraction, Time, Vec2};
use crate::options::{Options, Signs};
use crate::raster::{Colour, Fill, LETTER, Lettering};

/// In place of a time that is not known.
const FREQUENCY: &[u8] = b"98.4";
const STATION: &[u8] = b"NIGHTDRIVE FM";
/// Each line of the owner's is shown for 4 s, as a power of two of ticks.
const LINE_TICKS: u32 = 7;
const INK: Colour = Colour::hex(0xa8e0f8);

/// The owner's lines in turn, or else the station's name.
fn words(options: &Options, time: Time) -> &[u8] {
    let mut lines = options.signs.messages().iter().flat_map(|message| message.lines()).filter(|line| !line.is_empty());
    let count = lines.clone().count().max(1);
    lines.nth((time.ticks() >> LINE_TICKS) as u32 as usize % count).unwrap_or(STATION)
}

impl Drive<'_, '_> {
    /// Returns whether there was room for the words.
    #[inline(never)]
    pub(super) fn radio(&mut self, trim: &Trim) -> bool {
        // On a panel, letters are crisp only at whole scales.
        let whole = |scale: Fixed| if self.style.is_fine { scale } else { (scale + fx!(0.25)).floor() };
        let (small, large) = (whole(trim.steps.y.number()), whole(trim.steps.y.number() * 2).max(Fixed::ONE));
        let margin = trim.length(3).ceil();
        let width = (LETTER.x * small * Signs::LINE_LETTERS as i32).max(LETTER.x * large * 5) + margin * 2;
        let height = LETTER.y * (small + large) + margin;
        // It is laid out in whole pixels, from the middle of its foot.
        let origin = trim.at([if self.sketch.screen().corner().x < trim.length(300) { -4 } else { -8 }, 0]);
        let origin = Vec2::new(origin.x.round(), (origin.y - trim.length(10)).round());
        let face = Trim { origin, steps: Vec2::new(Pixels::ONE, Pixels::ONE), ..*trim };
        let [half, height, rim] = [width / 2, height, margin / 2].map(|length| length.ceil().to_int() as i16);
        let bezel = rectangle([[-half - rim, -rim], [half + rim, height + rim]]);
        face.fill(self.sketch, &bezel, rim * 3, &Fill::solid(self.style.ink(trim.lit(0x485868), Colour::WHITE)));
        let glass = [0x0c2230, 0x06121a].map(|colour| self.style.ink(Colour::hex(colour), Colour::BLACK));
        face.fill(self.sketch, &rectangle([[-half, 0], [half, height]]), rim * 2, &Fill::shaded(glass, Fraction::ONE));

        let digits = self.moment.options.clock_at(self.moment.time).map(|clock| clock.digits());
        let lines = [
            (digits.as_ref().map_or(FREQUENCY, |digits| digits), large, INK),
            (words(self.moment.options, self.moment.time), small, INK.times(fx!(0.62))),
        ];
        let mut top = face.at([0, height]).y + (margin / 2).floor();
        for (line, scale, ink) in lines.into_iter().filter(|line| line.1 > Fixed::ZERO) {
            let left = origin.x - ((LETTER.x * line.len() as i32 - Pixels::ONE) * scale / 2).floor();
            let ink = self.style.ink(ink, Colour::WHITE);
            self.sketch.lettering(Vec2::new(left, top), scale, line, Lettering::Painted, ink, Fraction::ONE);
            if scale > small && scale > Fixed::ONE {
                // Twice over, it is bold.
                self.sketch.lettering(
                    Vec2::new(left + Pixels::of(scale / 2), top),
                    scale,
                    line,
                    Lettering::Painted,
                    ink,
                    Fraction::ONE,
                );
            }
            top += LETTER.y * scale;
        }
        small > Fixed::ZERO
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_owners_has_its_turn() {
        let mut options = Options::new();
        assert_eq!(words(&options, Time::ZERO), STATION);
        ["Happy birthday Zoe", "Home"].into_iter().for_each(|text| options.signs.push(text).unwrap());
        let shown = [0, 4, 8, 12].map(|seconds| words(&options, Time::from_micros(seconds * 1_000_000)));
        assert_eq!(shown, [&b"Happy birthday"[..], b"Zoe", b"Home", b"Happy birthday"]);
    }
}
