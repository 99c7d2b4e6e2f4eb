//! Months without a glitch. These run with overflow checks on.

mod common;

use common::{pixels, screen};
use nightdrive::ornament::{Buttons, Ornament, Settings, default_options};
use nightdrive::sound::Synth;
use nightdrive::{Sample, Scene};
use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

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
        let mut options = default_options();
        (options.scene, options.seed) = (scene, below(1000));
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

/// The owner's defaults, left alone.
#[test]
#[ignore = "a simulated week"]
fn a_week_of_the_tour() {
    let mut ornament = Box::new(<Ornament>::new());
    let mut options = default_options();
    options.scene = Scene::Tour;
    ornament.start(screen(320, 240), options, Settings::new(), Buttons::NONE);
    // A town starts with every car at rest, so one look is not enough to call it frozen.
    let mut moved_at = 0;
    for quarter in 0..7 * 86_400 * 4 {
        ornament.update(quarter * 250_000, Buttons::NONE);
        if quarter % 20 == 0 {
            ornament.frame();
            let mut vehicles = Vec::new();
            ornament.engine().vehicles(|vehicle| vehicles.push(vehicle));
            if vehicles.iter().any(|vehicle| vehicle.speed > 0) {
                moved_at = quarter;
            }
            assert!(quarter - moved_at <= 10 * 4, "frozen at {} s", quarter / 4);
            assert_sane(vehicles);
        }
    }
}

#[test]
#[ignore = "24 simulated hours of each scene"]
fn a_long_soak() {
    (10..).zip(Scene::ALL).for_each(|(seed, &scene)| soak(scene, seed, 24.0));
}
