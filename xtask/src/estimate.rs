//! `estimate`: the single-core chips' frame rates, from instruction counts under QEMU.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::qemu::{CORTEX_M4, Machine, RV32};
use crate::{root, setup};

/// Assumed, for taken branches, loads and waiting on the flash. No emulator here can measure it.
const CYCLES_PER_INSTRUCTION: f64 = 1.5;

/// A board, a processor like its own, its firmware's optimisation, and its core's and its bus's clocks in MHz.
const BOARDS: [(&str, Machine, &str, f64, f64); 2] =
    [("blackpill-ili9341", CORTEX_M4, "z", 96.0, 24.0), ("esp32c6-lcd-1.47", RV32, "2", 160.0, 40.0)];

pub fn run(sh: &Shell) -> Result<()> {
    setup::need(sh, &[setup::QEMU_ARM, setup::QEMU_RISCV])?;
    let (_folder, built) = (sh.push_dir(root().join("tests/qemu")), root().join("target/qemu-costs"));
    println!("| Board | Instructions a frame | The core allows, fps | The wire allows, fps |\n|---|---|---|---|");
    for (board, (_, target, qemu), optimisation, core_mhz, bus_mhz) in BOARDS {
        setup::need_target(sh, target)?;
        let profile =
            [("OPT_LEVEL", optimisation), ("OVERFLOW_CHECKS", "false"), ("LTO", "fat"), ("CODEGEN_UNITS", "1")];
        cmd!(sh, "cargo build --quiet --release --bin frame-costs --target {target} --target-dir {built}")
            .envs(profile.map(|(key, value)| (format!("CARGO_PROFILE_RELEASE_{key}"), value)))
            .quiet()
            .run()?;
        let program = built.join(target).join("release/frame-costs");
        let printed = crate::qemu::run(&format!("{qemu} -icount shift=0"), &program)?;
        let [instructions, bytes] = [0, 1].map(|column| median_and_worst(&printed, column));
        let (instructions, bytes) = (instructions?, bytes?);
        let both = |[median, worst]: [f64; 2], digits: usize| format!("{median:.digits$} ({worst:.digits$})");
        println!(
            "| `{board}` | {} M | {} | {} |",
            both(instructions.map(|count| count / 1e6), 1),
            both(instructions.map(|count| core_mhz * 1e6 / (count * CYCLES_PER_INSTRUCTION)), 0),
            both(bytes.map(|bytes| bus_mhz * 1e6 / (8.0 * bytes)), 0),
        );
    }
    Ok(())
}

fn median_and_worst(lines: &str, column: usize) -> Result<[f64; 2]> {
    let number = |line: &str| Ok(line.split(' ').nth(column).context("a line is short")?.parse()?);
    let mut all: Vec<f64> = lines.lines().map(number).collect::<Result<_>>()?;
    all.sort_by(f64::total_cmp);
    let worst = *all.last().context("it printed nothing")?;
    Ok([all[all.len() / 2], worst])
}
