//! What each view shows, judged by its pixels.

mod common;

use common::{options, pixels, screen, started};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::board::Stm32f411Pools;
use nightdrive::{Engine, Map, Options, Place, Road, Screen, View, Weather, itinerary};

const WIDTH: usize = 320;
const MIRROR: Rectangle = Rectangle::new(Point::new(206, 14), Size::new(82, 26));
const RADIO: Rectangle = Rectangle::new(Point::new(104, 194), Size::new(96, 40));
const SPEEDOMETER: Rectangle = Rectangle::new(Point::new(222, 180), Size::new(42, 42));

fn picture(options: Options, seconds: u64) -> Vec<u16> {
    let mut engine = started(screen(320, 240), options);
    engine.advance_to(seconds * 1_000_000);
    pixels(&engine.frame())
}

fn part(picture: &[u16], area: Rectangle) -> Vec<u16> {
    area.points().map(|at| picture[at.y as usize * WIDTH + at.x as usize]).collect()
}

/// Each out of 31.
fn channels(pixel: u16) -> [u16; 3] {
    [pixel >> 11, pixel >> 6 & 31, pixel & 31]
}

fn is_white(pixel: u16) -> bool {
    channels(pixel).iter().all(|&channel| channel > 17)
}

fn is_red(pixel: u16) -> bool {
    matches!(channels(pixel), [15..=31, 0..8, 0..8])
}

#[test]
fn the_radio_shows_the_time_and_the_owners_words_and_nothing_else_changes() {
    let plain = options("cabin tunnel 1");
    let mut timed = plain;
    timed.clock = "23:47".parse().ok();
    let mut later = plain;
    later.clock = "23:48".parse().ok();
    let mut signed = timed;
    signed.signs.push("Hello").unwrap();
    let radios = [plain, timed, later, signed].map(|options| part(&picture(options, 0), RADIO));
    assert!(radios.array_windows().all(|[a, b]| a != b) && radios[1] != radios[3]);
    assert_eq!(part(&picture(timed, 0), SPEEDOMETER), part(&picture(later, 0), SPEEDOMETER));
}

#[test]
fn the_speedometer_reads_our_speed() {
    for words in ["cabin roadworks dry night 1", "cabin country dry night quiet 2"] {
        let mut engine = started(screen(320, 240), options(words));
        engine.advance_to(15_000_000);
        let mut mph = 0.0;
        engine.vehicles(|vehicle| mph = if vehicle.id == 0 { vehicle.speed.to_num::<f64>() / 0.44704 } else { mph });
        let picture = pixels(&engine.frame());
        let centre = SPEEDOMETER.center();
        let is_needle =
            |at: &Point| matches!(channels(picture[at.y as usize * WIDTH + at.x as usize]), [22..=31, 6..12, 2..8]);
        let tip = SPEEDOMETER.points().filter(is_needle).map(|at| at - centre).fold(Point::zero(), |sum, at| sum + at);
        let turns = (f64::from(tip.x) - 0.5).atan2(-f64::from(tip.y)) / std::f64::consts::TAU;
        let reading = (turns + 0.36) / 0.72 * 120.0;
        assert!((reading - mph).abs() < 3.0, "{words}: it reads {reading:.0} at {mph:.0} mph");
    }
}

#[test]
fn the_mirror_and_the_rear_window_have_headlamps_only_if_someone_is_behind() {
    for (view, area) in [("cabin", MIRROR), ("rear", Rectangle::new(Point::new(100, 112), Size::new(120, 40)))] {
        let mut options = options(&format!("{view} mountains dry night rush 2"));
        let lamps = |options| part(&picture(options, 3), area).into_iter().filter(|&pixel| is_white(pixel)).count();
        let followed = lamps(options);
        options.vehicles = Some(1);
        assert!(followed >= 4 && lamps(options) == 0, "{view}: {followed} and {}", lamps(options));
    }
}

#[test]
fn a_long_exposure_is_red_on_our_side_and_white_on_the_other() {
    for (keep, handedness) in [("left", 1.0), ("right", -1.0)] {
        let picture = picture(options(&format!("trails bridge dry night rush {keep} 1")), 5);
        let [red, white] = [is_red, is_white].map(|test| {
            let columns: Vec<_> =
                (180 * WIDTH..picture.len()).filter(|&at| test(picture[at])).map(|at| at % WIDTH).collect();
            assert!(columns.len() > 100, "{keep}: only {} pixels", columns.len());
            columns.iter().sum::<usize>() as f64 / columns.len() as f64
        });
        assert!((white - red) * handedness > 80.0, "{keep}: red is at {red}, and white at {white}");
    }
}

fn screens() -> [Screen; 7] {
    [
        screen(64, 32),
        screen(3840, 2160),
        screen(2160, 3840),
        screen(32, 1920),
        screen(3840, 32),
        screen(240, 240).round(),
        screen(128, 64).one_bit(),
    ]
}

/// Composing is where numbers can overflow, and these tests run with overflow checks on.
#[test]
fn every_view_of_every_place_composes_on_every_kind_of_screen() {
    for (number, view) in View::ALL[1..].iter().enumerate() {
        for (seed, place) in Place::ALL.iter().enumerate() {
            let weather = Weather::ALL[(seed + number) % Weather::ALL.len()];
            let side = ["left", "right"][seed % 2];
            let mut options = options(&format!("{view} {place} {weather} {side} {seed}"));
            for (count, screen) in (0..).zip(screens()) {
                options.start_micros = count * 131_000_000;
                let mut engine = started(screen, options);
                for step in 0..6 {
                    engine.advance_to(step * 713_000);
                    assert!(engine.frame().shapes_used() > 0, "{view} {place} on {screen:?}");
                }
            }
        }
    }
}

#[test]
fn each_seat_shows_the_time_on_every_kind_of_screen() {
    let mut options = options("tunnel 1");
    let returns = itinerary(options, 300).filter(|row| row.name == "cabin");
    let starts: Vec<_> = returns.map(|row| row.micros + 2_000_000).take(3).collect();
    assert_eq!(starts.len(), 3);
    for start in starts {
        options.start_micros = start;
        screens().into_iter().for_each(|screen| assert!(started(screen, options).frame().shapes_used() > 0));
        for screen in [screen(320, 240), screen(135, 240), screen(240, 240).round(), screen(128, 64).one_bit()] {
            let [before, after] = ["23:47", "23:48"].map(|clock| {
                options.clock = clock.parse().ok();
                pixels(&started(screen, options).frame())
            });
            assert!(before != after, "{start} on {screen:?}");
        }
    }
}

#[test]
fn every_view_of_a_street_composes_on_every_kind_of_screen() {
    for (seed, view) in View::ALL.iter().enumerate() {
        let (weather, side) = (Weather::ALL[seed % Weather::ALL.len()], ["left", "right"][seed % 2]);
        for screen in screens() {
            let mut engine = started(screen, options(&format!("street {view} {weather} {side} {seed}")));
            for step in 0..40 {
                engine.advance_to(step * 1_313_000);
                assert!(engine.frame().shapes_used() > 0, "{view} on {screen:?}");
            }
        }
    }
}

#[test]
fn the_radio_names_the_street() {
    let radios = [["Mill Lane"; 1], ["Mill Road"], ["Mill Lane"]].map(|names| {
        let mut engine = started(screen(320, 240), options("street cabin dry night"));
        engine.load_map(&Map::new(&[Road::new([0.0, 0.0], [300.0, 0.0])], &[]).with_names(&names)).unwrap();
        part(&pixels(&engine.frame()), RADIO)
    });
    assert!(radios[0] != radios[1] && radios[0] == radios[2]);
}

#[test]
fn pools_without_views_show_the_road_whatever_is_asked() {
    let mut engine = Box::new(Engine::<Stm32f411Pools>::new());
    engine.start(screen(320, 240), options("cabin country dry night 1"));
    assert!(pixels(&engine.frame()) == picture(options("road country dry night 1"), 0));
}

#[cfg(feature = "detail")]
#[test]
fn a_maps_credit_does_not_bloom() {
    use nightdrive::{ByteOrder, Crew, Detail, Finisher};
    struct Alone;
    impl Crew for Alone {
        fn share<Job: Send>(&self, jobs: Vec<Job>, work: impl Fn(Job) + Send + Sync) {
            jobs.into_iter().for_each(work);
        }
    }
    let [plain, credited] = ["", "© Our own"].map(|credit| {
        let mut engine = started(screen(320, 240).with_detail(Detail::High), options("town dry night"));
        engine.load_map(&Map::new(&[Road::new([0.0, 0.0], [300.0, 0.0])], &[]).with_credit(credit)).unwrap();
        let mut picture = vec![[0; 3]; WIDTH * 240];
        Finisher::default().paint(&engine.frame(), ByteOrder::Rgb, &mut picture, &Alone);
        picture
    });
    let first_row = plain.iter().zip(&credited).position(|(a, b)| a != b).map(|pixel| pixel / WIDTH);
    assert!(first_row > Some(220), "{first_row:?}");
}
