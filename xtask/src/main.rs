//! `cargo xtask`: each task installs what it lacks, says so, and then does its job.

mod chips;
mod firmware;
mod image;
mod setup;

use std::{path::Path, process::ExitCode};

use anyhow::Result;
use clap::Parser;
use nightdrive::board::Board;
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
    /// Run the host tests; everything after `test` is passed to `cargo test`
    Test {
        #[arg(allow_hyphen_values = true)]
        options: Vec<String>,
    },
    /// Build an image to flash, in target/firmware
    Firmware {
        /// See `cargo xtask run boards` [default: all of them]
        #[arg(value_parser = firmware::board)]
        board: Option<&'static Board>,
        #[command(flatten)]
        defaults: firmware::Defaults,
    },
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
            setup::need(sh, &[setup::SDL2])?;
            Ok(cmd!(sh, "cargo test --workspace --no-fail-fast {options...}").run()?)
        }
        Task::Firmware { board, defaults } => {
            let boards = board.map_or(Board::ALL, std::slice::from_ref);
            boards.iter().try_for_each(|board| firmware::release(sh, board, &defaults).map(drop))
        }
        Task::Dist => firmware::dist(sh),
    }
}
