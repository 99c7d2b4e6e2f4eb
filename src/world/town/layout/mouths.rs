//! Where each street gives way to its nodes. Nodes with no room for a car between them become one.

use super::Faults;
use crate::map::{Control, Fault};
use crate::math::units::Metres;
use crate::math::{Fixed, Turns};
use crate::world::town::curve::Position;
use crate::world::town::lists::Arms;
use crate::world::town::network::{BERTH, End, LaneId, MAX_ARMS, Network, Node, PASSING_ROOM, Street};
use crate::world::town::turn::{TIGHTEST_TURN, Turn};

/// The radius that a left turn is given room for.
const CORNER_RADIUS: Metres = metres!(7);
/// Roads that are closer than this form a fork, and no room is made to turn from one into the other.
const FORK: Turns = Turns::of(fx!(35.0 / 360.0));
/// The furthest that the roads of a fork may overlap.
pub const LONGEST_FORK: Metres = metres!(60);
/// The furthest apart that two mouths of a merged node may be.
const WIDEST_NODE: Metres = metres!(70);

pub fn place(streets: &mut [Street], nodes: &mut [Node], faults: &mut Faults<'_>) {
    for node in nodes.iter_mut() {
        if node.arms.len() == 1 && !matches!(node.control, Control::Roundabout | Control::Exit) {
            node.control = if streets[node.arms[0].street()].one_way { Control::Exit } else { Control::TurningCircle };
        }
        set_back(node, streets);
    }
    loop {
        nodes.iter().for_each(|node| keep_forks_clear(node, streets));
        let merged = (0..streets.len()).filter(|&index| is_short(&streets[index]) && make_link(index, streets, nodes));
        if merged.count() == 0 {
            break;
        }
    }
    for (index, street) in streets.iter().enumerate().filter(|(_, street)| is_short(street)) {
        let needs_metres = (street.curve.length() - street.waiting_length() + BERTH).ceil().to_int();
        faults.report_at(street.curve.pose(street.curve.length() / 2).at, Fault::TooShort { needs_metres }.on(index));
    }
    for index in 0..nodes.len() {
        fit_circle(index, streets, nodes);
        ease_corner(index, streets, nodes);
        widen_hairpin(index, streets, nodes);
        sort_arms(&mut nodes[index], streets);
        nodes[index].main = main_road(&nodes[index], streets);
    }
}

fn end(streets: &[Street], lane: LaneId) -> &End {
    &streets[lane.street()].ends[lane.end()]
}

fn move_mouth(streets: &mut [Street], lane: LaneId, setback: Metres) {
    let street = &mut streets[lane.street()];
    street.ends[lane.end()].setback = setback;
    street.ends[lane.end()].mouth = street.centre(lane.end(), Metres::ZERO);
    street.length = street.curve.length() - street.ends[0].setback - street.ends[1].setback;
}

fn bearing(from: Position, streets: &[Street], lane: LaneId) -> Turns {
    (end(streets, lane).mouth.at - from).heading()
}

/// Moves the mouths back until there is room for every turn.
fn set_back(node: &Node, streets: &mut [Street]) {
    let plain = [Metres::ZERO, metres!(2), metres!(8)][node.arms.len().clamp(1, 3) - 1];
    for &lane in &node.arms {
        move_mouth(streets, lane, node.circle().map_or(plain, |circle| circle.setback));
    }
    // Curved arms may close in on each other, so measure again where the mouths came to be.
    for _ in (0..3).filter(|_| node.circle().is_none()) {
        let needed = |lane: &LaneId| {
            let others = node.arms.iter().filter(|other| *other != lane);
            others
                .map(|&other| corner_setback(node, streets, *lane, other))
                .fold(end(streets, *lane).setback, Metres::max)
        };
        let setbacks: heapless::Vec<Metres, MAX_ARMS> = node.arms.iter().map(needed).collect();
        node.arms.iter().zip(setbacks).for_each(|(&lane, setback)| move_mouth(streets, lane, setback));
    }
}

/// How far back two arms must be for the turn between them.
fn corner_setback(node: &Node, streets: &[Street], one: LaneId, other: LaneId) -> Metres {
    let runs = |lane: LaneId| streets[lane.street()].runs_from(lane.end());
    let can_turn = (runs(one.opposite()) && runs(other)) || (runs(other.opposite()) && runs(one));
    let angle = bearing(node.at, streets, one) - bearing(node.at, streets, other);
    let angle = angle.0.min((-angle).0);
    if !can_turn || angle < FORK.0 {
        return Metres::ZERO;
    }
    let half = Turns(angle / 2);
    let offset = streets[one.street()].lane_offset().max(streets[other.street()].lane_offset());
    (CORNER_RADIUS + offset) * (half.cos().max(Fixed::ZERO) / half.sin())
}

/// Moves each stop line back to where its street has parted from the others.
fn keep_forks_clear(node: &Node, streets: &mut [Street]) {
    for &lane in &node.arms {
        for &other in node.arms.iter().filter(|&&other| other != lane) {
            if end(streets, lane).mouth.ahead.dot(end(streets, other).mouth.ahead) <= Fixed::ZERO {
                continue;
            }
            let (street, beside) = (&streets[lane.street()], &streets[other.street()]);
            // The two ends of a loop must not find each other's halves.
            let usable = if lane.street() == other.street() { street.length / 2 - BERTH } else { beside.length };
            let reach = usable.clamp(Metres::ZERO, LONGEST_FORK + BERTH);
            let [first, last] = beside.mouths();
            let stretch = if other.end() == 0 { [first, first + reach] } else { [last - reach, last] };
            let room = street.lane_offset() + beside.lane_offset() + PASSING_ROOM;
            let is_near = |along: Metres| beside.curve.nearest(street.centre(lane.end(), along).at, stretch).1 < room;
            let mut clear = end(streets, lane).keep_clear;
            let is_crowded =
                |from: Metres| (0..3).map(|n| from + metres!(4) * n).any(|at| at < street.length && is_near(at));
            while clear < LONGEST_FORK && is_crowded(clear) {
                clear += metres!(2);
            }
            streets[lane.street()].ends[lane.end()].keep_clear = clear;
        }
    }
}

fn is_short(street: &Street) -> bool {
    !street.is_link && street.waiting_length() < BERTH
}

/// Merges the nodes at the two ends of a street, if they would make one that can be crossed.
fn make_link(index: usize, streets: &mut [Street], nodes: &mut [Node]) -> bool {
    let [kept, lost] = streets[index].ends.map(|end| usize::from(end.node));
    let joined = nodes[kept].arms.iter().chain(nodes[lost].arms.iter().filter(|_| lost != kept));
    let arms = joined.copied().filter(|lane| lane.street() != index);
    let mouths = arms.clone().map(|lane| end(streets, lane).mouth.at);
    let is_wide = mouths.clone().any(|one| mouths.clone().any(|other| (one - other).length() > WIDEST_NODE));
    let has_circle = nodes[kept].circle().or(nodes[lost].circle()).is_some();
    if has_circle || is_wide || arms.clone().count() > MAX_ARMS || streets[index].curve.length() > WIDEST_NODE * 2 {
        return false;
    }
    let arms: Arms = arms.collect();
    let control = match [nodes[kept].control, nodes[lost].control] {
        _ if arms.len() < 2 => Control::Exit,
        [Control::Signals, _] | [_, Control::Signals] => Control::Signals,
        _ => Control::GiveWay,
    };
    nodes[lost].arms = Arms::default();
    nodes[kept] = Node { at: nodes[kept].at.lerp(nodes[lost].at, fx!(0.5)), control, arms, main: 0, long_green: 0 };
    streets[index].is_link = true;
    for end in streets.iter_mut().flat_map(|street| street.ends.iter_mut()).filter(|end| usize::from(end.node) == lost)
    {
        end.node = kept as u16;
    }
    true
}

/// Moves a circle or its mouths to suit curved roads, which would otherwise meet it askew, with no room for a slip road.
fn fit_circle(index: usize, streets: &mut [Street], nodes: &mut [Node]) {
    let Some(circle) = nodes[index].circle() else { return };
    if let [only] = nodes[index].arms[..] {
        nodes[index].at = end(streets, only).mouth.onward(-circle.setback).at;
        return;
    }
    for &lane in &nodes[index].arms {
        for _ in 0..8 {
            let u_turn = Turn::new(Network { streets, nodes }, lane.opposite(), lane);
            if u_turn.radius() >= metres!(6) || streets[lane.street()].waiting_length() < BERTH + metres!(1) {
                break;
            }
            move_mouth(streets, lane, end(streets, lane).setback + metres!(1));
        }
    }
}

/// Lengthens the turn at a slight corner, so that cars need not slow for it.
fn ease_corner(index: usize, streets: &mut [Street], nodes: &[Node]) {
    let ([one, other], Control::GiveWay) = (&nodes[index].arms[..], nodes[index].control) else { return };
    for _ in 0..4 {
        let turn = Turn::new(Network { streets, nodes }, one.opposite(), *other);
        let has_room = [one, other].iter().all(|lane| streets[lane.street()].waiting_length() > BERTH * 2);
        if turn.radius() > metres!(80) || turn.bend().abs() > fx!(0.7) || !has_room {
            break;
        }
        [*one, *other].into_iter().for_each(|lane| move_mouth(streets, lane, end(streets, lane).setback + metres!(2)));
    }
}

/// Where only two roads meet, at a hairpin, moves their mouths back until a van can make the turn.
fn widen_hairpin(index: usize, streets: &mut [Street], nodes: &[Node]) {
    let ([one, other], None) = (&nodes[index].arms[..], nodes[index].circle()) else { return };
    let arms = [*one, *other];
    let setbacks = arms.map(|lane| end(streets, lane).setback);
    for step in 1..=12 {
        let network = Network { streets, nodes };
        let is_tight = |from: LaneId, to: LaneId| {
            network.has(from.opposite())
                && network.has(to)
                && Turn::new(network, from.opposite(), to).radius() < TIGHTEST_TURN
        };
        if !is_tight(*one, *other) && !is_tight(*other, *one) {
            return;
        }
        if arms.iter().any(|lane| streets[lane.street()].waiting_length() < BERTH + metres!(4)) {
            break;
        }
        arms.into_iter()
            .zip(setbacks)
            .for_each(|(lane, setback)| move_mouth(streets, lane, setback + metres!(2) * step));
    }
    // The arms are too short, or do not part.
    arms.into_iter().zip(setbacks).for_each(|(lane, setback)| move_mouth(streets, lane, setback));
}

fn sort_arms(node: &mut Node, streets: &mut [Street]) {
    let at = node.at;
    let clockwise = |lane: &LaneId| (-bearing(at, streets, *lane)).0;
    // An insertion sort: eight items do not repay the flash that the library's sort takes.
    for sorted in 1..node.arms.len() {
        let place = node.arms[..sorted].partition_point(|lane| clockwise(lane) <= clockwise(&node.arms[sorted]));
        (place..sorted).for_each(|slot| node.arms.swap(slot, sorted));
    }
    for (arm, lane) in node.arms.iter().enumerate() {
        streets[lane.street()].ends[lane.end()].arm = arm as u8;
    }
}

/// The two arms with the highest limits, and of those the straightest pair. One-way arms that run
/// beside them count too, since they are the other half of a dual carriageway.
fn main_road(node: &Node, streets: &[Street]) -> u8 {
    let ahead = |arm: usize| end(streets, node.arms[arm]).mouth.ahead;
    let street = |arm: usize| &streets[node.arms[arm].street()];
    let pairs = (0..node.arms.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let merit = |&[a, b]: &[usize; 2]| (street(a).limit(0) + street(b).limit(0), -ahead(a).dot(ahead(b)));
    let pair = pairs.max_by_key(merit).unwrap_or([0, 0]);
    let is_twin = |arm: usize, main: usize| {
        street(arm).one_way && node.arms[arm].end() != node.arms[main].end() && ahead(arm).dot(ahead(main)) > fx!(0.9)
    };
    let arms = (0..node.arms.len()).filter(|&arm| pair.iter().any(|&main| arm == main || is_twin(arm, main)));
    arms.fold(0, |bits, arm| bits | 1 << arm)
}
