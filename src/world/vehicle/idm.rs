//! Following the vehicle ahead: the Intelligent Driver Model of Treiber, Hennecke and Helbing.
//!
//! The acceleration is an [`Idm::urge`] towards the wanted speed, less an [`Idm::pressure`] from
//! the vehicle ahead. They are kept apart because comparing two lanes needs only the second.

use crate::math::Fixed;
use crate::math::units::{InverseAcceleration, Metres, MetresPerSecond, MetresPerSecond2, Seconds};

/// The gap left in a standing queue.
pub const STANDING_GAP: Metres = metres!(2);
/// All that tyres can do.
pub const HARDEST_BRAKING: MetresPerSecond2 = mps2!(9);

/// One driver's parameters in one vehicle.
#[derive(Clone, Copy, Debug)]
pub struct Idm {
    /// `a`: the acceleration from rest.
    power: MetresPerSecond2,
    /// `1 / (2√(ab))`, worked out by the compiler.
    foresight: InverseAcceleration,
    /// `T`: the time gap kept at speed.
    pub headway: Seconds,
}

impl Idm {
    /// `braking` is `b`, the deceleration that feels comfortable.
    pub const fn new(power: MetresPerSecond2, braking: MetresPerSecond2, headway: Seconds) -> Self {
        let root = (power.to_bits() as u64 * braking.to_bits() as u64).isqrt();
        Self { power, foresight: InverseAcceleration::from_bits(((1 << 31) / root) as i32), headway }
    }

    /// The acceleration on an empty road: `a(1 − (v/v₀)⁴)`.
    pub fn urge(&self, speed: MetresPerSecond, wanted: MetresPerSecond) -> MetresPerSecond2 {
        let share = (speed / wanted).min(fx!(2));
        let squared = share * share;
        self.power * (Fixed::ONE - squared * squared)
    }

    /// What a leader `gap` ahead takes off that: `a(s*/s)²`. A gap of nothing, or less, is safe to pass.
    pub fn pressure(&self, speed: MetresPerSecond, gap: Metres, leader: MetresPerSecond) -> MetresPerSecond2 {
        let seconds = self.headway + (speed - leader) * self.foresight;
        let wanted_gap = STANDING_GAP + speed * seconds.max(Seconds::ZERO);
        let crowding = (wanted_gap / gap.max(Metres::DELTA)).min(fx!(8));
        self.power * (crowding * crowding)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::testing::assert_near;
    use crate::math::units::TICK;

    const BASELINE: Idm = Idm::new(mps2!(1.2), mps2!(2), seconds!(1.5));

    fn acceleration(gap: f64, speed: f64, leader: f64) -> MetresPerSecond2 {
        let [speed, leader] = [speed, leader].map(MetresPerSecond::from_decimal);
        BASELINE.urge(speed, mph!(70)) - BASELINE.pressure(speed, Metres::from_decimal(gap), leader)
    }

    #[test]
    fn accelerations_match() {
        let cases = [
            (30_000.0, 0.0, 0.0, 1.2),
            (30_000.0, 20.0, 20.0, 0.999773),
            (50.0, 25.0, 25.0, -0.037756),
            (30.0, 25.0, 25.0, -1.369170),
            (100.0, 30.0, 20.0, -2.295913),
            (20.0, 20.0, 30.0, 0.987773),
            (60.0, 13.4112, 0.0, -0.982703),
            (2.0, 0.0, 0.0, 0.0),
        ];
        for (gap, speed, leader, expected) in cases {
            assert_near(acceleration(gap, speed, leader), expected, 1e-3);
        }
    }

    #[test]
    fn equilibrium_gaps_match() {
        for (speed, gap) in [(0.0, 2.0), (5.0, 9.503), (10.0, 17.089), (20.0, 35.058), (25.0, 51.310), (30.0, 119.268)]
        {
            assert!(
                acceleration(gap * 0.998, speed, speed) < mps2!(0)
                    && acceleration(gap * 1.002, speed, speed) > mps2!(0)
            );
        }
    }

    /// 22 cars of 4.5 m on 230 m, with the textbook town parameters, and one of them a metre out of place.
    #[test]
    fn sugiyamas_ring_forms_a_jam_that_moves_upstream() {
        const CARS: usize = 22;
        let idm = Idm::new(mps2!(1), mps2!(1.5), seconds!(1));
        let mut places: Vec<_> = (0..CARS as i32).map(|car| metres!(230) * car / CARS as i32).collect();
        places[0] += metres!(1);
        let mut speeds = [mps!(3.94); CARS];
        let (mut jam, mut drift) = (None::<f64>, 0.0);
        for tick in 0..900 * 32 {
            let accelerations: [MetresPerSecond2; CARS] = core::array::from_fn(|car| {
                let leader = (car + 1) % CARS;
                let gap = (places[leader] - places[car]).rem_euclid(metres!(230)) - metres!(4.5);
                assert!(gap > metres!(1));
                idm.urge(speeds[car], mps!(15)) - idm.pressure(speeds[car], gap, speeds[leader])
            });
            for car in 0..CARS {
                speeds[car] = (speeds[car] + accelerations[car] * TICK).max(mps!(0));
                places[car] = (places[car] + speeds[car] * TICK) % metres!(230);
            }
            if tick >= 800 * 32 {
                let slowest = (0..CARS).min_by_key(|&car| speeds[car]).unwrap();
                assert!(speeds[slowest] < mps!(0.3));
                let place = places[slowest].to_f64();
                drift += jam.replace(place).map_or(0.0, |last| (place - last + 115.0).rem_euclid(230.0) - 115.0);
            }
        }
        assert!((-17.0..-12.0).contains(&(drift / 100.0 * 3.6)), "{drift} m in 100 s");
    }
}
