//! Shooting stars and the northern lights.

use super::{Drive, LONGEST, Show};
use crate::math::units::{Pixels, Seconds};
use crate::math::{Fraction, Turns, Vec2, ramp, smoothstep};
use crate::raster::{Curtain, Oval, Profile, Tint};

const METEOR_EVERY: Seconds = seconds!(3.2);
const METEOR_FLIGHT: Seconds = seconds!(1.2);
/// The pieces of a meteor's train.
const PIECES: i32 = 10;

impl Drive<'_, '_> {
    /// A small shower, since one would be gone before anyone could be called over.
    pub(super) fn shooting_stars(&mut self, show: &Show) {
        let since = show.elapsed + METEOR_FLIGHT * fx!(0.7);
        let number = (since / METEOR_EVERY).to_int();
        if !(-3..8).contains(&number) {
            return;
        }
        let progress = (since - METEOR_EVERY * number) / METEOR_FLIGHT;
        let start = Vec2::new(
            show.between(number, fx!(-0.4), fx!(0.05)) * show.way(),
            show.between(number + 20, fx!(0.27), fx!(0.35)),
        );
        let path = Vec2::new(fx!(0.38) * show.way(), show.between(number + 40, fx!(-0.15), fx!(-0.06)));
        let burn = |along: Fraction| Turns::of(along * along / 2).sin();
        let size = self.optics.unit.max(pixels!(0.8));
        // The train stays where the head has been, and fades there.
        for piece in 0..PIECES {
            let [from, to] = [piece, piece + 1].map(|end| (Fraction::ONE * end / PIECES).min(progress));
            let left = ramp(progress - to, fx!(1.6), fx!(0));
            let [a, b] = [from, to].map(|along| show.sky.at(start + path * along));
            let opacity = left * left * (burn((from + to) / 2) + fx!(0.1));
            self.sketch.line(a, b, size * (fx!(0.5) + opacity * fx!(0.7)), Tint::Cool.colour(), opacity);
        }
        if progress < Fraction::ONE {
            let (head, level) = (show.sky.at(start + path * progress), burn(progress));
            self.sketch.glow(
                Oval::round(head, size * 11),
                Profile::Halo,
                Tint::Cyan,
                level * self.optics.halo_gain / 3,
            );
            self.sketch.light(head, size * 2, Vec2::ZERO, Tint::White, level * 2);
        }
    }

    pub(super) fn northern_lights(&mut self, show: &Show) {
        let level = smoothstep(ramp(show.elapsed.abs(), LONGEST, seconds!(45)));
        let moved = |number: i32, rate| Turns::of(show.elapsed * rate + show.between(number, fx!(0), fx!(1)));
        let focal = show.sky.focal;
        for (number, hem, height, gain) in [(0, fx!(0.1), fx!(0.17), fx!(0.55)), (2, fx!(0.19), fx!(0.3), fx!(1))] {
            self.sketch.curtain(&Curtain {
                hem: show.sky.at(Vec2::new(show.between(number + 9, fx!(-2), fx!(2)), hem)),
                height: focal * height,
                wavelength: (focal * height * 14).max(Pixels::ONE),
                folds: moved(number, hertz!(0.004)),
                rays: moved(number + 1, hertz!(0.016)),
                gain: level * gain,
            });
        }
    }
}
