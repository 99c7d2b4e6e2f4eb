//! The way through a node, over the links of one that was merged, and the turn restrictions that bar it.

use crate::map::{Lane, Map};
use crate::world::town::network::{LaneId, Network, Node, Street};

/// More joints than a node of the greatest width has.
const MOST_JOINTS: usize = 32;
/// More corners than a street has between two junctions.
const MOST_CORNERS: usize = 32;

/// The lanes that a car uses to cross a node: the one that it leaves by, any links, and the one that it came by.
type Passage = heapless::Vec<LaneId, { MOST_JOINTS + 1 }, u8>;

fn lane_id(lane: Lane) -> LaneId {
    LaneId::new(lane.road.into(), lane.is_backwards.into())
}

/// The map's restrictions, as the lanes that they run from and to.
fn no_turns<'a>(map: &Map<'a>, streets: usize) -> impl Iterator<Item = [LaneId; 2]> + use<'a> {
    let on_the_map = map.no_turns().filter(move |ban| usize::from(ban.from.road.max(ban.to.road)) < streets);
    on_the_map.map(|ban| [ban.from, ban.to].map(lane_id))
}

/// The shortest passage from `lane` to `exit`, with each link taken in its own direction.
fn passage(network: Network<'_>, lane: LaneId, exit: LaneId) -> Option<Passage> {
    // Each lane that was reached, and the index of the one before it.
    let mut reached = heapless::Vec::<(LaneId, u8), MOST_JOINTS, u8>::from_array([(lane, 0)]);
    let mut next = 0;
    loop {
        let joint = network.finish(reached.get(next)?.0).joint;
        if joint == network.start(exit).joint {
            break;
        }
        for link in network.links(network.finish(lane).node).filter(|&link| network.start(link).joint == joint) {
            if reached.iter().all(|&(other, _)| network.finish(other).joint != network.finish(link).joint) {
                _ = reached.push((link, next as u8));
            }
        }
        next += 1;
    }
    let mut passage = Passage::from_array([exit]);
    loop {
        _ = passage.push(reached[next].0);
        if next == 0 {
            return Some(passage);
        }
        next = reached[next].1.into();
    }
}

/// Whether a car can get from `lane` to `exit`, and may.
pub fn is_open(map: &Map<'_>, network: Network<'_>, lane: LaneId, exit: LaneId) -> bool {
    passage(network, lane, exit).is_some_and(|passage| {
        let place = |lane: LaneId| passage.iter().position(|&other| other == lane);
        let node = network.finish(lane).node;
        !no_turns(map, network.streets.len())
            .filter(|&[from, _]| network.finish(from).node == node)
            .any(|[from, to]| place(from).zip(place(to)).is_some_and(|(a, b)| a > b))
    })
}

/// Notes the restrictions that span two junctions, such as a U-turn across a wide dual carriageway.
pub fn bar_second_turns(map: &Map<'_>, streets: &mut [Street], nodes: &[Node]) {
    for [from, to] in no_turns(map, streets.len()) {
        let node = &nodes[usize::from(Network { streets, nodes }.finish(from).node)];
        for (lane, between) in node.arms.iter().flat_map(|arm| node.arms.iter().map(|&exit| (arm.opposite(), exit))) {
            let network = Network { streets, nodes };
            let uses = |lane, exit, used| passage(network, lane, exit).is_some_and(|passage| passage.contains(&used));
            if between == from || network.exits(lane).all(|exit| exit != between) || !uses(lane, between, from) {
                continue;
            }
            let mut last = between;
            for _ in 0..MOST_CORNERS {
                last = network.exits(last).next().filter(|_| network.node_after(last).is_corner()).unwrap_or(last);
            }
            if network.start(to).node == network.finish(from).node || last == to {
                continue;
            }
            let barred = network.exits(last).filter(|&exit| uses(last, exit, to));
            let barred = barred.fold(0, |bits, exit| bits | 1 << network.start(exit).arm);
            let [came_by, goes_by] = [network.finish(lane).arm, network.start(between).arm];
            let end = &mut streets[last.street()].ends[last.opposite().end()];
            if barred != 0 && end.turns & !(end.barred.turns | barred) == 0 {
                // There would be no way on, so the first turn is not made.
                streets[lane.street()].ends[lane.opposite().end()].turns &= !(1 << goes_by);
            } else if node.is_corner() {
                end.turns &= !barred;
            } else if barred != 0 {
                end.barred.after |= 1 << came_by;
                end.barred.turns |= barred;
            }
        }
    }
}
