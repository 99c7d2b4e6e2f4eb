//! The menu: one setting at a time, so that it fits any screen and needs only one button.

use super::{Settings, card};
use crate::math::{Seconds, ramp};
use crate::options::{Options, Scene, Side, TimeOfDay, Traffic, Weather};
use crate::raster::Sketch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Scene,
    Weather,
    Time,
    Traffic,
    Brightness,
    Sound,
    Game,
    Sleep,
    Keep,
    Calm,
    Rotation,
    Mirror,
    Inversion,
    ColourOrder,
    Close,
}

const ITEMS: [(Item, &str); 15] = [
    (Item::Scene, "Scene"),
    (Item::Weather, "Weather"),
    (Item::Time, "Time"),
    (Item::Traffic, "Traffic"),
    (Item::Brightness, "Brightness"),
    (Item::Sound, "Sound"),
    (Item::Game, "Padiddle"),
    (Item::Sleep, "Sleep"),
    (Item::Keep, "Drive on"),
    (Item::Calm, "Calm mode"),
    (Item::Rotation, "Rotation"),
    (Item::Mirror, "Mirror"),
    (Item::Inversion, "Invert"),
    (Item::ColourOrder, "Colours"),
    (Item::Close, "Menu"),
];

const SLEEP_MINUTES: [u8; 6] = [0, 15, 30, 60, 120, 240];
const SLEEP_NAMES: [&str; 6] = ["never", "15 min", "30 min", "1 hour", "2 hours", "4 hours"];

/// The one after `current`, going round.
fn next<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    all[all.iter().position(|each| *each == current).map_or(0, |place| (place + 1) % all.len())]
}

impl Item {
    pub fn after(self, steps: isize) -> Self {
        ITEMS[(self as isize + steps).rem_euclid(ITEMS.len() as isize) as usize].0
    }

    /// These are shown over the test card.
    pub fn is_for_the_panel(self) -> bool {
        matches!(self, Self::Rotation | Self::Mirror | Self::Inversion | Self::ColourOrder)
    }

    /// Moves this setting on to its next value.
    pub fn change(self, settings: &mut Settings, defaults: &Options) {
        let options = settings.over(defaults);
        match self {
            Self::Scene => settings.scene = Some(next(Scene::ALL, options.scene)),
            Self::Weather => settings.weather = Some(next(Weather::ALL, options.weather)),
            Self::Time => settings.time = Some(next(TimeOfDay::ALL, options.time)),
            Self::Traffic => settings.traffic = Some(next(Traffic::ALL, options.traffic)),
            Self::Keep => settings.keep = Some(next(Side::ALL, options.keep)),
            Self::Calm => settings.calm = Some(!options.calm),
            Self::Brightness if settings.brightness > 1 => settings.brightness -= 1,
            Self::Brightness => settings.brightness = Settings::BRIGHTEST,
            Self::Sound => settings.volume = next(&[0, 1, 2, Settings::LOUDEST], settings.volume),
            Self::Sleep => settings.sleep_minutes = next(&SLEEP_MINUTES, settings.sleep_minutes),
            Self::Rotation => settings.panel.quarter_turns = next(&[0, 1, 2, 3], settings.panel.quarter_turns),
            Self::Mirror => settings.panel.mirrored ^= true,
            Self::Inversion => settings.panel.inverted ^= true,
            Self::ColourOrder => settings.panel.swapped_colours ^= true,
            Self::Game | Self::Close => {}
        }
    }

    fn value(self, settings: &Settings, options: &Options) -> &'static str {
        let switch = |on: bool| if on { "on" } else { "off" };
        let among = |names: &[&'static str], index: u8| names[usize::from(index).min(names.len() - 1)];
        match self {
            Self::Scene => options.scene.name(),
            Self::Weather => options.weather.name(),
            Self::Time => options.time.name(),
            Self::Traffic => options.traffic.name(),
            Self::Keep => options.keep.name(),
            Self::Calm => switch(options.calm),
            Self::Brightness => &"||||||||......."[usize::from(8 - settings.brightness.clamp(1, 8))..][..8],
            Self::Sound => among(&["off", "soft", "medium", "loud"], settings.volume),
            Self::Sleep => {
                among(&SLEEP_NAMES, SLEEP_MINUTES.partition_point(|&each| each < settings.sleep_minutes) as u8)
            }
            Self::Rotation => among(&["0", "90", "180", "270"], settings.panel.quarter_turns),
            Self::Mirror => switch(settings.panel.mirrored),
            Self::Inversion => switch(settings.panel.inverted),
            Self::ColourOrder => among(&["usual", "swapped"], settings.panel.swapped_colours.into()),
            Self::Game => "play",
            Self::Close => "close",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Menu {
    pub item: Item,
    /// If not, it is only showing what a button has just changed.
    pub open: bool,
}

impl Menu {
    /// How long it stays when left alone.
    pub fn patience(&self) -> Seconds {
        match self.open {
            true if self.item.is_for_the_panel() => fx!(45),
            true => fx!(8),
            false => fx!(2),
        }
    }

    pub fn draw(&self, sketch: &mut Sketch<'_>, settings: &Settings, options: &Options, idle: Seconds) {
        let opacity = ramp(idle, self.patience(), self.patience() - fx!(0.8));
        let dots = self.open.then_some((self.item as usize, ITEMS.len()));
        card::draw(sketch, ITEMS[self.item as usize].1, self.item.value(settings, options), dots, opacity);
    }
}
