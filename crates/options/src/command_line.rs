//! The options as arguments for `clap`.

use std::ops::Deref;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, error::ErrorKind};

use crate::{Choices, Flag, Takes};

impl Flag {
    fn to_arg(self) -> Arg {
        let arg = Arg::new(self.name()).long(self.name()).help(self.help());
        let check = move |text: &str| self.set(&mut Choices::default(), text).map(|()| text.to_owned());
        match self.takes() {
            Takes::OneOf => {
                let word = PossibleValuesParser::new(self.offered()).map(|word| word.to_lowercase());
                arg.value_name(self.name().to_uppercase()).ignore_case(true).value_parser(word)
            }
            Takes::Switch => arg.value_name("on|off").num_args(..=1).require_equals(true).default_missing_value("on"),
            Takes::Value(placeholder) => arg.value_name(placeholder).value_parser(check),
            Takes::List(placeholder) => arg.value_name(placeholder).action(ArgAction::Append).value_parser(check),
        }
        .allow_negative_numbers(true)
        // A southern latitude and its longitude are no one number.
        .allow_hyphen_values(self.name() == "where")
    }
}

impl Args for Choices {
    fn augment_args(command: Command) -> Command {
        let settings = Flag::all().filter(|flag| !flag.is_for_the_journey());
        JourneyOnly::augment_args(command).args(settings.map(|flag| flag.to_arg().help_heading("Settings")))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Choices {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut choices = Self::default();
        choices.update_from_arg_matches(matches)?;
        Ok(choices)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for name in Flag::all().map(Flag::name) {
            for text in matches.try_get_many::<String>(name).unwrap_or_default().unwrap_or_default() {
                self.set(name, text).map_err(|error| clap::Error::raw(ErrorKind::ValueValidation, error))?;
            }
        }
        Ok(())
    }
}

/// [`Choices`] from a command line that offers only those that are [for the journey](Flag::is_for_the_journey).
#[derive(Debug)]
pub struct JourneyOnly(Choices);

impl Deref for JourneyOnly {
    type Target = Choices;

    fn deref(&self) -> &Choices {
        &self.0
    }
}

impl Args for JourneyOnly {
    fn augment_args(command: Command) -> Command {
        command.args(Flag::all().filter(|flag| flag.is_for_the_journey()).map(Flag::to_arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for JourneyOnly {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Choices::from_arg_matches(matches).map(Self)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.update_from_arg_matches(matches)
    }
}
