//! One tick of one carriageway: a few drivers decide, then everything moves.

use super::CRAWL;
use super::driver::{Driver, Temper};
use super::extent::Extent;
use super::mobil;
use super::restrictions::{Restrictions, Rules};
use super::ring::{self, Neighbour, Ring};
use super::vehicle::{Manoeuvre, SHOULDER, Vehicle, Way};
use crate::math::Time;
use crate::math::units::{Metres, MetresPerSecond, MetresPerSecond2};
use crate::world::lamps::Switches;
use crate::world::vehicle::idm::HARDEST_BRAKING;
use crate::world::vehicle::stopping::Stopping;

/// Ticks between one driver's decisions. Each takes a turn by `id`, which spreads the work evenly.
pub const DECISION_TICKS: u32 = 8;
/// Ticks between changes of the brake lamps, so that they cannot flicker.
const LAMP_TICKS: u32 = 16;
/// Ticks between looks at the other lanes.
const MIRROR_TICKS: u32 = 32;

/// Below this, passing on the left is allowed.
pub const FREE_FLOW: MetresPerSecond = mps!(20);
const DRAWING_AWAY: MetresPerSecond = mps!(2);
/// A chase that has got this far ahead of the viewer is called off.
const PURSUIT_ENDS: Metres = metres!(700);

/// What every driver on a carriageway shares for one tick.
pub struct Conditions<'a> {
    pub now: Time,
    pub way: Way,
    pub extent: Extent,
    pub restrictions: &'a Restrictions,
}

/// Lets the drivers whose turn it is decide. They go one by one, so two never take the same gap.
/// Returns the index of one who has left the road, if any has.
pub fn decide(vehicles: &mut [Vehicle], conditions: &Conditions<'_>) -> Option<usize> {
    let tick = conditions.now.ticks() as u32;
    let mut gone = None;
    for index in 0..vehicles.len() {
        let turn = tick.wrapping_add(vehicles[index].id);
        if turn.is_multiple_of(DECISION_TICKS) {
            if !take_turn(vehicles, index, turn, conditions) {
                gone = Some(index);
            }
        } else if vehicles[index].steers_every_tick() {
            steer(&mut vehicles[index], conditions);
        }
    }
    gone
}

/// Moves everything, as seen from a viewer who is doing `viewer_speed`.
pub fn advance(vehicles: &mut [Vehicle], way: Way, viewer_speed: MetresPerSecond) {
    for vehicle in &mut *vehicles {
        vehicle.advance(way, viewer_speed);
    }
    ring::sort(vehicles);
}

/// Returns whether the vehicle is still on the road.
// Out of line, so that the loop round it keeps its few values in registers.
#[inline(never)]
fn take_turn(vehicles: &mut [Vehicle], index: usize, turn: u32, conditions: &Conditions<'_>) -> bool {
    let Conditions { way, extent, .. } = *conditions;
    if vehicles[index].manoeuvre == Manoeuvre::Parked {
        return true;
    }
    let ring = Ring { vehicles, way, length: extent.length };
    let rules = conditions.restrictions.at(way, vehicles[index].y);
    let acceleration = acceleration(ring, index, &rules);
    let intent = mobil::next_intent(ring, index, &rules, turn.is_multiple_of(MIRROR_TICKS));

    let me = &mut vehicles[index];
    me.intend(intent);
    me.accelerate(acceleration);
    steer(me, conditions);
    if turn.is_multiple_of(LAMP_TICKS) {
        me.show_braking();
        me.switches.set(Switches::FOG_LAMPS, rules.wants_fog_lamps(me));
    }
    if me.driver.temper == Temper::Pursuit && way == Way::Ours && me.y > PURSUIT_ENDS {
        me.switches.set(Switches::LIGHT_BAR, false);
        // At its old speed, it would come round the ring and pass for another chase.
        me.driver = Driver { temper: Temper::Speeder, wanted_mph: 95 };
    }
    // Only a very long ring has vehicles that are already among the cones when those are first looked at.
    let among_cones = rules.is_closed(me.lane, me.y, metres!(15)) && me.manoeuvre != Manoeuvre::Move;
    !(rules.has_left(me) || among_cones && extent.hides(me.y))
}

#[inline(never)]
fn steer(me: &mut Vehicle, conditions: &Conditions<'_>) {
    let on_slip_road = me.claims & 1 << SHOULDER != 0;
    let offset = |y: Metres| conditions.restrictions.at(conditions.way, me.y).slip_offset(y);
    let slip_offset = if on_slip_road { offset(me.y + me.speed * Vehicle::STEERING_LAG) } else { Metres::ZERO };
    me.steer(conditions.now, slip_offset);
}

fn acceleration(ring: Ring<'_>, index: usize, rules: &Rules<'_>) -> MetresPerSecond2 {
    let me = &ring.vehicles[index];
    let mut idm = me.idm();
    if rules.is_narrow() {
        idm.headway *= fx!(0.6);
    }
    let urge = idm.urge(me.speed, rules.wanted_speed(me)).max(mps2!(-0.5));
    let mut least = urge.min(rules.most_acceleration(me));
    // How far ahead the other lanes are minded.
    let side_range = (metres!(22) + Metres::of(me.speed.number() * 2)).min(metres!(64));
    let mut unseen = me.claims;
    for other in ring.ahead(index) {
        let claims = other.vehicle.claims;
        if claims & unseen != 0 {
            unseen &= !claims;
            least = least.min(calmly(urge - idm.pressure(me.speed, other.gap(me), other.vehicle.speed), me, other));
        } else if other.distance > side_range {
            if unseen == 0 {
                break;
            }
        } else if other.vehicle.manoeuvre == Manoeuvre::Merge && other.vehicle.target == me.lane {
            // In a queue, whoever is too close to let them in drives on, or both would wait for ever.
            let has_room = other.gap(me) > mobil::MERGING_GAP || other.vehicle.speed > CRAWL;
            // One who is drawing away needs no help. A queue that stopped for each of those would never move.
            if has_room && other.vehicle.speed < me.speed + DRAWING_AWAY {
                least = least.min(calmly(urge - other.pressure_on(me), me, other).max(mps2!(-1.5)));
            }
        } else if me.manoeuvre == Manoeuvre::Merge && claims & 1 << me.target != 0 && me.speed > CRAWL {
            // Falls in behind, ready to move over.
            least = least.min(calmly(urge - other.pressure_on(me), me, other).max(mps2!(-1)));
        } else if claims > me.claims && other.vehicle.speed > FREE_FLOW && me.lane != SHOULDER {
            least = least.min(hanging_back(me, other));
        }
    }
    // Once at rest, it waits until the gap allows most of what an empty road would.
    let worthwhile = if me.speed == MetresPerSecond::ZERO { urge - urge / 4 } else { MetresPerSecond2::ZERO };
    Stopping::MOTORWAY.without_creeping(me.speed, least, worthwhile)
}

/// The model alone would brake hard for anyone who cuts in. A driver who can see that there is no
/// danger lets the gap open gently, as in the ACC model of Kesting, Treiber and Helbing.
fn calmly(acceleration: MetresPerSecond2, me: &Vehicle, leader: Neighbour<'_>) -> MetresPerSecond2 {
    const EASING_OFF: MetresPerSecond2 = mps2!(0.5);
    if acceleration >= -EASING_OFF {
        return acceleration;
    }
    let enough = |needed: MetresPerSecond2| {
        leader.vehicle.acceleration().min(mps2!(0)) - needed.min(HARDEST_BRAKING) * 2 - EASING_OFF
    };
    leader.braking_needed(me).map_or(acceleration, |needed| acceleration.max(enough(needed)))
}

/// The most that `me` can accelerate without drawing level with `other`, in a lane to the right.
fn hanging_back(me: &Vehicle, other: Neighbour<'_>) -> MetresPerSecond2 {
    let allowed = (other.distance - metres!(6)).max(metres!(-1)) * hertz!(0.125);
    ((allowed - (me.speed - other.vehicle.speed)) * hertz!(1)).max(mps2!(-2.5))
}
