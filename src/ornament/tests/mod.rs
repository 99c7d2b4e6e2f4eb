//! The ornament as its owner meets it: buttons in, pixels out.

mod clock;
mod game;
mod region;
mod year;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::controls::Mode;
use super::menu::Item;
use super::*;
use crate::common::pixels;
use crate::math::Dice;
use crate::{Clock, Painter, Place, Scene, TimeOfDay, Weather};

const FRAME_MICROS: u64 = 40_000;

struct Owner {
    ornament: Box<Ornament>,
    micros: u64,
    saves: Vec<Settings>,
}

impl Owner {
    fn with(options: Options, settings: Settings, held: Buttons) -> Self {
        let mut ornament = Box::new(Ornament::new());
        ornament.start(Screen::new(240, 135).unwrap(), options, settings, held);
        Self { ornament, micros: 0, saves: Vec::new() }
    }

    fn new() -> Self {
        Self::with(Options::new(), Settings::new(), Buttons::NONE)
    }

    /// With this many buttons, in the scene that is quickest to simulate.
    fn with_buttons(count: u8, settings: Settings) -> Self {
        let mut owner = Self::new();
        owner.ornament.set_button_count(count);
        let options = Options { scene: Scene::Classic, vehicles: Some(4), ..Options::new() };
        owner.ornament.start(Screen::new(240, 135).unwrap(), options, settings, Buttons::NONE);
        owner
    }

    fn mode(&self) -> &Mode {
        &self.ornament.controls().unwrap().mode
    }

    /// Taps A until the open menu shows `item`.
    fn go_to(&mut self, item: Item) {
        for _ in 0..30 {
            if matches!(self.mode(), Mode::Menu(shown) if *shown == item) {
                return;
            }
            self.press("A");
        }
        panic!("the menu has no {item:?}");
    }

    fn hold(&mut self, buttons: Buttons, millis: u64) {
        for _ in 0..millis * 1000 / FRAME_MICROS {
            self.micros += FRAME_MICROS;
            self.ornament.update(self.micros, buttons);
            self.saves.extend(self.ornament.take_unsaved());
        }
    }

    fn wait(&mut self, millis: u64) {
        self.hold(Buttons::NONE, millis);
    }

    /// Capitals are taps, and `-` is a long press of A.
    fn press(&mut self, presses: &str) {
        for press in presses.chars() {
            let button = ["A-", "B", "X", "Y"].map(|names| names.contains(press)).into_iter().collect();
            self.hold(button, if press == '-' { 800 } else { 80 });
            self.wait(80);
        }
    }

    fn pixels(&mut self) -> Vec<u16> {
        pixels(&self.ornament.frame())
    }
}

#[test]
fn one_button_changes_every_setting_as_four_do() {
    let change_everything = |buttons: u8, open: &str, select: &str| {
        let mut owner = Owner::with_buttons(buttons, Settings::new());
        owner.ornament.set_clock_micros(12 * 3_600_000_000);
        owner.press(open);
        // These two are offered only before, or only after, one that follows them has changed.
        let out_of_turn = [Setting::Reckless, Setting::QuietBrightness];
        let in_turn =
            Setting::ALL.iter().filter(|setting| !out_of_turn.contains(setting) && **setting != Setting::Hints);
        for &setting in out_of_turn[..1].iter().chain(in_turn).chain(&out_of_turn[1..]) {
            let before = owner.ornament.settings().get(setting);
            owner.go_to(Item::Setting(setting));
            owner.press(select);
            if matches!(owner.mode(), Mode::Adjusting(_)) {
                owner.press(&format!("A{select}"));
            }
            assert_ne!(owner.ornament.settings().get(setting), before, "{setting:?}");
        }
        assert_eq!(owner.ornament.engine.options().reckless_percent, 0);
        owner.go_to(Item::Close);
        owner.press(select);
        assert!(matches!(owner.mode(), Mode::Watching));
        assert_eq!(owner.ornament.frame().screen().size(), Size::new(135, 240));
        owner.ornament.settings()
    };
    assert_eq!(change_everything(1, "-", "-"), change_everything(4, "YY", "X"));
}

#[test]
fn calm_mode_and_switching_crashes_off_each_end_them_in_a_running_town() {
    let has_a_wreck_after = |setting: Option<Setting>| {
        let options = Options { scene: Scene::Town, reckless_percent: 100, ..default_options() };
        let mut owner = Owner::with(options, Settings::new(), Buttons::NONE);
        owner.wait(30_000);
        owner.press("Y");
        if let Some(setting) = setting {
            owner.go_to(Item::Setting(setting));
            owner.press("X");
        }
        // Time for the police to clear what has already happened.
        owner.wait(300_000);
        (0..300).any(|_| {
            owner.wait(2000);
            let mut has_a_wreck = false;
            owner.ornament.engine.vehicles(|vehicle| has_a_wreck |= vehicle.kind == "wreck");
            has_a_wreck
        })
    };
    assert_eq!([None, Some(Setting::Calm), Some(Setting::Reckless)].map(has_a_wreck_after), [true, false, false]);
}

#[test]
fn brightness_turns_at_each_end_and_never_leaps() {
    let mut owner = Owner::with_buttons(4, Settings::new());
    let levels = [(); 16].map(|()| {
        owner.press("B");
        owner.ornament.settings().brightness
    });
    assert_eq!(levels, [7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 7, 8, 7, 6]);
}

#[test]
fn sleep_now_lasts_until_a_press() {
    let mut four = Owner::with_buttons(4, Settings::new());
    four.hold(Buttons::B, 1000);
    let mut one = Owner::with_buttons(1, Settings::new());
    one.press("-");
    one.go_to(Item::SleepNow);
    one.press("-");
    for mut owner in [four, one] {
        owner.wait(100_000);
        assert!(owner.ornament.is_asleep() && owner.ornament.settings().brightness == Settings::BRIGHTEST);
        owner.press("A");
        assert!(!owner.ornament.is_asleep());
    }
}

#[test]
fn hints_are_shown_at_the_first_start_only() {
    let seconds_with_hints = |owner: &mut Owner| -> Vec<u64> {
        let mut plain = Owner::with_buttons(0, Settings::new());
        let mut differs = |_: &u64| {
            [&mut *owner, &mut plain].into_iter().for_each(|each| each.wait(1000));
            owner.pixels() != plain.pixels()
        };
        (1..25).filter(&mut differs).collect()
    };
    for buttons in [1, 4] {
        let mut first = Owner::with_buttons(buttons, Settings::new());
        assert_eq!(seconds_with_hints(&mut first), (6..=15).collect::<Vec<u64>>());
        assert!(seconds_with_hints(&mut Owner::with_buttons(buttons, first.saves[0])).is_empty());
    }
}

#[test]
fn a_new_images_options_show_from_the_first_frame_and_are_recorded() {
    let mut defaults = Overrides::new();
    defaults.set("scene", "town").unwrap();
    let saved =
        Settings { scene: Some(Scene::City), brightness: 2, defaults: Some(Overrides::new()), ..Settings::new() };
    let mut owner = Owner::new();
    owner.ornament.set_defaults(defaults);
    owner.ornament.start(Screen::new(240, 135).unwrap(), Options::new(), saved, Buttons::NONE);
    assert_eq!(owner.ornament.engine.options().scene, Scene::Town);
    owner.wait(6000);
    assert_eq!(owner.saves, [Settings { scene: Some(Scene::Town), defaults: Some(defaults), ..saved }]);
}

#[test]
fn a_composed_list_is_the_frame_and_outlasts_the_next_update() {
    let mut owner = Owner::new();
    let mut list: Box<DisplayList> = Box::default();
    owner.press("Y");
    let expected = owner.pixels();
    owner.ornament.compose(&mut list);
    owner.press("A");
    let mut pixels = vec![0; expected.len()];
    Painter::<8>::new().paint(&list.frame(), Rectangle::new(Point::zero(), Size::new(240, 135)), &mut pixels);
    assert!(pixels == expected && owner.pixels() != expected);
}

#[test]
fn no_order_of_calls_panics() {
    let screens =
        [[64, 32], [32, 64], [128, 64], [135, 240]].map(|[width, height]| Screen::new(width, height).unwrap());
    let mut list: Box<DisplayList> = Box::default();
    for seed in 0..40 {
        let mut dice = Dice::new(seed, 0);
        let mut ornament: Box<Ornament> = Box::default();
        let mut synth = crate::sound::Synth::new();
        let mut micros: u64 = 0;
        let mut down = Buttons::NONE;
        for _ in 0..1_500 {
            let any = [0, u64::MAX, u64::from(dice.bits()) << dice.below(33)][dice.below(3) as usize];
            let screen = screens[dice.below(4) as usize];
            let screen = [screen, screen.round(), screen.one_bit()][dice.below(3) as usize];
            match dice.below(200) {
                0 => {
                    let options = Options { seed, vehicles: Some(dice.below(30)), ..default_options() };
                    ornament.start(screen, options, any_settings(&mut dice), down);
                }
                1 => ornament.set_screen(screen),
                2 if seed % 2 == 1 && any % 2 == 1 => ornament.set_utc_micros(any),
                2 => ornament.set_clock_micros(any),
                3 if seed % 4 == 0 => ornament.follow_utc_micros(any, Zone::UTC),
                4 => ornament.set_button_count(dice.below(6) as u8),
                5 => ornament.set_defaults(settings::sample().defaults.unwrap()),
                6 => micros = any,
                7 => _ = ornament.engine().frame(),
                8..12 => {
                    let frame = ornament.frame();
                    let mut pixels = vec![0; 135 * 240];
                    Painter::<8>::new().paint(
                        &frame,
                        Rectangle::new(Point::zero(), frame.screen().size()),
                        &mut pixels,
                    );
                }
                12..30 => _ = ornament.compose(&mut list),
                30..40 => {
                    synth.cue(ornament.cues());
                    synth.fill(&mut [0; 100]);
                    _ = (ornament.options(), ornament.clock_micros(), ornament.backlight(), ornament.take_unsaved());
                    assert!(Settings::from_bytes(ornament.settings().to_bytes().as_ref()).is_ok());
                }
                40..90 => down = (0..4).map(|_| dice.chance(fx!(0.2))).collect(),
                _ => {
                    micros = micros.wrapping_add(dice.below(300_000).into());
                    ornament.update(micros, down);
                }
            }
        }
    }
}

/// The fields are public, so they may hold anything.
fn any_settings(dice: &mut Dice) -> Settings {
    let mut byte = || dice.bits() as u8 >> dice.below(8);
    Settings {
        brightness: byte(),
        volume: byte(),
        sleep_minutes: byte(),
        clock_trim: byte() as i8,
        quiet: Quiet::Sleep,
        quiet_from: byte(),
        quiet_until: byte(),
        quiet_brightness: byte(),
        reckless_percent: Some(byte()),
        panel: Corrections { quarter_turns: byte(), ..Corrections::default() },
        best_score: u32::MAX,
        ..Settings::new()
    }
}

#[test]
fn settings_are_saved_once_five_seconds_after_the_last_change_and_only_if_they_differ() {
    let mut owner = Owner::new();
    owner.press("BBBBBBBBBBBBBB");
    owner.wait(6000);
    owner.press("B");
    owner.wait(4000);
    owner.press("B");
    owner.wait(4600);
    assert_eq!(owner.saves, []);
    owner.wait(9000);
    assert_eq!(owner.saves, [Settings { brightness: 6, ..Settings::new() }]);
}

#[test]
fn cards_fade_back_into_the_plain_journey() {
    let mut pressed = Owner::new();
    let mut alone = Owner::new();
    for (presses, seconds) in [("Y", 9), ("B", 3)] {
        pressed.press(presses);
        alone.wait(160);
        assert!(pressed.pixels() != alone.pixels());
        [&mut pressed, &mut alone].into_iter().for_each(|owner| owner.wait(seconds * 1000));
        assert!(pressed.pixels() == alone.pixels());
    }
}

#[test]
fn it_sleeps_when_told_and_the_waking_press_does_nothing_else() {
    let settings = Settings { sleep_minutes: 1, volume: 2, ..Settings::new() };
    let mut owner = Owner::with(Options::new(), settings, Buttons::NONE);
    owner.wait(59_000);
    assert!(!owner.ornament.is_asleep());
    owner.wait(2000);
    assert_eq!((owner.ornament.is_asleep(), owner.ornament.backlight(), owner.ornament.cues().volume), (true, 0, 0));
    owner.press("A");
    assert!((1..2000).contains(&owner.ornament.backlight()), "it dazzles");
    owner.wait(2000);
    assert_eq!((owner.ornament.backlight(), owner.ornament.settings()), (u16::MAX, settings));
}

#[test]
fn a_button_held_at_power_on_restores_the_defaults() {
    let mut owner = Owner::with(Options::new(), Settings { sleep_minutes: 0, ..settings::sample() }, Buttons::Y);
    owner.hold(Buttons::Y, 1000);
    owner.wait(6000);
    assert_eq!(
        owner.saves,
        [Settings { best_score: 1234, ..Settings::new() }.with_defaults(settings::sample().defaults.unwrap())]
    );
}

#[test]
fn the_sound_follows_the_journey() {
    let settings = Settings { volume: 1, sound: Sound::Road, ..Settings::new() };
    let cues_of = |place: Place| -> Vec<Cues> {
        let options = Options { place, weather: Weather::Storm, start_micros: 600_000_000, ..Options::new() };
        let mut owner = Owner::with(options, settings, Buttons::NONE);
        let next = |_| {
            owner.wait(200);
            owner.ornament.cues()
        };
        (0..150).map(next).collect()
    };
    let tunnel = cues_of(Place::Tunnel)[0];
    assert_eq!((tunnel.place, tunnel.sound, tunnel.now.ticks() / 32), (Some(Place::Tunnel), Sound::Road, 600));
    assert_eq!((tunnel.enclosure, tunnel.rain), (Fraction::ONE, Fraction::ZERO));
    let country = cues_of(Place::Country);
    assert!(country.iter().all(|cues| cues.enclosure == Fraction::ZERO && cues.rain > fx!(0.5)));
    let mut thunder_ages = country.iter().filter_map(|cues| Some(cues.strike?.thunder_age()));
    assert!(thunder_ages.any(|age| (seconds!(0)..seconds!(0.5)).contains(&age)));
}
