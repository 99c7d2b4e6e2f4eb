//! A map that is being edited, and the file that it is saved in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nightdrive_maps::Draft;

use crate::map;
use crate::output::{folder_of, free_name, is_standard_output, tell_the_terminal, write_file, write_keeping_edits};

pub struct Document {
    pub draft: Draft,
    path: PathBuf,
    /// The draft's text when it was opened or last saved,
    saved_text: String,
    /// and what the file held then. If it now holds anything else, another program has changed it.
    saved_bytes: Option<Vec<u8>>,
}

impl Document {
    /// The file need not exist yet.
    pub fn open(path: PathBuf) -> Result<Self> {
        ensure!(!is_standard_output(&path), "a map cannot be edited in `-`: give the name of a file");
        let saved_bytes = path.exists().then(|| map::read(&path)).transpose()?;
        let draft = Draft::open(saved_bytes.as_deref()).with_context(|| path.display().to_string())?;
        Ok(Self { saved_text: draft.text().into(), saved_bytes, draft, path })
    }

    /// Returns what to tell the user.
    pub fn save(&mut self) -> Result<String> {
        let text = self.draft.text();
        let copy = write_keeping_edits(&self.path, text.as_bytes(), self.saved_bytes.as_deref())?;
        (self.saved_text, self.saved_bytes) = (text.into(), Some(text.into()));
        let saved = format!("Saved {}", self.path.display());
        let Some(copy) = copy else { return Ok(saved) };
        let words = format!("{saved}. Another program had changed it, and that version is now in {}", copy.display());
        tell_the_terminal(&words);
        Ok(words)
    }

    /// Keeps unsaved work in a file of its own, in the first folder that takes it.
    pub fn rescue(&self) -> Result<()> {
        if self.draft.text() == self.saved_text {
            return Ok(());
        }
        let write_in = |folder: &Path| {
            let path = free_name(folder.join("unsaved-town"), "toml");
            write_file(&path, |out| Ok(out.write_all(self.draft.text().as_bytes())?)).map(|()| path)
        };
        let path = write_in(Path::new(""))
            .or_else(|_| write_in(folder_of(&self.path)))
            .or_else(|_| write_in(&std::env::temp_dir()))?;
        tell_the_terminal(&format!("the changes that were not saved are in {}", path.display()));
        Ok(())
    }
}
