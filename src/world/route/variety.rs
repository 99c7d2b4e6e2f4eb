//! What makes one stretch unlike another of the same place, where every view must agree.

use super::Stretch;

impl Stretch {
    /// A bridge that is not is cable-stayed.
    pub fn is_suspension_bridge(&self) -> bool {
        self.choice(1) % 8 < 5
    }

    /// Industry that is not is docks.
    pub fn is_refinery(&self) -> bool {
        self.choice(1) % 5 < 3
    }

    /// Whether a junction has a filling station.
    pub fn has_services(&self) -> bool {
        self.choice(1).is_multiple_of(2)
    }
}
