//! The director, on real journeys.

use std::collections::HashSet;

use super::*;
use crate::math::TICKS_PER_SECOND;
use crate::memory::testing::Heap;
use crate::options::{Place, TimeOfDay, Traffic, Weather};
use crate::ornament::default_options;
use crate::world::motorway::Motorway;
use crate::world::route::sights::{Planned, SightKind};

const HALF_HOUR: u64 = 1800;

/// The second at which each shot of a running journey begins, and its view.
fn shots(options: Options, from: u64, seconds: u64) -> Vec<(u64, View)> {
    let (mut motorway, mut director) = (Box::new(Motorway::<Heap>::empty()), Director::IDLE);
    let mut now = Time::from_micros(from * 1_000_000);
    motorway.start(&Options { vehicles: Some(60), ..options }, now);
    director.start(&options, &Journey::of(&motorway), now);
    let (mut shots, mut exposure) = (vec![(0, director.shot.view)], Fraction::ONE);
    for tick in 1..seconds * u64::from(TICKS_PER_SECOND) {
        now = now.next_tick();
        motorway.tick(now, &options);
        let before = director.shot;
        director.tick(&options, &Journey::of(&motorway), now);
        let last = core::mem::replace(&mut exposure, director.exposure(now));
        assert!(exposure.dist(last) < fx!(0.08), "the picture flickers at tick {tick}");
        if director.shot != before {
            assert_eq!((last, exposure), (Fraction::ZERO, Fraction::ZERO), "a cut shows at tick {tick}");
            shots.push((tick / u64::from(TICKS_PER_SECOND), director.shot.view));
        }
    }
    shots
}

/// The view that is planned for each tenth second.
fn planned(options: Options, seconds: u64) -> Vec<View> {
    let times = (0..seconds).step_by(10).map(|second| Time::from_micros(second * 1_000_000));
    times.map(|time| Plan::at(&options, Route::nominal_odometer(time), time).view).collect()
}

#[test]
fn a_shot_lasts_from_twenty_to_ninety_seconds_and_most_of_the_time_is_in_the_cabin() {
    let held = [
        (Place::Auto, Traffic::Auto),
        (Place::Auto, Traffic::Rush),
        (Place::Roadworks, Traffic::Rush),
        (Place::Tunnel, Traffic::Quiet),
    ];
    for (seed, (place, traffic)) in (0..8).zip(held.into_iter().cycle()) {
        let shots = shots(Options { seed, place, traffic, ..default_options() }, u64::from(seed) * 40_000, HALF_HOUR);
        let lengths: Vec<_> = shots.array_windows().map(|[(began, view), (ended, _)]| (ended - began, *view)).collect();
        assert!(lengths.iter().all(|(seconds, _)| (20..=90).contains(seconds)), "seed {seed}: {lengths:?}");
        assert!(shots.array_windows().all(|[a, b]| a.1 != b.1), "seed {seed}: {lengths:?}");
        let in_the_cabin: u64 = lengths.iter().filter(|shot| shot.1 == View::Cabin).map(|shot| shot.0).sum();
        assert!(in_the_cabin > HALF_HOUR / 2, "seed {seed}: {lengths:?}");
        assert!(shots.iter().map(|shot| shot.1).collect::<HashSet<_>>().len() >= 5, "seed {seed}: {lengths:?}");
    }
}

#[test]
fn any_half_hour_has_five_views_whatever_is_held() {
    let times = [TimeOfDay::Auto, TimeOfDay::Day, TimeOfDay::Night];
    for (seed, &place) in (0..).zip(Place::ALL) {
        for (&weather, time) in Weather::ALL.iter().zip(times.into_iter().cycle().skip(seed as usize)) {
            let views = planned(Options { seed, place, weather, time, ..default_options() }, 4 * HALF_HOUR);
            let fewest =
                views.windows(HALF_HOUR as usize / 10).map(|views| views.iter().collect::<HashSet<_>>().len()).min();
            assert!(views[0] == View::Cabin && fewest >= Some(5), "{place} {weather} {time}: {fewest:?}");
        }
    }
}

/// Stills that are hours apart are as good as drawn by lot, so three alike cannot be ruled out, only made rare.
#[test]
fn three_stills_of_a_week_seldom_share_a_composition() {
    const SEEDS: u32 = 100;
    const STILLS: u64 = 48;
    let mut alike = 0;
    for seed in 0..SEEDS {
        let options = Options { seed, ..default_options() };
        let times = (0..STILLS).map(|still| Time::from_micros(still * 12_323_000_000));
        let plans = times.map(|time| Plan::at(&options, Route::nominal_odometer(time), time));
        let stills: Vec<_> = plans.map(|plan| (plan.view, (plan.view == View::Cabin).then_some(plan.seat))).collect();
        assert_eq!(stills[0], (View::Cabin, Some(Seat::Passenger)));
        alike += stills.array_windows().filter(|[a, b, c]| a == b && b == c).count();
    }
    assert!(alike < SEEDS as usize, "{alike} times in {SEEDS} weeks");
}

#[test]
fn each_return_to_the_cabin_is_to_another_seat() {
    for seed in 0..8 {
        let options = Options { seed, ..default_options() };
        let times = (0..4 * HALF_HOUR).step_by(5).map(|second| Time::from_micros(second * 1_000_000));
        let mut plans: Vec<_> = times.map(|time| Plan::at(&options, Route::nominal_odometer(time), time)).collect();
        plans.dedup_by_key(|plan| plan.view);
        plans.retain(|plan| plan.view == View::Cabin);
        assert!(plans.len() > 100 && plans.array_windows().all(|[a, b]| a.seat != b.seat), "seed {seed}");
    }
}

#[test]
fn rain_brings_bokeh_and_a_city_the_side_window() {
    let night = Options { time: TimeOfDay::Night, place: Place::Country, weather: Weather::Dry, ..Options::new() };
    let share = |options, view| planned(options, 20_000).into_iter().filter(|&planned| planned == view).count();
    assert!(share(Options { weather: Weather::Rain, ..night }, View::Bokeh) > 2 * share(night, View::Bokeh));
    assert!(share(Options { place: Place::Skyline, ..night }, View::Side) > 2 * share(night, View::Side));
    assert_eq!(share(Options { time: TimeOfDay::Day, ..night }, View::Trails), 0);
}

#[test]
fn a_view_that_would_be_dark_and_empty_is_left_out() {
    let night = Options { time: TimeOfDay::Night, place: Place::Country, weather: Weather::Dry, ..Options::new() };
    let is_ever_chosen = |options, view| {
        let mut times = (0..200).map(|turn| Time::from_micros(turn * 100_000_000));
        times.any(|time| plan::interlude(&options, Route::nominal_odometer(time), time, false) == view)
    };
    let quiet = Options { traffic: Traffic::Quiet, place: Place::Mountains, ..night };
    let cases = [
        (View::Side, Options { place: Place::Forest, ..night }),
        (View::Side, Options { weather: Weather::Rain, ..night }),
        (View::Telephoto, quiet),
        (View::Bokeh, quiet),
    ];
    for (view, unsuited) in cases {
        assert!(is_ever_chosen(night, view) && !is_ever_chosen(unsuited, view), "{view}");
    }
}

#[test]
fn a_breakdown_is_watched_for_twenty_seconds_and_a_train_from_the_side_window() {
    let options = Options::new();
    let sights = (0..400)
        .map(|slot| Time::from_micros(slot * 600_000_000))
        .map(|time| Planned::new(&options, Route::nominal_odometer(time), time));
    for (kind, view) in [(SightKind::Breakdown, View::Telephoto), (SightKind::Train, View::Side)] {
        let due = Route::nominal_time(sights.clone().find(|sight| sight.kind == kind).unwrap().spot).millis() / 1000;
        let shots = shots(options, due - 60, 110);
        assert!(
            shots.array_windows().any(|[a, b]| a.1 == view && a.0 < 55 && b.0 > 60 && b.0 - a.0 >= 20),
            "{kind:?}: {shots:?}"
        );
    }
}

#[test]
fn a_held_view_holds_and_a_stand_moves_on_before_its_traffic_runs_out() {
    assert_eq!(shots(Options { view: View::Side, ..Options::new() }, 0, 300), [(0, View::Side)]);
    for view in [View::Trails, View::Telephoto] {
        let shots = shots(Options { view, ..Options::new() }, 0, 300);
        assert!(shots.len() > 7 && shots.array_windows().all(|[a, b]| b.1 == view && b.0 - a.0 >= 20), "{shots:?}");
    }
}
