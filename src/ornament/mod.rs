//! What a person touches: buttons, settings, the clock, the menu and the game.
//!
//! [`Ornament`] joins an [`Engine`] to the `controls`, which turn `buttons` into `settings` and modes. The `overlay`
//! draws what they have to say over the picture.

mod backlight;
mod buttons;
mod controls;
mod game;
mod menu;
mod overlay;
mod settings;
#[cfg(test)]
mod tests;
mod wall_clock;
mod words;

pub use buttons::Buttons;
pub use settings::{
    Corrections, DecodeError, OverrideError, Overrides, Personal, Quiet, SaveError, Setting, Settings, Values,
};

use self::controls::Controls;
use self::menu::Repertoire;
use self::wall_clock::Reading;
use crate::math::Fraction;
use crate::math::units::{Hertz, Seconds};
use crate::sound::{Cues, StereoCues};
pub use crate::sound::{Mood, Sound};
use crate::{Clock, Date, DisplayList, Engine, Frame, Memory, Options, Screen, Static, Traffic, Zone};

/// The picture fades out in 0.4 s for a change of scene, and in again.
const FADE_RATE: Hertz = hertz!(2.5);
/// A fiftieth of an hour. A smaller change of the clock, such as a trim, moves the sun by too little to see.
const SMALL_CLOCK_CHANGE_MILLIS: u32 = 72_000;

/// The options for a new ornament: as [`Options::new`], but with traffic that follows the hour and the place.
pub const fn default_options() -> Options {
    Options { traffic: Traffic::Auto, ..Options::new() }
}

/// An `Option` whose first case is all zeroes, so that a `static` ornament takes no flash.
#[repr(u8)]
#[allow(clippy::large_enum_variant, reason = "there is only one, and no heap to box it on")]
enum Power {
    Off,
    On(Controls),
}

/// The whole product: an [`Engine`] with buttons, settings, a clock, a menu, a game and a sleep timer.
///
/// Each frame, call [`Self::update`], paint [`Self::frame`], and pass on whatever else the
/// hardware has a use for.
pub struct Ornament<M: Memory = Static> {
    engine: Engine<M>,
    power: Power,
    /// As it was given, before the owner turns it.
    screen: Screen,
    has_defaults: bool,
    defaults: Overrides,
    button_count: u8,
    /// How far the picture has faded out on its way to another scene.
    faded: Fraction,
}

impl<M: Memory> Ornament<M> {
    /// An ornament that shows nothing until it is started. It is all zeroes, and so takes no flash as a `static`.
    pub const fn new() -> Self {
        Self {
            engine: Engine::new(),
            power: Power::Off,
            screen: Screen::NONE,
            has_defaults: false,
            defaults: Overrides::new(),
            button_count: 0,
            faded: Fraction::ZERO,
        }
    }

    /// Has the next [`Self::start`] apply an image's `defaults`, as [`Settings::with_defaults`] does.
    pub fn set_defaults(&mut self, defaults: Overrides) {
        self.has_defaults = true;
        self.defaults = defaults;
    }

    /// Tells the next [`Self::start`] how many buttons there are, so that hints can name them. With none there are
    /// no hints, and with fewer than four they name only A.
    pub fn set_button_count(&mut self, count: u8) {
        self.button_count = count;
    }

    /// Powers on with the `settings` that were saved. Letting go of a button that is `held` now restores the defaults.
    #[inline(never)]
    pub fn start(&mut self, screen: Screen, options: Options, settings: Settings, held: Buttons) {
        self.power_on(&options, &settings, held);
        self.screen = screen;
        self.faded = Fraction::ZERO;
        if let Power::On(controls) = &self.power {
            self.engine.start(self.turned_screen(), controls.wanted_options());
        }
    }

    // Out of line, so that its copies of the settings are not on the stack while a town is laid out.
    #[inline(never)]
    fn power_on(&mut self, options: &Options, settings: &Settings, held: Buttons) {
        let (defaults, repertoire) = (self.has_defaults.then_some(self.defaults), Repertoire::of::<M>());
        self.power = Power::On(Controls::new(*options, *settings, defaults, self.button_count, repertoire, held));
    }

    /// Moves on to `micros` on any clock, with these buttons down. The clock may stall or step back.
    #[inline(never)]
    pub fn update(&mut self, micros: u64, down: Buttons) {
        let Power::On(controls) = &mut self.power else { return };
        let was_showing = controls.has_run() && !controls.is_asleep();
        let elapsed = controls.update(micros, down);
        if !controls.is_asleep() {
            let wanted = controls.wanted_options();
            let journey_micros = controls.journey_micros();
            let options = if was_showing { self.fade_towards(wanted, elapsed) } else { wanted };
            self.engine.retune(self.turned_screen(), options);
            self.engine.advance_to(journey_micros);
        }
    }

    /// Describes the picture, with the menu or the game over it.
    pub fn frame(&mut self) -> Frame<'_> {
        let Power::On(controls) = &mut self.power else { return self.engine.blank_sketch().finish() };
        let (sketch, targets) = match controls.shows_the_journey() {
            true => self.engine.faded_sketch(controls.exposure().min(Fraction::ONE - self.faded)),
            false => (self.engine.blank_sketch(), Default::default()),
        };
        controls.finish(sketch, &targets)
    }

    /// As [`Self::frame`], but in `list`, which can be painted while the ornament moves on.
    pub fn compose<'a, L: Memory>(&mut self, list: &'a mut DisplayList<L>) -> Frame<'a> {
        let screen = self.turned_screen();
        let Power::On(controls) = &mut self.power else { return list.sketch(screen).finish() };
        let (sketch, targets) = match controls.shows_the_journey() {
            true => self.engine.sketch_in(list, controls.exposure().min(Fraction::ONE - self.faded)),
            false => (list.sketch(screen), Default::default()),
        };
        controls.finish(sketch, &targets)
    }

    /// Carries on with the same journey on a screen of another size.
    pub fn set_screen(&mut self, screen: Screen) {
        if self.controls().is_some() {
            self.screen = screen;
            self.engine.retune(self.turned_screen(), *self.engine.options());
        }
    }

    /// The options that are in force: those it was started with, under the owner's settings.
    pub fn options(&self) -> Options {
        self.controls().map_or(Options::new(), Controls::options)
    }

    /// The engine inside, for giving it a map, a car or a camera.
    pub fn engine(&mut self) -> &mut Engine<M> {
        &mut self.engine
    }

    /// How far the journey has got. An [`Engine`] with the same options shows the same picture at this time.
    pub fn journey_micros(&self) -> u64 {
        self.controls().map_or(0, Controls::journey_micros)
    }

    /// The time of day, in microseconds since midnight, if the clock is set.
    ///
    /// It is not among the [`Settings`], since it would be wrong after a power cut. A board can keep it where it
    /// outlasts a watchdog reset, and give it back to [`Self::set_clock_micros`].
    pub fn clock_micros(&self) -> Option<u64> {
        self.controls()?.clock_micros()
    }

    /// Sets the time of day of a started ornament, as the menu does. It keeps the date, if it knows it.
    pub fn set_clock_micros(&mut self, since_midnight: u64) {
        if let Power::On(controls) = &mut self.power {
            controls.set_clock(since_midnight);
        }
    }

    /// Microseconds since 1970 began at Greenwich, if it knows the date as well as the time of day.
    pub fn utc_micros(&self) -> Option<u64> {
        self.controls()?.utc_micros()
    }

    /// Sets the date and the time of a started ornament. It shows them in the zone of its [options](Self::options),
    /// and changes to and from summer time by itself.
    pub fn set_utc_micros(&mut self, unix_micros: u64) {
        if let Power::On(controls) = &mut self.power {
            controls.set_time(Reading::utc(unix_micros));
        }
    }

    /// As [`Self::set_utc_micros`], for a host that calls this every second or so, with the `zone` that it is now in.
    /// The menu then offers no way to set or trim the clock.
    pub fn follow_utc_micros(&mut self, unix_micros: u64, zone: Zone) {
        if let Power::On(controls) = &mut self.power {
            controls.follow(zone);
            controls.set_time(Reading::utc(unix_micros));
        }
    }

    /// The date if it is known, and the time of day, if the clock is set.
    pub fn local_time(&self) -> Option<(Option<Date>, Clock)> {
        self.controls()?.local_time()
    }

    /// Whether the clock has been set since this was last asked, and so should be copied to a clock chip.
    pub fn take_clock_change(&mut self) -> bool {
        self.controls_mut().is_some_and(|controls| core::mem::take(&mut controls.clock_was_set))
    }

    /// The share of the time that the backlight should be on, out of `u16::MAX`.
    pub fn backlight(&self) -> u16 {
        self.controls().map_or(0, Controls::backlight)
    }

    /// Whether the panel should be switched off. Keep calling [`Self::update`], so that it can wake.
    pub fn is_asleep(&self) -> bool {
        self.controls().is_some_and(Controls::is_asleep)
    }

    /// What the owner has chosen, saved or not.
    pub fn settings(&self) -> Settings {
        self.controls().map_or(Settings::new(), |controls| controls.settings)
    }

    /// The [`Settings::panel`] that is in force.
    pub fn corrections(&self) -> Corrections {
        self.controls().map_or(Corrections::default(), |controls| controls.settings.panel)
    }

    /// Takes on `settings` from a computer. Such changes are saved at most 60 times in a row, and then every ten
    /// minutes, so that no script can wear out the flash.
    pub fn change_settings(&mut self, settings: &Settings) {
        if let Power::On(controls) = &mut self.power {
            controls.change_settings(settings);
        }
    }

    /// Does not wait for more of those changes before saving them.
    pub fn save_at_once(&mut self) {
        if let Power::On(controls) = &mut self.power {
            controls.save_timer.hurry();
        }
    }

    /// Shows the test card for 45 seconds, or until a button is pressed.
    pub fn show_test_card(&mut self) {
        if let Power::On(controls) = &mut self.power {
            controls.show_test_card();
        }
    }

    /// Settings that should be saved now. It gives them once, five seconds after the last change.
    pub fn take_unsaved(&mut self) -> Option<Settings> {
        self.controls_mut()?.take_unsaved()
    }

    /// What a [`Synth`](crate::sound::Synth) should follow.
    pub fn cues(&self) -> Cues {
        self.controls().map_or(Cues::default(), |controls| controls.cues(self.engine.cues()))
    }

    /// What a [`Stereo`](crate::sound::Stereo) should follow.
    pub fn stereo_cues(&self) -> StereoCues {
        self.controls().map_or_else(StereoCues::default, |_| self.engine.stereo_cues(self.cues()))
    }

    fn controls(&self) -> Option<&Controls> {
        match &self.power {
            Power::Off => None,
            Power::On(controls) => Some(controls),
        }
    }

    fn controls_mut(&mut self) -> Option<&mut Controls> {
        match &mut self.power {
            Power::Off => None,
            Power::On(controls) => Some(controls),
        }
    }

    fn turned_screen(&self) -> Screen {
        let is_turned = self.controls().is_some_and(|controls| controls.settings.panel.quarter_turns % 2 == 1);
        if is_turned { self.screen.turned() } else { self.screen }
    }

    /// The options to show now. A change that would be abrupt waits until the picture has faded out.
    fn fade_towards(&mut self, wanted: Options, elapsed: Seconds) -> Options {
        let current = self.engine.options();
        let is_drift = wanted.clock != current.clock && wanted.starts_within(SMALL_CLOCK_CHANGE_MILLIS, current);
        let without_drift = if is_drift { wanted.with_start_of(current) } else { wanted };
        let is_abrupt = wanted.scene != current.scene
            || wanted.view != current.view
            || wanted.place != current.place
            || wanted.keep != current.keep
            || wanted.region != current.region
            || self.engine.looks_unlike(&without_drift);
        let change = FADE_RATE * elapsed;
        self.faded = (self.faded + if is_abrupt { change } else { -change }).clamp(Fraction::ZERO, Fraction::ONE);
        if is_abrupt && self.faded < Fraction::ONE { *current } else { wanted }
    }
}

impl<M: Memory> Default for Ornament<M> {
    fn default() -> Self {
        Self::new()
    }
}
