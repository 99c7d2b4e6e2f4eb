//! The circle that is imported, and the file's ways in metres from its centre.

use kurbo::Point;

use super::data::{Data, Id};
use super::place::{LatLon, Projection};
use super::polyline;
use crate::error::Error;
use crate::geometry;

/// In a file that does not say where it ends, a home that is this many metres from every node is outside it.
const FURTHEST_NODE: f64 = 250.0;
/// A plan reaches this many metres from the centre, however large the file.
const PLAN_REACH: f64 = 6000.0;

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

    /// Where `home` is, if it is in the file and in the circle. `town` is where the file's streets are.
    pub fn place_home(&self, home: LatLon, town: LatLon) -> Result<Point, Error> {
        let place = self.projection.metres(home);
        let is_in_file = match self.data.bounds {
            Some([low, high]) => (low.lat..=high.lat).contains(&home.lat) && (low.lon..=high.lon).contains(&home.lon),
            None => self.data.nodes.values().any(|&node| self.projection.metres(node).distance(place) < FURTHEST_NODE),
        };
        if !is_in_file {
            return Err(Error::new(format_args!(
                "home, at {home}, is outside the export, whose streets are round {town} (latitude, longitude)"
            )));
        }
        let away = place.to_vec2().length();
        self.holds(place).then_some(place).ok_or_else(|| {
            Error::new(format_args!("home is {away:.0} m from the centre, but the radius is {} m", self.radius))
        })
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

    /// The public streets in and around the circle.
    pub fn plan(&self) -> Vec<Vec<geometry::Point>> {
        let streets = self.data.ways.values().filter(|way| way.tags.is_street() && !way.tags.is_private());
        let lines = streets.flat_map(|way| self.lines(&way.nodes));
        let near = lines.filter(|line| line.iter().any(|point| point.to_vec2().length() < PLAN_REACH));
        near.map(|line| line.into_iter().map(geometry::plain).collect()).collect()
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
