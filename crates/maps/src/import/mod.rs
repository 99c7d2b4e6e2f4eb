//! Makes a map from OpenStreetMap data.
//!
//! `osm` reads the file, and `centre` chooses the circle to keep. `graph` joins the streets there into
//! a network, which `simplify` rids of detail that drivers cannot use. `fit` turns each street into
//! curves, and `mend` changes whatever the core's check still refuses. `part` keeps as much as there
//! is room for, and `scenery` adds the rest.

mod centre;
mod fit;
mod graph;
mod mend;
mod osm;
mod part;
mod polyline;
mod report;
mod scenery;
mod simplify;
mod tags;

use std::io::BufRead;
use std::ops::RangeInclusive;

use nightdrive::map::{BOARD_BYTES, BOARD_ROADS, MOST_ROADS};

pub use self::centre::LatLon;
use self::centre::Projection;
use self::graph::Graph;
pub use self::osm::{MOST_OSM_BYTES, is_pbf};
use self::report::Reason;
pub use self::report::Report;
use crate::{Error, Town};

/// The radii that can be imported, in metres.
pub const RADII: RangeInclusive<f64> = 50.0..=1900.0;
const CREDIT: &str = "© OpenStreetMap contributors";
/// This much scenery keeps the file well within its limit.
const DESKTOP_BYTES: usize = 1 << 20;

/// What to import. The default chooses everything.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The origin of the map.
    pub centre: Option<LatLon>,
    /// In metres, within [`RADII`].
    pub radius: Option<f64>,
    /// Keeps only the best connected part that fits a board.
    pub for_board: bool,
}

/// An imported map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The text of its file.
    pub toml: String,
    /// That text, read and checked.
    pub town: Town,
    /// What was kept and dropped.
    pub report: Report,
}

/// Reads OpenStreetMap XML, as saved by the website's Export, JOSM or Overpass.
pub fn import(input: impl BufRead, options: &ImportOptions) -> Result<Import, Error> {
    if options.radius.is_some_and(|radius| !RADII.contains(&radius)) {
        return Err(Error::new(format_args!("the radius must be from {} to {} m", RADII.start(), RADII.end())));
    }
    let data = osm::read(input)?;
    let (best_centre, best_radius) = centre::choose(&data)?;
    let mut report = Report::new(options.centre.unwrap_or(best_centre), options.radius.unwrap_or(best_radius));
    let projection = Projection::about(report.centre);

    let mut graph = Graph::of_streets(&data, projection, &mut report);
    if graph.edges.is_empty() {
        return Err(Error::new(format_args!(
            "there are no public roads within {} m of {}. The file's are round {best_centre} (latitude, longitude)",
            report.radius, report.centre
        )));
    }
    graph.simplify(&data, projection, &mut report);
    let areas = scenery::areas(&data, projection, report.radius, options.for_board);
    graph.end_roads_at_buildings(&areas);
    let mut file = if options.for_board {
        part::best(&graph, BOARD_ROADS, &mut report)
    } else {
        part::whole(&graph, &mut report).unwrap_or_else(|| part::best(&graph, MOST_ROADS, &mut report))
    };
    if file.roads.is_empty() {
        return Err(Error::new(format_args!("no road near {} is long enough to drive on", report.centre)));
    }
    file.credit = Some(CREDIT.into());

    let found = areas.len();
    file.areas = scenery::clear_of_roads(areas, &file);
    report.drop_areas(Reason::OnARoad, found - file.areas.len());
    let clear = file.areas.len();
    file.thin_scenery(if options.for_board { BOARD_BYTES - file.to_bytes(&[]).len() } else { DESKTOP_BYTES });
    report.drop_areas(Reason::NoRoom, clear - file.areas.len());
    report.keep(&file);

    let toml = format!(
        "# Map data {CREDIT}, under the Open Database Licence: https://www.openstreetmap.org/copyright\n\
         # Points are [east, north] in metres from {} (latitude, longitude).\n{}",
        report.centre,
        file.to_toml()
    );
    Ok(Import { town: Town::parse(toml.as_bytes())?, toml, report })
}
