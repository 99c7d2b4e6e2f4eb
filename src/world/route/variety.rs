//! The random choices about a stretch that every view must agree on.

use super::Stretch;
use crate::math::units::Metres;

impl Stretch {
    /// From one of a bridge's three towers to the next.
    pub fn bridge_span(&self) -> Metres {
        self.length() / 3
    }

    /// Whether a bridge hangs from main cables. Otherwise it is cable-stayed.
    pub fn is_suspension_bridge(&self) -> bool {
        self.choice(1) % 8 < 5
    }

    /// Whether an industrial stretch is a refinery. Otherwise it is docks.
    pub fn is_refinery(&self) -> bool {
        self.choice(1) % 5 < 3
    }

    /// Whether a junction has a filling station.
    pub fn has_services(&self) -> bool {
        self.choice(1).is_multiple_of(2)
    }
}
