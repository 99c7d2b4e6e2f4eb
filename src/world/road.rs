//! The motorway itself: where it bends and climbs, where it is lit, and what stands beside it.
//! All of it is a function of the seed and the distance, so any place can be reached at once.

use crate::math::{Fixed, Metres, Odometer, Turns, hash, mul};

/// Lighting columns stand this far apart, and everything else is placed by their numbers.
pub const COLUMN_SPACING: Metres = fx!(42);
/// A lit stretch and the dark one after it, in columns: 5.4 km.
const CYCLE: u32 = 128;
/// Something stands at most once in this many columns.
const LANDMARK_EVERY: u32 = 8;

/// One sine wave of the road's direction.
#[derive(Clone, Copy, Debug)]
struct Wave {
    per_metre: Turns,
    offset: Turns,
    radians: Fixed,
}

impl Wave {
    /// The seed stretches it by up to a quarter, so that the waves never line up the same way twice.
    fn new(bits: u32, metres: u32, radians: Fixed) -> Self {
        let per_metre = u32::MAX / metres;
        Self { per_metre: Turns(per_metre - (per_metre >> 10) * (bits & 255)), offset: Turns(bits), radians }
    }
}

/// What a stretch is lit by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lantern {
    Sodium,
    Led,
}

/// Something that stands halfway between two columns. The numbers choose what it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    Bridge,
    Gantry(u8),
    Sign(u8),
}

/// One seed's road.
#[derive(Clone, Debug)]
pub struct Road {
    seed: u32,
    bends: [Wave; 3],
    hills: [Wave; 3],
}

impl Road {
    /// The tightest bend has a radius of about 900 m, and the steepest hill is 1 in 20.
    pub fn new(seed: u32) -> Self {
        let wave = |number, metres, radians| Wave::new(hash(seed, number), metres, radians);
        Self {
            seed,
            bends: [wave(1, 11_000, fx!(0.42)), wave(2, 4_300, fx!(0.32)), wave(3, 1_900, fx!(0.12))],
            hills: [wave(4, 6_100, fx!(0.016)), wave(5, 2_900, fx!(0.022)), wave(6, 1_300, fx!(0.012))],
        }
    }

    /// The road as it runs on from `place`.
    pub fn from(&self, place: Odometer) -> Course {
        let start = |wave: Wave| Wave { offset: wave.offset + place.phase(wave.per_metre), ..wave };
        Course { bends: self.bends.map(start), hills: self.hills.map(start) }
    }

    /// The lanterns on column `number`, if there is one. A journey starts in a lit stretch.
    pub fn lantern(&self, number: u32) -> Option<Lantern> {
        let number = number.wrapping_add(8 + self.seed % 16);
        let bits = hash(self.seed ^ 0x11, number / CYCLE);
        (number % CYCLE < 64 + (bits >> 8) % 32).then_some(if bits % 8 < 5 { Lantern::Sodium } else { Lantern::Led })
    }

    /// What stands after column `number`.
    pub fn landmark(&self, number: u32) -> Option<Landmark> {
        if number % LANDMARK_EVERY != LANDMARK_EVERY / 2 {
            return None;
        }
        let [kind, wording, ..] = hash(self.seed ^ 0x22, number).to_le_bytes();
        match kind {
            ..44 => Some(Landmark::Bridge),
            44..100 => Some(Landmark::Gantry(wording)),
            100..164 => Some(Landmark::Sign(wording)),
            _ => None,
        }
    }
}

/// The road ahead of one place.
#[derive(Clone, Debug)]
pub struct Course {
    bends: [Wave; 3],
    hills: [Wave; 3],
}

impl Course {
    /// The direction `ahead`, in radians clockwise of the road's mean.
    pub fn bearing(&self, ahead: Metres) -> Fixed {
        Self::sum(&self.bends, ahead)
    }

    /// Metres climbed per metre.
    pub fn gradient(&self, ahead: Metres) -> Fixed {
        Self::sum(&self.hills, ahead)
    }

    fn sum(waves: &[Wave; 3], ahead: Metres) -> Fixed {
        let quarter_metres = (ahead.to_bits() >> 14) as u32;
        let phase = |wave: &Wave| wave.offset + Turns((wave.per_metre.0 / 4).wrapping_mul(quarter_metres));
        waves.iter().map(|wave| mul(phase(wave).sin(), wave.radians)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_road_keeps_to_motorway_limits_and_is_its_own() {
        let place = Odometer::from_metres(9_000_000_000);
        for seed in 0..50 {
            let course = Road::new(seed).from(place);
            for ahead in (0..30_000).step_by(50).map(Metres::from_num) {
                assert!(course.bearing(ahead).dist(course.bearing(ahead + fx!(50))) < 50.0 / 880.0);
                assert!(course.gradient(ahead).abs() < 0.051);
            }
            assert_ne!(course.bearing(fx!(0)), Road::new(seed + 1).from(place).bearing(fx!(0)));
            let later = Road::new(seed).from(place.plus(fx!(700)));
            assert!(later.bearing(fx!(0)).dist(course.bearing(fx!(700))) < 2e-4);
        }
    }

    #[test]
    fn long_lit_stretches_of_both_kinds_alternate_with_dark_ones() {
        let road = Road::new(3);
        let lanterns: Vec<_> = (0..5000).map(|number| road.lantern(number)).collect();
        let stretches: Vec<_> = lanterns.chunk_by(PartialEq::eq).collect();
        assert!(stretches[..stretches.len() - 1].iter().all(|stretch| stretch.len() >= 32));
        assert!([None, Some(Lantern::Led), Some(Lantern::Sodium)].iter().all(|kind| lanterns.contains(kind)));
    }
}
