//! A bolt of lightning. The light that it throws on everything else is the atmosphere's.

use super::{Drive, Panorama};
use crate::math::units::Pixel;
use crate::math::{Fraction, Vec2, hash, lerp, ramp};
use crate::raster::Colour;
use crate::world::climate::Strike;

const STEPS: i32 = 18;

impl Drive<'_, '_> {
    /// Where it leaves the cloud. It is too brief for the view to turn.
    pub(super) fn bolt_top(&self, panorama: &Panorama, strike: &Strike) -> Vec2<Pixel> {
        let across = lerp(fx!(0.12), fx!(0.88), Fraction::from_hash(hash(strike.bits, 0)));
        let height = lerp(fx!(0.2), fx!(0.4), ramp(strike.distance, metres!(1500), metres!(350)));
        Vec2::new(self.sketch.screen().corner().x * across, panorama.ahead.y - panorama.focal * height)
    }

    #[inline(never)]
    pub(super) fn bolt(&mut self, panorama: &Panorama) {
        let climate = &self.moment.climate;
        // One strike in eight stays within the cloud.
        let Some(strike) = climate.strike.filter(|strike| climate.flash > fx!(0.1) && strike.bits >> 29 != 0) else {
            return;
        };
        let top = self.bolt_top(panorama, &strike);
        let stride = (panorama.ahead.y + self.optics.unit * 4 - top.y) / STEPS;
        let strength = ramp(climate.flash, fx!(0.1), fx!(0.4));
        let step = |from: Vec2<Pixel>, number: i32, lean: i32| {
            let jink = Fraction::from_hash(hash(strike.bits, number as u32)) - fx!(0.5);
            from + Vec2::new(stride * (jink * fx!(2.2) + fx!(0.7) * lean), stride)
        };
        let mut at = top;
        for number in 1..=STEPS {
            let next = step(at, number, 0);
            self.channel([at, next], fx!(1.2), strength * (fx!(0.3) * number).min(Fraction::ONE));
            at = next;
            if number % 4 == 3 && number < STEPS - 4 {
                let (mut tip, lean) = (at, if strike.bits >> number & 1 == 0 { 1 } else { -1 });
                for twig in 0..5 {
                    let next = step(tip, number * STEPS + twig, lean);
                    self.channel([tip, next], fx!(0.6), strength * (5 - twig) / 6);
                    tip = next;
                }
            }
        }
    }

    /// A white core in a violet sheath.
    fn channel(&mut self, [from, to]: [Vec2<Pixel>; 2], width: Fraction, strength: Fraction) {
        let width = self.optics.unit.max(pixels!(0.8)) * width;
        self.sketch.line(from, to, width * 3, self.style.ink(Colour::hex(0xd0c8ff), Colour::BLACK), strength / 4);
        self.sketch.line(from, to, width, Colour::WHITE, strength);
    }
}
