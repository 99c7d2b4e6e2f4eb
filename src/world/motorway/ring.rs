//! A carriageway as its drivers know it: a ring, cut open where the viewer cannot see.
//!
//! What leaves at one end comes back at the other, and drivers see across the cut, so there is no
//! boundary at which traffic could pile up, drain away or collide. Vehicles are kept in order
//! along it, so a driver's neighbours are the next few entries.

use super::CRAWL;
use super::vehicle::{Vehicle, Way};
use crate::math::units::{Metres, MetresPerSecond2};

/// No driver looks further than this.
const RANGE: Metres = metres!(260);

/// One carriageway's vehicles, by increasing `y`.
#[derive(Clone, Copy)]
pub struct Ring<'a> {
    pub vehicles: &'a [Vehicle],
    pub way: Way,
    pub length: Metres,
}

/// Another vehicle, and how far it is from centre to centre.
#[derive(Clone, Copy)]
pub struct Neighbour<'a> {
    pub vehicle: &'a Vehicle,
    pub distance: Metres,
}

impl Neighbour<'_> {
    /// From bumper to bumper. Negative when they are alongside.
    pub fn gap(self, me: &Vehicle) -> Metres {
        self.distance - self.vehicle.half_length() - me.half_length()
    }

    /// The pressure on `me` from following this neighbour.
    pub fn pressure_on(self, me: &Vehicle) -> MetresPerSecond2 {
        me.idm().pressure(me.speed, self.gap(me), self.vehicle.speed)
    }

    /// The least braking that keeps `me` a short but safe way behind this neighbour, if it holds
    /// its speed. Nothing if `me` is closer than that already.
    pub fn braking_needed(self, me: &Vehicle) -> Option<MetresPerSecond2> {
        let spare = self.gap(me) - metres!(4) - me.speed.roughly_times(me.driver.temper.habits().headway) * fx!(0.3);
        let closing = (me.speed - self.vehicle.speed).max(mps!(0));
        (spare > Metres::ZERO).then(|| closing * closing / (spare * 2))
    }

    /// The pressure on this neighbour from following `me`.
    pub fn pressure_from(self, me: &Vehicle) -> MetresPerSecond2 {
        Neighbour { vehicle: me, ..self }.pressure_on(self.vehicle)
    }
}

/// The vehicles to one side of a place, nearest first.
#[derive(Clone)]
pub struct Scan<'a> {
    vehicles: &'a [Vehicle],
    next: usize,
    step: isize,
    left: usize,
    origin: Metres,
    length: Metres,
}

impl<'a> Scan<'a> {
    pub fn in_lane(mut self, lane: u8) -> Option<Neighbour<'a>> {
        self.find(|other| other.vehicle.claims & 1 << lane != 0)
    }
}

impl<'a> Iterator for Scan<'a> {
    type Item = Neighbour<'a>;

    #[inline]
    fn next(&mut self) -> Option<Neighbour<'a>> {
        self.left = self.left.checked_sub(1)?;
        if self.next >= self.vehicles.len() {
            self.next = if self.step > 0 { 0 } else { self.vehicles.len() - 1 };
            // A queue at one end of the ring is no reason to stop at the other.
            if self.vehicles[self.next].speed < CRAWL {
                self.left = 0;
                return None;
            }
            self.origin -= self.length * self.step as i32;
        }
        let vehicle = self.vehicles.get(self.next)?;
        self.next = self.next.wrapping_add_signed(self.step);
        let distance = (vehicle.y - self.origin) * self.step as i32;
        (distance < RANGE).then_some(Neighbour { vehicle, distance })
    }
}

impl<'a> Ring<'a> {
    pub fn ahead(self, index: usize) -> Scan<'a> {
        self.beside(index, self.way as isize)
    }

    pub fn behind(self, index: usize) -> Scan<'a> {
        self.beside(index, -(self.way as isize))
    }

    fn beside(self, index: usize, step: isize) -> Scan<'a> {
        let Self { vehicles, length, .. } = self;
        let (next, left) = (index.wrapping_add_signed(step), vehicles.len() - 1);
        Scan { vehicles, next, step, left, origin: vehicles[index].y, length }
    }

    /// The index at which a vehicle at `y` belongs.
    pub fn place_of(self, y: Metres) -> usize {
        self.vehicles.partition_point(|vehicle| vehicle.y < y)
    }

    /// The nearest vehicles ahead of and behind a place in `lane`, apart from vehicle `except`.
    pub fn around(self, y: Metres, lane: u8, except: u32) -> [Option<Neighbour<'a>>; 2] {
        let Self { vehicles, length, way } = self;
        let place = self.place_of(y);
        [way as isize, -(way as isize)].map(|step| {
            let next = place.wrapping_add_signed(step.min(0));
            Scan { vehicles, next, step, left: vehicles.len(), origin: y, length }
                .find(|other| other.vehicle.claims & 1 << lane != 0 && other.vehicle.id != except)
        })
    }
}

/// Restores the order by insertion, which is one comparison each when few have overtaken.
pub fn sort(vehicles: &mut [Vehicle]) {
    let mut furthest = Metres::MIN;
    for index in 0..vehicles.len() {
        if vehicles[index].y >= furthest {
            furthest = vehicles[index].y;
            continue;
        }
        let vehicle = vehicles[index];
        let place = vehicles[..index].iter().rposition(|other| other.y <= vehicle.y).map_or(0, |last| last + 1);
        vehicles.copy_within(place..index, place + 1);
        vehicles[place] = vehicle;
    }
}
