//! A map that has been read and checked.

use std::fmt::Write;

use nightdrive::map::{BOARD_BYTES, BOARD_ROADS, Lane, NoTurn, OutlineKind, SURVEYED_ROADS};
use nightdrive::{Map, MapError};
use nightdrive_host::Heap;
use rstar::primitives::GeomWithData;
use rstar::{PointDistance, RTree};

use crate::binary::{as_map, bytes_of};
use crate::board::Room;
use crate::edit::JOINED;
use crate::entries::{Control, MapFile};
use crate::error::Error;
use crate::geometry::Point;
use crate::{land, read};

/// A map that has been read and checked.
#[derive(Clone, Debug)]
pub struct Town {
    file: MapFile,
    /// The same, with its buildings clear of the traffic.
    built: MapFile,
    bytes: Vec<u8>,
    /// The size of pool that it needs.
    pool: usize,
    /// Where in its text the editor may stop reading.
    pub(crate) only_scenery_from: usize,
}

impl PartialEq for Town {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file
    }
}

impl Town {
    /// Reads a map file of any version. It must have a road.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let town = Self::parse_draft(read::text(bytes)?)?;
        if town.file.roads.is_empty() { Err(Error::new("the map has no [[road]]")) } else { Ok(town) }
    }

    pub(crate) fn parse_draft(text: &str) -> Result<Self, Error> {
        let (file, source) = read::entries(text)?;
        if let Some(stray) = file.no_turns_by_lane().iter().position(Vec::is_empty) {
            let cause = "`from` and `to` must each be the two ends of a road";
            return Err(Error { line: Some(source.line(&source.no_turns[stray])), ..Error::new(cause) });
        }
        let pool = as_map(&file.to_bytes(&[])).check_in::<Heap>(|_| {}).map_err(|error: MapError| {
            let span =
                error.road.map(|road| &source.roads[road]).or(error.junction.map(|index| &source.junctions[index]));
            Error {
                line: span.map(|span| source.line(span)),
                other_line: error.other_road.map(|road| source.line(&source.roads[road])),
                cause: error.to_string(),
            }
        })?;
        let mut built = file.clone();
        built.cut_back_buildings();
        Ok(Self { file, bytes: built.to_whole_bytes(), built, pool, only_scenery_from: source.only_scenery_from })
    }

    /// What the file says.
    pub fn file(&self) -> &MapFile {
        &self.file
    }

    /// For [`Engine::load_map`](nightdrive::Engine::load_map).
    pub fn map(&self) -> Map<'_> {
        as_map(&self.bytes)
    }

    /// The binary form, for [`Map::from_bytes`], if the whole map fits every board. The names go if they must.
    pub fn to_board_bytes(&self) -> Result<Vec<u8>, Error> {
        if self.pool > BOARD_ROADS {
            return Err(too_big(BOARD_ROADS, "roads and junctions", self.pool));
        }
        let bytes =
            if self.bytes.len() > BOARD_BYTES { bytes_of(self.map().with_names(&[])) } else { self.bytes.clone() };
        if bytes.len() > BOARD_BYTES { Err(too_big(BOARD_BYTES, "bytes of map", bytes.len())) } else { Ok(bytes) }
    }

    /// As much as fits a board that has `room` bytes, nearest to home or else to the middle of the town.
    ///
    /// With more room than [`BOARD_BYTES`] it has a [survey](Map::survey_in), and is for
    /// [`Engine::set_map`](nightdrive::Engine::set_map).
    pub fn to_bytes_within(&self, room: usize) -> Result<Vec<u8>, Error> {
        let bytes = Room(room).fit(&mut self.built.clone());
        bytes.ok_or_else(|| Error::new(format_args!("no part of the map fits in {room} bytes")))
    }

    /// What [`Self::to_bytes_within`] left out of `bytes`, in a few words, if it left out anything.
    pub fn left_out_of(&self, bytes: &[u8]) -> Option<String> {
        let kept = Map::from_bytes(bytes).ok()?;
        let count = |map: Map<'_>| [map.road_count(), map.scenery().outlines().count()];
        let ([roads, areas], [all_roads, all_areas]) = (count(kept), count(self.map()));
        (roads < all_roads || areas < all_areas).then(|| {
            format!("{} of {all_roads} roads and {} of {all_areas} areas", all_roads - roads, all_areas - areas)
        })
    }

    /// One line on what is in it.
    pub fn summary(&self) -> String {
        let controlled = self.file.junctions.iter().filter(|junction| junction.control != Control::Exit).count();
        let mut summary = format!("{} roads and {controlled} controlled junctions", self.file.roads.len());
        if !self.file.areas.is_empty() {
            let buildings = self.file.count(OutlineKind::Building);
            _ = write!(summary, " (buildings: {buildings}; other areas: {})", self.file.areas.len() - buildings);
        }
        summary
            + match self.to_board_bytes() {
                Ok(_) => "; it fits a board",
                Err(_) if self.pool <= SURVEYED_ROADS => "; a Pico holds all its roads",
                Err(_) => "; a board holds only part of it",
            }
    }

    /// A constant Rust expression of type `Map<'static>`.
    pub fn to_rust(&self) -> String {
        let mut rust = String::from("nightdrive::Map::new(\n    &[\n");
        for road in &self.file.roads {
            let calls = [
                road.handles.map(|[first, second]| format!(".curve({first:?}, {second:?})")),
                road.limit_mph.map(|mph| format!(".limit({mph})")),
                road.limit_kmh.map(|kmh| format!(".limit_kmh({kmh})")),
                road.back_limit.map(|back| format!(".back_limit({back})")),
                road.tunnel.then(|| ".tunnel()".into()),
                road.one_way.then(|| ".one_way()".into()),
                (road.layer != 0).then(|| format!(".layer({})", road.layer)),
            ];
            let calls: String = calls.into_iter().flatten().collect();
            _ = writeln!(rust, "        nightdrive::Road::new({:?}, {:?}){calls},", road.from, road.to);
        }
        rust += "    ],\n    &[\n";
        for junction in &self.file.junctions {
            _ = writeln!(rust, "        nightdrive::Junction::{}({:?}),", junction.control.name(), junction.at);
        }
        rust += "    ],\n)";
        let (scenery, names, land) = (self.built.scenery(), self.file.names(), land::encode(&self.file));
        let no_turns: Vec<String> = self.file.no_turns_by_lane().concat().into_iter().map(no_turn_in_rust).collect();
        let calls = [
            (!no_turns.is_empty()).then(|| format!("\n.with_no_turns(&[{}])", no_turns.join(", "))),
            self.file.credit.as_ref().map(|credit| format!("\n.with_credit({credit:?})")),
            self.file.keep.map(|side| format!("\n.keeping(nightdrive::Side::{side:?})")),
            self.file.region.map(|region| format!("\n.in_region(nightdrive::Region::{region:?})")),
            self.file.home.map(|home| format!("\n.with_home({home:?})")),
            (!names.is_empty()).then(|| format!("\n.with_names(&{names:?})")),
            (!land.is_empty()).then(|| format!("\n.with_land(nightdrive::map::Land::from_bytes(&{land:?}))")),
            (!scenery.is_empty())
                .then(|| format!("\n.with_scenery(nightdrive::map::Scenery::from_bytes(&{scenery:?}))")),
        ];
        rust.extend(calls.into_iter().flatten());
        rust
    }
}

fn no_turn_in_rust(no_turn: NoTurn) -> String {
    let [from, to] = [no_turn.from, no_turn.to].map(|lane| {
        format!("nightdrive::map::Lane::{}({})", if lane.is_backwards { "against" } else { "along" }, lane.road)
    });
    format!("nightdrive::map::NoTurn::new({from}, {to})")
}

fn too_big(room: usize, what: &str, needed: usize) -> Error {
    Error::new(format_args!(
        "a board has room for {room} {what}, but the map needs {needed}. `nightdrive-sim import --board blackpill-ili9341` makes one that fits"
    ))
}

impl MapFile {
    pub(crate) fn count(&self, kind: OutlineKind) -> usize {
        self.areas.iter().filter(|(other, _)| *other == kind).count()
    }

    /// What each `[[no_turn]]` forbids: nothing if it names a road that is not there, and more where two share ends.
    pub(crate) fn no_turns_by_lane(&self) -> Vec<Vec<NoTurn>> {
        let roads = (0..=u16::MAX).zip(&self.roads).filter(|_| !self.no_turns.is_empty());
        let lanes = roads.flat_map(|(index, road)| {
            [(road.from, road.to, Lane::along(index)), (road.to, road.from, Lane::against(index))]
        });
        let key = |[from, to]: [Point; 2]| [from[0], from[1], to[0], to[1]].map(f64::from);
        let lanes = RTree::bulk_load(lanes.map(|(from, to, lane)| GeomWithData::new(key([from, to]), lane)).collect());
        let named = |ends: [Point; 2]| {
            // A short road is nearly as near to itself reversed, so only the nearest count.
            let near = lanes.nearest_neighbors(&key(ends));
            near.into_iter().filter(move |lane| lane.distance_2(&key(ends)) < JOINED * JOINED).map(|lane| lane.data)
        };
        let pairs = |from, to| named(from).flat_map(|from| named(to).map(move |to| NoTurn::new(from, to))).collect();
        self.no_turns.iter().map(|entry| pairs(entry.from, entry.to)).collect()
    }
}
