//! Which turns may be made.

use super::{Faults, passage};
use crate::map::{Fault, Map};
use crate::math::units::Metres;
use crate::world::town::network::{BERTH, LaneId, MAX_ARMS, Network, Node, Street};
use crate::world::town::turn::{TIGHTEST_TURN, Turn};

/// Roads that can only be joined by a turn tighter than this are a mistake in the map.
const IMPOSSIBLE_TURN: Metres = metres!(3);

pub fn permit(map: &Map<'_>, streets: &mut [Street], nodes: &[Node], faults: &mut Faults<'_>) {
    for node in nodes {
        for lane in settle(map, node, streets, nodes) {
            faults.report_at(Network { streets, nodes }.finish(lane).mouth.at, Fault::NoWayOn.on(lane.street()));
        }
    }
    passage::bar_second_turns(map, streets, nodes);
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
/// A turn that would sweep over a queue or is tighter than a van's lock is never made, even if it is the only way on.
fn turns_from(map: &Map<'_>, lane: LaneId, streets: &mut [Street], nodes: &[Node]) -> Option<u8> {
    let node = &nodes[usize::from(Network { streets, nodes }.finish(lane).node)];
    let mut turns = 0u8;
    let mut gentlest: Option<Metres> = None;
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
        }
    }
    gentlest.is_none_or(|radius| radius >= IMPOSSIBLE_TURN).then_some(turns)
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
