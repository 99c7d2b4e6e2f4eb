//! `firmware` and `dist`: images in the form that their owners flash.

use std::fmt::{Display, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nightdrive::{Scene, TimeOfDay, Traffic, Weather, board::Board};
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use crate::chips::{self, Format};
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
}

fn start_micros(text: &str) -> Result<u64> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..=31_557_600_000.0).contains(seconds));
    Ok((seconds.context("expected a number of seconds from 0 to 31557600000")? * 1e6).round() as u64)
}

impl Defaults {
    /// Names and values, which are the same for the firmware and, but for `micros`, for the simulator.
    pub fn pairs(&self) -> impl Iterator<Item = (&'static str, String)> {
        fn pair(name: &'static str, value: Option<impl Display>) -> Option<(&'static str, String)> {
            Some((name, value?.to_string()))
        }
        let choices = [pair("scene", self.scene), pair("weather", self.weather), pair("time", self.time)];
        choices
            .into_iter()
            .chain([pair("traffic", self.traffic), pair("seed", self.seed), pair("micros", self.at)])
            .flatten()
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
    let image = build(sh, board, defaults, &root().join("target/firmware").join(board.name))?;
    let (chip, file) = (chips::of(board), image.file.strip_prefix(root())?.display());
    let (flash, ram) = (image.flash_bytes as f64 / 1024.0, image.ram_bytes as f64 / 1024.0);
    let (flash_room, ram_room) = (chip.flash_bytes / 1024, (chip.ram.end - chip.ram.start) / 1024);
    println!("{file}: flash {flash:.1} of {flash_room} KiB, RAM {ram:.1} of {ram_room} KiB before the stack");
    Ok(image)
}

/// Writes `stem.elf`, and `stem.uf2` or `stem.bin`.
pub fn build(sh: &Shell, board: &Board, defaults: &Defaults, stem: &Path) -> Result<Image> {
    // Cargo allows no full stop in a program's name.
    let program = board.name.replace('.', "_");
    package(sh, board, &compile(sh, board, &program)?, Some(defaults), stem)
}

pub fn compile(sh: &Shell, board: &Board, program: &str) -> Result<PathBuf> {
    let chip = chips::of(board);
    setup::need_target(sh, chip.target)?;
    let (_folder, target) = (sh.push_dir(root().join("boards").join(chip.folder)), root().join("target/boards"));
    cmd!(sh, "cargo build --release --bin {program} --target-dir {target}").quiet().run()?;
    Ok(target.join(chip.target).join("release").join(program))
}

pub fn package(sh: &Shell, board: &Board, linked: &Path, defaults: Option<&Defaults>, stem: &Path) -> Result<Image> {
    let (chip, mut bytes) = (chips::of(board), sh.read_binary_file(linked)?);
    if let Some(defaults) = defaults {
        let place = Elf::parse(&bytes)?.place_of("NIGHTDRIVE_DEFAULTS")?;
        let words: Vec<_> = defaults.pairs().map(|(name, value)| format!("{name}={value}")).collect();
        bytes[place.clone()].copy_from_slice(format!("{:1$}", words.join(" "), place.len()).as_bytes());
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
    image::check_header(&flash, chip).with_context(|| format!("{} would not boot", board.name))?;
    ensure!(flash.len() <= chip.flash_bytes, "{} does not fit its flash", board.name);
    ensure!(ram_bytes + STACK_BYTES <= chip.ram.end - chip.ram.start, "{} leaves no room for its stack", board.name);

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
