//! The car that we sit in, and the traffic round it.

use std::collections::{HashMap, HashSet};

use super::random_maps::random_map;
use crate::map::{Junction, Map, Road};
use crate::math::{TICKS_PER_SECOND, Time};
use crate::memory::testing::Heap;
use crate::memory::{Memory, Static};
use crate::options::{Options, Side, Traffic};
use crate::ornament::default_options;
use crate::world::town::built_in::{BUILT_IN, NAMES};
use crate::world::town::car::TownTemper;
use crate::world::town::curve::Position;
use crate::world::town::network::{LaneEnd, Network, WayHome};
use crate::world::town::{Car, State, Town};

const LOOKS_A_SECOND: u32 = 4;
const MOST_STANDING_SECONDS: u32 = 120;
const MOST_SECONDS_AWAY: u32 = 480;

/// What came of a ride. Times are in seconds.
#[derive(Debug, Default)]
struct Log {
    longest_stand: u32,
    longest_away: u32,
    turns_round: u32,
    streets: HashSet<usize>,
    /// The fewest other cars that were ever within 200 m.
    fewest_near: usize,
}

/// Rides for `seconds`, and panics at whatever must never happen. There is no log if there is no ride.
fn ride<M: Memory>(map: &Map<'_>, options: &Options, seconds: u32) -> Option<Log> {
    let (mut town, mut time) = (Town::<M>::empty(), Time::from_micros(options.start_micros));
    town.start(Some(map), options, time);
    town.start_ride(options, time);
    let Some(mut last) = town.rider().cloned() else {
        assert!(!has_a_loop(town.network()), "seed {}: no ride", options.seed);
        return None;
    };
    let mut log = Log { fewest_near: usize::MAX, ..Log::default() };
    let (mut stood, mut away) = (0, 0);
    let mut seen = on_the_road(&town);
    for look in 0..seconds * LOOKS_A_SECOND {
        for _ in 0..TICKS_PER_SECOND / LOOKS_A_SECOND {
            time = time.next_tick();
            let wrecks = |town: &Town<M>| town.cars().iter().filter(|car| car.state == State::Wreck).cloned().collect();
            let wrecks: Option<Vec<Car>> = town.tick(time, options).map(|_| wrecks(&town));
            assert!(wrecks.is_none(), "seed {}: {wrecks:?}", options.seed);
        }
        let (network, rider) = (town.network(), town.rider().unwrap());
        let when = format_args!("seed {}, {} s", options.seed, look / LOOKS_A_SECOND);
        assert!(rider.id == last.id && !rider.is_ghost() && rider.state != State::Wreck, "{when}");
        assert!(rider.temper == TownTemper::Sober && network.way_home(rider.lane) != WayHome::NONE, "{when}");
        let off_lane = (rider.nearest_point(network) - rider.position()).length();
        assert!(off_lane < if rider.is_turning_round() { metres!(6) } else { metres!(2.5) }, "{when}: {off_lane}");
        let is_hit = |car: &Car| car.id != rider.id && car.is_level_with(rider, network) && car.touches(rider);
        assert!(!town.cars().iter().any(|car| !car.is_ghost() && is_hit(car)), "{when}: touched");

        let now = on_the_road(&town);
        let is_near = |place: &Position| (*place - rider.position()).length() < metres!(200);
        for (from, to) in [(&seen, &now), (&now, &seen)] {
            let mut changed = from.iter().filter(|(id, _)| !to.contains_key(id));
            assert!(changed.all(|(_, (place, is_at_edge))| *is_at_edge || !is_near(place)), "{when}: a car popped");
        }
        log.fewest_near = log.fewest_near.min(now.values().filter(|(place, _)| is_near(place)).count() - 1);

        stood = if rider.speed().abs() > mps!(0.3) { 0 } else { stood + 1 };
        away = if network.way_home(rider.lane) == WayHome::THERE { 0 } else { away + 1 };
        log.longest_stand = log.longest_stand.max(stood / LOOKS_A_SECOND);
        log.longest_away = log.longest_away.max(away / LOOKS_A_SECOND);
        log.turns_round += u32::from(rider.is_turning_round() && !last.is_turning_round());
        log.streets.insert(rider.lane.street());
        (last, seen) = (rider.clone(), now);
    }
    assert!(log.longest_stand <= MOST_STANDING_SECONDS, "seed {}: {log:?}", options.seed);
    assert!(map.home().is_none() || log.longest_away <= MOST_SECONDS_AWAY, "seed {}: {log:?}", options.seed);
    Some(log)
}

/// Whether any lanes are left once those that lead to no other have been taken away, over and over.
fn has_a_loop(network: Network<'_>) -> bool {
    let mut lanes: Vec<_> = network.lanes().collect();
    for _ in 0..lanes.len() {
        let left = lanes.clone();
        lanes.retain(|&lane| {
            let back = (network.finish(lane).arrival == LaneEnd::TurnsRound).then_some(lane.opposite());
            network.exits(lane).chain(back).any(|next| left.contains(&next))
        });
    }
    !lanes.is_empty()
}

/// Each car's place, and whether its lane starts or ends at the edge of the map.
fn on_the_road<M: Memory>(town: &Town<M>) -> HashMap<u32, (Position, bool)> {
    let network = town.network();
    let is_at_edge =
        |car: &Car| network.start(car.lane).is_entrance || network.finish(car.lane).arrival == LaneEnd::LeavesMap;
    town.cars()
        .iter()
        .filter(|car| car.state != State::Ghost(0))
        .map(|car| (car.id, (car.position(), is_at_edge(car))))
        .collect()
}

/// As an ornament has them, some hours into its journey.
fn usual(seed: u32) -> Options {
    Options { seed, start_micros: u64::from(seed) * 7_919_000_000, ..default_options() }
}

/// Each kind of traffic on each side of the road, and others as reckless as they can be.
fn harsh(seed: u32) -> Options {
    let (traffic, keep) = (Traffic::ALL[seed as usize / 3 % Traffic::ALL.len()], Side::ALL[seed as usize / 2 % 2]);
    Options { seed, traffic, keep, reckless_percent: 50, ..default_options() }
}

fn ride_built_in_towns(options: fn(u32) -> Options, seeds: std::ops::Range<u32>, seconds: u32) {
    for seed in seeds {
        let map = BUILT_IN[seed as usize % BUILT_IN.len()].with_home([40.0, 60.0]);
        let log = ride::<Static>(&map, &options(seed), seconds).unwrap();
        println!("seed {seed}: {log:?}");
        assert!(log.turns_round == 0 && log.streets.len() >= map.roads().len() - 1, "seed {seed}: {log:?}");
    }
}

fn ride_random_maps(options: fn(u32) -> Options, seeds: std::ops::Range<u32>, seconds: u32) {
    for seed in seeds {
        let (roads, junctions) = random_map(seed);
        let log = ride::<Heap>(&Map::new(&roads, &junctions).with_home([20.0, 30.0]), &options(seed), seconds);
        println!("seed {seed}: {log:?}");
    }
}

#[test]
fn a_ride_is_safe_goes_everywhere_and_comes_home() {
    ride_built_in_towns(harsh, 0..3, 1500);
    ride_random_maps(harsh, 0..10, 600);
    ride_built_in_towns(usual, 3..6, 1500);
    ride_random_maps(usual, 0..4, 600);
}

#[test]
fn a_jam_does_not_keep_a_ride_from_home() {
    ride_random_maps(harsh, 103..104, 3600);
    // It becomes late while it queues for a longer way.
    ride_random_maps(usual, 95..96, 2100);
}

#[test]
fn those_who_wait_for_the_riders_queue_do_not_break_down() {
    ride_random_maps(usual, 120..121, 2400);
}

#[test]
#[ignore = "an hour in each of 24 built-in towns and 200 random ones, twice over"]
fn rides_last_for_hours() {
    for options in [usual, harsh] {
        ride_built_in_towns(options, 0..24, 3600);
        ride_random_maps(options, 10..210, 3600);
    }
}

#[test]
fn a_small_pool_keeps_the_streets_round_the_rider_busy() {
    let corner = |n: u8| [f32::from(n % 6) * 190.0, f32::from(n / 6) * 190.0];
    let across = (0..36).filter(|n| n % 6 < 5).map(|n| Road::new(corner(n), corner(n + 1)));
    let grid: Vec<_> = across.chain((0..30).map(|n| Road::new(corner(n), corner(n + 6)))).collect();
    let log = ride::<Static>(&Map::new(&grid, &[]).with_home([400.0, 370.0]), &harsh(3), 600).unwrap();
    assert!(log.fewest_near >= 10 && log.streets.len() >= 12, "{log:?}");
}

#[test]
fn a_ride_turns_round_at_the_edge_of_the_map_only_if_it_must() {
    const THROUGH: [Road; 2] = [Road::new([-150.0, 0.0], [0.0, 0.0]), Road::new([0.0, 0.0], [150.0, 0.0])];
    const EXITS: [Junction; 2] = [Junction::exit([-150.0, 0.0]), Junction::exit([150.0, 0.0])];
    assert!(ride::<Heap>(&Map::new(&THROUGH, &EXITS), &usual(4), 400).unwrap().turns_round >= 4);
    assert!(ride::<Heap>(&Map::new(&THROUGH.map(Road::one_way), &EXITS), &usual(4), 1).is_none());
}

#[test]
fn every_street_of_a_built_in_town_has_a_name_that_fits_a_plate() {
    for (seed, map) in (0..).zip(BUILT_IN) {
        let mut town = Town::<Static>::empty();
        town.start(None, &Options { seed, ..Options::new() }, Time::ZERO);
        assert_eq!(NAMES[seed as usize].len(), map.roads().len());
        for streets in crate::Region::ALL.iter().map(|region| &region.country().streets) {
            let letters = |street: usize| town.street_name(None, street, streets).chars().count();
            assert!((0..map.roads().len()).all(|street| (1..=20).contains(&letters(street))));
        }
    }
}
