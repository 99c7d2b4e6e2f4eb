//! The motorway of James Stanley's Nightdrive (2022): steady lanes of cars on rolling hills.

use super::lamps::Switches;
use super::sample::Sample;
use super::section::lane_centre;
use super::vehicle::{Body, Kind};
use crate::math::units::{Metre, Metres, MetresPerSecond, Seconds, TICK};
use crate::math::{Dice, Odometer, Time, Turns, Vec2};
use crate::memory::{Memory, Pool};
use crate::options::Options;

const USUAL_CARS: u32 = 400;
const MOST_CARS: u32 = 1200;
const SPACING: Metres = metres!(25);
const LANE_SPEEDS: [MetresPerSecond; 3] = [mph!(40), mph!(70), mph!(100)];
pub const VIEWER_SPEED: MetresPerSecond = LANE_SPEEDS[1];

/// The road's height: `10·sin(y/1000) + 5·cos(y/527) + 2·sin(y/219)`, from phases that wrap.
pub fn hill(place: Odometer) -> Metres {
    let [long, middle, short] = [683_565, 1_297_088, 3_121_303].map(|per_metre| place.phase(Turns(per_metre)));
    metres!(10) * long.sin() + metres!(5) * middle.cos() + metres!(2) * short.sin()
}

/// A car that never changes lane or speed.
#[derive(Clone, Copy, Debug)]
pub struct ClassicCar {
    id: u32,
    /// Ahead of the viewer.
    y: Metres,
    /// 1 (left) to 3, negative for oncoming traffic.
    lane: i8,
    /// Its lamps' size, position and colour come from these bits.
    pub body: Body,
}

impl ClassicCar {
    pub fn is_oncoming(&self) -> bool {
        self.lane < 0
    }

    fn speed(&self) -> MetresPerSecond {
        LANE_SPEEDS[usize::from(self.lane.unsigned_abs() - 1)]
    }

    /// How fast it draws away from the viewer.
    pub fn parting_speed(&self) -> MetresPerSecond {
        self.speed() * i32::from(self.lane.signum()) - VIEWER_SPEED
    }

    /// Where it was `lag` ago, right of and ahead of the viewer.
    pub fn place(&self, lag: Seconds) -> Vec2<Metre> {
        let x = lane_centre(self.lane.unsigned_abs()) * i32::from(self.lane.signum()) - lane_centre(2);
        Vec2::new(x, self.y - self.parting_speed() * lag)
    }
}

/// All the cars, on a loop that starts at the viewer.
pub struct Classic<M: Memory> {
    cars: M::Vehicles<ClassicCar>,
    /// 10 km, unless the pool is small.
    length: Metres,
}

impl<M: Memory> Classic<M> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self { cars: Pool::empty(), length: Metres::ZERO }
    }

    pub fn start(&mut self, options: &Options) {
        let mut dice = Dice::new(options.seed, u32::from_be_bytes(*b"clas"));
        self.cars.shorten(0);
        for id in 0..options.vehicles.unwrap_or(USUAL_CARS).min(MOST_CARS) {
            let lane = [1, 2, 3, -1, -2, -3][dice.below(6) as usize];
            let y = SPACING * id as i32 + SPACING * 3 / 4;
            if !self.cars.add(ClassicCar { id, y, lane, body: Body::random(Kind::Car, &mut dice) }) {
                break;
            }
        }
        self.length = SPACING * self.cars.len() as i32;
    }

    pub fn tick(&mut self) {
        let (length, count) = (self.length, self.cars.len() as u32);
        for car in self.cars.iter_mut() {
            car.y += car.parting_speed() * TICK;
            if !(Metres::ZERO..length).contains(&car.y) {
                car.y += if car.y < Metres::ZERO { length } else { -length };
                car.id = car.id.wrapping_add(count);
            }
        }
    }

    pub fn cars(&self) -> &[ClassicCar] {
        &self.cars
    }

    pub fn length(&self) -> Metres {
        self.length
    }

    pub fn samples(&self, visit: &mut dyn FnMut(Sample)) {
        for car in self.cars() {
            let heading = if car.is_oncoming() { -Turns::QUARTER } else { Turns::QUARTER };
            let sample = Sample::of(car.id, car.body, Switches::NONE, car.place(Seconds::ZERO), heading, car.speed());
            visit(Sample { lane: Some(car.lane), ..sample });
        }
    }
}

/// Where the viewer has got to.
pub fn travelled(time: Time) -> Odometer {
    Odometer::after(time, VIEWER_SPEED)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::TICKS_PER_SECOND;
    use crate::math::testing::assert_near;
    use crate::memory::Static;

    #[test]
    fn hills_match_the_reference_values() {
        let places = [0, 100, 500, 1000, 2500, 5000, 10_000, 100_000];
        for (y, height) in places.into_iter().zip([5.0, 6.7904, 9.2214, 4.8313, 4.3157, -16.0685, 1.5084, -5.2972]) {
            assert_near(hill(Odometer::from_metres(y)), height, 0.002);
        }
    }

    #[test]
    fn cars_stay_within_ten_kilometres_and_come_back_with_new_ids() {
        let mut road = Classic::<Static>::empty();
        road.start(&Options::new());
        assert_eq!((road.cars().len(), road.length()), (400, metres!(10_000)));
        for _ in 0..800 * TICKS_PER_SECOND {
            road.tick();
            assert!(road.cars().iter().all(|car| (Metres::ZERO..metres!(10_000)).contains(&car.y)));
        }
        assert!(road.cars().iter().all(|car| (car.id < 400) == (car.lane == 2)));
    }
}
