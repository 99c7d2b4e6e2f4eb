//! The way through a node, from the mouth of one lane to the mouth of another.

use core::f64::consts::TAU;

use super::curve::{Bezier, Pose};
use super::network::{LANE_OFFSET, Lane, Network, Node, Ring};
use crate::math::{Fixed, Metres, MetresPerSecond, Turns, Vec2, mul, ratio};
use crate::options::Side;

pub struct Turn<'a> {
    node: &'a Node,
    from: Pose,
    to: Pose,
    /// The first arm, and how many arms clockwise of it the second is.
    arm: u8,
    exits: u8,
    /// On a ring: the direction from the middle at which it joins, and the length of its arc.
    arc: (Turns, Metres),
    pub length: Metres,
}

impl<'a> Turn<'a> {
    pub fn new(network: Network<'a>, lane: Lane, exit: Lane) -> Self {
        let (node, arrival, departure) = (network.node_after(lane), network.finish(lane), network.start(exit));
        let (from, to) = (arrival.mouth.reversed().beside(LANE_OFFSET), departure.mouth.beside(LANE_OFFSET));
        let (arc, length) = match node.ring() {
            Some(ring) => {
                let slip = Turns::from_radians(ring.slip_angle);
                let joins = (arrival.mouth.at - node.at).heading() - slip;
                let swept = joins - ((departure.mouth.at - node.at).heading() + slip);
                // Arms that are close together leave no arc, which must not read as a whole circle.
                let swept = if swept.0 > u32::MAX / 16 * 15 { Turns::ZERO } else { swept };
                let arc = mul(swept.fraction(), mul(ring.radius, fx!(TAU)));
                ((joins, arc), arc + ring.slip_length * 2)
            }
            None => {
                let bend = (Fixed::ONE - from.ahead.dot(to.ahead)).min(fx!(1.5));
                ((Turns::ZERO, Metres::ZERO), mul((to.at - from.at).length(), Fixed::ONE + bend / 9).max(Metres::ONE))
            }
        };
        Self { node, from, to, arm: arrival.arm, exits: node.exits_between(arrival.arm, departure.arm), arc, length }
    }

    pub fn pose(&self, along: Metres) -> Pose {
        let link = |from: Pose, to: Pose, length: Metres, along: Metres| {
            Bezier::linking(from, to, mul(length, fx!(0.35))).pose(ratio(along, length).clamp(Fixed::ZERO, Fixed::ONE))
        };
        let Some(ring) = self.node.ring() else { return link(self.from, self.to, self.length, along) };
        let round = along - ring.slip_length;
        if round < Metres::ZERO {
            link(self.from, self.on_ring(ring, Metres::ZERO), ring.slip_length, along)
        } else if round > self.arc.1 {
            link(self.on_ring(ring, self.arc.1), self.to, ring.slip_length, round - self.arc.1)
        } else {
            self.on_ring(ring, round)
        }
    }

    fn on_ring(&self, ring: &Ring, round: Metres) -> Pose {
        let outwards = Vec2::towards(self.arc.0 - Turns::from_radians(ratio(round, ring.radius)));
        Pose { at: self.node.at + outwards * ring.radius, ahead: -outwards.left() }
    }

    /// One bit for each wedge between two arms that it sweeps. Turns that share none cannot meet.
    pub fn wedges(&self) -> u8 {
        let (arms, run) = (self.node.arms.len(), ((1u16 << self.exits) - 1) << self.arm);
        ((run | run >> arms) & ((1 << arms) - 1)) as u8
    }

    pub fn speed(&self) -> MetresPerSecond {
        let straightness = self.from.ahead.dot(self.to.ahead).max(Fixed::ZERO);
        match self.node.ring() {
            Some(ring) => fx!(2) + ring.radius / 4,
            None => fx!(3.8) + mul(mul(straightness, straightness), mul(straightness, straightness)) * 9,
        }
    }

    /// What to indicate, `along` the turn. Leaving a roundabout is always a left.
    pub fn indicator(&self, along: Metres) -> Option<Side> {
        let (leftwards, onwards) = (self.from.ahead.cross(self.to.ahead), self.from.ahead.dot(self.to.ahead));
        match self.node.arms.len() {
            1 | 2 => None,
            _ if self.node.ring().is_some() && along > self.length - fx!(14) => Some(Side::Left),
            _ if onwards > fx!(0.75) => None,
            _ => Some(if leftwards > fx!(0.3) { Side::Left } else { Side::Right }),
        }
    }
}
