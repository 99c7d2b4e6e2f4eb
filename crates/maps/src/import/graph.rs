//! The streets as a network: vertices where they meet or end, and edges between them.

use std::collections::HashMap;

use kurbo::Point;
use nightdrive::Side;

use super::centre::Projection;
use super::osm::{Data, Id};
use super::report::{Reason, Report};
use super::tags::StreetTags;
use super::{fit, polyline};
use crate::entries::{Control, JunctionEntry, MapFile, RoadEntry, rounded};

#[derive(Clone, Copy)]
pub struct Vertex {
    pub at: Point,
    /// An exit counts only while the vertex is a dead end, and signals only while it is a junction.
    pub control: Option<Control>,
}

#[derive(Clone)]
pub struct Edge {
    /// A one-way street runs from the first to the second.
    pub ends: [usize; 2],
    pub points: Vec<Point>,
    pub tags: StreetTags,
    /// How often it has been cut back.
    pub cuts: i32,
    /// Its fitted shape, or nothing if that is out of date.
    pieces: Vec<RoadEntry>,
}

impl Edge {
    pub fn new(ends: [usize; 2], points: Vec<Point>, tags: StreetTags) -> Self {
        Self { ends, points, tags, cuts: 0, pieces: Vec::new() }
    }

    pub fn length(&self) -> f64 {
        polyline::length(&self.points)
    }

    pub fn reshape(&mut self, points: Vec<Point>) {
        self.points = points;
        self.pieces.clear();
    }

    pub fn reverse(&mut self) {
        self.ends.reverse();
        self.points.reverse();
        self.pieces.clear();
    }
}

#[derive(Clone, Default)]
pub struct Graph {
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    pub keep: Option<Side>,
}

impl Graph {
    /// The public streets within the report's radius. Each ends in an exit where it leaves the circle.
    pub fn of_streets(data: &Data, projection: Projection, report: &mut Report) -> Self {
        let place = |node: &Id| projection.metres(data.nodes[node]);
        let mut runs: Vec<(Vec<Id>, StreetTags)> = Vec::new();
        for way in data.ways.values().filter(|way| way.tags.is_highway()) {
            let street = way.tags.street();
            report.incomplete_ways +=
                usize::from(street.is_some() && way.nodes.iter().any(|node| !data.nodes.contains_key(node)));
            for run in data.runs(&way.nodes) {
                let points: Vec<Point> = run.iter().map(place).collect();
                let inside: f64 =
                    polyline::within(&points, Point::ORIGIN, report.radius).iter().map(|[from, to]| to - from).sum();
                match &street {
                    _ if inside == 0.0 => {}
                    None => report.drop_street(Reason::NotAStreet, inside),
                    Some(_) if way.tags.is_private() => report.drop_street(Reason::Private, inside),
                    Some(tags) if way.tags.is_reversed() => {
                        runs.push((run.iter().rev().copied().collect(), tags.clone()))
                    }
                    Some(tags) => runs.push((run, tags.clone())),
                }
            }
        }
        let mut uses: HashMap<Id, u32> = HashMap::new();
        runs.iter().flat_map(|(nodes, _)| nodes).for_each(|&node| *uses.entry(node).or_default() += 1);

        let mut graph = Self::default();
        let mut vertices: HashMap<Id, usize> = HashMap::new();
        for (nodes, tags) in &runs {
            let mut first = 0;
            for last in (1..nodes.len()).filter(|&index| index == nodes.len() - 1 || uses[&nodes[index]] > 1) {
                let ends = [nodes[first], nodes[last]]
                    .map(|node| *vertices.entry(node).or_insert_with(|| graph.add_vertex(place(&node), None)));
                let edge = Edge::new(ends, nodes[first..=last].iter().map(place).collect(), tags.clone());
                for stretch in polyline::within(&edge.points, Point::ORIGIN, report.radius) {
                    graph.add_part(&edge, stretch);
                }
                first = last;
            }
        }
        graph
    }

    pub fn add_vertex(&mut self, at: Point, control: Option<Control>) -> usize {
        self.vertices.push(Vertex { at, control });
        self.vertices.len() - 1
    }

    /// Adds a stretch of `edge`, with an exit at each end that is new.
    pub fn add_part(&mut self, edge: &Edge, [from, to]: [f64; 2]) {
        let mut points = polyline::part(&edge.points, from, to);
        let mut ends = edge.ends;
        for (side, is_new, index) in [(0, from > 0.001, 0), (1, to < edge.length() - 0.001, points.len() - 1)] {
            if is_new {
                ends[side] = self.add_vertex(points[index], Some(Control::Exit));
            }
            points[index] = self.vertices[ends[side]].at;
        }
        self.edges.push(Edge { cuts: edge.cuts, ..Edge::new(ends, points, edge.tags.clone()) });
    }

    /// The edges at each vertex. A loop is there twice.
    pub fn arms(&self) -> Vec<Vec<usize>> {
        let mut arms = vec![Vec::new(); self.vertices.len()];
        for (index, edge) in self.edges.iter().enumerate() {
            edge.ends.iter().for_each(|&end| arms[end].push(index));
        }
        arms
    }

    /// The connected groups of the edges that are `wanted`.
    pub fn components(&self, wanted: impl Fn(&Edge) -> bool) -> Vec<Vec<usize>> {
        let arms = self.arms();
        let mut is_free: Vec<bool> = self.edges.iter().map(wanted).collect();
        let mut components = Vec::new();
        for first in 0..self.edges.len() {
            let mut component = Vec::new();
            let mut pending = vec![first];
            while let Some(edge) = pending.pop() {
                if std::mem::take(&mut is_free[edge]) {
                    component.push(edge);
                    pending.extend(self.edges[edge].ends.iter().flat_map(|&end| &arms[end]));
                }
            }
            components.extend((!component.is_empty()).then_some(component));
        }
        components
    }

    pub fn length(&self) -> f64 {
        self.edges.iter().map(Edge::length).sum()
    }

    /// The map, and the edge that each of its roads came from.
    pub fn fit(&mut self) -> (MapFile, Vec<usize>) {
        let mut file = MapFile { keep: self.keep, ..MapFile::default() };
        let mut sources = Vec::new();
        for (index, edge) in self.edges.iter_mut().enumerate() {
            if edge.pieces.is_empty() {
                edge.pieces = fit::pieces(&edge.points);
            }
            let StreetTags { ref name, limit_mph, one_way, layer, .. } = edge.tags;
            let road = |shape: &RoadEntry| RoadEntry {
                name: name.clone(),
                limit_mph: Some(limit_mph),
                one_way,
                layer,
                ..*shape
            };
            file.roads.extend(edge.pieces.iter().map(road));
            sources.resize(file.roads.len(), index);
        }
        for (vertex, arms) in self.vertices.iter().zip(self.arms()) {
            let control = vertex.control.filter(|control| match control {
                Control::Exit => arms.len() == 1,
                Control::Signals => arms.len() > 2,
                Control::Roundabout => !arms.is_empty(),
            });
            file.junctions.extend(control.map(|control| JunctionEntry { at: rounded(vertex.at), control }));
        }
        (file, sources)
    }
}
