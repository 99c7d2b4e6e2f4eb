//! Where sound goes.

use nightdrive::sound::Cues;

/// Something that runs a [`Synth`](nightdrive::sound::Synth) by itself, so that a slow frame cannot starve it.
pub trait Speaker {
    /// Passes on what the synthesiser should follow.
    fn cue(&mut self, cues: Cues);
}

/// The speaker of a board that has none.
pub struct Mute;

impl Speaker for Mute {
    fn cue(&mut self, _: Cues) {}
}
