//! The build script of the RP2040's and RP2350's programs: tells the linker where the chip's `memory.x` is.

fn main() -> std::io::Result<()> {
    println!("cargo::rustc-link-search={}", std::env::current_dir()?.display());
    println!("cargo::rerun-if-changed=.");
    Ok(())
}
