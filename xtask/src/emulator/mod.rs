//! Runs RP2040 images on two emulated cores, through the harness in `tests/firmware`.

mod records;
mod wiring;

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nightdrive_boards::Board;
use nightdrive_options::Choices;
use panel_models::Module;
use serde::{Deserialize, Serialize};
use serde_json::json;
use xshell::{Shell, cmd};

pub use self::records::{longest_shown, replay, replay_until};
pub use self::wiring::{Rtc, Wiring};
use crate::elf::Elf;
use crate::firmware::{Image, Program};
use crate::{root, setup};

const TAP_SECONDS: f64 = 0.09;

/// A computer on the USB port, and what it says.
#[derive(Clone, Copy, Serialize)]
pub struct Computer<'a> {
    /// The second from which it is there.
    pub plugged: f64,
    /// The second from which it sends its `text`.
    pub at: f64,
    pub text: &'a str,
    pub repeats: bool,
    pub reads: bool,
}

impl<'a> Computer<'a> {
    pub const fn saying(text: &'a str) -> Self {
        Self { plugged: 0.0, at: 0.0, text, repeats: false, reads: true }
    }
}

/// One power-on.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub wiring: Wiring,
    /// The panel whose picture is wanted.
    pub module: Option<Module>,
    /// It ends after this long, or once it has measured so many frames.
    pub seconds: f64,
    pub frames: Option<u32>,
    /// The first frames are sent whole, and are not measured.
    pub skip_frames: u32,
    /// Where the chip's timer starts.
    pub uptime_seconds: f64,
    /// A pin, and the second at which it is tapped.
    pub presses: &'a [(u8, f64)],
    /// A pin, and the seconds for which it is held.
    pub holds: &'a [(u8, Range<f64>)],
    /// A core, and the second at which it stops for good.
    pub hang: Option<(u8, f64)>,
    /// Holds the flash from one run to the next.
    pub flash: Option<&'a Path>,
    /// The fastest clock at which the flash reads right.
    pub flash_hertz: f64,
    /// What the watchdog's scratch registers held as it reset the chip, if this run follows that.
    pub scratch: Option<[u32; 8]>,
    /// Whether [`Report::profile`] is wanted.
    pub is_profiled: bool,
    pub computer: Option<Computer<'a>>,
    /// Holds the clock chip's registers from one run to the next.
    pub rtc_file: Option<&'a Path>,
    /// The second at which the first core panics.
    pub panic: Option<f64>,
}

impl Default for Run<'_> {
    fn default() -> Self {
        Self {
            wiring: Wiring::DISPLAY_PACK,
            module: None,
            seconds: 5.0,
            frames: None,
            skip_frames: 3,
            uptime_seconds: 0.0,
            presses: &[],
            holds: &[],
            hang: None,
            flash: None,
            flash_hertz: 133e6,
            scratch: None,
            is_profiled: false,
            computer: None,
            rtc_file: None,
            panic: None,
        }
    }
}

/// Means are per frame.
#[derive(Deserialize)]
pub struct Report {
    pub first_frame_seconds: f64,
    pub frames: u32,
    pub frame_pin_toggles: u32,
    pub fps: f64,
    pub slowest_ms: f64,
    pub misses: f64,
    pub wire_bytes: f64,
    pub bus_hertz: f64,
    pub cpu_hertz: f64,
    pub flash_hertz: f64,
    pub crystal_wait_ms: f64,
    pub scratch: [u32; 8],
    pub cores: [CoreReport; 2],
    pub high_pins: Vec<u8>,
    pub lit_early: bool,
    pub backlight_duty: f64,
    pub backlight_hertz: f64,
    pub sound_samples: u32,
    pub sound_gap_seconds: f64,
    pub reset_seconds: Option<f64>,
    /// By the computer.
    pub received: String,
    /// Whether it ended in the boot loader.
    pub is_loading: bool,
    pub panicked_from: Option<u32>,
    /// Addresses, and the cache misses that each would have had in the flash.
    pub profile: Vec<(u64, u64)>,
    /// The last whole frame, and its moment of the journey.
    #[serde(skip)]
    pub picture: Vec<u16>,
    pub last_frame_micros: u64,
    #[serde(skip)]
    pub torn_frames: Option<u32>,
}

#[derive(Deserialize)]
pub struct CoreReport {
    /// Spent awake.
    pub cycles: f64,
    pub stack_bytes: u64,
    /// Where its MPU has regions of 256 bytes that allow no access.
    pub forbidden: Vec<u64>,
    /// Of its instructions.
    pub flash_share: f64,
}

impl Report {
    pub fn cycles(&self) -> f64 {
        self.cores.iter().map(|core| core.cycles).sum()
    }

    /// How much of its time each core rests, and how much of the time the wire is sending.
    pub fn shares(&self) -> String {
        let [first, second] = [0, 1].map(|core| 100.0 - 100.0 * self.cores[core].cycles * self.fps / self.cpu_hertz);
        format!("{first:.0}%, {second:.0}% | {:.0}%", 800.0 * self.wire_bytes * self.fps / self.bus_hertz)
    }
}

pub fn harness() -> PathBuf {
    root().join("tests/firmware/run.js")
}

pub fn scratch() -> PathBuf {
    root().join("target/emulated")
}

/// Reads words such as `scene=town seed=7`. A later word overrules an earlier one.
pub fn choices(words: &str) -> Result<Choices> {
    let mut choices = Choices::default();
    for word in words.split_whitespace() {
        let (name, value) = word.split_once('=').with_context(|| format!("'{word}' is not of the form NAME=VALUE"))?;
        choices.set(name, value)?;
    }
    Ok(choices)
}

/// `pico-display-2` with the options in `words`, as a scratch file called `name`.
pub fn pico_image(program: &Program, words: &str, name: &str) -> Result<Image> {
    let board = Board::ready_made("pico-display-2").context("it is ready-made")?;
    program.write(&board, &choices(words)?, None, &scratch().join(name))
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
    /// What the harness is told. It writes what the panel sees to `records`.
    pub fn job(&self, image: &Image, records: Option<&Path>) -> Result<serde_json::Value> {
        let Wiring { bus, dc, cs, reset, backlight, is_lit_low, tearing, frame, rtc } = self.wiring;
        let taps = self.presses.iter().map(|&(pin, at)| (pin, at..at + TAP_SECONDS));
        let presses = taps.chain(self.holds.iter().cloned());
        let program = std::fs::read(&image.elf)?;
        let elf = Elf::parse(&program)?;
        let ram_code = || Ok::<_, anyhow::Error>([elf.address_of("__ram_code")?, elf.address_of("__ram_code_end")?]);
        let panic =
            |at| Ok::<_, anyhow::Error>(json!({ "at": at, "address": elf.function_named("panic_bounds_check")? }));
        Ok(json!({
            "ramCode": self.is_profiled.then(ram_code).transpose()?,
            "uf2": image.file,
            "flash": self.flash,
            "flashHertz": self.flash_hertz,
            "scratch": self.scratch,
            "records": records,
            "uptime": self.uptime_seconds,
            "seconds": self.seconds,
            "frames": self.frames,
            "skipFrames": self.skip_frames,
            "wiring": { "bus": bus, "dc": dc, "cs": cs, "reset": reset },
            "framePin": frame,
            "backlightPin": backlight,
            "isLitLow": is_lit_low,
            "tearing": tearing.map(|pin| json!({ "pin": pin, "micros": panel_models::REFRESH_MICROS })),
            "shownMicros": elf.address_of("NIGHTDRIVE_SHOWN_MICROS").ok(),
            "presses": presses.map(|(pin, held)| json!({ "pin": pin, "at": held.start, "until": held.end })).collect::<Vec<_>>(),
            "hang": self.hang.map(|(core, at)| json!({ "core": core, "at": at })),
            "panic": self.panic.map(panic).transpose()?,
            "computer": self.computer,
            "rtc": rtc.map(|Rtc { chip, scl, sda }| json!({ "chip": chip, "scl": scl, "sda": sda, "file": self.rtc_file })),
        }))
    }

    pub fn on(&self, image: &Image) -> Result<Report> {
        let sh = Shell::new()?;
        let folder = sh.create_temp_dir()?;
        let records = folder.path().join("records");
        let (script, job) = (harness(), self.job(image, self.module.map(|_| &*records))?.to_string());
        let output = cmd!(sh, "node {script} {job}").secret().read().context("the emulator stopped")?;
        let mut report: Report = serde_json::from_str(&output)?;
        ensure!(
            self.hang.is_some() || self.panic.is_some() || report.reset_seconds.is_none(),
            "the chip reset at {:?} s",
            report.reset_seconds
        );
        if let Some(module) = self.module {
            let shown = replay(&sh.read_binary_file(records)?, module)?;
            (report.picture, report.torn_frames) = (shown.picture, shown.torn_frames);
        }
        Ok(report)
    }
}
