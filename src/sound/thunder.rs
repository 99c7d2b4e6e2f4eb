//! Thunder: a crack if the lightning was near, and then a roll.

use super::oscillator::{Blocks, Decay, share_of};
use crate::math::units::Seconds;
use crate::math::{noise, ramp};
use crate::world::climate::Strike;

/// The levels of thunder's two parts.
#[derive(Clone, Copy, Debug)]
pub struct Peal {
    pub rumble: i32,
    pub crack: i32,
}

#[derive(Clone, Debug)]
pub struct Thunder {
    /// The [`Strike::bits`] of the last lightning to be heard.
    heard: u32,
    /// In 256ths.
    rumble: i32,
    crack: i32,
    /// Counts blocks, to make it roll.
    age: u32,
}

impl Thunder {
    pub const SILENT: Self = Self { heard: 0, rumble: 0, crack: 0, age: 0 };

    /// Starts to peal if the sound of `strike` has just arrived.
    pub fn cue(&mut self, strike: Strike) {
        if strike.bits != self.heard && (Seconds::ZERO..seconds!(0.5)).contains(&strike.thunder_age()) {
            let nearness = ramp(strike.distance, metres!(1500), metres!(350));
            self.heard = strike.bits;
            self.rumble = (3_500 + share_of(2_500, nearness)) << 8;
            self.crack = share_of(2_500, nearness * nearness) << 8;
        }
    }

    pub fn advance(&mut self, elapsed: Blocks) -> Peal {
        if self.rumble == 0 {
            return Peal { rumble: 0, crack: 0 };
        }
        self.age = self.age.wrapping_add(elapsed.0);
        for _ in 0..elapsed.0 {
            self.rumble = const { Decay::over_millis(1_900) }.apply(self.rumble);
            self.crack = const { Decay::over_millis(260) }.apply(self.crack);
        }
        // It rolls: about five swells a second.
        let swell = fx!(0.35) + noise(0, u64::from(self.age) << 10) * 3 / 4;
        Peal { rumble: share_of(self.rumble >> 8, swell), crack: self.crack >> 8 }
    }
}
