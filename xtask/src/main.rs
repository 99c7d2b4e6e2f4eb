//! `cargo xtask`: each task installs what it lacks, says so, and then does its job.

mod bench;
mod conda;
mod dfu;
mod elf;
#[cfg(unix)]
mod emulate;
mod emulator;
mod estimate;
mod firmware;
mod firmware_test;
mod frame_rates;
mod journey_rate;
mod peers;
mod placement;
mod qemu;
mod sheets;
mod site;
mod site_test;

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;
use launcher::{root, setup};
use xshell::{Shell, cmd};

/// Nightdrive's chores. Each installs whatever it needs first.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Open the simulator; everything after `run` is passed to it
    Run,
    /// Run the host tests; everything after `test`, such as a name or `--ignored`, is passed to them
    Test {
        #[arg(allow_hyphen_values = true)]
        options: Vec<String>,
    },
    /// Build an image to flash, in target/firmware
    Firmware(Box<firmware::Request>),
    /// Flash an STM32F411 that is in its boot loader, keeping the settings of any release
    Dfu {
        #[arg(value_name = "FILE.dfu")]
        image: std::path::PathBuf,
    },
    /// Run an RP2040 board in the emulator until it is stopped, with its USB serial port at a path
    #[cfg(unix)]
    Emulate(Box<emulate::Request>),
    /// Run the firmware in emulators; with --include-ignored, also the core under QEMU
    #[command(after_help = "FILTER may be several, with commas between.")]
    FirmwareTest(libtest_mimic::Arguments),
    /// Measure each scene on an emulated Pico, and fail if one has slowed by more than 10%
    Bench {
        /// Take these figures as the ones to compare with from now on
        #[arg(long)]
        record: bool,
    },
    /// Print the frame rate of every place, weather and scene on an emulated Pico, for the worst of several seeds
    FrameRates(frame_rates::Request),
    /// Print the frame rate of the default journey on an emulated Pico, at moments drawn at random from a week
    JourneyRate(journey_rate::Request),
    /// Write contact sheets of the default journey, in target/sheets
    Sheets(sheets::Request),
    /// Estimate the single-core boards' frame rates, from instruction counts under QEMU
    Estimate,
    /// Time large frames on this computer, beside an earlier release, vello_cpu and a plain fill
    Peers,
    /// Choose the code that the RP2040 runs from RAM, from a profile, and write boards/rp2040/hot.x
    PlaceCode,
    /// Gather every image, with checksums, in target/dist
    Dist,
    /// Build the web page, with its firmware, in target/site
    Site {
        /// Serve it on this computer, as soon as it can be watched
        #[arg(long)]
        serve: bool,
    },
    /// Lint the web page and test it in Chromium and Firefox; everything after `site-test` is passed to Playwright
    SiteTest {
        /// Test what `site` last built. It must come first
        #[arg(long)]
        as_built: bool,
        #[arg(allow_hyphen_values = true)]
        options: Vec<String>,
    },
}

fn main() -> ExitCode {
    let Err(error) = run(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

/// Builds `nightdrive-sim`, with the whole workspace's features so that the tests' build is used.
fn simulator(sh: &Shell) -> Result<std::path::PathBuf> {
    setup::need(sh, &[setup::SDL2])?;
    cmd!(sh, "cargo build --quiet --workspace --bin nightdrive-sim").run()?;
    Ok(std::env::current_exe()?.with_file_name(format!("nightdrive-sim{}", std::env::consts::EXE_SUFFIX)))
}

fn run(task: Task) -> Result<()> {
    let sh = &Shell::new()?;
    sh.change_dir(root());
    match task {
        Task::Run => bail!("the launcher opens the simulator: use `cargo xtask run`"),
        Task::Test { options } => {
            setup::need(sh, &[setup::SDL2, setup::FFMPEG])?;
            Ok(cmd!(sh, "cargo test --workspace --no-fail-fast -- {options...}").run()?)
        }
        Task::Firmware(request) => firmware::run(sh, &request),
        #[cfg(unix)]
        Task::Emulate(request) => emulate::run(sh, &request),
        Task::FirmwareTest(arguments) => firmware_test::run(sh, arguments),
        Task::FrameRates(request) => frame_rates::run(sh, &request),
        Task::Bench { record } => bench::run(sh, record),
        Task::Site { serve } => site::run(sh, serve),
        Task::SiteTest { as_built, options } => {
            if !as_built {
                site::build(sh)?;
            }
            site_test::run(sh, &options)
        }
        Task::Dfu { image } => dfu::run(sh, &image),
        Task::JourneyRate(request) => journey_rate::run(sh, &request),
        Task::Sheets(request) => sheets::run(sh, &request),
        Task::Estimate => estimate::run(sh),
        Task::Peers => peers::run(sh),
        Task::PlaceCode => placement::run(sh),
        Task::Dist => firmware::dist(sh),
    }
}
