//! From the graph to the entries of a map.

use std::collections::{BTreeSet, HashMap};

use super::fit;
use super::graph::{Graph, Step};
use super::tags::StreetTags;
use crate::entries::{Control, JunctionEntry, MapFile, NoTurnEntry, RoadEntry};
use crate::geometry::{Point, rounded};

#[derive(Default)]
pub struct Emitted {
    pub file: MapFile,
    /// The edge that each road came from.
    pub sources: Vec<usize>,
    /// How many restrictions have lost every ban that they had.
    pub lost_restrictions: usize,
}

impl Graph {
    pub fn emit(&mut self) -> Emitted {
        let mut file = MapFile { keep: self.keep, ..MapFile::default() };
        let mut sources = Vec::new();
        for (index, edge) in self.edges.iter_mut().enumerate() {
            if edge.pieces.is_empty() {
                edge.pieces = fit::pieces(&edge.points);
            }
            let StreetTags { ref name, limits: [ahead, back], one_way, layer, is_tunnel, .. } = edge.tags;
            for shape in &edge.pieces {
                let mut road = RoadEntry { name: name.clone(), one_way, layer, tunnel: is_tunnel, ..*shape };
                road.set_limit(ahead);
                road.back_limit = (back != ahead).then_some(back.number());
                file.roads.push(road);
            }
            sources.resize(file.roads.len(), index);
        }
        let arms = self.arms();
        for (vertex, arms) in self.vertices.iter().zip(&arms) {
            let control = vertex.control.filter(|control| match control {
                Control::Exit => arms.len() == 1,
                Control::Signals => arms.len() > 2,
                Control::Roundabout => !arms.is_empty(),
            });
            file.junctions.extend(control.map(|control| JunctionEntry { at: rounded(vertex.at), control }));
        }
        let mut lost: BTreeSet<usize> = self.bans.iter().map(|ban| ban.restriction).collect();
        let mut turns = BTreeSet::new();
        for (restriction, turn) in self.banned_turns(&arms) {
            lost.remove(&restriction);
            turns.insert(turn);
        }
        let entry = |[from, to]: [Step; 2]| {
            let [end, start] = self.first_road(from.reversed());
            NoTurnEntry { from: [start, end], to: self.first_road(to) }
        };
        file.no_turns = turns.into_iter().map(entry).collect();
        Emitted { file, sources, lost_restrictions: lost.len() }
    }

    /// The ends of the road that `step` starts with.
    fn first_road(&self, step: Step) -> [Point; 2] {
        let pieces = &self.edges[step.edge].pieces;
        let (first, last) = (&pieces[0], &pieces[pieces.len() - 1]);
        if step.is_backwards { [last.to, last.from] } else { [first.from, first.to] }
    }

    /// The bans whose edges still meet, as steps of this graph, after the number of the restriction of each.
    fn banned_turns(&self, arms: &[Vec<usize>]) -> Vec<(usize, [Step; 2])> {
        let mut heirs: HashMap<Step, Vec<Step>> = HashMap::new();
        for (index, edge) in self.edges.iter().enumerate().filter(|_| !self.bans.is_empty()) {
            for (source, heir) in
                edge.sources.iter().flat_map(|&source| [source, source.reversed()].into_iter().zip(Step::both(index)))
            {
                heirs.entry(source).or_default().push(heir);
            }
        }
        let heirs = |step: Step| heirs.get(&step).into_iter().flatten().copied();
        let start = |step: Step| self.edges[step.edge].ends[usize::from(step.is_backwards)];
        let finish = |step: Step| start(step.reversed());
        let mut turns = Vec::new();
        for ban in &self.bans {
            for [from, to] in heirs(ban.from).flat_map(|from| heirs(ban.to).map(move |to| [from, to])) {
                let mut vias = ban.via.into_iter().flat_map(heirs);
                if finish(from) == start(to) || vias.any(|via| start(via) == finish(from) && finish(via) == start(to)) {
                    turns.push((ban.restriction, [from, to]));
                }
            }
        }
        // Where the street that had to be taken is gone, traffic is not left with no way on.
        let banned: BTreeSet<[Step; 2]> = turns.iter().map(|&(_, turn)| turn).collect();
        let has_way_on = |from: Step| {
            let leaving =
                arms[finish(from)].iter().flat_map(|&edge| Step::both(edge)).filter(|&to| start(to) == finish(from));
            let mut driven = leaving.filter(|to| !(to.is_backwards && self.edges[to.edge].tags.one_way));
            driven.any(|to| to != from.reversed() && !banned.contains(&[from, to]))
        };
        turns.retain(|&(_, [from, _])| has_way_on(from));
        turns
    }
}
