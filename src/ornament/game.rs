//! Padiddle: press when you see a vehicle with one headlamp out.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use heapless::{Vec, format};

use super::card::{self, GOLD, SILVER};
use super::seconds;
use crate::math::{Fraction, Pixels, Seconds, Vec2, mul, ramp};
use crate::raster::{Frame, GLYPH, Oval, Painter, Profile, Sketch, Tint};
use crate::view::drive::Sight;
use crate::world::vehicle::Kind;

/// A call still counts this long after the last glimpse, since people take a moment.
const REACTION_MICROS: u64 = 800_000;
const LONGEST_STREAK: u32 = 8;

/// A sight that has been on the screen.
#[derive(Clone, Copy, Debug)]
struct Seen {
    sight: Sight,
    last_micros: u64,
    called_micros: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct Game {
    score: u32,
    streak: u32,
    calls: u32,
    seen: Vec<Seen, 6>,
}

fn points(kind: Kind) -> u32 {
    match kind {
        Kind::Car | Kind::Motorbike => 10,
        Kind::Van => 20,
        Kind::Lorry | Kind::Police => 30,
        Kind::Coach | Kind::Recovery => 50,
    }
}

impl Game {
    /// Left alone for this long, it fades away.
    pub const PATIENCE: Seconds = fx!(59);

    pub const fn new() -> Self {
        Self { score: 0, streak: 0, calls: 0, seen: Vec::new() }
    }

    pub fn score(&self) -> u32 {
        self.score
    }

    /// Notes which of `sights` really show. It paints the pixel at each lamp, so that whatever hides one counts.
    #[inline(never)] // Or every picture would be composed on top of its painter's stack.
    pub fn watch(&mut self, frame: &Frame<'_>, sights: &[Sight], micros: u64) {
        self.seen.retain(|seen| micros - seen.last_micros < 8_000_000);
        for &sight in sights {
            let mut pixel = [0];
            let place = Point::new(sight.at.x.to_num(), sight.at.y.to_num());
            Painter::<1>::new().paint(frame, Rectangle::new(place, Size::new(1, 1)), &mut pixel);
            if (pixel[0] >> 11).max(pixel[0] & 31) < 20 {
                continue;
            }
            match self.seen.iter_mut().find(|seen| seen.sight.id == sight.id) {
                Some(seen) => (seen.sight, seen.last_micros) = (sight, micros),
                None => _ = self.seen.push(Seen { sight, last_micros: micros, called_micros: None }),
            }
        }
    }

    /// Returns whether there was something to call.
    pub fn call(&mut self, micros: u64) -> bool {
        self.calls = self.calls.saturating_add(1);
        let fresh = |seen: &&mut Seen| seen.called_micros.is_none() && micros - seen.last_micros <= REACTION_MICROS;
        let Some(seen) = self.seen.iter_mut().find(fresh) else {
            self.streak = 0;
            return false;
        };
        seen.called_micros = Some(micros);
        self.streak = (self.streak + 1).min(LONGEST_STREAK);
        self.score = self.score.saturating_add(points(seen.sight.kind) * self.streak);
        true
    }

    pub fn draw(&self, sketch: &mut Sketch<'_>, best: u32, micros: u64, idle: Seconds) {
        let ((small, large), screen) = (card::scales(sketch), sketch.screen());
        for seen in &self.seen {
            let age = seconds(micros - seen.called_micros.unwrap_or(0));
            if seen.called_micros.is_some() && age < 1 {
                let radius: Pixels = mul(fx!(5) + age * 8, large);
                sketch.glow(
                    Oval::round(seen.sight.at, radius),
                    Profile::Ring,
                    Tint::Green,
                    (Fraction::ONE - age) * 3 / 4,
                );
            }
        }
        if self.calls == 0 {
            card::draw(sketch, "Press for", "1 headlamp", None, ramp(idle, fx!(4), fx!(3)));
        }
        let opacity = ramp(idle, Self::PATIENCE, Self::PATIENCE - fx!(4));
        let at = Vec2::new(screen.extent().x / 2, screen.extent().y / if screen.is_round() { 12 } else { 30 });
        let score = format!(12; "{}", self.score).unwrap_or_default();
        card::centred(sketch, at, large, &score, GOLD, opacity);
        let note = if self.streak > 1 { format!(16; "streak x{}", self.streak) } else { format!(16; "best {best}") };
        let below = at + Vec2::new(Pixels::ZERO, mul(GLYPH.y, large));
        card::centred(sketch, below, small, &note.unwrap_or_default(), SILVER, opacity);
    }
}
