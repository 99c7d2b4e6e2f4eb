//! `site-test`: lints the web page, drives it in Chromium, and boots what it downloads.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::PathBuf;

use anyhow::{Context, Result};
use nightdrive::{board::Rp2040Pools, ornament::default_options};
use nightdrive_boards::{Board, Chip};
use xshell::{Shell, cmd};

use crate::emulator::{self, Run};
use crate::firmware::Image;
use crate::firmware_test::pictures::{compare, host_pixels};
use crate::setup::{self, Tool};
use crate::{firmware, root, site};

const CHROMIUM: Tool = Tool {
    name: "Chromium",
    probe: &["chromium", "--version"],
    packages: ["chromium", "chromium", "chromium", "chromium"],
};
const BROWSERS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

/// What `web/tests/workshop.spec.ts` chooses on the page for `downloaded.uf2`.
const BOARD: &str = "pico-display";
const CHOICES: &str = "seed=12 place=bridge weather=rain time=dusk";

/// `options` go to Playwright.
pub fn run(sh: &Shell, options: &[String]) -> Result<()> {
    site::build(sh)?;
    setup::need(sh, &[setup::SDL2])?;
    cmd!(sh, "cargo build --quiet --package nightdrive-sim").run()?;
    let xtask = env::current_exe()?;
    let simulator = xtask.with_file_name(format!("nightdrive-sim{EXE_SUFFIX}"));
    let browser = find_browser(sh)?;
    {
        let _web = sh.push_dir(root().join("web"));
        cmd!(sh, "npm run --silent lint").run()?;
        let programs = [("CHROMIUM", browser), ("SIMULATOR", simulator), ("XTASK", xtask)];
        cmd!(sh, "npm test --silent -- {options...}").envs(programs).run()?;
        cmd!(sh, "node tools/bench.js").run()?;
    }
    if options.is_empty() { boot_the_download(sh) } else { Ok(()) }
}

fn find_browser(sh: &Shell) -> Result<PathBuf> {
    let on_the_path = || {
        let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
        BROWSERS.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name))).find(|path| path.is_file())
    };
    if let Some(browser) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(on_the_path) {
        return Ok(browser);
    }
    setup::need(sh, &[CHROMIUM])?;
    on_the_path().context("set CHROMIUM to the browser's path")
}

fn boot_the_download(sh: &Shell) -> Result<()> {
    emulator::install(sh)?;
    let board = Board::ready_made(BOARD).context("it is ready-made")?;
    let options = emulator::choices(CHOICES)?.over(default_options());
    // Only the symbols come from here. The emulator runs the page's file.
    let blank = firmware::Program::build(sh, Chip::Rp2040)?;
    let symbols = blank.write(&board, &Default::default(), None, &emulator::scratch().join("site"))?;
    let image = Image { file: root().join("target/site-test/downloaded.uf2"), ..symbols };

    let report = Run { module: panel_models::module(BOARD), frames: Some(3), ..Run::default() }.on(&image)?;
    let wanted = host_pixels::<Rp2040Pools>(board.screen(), options, None, report.last_frame_micros)?;
    compare(&report.picture, &wanted).context("the downloaded image does not show what was chosen")?;
    println!("The downloaded UF2 boots in the emulator, and shows what was chosen");
    Ok(())
}
