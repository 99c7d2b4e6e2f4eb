//! Where vehicles come from and go to: the first scattering, recycling, and topping up out of sight.

use super::driver::{Cohort, Driver};
use super::mobil::Slot;
use super::ring::{self, Ring};
use super::stretch::Stretch;
use super::vehicle::{SHOULDER, Vehicle, Way};
use crate::math::units::{Metres, MetresPerSecond, MetresPerSecond2};
use crate::math::{Dice, Fraction};
use crate::world::vehicle::idm::STANDING_GAP;
use crate::world::vehicle::{Body, Kind};

/// A change to one carriageway's vehicles.
pub enum Change {
    Add(Vehicle),
    Replace(usize, Vehicle),
    Remove(usize),
}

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

    /// A new vehicle that takes over from `old`.
    pub fn recast(&mut self, old: Vehicle, who: (Kind, Driver)) -> Vehicle {
        let vehicle = old.recast(Body::random(who.0, &mut self.dice), who.1);
        self.register(vehicle)
    }

    fn register(&mut self, mut vehicle: Vehicle) -> Vehicle {
        // Zero is the viewer's.
        self.last_id = self.last_id.wrapping_add(1).max(1);
        vehicle.id = self.last_id;
        vehicle
    }

    /// Sets out `count` vehicles, the viewer among ours, at about the gaps and speeds they would settle to.
    pub fn scatter(&mut self, stretch: &Stretch, way: Way, count: usize, add: &mut dyn FnMut(Vehicle)) {
        let span = stretch.span(way);
        let (inner, outer) = (count * 5 / 16, count * 5 / 16);
        for (lane, count) in [(1, inner), (2, count - inner - outer), (3, outer)] {
            let spacing = stretch.length / count.max(1) as i32;
            let play = ((spacing - metres!(36)) / 4).max(Metres::ZERO);
            let has_viewer = way == Way::Ours && lane == 2;
            let first = if has_viewer { Metres::ZERO } else { spacing * self.dice.fraction() };
            let mut rank = self.dice.fraction();
            for number in 0..count as i32 {
                // Steps of the golden ratio give even a few vehicles a fair mix.
                rank = (rank + fx!(0.618_034)).frac();
                let mut vehicle = if has_viewer && number == 0 {
                    Vehicle::VIEWER
                } else {
                    let along = first + spacing * number + self.dice.between(-play, play);
                    let y = if along < span.end { along } else { along - stretch.length };
                    let who = Cohort::in_lane(lane, rank).draw(&mut self.dice);
                    self.make(who, (way, lane), y, MetresPerSecond::ZERO)
                };
                vehicle.speed = vehicle.driver.wanted_speed().min(lane_speed(lane, spacing));
                add(vehicle);
            }
        }
    }

    /// Brings whatever has left one end of the stretch back at the other, as somebody new.
    pub fn recycle(&mut self, vehicles: &mut [Vehicle], stretch: &Stretch, way: Way) {
        let span = stretch.span(way);
        loop {
            let (index, y) = match *vehicles {
                [first, ..] if first.y < span.start => (0, first.y + stretch.length),
                [.., last] if last.y >= span.end => (vehicles.len() - 1, last.y - stretch.length),
                _ => return,
            };
            let old = vehicles[index];
            let who = old.driver.temper.cohort().draw(&mut self.dice);
            let mut new = self.recast(old, who);
            if old.lane == SHOULDER || !fits_instead(Ring { vehicles, way, length: stretch.length }, index, &new) {
                new = self.recast(old, (old.body.kind, old.driver));
            }
            new.y = y;
            vehicles[index] = new;
            ring::sort(vehicles);
        }
    }

    /// Looks at one place out of sight, and brings the carriageway a vehicle nearer to its `quota`
    /// if it can. Thinning crowds and filling voids also keeps the traffic from gathering in one clump.
    pub fn regulate(&mut self, ring: Ring, stretch: &Stretch, quota: usize) -> Option<Change> {
        let span = stretch.span(ring.way);
        let along = stretch.horizon() + (stretch.length - stretch.horizon()) * self.dice.fraction();
        let y = if along < span.end { along } else { along - stretch.length };
        let (place, count) = (ring.place_of(y), ring.vehicles.len());
        let spacing = stretch.length / quota.max(1) as i32;
        if count >= quota {
            let crowded = if count > quota { spacing * 3 } else { spacing };
            let third = ring.vehicles.get(place).and_then(|_| ring.ahead(place).nth(2));
            let spare = third.is_some_and(|third| third.distance < crowded);
            return (spare && stretch.hides(ring.vehicles[place].y)).then_some(Change::Remove(place));
        }
        let lane = 1 + self.dice.below(3) as u8;
        let [leader, follower] = ring.around(y, lane);
        let roomy = [leader, follower].iter().flatten().all(|other| other.distance > spacing * 2);
        if !roomy || !stretch.hides(y) {
            return None;
        }
        let who = wanted_cohort(ring, lane, self.dice.fraction()).draw(&mut self.dice);
        self.slip_in(ring, who, lane, y, mps2!(1.5)).map(Change::Add)
    }

    /// A new vehicle at the speed of those round it, if nobody need brake harder than `nerve` for it.
    pub fn slip_in(
        &mut self,
        ring: Ring,
        who: (Kind, Driver),
        lane: u8,
        y: Metres,
        nerve: MetresPerSecond2,
    ) -> Option<Vehicle> {
        let [leader, follower] = ring.around(y, lane);
        let pace =
            leader.map_or(MetresPerSecond::MAX, |leader| leader.vehicle.speed + leader.distance * hertz!(1.0 / 32.0));
        let vehicle = self.make(who, (ring.way, lane), y, who.1.wanted_speed().min(pace));
        Slot { leader, follower }.admits(&vehicle, nerve).then_some(vehicle)
    }
}

/// Whether `new` could take the place of the vehicle at `index` without alarming anyone.
pub fn fits_instead(ring: Ring, index: usize, new: &Vehicle) -> bool {
    [new.lane, new.target].into_iter().all(|lane| Slot::beside(ring, index, lane).admits(new, mps2!(2.5)))
}

/// Whoever belongs in `lane`, except that the share of heavy vehicles is held steady.
fn wanted_cohort(ring: Ring, lane: u8, rank: Fraction) -> Cohort {
    let heavy = || ring.vehicles.iter().filter(|vehicle| vehicle.driver.temper.cohort() == Cohort::Heavy).count();
    match lane {
        1 if heavy() * 7 <= ring.vehicles.len() => Cohort::Heavy,
        1 => Cohort::Slow,
        _ => Cohort::in_lane(lane, rank),
    }
}

/// Roughly the speed that a lane settles to with this far from each vehicle to the next.
fn lane_speed(lane: u8, spacing: Metres) -> MetresPerSecond {
    let (free, taken) = match lane {
        1 => (mps!(27), metres!(19)),
        2 => (mps!(33), metres!(14)),
        _ => (mps!(38), metres!(14)),
    };
    let crowding = ((taken * 2 - STANDING_GAP) / spacing).min(fx!(0.8));
    free - free * (crowding * crowding)
}
