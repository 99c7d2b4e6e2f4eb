//! The menu: one item at a time, so that it fits any screen and needs only one button.

use heapless::{String, format};

use super::overlay::{Card, Value};
use super::settings::{Quiet, Setting, Settings};
use crate::options::{Clock, Options, TimeOfDay};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Setting(Setting),
    Game,
    SleepNow,
    SetClock,
    Close,
}

const ITEMS: [(Item, &str); 24] = [
    (Item::Setting(Setting::Scene), "Scene"),
    (Item::Setting(Setting::Place), "Place"),
    (Item::Setting(Setting::Weather), "Weather"),
    (Item::Setting(Setting::Time), "Time"),
    (Item::Setting(Setting::Traffic), "Traffic"),
    (Item::Setting(Setting::Brightness), "Brightness"),
    (Item::Setting(Setting::QuietBrightness), "Night light"),
    (Item::Setting(Setting::Volume), "Sound"),
    (Item::Setting(Setting::Sound), "Listen to"),
    (Item::Game, "Padiddle"),
    (Item::SleepNow, "Sleep"),
    (Item::Setting(Setting::Sleep), "Sleep after"),
    (Item::SetClock, "Clock"),
    (Item::Setting(Setting::Trim), "Clock trim"),
    (Item::Setting(Setting::Quiet), "Quiet hours"),
    (Item::Setting(Setting::QuietFrom), "Quiet from"),
    (Item::Setting(Setting::QuietUntil), "Quiet until"),
    (Item::Setting(Setting::Keep), "Drive on"),
    (Item::Setting(Setting::Calm), "Calm mode"),
    (Item::Setting(Setting::Rotation), "Rotation"),
    (Item::Setting(Setting::Mirror), "Mirror"),
    (Item::Setting(Setting::Invert), "Invert"),
    (Item::Setting(Setting::SwapColours), "Colours"),
    (Item::Close, "Menu"),
];

/// What the menu's items and their values depend on.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub options: &'a Options,
    pub clock: Option<Clock>,
    /// Whether a host keeps the time, so that it cannot be set here.
    pub clock_is_followed: bool,
    pub is_quiet: bool,
}

impl Context<'_> {
    /// The items that mean something now. Leaving out the rest keeps the menu short for one button.
    fn items(&self) -> impl DoubleEndedIterator<Item = Item> {
        ITEMS.iter().map(|&(item, _)| item).filter(|item| match item {
            Item::Setting(Setting::Brightness) => !self.is_quiet,
            Item::Setting(Setting::QuietBrightness) => self.is_quiet,
            Item::Setting(Setting::Sound) => self.settings.volume > 0,
            Item::SetClock => !self.clock_is_followed,
            Item::Setting(Setting::Trim) => !self.clock_is_followed && self.clock.is_some(),
            Item::Setting(Setting::QuietFrom | Setting::QuietUntil) => self.settings.quiet.mode != Quiet::Off,
            _ => true,
        })
    }
}

impl Item {
    pub const FIRST: Self = ITEMS[0].0;

    fn place(self) -> usize {
        ITEMS.iter().position(|&(item, _)| item == self).unwrap_or(0)
    }

    pub fn next(self, context: &Context<'_>) -> Self {
        context.items().find(|item| item.place() > self.place()).unwrap_or(Self::FIRST)
    }

    pub fn previous(self, context: &Context<'_>) -> Self {
        context.items().rfind(|item| item.place() < self.place()).unwrap_or(Self::Close)
    }

    /// These are shown over the test card.
    pub fn is_for_the_panel(self) -> bool {
        matches!(self, Self::Setting(Setting::Rotation | Setting::Mirror | Setting::Invert | Setting::SwapColours))
    }

    /// Its card, showing its place in the menu.
    pub fn card(self, context: &Context<'_>) -> Card {
        let value = match self {
            Self::Setting(setting) => value_of(setting, context),
            Self::Game => Value::text("play"),
            Self::SleepNow => Value::text("now"),
            Self::SetClock => context.clock.map_or(Value::text("not set"), |clock| Value::Text(digits(clock))),
            Self::Close => Value::text("close"),
        };
        let needs_clock = match self {
            Self::Setting(Setting::Quiet) => context.settings.quiet.mode != Quiet::Off,
            Self::Setting(Setting::Time) => context.settings.over(context.options).time == TimeOfDay::Clock,
            _ => false,
        };
        let label = if needs_clock && context.clock.is_none() { "Set the clock too" } else { ITEMS[self.place()].1 };
        let before = context.items().filter(|item| item.place() < self.place()).count();
        Card { place: Some((before as i32, context.items().count() as i32)), ..Card::new(label, value) }
    }
}

fn digits(clock: Clock) -> String<16> {
    clock.digits().into_iter().map(char::from).collect()
}

fn value_of(setting: Setting, context: &Context<'_>) -> Value {
    let index = setting.in_force(context.settings, context.options);
    let name = setting.names()[usize::from(index)];
    let text = match setting {
        Setting::Brightness | Setting::QuietBrightness => {
            return Value::Level { lit: i32::from(index) + 1, of: Settings::BRIGHTEST.into() };
        }
        Setting::QuietFrom | Setting::QuietUntil => format!("{name}:00"),
        Setting::Trim if context.settings.clock_trim > 0 => format!("+{name} s/day"),
        Setting::Trim => format!("{name} s/day"),
        Setting::Sleep => {
            let names = ["never", "15 min", "30 min", "1 hour", "2 hours", "4 hours"];
            format!("{}", names[usize::from(index)])
        }
        Setting::SwapColours => format!("{}", ["usual", "swapped"][usize::from(index)]),
        _ => format!("{name}"),
    };
    Value::Text(text.unwrap_or_default())
}

/// The clock while it is being set: first the hour, then each digit of the minute.
#[derive(Clone, Copy, Debug)]
pub struct ClockEditor {
    values: [u8; 3],
    field: usize,
}

impl ClockEditor {
    const LIMITS: [u8; 3] = [24, 6, 10];

    pub fn new(clock: Option<Clock>) -> Self {
        Self {
            values: clock.map_or([12, 0, 0], |clock| [clock.hour(), clock.minute() / 10, clock.minute() % 10]),
            field: 0,
        }
    }

    pub fn turn(&mut self, steps: i8) {
        self.values[self.field] = turned(self.values[self.field], steps, Self::LIMITS[self.field]);
    }

    /// Moves to the next field, or after the last gives the time.
    pub fn confirm(&mut self) -> Option<Clock> {
        if self.field + 1 == self.values.len() {
            return Some(self.clock());
        }
        self.field += 1;
        None
    }

    pub fn clock(&self) -> Clock {
        let [hour, tens, units] = self.values.map(u64::from);
        Clock::from_millis((hour * 60 + tens * 10 + units) * 60_000)
    }

    /// Which of the four digits are being set.
    pub fn selection(&self) -> core::ops::Range<usize> {
        if self.field == 0 { 0..2 } else { self.field + 1..self.field + 2 }
    }
}

/// `index` moved by `steps` round a list of `count`.
pub fn turned(index: u8, steps: i8, count: u8) -> u8 {
    (i32::from(index) + i32::from(steps)).rem_euclid(count.into()) as u8
}
