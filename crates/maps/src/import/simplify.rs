//! Takes out detail that drivers cannot use: the rings of small roundabouts, and junctions a few metres apart.

use kurbo::{Point, Vec2};
use nightdrive::Side;

use super::graph::{Edge, Graph};
use super::polyline;
use super::report::{Loss, Report};
use crate::entries::Control;

/// A larger roundabout stays as a ring of one-way roads.
const LARGEST_ROUNDABOUT_RADIUS: f64 = 21.0;
/// Roads run straight for this far into a roundabout, which is its setback and room for a car.
pub const ROUNDABOUT_APPROACH: f64 = 29.0;
/// Junctions closer than this become one.
pub const TOO_CLOSE: f64 = 7.0;
/// No car could drive round a shorter loop.
const SHORTEST_LOOP: f64 = 70.0;
/// A speed limit or a name that lasts for less than this takes its neighbour's.
const SHORTEST_STRETCH: f64 = 40.0;

impl Graph {
    pub fn simplify(&mut self, report: &mut Report) {
        self.collapse_roundabouts();
        self.join_up();
        while let Some(edge) = self.edges.iter().find(|edge| edge.length() < TOO_CLOSE && edge.ends[0] != edge.ends[1])
        {
            let [one, other] = edge.ends;
            let arms = |vertex: usize| self.edges.iter().filter(|edge| edge.ends.contains(&vertex)).count();
            report.merged_junctions += usize::from(arms(one) > 2 && arms(other) > 2);
            let [kept, lost] = if (self.is_roundabout(one), arms(one)) >= (self.is_roundabout(other), arms(other)) {
                [one, other]
            } else {
                [other, one]
            };
            let is_even = arms(kept) > 2 && arms(lost) > 2 && !self.is_roundabout(kept);
            self.merge(
                &[lost],
                kept,
                self.vertices[kept].at.lerp(self.vertices[lost].at, if is_even { 0.5 } else { 0.0 }),
            );
        }
        self.drop_small_loops(report);
        self.join_up();
    }

    /// Which way they go round also suggests which side of the road the town drives on.
    fn collapse_roundabouts(&mut self) {
        let mut small: Vec<(Vec<usize>, Point)> = Vec::new();
        let mut anticlockwise = 0.0;
        for ring in self.components(|edge| edge.tags.is_roundabout) {
            let lines = ring.iter().flat_map(|&edge| polyline::lines(&self.edges[edge].points));
            let length: f64 = lines.clone().map(|line| line.length()).sum();
            let middle = lines.clone().map(|line| line.midpoint().to_vec2() * line.length()).sum::<Vec2>() / length;
            // Measured about its own middle, even part of a ring shows its direction.
            anticlockwise += polyline::signed_area(lines.clone().map(|line| line - middle));
            if lines.clone().all(|line| line.p0.distance(middle.to_point()) < LARGEST_ROUNDABOUT_RADIUS) {
                let mut starts: Vec<usize> = ring.iter().map(|&edge| self.edges[edge].ends[0]).collect();
                starts.sort_unstable();
                if ring.iter().all(|&edge| starts.binary_search(&self.edges[edge].ends[1]).is_ok()) {
                    small.push((starts, middle.to_point()));
                }
            }
        }
        self.keep = (anticlockwise.abs() > 50.0).then_some(if anticlockwise > 0.0 { Side::Right } else { Side::Left });
        for (vertices, middle) in small {
            self.edges.retain(|edge| !(edge.tags.is_roundabout && vertices.contains(&edge.ends[0])));
            let roundabout = self.add_vertex(middle, Some(Control::Roundabout));
            self.merge(&vertices, roundabout, middle);
        }
    }

    /// Makes the `lost` vertices part of `kept`, which moves to `at`. Short edges between them go.
    pub fn merge(&mut self, lost: &[usize], kept: usize, at: Point) {
        let straight = if self.is_roundabout(kept) { ROUNDABOUT_APPROACH } else { TOO_CLOSE };
        let is_merged = |end: &usize| *end == kept || lost.contains(end);
        self.vertices[kept].at = at;
        if lost.iter().any(|&vertex| self.vertices[vertex].control == Some(Control::Signals)) {
            self.vertices[kept].control.get_or_insert(Control::Signals);
        }
        self.edges.retain(|edge| !(edge.ends.iter().all(is_merged) && edge.length() < SHORTEST_LOOP));
        for edge in self.edges.iter_mut().filter(|edge| edge.ends.iter().any(is_merged)) {
            for _ in 0..2 {
                if is_merged(&edge.ends[0]) {
                    edge.ends[0] = kept;
                    edge.reshape(straightened(&edge.points, at, straight));
                }
                edge.reverse();
            }
        }
    }

    pub fn drop_small_loops(&mut self, report: &mut Report) {
        for edge in self.edges.extract_if(.., |edge| edge.ends[0] == edge.ends[1] && edge.length() < SHORTEST_LOOP) {
            report.lose(Loss::TooSmall, edge.length());
        }
    }

    /// Makes one edge of any two that are the same street, where nothing else meets them.
    pub fn join_up(&mut self) {
        let mut arms = self.arms();
        for vertex in 0..arms.len() {
            let [one, other] = arms[vertex][..] else { continue };
            if one == other || self.is_roundabout(vertex) {
                continue;
            }
            let [before, after] = if self.edges[one].ends[1] == vertex { [one, other] } else { [other, one] };
            if let Some(whole) = joined(self.edges[before].clone(), self.edges[after].clone(), vertex) {
                arms[whole.ends[1]].iter_mut().filter(|arm| **arm == after).for_each(|arm| *arm = before);
                self.edges[before] = whole;
                self.edges[after].points.clear();
            }
        }
        self.edges.retain(|edge| !edge.points.is_empty());
    }
}

/// The same line, but starting at `start` and going straight for its first `distance`.
fn straightened(points: &[Point], start: Point, distance: f64) -> Vec<Point> {
    let length = polyline::length(points);
    let near = polyline::within(points, start, distance);
    let leaves = near.first().filter(|[from, _]| *from == 0.0).map_or(0.0, |[_, to]| *to);
    let rest =
        if leaves > length - 1.0 { vec![points[points.len() - 1]] } else { polyline::part(points, leaves, length) };
    [start].into_iter().chain(rest).collect()
}

fn joined(mut before: Edge, mut after: Edge, vertex: usize) -> Option<Edge> {
    let is_in_line = before.ends[1] == vertex && after.ends[0] == vertex;
    let is_brief = before.length().min(after.length()) < SHORTEST_STRETCH;
    if before.ends[1] != vertex {
        before.reverse();
    }
    if after.ends[0] != vertex {
        after.reverse();
    }
    let (ours, theirs) = (&before.tags, &after.tags);
    let is_renamed = ours.name.is_some() && theirs.name.is_some() && ours.name != theirs.name;
    if (ours.one_way, ours.layer, ours.is_tunnel) != (theirs.one_way, theirs.layer, theirs.is_tunnel)
        || (ours.one_way && !is_in_line)
        || ((ours.limits != theirs.limits || is_renamed) && !is_brief)
    {
        return None;
    }
    let tags = if before.length() < after.length() { after.tags } else { before.tags };
    before.points.extend(&after.points[1..]);
    before.sources.extend(after.sources);
    Some(Edge { sources: before.sources, ..Edge::new([before.ends[0], after.ends[1]], before.points, tags) })
}
