//! Whether what was chosen to run from the RP2040's RAM still exists.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::Tests;
use crate::elf::Elf;
use crate::firmware::Program;
use crate::{placement, root};

pub fn add(tests: &mut Tests, program: &'static Program) {
    tests.add("the_code_that_is_placed_in_ram_is_up_to_date", || is_up_to_date(program));
}

/// The linker says nothing of a name that matches no symbol.
fn is_up_to_date(program: &Program) -> Result<()> {
    let (elf, script) = (Elf::parse(&program.elf)?, std::fs::read_to_string(root().join(placement::SCRIPT))?);
    let stems: BTreeSet<_> = elf.sized_symbols().map(|(name, _)| placement::stem(name)).collect();
    let placed: Vec<_> = script.lines().filter_map(|line| line.strip_prefix("*(.*.")?.strip_suffix("*)")).collect();
    let gone: Vec<_> = placed.iter().filter(|name| !stems.contains(*name)).collect();
    // Another compiler may inline a few differently.
    ensure!(gone.len() < placed.len() / 20, "run `cargo xtask place-code`, as these are gone: {gone:#?}");
    Ok(())
}
