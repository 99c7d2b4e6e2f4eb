//! Held chords: two slightly detuned oscillators for each note, through a gentle low-pass filter.

use super::oscillator::{Note, Ramp, WAVE_BITS, glide, wave};
use super::{HALF_BLOCK, HalfBlock};

/// One cycle of a pad's tone. Eight harmonics of its highest note fit under half of the halved sample rate.
pub type PadWave = [i16; 256];

pub static STRINGS: PadWave = wave(&[1900, 1400, 1000, 750, 560, 430, 330, 250]);
pub static CHOIR: PadWave = wave(&[2100, 1700, 1100, 200, 120, 260, 140]);
pub static ORGAN: PadWave = wave(&[2200, 1300, 900, 700, 0, 350, 0, 200]);

/// What the pad should be holding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadChord {
    pub notes: [Note; 4],
    pub wave: &'static PadWave,
    pub level: i32,
    /// The filter's share of each new sample, out of 256.
    pub brightness: i32,
}

/// One of the chord's notes.
#[derive(Clone, Copy, Debug)]
struct Layer {
    note: Note,
    /// In 256ths.
    level: i32,
    /// Both oscillators', in 16 bits each, so that one addition moves them. That tunes them to within a cent.
    phases: u32,
}

#[derive(Clone, Debug)]
pub struct Pad {
    /// The last chord, which is kept while it fades.
    chord: Option<PadChord>,
    layers: [Layer; 4],
    filter: [i32; 2],
    brightness: i32,
}

impl Pad {
    /// A layer that is quieter than this, in 256ths, can change its note unheard.
    const QUIET: i32 = 40 << 8;

    pub const SILENT: Self =
        Self { chord: None, layers: [Layer { note: Note(0), level: 0, phases: 0 }; 4], filter: [0; 2], brightness: 0 };

    /// Notes that the last chord shares with this one are held over.
    pub fn hold(&mut self, chord: PadChord) {
        self.chord = Some(chord);
    }

    pub fn release(&mut self) {
        if let Some(chord) = &mut self.chord {
            chord.level = 0;
        }
    }

    #[inline(never)]
    pub fn add_to(&mut self, mix: &mut HalfBlock) {
        let Some(chord) = self.chord else { return };
        let mut own = [0; HALF_BLOCK];
        for index in 0..self.layers.len() {
            if self.layers[index].level < Self::QUIET {
                self.take_a_missing_note(index, &chord);
            }
            let layer = &mut self.layers[index];
            let start = layer.level;
            layer.level += match chord.notes.contains(&layer.note) {
                true => ((chord.level << 8) - start) >> 7,
                false => -start >> 4,
            };
            layer.add_to(&mut own, chord.wave, Ramp::over::<HALF_BLOCK>(start, layer.level));
        }
        let brightness = glide(&mut self.brightness, chord.brightness, 1);
        let [mut first, mut second] = self.filter;
        for (sample, own) in mix.iter_mut().zip(&own) {
            first += ((own - first) * brightness) >> 8;
            second += ((first - second) * brightness) >> 8;
            *sample += second;
        }
        self.filter = [first, second];
        if chord.level == 0 && self.layers.iter().all(|layer| layer.level < 256) {
            *self = Self::SILENT;
        }
    }

    fn take_a_missing_note(&mut self, index: usize, chord: &PadChord) {
        let is_missing = |note: &&Note| self.layers.iter().all(|layer| layer.note != **note);
        if !chord.notes.contains(&self.layers[index].note)
            && let Some(&note) = chord.notes.iter().find(is_missing)
        {
            self.layers[index].note = note;
        }
    }
}

impl Layer {
    /// The second oscillator is half as loud, so that their beating never cancels the note.
    #[inline(never)]
    fn add_to(&mut self, mix: &mut HalfBlock, wave: &PadWave, mut level: Ramp) {
        let step = (self.note.phase_step() + (1 << 14)) >> 15;
        let steps = (step - (step >> 10)) << 16 | (step + (step >> 8));
        for samples in mix.as_chunks_mut::<4>().0 {
            let level = level.next_four();
            for sample in samples {
                let [_, sharp, _, flat] = self.phases.to_le_bytes();
                let both = i32::from(wave[usize::from(flat)]) + (i32::from(wave[usize::from(sharp)]) >> 1);
                *sample += (both * level) >> WAVE_BITS;
                self.phases = self.phases.wrapping_add(steps);
            }
        }
    }
}
