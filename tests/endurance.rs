//! Months without a glitch. These run with overflow checks on.

mod common;

use common::{options, pixels, screen, started};
use nightdrive::ornament::{Buttons, Ornament, Settings};
use nightdrive::sound::Synth;
use nightdrive::{Sample, Scene};
use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

/// Seconds at which something wraps or a careless counter would.
const MOMENTS: [f64; 11] = [
    3600.0,
    32_768.0 / 30.0,    // a position in 16.16 bits, on the drive
    32_768.0 / 31.2928, // and in the classic scene
    4_294.967_296,      // 32 bits of microseconds
    65_536.0,           // the low word of the clock, and with it every phase
    4_294_967.296,      // 32 bits of milliseconds
    31_557_600.0,       // a year
    134_217_728.0,      // 32 bits of ticks
    315_576_000.0,      // ten years
    4_294_967_296.0,    // 32 bits of seconds, and of noise cells
    6_012_954_214.4,    // 32 bits of lighting columns
];

#[test]
fn the_picture_never_jumps_where_a_counter_wraps() {
    for scene in &Scene::ALL[..5] {
        for seconds in MOMENTS {
            let mut options = options(&format!("{scene} dry night 3"));
            (options.start_micros, options.calm) = (((seconds - 1.5) * 1e6) as u64, true);
            let mut engine = started(screen(160, 128), options);
            let frames: Vec<_> = (0..90)
                .map(|frame| {
                    engine.advance_to(frame * 33_333);
                    pixels(&engine.frame())
                })
                .collect();
            let change = |pair: &[Vec<u16>]| {
                pair[0].iter().zip(&pair[1]).map(|(a, b)| u32::from((a >> 11).abs_diff(b >> 11))).sum()
            };
            let changes: Vec<u32> = frames.windows(2).map(change).collect();
            for three in changes.windows(3) {
                assert!(three[1] <= 2 * three[0].max(three[2]) + 300, "{scene} at {seconds} s: {changes:?}");
            }
            assert!(changes.iter().any(|&change| change > 0), "{scene} is frozen at {seconds} s");
        }
    }
}

fn assert_sane(mut vehicles: Vec<Sample>) {
    vehicles.sort_by_key(|vehicle| vehicle.id);
    assert!(!vehicles.is_empty() && vehicles.windows(2).all(|pair| pair[0].id != pair[1].id));
    assert!(vehicles.iter().all(|vehicle| vehicle.speed > -3 && vehicle.speed < 55), "{vehicles:?}");
}

/// Random buttons, sizes and frame times, with a power cut now and then.
fn soak(scene: Scene, seed: u64, hours: f64) {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(seed);
    let mut below = |limit: u32| random.next_u32() % limit;
    let (mut ornament, mut synth, mut saved) = (Box::new(<Ornament>::new()), Synth::new(), Settings::new());
    let (mut left_micros, mut clock) = ((hours * 3.6e9) as u64, 1 << 40);
    while left_micros > 0 {
        let plain = screen(64 + below(300), 32 + below(240));
        let mut options = options(&format!("{scene} {}", below(1000)));
        (options.start_micros, options.reckless_percent) = (u64::from(below(u32::MAX)) << 16, below(30) as u8);
        (saved.scene, saved.sleep_minutes) = (None, 0);
        ornament.start([plain, plain.round(), plain.one_bit()][below(3) as usize], options, saved, Buttons::NONE);
        let (spell_micros, mut down) = (left_micros.min(u64::from(60 + below(1200)) * 1_000_000), Buttons::NONE);
        // The owner fiddles for the last tenth of each spell, and so leaves most of it to this scene.
        while ornament.journey_micros() < spell_micros {
            let before = ornament.journey_micros();
            clock = match below(100) {
                0 => clock,
                1 => clock + 3_600_000_000,
                2 => clock - u64::from(below(9_000_000)),
                _ => clock + u64::from(below(240_000)),
            };
            if (before > spell_micros / 10 * 9 || ornament.is_asleep()) && below(3) == 0 {
                down = (0..4).map(|_| below(4) == 0).collect();
            }
            ornament.update(clock, down);
            assert!((before..=before + 250_000).contains(&ornament.journey_micros()));
            saved = ornament.take_unsaved().unwrap_or(saved);
            assert_eq!(Settings::from_bytes(saved.to_bytes().as_ref()), Ok(saved));
            synth.cue(ornament.cues());
            synth.fill(&mut [0; 64]);
            let frame = ornament.frame();
            if below(16) == 0 {
                pixels(&frame);
                let mut vehicles = Vec::new();
                ornament.engine().vehicles(|vehicle| vehicles.push(vehicle));
                assert_sane(vehicles);
            }
        }
        left_micros -= spell_micros;
    }
}

#[test]
fn a_short_soak() {
    (0..).zip(Scene::ALL).for_each(|(seed, &scene)| soak(scene, seed, 0.5));
}

#[test]
#[ignore = "24 simulated hours of each scene"]
fn a_long_soak() {
    (10..).zip(Scene::ALL).for_each(|(seed, &scene)| soak(scene, seed, 24.0));
}
