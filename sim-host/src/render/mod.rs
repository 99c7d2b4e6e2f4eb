//! `render`: pictures and films, with exactly the pixels that a panel is sent.

mod gif;
mod palette;
mod y4m;

use std::{io::Write, time::Duration};

use anyhow::{Result, bail, ensure};
use embedded_graphics::geometry::Size;
use nightdrive::{Engine, Memory, Options};

use crate::cli::Render;
use crate::journey::micros;
use crate::output::{progress, write_file};
use crate::picture::Picture;
use crate::player;

const USUAL_LENGTH: Duration = Duration::from_secs(6);
const USUAL_FPS: u32 = 30;

pub fn run<M: Memory>(arguments: &Render) -> Result<()> {
    let path = &arguments.output;
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => write_file(path, |file| still::<M>(arguments, file)),
        Some("gif") => write_file(path, |file| gif::write(&Film::new::<M>(arguments, gif::USUAL_FPS)?, file)),
        Some("y4m") => write_file(path, |file| y4m::write(&Film::new::<M>(arguments, USUAL_FPS)?, file)),
        _ => bail!("cannot write {}: the name must end in .png, .gif or .y4m", path.display()),
    }
}

fn start<M: Memory>(arguments: &Render) -> Result<(Box<Engine<M>>, Picture)> {
    let journey = &arguments.journey;
    Ok((
        player::start(journey, journey.options_over(Options::new()))?,
        Picture::new(journey.screen(), arguments.band_rows),
    ))
}

fn still<M: Memory>(arguments: &Render, file: impl Write) -> Result<()> {
    let (mut player, mut picture) = start::<M>(arguments)?;
    let end = micros(arguments.seconds.unwrap_or_default());
    let step = 1_000_000 / u64::from(arguments.fps.unwrap_or(USUAL_FPS));
    for index in progress(end / step).wrap_iter(0..end / step) {
        player.advance_to(index * step);
    }
    player.advance_to(end);
    picture.paint(&player.frame());
    picture.write_png(file)
}

/// Takes each frame of a film in turn.
type Viewer<'a> = &'a mut dyn FnMut(&Picture) -> Result<()>;

/// A run of frames that can be played again and again, so that none has to be kept.
struct Film<'a> {
    arguments: &'a Render,
    fps: u32,
    frames: u64,
    projector: fn(&Self, Viewer<'_>) -> Result<()>,
}

impl<'a> Film<'a> {
    fn new<M: Memory>(arguments: &'a Render, usual_fps: u32) -> Result<Self> {
        let fps = arguments.fps.unwrap_or(usual_fps);
        let frames = (micros(arguments.seconds.unwrap_or(USUAL_LENGTH)) * u64::from(fps)).div_ceil(1_000_000);
        ensure!(frames > 0, "a film needs --seconds above 0");
        Ok(Self { arguments, fps, frames, projector: Self::project::<M> })
    }

    fn size(&self) -> Size {
        self.arguments.journey.screen().size()
    }

    fn play(&self, mut viewer: impl FnMut(&Picture) -> Result<()>) -> Result<()> {
        (self.projector)(self, &mut viewer)
    }

    fn project<M: Memory>(&self, viewer: Viewer<'_>) -> Result<()> {
        let (mut player, mut picture) = start::<M>(self.arguments)?;
        progress(self.frames).wrap_iter(0..self.frames).try_for_each(|index| {
            player.advance_to(index * 1_000_000 / u64::from(self.fps));
            picture.paint(&player.frame());
            viewer(&picture)
        })
    }
}
