//! Keeping a safe distance, at town speeds.

use crate::math::{Fixed, Metres, MetresPerSecond, MetresPerSecond2, mul};

/// The interaction term of the Intelligent Driver Model, with a headway of 0.75 s.
#[inline]
pub fn follow(speed: MetresPerSecond, gap: Metres, leader_speed: MetresPerSecond) -> MetresPerSecond2 {
    let wanted_gap =
        fx!(2) + mul(speed, fx!(0.75) + mul(speed - leader_speed, fx!(0.18))).clamp(Fixed::ZERO, fx!(1000));
    let crowding = Fixed::from_bits(((wanted_gap.to_bits() << 4) / (gap.to_bits() >> 8).max(1)).min(4 << 12) << 4);
    fx!(2.4) - mul(mul(crowding, crowding), fx!(2.4))
}

/// The most acceleration that still leaves a comfortable stop just short of `distance`.
#[inline]
pub fn stop_within(speed: MetresPerSecond, distance: Metres) -> MetresPerSecond2 {
    let needed = Fixed::from_bits((mul(speed, speed).to_bits() / ((distance - fx!(0.5)).to_bits() >> 7).max(16)) << 8);
    if distance < fx!(1.5) && speed < fx!(1) {
        -needed.max(fx!(1))
    } else {
        // Eases from accelerating to braking, and then holds the braking that is needed.
        (fx!(10) - needed * 4).max(-needed)
    }
}
