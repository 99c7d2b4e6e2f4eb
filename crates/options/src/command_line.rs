//! The options as arguments for `clap`.

use std::ops::Deref;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, error::ErrorKind};

use crate::{Choices, Kind, OPTIONS, SETTINGS, Spec};

impl Spec {
    fn to_arg(self) -> Arg {
        let arg = Arg::new(self.name)
            .long(self.name)
            .allow_negative_numbers(!matches!(self.kind, Kind::Switch))
            .help(self.help);
        let check = move |text: &str| (self.set)(&mut Choices::default(), text).map(|()| text.to_owned());
        match self.kind {
            Kind::OneOf(names) => {
                arg.value_name(self.name.to_uppercase()).value_parser(PossibleValuesParser::new(names()))
            }
            Kind::Switch => arg.action(ArgAction::Set).num_args(0).default_missing_value("on"),
            Kind::Value(placeholder) => arg.value_name(placeholder).value_parser(check),
            Kind::List(placeholder) => arg.value_name(placeholder).action(ArgAction::Append).value_parser(check),
        }
    }
}

impl Args for Choices {
    fn augment_args(command: Command) -> Command {
        JourneyOnly::augment_args(command).args(SETTINGS.iter().map(|spec| spec.to_arg().help_heading("Settings")))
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
        for Spec { name, .. } in Spec::all() {
            for text in matches.try_get_many::<String>(name).unwrap_or_default().unwrap_or_default() {
                self.set(name, text).map_err(|error| clap::Error::raw(ErrorKind::ValueValidation, error))?;
            }
        }
        Ok(())
    }
}

/// [`Choices`] from a command line that offers [`OPTIONS`], but not [`SETTINGS`].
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
        command.args(OPTIONS.iter().map(|spec| spec.to_arg()))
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
