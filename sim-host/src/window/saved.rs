//! The window's settings, in the user's config folder. The file holds the bytes that a board keeps in flash.

use std::io::{ErrorKind, Write};
use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use nightdrive::ornament::Settings;

use crate::output::write_file;

/// Trouble with the file is only a warning: the ornament runs on without it.
pub struct Saved {
    /// Nothing if the file could not be understood, so that it is never overwritten.
    path: Option<PathBuf>,
    pub settings: Settings,
}

impl Saved {
    pub fn open() -> Self {
        Self::read().unwrap_or_else(|error| {
            eprintln!("warning: settings will not be kept: {error:#}");
            Self { path: None, settings: Settings::new() }
        })
    }

    fn read() -> Result<Self> {
        let path = dirs::config_dir().context("there is no config folder")?.join("nightdrive").join("settings.bin");
        let settings = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Settings::new()),
            Err(error) => Err(anyhow::Error::from(error)),
            Ok(bytes) => Settings::from_bytes(&bytes).map_err(Into::into),
        };
        Ok(Self { settings: settings.with_context(|| format!("cannot read {}", path.display()))?, path: Some(path) })
    }

    pub fn keep(&mut self, settings: Settings) {
        let Some(path) = self.path.as_ref().filter(|_| settings != self.settings) else { return };
        self.settings = settings;
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Into::into);
        let written = folder.and_then(|()| write_file(path, |file| Ok(file.write_all(settings.to_bytes().as_ref())?)));
        if let Err(error) = written {
            eprintln!("warning: settings were not saved: {error:#}");
        }
    }
}
