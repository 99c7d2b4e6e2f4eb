//! The instruments. Notes are MIDI numbers, and levels are peaks out of 32,767.

use super::{BLOCK, Block, SAMPLE_RATE};
use crate::math::Turns;

type Wave = [i16; 256];

/// One cycle made of harmonics, each with a level out of 4,096.
const fn wave(harmonics: &[i32]) -> Wave {
    let mut wave = [0; 256];
    let mut index = 0;
    while index < 256 * harmonics.len() {
        let (sample, harmonic) = (index % 256, index / 256);
        let sine = Turns(((sample * (harmonic + 1) % 256) as u32) << 24).sin().to_bits();
        wave[sample] += ((sine * harmonics[harmonic] + 0x8000) >> 16) as i16;
        index += 1;
    }
    wave
}

pub static SINE: Wave = wave(&[4096]);
/// Small speakers cannot play a bass's fundamental, so it is given something above.
static ROUND: Wave = wave(&[3000, 1500, 600, 250]);
static GLASSY: Wave = wave(&[3500, 700, 0, 260]);
static STRINGS: Wave = wave(&[2500, 1250, 830, 620, 0, 400, 0, 280]);

/// How far a phase moves in one sample, for the octave from MIDI note 120.
static TOP_OCTAVE: [u32; 12] = {
    let (mut steps, mut hertz, mut note) = ([0; 12], 8_372.018_089_6, 0);
    while note < 12 {
        steps[note] = (hertz / SAMPLE_RATE as f64 * 4_294_967_296.0) as u32;
        (hertz, note) = (hertz * 1.059_463_094_359_3, note + 1);
    }
    steps
};

fn pitch(note: u8) -> u32 {
    TOP_OCTAVE[usize::from(note % 12)] >> 10u8.saturating_sub(note / 12)
}

/// A level that moves in a straight line through each block, and so never clicks. In 256ths.
#[derive(Clone, Copy, Debug, Default)]
pub struct Envelope {
    level: i32,
    /// Where the next block ends, if it has just been struck.
    struck: Option<i32>,
}

impl Envelope {
    pub fn strike(&mut self, level: i32) {
        self.struck = Some(level << 8);
    }

    /// The level at the start of a block, and its change at each sample. It loses one part in 2^`slowness` a block.
    pub fn decay(&mut self, slowness: u8) -> Option<(i32, i32)> {
        let end = self.struck.take().unwrap_or((self.level - (self.level >> slowness) - 256).max(0));
        self.glide_to(end)
    }

    /// As [`Self::decay`], but closing on `level`.
    pub fn approach(&mut self, level: i32, slowness: u8) -> Option<(i32, i32)> {
        self.glide_to(self.level + (((level << 8) - self.level) >> slowness))
    }

    fn glide_to(&mut self, end: i32) -> Option<(i32, i32)> {
        let start = core::mem::replace(&mut self.level, end);
        (start > 0 || end > 0).then_some((start, (end - start) / BLOCK as i32))
    }
}

/// Adds one block of `wave`, and returns the phase that it has reached.
#[inline(never)]
pub fn oscillate(mix: &mut Block, wave: &Wave, mut phase: u32, step: u32, (mut level, slope): (i32, i32)) -> u32 {
    for sample in mix {
        *sample += (i32::from(wave[phase as usize >> 24]) * (level >> 8)) >> 12;
        (phase, level) = (phase.wrapping_add(step), level + slope);
    }
    phase
}

/// White noise from −4,096 to 4,095.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise(u32);

impl Noise {
    #[inline(always)]
    pub fn next(&mut self) -> i32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as i32 >> 19
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tone {
    wave: &'static Wave,
    slowness: u8,
}

impl Tone {
    pub const BASS: Self = Self { wave: &ROUND, slowness: 7 };
    pub const BELL: Self = Self { wave: &GLASSY, slowness: 6 };
    pub const CHIME: Self = Self { wave: &SINE, slowness: 7 };
    pub const CLICK: Self = Self { wave: &SINE, slowness: 1 };
}

/// A note that is struck and dies away.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pluck {
    tone: Option<Tone>,
    phase: u32,
    step: u32,
    envelope: Envelope,
}

impl Pluck {
    pub fn strike(&mut self, note: u8, level: i32, tone: Tone) {
        (self.tone, self.step) = (Some(tone), pitch(note));
        self.envelope.strike(level);
    }

    pub fn add_to(&mut self, mix: &mut Block) {
        if let Some(tone) = self.tone
            && let Some(level) = self.envelope.decay(tone.slowness)
        {
            self.phase = oscillate(mix, tone.wave, self.phase, self.step, level);
        }
    }
}

/// Held chords: two slightly detuned strings for each note, through a gentle low-pass filter.
#[derive(Clone, Debug, Default)]
pub struct Pad {
    wanted: [u8; 4],
    /// Each string's note, level and two phases.
    strings: [(u8, Envelope, [u32; 2]); 4],
    filter: [i32; 2],
    /// The filter's share of each new sample, out of 256.
    brightness: i32,
}

impl Pad {
    pub fn follow(&mut self, chord: [u8; 4], brightness: i32) {
        (self.wanted, self.brightness) = (chord, brightness);
    }

    pub fn add_to(&mut self, mix: &mut Block) {
        let mut own = [0; BLOCK];
        for ((note, envelope, phases), wanted) in self.strings.iter_mut().zip(self.wanted) {
            // A string whose note changes fades out quickly, and then swells in again.
            if envelope.level < 60 << 8 {
                *note = wanted;
            }
            let level = if *note == wanted { envelope.approach(1_350, 7) } else { envelope.approach(0, 4) };
            let (step, Some(level)) = (pitch(*note), level) else { continue };
            for (phase, step) in phases.iter_mut().zip([step - (step >> 9), step + (step >> 9)]) {
                *phase = oscillate(&mut own, &STRINGS, *phase, step, level);
            }
        }
        let [mut first, mut second] = self.filter;
        for (sample, own) in mix.iter_mut().zip(own) {
            first += ((own - first) * self.brightness + 128) >> 8;
            second += ((first - second) * self.brightness + 128) >> 8;
            *sample += second;
        }
        self.filter = [first, second];
    }
}

/// A soft kick, a brushed snare and a closed hat.
#[derive(Clone, Debug, Default)]
pub struct Drums {
    kick: Envelope,
    kick_phase: u32,
    /// How far above its last pitch the kick still is.
    kick_bend: u32,
    snare: Envelope,
    hat: Envelope,
    noise: Noise,
    smoothed: i32,
}

impl Drums {
    /// A level of zero leaves that drum alone.
    pub fn hit(&mut self, kick: i32, snare: i32, hat: i32) {
        for (drum, level) in [(&mut self.kick, kick), (&mut self.snare, snare), (&mut self.hat, hat)] {
            if level > 0 {
                drum.strike(level);
            }
        }
        if kick > 0 {
            self.kick_bend = pitch(45);
        }
    }

    pub fn add_to(&mut self, mix: &mut Block) {
        if let Some(level) = self.kick.decay(5) {
            self.kick_phase = oscillate(mix, &SINE, self.kick_phase, pitch(31) + self.kick_bend, level);
            self.kick_bend -= self.kick_bend / 6;
        }
        let (snare, hat) = (self.snare.decay(5), self.hat.decay(3));
        if snare.is_some() || hat.is_some() {
            let [snare, hat] = [snare, hat].map(|level| level.map_or(0, |(level, _)| level >> 8));
            for sample in mix {
                let hiss = self.noise.next() - self.smoothed;
                self.smoothed += hiss >> 1;
                *sample += (self.smoothed * snare + hiss * hat + 2048) >> 12;
            }
        }
    }
}
