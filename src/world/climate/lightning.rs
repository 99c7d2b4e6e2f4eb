//! When and where lightning strikes.

use super::curve;
use crate::math::units::{Metres, Seconds};
use crate::math::{Fixed, Fraction, Time, hash, lerp, ramp};

/// Every slot of 2⁴ seconds has one strike, early enough for its thunder to arrive before the next.
const SLOT_DOUBLINGS: u32 = 4;

/// A stroke and its return. Guidance on photosensitivity (WCAG 2.3.1) allows three flashes in a second.
static FLASH: [(Seconds, Fixed); 7] = [
    (seconds!(0), fx!(0)),
    (seconds!(0.03), fx!(1)),
    (seconds!(0.08), fx!(0.9)),
    (seconds!(0.17), fx!(0.25)),
    (seconds!(0.22), fx!(0.8)),
    (seconds!(0.36), fx!(0.22)),
    (seconds!(0.7), fx!(0)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    /// Different for each strike. They choose its place and its shape.
    pub bits: u32,
    /// How long ago it struck.
    pub age: Seconds,
    pub distance: Metres,
}

impl Strike {
    pub(super) fn latest(time: Time, seed: u32) -> Self {
        let slot = (time.to_bits() >> (SLOT_DOUBLINGS + 16)) as u32;
        let second = Seconds::from_bits(time.to_bits() as i32 & ((1 << (SLOT_DOUBLINGS + 16)) - 1));
        let of = |slot: u32, second: Seconds| {
            let bits = hash(seed ^ 0x37, slot);
            let share = |shift: u32| Fraction::from_bits((bits >> shift & 0xff00) as i32);
            let distance = lerp(metres!(350), metres!(1500), share(8));
            Self { bits, age: second - lerp(seconds!(1), seconds!(9), share(0)), distance }
        };
        let strike = of(slot, second);
        if strike.age >= Seconds::ZERO {
            return strike;
        }
        of(slot.wrapping_sub(1), second + Seconds::from_int(1 << SLOT_DOUBLINGS))
    }

    /// How long ago its thunder reached us: negative while it is on its way.
    pub fn thunder_age(&self) -> Seconds {
        self.age - self.distance / mps!(340)
    }

    pub(super) fn flash(&self) -> Fraction {
        curve(&FLASH, self.age) * ramp(self.distance, metres!(3200), metres!(400))
    }
}
