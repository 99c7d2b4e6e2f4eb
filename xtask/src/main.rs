//! `cargo xtask`: each task installs what it lacks, says so, and then does its job.

mod bench;
mod elf;
mod emulator;
mod firmware;
mod firmware_test;
mod frame_rates;
mod qemu;
mod setup;

use std::{path::Path, process::ExitCode};

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

/// Nightdrive's chores. Each installs whatever it needs first.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Open the simulator; everything after `run` is passed to it
    #[command(disable_help_flag = true)]
    Run {
        #[arg(allow_hyphen_values = true)]
        options: Vec<String>,
    },
    /// Run the host tests; everything after `test`, such as a name or `--ignored`, is passed to them
    Test {
        #[arg(allow_hyphen_values = true)]
        options: Vec<String>,
    },
    /// Build an image to flash, in target/firmware
    Firmware(firmware::Request),
    /// Run the firmware, and the core, in emulators
    FirmwareTest {
        /// Run only the tests whose names contain this
        #[arg(default_value = "")]
        filter: String,
    },
    /// Measure each scene on an emulated Pico, and fail if one has slowed by more than 10%
    Bench {
        /// Take these figures as the ones to compare with from now on
        #[arg(long)]
        record: bool,
    },
    /// Print the frame rate of every place, weather and scene on an emulated Pico, for the worst of several seeds
    FrameRates(frame_rates::Request),
    /// Gather every image, with checksums, in target/dist
    Dist,
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the checkout")
}

fn main() -> ExitCode {
    let Err(error) = run(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(task: Task) -> Result<()> {
    let sh = &Shell::new()?;
    // The simulator stays where the user is, so that their relative paths hold.
    if !matches!(task, Task::Run { .. }) {
        sh.change_dir(root());
    }
    match task {
        Task::Run { options } => {
            setup::need(sh, &[setup::SDL2])?;
            let manifest = root().join("sim-host/Cargo.toml");
            Ok(cmd!(sh, "cargo run --release --manifest-path {manifest} -- {options...}").run()?)
        }
        Task::Test { options } => {
            setup::need(sh, &[setup::SDL2, setup::FFMPEG])?;
            let options = &options;
            let core = cmd!(sh, "cargo test --workspace --no-fail-fast -- {options...}").run();
            sh.change_dir("boards");
            cmd!(sh, "cargo test --no-fail-fast -- {options...}").run()?;
            Ok(core?)
        }
        Task::Firmware(request) => firmware::run(sh, &request),
        Task::FirmwareTest { filter } => firmware_test::run(sh, &filter),
        Task::FrameRates(request) => frame_rates::run(sh, &request),
        Task::Bench { record } => bench::run(sh, record),
        Task::Dist => firmware::dist(sh),
    }
}
