//! The command line. Anything past a limit is refused here, before work starts.

use std::{path::PathBuf, time::Duration};

use clap::{Args, Parser, Subcommand, value_parser};
use nightdrive_boards::{PoolSize, Template};
use nightdrive_options::values::seconds_within;

use crate::journey::Journey;

pub const RENDER_HINT: &str = "To write a picture instead, run: nightdrive-sim render -o night.png";

const WEEK: Duration = Duration::from_secs(7 * 24 * 3600);

/// An endless night motorway. With no command, it opens in a window.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: WindowArgs,
}

impl Cli {
    /// Which chip's pools to run in, and so give exactly its picture. A window with no board can outgrow them.
    pub fn pools(&self) -> Option<PoolSize> {
        let journey = self.journey();
        let chip = journey.chip().filter(|_| self.command.is_some() || journey.board.is_some())?;
        Some(Template::of(chip, &journey.options_over(nightdrive::Options::new()), journey.map.is_some()).pools())
    }

    pub fn journey(&self) -> &Journey {
        match &self.command {
            Some(Command::Render(RenderArgs { journey, .. }))
            | Some(Command::Trace(TraceArgs { journey, .. }))
            | Some(Command::Journey(ItineraryArgs { journey, .. }))
            | Some(Command::Music(MusicArgs { journey, .. }))
            | Some(Command::Bench(BenchArgs { journey, .. })) => journey,
            Some(Command::Map(_) | Command::Import(_) | Command::Boards | Command::Device(_)) | None => {
                &self.window.journey
            }
        }
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Write a picture or a film, unscaled
    Render(RenderArgs),
    /// Print every vehicle's state as CSV
    Trace(TraceArgs),
    /// List the places, weather, traffic and sights to come, as CSV
    Journey(ItineraryArgs),
    /// Time the simulation and the drawing, and print JSON
    Bench(BenchArgs),
    /// Write the music and the sounds of the road
    Music(MusicArgs),
    /// Check a town map
    Map(MapArgs),
    /// Make a town map from OpenStreetMap data
    Import(crate::import::Import),
    /// List the boards that --board can preview
    Boards,
    /// Talk to a board on USB
    Device(crate::device::Device),
}

#[derive(Debug, Args)]
pub struct WindowArgs {
    /// Window pixels per picture pixel [default: 1, or what suits the desktop with --size or --board]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=16))]
    pub scale: Option<u32>,
    /// Start in full screen. F goes in and out of it
    #[arg(long)]
    pub fullscreen: bool,
    /// Fill the screen, and quit at any key, click or move of the mouse
    #[arg(long, conflicts_with = "edit")]
    pub screensaver: bool,
    /// Start a board as it does when first switched on: with its hints, no saved settings and no time. Nothing is saved
    #[arg(long, requires = "board", conflicts_with_all = ["clock", "date"])]
    pub first_start: bool,
    /// Draw a town with the mouse, starting from this file if it exists
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "scene", "board"])]
    pub edit: Option<PathBuf>,
    #[command(flatten)]
    pub journey: Journey,
}

#[derive(Debug, Args)]
pub struct RenderArgs {
    /// A .png, .gif, .mp4 or .y4m file, or - for Y4M on standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The length of a film [default: 6], or the moment of a PNG [default: 0]
    #[arg(long, value_name = "S", value_parser = moment, allow_negative_numbers = true)]
    pub seconds: Option<Duration>,
    /// Frames a second [default: 25 for GIF, otherwise 30]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    pub fps: Option<u32>,
    /// End exactly where it began, in picture and sound [default: on for a GIF, otherwise off]
    #[arg(long = "loop", value_name = "on|off", value_parser = switch)]
    #[arg(num_args = ..=1, default_missing_value = "on")]
    pub looped: Option<bool>,
    #[command(flatten)]
    pub journey: Journey,
}

#[derive(Debug, Args)]
pub struct TraceArgs {
    /// How long to drive for
    #[arg(long, value_name = "S", value_parser = moment, allow_negative_numbers = true)]
    pub seconds: Duration,
    /// Seconds between samples
    #[arg(long, value_name = "S", value_parser = interval, default_value = "0.5", allow_negative_numbers = true)]
    pub every: Duration,
    #[command(flatten)]
    pub journey: Journey,
}

#[derive(Debug, Args)]
pub struct ItineraryArgs {
    /// How far ahead to look, up to a year
    #[arg(long, value_name = "S", value_parser = outlook, allow_negative_numbers = true)]
    pub seconds: Duration,
    #[command(flatten)]
    pub journey: Journey,
}

#[derive(Debug, Args)]
pub struct BenchArgs {
    /// Simulated seconds
    #[arg(long, value_name = "S", value_parser = interval, allow_negative_numbers = true)]
    pub seconds: Duration,
    /// Threads for painting and for the city's drivers [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub journey: Journey,
}

#[derive(Debug, Args)]
pub struct MapArgs {
    /// A map in TOML
    pub file: PathBuf,
    /// Print it as a Rust expression, for firmware
    #[arg(long)]
    pub rust: bool,
}

#[derive(Debug, Args)]
pub struct MusicArgs {
    /// A .wav file, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Its length, up to a day
    #[arg(long, value_name = "S", value_parser = recording, allow_negative_numbers = true)]
    pub seconds: Duration,
    /// Write exactly what a board plays: one channel at 22,050 Hz
    #[arg(long)]
    pub mono: bool,
    /// End exactly where it began
    #[arg(long = "loop")]
    pub looped: bool,
    #[command(flatten)]
    pub journey: Journey,
}

fn switch(text: &str) -> Result<bool, &'static str> {
    match text {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err("expected on or off"),
    }
}

/// A WAV file holds at most 4 GiB, which is 27 hours in mono.
fn recording(text: &str) -> Result<Duration, String> {
    seconds_within(text, Duration::from_millis(1)..=WEEK / 7)
}

fn outlook(text: &str) -> Result<Duration, String> {
    seconds_within(text, Duration::ZERO..=WEEK / 7 * 366)
}

fn moment(text: &str) -> Result<Duration, String> {
    seconds_within(text, Duration::ZERO..=WEEK)
}

fn interval(text: &str) -> Result<Duration, String> {
    seconds_within(text, Duration::from_millis(1)..=WEEK)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_definition_is_consistent() {
        super::Cli::command().debug_assert();
    }
}
