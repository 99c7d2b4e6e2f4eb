//! `bench`: each scene on an emulated Pico, beside the wire's limit and a stock library's best.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use nightdrive_boards::Chip;
use rayon::prelude::*;
use xshell::Shell;

use crate::emulator::{self, Run};
use crate::firmware::{self, Program};
use crate::root;

const RECORD: &str = "tests/firmware/cycles.json";
const TOLERANCE: f64 = 1.1;
const FRAMES: u32 = 16;
const WHOLE_FRAME_BYTES: f64 = 320.0 * 240.0 * 2.0;

const CASES: [(&str, &str); 8] = [
    ("classic", "scene=classic"),
    ("drive", "scene=drive view=road"),
    ("drive-rain-rush", "scene=drive view=road weather=rain traffic=rush"),
    ("cabin", "scene=drive view=cabin"),
    ("street", "scene=street view=cabin"),
    ("overhead", "scene=overhead"),
    ("town", "scene=town at=20"),
    ("city", "scene=city"),
];

/// Fails if a scene's cycles have risen by more than a tenth since they were last recorded.
pub fn run(sh: &Shell, record: bool) -> Result<()> {
    emulator::install(sh)?;
    let program = Program::build(sh, Chip::Rp2040)?;
    let mut images = Vec::new();
    for (name, words) in CASES {
        let words = format!("seed=1 place=country time=night weather=dry traffic=normal {words}");
        images.push((name, emulator::pico_image(&program, &words, &format!("bench-{name}"))?));
    }
    let baseline = firmware::compile(sh, Chip::Rp2040, &root().join("boards/baseline"), "baseline")?;
    let baseline = Program::from_elf(sh, Chip::Rp2040, &baseline)?;
    images.push(("baseline", baseline.write_as_it_is(&emulator::scratch().join("baseline"))?));
    let run = |name| Run { frames: Some(if name == "baseline" { 4 } else { FRAMES }), ..Run::default() };
    let reports: Vec<_> =
        images.par_iter().with_max_len(1).map(|(name, image)| run(*name).on(image)).collect::<Result<_>>()?;

    println!("| Scene | fps | Slowest, ms | Cycles a frame | Cache misses | Sent, KiB | Cores idle | Wire busy |");
    println!("|---|---|---|---|---|---|---|---|");
    let mut cycles = BTreeMap::new();
    for ((name, _), report) in images.iter().zip(&reports) {
        let timing = format!("{:.1} | {:.1} | {:.2} M", report.fps, report.slowest_ms, report.cycles() / 1e6);
        println!(
            "| {name} | {timing} | {:.0} | {:.0} | {} |",
            report.misses,
            report.wire_bytes / 1024.0,
            report.shares()
        );
        cycles.insert(name.to_string(), report.cycles().round());
    }
    println!(
        "| the wire's limit for whole frames | {:.1} | | | | 150 | | |",
        reports[0].bus_hertz / 8.0 / WHOLE_FRAME_BYTES
    );

    if record {
        return Ok(sh.write_file(root().join(RECORD), format!("{:#}\n", serde_json::json!(cycles)))?);
    }
    let recorded: BTreeMap<String, f64> = serde_json::from_str(&sh.read_file(root().join(RECORD))?)?;
    for (name, now) in cycles {
        let before = recorded.get(&name).copied().unwrap_or(0.0);
        ensure!(
            now <= before * TOLERANCE,
            "{name} takes {now} cycles a frame, up from {before}. If that is meant, use --record"
        );
    }
    Ok(())
}
