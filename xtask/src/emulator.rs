//! Runs RP2040 images in rp2040js, through the harness in `tests/firmware`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nightdrive::board::Board;
use serde::Deserialize;
use serde_json::json;
use xshell::{Shell, cmd};

use crate::firmware::Image;
use crate::image::Elf;
use crate::{root, setup};

/// One power-on.
#[derive(Default)]
pub struct Run<'a> {
    pub seconds: f64,
    /// Where the chip's timer starts.
    pub uptime_seconds: f64,
    /// A pin, and the second at which it is tapped.
    pub presses: &'a [(u8, f64)],
    /// Holds the flash from one run to the next.
    pub flash: Option<&'a Path>,
}

/// Means are per frame, from 0.9 s after power-on.
#[derive(Deserialize)]
pub struct Report {
    pub first_frame_seconds: f64,
    pub fps: f64,
    pub slowest_ms: f64,
    pub cycles: f64,
    pub misses: f64,
    pub wire_bytes: f64,
    pub bus_hertz: f64,
    pub stack_bytes: u64,
    pub lit_early: bool,
    pub backlight_duty: f64,
    pub backlight_hertz: f64,
    pub sound_samples: u32,
    pub sound_gap_seconds: f64,
    /// The last whole frame, and its moment of the journey.
    pub picture: Vec<u16>,
    pub last_frame_micros: u64,
}

pub fn scratch() -> PathBuf {
    root().join("target/emulated")
}

pub fn install(sh: &Shell) -> Result<()> {
    setup::need(sh, &[setup::NODE])?;
    let _folder = sh.push_dir(root().join("tests/firmware"));
    if !sh.path_exists("node_modules/rp2040js") {
        eprintln!("Installing rp2040js with npm");
        cmd!(sh, "npm ci --silent --no-audit --no-fund").run()?;
    }
    Ok(())
}

impl Run<'_> {
    /// The wiring is from the makers' schematics, not from the firmware, so that it checks the firmware's.
    pub fn on(&self, board: &Board, image: &Image) -> Result<Report> {
        let lcd = |spi: u8, dc: u8, cs: u8, left: u16, top: u16| {
            Some(json!({ "spi": spi, "dc": dc, "cs": cs, "left": left, "top": top }))
        };
        let (lcd, frame_pin, backlight_pin) = match board.name {
            "pico-display-2" => (lcd(0, 16, 17, 0, 0), 2, 20),
            "pico-display" => (lcd(0, 16, 17, 40, 53), 2, 20),
            "pico-lcd-1.3" => (lcd(1, 8, 9, 0, 0), 28, 13),
            "rp2040-lcd-1.28" => (lcd(1, 8, 9, 0, 0), 2, 25),
            _ => (None, 2, 25),
        };
        let sh = Shell::new()?;
        let job = json!({
            "uf2": image.file,
            "flash": self.flash,
            "uptime": self.uptime_seconds,
            "seconds": self.seconds,
            "measureFrom": 0.9,
            "size": [board.screen.size().width, board.screen.size().height],
            "lcd": lcd,
            "framePin": frame_pin,
            "backlightPin": backlight_pin,
            "frameMicros": Elf::parse(&sh.read_binary_file(&image.elf)?)?.address_of("NIGHTDRIVE_FRAME_MICROS").ok(),
            "presses": self.presses.iter().map(|(pin, at)| json!({ "pin": pin, "at": at })).collect::<Vec<_>>(),
        });
        let (script, job) = (root().join("tests/firmware/run.js"), job.to_string());
        let output = cmd!(sh, "node {script} {job}").secret().read().context("the emulator stopped")?;
        Ok(serde_json::from_str(&output)?)
    }
}
