//! Places and lengths as the display list stores them.

use bytemuck::{Pod, Zeroable};

use crate::math::Vec2;
use crate::math::units::{Pixel, Pixels};
use crate::screen::Screen;

/// Sixteen bits keep records short on a chip. A computer has room for the places on a 4K screen.
#[cfg(target_os = "none")]
type Bits = i16;
#[cfg(not(target_os = "none"))]
type Bits = i32;

/// A place or a length on the screen, in the fractions of a pixel that its shape names.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct Coordinate(Bits);

impl Coordinate {
    /// `value` must be within [`Screen::reach`] as sixteenths of a pixel.
    #[inline(always)]
    pub const fn new(value: i32) -> Self {
        Self(value as Bits)
    }

    #[inline(always)]
    pub const fn get(self) -> i32 {
        self.0 as _
    }
}

/// How many sixteenths of row or column `pixel` lie between `from` and `to`, which are in sixteenths.
#[inline(always)]
pub fn overlap(pixel: i32, from: Coordinate, to: Coordinate) -> i32 {
    (to.get().min(pixel * 16 + 16) - from.get().max(pixel * 16)).max(0)
}

impl Screen {
    /// How far from the origin a shape's corners may lie. It depends on the screen, so that a computer
    /// paints the same bits for a small one as a chip does.
    #[inline(always)]
    pub(super) fn reach(self) -> Pixels {
        if self.is_large() { pixels!(8191.9375) } else { pixels!(2047.9375) }
    }
}

impl Vec2<Pixel> {
    /// The top left corner of the box that holds both.
    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// Its bottom right corner.
    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// No further than `reach` from the origin on either axis.
    #[inline(always)]
    pub(super) fn clamp(self, reach: Pixels) -> Self {
        self.min(Self::new(reach, reach)).max(Self::new(-reach, -reach))
    }
}
