//! Every vehicle on the motorway, in one pool.

use core::ops::Range;

use super::extent::Extent;
use super::ring::Ring;
use super::vehicle::{Vehicle, Way};
use crate::memory::{Memory, Pool};

pub struct Fleet<M: Memory> {
    /// Ours and then the oncoming, each by increasing `y`.
    pool: M::Vehicles<Vehicle>,
    /// Where the oncoming start.
    split: usize,
    pub extent: Extent,
}

impl<M: Memory> Fleet<M> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self { pool: Pool::empty(), split: 0, extent: Extent::holding(0) }
    }

    pub fn clear(&mut self, extent: Extent) {
        self.pool.shorten(0);
        self.split = 0;
        self.extent = extent;
    }

    pub fn going(&self, way: Way) -> &[Vehicle] {
        &self.pool[self.range(way)]
    }

    pub fn going_mut(&mut self, way: Way) -> &mut [Vehicle] {
        let range = self.range(way);
        &mut self.pool[range]
    }

    pub fn ring(&self, way: Way) -> Ring<'_> {
        Ring { vehicles: self.going(way), way, length: self.extent.length }
    }

    /// Puts `vehicle` in its place, unless the pool is full.
    pub fn add(&mut self, vehicle: Vehicle) -> bool {
        let (way, count) = (vehicle.way(), self.pool.len());
        let place = self.range(way).start + self.ring(way).place_of(vehicle.y);
        let added = count < self.extent.vehicles && self.pool.add(vehicle);
        if added {
            self.pool.copy_within(place..count, place + 1);
            self.pool[place] = vehicle;
            self.split += usize::from(way == Way::Ours);
        }
        added
    }

    /// As [`Self::add`], but a full pool gives up an oncoming vehicle that is out of sight.
    pub fn squeeze_in(&mut self, vehicle: Vehicle) -> bool {
        if self.pool.len() == self.extent.vehicles
            && let Some(index) = self.going(Way::Oncoming).iter().rposition(|other| self.extent.hides(other.y))
        {
            self.remove(Way::Oncoming, index);
        }
        self.add(vehicle)
    }

    pub fn remove(&mut self, way: Way, index: usize) {
        let (place, count) = (self.range(way).start + index, self.pool.len());
        self.pool.copy_within(place + 1.., place);
        self.pool.shorten(count - 1);
        self.split -= usize::from(way == Way::Ours);
    }

    fn range(&self, way: Way) -> Range<usize> {
        match way {
            Way::Ours => 0..self.split,
            Way::Oncoming => self.split..self.pool.len(),
        }
    }
}
