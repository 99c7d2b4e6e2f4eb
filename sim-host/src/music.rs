//! `music`: the sound of a journey as a WAV file.

use anyhow::{Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use nightdrive::ornament::{Buttons, Ornament, Settings};
use nightdrive::sound::{SAMPLE_RATE, Synth};
use nightdrive::{Memory, Options};

use crate::cli::Music;
use crate::journey::micros;
use crate::output::{progress, write_file};

/// The synthesiser hears from the journey this often: 50 times a second.
const CHUNK_SAMPLES: u64 = SAMPLE_RATE as u64 / 50;

pub fn run<M: Memory>(arguments: &Music) -> Result<()> {
    let (path, journey) = (&arguments.output, &arguments.journey);
    let is_wav = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav"));
    ensure!(is_wav, "cannot write {}: the name must end in .wav", path.display());

    let mut settings = Settings::new();
    settings.volume = Settings::LOUDEST;
    let (mut ornament, mut synth) = (Box::new(Ornament::<M>::new()), Synth::new());
    ornament.start(journey.screen(), journey.options_over(Options::new()), settings, Buttons::NONE);

    let total = micros(arguments.seconds) * u64::from(SAMPLE_RATE) / 1_000_000;
    write_file(path, |file| {
        let spec =
            WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let mut wav = WavWriter::new(file, spec)?;
        let (chunks, mut samples) = (total.div_ceil(CHUNK_SAMPLES), [0; CHUNK_SAMPLES as usize]);
        for done in progress(chunks).wrap_iter(0..chunks).map(|chunk| chunk * CHUNK_SAMPLES) {
            ornament.update(done * 1_000_000 / u64::from(SAMPLE_RATE), Buttons::NONE);
            synth.cue(ornament.cues());
            let samples = &mut samples[..(total - done).min(CHUNK_SAMPLES) as usize];
            synth.fill(samples);
            samples.iter().try_for_each(|&sample| wav.write_sample(sample))?;
        }
        Ok(wav.finalize()?)
    })
}
