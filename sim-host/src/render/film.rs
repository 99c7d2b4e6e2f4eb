//! A journey as a run of frames, for any format to write.

use std::time::Duration;

use anyhow::Result;
use embedded_graphics::geometry::Size;
use nightdrive::{Engine, Memory, Options, Screen};
use nightdrive_host::{Depth, Picture, Rgb};
use nightdrive_options::values::micros;
use rayon::prelude::*;

use super::seam;
use crate::journey::Journey;
use crate::output::progress;
use crate::splice::Splice;
use crate::{interrupt, player};

/// An interrupt is looked for after each such stretch of the journey.
const STRIDE_MICROS: usize = 100_000;

/// An [`Engine`] with its choice of pools forgotten.
trait AnyEngine {
    fn start(&mut self, screen: Screen, options: Options);
    fn advance_to(&mut self, micros: u64);
    fn paint(&mut self, picture: &mut Picture);
}

impl<M: Memory> AnyEngine for Engine<M> {
    fn start(&mut self, screen: Screen, options: Options) {
        self.start(screen, options);
    }

    fn advance_to(&mut self, micros: u64) {
        self.advance_to(micros);
    }

    fn paint(&mut self, picture: &mut Picture) {
        picture.paint(&self.frame());
    }
}

/// Shows any moment of a journey.
pub struct Projector {
    engine: Box<dyn AnyEngine>,
    screen: Screen,
    options: Options,
    reached: u64,
}

impl Projector {
    pub fn show(&mut self, micros: u64, picture: &mut Picture) -> Result<()> {
        self.advance_to(micros)?;
        self.engine.paint(picture);
        Ok(())
    }

    /// An earlier time than the last starts the journey again.
    fn advance_to(&mut self, micros: u64) -> Result<()> {
        if micros < self.reached {
            self.rewind();
        }
        for micros in (self.reached..micros).step_by(STRIDE_MICROS).chain([micros]) {
            interrupt::check()?;
            self.engine.advance_to(micros);
        }
        self.reached = micros;
        Ok(())
    }

    fn rewind(&mut self) {
        self.engine.start(self.screen, self.options);
        self.reached = 0;
    }
}

/// A run of frames that can be played again and again, so that none has to be kept.
pub struct Film {
    projector: Projector,
    picture: Picture,
    /// In a loop, what its end dissolves into.
    beginning: Option<(Projector, Picture)>,
    pub size: Size,
    pub fps: u32,
    pub splice: Splice,
}

impl Film {
    pub fn new<M: Memory + 'static>(
        journey: &Journey,
        options: Options,
        depth: Depth,
        fps: u32,
        length: Duration,
    ) -> Result<Self> {
        let screen = journey.screen_for_a_film();
        let projector =
            Projector { engine: player::start_on::<M>(screen, journey, options)?, screen, options, reached: 0 };
        let splice = Splice::straight(micros(length));
        Ok(Self { projector, picture: Picture::new(depth), beginning: None, size: screen.size(), fps, splice })
    }

    /// Makes it end where it begins, after a whole number of frames.
    pub fn with_its_ends_joined<M: Memory + 'static>(mut self, journey: &Journey) -> Result<Self> {
        let Projector { screen, options, .. } = self.projector;
        let mut engine = Box::new(Engine::<M>::new());
        player::equip(&mut engine, journey)?;
        let mut second = Projector { engine, screen: seam::thumbnail_of(screen), options, reached: 0 };
        second.rewind();
        self.splice = seam::find(self.time_of(self.frames()), &mut second)?;
        second.screen = screen;
        second.rewind();
        self.beginning = Some((second, self.picture.clone()));
        Ok(self)
    }

    fn frames(&self) -> u64 {
        (self.splice.length * u64::from(self.fps)).div_ceil(1_000_000)
    }

    fn time_of(&self, frame: u64) -> u64 {
        frame * 1_000_000 / u64::from(self.fps)
    }

    /// Gives `viewer` each frame's pixels, row by row.
    pub fn play(&mut self, mut viewer: impl FnMut(&[Rgb]) -> Result<()>) -> Result<()> {
        let mut blended = Vec::new();
        progress(self.frames()).wrap_iter(0..self.frames()).try_for_each(|frame| {
            let (micros, splice) = (self.time_of(frame), &self.splice);
            self.projector.show(splice.journey_micros(splice.lead() + micros), &mut self.picture)?;
            let left = splice.length - micros;
            let Some((projector, picture)) = self.beginning.as_mut().filter(|_| left < splice.dissolve) else {
                return viewer(self.picture.pixels());
            };
            projector.show(splice.journey_micros(splice.lead().saturating_sub(left)), picture)?;
            let share = splice.share_of_the_beginning(left);
            let blend = if projector.screen.is_one_bit() { speckle } else { mix_light };
            let pairs = self.picture.pixels().par_iter().zip(picture.pixels()).enumerate();
            pairs.map(|(index, (&end, &start))| blend(end, start, share, index)).collect_into_vec(&mut blended);
            viewer(&blended)
        })
    }

    /// The picture at the very end.
    pub fn last_frame(&mut self) -> Result<&Picture> {
        for frame in progress(self.frames()).wrap_iter(0..self.frames()) {
            self.projector.advance_to(self.time_of(frame))?;
        }
        self.projector.show(self.splice.length, &mut self.picture)?;
        Ok(&self.picture)
    }
}

/// Light is about the square of a level. Mixing the levels themselves would dim the picture halfway through.
fn mix_light(from: Rgb, to: Rgb, share: f32, _: usize) -> Rgb {
    let light = |level: u8| f32::from(level) * f32::from(level);
    [0, 1, 2].map(|channel| ((light(from[channel]) * (1.0 - share) + light(to[channel]) * share).sqrt() + 0.5) as u8)
}

/// With no greys, each pixel changes over at a time of its own. Steps of the golden ratio spread those evenly.
fn speckle(from: Rgb, to: Rgb, share: f32, index: usize) -> Rgb {
    if (index as u32).wrapping_mul(0x9e37_79b9) < (share * u32::MAX as f32) as u32 { to } else { from }
}
