//! Months without a glitch. These run with overflow checks on.

mod common;

use std::collections::HashMap;

use common::{options, overlapping, pixels, screen, started};
use nightdrive::board::{RP2040_BUDGET, Rp2040Pools};
use nightdrive::map::{Outline, OutlineKind, Scenery};
use nightdrive::ornament::{Buttons, Ornament, Settings, default_options};
use nightdrive::sound::Synth;
use nightdrive::{Engine, Map, Memory, Road, Sample, Scene};
use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

const MOST_STANDING_SECONDS: u64 = 180;

fn sane_vehicles(engine: &Engine<impl Memory>) -> Vec<Sample> {
    let mut vehicles = Vec::new();
    engine.vehicles(|vehicle| vehicles.push(vehicle));
    let mut ids: Vec<_> = vehicles.iter().map(|vehicle| vehicle.id).collect();
    ids.sort_unstable();
    assert!(!ids.is_empty() && ids.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(vehicles.iter().all(|vehicle| vehicle.speed > -3 && vehicle.speed < 55), "{vehicles:?}");
    vehicles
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
                sane_vehicles(ornament.engine());
            }
        }
        left_micros -= spell_micros;
    }
}

#[test]
fn a_short_soak() {
    (0..).zip(Scene::ALL).for_each(|(seed, &scene)| soak(scene, seed, 0.5));
}

/// Fuzzing found that each of these overflowed.
#[test]
fn a_street_may_have_buildings_of_any_size_and_be_on_any_layer() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    for layer in [0, 0, 0, 0, 1, 5, i8::MAX, i8::MIN] {
        let corners = [[0.0, 0.0], [150.0, 0.0], [0.0, 150.0]];
        let roads = [0, 1, 2].map(|end| Road::new(corners[end], corners[(end + 1) % 3]).layer(layer));
        let mut scenery = Vec::new();
        for _ in 0..8 {
            let corners = [[(); 2]; 4].map(|axes| axes.map(|()| random.next_u32() as i16));
            Outline::write(
                OutlineKind::Building,
                random.next_u32() as u8,
                &corners,
                &[[0, 1, 2, 3]],
                &[],
                &mut scenery,
            );
        }
        let mut engine = started(screen(160, 128), options("street"));
        engine.load_map(&Map::new(&roads, &[]).with_scenery(Scenery::from_bytes(&scenery))).unwrap();
        engine.advance_to(4_000_000);
        assert!(pixels(&engine.frame()).iter().any(|&pixel| pixel != 0), "layer {layer}");
    }
}

/// A new Pico with no clock, which nobody touches.
fn leave_alone(scene: Option<Scene>, seed: u32, hours: u64) {
    let (mut ornament, mut options) = (Box::new(Ornament::<Rp2040Pools>::new()), default_options());
    options.seed = seed;
    let mut settings = Settings::new();
    settings.scene = scene;
    ornament.set_button_count(4);
    ornament.start(screen(320, 240).with_budget(RP2040_BUDGET), options, settings, Buttons::NONE);
    let (mut synth, mut picture, mut moved_at) = (Synth::new(), Vec::new(), HashMap::new());
    for second in 0..hours * 3600 {
        (0..4).for_each(|quarter| ornament.update(second * 1_000_000 + quarter * 250_000, Buttons::NONE));
        let when = format_args!("seed {seed}, at {second} s");
        assert_eq!(ornament.journey_micros(), second * 1_000_000 + 750_000, "{when}");
        assert!(ornament.take_unsaved().is_none() || second < 60, "{when}: it wears the flash");
        synth.cue(ornament.cues());
        synth.fill(&mut [0; 64]);

        let mut vehicles = sane_vehicles(ornament.engine());
        let last_moved = |it: &Sample| moved_at.get(&it.id).copied().filter(|_| it.speed == 0).unwrap_or(second);
        // Only what has broken down or crashed stands on a hard shoulder.
        let standing = vehicles.iter().filter(|it| it.speed == 0 && it.lane != Some(0));
        moved_at = standing.map(|it| (it.id, last_moved(it))).collect();
        assert!(moved_at.values().all(|moved| second - moved <= MOST_STANDING_SECONDS), "{when}: {moved_at:?}");
        // A town has bridges and crashes, so its own tests judge it.
        vehicles.retain(|vehicle| vehicle.lane.is_some());
        assert_eq!(overlapping(vehicles), None, "{when}");

        if second % 61 == 0 {
            let before = std::mem::replace(&mut picture, pixels(&ornament.frame()));
            assert!(picture != before, "{when}: the picture is frozen");
        } else if second % 3 == 0 {
            ornament.frame();
        }
    }
}

#[test]
fn an_hour_left_alone() {
    leave_alone(None, 1, 1);
}

#[test]
#[ignore = "a simulated week"]
fn a_week_with_the_owners_defaults() {
    leave_alone(None, 0x5eed_2027, 7 * 24);
}

#[test]
#[ignore = "a simulated week"]
fn a_week_of_the_tour() {
    leave_alone(Some(Scene::Tour), 0, 7 * 24);
}

#[test]
#[ignore = "24 simulated hours of each scene"]
fn a_long_soak() {
    (10..).zip(Scene::ALL).for_each(|(seed, &scene)| soak(scene, seed, 24.0));
}
