//! What the town and the city share: cars with real controls, and the grid through which they
//! find each other.
//!
//! A tick has two passes. First every car moves and writes itself into a [`grid::Grid`]. Then every
//! driver reads the cells nearby and sets its [`physics::Controls`]. A driver changes nothing that
//! another reads, so the order of the cars does not matter.

pub mod grid;
pub mod physics;
pub mod signals;
