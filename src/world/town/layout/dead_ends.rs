//! What becomes of traffic that has no way on, and where it leaves the map and comes back.

use crate::math::Turns;
use crate::math::units::Metres;
use crate::world::town::curve::{Position, steps};
use crate::world::town::network::{BERTH, End, LaneEnd, LaneId, Network, Node, Street, TURNING_ROOM};

/// Roads that reach no further than this beyond a point do not keep it from being at the edge.
const EDGE_WIDTH: Metres = metres!(25);

/// Cars leave only at the edge of the map. Anywhere else they turn round, or the lane is closed.
pub fn resolve(streets: &mut [Street], nodes: &[Node]) {
    repeat(streets, nodes, resolve_lane);
    if (Network { streets, nodes }).lanes().next().is_none() {
        // Every road leads into a trap, and cars that fade there are better than none.
        for end in streets.iter_mut().flat_map(|street| street.ends.iter_mut()) {
            end.arrival = if end.turns == 0 { LaneEnd::LeavesMap } else { LaneEnd::Crosses };
        }
    }
    repeat(streets, nodes, find_way_off_map);
    repeat(streets, nodes, note_entrance);
}

/// Applies `step` to every open lane, until it changes none.
fn repeat(streets: &mut [Street], nodes: &[Node], step: fn(LaneId, &mut [Street], &[Node]) -> bool) {
    let mut changed = true;
    while core::mem::take(&mut changed) {
        for lane in LaneId::all(streets.len()) {
            changed |= Network { streets, nodes }.has(lane) && step(lane, streets, nodes);
        }
    }
}

fn finish(streets: &mut [Street], lane: LaneId) -> &mut End {
    &mut streets[lane.street()].ends[lane.opposite().end()]
}

/// Returns whether anything changed. Closing a lane may leave those before it with no way on.
fn resolve_lane(lane: LaneId, streets: &mut [Street], nodes: &[Node]) -> bool {
    let network = Network { streets, nodes };
    let (end, has_way_back) = (network.finish(lane), network.has(lane.opposite()));
    // Cars that turned at both ends of so short a street would block each other.
    let is_cramped = network.start(lane).arrival == LaneEnd::TurnsRound && network.street(lane).berths() < 3;
    let arrival = match end.arrival {
        LaneEnd::TurnsRound if !has_way_back || is_cramped => LaneEnd::Closed,
        LaneEnd::Crosses if network.exits(lane).next().is_none() => {
            let can_turn = has_way_back && network.street(lane).waiting_length() >= BERTH + TURNING_ROOM;
            let is_end_of_road = network.node_after(lane).arms.len() == 1;
            // Where cars could turn round instead, only the very rim of the map counts as its edge.
            let is_at_edge = || has_open_side(network, end.mouth.at, if can_turn { 3 } else { 2 });
            if end.turns == 0 && (is_end_of_road || !can_turn) && is_at_edge() {
                LaneEnd::LeavesMap
            } else if can_turn {
                let room = TURNING_ROOM + extra_turning_room(network, lane);
                finish(streets, lane).keep_clear += room;
                LaneEnd::TurnsRound
            } else {
                LaneEnd::Closed
            }
        }
        _ => return false,
    };
    finish(streets, lane).arrival = arrival;
    true
}

/// How much further back cars must turn to be clear of the node's other arms, which may cross this one.
fn extra_turning_room(network: Network<'_>, lane: LaneId) -> Metres {
    let street = network.street(lane);
    let others = network.node_after(lane).arms.iter().filter(|arm| arm.street() != lane.street());
    let is_crowded = |extra: Metres| {
        let middle = street.centre(lane.end(), network.stop_line(lane) - TURNING_ROOM - extra).at;
        let is_near =
            |other: &Street| other.curve.nearest(middle, other.mouths()).1 < TURNING_ROOM + other.half_width();
        others.clone().any(|&arm| is_near(network.street(arm)))
    };
    let most = street.waiting_length() - BERTH - TURNING_ROOM;
    steps([Metres::ZERO, most.min(BERTH * 2)], metres!(2)).find(|&extra| !is_crowded(extra)).unwrap_or_default()
}

/// Whether so many eighths of the compass, side by side, have no road in them as seen from `point`.
fn has_open_side(network: Network<'_>, point: Position, eighths: u32) -> bool {
    let bearing = |end: &End| {
        let offset = network.nodes[usize::from(end.joint)].at - point;
        (offset.x.abs().max(offset.y.abs()) > EDGE_WIDTH).then(|| offset.heading())
    };
    let eighth = |bearing: Turns| bearing.0 >> 29;
    // One bit for each run of eighths that has a road in it.
    let mut filled = 0u8;
    network.streets.iter().all(|street| {
        let [one, other] = street.ends.each_ref().map(bearing);
        if let Some((one, other)) = one.or(other).zip(other.or(one)) {
            let [first, last] = if (other - one).0 < Turns::HALF.0 { [one, other] } else { [other, one] };
            let width = eighth(last).wrapping_sub(eighth(first)) % 8 + eighths;
            filled |= (u8::MAX >> (8 - width)).rotate_left(eighth(first));
        }
        filled != u8::MAX
    })
}

/// Returns whether it has just been found that traffic in `lane` can go on to leave the map.
fn find_way_off_map(lane: LaneId, streets: &mut [Street], nodes: &[Node]) -> bool {
    let network = Network { streets, nodes };
    let leads_off = |lane: LaneId| network.finish(lane).leads_off_map;
    let is_found = !leads_off(lane)
        && match network.finish(lane).arrival {
            LaneEnd::Crosses => network.exits(lane).any(leads_off),
            LaneEnd::TurnsRound => leads_off(lane.opposite()),
            LaneEnd::LeavesMap | LaneEnd::Closed => true,
        };
    finish(streets, lane).leads_off_map |= is_found;
    is_found
}

/// A lane that nothing leads into is an entrance if cars can get out again from it. Otherwise it is closed, or its
/// cars would overfill the small loop that they end up in. Returns whether it was closed.
fn note_entrance(lane: LaneId, streets: &mut [Street], nodes: &[Node]) -> bool {
    let network = Network { streets, nodes };
    let node = network.node_after(lane.opposite());
    let leads_off = |lane: LaneId| network.finish(lane).leads_off_map;
    // Drivers who have a way off the map never give it up.
    let feeds =
        |arrival: LaneId| network.exits(arrival).any(|exit| exit == lane) && leads_off(arrival) == leads_off(lane);
    let is_fed = network.start(lane).arrival == LaneEnd::TurnsRound || network.arrivals(node).any(feeds);
    let is_closed = !is_fed && !leads_off(lane);
    finish(streets, lane.opposite()).is_entrance = !is_fed;
    if is_closed {
        finish(streets, lane).arrival = LaneEnd::Closed;
    }
    is_closed
}
