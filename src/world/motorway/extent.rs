//! How much road is simulated, and how much of that can be seen.

use core::ops::Range;

use super::demand::Demand;
use super::vehicle::Way;
use crate::math::units::Metres;

/// How far behind the viewer can be seen, with the smallest pools and with the largest.
pub const LEAST_HINDSIGHT: Metres = metres!(70);
pub const MOST_HINDSIGHT: Metres = metres!(400);
/// Keeps the whole of a lorry out of sight, not only its centre.
const MARGIN: Metres = metres!(10);

/// The length of road that a pool can fill at rush hour.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// The most vehicles, on both carriageways together.
    pub vehicles: usize,
    /// Of each carriageway's ring.
    pub length: Metres,
    pub sight: Metres,
}

impl Extent {
    /// Any more would need a ring too long for [`Metres`].
    const MOST_VEHICLES: usize = 4000;

    pub const fn holding(vehicles: usize) -> Self {
        let vehicles = if vehicles < Self::MOST_VEHICLES { vehicles } else { Self::MOST_VEHICLES };
        // The smallest pools give up some density to keep a view.
        let length = if vehicles < 24 { 359 } else { 200 + vehicles as i32 * 53 / 8 };
        let sight = if length < 2028 { length * 3 / 4 - 21 } else { 1500 };
        Self { vehicles, length: Metres::from_int(length), sight: Metres::from_int(sight) }
    }

    /// Where the ring is cut open. Ours has room behind for traffic to catch up naturally.
    pub fn span(&self, way: Way) -> Range<Metres> {
        let behind = match way {
            Way::Ours => (self.length - self.sight) / 4 * 3,
            Way::Oncoming => self.hindsight() + MARGIN,
        };
        -behind..self.length - behind
    }

    /// The nearest place ahead at which a vehicle can come or go unseen.
    pub fn horizon(&self) -> Metres {
        self.sight + MARGIN
    }

    /// Nothing further behind the viewer than this is in any picture.
    pub fn hindsight(&self) -> Metres {
        ((self.length - self.sight) / 3).clamp(LEAST_HINDSIGHT, MOST_HINDSIGHT)
    }

    pub fn hides(&self, y: Metres) -> bool {
        y <= -self.hindsight() || y >= self.horizon()
    }

    /// How many vehicles a carriageway should have. Ours has the viewer at least.
    pub fn quota(&self, way: Way, demand: Demand) -> usize {
        let room = match way {
            Way::Ours => (self.vehicles / 2).max(self.vehicles.min(1)),
            Way::Oncoming => self.vehicles.saturating_sub(1) / 2,
        };
        ((self.length.to_int() * demand.per_km / 1000) as usize).max(1).min(room)
    }
}
