//! Daylight and showers, as functions of the time.

use crate::math::{Fixed, Fraction, Time, hash, noise, ramp, smoothstep};
use crate::options::{Options, TimeOfDay, Weather};

/// Seconds from one dusk to the next. Four fifths of it is night.
const DAY_SECONDS: u64 = 3600;
/// Just after sunset, with the lamps almost fully on.
const DUSK: Fraction = fx!(0.64);

/// The sky and the weather at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Climate {
    /// From 0 by day to 1 at night.
    pub darkness: Fraction,
    /// How hard it is raining.
    pub rain: Fraction,
    /// How wet the road is. It dries some minutes after the rain stops.
    pub wet: Fraction,
}

impl Climate {
    pub fn at(time: Time, options: &Options) -> Self {
        let darkness = match options.time {
            TimeOfDay::Auto | TimeOfDay::Clock => darkness(options.seed, time),
            TimeOfDay::Dark => darkness(options.seed, time).max(DUSK),
            TimeOfDay::Night => Fraction::ONE,
            TimeOfDay::Dusk => DUSK,
            TimeOfDay::Day => Fraction::ZERO,
        };
        let (rain, wet) = match options.weather {
            Weather::Dry | Weather::Fog | Weather::Snow => (Fraction::ZERO, Fraction::ZERO),
            Weather::Rain | Weather::Storm => (fx!(0.7) + noise(options.seed, time.to_bits() >> 5) / 4, Fraction::ONE),
            Weather::Auto => {
                // A new value every four minutes or so.
                let cloud = |ago: u64| noise(options.seed ^ 0x33, (time.to_bits() >> 8).wrapping_sub(ago << 8));
                let soaked = [0, 50, 100].map(cloud).into_iter().fold(Fraction::ZERO, Ord::max);
                (ramp(cloud(0), fx!(0.68), fx!(0.92)), smoothstep(ramp(soaked, fx!(0.69), fx!(0.8))))
            }
        };
        Self { darkness, rain, wet }
    }
}

/// A journey starts with 20 to 40 minutes of night ahead of it.
fn darkness(seed: u32, time: Time) -> Fraction {
    let head_start = u64::from(480 + hash(seed, 0x44) % 1200) << 16;
    let second = Fixed::from_bits(((time.to_bits() + head_start) % (DAY_SECONDS << 16)) as i32);
    ramp(second, fx!(3120), fx!(2880)).max(ramp(second, fx!(3240), fx!(3600)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn left_alone_it_is_mostly_a_dry_night_and_changes_slowly() {
        let options = Options { seed: 9, ..Options::new() };
        let day: Vec<_> = (0..86_400).map(|second| Climate::at(Time::from_ticks(second * 32), &options)).collect();
        let share = |is: fn(&Climate) -> bool| day.iter().filter(|climate| is(climate)).count() as f64 / 86_400.0;
        assert!((0.75..0.85).contains(&share(|climate| climate.darkness == 1)));
        assert!((0.02..0.06).contains(&share(|climate| climate.darkness == 0)));
        assert!((0.15..0.35).contains(&share(|climate| climate.rain > 0)));
        for pair in day.windows(2) {
            assert!(pair[0].darkness.dist(pair[1].darkness) < 0.005 && pair[0].rain.dist(pair[1].rain) < 0.03);
            assert!(pair[0].wet.dist(pair[1].wet) < 0.08 && (pair[0].rain < 0.6 || pair[0].wet == 1));
        }
    }
}
