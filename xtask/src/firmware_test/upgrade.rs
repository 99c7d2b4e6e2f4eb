//! Today's image, flashed over each earlier release, finds the settings that were chosen on that.
//!
//! Building a release takes minutes, so the sectors that each left are kept as a sample. A full run makes them afresh.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::Tests;
use super::pictures::shows_the_journey;
use crate::emulator::{self, Computer, Run};
use crate::firmware::{Image, Program};
use crate::root;

const RELEASES: [&str; 2] = ["6dc31db", "ae78665"];
const FLASH_BYTES: usize = 2 << 20;
const SECTORS: Range<usize> = FLASH_BYTES - 8192..FLASH_BYTES;
/// The Display Pack's A chooses `classic`, and its B the next brightness down.
const PRESSES: [(u8, f64); 2] = [(12, 0.55), (13, 0.8)];

pub fn add(tests: &mut Tests, sh: &Shell, program: &'static Program, with_all: bool) -> Result<()> {
    for release in RELEASES {
        let name = format!("an_upgrade_from_{release}_keeps_the_settings");
        if tests.wants(&name) {
            let old = with_all.then(|| build(sh, release)).transpose()?;
            tests.add(&name, move || keeps_the_settings(release, old.as_ref(), program));
        }
    }
    Ok(())
}

/// Its `pico-display-2`, from the checkout's history and by its own tools.
fn build(sh: &Shell, release: &str) -> Result<Image> {
    let source = emulator::scratch().join(release);
    if !sh.path_exists(source.join("boards")) {
        let archive = source.with_extension("tar");
        sh.create_dir(&source)?;
        let archived = cmd!(sh, "git archive --output {archive} {release}").quiet().run();
        archived.with_context(|| format!("{release} is not in this checkout: try `git fetch --unshallow`"))?;
        cmd!(sh, "tar -xf {archive} -C {source}").quiet().run()?;
    }
    let _folder = sh.push_dir(&source);
    cmd!(sh, "cargo xtask firmware pico-display-2").run()?;
    let file = source.join("target/firmware/pico-display-2.uf2");
    Ok(Image { elf: file.with_extension("elf"), file })
}

fn sample(release: &str) -> PathBuf {
    root().join(format!("tests/firmware/samples/sectors-{release}.bin"))
}

fn keeps_the_settings(release: &str, old: Option<&Image>, program: &Program) -> Result<()> {
    let (sh, flash) = (Shell::new()?, emulator::scratch().join(format!("upgraded-{release}.bin")));
    let run = Run { flash: Some(&flash), ..Run::default() };
    if let Some(old) = old {
        sh.remove_path(&flash)?;
        Run { seconds: 6.2, presses: &PRESSES, ..run }.on(old)?;
        let is_the_sample = sh.read_binary_file(&flash)?[SECTORS] == sh.read_binary_file(sample(release))?;
        ensure!(is_the_sample, "the sample is not the end of {}", flash.display());
    } else {
        sh.write_file(&flash, [vec![0xff; SECTORS.start], sh.read_binary_file(sample(release))?].concat())?;
    }

    let new = emulator::pico_image(program, "seed=7", &format!("upgraded-{release}"))?;
    let (module, computer) = (panel_models::module("pico-display-2"), Some(Computer::saying("get brightness\n")));
    let after = Run { frames: Some(3), module, computer, ..run }.on(&new)?;
    ensure!(after.received == "brightness = 7\r\nok\r\n" && after.backlight_duty < 0.9, "it has {}", after.received);
    shows_the_journey(&after, "pico-display-2", "seed=7 scene=classic").context("the scene was lost")
}
