//! Installs what a task needs and the machine lacks.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// Something that comes from the system's package manager.
pub struct Tool {
    pub name: &'static str,
    /// A command that succeeds once it is installed.
    pub probe: &'static [&'static str],
    /// Its packages under each of `MANAGERS`, separated by spaces.
    pub packages: [&'static str; MANAGERS.len()],
}

/// Each package manager, with the arguments that make it install.
const MANAGERS: [(&str, &[&str]); 4] = [
    ("apt-get", &["install", "--yes", "-qq", "--no-install-recommends"]),
    ("dnf", &["install", "--assumeyes"]),
    ("pacman", &["--sync", "--needed", "--noconfirm"]),
    ("brew", &["install"]),
];

pub const SDL2: Tool = Tool {
    name: "SDL2",
    probe: &["sdl2-config", "--version"],
    packages: ["libsdl2-dev", "SDL2-devel", "sdl2-compat", "sdl2"],
};

/// Installs those of `tools` that are missing.
pub fn need(sh: &Shell, tools: &[Tool]) -> Result<()> {
    for tool in tools.iter().filter(|tool| !succeeds(sh, tool.probe)) {
        let name = tool.name;
        install(sh, tool).with_context(|| format!("{name} is missing: install it and run this again"))?;
        ensure!(succeeds(sh, tool.probe), "{name} was installed, but `{}` still fails", tool.probe.join(" "));
    }
    Ok(())
}

fn install(sh: &Shell, tool: &Tool) -> Result<()> {
    let ((manager, install), packages) = MANAGERS
        .into_iter()
        .zip(tool.packages)
        .find(|((manager, _), _)| succeeds(sh, &[manager, "--version"]))
        .context("there is no apt-get, dnf, pacman or brew to install it with")?;
    eprintln!("Installing {} with {manager}", tool.name);
    // Homebrew refuses to run as root; the others insist on it.
    let elevate = if manager == "brew" || cmd!(sh, "id -u").read()? == "0" { "env" } else { "sudo" };
    if manager == "apt-get" {
        cmd!(sh, "{elevate} apt-get update -qq").run()?;
    }
    Ok(cmd!(sh, "{elevate} {manager} {install...}").args(packages.split(' ')).run()?)
}

fn succeeds(sh: &Shell, command: &[&str]) -> bool {
    sh.cmd(command[0]).args(&command[1..]).quiet().ignore_stdout().ignore_stderr().run().is_ok()
}
