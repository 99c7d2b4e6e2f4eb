//! The window's settings, in the user's config folder. The file holds the bytes that a board keeps in flash.

use std::io::ErrorKind;
use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use nightdrive::ornament::Settings;
use nightdrive_options::Choices;

use crate::output::write_file;

/// Trouble with the file is only a warning: the ornament runs on without it.
pub struct Saved {
    /// Nothing if the file could not be understood, so that it is never overwritten.
    path: Option<PathBuf>,
    in_file: Settings,
    at_start: Settings,
}

/// Does the same to each setting that an option can stand in for.
macro_rules! for_each_choice {
    ($action:ident) => {
        $action!(scene, place, weather, time, traffic, keep)
    };
}

impl Saved {
    /// An option on the command line sets a saved choice aside for this run, but does not erase it.
    pub fn open(config_folder: Option<PathBuf>, choices: &Choices) -> Self {
        match read(config_folder) {
            Ok((path, settings)) => Self::new(Some(path), settings, choices),
            Err(error) => {
                eprintln!("warning: settings will not be kept: {error:#}");
                Self::new(None, Settings::new(), choices)
            }
        }
    }

    fn new(path: Option<PathBuf>, in_file: Settings, choices: &Choices) -> Self {
        let mut at_start = in_file;
        macro_rules! set_aside {
            ($($choice:ident),+) => {{ $(at_start.$choice = in_file.$choice.filter(|_| choices.$choice.is_none());)+ }};
        }
        for_each_choice!(set_aside);
        at_start.calm = in_file.calm.filter(|_| !choices.calm);
        if let Some(sound) = choices.sound() {
            at_start.sound = sound;
            at_start.volume = if in_file.volume == 0 { Settings::LOUDEST - 1 } else { in_file.volume };
        }
        Self { path, in_file, at_start }
    }

    pub fn for_this_run(&self) -> Settings {
        self.at_start
    }

    /// `now`, with whatever was set aside put back unless the viewer has changed it since.
    fn merged(&self, mut now: Settings) -> Settings {
        macro_rules! put_back {
            ($($choice:ident),+) => {{
                $(if now.$choice == self.at_start.$choice { now.$choice = now.$choice.or(self.in_file.$choice) })+
            }};
        }
        for_each_choice!(put_back);
        put_back!(calm);
        if (now.sound, now.volume) == (self.at_start.sound, self.at_start.volume) {
            now.sound = self.in_file.sound;
            now.volume = self.in_file.volume;
        }
        now
    }

    pub fn keep(&mut self, now: Settings) {
        let settings = self.merged(now);
        let Some(path) = self.path.as_ref().filter(|_| settings != self.in_file) else { return };
        self.in_file = settings;
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Into::into);
        let written = folder.and_then(|()| write_file(path, |file| Ok(file.write_all(settings.to_bytes().as_ref())?)));
        if let Err(error) = written {
            eprintln!("warning: settings were not saved: {error:#}");
        }
    }
}

fn read(config_folder: Option<PathBuf>) -> Result<(PathBuf, Settings)> {
    let path = config_folder.context("there is no config folder")?.join("nightdrive").join("settings.bin");
    let settings = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Settings::new()),
        Err(error) => Err(anyhow::Error::from(error)),
        Ok(bytes) => Settings::from_bytes(&bytes).map_err(Into::into),
    };
    let settings = settings.with_context(|| format!("cannot read {}", path.display()))?;
    Ok((path, settings))
}

#[cfg(test)]
mod tests {
    use nightdrive::{Scene, Weather};

    use super::*;

    #[test]
    fn an_option_sets_a_saved_choice_aside_without_erasing_it() {
        let mut in_file = Settings::new();
        in_file.scene = Some(Scene::City);
        in_file.weather = Some(Weather::Rain);
        let mut choices = Choices::default();
        choices.scene = Some(Scene::Town);
        choices.set("sound", "road").unwrap();
        let saved = Saved::new(None, in_file, &choices);

        let mut now = saved.for_this_run();
        assert_eq!((now.scene, now.weather), (None, Some(Weather::Rain)));
        assert!(now.volume > 0 && now.sound != in_file.sound);
        assert_eq!(saved.merged(now), in_file);
        now.scene = Some(Scene::Classic);
        assert_eq!(saved.merged(now).scene, Some(Scene::Classic));
    }
}
