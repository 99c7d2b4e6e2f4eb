//! A police siren: a wail that comes up from behind, and drops in pitch as it goes by.

use super::oscillator::{Note, glide, share_of};
use super::{Cues, HalfBlock};
use crate::math::Turns;

/// The wail rises by an octave from here.
const LOWEST: Note = Note(74);
/// How far the wail goes round in a block: once in 3.7 seconds.
const WAIL_PER_BLOCK: Turns = Turns(u32::MAX / 1280);
const LOUDEST: i32 = 1_700;

#[derive(Clone, Debug)]
pub struct Siren {
    level: i32,
    wail: Turns,
    phase: u32,
}

impl Siren {
    pub const SILENT: Self = Self { level: 0, wail: Turns::ZERO, phase: 0 };

    #[inline(never)]
    pub fn add_to(&mut self, mix: &mut HalfBlock, cues: &Cues) {
        let wanted = if cues.sound.has_road() { share_of(LOUDEST, cues.siren) } else { 0 };
        let level = glide(&mut self.level, wanted, 16);
        if level == 0 {
            return;
        }
        self.wail += WAIL_PER_BLOCK;
        let pitch = (fx!(3) - self.wail.cos()) * (fx!(1) + cues.doppler);
        // `pitch` is from 2 up, since the mix is at half the sample rate.
        let step = (LOWEST.phase_step() >> 16) * pitch.to_bits() as u32;
        for sample in mix {
            self.phase = self.phase.wrapping_add(step);
            let triangle = (self.phase as i32 >> 19).abs() - 2048;
            *sample += (triangle * level) >> 11;
        }
    }
}
