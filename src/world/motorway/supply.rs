//! Where vehicles come from and go to: recycling, topping up out of sight, and entry slip roads.

use super::CRAWL;
use super::demand::Demand;
use super::driver::{Cohort, Driver};
use super::fleet::Fleet;
use super::mobil::Slot;
use super::restrictions::Restrictions;
use super::ring::{self, Ring};
use super::vehicle::{SHOULDER, Vehicle, Way};
use crate::math::units::{Metres, MetresPerSecond};
use crate::math::{Dice, Fraction};
use crate::memory::Memory;
use crate::world::route::SlipRoad;
use crate::world::vehicle::{Body, Kind};

/// The maker of new vehicles.
#[derive(Debug)]
pub struct Supply {
    pub dice: Dice,
    last_id: u32,
}

impl Supply {
    pub fn new(seed: u32) -> Self {
        Self { dice: Dice::new(seed, u32::from_be_bytes(*b"mway")), last_id: 0 }
    }

    /// A new vehicle in the middle of a lane.
    pub fn make(&mut self, who: (Kind, Driver), place: (Way, u8), y: Metres, speed: MetresPerSecond) -> Vehicle {
        let vehicle = Vehicle::new(Body::random(who.0, &mut self.dice), who.1, place, y, speed);
        self.register(vehicle)
    }

    /// Gives `vehicle` an id of its own.
    pub fn register(&mut self, mut vehicle: Vehicle) -> Vehicle {
        // Zero is the viewer's.
        self.last_id = self.last_id.wrapping_add(1).max(1);
        vehicle.id = self.last_id;
        vehicle
    }

    /// Brings whatever has left one end of the ring back at the other, as somebody new.
    pub fn recycle<M: Memory>(&mut self, fleet: &mut Fleet<M>, restrictions: &Restrictions, way: Way) {
        let (span, length) = (fleet.extent.span(way), fleet.extent.length);
        loop {
            let vehicles = fleet.going_mut(way);
            let (index, y) = match *vehicles {
                [first, ..] if first.y < span.start => (0, first.y + length),
                [.., last] if last.y >= span.end => (vehicles.len() - 1, last.y - length),
                _ => return,
            };
            match self.successor(Ring { vehicles, way, length }, index, y).filter(|new| restrictions.has_room_for(new))
            {
                Some(new) => {
                    vehicles[index] = new;
                    ring::sort(vehicles);
                }
                None => fleet.remove(way, index),
            }
        }
    }

    /// Who carries on at `y` in place of the vehicle at `index`. Queues and slip roads belong to
    /// their own piece of road, and so do not come round again.
    #[inline(never)]
    fn successor(&mut self, ring: Ring<'_>, index: usize, y: Metres) -> Option<Vehicle> {
        let old = ring.vehicles[index];
        if old.speed < CRAWL || old.lane == SHOULDER || old.target == SHOULDER {
            return None;
        }
        let mut moved = old;
        moved.y = y;
        let stranger = old.driver.temper.cohort().draw(&mut self.dice);
        let alike = old.is_ordinary().then_some((old.body.kind, old.driver));
        [(Some(stranger), mps2!(2.5)), (alike, mps2!(5))].into_iter().find_map(|(who, nerve)| {
            let (kind, driver) = who?;
            let new = moved.recast(Body::random(kind, &mut self.dice), driver);
            let fits =
                [new.lane, new.target].into_iter().all(|lane| Slot::at(ring, y, lane, old.id).admits(&new, nerve));
            fits.then(|| self.register(new))
        })
    }

    /// Looks at one place out of sight, and brings the carriageway a vehicle nearer to the `demand`
    /// if it can. Thinning crowds and filling voids also keeps the traffic from gathering in one clump.
    #[inline(never)]
    pub fn regulate<M: Memory>(&mut self, fleet: &mut Fleet<M>, restrictions: &Restrictions, way: Way, demand: Demand) {
        let (extent, ring) = (fleet.extent, fleet.ring(way));
        let quota = extent.quota(way, demand);
        let along = extent.horizon() + (extent.length - extent.horizon()) * self.dice.fraction();
        let y = if along < extent.span(way).end { along } else { along - extent.length };
        let (place, count) = (ring.place_of(y), ring.vehicles.len());
        let spacing = (extent.length / quota.max(1) as i32).min(metres!(1000));
        if count >= quota {
            let crowded = if count > quota { spacing * 3 } else { spacing };
            let spare =
                |it: &&Vehicle| extent.hides(it.y) && it.is_ordinary() && (it.speed > CRAWL || it.y < Metres::ZERO);
            let third = ring.vehicles.get(place).filter(spare).map(|_| ring.ahead(place).nth(2));
            // On a quiet road the third is further off than a driver looks.
            if third.is_some_and(|third| third.map_or(count > quota + quota / 8, |third| third.distance < crowded)) {
                fleet.remove(way, place);
            }
            return;
        }
        let (usual_lane, rules) = (1 + self.dice.below(3) as u8, restrictions.at(way, y));
        let lane = rules.lane_for(usual_lane, y);
        let slot = Slot::at(ring, y, lane, u32::MAX);
        if !extent.hides(y) || [slot.leader, slot.follower].iter().flatten().any(|other| other.distance < spacing * 2) {
            return;
        }
        let who = wanted_cohort(ring, usual_lane, self.dice.fraction()).draw(&mut self.dice);
        let mut vehicle = self.make(who, (way, lane), y, MetresPerSecond::ZERO);
        vehicle.speed = rules.wanted_speed(&vehicle).min(slot.pace());
        let at_ease = rules.most_acceleration(&vehicle) > mps2!(-1);
        if at_ease && restrictions.has_room_for(&vehicle) && slot.admits(&vehicle, mps2!(1.5)) {
            fleet.add(vehicle);
        }
    }

    /// Sends about as many down each entry in a second as leave by the exit.
    pub fn feed_slip_roads<M: Memory>(&mut self, fleet: &mut Fleet<M>, restrictions: &Restrictions, demand: Demand) {
        for entry in restrictions.entries() {
            if (self.dice.below(300) as i32) < demand.per_km.min(50) {
                self.join(fleet, entry, entry.tail);
            }
        }
    }

    /// Puts a vehicle at `y` on an entry, if there is room.
    pub fn join<M: Memory>(&mut self, fleet: &mut Fleet<M>, entry: SlipRoad, y: Metres) {
        let cohort = [Cohort::Heavy, Cohort::Slow, Cohort::Middling, Cohort::Middling][self.dice.below(4) as usize];
        let who = cohort.draw(&mut self.dice);
        let slot = Slot::at(fleet.ring(Way::Ours), y, SHOULDER, u32::MAX);
        let vehicle = self.make(who, (Way::Ours, SHOULDER), y, mps!(18).min(slot.pace())).shifted_left(entry.offset(y));
        if fleet.extent.span(Way::Ours).contains(&y) && slot.admits(&vehicle, mps2!(1)) {
            fleet.squeeze_in(vehicle);
        }
    }
}

/// Whoever belongs in `lane`, except that the share of heavy vehicles is held steady.
fn wanted_cohort(ring: Ring<'_>, lane: u8, rank: Fraction) -> Cohort {
    let heavy = || ring.vehicles.iter().filter(|vehicle| vehicle.driver.temper.cohort() == Cohort::Heavy).count();
    match lane {
        1 if heavy() * 7 <= ring.vehicles.len() => Cohort::Heavy,
        1 => Cohort::Slow,
        _ => Cohort::in_lane(lane, rank),
    }
}
