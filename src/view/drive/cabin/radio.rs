//! The radio's display: the time, and under it the owner's words or the name of the street.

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

type Line = heapless::Vec<u8, { Signs::LINE_LETTERS }>;

/// The owner's lines in turn, with the `street` between each and the next; or else the station's name.
fn words(options: &Options, street: &str, time: Time) -> Line {
    let turn = (time.ticks() >> LINE_TICKS) as u32 as usize;
    let mut lines = options.signs.messages().iter().flat_map(|message| message.lines()).filter(|line| !line.is_empty());
    let count = lines.clone().count();
    if street.is_empty() || count > 0 && turn % 2 == 1 {
        let line = lines.nth((turn >> usize::from(!street.is_empty())) % count.max(1));
        return line.unwrap_or(STATION).iter().copied().collect();
    }
    // A long name waits for a second, and then scrolls to its end.
    let excess = street.chars().count().saturating_sub(Signs::LINE_LETTERS);
    let scrolled = ((time.ticks() as usize % (1 << LINE_TICKS)).saturating_sub(32) * excess.max(8) / 64).min(excess);
    street.chars().skip(scrolled).take(Signs::LINE_LETTERS).map(|letter| u8::try_from(letter).unwrap_or(b'?')).collect()
}

impl Drive<'_, '_> {
    /// Returns whether there was room for the words.
    #[inline(never)]
    pub(super) fn radio(&mut self, trim: &Trim, street: &str) -> bool {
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
        let words = words(self.moment.options, street, self.moment.time);
        let lines =
            [(digits.as_ref().map_or(FREQUENCY, |digits| digits), large, INK), (&words, small, INK.times(fx!(0.62)))];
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

    fn shown(options: &Options, street: &str, seconds: &[f64]) -> Vec<String> {
        let at = |seconds: &f64| words(options, street, Time::from_micros((seconds * 1e6) as u64));
        seconds.iter().map(|seconds| String::from_utf8(at(seconds).to_vec()).unwrap()).collect()
    }

    #[test]
    fn every_line_of_the_owners_has_its_turn_and_so_does_the_street() {
        let mut options = Options::new();
        assert_eq!(shown(&options, "", &[0.0]), ["NIGHTDRIVE FM"]);
        assert_eq!(shown(&options, "Upper Marlborough Road", &[0.5, 3.9]), ["Upper Marlboro", "rlborough Road"]);
        ["Happy birthday Zoe", "Home"].into_iter().for_each(|text| options.signs.push(text).unwrap());
        assert_eq!(shown(&options, "", &[0.0, 4.0, 8.0, 12.0]), ["Happy", "birthday Zoe", "Home", "Happy"]);
        assert_eq!(
            shown(&options, "Mill Lane", &[0.0, 4.0, 8.0, 12.0]),
            ["Mill Lane", "Happy", "Mill Lane", "birthday Zoe"]
        );
    }
}
