//! One vehicle on the motorway, in 32 bytes, and how it moves between decisions.

use super::driver::{Driver, Temper};
use crate::math::units::{Hertz, Metre, Metres, MetresPerSecond, MetresPerSecond2, Seconds, TICK};
use crate::math::{Quantity, TICKS_PER_SECOND, Time, Turns, Unit, Vec2, lerp, smoothstep};
use crate::options::Side;
use crate::world::lamps::Switches;
use crate::world::sample::Sample;
use crate::world::section::{INNER_EDGE, LANE_WIDTH, lane_centre};
use crate::world::vehicle::idm::{HARDEST_BRAKING, Idm};
use crate::world::vehicle::{Body, Kind};

/// Turns a rate per second into a step per tick.
const PER_TICK: u32 = TICKS_PER_SECOND.ilog2();

/// Within its lane, a vehicle's sideways movement is at most its forward movement halved this often.
const IN_LANE_HALVINGS: u32 = 5;

/// The lane number of the hard shoulder, and of the slip roads that run on from it.
pub const SHOULDER: u8 = 0;

/// Which carriageway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Ours = 1,
    Oncoming = -1,
}

impl Way {
    /// Converts between the viewer's axes and those of a driver going this way.
    pub const fn turn<U: Unit>(self, along: Quantity<U>) -> Quantity<U> {
        along.times(self as i32)
    }
}

/// How far a driver has got with changing lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manoeuvre {
    /// The timer counts down the quarter seconds until another change may be considered.
    Keep,
    /// The timer counts the quarter seconds spent indicating.
    Signal,
    /// As `Signal`, but the lane is ending or wanted by the police, so others make room.
    Merge,
    /// The timer counts the ticks spent moving over.
    Move,
    /// On the hard shoulder, for good.
    Parked,
}

/// What a driver means to do until the next decision.
#[derive(Clone, Copy, Debug)]
pub struct Intent {
    pub manoeuvre: Manoeuvre,
    pub target: u8,
    pub timer: u8,
}

/// A vehicle and its driver.
#[derive(Clone, Copy, Debug)]
pub struct Vehicle {
    pub body: Body,
    pub switches: Switches,
    pub(super) id: u32,
    /// The centre, to the right of the central reservation.
    x: Metres,
    /// The centre, ahead of the viewer's.
    pub(super) y: Metres,
    pub(super) speed: MetresPerSecond,
    /// The bits that each tick adds to `speed`.
    speed_step: i16,
    /// The bits that the last tick added to `x`.
    x_step: i16,
    pub(super) driver: Driver,
    pub(super) manoeuvre: Manoeuvre,
    pub(super) timer: u8,
    /// The lane it is in, or is leaving.
    pub(super) lane: u8,
    /// The lane it means to be in.
    pub(super) target: u8,
    /// Bit `n` is set while any of it may be in lane `n`. Vehicles that share a bit follow one another.
    pub(super) claims: u8,
    /// In sixteenths of a metre. Every gap needs two of these, so they are not looked up.
    half_length: u8,
}

const _: () = assert!(size_of::<Vehicle>() == 32);

impl Vehicle {
    /// The viewer's car as it sets off.
    pub const VIEWER: Self = Self {
        timer: Self::SETTLING,
        ..Self::new(
            Body { kind: Kind::Car, style: 0, wiring: 12 },
            Driver { temper: Temper::Chauffeur, wanted_mph: 72 },
            (Way::Ours, 2),
            Metres::ZERO,
            mps!(30),
        )
    };

    /// A vehicle closes on the line that it aims for in about this long.
    pub(super) const STEERING_LAG: Seconds = seconds!(0.5);
    const MOVE_TICKS: u8 = 112;
    /// Quarter seconds to stay in a lane after reaching it.
    const SETTLING: u8 = 16;

    pub(super) const fn new(body: Body, driver: Driver, place: (Way, u8), y: Metres, speed: MetresPerSecond) -> Self {
        let (way, lane) = place;
        Self {
            body,
            switches: Switches::NONE,
            id: 0,
            x: way.turn(lane_centre(lane)),
            y,
            speed,
            speed_step: 0,
            x_step: 0,
            driver,
            manoeuvre: Manoeuvre::Keep,
            timer: 0,
            lane,
            target: lane,
            claims: 1 << lane,
            half_length: Self::half_length_of(body),
        }
    }

    /// The same position and motion, with another body and driver.
    pub(super) fn recast(self, body: Body, driver: Driver) -> Self {
        let mut switches = self.switches;
        switches.set(Switches::LIGHT_BAR, false);
        switches.set(Switches::BEACONS, false);
        Self { body, driver, switches, half_length: Self::half_length_of(body), ..self }
    }

    pub(super) fn shifted_left(self, by: Metres) -> Self {
        Self { x: self.x - by, ..self }
    }

    const fn half_length_of(body: Body) -> u8 {
        (body.size().length.to_bits() as u32).div_ceil(1 << 13) as u8
    }

    /// Unique on the road. A vehicle that is recycled gets a new id.
    pub fn id(&self) -> u32 {
        self.id
    }

    pub fn is_viewer(&self) -> bool {
        self.driver.temper == Temper::Chauffeur
    }

    /// Neither the viewer nor part of an incident.
    pub(super) fn is_ordinary(&self) -> bool {
        !matches!(self.driver.temper, Temper::Chauffeur | Temper::Convoy | Temper::Pursuit)
            && self.manoeuvre != Manoeuvre::Parked
    }

    /// Along its own carriageway, so never negative.
    pub fn speed(&self) -> MetresPerSecond {
        self.speed
    }

    /// To the viewer's right.
    pub fn sideways_speed(&self) -> MetresPerSecond {
        MetresPerSecond::from_bits(i32::from(self.x_step) << PER_TICK)
    }

    /// Where its centre was `lag` ago: right of the central reservation, and ahead of the viewer's
    /// centre. A lag of one tick, the most allowed, gives exactly the last tick's place.
    #[inline]
    pub fn centre(&self, lag: Seconds, viewer_speed: MetresPerSecond) -> Vec2<Metre> {
        let back = |step: i32| Metres::from_bits((step * lag.to_bits()) >> TICK.to_bits().ilog2());
        Vec2::new(self.x - back(self.x_step.into()), self.y - back(self.y_step(self.way(), viewer_speed).to_bits()))
    }

    /// Anticlockwise from +x. A vehicle straightens as it comes to rest.
    pub fn heading(&self) -> Turns {
        Turns::atan2(self.way().turn(self.speed.max(mps!(2))), self.sideways_speed())
    }

    pub(super) fn way(&self) -> Way {
        if self.x < Metres::ZERO { Way::Ours } else { Way::Oncoming }
    }

    pub(super) fn half_length(&self) -> Metres {
        Metres::from_bits(i32::from(self.half_length) << 12)
    }

    pub(super) fn idm(&self) -> Idm {
        self.driver.idm(self.body.kind)
    }

    pub(super) fn sample(&self, viewer: &Self) -> Sample {
        let centre = Vec2::new(self.x - viewer.x, self.y);
        let lanes_out = (self.x.abs() - INNER_EDGE).count_of(LANE_WIDTH);
        let lane = Some((3 - lanes_out as i8).max(0) * self.way() as i8);
        Sample { lane, ..Sample::of(self.id, self.body, self.switches, centre, self.heading(), self.speed) }
    }

    pub(super) fn intend(&mut self, intent: Intent) {
        if intent.manoeuvre == Manoeuvre::Move && self.manoeuvre != Manoeuvre::Move {
            self.claims |= 1 << intent.target;
        }
        Intent { manoeuvre: self.manoeuvre, target: self.target, timer: self.timer } = intent;
        let side = if self.target < self.lane { Side::Left } else { Side::Right };
        let indicates = self.manoeuvre != Manoeuvre::Keep && self.driver.temper != Temper::Drunk;
        self.switches.indicate(indicates.then_some(side));
    }

    /// Holds this acceleration until the next decision.
    pub(super) fn accelerate(&mut self, acceleration: MetresPerSecond2) {
        self.speed_step = (acceleration.max(-HARDEST_BRAKING) >> PER_TICK).to_bits() as i16;
    }

    /// Lights the brake lamps if drag alone would not slow it this much, or if it is being held at rest.
    pub(super) fn show_braking(&mut self) {
        let drag = self.speed * hertz!(1.0 / 64.0) - if self.speed < mps!(0.5) { mps2!(0.5) } else { mps2!(0) };
        self.switches.work_brake_lamps(self.acceleration() + drag);
    }

    pub(super) fn acceleration(&self) -> MetresPerSecond2 {
        MetresPerSecond2::from_bits(i32::from(self.speed_step) << PER_TICK)
    }

    pub(super) fn next_speed(&self) -> MetresPerSecond {
        (self.speed + MetresPerSecond::from_bits(self.speed_step.into())).max(MetresPerSecond::ZERO)
    }

    /// How far a tick at `speed` goes.
    pub(super) fn stride(speed: MetresPerSecond) -> Metres {
        // `speed * TICK`, as a shift.
        Metres::of(speed.number() >> PER_TICK)
    }

    fn y_step(&self, way: Way, viewer_speed: MetresPerSecond) -> Metres {
        way.turn(Self::stride(self.speed)) - Self::stride(viewer_speed)
    }

    #[inline]
    pub(super) fn advance(&mut self, way: Way, viewer_speed: MetresPerSecond) {
        self.speed = self.next_speed();
        self.y += self.y_step(way, viewer_speed);
        self.x += Metres::from_bits(self.x_step.into());
    }

    /// Whether it would move jerkily if it steered only at each decision.
    pub(super) fn steers_every_tick(&self) -> bool {
        self.manoeuvre == Manoeuvre::Move
            || matches!(self.driver.temper, Temper::Chauffeur | Temper::Drunk)
            || self.lane == SHOULDER && self.manoeuvre != Manoeuvre::Parked
    }

    /// Closes on a point that wanders about the lane, or eases across to the next.
    /// Lane 0 is `slip_offset` to the left of the hard shoulder.
    pub(super) fn steer(&mut self, now: Time, slip_offset: Metres) {
        let way = self.way();
        let line = if self.manoeuvre == Manoeuvre::Move {
            self.move_over(slip_offset)
        } else {
            lane_centre(self.lane) - slip_offset
        };
        let hertz = if self.driver.temper == Temper::Drunk { hertz!(0.16) } else { hertz!(0.05) };
        let phase = now.phase(hertz + Hertz::from_bits(i32::from(self.body.style) << 3)) + Turns(self.id << 27);
        let aim = line + self.driver.temper.habits().wander * phase.sin();
        // Wheels roll, so sideways movement is a share of forward movement. It is least for a long
        // vehicle, whose ends would swing into the next lanes.
        let halvings = match self.manoeuvre {
            _ if slip_offset > Metres::ZERO => 2,
            Manoeuvre::Move if self.half_length() < metres!(3) => 3,
            Manoeuvre::Move => 4,
            _ => IN_LANE_HALVINGS,
        };
        let most = Self::stride(self.speed.min(self.next_speed())) >> halvings;
        // The wheel is turned gradually, by under a degree of heading at a time.
        let (last, change) = (Metres::from_bits(self.x_step.into()), Self::stride(self.speed.max(mps!(2))) >> 6u32);
        let step = ((way.turn(aim) - self.x) >> 4u32).min(last + change).max(last - change);
        self.x_step = step.min(most).max(-most).to_bits() as i16;
    }

    /// One tick of a lane change. Returns the line to aim for.
    fn move_over(&mut self, slip_offset: Metres) -> Metres {
        let [from, to] =
            [self.lane, self.target].map(|lane| lane_centre(lane) - slip_offset * i32::from(lane == SHOULDER));
        self.timer = (self.timer + 1).min(Self::MOVE_TICKS);
        let margin = if self.body.size().markers { metres!(0.35) } else { metres!(0.7) };
        if self.way().turn(self.x).dist(to) < margin || self.way().turn(self.x) < to && self.target == SHOULDER {
            self.claims = 1 << self.target;
        }
        // At a crawl it is still turned when the time is up, and would snap straight if the move ended then.
        let is_straight = i32::from(self.x_step).abs() <= Self::stride(self.speed).to_bits() >> IN_LANE_HALVINGS;
        if self.timer == Self::MOVE_TICKS
            && self.claims == 1 << self.target
            && (is_straight || slip_offset > Metres::ZERO)
        {
            (self.lane, self.manoeuvre, self.timer) = (self.target, Manoeuvre::Keep, Self::SETTLING);
            self.switches.indicate(None);
            return to;
        }
        lerp(from, to, smoothstep(fx!(1.0 / Vehicle::MOVE_TICKS as f64) * i32::from(self.timer)))
    }
}
