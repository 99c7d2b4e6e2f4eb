//! What a part is painted with. A camera adds the light and the haze.

use crate::raster::{Colour, Swatch};

pub const STEEL: Paint = matt(0xa0a4a8);
pub const CONCRETE: Paint = matt(0xa09c90);
pub const WHITE: Paint = matt(0xffffff);
/// Darkens whatever is under it, by as much as it is [`Paint::faint`].
pub const SHADE: Paint = glowing(0x000000);
/// The colour that the prop was given.
pub const OWN: Paint = WHITE.own();

/// How a surface takes the light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// Snow settles on it only where it is level.
    Matt,
    /// Snow settles on it at any slope.
    Snowy,
    /// Lit from the sky at its top, and from the road at its foot.
    Leaves,
    /// Throws headlamps back.
    Reflective,
    /// It is the same in any light.
    Glowing,
    /// Like the road itself, whatever its colours.
    Tarmac,
}

#[derive(Clone, Copy, Debug)]
pub struct Paint {
    swatches: [Swatch; 2],
    pub finish: Finish,
    /// In per cent.
    pub opacity: u8,
    /// Whether the prop's own colour, or for a lamp its tint, applies.
    pub is_own: bool,
}

/// From `0xRRGGBB`.
pub const fn matt(rgb: u32) -> Paint {
    graded(rgb, rgb)
}

pub const fn graded(top: u32, foot: u32) -> Paint {
    Paint {
        swatches: [Swatch::of(Colour::hex(top)), Swatch::of(Colour::hex(foot))],
        finish: Finish::Matt,
        opacity: 100,
        is_own: false,
    }
}

pub const fn glowing(rgb: u32) -> Paint {
    matt(rgb).with(Finish::Glowing)
}

impl Paint {
    /// At the part's top, and at its foot.
    #[inline(always)]
    pub const fn colours(&self) -> [Colour; 2] {
        [self.swatches[0].colour(), self.swatches[1].colour()]
    }

    pub const fn with(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    pub const fn own(self) -> Self {
        Self { is_own: true, ..self }
    }

    /// Darker: so many per cent as bright.
    pub const fn dim(self, percent: u32) -> Self {
        self.shaded(percent, percent)
    }

    /// Likewise, but differently at its top and its foot.
    pub const fn shaded(self, top: u32, foot: u32) -> Self {
        let [high, low] = self.colours();
        Self { swatches: [Swatch::of(high.percent(top)), Swatch::of(low.percent(foot))], ..self }
    }

    /// So many per cent opaque.
    pub const fn faint(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }
}
