//! The city as a whole, judged from outside.

use std::collections::HashMap;

use super::plan::{BLOCK, STOP_LINE};
use super::*;
use crate::common::overlapping;
use crate::math::TICKS_PER_SECOND;
use crate::memory::{Static, testing::Heap};
use crate::world::lamps::Switches;
use crate::world::streets::signals::Aspect;

fn city<M: Memory>(seed: u32, traffic: Traffic, vehicles: Option<u32>) -> (City<M>, Options) {
    let (mut city, options) = (City::empty(), Options { seed, traffic, vehicles, ..Options::new() });
    city.start(&options, Time::ZERO);
    (city, options)
}

fn in_turn(drivers: Drivers<'_>) {
    drivers.drive();
}

#[derive(Debug, Default)]
struct Record {
    longest_wait_s: u32,
    mean_speed: f64,
    turns: u32,
    brake_flickers: u32,
    stop_lines_crossed: u32,
    river_crossings: u32,
    ticks_pulled_up: u32,
}

/// How far its front is past the stop line of its nearest junction.
fn past_stop_line(car: &CityCar) -> Metres {
    car.towards.to_lane(plan::within_tile(car.motion.position)).x + car.body.size().length / 2 + STOP_LINE
}

/// Runs the city, checking that nothing overlaps, strays, crosses a stop line on red or drives on the river.
fn watch<M: Memory>((city, options): &mut (City<M>, Options), seconds: u32) -> Record {
    let mut record = Record::default();
    let ticks = seconds * TICKS_PER_SECOND;
    let mut moved_at = vec![0; city.cars.len()];
    let mut brake_changed_at = moved_at.clone();
    for tick in 1..=ticks {
        let before = city.cars.to_vec();
        city.tick(options, in_turn);
        for (number, (old, new)) in before.iter().zip(city.cars.iter()).enumerate() {
            if old.is_parked() || new.is_parked() {
                let opacity = |car: &CityCar| if car.is_parked() { fx!(0) } else { car.opacity() };
                assert!(opacity(old).max(opacity(new)) < fx!(0.1), "{old:?} pops");
                moved_at[number] = tick;
                continue;
            }
            if new.motion.speed > mps!(0.5) {
                moved_at[number] = tick;
            }
            record.longest_wait_s = record.longest_wait_s.max((tick - moved_at[number]) / TICKS_PER_SECOND);
            record.mean_speed += new.motion.speed.to_f64() / f64::from(ticks) / before.len() as f64;
            if old.towards != new.towards {
                assert!(old.switches.indicator().is_some(), "turned without indicating");
                record.turns += 1;
            }
            if old.sample(number).braking != new.sample(number).braking {
                record.brake_flickers += u32::from(tick > 64 && tick - brake_changed_at[number] < 4);
                brake_changed_at[number] = tick;
            }
            let place = new.towards.to_lane(plan::within_tile(new.motion.position));
            assert!(
                place.x.abs() < STOP_LINE || place.y.dist(LANE_OFFSET) < metres!(0.4),
                "out of its lane at {place:?}"
            );
            let (junction, _) = city.plan.locate(new.motion.position);
            if old.towards == new.towards && past_stop_line(old) <= Metres::ZERO && past_stop_line(new) > Metres::ZERO {
                let aspect = city.snapshot().signals.aspect(junction, new.towards);
                assert_ne!(aspect, Aspect::Red, "at tick {tick}, {new:?} crosses its stop line");
                record.stop_lines_crossed += 1;
            }
            let is_afloat = |car: &CityCar| (STOP_LINE..BLOCK - STOP_LINE).contains(&car.motion.position.y);
            if city.plan.side >= 4 && is_afloat(new) {
                assert!(plan::nearest_block(new.motion.position.x) % 2 == 0, "{new:?} is in the river");
                record.river_crossings += u32::from(!is_afloat(old));
            }
            record.ticks_pulled_up += u32::from(new.switches.has(Switches::HAZARDS) && new.motion.speed == mps!(0));
        }
        if tick % 8 == 0 {
            assert_eq!(overlapping(city.samples().collect()), None, "at tick {tick}");
        }
    }
    record
}

fn assert_flows(seed: u32, traffic: Traffic, vehicles: u32, seconds: u32) {
    let record = watch(&mut city::<Heap>(seed, traffic, Some(vehicles)), seconds);
    println!("seed {seed}, {traffic}: {record:?}");
    let car_minutes = vehicles * seconds / 60;
    assert!(record.longest_wait_s < 90 && record.mean_speed > 4.0, "{record:?}");
    assert!(record.turns > car_minutes / 4 && record.brake_flickers < car_minutes / 4, "{record:?}");
    assert!(record.stop_lines_crossed > car_minutes && record.river_crossings > car_minutes / 20, "{record:?}");
    assert!(record.ticks_pulled_up > 10 * TICKS_PER_SECOND, "{record:?}");
}

#[test]
fn traffic_flows_by_the_rules() {
    for (seed, &traffic) in (0..).zip(Traffic::ALL) {
        assert_flows(seed, traffic, 287, 300);
    }
}

#[test]
#[ignore = "an hour at each density for eight seeds"]
fn traffic_flows_for_an_hour() {
    // As many as a rush hour puts on five blocks by five.
    for seed in 0..8 {
        Traffic::ALL.iter().for_each(|&traffic| assert_flows(seed, traffic, 449, 3600));
    }
}

#[test]
fn auto_traffic_follows_the_hour_as_it_runs() {
    let mut city = city::<Static>(4, Traffic::Auto, None);
    let mut counts = Vec::new();
    for _ in 0..12 {
        assert!(watch(&mut city, 300).longest_wait_s < 90);
        let mut fresh = City::<Static>::empty();
        fresh.start(&city.1, city.0.time);
        counts.push([city.0.samples().count(), fresh.samples().count()]);
    }
    assert!(counts.iter().all(|[running, fresh]| running.abs_diff(*fresh) < 20), "{counts:?}");
    assert!(counts.iter().min().unwrap()[0] < 100 && counts.iter().max().unwrap()[0] > 230, "{counts:?}");
}

#[test]
fn the_most_crowded_city_still_moves() {
    let mut city = city::<Static<0, 0, 0, 999, 2048>>(1, Traffic::Rush, Some(u32::MAX));
    assert_eq!(city.0.cars.len(), 60 * 6);
    assert!(watch(&mut city, 300).longest_wait_s < 120);
}

#[test]
fn threads_and_order_make_no_difference() {
    fn backwards_on_threads(drivers: Drivers<'_>) {
        match drivers.split() {
            (all, None) => all.drive(),
            (first, Some(second)) => std::thread::scope(|scope| {
                backwards_on_threads(second);
                scope.spawn(|| backwards_on_threads(first));
            }),
        }
    }
    let [(mut plain, options), (mut spread, _)] = [(); 2].map(|()| city::<Heap>(3, Traffic::Rush, Some(5000)));
    for _ in 0..200 {
        plain.tick(&options, in_turn);
        spread.tick(&options, backwards_on_threads);
    }
    assert!(plain.cars == spread.cars);
}

#[test]
fn the_largest_city_fits_the_range_of_a_position() {
    let (mut city, options) = city::<Heap>(1, Traffic::Quiet, Some(u32::MAX));
    city.tick(&options, in_turn);
    assert_eq!(city.cells.iter().filter(|cell| **cell != Tail::VACANT).count(), MOST_CARS as usize);
}

#[test]
fn a_car_keeps_its_id_only_while_it_moves_smoothly() {
    let (mut city, options) = city::<Static>(2, Traffic::Normal, None);
    let mut seen = HashMap::new();
    for _ in 0..1000 {
        city.tick(&options, in_turn);
        for now in city.samples() {
            let last = seen.insert(now.id, now).unwrap_or(now);
            assert!(now.x.dist(last.x) + now.y.dist(last.y) < 1);
        }
    }
    assert!(seen.len() > city.cars.len());
}

#[test]
fn any_pools_hold_what_they_can() {
    fn cars<M: Memory>(vehicles: Option<u32>) -> usize {
        let mut city = city::<M>(1, Traffic::Normal, vehicles);
        watch(&mut city, 30);
        city.0.cars.len()
    }
    assert_eq!(cars::<Static<0, 0, 0, 0, 0>>(None), 0);
    assert_eq!(cars::<Static<0, 0, 0, 50, 127>>(None), 0);
    assert_eq!(cars::<Static<0, 0, 0, 50, 128>>(None), 15);
    assert_eq!(cars::<Static<0, 0, 0, 1, 2048>>(None), 1);
    assert_eq!([Some(0), Some(7), None].map(cars::<Static>), [0, 7, 240]);
}
