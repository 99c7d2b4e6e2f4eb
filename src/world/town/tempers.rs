//! Who drives badly. Speeders and drunks are only for show: crashes come by the clock, so that they are as rare in a
//! large town as in a small one. When one is due, a single driver turns careless until it happens.

use super::car::{Car, TownTemper};
use crate::math::{TICKS_PER_SECOND, Time, hash};
use crate::options::Options;

/// From one crash to the next, times [`Options::reckless_percent`]. The usual 4% gives one in 24 minutes.
const INTERVAL_SECONDS: u32 = 4 * 24 * 60;
/// A careless driver who has hit nobody for this long hands over to another.
const CARELESS_SECONDS: u32 = 40;

#[derive(Clone, Copy, Debug)]
pub struct Tempers {
    pub is_crash_due: bool,
}

impl Tempers {
    pub const CALM: Self = Self { is_crash_due: false };

    /// Call it once a second. The first car is the police's, and is always sober. So is the rider, and during a ride
    /// no crash is ever due.
    pub fn deal(&mut self, cars: &mut [Car], is_ride: bool, options: &Options, time: Time) {
        let (percent, second) =
            (u32::from(options.reckless_unless_calm()), (time.ticks() / u64::from(TICKS_PER_SECOND)) as u32);
        self.is_crash_due = INTERVAL_SECONDS.checked_div(percent).is_some_and(|interval| {
            // The first comes between an eighth and a half of the way through its interval.
            let offset = interval / 8 + hash(options.seed, 0xc7a5) % (interval * 3 / 8);
            !is_ride && (self.is_crash_due || second % interval == offset)
        });
        let others = cars.get_mut(1..).unwrap_or_default();
        let careless = hash(options.seed, second / CARELESS_SECONDS) as usize % others.len().max(1);
        for (index, car) in others.iter_mut().enumerate() {
            let luck = hash(options.seed, car.id);
            car.temper = match luck >> 31 {
                _ if is_ride && car.is_rider => TownTemper::Sober,
                _ if self.is_crash_due && index == careless => TownTemper::Careless,
                _ if ((luck & 0xffff) * 100) >> 16 >= percent => TownTemper::Sober,
                0 => TownTemper::Speeder,
                _ => TownTemper::Drunk,
            };
        }
    }
}
