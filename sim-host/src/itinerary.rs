//! `journey`: one CSV row for each place, weather, traffic, view and sight, as it begins.

use std::io;

use anyhow::Result;
use nightdrive::{Options, itinerary};

use crate::cli::ItineraryArgs;

pub fn run(arguments: &ItineraryArgs) -> Result<()> {
    let options = arguments.journey.options_over(Options::new());
    let mut table = csv::Writer::from_writer(io::stdout().lock());
    table.write_record(["time", "what", "name"])?;
    for waypoint in itinerary(options, arguments.seconds.as_secs()) {
        let seconds = waypoint.micros as f64 / 1e6;
        table.write_record([&seconds.to_string(), waypoint.what, waypoint.name])?;
    }
    Ok(table.flush()?)
}
