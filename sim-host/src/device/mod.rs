//! `device`: a board on USB.

mod port;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use nightdrive_host::rgb;
use nightdrive_options::{remote, values, zone::Now};

use self::port::{Board, Pairs, value};
use crate::output::write_file;
use crate::render::{Format, write_png};

#[derive(Debug, Args)]
pub struct Device {
    /// Its serial port [default: the only board that is plugged in]
    #[arg(long, value_name = "PATH", global = true)]
    port: Option<String>,
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// Print what a bug report needs
    Info,
    /// Give it this computer's date, time and zone
    Sync,
    /// Print its settings, its clock and its signs
    Get {
        /// Only these
        #[arg(value_name = "KEY")]
        keys: Vec<String>,
    },
    /// Change its settings, its clock or its signs. With no value, a key goes back to its default
    Set {
        /// Such as weather=rain. `device get` lists the keys
        #[arg(value_name = "KEY=VALUE", required = true)]
        pairs: Vec<String>,
    },
    /// Save what its panel shows
    Screenshot {
        /// A .png file
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Show the test card
    Test,
    /// Make it ready to be flashed
    Bootloader,
}

/// All that can be wrong with the command line is found before the board is touched.
pub fn run(device: &Device) -> Result<()> {
    let open = || Board::open(device.port.as_deref());
    match &device.action {
        Action::Info => print(&open()?.check_version()?),
        Action::Get { keys } if keys.is_empty() => print(&open()?.ask("get")?),
        Action::Get { keys } => {
            keys.iter().try_for_each(|key| remote::check_key(key))?;
            let mut board = open()?;
            keys.iter().try_for_each(|key| print(&board.ask(&format!("get {key}"))?))
        }
        Action::Sync => {
            let mut board = open()?;
            board.check_version()?;
            let (zone, place) = (board.ask("get zone")?, board.ask("get where")?);
            let command = remote::sync(&Now::here(), value(&zone, "zone"), value(&place, "where"));
            change(&mut board, &[command])?;
            ["date", "clock", "zone", "where"].iter().try_for_each(|key| print(&board.ask(&format!("get {key}"))?))
        }
        Action::Set { pairs } => {
            let split =
                pairs.iter().map(|pair| pair.split_once('=').with_context(|| format!("'{pair}' is not KEY=VALUE")));
            let commands = remote::commands(split.collect::<Result<Vec<_>>>()?)?;
            change(&mut open()?, &commands)
        }
        Action::Screenshot { output } => {
            ensure!(Format::of(output).ok() == Some(Format::Png), "a screenshot's name must end in .png");
            save(&open()?.ask("screenshot")?, output)
        }
        Action::Test => open()?.ask("test").map(drop),
        Action::Bootloader => open()?.ask("bootloader").map(drop),
    }
}

fn change(board: &mut Board, commands: &[String]) -> Result<()> {
    commands.iter().map(String::as_str).chain(["save"]).try_for_each(|command| board.ask(command).map(drop))
}

fn print(pairs: &Pairs) -> Result<()> {
    let mut out = io::stdout().lock();
    Ok(pairs.iter().try_for_each(|(key, value)| writeln!(out, "{key} = {value}"))?)
}

fn save(reply: &Pairs, path: &Path) -> Result<()> {
    let size = values::size(value(reply, "size")).map_err(anyhow::Error::msg)?.size();
    let pieces = reply.iter().filter(|(key, _)| key == "pixels").map(|(_, text)| piece(text));
    let mut pieces: Vec<_> = pieces.collect::<Option<_>>().context("the screenshot is damaged")?;
    pieces.sort();
    let pixels: Vec<_> = pieces.into_iter().flat_map(|(_, colours)| colours).map(rgb).collect();
    ensure!(pixels.len() == (size.width * size.height) as usize, "some of the screenshot is missing");
    write_file(path, |file| write_png(size, &pixels, file))
}

/// Reads `X Y HEX` as a row and a column, and the pixels from there.
fn piece(text: &str) -> Option<([u16; 2], Vec<u16>)> {
    let [x, y, digits] = text.split(' ').collect::<Vec<_>>()[..] else { return None };
    Some(([y.parse().ok()?, x.parse().ok()?], remote::pixels(digits)?))
}
