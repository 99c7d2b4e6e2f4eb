//! Following the vehicle ahead: the Intelligent Driver Model of Treiber, Hennecke and Helbing.
//!
//! The acceleration is an [`Idm::urge`] towards the wanted speed, less an [`Idm::pressure`] from
//! the vehicle ahead. They are kept apart because comparing two lanes needs only the second.

use crate::math::{Fixed, Metres, MetresPerSecond, MetresPerSecond2, Seconds, mul, ratio};

/// The gap left in a standing queue.
pub const STANDING_GAP: Metres = fx!(2);
/// All that tyres can do.
pub const HARDEST_BRAKING: MetresPerSecond2 = fx!(9);

/// One driver's parameters in one vehicle.
#[derive(Clone, Copy, Debug)]
pub struct Idm {
    /// `a`: the acceleration from rest.
    power: MetresPerSecond2,
    /// `1 / (2√(ab))`, worked out by the compiler.
    foresight: Fixed,
    /// `T`: the time gap kept at speed.
    pub headway: Seconds,
}

impl Idm {
    /// `braking` is `b`, the deceleration that feels comfortable.
    pub const fn new(power: MetresPerSecond2, braking: MetresPerSecond2, headway: Seconds) -> Self {
        let root = (power.to_bits() as u64 * braking.to_bits() as u64).isqrt();
        Self { power, foresight: Fixed::from_bits(((1 << 31) / root) as i32), headway }
    }

    /// The acceleration on an empty road: `a(1 − (v/v₀)⁴)`.
    pub fn urge(&self, speed: MetresPerSecond, wanted: MetresPerSecond) -> MetresPerSecond2 {
        let share = ratio(speed, wanted).min(fx!(2));
        let squared = mul(share, share);
        mul(self.power, Fixed::ONE - mul(squared, squared))
    }

    /// What a leader `gap` ahead takes off that: `a(s*/s)²`. A gap of nothing, or less, is safe to pass.
    pub fn pressure(&self, speed: MetresPerSecond, gap: Metres, leader: MetresPerSecond) -> MetresPerSecond2 {
        let seconds = self.headway + mul(speed - leader, self.foresight);
        let wanted_gap = STANDING_GAP + mul(speed, seconds.max(Seconds::ZERO));
        let crowding = ratio(wanted_gap, gap.max(Metres::DELTA)).min(fx!(8));
        mul(self.power, mul(crowding, crowding))
    }
}
