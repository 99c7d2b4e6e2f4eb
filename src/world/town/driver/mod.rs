//! One decision of one town driver. They make eight a second.

mod following;
mod junction;
mod recovery;
mod speed;
mod turning_round;

pub use self::recovery::{BREAKS_DOWN_AFTER, FORCES_A_WAY_AFTER};
use super::car::{Car, Claim, State, TownTemper, TurnStage};
use super::curve::Position;
use super::network::{LaneEnd, Network};
use super::roster::Roster;
use crate::math::units::{Metres, MetresPerSecond, MetresPerSecond2};
use crate::math::{Fixed, Time, Turns, hash, noise, ramp};
use crate::options::Side;
use crate::world::streets::grid::{Grid, Presence};
use crate::world::streets::physics::{CarControls, Chassis};
use crate::world::vehicle::stopping::{Stopping, WORTHWHILE, braking_needed};

pub const DECISION_TICKS: u32 = 4;
/// Only something that is astray makes a driver brake harder than this.
const FIRM_BRAKING: MetresPerSecond2 = mps2!(4.2);
/// A car that is leaving the map starts to fade this far from the end of its lane.
const FADES_WITHIN: Metres = metres!(7);
/// A car that has stopped this near the line is at the place for turning round.
const TURNS_WITHIN: Metres = metres!(2.5);

/// All that a driver can know.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub network: Network<'a>,
    pub roster: Roster<'a>,
    pub grid: Grid<'a, Presence>,
    /// For the police on their way to a crash: how far each node is from it.
    pub directions: Option<&'a [u16]>,
    /// Whether any car is astray. Mostly none is, which saves every driver a search of the grid.
    pub has_strays: bool,
    pub time: Time,
}

impl<'a> Surroundings<'a> {
    /// The indices of the other cars at the same height as `me` that are within `reach` of `centre`.
    pub fn near(&self, me: &Car, centre: Position, reach: Metres) -> impl Iterator<Item = usize> {
        self.grid.around(centre, reach).map(Presence::car).filter(|&index| {
            let other = &self.roster.cars[index];
            other.id != me.id && !other.is_ghost() && me.is_level_with(other, self.network)
        })
    }
}

impl Car {
    pub fn decide(&mut self, around: &Surroundings<'_>) {
        match self.state {
            State::Driving | State::Passing(_) | State::Squeezing(_) => self.drive(around),
            State::Reversing(left) => self.reverse(around, left),
            State::TurningRound(stage) => self.turn_round(around, stage),
            State::Attending => self.work_controls(Fixed::ZERO, -FIRM_BRAKING),
            State::Wreck => self.controls = CarControls::STOP,
            State::Ghost(_) => return,
        }
        self.controls.show(&mut self.switches);
        self.note_progress();
        self.age = self.age.saturating_add(1);
    }

    fn drive(&mut self, around: &Surroundings<'_>) {
        let network = around.network;
        let speed = self.speed();
        self.choose_exit(around, hash(self.id, around.time.ticks() as u32));

        let aim = self.route(network, self.along + metres!(2.6) + speed.max(MetresPerSecond::ZERO) * seconds!(0.25));
        self.target = aim.beside(self.choose_line(network, around.time)).at;
        let steer = self.steering();
        let outlook = self.look_ahead(around, steer);
        self.approach(around, &outlook);

        let to_line = self.to_line(network) - self.stops_short(network);
        let mut acceleration = self.free_acceleration(around).min(outlook.following);
        if !self.holds_claim() {
            acceleration = acceleration.min(Stopping::STREET.within(speed, to_line));
        }
        acceleration = acceleration.max(-FIRM_BRAKING).min(outlook.avoiding);
        self.work_controls(steer, Stopping::STREET.without_creeping(speed, acceleration, WORTHWHILE));
        let indicator =
            if matches!(self.state, State::Passing(_)) { Some(Side::Right) } else { self.indicator(network) };
        self.switches.indicate(indicator);
        self.get_round(around, outlook.obstacle);

        match network.finish(self.lane).arrival {
            LaneEnd::LeavesMap if !self.is_rider && to_line < FADES_WITHIN && self.age >= Self::FADE => {
                self.state = State::Ghost(Self::FADE);
                self.work_controls(steer, -braking_needed(speed, to_line));
            }
            arrival @ (LaneEnd::TurnsRound | LaneEnd::LeavesMap)
                if (self.is_rider || arrival == LaneEnd::TurnsRound)
                    && to_line < TURNS_WITHIN
                    && speed == MetresPerSecond::ZERO
                    && self.state == State::Driving =>
            {
                self.state = State::TurningRound(TurnStage::Waiting);
                self.queued_since = around.time.ticks() as u16;
                self.claim = Claim::Asking(self.queued_since);
            }
            _ => {}
        }
    }

    fn steering(&self) -> Fixed {
        self.motion.steer_towards(&Chassis::of(self.body), self.target)
    }

    fn work_controls(&mut self, steer: Fixed, acceleration: MetresPerSecond2) {
        self.controls = CarControls { steer, ..Chassis::of(self.body).pedals(self.motion.speed, acceleration) };
    }

    /// How far left of the middle of the lane to drive.
    fn choose_line(&mut self, network: Network<'_>, time: Time) -> Metres {
        match self.state {
            State::Passing(until) if self.along < until => return -network.street(self.lane).lane_offset() * 2,
            State::Squeezing(until) if self.along < until => return metres!(1.8),
            State::Passing(_) if self.off_lane => return Metres::ZERO,
            _ => self.state = State::Driving,
        }
        let swing = || (time.phase(hertz!(0.2)) + Turns(self.id << 28)).sin();
        match self.temper {
            TownTemper::Careless => metres!(2) * (swing() - fx!(0.5)) * noise(self.id, time.to_bits() >> 4),
            // There is no room to spare in a junction.
            TownTemper::Drunk => metres!(0.5) * swing() * ramp(self.to_line(network), metres!(10), metres!(20)),
            _ => Metres::ZERO,
        }
    }

    /// The side to indicate for the turn ahead. A car that is leaving a roundabout always indicates left.
    fn indicator(&self, network: Network<'_>) -> Option<Side> {
        let node = network.node_after(self.lane);
        let turn = &self.crossing.as_ref()?.turn;
        let to_exit = network.street(self.lane).length + turn.length - self.along;
        match turn.bend() {
            _ if node.arms.len() < 3 || self.to_line(network) > metres!(28) || self.temper == TownTemper::Drunk => None,
            _ if node.circle().is_some() && to_exit < metres!(16) => Some(Side::Left),
            bend if bend.abs() < fx!(0.7) => None,
            bend => Some(if bend > Fixed::ZERO { Side::Left } else { Side::Right }),
        }
    }
}
