//! `cargo xtask` starts here. A newcomer's first command is `run`, which should not wait for the other tasks to compile.

use std::env;
use std::process::{Command, ExitCode};

use anyhow::Result;
use launcher::{root, setup};
use xshell::Shell;

fn main() -> ExitCode {
    launch().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn launch() -> Result<ExitCode> {
    let mut arguments = env::args_os().skip(1).peekable();
    // It stays in the user's folder, so that their relative paths hold.
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.arg("run").arg("--manifest-path").arg(root().join("Cargo.toml"));
    if arguments.next_if_eq("run").is_some() {
        setup::need(&Shell::new()?, &[setup::SDL2])?;
        cargo.args(["--profile", "quick", "--package", "nightdrive-sim"]);
        arguments.next_if_eq("--");
    } else {
        cargo.args(["--quiet", "--package", "xtask"]);
    }
    let status = cargo.arg("--").args(arguments).status()?;
    Ok(status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}
