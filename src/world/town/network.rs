//! The roads as drivers see them: lanes, and the nodes that join them.
//!
//! Traffic keeps left; a town that keeps right is mirrored. A street's lanes stop short of each
//! node, at its *mouth*, and a [`Turn`](super::turn::Turn) carries a car from one mouth to another.
//!
//! Streets and nodes are plain data with a fixed layout, so that a board can read them where they lie in flash.

use bytemuck::{AnyBitPattern, CheckedBitPattern, Pod, Zeroable};

use super::curve::{Curve, CurveBounds, Pose, Position, SPANS};
use super::lists::{Arms, Ends};
use crate::map::Control;
use crate::math::units::{Metres, MetresPerSecond};
use crate::math::{TICKS_PER_SECOND, Time};
use crate::world::streets::signals::{Aspect, SignalTiming};

/// The length of lane that one queuing vehicle needs.
pub const BERTH: Metres = metres!(8);
/// How far a three-point turn reaches beyond where it starts.
pub const TURNING_ROOM: Metres = metres!(4.5);
/// The most roads that may meet.
pub const MAX_ARMS: usize = 8;
/// Paths this far apart leave room for two vans, each swinging wide on a tight turn.
pub const PASSING_ROOM: Metres = metres!(3.2);
/// The unit of [`Street::bend_speeds`].
pub const BEND_SPEED_STEP: MetresPerSecond = mps!(0.125);

const SIGNALS: SignalTiming = SignalTiming { green_ticks: 12 * TICKS_PER_SECOND, amber_ticks: 3 * TICKS_PER_SECOND };
/// See [`Node::long_green`].
const LONG_GREEN: SignalTiming = SignalTiming { green_ticks: 24 * TICKS_PER_SECOND, ..SIGNALS };

/// One direction of a street, named by the end that it leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct LaneId(u16);

impl LaneId {
    pub fn new(street: usize, end: usize) -> Self {
        Self((street * 2 + end) as u16)
    }

    /// Both directions of each of `streets` streets, whether or not traffic runs there.
    pub fn all(streets: usize) -> impl Iterator<Item = Self> + Clone {
        (0..2 * streets as u16).map(Self)
    }

    /// Its place in [`Self::all`].
    pub fn number(self) -> u16 {
        self.0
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

/// Turns that are forbidden to some of the traffic in a lane.
#[derive(Clone, Copy, Debug, Default, AnyBitPattern)]
#[repr(C)]
pub struct Barred {
    /// One bit for each arm of the last junction whose traffic it holds for.
    pub after: u8,
    /// As in [`End::turns`].
    pub turns: u8,
}

/// What traffic does at the end of a lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern)]
#[repr(u8)]
pub enum LaneEnd {
    /// It crosses the node into another lane.
    #[default]
    Crosses,
    /// It fades away, at the edge of the map.
    LeavesMap,
    /// It makes a three-point turn, just beyond the stop line.
    TurnsRound,
    /// Nobody uses the lane: it has no way on and no room to turn, or it only feeds a loop that has no way out.
    Closed,
}

/// The best way from the end of a lane to the street where a ride starts: see `ride::chart`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, AnyBitPattern)]
#[repr(C)]
pub struct WayHome {
    /// With a penalty for each snag.
    pub seconds: u16,
    /// How many tunnels and three-point turns it has.
    pub snags: u16,
}

/// Where a street meets a node.
#[derive(Clone, Copy, Debug, Default, CheckedBitPattern)]
#[repr(C)]
pub struct End {
    pub node: u16,
    /// The node that is at the very end of the curve. It differs from `node` where links have merged several.
    pub joint: u16,
    /// Its place in the node's `arms`. It means nothing for a link.
    pub arm: u8,
    /// One bit for each arm that traffic arriving here may leave by.
    pub turns: u8,
    pub barred: Barred,
    /// What traffic arriving here does.
    pub arrival: LaneEnd,
    /// Whether traffic arriving here can go on to leave the map.
    pub leads_off_map: bool,
    /// Whether cars that left the map come back here.
    pub is_entrance: bool,
    /// For a ride that arrives here.
    pub way_home: WayHome,
    /// How much of the curve belongs to the node.
    pub setback: Metres,
    /// How much more, beyond the mouth, is too near other traffic to wait in. The stop line is there.
    pub keep_clear: Metres,
    /// On the centre line, facing away from the node.
    pub mouth: Pose,
}

/// A road, measured and joined up.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Street {
    pub curve: Curve,
    pub bounds: CurveBounds,
    pub ends: Ends,
    /// For traffic that leaves each end, held within what drivers are made for.
    pub limits: [MetresPerSecond; 2],
    /// From mouth to mouth.
    pub length: Metres,
    /// A comfortable speed for each of the curve's spans.
    pub bend_speeds: [u8; SPANS],
    /// It has only the lane that leaves its first end.
    pub one_way: bool,
    /// Above 0 for a bridge, and below for an underpass.
    pub layer: i8,
    pub is_tunnel: bool,
    /// Too short to wait in. It has no lanes, and is part of the one node that both its ends belong to.
    pub is_link: bool,
}

impl Street {
    /// The centre line, `along` from the mouth at `end` and facing away from it.
    pub fn centre(&self, end: usize, along: Metres) -> Pose {
        let along = along + self.ends[end].setback;
        if end == 0 { self.curve.pose(along) } else { self.curve.pose(self.curve.length() - along).reversed() }
    }

    /// The speed limit of the lane that leaves `end`.
    pub fn limit(&self, end: usize) -> MetresPerSecond {
        self.limits[end]
    }

    /// From the centre line to the kerb.
    pub fn half_width(&self) -> Metres {
        if self.one_way { metres!(2.3) } else { metres!(3.6) }
    }

    /// From the centre line to the middle of a lane.
    pub fn lane_offset(&self) -> Metres {
        if self.one_way { Metres::ZERO } else { metres!(1.75) }
    }

    /// Whether traffic may leave `end` along it.
    pub fn runs_from(&self, end: usize) -> bool {
        end == 0 || !self.one_way
    }

    /// The two mouths, as distances along the curve.
    pub fn mouths(&self) -> [Metres; 2] {
        [self.ends[0].setback, self.ends[0].setback + self.length]
    }

    /// The length that cars may wait in.
    pub fn waiting_length(&self) -> Metres {
        self.length - self.ends[0].keep_clear - self.ends[1].keep_clear
    }

    /// How many vehicles can queue in each lane.
    pub fn berths(&self) -> u32 {
        self.waiting_length().count_of(BERTH).max(0) as u32
    }
}

/// The circle that traffic follows round a roundabout or a turning circle.
#[derive(Clone, Copy, Debug)]
pub struct Circle {
    pub radius: Metres,
    /// From the middle to the mouth of a straight arm.
    pub setback: Metres,
}

/// A junction, a corner or a dead end. One that has been merged into another has no arms.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Node {
    pub at: Position,
    pub control: Control,
    /// The lanes that leave it, clockwise. A one-way street that only arrives is listed by the direction that it lacks.
    pub arms: Arms,
    /// One bit for each arm of the main road.
    pub main: u8,
    /// One bit for each arm whose signal is green for most of the cycle: see `layout::signals`.
    pub long_green: u8,
}

impl Node {
    /// The circle that traffic follows here, if there is one. The setbacks leave room for slip roads of 6.5 m radius.
    pub fn circle(&self) -> Option<Circle> {
        match self.control {
            Control::Roundabout => Some(Circle { radius: metres!(11), setback: metres!(15.4) }),
            Control::TurningCircle => Some(Circle { radius: metres!(6.5), setback: metres!(10) }),
            Control::GiveWay | Control::Signals | Control::Exit => None,
        }
    }

    /// Whether a street only bends or changes here.
    pub fn is_corner(&self) -> bool {
        self.arms.len() == 2 && self.circle().is_none()
    }

    pub fn is_main(&self, arm: u8) -> bool {
        self.main >> arm & 1 != 0
    }

    /// Whether traffic from `arm` must slow down and look.
    pub fn gives_way(&self, arm: u8) -> bool {
        match self.control {
            Control::GiveWay => !self.is_main(arm),
            Control::Roundabout => true,
            Control::Signals | Control::TurningCircle | Control::Exit => false,
        }
    }

    /// What the signal on `arm` shows, if there are signals. The main road and the others take turns.
    pub fn aspect(&self, arm: u8, time: Time) -> Option<Aspect> {
        // Signals that are a street apart are out of step, but close ones are nearly in step, so that cars pass both.
        let lead_ticks = (self.at.x + self.at.y).abs().count_of(metres!(1.0 / 3.0)) as u32;
        let timing = if self.long_green >> arm & 1 != 0 { LONG_GREEN } else { SIGNALS };
        (self.control == Control::Signals).then(|| timing.aspect(time, lead_ticks, u32::from(!self.is_main(arm))))
    }
}

/// A whole road network.
#[derive(Clone, Copy, Debug)]
pub struct Network<'a> {
    pub streets: &'a [Street],
    pub nodes: &'a [Node],
}

impl<'a> Network<'a> {
    pub fn street(self, lane: LaneId) -> &'a Street {
        &self.streets[lane.street()]
    }

    /// Where `lane` begins.
    pub fn start(self, lane: LaneId) -> &'a End {
        &self.street(lane).ends[lane.end()]
    }

    /// Where `lane` finishes.
    pub fn finish(self, lane: LaneId) -> &'a End {
        self.start(lane.opposite())
    }

    /// The node that `lane` leads to.
    pub fn node_after(self, lane: LaneId) -> &'a Node {
        &self.nodes[usize::from(self.finish(lane).node)]
    }

    /// The middle of `lane`, `along` from its start.
    pub fn pose(self, lane: LaneId, along: Metres) -> Pose {
        let street = self.street(lane);
        street.centre(lane.end(), along).beside(street.lane_offset())
    }

    /// How far along `lane` its stop line is.
    pub fn stop_line(self, lane: LaneId) -> Metres {
        self.street(lane).length - self.finish(lane).keep_clear
    }

    /// Whether there is such a lane, and it is open. A link has none, and a one-way street has one.
    pub fn has(self, lane: LaneId) -> bool {
        !self.street(lane).is_link
            && self.street(lane).runs_from(lane.end())
            && self.finish(lane).arrival != LaneEnd::Closed
    }

    pub fn lanes(self) -> impl Iterator<Item = LaneId> + Clone + use<'a> {
        LaneId::all(self.streets.len()).filter(move |&lane| self.has(lane))
    }

    /// The directions in which the links inside a node may be driven.
    pub fn links(self, node: u16) -> impl Iterator<Item = LaneId> + use<'a> {
        LaneId::all(self.streets.len()).filter(move |&lane| {
            let street = self.street(lane);
            street.is_link && street.ends[0].node == node && street.runs_from(lane.end())
        })
    }

    /// The lanes that lead to `node`.
    pub fn arrivals(self, node: &'a Node) -> impl Iterator<Item = LaneId> + Clone + use<'a> {
        node.arms.iter().map(|lane| lane.opposite()).filter(move |&lane| self.has(lane))
    }

    /// Whether a car that entered `lane` could only drive up and down its street for ever.
    fn is_trap(self, lane: LaneId) -> bool {
        self.start(lane).arrival == LaneEnd::TurnsRound
            && match self.finish(lane).arrival {
                LaneEnd::Crosses => self.node_after(lane).arms.len() == 1,
                arrival => arrival == LaneEnd::TurnsRound,
            }
    }

    /// The lanes that `lane` may turn into.
    pub fn exits(self, lane: LaneId) -> impl Iterator<Item = LaneId> + Clone + use<'a> {
        let turns = self.finish(lane).turns;
        self.node_after(lane)
            .arms
            .iter()
            .enumerate()
            .filter(move |&(arm, &exit)| turns >> arm & 1 != 0 && self.has(exit) && !self.is_trap(exit))
            .map(|(_, &exit)| exit)
    }

    /// Whether a car may turn from `lane` into one of its exits. `came_by` has the bit of its arm at the last junction.
    pub fn allows(self, came_by: u8, lane: LaneId, exit: LaneId) -> bool {
        let barred = self.finish(lane).barred;
        barred.after & came_by == 0 || barred.turns >> self.start(exit).arm & 1 == 0
    }

    /// How far along `lane` the place nearest to `point` is.
    pub fn nearest(self, lane: LaneId, point: Position) -> Metres {
        let street = self.street(lane);
        let [first, last] = street.mouths();
        let (along, _) = street.curve.nearest(point, [first, last]);
        if lane.end() == 0 { along - first } else { last - along }
    }
}
