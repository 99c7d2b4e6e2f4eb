//! One town car: where it is, where its driver thinks it is, and what they remember.

use heapless::HistoryBuf;

use super::curve::Pose;
use super::junction::Request;
use super::network::{Lane, Network};
use super::turn::Turn;
use crate::math::{Metres, Seconds, Vec2};
use crate::world::lamps::Switches;
use crate::world::sample::Sample;
use crate::world::streets::physics::{Chassis, Controls, Motion};
use crate::world::vehicle::Body;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    Sober,
    /// Too fast, and does not always stop at junctions.
    Speeder,
    /// Weaves over the centre line, and is slow to notice things.
    Drunk,
}

/// What a car is doing. The numbers count down in decisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Driving,
    /// On the other side of the road, until this far along.
    Passing(Metres),
    Reversing(u8),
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

/// What other drivers can see of a car. It changes only in the first pass of a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seen {
    pub claiming: bool,
    /// Not simply following its lane, so that it must be watched for itself.
    pub astray: bool,
    pub broken_down: bool,
}

#[derive(Clone, Debug)]
pub struct Car {
    pub id: u32,
    pub body: Body,
    pub switches: Switches,
    pub motion: Motion,
    pub controls: Controls,
    pub temper: Temper,
    pub state: State,
    pub lane: Lane,
    /// From the start of the lane. Past its end, it counts on through the turn.
    pub along: Metres,
    pub exit: Lane,
    pub request: Option<Request>,
    pub claiming: bool,
    pub off_lane: bool,
    pub seen: Seen,
    /// The point that it is steering for.
    pub target: Vec2,
    /// Decisions since it appeared, up to 255.
    pub age: u8,
    pub memory: HistoryBuf<Outcome, 48>,
}

impl Car {
    /// Decisions that a ghost takes to fade, and a new car to appear.
    pub const FADE: u8 = 16;

    pub fn new(id: u32, body: Body, temper: Temper, motion: Motion, (lane, along): (Lane, Metres)) -> Self {
        Self {
            id,
            body,
            switches: Switches::NONE,
            motion,
            controls: Controls::STOP,
            temper,
            state: State::Driving,
            lane,
            along,
            exit: lane.opposite(),
            request: None,
            claiming: false,
            off_lane: false,
            seen: Seen::default(),
            target: motion.position,
            age: 0,
            memory: HistoryBuf::new(),
        }
    }

    pub fn is_ghost(&self) -> bool {
        matches!(self.state, State::Ghost(_))
    }

    pub fn half_length(&self) -> Metres {
        self.body.build().length / 2
    }

    pub fn rewound(&self, lag: Seconds) -> Motion {
        self.motion.rewound(&Chassis::of(self.body), self.controls.steer, lag)
    }

    /// The place on its route that is `along` from the start of its lane.
    pub fn route(&self, network: Network<'_>, turn: &Turn<'_>, along: Metres) -> Pose {
        match along - network.street(self.lane).length {
            beyond if beyond <= Metres::ZERO => network.pose(self.lane, along).onward(along.min(Metres::ZERO)),
            beyond if beyond < turn.length => turn.pose(beyond),
            beyond => network.pose(self.exit, beyond - turn.length),
        }
    }

    /// The point on its route that it is level with.
    pub fn nearest_point(&self, network: Network<'_>) -> Vec2 {
        self.route(network, &Turn::new(network, self.lane, self.exit), self.along).at
    }

    /// How many decisions in a row, up to the latest, found something in the way.
    pub fn blocked_for(&self) -> usize {
        self.memory.oldest_ordered().rev().take_while(|outcome| **outcome == Outcome::Blocked).count()
    }

    /// Whether the two bodies overlap, by separating axes.
    pub fn touches(&self, other: &Self) -> bool {
        let (apart, headings) =
            (other.motion.position - self.motion.position, [self, other].map(|car| car.motion.heading));
        if apart.x.abs().max(apart.y.abs()) > self.half_length() + other.half_length() + fx!(1) {
            return false;
        }
        let [mine, theirs] = headings.map(Vec2::towards);
        let reach = |car: &Self, ahead: Vec2, axis: Vec2| {
            Vec2::new(ahead.dot(axis).abs(), ahead.cross(axis).abs())
                .dot(Vec2::new(car.half_length(), car.body.build().width / 2))
        };
        let axes = [mine, mine.left(), theirs, theirs.left()];
        axes.into_iter().all(|axis| axis.dot(apart).abs() < reach(self, mine, axis) + reach(other, theirs, axis))
    }

    pub fn sample(&self) -> Sample {
        let Motion { position, heading, speed } = self.motion;
        let sample = Sample::new(self.id, self.body, self.switches, position, heading, speed);
        if self.state == State::Wreck { Sample { kind: "wreck", ..sample } } else { sample }
    }
}
