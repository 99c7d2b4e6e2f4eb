//! A map that has been read and checked.

use std::fmt::Write;

use geo::{Distance, Euclidean};
use nightdrive::map::{BOARD_BYTES, BOARD_ROADS, Lane, NoTurn, OutlineKind, Scenery};
use nightdrive::{Map, MapError};
use nightdrive_host::Heap;
use rstar::primitives::GeomWithData;
use rstar::{PointDistance, RTree};

use crate::entries::{Control, MapFile};
use crate::error::Error;
use crate::geometry::{Point, precise, to_geo};
use crate::{outline, read};

/// A map that has been read and checked.
#[derive(Clone, Debug)]
pub struct Town {
    file: MapFile,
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
        let bytes = file.to_bytes(&file.scenery());
        let pool = as_map(&bytes).check_in::<Heap>(|_| {}).map_err(|error: MapError| {
            let span =
                error.road.map(|road| &source.roads[road]).or(error.junction.map(|index| &source.junctions[index]));
            Error {
                line: span.map(|span| source.line(span)),
                other_line: error.other_road.map(|road| source.line(&source.roads[road])),
                cause: error.to_string(),
            }
        })?;
        Ok(Self { file, bytes, pool, only_scenery_from: source.only_scenery_from })
    }

    /// What the file says.
    pub fn file(&self) -> &MapFile {
        &self.file
    }

    /// For [`Engine::load_map`](nightdrive::Engine::load_map).
    pub fn map(&self) -> Map<'_> {
        as_map(&self.bytes)
    }

    /// The binary form, for [`Map::from_bytes`], if the whole map fits a board.
    pub fn to_board_bytes(&self) -> Result<Vec<u8>, Error> {
        self.check_roads_fit_a_board()?;
        if self.bytes.len() > BOARD_BYTES {
            return Err(too_big(BOARD_BYTES, "bytes of map", self.bytes.len()));
        }
        Ok(self.bytes.clone())
    }

    /// The same for a board with only `room` bytes. It leaves out the scenery furthest from the middle of the town.
    pub fn to_bytes_within(&self, room: usize) -> Result<Vec<u8>, Error> {
        self.check_roads_fit_a_board()?;
        let bare = self.file.to_bytes(&[]).len();
        let spare = room.checked_sub(bare).ok_or_else(|| too_big(room, "bytes of map", bare))?;
        let mut file = self.file.clone();
        file.thin_scenery(spare);
        Ok(file.to_bytes(&file.scenery()))
    }

    fn check_roads_fit_a_board(&self) -> Result<(), Error> {
        if self.pool > BOARD_ROADS { Err(too_big(BOARD_ROADS, "roads and junctions", self.pool)) } else { Ok(()) }
    }

    /// One line on what is in it.
    pub fn summary(&self) -> String {
        let controlled = self.file.junctions.iter().filter(|junction| junction.control != Control::Exit).count();
        let mut summary = format!("{} roads and {controlled} controlled junctions", self.file.roads.len());
        if !self.file.areas.is_empty() {
            let buildings = self.file.count(OutlineKind::Building);
            _ = write!(summary, " (buildings: {buildings}; other areas: {})", self.file.areas.len() - buildings);
        }
        summary + if self.to_board_bytes().is_ok() { "; it fits a board" } else { "; it is too big for a board" }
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
        let scenery = self.file.scenery();
        let no_turns: Vec<String> = self.file.no_turns_by_lane().concat().into_iter().map(no_turn_in_rust).collect();
        let calls = [
            (!no_turns.is_empty()).then(|| format!("\n.with_no_turns(&[{}])", no_turns.join(", "))),
            self.file.credit.as_ref().map(|credit| format!("\n.with_credit({credit:?})")),
            self.file.keep.map(|side| format!("\n.keeping(nightdrive::Side::{side:?})")),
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

fn as_map(bytes: &[u8]) -> Map<'_> {
    Map::from_bytes(bytes).expect("the bytes were written from a map")
}

fn too_big(room: usize, what: &str, needed: usize) -> Error {
    Error::new(format_args!(
        "a board has room for {room} {what}, but the map needs {needed}. `nightdrive-sim import --board` makes one that fits"
    ))
}

impl MapFile {
    pub(crate) fn count(&self, kind: OutlineKind) -> usize {
        self.areas.iter().filter(|(other, _)| *other == kind).count()
    }

    fn scenery(&self) -> Vec<u8> {
        outline::encode_all(self).flatten().collect()
    }

    /// What each `[[no_turn]]` forbids: nothing if it names a road that is not there, and more where two share ends.
    pub(crate) fn no_turns_by_lane(&self) -> Vec<Vec<NoTurn>> {
        const JOINS_WITHIN: f64 = 1.5;
        let roads = (0..=u16::MAX).zip(&self.roads).filter(|_| !self.no_turns.is_empty());
        let lanes = roads.flat_map(|(index, road)| {
            [(road.from, road.to, Lane::along(index)), (road.to, road.from, Lane::against(index))]
        });
        let key = |[from, to]: [Point; 2]| [from[0], from[1], to[0], to[1]].map(f64::from);
        let lanes = RTree::bulk_load(lanes.map(|(from, to, lane)| GeomWithData::new(key([from, to]), lane)).collect());
        let named = |ends: [Point; 2]| {
            // A short road is nearly as near to itself reversed, so only the nearest count.
            let near = lanes.nearest_neighbors(&key(ends));
            near.into_iter()
                .filter(move |lane| lane.distance_2(&key(ends)) < JOINS_WITHIN * JOINS_WITHIN)
                .map(|lane| lane.data)
        };
        let pairs = |from, to| named(from).flat_map(|from| named(to).map(move |to| NoTurn::new(from, to))).collect();
        self.no_turns.iter().map(|entry| pairs(entry.from, entry.to)).collect()
    }

    pub(crate) fn to_bytes(&self, scenery: &[u8]) -> Vec<u8> {
        let roads: Vec<_> = self.roads.iter().map(|road| road.to_core()).collect();
        let junctions: Vec<_> = self.junctions.iter().map(|junction| junction.to_core()).collect();
        let no_turns = self.no_turns_by_lane().concat();
        let mut map = Map::new(&roads, &junctions).with_no_turns(&no_turns).with_scenery(Scenery::from_bytes(scenery));
        map = self.keep.map_or(map, |side| map.keeping(side)).with_credit(self.credit.as_deref().unwrap_or(""));
        let mut bytes = Vec::new();
        map.write(|piece| bytes.extend(piece));
        bytes
    }

    /// Keeps the areas nearest the middle of the roads that fit in `room` bytes.
    pub(crate) fn thin_scenery(&mut self, mut room: usize) {
        let ends = self.roads.iter().flat_map(|road| [road.from, road.to]).map(|end| precise(end).to_vec2());
        let middle = (ends.sum::<kurbo::Vec2>() / (2 * self.roads.len().max(1)) as f64).to_point();
        let away =
            |index: &usize| Euclidean.distance(&geo::Point(to_geo(middle)), &self.areas[*index].1.polygon()) as u32;
        let mut nearest_first: Vec<usize> = (0..self.areas.len()).collect();
        nearest_first.sort_by_cached_key(away);
        let sizes: Vec<usize> = outline::encode_all(self).map(|bytes| bytes.len()).collect();
        let mut kept = vec![false; sizes.len()];
        for index in nearest_first {
            if let Some(left) = room.checked_sub(sizes[index]) {
                room = left;
                kept[index] = true;
            }
        }
        let mut kept = kept.into_iter();
        self.areas.retain(|_| kept.next() == Some(true));
    }
}
