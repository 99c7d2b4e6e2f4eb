//! Seeded chance: a stream for things that happen, and hashes for things that are simply there.

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::{Fraction, Quantity, Unit, lerp, smoothstep};

/// A stream of random choices.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro128PlusPlus);

impl Dice {
    /// Each `stream` of a seed is independent, so that one part of the world cannot disturb another.
    pub fn new(seed: u32, stream: u32) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(u64::from(stream) << 32 | u64::from(seed)))
    }

    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A whole number from 0 up to, but not including, `limit`.
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(limit)) >> 32) as u32
    }

    pub fn fraction(&mut self) -> Fraction {
        Fraction::from_bits((self.bits() >> 16) as i32)
    }

    pub fn between<U: Unit>(&mut self, low: Quantity<U>, high: Quantity<U>) -> Quantity<U> {
        lerp(low, high, self.fraction())
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: Fraction) -> bool {
        self.fraction() < probability
    }
}

/// Well-mixed bits for thing number `index` of a seed. The constants are Chris Wellons's `lowbias32`.
pub const fn hash(seed: u32, index: u32) -> u32 {
    let mut bits = seed.wrapping_mul(0x9e37_79b9).wrapping_add(index) ^ seed.rotate_left(13);
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    bits ^ bits >> 16
}

impl Fraction {
    /// From 0 up to 1, by the low half of a hash.
    pub const fn from_hash(bits: u32) -> Self {
        Self::from_bits((bits & 0xffff) as i32)
    }
}

/// A smooth wander between 0 and 1 that takes a new value at each whole number of `place`, which
/// has 16 fractional bits. It is continuous where the low 48 bits of `place` wrap.
pub fn noise(seed: u32, place: u64) -> Fraction {
    let cell = (place >> 16) as u32;
    let value = |cell: u32| Fraction::from_bits((hash(seed, cell) >> 16) as i32);
    let within = Fraction::from_bits((place & 0xffff) as i32);
    lerp(value(cell), value(cell.wrapping_add(1)), smoothstep(within))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choices_are_even_and_in_range() {
        let mut dice = Dice::new(7, 0);
        let mut counts = [0; 6];
        for _ in 0..60_000 {
            counts[dice.below(6) as usize] += 1;
            assert!((fx!(-2)..fx!(3)).contains(&dice.between(fx!(-2), fx!(3))));
        }
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    }

    #[test]
    fn noise_has_no_steps_even_where_it_wraps() {
        for place in ((1 << 48) - 300_000..(1 << 48) + 300_000).step_by(64) {
            assert!(noise(5, place).dist(noise(5, place + 64)) < fx!(0.002));
        }
    }
}
