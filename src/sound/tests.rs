//! The music, measured.

use std::f64::consts::TAU;

use super::*;

fn cues(seed: u32) -> Cues {
    Cues { seed, volume: 3, ..Cues::default() }
}

fn record(cues: Cues, seconds: u32) -> Vec<i16> {
    let (mut synth, mut samples) = (Synth::new(), vec![0; (seconds * SAMPLE_RATE) as usize]);
    synth.cue(cues);
    synth.fill(&mut samples);
    samples
}

/// The power at a MIDI note, summed over windows of 0.37 s.
fn power(samples: &[i16], note: f64) -> f64 {
    const WINDOW: usize = 8192;
    let angle = TAU * 440.0 * 2f64.powf((note - 69.0) / 12.0) / f64::from(SAMPLE_RATE);
    let probe = |n: usize| {
        let hann = 1.0 - (TAU * n as f64 / WINDOW as f64).cos();
        (hann * (angle * n as f64).cos(), hann * (angle * n as f64).sin())
    };
    let probe: Vec<_> = (0..WINDOW).map(probe).collect();
    let window_power = |window: &[i16]| {
        let terms =
            window.iter().zip(&probe).map(|(&sample, (cos, sin))| (f64::from(sample) * cos, f64::from(sample) * sin));
        let (real, imaginary) = terms.fold((0.0, 0.0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
        real * real + imaginary * imaginary
    };
    samples.chunks_exact(WINDOW).map(window_power).sum()
}

#[test]
fn it_is_in_tune_and_in_key() {
    for seed in 0..4 {
        let (samples, score) = (record(cues(seed), 90), Score::new(seed, Time::ZERO));
        let in_key = |note: &u8| (0..7).any(|degree| score.note(degree) % 12 == note % 12);
        let total = |notes: &mut dyn Iterator<Item = u8>, sharp: f64| -> f64 {
            notes.map(|note| power(&samples, f64::from(note) + sharp)).sum()
        };
        let right = total(&mut (55..84).filter(in_key), 0.0);
        assert!(right > 30.0 * total(&mut (55..84).filter(|note| !in_key(note)), 0.0), "seed {seed} is off key");
        for sharp in [-0.3, 0.3] {
            assert!(right > 3.0 * total(&mut (55..84).filter(in_key), sharp), "seed {seed} is out of tune");
        }
    }
}

#[test]
fn with_everything_on_there_is_no_clipping_click_or_offset() {
    for seed in 0..6 {
        let samples = record(Cues { pace: fx!(1.2), rain: fx!(1), wiper: fx!(1), ..cues(seed) }, 200);
        let peak = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
        let leap = samples.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap();
        let mean = samples.iter().map(|&sample| f64::from(sample)).sum::<f64>() / samples.len() as f64;
        assert!((14_000..30_000).contains(&peak) && leap < peak / 4 && mean.abs() < 16.0, "{peak} {leap} {mean}");
    }
}

#[test]
fn sections_and_seeds_differ_but_the_cutting_into_calls_does_not() {
    let whole = record(cues(1), 100);
    assert_ne!(whole, record(cues(2), 100));
    let loudness = |part: &[i16]| part.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>();
    let parts: Vec<_> = whole.chunks(whole.len() / 5).map(loudness).collect();
    assert!(parts[3] > 1.3 * parts[0], "{parts:?}");

    let (mut synth, mut pieces) = (Synth::new(), vec![0; whole.len()]);
    synth.cue(cues(1));
    pieces.chunks_mut(37).for_each(|piece| synth.fill(piece));
    assert!(pieces == whole);
}

#[test]
fn it_is_silent_until_switched_on_and_fades_when_switched_off() {
    assert!(record(Cues::default(), 1).iter().all(|&sample| sample == 0));
    let (mut synth, mut samples) = (Synth::new(), vec![0; 2 * SAMPLE_RATE as usize]);
    synth.cue(cues(0));
    synth.fill(&mut samples);
    synth.cue(Cues { volume: 0, ..cues(0) });
    synth.fill(&mut samples);
    assert!(samples[2000..4000].iter().any(|&sample| sample > 500) && synth.is_silent());
}
