//! Files that appear whole or not at all, and progress while they are made.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::interrupt;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// What a path given for output turns out to be.
enum Destination {
    /// An ordinary file, which may not exist yet, at the end of any symbolic links.
    File(PathBuf),
    /// A named pipe or a device, which must be written to and not replaced.
    Device(PathBuf),
    StandardOutput,
}

impl Destination {
    fn of(path: &Path) -> Result<Self> {
        if is_standard_output(path) {
            return Ok(Self::StandardOutput);
        }
        ensure!(!path.is_dir(), "it is a folder");
        if path.is_file() {
            // Replacing a file takes only its folder's permission, so its own is asked for here.
            ensure!(!path.metadata()?.permissions().readonly(), "it is read-only");
            File::options().write(true).open(path)?;
        } else if path.exists() {
            return Ok(Self::Device(path.into()));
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

    fn write(self, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        match self {
            Self::File(path) => replace(&path, |file| contents(file)),
            Self::Device(path) => buffered(File::options().write(true).open(path)?, |device| contents(device)),
            Self::StandardOutput => buffered(io::stdout().lock(), |out| contents(out)),
        }
    }
}

pub fn is_standard_output(path: &Path) -> bool {
    path == "-"
}

/// For a film or a sound.
pub fn refuse_a_terminal(path: &Path) -> Result<()> {
    let is_terminal = is_standard_output(path) && io::stdout().is_terminal();
    ensure!(!is_terminal, "-o - would fill the terminal with bytes: pipe it to a player, as in `| mpv -`");
    Ok(())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Fails before `work` runs if `path` cannot be written, and names `path` in any error.
fn with_destination<T>(path: &Path, work: impl FnOnce(Destination) -> Result<T>) -> Result<T> {
    Destination::of(path).and_then(work).with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces `path` with what `contents` writes. A pipe is sent the bytes as they come.
pub fn write_file(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    with_destination(path, |destination| destination.write(contents))
}

/// As [`write_file`], for a format that goes back to fill in its header.
pub fn write_seekable(path: &Path, contents: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    with_destination(path, |destination| match destination {
        Destination::File(path) => replace(&path, contents),
        stream => stream.write(|out| {
            let mut draft = tempfile::tempfile()?;
            buffered(&draft, contents)?;
            draft.rewind()?;
            Ok(io::copy(&mut draft, out).map(drop)?)
        }),
    })
}

/// As [`write_file`], for a file that another program writes, at the path that `make` is given.
pub fn write_by_program(path: &Path, make: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    write_seekable(path, |file| {
        cfg_select! {
            target_os = "linux" => {
                let descriptor = std::os::fd::AsRawFd::as_raw_fd(*file.get_ref());
                make(Path::new(&format!("/proc/{}/fd/{descriptor}", std::process::id())))
            }
            _ => {
                interrupt::defer();
                let mut draft = tempfile::NamedTempFile::new_in(folder_of(path))?;
                make(draft.path())?;
                Ok(io::copy(&mut draft, file).map(drop)?)
            }
        }
    })
}

/// As [`write_file`], for a file that its owner may have edited. Whatever it holds that is neither `bytes` nor
/// `expected` is first copied beside it, and the copy's path is returned.
pub fn write_keeping_edits(path: &Path, bytes: &[u8], expected: Option<&[u8]>) -> Result<Option<PathBuf>> {
    with_destination(path, |destination| {
        let holds = |known: &[u8]| {
            path.metadata().is_ok_and(|old| old.len() == known.len() as u64)
                && fs::read(path).is_ok_and(|old| old == known)
        };
        let is_edited = !is_standard_output(path) && path.is_file() && !holds(bytes) && !expected.is_some_and(holds);
        let copy = is_edited.then(|| keep_a_copy(path, "backup")).transpose()?;
        destination.write(|out| Ok(out.write_all(bytes)?))?;
        Ok(copy)
    })
}

/// Copies `home.toml` to the first of `home.LABEL-001.toml` and so on that is free.
pub fn keep_a_copy(path: &Path, label: &str) -> Result<PathBuf> {
    let stem = path.with_extension(label);
    let mut original = File::open(path)?;
    for name in numbered(&stem, path.extension().unwrap_or_default()) {
        let mut copy = match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            created => created?,
        };
        let copied = copy.set_permissions(original.metadata()?.permissions());
        if let Err(error) = copied.and_then(|()| io::copy(&mut original, &mut copy)).and_then(|_| copy.sync_all()) {
            fs::remove_file(name)?;
            return Err(error).context("cannot keep a copy of what it holds");
        }
        return Ok(name);
    }
    bail!("every name for a copy is taken")
}

/// The first of `stem-001.extension` and so on that does not exist.
#[cfg(feature = "window")]
pub fn free_name(stem: impl AsRef<Path>, extension: &str) -> PathBuf {
    numbered(stem.as_ref(), extension.as_ref()).find(|name| !name.exists()).unwrap_or_default()
}

fn numbered(stem: &Path, extension: &std::ffi::OsStr) -> impl Iterator<Item = PathBuf> {
    (1..u32::MAX).map(move |number| {
        let mut name = stem.as_os_str().to_owned();
        name.push(format!("-{number:03}"));
        Path::new(&name).with_added_extension(extension)
    })
}

fn buffered<W: Write>(out: W, contents: impl FnOnce(&mut BufWriter<W>) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(out);
    contents(&mut out)?;
    Ok(out.flush()?)
}

/// On Linux the new file has no name until it is whole, and so vanishes even if the process is killed.
fn replace(path: &Path, contents: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    interrupt::defer();
    let file = AtomicWriteFile::open(path)?;
    buffered(file.as_file(), contents)?;
    Ok(file.commit()?)
}

/// `eprintln!` would panic if the terminal has been closed.
#[cfg(feature = "window")]
pub fn tell_the_terminal(words: &str) {
    _ = writeln!(io::stderr(), "{words}");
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

    #[test]
    fn a_read_only_file_is_refused_and_not_copied() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("home.toml");
        write(&path, b"old").unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        let outcomes = [
            write(&path, b"new"),
            write_seekable(&path, |_| Ok(())),
            write_by_program(&path, |_| unreachable!()),
            write_keeping_edits(&path, b"new", None).map(drop),
        ];
        for outcome in outcomes {
            assert!(format!("{:#}", outcome.unwrap_err()).ends_with("home.toml: it is read-only"));
        }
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
