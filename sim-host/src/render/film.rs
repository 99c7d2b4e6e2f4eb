//! A journey as a run of frames, for any format to write.

use std::time::Duration;

use anyhow::Result;
use embedded_graphics::geometry::Size;
use nightdrive::{Memory, Options};
use nightdrive_host::{Depth, Picture};
use nightdrive_options::values::micros;

use crate::journey::Journey;
use crate::output::progress;
use crate::{interrupt, player};

/// Moves a journey to a time in microseconds, and paints it if given a picture. An earlier time starts it again.
type Projector = Box<dyn FnMut(u64, Option<&mut Picture>)>;

/// A run of frames that can be played again and again, so that none has to be kept.
pub struct Film {
    projector: Projector,
    picture: Picture,
    pub size: Size,
    pub fps: u32,
    pub micros: u64,
}

impl Film {
    pub fn new<M: Memory + 'static>(
        journey: &Journey,
        options: Options,
        depth: Depth,
        fps: u32,
        length: Duration,
    ) -> Result<Self> {
        let screen = journey.screen();
        let mut engine = player::start::<M>(journey, options)?;
        let mut reached = 0;
        let projector = move |micros, picture: Option<&mut Picture>| {
            if micros < std::mem::replace(&mut reached, micros) {
                engine.start(screen, options);
            }
            engine.advance_to(micros);
            if let Some(picture) = picture {
                picture.paint(&engine.frame());
            }
        };
        let picture = Picture::new(depth);
        Ok(Self { projector: Box::new(projector), picture, size: screen.size(), fps, micros: micros(length) })
    }

    /// When each frame is shown, with a progress bar.
    fn times(&self) -> impl Iterator<Item = u64> + use<> {
        let fps = u64::from(self.fps);
        let frames = (self.micros * fps).div_ceil(1_000_000);
        progress(frames).wrap_iter(0..frames).map(move |frame| frame * 1_000_000 / fps)
    }

    pub fn play(&mut self, mut viewer: impl FnMut(&Picture) -> Result<()>) -> Result<()> {
        self.times().try_for_each(|micros| {
            interrupt::check()?;
            (self.projector)(micros, Some(&mut self.picture));
            viewer(&self.picture)
        })
    }

    /// The picture at the very end.
    pub fn last_frame(&mut self) -> Result<&Picture> {
        self.times().try_for_each(|micros| interrupt::check().map(|()| (self.projector)(micros, None)))?;
        (self.projector)(self.micros, Some(&mut self.picture));
        Ok(&self.picture)
    }
}
