//! How much of the network to keep: all of it, or the best connected part that fits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use kurbo::Point;

use super::emit::Emitted;
use super::graph::Graph;
use super::report::{Loss, Report};
use crate::entries::Control;

/// The whole network, if it fits pools of `room`.
pub fn whole(graph: &Graph, room: usize, report: &mut Report) -> Option<Emitted> {
    let mut trial = report.clone();
    let (emitted, _) = graph.clone().mend(&mut trial).filter(|(_, pool)| *pool <= room)?;
    *report = trial;
    Some(emitted)
}

/// The most of the network that fits pools of `room` and a map of `bytes`, in one piece, grown outwards from near `heart`.
pub fn best(graph: &Graph, heart: Point, room: usize, bytes: usize, report: &mut Report) -> Emitted {
    let order = graph.outwards(heart);
    let attempt = |count: usize| {
        let mut part = graph.clone();
        let mut report = report.clone();
        let lost_before = report.street_lost();
        part.keep_only(&order[..count]);
        part.mend(&mut report)?;
        part.keep_only(&part.longest_component());
        let (emitted, pool) = part.mend(&mut report)?;
        report.lose(Loss::NoRoom, graph.length() - part.length() - (report.street_lost() - lost_before));
        (pool <= room && emitted.file.to_bytes(&[]).len() <= bytes).then_some((emitted, report))
    };
    let mut best = (Emitted::default(), report.clone());
    // The count of edges that is known to fit, and the first that is known not to.
    let mut counts = [0, order.len().min(2 * room) + 1];
    while counts[1] - counts[0] > 1 {
        let count = counts[0].midpoint(counts[1]);
        let outcome = attempt(count);
        counts[usize::from(outcome.is_none())] = count;
        best = outcome.unwrap_or(best);
    }
    *report = best.1;
    best.0
}

impl Graph {
    fn longest_component(&self) -> Vec<usize> {
        let length = |edges: &Vec<usize>| edges.iter().map(|&edge| self.edges[edge].length()).sum::<f64>() as u64;
        self.components(|_| true).into_iter().max_by_key(length).unwrap_or_default()
    }

    /// The edges of the longest component, each the nearest to `heart` of those that touch an earlier one.
    fn outwards(&self, heart: Point) -> Vec<usize> {
        let arms = self.arms();
        let away = |edge: usize| {
            let [from, to] = self.edges[edge].ends.map(|end| self.vertices[end].at.distance(heart));
            (Reverse((from + to) as u32), edge)
        };
        let mut pending: BinaryHeap<_> = self.longest_component().into_iter().map(away).max().into_iter().collect();
        let mut is_taken = vec![false; self.edges.len()];
        let mut order = Vec::new();
        while let Some((_, edge)) = pending.pop() {
            if !std::mem::replace(&mut is_taken[edge], true) {
                order.push(edge);
                pending.extend(self.edges[edge].ends.iter().flat_map(|&end| &arms[end]).copied().map(away));
            }
        }
        order
    }

    /// A junction that is left with one street becomes an exit.
    fn keep_only(&mut self, edges: &[usize]) {
        let before = self.arms();
        self.edges = edges.iter().map(|&edge| self.edges[edge].clone()).collect();
        for (vertex, arms) in self.arms().into_iter().enumerate() {
            if arms.len() == 1 && before[vertex].len() > 1 && !self.is_roundabout(vertex) {
                self.vertices[vertex].control = Some(Control::Exit);
            }
        }
        self.join_up();
    }
}
