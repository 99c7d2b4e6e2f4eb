//! Tunes. Eight bars are four phrases: a motif, an answer that is left open, the motif again, and a close.
//!
//! A phrase is a rhythm and a walk along the scale. Long and accented notes belong to the chord, a note that does not
//! moves on by one step, and a leap turns back.

use heapless::Vec;

use super::harmony::Chord;
use super::pattern::Pattern;
use super::pick;
use super::piece::{Piece, Role, STEPS_PER_BAR, Section};
use crate::math::hash;
use crate::sound::oscillator::Note;

const PHRASE_STEPS: u32 = 2 * STEPS_PER_BAR;
/// Tunes lie above this note, 523 Hz, so that a small speaker can play their fundamentals.
pub const LOWEST: Note = Note(72);
/// A tune keeps within this many degrees above its lowest.
const SPAN: u8 = 7;

/// The rhythms of motifs, from the most spacious to the busiest.
const MOTIFS: [Pattern<32>; 16] = [
    Pattern(b"x-----x-x-------x-----------...."),
    Pattern(b"x-------x---x---x-------x-----.."),
    Pattern(b"....x---x---x---x---------x-x---"),
    Pattern(b"x-----------x-x-x-------x-----.."),
    Pattern(b"x-----x-----x---x-----x-------.."),
    Pattern(b"x---x-x-x-------..x-x-x-x-----.."),
    Pattern(b"..x-x-x-x-----x-x-----------...."),
    Pattern(b"x-----x-x---x-x---------x-x-x---"),
    Pattern(b"x--x--x-----x-x-x--x--x-------.."),
    Pattern(b"....x-x-x---x-x-----x---x-----.."),
    Pattern(b"x-x-x---x-x-x---x-----x-x-----.."),
    Pattern(b"x---..x-x-x---x-x---..x-x-----.."),
    Pattern(b"..x-x--x--x-x---..x-x--x------.."),
    Pattern(b"x--x--x-x---x-x-x--x--x-x-----.."),
    Pattern(b"x-x-..xxx---x-x-----..x-x-x---.."),
    Pattern(b"..xxx-x-x--x--x-x---x-x-------.."),
];

/// The second bars of answers. Their first bar has the motif's rhythm.
const ANSWERS: [Pattern; 4] = [
    Pattern(b"x-----------...."),
    Pattern(b"x---x---------.."),
    Pattern(b"x-x-x-------...."),
    Pattern(b"x-----x-------.."),
];

/// Each ends on the tonic, at the start of the last bar.
const CLOSES: [Pattern<32>; 4] = [
    Pattern(b"x-------x---x---x-----------...."),
    Pattern(b"x-----x-x---x---x-----------...."),
    Pattern(b"..x-x-x-x-----x-x-----------...."),
    Pattern(b"x--x--x-x---x-x-x-----------...."),
];

/// The outro's, whose tonic falls on the last chord.
const LAST_CLOSE: Pattern<64> = Pattern(b"x-------x---x---x-------x-------x-------------------------------");

/// The sizes of moves, in degrees: mostly single steps.
const MOVES: [u8; 16] = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 0, 0, 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TuneNote {
    /// From the start of the section.
    pub step: u8,
    /// In steps.
    pub length: u8,
    pub degree: u8,
}

/// The tune of one section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tune(Vec<TuneNote, 48>);

impl Tune {
    /// Every verse of a piece has the same tune, and so has every chorus. Each solo is new.
    #[inline(never)]
    pub fn new(piece: &Piece, section: Section) -> Self {
        let (purpose, busyness) = match section.role {
            Role::Intro | Role::Interlude => return Self(Vec::new()),
            Role::Verse => (100, 4),
            Role::Chorus | Role::Outro => (101, 2),
            Role::Bridge => (102, 0),
            Role::Solo => (103 + section.number, 8),
        };
        let bits = piece.slot.bits(purpose);
        let choices = if section.role == Role::Bridge { 4 } else { 8 };
        let motif = pick(&MOTIFS[busyness..][..choices], hash(bits, 0));
        let close = pick(&CLOSES[..choices / 2], hash(bits, 1));
        let answer = pick(&ANSWERS, hash(bits, 2));

        // A chorus lies higher than a verse.
        let is_chorus = matches!(section.role, Role::Chorus | Role::Outro);
        let lowest = piece.key.degree_from(LOWEST) + if is_chorus { 2 } else { 0 };
        let start = lowest + 2 + (hash(bits, 3) % 3) as u8;
        let mut composer = Composer { piece, section, lowest, notes: Vec::new() };
        if section.role == Role::Outro {
            composer.close(0, &|step| LAST_CLOSE.at(step).map(|onset| onset.length), start, bits);
            return Self(composer.notes);
        }
        let motif_length = |step: u32| motif.at(step).map(|onset| onset.length);
        let answer_length = |step: u32| match step.checked_sub(STEPS_PER_BAR) {
            None => motif_length(step).map(|length| length.min(STEPS_PER_BAR - step)),
            Some(step) => answer.at(step).map(|onset| onset.length),
        };
        composer.phrase(0, &motif_length, start, bits);
        // The answer makes the motif's moves from another note, as a sequence.
        composer.phrase(1, &answer_length, pick(&[start - 1, start + 1, start + 2], hash(bits, 4)), bits);
        composer.phrase(2, &motif_length, start, bits);
        composer.close(3, &|step| close.at(step).map(|onset| onset.length), composer.last_degree(), !bits);
        Self(composer.notes)
    }

    /// The note that starts on `step` of the section, if one does.
    pub fn at(&self, step: u32) -> Option<TuneNote> {
        self.0.iter().copied().find(|note| u32::from(note.step) == step)
    }
}

struct Composer<'a> {
    piece: &'a Piece,
    section: Section,
    lowest: u8,
    notes: Vec<TuneNote, 48>,
}

impl Composer<'_> {
    fn last_degree(&self) -> u8 {
        self.notes.last().map_or(self.lowest, |note| note.degree)
    }

    /// The chord under a note. One that is tied over the bar line anticipates the next.
    fn chord_under(&self, step: u32, length: u32) -> Chord {
        self.piece.chord_of(self.section.first_bar + (step + length / 2) / STEPS_PER_BAR)
    }

    /// The nearest degree in range that `chord` supports, looking first in the direction of travel.
    /// It is never the one to `avoid`.
    fn settle(&self, degree: u8, rising: bool, chord: Chord, avoid: Option<u8>) -> u8 {
        let direction: i8 = if rising { 1 } else { -1 };
        let nearby = [0, 1, -1, 2, -2, 3, -3, 4, -4].map(|away| degree.wrapping_add_signed(away * direction));
        let fits = |degree: &u8| (self.lowest..=self.lowest + SPAN).contains(degree) && chord.supports(*degree);
        nearby.into_iter().filter(|&degree| Some(degree) != avoid).find(fits).unwrap_or(degree)
    }

    /// Adds phrase `number`. `length_at` gives the length of the note that starts on each of its steps.
    fn phrase(&mut self, number: u32, length_at: &dyn Fn(u32) -> Option<u32>, start: u8, bits: u32) {
        let mut degree = start;
        let mut rising = bits & 1 == 0;
        let mut size = 0;
        let steps = if self.section.role == Role::Outro { 2 * PHRASE_STEPS } else { PHRASE_STEPS };
        for (step, length) in (0..steps).filter_map(|step| Some((step, length_at(step)?))) {
            let is_first = self.notes.last().is_none_or(|note| u32::from(note.step) < number * PHRASE_STEPS);
            let dice = hash(bits, 16 + step);
            let from = degree;
            if degree + size > self.lowest + SPAN || degree < self.lowest + size {
                rising = degree <= self.lowest + SPAN / 2;
            }
            degree = if rising { degree + size } else { degree - size };
            let chord = self.chord_under(number * PHRASE_STEPS + step, length);
            if is_first || length > 2 || step % 8 == 0 {
                degree = self.settle(degree, rising, chord, Some(from).filter(|_| size > 0));
            }
            _ = self.notes.push(TuneNote { step: (number * PHRASE_STEPS + step) as u8, length: length as u8, degree });

            let has_leapt = from.abs_diff(degree) > 2;
            size =
                if has_leapt || (size == 0 && !is_first) || !chord.supports(degree) { 1 } else { pick(&MOVES, dice) };
            if has_leapt || (dice >> 8).is_multiple_of(3) {
                rising = !rising;
            }
        }
    }

    /// Adds a phrase whose last notes step to the nearest tonic.
    fn close(&mut self, number: u32, length_at: &dyn Fn(u32) -> Option<u32>, start: u8, bits: u32) {
        self.phrase(number, length_at, start, bits);
        let count = self.notes.len();
        let before = self.notes[count - 3].degree;
        let tonic = (before + 3) / 7 * 7;
        let tonic = match tonic {
            tonic if tonic < self.lowest => tonic + 7,
            tonic if tonic > self.lowest + SPAN => tonic - 7,
            tonic => tonic,
        };
        // The note before it is next door if the chord allows, and otherwise as near as can be.
        let approach = self.notes[count - 2];
        let chord = self.chord_under(approach.step.into(), approach.length.into());
        let from_above = before > tonic || tonic == self.lowest;
        self.notes[count - 2].degree =
            self.settle(if from_above { tonic + 1 } else { tonic - 1 }, from_above, chord, Some(tonic));
        self.notes[count - 1].degree = tonic;
    }
}
