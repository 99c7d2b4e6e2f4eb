//! `render`: pictures and films.

mod film;
mod gif;
mod mp4;
mod palette;
mod seam;
mod y4m;

use std::io::Write;
use std::{path::Path, time::Duration};

use anyhow::{Result, bail, ensure};
use embedded_graphics::geometry::Size;
use nightdrive::{Memory, Options};
use nightdrive_host::{Depth, Rgb};
use nightdrive_options::values::micros;

use self::film::Film;
use self::y4m::Matrix;
use crate::cli::RenderArgs;
use crate::music::Soundtrack;
use crate::output::{is_standard_output, refuse_a_terminal, write_file};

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
pub fn run<M: Memory + 'static>(arguments: &RenderArgs) -> Result<()> {
    let RenderArgs { output: path, journey, .. } = arguments;
    let format = Format::of(path)?;
    refuse_a_terminal(path)?;
    let options = journey.options_over(Options::new());
    let fps = arguments.fps.unwrap_or(if format == Format::Gif { gif::USUAL_FPS } else { USUAL_FPS });
    let length = arguments.seconds.unwrap_or(if format == Format::Png { Duration::ZERO } else { USUAL_LENGTH });
    ensure!(micros(length) > 0 || format == Format::Png, "a film needs --seconds above 0");
    // A GIF's palette is fitted to RGB565, whose dither also hides the palette's steps.
    let depth = if format == Format::Gif { Depth::Panel } else { journey.depth() };
    let film = Film::new::<M>(journey, options, depth, fps, length)?;
    let matrix = Matrix::assumed_for(film.size);
    match format {
        Format::Gif => gif::check_rate(fps)?,
        Format::Mp4 => mp4::find_ffmpeg()?,
        Format::Png | Format::Y4m => {}
    }
    // Finding the join takes a while, so it waits until the output is known to open.
    let is_a_loop = format != Format::Png && arguments.looped.unwrap_or(format == Format::Gif);
    let cut = || if is_a_loop { film.with_its_ends_joined::<M>(journey) } else { Ok(film) };
    match format {
        Format::Png => write_file(path, |file| {
            let mut film = cut()?;
            write_png(film.size, film.last_frame()?.pixels(), file)
        }),
        Format::Gif => write_file(path, |file| gif::write(&mut cut()?, file)),
        Format::Mp4 => mp4::write(path, Soundtrack::new::<M>(journey, options)?, cut),
        Format::Y4m => write_file(path, |file| y4m::write(&mut cut()?, matrix, file)),
    }
}

pub fn write_png(size: Size, pixels: &[Rgb], file: impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(file, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    Ok(writer.finish()?)
}
