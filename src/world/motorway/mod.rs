//! Motorway traffic, in straight road coordinates that travel with the viewer.
//!
//! Each carriageway is a [`ring`]. Four times a second each [`driver`] chooses an acceleration by
//! [`idm`](super::vehicle::idm) and a lane by [`mobil`]. Out of sight, [`supply`] recycles vehicles and holds the
//! density, and [`events`] adds something to watch.

mod driver;
mod driving;
mod events;
mod mobil;
mod ring;
mod stretch;
mod supply;
#[cfg(test)]
mod tests;
mod vehicle;

use core::ops::Range;

use self::driving::Conditions;
use self::events::Events;
use self::ring::Ring;
use self::stretch::Stretch;
use self::supply::{Change, Supply};
pub use self::vehicle::Vehicle;
use self::vehicle::{SHOULDER, Way};
use super::sample::Sample;
use crate::math::units::Metres;
use crate::math::{Odometer, Time};
use crate::memory::{Memory, Pool};
use crate::options::{Options, Traffic};

const USUAL_VEHICLES: usize = 400;
/// Ticks run before the first frame, in which drivers find their gaps and some start to change lane.
const SETTLING_TICKS: u64 = 96;

/// Both carriageways.
pub struct Motorway<M: Memory> {
    /// Ours, then the oncoming.
    pool: M::Vehicles<Vehicle>,
    /// Where the oncoming start.
    split: usize,
    viewer: usize,
    stretch: Stretch,
    travelled: Odometer,
    /// Nothing until the journey starts.
    chance: Option<(Supply, Events)>,
}

impl<M: Memory> Motorway<M> {
    pub const EMPTY: Self = Self {
        pool: Pool::EMPTY,
        split: 0,
        viewer: 0,
        stretch: Stretch::holding(0),
        travelled: Odometer::ZERO,
        chance: None,
    };

    /// Fills the road with fresh traffic, as it is at `now`.
    pub fn start(&mut self, options: &Options, now: Time) {
        let wanted = options.vehicles.map_or(USUAL_VEHICLES, |vehicles| vehicles as usize);
        self.stretch = Stretch::holding(wanted.min(M::Vehicles::<Vehicle>::CAPACITY));
        let mut supply = Supply::new(options.seed.wrapping_add((now.ticks() as u32).wrapping_mul(0x9e37_79b9)));
        self.pool.shorten(0);
        for way in [Way::Ours, Way::Oncoming] {
            self.split = self.pool.len();
            let quota = self.stretch.quota(way, options.traffic);
            supply.scatter(&self.stretch, way, quota, &mut |vehicle| _ = self.pool.add(vehicle));
            ring::sort(&mut self.pool[self.split..]);
        }
        self.find_viewer();
        let events = Events::new(&mut supply.dice);
        self.chance = Some((supply, events));
        for tick in 0..SETTLING_TICKS {
            self.tick(Time::from_ticks(now.ticks() + tick), options);
        }
        self.travelled = Odometer::after(now, Vehicle::VIEWER.speed);
    }

    /// Steps the world on to `now`. A change of `options.traffic` spreads in from out of sight.
    pub fn tick(&mut self, now: Time, options: &Options) {
        let slowdown = self.chance.as_ref().and_then(|(_, events)| events.slowdown);
        let (ours, oncoming) = self.pool.split_at_mut(self.split);
        let ring_length = self.stretch.length;
        driving::decide(ours, &Conditions { now, way: Way::Ours, ring_length, slowdown });
        driving::decide(oncoming, &Conditions { now, way: Way::Oncoming, ring_length, slowdown: None });

        let viewer_speed = self.viewer().next_speed();
        self.travelled = self.travelled.plus(Vehicle::stride(viewer_speed));
        for way in [Way::Ours, Way::Oncoming] {
            let range = self.range(way);
            let vehicles = &mut self.pool[range];
            driving::advance(vehicles, way, viewer_speed);
            ring::sort(vehicles);
            if let Some((supply, _)) = &mut self.chance {
                supply.recycle(vehicles, &self.stretch, way);
            }
        }
        if let Some((way, change)) = self.next_change(now, options.traffic, Vehicle::stride(viewer_speed)) {
            self.apply(way, change);
        }
        self.find_viewer();
    }

    /// The viewer's own car. With no room in the pool it cruises alone.
    pub fn viewer(&self) -> &Vehicle {
        self.ours().get(self.viewer).unwrap_or(&Vehicle::VIEWER)
    }

    /// Where the viewer's centre has got to.
    pub fn travelled(&self) -> Odometer {
        self.travelled
    }

    /// The viewer's carriageway, the viewer included, by increasing `y`.
    pub fn ours(&self) -> &[Vehicle] {
        &self.pool[..self.split]
    }

    /// The other carriageway, by increasing `y`.
    pub fn oncoming(&self) -> &[Vehicle] {
        &self.pool[self.split..]
    }

    /// Vehicles come and go only further ahead than this, or over 60 m behind. It is fixed for a journey.
    pub fn sight(&self) -> Metres {
        self.stretch.sight
    }

    /// The nearest heavy vehicle alongside the viewer, whose wake can be felt.
    pub fn distance_to_a_lorry(&self) -> Option<Metres> {
        let near = &self.ours()[self.viewer.saturating_sub(3)..(self.viewer + 4).min(self.split)];
        near.iter().filter(|vehicle| vehicle.body.size().markers).map(|vehicle| vehicle.y.abs()).min()
    }

    pub fn samples(&self, visit: &mut dyn FnMut(Sample)) {
        self.pool.iter().for_each(|vehicle| visit(vehicle.sample(self.viewer())));
    }

    fn range(&self, way: Way) -> Range<usize> {
        match way {
            Way::Ours => 0..self.split,
            Way::Oncoming => self.split..self.pool.len(),
        }
    }

    fn find_viewer(&mut self) {
        let level = self.ours().partition_point(|vehicle| vehicle.y < Metres::ZERO);
        self.viewer = level + self.ours()[level..].iter().position(Vehicle::is_viewer).unwrap_or(0);
    }

    /// At most one vehicle is added or removed in a tick, since each shifts much of the pool.
    fn next_change(&mut self, now: Time, traffic: Traffic, stride: Metres) -> Option<(Way, Change)> {
        let (ours, oncoming) = self.pool.split_at(self.split);
        let (stretch, spare) = (&self.stretch, self.pool.len() < self.stretch.vehicles);
        let ring = |way| Ring { vehicles: if way == Way::Ours { ours } else { oncoming }, way, length: stretch.length };
        let (supply, events) = self.chance.as_mut().filter(|_| !ours.is_empty())?;
        if let Some(way) = events.tick(stride) {
            return Some((way, events.stage(ring(way), stretch, supply, spare)?));
        }
        // A breakdown that has been passed and come round again is towed away.
        if ours.last().is_some_and(|last| last.lane == SHOULDER && last.y > stretch.horizon()) {
            return Some((Way::Ours, Change::Remove(ours.len() - 1)));
        }
        let way = match now.ticks() % 8 {
            0 => Way::Ours,
            4 => Way::Oncoming,
            _ => return None,
        };
        Some((way, supply.regulate(ring(way), stretch, stretch.quota(way, traffic))?))
    }

    fn apply(&mut self, way: Way, change: Change) {
        let (range, all) = (self.range(way), self.pool.len());
        match change {
            Change::Replace(index, vehicle) => self.pool[range.start + index] = vehicle,
            Change::Remove(index) => {
                self.pool.copy_within(range.start + index + 1.., range.start + index);
                self.pool.shorten(all - 1);
                self.split -= usize::from(way == Way::Ours);
            }
            Change::Add(vehicle) if all < self.stretch.vehicles && self.pool.add(vehicle) => {
                let place = range.start + self.pool[range].partition_point(|other| other.y < vehicle.y);
                self.pool.copy_within(place..all, place + 1);
                self.pool[place] = vehicle;
                self.split += usize::from(way == Way::Ours);
            }
            Change::Add(_) => {}
        }
    }
}
