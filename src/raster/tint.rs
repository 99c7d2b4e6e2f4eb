//! The colours that light comes in. Each has a ramp from black, through itself, to nearly white.

use bytemuck::{CheckedBitPattern, NoUninit};

use super::colour::{Colour, WidePixel};

/// The level of a ramp that is the tint itself. Below it the ramp is linear, so that light which
/// is shared between pixels keeps its sum.
pub const FULL: u32 = 128;

macro_rules! tints {
    ($($name:ident $colour:literal $hottest:literal,)+) => {
        /// A colour of light.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, CheckedBitPattern)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Tint { $(#[doc = concat!("`", stringify!($colour), "`")] $name,)+ }

        static RAMPS: [[Colour; 256]; [$($colour),+].len()] = [$(ramp($colour, $hottest)),+];
    };
}

tints! {
    Red 0xff1410 0xffb49c,
    Amber 0xff8a08 0xfff0a8,
    Sodium 0xff9a34 0xfff6d0,
    Warm 0xf4d8a4 0xffffff,
    White 0xdce0e4 0xffffff,
    Cool 0xa8c4f4 0xffffff,
    Blue 0x1c40ff 0xc0e0ff,
    Green 0x14f078 0xc8ffe0,
    Magenta 0xff2ca8 0xffd0f0,
    Violet 0x8848ff 0xe0d0ff,
    Gold 0xffc440 0xfff8d8,
    Lime 0xa0c020 0xf0ffc0,
    Cyan 0x18d8f0 0xd0ffff,
}

/// Painters round levels down, so each holds the middle of its step. Nothing stays nothing.
const fn ramp(colour: u32, hottest: u32) -> [Colour; 256] {
    const fn channel(colour: u32, hottest: u32, level: u32) -> u32 {
        let own = (colour & 255) * 257;
        match level {
            0 => 0,
            1..FULL => own * (2 * level + 1) / (2 * FULL),
            _ => own + ((hottest & 255) * 257 - own) * (level - FULL) / (255 - FULL),
        }
    }
    table!(|level| Colour::fine([
        channel(colour >> 16, hottest >> 16, level as u32),
        channel(colour >> 8, hottest >> 8, level as u32),
        channel(colour, hottest, level as u32),
    ]))
}

impl Tint {
    /// The light itself, as paint.
    pub const fn colour(self) -> Colour {
        RAMPS[self as usize][FULL as usize]
    }

    /// The colour at `level` 256ths of a step, for light so wide that whole steps would show as rings.
    #[inline(always)]
    pub(super) fn between_steps(self, level: u32) -> Colour {
        let step = (level as usize >> 8).min(254);
        let [below, above] = [step, step + 1].map(|step| WidePixel::of(self.ramp()[step]));
        below.mixed(above, level >> 3 & 31).colour()
    }

    pub(super) fn ramp(self) -> &'static [Colour; 256] {
        &RAMPS[self as usize]
    }
}
