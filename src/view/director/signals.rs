//! Where vehicles have signalled and changed lane. A long exposure needs nothing else of the past, since for the rest
//! a lamp's trail is a line along its lane.

use heapless::Vec;

use crate::math::units::Metres;
use crate::math::{lerp, ramp};
use crate::options::Side;
use crate::view::Journey;

/// More than are ever in sight and still showing.
const MOST: usize = 20;
/// Those that begin further off than this are too small to see.
const RANGE: Metres = metres!(600);
/// A vehicle that has moved this far aside is changing lane.
const DRIFT: Metres = metres!(0.12);

/// One use of an indicator. Places along the road are measured from the camera.
#[derive(Clone, Copy, Debug)]
pub struct Signal {
    pub id: u32,
    pub side: Side,
    is_on: bool,
    pub began: Metres,
    /// Where it started to move over, and where it has got to.
    pub turned: Metres,
    pub ended: Metres,
    /// Across the road, before it moved.
    from_x: Metres,
}

impl Signal {
    /// Where across the road it was at `along`, if it is now at `x`.
    pub fn x_at(&self, along: Metres, x: Metres) -> Metres {
        if self.turned == self.ended { self.from_x } else { lerp(self.from_x, x, ramp(along, self.turned, self.ended)) }
    }
}

#[derive(Debug)]
pub struct Signals(Vec<Signal, MOST, u8>);

impl Signals {
    pub const NONE: Self = Self(Vec::new());

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The last two of the vehicle with this `id`, from the latest. The one before counts only if it led to a move.
    pub fn of(&self, id: u32) -> [Option<&Signal>; 2] {
        let mut own = self.0.iter().rev().filter(|signal| signal.id == id);
        [own.next(), own.find(|signal| signal.turned != signal.ended)]
    }

    /// `viewer` is measured from the camera.
    #[inline(never)]
    pub fn watch(&mut self, journey: &Journey<'_>, viewer: Metres) {
        let were_on =
            self.0.iter_mut().fold(0u32, |bits, signal| bits << 1 | u32::from(core::mem::take(&mut signal.is_on)));
        let (known, mut fresh) = (self.0.len(), None);
        for vehicle in journey.ours.iter().chain(journey.oncoming) {
            let Some(side) = vehicle.switches.indicator() else { continue };
            let (id, centre) = (vehicle.id(), vehicle.centre(seconds!(0), mps!(0)));
            let along = centre.y + viewer;
            let index = self.0.iter().rposition(|signal| signal.id == id);
            match index.filter(|index| were_on >> (known - 1 - index) & 1 != 0).map(|index| &mut self.0[index]) {
                Some(signal) => {
                    (signal.is_on, signal.ended) = (true, along);
                    if centre.x.dist(signal.from_x) < DRIFT {
                        signal.turned = along;
                    }
                }
                None if (-RANGE / 4..RANGE).contains(&along) => {
                    let from_x = centre.x;
                    fresh = Some(Signal { id, side, is_on: true, began: along, turned: along, ended: along, from_x });
                }
                None => {}
            }
        }
        // One is noted in each tick, in place of the oldest.
        if let Some(signal) = fresh {
            if self.0.is_full() {
                self.0.remove(0);
            }
            _ = self.0.push(signal);
        }
    }
}
