//! `music`: the sound of a journey as a WAV file.

use anyhow::{Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use nightdrive::ornament::{Buttons, Ornament, Settings};
use nightdrive::sound::{Cues, SAMPLE_RATE, Synth};
use nightdrive::{Memory, Options};
use nightdrive_options::values::micros;

use crate::cli::MusicArgs;
use crate::journey::Journey;
use crate::output::{is_standard_output, progress, refuse_a_terminal, write_seekable};
use crate::{interrupt, player};

/// The synthesiser hears from the journey this often: 50 times a second.
const CHUNK_SAMPLES: u64 = SAMPLE_RATE as u64 / 50;

pub fn run<M: Memory + 'static>(arguments: &MusicArgs) -> Result<()> {
    let path = &arguments.output;
    let is_wav = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav"));
    ensure!(is_wav || is_standard_output(path), "cannot write {}: the name must end in .wav", path.display());
    refuse_a_terminal(path)?;
    let soundtrack = Soundtrack::new::<M>(&arguments.journey, arguments.journey.options_over(Options::new()))?;
    write_seekable(path, |file| {
        let spec =
            WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let mut wav = WavWriter::new(file, spec)?;
        soundtrack.play(micros(arguments.seconds), |sample| Ok(wav.write_sample(sample)?))?;
        Ok(wav.finalize()?)
    })
}

/// What a journey sounds like at full volume.
pub struct Soundtrack {
    cues_at: Box<dyn FnMut(u64) -> Cues>,
}

impl Soundtrack {
    pub fn new<M: Memory + 'static>(journey: &Journey, options: Options) -> Result<Self> {
        let mut settings = Settings::new();
        settings.volume = Settings::LOUDEST;
        settings.sound = journey.choices.settings().sound;
        let mut ornament = Box::new(Ornament::<M>::new());
        player::equip(ornament.engine(), journey)?;
        ornament.start(journey.screen(), options, settings, Buttons::NONE);
        let cues_at = move |micros| {
            ornament.update(micros, Buttons::NONE);
            ornament.cues()
        };
        Ok(Self { cues_at: Box::new(cues_at) })
    }

    /// Hands each sample of the first `micros` to `listener`.
    pub fn play(mut self, micros: u64, mut listener: impl FnMut(i16) -> Result<()>) -> Result<()> {
        let total = micros * u64::from(SAMPLE_RATE) / 1_000_000;
        let chunks = total.div_ceil(CHUNK_SAMPLES);
        let mut synth = Box::new(Synth::new());
        let mut samples = [0; CHUNK_SAMPLES as usize];
        for done in progress(chunks).wrap_iter(0..chunks).map(|chunk| chunk * CHUNK_SAMPLES) {
            interrupt::check()?;
            synth.cue((self.cues_at)(done * 1_000_000 / u64::from(SAMPLE_RATE)));
            let samples = &mut samples[..(total - done).min(CHUNK_SAMPLES) as usize];
            synth.fill(samples);
            samples.iter().copied().try_for_each(&mut listener)?;
        }
        Ok(())
    }
}
