//! The town as a whole.

mod awkward_maps;
mod dead_ends;
mod merges;
mod random_maps;
mod rides;
mod watch;

use std::collections::HashSet;

use self::watch::Watch;
use super::curve::Pose;
use super::network::{LaneId, Street};
use super::*;
use crate::map::{BOARD_ROADS, Junction, Road};
use crate::math::units::Metres;
use crate::math::{Dice, Vec2};
use crate::memory::Static;
use crate::memory::testing::Heap;
use crate::options::Traffic;
use crate::world::lamps::Switches;

/// On one long straight road, with cars only where they are put: `x`, `y` and whether they face east.
fn placed(cars: &[(f64, f64, bool)]) -> Watch {
    const STRAIGHT: Map<'_> = Map::new(&[Road::new([0.0, 0.0], [300.0, 0.0])], &[]);
    let mut watch = Watch::new(Some(&STRAIGHT), Options { vehicles: Some(0), ..sober(0) });
    for &(x, y, east) in cars {
        let at = Vec2::new(Metres::from_decimal(x), Metres::from_decimal(y));
        let lane = LaneId::new(0, usize::from(!east));
        let pose = Pose { at, ahead: Vec2::new(if east { fx!(1) } else { fx!(-1) }, fx!(0)) };
        let along = watch.town.network().nearest(lane, at);
        let car = watch.town.new_car(1, pose, (lane, along), &mut Dice::new(1, 0));
        assert!(watch.town.add(car));
    }
    watch
}

/// As the ornament has it. Nine seeds in a row cover every built-in map at every level of traffic.
fn usual(seed: u32) -> Options {
    Options { seed, traffic: Traffic::ALL[seed as usize / 3 % 3], ..Options::new() }
}

fn sober(seed: u32) -> Options {
    Options { reckless_percent: 0, ..usual(seed) }
}

fn assert_flows(seeds: std::ops::Range<u32>, seconds: u32) {
    for seed in seeds {
        let worst = Watch::new(None, sober(seed)).worst_of(seconds.min(900));
        assert!(worst.is_orderly() && worst.off_lane < 1.0, "seed {seed}, sober: {worst:.1?}");
        let worst = Watch::new(None, usual(seed)).worst_of(seconds);
        println!("seed {seed}: {worst:.1?}");
        assert!(worst.keeps_moving(), "seed {seed}: {worst:.1?}");
    }
}

#[test]
fn built_in_maps_are_sound_and_fit_a_board() {
    for map in built_in::BUILT_IN {
        assert!(map.check_in::<Static>(|_| {}).unwrap() <= BOARD_ROADS);
    }
    let sizes = [size_of::<Town<Static>>(), size_of::<StoredMap<Static>>(), size_of::<Car>(), size_of::<Street>()];
    assert!(sizes[0] <= 40 * 1024, "{sizes:?}");
}

#[test]
fn built_in_towns_flow() {
    assert_flows(0..9, 400);
}

#[test]
#[ignore = "two hours in each of 90 towns"]
fn built_in_towns_flow_for_hours() {
    assert_flows(0..90, 7200);
}

#[test]
fn only_the_reckless_run_red_lights() {
    let worst = Watch::new(None, sober(8)).worst_of(900);
    assert!(worst.red_lights_run == 0 && worst.green_lights_passed > 100, "{worst:?}");
    assert!(Watch::new(None, Options { reckless_percent: 100, ..usual(2) }).worst_of(900).red_lights_run > 0);
}

#[test]
fn sober_drivers_indicate_both_ways() {
    let mut sides = HashSet::new();
    Watch::new(None, sober(3)).for_seconds(60, |cars| {
        sides.extend(cars.iter().map(|car| car.switches.indicator().map(Side::name)));
    });
    assert_eq!(sides.len(), 3);
}

#[test]
fn samples_are_in_the_maps_coordinates_on_either_side_of_the_road() {
    const EASTWARD: Map<'_> = Map::new(&[Road::new([100.0, 0.0], [900.0, 0.0]).one_way()], &[]);
    for map in [EASTWARD, EASTWARD.keeping(Side::Right)] {
        let watch = Watch::new(Some(&map), sober(3));
        assert!(watch.town.samples().count() > 5);
        assert!(watch.town.samples().all(|sample| sample.x > 100 && sample.heading.abs() < 0.01));
    }
}

#[test]
fn two_cars_nose_to_nose_get_past_each_other() {
    for (gap, y) in [(0.3, 1.75), (1.0, 0.0), (2.0, -1.75), (6.0, 1.0)] {
        let mut watch = placed(&[(150.0, y, true), (154.5 + gap, y, false)]);
        let mut passed = false;
        watch.for_seconds(45, |cars| passed |= cars[0].position().x > cars[1].position().x + metres!(20));
        assert!(passed && watch.worst.crashes == 0, "{gap} m apart at y = {y}: {:?}", watch.worst);
    }
}

#[test]
fn a_stopped_car_is_passed_only_when_the_road_is_clear() {
    let mut watch = placed(&[(100.0, 1.75, true), (140.0, 1.75, true), (270.0, -1.75, false)]);
    watch.town.cars[1].state = State::Wreck;
    let mut passed = false;
    watch.for_seconds(50, |cars| {
        passed |= cars[0].position().x > metres!(170);
        let oncoming = cars[2].lane != cars[0].lane && cars[2].position().x > cars[0].position().x;
        assert!(!(oncoming && matches!(cars[0].state, State::Passing(_))));
    });
    assert!(passed && watch.worst.crashes == 0);
}

/// A claim that is never given up stands for any cause of a jam that nobody has thought of.
#[test]
fn a_jam_of_any_cause_clears_and_no_car_goes_without_first_showing_its_hazards() {
    let mut watch = Watch::new(None, sober(3));
    watch.worst_of(20);
    let culprit = watch.town.cars.iter().skip(1).position(Car::holds_claim).unwrap() + 1;
    let stuck = watch.town.cars[culprit].clone();
    let mut warned = HashSet::new();
    for _ in 0..400 {
        if watch.town.cars[culprit].id == stuck.id && !watch.town.cars[culprit].is_ghost() {
            watch.town.cars[culprit].motion = stuck.motion;
            watch.town.cars[culprit].along = stuck.along;
            watch.town.cars[culprit].motion.speed *= 0;
            watch.town.cars[culprit].progress = metres!(9000);
        }
        watch.for_seconds(1, |cars| {
            warned.extend(cars.iter().filter(|car| car.switches.has(Switches::HAZARDS)).map(|car| car.id));
            assert!(cars.iter().all(|car| !car.is_ghost() || warned.contains(&car.id)));
        });
    }
    assert!(warned.contains(&stuck.id) && watch.town.cars.iter().all(|car| car.stuck_for < 8 * 100));
    assert!(watch.worst.standing <= 300.0, "{:?}", watch.worst);
}

#[test]
fn a_dropped_car_finds_the_road() {
    let mut watch = placed(&[]);
    let place = Vec2::new(metres!(120), metres!(-40));
    assert!(watch.town.add_car(place, &watch.options).is_some());
    assert_eq!(watch.town.add_car(place, &watch.options), None);
    watch.worst_of(20);
    assert!(watch.town.cars[0].position().y.abs() < metres!(3) && watch.town.cars[0].speed() > mps!(5));
}

#[test]
fn crashes_come_at_one_rate_in_any_size_of_town_and_at_any_age() {
    let corner = |n: u8| [f32::from(n % 6) * 110.0, f32::from(n / 6) * 110.0];
    let across = (0..36).filter(|n| n % 6 < 5).map(|n| Road::new(corner(n), corner(n + 1)));
    let grid: Vec<_> = across.chain((0..30).map(|n| Road::new(corner(n), corner(n + 6)))).collect();
    let grid = Map::new(&grid, &[]);
    for (map, seed, hours) in [(None, 0, 4), (None, 7, 1), (Some(&grid), 3, 1)] {
        let mut watch = Watch::new(map, usual(seed));
        for hour in 0..hours {
            let before = watch.worst.wrecks;
            let worst = watch.worst_of(3600);
            // Two or three crashes, and now and then a third car runs into one.
            assert!((4..=7).contains(&(worst.wrecks - before)) && worst.keeps_moving(), "{seed}, {hour}: {worst:?}");
        }
    }
}

#[test]
fn nobody_crashes_once_recklessness_is_switched_off() {
    let mut watch = Watch::new(None, Options { reckless_percent: 100, ..usual(7) });
    assert!(watch.worst_of(300).crashes > 0);
    watch.options.reckless_percent = 0;
    let crashes = watch.worst_of(10).crashes;
    assert_eq!(watch.worst_of(900).crashes, crashes);
}

#[test]
fn auto_traffic_follows_the_hour_as_it_runs() {
    const ARMS: [Road; 2] = [Road::new([0.0, 0.0], [400.0, 0.0]), Road::new([0.0, 0.0], [0.0, 400.0])];
    const OPEN: Map<'_> = Map::new(&ARMS, &[Junction::exit([400.0, 0.0])]);
    const LOOP: Map<'_> = Map::new(&[ARMS[0], ARMS[1], Road::new([400.0, 0.0], [0.0, 400.0])], &[]);
    for map in [None, Some(&OPEN), Some(&LOOP)] {
        let mut watch = Watch::new(map, Options { traffic: Traffic::Auto, ..sober(0) });
        let mut counts = Vec::new();
        for _ in 0..12 {
            assert!(watch.worst_of(300).is_orderly(), "{:?}", watch.worst);
            let mut fresh = Town::<Heap>::empty();
            fresh.start(map, &watch.options, watch.time);
            counts.push([watch.town.samples().count(), fresh.samples().count()]);
        }
        let [fewest, most] = [counts.iter().min(), counts.iter().max()].map(|count| count.unwrap()[0]);
        let keeps_up = counts.iter().all(|[running, fresh]| running.abs_diff(*fresh) <= most / 4);
        assert!(keeps_up && most > fewest * 2, "{counts:?}");
    }
}

#[test]
fn the_reckless_crash_and_the_police_clear_it_up() {
    let mut attended = false;
    for seed in 3..6 {
        let mut watch = Watch::new(None, Options { reckless_percent: 50, ..usual(seed) });
        let first_ids = watch.town.last_id;
        watch.for_seconds(900, |cars| {
            attended |= cars[0].state == State::Attending && cars[0].switches.has(Switches::LIGHT_BAR);
            assert!(cars.iter().all(|car| (car.state == State::Wreck) == car.switches.has(Switches::HAZARDS)));
        });
        let worst = watch.worst;
        assert!(
            watch.town.last_id > first_ids && worst.crashes > 0 && worst.standing <= 300.0,
            "seed {seed}: {worst:?}"
        );
    }
    assert!(attended);
}
