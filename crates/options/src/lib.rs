//! Nightdrive's options as text. The simulator, `cargo xtask firmware` and the web page all read them here, so an
//! option has the same name, values and error messages everywhere.
//!
//! ```
//! use nightdrive::{Options, Weather};
//! use nightdrive_options::Choices;
//!
//! let mut choices = Choices::default();
//! choices.set("weather", "rain")?;
//! assert_eq!(choices.over(Options::new()).weather, Weather::Rain);
//! # Ok::<(), nightdrive_options::Error>(())
//! ```
//!
//! With the feature `clap`, [`Choices`] can be flattened into a command line.
#![warn(missing_docs)]

#[cfg(feature = "clap")]
mod command_line;
mod flag;
pub mod remote;
mod typed;
pub mod values;
pub mod zone;

use std::{fmt, time::Duration};

use nightdrive::ornament::{Overrides, Settings};
use nightdrive::{Clock, Date, Detail, Location, Options, Signs, Zone};

use crate::zone::Now;

#[cfg(feature = "clap")]
pub use command_line::JourneyOnly;
pub use flag::{Flag, Takes};
pub use typed::for_a_place as plain_place;

/// What a user has asked for. An option that was not named stays empty, so that a default or a saved setting can
/// take its place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// Overrides [`Options::seed`].
    pub seed: Option<u32>,
    /// Overrides [`Options::start_micros`].
    pub at: Option<Duration>,
    /// Overrides [`Options::clock`].
    pub clock: Option<Clock>,
    /// Overrides [`Options::date`].
    pub date: Option<Date>,
    /// Overrides [`Options::location`], and the zone's city.
    pub location: Option<Location>,
    /// Override [`Options::signs`], if there are any.
    pub signs: Signs,
    /// For a computer's screen. With none, whatever shows the picture chooses.
    pub detail: Option<Detail>,
    zone: Option<ChosenZone>,
    settings: Overrides,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct ChosenZone {
    name: String,
    rule: Zone,
    city: Option<Location>,
}

impl Choices {
    /// Reads `text` as the value of the option called `name`. After an error nothing has changed.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let flag = Flag::named(name).ok_or_else(|| Error::Name(name.into()))?;
        flag.set(self, text).map_err(|cause| Error::Value { name: flag.name(), text: text.into(), cause })
    }

    /// The names and values from which [`Self::set`] would make these choices again.
    pub fn pairs(&self) -> Vec<(&'static str, String)> {
        Flag::all().flat_map(|flag| flag.get(self).into_iter().map(move |text| (flag.name(), text))).collect()
    }

    /// Every choice that is one of the ornament's settings.
    pub fn defaults(&self) -> Overrides {
        self.settings
    }

    /// New settings, but for those choices.
    pub fn settings(&self) -> Settings {
        Settings::new().with(&self.settings)
    }

    /// `options`, with these choices laid over them.
    pub fn over(&self, options: Options) -> Options {
        let mut options = self.settings().over(&options);
        options.seed = self.seed.unwrap_or(options.seed);
        options.start_micros = self.at.map_or(options.start_micros, values::micros);
        options.clock = self.clock.or(options.clock);
        options.date = self.date.or(options.date);
        if let Some(zone) = &self.zone {
            (options.zone, options.location) = (Some(zone.rule), zone.city);
        }
        options.location = self.location.or(options.location);
        options.signs = if self.signs.is_empty() { options.signs } else { self.signs };
        options
    }

    /// As [`Self::over`], with the date, the time, the zone and the place of `now` where none were chosen.
    pub fn over_now(&self, mut options: Options, now: &Now) -> Options {
        (options.zone, options.location) = (Some(self.zone_or(now)), now.city);
        options.start_at_unix_millis(now.unix_millis);
        self.over(options)
    }

    /// The zone that was chosen, or else that of `now`.
    pub fn zone_or(&self, now: &Now) -> Zone {
        self.zone.as_ref().map_or(now.zone, |zone| zone.rule)
    }

    /// Whether a journey should keep to the real time, since no other was chosen.
    pub fn keeps_real_time(&self) -> bool {
        self.clock.is_none() && self.date.is_none()
    }

    /// Whether something was chosen that shows only with a date or a place.
    pub fn needs_the_calendar(&self) -> bool {
        self.date.is_some() || self.zone.is_some() || self.location.is_some() || self.signs.has_days()
    }
}

/// Why an option was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// There is no option of this name.
    Name(String),
    /// A board that is running cannot take this option.
    NotLive(&'static str),
    /// The option cannot have this value.
    Value {
        /// The option.
        name: &'static str,
        /// What it was given.
        text: String,
        /// What is wrong with that, or what would have worked.
        cause: String,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "there is no option called '{name}'"),
            Self::NotLive(name) => write!(f, "a board that is running has no '{name}' to read or change"),
            Self::Value { name, text, cause } => write!(f, "invalid value '{text}' for {name}: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every value of an option that lists them, or else a few.
    fn values(flag: Flag) -> Vec<String> {
        let few = match flag.name() {
            "sign" => vec!["Happy birthday Zoë", "<b>&amp; =\"%s\""],
            "destination" => vec!["Home", "Łódź"],
            "clock" => vec!["00:00", "23:59"],
            "sign-on" => vec!["02-29=Leap day", "12-25=E=mc²"],
            "date" => vec!["1900-01-01", "2028-02-29"],
            "where" => vec!["-33.87,151.21", "0.00,-0.05"],
            "zone" => vec!["Europe/Berlin", "Europe/Oslo", "JST-9"],
            "at" => vec!["0", "0.001", "86400.25", "31557600000"],
            "detail" => vec!["low", "medium", "high"],
            "seed" => vec!["0", "4294967295"],
            "reckless" => vec!["off", "on", "37"],
            _ => return flag.offered(),
        };
        few.into_iter().map(String::from).collect()
    }

    #[test]
    fn every_value_is_written_as_it_was_read_and_has_an_effect() {
        for flag in Flag::all() {
            let mut outcomes = vec![(Options::new(), Overrides::new(), None)];
            for text in values(flag) {
                let mut choices = Choices::default();
                choices.set(flag.name(), &text).unwrap();
                assert_eq!(choices.pairs(), [(flag.name(), text)]);
                outcomes.push((choices.over(Options::new()), choices.defaults(), choices.detail));
            }
            outcomes.dedup();
            assert!(outcomes.len() >= values(flag).len().max(2), "{} is ignored", flag.name());
        }
    }

    #[test]
    fn a_refusal_names_the_cause_and_changes_nothing() {
        let cases = [
            ("place", "moon", "tunnel"),
            ("seed", "-1", "0 to 4294967295"),
            ("at", "nan", "0 to 31557600000"),
            ("clock", "25:00", "23:59"),
            ("date", "2027-02-29", "day of that month"),
            ("where", "151.2,-33.9", "-90 to 90"),
            ("sign-on", "25-12=Hello", "the month and then the day"),
            ("sign-on", "Hello", "12-25=Merry Christmas"),
            ("sign-on", "02-30=Hello", "no year has that day"),
            ("sign-on", "12-25=", "needs some words"),
            ("zone", "Berlin", "Europe/Berlin"),
            ("sign", "I 愛 you", "'愛'"),
            ("calm", "yes", "off on"),
            ("colour", "red", "no option called 'colour'"),
        ];
        for (name, text, cause) in cases {
            let mut choices = Choices::default();
            let message = choices.set(name, text).unwrap_err().to_string();
            assert!(message.contains(cause) && choices == Choices::default(), "{message}");
        }
    }
}
