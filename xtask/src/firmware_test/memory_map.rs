//! The RP2040's `memory.x` places functions by name, and the linker says nothing when a name matches none.

use anyhow::{Result, ensure};
use wildmatch::WildMatch;

use super::Tests;
use crate::elf::Elf;
use crate::firmware::Program;

const MEMORY_MAP: &str = include_str!("../../../boards/rp2040/memory.x");

pub fn add(tests: &mut Tests, program: &'static Program) {
    tests.add("every_name_in_the_memory_map_is_a_function", || every_name_matches(program));
}

fn every_name_matches(program: &Program) -> Result<()> {
    let elf = Elf::parse(&program.elf)?;
    let patterns = MEMORY_MAP.split([' ', '(', ')']).filter_map(|word| word.strip_prefix(".text."));
    let unmatched: Vec<_> = patterns
        .map(WildMatch::new)
        .filter(|pattern| !elf.symbol_names().any(|name| pattern.matches(name)))
        .map(|pattern| pattern.to_string())
        .collect();
    ensure!(unmatched.is_empty(), "these were renamed or inlined: {}", unmatched.join(" "));
    Ok(())
}
