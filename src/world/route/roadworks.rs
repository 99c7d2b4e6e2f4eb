//! The lane that roadworks close.

use super::Stretch;
use crate::math::units::Metres;
use crate::math::{Fraction, ramp};
use crate::options::Place;

/// One of our lanes, closed by cones. Distances are measured as its [`Stretch`]'s are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Closure {
    /// 1 (left) or 3.
    pub lane: u8,
    /// The first cone, on the lane's outer edge. The signs begin [`Self::WARNING`] before it.
    pub start: Metres,
    /// The last cone.
    pub end: Metres,
}

impl Closure {
    pub const WARNING: Metres = metres!(504);
    /// The cones cross the lane in this length.
    pub const TAPER: Metres = metres!(84);

    /// How much of the lane's width is coned off `ahead`.
    pub fn closed(&self, ahead: Metres) -> Fraction {
        if ahead > self.end { Fraction::ZERO } else { ramp(ahead, self.start, self.start + Self::TAPER) }
    }
}

impl Stretch {
    pub fn closure(&self) -> Option<Closure> {
        let lane = if self.choice(1).is_multiple_of(4) { 3 } else { 1 };
        (self.place == Place::Roadworks).then(|| Closure {
            lane,
            start: self.start + Closure::WARNING,
            end: self.end - metres!(84),
        })
    }
}
