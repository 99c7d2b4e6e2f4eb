//! The route's promises, over many seeds.

use std::collections::HashSet;

use super::*;

fn route(seed: u32, place: Place) -> Route {
    Route::new(&Options { seed, place, ..Options::new() })
}

#[test]
fn stretches_join_up_and_look_the_same_from_anywhere() {
    for (seed, &place) in (0..).zip(Place::ALL) {
        // The last is where the legs' numbers wrap.
        for metres in [0, 5_000, 9_000_000_000, (1 << 32) * 4536 - 2000] {
            let (route, origin) = (route(seed, place), Odometer::from_metres(metres));
            let stretches: Vec<_> = route.stretches(origin, metres!(-100)..metres!(9000)).collect();
            assert!(stretches[0].start <= metres!(-100) && stretches.last().unwrap().end > metres!(9000));
            assert!(stretches.windows(2).all(|pair| pair[0].end == pair[1].start));
            for stretch in stretches {
                let entered = Stretch { start: Metres::ZERO, end: stretch.length(), ..stretch };
                assert_eq!(route.stretch_at(origin.plus(stretch.start)), entered);
                assert!(place == Place::Auto || stretch.place == place);
            }
        }
    }
}

#[test]
fn no_place_follows_itself_and_no_order_comes_twice_in_a_day() {
    for seed in 0..20 {
        let kinds: Vec<_> = (0..432).map(|leg| route(seed, Place::Auto).kind_of_leg(leg)).collect();
        assert!(kinds.windows(2).all(|pair| pair[0] != pair[1]));
        assert_eq!(kinds.windows(16).collect::<HashSet<_>>().len(), kinds.len() - 15);
    }
}

/// The share of the first `kilometres` of a journey of which `is_so` holds.
fn share(seed: u32, kilometres: i64, is_so: impl Fn(&Stretch) -> bool) -> f64 {
    let route = route(seed, Place::Auto);
    let stretches = (0..kilometres * 10).map(|step| route.stretch_at(Odometer::from_metres(step * 100)));
    stretches.filter(is_so).count() as f64 / (kilometres * 10) as f64
}

#[test]
fn in_any_seeds_hour_country_is_under_35_per_cent_and_some_roads_are_narrow_and_some_dark() {
    for seed in 0..200 {
        assert!(share(seed, 108, |stretch| stretch.place == Place::Country) <= 0.35, "seed {seed}");
        assert!(share(seed, 108, |stretch| stretch.narrowing(Metres::ZERO) > metres!(3.6)) > 0.08, "seed {seed}");
        assert!((0.2..0.65).contains(&share(seed, 108, |stretch| stretch.lantern.is_none())), "seed {seed}");
    }
}

#[test]
fn the_first_three_minutes_hold_a_minute_of_something_striking() {
    let mut openings = HashSet::new();
    for seed in 0..1000 {
        assert!(share(seed, 5, |stretch| STRIKING.contains(&stretch.place)) >= 0.36, "seed {seed}");
        openings.insert(route(seed, Place::Auto).kind_of_leg(0));
    }
    assert_eq!(openings.len(), STRIKING.len());
}

#[test]
fn every_road_keeps_to_its_limits_and_is_straight_on_a_bridge() {
    let mut bridges = 0;
    for seed in 0..16 {
        let route = route(seed, Place::Auto);
        // Near a journey's start, two legs running may each have a bridge.
        let places = (1500..6000).chain(9_000_000_000..9_000_050_000).step_by(50);
        for origin in places.map(Odometer::from_metres) {
            let (course, stretch) = (route.course(origin), route.stretch_at(origin));
            let bend = course.bearing(metres!(0)).dist(course.bearing(metres!(50)));
            assert!(bend < fx!(50.0 / 290.0) && course.gradient(metres!(0)).abs() < fx!(1.0 / 14.0));
            if stretch.place == Place::Bridge && stretch.end > metres!(50) {
                assert_eq!(bend, fx!(0));
                bridges += 1;
            }
            let later = route.course(origin.plus(metres!(2900)));
            assert!(later.bearing(metres!(0)).dist(course.bearing(metres!(2900))) < fx!(0.0005));
            let earlier = route.course(origin.plus(metres!(-1500)));
            assert!(earlier.bearing(metres!(0)).dist(course.bearing(metres!(-1500))) < fx!(0.0005));
            assert!(earlier.gradient(metres!(0)).dist(course.gradient(metres!(-1500))) < fx!(0.0005));
        }
    }
    assert!(bridges > 100);
}
