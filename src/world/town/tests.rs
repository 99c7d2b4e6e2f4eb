//! The town as a whole.

use std::collections::{HashMap, HashSet};

use super::map::Road;
use super::*;
use crate::math::Turns;
use crate::memory::{Static, testing::Heap};

struct Run {
    town: Town<Heap>,
    options: Options,
    time: Time,
    crashes: u32,
}

impl Run {
    fn new(map: Option<&Map<'_>>, options: Options) -> Self {
        let mut town = Town::EMPTY;
        town.start(map, &options, Time::ZERO).unwrap();
        Self { town, options, time: Time::ZERO, crashes: 0 }
    }

    /// On one long straight road, with cars only where they are put: `x`, `y` and whether they face east.
    fn placed(cars: &[(f64, f64, bool)]) -> Self {
        const STRAIGHT: Map<'_> = Map::new(&[Road::new([0.0, 0.0], [300.0, 0.0])], &[]);
        let mut run = Self::new(Some(&STRAIGHT), Options { vehicles: Some(0), ..sober(0) });
        for &(x, y, east) in cars {
            let at = Vec2::new(Metres::from_num(x), Metres::from_num(y));
            let lane = Lane::new(0, usize::from(!east));
            let place = (lane, run.town.network().nearest(lane, at).0);
            let mut car = run.town.new_car(1, place, &run.options, &mut Dice::new(1, 0));
            car.motion = Motion::at_rest(at, if east { Turns::ZERO } else { Turns::HALF });
            assert!(run.town.add(car));
        }
        run
    }

    fn for_seconds(&mut self, seconds: u32, mut check: impl FnMut(&[Car])) {
        for _ in 0..seconds * 8 {
            for _ in 0..4 {
                self.time = self.time.next_tick();
                self.crashes += u32::from(self.town.tick(self.time, &self.options).is_some());
            }
            check(self.town.cars());
        }
    }
}

fn sober(seed: u32) -> Options {
    Options { seed, reckless_percent: 0, traffic: Traffic::ALL[seed as usize / 3 % 3], ..Options::new() }
}

/// Returns the longest that any car stood still, in seconds.
fn longest_wait(run: &mut Run, seconds: u32) -> u32 {
    let (mut still, mut longest) = (HashMap::new(), 0);
    run.for_seconds(seconds, |cars| {
        for car in cars.iter().filter(|car| !car.is_ghost()) {
            let looks = still.entry(car.id).or_insert(0);
            *looks = if car.motion.speed.abs() > 0.3 { 0 } else { *looks + 1 };
            longest = longest.max(*looks / 8);
        }
    });
    longest
}

fn assert_flows(seeds: std::ops::Range<u32>, seconds: u32) {
    for seed in seeds {
        let mut run = Run::new(None, sober(seed));
        let waited = longest_wait(&mut run, seconds);
        assert!(run.crashes == 0 && waited < 180, "seed {seed}: {} overlaps, and a wait of {waited} s", run.crashes);
    }
}

#[test]
fn built_in_maps_are_sound_and_fit_a_board() {
    for map in maps::BUILT_IN {
        assert_eq!(map.check().map(|pool| pool <= 40), Ok(true));
        let mut town = Town::<Static>::EMPTY;
        assert_eq!(town.start(Some(&map), &Options { keep: Side::Right, ..Options::new() }, Time::ZERO), Ok(()));
    }
}

#[test]
fn sober_traffic_flows_without_overlaps() {
    assert_flows(0..9, 900);
}

#[test]
#[ignore = "an hour on every map at every density, for six seeds each"]
fn sober_traffic_flows_for_an_hour() {
    assert_flows(0..54, 3600);
}

#[test]
fn sober_drivers_keep_to_their_lane_and_the_limit_and_indicate() {
    let (mut run, mut sides) = (Run::new(None, sober(3)), HashSet::new());
    run.for_seconds(300, |cars| {
        assert!(cars.iter().all(|car| !car.off_lane && car.motion.speed < 13.5));
        sides.extend(cars.iter().map(|car| car.switches.indicator().map(Side::name)));
    });
    assert_eq!(sides.len(), 3);
}

#[test]
fn two_cars_nose_to_nose_get_past_each_other() {
    for (gap, y) in [(0.3, 1.75), (1.0, 0.0), (2.0, -1.75), (6.0, 1.0)] {
        let mut run = Run::placed(&[(150.0, y, true), (154.5 + gap, y, false)]);
        let mut passed = false;
        run.for_seconds(45, |cars| passed |= cars[0].motion.position.x > cars[1].motion.position.x + fx!(20));
        assert!(passed && run.crashes == 0, "{gap} m apart at y = {y}: {} crashes", run.crashes);
    }
}

#[test]
fn a_stopped_car_is_passed_only_when_the_road_is_clear() {
    let mut run = Run::placed(&[(100.0, 1.75, true), (140.0, 1.75, true), (270.0, -1.75, false)]);
    crash::wreck(&mut run.town.cars[1]);
    let mut passed = false;
    run.for_seconds(50, |cars| {
        passed |= cars[0].motion.position.x > 170;
        let oncoming = cars[2].lane != cars[0].lane && cars[2].motion.position.x > cars[0].motion.position.x;
        assert!(!(oncoming && matches!(cars[0].state, State::Passing(_))));
    });
    assert!(passed && run.crashes == 0);
}

#[test]
fn a_dropped_car_finds_the_road() {
    let mut run = Run::placed(&[]);
    let place = Vec2::new(fx!(120), fx!(-40));
    assert!(run.town.add_car(place, &run.options).is_some());
    assert_eq!(run.town.add_car(place, &run.options), None);
    run.for_seconds(20, |_| {});
    assert!(run.town.cars[0].motion.position.y.abs() < 3 && run.town.cars[0].motion.speed > 5);
}

#[test]
fn the_reckless_crash_and_the_police_clear_it_up() {
    let (mut attended, mut crashes) = (false, 0);
    for seed in 3..6 {
        let mut run = Run::new(None, Options { reckless_percent: 30, ..sober(seed) });
        let first_ids = run.town.last_id;
        run.for_seconds(600, |cars| {
            attended |= cars[0].state == State::Attending && cars[0].switches.has(Switches::LIGHT_BAR);
            assert!(cars.iter().all(|car| (car.sample().kind == "wreck") == car.switches.has(Switches::HAZARDS)));
        });
        assert!(run.town.last_id > first_ids && longest_wait(&mut run, 600) < 240, "seed {seed}");
        crashes += run.crashes;
    }
    assert!(attended && crashes > 3, "{crashes} crashes");
}
