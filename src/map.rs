//! Road networks and scenery for the `town` scene.

pub use crate::world::town::map::{Junction, Map, MapError, Road};
