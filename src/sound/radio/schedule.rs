//! When each piece is on. Starts are evenly spaced and then jittered, so any moment's piece is found directly.

use crate::math::{TICKS_PER_SECOND, Time, hash};
use crate::sound::oscillator::Blocks;
use crate::sound::{BLOCK, SAMPLE_RATE};

const MEAN_SECONDS: u64 = 190;
const JITTER_SECONDS: u32 = 40;
const TICKS: u64 = TICKS_PER_SECOND as u64;

/// The air time of one piece, and of the pause after it: from 150 to 230 seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Programme {
    /// The journey's.
    pub seed: u32,
    pub number: u64,
    start_second: u64,
    seconds: u32,
}

impl Programme {
    pub fn numbered(seed: u32, number: u64) -> Self {
        let start_of = |number: u64| match number {
            0 => 0,
            _ => number * MEAN_SECONDS + u64::from(hash(seed ^ 0x736c_6f74, number as u32) % (JITTER_SECONDS + 1)),
        };
        let start_second = start_of(number);
        Self { seed, number, start_second, seconds: (start_of(number + 1) - start_second) as u32 }
    }

    /// The slot that is on at `time`.
    pub fn at(seed: u32, time: Time) -> Self {
        let second = time.ticks() / TICKS;
        let slot = Self::numbered(seed, second / MEAN_SECONDS);
        if second < slot.start_second { Self::numbered(seed, slot.number - 1) } else { slot }
    }

    pub fn next(self) -> Self {
        Self::numbered(self.seed, self.number + 1)
    }

    pub fn length(self) -> Blocks {
        Blocks(self.seconds * SAMPLE_RATE / BLOCK as u32)
    }

    /// How far into the slot `time` is, to the tick.
    pub fn elapsed(self, time: Time) -> Blocks {
        let ticks = (time.ticks() - self.start_second * TICKS) as u32;
        Blocks(ticks * SAMPLE_RATE / (TICKS_PER_SECOND * BLOCK as u32))
    }

    /// The inverse of [`Self::elapsed`].
    pub fn time_after(self, elapsed: Blocks) -> Time {
        let ticks = elapsed.0 * BLOCK as u32 * TICKS_PER_SECOND / SAMPLE_RATE;
        Time::from_ticks(self.start_second * TICKS + u64::from(ticks))
    }

    /// Random bits of this slot's own, different for each `purpose`.
    pub fn bits(self, purpose: u32) -> u32 {
        hash(hash(self.seed ^ 0x6d75_7369, self.number as u32), purpose)
    }
}

/// The moment whose place and light set the mood of the piece that is on at `now`: the middle of that piece.
///
/// It turns to the next piece two seconds early, in the pause, because the sound is made ahead of the picture.
pub fn mood_time(seed: u32, now: Time) -> Time {
    let slot = Programme::at(seed, Time::from_ticks(now.ticks() + 2 * TICKS));
    Time::from_ticks((slot.start_second + u64::from(slot.seconds / 2)) * TICKS)
}
