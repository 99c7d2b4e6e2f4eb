//! Small maps that each make one thing hard.

use super::watch::{Watch, Worst};
use super::{sober, usual};
use crate::map::{Junction, Map, Road};
use crate::memory::testing::Heap;
use crate::options::{Options, Traffic};

const ORIGIN: [f32; 2] = [0.0, 0.0];

pub fn watch(roads: &[Road], junctions: &[Junction], options: Options, seconds: u32) -> Watch {
    let map = Map::new(roads, junctions);
    map.check_in::<Heap>(|_| {}).unwrap();
    let mut watch = Watch::new(Some(&map), options);
    watch.worst_of(seconds);
    watch
}

#[track_caller]
pub fn orderly(roads: &[Road], junctions: &[Junction], options: Options, seconds: u32) -> Worst {
    let watch = watch(roads, junctions, options, seconds);
    assert!(watch.worst.is_orderly(), "{:.1?}", watch.worst);
    assert_eq!(
        watch.streets_driven.len(),
        watch.town.network().streets.iter().filter(|street| !street.is_link).count()
    );
    watch.worst
}

pub fn rush(seed: u32) -> Options {
    Options { traffic: Traffic::Rush, ..sober(seed) }
}

pub fn cars(count: u32, seed: u32) -> Options {
    Options { vehicles: Some(count), ..sober(seed) }
}

fn spokes<const N: usize>(from: [f32; 2], ends: [[f32; 2]; N]) -> [Road; N] {
    ends.map(|end| Road::new(from, end))
}

#[test]
fn the_reckless_do_not_wedge_a_tee() {
    let tee = spokes(ORIGIN, [[0.0, 80.0], [0.0, -80.0], [-200.0, 0.0]]);
    for (seed, reckless_percent) in [(22, 4), (1, 20), (2, 50)] {
        let worst = watch(&tee, &[], Options { traffic: Traffic::Rush, reckless_percent, ..usual(seed) }, 1800).worst;
        assert!(worst.keeps_moving(), "seed {seed}: {worst:.1?}");
    }
}

#[test]
fn a_right_turner_at_signals_gets_a_turn() {
    let roads = [
        Road::new([134.0, 128.0], [264.0, 133.0]),
        Road::new([134.0, 128.0], [137.0, 260.0]),
        Road::new([272.0, -10.0], [264.0, 133.0]),
        Road::new([264.0, 133.0], [276.0, 277.0]),
    ];
    let signals = [Junction::signals([134.0, 128.0]), Junction::signals([264.0, 133.0])];
    assert!(orderly(&roads, &signals, cars(2000, 80), 900).standing < 100.0);
}

#[test]
fn a_bend_may_run_into_a_roundabout_or_a_turning_circle() {
    let bend = Road::new([-1.0, 83.0], [4.0, 180.0]).curve([32.0, 114.0], [-29.0, 170.0]);
    let roundabout = [Junction::roundabout([4.0, 180.0])];
    orderly(&[bend], &roundabout, rush(7), 600);
    orderly(&[bend], &[], rush(7), 600);
    orderly(&[bend, Road::new([4.0, 180.0], [60.0, 250.0])], &roundabout, rush(7), 600);
}

#[test]
fn nobody_brakes_hard_for_a_junction_just_beyond_another() {
    let west = spokes(ORIGIN, [[26.0, 0.0], [-150.0, 0.0], [0.0, 150.0], [0.0, -150.0]]);
    let east = spokes([26.0, 0.0], [[176.0, 0.0], [26.0, 150.0], [26.0, -150.0]]);
    orderly(&[&west[..], &east[..]].concat(), &[], sober(1), 600);
}

#[test]
fn nobody_brakes_hard_at_a_fast_crossroads() {
    let roads = spokes(ORIGIN, [[500.0, 0.0], [0.0, 500.0], [-500.0, 0.0], [0.0, -500.0]]).map(|road| road.limit(60));
    orderly(&roads, &[], sober(1), 300);
    orderly(&roads, &[Junction::signals(ORIGIN)], sober(1), 300);
}

#[test]
fn a_fast_hairpin_is_taken_at_a_comfortable_speed() {
    let hairpin = Road::new([500.0, 0.0], [500.0, 40.0]).curve([530.0, 0.0], [530.0, 40.0]);
    let roads = [Road::new(ORIGIN, [500.0, 0.0]), hairpin, Road::new([500.0, 40.0], [0.0, 40.0])];
    let worst = orderly(&roads.map(|road| road.limit(60)), &[], cars(2, 1), 600);
    assert!((2.0..3.0).contains(&worst.sideways), "{worst:.1?}");
}

#[test]
fn drivers_slow_before_a_lower_limit() {
    let roads = [Road::new([-600.0, 0.0], ORIGIN).limit(60), Road::new(ORIGIN, [300.0, 0.0]).limit(20)];
    let mut watch = watch(&roads, &[], cars(3, 1), 0);
    let mut fastest = [mps!(0); 2];
    watch.for_seconds(600, |cars| {
        for car in cars {
            let road = usize::from(car.position().x > metres!(0));
            fastest[road] = fastest[road].max(car.speed());
        }
    });
    assert!(fastest[0] > mph!(50) && fastest[1] < mph!(20.2), "{fastest:?}");
}

#[test]
fn one_way_traffic_comes_and_goes_over_a_bridge() {
    let roads = [
        Road::new([-200.0, 0.0], ORIGIN).one_way(),
        Road::new(ORIGIN, [200.0, 0.0]).one_way(),
        Road::new(ORIGIN, [200.0, -30.0]).one_way(),
        Road::new([100.0, -90.0], [100.0, 90.0]).layer(1),
    ];
    let mut watch = watch(&roads, &[], rush(1), 0);
    let first_ids = watch.town.last_id;
    watch.for_seconds(600, |cars| {
        assert!(cars.iter().all(|car| car.lane.street() == 3 || car.pose().ahead.x > fx!(0.9)))
    });
    assert!(watch.worst.is_orderly() && watch.town.last_id > first_ids + 50, "{:.1?}", watch.worst);
}

#[test]
fn a_bridge_may_start_right_beside_the_road_that_it_crosses() {
    let roads = [
        Road::new([-100.0, 0.0], [100.0, 0.0]),
        Road::new([0.0, 100.0], [0.0, 6.7]),
        Road::new([0.0, 6.7], [0.0, -100.0]).layer(1),
    ];
    orderly(&roads, &[], rush(1), 600);
}

#[test]
fn a_side_road_gets_a_turn_at_signals_that_take_longer_than_a_green_to_cross() {
    let fork = spokes(ORIGIN, [[-200.0, 0.0], [200.0, 0.0], [200.0, 30.0]]).map(|road| road.limit(5));
    orderly(&fork, &[Junction::signals(ORIGIN)], cars(2000, 1), 900);
}
