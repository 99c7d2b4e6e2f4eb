//! What a lamp looks like to the eye: a hot core in a halo of its own colour. Every camera shares this.

use crate::math::{Fixed, Fraction, Pixels, Vec2, mul, mul_roughly, ramp, ratio, sqrt};
use crate::raster::{Oval, Profile, Sketch, Tint};
use crate::screen::Screen;
use crate::world::lamps::Flash;
use crate::world::road::Lantern;
use crate::world::vehicle::Bulb;

/// Below this many pixels to the metre, a vehicle's two lamps fall on one pixel.
pub const SPECK_SCALE: Pixels = fx!(0.8);

/// One kind of lamp.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub tint: Tint,
    /// Beside a tail lamp.
    pub size: Fixed,
    /// Of the core: 1 is the tint itself, and 2 nearly white.
    pub gain: Fixed,
    /// The gain of the halo.
    pub halo: Fixed,
}

impl Lamp {
    pub const TAIL: Self = Self { tint: Tint::Red, size: fx!(1), gain: fx!(1.7), halo: fx!(0.62) };
    pub const BRAKE: Self = Self { tint: Tint::Red, size: fx!(1.4), gain: fx!(2), halo: fx!(0.95) };
    pub const INDICATOR: Self = Self { tint: Tint::Amber, size: fx!(1.05), gain: fx!(1.9), halo: fx!(0.6) };
    pub const MARKER: Self = Self { tint: Tint::Amber, size: fx!(0.42), gain: fx!(1.6), halo: fx!(0) };
    pub const SIDELIGHT: Self = Self { tint: Tint::Amber, size: fx!(1), gain: fx!(1.1), halo: fx!(0) };
    pub const STUD: Self = Self { tint: Tint::Warm, size: fx!(0.42), gain: fx!(2), halo: fx!(0) };

    pub const fn head(bulb: Bulb) -> Self {
        let tint = match bulb {
            Bulb::Halogen => Tint::Warm,
            Bulb::Led => Tint::White,
            Bulb::Xenon => Tint::Cool,
        };
        Self { tint, size: fx!(1.2), gain: fx!(2), halo: fx!(0.55) }
    }

    pub const fn street(lantern: Lantern) -> Self {
        match lantern {
            Lantern::Sodium => Self { tint: Tint::Sodium, size: fx!(1.75), gain: fx!(2), halo: fx!(0.7) },
            Lantern::Led => Self { tint: Tint::Cool, size: fx!(1.6), gain: fx!(2), halo: fx!(0.55) },
        }
    }

    pub const fn bar(flash: Flash) -> Self {
        let tint = if matches!(flash, Flash::Red) { Tint::Red } else { Tint::Blue };
        Self { tint, size: fx!(2), gain: fx!(2), halo: fx!(1) }
    }

    pub const fn tinted(self, tint: Tint) -> Self {
        Self { tint, ..self }
    }
}

/// Where and how a lamp is seen.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub at: Vec2,
    /// See [`Optics::glare`].
    pub glare: Pixels,
    pub trail: Vec2,
    /// How brightly it burns, times how much of it can be seen.
    pub level: Fraction,
}

/// The eye, and the air in front of it.
#[derive(Clone, Copy, Debug)]
pub struct Optics {
    /// The size of this screen's picture, where that of 320×240 is 1.
    pub unit: Fixed,
    /// [`Self::unit`], except that a tiny screen still needs lamps a pixel wide.
    bloom: Fixed,
    speck: Fixed,
    /// Cores smaller than this have no halo, and those twice the size have all of it.
    least_for_halo: Pixels,
    per_least: Fixed,
    /// The radius of a halo over that of its core.
    halo_size: Fixed,
    pub halo_gain: Fraction,
}

impl Optics {
    /// Wet air widens halos, and daylight drowns them.
    pub fn new(screen: Screen, rain: Fraction, darkness: Fraction) -> Self {
        let unit = fx!(0.002) * screen.width() + fx!(0.0015) * screen.height();
        let bloom = unit.max(fx!(0.6));
        let least_for_halo = mul(bloom, fx!(1.15));
        Self {
            unit,
            bloom,
            speck: mul(bloom, fx!(0.32)) + fx!(0.05),
            least_for_halo,
            per_least: ratio(Fixed::ONE, least_for_halo),
            halo_size: fx!(3.7) + mul(rain, fx!(0.8)),
            halo_gain: if screen.is_one_bit() { Fraction::ZERO } else { ramp(darkness, fx!(-0.2), fx!(0.9)) },
        }
    }

    /// The radius of a tail lamp's core. Glare shrinks more slowly than the lamp does, which keeps
    /// far traffic in sight without letting it burn the vanishing point white.
    pub fn glare(&self, pixels_per_metre: Pixels) -> Pixels {
        let pixels_per_metre = pixels_per_metre.min(self.unit * 70);
        mul(pixels_per_metre, fx!(0.07)) + mul(sqrt(mul(pixels_per_metre, self.bloom)), fx!(0.54))
    }

    /// The gain of the spark that a lamp is, at under twice [`SPECK_SCALE`] pixels to the metre.
    /// The square of the glare is all but proportional to the scale there, which saves a root.
    pub fn speck(&self, lamp: &Lamp, pixels_per_metre: Pixels) -> Fixed {
        let bits = |part: Fixed| part.to_bits() >> 8;
        let area = bits(mul_roughly(pixels_per_metre, self.speck));
        Fixed::from_bits((((bits(lamp.size) * bits(lamp.size) * bits(lamp.gain)) >> 8) * area) >> 8)
    }

    #[inline(never)]
    pub fn shine(&self, sketch: &mut Sketch<'_>, lamp: &Lamp, seen: &Sighting) {
        if seen.level <= Fraction::ZERO {
            return;
        }
        let radius = mul_roughly(seen.glare, lamp.size);
        if radius > self.least_for_halo && lamp.halo > Fixed::ZERO {
            let grown = mul_roughly(radius - self.least_for_halo, self.per_least).min(Fraction::ONE);
            let gain = mul_roughly(mul_roughly(lamp.halo, self.halo_gain), mul_roughly(grown, seen.level));
            sketch.glow(Oval::round(seen.at, mul_roughly(radius, self.halo_size)), Profile::Halo, lamp.tint, gain);
        }
        sketch.light(seen.at, radius, seen.trail, lamp.tint, mul_roughly(lamp.gain, seen.level));
    }

    /// Two lamps, `apart` either side of where they are seen. Within a pixel they are one, which looks the same.
    pub fn shine_pair(&self, sketch: &mut Sketch<'_>, lamp: &Lamp, seen: &Sighting, apart: Vec2) {
        if apart.x.abs().max(apart.y.abs()) < fx!(0.5) && mul_roughly(seen.glare, lamp.size) < self.least_for_halo {
            return self.shine(sketch, lamp, &Sighting { level: seen.level * 2, ..*seen });
        }
        for at in [seen.at - apart, seen.at + apart] {
            self.shine(sketch, lamp, &Sighting { at, ..*seen });
        }
    }
}
