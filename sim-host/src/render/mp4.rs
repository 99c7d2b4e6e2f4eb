//! A film with its sound, encoded by the user's ffmpeg so that browsers and phones play it.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, atomic::AtomicBool, atomic::Ordering};

use anyhow::{Context, Result, bail, ensure};
use nightdrive::sound::SAMPLE_RATE;
use signal_hook::consts::TERM_SIGNALS;

use super::Film;
use super::y4m::{self, Matrix};
use crate::music::Soundtrack;

const HOW_TO_GET_IT: &str = "an MP4 needs ffmpeg, which is not on the PATH. Install it with `sudo apt install ffmpeg`, \
    `brew install ffmpeg` or `winget install ffmpeg`, or from https://ffmpeg.org. A .y4m or .gif needs nothing";

// ffmpeg works in a folder of its own under these names, so it never reads the user's as an option or an address.
const SOUND: &str = "sound.raw";
const FILM: &str = "film.mp4";
const LOG: &str = "log.txt";

/// 4:2:0 needs an even width and height, so an odd one gains a black line.
const PICTURE: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,setsar=1 -sws_flags area+accurate_rnd -pix_fmt yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";
/// The third mode of adaptive quantisation spends more bits on dark areas, where gradients would band.
const CODECS: &str = "-c:v libx264 -preset fast -crf 17 -aq-mode 3 -c:a aac -ar 44100 -b:a 128k -movflags +faststart";

/// Fails at once if there is no ffmpeg.
pub fn find_ffmpeg() -> Result<()> {
    match Command::new("ffmpeg").arg("-version").output() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(HOW_TO_GET_IT),
        outcome => outcome.map(drop).context("cannot run ffmpeg"),
    }
}

/// Encodes in a folder inside `scratch`, which is removed however this ends, and then copies the film to `file`.
pub fn write(film: &mut Film, soundtrack: Soundtrack, scratch: &Path, mut file: impl Write) -> Result<()> {
    let stopped = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, stopped.clone())?;
    }
    let folder = tempfile::Builder::new().prefix(".nightdrive-").tempdir_in(scratch)?;
    let path = |name: &str| folder.path().join(name);

    let mut sound = BufWriter::new(Stoppable { inner: File::create(path(SOUND))?, stopped: &stopped });
    soundtrack.play(film.micros, |sample| Ok(sound.write_all(&sample.to_le_bytes())?))?;
    sound.flush()?;
    drop(sound);

    let inputs = format!("-v error -f yuv4mpegpipe -i - -f s16le -ar {SAMPLE_RATE} -ac 1 -i {SOUND}");
    let mut ffmpeg = Command::new("ffmpeg")
        .args([&inputs, PICTURE, CODECS, FILM].into_iter().flat_map(str::split_whitespace))
        .current_dir(folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(File::create(path(LOG))?)
        .spawn()
        .context("cannot run ffmpeg")?;
    let pipe = ffmpeg.stdin.take().expect("it was asked for above");
    let fed = y4m::write(film, Matrix::BT709, Stoppable { inner: pipe, stopped: &stopped });
    let status = ffmpeg.wait()?;

    ensure!(!stopped.load(Ordering::Relaxed), "interrupted");
    let log = fs::read(path(LOG))?;
    ensure!(status.success(), "ffmpeg failed ({status}): {}", String::from_utf8_lossy(&log).trim());
    if let Err(error) = fed {
        // As text, so that a pipe which ffmpeg closed is not taken for a reader that has seen enough.
        bail!("ffmpeg did not take the whole film: {error}");
    }
    io::copy(&mut File::open(path(FILM)).context("ffmpeg made no film")?, &mut file)?;
    Ok(())
}

/// A writer that fails after Ctrl+C, so that the work unwinds and tidies up.
struct Stoppable<'a, W> {
    inner: W,
    stopped: &'a AtomicBool,
}

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.stopped.load(Ordering::Relaxed) {
            Err(io::Error::other("interrupted"))
        } else {
            self.inner.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
