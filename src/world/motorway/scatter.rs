//! The traffic that a journey starts in, laid out at about the gaps and speeds that it would settle to.

use core::ops::Range;

use super::demand::{Demand, Jam};
use super::driver::Cohort;
use super::fleet::Fleet;
use super::restrictions::Restrictions;
use super::supply::Supply;
use super::vehicle::{Vehicle, Way};
use crate::math::ramp;
use crate::math::units::{Metres, MetresPerSecond};
use crate::memory::Memory;
use crate::world::lamps::Switches;

const QUEUE_SPEED: MetresPerSecond = mps!(2);

/// About the speed at which the viewer sets off.
pub fn viewer_speed(restrictions: &Restrictions, demand: Demand) -> MetresPerSecond {
    let spacing = metres!(1000.0 * 16.0 / 6.0) / demand.per_km.max(1);
    lane_speed(2, spacing).min(allowed_speed(restrictions, &Vehicle::VIEWER))
}

/// Fills one carriageway. Ours has the viewer in lane 2.
pub fn fill<M: Memory>(
    fleet: &mut Fleet<M>,
    supply: &mut Supply,
    restrictions: &Restrictions,
    way: Way,
    demand: Demand,
) {
    let count = fleet.extent.quota(way, demand) as i32;
    let side_lane = count * 5 / 16;
    for (lane, count) in [(2, count - 2 * side_lane), (1, side_lane), (3, side_lane)] {
        fill_lane(fleet, supply, restrictions, (way, lane), count);
    }
}

/// Puts a couple of vehicles on each entry slip road, unless the road is quiet.
pub fn fill_entries<M: Memory>(fleet: &mut Fleet<M>, supply: &mut Supply, restrictions: &Restrictions, demand: Demand) {
    for entry in restrictions.entries().filter(|_| demand.per_km > 20) {
        for _ in 0..2 {
            let y = supply.dice.between(entry.tail, entry.nose);
            supply.join(fleet, entry, y);
        }
    }
}

/// Works forwards from the viewer, and on round the ring.
fn fill_lane<M: Memory>(
    fleet: &mut Fleet<M>,
    supply: &mut Supply,
    restrictions: &Restrictions,
    place: (Way, u8),
    count: i32,
) {
    let ((way, lane), extent) = (place, fleet.extent);
    let queue = queue(restrictions, way);
    let queue_spacing = if lane == 1 { metres!(14) } else { metres!(9) };
    let queued = (queue.end - queue.start).count_of(queue_spacing).min(count * 3 / 4);
    let spacing = (extent.length - queue_spacing * queued) / (count - queued).max(1);
    let play = ((spacing - metres!(36)) / 4).max(Metres::ZERO);

    let has_viewer = place == (Way::Ours, 2);
    let first = if has_viewer { Metres::ZERO } else { spacing.min(metres!(20)) * supply.dice.fraction() };
    let mut rank = supply.dice.fraction();
    let (mut along, mut last_nose) = (first, Metres::MIN);
    let round = |along: Metres| if along < extent.span(way).end { along } else { along - extent.length };
    for number in 0..count {
        // Steps of the golden ratio give even a few vehicles a fair mix.
        rank = (rank + fx!(0.618_034)).frac();
        // Where there is no lane 1, its lorries are in lane 2.
        let is_displaced = number % 3 == 2 && restrictions.at(way, round(along)).lane_for(1, round(along)) == lane;
        let who = Cohort::in_lane(if is_displaced { 1 } else { lane }, rank).draw(&mut supply.dice);
        let is_viewer = has_viewer && number == 0;
        let mut vehicle = if is_viewer { Vehicle::VIEWER } else { supply.make(who, place, along, mps!(30)) };
        let queueing = queue.contains(&round(along));
        if queueing && number > 0 {
            along = last_nose + supply.dice.between(metres!(2.5), metres!(5)) + vehicle.half_length();
        }
        let stray = if queueing || number == 0 { Metres::ZERO } else { supply.dice.between(-play, play) };
        let centre = (along + stray).max(last_nose + metres!(2.5) + vehicle.half_length());
        if centre + vehicle.half_length() > first + extent.length - metres!(11) {
            return;
        }
        vehicle.y = round(centre);
        last_nose = centre + vehicle.half_length();
        let here = round(along);
        along += if queueing {
            queue_spacing
        } else if here < queue.start && queue.start < here + spacing * 2 {
            queue.start - here
        } else {
            spacing
        };
        vehicle.speed = lane_speed(lane, spacing).min(allowed_speed(restrictions, &vehicle));
        vehicle.switches.set(Switches::BRAKE, queueing);
        if is_viewer || restrictions.has_room_for(&vehicle) {
            fleet.add(vehicle);
        }
    }
}

/// The queue that has built up so far. It has only begun when the viewer is a minute off.
fn queue(restrictions: &Restrictions, way: Way) -> Range<Metres> {
    match restrictions.bottleneck.filter(|&spot| way == Way::Ours && spot < metres!(1800)) {
        Some(spot) => spot - Jam::QUEUE * ramp(spot, metres!(1800), Jam::QUEUE)..spot,
        None => Metres::ZERO..Metres::ZERO,
    }
}

/// What the driver wants, or less in a queue and on the way into and out of one.
fn allowed_speed(restrictions: &Restrictions, vehicle: &Vehicle) -> MetresPerSecond {
    let wanted = restrictions.at(vehicle.way(), vehicle.y).wanted_speed(vehicle);
    let queue = queue(restrictions, vehicle.way());
    let outside = (queue.start - metres!(30) - vehicle.y).max(vehicle.y - queue.end).clamp(Metres::ZERO, metres!(900));
    if queue.is_empty() { wanted } else { wanted.min(QUEUE_SPEED + (mps2!(1.6) * outside).sqrt()) }
}

/// Roughly the speed that a lane settles to with this far from each vehicle to the next.
fn lane_speed(lane: u8, spacing: Metres) -> MetresPerSecond {
    let (free, taken) = match lane {
        1 => (mps!(27), metres!(36)),
        2 => (mps!(33), metres!(26)),
        _ => (mps!(38), metres!(26)),
    };
    free - free * (taken / spacing).min(fx!(0.8)).squared()
}
