//! A minute of fireworks over the next town.

use super::{Drive, Show};
use crate::math::units::{Pixel, Seconds};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash, ramp};
use crate::raster::{Oval, Profile, Tint};

/// Each climbs, and then bursts and burns.
const CLIMB: Seconds = seconds!(1.1);
const BURN: Seconds = seconds!(2.6);
const STARS: i32 = 36;
const TINTS: [Tint; 8] =
    [Tint::Gold, Tint::Red, Tint::Green, Tint::Magenta, Tint::Gold, Tint::Cyan, Tint::Violet, Tint::Amber];
/// Spreads any number of stars evenly.
const GOLDEN_ANGLE: u32 = 0x61c8_8647;

impl Drive<'_, '_> {
    pub(super) fn fireworks(&mut self, show: &Show) {
        let Some(sight) = self.rare_sight else { return };
        for (number, age) in sight.shells() {
            let peak = Vec2::new(
                show.between(number + 100, fx!(-0.3), fx!(0.3)),
                show.between(number + 200, fx!(0.15), fx!(0.28)),
            );
            if (-CLIMB..Seconds::ZERO).contains(&age) {
                let short = (age / CLIMB).squared();
                let at = show.sky.at(Vec2::new(peak.x * (Fixed::ONE + age / CLIMB / 3), peak.y * (Fixed::ONE - short)));
                let trail = Vec2::new(pixels!(0), self.optics.unit * (age / CLIMB) * 5);
                self.sketch.light(at, self.optics.unit, trail, Tint::Gold, fx!(0.4) + short * 4);
            } else if (Seconds::ZERO..BURN).contains(&age) {
                self.burst(show, number, show.sky.at(peak), age / BURN);
            }
        }
    }

    /// The stars fly out on a sphere, slow in the air, and droop.
    fn burst(&mut self, show: &Show, number: i32, centre: Vec2<Pixel>, age: Fraction) {
        let (bits, unit) = (hash(show.seed, number as u32), self.optics.unit);
        let tints = [bits >> 3, bits >> 6].map(|choice| TINTS[choice as usize % TINTS.len()]);
        let reach = unit * show.between(number + 300, fx!(26), fx!(50));
        let left = Fraction::ONE - age;
        let radius = reach * (Fraction::ONE - left.squared().squared());
        let centre = centre + Vec2::new(pixels!(0), unit * age.squared() * 14);
        let glare = if self.lamps.calm { left * age } else { left.squared() * ramp(age, fx!(0), fx!(0.04)) / 2 };
        self.sketch.glow(Oval::round(centre, reach * fx!(1.5)), Profile::Halo, tints[0], glare * self.optics.halo_gain);

        let (streak, fall) = (radius * left * fx!(0.3), unit * age * 2);
        let gain = (left * 8).min(fx!(6)) * ramp(age, fx!(0), if self.lamps.calm { fx!(0.3) } else { fx!(0.05) });
        for star in 0..STARS {
            let pole = Fixed::ONE * (2 * star + 1) / (2 * STARS);
            let out: Fixed = (Fixed::ONE - pole.roughly_times(pole)).sqrt();
            let way = Vec2::towards(Turns(GOLDEN_ANGLE.wrapping_mul(star as u32).wrapping_add(bits))) * out;
            let trail = way * streak + Vec2::new(pixels!(0), fall);
            let tint = tints[usize::from(star > STARS * 2 / 3)];
            self.sketch.light(
                centre + way * (radius - streak / 2),
                unit.max(pixels!(0.8)) * fx!(1.1),
                trail,
                tint,
                gain,
            );
        }
    }
}
