//! Cameras: the world goes in, and a display list comes out.

mod ambience;
pub mod classic;
pub mod drive;
mod optics;

use crate::math::{Seconds, Time};
use crate::options::{Options, Side};
use crate::world::climate::Climate;
use crate::world::lamps::{self, Evening};

/// The instant that a picture is of.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub options: &'a Options,
    pub time: Time,
    /// How far the world has been stepped beyond `time`: less than a tick.
    pub lag: Seconds,
    pub climate: Climate,
}

impl Moment<'_> {
    fn evening(&self) -> Evening {
        Evening { time: self.time, level: lamps::level(self.climate.darkness), calm: self.options.calm }
    }

    /// The world always keeps left. Multiplying by this mirrors it where traffic keeps right.
    fn handedness(&self) -> i32 {
        if self.options.keep == Side::Left { 1 } else { -1 }
    }
}
