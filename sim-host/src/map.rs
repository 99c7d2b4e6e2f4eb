//! Town maps in TOML.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use nightdrive::{Junction, Map, Road};
use serde::Deserialize;
use serde_spanned::Spanned;

pub const VERSION: i64 = 1;
const MOST_BYTES: u64 = 1 << 20;
/// The size of the `Town` pool in [`nightdrive::board::Pools`].
const BOARD_POOL: usize = 40;

/// East and north, in metres.
pub type Point = [f32; 2];

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct RoadEntry {
    pub from: Point,
    pub to: Point,
    pub handles: Option<[Point; 2]>,
    pub limit_mph: Option<u8>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    Signals,
    Roundabout,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct JunctionEntry {
    pub at: Point,
    pub control: Control,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(default)]
    road: Vec<Spanned<RoadEntry>>,
    #[serde(default)]
    junction: Vec<Spanned<JunctionEntry>>,
}

/// Read first, since a later version may have keys that this one would complain of.
#[derive(Deserialize)]
struct Header {
    version: Option<i64>,
}

/// A map that has been read and checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Town {
    pub roads: Vec<RoadEntry>,
    pub junctions: Vec<JunctionEntry>,
    /// The size of pool that it needs.
    pool: usize,
}

pub fn read(path: &Path) -> Result<String> {
    let mut text = String::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_string(&mut text));
    ensure!(text.len() as u64 <= MOST_BYTES, "{} is larger than the limit of 1 MiB", path.display());
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text)
}

impl Town {
    pub fn load(path: &Path) -> Result<Self> {
        let town = Self::parse(&read(path)?).with_context(|| path.display().to_string())?;
        ensure!(!town.roads.is_empty(), "{} has no [[road]]", path.display());
        Ok(town)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let version = toml_edit::de::from_str::<Header>(text)?.version;
        let version = version.with_context(|| format!("line 1: a map starts with `version = {VERSION}`"))?;
        ensure!(version == VERSION, "this is a version {version} map, but only version {VERSION} is understood");
        let Contents { road: roads, junction: junctions, .. } = toml_edit::de::from_str(text)?;

        let line = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let road_line = |index: usize| line(roads[index].span().start);
        let road_points = roads.iter().map(|road| (road.span(), road.as_ref().points().concat()));
        for (span, numbers) in road_points.chain(junctions.iter().map(|each| (each.span(), each.as_ref().at.to_vec())))
        {
            ensure!(
                numbers.iter().all(|number| number.is_finite()),
                "line {}: a point is not a number",
                line(span.start)
            );
        }
        let mut town = Self {
            roads: roads.iter().map(|road| *road.as_ref()).collect(),
            junctions: junctions.iter().map(|junction| *junction.as_ref()).collect(),
            pool: 0,
        };
        let (core_roads, core_junctions) = town.parts();
        town.pool = Map::new(&core_roads, &core_junctions).check().map_err(|error| {
            let at = error.road.map(road_line).or(error.junction.map(|index| line(junctions[index].span().start)));
            let other = error.other_road.map(|index| format!(" (the other is at line {})", road_line(index)));
            anyhow!("line {}: {error}{}", at.unwrap_or(1), other.unwrap_or_default())
        })?;
        Ok(town)
    }

    fn parts(&self) -> (Vec<Road>, Vec<Junction>) {
        let road = |entry: &RoadEntry| {
            let road = Road::new(entry.from, entry.to);
            let road = entry.handles.map_or(road, |[first, second]| road.curve(first, second));
            entry.limit_mph.map_or(road, |mph| road.limit(mph))
        };
        let junction = |entry: &JunctionEntry| match entry.control {
            Control::Signals => Junction::signals(entry.at),
            Control::Roundabout => Junction::roundabout(entry.at),
        };
        (self.roads.iter().map(road).collect(), self.junctions.iter().map(junction).collect())
    }

    /// An engine keeps its map for good. At most 9 KiB is left behind each time.
    pub fn to_map(&self) -> Map<'static> {
        let (roads, junctions) = self.parts();
        Map::new(roads.leak(), junctions.leak())
    }

    pub fn check_it_fits_a_board(&self) -> Result<()> {
        ensure!(
            self.pool <= BOARD_POOL,
            "a board has room for {BOARD_POOL} roads and junctions, but the map needs {}",
            self.pool
        );
        Ok(())
    }

    fn to_rust(&self) -> String {
        let roads = self.roads.iter().map(|RoadEntry { from, to, handles, limit_mph }| {
            let curve = handles.map(|[first, second]| format!(".curve({first:?}, {second:?})"));
            let limit = limit_mph.map(|mph| format!(".limit({mph})"));
            format!(
                "        nightdrive::Road::new({from:?}, {to:?}){}{},\n",
                curve.unwrap_or_default(),
                limit.unwrap_or_default()
            )
        });
        let junctions = self.junctions.iter().map(|JunctionEntry { at, control }| {
            format!("        nightdrive::Junction::{}({at:?}),\n", control.name())
        });
        let (roads, junctions): (String, String) = (roads.collect(), junctions.collect());
        format!("nightdrive::Map::new(\n    &[\n{roads}    ],\n    &[\n{junctions}    ],\n)")
    }
}

impl Control {
    pub fn name(self) -> &'static str {
        match self {
            Self::Signals => "signals",
            Self::Roundabout => "roundabout",
        }
    }
}

impl RoadEntry {
    /// As a Bézier curve. A straight road's handles are a third of the way from each end.
    pub fn points(&self) -> [Point; 4] {
        let [first, second] = self.handles.unwrap_or([1.0 / 3.0, 2.0 / 3.0].map(|t| between(self.from, self.to, t)));
        [self.from, first, second, self.to]
    }
}

pub fn between(from: Point, to: Point, t: f32) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * t)
}

/// `map`: checks a file, and says what is in it.
pub fn run(file: &Path, as_rust: bool) -> Result<()> {
    let town = Town::load(file)?;
    let report = if as_rust {
        town.check_it_fits_a_board()?;
        town.to_rust()
    } else {
        let size = if town.check_it_fits_a_board().is_ok() { "fits a board" } else { "is too big for a board" };
        format!("{} roads and {} controlled junctions; it {size}", town.roads.len(), town.junctions.len())
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../samples/map-v1.toml");

    fn error(text: &str) -> String {
        format!("{:#}", Town::parse(text).unwrap_err())
    }

    #[test]
    fn the_version_one_sample_reads_however_it_was_saved() {
        let town = Town::parse(SAMPLE).unwrap();
        assert_eq!(
            (town.roads.len(), town.roads[4].to, town.junctions[1].control),
            (5, [130.5, -55.0], Control::Roundabout)
        );
        let decimals = SAMPLE.replace("[0, 0]", "[0.0, 0e0] # here");
        for text in [SAMPLE.replace('\n', "\r\n"), format!("\u{feff}{SAMPLE}"), decimals] {
            assert_eq!(Town::parse(&text).unwrap(), town);
        }
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        let with = |old: &str, new: &str| error(&SAMPLE.replacen(old, new, 1));
        assert!(with("to = [0, 0]", "to = [-90, 0]").starts_with("line 6: the road has zero length"));
        assert!(with("to = [0, 0]", "to = [nan, 0]").starts_with("line 6: a point is not a number"));
        assert!(with("[130.5, -55]", "[9000, 0]").starts_with("line 30: the road has a point beyond the limit"));
        assert!(with("at = [0, 0]", "at = [5, 5]").starts_with("line 36: no road ends"));
        assert!(with("version = 1", "version = 2\nbridges = 3").contains("version 2 map"));
        assert!(error("version = 1\nroad == \n[[road.from]]\n").contains("line 2"));
        let misspelt = with("limit_mph", "limit");
        assert!(misspelt.contains("line 20") && misspelt.contains("limit_mph"), "{misspelt}");
    }

    #[test]
    fn no_mangling_of_the_sample_panics() {
        let numbers = ["0", "-1", "1e30", "inf", "0.001", "1999", "95", "\"x\"", ""];
        let places = SAMPLE.match_indices(|letter: char| letter.is_ascii_digit());
        let mangled =
            places.flat_map(|(at, _)| numbers.map(|number| format!("{}{number}{}", &SAMPLE[..at], &SAMPLE[at + 1..])));
        let accepted = mangled.filter(|text| Town::parse(text).is_ok()).count();
        assert!((50..600).contains(&accepted), "{accepted}");
    }
}
