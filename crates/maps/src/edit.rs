//! One change to a map, made both to its text and to the entries that it will be read as.

use kurbo::{Line, ParamCurve, ParamCurveArclen, ParamCurveNearest, PathSeg};
use toml_edit::DocumentMut;

use crate::entries::{Control, JunctionEntry, NoTurnEntry, RoadEntry, VERSION};
use crate::geometry::{Point, precise, rounded};
use crate::write;

/// Ends this close are one junction.
pub const JOINED: f64 = 1.5;
const USUAL_KMH: u8 = 50;
const ACCURACY: f64 = 0.01;

pub struct Edit {
    pub text: DocumentMut,
    pub roads: Vec<RoadEntry>,
    pub junctions: Vec<JunctionEntry>,
    pub no_turns: Vec<NoTurnEntry>,
}

impl Edit {
    /// In a map whose limits are in km/h, one with none gets the usual one in that unit.
    pub fn add(&mut self, mut road: RoadEntry) {
        let in_kmh = self.roads.iter().filter(|other| other.limit_kmh.is_some()).count();
        if road.limit_mph.or(road.limit_kmh).is_none() && 2 * in_kmh > self.roads.len() {
            road.limit_kmh = Some(USUAL_KMH);
        }
        write::tables(&mut self.text, "road").push(write::road(&road));
        self.roads.push(road);
    }

    pub fn replace(&mut self, index: usize, road: RoadEntry) {
        let table = write::tables(&mut self.text, "road").get_mut(index).expect("it was read from here");
        write::change_road(table, &self.roads[index], &road);
        self.roads[index] = road;
    }

    /// A junction within `reach` of `at`, which is made by splitting a road if need be.
    pub fn join(&mut self, at: kurbo::Point, reach: f64) -> Option<Point> {
        if let Some(end) = end_near(&self.roads, at, reach) {
            return Some(end);
        }
        let (index, t) = road_near(&self.roads, at, reach)?;
        let whole = self.roads[index].clone();
        let [first, second] = [0.0..t, t..1.0].map(|part| whole.curve().subsegment(part)).map(|half| RoadEntry {
            from: rounded(half.p0),
            to: rounded(half.p3),
            handles: whole.handles.and(Some([rounded(half.p1), rounded(half.p2)])),
            ..whole.clone()
        });
        let junction = first.to;
        self.redirect(|ends, at_junction| {
            let is_split = [[whole.from, whole.to], [whole.to, whole.from]].iter().any(|&other| has_ends(ends, other));
            [0, 1].map(|end| if is_split && end != at_junction { junction } else { ends[end] })
        });
        self.replace(index, first);
        self.add(second);
        Some(junction)
    }

    /// Renames the roads in each turn restriction. `new_ends` is also told which end the restriction is at.
    pub fn redirect(&mut self, new_ends: impl Fn([Point; 2], usize) -> [Point; 2]) {
        for (index, no_turn) in self.no_turns.iter_mut().enumerate() {
            let table = write::tables(&mut self.text, "no_turn").get_mut(index).expect("it was read from here");
            for (key, ends, at_junction) in [("from", &mut no_turn.from, 1), ("to", &mut no_turn.to, 0)] {
                let new = new_ends(*ends, at_junction);
                if std::mem::replace(ends, new) != new {
                    write::set(table, key, write::points(&new));
                }
            }
        }
    }

    pub fn junction_at(&self, at: Point) -> Option<usize> {
        self.junctions.iter().position(|junction| is_at(junction.at, at))
    }

    pub fn control(&mut self, at: Point, control: Option<Control>) {
        let found = self.junction_at(at);
        let tables = write::tables(&mut self.text, "junction");
        match (found, control) {
            (None, None) => {}
            (None, Some(control)) => {
                self.junctions.push(JunctionEntry { at, control });
                tables.push(write::junction(JunctionEntry { at, control }));
            }
            (Some(index), Some(control)) => {
                self.junctions[index].control = control;
                write::set(tables.get_mut(index).expect("it was read from here"), "control", control.name().into());
            }
            (Some(index), None) => {
                self.junctions.remove(index);
                tables.remove(index);
            }
        }
    }

    /// A junction goes when its last road does, and an exit when it gains a second. A turn restriction goes with
    /// either of its roads. The version rises only if it must.
    pub fn tidy(&mut self) {
        for JunctionEntry { at, control } in self.junctions.clone() {
            let arms = arms(&self.roads, at);
            if arms == 0 || (arms > 1 && control == Control::Exit) {
                self.control(at, None);
            }
        }
        for index in (0..self.no_turns.len()).rev() {
            let is_road = |ends| {
                self.roads
                    .iter()
                    .any(|road| has_ends(ends, [road.from, road.to]) || has_ends(ends, [road.to, road.from]))
            };
            if !is_road(self.no_turns[index].from) || !is_road(self.no_turns[index].to) {
                self.no_turns.remove(index);
                write::tables(&mut self.text, "no_turn").remove(index);
            }
        }
        let versions =
            self.roads.iter().map(RoadEntry::version).chain(self.junctions.iter().map(JunctionEntry::version));
        let versions = versions.chain(self.text.contains_key("home").then_some(4));
        let version = self.text["version"]
            .as_integer()
            .or(self.text["version"].as_float().map(|number| number as i64))
            .unwrap_or(VERSION);
        if let Some(needed) = versions.max().filter(|&needed| needed > version) {
            write::set(&mut self.text, "version", needed.into());
        }
    }
}

fn has_ends(ends: [Point; 2], other: [Point; 2]) -> bool {
    is_at(ends[0], other[0]) && is_at(ends[1], other[1])
}

pub fn is_at(one: Point, other: Point) -> bool {
    precise(one).distance(precise(other)) < JOINED
}

pub fn arms(roads: &[RoadEntry], at: Point) -> usize {
    roads.iter().flat_map(|road| [road.from, road.to]).filter(|&end| is_at(end, at)).count()
}

/// A straight road is a line, since solving it as a cubic would be ill-conditioned.
pub fn segment(road: &RoadEntry) -> PathSeg {
    if road.handles.is_some() { road.curve().into() } else { Line::new(precise(road.from), precise(road.to)).into() }
}

pub fn end_near(roads: &[RoadEntry], at: kurbo::Point, reach: f64) -> Option<Point> {
    let away = |end: &Point| precise(*end).distance(at);
    let ends = roads.iter().flat_map(|road| [road.from, road.to]);
    ends.filter(|end| away(end) < reach).min_by(|a, b| away(a).total_cmp(&away(b)))
}

/// The index of the road, and its curve's parameter there.
pub fn road_near(roads: &[RoadEntry], at: kurbo::Point, reach: f64) -> Option<(usize, f64)> {
    let could_reach = |road: &RoadEntry| precise(road.from).distance(at) < road.curve().arclen(1.0) + reach + 1.0;
    let near = roads.iter().enumerate().filter(|(_, road)| could_reach(road));
    let near = near.map(|(index, road)| (index, segment(road).nearest(at, ACCURACY)));
    let nearest = near.filter(|(_, place)| place.distance_sq < reach * reach);
    nearest.min_by(|(_, a), (_, b)| a.distance_sq.total_cmp(&b.distance_sq)).map(|(index, place)| (index, place.t))
}
