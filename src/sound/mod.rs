//! Music made from the seed, over the sounds of the road. Mono, 16 bits, and the same on every chip.

mod cabin;
mod score;
#[cfg(test)]
mod tests;
mod voice;

use self::cabin::Cabin;
use self::score::{Score, Step};
use self::voice::{Drums, Pad, Pluck, Tone};
use crate::math::{Fraction, Time};

/// Samples a second.
pub const SAMPLE_RATE: u32 = 22_050;

/// Notes start and envelopes are worked out once in this many samples: 3 ms.
const BLOCK: usize = 64;
type Block = [i32; BLOCK];

/// What a [`Synth`] needs to know of the journey. The default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cues {
    pub(crate) seed: u32,
    pub(crate) start: Time,
    /// From 0 (off) to 3.
    pub(crate) volume: u8,
    /// The car's speed, as a share of 70 mph.
    pub(crate) pace: Fraction,
    pub(crate) rain: Fraction,
    /// How fast the wiper is moving, as a share of its fastest.
    pub(crate) wiper: Fraction,
    /// Whether the car's own indicator is lit.
    pub(crate) blink: bool,
    /// A chime sounds whenever this changes.
    pub(crate) chimes: u8,
}

/// The synthesiser. It is apart from the picture so that it can live in an audio callback or an interrupt.
#[derive(Clone, Debug)]
pub struct Synth {
    cues: Cues,
    /// Nothing until the sound is first switched on.
    score: Option<Score>,
    pad: Pad,
    bass: Pluck,
    /// Notes take these in turn, so that each can ring on under the next few.
    bells: [Pluck; 4],
    next_bell: usize,
    chime: [Pluck; 2],
    drums: Drums,
    cabin: Cabin,
    /// Out of 4,096. It glides to the volume, so that switching makes no click.
    gain: i32,
    block: [i16; BLOCK],
    /// How much of `block` has yet to be handed out.
    unplayed: usize,
}

impl Synth {
    /// A silent synthesiser.
    pub fn new() -> Self {
        Self {
            cues: Cues::default(),
            score: None,
            pad: Pad::default(),
            bass: Pluck::default(),
            bells: Default::default(),
            next_bell: 0,
            chime: Default::default(),
            drums: Drums::default(),
            cabin: Cabin::default(),
            gain: 0,
            block: [0; BLOCK],
            unplayed: 0,
        }
    }

    /// Follows the journey. Call it once a frame or so.
    pub fn cue(&mut self, cues: Cues) {
        if (cues.seed, cues.start) != (self.cues.seed, self.cues.start) {
            self.score = None;
        }
        if let Some(score) = self.score.as_ref().filter(|_| cues.chimes != self.cues.chimes) {
            for (voice, degree) in self.chime.iter_mut().zip([18, 21]) {
                voice.strike(score.note(degree), 3_000, Tone::CHIME);
            }
        }
        if cues.blink != self.cues.blink {
            self.cabin.click(cues.blink);
        }
        self.cues = cues;
    }

    /// Whether there is nothing to be heard, and so no need to call [`Self::fill`].
    pub fn is_silent(&self) -> bool {
        self.cues.volume == 0 && self.gain == 0
    }

    /// Writes the next samples. How the sound is cut into calls makes no difference to it.
    pub fn fill(&mut self, mut samples: &mut [i16]) {
        while !samples.is_empty() {
            if self.unplayed == 0 {
                self.render();
            }
            let count = self.unplayed.min(samples.len());
            let (these, rest) = samples.split_at_mut(count);
            these.copy_from_slice(&self.block[BLOCK - self.unplayed..][..count]);
            (self.unplayed, samples) = (self.unplayed - count, rest);
        }
    }

    fn render(&mut self) {
        self.unplayed = BLOCK;
        if self.is_silent() {
            return self.block.fill(0);
        }
        let score = self.score.get_or_insert_with(|| Score::new(self.cues.seed, self.cues.start));
        if let Some(step) = score.next_block() {
            self.play(&step);
        }
        let mut mix = [0; BLOCK];
        self.pad.add_to(&mut mix);
        for voice in self.bells.iter_mut().chain(&mut self.chime).chain([&mut self.bass]) {
            voice.add_to(&mut mix);
        }
        self.drums.add_to(&mut mix);
        self.cabin.add_to(&mut mix, &self.cues);

        let wanted = [0, 1024, 2048, 4096][usize::from(self.cues.volume.min(3))];
        self.gain += (wanted - self.gain).clamp(-16, 16);
        for (sample, mixed) in self.block.iter_mut().zip(mix) {
            *sample = ((mixed * self.gain + 2048) >> 12).clamp(-32_767, 32_767) as i16;
        }
    }

    fn play(&mut self, step: &Step) {
        self.pad.follow(step.chord, step.brightness);
        if let Some((note, level)) = step.bass {
            self.bass.strike(note, level, Tone::BASS);
        }
        for (note, level) in step.bells.into_iter().flatten() {
            self.next_bell = (self.next_bell + 1) % self.bells.len();
            self.bells[self.next_bell].strike(note, level, Tone::BELL);
        }
        self.drums.hit(step.kick, step.snare, step.hat);
    }
}

impl Default for Synth {
    fn default() -> Self {
        Self::new()
    }
}
