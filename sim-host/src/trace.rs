//! `trace`: one CSV row for each vehicle at each sample.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use anyhow::Result;
use nightdrive::{Memory, Sample, Side};
use nightdrive_options::values::micros;

use crate::cli::TraceArgs;
use crate::player;

const COLUMNS: [&str; 12] =
    ["time", "id", "kind", "x", "y", "heading", "speed", "length", "width", "lane", "indicator", "braking"];

pub fn run<M: Memory>(arguments: &TraceArgs) -> Result<()> {
    let mut player = player::start::<M>(&arguments.journey, arguments.journey.sober_options())?;
    let mut table = csv::Writer::from_writer(io::stdout().lock());
    table.write_record(COLUMNS)?;
    let mut samples = Vec::new();
    let every = micros(arguments.every);
    for now in (0..=micros(arguments.seconds) / every).map(|index| index * every) {
        player.advance_to(now);
        player.vehicles(|sample| samples.push(sample));
        samples.drain(..).try_for_each(|sample| write_row(&mut table, now as f64 / 1e6, &sample))?;
    }
    Ok(table.flush()?)
}

fn write_row(table: &mut csv::Writer<impl Write>, seconds: f64, sample: &Sample) -> Result<()> {
    let fields: [&dyn Display; COLUMNS.len()] = [
        &seconds,
        &sample.id,
        &sample.kind,
        &format_args!("{:.3}", sample.x),
        &format_args!("{:.3}", sample.y),
        &format_args!("{:.4}", sample.heading),
        &format_args!("{:.3}", sample.speed),
        &format_args!("{:.2}", sample.length),
        &format_args!("{:.2}", sample.width),
        sample.lane.as_ref().map_or(&"", |lane| lane),
        &sample.indicator.map_or("", Side::name),
        &u8::from(sample.braking),
    ];
    let mut text = String::new();
    for field in fields {
        text.clear();
        write!(text, "{field}")?;
        table.write_field(&text)?;
    }
    Ok(table.write_record(None::<&[u8]>)?)
}
