//! The slow checks: that no bend is too tight, and that tarmac is shared only at junctions.

use super::mouths::LONGEST_FORK;
use super::{Faults, radius_between};
use crate::map::Fault;
use crate::math::units::Metres;
use crate::world::town::curve::{CurveBounds, Position, steps};
use crate::world::town::network::{Network, Node, PASSING_ROOM, Street};
use crate::world::town::turn::Turn;

/// The limit is 10 m, and this allows for error in measuring.
const TIGHTEST_BEND: Metres = metres!(9.3);
const STEP: Metres = metres!(2);
/// No two things further apart than this can clash.
const FAR: Metres = metres!(8);

pub fn inspect(network: Network<'_>, faults: &mut Faults<'_>) {
    let driven = || network.streets.iter().enumerate().filter(|(_, street)| !street.is_link);
    for (index, street) in driven() {
        let [first, last] = street.mouths();
        let mut places = steps([first.max(STEP), last.min(street.curve.length() - STEP) - STEP], STEP);
        if let Some(along) = places.find(|&along| radius_between(&street.curve, along, along + STEP) < TIGHTEST_BEND) {
            faults.report_at(street.curve.pose(along).at, Fault::TooSharp.on(index));
        }
        let near = driven()
            .take_while(|(other, _)| *other <= index)
            .filter(|(_, other)| other.bounds.gap(street.bounds) < FAR);
        for (other_index, other) in near.filter(|(_, other)| other.layer == street.layer) {
            if let Some(place) = runs_into(street, other).or_else(|| runs_into(other, street)) {
                faults.report_at(place, Fault::Overlap.between(index, other_index));
            }
        }
    }
    for (index, node) in network.nodes.iter().enumerate().filter(|(_, node)| turns(network, node).next().is_some()) {
        let bounds = turns(network, node)
            .flat_map(path)
            .fold(CurveBounds::around(node.at, Metres::ZERO), CurveBounds::including);
        let own = node.arms[0].street();
        for (other, street) in driven().filter(|(_, street)| street.bounds.gap(bounds) < FAR) {
            if let Some(place) = turns_into(network, index, street).filter(|_| has_layer(network, node, street.layer)) {
                faults.report_at(place, Fault::Overlap.between(own, other));
            }
        }
        let near =
            network.nodes[..index].iter().filter(|other| CurveBounds::around(other.at, metres!(70)).gap(bounds) < FAR);
        for other in near.filter(|other| nodes_clash(network, node, bounds, other)) {
            faults.report_at(node.at.lerp(other.at, fx!(0.5)), Fault::Overlap.between(own, other.arms[0].street()));
        }
    }
}

fn turns<'a>(network: Network<'a>, node: &'a Node) -> impl Iterator<Item = Turn> + 'a {
    network.arrivals(node).flat_map(move |lane| network.exits(lane).map(move |exit| Turn::new(network, lane, exit)))
}

fn path(turn: Turn) -> impl Iterator<Item = Position> {
    steps([Metres::ZERO, turn.length], STEP).map(move |along| turn.pose(along).at)
}

fn has_layer(network: Network<'_>, node: &Node, layer: i8) -> bool {
    node.arms.iter().any(|&arm| network.street(arm).layer == layer)
}

/// The first place where a car might wait on `street` that is too near `other`.
fn runs_into(street: &Street, other: &Street) -> Option<Position> {
    let room = street.lane_offset() + other.lane_offset() + PASSING_ROOM;
    let from = street.ends[0].keep_clear;
    let to = street.length - street.ends[1].keep_clear;
    let [first, last] = other.mouths();
    let mut along = from;
    while along <= to {
        // A street can only come back to itself after half a turn of the tightest bend.
        let first = if core::ptr::eq(street, other) { first + along + TIGHTEST_BEND * 3 } else { first };
        if first > last {
            break;
        }
        let place = street.centre(0, along).at;
        let spare = other.curve.nearest(place, [first, last]).1 - room;
        // The mouths on each side of a corner are close together by design, unlike a fork that never parts.
        let at_corner = |end: usize, from_line: Metres| {
            from_line < metres!(7.2)
                && street.ends[end].keep_clear < LONGEST_FORK
                && other.ends.iter().any(|theirs| theirs.node == street.ends[end].node)
        };
        if spare < Metres::ZERO && !at_corner(0, along - from) && !at_corner(1, to - along) {
            return Some(place);
        }
        along += spare.max(metres!(1));
    }
    None
}

/// The first place where a turn through a node comes too near `street`, away from any mouth that it has there.
fn turns_into(network: Network<'_>, node: usize, street: &Street) -> Option<Position> {
    let [first, last] = street.mouths();
    let own = street.ends.map(|end| if usize::from(end.node) == node { end.keep_clear + FAR } else { Metres::ZERO });
    let stretch = [first + own[0], last - own[1]];
    let room = street.lane_offset() + metres!(2.8);
    if stretch[0] > stretch[1] {
        return None;
    }
    turns(network, &network.nodes[node]).find_map(|turn| {
        let mut along = Metres::ZERO;
        while along <= turn.length {
            let place = turn.pose(along).at;
            let spare = street.curve.nearest(place, stretch).1 - room;
            if spare < Metres::ZERO {
                return Some(place);
            }
            along += spare.max(metres!(1));
        }
        None
    })
}

fn nodes_clash(network: Network<'_>, node: &Node, bounds: CurveBounds, other: &Node) -> bool {
    let shares_layer = other.arms.iter().any(|&arm| has_layer(network, node, network.street(arm).layer));
    let is_near = |turn: &Turn| path(*turn).any(|place| CurveBounds::around(place, STEP).gap(bounds) < PASSING_ROOM);
    let mut theirs = turns(network, other).filter(is_near).map(|turn| turn.sweep());
    shares_layer && theirs.any(|theirs| turns(network, node).any(|ours| ours.sweep().meets(&theirs, Metres::MIN)))
}
