//! The RP2350's image and the Embassy example, each as far as a picture that is exactly the host's.

use anyhow::{Context, Result};
use nightdrive::board::LargePools;
use nightdrive::ornament::default_options;
use nightdrive::{Options, Static};
use nightdrive_boards::{Board, Chip};
use xshell::{Shell, cmd};

use super::Tests;
use super::pictures::{compare, host_pixels};
use crate::elf::Elf;
use crate::emulator::{self, Run};
use crate::firmware::{self, Program};
use crate::root;

const RP2350: &str = "rp2350_shows_the_hosts_pixels";
const EMBASSY: &str = "the_embassy_example_shows_the_hosts_pixels";
/// As in the example.
const EMBASSY_FRAME_MICROS: u64 = 50_000;

/// The Embassy example takes minutes to build, so it is run only `with_all`.
pub fn add(tests: &mut Tests, sh: &Shell, with_all: bool) -> Result<()> {
    let board = Board::ready_made("pico2-display-2").context("it is ready-made")?;
    let module = panel_models::module("pico2-display-2").context("its panel has a model")?;
    let screen = board.screen();

    if tests.wants(RP2350) {
        let choices = emulator::choices("seed=7 weather=rain")?;
        let mut program = Program::build(sh, Chip::Rp2350)?;
        nightdrive_boards::patch_in_place(&mut program.flash, &board, &choices, None)?;
        let [flash, records] = ["rp2350.bin", "rp2350.records"].map(|name| emulator::scratch().join(name));
        sh.write_file(&flash, &program.flash)?;
        let shown = Elf::parse(&program.elf)?.address_of("NIGHTDRIVE_SHOWN_MICROS")?.to_string();
        let (manifest, built) = (root().join("tests/rp2350/Cargo.toml"), root().join("target/rp2350"));
        cmd!(sh, "cargo build --quiet --release --manifest-path {manifest} --target-dir {built}").quiet().run()?;
        tests.add(RP2350, move || {
            let (sh, harness) = (Shell::new()?, built.join("release/rp2350-harness"));
            let micros = cmd!(sh, "{harness} {flash} {records} {shown}").read()?.parse()?;
            let picture = emulator::replay(&sh.read_binary_file(&records)?, module)?.picture;
            compare(&picture, &host_pixels::<LargePools>(screen, choices.over(default_options()), None, micros)?)
        });
    }

    if with_all && tests.wants(EMBASSY) {
        let linked = firmware::compile(sh, Chip::Rp2040, &root().join("examples/embassy"), "nightdrive-embassy")?;
        let image =
            Program::from_elf(sh, Chip::Rp2040, &linked)?.write_as_it_is(&emulator::scratch().join("embassy"))?;
        tests.add(EMBASSY, move || {
            let report = Run { module: Some(module), skip_frames: 0, frames: Some(2), ..Run::default() }.on(&image)?;
            let micros = u64::from(report.frames - 1) * EMBASSY_FRAME_MICROS;
            compare(&report.picture, &host_pixels::<Static>(screen.with_budget(0), Options::new(), None, micros)?)
        });
    }
    Ok(())
}
