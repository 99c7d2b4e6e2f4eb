//! `emulate`: an RP2040 board on this computer, with its USB serial port at a path.

use std::fs;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use nightdrive_boards::{Board, Chip};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions};
use serde_json::json;
use xshell::Shell;

use crate::emulator::{self, Run, Wiring};
use crate::firmware::{self, Contents, Image, Program};

/// It takes a few seconds, on a computer that has nothing else to do.
const LONGEST_START: std::time::Duration = std::time::Duration::from_secs(120);

#[derive(clap::Args)]
#[command(mut_args = firmware::for_an_image)]
pub struct Request {
    /// A name from `cargo xtask run boards`, or a board file
    board: PathBuf,
    /// Becomes a link to the serial port, once the board has started
    #[arg(long, value_name = "PATH")]
    port: PathBuf,
    /// Keeps the flash and the clock chip here, so that the next run follows a power cut
    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,
    #[command(flatten)]
    contents: Contents,
}

pub fn run(sh: &Shell, request: &Request) -> Result<()> {
    let (_, board) = Board::find(&request.board)?;
    ensure!(board.chip() == Chip::Rp2040, "only the RP2040's USB is emulated, not the {}'s", board.chip().name());
    nightdrive_boards::check_choices(&board, &request.contents.choices)?;
    clear_the_way(&request.port)?;
    let map = request.contents.map_bytes(board.chip())?;
    let kept = |name: &str| request.state.as_ref().map(|folder| folder.join(name));
    if let Some(folder) = &request.state {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    emulator::install(sh)?;
    let folder = sh.create_temp_dir()?;
    let program = Program::build(sh, board.chip())?;
    let image = program.write(&board, &request.contents.choices, map.as_deref(), &folder.path().join("emulated"))?;
    let (flash, rtc) = (kept("flash.bin"), kept("rtc.json"));
    let run =
        Run { wiring: Wiring::in_file(&board), flash: flash.as_deref(), rtc_file: rtc.as_deref(), ..Run::default() };
    let mut live = Live::start(&run, &image, &request.port, None)?;
    live.wait_for_the_port()?;
    // An interrupt ends this process without tidying up.
    drop(folder);
    live.wait()
}

/// A link that an earlier run left leads nowhere. Anything else is someone's.
fn clear_the_way(link: &Path) -> Result<()> {
    let folder = link.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    ensure!(!link.exists(), "{} already exists: give --port a new path", link.display());
    if link.is_symlink() { Ok(fs::remove_file(link)?) } else { Ok(()) }
}

/// A board that is running.
pub struct Live {
    harness: Child,
    link: PathBuf,
    /// A terminal hangs up whenever its last user closes it, so this is one that never does.
    _terminal: OwnedFd,
}

impl Live {
    /// The harness makes `link` once the board is ready, and removes it as it ends.
    pub fn start(run: &Run<'_>, image: &Image, link: &Path, records: Option<&Path>) -> Result<Self> {
        clear_the_way(link)?;
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        pty::grantpt(&master)?;
        pty::unlockpt(&master)?;
        rustix::io::ioctl_fionbio(&master, true)?;
        let name = pty::ptsname(&master, [])?;
        let terminal = rustix::fs::open(&name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
        let mut modes = termios::tcgetattr(&terminal)?;
        modes.make_raw();
        termios::tcsetattr(&terminal, OptionalActions::Now, &modes)?;

        let mut job = Run { seconds: f64::MAX, ..*run }.job(image, records)?;
        job["port"] = json!({ "link": link, "terminal": name.to_str()? });
        let mut node = Command::new("node");
        let harness = node.arg(emulator::harness()).arg(job.to_string()).stdin(Stdio::from(master)).spawn()?;
        Ok(Self { harness, link: link.into(), _terminal: terminal })
    }

    pub fn wait_for_the_port(&mut self) -> Result<()> {
        let began = std::time::Instant::now();
        while !self.link.exists() {
            ensure!(began.elapsed() < LONGEST_START, "the board has not joined the bus");
            ensure!(self.harness.try_wait()?.is_none(), "the emulator stopped before the board had started");
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        Ok(())
    }

    /// Until it ends by itself.
    pub fn wait(mut self) -> Result<()> {
        ensure!(self.harness.wait()?.success(), "the emulator stopped");
        Ok(())
    }

    pub fn cut_the_power(self) -> Result<()> {
        fs::remove_file(&self.link)?;
        self.wait()
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        _ = self.harness.kill();
    }
}
