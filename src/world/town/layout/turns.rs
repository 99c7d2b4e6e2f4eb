//! Which turns may be made, and where traffic leaves the map and comes back.

use super::{Faults, passage};
use crate::map::{Fault, Map};
use crate::math::units::Metres;
use crate::world::town::network::{BERTH, LaneId, MAX_ARMS, Network, Node, Street};
use crate::world::town::turn::{TIGHTEST_TURN, Turn};

/// A lane's only way on is taken even if it is this tight, by running wide.
const TIGHTEST_ONLY_TURN: Metres = metres!(3);
/// Such a turn strays into the oncoming lane for this far, so the stop line there is set back.
const RUNS_WIDE_FOR: Metres = metres!(10);

pub fn permit(map: &Map<'_>, streets: &mut [Street], nodes: &[Node], faults: &mut Faults<'_>) {
    for node in nodes {
        for lane in settle(map, node, streets, nodes) {
            faults.report_at(Network { streets, nodes }.finish(lane).mouth.at, Fault::NoWayOn.on(lane.street()));
        }
    }
    passage::bar_second_turns(map, streets, nodes);
    find_ways_off_map(streets, nodes);
}

/// Chooses the turns through `node`, and returns the lanes whose every turn is too sharp.
/// A stop line that moves back for one turn may land in the way of another, so it goes on until none moves.
fn settle(map: &Map<'_>, node: &Node, streets: &mut [Street], nodes: &[Node]) -> heapless::Vec<LaneId, MAX_ARMS> {
    let kept_clear = |streets: &[Street]| -> Metres {
        node.arms.iter().map(|arm| streets[arm.street()].ends[arm.end()].keep_clear).sum()
    };
    loop {
        let before = kept_clear(streets);
        let mut stranded = heapless::Vec::new();
        for lane in node.arms.iter().map(|arm| arm.opposite()) {
            if (Network { streets, nodes }).has(lane) {
                let turns = turns_from(map, lane, streets, nodes);
                streets[lane.street()].ends[lane.opposite().end()].turns = turns.unwrap_or(0);
                stranded.extend(turns.is_none().then_some(lane));
            }
        }
        if kept_clear(streets) == before {
            return stranded;
        }
    }
}

/// One bit for each arm that `lane` may leave by, or nothing if every turn is too sharp.
/// A turn that would sweep over a queue is never made, even if that leaves the lane as a way off the map.
fn turns_from(map: &Map<'_>, lane: LaneId, streets: &mut [Street], nodes: &[Node]) -> Option<u8> {
    let node = &nodes[usize::from(Network { streets, nodes }.finish(lane).node)];
    let mut turns = 0u8;
    let mut gentlest: Option<Metres> = None;
    let mut last_resort: Option<(Metres, usize)> = None;
    for (arm, &exit) in node.arms.iter().enumerate() {
        let network = Network { streets, nodes };
        let is_u_turn = exit == lane.opposite() && node.circle().is_none();
        if !network.has(exit) || is_u_turn || !passage::is_open(map, network, lane, exit) {
            continue;
        }
        let radius = Turn::new(network, lane, exit).radius();
        gentlest = gentlest.max(Some(radius));
        if radius >= TIGHTEST_TURN {
            turns |= u8::from(clear_the_way(lane, exit, streets, nodes)) << arm;
        } else if radius >= TIGHTEST_ONLY_TURN {
            last_resort = last_resort.max(Some((radius, arm)));
        }
    }
    if let Some((_, arm)) = last_resort.filter(|_| turns == 0) {
        let exit = node.arms[arm];
        let street = &mut streets[exit.street()];
        let shortfall = RUNS_WIDE_FOR - street.ends[exit.end()].keep_clear;
        if shortfall > Metres::ZERO && street.waiting_length() >= BERTH + shortfall {
            street.ends[exit.end()].keep_clear = RUNS_WIDE_FOR;
        }
        turns = u8::from(clear_the_way(lane, exit, streets, nodes)) << arm;
    }
    gentlest.is_none_or(|radius| radius >= TIGHTEST_ONLY_TURN).then_some(turns)
}

/// Moves back any stop line that the turn would brush past. Returns whether they all had room to move.
fn clear_the_way(lane: LaneId, exit: LaneId, streets: &mut [Street], nodes: &[Node]) -> bool {
    let sweep = Turn::new(Network { streets, nodes }, lane, exit).sweep();
    let node = &nodes[usize::from(Network { streets, nodes }.finish(lane).node)];
    let mut is_clear = true;
    for &arm in &node.arms {
        let is_brushed = |street: &Street| {
            let leaving = (street.runs_from(arm.end()) && arm != exit).then(|| street.lane_offset());
            let arriving = (street.runs_from(1 - arm.end()) && arm != lane.opposite()).then(|| -street.lane_offset());
            let mut sides = leaving.into_iter().chain(arriving);
            let waiting = [Metres::ZERO, metres!(4)].map(|back| street.ends[arm.end()].keep_clear + back);
            sides.any(|left| waiting.iter().any(|&at| sweep.passes(street.centre(arm.end(), at).beside(left).at)))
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
    let mut changed = true;
    while core::mem::take(&mut changed) {
        for lane in LaneId::all(streets.len()) {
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
    for lane in LaneId::all(streets.len()) {
        let network = Network { streets, nodes };
        let node = network.node_after(lane.opposite());
        let is_fed = network.arrivals(node).any(|arrival| network.exits(arrival).any(|exit| exit == lane));
        streets[lane.street()].ends[lane.end()].is_entrance = !is_fed && network.finish(lane).leads_off_map;
    }
}
