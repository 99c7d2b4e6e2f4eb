//! Points as files, `kurbo` (for curves) and `geo` (for areas) each have them.

use geo::{BoundingRect, LineString, Polygon};
use rstar::AABB;

/// East and north, in metres.
pub type Point = [f32; 2];

pub fn precise([east, north]: Point) -> kurbo::Point {
    kurbo::Point::new(east.into(), north.into())
}

pub fn plain(point: kurbo::Point) -> Point {
    [point.x as f32, point.y as f32]
}

/// To the decimetre, as files are written.
pub fn rounded(point: kurbo::Point) -> Point {
    plain(((point.to_vec2() * 10.0).round() / 10.0).to_point())
}

pub fn to_geo(point: kurbo::Point) -> geo::Coord {
    geo::Coord { x: point.x, y: point.y }
}

pub fn to_kurbo(coord: geo::Coord) -> kurbo::Point {
    kurbo::Point::new(coord.x, coord.y)
}

pub fn line_string(points: &[kurbo::Point]) -> LineString {
    points.iter().copied().map(to_geo).collect()
}

pub fn polygon(outline: &[Point], holes: &[Vec<Point>]) -> Polygon {
    let ring = |corners: &[Point]| corners.iter().map(|&corner| to_geo(precise(corner))).collect::<LineString>();
    Polygon::new(ring(outline), holes.iter().map(|hole| ring(hole)).collect())
}

/// A box round `shape` and `margin` more, for searching an R-tree.
pub fn envelope(shape: &Polygon, margin: f64) -> AABB<geo::Point> {
    let [low, high] = shape.bounding_rect().map_or_else(Default::default, |bounds| [bounds.min(), bounds.max()]);
    let margin = geo::Coord { x: margin, y: margin };
    AABB::from_corners((low - margin).into(), (high + margin).into())
}
