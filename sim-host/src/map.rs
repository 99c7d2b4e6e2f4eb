//! Map files on disk, and the `map` command.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use nightdrive_maps::{MOST_MAP_BYTES, Town};

/// Stops just past the limit, so that a huge file is refused at once.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_MAP_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

pub fn load(path: &Path) -> Result<Town> {
    Town::parse(&read(path)?).with_context(|| path.display().to_string())
}

/// `map`: checks a file, and says what is in it.
pub fn run(file: &Path, as_rust: bool) -> Result<()> {
    let town = load(file)?;
    let report = if as_rust { town.to_board_bytes().map(|_| town.to_rust())? } else { town.summary() };
    Ok(writeln!(io::stdout(), "{report}")?)
}
