//! Traffic signals, which are a function of place and time.
//!
//! Half a cycle is about the time that a block takes to drive from rest, and neighbours are half a
//! cycle apart. So a platoon meets a wave of greens in any of the four directions.

use super::plan::{Compass, Crossroads};
use crate::math::units::{Seconds, TICK};
use crate::math::{TICKS_PER_SECOND, Time, hash};
use crate::world::streets::signals::{Aspect, SignalTiming};

const TIMING: SignalTiming =
    SignalTiming { green_ticks: 53 * TICKS_PER_SECOND / 4, amber_ticks: 5 * TICKS_PER_SECOND / 2 };

/// Every signal in the city at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Signals {
    seed: u32,
    time: Time,
}

impl Signals {
    pub fn at(seed: u32, time: Time) -> Self {
        Self { seed, time }
    }

    /// The same signals, `wait` from now.
    pub fn later(self, wait: Seconds) -> Self {
        Self { time: Time::from_ticks(self.time.ticks() + wait.count_of(TICK) as u64), ..self }
    }

    /// What faces traffic going `towards`.
    pub fn aspect(self, junction: Crossroads, towards: Compass) -> Aspect {
        // Up to four seconds out of step, so that the whole city does not change at once.
        let lead_ticks = hash(self.seed, junction.row << 16 | junction.column) >> 25;
        TIMING.aspect(self.time, lead_ticks, junction.column + junction.row + towards as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::streets::signals::CYCLE_TICKS;

    #[test]
    fn crossing_streets_take_turns() {
        let junction = Crossroads { column: 3, row: 8 };
        let mut greens = [0; 2];
        for tick in 0..u64::from(CYCLE_TICKS) {
            let signals = Signals::at(5, Time::from_ticks(tick));
            let [east, north, west, south] = Compass::ALL.map(|towards| signals.aspect(junction, towards));
            assert_eq!((east, north), (west, south));
            assert!(east == Aspect::Red || north == Aspect::Red);
            greens[0] += u32::from(east == Aspect::Green);
            greens[1] += u32::from(north == Aspect::Green);
        }
        assert_eq!(greens, [TIMING.green_ticks; 2]);
    }
}
