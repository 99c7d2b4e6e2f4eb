//! One town car: where it is, where its driver thinks it is, and what they remember.

use heapless::HistoryBuf;

use super::curve::{Pose, Position};
use super::network::{LaneEnd, LaneId, Network, TURNING_ROOM};
use super::sweep::Sweep;
use super::turn::Turn;
use crate::math::units::{Metres, MetresPerSecond, Seconds};
use crate::math::{Fraction, Turns, Vec2};
use crate::options::Side;
use crate::world::lamps::Switches;
use crate::world::sample::Sample;
use crate::world::streets::physics::{CarControls, Chassis, Motion};
use crate::world::vehicle::Body;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TownTemper {
    Sober,
    /// Too fast, but watchful.
    Speeder,
    /// Weaves within the lane, and never indicates.
    Drunk,
    /// Speeds, weaves over the centre line, ignores junctions and fails to look. Only this driver causes crashes.
    Careless,
}

/// How far a three-point turn has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnStage {
    /// Until the other lane is clear.
    Waiting,
    Across,
    Back,
    Away,
}

/// What a car is doing. `Reversing` and `Ghost` count down in decisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Driving,
    /// On the other side of the road, until this far along.
    Passing(Metres),
    /// Squeezing by on the kerb side at walking pace, until this far along.
    Squeezing(Metres),
    Reversing(u8),
    TurningRound(TurnStage),
    /// The police, stopped at a crash.
    Attending,
    Wreck,
    /// Fading from the road, and then waiting for somewhere to start again.
    Ghost(u8),
}

/// What came of one decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Moved,
    /// Stood still for a signal, a junction or a queue, which is not being stuck.
    Waited,
    /// Stood still because something was in the way.
    Blocked,
}

/// How far a driver has got with the node ahead. Ticks wrap in 34 minutes, which is longer than any wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    None,
    /// Next in line and nearly there, since this tick.
    Asking(u16),
    /// Free to cross: nobody else takes a path that meets this one. It keeps the tick, in case it must ask again.
    Held(u16),
}

/// How a driver means to cross the node ahead.
#[derive(Clone, Debug)]
pub struct Crossing {
    pub exit: LaneId,
    pub turn: Turn,
    pub has_priority: bool,
    /// From the stop line. It is worked out when the driver starts to ask.
    pub sweep: Sweep,
}

#[derive(Clone, Debug)]
pub struct Car {
    pub id: u32,
    pub body: Body,
    pub switches: Switches,
    pub motion: Motion,
    pub controls: CarControls,
    pub temper: TownTemper,
    /// We sit in it. The ride chooses its way, and it turns round where others would leave the map.
    pub is_rider: bool,
    pub state: State,
    pub lane: LaneId,
    /// The bit of the arm by which it entered the last junction, for turn restrictions that span two.
    pub came_by: u8,
    /// From the start of the lane to the car's centre. It counts on through the turn, until the tail is clear.
    pub along: Metres,
    /// `None` in a lane that leaves the map or turns round.
    pub crossing: Option<Crossing>,
    pub claim: Claim,
    /// While it is asking: the tick since which it, or anyone held up by its full lane, has waited.
    pub queued_since: u16,
    pub off_lane: bool,
    /// The point that it is steering for.
    pub target: Position,
    /// Decisions since it appeared, up to 255.
    pub age: u8,
    /// As many of the latest as `recovery` looks back over.
    pub memory: HistoryBuf<Outcome, 39>,
    /// Where along its lane it last made real progress, and how many decisions ago.
    pub progress: Metres,
    pub stuck_for: u16,
    /// The index of another car in the same lane: see [`Roster`](super::roster::Roster).
    pub next_in_roster: u16,
}

impl Car {
    /// Decisions that a ghost takes to fade, and a new car to appear.
    pub const FADE: u8 = 16;

    pub fn new(id: u32, body: Body, pose: Pose, lane: LaneId, along: Metres) -> Self {
        Self {
            id,
            body,
            switches: Switches::NONE,
            motion: Motion::at_rest(pose.at, pose.ahead.heading()),
            controls: CarControls::STOP,
            temper: TownTemper::Sober,
            is_rider: false,
            state: State::Driving,
            lane,
            came_by: 0,
            along,
            crossing: None,
            claim: Claim::None,
            queued_since: 0,
            off_lane: false,
            target: pose.at,
            age: 0,
            memory: HistoryBuf::new(),
            progress: along,
            stuck_for: 0,
            next_in_roster: 0,
        }
    }

    pub fn position(&self) -> Position {
        self.motion.position
    }

    pub fn pose(&self) -> Pose {
        Pose { at: self.position(), ahead: Vec2::towards(self.motion.heading) }
    }

    pub fn speed(&self) -> MetresPerSecond {
        self.motion.speed
    }

    pub fn half_length(&self) -> Metres {
        self.body.size().length / 2
    }

    pub fn half_width(&self) -> Metres {
        self.body.size().width / 2
    }

    pub fn rewound(&self, lag: Seconds) -> Motion {
        self.motion.rewound(&Chassis::of(self.body), self.controls.steer, lag)
    }

    pub fn is_ghost(&self) -> bool {
        matches!(self.state, State::Ghost(_))
    }

    /// From 0 to 1, as it appears and fades.
    pub fn opacity(&self) -> Fraction {
        let steps = if let State::Ghost(left) = self.state { left } else { self.age.min(Self::FADE) };
        Fraction::ONE * i32::from(steps) / i32::from(Self::FADE)
    }

    /// Whether it is a wreck or the police beside one, so that others should pass it and not queue behind it.
    pub fn is_broken_down(&self) -> bool {
        matches!(self.state, State::Wreck | State::Attending)
    }

    /// Whether it is off its lane or manoeuvring, so that lanes and claims do not keep others clear of it.
    pub fn is_astray(&self) -> bool {
        self.off_lane || self.state != State::Driving
    }

    pub fn is_turning_round(&self) -> bool {
        matches!(self.state, State::TurningRound(_))
    }

    pub fn holds_claim(&self) -> bool {
        matches!(self.claim, Claim::Held(_))
    }

    pub fn exit(&self) -> Option<LaneId> {
        self.crossing.as_ref().map(|crossing| crossing.exit)
    }

    /// From its front bumper to its lane's stop line.
    pub fn to_line(&self, network: Network<'_>) -> Metres {
        network.stop_line(self.lane) - self.along - self.half_length()
    }

    /// How far short of the stop line it must stop. The edge of the map has no room set aside for turning round.
    pub fn stops_short(&self, network: Network<'_>) -> Metres {
        if self.is_rider && network.finish(self.lane).arrival == LaneEnd::LeavesMap {
            TURNING_ROOM
        } else {
            Metres::ZERO
        }
    }

    /// The place on its route that is `along` from the start of its lane.
    pub fn route(&self, network: Network<'_>, along: Metres) -> Pose {
        let beyond = along - network.street(self.lane).length;
        match &self.crossing {
            _ if beyond <= Metres::ZERO => {
                network.pose(self.lane, along.max(Metres::ZERO)).onward(along.min(Metres::ZERO))
            }
            None => network.pose(self.lane, along - beyond).onward(beyond),
            Some(Crossing { turn, .. }) if beyond < turn.length => turn.pose(beyond),
            Some(Crossing { turn, exit, .. }) => network.pose(*exit, beyond - turn.length),
        }
    }

    /// The point on its route that it is level with.
    pub fn nearest_point(&self, network: Network<'_>) -> Position {
        self.route(network, self.along).at
    }

    /// Updates `along` from its position, and joins the next lane once its tail is clear of the node.
    pub fn locate(&mut self, network: Network<'_>) {
        let pose = self.route(network, self.along);
        let offset = pose.locate(self.position());
        self.off_lane = offset.y.abs() > metres!(1) || pose.ahead.dot(self.pose().ahead) < fx!(0.8);
        self.along = (self.along + offset.x.clamp(metres!(-4), metres!(4))).max(metres!(-4));
        let Some(Crossing { exit, turn, .. }) = self.crossing else { return };
        let shift = network.street(self.lane).length + turn.length;
        if self.along - shift - self.half_length() >= network.start(exit).keep_clear {
            if !network.node_after(self.lane).is_corner() {
                self.came_by = 1 << network.finish(self.lane).arm;
            }
            self.lane = exit;
            self.along -= shift;
            self.progress -= shift;
            self.crossing = None;
            self.claim = Claim::None;
            if let State::Passing(until) | State::Squeezing(until) = &mut self.state {
                *until -= shift;
            }
        }
    }

    /// The layer of the street that it is on. That changes halfway through a turn: at either mouth,
    /// half of the car would be over a bridge and still level with the road beneath.
    fn layer(&self, network: Network<'_>) -> i8 {
        let is_through =
            |crossing: &&Crossing| self.along > network.street(self.lane).length + crossing.turn.length / 2;
        network.street(self.crossing.as_ref().filter(is_through).map_or(self.lane, |crossing| crossing.exit)).layer
    }

    /// Whether the two are at the same height: on one layer, or in a node where their layers meet.
    pub fn is_level_with(&self, other: &Self, network: Network<'_>) -> bool {
        // One that is turning round is over its stop line, but still on its own street.
        let is_in_node = |car: &Self| car.crossing.is_some() && car.to_line(network) < Metres::ZERO;
        self.layer(network) == other.layer(network)
            || (network.finish(self.lane).node == network.finish(other.lane).node
                && is_in_node(self)
                && is_in_node(other))
    }

    /// Half its size along `axis`, when it faces `ahead`.
    pub fn reach_along(&self, ahead: Vec2, axis: Vec2) -> Metres {
        self.half_length() * ahead.dot(axis).abs() + self.half_width() * ahead.cross(axis).abs()
    }

    /// Whether the two bodies overlap, by separating axes.
    pub fn touches(&self, other: &Self) -> bool {
        let apart = other.position() - self.position();
        if apart.x.abs().max(apart.y.abs()) > self.half_length() + other.half_length() + metres!(1) {
            return false;
        }
        let [mine, theirs] = [self, other].map(|car| car.pose().ahead);
        let overlaps =
            |axis: Vec2| axis.dot(apart).abs() < self.reach_along(mine, axis) + other.reach_along(theirs, axis);
        [mine, mine.left(), theirs, theirs.left()].into_iter().all(overlaps)
    }

    /// In the map's coordinates, where the town's own are mirrored if traffic keeps right.
    pub fn sample(&self, keep: Side) -> Sample {
        let mut position = self.position();
        let mut heading = self.motion.heading;
        let mut switches = self.switches;
        if keep == Side::Right {
            position.x = -position.x;
            heading = Turns::HALF - heading;
            switches.indicate(switches.indicator().map(|side| if side == keep { Side::Left } else { Side::Right }));
        }
        let sample = Sample::of(self.id, self.body, switches, position, heading, self.speed());
        if self.state == State::Wreck { Sample { kind: "wreck", ..sample } } else { sample }
    }
}
