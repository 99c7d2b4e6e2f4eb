//! The file's public streets as a graph, with what stands on them: signals, mini-roundabouts and barriers.

use std::collections::{BTreeMap, HashMap, HashSet};

use kurbo::Point;

use super::data::Id;
use super::graph::{Edge, Graph, Step};
use super::polyline;
use super::report::{Loss, Report};
use super::site::Site;
use super::tags::{StreetTags, Tags};
use crate::entries::{Control, MapFile};
use crate::geometry::precise;

/// Signals are mapped at their stop lines, up to this far along the street from their junction.
const SIGNALS_BEFORE: f64 = 35.0;
/// Or this far beyond it, where the pole is.
const SIGNALS_AFTER: f64 = 10.0;
/// No junction moves further than this as it is merged with others.
const MERGED_WITHIN: f64 = 25.0;
/// A street stops this far short of a barrier, which leaves room to turn round.
const BEFORE_BARRIER: f64 = 11.0;

/// The streets just as the file has them.
pub struct Streets {
    pub graph: Graph,
    /// The way that each edge is of.
    pub ways: Vec<Id>,
    /// The vertex of each node that has one.
    pub vertices: BTreeMap<Id, usize>,
    /// Where signals and mini-roundabouts should end up: one for each node.
    controls: Vec<(Point, Control)>,
}

fn is_of_note(tags: &Tags) -> bool {
    tags.is_signal() || tags.is_mini_roundabout() || tags.stops_cars()
}

impl Streets {
    /// Those in the circle. Each ends in an exit where it leaves it.
    pub fn of(site: Site<'_>, uses_mph: bool, report: &mut Report) -> Self {
        let data = site.data;
        let mut runs: Vec<(Id, Vec<Id>, StreetTags)> = Vec::new();
        // Where a street meets a driveway.
        let mut service_nodes: HashSet<Id> = HashSet::new();
        for (&id, way) in data.ways.iter().filter(|(_, way)| way.tags.has("highway") && site.meets(&way.nodes)) {
            let inside: f64 = site.lines(&way.nodes).iter().map(|line| site.length_inside(line)).sum();
            match way.tags.street(uses_mph) {
                None => report.lose(Loss::NotAStreet, inside),
                Some(_) if way.tags.is_private() => report.lose(Loss::Private, inside),
                Some(tags) => {
                    report.count(Loss::IncompleteStreet, usize::from(!data.has_all(&way.nodes)));
                    report.count(Loss::OddLimit, usize::from(way.tags.has_odd_limit()));
                    for mut run in data.runs(&way.nodes) {
                        if way.tags.is_reversed() {
                            run.reverse();
                        }
                        runs.push((id, run, tags.clone()));
                    }
                }
            }
            service_nodes.extend(way.nodes.iter().filter(|_| way.tags.is("highway", &["service"])));
        }
        let mut uses: HashMap<Id, u32> = HashMap::new();
        runs.iter().flat_map(|(_, nodes, _)| nodes).for_each(|&node| *uses.entry(node).or_default() += 1);
        let is_vertex = |node: Id| uses[&node] > 1 || data.node_tags.get(&node).is_some_and(is_of_note);

        let mut streets =
            Self { graph: Graph::default(), ways: Vec::new(), vertices: BTreeMap::new(), controls: Vec::new() };
        let Self { graph, ways, vertices, .. } = &mut streets;
        for (way, nodes, tags) in &runs {
            let places = site.places(nodes);
            let mut first = 0;
            for last in (1..nodes.len()).filter(|&index| index == nodes.len() - 1 || is_vertex(nodes[index])) {
                let ends = [first, last]
                    .map(|end| *vertices.entry(nodes[end]).or_insert_with(|| graph.add_vertex(places[end], None)));
                let edge = Edge::new(ends, places[first..=last].to_vec(), tags.clone());
                for stretch in polyline::within(&edge.points, Point::ORIGIN, site.radius) {
                    graph.add_part(&edge, stretch);
                    graph.edges[ways.len()].sources = vec![Step { edge: ways.len(), is_backwards: false }];
                    ways.push(*way);
                }
                first = last;
            }
        }
        streets.place_controls(site, &service_nodes, report);
        streets
    }

    fn place_controls(&mut self, site: Site<'_>, service_nodes: &HashSet<Id>, report: &mut Report) {
        let arms = self.graph.arms();
        for (&node, tags) in
            site.data.node_tags.iter().filter(|(node, _)| site.place(**node).is_some_and(|at| site.holds(at)))
        {
            let vertex = self.vertices.get(&node).copied();
            let (junction, control) = match vertex {
                Some(vertex) if tags.is_mini_roundabout() => (Some(vertex), Control::Roundabout),
                Some(vertex) if tags.is_junction_signal() && arms[vertex].len() > 2 => (Some(vertex), Control::Signals),
                Some(vertex) if tags.is_junction_signal() && !service_nodes.contains(&node) => {
                    (self.junction_of_signal(site, vertex, tags, &arms), Control::Signals)
                }
                Some(_) if tags.stops_cars() => continue,
                _ if tags.is_signal() => (None, Control::Signals),
                _ => {
                    report.count(Loss::OtherNode, 1);
                    continue;
                }
            };
            report.count(Loss::OtherSignal, usize::from(junction.is_none()));
            if let Some(vertex) = junction.map(|junction| &mut self.graph.vertices[junction]) {
                vertex.is_mini |= control == Control::Roundabout;
                vertex.control = Some(if vertex.is_mini { Control::Roundabout } else { control });
                self.controls.push((vertex.at, control));
            }
        }
    }

    /// The junction that a signal's own street leads to, if that is near. A motorway is never held for its slip road.
    fn junction_of_signal(&self, site: Site<'_>, signal: usize, tags: &Tags, arms: &[Vec<usize>]) -> Option<usize> {
        let edges = &self.graph.edges;
        let follow = |&first: &usize| {
            let leaves_forwards = edges[first].ends[0] == signal;
            let is_along_way = leaves_forwards != site.data.ways[&self.ways[first]].tags.is_reversed();
            let faces_away = tags.is("traffic_signals:direction", &[if is_along_way { "backward" } else { "forward" }]);
            let is_behind = faces_away || (edges[first].tags.one_way && !leaves_forwards);
            let (mut at, mut edge, mut distance) = (signal, first, 0.0);
            loop {
                at = edges[edge].other_end(at);
                distance += edges[edge].length();
                match arms[at][..] {
                    _ if distance > if is_behind { SIGNALS_AFTER } else { SIGNALS_BEFORE } || at == signal => {
                        return None;
                    }
                    [one, other] => edge = if one == edge { other } else { one },
                    [_] => return None,
                    _ => return Some((at, distance)),
                }
            }
        };
        let (junction, _) = arms[signal].iter().filter_map(follow).min_by(|a, b| a.1.total_cmp(&b.1))?;
        arms[junction].iter().all(|&arm| !edges[arm].tags.is_motorway).then_some(junction)
    }

    /// The graph, with each street stopping short of the barriers on it. One at a junction closes its least arms.
    pub fn open_to_cars(&self, site: Site<'_>, report: &mut Report) -> Graph {
        let arms = self.graph.arms();
        let mut gaps = vec![[0.0; 2]; self.graph.edges.len()];
        for (_, &vertex) in
            self.vertices.iter().filter(|(node, _)| site.data.node_tags.get(node).is_some_and(Tags::stops_cars))
        {
            let arms = &arms[vertex];
            let rank = |&edge: &usize| {
                let goes_through = arms.iter().filter(|&&other| self.ways[other] == self.ways[edge]).count() > 1;
                (arms.len() > 2).then_some((self.graph.edges[edge].tags.importance, goes_through))
            };
            let least = arms.iter().map(rank).min();
            for &edge in arms.iter().filter(|edge| arms.len() > 1 && Some(rank(edge)) == least) {
                (0..2)
                    .filter(|&end| self.graph.edges[edge].ends[end] == vertex)
                    .for_each(|end| gaps[edge][end] = BEFORE_BARRIER);
            }
        }
        let mut graph = Graph { edges: Vec::new(), ..self.graph.clone() };
        for (edge, [before, after]) in self.graph.edges.iter().zip(gaps) {
            let known = graph.vertices.len();
            if edge.length() > before + after {
                graph.add_part(edge, [before, edge.length() - after]);
            }
            graph.vertices[known..].iter_mut().for_each(|dead_end| dead_end.control = None);
            report.lose(Loss::Barrier, edge.length().min(before + after));
        }
        graph
    }

    /// Counts the signals and mini-roundabouts that `file` has ended up without.
    pub fn count_lost_controls(&self, file: &MapFile, report: &mut Report) {
        for &(at, control) in &self.controls {
            let mut same = file.junctions.iter().filter(|junction| junction.control == control);
            let is_lost = !same.any(|junction| precise(junction.at).distance(at) < MERGED_WITHIN);
            report.count(if control == Control::Signals { Loss::Signal } else { Loss::MiniRoundabout }, is_lost.into());
        }
    }
}
