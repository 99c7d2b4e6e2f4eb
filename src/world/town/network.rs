//! The roads as drivers see them: lanes, and the nodes that join them.
//!
//! Traffic keeps left. A street's lanes stop short of each node, at its *mouth*, and a
//! [`Turn`](super::turn::Turn) carries a car from one mouth to another.

use super::curve::{Curve, Pose};
use super::map::Control;
use crate::math::{Metres, MetresPerSecond, Vec2};

/// From the centre line to the kerb.
pub const HALF_WIDTH: Metres = fx!(3.6);
/// From the centre line to the middle of a lane.
pub const LANE_OFFSET: Metres = fx!(1.75);
/// The length of lane that one queuing vehicle needs.
pub const BERTH: Metres = fx!(8);
/// The most roads that may meet.
pub const MAX_ARMS: usize = 5;

/// One direction of a street, named by the end that it leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lane(u16);

impl Lane {
    pub fn new(street: usize, end: usize) -> Self {
        Self((street * 2 + end) as u16)
    }

    pub fn street(self) -> usize {
        usize::from(self.0 / 2)
    }

    pub fn end(self) -> usize {
        usize::from(self.0 % 2)
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Where a street meets a node.
#[derive(Clone, Copy, Debug, Default)]
pub struct End {
    pub node: u16,
    /// Its place in the node's `arms`.
    pub arm: u8,
    /// How much of the curve belongs to the node.
    pub setback: Metres,
    /// On the centre line, facing away from the node.
    pub mouth: Pose,
}

/// A road, measured and joined up.
#[derive(Clone, Copy, Debug)]
pub struct Street {
    pub curve: Curve,
    pub ends: [End; 2],
    pub limit: MetresPerSecond,
    /// From mouth to mouth.
    pub length: Metres,
}

impl Street {
    /// The centre line, `along` from the mouth at `end` and facing away from it.
    pub fn centre(&self, end: usize, along: Metres) -> Pose {
        let along = along + self.ends[end].setback;
        if end == 0 { self.curve.pose(along) } else { self.curve.pose(self.curve.length() - along).reversed() }
    }

    /// How many vehicles can queue in each lane.
    pub fn berths(&self) -> u32 {
        (self.length / BERTH.to_num::<i32>()).to_num()
    }
}

/// The circle that traffic follows round a roundabout or a turning circle.
#[derive(Debug)]
pub struct Ring {
    pub radius: Metres,
    /// From the middle to the mouths.
    pub setback: Metres,
    /// How far round from its arm a slip road meets the circle, in radians.
    pub slip_angle: crate::math::Fixed,
    pub slip_length: Metres,
}

/// A junction, a corner or a dead end.
#[derive(Clone, Debug)]
pub struct Node {
    pub at: Vec2,
    pub control: Control,
    /// The lanes that leave it, clockwise, so that each is the left turn from the one before.
    pub arms: heapless::Vec<Lane, MAX_ARMS, u8>,
    /// The two arms of the main road.
    pub main: [u8; 2],
}

impl Node {
    /// Slip roads are arcs of 6.5 m radius that touch both the lane and the circle.
    pub fn ring(&self) -> Option<&'static Ring> {
        match self.control {
            Control::Roundabout => {
                Some(&Ring { radius: fx!(11), setback: fx!(15.4), slip_angle: fx!(0.491), slip_length: fx!(7) })
            }
            Control::TurningCircle => {
                Some(&Ring { radius: fx!(6.5), setback: fx!(10), slip_angle: fx!(0.687), slip_length: fx!(5.7) })
            }
            Control::GiveWay | Control::Signals => None,
        }
    }

    /// Whether traffic from `arm` must slow down and look.
    pub fn gives_way(&self, arm: u8) -> bool {
        match self.control {
            Control::GiveWay => !self.main.contains(&arm),
            Control::Roundabout => true,
            Control::Signals | Control::TurningCircle => false,
        }
    }

    /// How many arms clockwise `to` is from `from`: 1 for the first exit, and all of them for a U-turn.
    pub fn exits_between(&self, from: u8, to: u8) -> u8 {
        if to > from { to - from } else { to + self.arms.len() as u8 - from }
    }
}

/// A whole road network.
#[derive(Clone, Copy, Debug)]
pub struct Network<'a> {
    pub streets: &'a [Street],
    pub nodes: &'a [Node],
}

impl<'a> Network<'a> {
    pub fn street(self, lane: Lane) -> &'a Street {
        &self.streets[lane.street()]
    }

    /// Where `lane` begins.
    pub fn start(self, lane: Lane) -> &'a End {
        &self.street(lane).ends[lane.end()]
    }

    /// Where `lane` finishes.
    pub fn finish(self, lane: Lane) -> &'a End {
        self.start(lane.opposite())
    }

    /// The node that `lane` leads to.
    pub fn node_after(self, lane: Lane) -> &'a Node {
        &self.nodes[usize::from(self.finish(lane).node)]
    }

    /// The middle of `lane`, `along` from its start.
    pub fn pose(self, lane: Lane, along: Metres) -> Pose {
        self.street(lane).centre(lane.end(), along).beside(LANE_OFFSET)
    }

    pub fn lanes(self) -> impl Iterator<Item = Lane> + Clone + use<> {
        (0..2 * self.streets.len() as u16).map(Lane)
    }

    /// The place on `lane` that is nearest to `point`, and how far `point` is from the centre line.
    pub fn nearest(self, lane: Lane, point: Vec2) -> (Metres, Metres) {
        let street = self.street(lane);
        let from = street.ends[0].setback;
        let (along, away) = street.curve.nearest(point, from, from + street.length);
        (if lane.end() == 0 { along - from } else { from + street.length - along }, away)
    }
}
