//! Turns a [`Map`] into a [`Network`], refusing any shape on which the rules of the road would not be safe.

mod check;
mod dead_ends;
mod mouths;
mod overlap;
mod passage;
mod signals;
#[cfg(test)]
mod tests;
mod turns;

use super::curve::{Curve, Position, SPANS, steps};
use super::lists::{Arms, Ends};
use super::network::{BEND_SPEED_STEP, End, LaneId, Node, Street};
use crate::map::{Control, Fault, Limit, MOST_ROADS, Map, MapError, Road};
use crate::math::units::{Metres, MetresPerSecond, MetresPerSecond2};
use crate::math::{Fixed, Vec2};
use crate::memory::Pool;
use crate::options::Side;

/// The limit on coordinates, and on the length of a road.
pub const EXTENT: Metres = metres!(2000);
/// What a bend or a turn pulls sideways, at the speed that drivers choose for it.
pub const CORNERING: MetresPerSecond2 = mps2!(2.3);
const JOINS_WITHIN: Metres = metres!(1);

/// Between the map's coordinates and the town's, which are mirrored where traffic keeps right.
pub fn mirrored(place: Position, keep: Side) -> Position {
    if keep == Side::Right { Vec2::new(Metres::ZERO.saturating_sub(place.x), place.y) } else { place }
}

/// Where faults go. Each stage reports all that it finds, so that an importer can mend many at once.
pub struct Faults<'a> {
    keep: Side,
    first: Option<MapError>,
    listener: &'a mut dyn FnMut(MapError),
}

impl<'a> Faults<'a> {
    pub fn new(keep: Side, listener: &'a mut dyn FnMut(MapError)) -> Self {
        Self { keep, first: None, listener }
    }

    fn report(&mut self, error: MapError) {
        self.first.get_or_insert(error);
        (self.listener)(error);
    }

    fn report_at(&mut self, place: Position, error: MapError) {
        let place = mirrored(place, self.keep);
        self.report(MapError { place: Some([place.x.into(), place.y.into()]), ..error });
    }

    fn outcome(&self) -> Result<(), MapError> {
        self.first.map_or(Ok(()), Err)
    }
}

/// Fills the pools from `map`. After an error they hold rubbish.
#[cold]
pub fn lay_out(
    map: &Map<'_>,
    streets: &mut impl Pool<Street>,
    nodes: &mut impl Pool<Node>,
    faults: &mut Faults<'_>,
) -> Result<(), MapError> {
    streets.shorten(0);
    nodes.shorten(0);
    for (index, road) in map.roads().enumerate() {
        let full = Fault::TooBig { limit: index };
        let street = measure(&road, index, nodes, faults).and_then(|street| street.ok_or(full));
        let added = street.and_then(|street| (index < MOST_ROADS && streets.add(street)).then_some(()).ok_or(full));
        if let Err(fault) = added {
            faults.report(fault.on(index));
            return faults.outcome();
        }
    }
    for (index, junction) in map.junctions().enumerate() {
        let node = node_at(nodes, from_map(junction.at, faults.keep)).map(|node| &mut nodes[node]);
        match node {
            None => faults.report(Fault::StrayJunction.of_junction(index)),
            Some(node) if node.control != Control::GiveWay => faults.report(Fault::RepeatedJunction.of_junction(index)),
            Some(node) if junction.control == Control::Exit && node.arms.len() > 1 => {
                faults.report(Fault::MisplacedExit.of_junction(index));
            }
            Some(node) => node.control = junction.control,
        }
    }
    faults.outcome()?;
    mouths::place(streets, nodes, faults);
    faults.outcome()?;
    turns::permit(map, streets, nodes, faults);
    dead_ends::resolve(streets, nodes);
    signals::time(streets, nodes);
    streets.iter_mut().for_each(note_bend_speeds);
    faults.outcome()
}

pub fn from_map([east, north]: [fixed::types::I16F16; 2], keep: Side) -> Position {
    mirrored(Vec2::new(east.into(), north.into()), keep)
}

/// Measures a road and joins it to its nodes. It gives nothing if there is no room for them.
fn measure(
    road: &Road,
    index: usize,
    nodes: &mut impl Pool<Node>,
    faults: &mut Faults<'_>,
) -> Result<Option<Street>, Fault> {
    let keep = faults.keep;
    let points = road.ends.map(|point| from_map(point, keep));
    let handles = road.handles.map(|handles| handles.map(|point| from_map(point, keep)));
    let is_outside = |point: &Position| point.x.saturating_abs().max(point.y.saturating_abs()) > EXTENT;
    if points.iter().chain(handles.iter().flatten()).any(is_outside) {
        return Err(Fault::OutOfBounds);
    }
    if !road.limits.iter().all(|limit| limit.range().contains(&limit.number())) {
        return Err(Fault::SpeedLimit);
    }
    let mut ends = Ends::default();
    for (end, at) in points.into_iter().enumerate() {
        let node = node_at(nodes, at).unwrap_or(nodes.len());
        if node == nodes.len()
            && !nodes.add(Node { at, control: Control::GiveWay, arms: Arms::default(), main: 0, long_green: 0 })
        {
            return Ok(None);
        }
        if !nodes[node].arms.add(LaneId::new(index, end)) {
            faults.report_at(at, Fault::TooManyArms.on(index));
        }
        ends[end] = End { node: node as u16, joint: node as u16, ..End::default() };
    }
    let curve = Curve::new(ends.map(|end| nodes[usize::from(end.node)].at), handles);
    if curve.length() <= JOINS_WITHIN {
        faults.report_at(points[0], Fault::ZeroLength.on(index));
    } else if curve.length() > EXTENT {
        return Err(Fault::TooLong);
    }
    Ok(Some(Street {
        curve,
        bounds: curve.bounds(),
        ends,
        limits: road.limits.map(speed),
        length: curve.length(),
        bend_speeds: [u8::MAX; SPANS],
        one_way: road.one_way,
        layer: if road.is_tunnel { road.layer.min(-1) } else { road.layer },
        is_tunnel: road.is_tunnel,
        is_link: false,
    }))
}

fn speed(limit: Limit) -> MetresPerSecond {
    match limit {
        Limit::Mph(mph) => mph!(1) * i32::from(mph),
        Limit::Kmh(kmh) => (mps!(1.0 / 3.6) * i32::from(kmh)).clamp(mph!(5), mph!(60)),
    }
}

fn node_at(nodes: &[Node], at: Position) -> Option<usize> {
    let near = |a: Metres, b: Metres| a.saturating_dist(b) <= JOINS_WITHIN;
    nodes.iter().position(|node| near(node.at.x, at.x) && near(node.at.y, at.y))
}

/// The radius of the bend between two places that are close together on a curve, up to 1 km.
fn radius_between(curve: &Curve, from: Metres, to: Metres) -> Metres {
    let [from, to] = [from, to].map(|along| curve.pose(along));
    let turned: Fixed = (to.ahead - from.ahead).length();
    ((to.at - from.at).length() / turned).min(metres!(1000))
}

fn note_bend_speeds(street: &mut Street) {
    let [first, last] = street.mouths();
    let (curve, offset) = (street.curve, street.lane_offset());
    for (speed, [from, to]) in street.bend_speeds.iter_mut().zip(curve.spans()) {
        let [from, to] = [from.max(first), to.min(last)];
        let step = ((to - from) / 6).max(metres!(1));
        let radii = steps([from, to - step], step).map(|along| radius_between(&curve, along, along + step));
        if let Some(radius) = radii.min() {
            let comfortable = (CORNERING * (radius - offset).max(metres!(5))).sqrt();
            *speed = u8::try_from(comfortable.count_of(BEND_SPEED_STEP)).unwrap_or(u8::MAX);
        }
    }
}
