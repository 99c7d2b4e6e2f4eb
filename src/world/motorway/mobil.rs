//! Choosing a lane: MOBIL, by Kesting, Treiber and Helbing, for a road where traffic keeps left.

use super::CRAWL;
use super::driver::Temper;
use super::restrictions::Rules;
use super::ring::{Neighbour, Ring};
use super::vehicle::{Intent, Manoeuvre, SHOULDER, Vehicle};
use crate::math::units::{Metres, MetresPerSecond, MetresPerSecond2};
use crate::world::vehicle::Kind;
use crate::world::vehicle::idm::STANDING_GAP;

/// `a_thr`: the least gain that is worth a change.
const THRESHOLD: MetresPerSecond2 = mps2!(0.2);
/// The most that a new follower is thought to lose, since a short gap is soon opened again.
const MOST_CONCERN: MetresPerSecond2 = mps2!(1.5);
/// `a_bias`: the pull to the left. It exceeds the threshold, so that a lone car moves back in.
const KEEP_LEFT: MetresPerSecond2 = mps2!(0.3);
/// Drivers make room for a merging vehicle that is at least this far ahead of them.
pub const MERGING_GAP: Metres = metres!(1.5);
/// Quarter seconds of indicating before merging.
const MERGING_NOTICE: u8 = 2;
/// The braking that anyone will risk to merge.
const URGENT_NERVE: MetresPerSecond2 = mps2!(3);
const EARSHOT: Metres = metres!(170);
/// Quarter seconds of waiting for a gap, after due notice, before giving up.
const PATIENCE: u8 = 16;

/// The vehicles ahead of and behind a place in one lane.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub leader: Option<Neighbour<'a>>,
    pub follower: Option<Neighbour<'a>>,
}

impl<'a> Slot<'a> {
    pub fn beside(ring: Ring<'a>, index: usize, lane: u8) -> Self {
        Self { leader: ring.ahead(index).in_lane(lane), follower: ring.behind(index).in_lane(lane) }
    }

    /// At `y`, as if vehicle `except` were not there.
    pub fn at(ring: Ring<'a>, y: Metres, lane: u8, except: u32) -> Self {
        let [leader, follower] = ring.around(y, lane, except);
        Self { leader, follower }
    }

    /// MOBIL's safety criterion: with `me` here, nobody need brake harder than `nerve`.
    pub fn admits(self, me: &Vehicle, nerve: MetresPerSecond2) -> bool {
        self.objector(me, nerve).is_none()
    }

    /// The neighbour on whose account it does not admit `me`.
    pub fn objector(self, me: &Vehicle, nerve: MetresPerSecond2) -> Option<&'a Vehicle> {
        let close = |other: Neighbour<'_>| other.gap(me) <= STANDING_GAP;
        let leader = self.leader.filter(|&leader| close(leader) || leader.pressure_on(me) >= nerve);
        let follower = || self.follower.filter(|&follower| close(follower) || follower.pressure_from(me) >= nerve);
        leader.or_else(follower).map(|other| other.vehicle)
    }

    /// The most speed at which a new vehicle here would not have to brake for its leader.
    pub fn pace(self) -> MetresPerSecond {
        self.leader.map_or(MetresPerSecond::MAX, |leader| leader.vehicle.speed + leader.distance * hertz!(1.0 / 32.0))
    }

    /// Whether `me` can move in with braking to spare under `nerve`, if the gaps may be short
    /// for a while. In a queue that takes no more than room to stand.
    fn has_gap(self, me: &Vehicle, nerve: MetresPerSecond2) -> bool {
        let safe = |follower: &Vehicle, leader: Neighbour<'_>| {
            let standing = follower.speed < mps!(1) && leader.gap(follower) > MERGING_GAP / 2;
            standing || leader.braking_needed(follower).is_some_and(|needed| needed < nerve * fx!(0.65))
        };
        self.leader.is_none_or(|leader| safe(me, leader))
            && self.follower.is_none_or(|follower| safe(follower.vehicle, Neighbour { vehicle: me, ..follower }))
    }

    /// The acceleration that `me` loses by being here.
    fn cost_to(self, me: &Vehicle) -> MetresPerSecond2 {
        let Some(leader) = self.leader else { return MetresPerSecond2::ZERO };
        let blocks_the_view = me.is_viewer() && leader.vehicle.body.size().height > metres!(2);
        leader.pressure_on(me) * if blocks_the_view { 3 } else { 1 }
    }

    /// The acceleration that the follower loses by `me` being here.
    fn cost_to_follower(self, me: &Vehicle) -> MetresPerSecond2 {
        let Some(follower) = self.follower else { return MetresPerSecond2::ZERO };
        let without_me = self.leader.map_or(MetresPerSecond2::ZERO, |leader| {
            Neighbour { distance: leader.distance + follower.distance, ..leader }.pressure_on(follower.vehicle)
        });
        follower.pressure_from(me) - without_me
    }
}

/// What the vehicle at `index` means to do, a quarter of a second on.
/// Only a driver who `looks_round` thinks of a change that the road does not force.
pub fn next_intent(ring: Ring<'_>, index: usize, rules: &Rules<'_>, looks_round: bool) -> Intent {
    let me = &ring.vehicles[index];
    let begin = |manoeuvre: Manoeuvre, target: u8| Intent { manoeuvre, target, timer: 0 };
    let keep = |timer: u8| Intent { manoeuvre: Manoeuvre::Keep, target: me.lane, timer };
    let forced = rules.merge_into(me);
    match (me.manoeuvre, forced) {
        (Manoeuvre::Move | Manoeuvre::Parked, _) => {
            Intent { manoeuvre: me.manoeuvre, target: me.target, timer: me.timer }
        }
        (Manoeuvre::Keep | Manoeuvre::Signal, Some(lane)) => begin(Manoeuvre::Merge, lane),
        (Manoeuvre::Keep, _) if rules.is_leaving(me) => begin(Manoeuvre::Signal, SHOULDER),
        (Manoeuvre::Keep, _) if me.timer > 0 || !looks_round => keep(me.timer.saturating_sub(1)),
        (Manoeuvre::Keep, _) => choose(ring, index, rules).map_or(keep(0), |(manoeuvre, lane)| begin(manoeuvre, lane)),
        (Manoeuvre::Signal | Manoeuvre::Merge, _) => {
            let (habits, merging) = (me.driver.temper.habits(), me.manoeuvre == Manoeuvre::Merge);
            let notice = if merging { MERGING_NOTICE } else { habits.notice };
            let has_gap =
                || Slot::beside(ring, index, me.target).has_gap(me, if merging { URGENT_NERVE } else { habits.nerve });
            let pressing = || forced.is_some() || rules.is_leaving(me) || merging && police_behind(ring, index);
            if me.timer >= notice && rules.may_enter(me, me.target) && has_gap() {
                begin(Manoeuvre::Move, me.target)
            } else if me.timer < notice + PATIENCE || pressing() {
                Intent { manoeuvre: me.manoeuvre, target: me.target, timer: me.timer.saturating_add(1) }
            } else {
                keep(PATIENCE / 2)
            }
        }
    }
}

/// In a queue there is nowhere to go, so nobody looks.
fn police_behind(ring: Ring<'_>, index: usize) -> bool {
    let mut near = ring.behind(index).take_while(|other| other.distance < EARSHOT);
    ring.vehicles[index].speed > CRAWL && near.any(|other| other.vehicle.driver.temper == Temper::Pursuit)
}

fn choose(ring: Ring<'_>, index: usize, rules: &Rules<'_>) -> Option<(Manoeuvre, u8)> {
    let me = &ring.vehicles[index];
    if me.lane == SHOULDER || me.speed < CRAWL {
        return None;
    }
    if me.driver.temper == Temper::Pursuit {
        return (me.lane < 3 && rules.may_enter(me, me.lane + 1)).then_some((Manoeuvre::Merge, me.lane + 1));
    }
    let police = me.lane > 1 && police_behind(ring, index);
    if police && me.lane == 3 {
        return Some((Manoeuvre::Merge, 2));
    }
    let habits = me.driver.temper.habits();
    let barred = police || matches!(me.body.kind, Kind::Lorry | Kind::Coach | Kind::Recovery);
    let here = Slot::beside(ring, index, me.lane);
    let cost_here = here.cost_to(me);

    // MOBIL's incentive criterion. The driver's own gain comes first because it usually settles the matter.
    let worthwhile = |lane: u8, relief: MetresPerSecond2| {
        let spare = cost_here + relief - THRESHOLD - bias(me, lane);
        if spare <= MetresPerSecond2::ZERO || !rules.may_enter(me, lane) {
            return false;
        }
        let there = Slot::beside(ring, index, lane);
        let spare = spare - there.cost_to(me);
        spare > MetresPerSecond2::ZERO
            && there.has_gap(me, habits.nerve)
            && spare > habits.politeness * there.cost_to_follower(me).min(MOST_CONCERN)
    };
    // Nobody moves out to let someone by on the inside, so the old follower counts only when moving in.
    if me.lane < if barred { 2 } else { 3 } && worthwhile(me.lane + 1, MetresPerSecond2::ZERO) {
        return Some((Manoeuvre::Signal, me.lane + 1));
    }
    // Nor does anyone move in to get past a slower leader, since that would be undertaking.
    let held_up = cost_here > KEEP_LEFT && here.leader.is_some_and(|leader| leader.vehicle.speed < me.speed - mps!(1));
    (me.lane > 1 && !held_up && worthwhile(me.lane - 1, habits.politeness * here.cost_to_follower(me)))
        .then(|| (Manoeuvre::Signal, me.lane - 1))
}

/// What a move to `lane` must gain, beyond the threshold.
fn bias(me: &Vehicle, lane: u8) -> MetresPerSecond2 {
    match (me.driver.temper, me.lane, lane) {
        (Temper::Hog, _, 1) | (Temper::Convoy, 1, _) => mps2!(100),
        (Temper::Chauffeur, _, 1) => mps2!(0.6),
        (Temper::Hog | Temper::Chauffeur, _, 2) => -KEEP_LEFT * 2,
        (Temper::Chauffeur, _, _) => KEEP_LEFT * 2,
        _ if lane > me.lane => KEEP_LEFT,
        _ => -KEEP_LEFT,
    }
}
