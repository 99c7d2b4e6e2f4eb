//! Where sound goes.

use nightdrive::sound::Cues;

/// Something that runs a [`Synth`](nightdrive::sound::Synth) by itself, so that a slow frame cannot starve it.
pub trait Speaker {
    /// Without one, the code that works out the cues is left out.
    const IS_FITTED: bool = true;

    /// Passes on what the synthesiser should follow.
    fn cue(&mut self, cues: Cues);
}

impl<S: Speaker> Speaker for Option<S> {
    fn cue(&mut self, cues: Cues) {
        if let Some(speaker) = self {
            speaker.cue(cues);
        }
    }
}

/// The speaker of a chip that has none.
pub struct Mute;

impl Speaker for Mute {
    const IS_FITTED: bool = false;

    fn cue(&mut self, _: Cues) {}
}
