//! One tick of one carriageway: a few drivers decide, then everything moves.

use super::driver::Temper;
use super::events::Slowdown;
use super::mobil;
use super::ring::{Neighbour, Ring};
use super::vehicle::{Manoeuvre, SHOULDER, Vehicle, Way};
use crate::math::Time;
use crate::math::units::{Metres, MetresPerSecond, MetresPerSecond2};
use crate::world::lamps::Switches;

/// Ticks between one driver's decisions. Each takes a turn by `id`, which spreads the work evenly.
pub const DECISION_TICKS: u32 = 8;
/// Ticks between changes of the brake lamps, so that they cannot flicker.
const LAMP_TICKS: u32 = 16;
/// Ticks between looks at the other lanes.
const MIRROR_TICKS: u32 = 32;

/// Below this the traffic is a queue, in which passing on the left is allowed.
pub const FREE_FLOW: MetresPerSecond = mps!(20);
/// How far ahead a driver minds the other lanes.
const SIDE_RANGE: Metres = metres!(64);
/// A police car this far ahead of the viewer has been called off.
const PURSUIT_ENDS: Metres = metres!(700);

/// What every driver on a carriageway shares for one tick.
pub struct Conditions {
    pub now: Time,
    pub way: Way,
    pub ring_length: Metres,
    pub slowdown: Option<Slowdown>,
}

/// Lets the drivers whose turn it is decide. They go one by one, so two never take the same gap.
pub fn decide(vehicles: &mut [Vehicle], conditions: &Conditions) {
    let tick = conditions.now.ticks() as u32;
    for index in 0..vehicles.len() {
        let turn = tick.wrapping_add(vehicles[index].id);
        if turn.is_multiple_of(DECISION_TICKS) {
            take_turn(vehicles, index, turn, conditions);
        } else if vehicles[index].steers_every_tick() {
            vehicles[index].steer(conditions.now);
        }
    }
}

/// Moves everything, as seen from a viewer who is doing `viewer_speed`.
pub fn advance(vehicles: &mut [Vehicle], way: Way, viewer_speed: MetresPerSecond) {
    for vehicle in vehicles {
        vehicle.advance(way, viewer_speed);
    }
}

// Out of line, so that the loop round it keeps its few values in registers.
#[inline(never)]
fn take_turn(vehicles: &mut [Vehicle], index: usize, turn: u32, conditions: &Conditions) {
    if vehicles[index].lane == SHOULDER {
        return;
    }
    let ring = Ring { vehicles, way: conditions.way, length: conditions.ring_length };
    let acceleration = acceleration(ring, index, conditions.slowdown);
    let manoeuvre = mobil::next_manoeuvre(ring, index, turn.is_multiple_of(MIRROR_TICKS));

    let me = &mut vehicles[index];
    if manoeuvre.0 == Manoeuvre::Move && me.manoeuvre != Manoeuvre::Move {
        me.claims |= 1 << me.target;
    }
    (me.manoeuvre, me.target, me.timer) = manoeuvre;
    me.switches.indicate(mobil::indicator(me));
    me.accelerate(acceleration);
    me.steer(conditions.now);
    if turn.is_multiple_of(LAMP_TICKS) {
        me.show_braking();
    }
    if me.driver.temper == Temper::Pursuit && conditions.way == Way::Ours && me.y > PURSUIT_ENDS {
        me.switches.set(Switches::LIGHT_BAR, false);
    }
}

fn acceleration(ring: Ring, index: usize, slowdown: Option<Slowdown>) -> MetresPerSecond2 {
    let me = &ring.vehicles[index];
    let idm = me.idm();
    let urge = idm.urge(me.speed, me.driver.wanted_speed()).max(mps2!(-0.5));
    let mut least = slowdown.and_then(|slowdown| slowdown.braking(me)).unwrap_or(urge);
    let mut unseen = me.claims;
    for other in ring.ahead(index) {
        let claims = other.vehicle.claims;
        if claims & unseen != 0 {
            unseen &= !claims;
            least = least.min(urge - idm.pressure(me.speed, other.gap(me), other.vehicle.speed));
        } else if other.distance > SIDE_RANGE {
            if unseen == 0 {
                break;
            }
        } else if other.vehicle.manoeuvre == Manoeuvre::GiveWay
            && other.vehicle.target == me.lane
            && other.gap(me) > Metres::ZERO
        {
            least = least.min((urge - other.pressure_on(me)).max(mps2!(-1.5)));
        } else if claims > me.claims && other.vehicle.speed > FREE_FLOW {
            least = least.min(hanging_back(me, other));
        }
    }
    least
}

/// The most that `me` can accelerate without drawing level with `other`, in a lane to the right.
fn hanging_back(me: &Vehicle, other: Neighbour) -> MetresPerSecond2 {
    let allowed = (other.distance - metres!(6)).max(metres!(-1)) * hertz!(0.125);
    ((allowed - (me.speed - other.vehicle.speed)) * hertz!(1)).max(mps2!(-2.5))
}
