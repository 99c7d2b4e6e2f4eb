//! The sun, the moon, the stars and a high aeroplane.

use super::{Drive, OVERCAST, Panorama};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash, lerp, ramp};
use crate::options::Place;
use crate::raster::{Colour, Oval, Profile, Tint};
use crate::scenery::places::Horizon;

/// In each radian of the horizon, on a panel. A large screen has six times as many.
const STARS_PER_RADIAN: i32 = 36;
const GLINTS: i32 = 18;
const MOON_ON_WATER: Colour = Colour::hex(0xd8dcd8);
/// An aeroplane takes a quarter of every 2⁸ seconds to cross.
const FLIGHT_DOUBLINGS: u32 = 8;

impl Drive<'_, '_> {
    #[inline(never)]
    pub(super) fn heavens(&mut self, panorama: &Panorama) {
        if self.moment.climate.cloud < OVERCAST {
            self.moon(panorama);
            self.sun(panorama);
            self.aeroplane(panorama);
        }
    }

    #[inline(never)]
    pub(super) fn stars(&mut self, panorama: &Panorama) {
        let night = ramp(self.moment.climate.darkness, fx!(0.76), fx!(1));
        if night == Fraction::ZERO || self.moment.climate.cloud >= OVERCAST {
            return;
        }
        let screen = self.sketch.screen();
        let per_radian = STARS_PER_RADIAN * self.style.stars;
        let in_a_turn = per_radian * 44 / 7;
        let turned = panorama.turned.fraction() * in_a_turn;
        let [a, b] = [Pixels::ZERO, screen.corner().x]
            .map(|x| ((x - panorama.ahead.x) / panorama.across * per_radian + turned).to_int());
        let area = self.optics.unit.number().squared().clamp(fx!(1), fx!(4));
        for star in a.min(b)..=a.max(b) {
            let bits = hash(0x57a5, star.rem_euclid(in_a_turn) as u32);
            let [aside, height, size] =
                [0, 8, 16].map(|shift| Fraction::from_bits((bits << 8 >> shift & 0xff00) as i32));
            let at =
                panorama.at(Vec2::new((Fixed::from_int(star) + aside - turned) / per_radian, fx!(0.08) + height / 2));
            if at.y > pixels!(-1) {
                // Most are faint, and those low down are lost in the haze.
                let bright = size.roughly_times(size);
                let gain = (fx!(0.22) + bright.roughly_times(bright)).roughly_times((fx!(0.2) + height * 3).min(night));
                let tint = [Tint::Cool, Tint::White, Tint::Cool, Tint::Warm][bits as usize >> 30];
                self.sketch.spark(at, tint, gain.roughly_times(area).roughly_times(self.beyond_clouds(at)));
            }
        }
    }

    /// By the sea it is drawn over to the water's side, and swings less with the bends.
    #[inline(never)]
    pub(super) fn moon_at(&self, panorama: &Panorama) -> Vec2<Pixel> {
        let at = panorama.of(self.moment.climate.moon);
        let seaward = self.camera.vanishing.x - panorama.across * fx!(0.3);
        Vec2::new(lerp(at.x, seaward, self.share_of(Horizon::Sea) * fx!(0.85)), at.y)
    }

    /// Its light on the sea, from the horizon at `ground_top` down.
    #[inline(never)]
    pub(super) fn moon_path(&mut self, panorama: &Panorama, ground_top: Pixels) {
        let (climate, unit) = (&self.moment.climate, self.optics.unit);
        let sea = ramp(self.share_of(Horizon::Sea), fx!(0.9), fx!(1));
        if sea > Fraction::ZERO {
            let risen = ramp(climate.moon.height, fx!(-0.02), fx!(0.05)) * ramp(climate.darkness, fx!(0.68), fx!(0.95));
            let gain = sea * risen * self.fairness() * self.open_sky() * (climate.moon_fullness() + fx!(0.4));
            let top = Vec2::new(self.moon_at(panorama).x, ground_top);
            let length = (self.camera.vanishing.y - ground_top).max(Pixels::ZERO) + unit * 10;
            self.sketch.streak(top, unit * 34, length * 3 / 2, self.ripple, Tint::Cool, gain * fx!(0.16));
            // Wavelets catch it in turn. The nearer they are, the longer and the more scattered.
            for glint in 1..=GLINTS {
                let (bits, near) = (hash(0x5ea, glint as u32), Fixed::ONE * glint / GLINTS);
                let swell = self.moment.time.phase(hertz!(0.4)) + Turns(bits);
                let spread = unit * (fx!(3) + near * 12);
                let aside = spread * (Fraction::from_hash(bits) - fx!(0.5) + swell.cos() / 4);
                let middle = top + Vec2::new(aside, length * near * (near + Fixed::ONE) / 2);
                let half = Vec2::new(spread * (fx!(0.45) + swell.sin() / 4), Pixels::ZERO);
                self.sketch.line(
                    middle - half,
                    middle + half,
                    unit * fx!(0.8),
                    MOON_ON_WATER,
                    gain * (fx!(0.7) - near / 3),
                );
            }
        }
    }

    fn moon(&mut self, panorama: &Panorama) {
        let climate = &self.moment.climate;
        let (centre, radius) = (self.moon_at(panorama), (self.optics.unit * fx!(6.5)).max(pixels!(3)));
        // Thin cloud dims it, but seldom hides it.
        let fair = self.fairness();
        let seen = (fair * fx!(0.35) + self.beyond_clouds(centre) * fx!(0.65))
            * ramp(self.moment.climate.darkness, fx!(0.68), fx!(0.95));
        let seen = seen * ramp(climate.moon.height, fx!(-0.02), fx!(0.05));
        let colour = Colour::hex(0xf09850).lerp(Colour::hex(0xdcd4b4), ramp(climate.moon.height, fx!(0.03), fx!(0.22)));
        let halo = seen * climate.moon_fullness() * self.optics.halo_gain * fx!(0.13);
        self.sketch.glow(Oval::round(centre, radius * 3), Profile::Halo, Tint::Cool, halo);
        self.sketch.moon(centre, radius, climate.moon_phase, colour.times(seen));
    }

    fn sun(&mut self, panorama: &Panorama) {
        let (sun, unit) = (self.moment.climate.sun, self.optics.unit);
        if !(fx!(-0.06)..fx!(0.75)).contains(&sun.height) {
            return;
        }
        let centre = panorama.of(sun);
        let (seen, high) = (self.sunshine(panorama), ramp(sun.height, fx!(0.03), fx!(0.3)));
        self.sketch.glow(
            Oval::upright(centre, unit * 44, unit * 34),
            Profile::Halo,
            Tint::Sodium,
            seen * lerp(fx!(0.36), fx!(0.15), high),
        );
        self.sketch.glow(
            Oval::round(centre, unit * 22),
            Profile::Halo,
            Tint::Warm,
            seen * lerp(fx!(0.16), fx!(0.9), high),
        );
        self.sketch.glow(
            Oval::upright(centre, unit * 9, unit * fx!(8.5)),
            Profile::Disc,
            Tint::Warm,
            seen * lerp(fx!(0.9), fx!(1.6), high),
        );
    }

    /// How much of the sun's light gets through the clouds.
    fn sunshine(&self, panorama: &Panorama) -> Fraction {
        let climate = &self.moment.climate;
        let through = self.beyond_clouds(panorama.of(climate.sun));
        (self.fairness() + through) / 2 * ramp(climate.sun.height, fx!(-0.06), fx!(0))
    }

    /// A low sun spills over the hills, and lays a path down the road.
    #[inline(never)]
    pub(super) fn sun_glare(&mut self, panorama: &Panorama, ground_top: Pixels) {
        let (sun, unit) = (self.moment.climate.sun, self.optics.unit);
        let low = ramp(sun.height, fx!(0.02), fx!(0.06)).min(ramp(sun.height, fx!(0.45), fx!(0.15)));
        if low == Fraction::ZERO {
            return;
        }
        let (centre, gain) = (panorama.of(sun), low * self.sunshine(panorama));
        let horizon = Vec2::new(centre.x, panorama.ahead.y - unit * 4);
        self.sketch.glow(Oval::upright(horizon, unit * 70, unit * 16), Profile::Soft, Tint::Sodium, gain * fx!(0.2));
        // From a stand the path would lie on the fields.
        if self.mount.is_standing() {
            return;
        }
        let shaded = [Place::Forest, Place::Skyline, Place::Tunnel].map(|place| self.amid(place));
        let gain = gain * (Fraction::ONE - shaded.into_iter().fold(Fraction::ZERO, Ord::max));
        let foot = Vec2::new(centre.x, ground_top + unit * 62);
        self.sketch.glow(Oval::upright(foot, unit * 26, unit * 70), Profile::Soft, Tint::Sodium, gain * fx!(0.1));
        let top = Vec2::new(centre.x, ground_top + unit * 6);
        self.sketch.streak(top, unit * 14, unit * 130, self.ripple, Tint::Sodium, gain * (fx!(0.14) + self.wet / 2));
    }

    /// Its lamps by night, and its trail by day.
    fn aeroplane(&mut self, panorama: &Panorama) {
        let (seed, unit) = (self.moment.options.seed, self.optics.unit.max(Pixels::ONE));
        let seconds = self.moment.time.to_bits() + (u64::from(seed % 256) << 16);
        let progress = Fixed::from_bits((seconds >> (FLIGHT_DOUBLINGS - 2)) as i32 & 0x3ffff) / 2;
        if progress >= Fixed::ONE {
            return;
        }
        let flight = hash(seed, (seconds >> (FLIGHT_DOUBLINGS + 16)) as u32);
        let course =
            Vec2::new(if flight & 1 == 0 { fx!(2) } else { fx!(-2) }, Fraction::from_hash(hash(flight, 0)) / 4);
        let place =
            |progress: Fraction| panorama.at(Vec2::new(Fixed::ZERO, fx!(0.27)) + course * (progress - fx!(0.5)));
        let at = place(progress);
        let seen = self.beyond_clouds(at) * ramp(progress.dist(fx!(0.5)), fx!(0.5), fx!(0.4));
        let sunlit = ramp(self.moment.climate.darkness, fx!(0.8), fx!(0.7));
        if sunlit > Fraction::ZERO {
            for piece in 0..6 {
                let [from, to] = [piece, piece + 1].map(|end| place(progress - fx!(0.002) - fx!(0.014) * end));
                let opacity =
                    sunlit * self.beyond_clouds(from) * ramp(progress.dist(fx!(0.5)), fx!(0.5), fx!(0.4)) * (6 - piece)
                        / 8;
                self.sketch.line(from, to, self.optics.unit * (5 + piece) / 7, self.atmosphere.clouds[0], opacity);
            }
        }
        let seen = seen * self.lamps.level * (Fraction::ONE - sunlit);
        let [strobe, beacon] = [fx!(0), fx!(0.5)].map(|offset| self.flashing(hertz!(0.8), offset, fx!(0.1)));
        self.sketch.light(at, unit, Vec2::ZERO, Tint::White, seen * (fx!(0.3) + strobe * 2));
        self.sketch.light(at + Vec2::new(unit * 2, unit / 2), unit, Vec2::ZERO, Tint::Red, seen * beacon * 2);
    }
}
