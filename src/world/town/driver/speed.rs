//! How fast to go on an empty road: within the limit, and slowing in good time for all that lies ahead.

use super::{FADES_WITHIN, Surroundings};
use crate::map::Control;
use crate::math::Fixed;
use crate::math::units::{Metres, MetresPerSecond, MetresPerSecond2, SpeedSquared};
use crate::world::lamps::Switches;
use crate::world::town::car::{Car, State, TownTemper};
use crate::world::town::layout::CORNERING;
use crate::world::town::network::{BEND_SPEED_STEP, LaneId, Network};
use crate::world::vehicle::stopping::BRISK;

const GENTLE_BRAKING: MetresPerSecond2 = mps2!(2.2);
/// From this speed, anyone too near a signal to stop is over the line before amber ends.
const THROUGH_SIGNALS: MetresPerSecond = mps!(17);
const GIVING_WAY: MetresPerSecond = mps!(3.5);
const MANOEUVRING: MetresPerSecond = mps!(3);
const WALKING: MetresPerSecond = mps!(1.3);

/// The highest speed from which every restriction so far can be met by gentle braking.
struct SpeedPlan {
    allowed: SpeedSquared,
    /// How far the car goes while its speed catches up with the plan.
    lag: Metres,
}

impl SpeedPlan {
    fn restrict(&mut self, speed_squared: SpeedSquared, distance: Metres) {
        let braking_distance = (distance - self.lag).clamp(Metres::ZERO, metres!(400));
        self.allowed = self.allowed.min(speed_squared + GENTLE_BRAKING * braking_distance * 2);
    }

    /// For the bends of `lane`, whose start is `distance` ahead.
    fn slow_for_bends(&mut self, network: Network<'_>, lane: LaneId, distance: Metres) {
        let street = network.street(lane);
        let [first, last] = street.mouths();
        for ([from, to], &steps) in street.curve.spans().zip(&street.bend_speeds) {
            let [near, far] = if lane.end() == 0 { [from - first, to - first] } else { [last - to, last - from] };
            if distance + far > Metres::ZERO {
                self.restrict((BEND_SPEED_STEP * i32::from(steps)).squared(), distance + near);
            }
        }
    }
}

impl Car {
    pub(super) fn free_acceleration(&self, around: &Surroundings<'_>) -> MetresPerSecond2 {
        ((self.wanted_speed(around) - self.speed()) * hertz!(2)).clamp(mps2!(-3.5), BRISK)
    }

    /// Its cruising speed, as a share of the limit.
    fn haste(&self) -> Fixed {
        let is_hurried =
            matches!(self.temper, TownTemper::Speeder | TownTemper::Careless) || self.switches.has(Switches::LIGHT_BAR);
        if is_hurried { fx!(1.4) } else { fx!(0.88) + fx!(0.117 / 255.0) * i32::from(self.body.wiring) }
    }

    fn wanted_speed(&self, around: &Surroundings<'_>) -> MetresPerSecond {
        let network = around.network;
        let cruising = |lane: LaneId| (network.street(lane).limit(lane.end()) * self.haste()).squared();
        let mut plan = SpeedPlan { allowed: cruising(self.lane), lag: self.speed().abs() * seconds!(0.8) };
        match self.state {
            State::Squeezing(_) => plan.restrict(WALKING.squared(), Metres::ZERO),
            State::Driving if !self.off_lane || self.temper == TownTemper::Careless => {}
            _ => plan.restrict(MANOEUVRING.squared(), Metres::ZERO),
        }
        let slow_for_lane = |plan: &mut SpeedPlan, lane: LaneId, distance: Metres| {
            plan.slow_for_bends(network, lane, distance);
            for wreck in around.roster.in_lane(lane).filter(|car| car.is_broken_down()) {
                if distance + wreck.along > Metres::ZERO {
                    plan.restrict(MANOEUVRING.squared(), distance + wreck.along - metres!(14));
                }
            }
        };
        slow_for_lane(&mut plan, self.lane, -self.along);

        let to_line = self.to_line(network);
        let Some(crossing) = &self.crossing else {
            plan.restrict(GIVING_WAY.squared(), to_line - FADES_WITHIN);
            return plan.allowed.sqrt();
        };
        let node = network.node_after(self.lane);
        if node.gives_way(network.finish(self.lane).arm) && to_line > Metres::ZERO {
            plan.restrict(GIVING_WAY.squared(), to_line - metres!(2));
        } else if node.control == Control::Signals {
            plan.restrict(THROUGH_SIGNALS.squared(), to_line - metres!(45));
        }
        let mut distance = network.street(self.lane).length - self.along;
        plan.restrict(cruising(crossing.exit), distance);
        for arc in crossing.turn.arcs {
            if distance + arc.length > Metres::ZERO {
                plan.restrict(CORNERING * arc.radius().max(metres!(4)), distance);
            }
            distance += arc.length;
        }
        slow_for_lane(&mut plan, crossing.exit, distance);
        // Nothing is known yet of the node after this one, so it must be possible to stop there.
        plan.restrict(WALKING.squared(), distance + network.stop_line(crossing.exit) - self.half_length());
        plan.allowed.sqrt()
    }
}
