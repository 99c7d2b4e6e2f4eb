//! `cargo xtask`: each task installs what it lacks, says so, and then does its job.

mod setup;

use std::path::Path;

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
    /// Run the host tests; everything after `test` is passed to `cargo test`
    Test {
        #[arg(allow_hyphen_values = true)]
        options: Vec<String>,
    },
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the checkout")
}

fn main() -> Result<()> {
    let task = Task::parse();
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
    }
}
