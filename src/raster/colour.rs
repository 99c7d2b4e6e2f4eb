//! Colours packed so that one 32-bit add adds light to all three channels.
//!
//! ```text
//! bit   31  30 .... 21  20  19 ... 11  10  9 ...... 0
//!       ^   red, 5.5    ^   blue, 5.4  ^   green, 6.4      ^ catches a channel's carry
//! ```
//!
//! The whole parts are RGB565's, so values are in display space and no pixel needs a tone curve.
//! The fractions feed the dither.

use bytemuck::{Pod, Zeroable};

use crate::math::Fraction;
use crate::screen::HOSTED;

pub const BLUE: u32 = 11;
pub const RED: u32 = 21;
pub const CARRIES: u32 = 1 << 10 | 1 << 20 | 1 << 31;
pub const WHOLES: u32 = 63 << 4 | 31 << 15 | 31 << 26;
/// One multiply by this moves all three whole parts to their places in the top half of a word.
pub const GATHER: u32 = 2 | 1 << 17;
/// Each channel's low five bits. They and the rest are weighted apart, so that neither outgrows its field.
pub const LOW: u32 = pack(31, 31, 31);
/// What is left of a pixel that has been shifted down by four bits, without what fell from one channel into the next.
pub const COARSE: u32 = pack(63, 63, 31);
/// The four bits that such a shift loses.
pub const BELOW_COARSE: u32 = pack(15, 15, 15);
/// Every fraction full. A [`WidePixel`] carries this, so that taking the dither off never borrows.
pub const BIAS: u32 = pack(31, 15, 15);

/// The weight at which a mix is wholly its second colour.
pub const OPAQUE: u32 = 32;

const fn pack(red: u32, green: u32, blue: u32) -> u32 {
    red << RED | green | blue << BLUE
}

/// An ordered dither only two pixels wide, so that a row's thresholds stay in two registers.
pub const DITHER: [[u8; 2]; 8] = [[0, 8], [12, 4], [2, 10], [15, 7], [1, 9], [13, 5], [3, 11], [14, 6]];

/// A colour, or an amount of light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Colour(u32);

impl Colour {
    /// As light, it adds nothing.
    pub const BLACK: Self = Self(0);
    /// As light, it leaves paint its own colour.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// From `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::fine([(rgb >> 16 & 255) * 257, (rgb >> 8 & 255) * 257, (rgb & 255) * 257])
    }

    /// From red, green and blue out of 65,535.
    pub(crate) const fn fine([red, green, blue]: [u32; 3]) -> Self {
        Self(pack((red * 992 + 992) >> 16, (green * 1008 + 1008) >> 16, (blue * 496 + 496) >> 16))
    }

    pub(super) const fn channels(self) -> [u32; 3] {
        [self.0 >> RED, self.0 & 1023, self.0 >> BLUE & 511]
    }

    /// The least that each channel can have, but for nothing.
    #[cfg(feature = "detail")]
    pub(super) const LEAST: Self = Self(pack(1, 1, 1));

    /// No brighter than white.
    #[cfg(feature = "detail")]
    pub(super) fn of_channels([red, green, blue]: [u32; 3]) -> Self {
        let white = Self::WHITE.channels();
        Self(pack(red.min(white[0]), green.min(white[1]), blue.min(white[2])))
    }

    /// So many per cent of it, up to 100, for constants.
    pub(crate) const fn percent(self, percent: u32) -> Self {
        let [red, green, blue] = self.channels();
        Self(pack(red * percent / 100, green * percent / 100, blue * percent / 100))
    }

    /// Whether it has more green than red or blue.
    pub(crate) fn is_green(self) -> bool {
        let [red, green, blue] = self.channels();
        green > (red + red / 16).max(blue * 2)
    }

    /// This much of it, from none to all.
    #[inline(never)]
    pub fn times(self, share: Fraction) -> Self {
        let share = share.to_bits().clamp(0, 1 << 16) as u32;
        let [red, green, blue] = self.channels();
        Self(pack((red * share) >> 16, (green * share) >> 16, (blue * share) >> 16))
    }

    /// How paint of this colour looks under `light`.
    #[inline(never)]
    pub fn under(self, light: Self) -> Self {
        let (paint, light) = (self.channels(), light.channels());
        Self(pack((paint[0] * light[0]) >> 10, (paint[1] * light[1]) >> 10, (paint[2] * light[2]) >> 9))
    }

    /// With `light` taken away, as far as it has any.
    pub fn less(self, light: Self) -> Self {
        let (own, light) = (self.channels(), light.channels());
        Self(pack(own[0].saturating_sub(light[0]), own[1].saturating_sub(light[1]), own[2].saturating_sub(light[2])))
    }

    /// From itself at 0 to `to` at 1.
    #[inline(never)]
    pub fn lerp(self, to: Self, t: Fraction) -> Self {
        self.towards(to, (t.to_bits() >> 6).clamp(0, 1024) as u32)
    }

    /// Likewise, with `t` out of 1,024.
    #[inline(always)]
    pub(super) const fn towards(self, to: Self, t: u32) -> Self {
        const fn mix(from: u32, to: u32, t: u32) -> u32 {
            (from * (1024 - t) + to * t) >> 10
        }
        let (from, to) = (self.channels(), to.channels());
        Self(pack(mix(from[0], to[0], t), mix(from[1], to[1], t), mix(from[2], to[2], t)))
    }

    /// `weight` out of [`OPAQUE`] of it: two multiplies, where [`Self::times`] unpacks for three.
    #[inline(always)]
    pub(super) fn weighted(self, weight: u32) -> Self {
        Self((((self.0 & !LOW) >> 5) * weight).wrapping_add(((self.0 & LOW) * weight) >> 5 & LOW))
    }
}

/// Saturates.
impl core::ops::Add for Colour {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        WidePixel::of(self).lit(other).colour()
    }
}

/// A [`Colour`] in two bytes, as RGB565, for tables of constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swatch([u8; 2]);

impl Swatch {
    /// The nearest to `colour`.
    pub const fn of(colour: Colour) -> Self {
        let [red, green, blue] = colour.channels();
        Self(((((red + 16) >> 5) << 11 | ((green + 8) >> 4) << 5 | (blue + 8) >> 4) as u16).to_le_bytes())
    }

    #[inline(always)]
    pub const fn colour(self) -> Colour {
        let bits = u16::from_le_bytes(self.0) as u32;
        Colour((bits & 0xf81f) << 15 | (bits & 0x07e0) >> 1)
    }
}

/// A [`Colour`] in three bytes, which leaves the fourth of a word for its opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct CompactColour([u8; 3]);

impl From<Colour> for CompactColour {
    #[inline(always)]
    fn from(colour: Colour) -> Self {
        let [red, green, blue] = colour.channels();
        Self([(red >> 2) as u8, (green >> 2) as u8, (blue >> 1) as u8])
    }
}

impl From<CompactColour> for Colour {
    #[inline(always)]
    fn from(CompactColour([red, green, blue]): CompactColour) -> Self {
        Self(pack(u32::from(red) << 2, u32::from(green) << 2, u32::from(blue) << 1))
    }
}

/// A colour in a band, on its way to the dither.
///
/// One that is hidden, or that the panel already shows, may hold anything at all. So its sums wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct WidePixel(pub u32);

impl WidePixel {
    /// Not a valid colour. It lets a `static` painter be all zeroes.
    pub const UNSET: Self = Self(0);

    #[inline(always)]
    pub const fn of(colour: Colour) -> Self {
        Self(colour.0.wrapping_add(BIAS))
    }

    #[inline(always)]
    pub const fn colour(self) -> Colour {
        Colour(self.0.wrapping_sub(BIAS))
    }

    /// With `light` added. Few pixels saturate, so on a chip a branch beats always masking by three cycles.
    /// A computer does better to mask four pixels at once.
    #[inline(always)]
    pub fn lit(self, light: Colour) -> Self {
        let sum = self.0.wrapping_add(light.0);
        if !HOSTED {
            if sum & CARRIES == 0 {
                return Self(sum);
            }
            core::hint::cold_path();
        }
        // Masked again here, so that the test above compiles to one `tst`.
        let carries = sum >> 9 & CARRIES >> 9;
        Self(sum & !CARRIES | (carries << 9).wrapping_sub(carries))
    }

    /// With `weight` out of [`OPAQUE`] of it covered by `other`.
    #[inline(always)]
    pub fn mixed(self, other: Self, weight: u32) -> Self {
        let (low, high) = (self.0 & LOW, self.0 & !LOW);
        let gain = |from: u32, to: u32| to.wrapping_sub(from).wrapping_mul(weight);
        let low = (low << 5).wrapping_add(gain(low, other.0 & LOW)) >> 5 & LOW;
        Self(high.wrapping_add(gain(high >> 5, (other.0 & !LOW) >> 5)).wrapping_add(low))
    }

    /// Under `weight` out of [`OPAQUE`] of a warm light, which at most triples its red and doubles its green.
    #[inline(always)]
    pub fn flooded(self, weight: u32) -> Self {
        let own = self.colour().0;
        let (red, green) = (((own >> (RED + 1)) * weight) >> 3, ((own & 1023) * weight) >> 5);
        self.lit(Colour(pack(red.min(992), green, 0)))
    }

    /// With only `weight` out of [`OPAQUE`] of its light left.
    #[inline(always)]
    pub fn dimmed(self, weight: u32) -> Self {
        Self::of(self.colour().weighted(weight))
    }

    #[inline(always)]
    pub fn halfway(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0) >> 1 & !CARRIES)
    }

    #[inline(always)]
    pub fn rgb565(self, dither: Dither) -> u16 {
        ((self.0.wrapping_sub(dither.0) & WHOLES).wrapping_mul(GATHER) >> 16) as u16
    }
}

/// A colour that is mixed in with one multiply, where [`WidePixel::mixed`] takes two. The pixel's lowest four bits
/// stay as they were, which is an error of less than one step of a panel.
#[derive(Clone, Copy)]
pub struct Ink {
    solid: WidePixel,
    /// Without its lowest four bits.
    coarse: u32,
}

impl Ink {
    #[inline(always)]
    pub fn of(solid: WidePixel) -> Self {
        Self::new(solid, Self::lifted(solid))
    }

    /// The least bit lighter. Rounding black itself down would leave the dither too little to take off.
    #[inline(always)]
    pub fn lifted(solid: WidePixel) -> u32 {
        solid.lit(Colour(pack(1, 1, 1))).0
    }

    #[inline(always)]
    pub fn new(solid: WidePixel, lifted: u32) -> Self {
        Self { solid, coarse: lifted >> 4 & COARSE }
    }

    #[inline(always)]
    pub fn solid(self) -> WidePixel {
        self.solid
    }

    #[inline(always)]
    pub fn over(self, WidePixel(pixel): WidePixel, sixteenths: u32) -> WidePixel {
        WidePixel(pixel.wrapping_add(self.coarse.wrapping_sub(pixel >> 4 & COARSE).wrapping_mul(sixteenths)))
    }
}

/// A colour that covers many pixels by the same weight, with its own share of each mix worked out once.
#[derive(Clone, Copy)]
pub struct Veil {
    low: u32,
    high: u32,
    /// What is left of each pixel, out of [`OPAQUE`].
    kept: u32,
}

impl Veil {
    #[inline(always)]
    pub fn new(WidePixel(colour): WidePixel, weight: u32) -> Self {
        Self { low: (colour & LOW) * weight, high: ((colour & !LOW) >> 5) * weight, kept: OPAQUE - weight }
    }

    /// The same bits as [`WidePixel::mixed`].
    #[inline(always)]
    pub fn over(&self, WidePixel(pixel): WidePixel) -> WidePixel {
        let low = ((pixel & LOW) * self.kept + self.low) >> 5 & LOW;
        WidePixel((((pixel & !LOW) >> 5) * self.kept).wrapping_add(self.high).wrapping_add(low))
    }
}

/// One cell of the dither.
#[derive(Clone, Copy, Debug)]
pub struct Dither(pub u32);

impl Dither {
    pub fn row(y: i32) -> [Self; 2] {
        let [even, odd] = DITHER[y as usize % 8];
        [Self(u32::from(even) * pack(2, 1, 1)), Self(u32::from(odd) * pack(2, 1, 1))]
    }
}

/// Whether a one-bit panel should light the pixel at `x`, `y`, given its colour.
///
/// Dim things stay dark, so that lamps and markings stand out. Red counts for as much as white.
pub fn is_lit(rgb565: u16, x: i32, y: i32) -> bool {
    let brightest = (rgb565 >> 11).max(rgb565 >> 6 & 31).max(rgb565 & 31);
    brightest > 8 + u16::from(DITHER[y as usize % 4][x as usize % 2]) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Dice;

    fn shown(pixel: WidePixel) -> impl Iterator<Item = u16> {
        (0..8).flat_map(Dither::row).map(move |dither| pixel.rgb565(dither))
    }

    #[test]
    fn a_swatch_keeps_black_and_white_and_is_within_half_a_step_of_anything_else() {
        for colour in [Colour::BLACK, Colour::WHITE] {
            assert_eq!(Swatch::of(colour).colour(), colour);
        }
        for colour in (0..0xff_ffff).step_by(997).map(Colour::hex) {
            let errors = colour.channels().into_iter().zip(Swatch::of(colour).colour().channels());
            assert!(errors.zip([16, 8, 8]).all(|((exact, kept), half_step)| exact.abs_diff(kept) <= half_step));
        }
    }

    #[test]
    fn pure_colours_are_not_dithered() {
        for (hex, expected) in [(0, 0), (0xffffff, 0xffff), (0xff0000, 0xf800), (0x00ff00, 0x07e0), (0xff, 0x1f)] {
            assert!(shown(WidePixel::of(Colour::hex(hex))).all(|rgb565| rgb565 == expected));
        }
    }

    #[test]
    fn the_dither_averages_to_the_colour() {
        for blue in 0..256 {
            let sum: u16 = shown(WidePixel::of(Colour::hex(blue))).sum();
            assert!((f64::from(sum) / 16.0 - f64::from(blue) * 31.0 / 255.0).abs() < 0.07);
        }
    }

    #[test]
    fn ink_is_within_a_step_of_an_exact_mix_and_leaves_a_valid_pixel() {
        let mut dice = Dice::new(2, 0);
        let mut colour =
            || Colour::hex((dice.bits() & [0, 0x030303, !0][dice.below(3) as usize]) | (dice.below(2) * 0xff00));
        for sixteenths in (0..=16).cycle().take(20_000) {
            let (pixel, ink) = (WidePixel::of(colour()), colour());
            let quick = Ink::of(WidePixel::of(ink)).over(pixel, sixteenths);
            assert!(quick.0 & CARRIES == 0 && quick.colour().0 & CARRIES == 0, "{pixel:?} under {ink:?}");
            let exact = pixel.mixed(WidePixel::of(ink), 2 * sixteenths).colour().channels();
            assert!(quick.colour().channels().iter().zip(exact).all(|(quick, exact)| quick.abs_diff(exact) <= 16));
        }
    }

    #[test]
    fn channels_add_and_mix_without_touching_each_other() {
        let mut dice = Dice::new(1, 0);
        for _ in 0..20_000 {
            let (a, b, weight) = (Colour::hex(dice.bits()), Colour::hex(dice.bits()), dice.below(OPAQUE + 1));
            let (sum, mix) = (a + b, WidePixel::of(a).mixed(WidePixel::of(b), weight).colour());
            assert_eq!(Veil::new(WidePixel::of(b), weight).over(WidePixel::of(a)).colour(), mix);
            for channel in 0..3 {
                let [a, b, sum, mix, most] = [a, b, sum, mix, Colour::WHITE].map(|c| c.channels()[channel]);
                assert!(sum.abs_diff((a + b).min(most)) <= 1);
                assert_eq!(mix, (a * (OPAQUE - weight) + b * weight) / OPAQUE);
            }
        }
    }
}
