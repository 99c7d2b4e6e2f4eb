//! `firmware-test`: the images that owners flash in emulated chips, and the core on four emulated processors.

mod memory_map;
mod other_programs;
pub mod pictures;
mod resilience;

use anyhow::{Result, ensure};
use nightdrive_boards::Chip;
use rayon::prelude::*;
use xshell::Shell;

use crate::firmware::Program;
use crate::{emulator, qemu};

type Test<'a> = Box<dyn Fn() -> Result<()> + Sync + 'a>;

/// The tests whose names contain any of the comma-separated parts of a filter.
pub struct Tests<'a> {
    filter: &'a str,
    tests: Vec<(String, Test<'a>)>,
}

impl<'a> Tests<'a> {
    /// Whether a test would be run, and so is worth building for.
    pub fn wants(&self, name: &str) -> bool {
        self.filter.split(',').any(|part| name.contains(part))
    }

    pub fn add(&mut self, name: &str, test: impl Fn() -> Result<()> + Sync + 'a) {
        if self.wants(name) {
            self.tests.push((name.into(), Box::new(test)));
        }
    }
}

pub fn run(sh: &Shell, filter: &str) -> Result<()> {
    emulator::install(sh)?;
    let program = Program::build(sh, Chip::Rp2040)?;
    let mut tests = Tests { filter, tests: Vec::new() };
    // The longest come first.
    resilience::add(&mut tests, sh, &program)?;
    other_programs::add(&mut tests, sh)?;
    pictures::add(&mut tests, &program);
    qemu::add(&mut tests, sh)?;
    memory_map::add(&mut tests, &program);

    let tests = tests.tests;
    ensure!(!tests.is_empty(), "no test has '{filter}' in its name");
    println!("\nrunning {} tests", tests.len());
    let verdicts = tests.iter().par_bridge().map(|(name, test)| {
        let outcome = test();
        println!(
            "test {name} ... {}",
            outcome.as_ref().map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".into())
        );
        outcome.is_ok()
    });
    let passed = verdicts.filter(|&passed| passed).count();
    let failed = tests.len() - passed;
    println!("\ntest result: {}. {passed} passed; {failed} failed", if failed == 0 { "ok" } else { "FAILED" });
    ensure!(failed == 0, "{failed} firmware tests failed");
    Ok(())
}
