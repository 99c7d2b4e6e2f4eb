//! Saving settings with both cores running, a slow flash, and the watchdog.

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use super::Tests;
use super::pictures::{check_the_cores, shows_the_journey};
use crate::emulator::{self, Run};
use crate::firmware::Program;

/// The Display Pack's button for the brightness.
const B: u8 = 13;

pub fn add(tests: &mut Tests, program: &'static Program) {
    tests.add("settings_outlast_a_power_cut_and_new_firmware", || settings_are_kept(program));
    for core in [0, 1] {
        tests.add(&format!("the_watchdog_notices_core_{core}_hanging"), move || a_hang_resets(program, core));
    }
    for (flash_mhz, chosen_mhz) in [(99.0, 50.0), (31.25, 25.0)] {
        let name = format!("a_flash_that_takes_only_{flash_mhz}_mhz_still_starts");
        tests.add(&name, move || a_slow_flash_works(program, flash_mhz * 1e6, chosen_mhz * 1e6));
    }
}

/// Dims the light, waits for the save with the music playing, and then starts another image on the same flash.
fn settings_are_kept(program: &Program) -> Result<()> {
    let [first, second] = [7, 8].map(|seed| {
        emulator::pico_image(program, &format!("scene=classic volume=medium seed={seed}"), &format!("settings-{seed}"))
    });
    let flash = emulator::scratch().join("flash.bin");
    // Foreign bytes where the settings go make the save erase, which takes longest.
    Shell::new()?.write_file(&flash, vec![0x5a; 2 << 20])?;
    let run = Run { flash: Some(&flash), ..Run::default() };
    let before = Run { seconds: 6.2, presses: &[(B, 0.6)], ..run }.on(&first?)?;
    ensure!(before.backlight_duty < 0.9, "B did not dim the backlight");
    ensure!(before.sound_samples > 100_000, "only {} samples were played", before.sound_samples);
    ensure!(before.sound_gap_seconds < 1e-4, "the sound ran dry for {} s", before.sound_gap_seconds);
    ensure!(before.flash_hertz == 100e6, "saving left the flash at {} Hz", before.flash_hertz);
    check_the_cores(program, &before)?;
    let after = Run { frames: Some(24), ..run }.on(&second?)?;
    ensure!(after.backlight_duty == before.backlight_duty, "the settings were lost");
    Ok(())
}

/// The harness fails if a core runs from a flash that is misreading.
fn a_slow_flash_works(program: &Program, flash_hertz: f64, chosen_hertz: f64) -> Result<()> {
    let image = emulator::pico_image(program, "scene=classic seed=7", &format!("flash-{flash_hertz}"))?;
    let module = panel_models::module("pico-display-2");
    let report = Run { flash_hertz, module, frames: Some(2), ..Run::default() }.on(&image)?;
    ensure!(report.flash_hertz == chosen_hertz, "the flash runs at {} Hz", report.flash_hertz);
    shows_the_journey(&report, "pico-display-2", "seed=7 scene=classic")
}

fn a_hang_resets(program: &Program, core: u8) -> Result<()> {
    // Holding B puts the ornament to sleep. A hang is hardest to notice then, since neither core waits for the other.
    const HANG_SECONDS: f64 = 2.0;
    let image = emulator::pico_image(program, "scene=classic seed=7", &format!("hang-{core}"))?;
    let report =
        Run { seconds: 5.5, holds: &[(B, 0.5..1.7)], hang: Some((core, HANG_SECONDS)), ..Run::default() }.on(&image)?;
    let seconds = report.reset_seconds.context("the chip was not reset")? - HANG_SECONDS;
    ensure!((2.9..3.1).contains(&seconds), "it was reset after {seconds} s");
    let restarted = Run { scratch: Some(report.scratch), frames: Some(1), ..Run::default() }.on(&image)?;
    ensure!(restarted.flash_hertz == 50e6, "it restarted with the flash at {} Hz", restarted.flash_hertz);
    Ok(())
}
