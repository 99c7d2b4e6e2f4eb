//! Nightdrive's town maps. Nothing here touches a file, so a web page can call it too.
//!
//! [`Town::parse`] reads and checks a map in TOML, [`Draft`] edits one, and [`import`] makes one
//! from OpenStreetMap.
//!
//! ```
//! use nightdrive::Engine;
//! use nightdrive_host::Heap;
//! use nightdrive_maps::Town;
//!
//! let town = Town::parse(b"version = 2\n[[road]]\nfrom = [0, 0]\nto = [120, 0]\n")?;
//! Engine::<Heap>::new().load_map(&town.map())?;
//! assert_eq!(nightdrive::Map::from_bytes(&town.to_board_bytes()?)?, town.map());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]

mod draft;
mod entries;
mod import;
mod outline;
mod read;
mod town;
mod write;

use std::fmt;

pub use draft::Draft;
pub use entries::{AreaEntry, Control, JunctionEntry, MapFile, Point, RoadEntry};
pub use import::{Import, ImportOptions, LatLon, MOST_OSM_BYTES, RADII, Report, import};
pub use read::MOST_MAP_BYTES;
pub use town::Town;

/// The version of the TOML format that is written. Every earlier one is read too.
pub const VERSION: i64 = 2;

/// Why a map was refused, in words for whoever made it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The line at fault, counted from 1.
    pub line: Option<usize>,
    /// The line of the road that it clashes with.
    pub other_line: Option<usize>,
    /// The cause, without the lines.
    pub cause: String,
}

impl Error {
    fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, other_line: None, cause: cause.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)?;
        self.other_line.iter().try_for_each(|line| write!(f, " (the other is at line {line})"))
    }
}

impl std::error::Error for Error {}
