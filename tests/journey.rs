//! What a journey promises, judged by its itinerary and by its pictures.

mod common;

use std::collections::{HashMap, HashSet};

use common::{options, pixels, screen, started};
use nightdrive::{Engine, Map, Options, Place, Road, Scene, Screen, Static, Waypoint, itinerary};

const HOUR: u64 = 3600;
const DAY: u64 = 24 * HOUR;

/// The second at which each of `what` begins, and its name.
fn listed(options: Options, seconds: u64, what: &str) -> Vec<(u64, &'static str)> {
    let rows = itinerary(options, seconds).filter(|waypoint| waypoint.what == what);
    rows.map(|Waypoint { micros, name, .. }| (micros / 1_000_000, name)).collect()
}

fn picture(screen: Screen, options: Options) -> Vec<u16> {
    pixels(&started(screen, options).frame())
}

fn share_that_differs(a: &[u16], b: &[u16]) -> f64 {
    a.iter().zip(b).filter(|(a, b)| a != b).count() as f64 / a.len() as f64
}

#[test]
fn it_opens_with_the_place_the_weather_the_traffic_and_the_view() {
    let rows: Vec<_> =
        itinerary(options("bridge fog rush rear 3"), 100).map(|row| (row.micros, row.what, row.name)).collect();
    assert_eq!(rows, [(0, "place", "bridge"), (0, "weather", "fog"), (0, "traffic", "rush"), (0, "view", "rear")]);
}

#[test]
fn any_half_hour_has_four_kinds_of_place_and_three_hours_have_all_ten() {
    for seed in 0..8 {
        let places = listed(options(&format!("auto {seed}")), DAY / 2, "place");
        let kinds = |from: usize, seconds: u64| {
            let within = places[from..].iter().take_while(|(start, _)| *start <= places[from].0 + seconds);
            within.map(|(_, name)| name).collect::<HashSet<_>>().len()
        };
        for from in (0..places.len()).filter(|&from| places[from].0 < DAY / 2 - 3 * HOUR) {
            assert!(kinds(from, HOUR / 2) >= 4 && kinds(from, 3 * HOUR) == 10, "seed {seed} from {:?}", places[from]);
        }
    }
}

#[test]
fn a_sight_comes_every_five_to_fifteen_minutes_and_the_rarest_about_once_a_day() {
    let mut counts = HashMap::<_, u64>::new();
    for seed in 0..10 {
        let sights = listed(options(&format!("auto {seed}")), DAY, "sight");
        assert!(sights[0].0 <= 900 && sights.windows(2).all(|pair| (300..=900).contains(&(pair[1].0 - pair[0].0))));
        sights.iter().for_each(|(_, name)| *counts.entry(*name).or_default() += 1);
    }
    assert_eq!(counts.len(), 13, "{counts:?}");
    assert!((5..=20).contains(counts.values().min().unwrap()), "in ten days: {counts:?}");
}

#[test]
fn a_held_place_holds_and_still_has_sights() {
    for place in &Place::ALL[1..] {
        let options = options(&format!("{place} 4"));
        assert_eq!(listed(options, 2 * HOUR, "place"), [(0, place.name())]);
        assert!(listed(options, 2 * HOUR, "sight").len() >= 8, "{place}");
    }
}

#[test]
fn a_journey_that_starts_on_a_row_lists_that_row_first() {
    let from_the_start = options("auto 6");
    for row in itinerary(from_the_start, 2 * HOUR) {
        let mut late = from_the_start;
        late.start_micros = row.micros;
        assert!(itinerary(late, 0).any(|first| first == row), "{row:?}");
    }
}

#[test]
fn every_place_is_unlike_the_others_on_every_kind_of_screen() {
    for screen in [screen(160, 120), screen(120, 120).round(), screen(128, 64).one_bit()] {
        for scene in [Scene::Drive, Scene::Overhead] {
            let places = &Place::ALL[1..];
            let pictures: Vec<_> =
                places.iter().map(|place| picture(screen, options(&format!("{scene} {place} dusk dry 2")))).collect();
            for (a, b) in (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let share = share_that_differs(&pictures[a], &pictures[b]);
                assert!(share > 0.01, "{scene}: {} and {} differ by {share} on {screen:?}", places[a], places[b]);
            }
        }
    }
}

#[test]
fn the_first_gantry_shows_the_owners_words_or_the_time() {
    let plain = options("country dry 1");
    let (mut worded, mut timed) = (plain, plain);
    worded.signs.push("Hello Zoë").unwrap();
    timed.clock = "23:47".parse().ok();
    let mut later = timed;
    later.clock = "23:48".parse().ok();
    let pictures = [plain, worded, timed, later].map(|options| {
        let mut engine = started(screen(320, 240), options);
        engine.advance_to(2_000_000);
        pixels(&engine.frame())
    });
    for pair in pictures.windows(2) {
        assert!((0.0002..0.05).contains(&share_that_differs(&pair[0], &pair[1])));
    }
}

#[test]
fn a_map_that_does_not_fit_is_refused_at_any_time_and_the_town_is_never_left_empty() {
    const fn street(north: f32) -> Road {
        Road::new([0.0, north], [200.0, north])
    }
    const FITS: Map<'_> = Map::new(&[street(1000.0)], &[]);
    const TOO_BIG: Map<'_> = Map::new(&[street(0.0), street(50.0), street(100.0)], &[]);
    let mut engine = Box::new(Engine::<Static<24, 1280, 5>>::new());
    let cars_north_of = |engine: &mut Engine<_>, north: i32| {
        engine.start(screen(160, 120), options("town"));
        let mut count = 0;
        engine.vehicles(|car| count += u32::from(car.y > north));
        count
    };
    // Not even the built-in towns fit these pools.
    assert!(engine.set_map(TOO_BIG).is_err() && cars_north_of(&mut engine, -100) > 0);
    assert_eq!(engine.set_map(FITS), Ok(()));
    for scene in ["drive", "town"] {
        engine.start(screen(160, 120), options(scene));
        assert!(engine.set_map(TOO_BIG).is_err() && cars_north_of(&mut engine, 900) > 0, "{scene}");
    }
}

#[test]
fn a_tunnel_shelters_from_every_weather() {
    // Drivers mind the weather even here, which moves the picture a little, so only large changes count.
    let vault = |weather: &str| {
        picture(screen(160, 120), options(&format!("tunnel {weather} day quiet 3")))[..160 * 40].to_vec()
    };
    for weather in ["rain", "fog", "snow", "storm"] {
        let changed = vault(weather).iter().zip(vault("dry")).filter(|&(a, b)| (a & 31).abs_diff(b & 31) > 2).count();
        assert!(changed < 10, "{weather}: {changed}");
    }
}
