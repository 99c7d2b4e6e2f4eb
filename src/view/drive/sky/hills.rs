//! Ranges of hills, one behind another in the haze, and the lights of towns among them.

use super::{Drive, Panorama};
use crate::math::units::{Metres, Pixels};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash, ramp};
use crate::options::Place;
use crate::raster::{Colour, Oval, Profile, Skyline, Tint};
use crate::scenery::places::{Horizon, Scenery};
use crate::view::drive::villages::scattered;
use crate::view::solids::Gaze;

/// With less visibility than this, the hills are the colour of the sky.
const LOST: Metres = metres!(330);
const LOOM_DEPTH: Metres = metres!(320);
/// How steeply the hills run down into the sea.
const SEAWARD_SLOPE: Fixed = fx!(0.2);
/// Places for a town in a whole turn.
const TOWNS: u32 = 16;

impl Drive<'_, '_> {
    /// `foot` is where the ground meets the nearest range.
    #[inline(never)]
    pub(super) fn hills(&mut self, panorama: &Panorama, foot: Pixels, ground_top: Pixels) {
        if self.atmosphere.visibility < LOST {
            return;
        }
        let (unit, sea) = (self.optics.unit, self.share_of(Horizon::Sea));
        // The side window looks straight out to sea.
        let is_aside = matches!(self.mount.gaze, Gaze::Aside { .. });
        let tilt = if is_aside { Fixed::ZERO } else { self.camera.tilt - SEAWARD_SLOPE * sea * self.camera.handedness };
        let sunk_by_sea = sea * if is_aside { 26 } else { 14 };
        let lean = self.camera.vanishing.x * tilt;
        let (left, per_column) = self.compass(panorama);
        // Distance travelled turns the land very slowly, and the nearer ranges faster, so that it is never the same for long.
        let drift = self.camera.odometer.phase(Turns(12_000));
        let near = self.atmosphere.hazed(self.atmosphere.land.times(fx!(0.6)), metres!(1500));
        let [far, middle] = [self.atmosphere.hills.lerp(self.atmosphere.sky[2], fx!(0.4)), self.atmosphere.hills];

        let risen = self.share_of(Horizon::Peaks);
        if risen > Fraction::ZERO {
            self.peaks(left, per_column, [foot, ground_top], risen);
        }

        // Each has its colour, its height, how far its valleys lie below the horizon, and its hills to a turn.
        let ranges = [(far, 23, 3, 2), (middle, 15, 3, 3), (near, 8, 2, 11)];
        let mut bearing = left;
        for (number, (colour, height, sunk, grain)) in ranges.into_iter().enumerate() {
            bearing += drift;
            let level = [panorama.ahead.y.min(foot), panorama.ahead.y.min(foot), foot][number]
                + unit * (Fixed::from_int(sunk) + sunk_by_sea + risen * (8 - 4 * number as i32));
            let next = [level, foot + unit * 2, ground_top][number] + lean.abs();
            self.sketch.skyline(&Skyline {
                foot: level - lean,
                tilt,
                height: unit * height,
                bottom: next.min(ground_top),
                bearing: Turns(bearing.0.wrapping_mul(grain)),
                per_column: Turns(per_column.0.wrapping_mul(grain)),
                colour,
            });
            if number == 1 {
                self.towns(bearing, per_column, level - unit * 5, Fraction::ONE - (sea * 8).min(Fraction::ONE));
            }
        }
    }

    /// The direction of the screen's left edge, and how much further round each column is.
    fn compass(&self, panorama: &Panorama) -> (Turns, Turns) {
        let per_column = Turns(Turns::from_radians(Fixed::ONE).0 / panorama.focal.to_int() as u32);
        (Turns(hash(self.moment.options.seed, 0x55)) + panorama.turned - per_column.over(panorama.ahead.x), per_column)
    }

    /// A line drawing has no hills, only peaks and the edge of the sea.
    #[cold]
    pub(super) fn outlined_horizon(&mut self, panorama: &Panorama, foot: Pixels) {
        let ((left, per_column), risen) = (self.compass(panorama), self.share_of(Horizon::Peaks));
        if risen > Fraction::ZERO {
            self.peaks(left, per_column, [foot; 2], risen);
        }
        let [from, to] = [fx!(1), fx!(1) - self.share_of(Horizon::Sea) * fx!(0.85)]
            .map(|out| Vec2::new(self.camera.vanishing.x - panorama.across * out, foot.round() + pixels!(0.5)));
        self.sketch.line(from, to, Pixels::ONE, Colour::WHITE, Fraction::ONE);
    }

    /// `left` is the direction of the screen's left edge.
    fn towns(&mut self, left: Turns, per_column: Turns, level: Pixels, shown: Fraction) {
        let glow = shown * self.lamps.level * ramp(self.atmosphere.visibility, metres!(450), metres!(1500));
        if glow == Fraction::ZERO {
            return;
        }
        let unit = self.optics.unit;
        let count = ((per_column.0 * self.sketch.screen().width() as u32) >> 28) + 2;
        for town in (0..count).map(|count| ((left.0 >> 28) + count) % TOWNS).filter(|town| town % 4 != 1) {
            let turn = Turns(town << 28 | 1 << 27) - left;
            let middle = Pixels::from_bits((turn.0 as i32 / (per_column.0 >> 8) as i32) << 8);
            for window in 0..5 + hash(0x70, town) % 6 {
                let bits = hash(town, window);
                let [aside, up, bright] = scattered(bits);
                let x = middle + (unit * 34).roughly_times(aside);
                let y = level + (x - self.camera.vanishing.x) * self.camera.tilt - (unit * 4).roughly_times(up);
                let tint = if bits >> 30 == 0 { Tint::Warm } else { Tint::Sodium };
                self.sketch.light(
                    Vec2::new(x, y),
                    unit.min(pixels!(2.5)),
                    Vec2::ZERO,
                    tint,
                    (fx!(0.35) + bright / 2).roughly_times(glow),
                );
            }
        }
    }

    /// The air over the far road, lit by all that is on it.
    pub(super) fn loom(&mut self) {
        if self.mount.is_standing() || self.mount.winding == Fixed::ZERO {
            return;
        }
        let (plane, unit) = (self.camera.plane(LOOM_DEPTH), self.optics.unit);
        let centre = Vec2::new(plane.at(Metres::ZERO, Metres::ZERO).x, plane.skyline() - unit * 2);
        let gain = ramp(self.moment.climate.darkness, fx!(0.66), fx!(0.95)) * self.clarity(LOOM_DEPTH) * fx!(0.12);
        self.sketch.glow(Oval::upright(centre, unit * 36, unit * 18), Profile::Halo, Tint::Warm, gain);
    }

    /// How much of the far distance is of this kind.
    #[inline(never)]
    pub(super) fn share_of(&self, horizon: Horizon) -> Fraction {
        let such = self.stretches.iter().filter(|stretch| Scenery::of(stretch).horizon == horizon);
        such.map(|stretch| stretch.share_of_sky()).fold(Fraction::ZERO, Ord::max)
    }

    /// From 0, well clear of any stretch of `place`, to 1 within one.
    pub(super) fn amid(&self, place: Place) -> Fraction {
        let within = self.stretches.iter().filter(|stretch| stretch.place == place);
        let near = within.map(|stretch| {
            ramp(stretch.start, metres!(200), metres!(0)).min(ramp(stretch.end, metres!(-120), metres!(0)))
        });
        near.fold(Fraction::ZERO, Ord::max)
    }
}
