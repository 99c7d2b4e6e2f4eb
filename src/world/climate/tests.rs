use super::*;
use crate::math::units::Seconds;
use crate::options::TimeOfDay;

fn each_second(options: &Options, seconds: u64) -> Vec<Climate> {
    (0..seconds).map(|second| Climate::at(Time::from_ticks(second * 32), options)).collect()
}

fn share(climates: &[Climate], is: impl Fn(&Climate) -> bool) -> f64 {
    climates.iter().filter(|climate| is(climate)).count() as f64 / climates.len() as f64
}

#[test]
fn left_alone_it_is_mostly_a_dry_night_and_changes_slowly() {
    let day = each_second(&Options { seed: 9, ..Options::new() }, 86_400);
    assert!((0.75..0.85).contains(&share(&day, |climate| climate.darkness == fx!(1))));
    assert!((0.02..0.06).contains(&share(&day, |climate| climate.darkness == fx!(0))));
    assert!((0.65..0.8).contains(&share(&day, |climate| climate.weather == Weather::Dry)));
    for pair in day.windows(2) {
        let step = |part: fn(&Climate) -> Fixed| part(&pair[0]).dist(part(&pair[1]));
        assert!(step(|c| c.darkness) < fx!(0.008) && step(|c| c.busyness) < fx!(0.002) && step(|c| c.fog) < fx!(0.09));
        for part in [|c: &Climate| c.rain, |c: &Climate| c.wet, |c: &Climate| c.snow_cover, |c: &Climate| c.cloud] {
            assert!(step(part) < fx!(0.04), "{pair:?}");
        }
        for place in [|c: &Climate| c.sun, |c: &Climate| c.moon] {
            let [from, to] = [place(&pair[0]), place(&pair[1])];
            let in_sight = (fx!(-0.05)..fx!(0.7)).contains(&from.height);
            assert!(!in_sight || (to.bearing - from.bearing).radians().abs() < fx!(0.006), "{pair:?}");
        }
    }
}

#[test]
fn every_journey_starts_dry_and_plainly_shows_every_weather_within_three_hours() {
    for seed in 0..12 {
        let hours = each_second(&Options { seed, ..Options::new() }, 3 * 3600);
        assert!(hours[..600].iter().all(|climate| climate.weather == Weather::Dry && climate.wet == fx!(0)));
        for &weather in &Weather::ALL[1..] {
            assert!(share(&hours, |climate| climate.weather == weather) > 0.015, "{seed} {weather}");
        }
        for climate in hours {
            let shown = match climate.weather {
                Weather::Rain => climate.rain,
                Weather::Fog => climate.fog,
                Weather::Snow => climate.snow.min(climate.snow_cover),
                Weather::Storm => climate.storm,
                _ => continue,
            };
            assert!(shown > fx!(0.4), "{climate:?}");
        }
    }
}

#[test]
fn a_held_weather_holds_from_the_first_frame() {
    for &weather in &Weather::ALL[1..] {
        let hour = each_second(&Options { weather, ..Options::new() }, 3600);
        assert!(hour.iter().all(|climate| climate.weather == weather));
        assert_eq!(hour[0].speed_factor() < fx!(1), weather != Weather::Dry);
    }
}

#[test]
fn the_sky_and_the_traffic_follow_a_clock_from_wherever_the_journey_starts() {
    for start_micros in [0, 123_456_000_000_000] {
        let at = |clock: &str, hours_on: u64| {
            let options = Options { time: TimeOfDay::Clock, clock: clock.parse().ok(), start_micros, ..Options::new() };
            Climate::at(Time::from_micros(start_micros + hours_on * 3_600_000_000), &options)
        };
        assert!(at("21:30", 0).hour.dist(fx!(21.5)) < fx!(0.001) && at("21:30", 5).hour.dist(fx!(2.5)) < fx!(0.001));
        assert_eq!([at("12:00", 0).darkness, at("12:00", 12).darkness], [fx!(0), fx!(1)]);
        assert!((fx!(0.5)..fx!(0.8)).contains(&at("18:45", 0).darkness));
        assert_eq!([at("03:00", 0), at("08:00", 0), at("17:30", 0)].map(|c| c.busyness), [fx!(0), fx!(1), fx!(1)]);
    }
}

#[test]
fn dark_has_dusks_but_no_day() {
    let hour = each_second(&Options { time: TimeOfDay::Dark, ..Options::new() }, 3600);
    assert_eq!(hour.iter().map(|climate| climate.darkness).min(), Some(fx!(0.64)));
}

#[test]
fn thunder_follows_every_flash_and_calm_has_only_the_thunder() {
    let ticks = |calm: bool| {
        let options = Options { weather: Weather::Storm, calm, ..Options::new() };
        (0..32 * 320).map(|tick| Climate::at(Time::from_ticks(tick), &options)).collect::<Vec<_>>()
    };
    let onsets =
        |ticks: &[Climate], is: fn(&Climate) -> bool| ticks.windows(2).filter(|p| !is(&p[0]) && is(&p[1])).count();
    let thunder = |climate: &Climate| climate.strike.unwrap().thunder_age() >= Seconds::ZERO;
    let flash = |climate: &Climate| climate.flash > fx!(0);
    assert_eq!([onsets(&ticks(false), flash), onsets(&ticks(false), thunder)], [20, 20]);
    assert_eq!([onsets(&ticks(true), flash), onsets(&ticks(true), thunder)], [0, 20]);
}
