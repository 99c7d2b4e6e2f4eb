//! The radio's display: the time, and under it the owner's words or the name of the street.

use super::Drive;
use super::trim::{Trim, rectangle};
use crate::font;
use crate::math::units::Pixels;
use crate::math::{Fixed, Fraction, Time, Vec2};
use crate::options::{Line, Options};
use crate::raster::{Colour, Fill, LETTER, Lettering, text_size};

/// In place of a time that is not known.
const FREQUENCY: &str = "98.4";
const STATION: &str = "NIGHTDRIVE FM";
/// The width of the display.
const CELLS: usize = 14;
/// Words that are too wide wait this long at each end, in ticks.
const WAIT: usize = 32;
/// From the top of a line to the feet of its capitals.
const BASELINE: Pixels = pixels!(8);
const INK: Colour = Colour::hex(0xa8e0f8);

/// How many ticks some words are shown for: 4 s, or as long as they take to scroll at about five letters a second.
fn turn(letters: usize) -> usize {
    (2 * WAIT + 6 * letters.saturating_sub(4)).max(4 * WAIT)
}

/// What fits of `text`, `tick` ticks into its turn.
#[inline(never)]
fn scrolled(text: &mut dyn Iterator<Item = char>, tick: usize) -> Line {
    let is_due = |gone: usize| WAIT + 6 * gone < tick;
    let (mut line, mut cells, mut gone) = (Line::new(), 0, 0);
    for letter in text {
        while cells + font::width(letter) > CELLS {
            if !is_due(gone) {
                return line;
            }
            (cells, gone) = (cells - font::width(line.remove(0)), gone + 1);
        }
        cells += font::width(letter);
        _ = line.push(letter);
    }
    line
}

/// The owner's messages in turn, with the `street` before each; or else the station's name.
fn words(options: &Options, street: &str, time: Time) -> Line {
    let messages = options.messages_at(time);
    let between = if street.is_empty() && messages.clone().next().is_none() { STATION } else { street };
    let letters = between.chars().count();
    let gap = if letters == 0 { 0 } else { turn(letters) };
    let round: usize = messages.clone().map(|message| gap + turn(message.length())).sum();
    let mut tick = time.ticks() as u32 as usize % round.max(gap);
    for message in messages {
        let Some(into_message) = tick.checked_sub(gap) else { break };
        match into_message.checked_sub(turn(message.length())) {
            Some(later) => tick = later,
            None => return scrolled(&mut message.letters(), into_message),
        }
    }
    scrolled(&mut between.chars(), tick)
}

impl Drive<'_, '_> {
    /// Its middle is `aside` from the trim's. Returns whether there was room for the words.
    #[inline(never)]
    pub(super) fn radio(&mut self, trim: &Trim, aside: i16, street: &str) -> bool {
        // On a panel, letters are crisp only at whole scales.
        let whole = |scale: Fixed| if self.style.is_fine { scale } else { (scale + fx!(0.25)).floor() };
        let (small, large) = (whole(trim.steps.y.number()), whole(trim.steps.y.number() * 2).max(Fixed::ONE));
        let margin = trim.length(3).ceil();
        let width = (LETTER.x * small * CELLS as i32).max(LETTER.x * large * 5) + margin * 2;
        let height = LETTER.y * (small + large) + margin;
        // It is laid out in whole pixels, from the middle of its foot.
        let origin = trim.at([aside, 0]);
        let origin = Vec2::new(origin.x.round(), (origin.y - trim.length(10)).round());
        let face = Trim { origin, steps: Vec2::new(Pixels::ONE, Pixels::ONE), ..*trim };
        let [half, height, rim] = [width / 2, height, margin / 2].map(|length| length.ceil().to_int() as i16);
        let bezel = rectangle([[-half - rim, -rim], [half + rim, height + rim]]);
        face.fill(self.sketch, &bezel, rim * 3, &Fill::solid(self.style.ink(trim.lit(0x485868), Colour::WHITE)));
        let glass = [0x0c2230, 0x06121a].map(|colour| self.style.ink(Colour::hex(colour), Colour::BLACK));
        face.fill(self.sketch, &rectangle([[-half, 0], [half, height]]), rim * 2, &Fill::shaded(glass, Fraction::ONE));

        let options = self.moment.options;
        let time = options.clock_at(self.moment.time).map(|clock| clock.text(options.hours));
        let (digits, half) = time.as_ref().map_or((FREQUENCY, ""), |time| (time.digits(), time.half()));
        let words = words(options, street, self.moment.time);
        let lines = [(digits, half, large, INK), (&words, "", small, INK.times(fx!(0.62)))];
        let mut top = face.at([0, height]).y + (margin / 2).floor();
        for (line, after, scale, ink) in lines.into_iter().filter(|line| line.2 > Fixed::ZERO) {
            let (width, after_width) =
                ((text_size(line).x - Pixels::ONE) * scale, LETTER.x * small * after.len() as i32);
            let left = origin.x - ((width + after_width + after_width / 4) / 2).floor();
            let ink = self.style.ink(ink, Colour::WHITE);
            self.sketch.lettering(Vec2::new(left, top), scale, line, Lettering::Painted, ink, Fraction::ONE);
            if after_width > Pixels::ZERO {
                // The two sizes stand on one line.
                let corner = Vec2::new(left + width + after_width / 4, top + BASELINE * (scale - small));
                self.sketch.lettering(corner, small, after, Lettering::Painted, ink, Fraction::ONE);
            }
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
        seconds.iter().map(|seconds| at(seconds).to_string()).collect()
    }

    #[test]
    fn every_line_of_the_owners_has_its_turn_and_so_does_the_street() {
        let mut options = Options::new();
        assert_eq!(shown(&options, "", &[0.0]), ["NIGHTDRIVE FM"]);
        assert_eq!(shown(&options, "Upper Marlborough Road", &[0.5, 3.9]), ["Upper Marlboro", "rlborough Road"]);
        ["Happy birthday Zoe", "Home"].into_iter().for_each(|text| options.signs.push(text).unwrap());
        assert_eq!(
            shown(&options, "", &[0.0, 4.0, 8.0, 9.0]),
            ["Happy birthday", "y birthday Zoe", "Home", "Happy birthday"]
        );
        assert_eq!(
            shown(&options, "Mill Lane", &[0.0, 4.0, 9.0, 13.0]),
            ["Mill Lane", "Happy birthday", "Mill Lane", "Home"]
        );
    }

    #[test]
    fn the_longest_message_scrolls_a_letter_at_a_time_and_rests_at_its_end() {
        for first in ['0', 'ぁ'] {
            let (text, mut options): (String, _) = ((first..).take(79).collect(), Options::new());
            options.signs.push(&text).unwrap();
            let mut lines = shown(&options, "", &(0..turn(79)).map(|tick| tick as f64 / 32.0).collect::<Vec<_>>());
            assert!(lines.iter().rev().take(WAIT).all(|line| text.ends_with(line)));
            lines.dedup();
            let letters: Vec<char> = text.chars().collect();
            assert!(letters.windows(CELLS / font::width(first)).map(String::from_iter).eq(lines));
        }
    }
}
