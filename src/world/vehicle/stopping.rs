//! Keeping a safe distance, coming to a stop, and staying there.

use crate::math::units::{Metres, MetresPerSecond, MetresPerSecond2};
use crate::world::vehicle::idm::Idm;

/// What a driver in a street does from rest, with nothing ahead.
pub const BRISK: MetresPerSecond2 = mps2!(2.4);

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

/// How the drivers on one kind of road come to rest.
pub struct Stopping {
    /// A driver holds off braking until this much is needed.
    gentle: MetresPerSecond2,
    /// Below this speed a driver stops rather than inches on, braking by `firm`.
    crawl: MetresPerSecond,
    firm: MetresPerSecond2,
}

/// In a street, the acceleration that is worth moving off for.
pub const WORTHWHILE: MetresPerSecond2 = mps2!(0.6);

impl Stopping {
    pub const STREET: Self = Self { gentle: mps2!(2.5), crawl: mps!(0.3), firm: mps2!(1) };
    pub const MOTORWAY: Self = Self { gentle: mps2!(2), crawl: mps!(1), firm: mps2!(0.8) };

    /// The most acceleration that still leaves a comfortable stop just short of `distance`.
    #[inline]
    pub fn within(&self, speed: MetresPerSecond, distance: Metres) -> MetresPerSecond2 {
        // More than any tyre can do, and little enough not to overflow.
        let needed = braking_needed(speed, distance).min(mps2!(1000));
        if distance < metres!(1.5) && speed < mps!(1) {
            -needed.max(mps2!(1))
        } else {
            // Eases from accelerating to braking, and then holds the braking that is needed.
            ((self.gentle - needed) * 4).max(-needed)
        }
    }

    /// Following alone would inch towards a queue for ever. A crawling driver stops instead, and waits
    /// until the gap allows a `worthwhile` acceleration.
    #[inline]
    pub fn without_creeping(
        &self,
        speed: MetresPerSecond,
        acceleration: MetresPerSecond2,
        worthwhile: MetresPerSecond2,
    ) -> MetresPerSecond2 {
        if speed < self.crawl && acceleration < worthwhile { acceleration.min(-self.firm) } else { acceleration }
    }
}
