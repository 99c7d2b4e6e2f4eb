//! `sheets`: contact sheets of what an owner gets, to be looked at.

use std::fs::File;
use std::io::BufWriter;

use anyhow::Result;
use embedded_graphics::geometry::{OriginDimensions, Size};
use nightdrive::ornament::default_options;
use nightdrive::{Engine, Options, Screen};
use nightdrive_boards::Board;
use nightdrive_host::{Depth, Heap, Picture};
use xshell::Shell;

const STILLS: u64 = 48;
const SECOND: u64 = 1_000_000;
const WEEK: u64 = 7 * 24 * 3600 * SECOND;
const OPENING: u64 = 600 * SECOND;
const COLUMNS: usize = 8;
/// A sheet of large pictures has fewer columns.
const WIDEST: usize = 2600;
/// Between pictures, in pixels and as a level of grey.
const GAP: (u32, u8) = (4, 50);
/// One board for each shape and kind of panel.
const BOARDS: [&str; 7] =
    ["pico-display-2", "pico-display", "pico-lcd-1.3", "rp2040-lcd-1.28", "pico-st7735", "pico-st7796", "pico-ssd1306"];

#[derive(clap::Args)]
pub struct Request {
    /// The journey
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

pub fn run(sh: &Shell, request: &Request) -> Result<()> {
    let folder = sh.create_dir("target/sheets")?;
    let write = |name: &str, pictures: Vec<Picture>| {
        let path = folder.join(format!("{name}.png"));
        println!("{}", path.display());
        write_sheet(&pictures, File::create(path)?)
    };
    let mut options = default_options();
    options.seed = request.seed;
    // The odd seconds keep the stills from falling in step with the day.
    let week = (0..STILLS).map(|still| {
        let mut later = options;
        later.start_micros = still * (WEEK / STILLS - 277 * SECOND);
        later
    });
    let screens = BOARDS.map(|name| Board::ready_made(name).expect("it is listed").screen());
    let stills = |screen: Screen, count: usize| week.clone().take(count).map(|it| still(screen, it)).collect();

    write("week", stills(screens[0], STILLS as usize))?;
    let (opening, cuts) = opening(screens[0], options);
    write("opening", opening)?;
    write("cuts", cuts)?;
    for (name, screen) in BOARDS.into_iter().zip(screens).skip(1) {
        write(name, stills(screen, 3 * COLUMNS))?;
    }
    write("monitor", stills(Screen::new(960, 540)?, 6))
}

fn started(screen: Screen, options: Options) -> Box<Engine<Heap>> {
    let mut engine = Box::new(Engine::new());
    engine.start(screen, options);
    engine
}

fn picture_at(engine: &mut Engine<Heap>, micros: u64) -> Picture {
    engine.advance_to(micros);
    let mut picture = Picture::new(Depth::Panel);
    picture.paint(&engine.frame());
    picture
}

/// A few seconds on, when a long exposure has its trails.
fn still(screen: Screen, options: Options) -> Picture {
    picture_at(&mut started(screen, options), 3 * SECOND)
}

/// Stills from the first ten minutes, and a row for each change of view in them.
fn opening(screen: Screen, options: Options) -> (Vec<Picture>, Vec<Picture>) {
    const STEP: u64 = SECOND / 4;
    let brightness = |picture: &Picture| picture.pixels().as_flattened().iter().copied().max().unwrap_or(0);
    let (mut engine, mut stills, mut cuts, mut latest) = (started(screen, options), Vec::new(), Vec::new(), Vec::new());
    for micros in (0..OPENING).step_by(STEP as usize) {
        latest.push(picture_at(&mut engine, micros));
        if micros % (OPENING / STILLS) == 0 {
            stills.extend(latest.last().cloned());
        }
        // The picture dips to black between two views.
        if latest.len() == COLUMNS && brightness(&latest[COLUMNS / 2]) < 32 {
            cuts.append(&mut latest);
        } else if latest.len() == COLUMNS {
            latest.remove(0);
        }
    }
    (stills, cuts)
}

fn write_sheet(pictures: &[Picture], file: File) -> Result<()> {
    let size = pictures.first().map_or(Size::zero(), Picture::size);
    let [across, down] = [size.width, size.height].map(|side| (side + GAP.0) as usize);
    let columns = COLUMNS.min(WIDEST / across);
    let (width, height) = (across * columns, down * pictures.len().div_ceil(columns).max(1));
    let mut sheet = vec![[GAP.1; 3]; width * height];
    for (index, picture) in pictures.iter().enumerate() {
        let corner = index / columns * down * width + index % columns * across;
        for (row, pixels) in picture.pixels().chunks(size.width as usize).enumerate() {
            sheet[corner + row * width..][..pixels.len()].copy_from_slice(pixels);
        }
    }
    let mut encoder = png::Encoder::new(BufWriter::new(file), width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(sheet.as_flattened())?)
}
