//! `firmware` and `dist`: images in the form that their owners flash.

use std::fmt::{Display, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nightdrive::{Options, Scene, TimeOfDay, Traffic, Weather, board::Board};
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use crate::chips::{self, Chip, Format};
use crate::image::{self, Elf};
use crate::{root, setup};

/// What must be left for the stack. The firmware tests measure what is really used.
pub const STACK_BYTES: u64 = 7 * 1024;

/// What an image starts with, until its owner chooses otherwise.
#[derive(Clone, Default, clap::Args)]
pub struct Defaults {
    /// drive, classic, overhead, town, city or tour
    #[arg(long)]
    pub scene: Option<Scene>,
    /// The same journey at every power-on
    #[arg(long)]
    pub seed: Option<u32>,
    /// auto, dry or rain
    #[arg(long)]
    pub weather: Option<Weather>,
    /// auto, night, dusk or day
    #[arg(long)]
    pub time: Option<TimeOfDay>,
    /// quiet, normal or rush
    #[arg(long)]
    pub traffic: Option<Traffic>,
    /// Start this far into the journey
    #[arg(long, value_name = "SECONDS", value_parser = start_micros)]
    pub at: Option<u64>,
    /// A town to build in, in place of the usual ones
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
}

fn start_micros(text: &str) -> Result<u64> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..=31_557_600_000.0).contains(seconds));
    Ok((seconds.context("expected a number of seconds from 0 to 31557600000")? * 1e6).round() as u64)
}

impl Defaults {
    /// As the firmware reads them.
    fn words(&self) -> String {
        fn word(name: &str, value: Option<impl Display>) -> String {
            value.map(|value| format!("{name}={value} ")).unwrap_or_default()
        }
        let choices = [word("scene", self.scene), word("weather", self.weather), word("time", self.time)];
        choices.concat() + &[word("traffic", self.traffic), word("seed", self.seed), word("micros", self.at)].concat()
    }

    /// What the firmware should make of them.
    pub fn options(&self) -> Options {
        let mut options = Options::new();
        (options.scene, options.seed) = (self.scene.unwrap_or(options.scene), self.seed.unwrap_or(options.seed));
        (options.weather, options.time) = (self.weather.unwrap_or(options.weather), self.time.unwrap_or(options.time));
        (options.traffic, options.start_micros) = (self.traffic.unwrap_or(options.traffic), self.at.unwrap_or(0));
        options
    }
}

pub struct Image {
    pub elf: PathBuf,
    pub file: PathBuf,
    pub flash_bytes: usize,
    pub ram_bytes: u64,
}

pub fn board(name: &str) -> Result<&'static Board> {
    let names = Board::ALL.iter().map(|board| board.name).collect::<Vec<_>>().join(", ");
    Board::named(name).with_context(|| format!("expected one of: {names}"))
}

/// Builds `board` into `target/firmware`, and says how large it is.
pub fn release(sh: &Shell, board: &Board, defaults: &Defaults) -> Result<Image> {
    eprintln!("Building {}", board.name);
    let image = build(sh, board, defaults, &root().join("target/firmware").join(board.name))?;
    let (chip, file) = (chips::of(board), image.file.strip_prefix(root())?.display());
    let (flash, ram) = (image.flash_bytes as f64 / 1024.0, image.ram_bytes as f64 / 1024.0);
    let (flash_room, ram_room) = (chip.flash_bytes / 1024, (chip.ram.end - chip.ram.start) / 1024);
    println!("{file}: flash {flash:.1} of {flash_room} KiB, RAM {ram:.1} of {ram_room} KiB before the stack");
    Ok(image)
}

/// Writes `stem.elf`, and `stem.uf2` or `stem.bin`.
pub fn build(sh: &Shell, board: &Board, defaults: &Defaults, stem: &Path) -> Result<Image> {
    let chip = chips::of(board);
    // Cargo allows no full stop in a program's name.
    let program = board.name.replace('.', "_");
    let _map =
        defaults.map.as_ref().map(|map| anyhow::Ok(sh.push_env("NIGHTDRIVE_MAP", map_source(sh, map)?))).transpose()?;
    package(sh, chip, &compile(sh, chip, chip.folder, &program)?, Some(defaults), stem)
}

/// Has the simulator check a map and turn it into Rust, and returns the file that holds that.
fn map_source(sh: &Shell, map: &Path) -> Result<PathBuf> {
    let (map, manifest) = (std::path::absolute(map)?, root().join("sim-host/Cargo.toml"));
    let simulator = cmd!(sh, "cargo run --quiet --no-default-features --manifest-path {manifest} -- map --rust {map}");
    let (source, file) =
        (simulator.read().context("the map cannot be built in")?, root().join("target/firmware/map.rs"));
    sh.write_file(&file, format!("Some({source})"))?;
    Ok(file)
}

/// The program in `boards/baseline`, which needs all of an RP2040's RAM for its framebuffer.
pub fn build_baseline(sh: &Shell, stem: &Path) -> Result<Image> {
    let chip = &Chip { ram: 0x2000_0000..0x2004_0000, ..*chips::of(&Board::PICO_DISPLAY_2) };
    package(sh, chip, &compile(sh, chip, "baseline", "baseline")?, None, stem)
}

fn compile(sh: &Shell, chip: &Chip, folder: &str, program: &str) -> Result<PathBuf> {
    setup::need_target(sh, chip.target)?;
    let (_folder, target) = (sh.push_dir(root().join("boards").join(folder)), root().join("target/boards"));
    cmd!(sh, "cargo build --quiet --release --bin {program} --target-dir {target}").quiet().run()?;
    Ok(target.join(chip.target).join("release").join(program))
}

fn package(sh: &Shell, chip: &Chip, linked: &Path, defaults: Option<&Defaults>, stem: &Path) -> Result<Image> {
    let mut bytes = sh.read_binary_file(linked)?;
    if let Some(defaults) = defaults {
        let place = Elf::parse(&bytes)?.place_of("NIGHTDRIVE_DEFAULTS")?;
        bytes[place.clone()].copy_from_slice(format!("{:1$}", defaults.words(), place.len()).as_bytes());
    }
    let (elf, parsed) = (stem.with_added_extension("elf"), Elf::parse(&bytes)?);
    sh.write_file(&elf, &bytes)?;

    let flash = match chip.format {
        Format::Esp { name, .. } => {
            let (espflash, scratch) = (setup::need_espflash(sh)?, sh.create_temp_dir()?);
            let merged = scratch.path().join("merged.bin");
            let options = ["--skip-update-check", "save-image", "--merge", "--skip-padding", "--flash-size", "4mb"];
            cmd!(sh, "{espflash} {options...} --chip {name} {elf} {merged}").quiet().ignore_stdout().run()?;
            sh.read_binary_file(merged)?
        }
        _ => parsed.flash()?,
    };
    let ram_bytes = parsed.static_ram_bytes(chip);
    image::check_header(&flash, chip).with_context(|| format!("the {} would not boot it", chip.name))?;
    ensure!(flash.len() <= chip.flash_bytes, "the image, of {} bytes, does not fit the flash", flash.len());
    ensure!(
        ram_bytes + STACK_BYTES <= chip.ram.end - chip.ram.start,
        "statics of {ram_bytes} bytes leave no room for the stack"
    );

    let (extension, contents) = match chip.format {
        Format::Uf2 { family } => ("uf2", &image::uf2(&flash, family)),
        _ => ("bin", &flash),
    };
    let file = stem.with_added_extension(extension);
    sh.write_file(&file, contents)?;
    Ok(Image { elf, file, flash_bytes: flash.len(), ram_bytes })
}

/// Gathers every image, with checksums and instructions, in `target/dist`.
pub fn dist(sh: &Shell) -> Result<()> {
    let (folder, mut sums) = (root().join("target/dist"), String::new());
    let images: Vec<_> =
        Board::ALL.iter().map(|board| release(sh, board, &Defaults::default())).collect::<Result<_>>()?;
    sh.remove_path(&folder)?;
    sh.create_dir(&folder)?;
    let papers = ["docs/boards.md", "LICENSE-MIT", "LICENSE-APACHE"].map(|name| root().join(name));
    for file in images.into_iter().map(|image| image.file).chain(papers) {
        let name = file.file_name().unwrap_or_default();
        writeln!(sums, "{:x}  {}", Sha256::digest(sh.read_binary_file(&file)?), name.display())?;
        sh.copy_file(&file, &folder)?;
    }
    sh.write_file(folder.join("SHA256SUMS"), sums)?;
    println!("target/dist holds every image, and SHA256SUMS");
    Ok(())
}
