//! Choosing a lane: MOBIL, by Kesting, Treiber and Helbing, for a road where traffic keeps left.

use super::driver::Temper;
use super::ring::{Neighbour, Ring};
use super::vehicle::{Manoeuvre, Vehicle};
use crate::math::units::{Metres, MetresPerSecond2};
use crate::options::Side;
use crate::world::lamps::Switches;
use crate::world::vehicle::Kind;
use crate::world::vehicle::idm::STANDING_GAP;

/// `a_thr`: the least gain that is worth a change.
const THRESHOLD: MetresPerSecond2 = mps2!(0.1);
/// `a_bias`: the pull to the left. It exceeds the threshold, so that a lone car moves back in.
const KEEP_LEFT: MetresPerSecond2 = mps2!(0.3);
/// The braking that anyone will risk to let a police car by.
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

    /// MOBIL's safety criterion: with `me` here, nobody need brake harder than `nerve`.
    pub fn admits(self, me: &Vehicle, nerve: MetresPerSecond2) -> bool {
        let clear = |other: Neighbour| other.gap(me) > STANDING_GAP;
        self.leader.is_none_or(|leader| clear(leader) && leader.pressure_on(me) < nerve)
            && self.follower.is_none_or(|follower| clear(follower) && follower.pressure_from(me) < nerve)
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

/// The manoeuvre, target lane and timer of the vehicle at `index`, a quarter of a second on.
/// Only a driver who `looks_round` thinks of a new change.
pub fn next_manoeuvre(ring: Ring, index: usize, looks_round: bool) -> (Manoeuvre, u8, u8) {
    let me = &ring.vehicles[index];
    let habits = me.driver.temper.habits();
    match me.manoeuvre {
        Manoeuvre::Move => (Manoeuvre::Move, me.target, me.timer),
        Manoeuvre::Keep if me.timer > 0 || !looks_round => (Manoeuvre::Keep, me.lane, me.timer.saturating_sub(1)),
        Manoeuvre::Keep => {
            choose(ring, index).map_or((Manoeuvre::Keep, me.lane, 0), |(manoeuvre, lane)| (manoeuvre, lane, 0))
        }
        Manoeuvre::Signal | Manoeuvre::GiveWay => {
            let urgent = me.manoeuvre == Manoeuvre::GiveWay;
            let (notice, nerve) = if urgent { (2, URGENT_NERVE) } else { (habits.notice, habits.nerve) };
            if me.timer >= notice && Slot::beside(ring, index, me.target).admits(me, nerve) {
                (Manoeuvre::Move, me.target, 0)
            } else if me.timer < notice + PATIENCE || urgent && police_behind(ring, index) {
                (me.manoeuvre, me.target, me.timer.saturating_add(1))
            } else {
                (Manoeuvre::Keep, me.lane, PATIENCE / 2)
            }
        }
    }
}

/// The indicator that goes with a vehicle's manoeuvre.
pub fn indicator(me: &Vehicle) -> Option<Side> {
    let side = if me.target < me.lane { Side::Left } else { Side::Right };
    (me.manoeuvre != Manoeuvre::Keep && me.driver.temper != Temper::Drunk).then_some(side)
}

fn police_behind(ring: Ring, index: usize) -> bool {
    let mut near = ring.behind(index).take_while(|other| other.distance < EARSHOT);
    near.any(|other| other.vehicle.switches.has(Switches::LIGHT_BAR))
}

fn choose(ring: Ring, index: usize) -> Option<(Manoeuvre, u8)> {
    let me = &ring.vehicles[index];
    if me.switches.has(Switches::LIGHT_BAR) {
        return None;
    }
    let police = me.lane > 1 && police_behind(ring, index);
    if police && me.lane == 3 {
        return Some((Manoeuvre::GiveWay, 2));
    }
    let habits = me.driver.temper.habits();
    let barred = police || matches!(me.body.kind, Kind::Lorry | Kind::Coach | Kind::Recovery);
    let here = Slot::beside(ring, index, me.lane);
    let cost_here = here.cost_to(me);

    // MOBIL's incentive criterion. The driver's own gain comes first because it usually settles the matter.
    let worthwhile = |lane: u8, relief: MetresPerSecond2| {
        let spare = cost_here + relief - THRESHOLD - bias(me, lane);
        if spare <= MetresPerSecond2::ZERO {
            return false;
        }
        let there = Slot::beside(ring, index, lane);
        let spare = spare - there.cost_to(me);
        spare > MetresPerSecond2::ZERO
            && there.admits(me, habits.nerve)
            && spare > habits.politeness * there.cost_to_follower(me)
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
        (Temper::Hog, _, 1) => mps2!(100),
        (Temper::Chauffeur, _, 1) => mps2!(0.6),
        (Temper::Hog | Temper::Chauffeur, _, 2) => -KEEP_LEFT * 2,
        (Temper::Chauffeur, _, _) => KEEP_LEFT * 2,
        _ if lane > me.lane => KEEP_LEFT,
        _ => -KEEP_LEFT,
    }
}
