//! The window's settings, in the user's config folder. The file holds the bytes that a board keeps in flash.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nightdrive::ornament::{Overrides, Setting, Settings};

use crate::output::{folder_of, keep_a_copy, tell_the_terminal, write_file};

/// Only what the viewer changes is written, so an option on the command line is not saved, and windows that are open
/// together do not undo each other. Trouble with the file is only a warning: the ornament runs on without it.
pub struct Saved {
    config_folder: Option<PathBuf>,
    /// This window's, when it opened or last saved.
    known: Settings,
}

impl Saved {
    pub fn open(config_folder: Option<PathBuf>, options: &Overrides) -> Self {
        let mut saved = Self { config_folder, known: Settings::new() };
        match saved.update(|_| {}) {
            Ok(in_file) => saved.known = in_file,
            Err(error) => tell_the_terminal(&format!("warning: settings were not read: {error:#}")),
        }
        saved.known = saved.known.with(options);
        if asks_for_sound(options) && saved.known.volume == 0 {
            saved.known.volume = Settings::LOUDEST - 1;
        }
        saved
    }

    pub fn for_this_run(&self) -> Settings {
        self.known
    }

    pub fn keep(&mut self, now: Settings) {
        if now == self.known {
            return;
        }
        let outcome = self.update(|in_file| {
            for &setting in Setting::ALL.iter().filter(|&&setting| now.get(setting) != self.known.get(setting)) {
                in_file.set(setting, now.get(setting));
            }
            in_file.best_score = in_file.best_score.max(now.best_score);
        });
        match outcome {
            Ok(_) => self.known = now,
            Err(error) => tell_the_terminal(&format!("warning: settings were not saved: {error:#}")),
        }
    }

    /// Reads the file, and writes it again if `change` changes it, while other windows wait.
    fn update(&self, change: impl FnOnce(&mut Settings)) -> Result<Settings> {
        let path = self.config_folder.as_ref().context("there is no config folder")?.join("nightdrive/settings.bin");
        // Where no lock can be made, as in a read-only folder, the file can still be read.
        let _lock = lock(&path);
        let before = read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut settings = before;
        change(&mut settings);
        if settings != before {
            write_file(&path, |file| Ok(file.write_all(settings.to_bytes().as_ref())?))?;
        }
        Ok(settings)
    }
}

pub fn asks_for_sound(options: &Overrides) -> bool {
    options.get(Setting::Sound).or(options.get(Setting::Mood)).is_some()
}

/// It is on a file of its own, since each save replaces the one at `path`.
fn lock(path: &Path) -> io::Result<File> {
    fs::create_dir_all(folder_of(path))?;
    let file = File::create(path.with_extension("lock"))?;
    file.lock()?;
    Ok(file)
}

/// A file that cannot be understood is set aside, so that saving can begin afresh.
fn read(path: &Path) -> Result<Settings> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Settings::new()),
        read => read?,
    };
    Settings::from_bytes(&bytes).or_else(|error| {
        let copy = keep_a_copy(path, "damaged")?;
        fs::remove_file(path)?;
        tell_the_terminal(&format!("warning: {error}, so {} has been set aside as {}", path.display(), copy.display()));
        Ok(Settings::new())
    })
}

#[cfg(test)]
mod tests {
    use nightdrive::{Scene, Weather};
    use tempfile::TempDir;

    use super::*;

    fn open(folder: &TempDir, options: &[(&str, &str)]) -> (Saved, Settings) {
        let mut overrides = Overrides::new();
        options.iter().for_each(|(key, value)| overrides.set(key, value).unwrap());
        let saved = Saved::open(Some(folder.path().into()), &overrides);
        let settings = saved.for_this_run();
        (saved, settings)
    }

    #[test]
    fn an_option_sets_a_saved_choice_aside_without_erasing_it() {
        let folder = tempfile::tempdir().unwrap();
        let (mut saved, mut in_file) = open(&folder, &[]);
        (in_file.scene, in_file.weather) = (Some(Scene::City), Some(Weather::Rain));
        saved.keep(in_file);

        let (mut saved, mut now) = open(&folder, &[("scene", "town"), ("sound", "road"), ("reckless", "off")]);
        assert_eq!((now.scene, now.weather), (Some(Scene::Town), Some(Weather::Rain)));
        assert!(now.volume > 0 && now.sound != in_file.sound);
        (now.brightness, in_file.brightness) = (2, 2);
        saved.keep(now);
        assert_eq!(open(&folder, &[]).1, in_file);
        now.scene = Some(Scene::Classic);
        saved.keep(now);
        assert_eq!(open(&folder, &[]).1.scene, Some(Scene::Classic));
    }

    #[test]
    fn each_of_two_windows_keeps_its_own_changes() {
        let folder = tempfile::tempdir().unwrap();
        let [(mut first, mut one), (mut second, mut other)] = [(); 2].map(|()| open(&folder, &[]));
        (one.scene, one.best_score) = (Some(Scene::City), 90);
        first.keep(one);
        (other.brightness, other.best_score) = (3, 40);
        second.keep(other);
        first.keep(one);
        let kept = open(&folder, &[]).1;
        assert_eq!((kept.scene, kept.brightness, kept.best_score), (Some(Scene::City), 3, 90));
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_saving_goes_on() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join("nightdrive").join(name);
        fs::create_dir(path("")).unwrap();
        fs::write(path("settings.bin"), "before opening").unwrap();
        let (mut saved, mut now) = open(&folder, &[]);
        fs::write(path("settings.bin"), "while open").unwrap();
        now.brightness = 3;
        saved.keep(now);
        assert_eq!(open(&folder, &[]).1, now);
        let copies = ["settings.damaged-001.bin", "settings.damaged-002.bin"];
        assert_eq!(copies.map(|name| fs::read_to_string(path(name)).unwrap()), ["before opening", "while open"]);
    }
}
