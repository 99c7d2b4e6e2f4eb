//! The colours that light comes in. Each has a ramp from black, through itself, to nearly white.

use super::colour::Colour;

/// The level of a ramp that is the tint itself. Below it the ramp is linear, so that light which
/// is shared between pixels keeps its sum.
pub const FULL: u32 = 128;

macro_rules! tints {
    ($($name:ident $colour:literal $hottest:literal,)+) => {
        /// A colour of light.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Tint { $($name,)+ }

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

const fn ramp(colour: u32, hottest: u32) -> [Colour; 256] {
    let mut ramp = [Colour::BLACK; 256];
    // Painters round levels down, so each holds the middle of its step. Nothing stays nothing.
    let mut level = 1;
    while level < 256 {
        let mut channels = [0; 3];
        let mut channel = 0;
        while channel < 3 {
            let shift = 16 - 8 * channel;
            let (own, hot) = ((colour >> shift & 255) * 257, (hottest >> shift & 255) * 257);
            channels[channel] = if level < FULL {
                own * (2 * level + 1) / (2 * FULL)
            } else {
                own + (hot - own) * (level - FULL) / (255 - FULL)
            };
            channel += 1;
        }
        ramp[level as usize] = Colour::fine(channels);
        level += 1;
    }
    ramp
}

impl Tint {
    pub fn colour(self) -> Colour {
        self.ramp()[FULL as usize]
    }

    pub(super) fn ramp(self) -> &'static [Colour; 256] {
        &RAMPS[self as usize]
    }
}
