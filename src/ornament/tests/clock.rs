//! The clock, and quiet hours.

use super::*;
use crate::Hours;

const MINUTE_MICROS: u64 = 60_000_000;

impl Owner {
    fn set_clock(&mut self, time: &str) {
        self.ornament.set_clock_micros(u64::from(time.parse::<Clock>().unwrap().millis()) * 1000);
    }

    fn time(&self) -> String {
        Clock::from_millis(self.ornament.clock_micros().unwrap() / 1000).to_string()
    }

    /// What the gantries and the sky take the time to be.
    fn engine_time(&self) -> String {
        let now = crate::math::Time::from_micros(self.ornament.journey_micros());
        self.ornament.engine.options().clock_at(now).unwrap().to_string()
    }

    /// A stall, after which the picture has time to fade.
    fn skip(&mut self, minutes: u64) {
        self.micros += minutes * MINUTE_MICROS;
        self.wait(3000);
    }
}

#[test]
fn one_button_sets_the_clock_and_a_power_cut_loses_it() {
    let mut owner = Owner::with_buttons(1, Settings::new());
    assert_eq!((owner.ornament.clock_micros(), owner.ornament.options().clock), (None, None));
    owner.press("-");
    owner.go_to(Item::SetClock);
    owner.press("-AAAAAAAAA-AAAA-AAAAAAA-");
    owner.wait(10_000);
    assert_eq!([owner.time(), owner.engine_time()], ["21:47", "21:47"]);
    assert_eq!(Owner::with_buttons(1, owner.ornament.settings()).ornament.clock_micros(), None);
}

#[test]
fn leaving_the_editor_changes_nothing() {
    let mut owner = Owner::with_buttons(4, Settings::new());
    owner.set_clock("08:15");
    owner.press("YY");
    owner.go_to(Item::SetClock);
    owner.press("XBBXAY");
    assert_eq!(owner.time(), "08:15");
    owner.press("XBBBBBBBBBXBBXX");
    assert_eq!(owner.time(), "23:55");
}

#[test]
fn it_keeps_time_through_sleep_and_stalls_and_takes_its_trim() {
    let mut owner = Owner::with_buttons(4, Settings { clock_trim: 12, ..Settings::new() });
    owner.set_clock("22:30");
    owner.hold(Buttons::B, 1000);
    owner.skip(10 * 24 * 60 + 120);
    assert!(owner.ornament.is_asleep());
    owner.press("A");
    assert_eq!([owner.time(), owner.engine_time()], ["00:32", "00:32"]);
    owner.skip(15);
    assert_eq!([owner.time(), owner.engine_time()], ["00:47", "00:47"]);
}

fn in_berlin(utc_date: &str, utc_time: &str) -> Owner {
    let options = Options { zone: "CET-1CEST,M3.5.0,M10.5.0/3".parse().ok(), ..Options::new() };
    let mut owner = Owner::with(options, Settings::new(), Buttons::NONE);
    let utc = crate::DateTime { date: utc_date.parse().unwrap(), clock: utc_time.parse().unwrap() };
    owner.ornament.set_utc_micros(utc.unix_millis() as u64 * 1000);
    owner.wait(1000);
    owner
}

#[test]
fn the_signs_lose_an_hour_in_march_and_gain_it_in_october() {
    for (date, times) in [("2027-03-28", ["01:59", "03:00", "04:00"]), ("2027-10-31", ["02:59", "02:00", "03:00"])] {
        let mut owner = in_berlin(date, "00:59");
        for (time, minutes) in times.into_iter().zip([1, 60, 0]) {
            assert_eq!([owner.time(), owner.engine_time()], [time; 2]);
            let engine = owner.ornament.engine.options().start_unix_millis().unwrap() as u64 * 1000;
            let behind = owner.ornament.utc_micros().unwrap() - owner.ornament.journey_micros();
            assert!(engine.abs_diff(behind) < 500_000, "{date} {time}");
            owner.skip(minutes);
        }
    }
}

#[test]
fn a_new_time_of_day_keeps_the_date_but_a_correction_may_cross_midnight() {
    let mut owner = in_berlin("2027-07-01", "06:00");
    for (time, date) in [("23:58", "2027-07-01"), ("00:03", "2027-07-02"), ("22:00", "2027-07-02")] {
        owner.set_clock(time);
        assert_eq!(owner.ornament.local_time(), Some((date.parse().ok(), time.parse().unwrap())));
    }
    let mut undated = Owner::with_buttons(4, Settings::new());
    undated.set_clock("08:15");
    assert_eq!((undated.ornament.utc_micros(), undated.ornament.options().date), (None, None));
}

#[test]
fn a_followed_clock_never_fades_the_picture_and_cannot_be_set() {
    let options = Options { time: TimeOfDay::Clock, ..Options::new() };
    let mut owner = Owner::with(options, Settings::new(), Buttons::NONE);
    for tenth in 0..100 {
        // At dusk, and running fast.
        owner.ornament.follow_utc_micros(19 * 60 * MINUTE_MICROS + tenth * 300_000, Zone::UTC);
        owner.wait(120);
        assert_eq!(owner.ornament.faded, Fraction::ZERO);
    }
    owner.press("YY");
    for _ in 0..30 {
        owner.press("A");
        assert!(matches!(owner.mode(), Mode::Menu(item) if *item != Item::SetClock));
    }
}

#[test]
fn the_real_sky_fades_for_a_new_time_but_not_for_a_correction() {
    for (millis_later, fades) in [(70_000, false), (75_000, true)] {
        let options = Options { time: TimeOfDay::Clock, clock: "19:00".parse().ok(), ..Options::new() };
        let mut owner = Owner::with(options, Settings::new(), Buttons::NONE);
        owner.wait(200);
        owner.ornament.set_clock_micros(owner.ornament.clock_micros().unwrap() + millis_later * 1000);
        owner.wait(200);
        assert_eq!(owner.ornament.faded > Fraction::ZERO, fades, "{millis_later}");
    }
}

#[test]
fn one_press_shows_the_time_in_any_scene_and_changes_nothing() {
    for (&scene, (buttons, press)) in Scene::ALL.iter().zip([(1, "A"), (4, "Y")].into_iter().cycle()) {
        let settings = Settings { scene: Some(scene), time: Some(TimeOfDay::Night), ..Settings::new() };
        let [early, late] = ["21:47", "21:48"].map(|time| {
            let mut owner = Owner::with_buttons(buttons, settings);
            owner.set_clock(time);
            owner.press(press);
            assert!(matches!(owner.mode(), Mode::Time) && owner.ornament.settings() == settings);
            owner.pixels()
        });
        assert!(early.iter().zip(late).filter(|(early, late)| **early != *late).count() > 200, "{scene}");
    }
}

fn in_quiet_hours(quiet: Quiet) -> Owner {
    let mut owner = Owner::with_buttons(4, Settings { quiet, volume: 2, ..Settings::new() });
    owner.wait(70_000);
    assert_eq!((owner.ornament.backlight(), owner.ornament.cues().volume), (u16::MAX, 2), "it has no clock");
    owner.set_clock("22:59");
    owner.wait(1000);
    assert_eq!((owner.ornament.backlight(), owner.ornament.cues().volume), (u16::MAX, 2));
    owner.skip(1);
    owner
}

#[test]
fn dim_hours_are_dim_silent_and_dark_and_have_a_brightness_of_their_own() {
    let mut owner = in_quiet_hours(Quiet::Dim);
    assert_eq!((owner.ornament.backlight(), owner.ornament.cues().volume), (399, 0));
    assert_eq!(owner.ornament.engine.options().time, TimeOfDay::Dark);
    owner.press("B");
    assert_eq!((owner.ornament.settings().quiet_brightness, owner.ornament.settings().brightness), (2, 8));
    owner.skip(8 * 60);
    assert_eq!((owner.ornament.backlight(), owner.ornament.cues().volume), (u16::MAX, 2));
    assert_eq!(owner.ornament.engine.options().time, TimeOfDay::Auto);
}

#[test]
fn sleeping_hours_wake_dimly_for_a_press_and_fully_in_the_morning() {
    let mut owner = in_quiet_hours(Quiet::Sleep);
    assert!(owner.ornament.is_asleep());
    owner.press("A");
    owner.wait(59_000);
    assert_eq!(owner.ornament.backlight(), 399);
    owner.wait(2000);
    owner.skip(7 * 60 + 55);
    assert!(owner.ornament.is_asleep());
    owner.skip(5);
    assert_eq!(owner.ornament.backlight(), u16::MAX);
}

#[test]
fn the_clock_of_the_quiet_hours_is_alone_keeps_moving_and_stays_on_any_screen() {
    let size = |width: u32, height: u32| Screen::new(width, height).unwrap();
    let screens = [size(64, 32).one_bit(), size(128, 64).one_bit(), size(240, 240).round(), size(135, 240)];
    for (screen, hours) in screens.into_iter().flat_map(|screen| Hours::ALL.iter().map(move |&hours| (screen, hours))) {
        let mut ornament = Box::new(<Ornament>::new());
        let settings = Settings { quiet: Quiet::Clock, hours: Some(hours), ..Settings::new() };
        let options = Options { scene: Scene::Classic, clock: "23:00".parse().ok(), ..Options::new() };
        ornament.start(screen, options, settings, Buttons::NONE);
        let (width, height) = (screen.width(), screen.height());
        let mut wear = vec![0; (width * height) as usize];
        for minute in 0..120 {
            ornament.update(minute * MINUTE_MICROS, Buttons::NONE);
            let pixels = pixels(&ornament.frame());
            let lit: Vec<_> = (0..width * height).filter(|&index| pixels[index as usize] != 0).collect();
            assert!((40..wear.len() / 8).contains(&lit.len()), "{screen:?} {}", lit.len());
            for index in lit {
                let [x, y] = [index % width * 2 + 1 - width, index / width * 2 + 1 - height];
                assert!(!screen.is_round() || x * x + y * y <= (width + 4).pow(2), "{x} {y}");
                wear[index as usize] += 1;
            }
        }
        assert!(wear.iter().all(|&minutes| minutes < 45), "{screen:?} {:?}", wear.iter().max());
    }
}

#[test]
fn a_press_brings_the_picture_back_from_the_clock_for_a_minute_and_does_nothing_else() {
    let mut owner = in_quiet_hours(Quiet::Clock);
    let shows_the_picture = |owner: &Owner| owner.ornament.controls().unwrap().exposure() == Fraction::ONE;
    assert!(!shows_the_picture(&owner) && owner.ornament.backlight() == 399 && owner.ornament.cues().volume == 0);
    owner.press("A");
    owner.wait(59_000);
    assert!(shows_the_picture(&owner) && owner.ornament.settings().scene.is_none());
    owner.wait(3000);
    assert!(!shows_the_picture(&owner));
    owner.skip(8 * 60);
    assert!(shows_the_picture(&owner));
}

#[test]
fn the_twelve_hour_face_tells_morning_from_afternoon() {
    let faces = [(Hours::Twelve, "02:15"), (Hours::Twelve, "14:15"), (Hours::TwentyFour, "14:15")];
    let [morning, afternoon, plain] = faces.map(|(hours, time)| {
        let mut owner = Owner::with_buttons(4, Settings { hours: Some(hours), ..Settings::new() });
        owner.set_clock(time);
        owner.press("Y");
        owner.pixels()
    });
    let unlike = |other: &[u16]| afternoon.iter().zip(other).filter(|(own, other)| own != other).count();
    assert!((4..40).contains(&unlike(&morning)) && unlike(&plain) > 500);
}

#[test]
fn setting_quiet_hours_at_bedtime_leaves_the_menu_lit_until_it_closes() {
    for (buttons, open, select) in [(1, "-", "-"), (4, "YY", "X")] {
        let mut owner = Owner::with_buttons(buttons, Settings::new());
        owner.set_clock("23:30");
        owner.press(open);
        owner.go_to(Item::Setting(Setting::Quiet));
        owner.press(select);
        for item in [Setting::QuietFrom, Setting::Brightness, Setting::QuietBrightness] {
            owner.go_to(Item::Setting(item));
            owner.wait(3000);
            assert_eq!(owner.ornament.backlight(), u16::MAX, "{item:?}");
        }
        owner.wait(8000);
        assert_eq!(owner.ornament.backlight(), 399);
    }
}

#[test]
fn in_quiet_hours_the_menu_can_be_read_and_shows_each_brightness_as_it_is_changed() {
    let duty = |level: u8| backlight::Backlight::at(level).duty();
    let mut owner = in_quiet_hours(Quiet::Dim);
    owner.press("YY");
    for (setting, changed_to) in [(Setting::Brightness, 7), (Setting::QuietBrightness, 2)] {
        owner.go_to(Item::Setting(setting));
        owner.wait(2000);
        assert_eq!(owner.ornament.backlight(), duty(4));
        owner.press("X");
        owner.wait(2000);
        assert_eq!(owner.ornament.backlight(), duty(changed_to));
    }
}
