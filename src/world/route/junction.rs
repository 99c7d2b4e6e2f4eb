//! A junction's slip roads.

use core::ops::Range;

use super::Stretch;
use crate::math::units::Metres;
use crate::math::{ramp, smoothstep};
use crate::options::Place;

/// A road off our carriageway, or on to it. It runs along the hard shoulder, and curves away behind a wood.
/// Distances are measured as its [`Stretch`]'s are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlipRoad {
    /// Where an exit starts, or an entry ends.
    pub mouth: Metres,
    /// Where it parts from the carriageway.
    pub nose: Metres,
    /// Where it is out of sight, [`Self::REACH`] to the left. Vehicles may come and go there.
    pub tail: Metres,
}

impl SlipRoad {
    pub const REACH: Metres = metres!(30);

    /// How far to the left of the hard shoulder it is `ahead`.
    pub fn offset(&self, ahead: Metres) -> Metres {
        Self::REACH * smoothstep(ramp(ahead, self.nose, self.tail))
    }

    /// Where vehicles can move between it and lane 1.
    pub fn alongside(&self) -> Range<Metres> {
        self.mouth.min(self.nose)..self.mouth.max(self.nose)
    }

    pub fn span(&self) -> Range<Metres> {
        self.mouth.min(self.tail)..self.mouth.max(self.tail)
    }
}

impl Stretch {
    /// The exit, and then the entry.
    pub fn slip_roads(&self) -> Option<[SlipRoad; 2]> {
        let slip = |mouth, nose, tail| SlipRoad {
            mouth: self.start + mouth,
            nose: self.start + nose,
            tail: self.start + tail,
        };
        (self.place == Place::Junction).then(|| {
            [slip(metres!(756), metres!(966), metres!(1260)), slip(metres!(2184), metres!(1890), metres!(1596))]
        })
    }
}
