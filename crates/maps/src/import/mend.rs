//! Changes the streets until the core's own check accepts them, so that no rule is written twice.
//!
//! Each fault gets the gentlest cure that might work. The last resort cuts out the piece at fault,
//! which always shortens the network, so the process ends.

use std::cmp::Reverse;

use kurbo::Point;
use nightdrive::map::{Fault, MOST_ROADS};
use nightdrive::{Map, MapError};
use nightdrive_host::Heap;

use super::emit::Emitted;
use super::graph::{Edge, Graph};
use super::polyline;
use super::report::{Loss, Report};
use super::simplify::ROUNDABOUT_APPROACH;
use crate::entries::Control;
use crate::geometry::precise;

/// How much goes on each side of a fault at first. It doubles each time that the same street is cut.
const FIRST_CUT: f64 = 8.0;
/// A shorter remnant would hold no traffic.
const SHORTEST_PART: f64 = 16.0;
/// A fault this near a turning circle or a roundabout is taken to be its doing.
const CIRCLE_REACH: f64 = 18.0;

impl Graph {
    /// Returns the map and the size of pool that it needs, or nothing if it has too many roads.
    pub fn mend(&mut self, report: &mut Report) -> Option<(Emitted, usize)> {
        loop {
            self.drop_stubs(report);
            let emitted = self.emit();
            let Emitted { file, sources, .. } = &emitted;
            if file.roads.len() > MOST_ROADS {
                return None;
            }
            let mut faults: Vec<MapError> = Vec::new();
            let bytes = file.to_bytes(&[]);
            if let Ok(pool) = Map::from_bytes(&bytes).ok()?.check_in::<Heap>(|fault| faults.push(fault)) {
                return Some((emitted, pool));
            }
            // One cure may mend its neighbours too, so faults near it wait for the next round.
            let mut cured: Vec<Point> = Vec::new();
            let mut cuts: Vec<(usize, Point)> = Vec::new();
            let mut merges: Vec<[usize; 2]> = Vec::new();
            let arms = self.arms();
            for error in faults {
                let junction = error.junction.map(|index| precise(file.junctions[index].at));
                let road = error.road.map(|index| precise(file.roads[index].from));
                let place =
                    error.place.map(|[east, north]| Point::new(east.to_num(), north.to_num())).or(junction).or(road)?;
                if cured.iter().all(|other| other.distance(place) > 40.0) {
                    cured.push(place);
                    let edges: Vec<usize> =
                        [error.road, error.other_road].into_iter().flatten().map(|road| sources[road]).collect();
                    match self.cure(error.fault, &edges, place, &arms) {
                        Cure::Done => {}
                        Cure::Cut(edge) => cuts.push((edge, place)),
                        Cure::Merge(ends) => merges.push(ends),
                    }
                }
            }
            // From the last edge to the first, so that each removal leaves the other indices as they are.
            cuts.sort_by_key(|&(edge, _)| Reverse(edge));
            cuts.dedup_by_key(|&mut (edge, _)| edge);
            cuts.into_iter().for_each(|(edge, place)| self.cut(edge, place, report));
            for [roundabout, other] in merges {
                self.merge(&[other], roundabout, self.vertices[roundabout].at);
                report.merged_junctions += 1;
            }
        }
    }

    fn cure(&mut self, fault: Fault, edges: &[usize], place: Point, arms: &[Vec<usize>]) -> Cure {
        let &[first, ..] = edges else {
            // The core has taken two vertices for one, since they are so close.
            let away = |edge: &usize| {
                (polyline::nearest(&self.edges[*edge].points, place).1 as u32, self.edges[*edge].length() as u32)
            };
            return Cure::Cut((0..self.edges.len()).min_by_key(away).expect("a junction is on a road"));
        };
        let is_short = matches!(fault, Fault::TooShort { .. });
        let ends = edges.iter().flat_map(|&edge| self.edges[edge].ends);
        let reach = if is_short { ROUNDABOUT_APPROACH } else { CIRCLE_REACH };
        let near: Vec<usize> = ends.filter(|&end| self.vertices[end].at.distance(place) < reach).collect();

        let is_turning_circle =
            |&&end: &&usize| arms[end].len() == 1 && self.vertices[end].control != Some(Control::Exit);
        if let Some(&end) = near.iter().find(is_turning_circle) {
            self.vertices[end].control = Some(Control::Exit);
            return Cure::Done;
        }
        if let Some(&mini) = near.iter().find(|&&end| self.vertices[end].is_mini) {
            (self.vertices[mini].control, self.vertices[mini].is_mini) = (None, false);
            return Cure::Done;
        }
        if let Some(&roundabout) = near.iter().find(|&&end| self.is_roundabout(end)).filter(|_| is_short) {
            let other = self.edges[first].ends.into_iter().find(|&end| end != roundabout && arms[end].len() > 1);
            if let Some(other) = other.filter(|_| self.edges[first].length() < ROUNDABOUT_APPROACH + 12.0) {
                return Cure::Merge([roundabout, other]);
            }
        }
        let merit = |edge: &Edge| (edge.tags.importance, edge.length() as u32);
        let is_here = |edge: &Edge| polyline::nearest(&edge.points, place).1 < CIRCLE_REACH;
        let lesser = edges.iter().copied().min_by_key(|&edge| (!is_here(&self.edges[edge]), merit(&self.edges[edge])));
        let lesser = lesser.unwrap_or(first);
        if let (Fault::Overlap, &[one, other]) = (fault, edges) {
            // Streets that cross without a junction must be on layers that were not tagged.
            let layer = self.edges[one].tags.layer;
            if layer == self.edges[other].tags.layer
                && layer.abs() < 5
                && cross(&self.edges[one], &self.edges[other], place)
            {
                self.edges[lesser].tags.layer += if layer < 0 { -1 } else { 1 };
                return Cure::Done;
            }
        }
        Cure::Cut(lesser)
    }

    fn cut(&mut self, index: usize, place: Point, report: &mut Report) {
        let mut edge = self.edges.swap_remove(index);
        let (along, _) = polyline::nearest(&edge.points, place);
        let reach = FIRST_CUT * 2f64.powi(edge.cuts);
        edge.cuts += 1;
        let mut lost = edge.length();
        for [from, to] in [[0.0, along - reach], [along + reach, edge.length()]] {
            if to - from >= SHORTEST_PART {
                self.add_part(&edge, [from, to]);
                lost -= to - from;
            }
        }
        report.lose(Loss::Clashing, lost);
    }

    /// Dead ends that are too short to drive down.
    fn drop_stubs(&mut self, report: &mut Report) {
        self.drop_small_loops(report);
        let arms = self.arms();
        let is_stub =
            |edge: &mut Edge| edge.length() < SHORTEST_PART && edge.ends.iter().any(|&end| arms[end].len() == 1);
        let before = self.edges.len();
        for edge in self.edges.extract_if(.., is_stub) {
            report.lose(Loss::TooSmall, edge.length());
        }
        if self.edges.len() < before {
            self.join_up();
        }
    }
}

enum Cure {
    Done,
    Cut(usize),
    /// A roundabout, and a vertex that it takes in.
    Merge([usize; 2]),
}

/// Whether two edges with no vertex in common cross near `place`.
fn cross(one: &Edge, other: &Edge, place: Point) -> bool {
    let crosses = |ours: kurbo::Line, theirs: kurbo::Line| {
        let hits = kurbo::PathSeg::Line(ours).intersect_line(theirs);
        hits.iter().any(|hit| theirs.p0.lerp(theirs.p1, hit.line_t).distance(place) < 2.0 * CIRCLE_REACH)
    };
    !one.ends.iter().any(|end| other.ends.contains(end))
        && polyline::lines(&one.points).any(|ours| polyline::lines(&other.points).any(|theirs| crosses(ours, theirs)))
}
