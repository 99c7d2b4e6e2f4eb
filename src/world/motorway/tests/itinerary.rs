//! A journey that is left to run meets what its itinerary lists.

use std::collections::HashSet;

use super::super::Vehicle;
use super::survey::Trip;
use crate::itinerary::itinerary;
use crate::math::Time;
use crate::options::{Options, TimeOfDay, Traffic};
use crate::world::climate::Climate;
use crate::world::lamps::Switches;
use crate::world::route::Route;
use crate::world::route::sights::SightKind;
use crate::world::vehicle::{Kind, Special};

/// The sights that are vehicles, and jams. These are looked for on the road.
const STAGED: [&str; 4] = ["wide-load", "breakdown", "police-chase", "jam"];

/// What a passenger would call `vehicle`, if it is the heart of something that is listed.
fn spotted(trip: &Trip, vehicle: &Vehicle) -> Option<&'static str> {
    let has_police = || {
        trip.road
            .ours()
            .iter()
            .any(|it| it.y.dist(vehicle.y) < metres!(30) && it.switches.has(Switches::LIGHT_BAR) && it.lane == 0)
    };
    match vehicle.body.kind {
        _ if vehicle.body.special() == Some(Special::WideLoad) => Some("wide-load"),
        Kind::Recovery if vehicle.lane == 0 && !vehicle.is_ordinary() => {
            Some(if has_police() { "jam" } else { "breakdown" })
        }
        Kind::Car if vehicle.driver.wanted_mph > 100 => Some("police-chase"),
        _ => None,
    }
}

/// Everything that begins in the first `seconds` of the itinerary, as it is seen from the car.
fn met(options: Options, seconds: u64) -> Vec<&'static str> {
    let (mut trip, mut seen, mut met) = (Trip::from(options), HashSet::new(), Vec::new());
    let end = Route::nominal_odometer(Time::from_micros(options.start_micros + seconds * 1_000_000));
    while trip.road.travelled() < end {
        let before = trip.road.travelled();
        trip.run(1);
        let sight = trip.road.planned_sight().filter(|it| (before..trip.road.travelled()).contains(&it.spot));
        met.extend(sight.map(|sight| sight.kind).map(SightKind::name).filter(|name| !STAGED.contains(name)));
        let close = trip.road.ours().iter().filter(|it| (metres!(0)..metres!(100)).contains(&it.y));
        met.extend(close.filter_map(|it| spotted(&trip, it).filter(|_| seen.insert(it.id()))));
    }
    met
}

fn assert_meets_what_is_listed(options: Options, seconds: u64) -> usize {
    let rows = itinerary(options, seconds).filter(|row| row.what == "sight" || row.name == "jam");
    let listed: Vec<_> = rows.map(|row| row.name).collect();
    assert_eq!(met(options, seconds), listed, "{options:?}");
    listed.iter().filter(|name| STAGED.contains(name)).count()
}

fn auto(seed: u32) -> Options {
    Options { seed, traffic: Traffic::Auto, ..Options::new() }
}

/// A whole number of the slots that sights come in, so that none is half met at the end.
const FOUR_HOURS: u64 = 14_515;

#[test]
fn a_journey_meets_the_listed_jams_and_sights_and_no_others() {
    assert!(assert_meets_what_is_listed(auto(1), FOUR_HOURS) >= 4);
}

#[test]
fn no_jam_is_planned_where_it_would_catch_a_wide_load() {
    for seed in 0..40 {
        let rows: Vec<_> = itinerary(auto(seed), FOUR_HOURS).filter(|row| STAGED.contains(&row.name)).collect();
        for [first, second] in rows.array_windows().filter(|pair| pair.iter().any(|row| row.name == "wide-load")) {
            assert!(second.micros - first.micros > 120_000_000, "seed {seed}: {first:?}, {second:?}");
        }
    }
}

#[test]
fn a_chase_or_a_wide_load_that_is_lost_on_the_way_is_still_met() {
    for (seed, vehicles) in [(6, Some(100)), (9, Some(100)), (15, None), (24, None)] {
        for row in itinerary(auto(seed), FOUR_HOURS) {
            let early_seconds = match row.name {
                "wide-load" => 220,
                "police-chase" => 100,
                _ => continue,
            };
            let start_micros = row.micros.saturating_sub(early_seconds * 1_000_000);
            assert!(met(Options { vehicles, start_micros, ..auto(seed) }, 400).contains(&row.name), "{seed}: {row:?}");
        }
    }
}

#[test]
#[ignore = "four hours for each of 24 seeds, three ways"]
fn many_journeys_meet_what_is_listed() {
    for seed in 0..24 {
        assert_meets_what_is_listed(auto(seed), FOUR_HOURS);
        assert_meets_what_is_listed(Options { vehicles: Some(100), ..auto(seed) }, FOUR_HOURS);
        let clock = Options { time: TimeOfDay::Clock, clock: "16:00".parse().ok(), ..auto(seed) };
        assert_meets_what_is_listed(Options { traffic: Traffic::ALL[seed as usize % 4], ..clock }, FOUR_HOURS);
    }
}

#[test]
fn the_weather_and_the_journeys_own_day_wait_for_a_car_that_is_held_up() {
    for seed in 0..200 {
        let due = Time::from_ticks(u64::from(seed) * 99_991);
        let listed = Climate::at(due, &auto(seed));
        let met = Climate::on_road(Route::nominal_odometer(due), due.plus(seconds!(1500)), &auto(seed));
        assert_eq!((met.weather, met.cloud, met.darkness), (listed.weather, listed.cloud, listed.darkness));
    }
}
