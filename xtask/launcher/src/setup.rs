//! Installs what a task needs and the machine lacks.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;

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

pub const FFMPEG: Tool =
    Tool { name: "ffmpeg", probe: &["ffmpeg", "-version"], packages: ["ffmpeg", "ffmpeg-free", "ffmpeg", "ffmpeg"] };

pub const DFU_UTIL: Tool = Tool { name: "dfu-util", probe: &["dfu-util", "--version"], packages: ["dfu-util"; 4] };

pub const NODE: Tool = Tool {
    name: "Node.js",
    probe: &["npm", "--version"],
    packages: ["nodejs npm", "nodejs npm", "nodejs npm", "node"],
};

pub const QEMU_ARM: Tool = Tool {
    name: "QEMU for Arm",
    probe: &["qemu-system-arm", "--version"],
    packages: ["qemu-system-arm", "qemu-system-arm", "qemu-system-arm", "qemu"],
};

pub const QEMU_RISCV: Tool = Tool {
    name: "QEMU for RISC-V",
    probe: &["qemu-system-riscv32", "--version"],
    packages: ["qemu-system-misc", "qemu-system-riscv", "qemu-system-riscv", "qemu"],
};

/// Installs the standard library for a bare-metal `target`.
pub fn need_target(sh: &Shell, target: &str) -> Result<()> {
    if !sh.path_exists(cmd!(sh, "rustc --print target-libdir --target {target}").read()?) {
        eprintln!("Installing the {target} target with rustup");
        cmd!(sh, "rustup target add {target}").run()?;
    }
    Ok(())
}

/// The user's own espflash, or else one that is kept under `target/`.
pub fn need_espflash(sh: &Shell) -> Result<PathBuf> {
    if succeeds(sh, &["espflash", "--version"]) {
        return Ok("espflash".into());
    }
    let tools = crate::root().join("target/tools");
    if !sh.path_exists(tools.join("bin")) {
        eprintln!("Installing espflash with cargo");
        // Unoptimised, it builds in a third of the time and is still instant. Its check for updates would bring in TLS.
        cmd!(sh, "cargo install espflash@^4.7 --locked --debug --no-default-features --features cli --root {tools}")
            .env("CARGO_PROFILE_DEV_DEBUG", "0")
            .run()?;
    }
    Ok(tools.join("bin/espflash"))
}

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
    // Homebrew refuses to run as root; the others insist on it.
    let elevate = if manager == "brew" || cmd!(sh, "id -u").read()? == "0" { "env" } else { "sudo" };
    // With no terminal, as in CI, there is nobody to ask.
    if io::stdin().is_terminal() || io::stderr().is_terminal() {
        let command = format!("{elevate} {manager} {} {packages}", install.join(" "));
        let question = format!("{} is missing. Run `{}`?", tool.name, command.trim_start_matches("env "));
        ensure!(agrees(&question, io::stdin().lock(), io::stderr())?, "nothing was installed");
    }
    eprintln!("Installing {} with {manager}", tool.name);
    if manager == "apt-get" {
        cmd!(sh, "{elevate} apt-get update -qq").run()?;
    }
    Ok(cmd!(sh, "{elevate} {manager} {install...}").args(packages.split(' ')).run()?)
}

/// Anything but a yes is a no.
fn agrees(question: &str, mut input: impl BufRead, mut output: impl Write) -> Result<bool> {
    write!(output, "{question} [y/N] ")?;
    let mut answer = String::new();
    input.read_line(&mut answer)?;
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

fn succeeds(sh: &Shell, command: &[&str]) -> bool {
    sh.cmd(command[0]).args(&command[1..]).quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_yes_installs() {
        let answers = ["y\n", " Yes\r\n", "\n", "n\n", "yikes\n", ""];
        let agreed = answers.map(|answer| agrees("Run it?", answer.as_bytes(), io::sink()).unwrap());
        assert_eq!(agreed, [true, true, false, false, false, false]);
    }
}
