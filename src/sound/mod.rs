//! A radio station made from the seed, over the sounds of the road. Mono, 16 bits, and the same on every chip.
//!
//! `radio` composes events, `ensemble` plays them, `cabin` adds the road, and `mixer` joins it all. Low and soft parts
//! are made at half the sample rate, for half the cycles.

mod cabin;
mod cues;
mod drums;
mod ensemble;
mod instrument;
mod mixer;
mod oscillator;
mod pad;
mod radio;
mod reverb;
mod siren;
#[cfg(test)]
mod tests;
mod thunder;
mod voice;

pub use self::cues::{Cues, Sound};
pub(crate) use self::radio::mood_time;

use self::cabin::Cabin;
use self::ensemble::Ensemble;
use self::mixer::{Mixer, downmix};
use self::radio::Radio;
use self::reverb::Reverb;
use self::voice::Voice;

/// Samples a second.
pub const SAMPLE_RATE: u32 = 22_050;

/// Notes start and envelopes are worked out once in this many samples: 3 ms.
const BLOCK: usize = 64;
const HALF_BLOCK: usize = BLOCK / 2;
type Block = [i32; BLOCK];
/// The same span of time as a [`Block`], at half the sample rate.
type HalfBlock = [i32; HALF_BLOCK];

/// The synthesiser. It is apart from the picture so that it can live in an audio callback or an interrupt.
///
/// It takes about 10 KiB, so on a microcontroller keep it in a `static` and not on the stack.
#[derive(Clone, Debug)]
pub struct Synth {
    cues: Cues,
    /// Nothing while the sound is off, so that it tunes in afresh.
    radio: Option<Radio>,
    band: Ensemble,
    chime: [Voice; 2],
    cabin: Cabin,
    reverb: Reverb,
    mixer: Mixer,
    block: [i16; BLOCK],
    /// How much of `block` has yet to be handed out.
    unplayed: usize,
}

impl Synth {
    /// A silent synthesiser.
    pub const fn new() -> Self {
        Self {
            cues: Cues::SILENT,
            radio: None,
            band: Ensemble::SILENT,
            chime: [Voice::SILENT; 2],
            cabin: Cabin::SILENT,
            reverb: Reverb::SILENT,
            mixer: Mixer::SILENT,
            block: [0; BLOCK],
            unplayed: 0,
        }
    }

    /// Follows the journey. Call it once a frame or so.
    pub fn cue(&mut self, cues: Cues) {
        let is_new_journey = cues.seed != self.cues.seed || cues.start != self.cues.start;
        // The picture's clock and the sound's drift apart. They are put together again where it cannot be heard.
        let is_adrift =
            |radio: &Radio| cues.now != self.cues.now && radio.is_between_pieces() && radio.is_adrift(&cues);
        if is_new_journey || self.is_silent() || self.radio.as_ref().is_some_and(is_adrift) {
            self.radio = None;
        }
        if let Some(radio) = self.radio.as_ref().filter(|_| cues.chimes != self.cues.chimes) {
            self.chime.iter_mut().zip(radio.chime()).for_each(|(voice, stroke)| voice.play(stroke));
        }
        if cues.volume > 0 {
            self.cabin.cue(&self.cues, &cues);
        }
        self.cues = cues;
    }

    /// Whether there is nothing to be heard, and so no need to call [`Self::fill`].
    pub fn is_silent(&self) -> bool {
        self.cues.volume == 0 && self.mixer.is_silent()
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
            self.unplayed -= count;
            samples = rest;
        }
    }

    #[inline(never)]
    fn render(&mut self) {
        self.unplayed = BLOCK;
        if self.is_silent() {
            return self.block.fill(0);
        }
        self.follow_the_radio();

        let mut full = [0; BLOCK];
        let mut half = [0; HALF_BLOCK];
        self.band.add_wet_parts(&mut full, &mut half);
        self.chime.iter_mut().for_each(|voice| voice.add_to(&mut full));
        let wet = downmix(&full, &half);
        self.reverb.add_to(&mut half, wet);
        self.band.add_dry_parts(&mut half);
        self.cabin.add_to(&mut full, &mut half, &self.cues);
        self.mixer.muffle(&mut full, self.cues.enclosure);
        self.mixer.mix(&mut self.block, &full, &half, self.cues.volume);
    }

    /// The station plays on while only the road is heard.
    fn follow_the_radio(&mut self) {
        let radio = self.radio.get_or_insert_with(|| Radio::tune_in(&self.cues));
        let is_heard = self.cues.sound.has_music();
        radio.next_block(&self.cues, &mut |event| {
            if is_heard {
                self.band.play(event);
            }
        });
        if !is_heard || radio.is_between_pieces() {
            self.band.stop();
        }
    }
}

impl Default for Synth {
    fn default() -> Self {
        Self::new()
    }
}
