//! Traffic signals, which are a function of place and time.
//!
//! Half a cycle is about the time that a block takes to drive from rest, and neighbours are half a
//! cycle apart. So a platoon meets a wave of greens in any of the four directions.

use super::plan::{Compass, Junction};
use crate::math::{TICKS_PER_SECOND, Time, hash};

/// Any shorter, and too much of it is lost to stopping and starting for a rush hour to flow.
const CYCLE: u32 = 32 * TICKS_PER_SECOND;
const GREEN: u32 = 53 * TICKS_PER_SECOND / 4;
const AMBER: u32 = 5 * TICKS_PER_SECOND / 2;

/// What a signal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Green,
    Amber,
    Red,
}

/// Every signal in the city at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Signals {
    seed: u32,
    tick: u32,
}

impl Signals {
    pub fn at(seed: u32, time: Time) -> Self {
        Self { seed, tick: (time.ticks() % u64::from(CYCLE)) as u32 }
    }

    /// What faces traffic going `towards`.
    pub fn aspect(self, junction: Junction, towards: Compass) -> Aspect {
        // Up to four seconds out of step, so that the whole city does not change at once.
        let slack = hash(self.seed, junction.row << 16 | junction.column) >> 25;
        let half = (junction.column + junction.row + towards as u32) % 2 * (CYCLE / 2);
        match (self.tick + slack + half) % CYCLE {
            tick if tick < GREEN => Aspect::Green,
            tick if tick < GREEN + AMBER => Aspect::Amber,
            _ => Aspect::Red,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crossing_streets_take_turns() {
        let junction = Junction { column: 3, row: 8 };
        let mut greens = [0; 2];
        for tick in 0..u64::from(CYCLE) {
            let signals = Signals::at(5, Time::from_ticks(tick));
            let [east, north, west, south] = Compass::ALL.map(|towards| signals.aspect(junction, towards));
            assert_eq!((east, north), (west, south));
            assert!(east == Aspect::Red || north == Aspect::Red);
            greens[0] += u32::from(east == Aspect::Green);
            greens[1] += u32::from(north == Aspect::Green);
        }
        assert_eq!(greens, [GREEN; 2]);
    }
}
