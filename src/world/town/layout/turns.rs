//! Which turns may be made, and where traffic leaves the map and comes back.

use super::Faults;
use crate::map::Fault;
use crate::math::units::Metres;
use crate::world::town::network::{BERTH, LaneId, Network, Node, Street};
use crate::world::town::sweep::Sweep;
use crate::world::town::turn::{TIGHTEST_TURN, Turn};

/// A lane's only way on is taken even if it is this tight, by running wide.
const TIGHTEST_ONLY_TURN: Metres = metres!(3);
/// Such a turn strays into the oncoming lane for this far, so the stop line there is set back.
const RUNS_WIDE_FOR: Metres = metres!(10);

pub fn permit(streets: &mut [Street], nodes: &[Node], faults: &mut Faults<'_>) {
    for node in nodes {
        for lane in node.arms.iter().map(|arm| arm.opposite()) {
            if (Network { streets, nodes }).has(lane) {
                permit_from(lane, streets, nodes, faults);
            }
        }
    }
    find_ways_off_map(streets, nodes);
}

fn permit_from(lane: LaneId, streets: &mut [Street], nodes: &[Node], faults: &mut Faults<'_>) {
    let node = &nodes[usize::from(Network { streets, nodes }.finish(lane).node)];
    let mut turns = 0u8;
    let mut gentlest: Option<(Metres, usize)> = None;
    for (arm, &exit) in node.arms.iter().enumerate() {
        let network = Network { streets, nodes };
        let is_u_turn = exit == lane.opposite() && node.circle().is_none();
        if !network.has(exit)
            || is_u_turn
            || !links_lead(streets, network.finish(lane).joint, network.start(exit).joint)
        {
            continue;
        }
        let turn = Turn::new(network, lane, exit);
        gentlest = gentlest.max(Some((turn.radius(), arm)));
        if turn.radius() >= TIGHTEST_TURN && clear_the_way(&turn, [lane, exit], streets, nodes) {
            turns |= 1 << arm;
        }
    }
    match gentlest {
        Some((radius, arm)) if turns == 0 && radius >= TIGHTEST_ONLY_TURN => {
            let exit = node.arms[arm];
            let turn = Turn::new(Network { streets, nodes }, lane, exit);
            clear_the_way(&turn, [lane, exit], streets, nodes);
            let street = &mut streets[exit.street()];
            // With more arms, that could put the line in the way of another turn.
            if radius < TIGHTEST_TURN && node.arms.len() == 2 && street.waiting_length() >= BERTH + RUNS_WIDE_FOR {
                street.ends[exit.end()].keep_clear += RUNS_WIDE_FOR;
            }
            turns = 1 << arm;
        }
        Some(_) if turns == 0 => {
            faults.report_at(Network { streets, nodes }.finish(lane).mouth.at, Fault::NoWayOn.on(lane.street()));
        }
        _ => {}
    }
    streets[lane.street()].ends[lane.opposite().end()].turns = turns;
}

/// Whether the links inside a merged node lead from one of its joints to another, each in its own direction.
fn links_lead(streets: &[Street], from: u16, to: u16) -> bool {
    let mut reached = heapless::Vec::<u16, 32>::from_array([from]);
    let mut next = 0;
    while let Some(&joint) = reached.get(next).filter(|_| !reached.contains(&to)) {
        for link in streets.iter().filter(|street| street.is_link) {
            for end in (0..2).filter(|&end| link.runs_from(end) && link.ends[end].joint == joint) {
                if !reached.contains(&link.ends[1 - end].joint) {
                    _ = reached.push(link.ends[1 - end].joint);
                }
            }
        }
        next += 1;
    }
    reached.contains(&to)
}

/// Moves back any stop line that `turn` would brush past. Returns whether they all had room to move.
fn clear_the_way(turn: &Turn, own_lanes: [LaneId; 2], streets: &mut [Street], nodes: &[Node]) -> bool {
    let sweep = Sweep::new(turn.length, |along| turn.pose(along));
    let node = &nodes[usize::from(Network { streets, nodes }.finish(own_lanes[0]).node)];
    let mut is_clear = true;
    for &arm in &node.arms {
        let is_brushed = |street: &Street| {
            let sides = [(arm, street.lane_offset()), (arm.opposite(), -street.lane_offset())];
            let mut lanes =
                sides.into_iter().filter(|(lane, _)| street.runs_from(lane.end()) && !own_lanes.contains(lane));
            let waiting = [Metres::ZERO, metres!(4)].map(|back| street.ends[arm.end()].keep_clear + back);
            lanes.any(|(_, left)| waiting.iter().any(|&at| sweep.passes(street.centre(arm.end(), at).beside(left).at)))
        };
        let street = &mut streets[arm.street()];
        while is_brushed(street) {
            if street.waiting_length() < BERTH + metres!(1) {
                is_clear = false;
                break;
            }
            street.ends[arm.end()].keep_clear += metres!(1);
        }
    }
    is_clear
}

/// Cars come in only where they can get out again, so that no part of the town fills up.
fn find_ways_off_map(streets: &mut [Street], nodes: &[Node]) {
    let every_lane =
        |streets: &[Street]| (0..streets.len()).flat_map(|street| [0, 1].map(|end| LaneId::new(street, end)));
    let mut changed = true;
    while core::mem::take(&mut changed) {
        for lane in every_lane(streets) {
            let network = Network { streets, nodes };
            let leads_off = || {
                network.finish(lane).turns == 0 || network.exits(lane).any(|exit| network.finish(exit).leads_off_map)
            };
            if network.has(lane) && !network.finish(lane).leads_off_map && leads_off() {
                streets[lane.street()].ends[lane.opposite().end()].leads_off_map = true;
                changed = true;
            }
        }
    }
    for lane in every_lane(streets) {
        let network = Network { streets, nodes };
        let node = network.node_after(lane.opposite());
        let is_fed = network.arrivals(node).any(|arrival| network.exits(arrival).any(|exit| exit == lane));
        streets[lane.street()].ends[lane.end()].is_entrance = !is_fed && network.finish(lane).leads_off_map;
    }
}
