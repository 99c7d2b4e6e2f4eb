//! What a person touches: buttons, settings, the menu and the game.

mod buttons;
mod card;
mod game;
mod menu;
mod settings;
mod storage;
mod test_card;
#[cfg(test)]
mod tests;

pub use buttons::Buttons;
pub use settings::{DecodeError, Panel, Settings};
pub use storage::SaveError;

use self::buttons::{Gesture, Keypad};
use self::game::Game;
use self::menu::{Item, Menu};
use crate::math::{Fraction, Seconds, ramp};
use crate::sound::Cues;
use crate::{Engine, Frame, Memory, Options, Scene, Screen, Static, TimeOfDay};

/// After a longer stall than this, the journey picks up where it was.
const LONGEST_STEP_MICROS: u64 = 250_000;
const SAVE_AFTER_MICROS: u64 = 5_000_000;
const FADE_MICROS: u64 = 400_000;

/// A span of the ornament's own clock, saturating at a minute.
fn seconds(micros: u64) -> Seconds {
    Seconds::from_bits(((micros.min(60_000_000) as u32 / 16 * 1024) / 977) as i32)
}

/// What the buttons are doing.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is only one, and no heap to box it on")]
enum Mode {
    Watching,
    Menu(Menu),
    Game(Game),
    Asleep,
}

/// The whole product: an [`Engine`] with buttons, settings, a menu, a game and a sleep timer.
///
/// Each frame, call [`Self::update`], paint [`Self::frame`], and pass on whatever else the
/// hardware has a use for.
pub struct Ornament<M: Memory = Static> {
    engine: Engine<M>,
    /// As they were given, before the owner's settings.
    screen: Screen,
    options: Options,
    settings: Settings,
    saved: Settings,
    keypad: Keypad,
    mode: Mode,
    /// The caller's clock at the last update.
    outside_micros: Option<u64>,
    /// The ornament's own clock, which never stalls or steps back, and the part of it spent awake.
    micros: u64,
    journey_micros: u64,
    pressed_micros: u64,
    changed_micros: u64,
    /// How far the picture has faded out on its way to another scene.
    faded_micros: u64,
    chimes: u8,
}

impl<M: Memory> Ornament<M> {
    /// An ornament that shows nothing until it is started.
    pub const fn new() -> Self {
        Self {
            engine: Engine::new(),
            screen: Screen::NONE,
            options: Options::new(),
            settings: Settings::new(),
            saved: Settings::new(),
            keypad: Keypad::EMPTY,
            mode: Mode::Watching,
            outside_micros: None,
            micros: 0,
            journey_micros: 0,
            pressed_micros: 0,
            changed_micros: 0,
            faded_micros: 0,
            chimes: 0,
        }
    }

    /// Powers on with the `settings` that were saved. Letting go of a button that is `held` now restores the defaults.
    #[inline(never)]
    pub fn start(&mut self, screen: Screen, options: Options, settings: Settings, held: Buttons) {
        (self.screen, self.options, self.settings, self.saved) = (screen, options, settings, settings);
        (self.keypad, self.mode, self.outside_micros) = (Keypad::EMPTY, Mode::Watching, None);
        (self.micros, self.journey_micros, self.pressed_micros, self.changed_micros, self.faded_micros) =
            (0, 0, 0, 0, 0);
        self.keypad.power_on(held);
        self.engine.start(self.turned_screen(), self.wanted_options());
    }

    /// Moves on to `micros` on any clock, with these buttons down. The clock may stall or step back.
    #[inline(never)]
    pub fn update(&mut self, micros: u64, down: Buttons) {
        let step = self.outside_micros.replace(micros).map_or(0, |last| micros.saturating_sub(last));
        let step = step.min(LONGEST_STEP_MICROS);
        self.micros += step;
        let before = self.settings;
        for (button, gesture) in self.keypad.read(self.micros, down) {
            if let Some(gesture) = gesture {
                self.obey(button, gesture);
                self.pressed_micros = self.micros;
            }
        }
        self.leave_alone();
        if self.settings != before {
            self.changed_micros = self.micros;
        }
        if !self.is_asleep() {
            self.follow_settings(step);
            self.journey_micros += step;
            self.engine.advance_to(self.journey_micros);
        }
    }

    /// Describes the picture, with the menu or the game over it.
    pub fn frame(&mut self) -> Frame<'_> {
        let idle = seconds(self.micros - self.pressed_micros);
        let on_test_card = matches!(&self.mode, Mode::Menu(menu) if menu.item.is_for_the_panel());
        let (options, exposure) =
            (self.wanted_options(), ramp(seconds(self.faded_micros), seconds(FADE_MICROS), fx!(0)));
        let (mut sketch, sights) = match on_test_card || self.is_asleep() {
            true => (self.engine.blank_sketch(), Default::default()),
            false => self.engine.sketch(exposure),
        };
        if on_test_card {
            test_card::draw(&mut sketch);
        }
        match &self.mode {
            Mode::Menu(menu) => menu.draw(&mut sketch, &self.settings, &options, idle),
            Mode::Game(game) => game.draw(&mut sketch, self.settings.best_score, self.micros, idle),
            _ if self.keypad.offers_restore() => card::draw(&mut sketch, "Let go to", "Reset", None, Fraction::ONE),
            _ => {}
        }
        let frame = sketch.finish();
        if let Mode::Game(game) = &mut self.mode {
            game.watch(&frame, &sights, self.micros);
        }
        frame
    }

    /// The engine inside, for giving it a map, a car or a camera.
    pub fn engine(&mut self) -> &mut Engine<M> {
        &mut self.engine
    }

    /// How far the journey has got. An [`Engine`] with the same options shows the same picture at this time.
    pub fn journey_micros(&self) -> u64 {
        self.journey_micros
    }

    /// The share of the time that the backlight should be on, out of `u16::MAX`.
    pub fn backlight(&self) -> u16 {
        if self.is_asleep() { 0 } else { self.settings.duty() }
    }

    /// Whether the panel should be switched off. Keep calling [`Self::update`], so that a button can wake it.
    pub fn is_asleep(&self) -> bool {
        matches!(self.mode, Mode::Asleep)
    }

    /// What the owner has chosen, saved or not.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Settings that should be saved now. It gives them once, five seconds after the last change.
    pub fn take_unsaved(&mut self) -> Option<Settings> {
        let due = self.settings != self.saved && self.micros - self.changed_micros >= SAVE_AFTER_MICROS;
        due.then(|| {
            self.saved = self.settings;
            self.saved
        })
    }

    /// What a [`Synth`](crate::sound::Synth) should follow.
    pub fn cues(&self) -> Cues {
        let volume = if self.is_asleep() { 0 } else { self.settings.volume };
        Cues { volume, chimes: self.chimes, ..self.engine.cues() }
    }

    fn turned_screen(&self) -> Screen {
        if self.settings.panel.quarter_turns % 2 == 1 { self.screen.turned() } else { self.screen }
    }

    /// The game needs the passenger seat, and headlamps.
    fn wanted_options(&self) -> Options {
        let options = self.settings.over(&self.options);
        match self.mode {
            Mode::Game(_) => Options { scene: Scene::Drive, time: TimeOfDay::Night, ..options },
            _ => options,
        }
    }

    /// A change of scene or of hour happens behind a short fade.
    fn follow_settings(&mut self, step_micros: u64) {
        let (wanted, current) = (self.wanted_options(), self.engine.options());
        let abrupt = (wanted.scene, wanted.keep) != (current.scene, current.keep) || self.engine.looks_unlike(&wanted);
        self.faded_micros = match abrupt {
            true => (self.faded_micros + step_micros).min(FADE_MICROS),
            false => self.faded_micros.saturating_sub(step_micros),
        };
        let options = if abrupt && self.faded_micros < FADE_MICROS { *current } else { wanted };
        self.engine.retune(self.turned_screen(), options);
    }

    fn leave_alone(&mut self) {
        let idle_micros = self.micros - self.pressed_micros;
        let sleep_micros = u64::from(self.settings.sleep_minutes) * 60_000_000;
        let patience = match &self.mode {
            Mode::Menu(menu) => menu.patience(),
            Mode::Game(_) => Game::PATIENCE,
            _ => Seconds::MAX,
        };
        if sleep_micros > 0 && idle_micros >= sleep_micros {
            self.mode = Mode::Asleep;
        } else if seconds(idle_micros) >= patience {
            self.mode = Mode::Watching;
        }
    }

    fn obey(&mut self, button: Buttons, gesture: Gesture) {
        use Gesture::{Down, Long, Restore, Short};
        match (&mut self.mode, button, gesture) {
            (_, _, Restore) => self.settings = Settings { best_score: self.settings.best_score, ..Settings::new() },
            (Mode::Asleep, _, _) => self.enter(Mode::Watching),
            (Mode::Game(game), Buttons::A | Buttons::X, Down) => {
                self.chimes = self.chimes.wrapping_add(game.call(self.micros).into());
                self.settings.best_score = self.settings.best_score.max(game.score());
            }
            (Mode::Game(_), Buttons::A | Buttons::X, Long) => self.mode = Mode::Watching,
            (Mode::Game(_), Buttons::B, Down) => Item::Brightness.change(&mut self.settings, &self.options),
            (Mode::Game(_), Buttons::A, Short) => {}
            (Mode::Menu(Menu { item, open: true }), _, _) => match (button, gesture) {
                (Buttons::A, Short) => *item = item.after(1),
                (Buttons::B, Down) => *item = item.after(-1),
                (Buttons::Y, Down) => self.mode = Mode::Watching,
                (Buttons::A, Long) | (Buttons::X, Down) => match *item {
                    Item::Game => self.enter(Mode::Game(Game::new())),
                    Item::Close => self.mode = Mode::Watching,
                    item => item.change(&mut self.settings, &self.options),
                },
                _ => {}
            },
            (_, Buttons::A, Short) => self.shortcut(Item::Scene),
            (_, Buttons::B, Down) => self.shortcut(Item::Brightness),
            (_, Buttons::X, Down) => self.enter(Mode::Game(Game::new())),
            (_, Buttons::A, Long) | (_, Buttons::Y, Down) => {
                self.enter(Mode::Menu(Menu { item: Item::Scene, open: true }))
            }
            _ => {}
        }
    }

    /// The press that changes the mode does nothing in the new one.
    fn enter(&mut self, mode: Mode) {
        self.mode = mode;
        self.keypad.swallow();
    }

    /// Changes a setting, and shows it for a moment.
    fn shortcut(&mut self, item: Item) {
        item.change(&mut self.settings, &self.options);
        self.mode = Mode::Menu(Menu { item, open: false });
    }
}

impl<M: Memory> Default for Ornament<M> {
    fn default() -> Self {
        Self::new()
    }
}
