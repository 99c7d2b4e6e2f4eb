//! `import`: a map from OpenStreetMap data.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use nightdrive::Side;
use nightdrive_maps::{ImportOptions, LatLon, MOST_OSM_BYTES, RADII};

use crate::output::{is_standard_output, write_keeping_edits};

#[derive(Debug, Args)]
pub struct Import {
    /// OpenStreetMap data of up to 1 GiB: .osm, .osm.gz, .osm.pbf or Overpass JSON
    file: PathBuf,
    /// The map to write, in TOML, or - for standard output. A file that it replaces is kept beside it
    #[arg(short, long, value_name = "MAP")]
    output: PathBuf,
    /// The middle of the map [default: that of a small export, or else where streets are densest]
    #[arg(long, alias = "center", value_name = "LAT,LON", value_parser = place, allow_hyphen_values = true)]
    centre: Option<LatLon>,
    /// Your house. Its porch light is on, a ride comes past it, and it is the centre unless --centre is given
    #[arg(long, value_name = "LAT,LON", value_parser = place, allow_hyphen_values = true)]
    home: Option<LatLon>,
    /// How far from the centre to keep streets, from 50 to 1900 [default: all of a small export, or else 500]
    #[arg(long, value_name = "METRES", value_parser = radius, allow_negative_numbers = true)]
    radius: Option<f64>,
    /// The side of the road: left or right [default: that of the town's country]
    #[arg(long, value_name = "SIDE", value_parser = |text: &str| text.to_ascii_lowercase().parse::<Side>())]
    keep: Option<Side>,
    /// Keep the best connected part that fits this board. See `nightdrive-sim boards`
    #[arg(long, value_parser = crate::journey::board)]
    board: Option<nightdrive_boards::Board>,
}

fn place(text: &str) -> Result<LatLon, nightdrive_maps::Error> {
    nightdrive_options::plain_place(text).parse()
}

fn radius(text: &str) -> Result<f64, String> {
    let metres = text.parse().ok().filter(|metres| RADII.contains(metres));
    metres.ok_or_else(|| format!("expected a number of metres from {} to {}", RADII.start(), RADII.end()))
}

pub fn run(arguments: &Import) -> Result<()> {
    let name = arguments.file.display();
    let file = File::open(&arguments.file).with_context(|| format!("cannot read {name}"))?;
    ensure!(
        file.metadata()?.len() <= MOST_OSM_BYTES,
        "{name} is larger than the limit of 1 GiB. Export a smaller area"
    );
    let output = fs::canonicalize(&arguments.output).ok();
    ensure!(output.is_none() || output != fs::canonicalize(&arguments.file).ok(), "the map would overwrite {name}");

    let mut options = ImportOptions::default();
    options.centre = arguments.centre;
    options.home = arguments.home;
    options.radius = arguments.radius;
    options.keep = arguments.keep;
    options.board_bytes = arguments.board.as_ref().map(|board| board.chip().map_bytes());
    let import = nightdrive_maps::import(file, &options).with_context(|| name.to_string())?;
    let (path, report, summary) = (&arguments.output, &import.report, import.town.summary());
    let copy = write_keeping_edits(path, import.toml.as_bytes(), None)?;
    if is_standard_output(path) {
        return Ok(writeln!(io::stderr(), "{report}\nWrote {summary}.")?);
    }
    let kept = copy.map(|copy| format!("\nWhat it held before is now in {}.", copy.display())).unwrap_or_default();
    Ok(writeln!(io::stdout(), "{report}\nWrote {}: {summary}.{kept}", path.display())?)
}
