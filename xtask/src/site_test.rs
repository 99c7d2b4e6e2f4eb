//! `site-test`: lints the web page, drives it in Chromium and Firefox, and boots what it downloads.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use nightdrive_boards::{Board, Chip};
use xshell::{Shell, cmd};

use crate::emulator::{self, Run};
use crate::firmware::Image;
use crate::firmware_test::pictures::shows_the_journey;
use crate::setup::{self, Tool};
use crate::{firmware, root};

/// A browser that the tests drive. They use the system's own, and download none.
struct Browser {
    /// The environment variable that gives its path.
    variable: &'static str,
    /// Its names on the `PATH`.
    programs: &'static [&'static str],
    tool: Tool,
}

const CHROMIUM: Browser = Browser {
    variable: "CHROMIUM",
    programs: &["chromium", "chromium-browser", "google-chrome"],
    tool: Tool { name: "Chromium", probe: &["chromium", "--version"], packages: ["chromium"; 4] },
};
const FIREFOX: Browser = Browser {
    variable: "FIREFOX",
    programs: &["firefox-esr", "firefox"],
    tool: Tool {
        name: "Firefox",
        probe: &["firefox", "--version"],
        packages: ["firefox-esr", "firefox", "firefox", "firefox"],
    },
};

/// What `web/tests/flash.spec.ts` chooses on the page for `downloaded.uf2`.
const BOARD: &str = "pico-display";
const CHOICES: &str = "seed=12 place=bridge weather=rain time=dusk";

/// `options` go to Playwright.
pub fn run(sh: &Shell, options: &[String]) -> Result<()> {
    let (simulator, xtask) = (crate::simulator(sh)?, env::current_exe()?);
    let browsers = [CHROMIUM.find(sh)?, FIREFOX.find(sh)?];
    {
        let _web = sh.push_dir(root().join("web"));
        cmd!(sh, "npm run --silent lint").run()?;
        let programs = [("SIMULATOR", simulator), ("XTASK", xtask)];
        cmd!(sh, "npm test --silent -- {options...}").envs(browsers).envs(programs).run()?;
    }
    if options.is_empty() { boot_the_download(sh) } else { Ok(()) }
}

impl Browser {
    /// Its variable and its path. It is installed if need be.
    fn find(self, sh: &Shell) -> Result<(&'static str, PathBuf)> {
        let Self { variable, programs, tool } = self;
        let on_the_path = || {
            let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
            let mut paths = programs.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
            paths.find(|path| path.is_file())
        };
        if let Some(path) = env::var_os(variable).map(PathBuf::from).or_else(on_the_path) {
            return Ok((variable, path));
        }
        setup::need(sh, &[tool])?;
        Ok((variable, on_the_path().with_context(|| format!("set {variable} to the browser's path"))?))
    }
}

fn boot_the_download(sh: &Shell) -> Result<()> {
    emulator::install(sh)?;
    let board = Board::ready_made(BOARD).context("it is ready-made")?;
    // Only the symbols come from here. The emulator runs the page's file.
    let blank = firmware::Program::build(sh, Chip::Rp2040)?;
    let symbols = blank.write(&board, &Default::default(), None, &emulator::scratch().join("site"))?;
    let image = Image { file: root().join("target/site-test/downloaded.uf2"), ..symbols };

    let report = Run { module: panel_models::module(BOARD), frames: Some(3), ..Run::default() }.on(&image)?;
    shows_the_journey(&report, BOARD, CHOICES).context("the downloaded image does not show what was chosen")?;
    println!("The downloaded UF2 boots in the emulator, and shows what was chosen");
    Ok(())
}
