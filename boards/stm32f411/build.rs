//! Tells the linker where `memory.x` is, and lets it spread code over the parts of the flash that that describes.

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=--enable-non-contiguous-regions");
    println!("cargo::rerun-if-changed=memory.x");
}
