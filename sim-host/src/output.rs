//! Files that appear whole or not at all, and progress while they are made.

use std::fs::File;
use std::io::{self, BufWriter, Seek};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Replaces `path` with what `contents` writes. A path that cannot be written fails before `contents` runs.
pub fn write_file(path: &Path, contents: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    replace(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    ensure!(!path.is_dir(), "it is a folder");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());

    // The slow work goes into a file with no name, which vanishes even if the process is killed.
    let mut draft = BufWriter::new(tempfile::tempfile_in(folder)?);
    contents(&mut draft)?;
    let mut draft = draft.into_inner()?;
    draft.rewind()?;

    // `create_new` gives the user's usual permissions, where a temporary file would be private.
    let mut finished = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    io::copy(&mut draft, finished.as_file_mut())?;
    finished.as_file().sync_all()?;
    finished.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// The first of `stem-001.extension` and so on that is not in the current folder.
#[cfg(feature = "window")]
pub fn free_name(stem: &str, extension: &str) -> std::path::PathBuf {
    let mut names = (1..u32::MAX).map(|number| format!("{stem}-{number:03}.{extension}"));
    names.find(|name| !Path::new(name).exists()).unwrap_or_default().into()
}

/// A bar on standard error. It shows only on a terminal, and clears itself at the end.
pub fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left").expect("a valid template");
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}

#[cfg(test)]
mod tests {
    use std::{fs, io::Write};

    use super::*;

    #[test]
    fn a_failure_part_way_keeps_the_old_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("picture");
        write_file(&path, |file| Ok(file.write_all(b"old")?)).unwrap();
        let outcome = write_file(&path, |file| {
            file.write_all(&[0; 100_000])?;
            anyhow::bail!("the disk is full")
        });
        assert!(format!("{:#}", outcome.unwrap_err()).ends_with("picture: the disk is full"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
