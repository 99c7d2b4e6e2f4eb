//! Buildings, water and parks.

use std::collections::{BTreeSet, HashMap};

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, Point, Shape};
use nightdrive::map::{Outline, OutlineKind};

use super::centre::Projection;
use super::graph::Graph;
use super::osm::{Data, Id};
use super::polyline;
use crate::entries::{AreaEntry, Control, MapFile, precise, rounded};

/// Scenery reaches this far beyond the roads.
const MARGIN: f64 = 60.0;
/// The least that is worth drawing, in square metres.
const SMALLEST: f64 = 6.0;
/// A building that comes this near the middle of a road would have cars driving through it.
const ROAD_CLEARANCE: f64 = 2.8;
const TURNING_CIRCLE_CLEARANCE: f64 = 8.5;
const ROUNDABOUT_CLEARANCE: f64 = 12.5;

type Area = (OutlineKind, AreaEntry);

/// Everything within `radius`. For a board, outlines are coarser so that more of them fit.
pub fn areas(data: &Data, projection: Projection, radius: f64, is_coarse: bool) -> Vec<Area> {
    let reach = radius + MARGIN;
    let places = |nodes: &[Id]| {
        nodes.iter().map(|node| Some(projection.metres(*data.nodes.get(node)?))).collect::<Option<Vec<_>>>()
    };
    let mut areas = Vec::new();
    let mut add = |kind: OutlineKind, height: u8, ring: Vec<Point>| {
        if kind != OutlineKind::Building || ring[0].to_vec2().length() < reach {
            areas.extend(
                outline(ring, reach + MARGIN / 2.0, is_coarse).map(|outline| (kind, AreaEntry { outline, height })),
            );
        }
    };
    for way in data.ways.values() {
        if let Some(kind) = way.tags.area_kind().filter(|_| is_ring(&way.nodes)) {
            places(&way.nodes).into_iter().for_each(|ring| add(kind, way.tags.height(), ring));
        } else if let Some(width) = way.tags.stream_width() {
            for line in data.runs(&way.nodes).iter().filter_map(|run| places(run)) {
                for [from, to] in polyline::within(&line, Point::ORIGIN, reach) {
                    add(OutlineKind::Water, 0, banks(&polyline::part(&line, from, to), width));
                }
            }
        }
    }
    for (members, tags) in &data.multipolygons {
        for (ring, kind) in rings(data, members).iter().filter_map(|ring| places(ring).zip(tags.area_kind())) {
            add(kind, tags.height(), ring);
        }
    }
    areas
}

fn is_ring(nodes: &[Id]) -> bool {
    nodes.len() > 3 && nodes.first() == nodes.last()
}

/// Chains a multipolygon's ways end to end. A ring with a way missing is left out.
fn rings(data: &Data, members: &[Id]) -> Vec<Vec<Id>> {
    let mut unused: BTreeSet<Id> =
        members.iter().copied().filter(|id| data.ways.get(id).is_some_and(|way| way.nodes.len() > 1)).collect();
    let mut at_node: HashMap<Id, Vec<Id>> = HashMap::new();
    for id in &unused {
        let nodes = &data.ways[id].nodes;
        [nodes[0], nodes[nodes.len() - 1]].into_iter().for_each(|end| at_node.entry(end).or_default().push(*id));
    }
    let mut rings = Vec::new();
    while let Some(first) = unused.pop_first() {
        let mut ring = data.ways[&first].nodes.clone();
        while !is_ring(&ring) {
            let end = ring[ring.len() - 1];
            let Some(next) = at_node[&end].iter().find(|id| unused.remove(id)) else { break };
            let nodes = &data.ways[next].nodes;
            if nodes[0] == end { ring.extend(&nodes[1..]) } else { ring.extend(nodes.iter().rev().skip(1)) }
        }
        rings.extend(is_ring(&ring).then_some(ring));
    }
    rings
}

/// A closed ring round a line.
fn banks(line: &[Point], width: f64) -> Vec<Point> {
    let beside = |index: usize, side: f64| {
        let ahead = line[(index + 1).min(line.len() - 1)] - line[index.saturating_sub(1)];
        line[index] + ahead.turn_90() * (side * width / 2.0 / ahead.length().max(0.01))
    };
    let left = (0..line.len()).map(|index| beside(index, 1.0));
    left.chain((0..line.len()).rev().map(|index| beside(index, -1.0))).chain([beside(0, 1.0)]).collect()
}

/// Clips a closed ring to a square (Sutherland and Hodgman), and thins its corners.
fn outline(mut ring: Vec<Point>, reach: f64, is_coarse: bool) -> Option<Vec<crate::Point>> {
    let sides: [fn(Point) -> f64; 4] = [|at| at.x, |at| -at.x, |at| at.y, |at| -at.y];
    for outwards in sides {
        let mut inside = Vec::new();
        for line in polyline::lines(&ring) {
            let [from, to] = [line.p0, line.p1].map(|at| outwards(at) - reach);
            inside.extend((from <= 0.0).then_some(line.p0));
            inside.extend((from * to < 0.0).then(|| line.eval(from / (from - to))));
        }
        inside.push(*inside.first()?);
        ring = inside;
    }
    let (mut tolerance, most) = if is_coarse { (1.2, 32) } else { (0.3, Outline::MAX_CORNERS) };
    loop {
        let mut corners = polyline::simplified(&ring, tolerance);
        let area = polyline::signed_area(polyline::lines(&corners)).abs();
        corners.pop();
        if corners.len() <= most {
            return (area >= SMALLEST).then(|| corners.into_iter().map(rounded).collect());
        }
        tolerance *= 2.0;
    }
}

/// Places that no building may cover, each with its clearance, sorted into squares.
#[derive(Default)]
struct KeepClear(HashMap<[i32; 2], Vec<(Point, f64, usize)>>);

impl KeepClear {
    const SQUARE: f64 = 16.0;

    fn square(at: Point) -> [i32; 2] {
        [at.x, at.y].map(|metres| (metres / Self::SQUARE).floor() as i32)
    }

    fn add(&mut self, at: Point, clearance: f64, number: usize) {
        self.0.entry(Self::square(at)).or_default().push((at, clearance, number));
    }

    /// The numbers of the places that `area` is a building on.
    fn under(&self, (kind, area): &Area) -> Vec<usize> {
        if *kind != OutlineKind::Building {
            return Vec::new();
        }
        let ring: Vec<Point> = area.outline.iter().chain(area.outline.first()).copied().map(precise).collect();
        let path = BezPath::from_path_segments(polyline::lines(&ring).map(Into::into));
        let bounds = path.bounding_box().inflate(Self::SQUARE, Self::SQUARE);
        let [[west, south], [east, north]] =
            [Point::new(bounds.x0, bounds.y0), Point::new(bounds.x1, bounds.y1)].map(Self::square);
        let squares = (west..=east).flat_map(|column| (south..=north).map(move |row| [column, row]));
        let places = squares.filter_map(|square| self.0.get(&square)).flatten();
        let covered =
            places.filter(|(at, clearance, _)| path.contains(*at) || polyline::nearest(&ring, *at).1 < *clearance);
        covered.map(|(_, _, number)| *number).collect()
    }
}

impl Graph {
    /// Where a turning circle would take a bite out of a house, cars pull in instead.
    pub fn end_roads_at_buildings(&mut self, areas: &[Area]) {
        let mut circles = KeepClear::default();
        for (vertex, arms) in self.arms().into_iter().enumerate() {
            if arms.len() == 1 && !self.is_roundabout(vertex) {
                circles.add(self.vertices[vertex].at, TURNING_CIRCLE_CLEARANCE, vertex);
            }
        }
        areas
            .iter()
            .flat_map(|area| circles.under(area))
            .for_each(|vertex| self.vertices[vertex].control = Some(Control::Exit));
    }
}

/// Leaves out the buildings that stand on a road. The last few metres of a road do not count, since it may end at one.
pub fn clear_of_roads(mut areas: Vec<Area>, file: &MapFile) -> Vec<Area> {
    let mut roads = KeepClear::default();
    for curve in file.roads.iter().filter(|road| road.layer >= 0).map(|road| road.curve()) {
        let steps = (curve.arclen(1.0) / 2.0).ceil() as u16;
        (2..steps.saturating_sub(1))
            .for_each(|step| roads.add(curve.eval(f64::from(step) / f64::from(steps)), ROAD_CLEARANCE, 0));
    }
    for junction in file.junctions.iter().filter(|junction| junction.control == Control::Roundabout) {
        roads.add(precise(junction.at), ROUNDABOUT_CLEARANCE, 0);
    }
    areas.retain(|area| roads.under(area).is_empty());
    areas
}
