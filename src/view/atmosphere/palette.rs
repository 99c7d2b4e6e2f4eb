//! The colours of each hour, under a clear sky and under cloud.

use crate::math::{Fraction, ramp};
use crate::raster::Colour;

/// In order: the sky overhead, half way down and at the horizon; the haze; land; tarmac; white paint;
/// direct sunlight; a cloud's lit and shaded sides; and the sky's glow round the sun.
#[derive(Clone, Copy)]
pub struct Palette(pub [Colour; 11]);

impl Palette {
    const fn hex(rgb: [u32; 11]) -> Self {
        Self(table!(|index| Colour::hex(rgb[index])))
    }

    #[inline(never)]
    pub fn lerp(mut self, to: &Self, t: Fraction) -> Self {
        if t > Fraction::ZERO {
            self.0.iter_mut().zip(to.0).for_each(|(colour, to)| *colour = colour.lerp(to, t));
        }
        self
    }

    /// Each colour takes its own share of `light`, out of 16.
    #[inline(never)]
    pub fn add(&mut self, light: Colour, shares: [u8; 11]) {
        if light != Colour::BLACK {
            for (colour, share) in self.0.iter_mut().zip(shares) {
                *colour = *colour + light.times(fx!(0.0625) * i32::from(share));
            }
        }
    }

    pub fn clear(darkness: Fraction, hue: Fraction) -> Self {
        let sunset = || {
            let along = hue.min(fx!(0.999)) * (SUNSETS.len() as i32 - 1);
            let index = along.to_int() as usize;
            SUNSETS[index].lerp(&SUNSETS[index + 1], along.frac())
        };
        let between = |from: Fraction, to: Fraction| ramp(darkness, from, to);
        match darkness {
            _ if darkness >= fx!(0.84) => NIGHT.lerp(&TWILIGHT, between(fx!(1), fx!(0.84))),
            _ if darkness >= fx!(0.4) && darkness < fx!(0.64) => sunset().lerp(&GOLDEN, between(fx!(0.64), fx!(0.4))),
            _ if darkness >= fx!(0.64) => sunset().lerp(&TWILIGHT, between(fx!(0.68), fx!(0.84))),
            _ => DAY.lerp(&GOLDEN, between(fx!(0), fx!(0.4))),
        }
    }

    pub fn overcast(darkness: Fraction) -> Self {
        Self::by_darkness(&OVERCAST, darkness)
    }

    pub fn foggy(darkness: Fraction) -> Self {
        Self::by_darkness(&FOGGY, darkness)
    }

    pub fn snowy(darkness: Fraction) -> Self {
        Self::by_darkness(&SNOWY, darkness)
    }

    fn by_darkness([day, dusk, night]: &[Self; 3], darkness: Fraction) -> Self {
        day.lerp(dusk, ramp(darkness, fx!(0), fx!(0.64))).lerp(night, ramp(darkness, fx!(0.64), fx!(1)))
    }
}

macro_rules! palette {
    ($($rgb:literal)+) => { Palette::hex([$($rgb),+]) };
}

//                                  top      middle   horizon  haze     land     tarmac   paint    sun      lit      shaded   glow
static DAY: Palette =
    palette!(     0x2c64bc 0x6ca4e0 0xc4dcf0 0xa8c4dc 0x50702c 0x5c5e64 0xe4e8f0 0xfff4dc 0xffffff 0xa4b4cc 0x282418);
static GOLDEN: Palette =
    palette!(  0x34549c 0x8494bc 0xf8cc98 0xd0ac94 0x48501c 0x4c484c 0xc0b0a8 0xffd490 0xffe8c0 0x94849c 0x585028);
static TWILIGHT: Palette =
    palette!(0x101c48 0x30386c 0x80587c 0x483c60 0x0c1014 0x1a1c26 0x404468 0x000000 0x6c4c70 0x242850 0x402410);
static NIGHT: Palette =
    palette!(   0x030516 0x0a0f2e 0x30244c 0x1a1834 0x020406 0x05060c 0x1a1e34 0x000000 0x343450 0x0c0f20 0x000000);

/// Crimson, rose, amber and violet.
static SUNSETS: [Palette; 4] = [
    palette!(0x242c64 0x784c7c 0xf88c50 0xac6058 0x282410 0x322a30 0x90686c 0xff8c48 0xff7850 0x64344c 0x706810),
    palette!(0x3c4078 0x84648c 0xf0a890 0xb47c78 0x302c10 0x383036 0x987c80 0xffb068 0xfc9c88 0x945870 0x706010),
    palette!(0x284878 0x7c7c94 0xffb858 0xc08860 0x302c0c 0x383234 0x988070 0xffb850 0xffbc68 0x785060 0x606020),
    palette!(0x282868 0x744c98 0xf89480 0xa06484 0x242414 0x302a38 0x886c8c 0xff9870 0xff88a0 0x604080 0x706418),
];

/// Each of these is by day, at dusk and at night.
static OVERCAST: [Palette; 3] = [
    palette!(0x687484 0x8894a0 0xb0b8bc 0x98a0a8 0x38502c 0x40444c 0xb4bcc4 0x000000 0xa4acb4 0x687280 0x000000),
    palette!(0x282c48 0x484060 0x906468 0x5c4c5c 0x141810 0x1e1e28 0x585468 0x000000 0x685468 0x302c42 0x000000),
    palette!(0x050612 0x0e1024 0x342440 0x1e182e 0x020304 0x04050a 0x181a2c 0x000000 0x2c2640 0x0b0d1c 0x000000),
];
static FOGGY: [Palette; 3] = [
    palette!(0xb0b8c0 0xb8bec4 0xbcc0c4 0xbcc0c4 0x40543c 0x505458 0xb8bcc0 0x000000 0xbcc0c4 0xb0b8c0 0x000000),
    palette!(0x605c74 0x7c6c7c 0x8c7480 0x8c7480 0x20241c 0x2c2a30 0x6c6470 0x000000 0x8c7480 0x605c74 0x000000),
    palette!(0x101624 0x1a2232 0x222c3e 0x222c3e 0x080c10 0x0e1016 0x1e2636 0x000000 0x222c3e 0x101624 0x000000),
];
static SNOWY: [Palette; 3] = [
    palette!(0x909cb0 0xb0b8c8 0xc4ccd4 0xc4ccd4 0x40503c 0x44484e 0xe0e6f0 0x000000 0xc4ccd4 0x98a0b0 0x000000),
    palette!(0x404468 0x686080 0x887890 0x887890 0x1c201c 0x24242c 0x9890b0 0x000000 0x80708c 0x484868 0x000000),
    palette!(0x10121e 0x1e2030 0x2a2c40 0x2a2c40 0x0a0c10 0x121216 0x30364e 0x000000 0x282a3c 0x141622 0x000000),
];
