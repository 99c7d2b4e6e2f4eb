//! The circle that is imported, and the file's ways in metres from its centre.

use kurbo::Point;

use super::data::{Data, Id};
use super::place::{LatLon, Projection};
use super::polyline;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub data: &'a Data,
    pub projection: Projection,
    pub radius: f64,
}

impl Site<'_> {
    pub fn place(&self, node: Id) -> Option<Point> {
        self.data.nodes.get(&node).map(|&place| self.projection.metres(place))
    }

    /// The places of those of `nodes` that the file has.
    pub fn places(&self, nodes: &[Id]) -> Vec<Point> {
        nodes.iter().filter_map(|&node| self.place(node)).collect()
    }

    /// Each unbroken run of `nodes`.
    pub fn lines(&self, nodes: &[Id]) -> Vec<Vec<Point>> {
        self.data.runs(nodes).iter().map(|run| self.places(run)).collect()
    }

    pub fn holds(&self, point: Point) -> bool {
        point.to_vec2().length() <= self.radius
    }

    /// The nodes of the streets in the circle.
    pub fn street_places(&self) -> impl Iterator<Item = LatLon> {
        let nodes = self.data.ways.values().filter(|way| way.tags.is_street()).flat_map(|way| &way.nodes);
        nodes
            .filter_map(|node| self.data.nodes.get(node).copied())
            .filter(|&place| self.holds(self.projection.metres(place)))
    }

    /// How much of a line is in the circle.
    pub fn length_inside(&self, points: &[Point]) -> f64 {
        polyline::within(points, Point::ORIGIN, self.radius).iter().map(|[from, to]| to - from).sum()
    }

    /// Whether a way is known to come into the circle.
    pub fn meets(&self, nodes: &[Id]) -> bool {
        self.places(nodes).into_iter().any(|place| self.holds(place))
            || self.lines(nodes).iter().any(|line| self.length_inside(line) > 0.0)
    }
}
