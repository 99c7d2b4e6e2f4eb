//! Links bare-metal builds with the memory map named after their target.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=memory");
    let target = env::var("TARGET").expect("cargo sets it");
    if let Some((processor, _)) = target.split_once('-').filter(|_| target.contains("-none-")) {
        println!("cargo::rustc-link-search={}/memory/{processor}", env!("CARGO_MANIFEST_DIR"));
        if processor.starts_with("riscv") {
            // cortex-m-rt includes the map by itself, but riscv-rt does not.
            println!("cargo::rustc-link-arg=-Tmemory.x");
        }
        println!("cargo::rustc-link-arg=-Tlink.x");
    }
}
