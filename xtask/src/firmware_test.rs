//! `firmware-test`: real images in an emulated RP2040, and the core on four emulated processors.

use anyhow::{Result, ensure};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::board::{Board, Pools};
use nightdrive::{Engine, Options, Painter, Scene, Weather, is_lit};
use rayon::prelude::*;
use xshell::Shell;

use crate::emulator::{self, Report, Run};
use crate::firmware::{self, Defaults, Image, STACK_BYTES};
use crate::qemu;

const PICO: &Board = &Board::PICO_DISPLAY_2;
/// The Display Pack's buttons.
const A: u8 = 12;
const B: u8 = 13;
const X: u8 = 14;
const Y: u8 = 15;

type Test = (String, Box<dyn Fn() -> Result<()> + Sync>);

pub fn run(sh: &Shell) -> Result<()> {
    emulator::install(sh)?;
    // These have a build folder of their own, so they need not wait for any image that is being built.
    let on_qemu = qemu::tests(sh)?;
    let mut tests: Vec<Test> = Vec::new();
    let mut picture_test =
        |name: String, board: &'static Board, defaults: Defaults, uptime_seconds: f64| -> Result<()> {
            let image = firmware::build(sh, board, &defaults, &emulator::scratch().join(&name))?;
            let test = move || {
                shows_the_hosts_pixels(
                    board,
                    &defaults,
                    &Run { seconds: 1.2, uptime_seconds, ..Run::default() }.on(board, &image)?,
                )
            };
            tests.push((format!("{name}_shows_the_hosts_pixels"), Box::new(test)));
            Ok(())
        };
    let seeded = |scene: Scene| Defaults { scene: Some(scene), seed: Some(7), ..Defaults::default() };
    for board in Board::ALL.iter().filter(|board| board.chip == "RP2040") {
        picture_test(board.name.into(), board, Defaults { weather: Some(Weather::Rain), ..seeded(Scene::Drive) }, 0.0)?;
    }
    for scene in [Scene::Classic, Scene::Overhead, Scene::Town, Scene::City] {
        picture_test(scene.to_string(), PICO, seeded(scene), 0.0)?;
    }
    let ten_years_on = Defaults { at: Some(315_576_000_000_000), ..seeded(Scene::Classic) };
    picture_test("through_the_timers_wrap_it".into(), PICO, ten_years_on, 4_294.967_296 - 1.05)?;

    let [classic, other] = [7, 8].map(|seed| {
        let defaults = Defaults { seed: Some(seed), ..seeded(Scene::Classic) };
        firmware::build(sh, PICO, &defaults, &emulator::scratch().join(format!("settings-{seed}")))
    });
    let (classic, other) = (classic?, other?);
    tests.insert(
        0,
        ("settings_outlast_a_power_cut_and_new_firmware".into(), Box::new(move || settings_are_kept(&classic, &other))),
    );
    tests.extend(on_qemu.into_iter().map(|(name, test)| (name, Box::new(test) as _)));

    println!("\nrunning {} tests", tests.len());
    let verdicts = tests.par_iter().with_max_len(1).map(|(name, test)| {
        let outcome = test();
        println!(
            "test {name} ... {}",
            outcome.as_ref().map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".into())
        );
        outcome.is_ok()
    });
    let passed = verdicts.filter(|&passed| passed).count();
    let failed = tests.len() - passed;
    println!("\ntest result: {}. {passed} passed; {failed} failed", if failed == 0 { "ok" } else { "FAILED" });
    ensure!(failed == 0, "{failed} firmware tests failed");
    Ok(())
}

fn host_pixels(board: &Board, options: Options, micros: u64) -> Vec<u16> {
    let (mut engine, whole) = (Box::new(Engine::<Pools>::new()), Rectangle::new(Point::zero(), board.screen.size()));
    engine.start(board.screen, options);
    engine.advance_to(micros);
    let mut pixels = vec![0; whole.points().count()];
    Painter::<8>::new().paint(&engine.frame(), whole, &mut pixels);
    if board.screen.is_one_bit() {
        whole
            .points()
            .zip(&mut pixels)
            .for_each(|(at, pixel)| *pixel = u16::MAX * u16::from(is_lit(*pixel, at.x, at.y)));
    }
    pixels
}

fn shows_the_hosts_pixels(board: &Board, defaults: &Defaults, report: &Report) -> Result<()> {
    let expected = host_pixels(board, defaults.options(), report.last_frame_micros);
    let wrong = expected.iter().zip(&report.picture).filter(|(expected, shown)| expected != shown).count();
    ensure!(report.picture.len() == expected.len() && wrong == 0, "{wrong} pixels differ from the host's");
    ensure!(report.first_frame_seconds < 1.0, "the first frame took {} s", report.first_frame_seconds);
    ensure!(report.slowest_ms < 80.0, "a frame took {} ms", report.slowest_ms);
    ensure!(report.stack_bytes <= STACK_BYTES, "the stack reached {} bytes", report.stack_bytes);
    if !board.screen.is_one_bit() {
        ensure!(report.bus_hertz == 62_500_000.0, "the bus runs at {} Hz", report.bus_hertz);
        ensure!(!report.lit_early && report.backlight_duty == 1.0, "the backlight came on early, or not at all");
        ensure!(report.backlight_hertz > 20_000.0, "the backlight whines at {} Hz", report.backlight_hertz);
    }
    Ok(())
}

/// Dims the light and turns the sound on, waits for the save, and then starts another image on the same flash.
fn settings_are_kept(first: &Image, second: &Image) -> Result<()> {
    let flash = emulator::scratch().join("flash.bin");
    Shell::new()?.remove_path(&flash)?;
    let presses: Vec<_> =
        (0..).zip([B, Y, A, A, A, A, A, X, Y]).map(|(count, pin)| (pin, 0.6 + 0.18 * f64::from(count))).collect();
    let before = Run { seconds: 7.1, presses: &presses, flash: Some(&flash), ..Run::default() }.on(PICO, first)?;
    ensure!(before.backlight_duty < 0.9, "B did not dim the backlight");
    ensure!(before.sound_samples > 100_000, "only {} samples were played", before.sound_samples);
    ensure!(before.sound_gap_seconds < 1e-4, "the sound ran dry for {} s", before.sound_gap_seconds);
    ensure!(before.stack_bytes <= STACK_BYTES, "the stack reached {} bytes", before.stack_bytes);
    let after = Run { seconds: 1.1, flash: Some(&flash), ..Run::default() }.on(PICO, second)?;
    ensure!(after.backlight_duty == before.backlight_duty && after.sound_samples > 0, "the settings were lost");
    Ok(())
}
