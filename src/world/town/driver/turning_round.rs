//! A three-point turn, at the stop line of a lane that has no way on.

use super::Surroundings;
use super::recovery::FORCES_A_WAY_AFTER;
use crate::math::units::{InverseMetres, Metres, MetresPerSecond};
use crate::math::{Fixed, Turns};
use crate::options::Side;
use crate::world::streets::physics::{CarControls, Chassis};
use crate::world::town::car::{Car, Claim, State, TurnStage};
use crate::world::town::network::BERTH;

/// A van's full lock. Everyone uses it, so that all follow one path.
const CURVATURE: InverseMetres = InverseMetres::of(fx!(1.0 / 4.5));
const SPEED: MetresPerSecond = mps!(1.8);
/// How far the car has turned when it brakes at the far kerb, when it brakes at the near one, and when it is done.
const STAGE_ENDS: [Turns; 3] = [degrees(64.0), degrees(104.0), degrees(165.0)];

const fn degrees(degrees: f64) -> Turns {
    Turns::of(Fixed::from_decimal(degrees / 360.0))
}

impl Car {
    /// Until it is done, the car keeps its place at the head of its lane. Once it has begun, nobody enters the other.
    pub(super) fn turn_round(&mut self, around: &Surroundings<'_>, stage: TurnStage) {
        let (network, back) = (around.network, self.lane.opposite());
        let turned = network.pose(self.lane, self.along).ahead.heading() - self.motion.heading;
        let has_turned = |end: Turns| (end.0..degrees(270.0).0).contains(&turned.0);
        let steer = Chassis::of(self.body).steer_for(-CURVATURE);
        let is_stopped = self.speed() == MetresPerSecond::ZERO;
        let mut next = stage;
        self.switches.indicate(Some(Side::Right));
        match stage {
            TurnStage::Waiting if self.may_turn(around) => (next, self.claim) = (TurnStage::Across, Claim::None),
            TurnStage::Waiting => self.controls = CarControls::STOP,
            TurnStage::Across if has_turned(STAGE_ENDS[0]) => {
                self.work_controls(steer, mps2!(-3.5));
                next = if is_stopped { TurnStage::Back } else { stage };
            }
            TurnStage::Back if has_turned(STAGE_ENDS[1]) => {
                self.controls = CarControls { steer: -steer, ..CarControls::STOP };
                next = if is_stopped { TurnStage::Away } else { stage };
            }
            TurnStage::Back => self.back_up(-steer),
            TurnStage::Away if has_turned(STAGE_ENDS[2]) => {
                self.along = network.nearest(back, self.position());
                (self.lane, self.progress, self.stuck_for, self.state) = (back, self.along, 0, State::Driving);
                self.came_by = 0;
                return;
            }
            TurnStage::Across | TurnStage::Away => self.work_controls(steer, (SPEED - self.speed()) * hertz!(2)),
        }
        self.state = State::TurningRound(next);
    }

    /// It takes its turn with those who are waiting to enter the other lane from the node.
    fn may_turn(&self, around: &Surroundings<'_>) -> bool {
        let (roster, back) = (around.roster, self.lane.opposite());
        let clear_to: Metres =
            around.network.start(back).keep_clear + self.stops_short(around.network) + BERTH + BERTH / 2;
        let has_berth = (roster.in_lane(back).count() as u32) < around.network.street(back).berths();
        let goes_first = |car: &Car| car.holds_claim() || car.rank(around.time).0 > self.rank(around.time).0;
        // Two turns in neighbouring arms would meet.
        let is_in_mid_turn = |car: &Car| car.is_turning_round() && car.state != State::TurningRound(TurnStage::Waiting);
        !roster.meeting(self.lane).any(|car| car.exit() == Some(back) && goes_first(car) || is_in_mid_turn(car))
            && roster.in_lane(back).all(|car| car.along > clear_to && (!car.is_astray() || car.is_turning_round()))
            && (has_berth || self.stuck_for > FORCES_A_WAY_AFTER)
    }
}
