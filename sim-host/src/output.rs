//! Files that appear whole or not at all, and progress while they are made.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// What a path given for output turns out to be.
enum Destination {
    /// An ordinary file, which may not exist yet, at the end of any symbolic links.
    File(PathBuf),
    /// A named pipe or a device, which must be written to and not replaced.
    Stream,
}

impl Destination {
    fn of(path: &Path) -> Result<Self> {
        ensure!(!path.is_dir(), "it is a folder");
        if path.exists() && !path.is_file() {
            return Ok(Self::Stream);
        }
        // `fs::canonicalize` would fail on a link to a file that has yet to be made.
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let folder = folder_of(&path);
            ensure!(folder.is_dir(), "there is no folder {}", folder.display());
            match fs::read_link(&path) {
                Ok(target) => path = folder.join(target),
                Err(_) => return Ok(Self::File(path)),
            }
        }
        bail!("its symbolic links form a loop")
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces `path` with what `contents` writes. A path that cannot be written fails before `contents` runs.
/// A pipe is sent the bytes as they come, so `contents` must not seek.
pub fn write_file(path: &Path, contents: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    let written = Destination::of(path).and_then(|destination| match destination {
        Destination::File(file) => replace(&file, contents),
        Destination::Stream => {
            let mut stream = BufWriter::new(File::options().write(true).open(path)?);
            contents(&mut stream)?;
            Ok(stream.flush()?)
        }
    });
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// As [`write_file`], for a format that goes back to fill in its header.
pub fn write_seekable(path: &Path, contents: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    write_file(path, |file| {
        if file.get_ref().metadata()?.is_file() {
            return contents(file);
        }
        io::copy(&mut draft(&scratch_folder(path), contents)?, file)?;
        Ok(())
    })
}

/// Where to keep work on its way to `path`: on the same disk, since the temporary folder may be in memory.
pub fn scratch_folder(path: &Path) -> PathBuf {
    match Destination::of(path) {
        Ok(Destination::File(file)) => folder_of(&file).to_owned(),
        _ => std::env::temp_dir(),
    }
}

/// The slow work goes into a file with no name, which vanishes even if the process is killed.
fn draft(folder: &Path, contents: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<File> {
    let mut draft = BufWriter::new(tempfile::tempfile_in(folder)?);
    contents(&mut draft)?;
    let mut draft = draft.into_inner()?;
    draft.rewind()?;
    Ok(draft)
}

fn replace(path: &Path, contents: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    let folder = folder_of(path);
    let mut draft = draft(folder, contents)?;
    // `create_new` gives the user's usual permissions, where a temporary file would be private.
    let mut finished = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        finished.as_file().set_permissions(old.permissions())?;
    }
    io::copy(&mut draft, finished.as_file_mut())?;
    finished.as_file().sync_all()?;
    finished.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// The first of `stem-001.extension` and so on that is not in the current folder.
#[cfg(feature = "window")]
pub fn free_name(stem: &str, extension: &str) -> PathBuf {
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
    use super::*;

    fn write(path: &Path, bytes: &[u8]) -> Result<()> {
        write_file(path, |file| Ok(file.write_all(bytes)?))
    }

    #[test]
    fn a_failure_part_way_keeps_the_old_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("picture");
        write(&path, b"old").unwrap();
        let outcome = write_file(&path, |file| {
            file.write_all(&[0; 100_000])?;
            bail!("the disk is full")
        });
        assert!(format!("{:#}", outcome.unwrap_err()).ends_with("picture: the disk is full"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_are_written_through_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [outer, inner, real, knot] = ["outer", "inner", "real", "knot"].map(|name| folder.path().join(name));
        symlink("inner", &outer).unwrap();
        symlink("real", &inner).unwrap();
        write(&outer, b"first").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        write(&outer, b"second").unwrap();
        assert!(outer.is_symlink() && inner.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"second");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

        symlink("knot", &knot).unwrap();
        assert!(format!("{:#}", write(&knot, b"").unwrap_err()).ends_with("form a loop"));
    }
}
