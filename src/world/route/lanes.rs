//! Roads that have only two lanes each way.

use super::{Closure, Stretch};
use crate::math::ramp;
use crate::math::units::Metres;
use crate::options::Place;
use crate::world::section::LANE_WIDTH;

impl Stretch {
    /// Where lane 1 is missing from both carriageways. Each end leaves room to warn those who are coming to it.
    #[inline(never)]
    pub fn lane_drop(&self) -> Option<Closure> {
        let margin = if self.held { -Closure::WARNING } else { Closure::WARNING };
        matches!(self.place, Place::Mountains | Place::Coast).then(|| Closure {
            lane: 1,
            start: self.start + margin,
            end: self.end - margin,
        })
    }

    /// How far each edge of the road has come in `ahead`.
    #[inline(never)]
    pub fn narrowing(&self, ahead: Metres) -> Metres {
        self.lane_drop().map_or(Metres::ZERO, |Closure { start, end, .. }| {
            LANE_WIDTH * ramp((ahead - start).min(end - ahead), Metres::ZERO, Closure::TAPER)
        })
    }
}
