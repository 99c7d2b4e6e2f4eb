//! What the town and the city share: cars with real controls, and the grid through which they
//! find each other.
//!
//! A tick has two passes. First every car moves and writes itself into a [`grid::Grid`]. Then every
//! driver reads the cells nearby and sets its [`physics::CarControls`]. No driver changes the grid,
//! so all of them see the same one.

pub mod grid;
pub mod physics;
pub mod signals;
