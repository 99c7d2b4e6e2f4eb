//! What a file holds, whichever form it came in.

use std::collections::{BTreeMap, HashMap};

use super::place::{LatLon, Projection};
use super::tags::Tags;

/// In metres, the longest straight line that may stand for nodes that the file lacks.
const LONGEST_GAP: f64 = 150.0;

pub type Id = i64;

#[derive(Default)]
pub struct Way {
    pub nodes: Vec<Id>,
    pub tags: Tags,
}

pub struct Member {
    /// It is a node otherwise: relations within relations are not kept.
    pub is_way: bool,
    pub id: Id,
    pub role: String,
    /// A way's nodes, if the file gives them here, as Overpass's `out geom` does.
    pub nodes: Vec<Id>,
}

pub struct Relation {
    pub members: Vec<Member>,
    pub tags: Tags,
}

/// Whatever is gone through is in order of id, so that a file always gives the same map.
#[derive(Default)]
pub struct Data {
    pub nodes: HashMap<Id, LatLon>,
    /// Of the nodes that have any.
    pub node_tags: BTreeMap<Id, Tags>,
    pub ways: BTreeMap<Id, Way>,
    pub relations: BTreeMap<Id, Relation>,
    /// South-west and north-east.
    pub bounds: Option<[LatLon; 2]>,
}

impl Member {
    /// `kind` is as XML and JSON spell it.
    pub fn new(kind: &str, id: Id, role: String) -> Option<Self> {
        matches!(kind, "way" | "node").then(|| Self { is_way: kind == "way", id, role, nodes: Vec::new() })
    }
}

impl Data {
    /// Overpass may repeat anything without its tags or its place, so what is known is never replaced by nothing.
    pub fn add_node(&mut self, id: Id, place: Option<LatLon>, tags: Tags) {
        self.nodes.extend(place.map(|place| (id, place)));
        self.node_tags.extend((!tags.is_empty()).then_some((id, tags)));
    }

    pub fn add_way(&mut self, id: Id, way: Way) {
        let known = self.ways.entry(id).or_default();
        if known.nodes.is_empty() || (!way.tags.is_empty() && !way.nodes.is_empty()) {
            known.nodes = way.nodes;
        }
        if !way.tags.is_empty() {
            known.tags = way.tags;
        }
    }

    pub fn add_relation(&mut self, id: Id, relation: Relation) {
        let tags = &relation.tags;
        if tags.is_multipolygon() || tags.is_restriction() || tags.driving_side().is_some() {
            self.relations.insert(id, relation);
        }
    }

    /// A point of a way, whose place `out geom` gives there. One with no id gets one from its place, so that ways which
    /// meet still share it.
    pub fn add_point(&mut self, id: Option<Id>, place: Option<LatLon>) -> Id {
        let steps = |degrees: f64| ((degrees + 180.0) * 1e7).round() as Id;
        let id =
            id.unwrap_or(Id::MIN + place.map_or(0, |place| (steps(place.lat - 90.0) << 32) + steps(place.lon) + 1));
        self.add_node(id, place, Tags::default());
        id
    }

    /// The nodes of a member way, or none if the file lacks it.
    pub fn nodes_of<'a>(&'a self, member: &'a Member) -> &'a [Id] {
        self.ways.get(&member.id).filter(|_| member.nodes.is_empty()).map_or(&member.nodes, |way| &way.nodes)
    }

    pub fn has_all(&self, nodes: &[Id]) -> bool {
        nodes.iter().all(|node| self.nodes.contains_key(node))
    }

    /// The unbroken runs of `nodes`. A file may lack some that its ways refer to: a short gap is
    /// crossed in a straight line, and a long one breaks the way.
    pub fn runs(&self, nodes: &[Id]) -> Vec<Vec<Id>> {
        let present: Vec<(usize, Id)> =
            nodes.iter().copied().enumerate().filter(|(_, id)| self.nodes.contains_key(id)).collect();
        let is_joined = |&(before, from): &(usize, Id), &(after, to): &(usize, Id)| {
            let metres = || Projection::about(self.nodes[&from]).metres(self.nodes[&to]).to_vec2().length();
            after == before + 1 || (after <= before + 3 && metres() < LONGEST_GAP)
        };
        let runs = present.chunk_by(is_joined).filter(|run| run.len() > 1);
        runs.map(|run| run.iter().map(|&(_, id)| id).collect()).collect()
    }
}
