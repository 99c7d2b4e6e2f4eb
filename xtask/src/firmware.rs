//! `firmware` and `dist`: images in the form that their owners flash.
//!
//! A board and its options are patched into their chip's program, so only the first image takes compiling.

use std::fmt::Write;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use nightdrive::Options;
use nightdrive_boards::{Board, Chip, READY_MADE, Template};
use nightdrive_maps::{MOST_MAP_BYTES, Town};
use nightdrive_options::Choices;
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use crate::elf::Elf;
use crate::{root, setup};

/// What must be left for the first core's stack. The firmware tests measure what is really used.
pub const STACK_BYTES: u64 = 11 * 1024;

#[derive(clap::Args)]
#[command(mut_args = for_an_image)]
pub struct Request {
    /// A name from `cargo xtask run boards` [default: all of them]
    #[arg(value_name = "BOARD", conflicts_with = "board")]
    name: Option<PathBuf>,
    /// A board file, or a name
    #[arg(long, value_name = "FILE.toml")]
    board: Option<PathBuf>,
    /// The processor's clock: 200 or 125 on the RP2040, and 150 or 125 on the RP2350
    #[arg(long, value_name = "MHZ")]
    cpu_mhz: Option<u16>,
    #[command(flatten)]
    contents: Contents,
}

/// What an owner puts in an image.
#[derive(Default, clap::Args)]
pub struct Contents {
    /// A town to build in, in place of the usual ones
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    #[command(flatten)]
    pub choices: Choices,
}

/// Leaves what an image refuses out of the help of a task that takes [`Contents`].
pub fn for_an_image(option: clap::Arg) -> clap::Arg {
    let is_refused = ["clock", "date", "detail"].contains(&option.get_id().as_str());
    option.hide(is_refused)
}

/// A chip's program, with no board in it yet.
pub struct Program {
    chip: Chip,
    pub elf: Vec<u8>,
    pub flash: Vec<u8>,
    /// All that is not left for the first core's stack.
    pub ram_bytes: u64,
}

/// A program with a board in it.
pub struct Image {
    pub elf: PathBuf,
    pub file: PathBuf,
}

pub fn run(sh: &Shell, request: &Request) -> Result<()> {
    let mut boards = match request.board.as_ref().or(request.name.as_ref()) {
        Some(name_or_file) => vec![Board::find(name_or_file)?],
        None => ready_made()?,
    };
    if let Some(mhz) = request.cpu_mhz {
        for (name, board) in &mut boards {
            *board = board.clone().at_mhz(mhz).with_context(|| name.clone())?;
        }
    }
    release(sh, &boards, &request.contents).map(drop)
}

fn ready_made() -> Result<Vec<(String, Board)>> {
    READY_MADE.iter().map(|(name, text)| Ok((name.to_string(), Board::parse(text)?))).collect()
}

/// Writes each of `boards` to `target/firmware`, and says how large it is.
fn release(sh: &Shell, boards: &[(String, Board)], contents: &Contents) -> Result<Vec<Image>> {
    let choices = &contents.choices;
    // Before minutes of compiling.
    boards.iter().try_for_each(|(_, board)| nightdrive_boards::check_choices(board, choices))?;
    let mut images = Vec::new();
    for &chip in Chip::ALL.iter().filter(|&&chip| boards.iter().any(|(_, board)| board.chip() == chip)) {
        let map = contents.map_bytes(chip)?;
        eprintln!("Building for the {}", chip.name());
        let program = Program::build(sh, Template::of(chip, &choices.over(Options::new()), map.is_some()))?;
        let (flash, ram) = (program.flash_bytes() as f64 / 1024.0, program.ram_bytes as f64 / 1024.0);
        let (flash_room, ram_room) = (chip.flash_bytes() / 1024, chip.ram().len() / 1024);
        for (name, board) in boards.iter().filter(|(_, board)| board.chip() == chip) {
            let image = program.write(board, choices, map.as_deref(), &root().join("target/firmware").join(name))?;
            let file = image.file.strip_prefix(root())?.display();
            println!("{file}: flash {flash:.1} of {flash_room} KiB, RAM {ram:.1} of {ram_room} KiB before the stack");
            images.push(image);
        }
    }
    Ok(images)
}

impl Contents {
    /// The town in its binary form, with as much of it as `chip` has room for.
    pub fn map_bytes(&self, chip: Chip) -> Result<Option<Vec<u8>>> {
        let Some(path) = &self.map else { return Ok(None) };
        let (name, mut text) = (path.display(), Vec::new());
        let read = File::open(path).and_then(|file| file.take(MOST_MAP_BYTES as u64 + 1).read_to_end(&mut text));
        read.with_context(|| format!("cannot read {name}"))?;
        let town = Town::parse(&text).with_context(|| name.to_string())?;
        let bytes = town.to_bytes_within(chip.map_bytes()).with_context(|| format!("{name} cannot be built in"))?;
        if let Some(lost) = town.left_out_of(&bytes) {
            eprintln!("note: the {} has no room for {lost}, at the edge of {name}", chip.name());
        }
        Ok(Some(bytes))
    }
}

impl Program {
    pub fn build(sh: &Shell, template: impl Into<Template>) -> Result<Self> {
        let template: Template = template.into();
        let folder = root().join("boards").join(template.chip.id().replace("esp32", "esp32/"));
        let linked = compile(sh, template.chip, &folder, &format!("nightdrive-{}", template.id()))?;
        Self::from_elf(sh, template.chip, &linked)
    }

    pub fn from_elf(sh: &Shell, chip: Chip, linked: &Path) -> Result<Self> {
        let elf = sh.read_binary_file(linked)?;
        let parsed = Elf::parse(&elf)?;
        let flash = if matches!(chip, Chip::Esp32C3 | Chip::Esp32C6) {
            let (espflash, scratch) = (setup::need_espflash(sh)?, sh.create_temp_dir()?);
            let (merged, id) = (scratch.path().join("merged.bin"), chip.id());
            let options = ["--skip-update-check", "save-image", "--merge", "--skip-padding", "--flash-size", "4mb"];
            // Both get ESP-IDF's 80 MHz. The C6's header has another code for that, which espflash calls 40.
            let clock = if chip == Chip::Esp32C3 { "80mhz" } else { "40mhz" };
            cmd!(sh, "{espflash} {options...} --flash-freq {clock} --chip {id} {linked} {merged}")
                .quiet()
                .ignore_stdout()
                .run()?;
            sh.read_binary_file(merged)?
        } else {
            parsed.flash()?
        };
        nightdrive_boards::check_image(&flash, chip)?;
        let ram_bytes = parsed.static_ram_bytes(chip.ram());
        ensure!(
            ram_bytes + STACK_BYTES <= chip.ram().len() as u64,
            "statics of {ram_bytes} bytes leave no room for the stack"
        );
        Ok(Self { chip, elf, flash, ram_bytes })
    }

    /// All but the gaps that the STM32F411's image leaves for its settings.
    fn flash_bytes(&self) -> usize {
        let blank = self.flash.chunks(1024).filter(|block| block.iter().all(|&byte| byte == 0xff)).count();
        self.flash.len() - if self.chip == Chip::Stm32f411 { 1024 * blank } else { 0 }
    }

    /// Writes `stem.elf`, and beside it the file that is flashed.
    pub fn write(&self, board: &Board, choices: &Choices, map: Option<&[u8]>, stem: &Path) -> Result<Image> {
        let mut elf = self.elf.clone();
        nightdrive_boards::patch_in_place(&mut elf, board, choices, map)?;
        self.write_files(&elf, &nightdrive_boards::patch(&self.flash, board, choices, map)?, stem)
    }

    /// As [`Self::write`], for a program that has its own board.
    pub fn write_as_it_is(&self, stem: &Path) -> Result<Image> {
        self.write_files(&self.elf, &nightdrive_boards::package(self.flash.clone(), self.chip)?, stem)
    }

    fn write_files(&self, elf: &[u8], file: &[u8], stem: &Path) -> Result<Image> {
        let image =
            Image { elf: stem.with_added_extension("elf"), file: stem.with_added_extension(self.chip.extension()) };
        let sh = Shell::new()?;
        sh.write_file(&image.elf, elf)?;
        sh.write_file(&image.file, file)?;
        Ok(image)
    }
}

/// Builds the `program` of the crate in `folder`, and returns its ELF file.
pub fn compile(sh: &Shell, chip: Chip, folder: &Path, program: &str) -> Result<PathBuf> {
    let built = root().join("target/boards");
    let target = match chip {
        Chip::Rp2040 => "thumbv6m-none-eabi",
        Chip::Rp2350 => "thumbv8m.main-none-eabihf",
        Chip::Esp32C6 => "riscv32imac-unknown-none-elf",
        Chip::Esp32C3 => "riscv32imc-unknown-none-elf",
        Chip::Stm32f411 => "thumbv7em-none-eabihf",
        _ => bail!("there is no program for the {}", chip.name()),
    };
    setup::need_target(sh, target)?;
    let _folder = sh.push_dir(folder);
    cmd!(sh, "cargo build --quiet --release --bin {program} --target-dir {built}").quiet().run()?;
    Ok(built.join(target).join("release").join(program))
}

/// Gathers every image, with checksums and instructions, in `target/dist`.
pub fn dist(sh: &Shell) -> Result<()> {
    let (folder, mut sums) = (root().join("target/dist"), String::new());
    let images = release(sh, &ready_made()?, &Contents::default())?;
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
