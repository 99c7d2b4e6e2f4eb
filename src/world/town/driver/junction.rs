//! Which way to go, and who goes first.
//!
//! Nobody passes a stop line without a claim. A claim needs a green light, room in the lane beyond,
//! and a sweep that meets no other claim's, nor that of anyone who ranks higher and could go now.
//! Drivers decide one after another, so two never take crossing paths at the same moment.

use core::cmp::Reverse;

use super::Surroundings;
use super::following::Outlook;
use super::recovery::FORCES_A_WAY_AFTER;
use crate::math::units::{Metres, MetresPerSecond};
use crate::math::{TICKS_PER_SECOND, Time, hash};
use crate::world::lamps::Switches;
use crate::world::streets::signals::Aspect;
use crate::world::town::car::{Car, Claim, Crossing, State, TownTemper};
use crate::world::town::network::{LaneEnd, LaneId, Network};
use crate::world::town::sweep::Sweep;
use crate::world::town::turn::Turn;
use crate::world::vehicle::stopping::braking_needed;

/// After this long, a driver ranks above all who have waited less. Time at a red light counts.
const PATIENCE_TICKS: u32 = 12 * TICKS_PER_SECOND;
/// After this long they have missed a green, so their path and the last berth in their exit are kept
/// for them even while their light is red. Otherwise slow cross traffic could use up every green.
const LONG_WAIT_TICKS: u32 = 40 * TICKS_PER_SECOND;
/// A wait counts for this much less with each lane that it is handed down, so that it dies out round a loop.
const HANDOVER_TICKS: u32 = TICKS_PER_SECOND;
/// Two turns from one lane that are near each other further than this from its mouth may be out of step.
const PARTED_WITHIN: Metres = metres!(15);

/// Whether the ways from `lane` to two exits are the same length wherever they are near each other,
/// so that one car can follow another. Otherwise the one on the inside could catch the other up.
fn keeps_in_step(network: Network<'_>, lane: LaneId, exits: [LaneId; 2]) -> bool {
    let is_fork = exits.iter().all(|&exit| network.start(exit).keep_clear > Metres::ZERO);
    exits[0] == exits[1] || (network.node_after(lane).circle().is_some() && !is_fork)
}

impl Surroundings<'_> {
    /// Whether anyone has waited long at the far end of `lane`.
    pub fn is_jammed(&self, lane: LaneId) -> bool {
        self.roster.meeting(lane).any(|car| car.waited_ticks(self.time) > LONG_WAIT_TICKS)
    }
}

impl Car {
    /// A driver chooses an exit on joining a lane, and now and then chooses again while that exit is full.
    #[inline(always)]
    pub fn keeps_its_exit(&self, around: &Surroundings<'_>, luck: u32) -> bool {
        let may_change = !self.holds_claim() && self.speed() == MetresPerSecond::ZERO && luck.is_multiple_of(16);
        self.exit().is_some_and(|exit| !may_change || around.roster.spare_berths(exit) > 0)
    }

    pub(super) fn choose_exit(&mut self, around: &Surroundings<'_>, luck: u32) {
        let network = around.network;
        let has_room = |exit: LaneId| around.roster.spare_berths(exit) > 0;
        if self.is_rider || self.keeps_its_exit(around, luck) {
            return;
        }
        let on_call = around.directions.filter(|_| self.switches.has(Switches::LIGHT_BAR));
        let merit = |&exit: &LaneId| {
            let finish = network.finish(exit);
            let to_crash = on_call.map_or(0, |directions| directions[usize::from(finish.node)]);
            let is_onward = exit != self.lane.opposite();
            // Turning round is slow, so one car at a time is enough for such a lane.
            let is_taken = finish.arrival == LaneEnd::TurnsRound && around.roster.in_lane(exit).next().is_some();
            let is_jammed = around.is_jammed(exit);
            (
                finish.leads_off_map,
                has_room(exit),
                is_onward,
                Reverse(to_crash),
                !is_jammed && !is_taken,
                hash(luck, exit.street() as u32),
            )
        };
        // A restriction is broken only where every other way on is closed.
        let best =
            network.exits(self.lane).max_by_key(|exit| (network.allows(self.came_by, self.lane, *exit), merit(exit)));
        if let Some(exit) = best.filter(|&exit| self.crossing.is_none() || has_room(exit)) {
            self.take_exit(network, exit);
        }
    }

    /// Makes up its mind to leave the node ahead by `exit`.
    pub fn take_exit(&mut self, network: Network<'_>, exit: LaneId) {
        let node = network.node_after(self.lane);
        let turn = Turn::new(network, self.lane, exit);
        let arm = network.finish(self.lane).arm;
        let follows_main_road = node.is_main(arm) && node.is_main(network.start(exit).arm);
        let crosses_traffic = turn.bend() < fx!(-0.5) && !follows_main_road;
        let has_priority = !node.gives_way(arm) && !crosses_traffic;
        self.crossing = Some(Crossing { exit, turn, has_priority, sweep: Sweep::default() });
    }

    /// Asks for, takes or gives up a claim on the node ahead.
    pub(super) fn approach(&mut self, around: &Surroundings<'_>, outlook: &Outlook) {
        let network = around.network;
        let Some(exit) = self.exit() else { return };
        let speed = self.speed().abs();
        let to_line = self.to_line(network);
        // A careless driver ignores signals and other traffic, but does not enter a full lane.
        let chances_it = self.temper == TownTemper::Careless;
        let is_free_to_go =
            outlook.is_next_in_line && outlook.obstacle.is_none() && !matches!(self.state, State::Passing(_));
        let may_pass_signal = chances_it || self.has_green(network, around.time);

        let since = match self.claim {
            Claim::Held(since) => {
                let can_stop = to_line > Metres::ZERO && braking_needed(speed, to_line) < mps2!(3.7);
                if can_stop && !(is_free_to_go && may_pass_signal) {
                    self.claim = Claim::Asking(since);
                }
                return;
            }
            Claim::Asking(since) => since,
            Claim::None => around.time.ticks() as u16,
        };
        let gives_way = network.node_after(self.lane).gives_way(network.finish(self.lane).arm);
        let claims_within = metres!(5) + if gives_way { speed * seconds!(1) } else { speed.squared() / mps2!(4) };
        // Those with priority ask sooner, so that nobody pulls out in front of them.
        let asks_within = claims_within + if gives_way { Metres::ZERO } else { speed * seconds!(3) };
        if !is_free_to_go || to_line > asks_within {
            self.claim = Claim::None;
            return;
        }
        self.claim = Claim::Asking(since);
        self.queued_since = self.longest_wait_behind(around, since);
        self.trace_sweep(network);
        let has_room = || {
            around.roster.spare_berths(exit) > 0
                || (self.stuck_for > FORCES_A_WAY_AFTER && !around.roster.is_borrowed(exit))
        };
        if to_line < claims_within && may_pass_signal && has_room() && (chances_it || self.has_right_of_way(around)) {
            self.claim = Claim::Held(since);
        }
    }

    /// The earlier of `since` and the tick from which anyone has waited for room in this lane. Without this each merge
    /// would halve the share of those behind it, and the back of a chain of short lanes would starve.
    fn longest_wait_behind(&self, around: &Surroundings<'_>, since: u16) -> u16 {
        let roster = around.roster;
        if self.speed() > MetresPerSecond::ZERO
            || roster.in_lane(self.lane).count() + 1 < around.network.street(self.lane).berths() as usize
        {
            return since;
        }
        let wants_in =
            |car: &&Car| car.exit() == Some(self.lane) || (car.is_turning_round() && car.lane == self.lane.opposite());
        let held_up = roster.meeting(self.lane.opposite()).filter(wants_in);
        let longest = held_up.map(|car| car.waited_ticks(around.time).saturating_sub(HANDOVER_TICKS)).max();
        let now = around.time.ticks() as u16;
        now.wrapping_sub((longest.unwrap_or(0) as u16).max(now.wrapping_sub(since)))
    }

    fn has_green(&self, network: Network<'_>, time: Time) -> bool {
        let aspect = network.node_after(self.lane).aspect(network.finish(self.lane).arm, time);
        aspect.is_none_or(|aspect| aspect == Aspect::Green)
    }

    fn trace_sweep(&mut self, network: Network<'_>) {
        let Some(crossing) = self.crossing.as_ref().filter(|crossing| crossing.sweep.is_empty()) else { return };
        let line = network.stop_line(self.lane);
        let length =
            network.finish(self.lane).keep_clear + crossing.turn.length + network.start(crossing.exit).keep_clear;
        let sweep = Sweep::new(length, |along| self.route(network, line + along));
        if let Some(crossing) = &mut self.crossing {
            crossing.sweep = sweep;
        }
    }

    fn waited_ticks(&self, time: Time) -> u32 {
        if let Claim::Asking(_) = self.claim { (time.ticks() as u16).wrapping_sub(self.queued_since).into() } else { 0 }
    }

    /// The higher goes first. Every driver works out the same order, so no two wait for each other.
    pub(super) fn rank(&self, time: Time) -> (u32, bool) {
        let has_priority = self.crossing.as_ref().is_some_and(|crossing| crossing.has_priority);
        (self.waited_ticks(time).saturating_sub(PATIENCE_TICKS), has_priority)
    }

    fn has_right_of_way(&self, around: &Surroundings<'_>) -> bool {
        let Surroundings { network, roster, time, .. } = *around;
        let Some(ours) = &self.crossing else { return false };
        let must_wait_for = |other: &Car| {
            let Some(theirs) = &other.crossing else {
                // It may be waiting to turn round into our exit.
                return other.lane == ours.exit.opposite() && other.rank(time).0 > self.rank(time).0;
            };
            let covered = other.along - other.half_length() - network.stop_line(other.lane);
            let conflicts = || ours.sweep.meets(&theirs.sweep, covered);
            match other.claim {
                Claim::Held(_) if other.lane == self.lane => {
                    let parted = covered.max(network.finish(self.lane).keep_clear + PARTED_WITHIN);
                    ours.sweep.meets_leader(&theirs.sweep, covered)
                        || (!keeps_in_step(network, self.lane, [ours.exit, theirs.exit])
                            && ours.sweep.meets(&theirs.sweep, parted))
                }
                Claim::Held(_) => theirs.exit == ours.exit || conflicts(),
                Claim::Asking(_) if other.lane != self.lane && other.rank(time) > self.rank(time) => {
                    let spare = roster.spare_berths(theirs.exit);
                    let is_overdue = other.waited_ticks(time) > LONG_WAIT_TICKS;
                    let takes_last_berth = theirs.exit == ours.exit && spare == 1;
                    (is_overdue && takes_last_berth)
                        || (spare > 0 && (is_overdue || other.has_green(network, time)) && conflicts())
                }
                _ => false,
            }
        };
        !roster.meeting(self.lane).any(|other| other.id != self.id && must_wait_for(other))
    }
}
