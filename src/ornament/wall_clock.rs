//! The time of day, kept by counting the caller's microseconds.

use crate::options::Clock;

const DAY_SECONDS: u64 = 86_400;
const DAY_MICROS: u64 = DAY_SECONDS * 1_000_000;

/// A clock that has been set.
#[derive(Clone, Copy, Debug)]
pub struct WallClock {
    /// Since midnight.
    set_to_micros: u64,
    /// Since it was set, before any trim.
    elapsed_micros: u64,
}

impl WallClock {
    pub fn set_to(micros_since_midnight: u64) -> Self {
        Self { set_to_micros: micros_since_midnight % DAY_MICROS, elapsed_micros: 0 }
    }

    pub fn advance(&mut self, micros: u64) {
        self.elapsed_micros = self.elapsed_micros.saturating_add(micros);
    }

    /// Since midnight, gaining `trim` seconds a day. A new trim thus also corrects the drift since it was set.
    pub fn micros(&self, trim: i8) -> u64 {
        let gained = (self.elapsed_micros / DAY_SECONDS) as i64 * i64::from(trim);
        (self.set_to_micros + self.elapsed_micros.saturating_add_signed(gained) % DAY_MICROS) % DAY_MICROS
    }

    pub fn read(&self, trim: i8) -> Clock {
        Clock::from_millis(self.micros(trim) / 1000)
    }
}

/// How far apart two times of day are, the shorter way round, in milliseconds.
pub fn millis_between(a: Clock, b: Clock) -> u32 {
    let apart = a.millis().abs_diff(b.millis());
    apart.min((DAY_MICROS / 1000) as u32 - apart)
}

/// The time of day `micros` before `clock`.
pub fn before(clock: Clock, micros: u64) -> Clock {
    Clock::from_millis(u64::from(clock.millis()) + (DAY_MICROS - micros % DAY_MICROS) / 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trim_cancels_a_crystals_drift_for_a_year() {
        let mut clock = WallClock::set_to(DAY_MICROS - 1_000_000);
        // Three seconds a day fast.
        (0..365).for_each(|_| clock.advance(DAY_MICROS + 3_000_000));
        assert_eq!(clock.read(0).to_string(), "00:18");
        assert!(millis_between(clock.read(-3), Clock::from_millis(86_399_000)) < 100);
    }
}
