//! The ornament as its owner meets it: buttons in, pixels out.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::*;
use crate::math::Dice;
use crate::{Painter, Weather};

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
        let (frame, mut pixels) = (self.ornament.frame(), vec![0; 240 * 135]);
        Painter::<8>::new().paint(&frame, Rectangle::new(Point::zero(), frame.screen().size()), &mut pixels);
        pixels
    }
}

#[test]
fn one_button_reaches_every_setting_that_four_do() {
    let (mut one, mut four) = (Owner::new(), Owner::new());
    one.press("--A-A-A-A-A-AA-A-A-A-A-A-A-A-");
    four.press("YXAXAXAXAXAXAAXAXAXAXAXAXAXY");
    let (settings, before) = (one.ornament.settings(), Settings::new().to_bytes());
    assert_eq!(settings, four.ornament.settings());
    assert!((1..11).all(|byte| settings.to_bytes().as_ref()[byte] != before.as_ref()[byte]), "{settings:?}");
    assert!(matches!((&one.ornament.mode, &four.ornament.mode), (Mode::Watching, Mode::Watching)));
    assert_eq!(one.ornament.frame().screen().size(), Size::new(135, 240));
    one.press("-AAAAAA-");
    assert!(matches!(one.ornament.mode, Mode::Game(_)));
}

#[test]
fn settings_are_saved_once_five_seconds_after_the_last_change_and_only_if_they_differ() {
    let mut owner = Owner::new();
    owner.press("BBBBBBBB");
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
fn the_menu_and_the_game_fade_back_into_the_plain_journey() {
    let (mut pressed, mut alone) = (Owner::new(), Owner::new());
    for (presses, seconds) in [("Y", 9), ("X", 61)] {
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
    assert_eq!((owner.ornament.backlight(), owner.ornament.settings()), (u16::MAX, settings));
}

#[test]
fn a_button_held_at_power_on_restores_the_defaults() {
    let mut owner = Owner::with(Options::new(), Settings { sleep_minutes: 0, ..settings::tests::SAMPLE }, Buttons::Y);
    owner.hold(Buttons::Y, 1000);
    owner.wait(6000);
    assert_eq!(owner.saves, [Settings { best_score: 1234, ..Settings::new() }]);
}

/// Whether the picture has an amber sidelight with one white headlamp beside it, where oncoming traffic is.
fn shows_a_padiddle(pixels: &[u16]) -> bool {
    let rgb = |x: usize, y: usize| [11, 6, 0].map(|shift| i32::from(pixels[y * 240 + x] >> shift & 31));
    let white = |x: usize, y: usize| rgb(x, y).into_iter().min() > Some(24);
    let amber = |x: usize, y: usize| matches!(rgb(x, y), [red @ 20..32, green, 0..9] if (red * 2 / 5..red * 3 / 4).contains(&green));
    let sidelight = |x: usize, y: usize| {
        let beside = |side: isize| (3..13).any(|away| white(x.wrapping_add_signed(side * away), y));
        amber(x, y)
            && (beside(-1) || beside(1))
            && !(x - 2..=x + 2).any(|x| white(x, y) || white(x, y - 1) || white(x, y + 1))
    };
    (158..227).any(|x| (72..=71 + (x - 120) / 10).any(|y| sidelight(x, y)))
}

/// The score after ten minutes, and the presses that it took.
fn play(seed: u32, mut wants_to_press: impl FnMut(&[u16]) -> bool) -> (u32, u32) {
    let mut owner =
        Owner::with(Options { seed, weather: Weather::Dry, ..Options::new() }, Settings::new(), Buttons::NONE);
    let (mut presses, mut resting) = (0, 0);
    owner.press("X");
    while owner.micros < 600_000_000 {
        // A touch of the brightness keeps the game from fading through a long wait.
        let keep_awake = if owner.micros % 30_000_000 < 2 * FRAME_MICROS { Buttons::B } else { Buttons::NONE };
        owner.hold(keep_awake | if (30..33).contains(&resting) { Buttons::X } else { Buttons::NONE }, 40);
        let pixels = owner.pixels();
        // It takes a quarter of a second to react, and does not call the same car twice.
        resting = if resting == 0 && wants_to_press(&pixels) { 38 } else { 0.max(resting - 1) };
        presses += u32::from(resting == 38);
    }
    (owner.ornament.settings().best_score, presses)
}

#[test]
fn a_player_who_looks_at_the_pixels_far_outscores_one_who_guesses() {
    let (watchful, presses) = play(1, shows_a_padiddle);
    let mut dice = Dice::new(1, 0);
    let as_often = play(1, |_| dice.below(15_000) < presses).0;
    let nonstop = play(1, |_| true).0;
    assert!(
        watchful > 5 * as_often && 2 * watchful > 3 * nonstop,
        "{watchful} in {presses}, against {as_often} and {nonstop}"
    );
}
