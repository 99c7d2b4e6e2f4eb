//! What is in the air between the camera and the ground: rain, snow and banks of fog.
//!
//! Each drop has its place in a square of the world, and the square repeats. So drops shift
//! against the ground as the camera moves, and fade out before they wrap round.

use super::aerial::{Aerial, picture_size, share};
use crate::math::units::{Hertz, Metre, Metres, One};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash, ramp};
use crate::raster::{Colour, Oval, Profile, Tint};

const MOST_DROPS: i32 = 110;
const MOST_FLAKES: i32 = 140;
const FOG_BANKS: u32 = 4;

/// One drop, flake or bank at one moment.
struct Particle {
    /// Where it will land.
    place: Vec2<Metre>,
    /// From 1 at the top of its fall to 0 on the ground.
    left_to_fall: Fraction,
    opacity: Fraction,
    bits: u32,
}

impl Aerial<'_, '_> {
    /// Number `index` of those that fall `rate` times a second in a square of side `span`.
    #[inline(never)]
    fn particle(&self, index: u32, span: Metres, rate: Hertz, blown: Vec2<Metre>) -> Particle {
        let own = hash(0x5a, index);
        // Whole falls are in the high word, and the part of this one in the low.
        let falls = self.moment.time.to_bits().wrapping_mul(rate.to_bits() as u64).wrapping_add(own.into());
        let phase = Turns(falls as u32);
        let bits = hash(own, (falls >> 32) as u32);
        let middle = self.camera.target + self.camera.forward * ((span * self.camera.pitch.x) >> 3);
        let fold = |start: Metres, middle: Metres| (start - middle).rem_euclid(span) - span / 2;
        let offset =
            Vec2::new(fold(span * share(bits, 0) + blown.x, middle.x), fold(span * share(bits, 1) + blown.y, middle.y));
        let inside = ramp(offset.x.abs().max(offset.y.abs()), span / 2, span * fx!(0.42));
        let fallen = phase.fraction();
        let opacity = inside.min(fallen.min(Fraction::ONE - fallen) * 6);
        Particle { place: middle + offset, left_to_fall: Fraction::ONE - fallen, opacity, bits }
    }

    /// Drifting patches of thicker fog. `span` is about the width of the ground that the scene usually shows.
    pub fn fog_banks(&mut self, span: Metres) {
        let fog = self.moment.climate.fog;
        let blown = Vec2::new(span * self.moment.time.phase(hertz!(1.0 / 128.0)).fraction(), Metres::ZERO);
        for index in (0..FOG_BANKS).filter(|_| fog > Fraction::ZERO) {
            let bank = self.particle(index, span, hertz!(1.0 / 64.0), blown);
            let kept = (self.moment.detail * FOG_BANKS as i32 - Fixed::ONE * index as i32).min(Fraction::ONE);
            let gain = fog * kept * bank.opacity * (fx!(0.2) - self.moment.climate.darkness * fx!(0.11));
            self.pool(bank.place, span * (fx!(0.14) + (share(bank.bits, 2) >> 3)), Tint::White, gain);
        }
    }

    /// Rain and snow, over everything else. `span` is as for [`Self::fog_banks`].
    #[inline(never)]
    pub fn precipitation(&mut self, span: Metres) {
        let climate = &self.moment.climate;
        let size = picture_size(self.sketch.screen());
        let plenty = size.min(fx!(3)) * self.style.motes * ((Fraction::ONE + self.moment.detail) >> 1);
        let thickness = size.max(Fixed::ONE).sqrt::<One>();
        let ceiling = span * fx!(0.3);
        let wind = Vec2::new(span * (fx!(-0.03) - climate.storm * fx!(0.08)), span * fx!(0.015));

        let drops = climate.rain * plenty * MOST_DROPS;
        let colour = self.style.ink(self.lighting.level + Colour::hex(0x586070), Colour::WHITE);
        for index in 0..drops.ceil().to_int() {
            let drop = self.particle(index as u32, span, hertz!(1.25), Vec2::ZERO);
            if self.camera.sees(drop.place, span >> 3, ceiling) {
                let at = |left: Fraction| self.camera.project(drop.place + wind * left, ceiling * left).at;
                let strength = (fx!(0.35) + (share(drop.bits, 2) >> 2)) * self.style.mote_gain;
                let opacity = drop.opacity.min(drops - Fixed::from_int(index)) * strength;
                let ends = [at(drop.left_to_fall), at(drop.left_to_fall + fx!(0.13))];
                self.line(ends[0], ends[1], pixels!(0.7) * thickness, colour, opacity);
            }
        }

        let flakes = climate.snow * plenty * MOST_FLAKES;
        for index in 0..flakes.ceil().to_int() {
            let flake = self.particle(index as u32, span, hertz!(0.125), Vec2::ZERO);
            if self.camera.sees(flake.place, span >> 3, ceiling) {
                let left = flake.left_to_fall;
                let flutter = Vec2::towards(Turns(flake.bits) + Turns::of(left * 2)) * (span >> 7);
                let at = self.camera.project(flake.place + wind * (left * 2) + flutter, ceiling * left).at;
                let radius = (pixels!(1) + pixels!(0.8) * left * share(flake.bits, 2)) * thickness;
                let gain = flake.opacity.min(flakes - Fixed::from_int(index));
                self.sketch.light(at, radius, Vec2::ZERO, Tint::White, gain * self.style.mote_gain);
            }
        }
    }

    /// Rings where rain lands on the ground. They show only from close by.
    pub fn splashes(&mut self, span: Metres) {
        let rain = self.moment.climate.rain.min(self.moment.climate.wet * 4);
        for index in (1000..1024).filter(|_| rain > Fraction::ZERO) {
            let splash = self.particle(index, span, hertz!(1.5), Vec2::ZERO);
            if self.camera.outside(splash.place) < metres!(1) {
                let centre = self.camera.project(splash.place, Metres::ZERO);
                let across = (metres!(1) - splash.left_to_fall * metres!(0.8)) * centre.scale;
                let gain = splash.opacity * splash.left_to_fall * rain * fx!(0.25);
                self.sketch.glow(
                    Oval::upright(centre.at, across, across * self.camera.pitch.y),
                    Profile::Ring,
                    Tint::Cool,
                    gain,
                );
            }
        }
    }
}
