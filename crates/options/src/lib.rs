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
mod table;
pub mod values;

use std::{fmt, time::Duration};

use nightdrive::ornament::{Defaults, Sound};
use nightdrive::{Clock, Options, Place, Scene, Side, Signs, TimeOfDay, Traffic, Weather};

#[cfg(feature = "clap")]
pub use command_line::JourneyOnly;
pub use table::{Kind, OPTIONS, SETTINGS, Spec};

/// What a user has asked for. An option that was not named stays empty, so that a default or a saved setting can
/// take its place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// Overrides [`Options::scene`].
    pub scene: Option<Scene>,
    /// Overrides [`Options::seed`].
    pub seed: Option<u32>,
    /// Overrides [`Options::place`].
    pub place: Option<Place>,
    /// Overrides [`Options::weather`].
    pub weather: Option<Weather>,
    /// Overrides [`Options::time`].
    pub time: Option<TimeOfDay>,
    /// Overrides [`Options::traffic`].
    pub traffic: Option<Traffic>,
    /// Overrides [`Options::keep`].
    pub keep: Option<Side>,
    /// Switches on [`Options::calm`].
    pub calm: bool,
    /// Overrides [`Options::start_micros`].
    pub at: Option<Duration>,
    /// Overrides [`Options::clock`].
    pub clock: Option<Clock>,
    /// Override [`Options::signs`], if there are any.
    pub signs: Signs,
    /// Those that [`Options`] has no field for.
    settings: Defaults,
}

impl Choices {
    /// Reads `text` as the value of the option called `name`. After an error nothing has changed.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let spec = Spec::all().find(|spec| spec.name == name).ok_or_else(|| Error::Name(name.into()))?;
        (spec.set)(self, text).map_err(|cause| Error::Value { name: spec.name, text: text.into(), cause })
    }

    /// The names and values from which [`Self::set`] would make these choices again.
    pub fn pairs(&self) -> Vec<(&'static str, String)> {
        Spec::all().flat_map(|spec| (spec.get)(self).into_iter().map(|text| (spec.name, text))).collect()
    }

    /// What is heard, if that was chosen.
    pub fn sound(&self) -> Option<Sound> {
        self.setting("sound")?.parse().ok()
    }

    /// Every choice that is also one of the ornament's settings.
    pub fn defaults(&self) -> Defaults {
        let mut defaults = Defaults::new();
        for (name, text) in self.pairs() {
            // The others, such as the seed, are refused.
            _ = defaults.set(name, &text);
        }
        defaults
    }

    fn setting(&self, name: &str) -> Option<String> {
        self.settings.to_string().split(' ').find_map(|word| Some(word.strip_prefix(name)?.strip_prefix('=')?.into()))
    }

    /// `options`, with these choices laid over them.
    pub fn over(&self, mut options: Options) -> Options {
        options.scene = self.scene.unwrap_or(options.scene);
        options.seed = self.seed.unwrap_or(options.seed);
        options.place = self.place.unwrap_or(options.place);
        options.weather = self.weather.unwrap_or(options.weather);
        options.time = self.time.unwrap_or(options.time);
        options.traffic = self.traffic.unwrap_or(options.traffic);
        options.keep = self.keep.unwrap_or(options.keep);
        options.calm |= self.calm;
        options.start_micros = self.at.map_or(options.start_micros, values::micros);
        options.clock = self.clock.or(options.clock);
        options.signs = if self.signs.messages().is_empty() { options.signs } else { self.signs };
        options
    }
}

/// Why an option was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// There is no option of this name.
    Name(String),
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
            Self::Value { name, text, cause } => write!(f, "invalid value '{text}' for {name}: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every value of an option that lists them, or else a few.
    fn values(spec: &Spec) -> Vec<&'static str> {
        match (spec.kind, spec.name) {
            (Kind::OneOf(names), _) => names(),
            (Kind::Switch, _) => vec!["on"],
            (Kind::List(_), _) => vec!["Happy birthday Zoë", "<b>&amp; =\"%s\""],
            (_, "clock") => vec!["00:00", "23:59"],
            (_, "at") => vec!["0", "0.001", "86400.25", "31557600000"],
            _ => vec!["0", "4294967295"],
        }
    }

    #[test]
    fn every_value_is_written_as_it_was_read_and_has_an_effect() {
        for spec in Spec::all() {
            let mut outcomes = vec![(Options::new(), Defaults::new())];
            for text in values(spec) {
                let mut choices = Choices::default();
                choices.set(spec.name, text).unwrap();
                assert_eq!(choices.pairs(), [(spec.name, text.into())]);
                outcomes.push((choices.over(Options::new()), choices.defaults()));
            }
            outcomes.dedup();
            assert!(outcomes.len() >= values(spec).len().max(2), "{} is ignored", spec.name);
        }
    }

    #[test]
    fn every_setting_of_the_ornament_is_an_option() {
        for (key, values) in Defaults::keys() {
            let value = values.last().unwrap();
            let mut choices = Choices::default();
            choices.set(key, value).unwrap();
            assert_eq!(choices.defaults().to_string(), format!("{key}={value}"));
        }
    }

    #[test]
    fn a_refusal_names_the_cause_and_changes_nothing() {
        let cases = [
            ("place", "moon", "tunnel"),
            ("seed", "-1", "0 to 4294967295"),
            ("at", "nan", "0 to 31557600000"),
            ("clock", "25:00", "23:59"),
            ("sign", "I ♥ you", "'♥'"),
            ("calm", "yes", "on or off"),
            ("colour", "red", "no option called 'colour'"),
        ];
        for (name, text, cause) in cases {
            let mut choices = Choices::default();
            let message = choices.set(name, text).unwrap_err().to_string();
            assert!(message.contains(cause) && choices == Choices::default(), "{message}");
        }
    }
}
