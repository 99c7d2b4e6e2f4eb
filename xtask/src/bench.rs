//! `bench`: each scene on an emulated Pico, beside the wire's limit and a stock library's best.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use nightdrive::{Scene, TimeOfDay, Traffic, Weather, board::Board};
use rayon::prelude::*;
use xshell::Shell;

use crate::emulator::{self, Run};
use crate::firmware::{self, Defaults};
use crate::root;

const PICO: &Board = &Board::PICO_DISPLAY_2;
const RECORD: &str = "tests/firmware/cycles.json";
const TOLERANCE: f64 = 1.1;

/// Fails if a scene's cycles have risen by more than a tenth since they were last recorded.
pub fn run(sh: &Shell, record: bool) -> Result<()> {
    emulator::install(sh)?;
    let cases = [
        ("classic", Scene::Classic, Weather::Dry, Traffic::Normal),
        ("drive", Scene::Drive, Weather::Dry, Traffic::Normal),
        ("drive-rain-rush", Scene::Drive, Weather::Rain, Traffic::Rush),
        ("overhead", Scene::Overhead, Weather::Dry, Traffic::Normal),
        ("town", Scene::Town, Weather::Dry, Traffic::Normal),
        ("city", Scene::City, Weather::Dry, Traffic::Normal),
    ];
    let mut images = Vec::new();
    for (name, scene, weather, traffic) in cases {
        let (scene, weather, traffic, time) = (Some(scene), Some(weather), Some(traffic), Some(TimeOfDay::Night));
        let defaults = Defaults { scene, weather, traffic, time, seed: Some(1), ..Defaults::default() };
        images.push((name, firmware::build(sh, PICO, &defaults, &emulator::scratch().join(format!("bench-{name}")))?));
    }
    images.push(("baseline", firmware::build_baseline(sh, &emulator::scratch().join("baseline"))?));
    let run = || Run { seconds: 2.4, ..Run::default() };
    let reports: Vec<_> =
        images.par_iter().with_max_len(1).map(|(_, image)| run().on(PICO, image)).collect::<Result<_>>()?;

    println!("| Scene | fps | Slowest, ms | Cycles a frame | Cache misses | Wire, KiB | RAM, KiB | Flash, KiB |");
    println!("|---|---|---|---|---|---|---|---|");
    let mut cycles = BTreeMap::new();
    for ((name, image), report) in images.iter().zip(&reports) {
        let [wire, ram, flash] =
            [report.wire_bytes, (image.ram_bytes + report.stack_bytes) as f64, image.flash_bytes as f64]
                .map(|bytes| bytes / 1024.0);
        let timing = format!(
            "{:.1} | {:.1} | {:.2} M | {:.0}",
            report.fps,
            report.slowest_ms,
            report.cycles / 1e6,
            report.misses
        );
        println!("| {name} | {timing} | {wire:.0} | {ram:.1} | {flash:.0} |");
        cycles.insert(name.to_string(), report.cycles.round());
    }
    let whole_frame_bits = f64::from(PICO.screen.size().width * PICO.screen.size().height * 16);
    println!("| the wire's limit for whole frames | {:.1} | | | | 150 | | |", reports[0].bus_hertz / whole_frame_bits);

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
