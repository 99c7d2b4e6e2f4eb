//! Keeping a safe distance, coming to a stop, and staying there.

use crate::math::units::{Metres, MetresPerSecond, MetresPerSecond2};
use crate::world::vehicle::idm::Idm;

/// What a driver in a street does from rest, with nothing ahead.
pub const BRISK: MetresPerSecond2 = mps2!(2.4);

/// In a street, the speed that counts as a crawl and the acceleration that is worth moving off for.
pub const CRAWL: MetresPerSecond = mps!(0.3);
pub const WORTHWHILE: MetresPerSecond2 = mps2!(0.6);

/// The most acceleration that a leader allows, for a `driver` whose `a` is [`BRISK`].
#[inline]
pub fn follow(driver: &Idm, speed: MetresPerSecond, gap: Metres, leader: MetresPerSecond) -> MetresPerSecond2 {
    BRISK - driver.pressure(speed, gap, leader)
}

/// The steady braking that stops half a metre short of `distance`.
#[inline]
pub fn braking_needed(speed: MetresPerSecond, distance: Metres) -> MetresPerSecond2 {
    speed.squared() / ((distance - metres!(0.5)) * 2).max(metres!(0.25))
}

/// The most acceleration that still leaves a comfortable stop just short of `distance`.
#[inline]
pub fn stop_within(speed: MetresPerSecond, distance: Metres) -> MetresPerSecond2 {
    let needed = braking_needed(speed, distance);
    if distance < metres!(1.5) && speed < mps!(1) {
        -needed.max(mps2!(1))
    } else {
        // Eases from accelerating to braking, and then holds the braking that is needed.
        (mps2!(10) - needed * 4).max(-needed)
    }
}

/// Following alone would inch towards a queue for ever. Below a `crawl`, a driver stops instead, and waits
/// until the gap allows a `worthwhile` acceleration.
#[inline]
pub fn without_creeping(
    speed: MetresPerSecond,
    acceleration: MetresPerSecond2,
    crawl: MetresPerSecond,
    worthwhile: MetresPerSecond2,
) -> MetresPerSecond2 {
    if speed < crawl && acceleration < worthwhile { acceleration.min(mps2!(-1)) } else { acceleration }
}
