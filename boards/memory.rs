//! The build script of the RP2040's and RP2350's programs: tells the linker where the chip's `memory.x` is.

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=.");
}
