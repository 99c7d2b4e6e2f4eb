//! Turns a [`Map`] into a [`Network`], refusing any shape on which the rules of the road would not be safe.

use super::curve::Curve;
use super::map::{Control, Fault, Map, MapError, Road};
use super::network::{BERTH, End, HALF_WIDTH, LANE_OFFSET, Lane, Network, Node, Street};
use crate::math::{Fixed, Metres, Turns, Vec2, mul, ratio};
use crate::memory::Pool;

/// The limit on coordinates, and on the length of a road.
pub const EXTENT: Metres = fx!(2000);
const JOINS_WITHIN: Metres = fx!(1);
/// The radius of a left turn, a little wider than a van's full lock.
const CORNER_RADIUS: Metres = fx!(7);
const TIGHTEST_BEND: Metres = fx!(10);
const DEGREE: u32 = u32::MAX / 360;

/// Fills the pools from `map`, with east and west swapped if `mirrored`. After an error they hold rubbish.
pub fn lay_out(
    map: &Map<'_>,
    mirrored: bool,
    streets: &mut impl Pool<Street>,
    nodes: &mut impl Pool<Node>,
) -> Result<(), MapError> {
    let place = |point: Vec2| if mirrored { Vec2::new(point.x.saturating_neg(), point.y) } else { point };
    streets.shorten(0);
    nodes.shorten(0);
    for (index, road) in map.roads.iter().enumerate() {
        check_numbers(road).map_err(|fault| fault.on(index))?;
        let full = Fault::TooBig { limit: index }.on(index);
        let mut ends = [End::default(); 2];
        for (end, at) in road.ends.map(place).into_iter().enumerate() {
            let node = node_at(nodes, at).unwrap_or(nodes.len());
            let new = Node { at, control: Control::GiveWay, arms: heapless::Vec::new(), main: [0, 1] };
            if node == nodes.len() && !nodes.add(new) {
                return Err(full);
            }
            nodes[node].arms.push(Lane::new(index, end)).map_err(|_| Fault::TooManyArms.on(index))?;
            ends[end].node = node as u16;
        }
        let points = ends.map(|end| nodes[usize::from(end.node)].at);
        let curve = Curve::new(points, road.handles.map(|handles| handles.map(place)));
        if curve.length() <= JOINS_WITHIN {
            return Err(Fault::ZeroLength.on(index));
        } else if curve.length() > EXTENT {
            return Err(Fault::TooLong.on(index));
        }
        let street = Street { curve, ends, limit: road.speed_limit(), length: curve.length() };
        if index == Map::MAX_ROADS || !streets.add(street) {
            return Err(full);
        }
    }
    for (index, junction) in map.junctions.iter().enumerate() {
        let node = node_at(nodes, place(junction.at)).ok_or(Fault::StrayJunction.at(index))?;
        if core::mem::replace(&mut nodes[node].control, junction.control) != Control::GiveWay {
            return Err(Fault::RepeatedJunction.at(index));
        }
    }
    join_up(streets, nodes)
}

fn check_numbers(road: &Road) -> Result<(), Fault> {
    let mut points = road.ends.iter().chain(road.handles.iter().flatten());
    if points.any(|point| point.x.saturating_abs().max(point.y.saturating_abs()) > EXTENT) {
        return Err(Fault::OutOfBounds);
    }
    if (5..=60).contains(&road.limit_mph) { Ok(()) } else { Err(Fault::SpeedLimit) }
}

fn node_at(nodes: &[Node], at: Vec2) -> Option<usize> {
    let near = |a: Metres, b: Metres| a.saturating_dist(b) <= JOINS_WITHIN;
    nodes.iter().position(|node| near(node.at.x, at.x) && near(node.at.y, at.y))
}

fn join_up(streets: &mut [Street], nodes: &mut [Node]) -> Result<(), MapError> {
    for node in nodes {
        if node.arms.len() == 1 && node.control != Control::Roundabout {
            node.control = Control::TurningCircle;
        }
        // Curved arms may close in on each other, so measure again where the mouths came to be.
        let mut setback = node.ring().map_or(fx!(2), |ring| ring.setback);
        for _ in 0..3 {
            place_mouths(node, streets, setback);
            setback = setback.max(setback_needed(node, streets)?);
        }
        place_mouths(node, streets, setback);
        node.main = main_road(node, streets);
    }
    for (index, street) in streets.iter_mut().enumerate() {
        let setbacks = street.ends[0].setback + street.ends[1].setback;
        street.length = street.curve.length() - setbacks;
        if street.length < BERTH {
            return Err(Fault::TooShort { needs_metres: (setbacks + BERTH).ceil().to_num() }.on(index));
        }
    }
    Ok(())
}

fn place_mouths(node: &mut Node, streets: &mut [Street], setback: Metres) {
    for lane in &node.arms {
        let street = &mut streets[lane.street()];
        street.ends[lane.end()].setback = setback;
        street.ends[lane.end()].mouth = street.centre(lane.end(), Metres::ZERO);
    }
    let at = node.at;
    let clockwise = |lane: &Lane| (-bearing(at, streets, *lane)).0;
    // An insertion sort: five items do not repay the flash that the library's sort takes.
    for sorted in 1..node.arms.len() {
        let place = node.arms[..sorted].partition_point(|lane| clockwise(lane) <= clockwise(&node.arms[sorted]));
        (place..sorted).for_each(|slot| node.arms.swap(slot, sorted));
    }
    for (arm, lane) in node.arms.iter().enumerate() {
        streets[lane.street()].ends[lane.end()].arm = arm as u8;
    }
}

fn bearing(from: Vec2, streets: &[Street], lane: Lane) -> Turns {
    (streets[lane.street()].ends[lane.end()].mouth.at - from).heading()
}

/// How far back the mouths must be for every left turn to be drivable.
fn setback_needed(node: &Node, streets: &[Street]) -> Result<Metres, MapError> {
    let needs_degrees = if node.ring().is_some() { 55 } else { 35 };
    let mut setback = Metres::ZERO;
    for (arm, &lane) in node.arms.iter().enumerate().filter(|_| node.arms.len() > 1) {
        let next = node.arms[(arm + 1) % node.arms.len()];
        let angle = bearing(node.at, streets, lane) - bearing(node.at, streets, next);
        if angle.0 < needs_degrees * DEGREE {
            return Err(Fault::NarrowAngle { needs_degrees }.between(lane.street(), next.street()));
        }
        let half = Turns(angle.0 / 2);
        if node.ring().is_none() {
            let least = if node.arms.len() > 2 { fx!(8) } else { Metres::ZERO };
            setback = setback
                .max(least)
                .max(mul(CORNER_RADIUS + LANE_OFFSET, ratio(half.cos().max(Fixed::ZERO), half.sin())));
        }
    }
    Ok(setback)
}

/// The two arms with the highest limits, and of those the straightest pair.
fn main_road(node: &Node, streets: &[Street]) -> [u8; 2] {
    let arms = node.arms.len() as u8;
    let pairs = (0..arms).flat_map(|second| (0..second).map(move |first| [first, second]));
    let merit = |pair: &[u8; 2]| {
        let [a, b] = pair.map(|arm| node.arms[usize::from(arm)]);
        let ahead = |lane: Lane| streets[lane.street()].ends[lane.end()].mouth.ahead;
        (streets[a.street()].limit + streets[b.street()].limit, -ahead(a).dot(ahead(b)))
    };
    pairs.max_by_key(merit).unwrap_or([0, 0])
}

/// The slow checks: that no bend is too tight, and that tarmac is shared only at junctions.
pub fn inspect(network: Network<'_>) -> Result<(), MapError> {
    for (index, street) in network.streets.iter().enumerate() {
        let step = fx!(2);
        let headings = (0..=(street.curve.length() / 2).to_num()).map(|n: i32| street.curve.pose(step * n).ahead);
        // The very ends are left out: a handle that lies on one gives it no direction.
        let mut pairs =
            headings.clone().skip(1).zip(headings.skip(2)).take((street.curve.length() / 2).to_num::<usize>() - 2);
        if pairs.any(|(a, b)| (b - a).length() > ratio(step, TIGHTEST_BEND)) {
            return Err(Fault::TooSharp.on(index));
        }
        if let Some(other) = (0..=index).find(|&other| streets_touch(network, index, other)) {
            return Err(Fault::Overlap.between(index, other));
        }
    }
    for (index, node) in network.nodes.iter().enumerate() {
        let own = node.arms[0].street();
        for (other, street) in network.streets.iter().enumerate() {
            let joins = street.ends.iter().any(|end| usize::from(end.node) == index);
            let (_, away) = street.curve.nearest(node.at, Metres::ZERO, street.curve.length());
            if !joins && away < reach(network, node) + HALF_WIDTH {
                return Err(Fault::Overlap.between(own, other));
            }
        }
        let too_near = |other: &&Node| (other.at - node.at).length() < reach(network, node) + reach(network, other);
        if let Some(other) = network.nodes[..index].iter().find(too_near) {
            return Err(Fault::Overlap.between(own, other.arms[0].street()));
        }
    }
    Ok(())
}

/// The radius of a node's tarmac, away from its arms.
fn reach(network: Network<'_>, node: &Node) -> Metres {
    node.ring().map_or(network.start(node.arms[0]).setback.clamp(HALF_WIDTH, fx!(8)), |ring| ring.radius + fx!(2.5))
}

fn streets_touch(network: Network<'_>, index: usize, other_index: usize) -> bool {
    let (street, other) = (&network.streets[index], &network.streets[other_index]);
    let (mut along, last) = (Metres::ZERO, other.ends[0].setback + other.length);
    while along <= street.length {
        // A street can only come back to itself after half a turn of the tightest bend.
        let first = other.ends[0].setback + if index == other_index { along + TIGHTEST_BEND * 3 } else { Metres::ZERO };
        if first > last {
            break;
        }
        let clearance = other.curve.nearest(street.centre(0, along).at, first, last).1 - HALF_WIDTH * 2;
        // The mouths on each side of a corner are close together by design.
        let at_corner = |end: usize, from_mouth: Metres| {
            from_mouth < HALF_WIDTH * 2 && other.ends.iter().any(|theirs| theirs.node == street.ends[end].node)
        };
        if clearance < Metres::ZERO && !at_corner(0, along) && !at_corner(1, street.length - along) {
            return true;
        }
        along += clearance.max(Fixed::ONE);
    }
    false
}

#[cfg(test)]
mod tests {
    use super::super::map::Junction;
    use super::*;

    fn fault(roads: &[Road], junctions: &[Junction]) -> (Fault, Option<usize>) {
        let error = Map::new(roads, junctions).check().unwrap_err();
        (error.fault, error.road.or(error.junction))
    }

    #[test]
    fn each_fault_is_named_with_its_road() {
        let main = Road::new([0.0, 0.0], [100.0, 0.0]);
        let beside_main = |road: Road| fault(&[main, road], &[]);
        assert_eq!(beside_main(Road::new([0.0, 50.0], [0.0, 50.0])), (Fault::ZeroLength, Some(1)));
        assert_eq!(beside_main(Road::new([0.0, 50.0], [1e9, 50.0])), (Fault::OutOfBounds, Some(1)));
        assert_eq!(beside_main(Road::new([-1500.0, 50.0], [1500.0, 50.0])), (Fault::TooLong, Some(1)));
        assert_eq!(beside_main(Road::new([0.0, 50.0], [20.0, 50.0])), (Fault::TooShort { needs_metres: 28 }, Some(1)));
        assert_eq!(beside_main(Road::new([50.0, -50.0], [50.0, 50.0])), (Fault::Overlap, Some(1)));
        assert_eq!(beside_main(Road::new([50.0, 9.0], [50.0, 90.0])), (Fault::Overlap, Some(1)));
        assert_eq!(beside_main(Road::new([0.0, 0.0], [90.0, 20.0])).0, Fault::NarrowAngle { needs_degrees: 35 });
        assert_eq!(fault(&[main.curve([150.0, 40.0], [-50.0, 40.0])], &[]), (Fault::TooSharp, Some(0)));
        assert_eq!(fault(&[main.limit(0)], &[]), (Fault::SpeedLimit, Some(0)));
        assert_eq!(fault(&[main], &[Junction::signals([50.0, 0.0])]), (Fault::StrayJunction, Some(0)));
    }

    #[test]
    fn the_limits_on_roads_and_arms_are_exact() {
        let rows: Vec<_> = (0..=200).map(|n| [(n % 2 * 100) as f32, (n / 2 * 19) as f32]).collect();
        let rows: Vec<_> = rows.iter().map(|&[x, y]| Road::new([x, y], [x + 50.0, y])).collect();
        assert_eq!(Map::new(&rows[..200], &[]).check(), Ok(400));
        assert_eq!(fault(&rows, &[]), (Fault::TooBig { limit: 200 }, Some(200)));
        let spoke = |n: u8| Road::new([0.0, 0.0], [90.0 * f32::from(n).cos(), 90.0 * f32::from(n).sin()]);
        let spokes: Vec<_> = (0..6).map(spoke).collect();
        assert!(Map::new(&spokes[..5], &[]).check().is_ok());
        assert_eq!(fault(&spokes, &[]), (Fault::TooManyArms, Some(5)));
    }
}
