//! Saving settings with both cores running, upgrading, and the watchdog.

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use super::Tests;
use super::pictures::check_the_cores;
use crate::emulator::{self, Run};
use crate::firmware::Program;

/// The Display Pack's button for brightness.
const B: u8 = 13;

pub fn add<'a>(tests: &mut Tests<'a>, program: &'a Program) {
    tests.add("settings_outlast_a_power_cut_and_new_firmware", || settings_are_kept(program));
    for core in [0, 1] {
        tests.add(&format!("the_watchdog_notices_core_{core}_hanging"), move || a_hang_resets(program, core));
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
    check_the_cores(&before)?;
    let after = Run { frames: Some(24), ..run }.on(&second?)?;
    ensure!(after.backlight_duty == before.backlight_duty, "the settings were lost");
    Ok(())
}

fn a_hang_resets(program: &Program, core: u8) -> Result<()> {
    // With the panel at rest between frames, as it is here, the first core could paint on alone.
    const HANG_SECONDS: f64 = 0.7;
    let image = emulator::pico_image(program, "scene=classic seed=7", &format!("hang-{core}"))?;
    let report = Run { seconds: 4.0, hang: Some((core, HANG_SECONDS)), ..Run::default() }.on(&image)?;
    let seconds = report.reset_seconds.context("the chip was not reset")? - HANG_SECONDS;
    ensure!((2.9..3.1).contains(&seconds), "it was reset after {seconds} s");
    Ok(())
}
