//! Finds the town to build in: the Rust file that `NIGHTDRIVE_MAP` names, or none.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=NIGHTDRIVE_MAP");
    let none = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it")).join("no_map.rs");
    fs::write(&none, "None")?;
    let source = env::var_os("NIGHTDRIVE_MAP").map_or(none, PathBuf::from);
    println!("cargo::rustc-env=MAP_SOURCE={}", source.display());
    Ok(())
}
