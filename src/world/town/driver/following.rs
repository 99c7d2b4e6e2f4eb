//! What a driver makes of the cars ahead.

use super::Surroundings;
use crate::math::units::{InverseMetres, Metres, MetresPerSecond, MetresPerSecond2};
use crate::math::{Fixed, noise};
use crate::world::streets::physics::Chassis;
use crate::world::town::car::{Car, State, TownTemper};
use crate::world::town::curve::Pose;
use crate::world::vehicle::idm::Idm;
use crate::world::vehicle::stopping::{BRISK, follow};

/// With nothing else to slow it, this closes on a standing queue at about 2.8 m/s².
const DRIVER: Idm = Idm::new(BRISK, mps2!(1.5), seconds!(0.9));

/// Something standing close ahead that is not part of a queue.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub gap: Metres,
    pub is_broken_down: bool,
}

pub struct Outlook {
    /// The most acceleration that the cars on its own route allow.
    pub following: MetresPerSecond2,
    /// The most that is safe with whatever has strayed into its way.
    pub avoiding: MetresPerSecond2,
    /// Whether everyone between here and the node has a claim on it.
    pub is_next_in_line: bool,
    pub obstacle: Option<Obstacle>,
}

impl Car {
    pub(super) fn look_ahead(&self, around: &Surroundings<'_>, steer: Fixed) -> Outlook {
        let free = MetresPerSecond2::MAX;
        let mut outlook = Outlook { following: free, avoiding: free, is_next_in_line: true, obstacle: None };
        let is_dozing = self.temper == TownTemper::Careless && noise(!self.id, around.time.to_bits() >> 2) > fx!(0.5);
        // Every leader counts: the nearest may be turning off, and hiding one that has stopped.
        let mut notice = |leader: &Car, ahead_by: Metres| {
            if !is_dozing && !leader.is_broken_down() && ahead_by < metres!(30) + self.speed() * seconds!(8) {
                let gap = ahead_by - self.half_length() - leader.half_length();
                let allowed = follow(&DRIVER, self.speed(), gap, leader.speed().max(MetresPerSecond::ZERO));
                outlook.following = outlook.following.min(allowed);
            }
        };
        for leader in around.roster.in_lane(self.lane).filter(|car| car.id != self.id && car.along > self.along) {
            outlook.is_next_in_line &= leader.holds_claim() && !leader.is_broken_down();
            notice(leader, leader.along - self.along);
        }
        if let Some(crossing) = &self.crossing {
            let to_exit = around.network.street(self.lane).length + crossing.turn.length - self.along;
            let leaders = around.roster.in_lane(crossing.exit).filter(|car| car.id != self.id);
            leaders.for_each(|leader| notice(leader, to_exit + leader.along));
        }
        if !is_dozing && around.has_strays {
            self.watch_strays(around, steer, &mut outlook);
        }
        outlook
    }

    /// Lanes and claims keep cars apart unless one of the two is astray. This brakes for any such car in the way.
    fn watch_strays(&self, around: &Surroundings<'_>, steer: Fixed, outlook: &mut Outlook) {
        let pose = self.pose();
        let curvature = Chassis::of(self.body).lock * steer;
        let reach = metres!(10) + self.speed().abs() * seconds!(1.25);
        for other in around.near(self, pose.onward(reach * 5 / 8).at, reach).map(|index| &around.roster.cars[index]) {
            let is_standing = other.speed() < mps!(0.5);
            let is_ignored = matches!(self.state, State::Squeezing(_)) && is_standing && !other.is_broken_down();
            if !(self.is_astray() || other.is_astray()) || is_ignored || other.is_turning_round() {
                continue;
            }
            let Some(gap) = self.gap_in_the_way(other, pose, curvature) else { continue };
            // Stopping well short of a wreck leaves room to pull out.
            let margin =
                if other.is_broken_down() && self.state == State::Driving { metres!(3) } else { metres!(-1.2) };
            let receding = other.speed() * pose.ahead.dot(other.pose().ahead);
            outlook.avoiding = outlook.avoiding.min(follow(&DRIVER, self.speed(), gap - margin, receding));
            if gap < margin + metres!(3) && is_standing && outlook.obstacle.is_none_or(|nearest| gap < nearest.gap) {
                outlook.obstacle = Some(Obstacle { gap, is_broken_down: other.is_broken_down() });
            }
        }
    }

    /// The gap to `other`, if it lies on the arc that the car would follow from `pose`.
    pub(super) fn gap_in_the_way(&self, other: &Self, pose: Pose, curvature: InverseMetres) -> Option<Metres> {
        let place = pose.locate(other.position());
        let theirs = other.pose().ahead;
        let gap = place.x - other.reach_along(theirs, pose.ahead) - self.half_length();
        // Where the nose will be as it draws level, if it turns for no more than five metres.
        let turning = gap.clamp(Metres::ZERO, metres!(5));
        let drift = (gap.max(Metres::ZERO) - turning / 2 + self.half_length()) * (curvature * turning);
        let width = other.reach_along(theirs, pose.ahead.left()) + metres!(1.25);
        (place.x > self.half_length() / 2 && place.y.dist(drift) < width).then_some(gap)
    }
}
