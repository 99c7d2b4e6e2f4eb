//! Running the program.

use std::path::Path;
use std::process::{Command, Output};

pub fn command(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightdrive-sim"));
    command.args(words.split_whitespace()).current_dir(folder);
    command
}

/// Returns its standard output.
pub fn succeeds(folder: &Path, words: &str) -> String {
    let Output { status, stdout, stderr } = command(folder, words).output().unwrap();
    assert!(status.success(), "{words}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}
