//! Getting out of a jam. The longer a driver makes no progress, the more they try, whatever the cause:
//!
//! | After | They |
//! |---|---|
//! | 2 s | Pass a wreck, when the other lane is empty |
//! | 4 s | Back away from anything else in the way, and steer round it |
//! | 25 s | Squeeze past it on the kerb side |
//! | 150 s | Enter the junction though the lane beyond is full, which lets a gridlocked loop turn |
//! | 215 s | Put on their hazards and wait for the police, as after a crash. During a ride, only if the rider is stuck too |

use super::following::Obstacle;
use super::{DECISION_TICKS, Surroundings};
use crate::math::units::{InverseMetres, Metres, MetresPerSecond};
use crate::math::{Fixed, TICKS_PER_SECOND};
use crate::world::streets::physics::CarControls;
use crate::world::town::car::{Car, Claim, Outcome, State};

/// Decisions in a second.
const SECOND: u16 = (TICKS_PER_SECOND / DECISION_TICKS) as u16;
const PASSES_AFTER: u16 = 2 * SECOND;
const REVERSES_AFTER: u16 = 4 * SECOND;
const SQUEEZES_AFTER: u16 = 25 * SECOND;
pub const FORCES_A_WAY_AFTER: u16 = 150 * SECOND;
pub const BREAKS_DOWN_AFTER: u16 = 215 * SECOND;
/// The room that pulling out takes, and that pulling back in does.
const SWING: Metres = metres!(9);

impl Car {
    /// Counts the decisions since it last gained 2 m, so that shuffling back and forth still counts as stuck.
    pub(super) fn note_progress(&mut self) {
        if self.along > self.progress + metres!(2) {
            self.progress = self.along;
            self.stuck_for = 0;
        } else {
            self.stuck_for = self.stuck_for.saturating_add(1);
        }
    }

    /// How many decisions in a row, up to the latest, found something in the way.
    fn blocked_for(&self) -> u16 {
        self.memory.oldest_ordered().rev().take_while(|outcome| **outcome == Outcome::Blocked).count() as u16
    }

    pub(super) fn get_round(&mut self, around: &Surroundings<'_>, obstacle: Option<Obstacle>) {
        self.memory.write(match obstacle {
            _ if self.speed() > MetresPerSecond::ZERO => Outcome::Moved,
            Some(_) => Outcome::Blocked,
            None => Outcome::Waited,
        });
        let Some(Obstacle { gap, is_broken_down }) = obstacle else { return };
        let blocked = self.blocked_for();
        if is_broken_down && self.state == State::Driving && gap > metres!(3) {
            if blocked >= PASSES_AFTER && self.can_pass(around, gap) {
                self.state = State::Passing(self.along + gap + SWING + metres!(2));
            }
        } else if !is_broken_down && self.stuck_for > SQUEEZES_AFTER && blocked > 0 {
            self.state = State::Squeezing(self.along + gap + SWING);
        } else if blocked >= REVERSES_AFTER + self.id as u16 % SECOND && (self.is_astray() || is_broken_down) {
            self.memory.clear();
            self.state = State::Reversing(3 * SECOND as u8);
            if !self.holds_claim() {
                self.claim = Claim::None;
            }
        }
    }

    fn can_pass(&self, around: &Surroundings<'_>, gap: Metres) -> bool {
        let oncoming = self.lane.opposite();
        around.network.has(oncoming)
            && !self.holds_claim()
            && self.to_line(around.network) > gap + SWING * 2
            && around.roster.in_lane(oncoming).chain(around.roster.bound_for(oncoming)).next().is_none()
    }

    /// Backs off with the nose swinging towards the target, for as long as nothing is behind.
    pub(super) fn reverse(&mut self, around: &Surroundings<'_>, left: u8) {
        let behind = self.pose().reversed();
        let is_in_the_way = |index: usize| {
            let other = &around.roster.cars[index];
            let room = metres!(1) + other.speed().abs() * seconds!(2);
            self.gap_in_the_way(other, behind, InverseMetres::ZERO).is_some_and(|gap| gap < room)
        };
        if left == 0 || around.near(self, behind.onward(metres!(8)).at, metres!(12)).any(is_in_the_way) {
            self.controls = CarControls::STOP;
            self.state = if self.speed() == MetresPerSecond::ZERO { State::Driving } else { State::Reversing(0) };
        } else {
            self.back_up(-self.steering() / 3);
            self.state = State::Reversing(left - 1);
        }
    }

    /// Reverses at walking pace.
    pub(super) fn back_up(&mut self, steer: Fixed) {
        let throttle = if self.speed() > mps!(-1.6) { fx!(-0.6) } else { Fixed::ZERO };
        self.controls = CarControls { throttle, brake: Fixed::ZERO, steer };
    }
}
