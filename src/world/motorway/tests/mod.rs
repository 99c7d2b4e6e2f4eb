//! The traffic as a whole, judged from outside.

mod itinerary;
mod places;
mod survey;

use std::collections::HashMap;
use std::ops::Range;

use self::survey::{Survey, Trip};
use crate::math::{Dice, TICKS_PER_SECOND};
use crate::options::{Options, Place, Traffic, Weather};

fn survey(traffic: Traffic, vehicles: u32, seeds: Range<u32>, seconds: u32) -> Survey {
    let mut survey = Survey::default();
    seeds.for_each(|seed| survey.watch(&mut Trip::new(seed, traffic, vehicles), seconds));
    // Only at rush hour and in a jam is a queue meant to last.
    let most_crawl = if matches!(traffic, Traffic::Rush | Traffic::Auto) { 360.0 } else { 120.0 };
    assert!(survey.changes == 0 || survey.indicated_share() >= 0.95, "{traffic}: {survey:?}");
    assert!(
        survey.longest_crawl_seconds < most_crawl && survey.undertakes * 1000 < survey.overtakes,
        "{traffic}: {survey:?}"
    );
    survey
}

/// For the figures that are those of a road with all three lanes.
fn on_three_lanes(traffic: Traffic) -> Survey {
    let mut survey = Survey::default();
    survey.watch(&mut Trip::from(Options { seed: 4, traffic, place: Place::Country, ..Options::new() }), 600);
    survey
}

#[test]
fn normal_traffic_sorts_itself_into_lanes() {
    let survey = survey(Traffic::Normal, 400, 0..2, 900);
    assert!(survey.lane_mph().is_sorted(), "{:?}", survey.lane_mph());
    assert!(survey.lane_shares().iter().all(|share| (0.15..0.5).contains(share)), "{:?}", survey.lane_shares());
    let rates = on_three_lanes(Traffic::Normal).changes_per_km();
    assert!(rates.iter().all(|rate| (0.15..0.5).contains(rate)), "{rates:?}");
}

#[test]
fn the_viewer_has_company_a_view_and_something_to_watch_every_minute() {
    let survey = survey(Traffic::Normal, 400, 2..4, 900);
    assert!(survey.share(survey.company_looks) > 0.9 && survey.share(survey.blocked_looks) < 0.1);
    assert!(survey.viewer_lane_looks[2] > 0 && survey.lorries_passed > 10 && survey.times_overtaken > 10);
    assert!(survey.sights[..3].iter().all(|&count| count > 0) && survey.brake_waves > 0, "{survey:?}");
    assert!(survey.per_hour(survey.sights.iter().sum::<u32>() + survey.brake_waves) > 50.0, "{survey:?}");
}

#[test]
fn the_viewer_never_jerks_the_wheel() {
    let mut worst = fx!(0);
    for seed in 20..28 {
        let start_micros = u64::from(seed) * 7_000_000_000;
        let mut trip = Trip::from(Options { seed, start_micros, ..crate::ornament::default_options() });
        // The camera turns by half of this, in radians.
        let swerve = |trip: &Trip| trip.road.viewer().sideways_speed() / trip.road.viewer().speed().max(mps!(10));
        trip.run(1);
        for _ in 0..600 * TICKS_PER_SECOND {
            let before = swerve(&trip);
            trip.tick();
            worst = worst.max(swerve(&trip).dist(before));
        }
    }
    assert!(worst < fx!(0.007), "{worst:?}");
}

#[test]
fn no_heading_snaps_even_in_a_queue() {
    let jam = Options { seed: 1, traffic: Traffic::Auto, start_micros: 1_700_000_000, ..Options::new() };
    let rush = |place: Place| Options { place, traffic: Traffic::Rush, weather: Weather::Snow, ..Options::new() };
    for options in [jam, rush(Place::Roadworks), rush(Place::Junction)] {
        let (mut trip, mut last) = (Trip::from(options), HashMap::new());
        trip.run(1);
        for _ in 0..240 * TICKS_PER_SECOND {
            trip.tick();
            for vehicle in trip.road.ours() {
                let before = last.insert(vehicle.id(), *vehicle).unwrap_or(*vehicle);
                let degrees = (vehicle.heading() - before.heading()).radians().to_f64().to_degrees();
                assert!(degrees.abs() < 1.0, "{degrees:.1}° in a tick, from {before:?} to {vehicle:?}");
            }
        }
    }
}

#[test]
fn each_density_and_the_smallest_pool_keep_the_rules() {
    let [_, rush] = [Traffic::Quiet, Traffic::Rush].map(|traffic| survey(traffic, 400, 4..5, 600));
    assert!(rush.changes_per_km().iter().all(|&rate| rate > 0.05), "{:?}", rush.changes_per_km());
    let [quiet, rush] = [Traffic::Quiet, Traffic::Rush].map(|traffic| on_three_lanes(traffic).densities());
    assert!(quiet[1] < 20.0 && rush[1] > 60.0, "{quiet:?} {rush:?}");
    survey(Traffic::Rush, 24, 0..4, 900);
}

#[test]
fn a_queue_at_roadworks_does_not_wait_for_all_who_pass_it() {
    let mut survey = Survey::default();
    survey.watch(&mut Trip::new(6, Traffic::Rush, 400), 1850);
    assert!(survey.longest_crawl_seconds < 180.0, "{survey:?}");
}

#[test]
#[ignore = "an hour at each density for twelve seeds"]
fn traffic_keeps_the_rules_for_an_hour() {
    Traffic::ALL.iter().for_each(|&traffic| _ = survey(traffic, 400, 0..12, 3600));
}

#[test]
#[ignore = "every place, weather, density and size of pool"]
fn nothing_overlaps_or_sticks_in_any_conditions() {
    let mut dice = Dice::new(1, 0);
    for seed in 0..400 {
        let mut pick = |count: usize| dice.below(count as u32) as usize;
        let options = Options {
            seed,
            place: [Place::Auto, Place::Auto, Place::Roadworks, Place::Junction, Place::Tunnel][pick(5)],
            weather: Weather::ALL[pick(Weather::ALL.len())],
            traffic: [Traffic::Auto, Traffic::Auto, Traffic::Normal, Traffic::Rush][pick(4)],
            vehicles: Some([0, 1, 5, 24, 100, 400, 400, 400, 400, 1500][pick(10)]),
            start_micros: pick(100_000) as u64 * 1_000_000,
            ..Options::new()
        };
        println!("{:?}", (seed, options.place, options.weather, options.traffic, options.vehicles));
        let mut survey = Survey::default();
        survey.watch(&mut Trip::from(options), 600);
        assert!(survey.longest_crawl_seconds < 360.0, "{survey:?}");
    }
}

#[test]
fn nothing_appears_or_vanishes_in_sight_even_when_the_density_changes() {
    for vehicles in [24, 400] {
        let mut trip = Trip::new(5, Traffic::Quiet, vehicles);
        trip.run(30);
        for traffic in [Traffic::Rush, Traffic::Quiet] {
            trip.options.traffic = traffic;
            (0..2500).for_each(|_| trip.tick_seamlessly());
        }
    }
}

#[test]
#[ignore = "prints the figures of docs/traffic.md"]
fn figures() {
    for traffic in Traffic::ALL.iter().copied() {
        for place in [Place::Auto, Place::Country] {
            let mut survey = Survey::default();
            (1..=3).for_each(|seed| {
                survey.watch(
                    &mut Trip::from(Options { seed, traffic, place, weather: Weather::Dry, ..Options::new() }),
                    1200,
                )
            });
            println!(
                "{traffic:6} {place:9} changes {:.3?} indicated {:.3} shares {:.2?} mph {:.0?} density {:.0?} viewer {:.0} mph {:?}, {} stops, crawl {} s, under {}/{} slips {}/{}",
                survey.changes_per_km(),
                survey.indicated_share(),
                survey.lane_shares(),
                survey.lane_mph(),
                survey.densities(),
                survey.viewer_mph(),
                survey.viewer_lane_looks,
                survey.viewer_stops,
                survey.longest_crawl_seconds,
                survey.undertakes,
                survey.overtakes,
                survey.exits,
                survey.entries
            );
        }
    }
}
