//! The streets as a network: vertices where they meet or end, and edges between them.

use kurbo::Point;
use nightdrive::Side;

use super::polyline;
use super::tags::StreetTags;
use crate::entries::{Control, RoadEntry};

/// One direction of an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub edge: usize,
    pub is_backwards: bool,
}

impl Step {
    pub fn both(edge: usize) -> [Self; 2] {
        [false, true].map(|is_backwards| Self { edge, is_backwards })
    }

    pub fn reversed(self) -> Self {
        Self { is_backwards: !self.is_backwards, ..self }
    }
}

/// A turn that a restriction forbids, in steps of the graph as it was first made.
#[derive(Clone, Copy)]
pub struct Ban {
    /// Its number.
    pub restriction: usize,
    pub from: Step,
    pub via: Option<Step>,
    pub to: Step,
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub at: Point,
    /// An exit counts only while the vertex is a dead end, and signals only while it is a junction.
    pub control: Option<Control>,
    /// A roundabout that is only paint, which gives way to anything that needs its room.
    pub is_mini: bool,
}

#[derive(Clone)]
pub struct Edge {
    /// A one-way street runs from the first to the second.
    pub ends: [usize; 2],
    pub points: Vec<Point>,
    pub tags: StreetTags,
    /// How often it has been cut back.
    pub cuts: i32,
    /// The steps of the graph as it was first made that it runs along.
    pub sources: Vec<Step>,
    /// Its fitted shape, or nothing if that is out of date.
    pub pieces: Vec<RoadEntry>,
}

impl Edge {
    pub fn new(ends: [usize; 2], points: Vec<Point>, tags: StreetTags) -> Self {
        Self { ends, points, tags, cuts: 0, sources: Vec::new(), pieces: Vec::new() }
    }

    pub fn length(&self) -> f64 {
        polyline::length(&self.points)
    }

    pub fn other_end(&self, vertex: usize) -> usize {
        self.ends[usize::from(self.ends[0] == vertex)]
    }

    pub fn reshape(&mut self, points: Vec<Point>) {
        self.points = points;
        self.pieces.clear();
    }

    pub fn reverse(&mut self) {
        self.ends.reverse();
        self.points.reverse();
        self.tags.limits.reverse();
        self.sources.iter_mut().for_each(|step| *step = step.reversed());
        self.pieces.clear();
    }
}

#[derive(Clone, Default)]
pub struct Graph {
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    pub bans: Vec<Ban>,
    pub keep: Option<Side>,
}

impl Graph {
    pub fn add_vertex(&mut self, at: Point, control: Option<Control>) -> usize {
        self.vertices.push(Vertex { at, control, is_mini: false });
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
        self.edges.push(Edge {
            cuts: edge.cuts,
            sources: edge.sources.clone(),
            ..Edge::new(ends, points, edge.tags.clone())
        });
    }

    pub fn is_roundabout(&self, vertex: usize) -> bool {
        self.vertices[vertex].control == Some(Control::Roundabout)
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
}
