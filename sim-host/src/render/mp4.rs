//! A film with its sound, encoded by the user's ffmpeg so that browsers and phones play it.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};
use nightdrive::sound::Stereo;

use super::film::Film;
use super::y4m::{self, Matrix};
use crate::interrupt;
use crate::music::Soundtrack;
use crate::output::{folder_of, write_by_program};

const HOW_TO_GET_IT: &str = "an MP4 needs ffmpeg, which is not on the PATH. Install it with `sudo apt install ffmpeg`, \
    `brew install ffmpeg` or `winget install ffmpeg`, or from https://ffmpeg.org. A .y4m or .gif needs nothing";

/// Y4M cannot name its colours, and newer ffmpeg converts frames that are not tagged first as if they were
/// BT.601. 4:2:0 needs an even width and height, so an odd one gains a black line.
const PICTURE: &str = "-vf setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709,\
    pad=ceil(iw/2)*2:ceil(ih/2)*2,setsar=1 -sws_flags area+accurate_rnd -pix_fmt yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";
/// The third mode of adaptive quantisation spends more bits on dark areas, where gradients would band.
const CODECS: &str = "-c:v libx264 -preset fast -crf 17 -aq-mode 3 -c:a aac -b:a 256k -movflags +faststart";

/// Fails at once if there is no ffmpeg.
pub fn find_ffmpeg() -> Result<()> {
    match Command::new("ffmpeg").arg("-version").output() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(HOW_TO_GET_IT),
        outcome => outcome.map(drop).context("cannot run ffmpeg"),
    }
}

/// Writes the film that `cut` gives. ffmpeg is never given `path`, which it could take for an option or an address.
pub fn write(path: &Path, soundtrack: Soundtrack, cut: impl FnOnce() -> Result<Film>) -> Result<()> {
    write_by_program(path, |draft| {
        let film = &mut cut()?;
        // The temporary folder may be in RAM, and a long film's sound is large.
        let mut sound = BufWriter::new(tempfile::tempfile_in(folder_of(path)).or_else(|_| tempfile::tempfile())?);
        soundtrack.play(&mut Stereo::new(), &film.splice, |pair| {
            Ok(sound.write_all(pair.map(i16::to_le_bytes).as_flattened())?)
        })?;
        sound.rewind()?;
        encode(film, sound.into_inner()?, draft)
    })
}

/// The sound and the log have no names to leave behind, so ffmpeg has them in place of its standard output and error.
fn encode(film: &mut Film, sound: File, draft: &Path) -> Result<()> {
    let mut log = tempfile::tempfile()?;
    let inputs = format!("-v error -f yuv4mpegpipe -i - -f s16le -ar {} -ac 2 -i pipe:1", Stereo::SAMPLE_RATE);
    let mut ffmpeg = Command::new("ffmpeg")
        .args([&inputs, PICTURE, CODECS, "-f mp4 -y"].into_iter().flat_map(str::split_whitespace))
        .arg(std::path::absolute(draft)?)
        .stdin(Stdio::piped())
        .stdout(sound)
        .stderr(log.try_clone()?)
        .spawn()
        .context("cannot run ffmpeg")?;
    let pipe = ffmpeg.stdin.take().expect("it was asked for above");
    let fed = y4m::write(film, Matrix::BT709, pipe);
    if interrupt::check().is_err() {
        ffmpeg.kill()?;
    }
    let status = ffmpeg.wait()?;

    interrupt::check()?;
    log.rewind()?;
    ensure!(status.success(), "ffmpeg failed ({status}): {}", io::read_to_string(log).unwrap_or_default().trim());
    // As text, so that a pipe which ffmpeg closed is not taken for a reader that has seen enough.
    fed.map_err(|error| anyhow!("ffmpeg did not take the whole film: {error}"))?;
    ensure!(draft.metadata()?.len() > 0, "ffmpeg made no film");
    Ok(())
}
