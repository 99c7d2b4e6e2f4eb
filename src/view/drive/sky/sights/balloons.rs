//! Hot-air balloons, which rise from behind the hills and drift up out of sight.

use super::{Drive, LONGEST, Show};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Vec2, hash, ramp};
use crate::raster::{Colour, Cutout, Oval, Profile, Tint};

const BALLOONS: i32 = 6;
const CLOTHS: [u32; 8] = [0xe03028, 0xf8c820, 0x2860d0, 0xf0ece0, 0xf07818, 0x20a068, 0xc83088, 0xf8e060];

/// A sphere over a cone.
static ENVELOPE: Cutout = Cutout(table!(|level| {
    let below = level as i32 * 10 - 128;
    let half = if level < 21 { (129 * 129 - below * below).isqrt() * 127 / 129 } else { 101 - (level as i32 - 21) * 8 };
    [127 - half as u8, 128 + half as u8]
}));

impl Drive<'_, '_> {
    pub(super) fn balloons(&mut self, show: &Show) {
        let progress = show.elapsed / LONGEST;
        for number in 0..BALLOONS {
            // The furthest come first.
            let radius = fx!(0.011) + fx!(0.0009) * (number * number);
            let best = show.between(number, fx!(0.08), fx!(0.16)) + radius * 4;
            let climb = if progress < Fixed::ZERO {
                (best + radius + fx!(0.06)) * progress
            } else {
                (progress / 4 + progress.squared()) * fx!(0.8)
            };
            let aside = fx!(0.13) * (number * 5 % BALLOONS - 3) + show.between(number + 10, fx!(0), fx!(0.08));
            let at = show.sky.at(Vec2::new((aside + progress * radius * 14) * show.way(), best + climb));
            self.balloon(at, show.sky.focal * radius, hash(show.seed, number as u32), fx!(0.07) * (BALLOONS - number));
        }
    }

    fn balloon(&mut self, centre: Vec2<Pixel>, radius: Pixels, bits: u32, haziness: Fraction) {
        let at = |x: Fixed, y: Fixed| centre + Vec2::new(x, y) * radius;
        let (light, haze, style) = (self.atmosphere.light, self.atmosphere.haze, self.style);
        let seen = |paint: u32, light: Colour| {
            style.ink(Colour::hex(paint).under(light).lerp(haze, haziness), Colour::hex(paint))
        };
        let sunlit = light + self.atmosphere.sunlight.times(fx!(0.3));
        // Each narrower envelope leaves a pair of gores showing.
        for (gore, half) in [fx!(1), fx!(0.82), fx!(0.54), fx!(0.19)].into_iter().enumerate() {
            let cloth = CLOTHS[(bits as usize + gore % 2 * (1 + (bits >> 8) as usize % 3)) % CLOTHS.len()];
            let colours = [seen(cloth, sunlit), seen(cloth, light.times(fx!(0.55)))];
            self.sketch.silhouette(&ENVELOPE, at(-half, fx!(-1)), at(half, fx!(1.4)), colours, Fraction::ONE);
        }
        self.sketch.block(
            at(fx!(-0.12), fx!(1.6)),
            at(fx!(0.12), fx!(1.82)),
            [seen(0x604020, light); 2],
            Fraction::ONE,
        );
        let burning = ramp(self.moment.time.wander(bits, hertz!(0.4)), fx!(0.5), fx!(0.7)) * self.lamps.level;
        self.sketch.glow(Oval::round(at(fx!(0), fx!(0.4)), radius), Profile::Soft, Tint::Amber, burning * fx!(0.6));
        self.sketch.light(at(fx!(0), fx!(1.48)), radius / 6, Vec2::ZERO, Tint::Gold, burning * 2);
    }
}
