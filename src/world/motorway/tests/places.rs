//! Closures, slip roads, weather, jams and staged sights.

use super::super::{Vehicle, traffic_name};
use super::survey::{Survey, Trip};
use crate::math::units::Metres;
use crate::math::{Odometer, TICKS_PER_SECOND, Time};
use crate::options::{Options, Place, TimeOfDay, Traffic, Weather};
use crate::world::lamps::Switches;
use crate::world::route::Route;
use crate::world::route::sights::{Planned, SightKind};
use crate::world::section::OUTER_EDGE;
use crate::world::vehicle::{Kind, Special};

fn options(seed: u32, traffic: Traffic, place: Place) -> Options {
    Options { seed, traffic, place, weather: Weather::Dry, ..Options::new() }
}

fn starting_at(options: Options, second: u64) -> Trip {
    Trip::from(Options { start_micros: second * 1_000_000, ..options })
}

fn watched(mut trip: Trip, seconds: u32) -> Survey {
    let mut survey = Survey::default();
    survey.watch(&mut trip, seconds);
    survey
}

fn name_at(options: &Options, second: u64) -> &'static str {
    traffic_name(options, Time::from_micros(second * 1_000_000))
}

fn jams(options: &Options, seconds: u64) -> impl Iterator<Item = u64> {
    (1..seconds).filter(|&second| name_at(options, second) == "jam" && name_at(options, second - 1) != "jam")
}

#[test]
fn traffic_merges_and_slows_for_roadworks() {
    for traffic in [Traffic::Normal, Traffic::Rush] {
        let survey = watched(Trip::from(options(1, traffic, Place::Roadworks)), 400);
        assert!((20.0..54.0).contains(&survey.viewer_mph()) && survey.longest_crawl_seconds < 150.0, "{survey:?}");
    }
}

#[test]
fn both_carriageways_keep_to_two_lanes_where_there_are_two_and_still_flow() {
    // The last two come to the narrow road from a wide one.
    for (seed, traffic, place) in [
        (1, Traffic::Normal, Place::Mountains),
        (2, Traffic::Rush, Place::Coast),
        (3, Traffic::Normal, Place::Auto),
        (4, Traffic::Rush, Place::Auto),
    ] {
        let options = options(seed, traffic, place);
        let route = Route::new(&options);
        let is_narrow =
            |second: &u64| route.stretch_at(Odometer::from_metres(*second as i64 * 30 + 900)).lane_drop().is_some();
        let (mut trip, mut survey) = (starting_at(options, (0..).find(is_narrow).unwrap()), Survey::default());
        let (mut narrow, mut lorries) = (0, 0);
        for _ in 0..240 {
            survey.watch(&mut trip, 1);
            for vehicle in trip.all().filter(|vehicle| vehicle.y < trip.road.sight()) {
                let narrowing = route.stretch_at(trip.road.travelled().plus(vehicle.y)).narrowing(Metres::ZERO);
                let outside = vehicle.centre(seconds!(0), mps!(0)).x.abs() + vehicle.body.size().width / 2;
                assert!(narrowing == Metres::ZERO || outside < OUTER_EDGE - narrowing + metres!(0.3), "{vehicle:?}");
                narrow += u32::from(narrowing > Metres::ZERO);
                lorries += u32::from(narrowing > Metres::ZERO && vehicle.body.kind == Kind::Lorry);
            }
        }
        assert!(narrow > 5_000 && lorries > narrow / 30 && survey.viewer_mph() > 30.0, "{narrow} {lorries} {survey:?}");
    }
}

#[test]
fn traffic_leaves_and_joins_by_slip_roads_and_only_at_their_ends() {
    let survey = watched(Trip::from(options(2, Traffic::Normal, Place::Junction)), 400);
    assert!(survey.exits > 20 && survey.entries > 20, "{survey:?}");
    let mut trip = Trip::from(options(3, Traffic::Rush, Place::Junction));
    (0..80 * TICKS_PER_SECOND).for_each(|_| trip.tick_seamlessly());
}

#[test]
fn a_journey_starts_legally_anywhere() {
    for second in (0..200).step_by(9) {
        for (place, vehicles) in [(Place::Roadworks, 400), (Place::Junction, 400), (Place::Roadworks, 24)] {
            let options = Options { vehicles: Some(vehicles), ..options(second as u32, Traffic::Rush, place) };
            let trip = starting_at(options, second);
            assert_eq!(trip.road.travelled(), Route::nominal_odometer(trip.now));
            watched(trip, 6);
        }
    }
}

#[test]
fn drivers_slow_and_use_fog_lamps_in_fog_but_not_in_a_tunnel() {
    let conditions = |weather: Weather, place: Place| {
        let trip = Trip::from(Options { weather, ..options(4, Traffic::Normal, place) });
        let lamps = trip.all().filter(|vehicle| vehicle.switches.has(Switches::FOG_LAMPS)).count();
        (lamps, watched(trip, 60).viewer_mph())
    };
    let [dry, fog] = [Weather::Dry, Weather::Fog].map(|weather| conditions(weather, Place::Country));
    assert!(dry.0 == 0 && fog.0 > 100 && fog.1 < dry.1 - 6.0, "{dry:?} {fog:?}");
    assert_eq!(conditions(Weather::Fog, Place::Tunnel).0, 0);
}

#[test]
fn a_gritter_passes_in_snow() {
    let mut trip = Trip::from(Options { weather: Weather::Snow, ..options(5, Traffic::Normal, Place::Country) });
    assert!(sees(&mut trip, 400, |vehicle| vehicle.body.special() == Some(Special::Gritter)));
}

#[test]
fn auto_traffic_follows_the_hour_and_is_what_it_is_called() {
    for (clock, name, densities) in [("03:00", "quiet", 2..8), ("13:00", "normal", 30..57), ("17:30", "rush", 57..71)] {
        let options =
            Options { time: TimeOfDay::Clock, clock: clock.parse().ok(), ..options(6, Traffic::Auto, Place::Country) };
        let road = Trip::from(options).road;
        let per_km = road.ours().len() as i32 * 1000 / road.fleet.extent.length.to_int();
        assert!(name_at(&options, 0) == name && densities.contains(&per_km), "{clock}: {per_km}");
    }
    assert_eq!(jams(&options(6, Traffic::Rush, Place::Auto), 7200).count(), 0);
}

#[test]
fn a_jam_is_warned_of_stops_us_and_lets_us_go() {
    for seed in 0..3 {
        let options = options(seed, Traffic::Auto, Place::Auto);
        let times: Vec<_> = jams(&options, 6 * 3600).collect();
        assert!((2..16).contains(&times.len()), "{times:?}");

        let within = starting_at(options, times[0]);
        assert!(within.road.viewer().speed() < mps!(5) && within.road.queue_ahead().is_some_and(|y| y < metres!(30)));
        assert!(watched(within, 200).viewer_stops > 0);

        let mut trip = starting_at(options, times[0] - 75);
        assert!(trip.road.queue_ahead() > Some(metres!(1500)));
        let mut survey = Survey::default();
        survey.watch(&mut trip, 330);
        assert!(survey.viewer_stops > 0 && trip.road.viewer().speed() > mps!(18), "{survey:?}");
    }
}

/// Whether such a vehicle comes within 120 m ahead in the next `seconds`.
fn sees(trip: &mut Trip, seconds: u32, wanted: impl Fn(&Vehicle) -> bool) -> bool {
    (0..=seconds).any(|_| {
        let seen = trip.all().any(|vehicle| (Metres::ZERO..metres!(120)).contains(&vehicle.y) && wanted(vehicle));
        watched_for_a_second(trip);
        seen
    })
}

fn watched_for_a_second(trip: &mut Trip) {
    Survey::default().watch(trip, 1);
}

#[test]
fn staged_sights_are_met_on_the_way_and_seen_at_once_from_their_spot() {
    type IsTheStar = fn(&Vehicle) -> bool;
    let cases: [(SightKind, IsTheStar); 3] = [
        (SightKind::WideLoad, |vehicle| vehicle.body.special() == Some(Special::WideLoad)),
        (SightKind::Breakdown, |vehicle| vehicle.body.kind == Kind::Recovery && vehicle.speed() == mps!(0)),
        (SightKind::PoliceChase, |vehicle| vehicle.body.kind == Kind::Car && vehicle.driver.wanted_mph > 100),
    ];
    for (kind, is_it) in cases {
        let options = options(7, Traffic::Normal, Place::Auto);
        let planned = (0..)
            .map(|slot| Time::from_micros(slot * 604_800_000))
            .map(|time| Planned::new(&options, Route::nominal_odometer(time), time));
        let (slot, sight) = (0u64..).zip(planned).find(|(_, sight)| sight.kind == kind).unwrap();
        let due = |second: &u64| Route::nominal_odometer(Time::from_micros(second * 1_000_000)) >= sight.spot;
        let second = (slot * 604..).find(due).unwrap();
        assert!(sees(&mut starting_at(options, second), 0, is_it), "{kind:?} at {second}");
        assert!(sees(&mut starting_at(options, second - 200), 360, is_it), "{kind:?} before {second}");
    }
}
