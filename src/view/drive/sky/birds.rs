//! A skein of geese, which crosses now and then while it is light.

use super::{Drive, Panorama};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash, ramp};

/// One crosses in every 2⁷ seconds.
const FLIGHT_DOUBLINGS: u32 = 7;

impl Drive<'_, '_> {
    #[inline(never)]
    pub(super) fn birds(&mut self, panorama: &Panorama) {
        let seen = ramp(self.moment.climate.darkness, fx!(0.8), fx!(0.7)) * self.fairness();
        if seen == Fraction::ZERO {
            return;
        }
        let (time, unit) = (self.moment.time, self.optics.unit);
        let progress = (time.to_bits() >> FLIGHT_DOUBLINGS) + u64::from(hash(self.moment.options.seed, 0xb1));
        let flight = hash(self.moment.options.seed, (progress >> 16) as u32);
        let way = (flight & 2) as i32 - 1;
        let across = (Fraction::from_bits(progress as i32 & 0xffff) - fx!(0.5)) * 4;
        let leader = Vec2::new(across * way, fx!(0.14) + Fraction::from_hash(flight) / 6 + across / 24);
        let ink = self.atmosphere.tarmac.times(fx!(0.5));
        for bird in 0..5 + (flight >> 4 & 7) as i32 {
            let (rank, bits) = ((bird + 1) / 2, hash(flight, bird as u32));
            let arm = if bird % 2 == 0 {
                Vec2::new(fx!(-0.021) * way, fx!(0.007))
            } else {
                Vec2::new(fx!(-0.026) * way, fx!(-0.005))
            };
            let body = panorama.at(leader + arm * (Fixed::from_int(rank) + Fraction::from_hash(bits) / 2));
            let lift = unit * ((time.phase(hertz!(2.4)) + Turns(bits)).sin() * fx!(1.1) + fx!(0.5));
            for side in [-2, 2] {
                self.sketch.line(body, body + Vec2::new(unit * side, -lift), unit * fx!(0.7), ink, seen * fx!(0.8));
            }
        }
    }
}
