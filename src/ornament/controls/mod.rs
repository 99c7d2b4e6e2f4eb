//! All of an ornament but its engine: what the buttons are doing, and what happens when they are left alone.

mod display;
mod presses;
mod saving;

use self::saving::SaveTimer;
use super::backlight::Backlight;
use super::buttons::{Buttons, Keypad};
use super::game::Game;
use super::menu::{ClockEditor, Context, Item, Repertoire};
use super::settings::{Overrides, Quiet, Setting, Settings};
use super::wall_clock::{Reading, WallClock};
use crate::math::units::{Hertz, Seconds};
use crate::math::{Fixed, Time};
use crate::options::{Clock, Date, Options, TimeOfDay, Zone};
use crate::sound::Cues;

/// After a longer stall than this, the journey picks up where it was.
const LONGEST_STEP_MICROS: u64 = 250_000;
/// The engine is told when its clock is further out than this.
const MOST_DRIFT_MILLIS: u32 = 500;
/// How long a press keeps it awake in quiet hours.
const QUIET_WAKING: Seconds = seconds!(60);
/// The picture takes half a second to fade out, and the clock of the quiet hours as long to fade in.
const BEDSIDE_RATE: Hertz = hertz!(2);
/// The menu is lit at least this well in quiet hours: enough to read by, and too little to dazzle.
const READING_BRIGHTNESS: u8 = 4;
/// At first start the picture has a moment to itself, and then the hints are shown.
const HINTS_FROM: Seconds = seconds!(5);
const HINTS_UNTIL: Seconds = seconds!(15);

/// What the buttons are doing.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is only one, and no heap to box it on")]
pub enum Mode {
    Watching,
    /// Watching, and showing for a moment what a button has just changed.
    Changed(Setting),
    /// Watching, and showing the time for a moment.
    Time,
    Menu(Item),
    /// In the menu, stepping either way through a setting that has many values.
    Adjusting(Setting),
    SettingClock(ClockEditor),
    Game(Game),
    /// Alone, because a computer has asked for it.
    TestCard,
    Asleep,
}

impl Mode {
    /// How long it lasts when left alone.
    fn timeout(&self) -> Option<Seconds> {
        match self {
            Self::Watching | Self::Asleep => None,
            Self::Changed(_) => Some(seconds!(2)),
            Self::Time => Some(seconds!(4)),
            Self::Menu(item) if item.is_for_the_panel() => Some(seconds!(45)),
            Self::TestCard => Some(seconds!(45)),
            Self::Menu(_) | Self::Adjusting(_) => Some(seconds!(8)),
            // Long enough to wait for the minute to turn.
            Self::SettingClock(_) => Some(seconds!(90)),
            Self::Game(game) => Some(game.timeout()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Controls {
    pub settings: Settings,
    pub mode: Mode,
    saved: Settings,
    pub save_timer: SaveTimer,
    /// As they were given, before the owner's settings. Only the date and the clock are kept up to date.
    options: Options,
    keypad: Keypad,
    button_count: u8,
    repertoire: Repertoire,
    backlight: Backlight,
    /// Which way the brightness goes at the next press. It turns at each end.
    brightening: bool,
    /// Whether the last press in the menu changed the brightness that it shows.
    is_trying_brightness: bool,
    opened_in_quiet_hours: bool,
    wall_clock: Option<WallClock>,
    clock_is_followed: bool,
    /// Since the host last asked.
    pub clock_was_set: bool,
    /// As read at the last update.
    clock: Option<Clock>,
    is_quiet: bool,
    /// From 0 for the picture, through 1 for neither, to 2 for the clock alone.
    bedside: Fixed,
    has_run: bool,
    /// The caller's clock at the last update.
    outside_micros: u64,
    /// The ornament's own clock, which never stalls or steps back, and the part of it spent awake.
    uptime_micros: u64,
    journey_micros: u64,
    /// The uptime now, and at the last press.
    now: Time,
    last_press: Time,
    chimes: u8,
}

impl Controls {
    pub fn new(
        options: Options,
        saved: Settings,
        defaults: Option<Overrides>,
        button_count: u8,
        repertoire: Repertoire,
        held: Buttons,
    ) -> Self {
        let mut controls = Self {
            settings: defaults.map_or(saved, |defaults| saved.with_defaults(defaults)),
            mode: Mode::Watching,
            saved,
            save_timer: SaveTimer::AT_START,
            options,
            keypad: Keypad::new(held),
            button_count,
            repertoire,
            backlight: Backlight::OFF,
            brightening: false,
            is_trying_brightness: false,
            opened_in_quiet_hours: false,
            wall_clock: Reading::at_start(&options).map(WallClock::set_to),
            clock_is_followed: false,
            clock_was_set: false,
            clock: None,
            is_quiet: false,
            bedside: Fixed::ZERO,
            has_run: false,
            outside_micros: 0,
            uptime_micros: 0,
            journey_micros: 0,
            now: Time::ZERO,
            last_press: Time::ZERO,
            chimes: 0,
        };
        if defaults.is_some() {
            controls.settings.personal.yield_to(&options);
        }
        controls.read_the_clock();
        controls
    }

    /// Returns how much time has passed for the ornament.
    pub fn update(&mut self, micros: u64, down: Buttons) -> Seconds {
        let outside_step = if self.has_run { micros.saturating_sub(self.outside_micros) } else { 0 };
        let step = outside_step.min(LONGEST_STEP_MICROS);
        (self.has_run, self.outside_micros) = (true, micros);
        self.uptime_micros += step;
        let last = core::mem::replace(&mut self.now, Time::from_micros(self.uptime_micros));
        let elapsed = self.now.seconds_since(last);
        if let Some(clock) = &mut self.wall_clock {
            clock.advance(outside_step);
        }

        for (button, gesture) in self.keypad.read(self.now, down) {
            if let Some(gesture) = gesture {
                self.press(button, gesture);
            }
        }
        if !self.is_asleep() {
            self.journey_micros += step;
        }
        if let Mode::Game(game) = &self.mode
            && game.settled_score(self.now) > self.settings.best_score
        {
            self.settings.best_score = game.settled_score(self.now);
            self.save_timer.changed_by_hand(self.uptime_micros);
        }
        self.read_the_clock();
        self.time_out();
        let change = BEDSIDE_RATE * elapsed;
        self.bedside = self.wanted_bedside().clamp(self.bedside - change, self.bedside + change);
        match self.mode {
            Mode::Asleep => self.backlight = Backlight::OFF,
            _ => self.backlight.glide_to(self.brightness(), elapsed),
        }
        elapsed
    }

    pub fn has_run(&self) -> bool {
        self.has_run
    }

    pub fn journey_micros(&self) -> u64 {
        self.journey_micros
    }

    pub fn is_asleep(&self) -> bool {
        matches!(self.mode, Mode::Asleep)
    }

    pub fn backlight(&self) -> u16 {
        self.backlight.duty()
    }

    pub fn options(&self) -> Options {
        self.settings.over(&self.options)
    }

    /// What the engine should be showing.
    pub fn wanted_options(&self) -> Options {
        let options = self.options();
        match self.mode {
            Mode::Game(_) => Game::options(options),
            _ if self.is_quiet && options.time == TimeOfDay::Auto => Options { time: TimeOfDay::Dark, ..options },
            _ => options,
        }
    }

    pub fn clock_micros(&self) -> Option<u64> {
        Some(self.reading()?.micros_since_midnight(&self.zone()))
    }

    pub fn utc_micros(&self) -> Option<u64> {
        self.reading()?.unix_micros()
    }

    pub fn local_time(&self) -> Option<(Option<Date>, Clock)> {
        Some(self.reading()?.date_and_clock(&self.zone()))
    }

    /// Keeps the date, if it is known.
    pub fn set_clock(&mut self, micros_since_midnight: u64) {
        let zone = &self.zone();
        self.set_time(match self.reading() {
            Some(reading) => reading.corrected(micros_since_midnight, zone),
            None => Reading::local(self.options.date, micros_since_midnight, zone),
        });
    }

    pub fn set_time(&mut self, reading: Reading) {
        self.wall_clock = Some(WallClock::set_to(reading));
        self.clock_was_set = true;
        self.read_the_clock();
    }

    /// A host keeps the time and the zone from now on.
    pub fn follow(&mut self, zone: Zone) {
        self.clock_is_followed = true;
        self.options.zone = Some(zone);
    }

    pub fn change_settings(&mut self, settings: &Settings) {
        if *settings != self.settings {
            self.settings = *settings;
            self.save_timer.changed_by_computer(self.uptime_micros);
            self.read_the_clock();
        }
    }

    pub fn show_test_card(&mut self) {
        (self.mode, self.last_press) = (Mode::TestCard, self.now);
    }

    pub fn take_unsaved(&mut self) -> Option<Settings> {
        let is_due = self.save_timer.is_due(self.uptime_micros) && self.settings != self.saved;
        is_due.then(|| {
            self.saved = self.settings;
            self.saved
        })
    }

    /// Quiet hours are silent, except in the menu, where the volume is chosen.
    pub fn cues(&self, journey: Cues) -> Cues {
        let is_silent = self.is_asleep() || (self.is_quiet && !matches!(self.mode, Mode::Menu(_)));
        let volume = if is_silent { 0 } else { self.settings.volume };
        Cues { volume, sound: self.settings.sound, mood: self.settings.mood, chimes: self.chimes, ..journey }
    }

    fn idle(&self) -> Seconds {
        self.now.seconds_since(self.last_press)
    }

    fn trim(&self) -> i8 {
        if self.clock_is_followed { 0 } else { self.settings.clock_trim }
    }

    fn reading(&self) -> Option<Reading> {
        Some(self.wall_clock?.read(self.trim()))
    }

    #[inline(never)]
    fn zone(&self) -> Zone {
        self.settings.personal.zone.unwrap_or(self.options.zone_or_utc())
    }

    fn is_in_the_menu(&self) -> bool {
        matches!(self.mode, Mode::Menu(_) | Mode::Adjusting(_) | Mode::SettingClock(_))
    }

    /// The setting that the backlight follows at this hour.
    fn brightness_setting(&self) -> Setting {
        if self.is_quiet { Setting::QuietBrightness } else { Setting::Brightness }
    }

    /// Quiet hours that begin, or are set, while the menu is open wait for it to close.
    fn brightness(&self) -> u8 {
        let level = |setting: Setting| self.settings.get(setting).unwrap_or(0) as u8;
        let Settings { brightness, quiet_brightness, .. } = self.settings;
        match self.mode {
            Mode::Menu(Item::Setting(setting)) if self.is_trying_brightness => level(setting),
            _ if !self.is_in_the_menu() => level(self.brightness_setting()),
            _ if self.opened_in_quiet_hours => quiet_brightness.max(brightness.min(READING_BRIGHTNESS)),
            _ => brightness,
        }
    }

    pub(super) fn menu_context(&self) -> Context<'_> {
        Context {
            settings: &self.settings,
            options: self.options(),
            clock: self.clock,
            clock_is_followed: self.clock_is_followed,
            repertoire: self.repertoire,
        }
    }

    fn read_the_clock(&mut self) {
        self.clock = self.local_time().map(|(_, clock)| clock);
        let was_quiet = self.is_quiet;
        self.is_quiet = self.clock.is_some_and(|clock| self.settings.is_quiet_at(clock));
        if was_quiet && !self.is_quiet && self.is_asleep() {
            self.mode = Mode::Watching;
            self.last_press = self.now;
        }
        if !self.has_run() {
            // Nothing has been shown yet, so there is nothing to glide from.
            self.backlight = Backlight::at(self.brightness());
            self.bedside = self.wanted_bedside();
        }
        // The engine adds the journey's time to the clock at its start. Sleep, stalls and the trim all move that.
        let Some(reading) = self.reading() else { return };
        let known = self.options();
        let mut exact = known;
        reading.start(&mut exact, self.journey_micros);
        if !exact.starts_within(MOST_DRIFT_MILLIS, &known) {
            self.options = self.options.with_start_of(&exact);
        }
    }

    fn wanted_bedside(&self) -> Fixed {
        let is_left_alone = self.last_press == Time::ZERO || self.idle() >= QUIET_WAKING;
        let is_due = self.is_quiet && self.settings.quiet == Quiet::Clock && matches!(self.mode, Mode::Watching);
        if is_due && is_left_alone { fx!(2) } else { Fixed::ZERO }
    }

    fn time_out(&mut self) {
        let idle = self.idle();
        if self.mode.timeout().is_some_and(|timeout| idle >= timeout) {
            self.mode = Mode::Watching;
        }
        let sleep_after = Seconds::from_int(i32::from(self.settings.sleep_minutes) * 60);
        let is_bedtime = self.is_quiet && self.settings.quiet == Quiet::Sleep && matches!(self.mode, Mode::Watching);
        if (sleep_after > Seconds::ZERO && idle >= sleep_after) || (is_bedtime && idle >= QUIET_WAKING) {
            self.mode = Mode::Asleep;
        }
        if self.settings.hints && self.button_count > 0 && matches!(self.mode, Mode::Watching) && idle >= HINTS_UNTIL {
            self.settings.hints = false;
            self.save_timer.changed_by_hand(self.uptime_micros);
        }
    }
}
