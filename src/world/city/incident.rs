//! Now and then a car near the middle of the city pulls up with its lamps flashing, and a queue forms behind it.

use super::CityCar;
use crate::math::units::Metres;
use crate::math::{TICKS_PER_SECOND, Time, hash};
use crate::world::lamps::Switches;
use crate::world::vehicle::Kind;

const INTERVAL_TICKS: u64 = 160 * TICKS_PER_SECOND as u64;
/// Short enough that the queue clears in one cycle of the signals.
const DURATION_TICKS: u32 = 22 * TICKS_PER_SECOND;
/// How far from the origin, east or north, it may happen.
const RANGE: Metres = metres!(260);

#[derive(Clone, Copy, Debug)]
pub struct CityIncident {
    pub car: usize,
    ticks_left: u32,
}

impl CityIncident {
    /// What `incident` has become by `time`, one tick on.
    pub fn tick(incident: Option<Self>, cars: &mut [CityCar], seed: u32, time: Time) -> Option<Self> {
        let incident = incident.or_else(|| Self::begin(cars, seed, time))?;
        let goes_on = incident.ticks_left > 0;
        let car = &mut cars[incident.car];
        car.switches.set(Switches::HAZARDS, goes_on);
        car.switches.set(Switches::LIGHT_BAR, goes_on && car.body.kind == Kind::Police);
        goes_on.then(|| Self { ticks_left: incident.ticks_left - 1, ..incident })
    }

    /// Picks a police car if one is at hand.
    fn begin(cars: &[CityCar], seed: u32, time: Time) -> Option<Self> {
        let due = INTERVAL_TICKS / 2 + u64::from(hash(seed, 0x1c) % 1024);
        if time.ticks() % INTERVAL_TICKS != due {
            return None;
        }
        let range = |car: &CityCar| car.motion.position.x.abs().max(car.motion.position.y.abs());
        let candidates = cars.iter().enumerate().filter(|(_, car)| range(car) < RANGE && car.can_pull_up());
        let (car, _) = candidates.min_by_key(|(_, car)| (car.body.kind != Kind::Police, range(car)))?;
        Some(Self { car, ticks_left: DURATION_TICKS })
    }
}
