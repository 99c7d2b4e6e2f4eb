//! One vehicle as an observer would note it down.

use fixed::types::I16F16;

use super::lamps::Switches;
use super::vehicle::Body;
use crate::math::units::{Metre, MetresPerSecond};
use crate::math::{Turns, Vec2};
use crate::options::Side;

/// A vehicle's state, in metres, seconds and radians.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// A recycled vehicle gets a new one.
    pub id: u32,
    /// `car`, `van`, `coach`, `motorbike`, `lorry`, `police`, `recovery` or `wreck`.
    pub kind: &'static str,
    /// The centre. On the motorway, to the right of the viewer.
    pub x: I16F16,
    /// The centre. On the motorway, ahead of the viewer.
    pub y: I16F16,
    /// Anticlockwise from +x.
    pub heading: I16F16,
    /// Along the heading; negative when reversing.
    pub speed: I16F16,
    /// Bumper to bumper.
    pub length: I16F16,
    /// Side to side.
    pub width: I16F16,
    /// On the motorway: 1 (left) to 3, negative for oncoming traffic, and 0 for a hard shoulder.
    pub lane: Option<i8>,
    /// The indicator that is switched on, lit or not.
    pub indicator: Option<Side>,
    /// Whether the brake lamps are lit.
    pub braking: bool,
}

impl Sample {
    pub(crate) fn of(
        id: u32,
        body: Body,
        switches: Switches,
        centre: Vec2<Metre>,
        heading: Turns,
        speed: MetresPerSecond,
    ) -> Self {
        Self {
            id,
            kind: body.kind.name(),
            x: centre.x.into(),
            y: centre.y.into(),
            heading: heading.radians().into(),
            speed: speed.into(),
            length: body.size().length.into(),
            width: body.size().width.into(),
            lane: None,
            indicator: switches.indicator(),
            braking: switches.has(Switches::BRAKE),
        }
    }
}
