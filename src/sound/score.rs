//! The composer. Any step of the music is a function of the seed and its number, so it never ends
//! and can be joined anywhere.
//!
//! It is in one natural minor key. A chord lasts two bars, and a section four chords. Eight
//! sections make an arc, from chords alone up to the whole band and back.

use super::{BLOCK, SAMPLE_RATE};
use crate::math::{Time, hash, noise};

const MINOR: [u8; 7] = [0, 2, 3, 5, 7, 8, 10];
/// A step is a semiquaver.
const BAR: u32 = 16;
const CHORD: u32 = 2 * BAR;
const SECTION: u32 = 4 * CHORD;

/// Roots, as degrees of the scale. The diminished chord on degree 1 is never used.
const PROGRESSIONS: [[u8; 4]; 8] =
    [[0, 5, 2, 6], [0, 3, 5, 4], [5, 6, 0, 0], [0, 2, 3, 5], [3, 0, 5, 6], [5, 3, 0, 4], [0, 6, 5, 3], [2, 6, 3, 0]];
/// How much is playing in each section of an arc.
const ARC: [u8; 8] = [1, 2, 3, 4, 2, 4, 3, 0];
/// One bit for each step of a bar, from the left.
const BASS_LINES: [u16; 4] =
    [0b1010_1010_1010_1010, 0b1000_0010_1000_0010, 0b1001_0010_1001_0010, 0b1010_0010_0010_1010];
const ARPEGGIOS: [u16; 4] =
    [0b1010_1010_1010_1010, 0b1001_0010_0100_1010, 0b1010_0110_1010_0100, 0b1000_1010_0010_1000];
/// Each arpeggio note comes again, softly, this many steps later.
const ECHO: u32 = 3;

/// What happens on one step. Pairs are a note and its level.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub chord: [u8; 4],
    pub brightness: i32,
    pub bass: Option<(u8, i32)>,
    pub bells: [Option<(u8, i32)>; 2],
    pub kick: i32,
    pub snare: i32,
    pub hat: i32,
}

#[derive(Clone, Debug)]
pub struct Score {
    seed: u32,
    tonic: u8,
    blocks_per_step: u32,
    step: u32,
    blocks_to_go: u32,
}

impl Score {
    /// The key is from F to B♭, and the tempo from 81 to 91 beats a minute.
    pub fn new(seed: u32, start: Time) -> Self {
        let bits = hash(seed, 0x6d75);
        let blocks_per_step = 57 + (bits >> 8) % 8;
        let step = (start.to_bits() >> 16) * u64::from(SAMPLE_RATE) / (u64::from(blocks_per_step) * BLOCK as u64);
        Self { seed, tonic: 41 + (bits % 6) as u8, blocks_per_step, step: step as u32, blocks_to_go: 0 }
    }

    /// The note this many degrees of the scale above the bass's tonic.
    pub fn note(&self, degree: u8) -> u8 {
        self.tonic + degree / 7 * 12 + MINOR[usize::from(degree % 7)]
    }

    /// The step that begins with this block, if one does.
    #[inline(never)]
    pub fn next_block(&mut self) -> Option<Step> {
        if self.blocks_to_go > 0 {
            self.blocks_to_go -= 1;
            return None;
        }
        let step = self.compose(self.step);
        (self.step, self.blocks_to_go) = (self.step.wrapping_add(1), self.blocks_per_step - 1);
        Some(step)
    }

    /// The section's own random bits, how much is playing in it, and the chord's root.
    fn harmony(&self, step: u32) -> (u32, u8, u8) {
        let section = step / SECTION;
        // A progression is heard twice before it changes.
        let progression = PROGRESSIONS[hash(self.seed ^ 1, section / 2) as usize % PROGRESSIONS.len()];
        (hash(self.seed ^ 2, section), ARC[section as usize % ARC.len()], progression[(step / CHORD % 4) as usize])
    }

    fn arpeggio(&self, step: u32) -> Option<u8> {
        let (bits, fullness, root) = self.harmony(step);
        let plays =
            fullness != 2 && sounds(ARPEGGIOS[bits as usize % 4], step) && (fullness > 0 || step.is_multiple_of(8));
        // The figure repeats each bar, except that every fourth bar answers it.
        let figure = hash(bits ^ u32::from(step / BAR % 4 == 3), step % BAR);
        plays.then(|| self.note(14 + (root + 3) % 7 - 3 + [0, 2, 4, 7, 4, 6, 9, 2][figure as usize % 8]))
    }

    fn compose(&self, step: u32) -> Step {
        let (bits, fullness, root) = self.harmony(step);
        // A seventh chord, folded into one octave so that its notes move little from chord to chord.
        let mut chord = [0, 2, 4, 6].map(|above| self.note(9 + (root + above + 5) % 7));
        chord.sort_unstable();
        let bass_line = if fullness > 1 { BASS_LINES[(bits >> 4) as usize % 4] } else { 1 << 15 };
        let accent = |strong: i32| if step.is_multiple_of(4) { strong } else { strong * 2 / 3 };
        let drum =
            |least: u8, pattern: u16, level: i32| if fullness >= least && sounds(pattern, step) { level } else { 0 };
        Step {
            chord,
            brightness: 34 + 8 * i32::from(fullness) + (noise(self.seed, u64::from(step) << 10) * 40).to_num::<i32>(),
            bass: sounds(bass_line, step).then(|| (self.note((root + 2) % 7 + 5) - 12, accent(5_600))),
            bells: [
                self.arpeggio(step).map(|note| (note, accent(3_300))),
                self.arpeggio(step.wrapping_sub(ECHO)).map(|note| (note, 950)),
            ],
            kick: drum(2, if bits & 256 == 0 { 0b1000_0000_1000_0000 } else { 0b1000_0000_1010_0000 }, 7_000),
            snare: drum(3, 0b0000_1000_0000_1000, 2_300),
            hat: drum(2, 0b0010_0010_0010_0010, 800).max(drum(4, 0b1101_1101_1101_1101, 350)),
        }
    }
}

fn sounds(pattern: u16, step: u32) -> bool {
    pattern << (step % BAR) & 0x8000 != 0
}
