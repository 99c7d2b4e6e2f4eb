//! Turns that drivers may not make.

/// One direction of one of a map's roads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lane {
    /// The index of the road.
    pub road: u16,
    /// Whether it runs from the road's end to its start.
    pub is_backwards: bool,
}

impl Lane {
    /// From the start to the end of the road with this index.
    pub const fn along(road: u16) -> Self {
        Self { road, is_backwards: false }
    }

    /// From its end to its start.
    pub const fn against(road: u16) -> Self {
        Self { road, is_backwards: true }
    }
}

/// A turn restriction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoTurn {
    /// The lane that traffic arrives by.
    pub from: Lane,
    /// The lane that it may not take, at the junction where `from` ends or at the next one.
    pub to: Lane,
}

impl NoTurn {
    /// Forbids traffic from `from` to take `to`. It does nothing if the one does not lead to the other.
    pub const fn new(from: Lane, to: Lane) -> Self {
        Self { from, to }
    }
}
