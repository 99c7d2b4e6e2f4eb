//! Everything that is too far away to pass: the sky, the hills, and the towns on them.

use super::Drive;
use crate::math::{Fixed, Fraction, Pixels, Turns, Vec2, hash, mul, mul_roughly, ramp};
use crate::raster::{Oval, Profile, Sky, Skyline, Tint};

/// Of each in a whole turn.
const STARS: u32 = 128;
const TOWNS: u32 = 16;
/// An aeroplane takes 64 s to cross, once in this many seconds.
const FLIGHT_EVERY: u64 = 192;

fn share(bits: u32) -> Fraction {
    Fraction::from_bits((bits & 0xffff) as i32)
}

/// Turns directions into columns.
#[derive(Clone, Copy)]
struct Panorama {
    left: Turns,
    per_column: Turns,
}

impl Panorama {
    fn column(self, direction: Turns) -> Pixels {
        Pixels::from_bits(((direction - self.left).0 as i32 / (self.per_column.0 >> 8) as i32) << 8)
    }

    /// Of `count` equal sectors of the horizon, those that may be on screen.
    fn sectors(self, count: u32, columns: i32) -> impl Iterator<Item = u32> {
        let size = u32::MAX / count + 1;
        let (first, more) = (self.left.0 / size, self.per_column.0 * columns as u32 / size);
        (first..first + more + 2).map(move |sector| sector % count)
    }
}

impl Drive<'_, '_> {
    /// The land reaches down to `floor_top`, where the road takes over.
    pub(super) fn sky(&mut self, floor_top: crate::math::units::Pixels) {
        let (camera, unit, floor_top) = (&self.camera, self.optics.unit.number(), floor_top.number());
        self.sketch.sky(Sky { colours: self.atmosphere.sky, horizon: camera.vanishing.numbers().y - unit * 12 });
        let (left, per_column) = camera.panorama();
        let horizon = camera.vanishing.numbers().y + mul(camera.gradient, camera.focal.number()) / 2;
        // The land rises with the road, so that far lights are never left hanging in the sky.
        let foot = camera.summit().number().min(floor_top);
        // Distance travelled turns the land very slowly, so that it is never the same for long.
        let drift = camera.odometer.phase(Turns(12_000)) + Turns(hash(self.moment.options.seed, 0x55));
        let tilt = camera.tilt;
        let lean = mul(tilt, camera.vanishing.numbers().x);

        let clear = mul(
            ramp(self.moment.climate.darkness, fx!(0.74), fx!(1)),
            ramp(self.moment.climate.rain, fx!(0.15), fx!(0)),
        );
        if clear > Fraction::ZERO {
            self.stars(Panorama { left, per_column }, horizon, clear);
            self.moon(Panorama { left, per_column }, horizon, clear);
        }
        self.aeroplane(horizon);
        if self.sketch.screen().is_one_bit() {
            return;
        }
        let hills = Skyline {
            foot: (horizon + foot) / 2 + unit * 4 - lean,
            tilt,
            height: unit * 34,
            bottom: (foot + unit * 2 + lean.abs()).min(floor_top),
            bearing: Turns((left + drift).0.wrapping_mul(2)),
            per_column: Turns(per_column.0 * 2),
            colour: self.atmosphere.hills,
        };
        self.sketch.skyline(&hills);
        self.towns(Panorama { left: left + drift, per_column }, hills.foot + lean - unit * 7);
        self.sketch.skyline(&Skyline {
            foot: foot + unit * 2 - lean,
            height: unit * 11,
            bottom: floor_top,
            bearing: Turns((left + drift + drift).0.wrapping_mul(7)),
            per_column: Turns(per_column.0.wrapping_mul(7)),
            colour: self.atmosphere.land,
            ..hills
        });
        self.air_glow();
    }

    /// The air over the far road, lit by all that is on it.
    fn air_glow(&mut self) {
        let (plane, unit) = (self.camera.plane(metres!(320)), self.optics.unit.number());
        let centre = Vec2::new(plane.at(metres!(0), metres!(0)).x.number(), plane.skyline().number() - unit * 2);
        let gain = mul_roughly(self.optics.halo_gain, fx!(0.27) + self.moment.climate.rain / 16);
        self.sketch.glow(
            Oval::upright(centre, unit * 36, unit * 18),
            Profile::Halo,
            Tint::Warm,
            mul_roughly(gain, self.lamps.level),
        );
    }

    fn stars(&mut self, panorama: Panorama, horizon: Pixels, clear: Fraction) {
        let area = mul(self.optics.unit.number(), self.optics.unit.number()).clamp(fx!(1), fx!(4));
        for star in panorama.sectors(STARS, self.sketch.screen().width()) {
            let (bits, more) = (hash(0x57a5, star), hash(0x57a6, star));
            let x = panorama.column(Turns(star << 25 | bits >> 7));
            let (height, size) = (share(more), share(more >> 16));
            let y = horizon - mul(fx!(0.08) + mul(height, fx!(0.55)), self.camera.focal.number());
            // Those low down are lost in the haze.
            let gain = mul_roughly(fx!(0.3) + mul_roughly(size, size), ramp(height, fx!(-0.05), fx!(0.3)));
            let tint = [Tint::Cool, Tint::White, Tint::Cool, Tint::Warm][bits as usize % 4];
            self.sketch.spark(Vec2::new(x, y), tint, mul_roughly(mul_roughly(gain, area), clear));
        }
    }

    fn moon(&mut self, panorama: Panorama, horizon: Pixels, clear: Fraction) {
        let bits = hash(self.moment.options.seed, 0x66);
        let direction = Turns::from_radians(share(bits) - fx!(0.5));
        let y = horizon - mul(fx!(0.2) + share(bits >> 16) / 12, self.camera.focal.number());
        let (centre, radius) = (Vec2::new(panorama.column(direction), y), mul(self.optics.unit.number(), fx!(5.5)));
        self.sketch.glow(Oval::round(centre, radius * 5), Profile::Halo, Tint::Cool, clear / 4);
        self.sketch.glow(Oval::round(centre, radius), Profile::Disc, Tint::Warm, mul(clear, fx!(0.6)));
        // Two patches of bright highland make the rest read as seas.
        for (x, y, size) in [(fx!(0.25), fx!(0.4), fx!(0.62)), (fx!(-0.45), fx!(-0.1), fx!(0.45))] {
            let patch = Oval::round(centre + Vec2::new(x, y) * radius, mul(radius, size));
            self.sketch.glow(patch, Profile::Soft, Tint::White, mul(clear, fx!(0.28)));
        }
    }

    fn aeroplane(&mut self, horizon: Pixels) {
        let (time, extent) = (self.moment.time, self.sketch.screen().extent());
        let seconds = time.to_bits() + (u64::from(self.moment.options.seed % 128 + 64) << 16);
        let flight = hash(self.moment.options.seed, (seconds / (FLIGHT_EVERY << 16)) as u32);
        let progress = Fixed::from_bits((seconds % (FLIGHT_EVERY << 16)) as i32) / 64;
        if progress >= Fixed::ONE {
            return;
        }
        let across = if flight & 1 == 0 { progress } else { Fixed::ONE - progress };
        let height = fx!(0.35) + share(flight >> 8) / 3 + mul(progress, share(flight >> 16) / 4);
        let at = Vec2::new(mul(across, extent.x + fx!(16)) - fx!(8), horizon - mul(height, horizon));
        let (beat, unit) = (time.phase(fx!(0.8)).fraction(), self.optics.unit.number().max(Fixed::ONE));
        let seen = mul(self.lamps.level, ramp(self.moment.climate.rain, fx!(0.4), fx!(0)));
        let flash = |at: Fraction| if self.lamps.calm { fx!(0.25) } else { ramp(beat.dist(at), fx!(0.07), fx!(0.02)) };
        self.sketch.light(at, unit, Vec2::ZERO, Tint::White, mul(seen, fx!(0.3) + flash(fx!(0.1)) * 3));
        let beacon = at + Vec2::new(unit * 2, unit / 2);
        self.sketch.light(beacon, unit, Vec2::ZERO, Tint::Red, mul(seen, flash(fx!(0.6)) * 3));
    }

    fn towns(&mut self, panorama: Panorama, level_with: Pixels) {
        let unit = self.optics.unit.number();
        let glow = mul(self.lamps.level, Fixed::ONE - self.moment.climate.rain / 2);
        for town in panorama.sectors(TOWNS, self.sketch.screen().width()).filter(|town| town % 4 != 1) {
            let middle = panorama.column(Turns(town << 28 | 1 << 27));
            for window in 0..6 + hash(0x70, town) % 6 {
                let (bits, more) = (hash(town, window), hash(town + TOWNS, window));
                let x = middle + mul_roughly(share(bits) + share(bits >> 16) - Fixed::ONE, unit * 34);
                let y = level_with + mul(self.camera.tilt, x - self.camera.vanishing.numbers().x)
                    - mul_roughly(share(more), unit * 5);
                let tint = if more >> 30 == 0 { Tint::Warm } else { Tint::Sodium };
                let gain = mul_roughly(fx!(0.35) + share(more >> 14) / 2, glow);
                self.sketch.light(Vec2::new(x, y), unit, Vec2::ZERO, tint, gain);
            }
        }
    }
}
