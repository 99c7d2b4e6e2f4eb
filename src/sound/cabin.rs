//! What is heard inside the car: the road, the rain, the wiper and the indicator.

use super::voice::{Noise, Pluck, Tone};
use super::{Block, Cues};
use crate::math::Fraction;

#[derive(Clone, Debug, Default)]
pub struct Cabin {
    noise: Noise,
    /// The same noise through ever duller filters, in sixteenths. Their differences are bands of it.
    filters: [i32; 3],
    /// Of the rain, the wiper and the road, out of 4,096.
    levels: [i32; 3],
    /// What is left of the last drop to hit the glass.
    splash: i32,
    relay: Pluck,
}

impl Cabin {
    /// The indicator's relay ticks as it closes, and tocks as it opens.
    pub fn click(&mut self, lit: bool) {
        self.relay.strike(if lit { 93 } else { 86 }, 1_500, Tone::CLICK);
    }

    pub fn add_to(&mut self, mix: &mut Block, cues: &Cues) {
        let scaled = |share: Fraction, most: i32| (share.to_bits().clamp(0, 80_000) * most) >> 16;
        let wanted = [scaled(cues.rain, 420), scaled(cues.wiper, 1_500), scaled(cues.pace, 3_600)];
        for (level, wanted) in self.levels.iter_mut().zip(wanted) {
            *level += (wanted - *level).clamp(-16, 16);
        }
        let [rain, wiper, road] = self.levels;
        self.splash = if self.noise.next().abs() < rain { rain * 2 } else { self.splash / 2 };
        let rain = rain + self.splash;

        let [mut hiss, mut swish, mut rumble] = self.filters;
        for sample in mix.iter_mut() {
            hiss += ((self.noise.next() << 4) - hiss) >> 1;
            swish += (hiss - swish) >> 3;
            rumble += (swish - rumble + 16) >> 5;
            *sample += ((hiss - swish) * rain + (swish - rumble) * wiper + rumble * road + 0x8000) >> 16;
        }
        self.filters = [hiss, swish, rumble];
        self.relay.add_to(mix);
    }
}
