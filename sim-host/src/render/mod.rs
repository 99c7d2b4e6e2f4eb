//! `render`: pictures and films.

mod gif;
mod mp4;
mod palette;
mod y4m;

use std::io::Write;
use std::{path::Path, time::Duration};

use anyhow::{Result, bail, ensure};
use embedded_graphics::geometry::{OriginDimensions, Size};
use nightdrive::{Memory, Options};
use nightdrive_host::{Depth, Picture};
use nightdrive_options::values::micros;

use self::y4m::Matrix;
use crate::cli::Render;
use crate::music::Soundtrack;
use crate::output::{is_standard_output, progress, refuse_a_terminal, write_by_program, write_file};
use crate::{interrupt, player};

const USUAL_LENGTH: Duration = Duration::from_secs(6);
const USUAL_FPS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Gif,
    Mp4,
    Y4m,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Self::Png,
            Some("gif") => Self::Gif,
            Some("mp4") => Self::Mp4,
            Some("y4m") => Self::Y4m,
            _ if is_standard_output(path) => Self::Y4m,
            _ => bail!("cannot write {}: the name must end in .png, .gif, .mp4 or .y4m", path.display()),
        })
    }
}

/// Everything that can be wrong with the input is found before the output is opened.
pub fn run<M: Memory + 'static>(arguments: &Render) -> Result<()> {
    let Render { output: path, journey, .. } = arguments;
    let format = Format::of(path)?;
    refuse_a_terminal(path)?;
    let options = journey.options_over(Options::new());
    let mut film = Film::new::<M>(arguments, options, format)?;
    let matrix = Matrix::assumed_for(film.size);
    match format {
        Format::Png => write_file(path, |file| write_png(film.last_frame()?, file)),
        Format::Gif => {
            gif::check_rate(film.fps)?;
            write_file(path, |file| gif::write(&mut film, file))
        }
        Format::Mp4 => {
            mp4::find_ffmpeg()?;
            let soundtrack = Soundtrack::new::<M>(journey, options)?;
            write_by_program(path, |folder| mp4::encode(&mut film, soundtrack, folder))
        }
        Format::Y4m => write_file(path, |file| y4m::write(&mut film, matrix, file)),
    }
}

pub fn write_png(picture: &Picture, file: impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(file, picture.size().width, picture.size().height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels().as_flattened())?;
    Ok(writer.finish()?)
}

/// Moves a journey to a time in microseconds, and paints it if given a picture. An earlier time starts it again.
type Projector = Box<dyn FnMut(u64, Option<&mut Picture>)>;

/// A run of frames that can be played again and again, so that none has to be kept.
struct Film {
    projector: Projector,
    picture: Picture,
    size: Size,
    fps: u32,
    micros: u64,
}

impl Film {
    fn new<M: Memory + 'static>(arguments: &Render, options: Options, format: Format) -> Result<Self> {
        let fps = arguments.fps.unwrap_or(if format == Format::Gif { gif::USUAL_FPS } else { USUAL_FPS });
        let length =
            micros(arguments.seconds.unwrap_or(if format == Format::Png { Duration::ZERO } else { USUAL_LENGTH }));
        ensure!(length > 0 || format == Format::Png, "a film needs --seconds above 0");

        let screen = arguments.journey.screen();
        let mut engine = player::start::<M>(&arguments.journey, options)?;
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
        // A GIF's palette is fitted to RGB565, whose dither also hides the palette's steps.
        let depth = if format == Format::Gif { Depth::Panel } else { arguments.journey.depth() };
        let picture = Picture::new(depth);
        Ok(Self { projector: Box::new(projector), picture, size: screen.size(), fps, micros: length })
    }

    /// When each frame is shown, with a progress bar.
    fn times(&self) -> impl Iterator<Item = u64> + use<> {
        let fps = u64::from(self.fps);
        let frames = (self.micros * fps).div_ceil(1_000_000);
        progress(frames).wrap_iter(0..frames).map(move |frame| frame * 1_000_000 / fps)
    }

    fn play(&mut self, mut viewer: impl FnMut(&Picture) -> Result<()>) -> Result<()> {
        self.times().try_for_each(|micros| {
            interrupt::check()?;
            (self.projector)(micros, Some(&mut self.picture));
            viewer(&self.picture)
        })
    }

    /// The picture at the very end.
    fn last_frame(&mut self) -> Result<&Picture> {
        self.times().try_for_each(|micros| interrupt::check().map(|()| (self.projector)(micros, None)))?;
        (self.projector)(self.micros, Some(&mut self.picture));
        Ok(&self.picture)
    }
}
