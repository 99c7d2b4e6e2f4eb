//! Turn restrictions, from the file's relations to pairs of edges that outlast the graph's changes.

use std::collections::{HashMap, HashSet};

use super::data::{Id, Member, Relation};
use super::graph::{Ban, Graph, Step};
use super::report::{Loss, Report};
use super::simplify::TOO_CLOSE;
use super::site::Site;
use super::streets::Streets;

/// More edges than any `via` is split into.
const LONGEST_VIA: usize = 32;

struct Finder<'a> {
    streets: &'a Streets,
    arms: Vec<Vec<usize>>,
    by_way: HashMap<Id, Vec<usize>>,
    /// The edges that are still part of one in the simplified graph.
    survivors: HashSet<usize>,
}

/// Gives `graph` its bans. Returns how many restrictions there are, whether or not each needs any.
pub fn add(site: Site<'_>, streets: &Streets, graph: &mut Graph, report: &mut Report) -> usize {
    let mut by_way: HashMap<Id, Vec<usize>> = HashMap::new();
    streets.ways.iter().enumerate().for_each(|(edge, &way)| by_way.entry(way).or_default().push(edge));
    let survivors = graph.edges.iter().flat_map(|edge| &edge.sources).map(|step| step.edge).collect();
    let finder = Finder { streets, arms: streets.graph.arms(), by_way, survivors };
    let is_here =
        |via: &Member| site.meets(if via.is_way { site.data.nodes_of(via) } else { std::slice::from_ref(&via.id) });
    let mut count = 0;
    for relation in site.data.relations.values().filter(|relation| relation.tags.is_restriction()) {
        if !members(relation, "via").any(is_here) {
            continue;
        }
        let Some((kind @ ("no" | "only"), _)) = relation.tags.restriction().and_then(|value| value.split_once('_'))
        else {
            report.count(Loss::OtherRestriction, 1);
            continue;
        };
        let paths = finder.paths(relation);
        report.count(Loss::Restriction, usize::from(paths.is_empty()));
        let forbidden: Vec<Vec<Step>> = if kind == "no" { paths.clone() } else { finder.departures(&paths) };
        graph.bans.extend(forbidden.iter().flat_map(|path| finder.bans(path, count)));
        count += usize::from(!paths.is_empty());
    }
    count
}

fn members<'a>(relation: &'a Relation, role: &'a str) -> impl Iterator<Item = &'a Member> {
    relation.members.iter().filter(move |member| member.role == role)
}

impl Finder<'_> {
    fn finish(&self, step: Step) -> usize {
        self.streets.graph.edges[step.edge].ends[usize::from(!step.is_backwards)]
    }

    /// Both directions of each edge that meets the end of `step`, leading away from it.
    fn beyond(&self, step: Step) -> impl Iterator<Item = Step> {
        let vertex = self.finish(step);
        let both = self.arms[vertex].iter().flat_map(|&edge| Step::both(edge));
        both.filter(move |&next| self.finish(next.reversed()) == vertex && next != step.reversed())
    }

    fn is_driven(&self, step: Step) -> bool {
        !step.is_backwards || !self.streets.graph.edges[step.edge].tags.one_way
    }

    /// Each way of driving from a `from`, through the `via`, to a `to`.
    fn paths(&self, relation: &Relation) -> Vec<Vec<Step>> {
        let ways =
            |role| members(relation, role).filter(|member| member.is_way).map(|member| member.id).collect::<Vec<_>>();
        let [from, via, to] = ["from", "via", "to"].map(ways);
        let via_node =
            members(relation, "via").find(|member| !member.is_way).map(|node| self.streets.vertices.get(&node.id));
        let is_on = |step: &Step, ways: &[Id]| ways.contains(&self.streets.ways[step.edge]);
        let arrivals = from.iter().filter_map(|way| self.by_way.get(way)).flatten().flat_map(|&edge| Step::both(edge));
        let mut paths = Vec::new();
        for first in
            arrivals.filter(|&step| self.is_driven(step) && via_node.is_none_or(|via| via == Some(&self.finish(step))))
        {
            let mut path = vec![first];
            while let Some(next) =
                self.beyond(path[path.len() - 1]).find(|next| is_on(next, &via) && path.len() < LONGEST_VIA)
            {
                path.push(next);
            }
            let last = path[path.len() - 1];
            if via_node.is_some() && from == to {
                paths.push(vec![first, first.reversed()]);
            } else if via_node.is_some() || path.len() > 1 {
                let ends = self.beyond(last).filter(|next| is_on(next, &to));
                paths.extend(ends.map(|end| [&path[..], &[end]].concat()));
            }
        }
        paths
    }

    /// Each way of starting along one of `paths` and then leaving them all.
    fn departures(&self, paths: &[Vec<Step>]) -> Vec<Vec<Step>> {
        let starts = paths.iter().flat_map(|path| (1..path.len()).map(|length| &path[..length]));
        let turns =
            starts.flat_map(|start| self.beyond(start[start.len() - 1]).map(move |next| [start, &[next]].concat()));
        turns.filter(|turn| !paths.iter().any(|path| path.starts_with(turn))).collect()
    }

    /// `step` or, if it was so short that it became part of a junction, those that lead on from it.
    fn lasting(&self, step: Step, depth: u8) -> Vec<Step> {
        let edge = &self.streets.graph.edges[step.edge];
        if self.survivors.contains(&step.edge) || edge.length() >= TOO_CLOSE || edge.tags.is_roundabout || depth == 0 {
            return vec![step];
        }
        self.beyond(step).flat_map(|next| self.lasting(next, depth - 1)).collect()
    }

    /// Nothing if the path needs no ban, since nobody drives against a one-way street or turns on the spot.
    fn bans(&self, path: &[Step], restriction: usize) -> Vec<Ban> {
        const MERGED_EDGES: u8 = 2;
        let [first, via @ .., last] = path else { return Vec::new() };
        if !path.iter().all(|&step| self.is_driven(step)) || *last == first.reversed() {
            return Vec::new();
        }
        let via = via.iter().copied().find(|step| self.survivors.contains(&step.edge));
        let from = self.lasting(first.reversed(), MERGED_EDGES).into_iter().map(Step::reversed);
        let pairs = from.flat_map(|from| self.lasting(*last, MERGED_EDGES).into_iter().map(move |to| (from, to)));
        let driven = pairs.filter(|&(from, to)| self.is_driven(from) && self.is_driven(to));
        driven.map(|(from, to)| Ban { restriction, from, via, to }).collect()
    }
}
