//! The ground that a building, a garden or a boat takes up.

use crate::math::Vec2;
use crate::math::units::{Metre, Metres};

/// A rectangle on the ground.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub centre: Vec2<Metre>,
    /// A unit vector.
    pub along: Vec2,
    /// Half its size along that, and to the left of it.
    pub half: Vec2<Metre>,
}

impl Footprint {
    /// The place that is `offset` from its centre: `x` along it, and `y` to the left.
    #[inline(never)]
    pub fn at(&self, offset: Vec2<Metre>) -> Vec2<Metre> {
        self.centre + self.along * offset.x + self.along.left() * offset.y
    }

    /// Another that lies square with it.
    pub fn part(&self, offset: Vec2<Metre>, half: Vec2<Metre>) -> Self {
        Self { centre: self.at(offset), along: self.along, half }
    }

    /// Larger by `margin` on every side.
    pub fn grown(&self, margin: Metres) -> Self {
        Self { half: self.half + Vec2::new(margin, margin), ..*self }
    }

    /// The same rectangle, described from a quarter turn further round.
    pub fn turned(&self) -> Self {
        Self { centre: self.centre, along: self.along.left(), half: Vec2::new(self.half.y, self.half.x) }
    }

    /// Anticlockwise. The first two are the end that [`Self::along`] points to.
    #[inline(never)]
    pub fn corners(&self) -> [Vec2<Metre>; 4] {
        let end = self.along * self.half.x;
        let side = self.along.left() * self.half.y;
        [self.centre + end - side, self.centre + end + side, self.centre - end + side, self.centre - end - side]
    }

    /// No less than the distance from its centre to a corner.
    pub fn radius(&self) -> Metres {
        self.half.x.max(self.half.y) + (self.half.x.min(self.half.y) >> 1)
    }
}
