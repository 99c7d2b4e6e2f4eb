//! Padiddle, played from the pixels.

use super::*;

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
    (158..227).any(|x| (87..=86 + (x - 120) / 10).any(|y| sidelight(x, y)))
}

/// The score after ten minutes, and the presses that it took.
fn play(seed: u32, mut wants_to_press: impl FnMut(&[u16]) -> bool) -> (u32, u32) {
    let mut owner = Owner::with(
        Options { seed, weather: Weather::Dry, place: Place::Country, ..Options::new() },
        Settings::new(),
        Buttons::NONE,
    );
    let mut presses = 0;
    let mut resting = 0;
    owner.press("X");
    while owner.micros < 600_000_000 {
        owner.hold(if (30..33).contains(&resting) { Buttons::X } else { Buttons::NONE }, 40);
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

/// The best score after five minutes of pressing blindly, with `gap_millis` between presses, and then leaving.
fn guess(seed: u32, mut gap_millis: impl FnMut() -> u64) -> u32 {
    let mut owner = Owner::with(Options { seed, ..default_options() }, Settings::new(), Buttons::NONE);
    owner.press("X");
    while owner.micros < 300_000_000 {
        for _ in 0..gap_millis() / 160 - 1 {
            owner.wait(160);
            owner.ornament.frame();
        }
        owner.press("X");
    }
    owner.press("-");
    owner.ornament.settings().best_score
}

#[test]
fn pressing_blindly_sets_no_best_score() {
    for seed in 0..2 {
        let mut dice = Dice::new(seed, 0);
        let scores = [guess(seed, || 667), guess(seed, || 1600), guess(seed, || 160 + u64::from(dice.below(1100)))];
        assert_eq!(scores, [0; 3], "seed {seed}");
    }
}

#[test]
fn a_wrong_call_is_shown_in_red() {
    let mut owner = Owner::with(Options { scene: Scene::Classic, ..Options::new() }, Settings::new(), Buttons::NONE);
    // No frame has been looked at, so there is nothing to call.
    owner.press("X");
    owner.wait(8000);
    owner.press("X");
    let is_the_verdicts_red =
        |pixel: &&u16| matches!([**pixel >> 11, **pixel >> 5 & 63, **pixel & 31], [30..=31, 18..=22, 7..=9]);
    assert!(owner.pixels().iter().filter(is_the_verdicts_red).count() > 300);
    owner.wait(1500);
    assert!(owner.pixels().iter().filter(is_the_verdicts_red).count() < 30);
}

#[test]
fn the_game_waits_for_targets_and_ends_when_they_go_uncalled() {
    let seconds_played = |is_looking: bool| {
        let mut owner =
            Owner::with(Options { weather: Weather::Dry, ..Options::new() }, Settings::new(), Buttons::NONE);
        owner.press("X");
        while matches!(owner.mode(), Mode::Game(_)) {
            owner.wait(200);
            if is_looking {
                owner.ornament.frame();
            }
        }
        owner.micros / 1_000_000
    };
    assert_eq!(seconds_played(false), 900);
    assert!((180..600).contains(&seconds_played(true)));
}
