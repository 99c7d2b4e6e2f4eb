//! The Intelligent Driver Model against its reference values.

use super::super::idm::Idm;
use crate::math::{Fixed, TICK, mul, testing::assert_near};

const BASELINE: Idm = Idm::new(fx!(1.2), fx!(2), fx!(1.5));

fn acceleration(gap: f64, speed: f64, leader: f64) -> Fixed {
    let [gap, speed, leader] = [gap, speed, leader].map(Fixed::from_num);
    BASELINE.urge(speed, fx!(31.2928)) - BASELINE.pressure(speed, gap, leader)
}

#[test]
fn accelerations_match() {
    let cases = [
        (30_000.0, 0.0, 0.0, 1.2),
        (30_000.0, 20.0, 20.0, 0.999773),
        (50.0, 25.0, 25.0, -0.037756),
        (30.0, 25.0, 25.0, -1.369170),
        (100.0, 30.0, 20.0, -2.295913),
        (20.0, 20.0, 30.0, 0.987773),
        (60.0, 13.4112, 0.0, -0.982703),
        (2.0, 0.0, 0.0, 0.0),
    ];
    for (gap, speed, leader, expected) in cases {
        assert_near(acceleration(gap, speed, leader), expected, 1e-3);
    }
}

#[test]
fn equilibrium_gaps_match() {
    for (speed, gap) in [(0.0, 2.0), (5.0, 9.503), (10.0, 17.089), (20.0, 35.058), (25.0, 51.310), (30.0, 119.268)] {
        assert!(acceleration(gap * 0.998, speed, speed) < 0 && acceleration(gap * 1.002, speed, speed) > 0);
    }
}

/// 22 cars of 4.5 m on 230 m, with the textbook town parameters, and one of them a metre out of place.
#[test]
fn sugiyamas_ring_forms_a_jam_that_moves_upstream() {
    const CARS: usize = 22;
    let idm = Idm::new(fx!(1), fx!(1.5), fx!(1));
    let mut places: Vec<_> = (0..CARS as i32).map(|car| fx!(230) * car / CARS as i32).collect();
    places[0] += fx!(1);
    let mut speeds = [fx!(3.94); CARS];
    let (mut jam, mut drift) = (None::<f64>, 0.0);
    for tick in 0..900 * 32 {
        let accelerations: [Fixed; CARS] = core::array::from_fn(|car| {
            let leader = (car + 1) % CARS;
            let gap = (places[leader] - places[car]).rem_euclid(fx!(230)) - fx!(4.5);
            assert!(gap > 1);
            idm.urge(speeds[car], fx!(15)) - idm.pressure(speeds[car], gap, speeds[leader])
        });
        for car in 0..CARS {
            speeds[car] = (speeds[car] + mul(accelerations[car], TICK)).max(Fixed::ZERO);
            places[car] = (places[car] + mul(speeds[car], TICK)) % fx!(230);
        }
        if tick >= 800 * 32 {
            let slowest = (0..CARS).min_by_key(|&car| speeds[car]).unwrap();
            assert!(speeds[slowest] < 0.3);
            let place = places[slowest].to_num::<f64>();
            drift += jam.replace(place).map_or(0.0, |last| (place - last + 115.0).rem_euclid(230.0) - 115.0);
        }
    }
    assert!((-17.0..-12.0).contains(&(drift / 100.0 * 3.6)), "{drift} m in 100 s");
}
