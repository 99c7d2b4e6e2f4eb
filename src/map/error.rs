//! Why a map cannot be driven on.

use core::fmt;

use fixed::types::I16F16;

/// Why a map cannot be driven on. Its `Display` gives the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapError {
    /// The index of the road at fault.
    pub road: Option<usize>,
    /// The index of the road that it clashes with.
    pub other_road: Option<usize>,
    /// The index of the junction at fault.
    pub junction: Option<usize>,
    /// Where on the road, in metres east and north, if the fault has a place.
    pub place: Option<[I16F16; 2]>,
    /// What is wrong.
    pub fault: Fault,
}

/// What is wrong with a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Its roads do not fit the pools.
    TooBig {
        /// How many of its roads did.
        limit: usize,
    },
    /// Its binary form does not fit the pools.
    TooMuchScenery,
    /// A point is too far from the origin.
    OutOfBounds,
    /// A speed limit is out of range.
    SpeedLimit,
    /// A road ends where it starts.
    ZeroLength,
    /// A road is too long to measure.
    TooLong,
    /// A road cannot hold a car, and its two ends cannot be made one junction.
    TooShort {
        /// The length that would hold one.
        needs_metres: i32,
    },
    /// A bend is too tight.
    TooSharp,
    /// Too many roads meet.
    TooManyArms,
    /// Every way on from a road is too sharp a turn.
    NoWayOn,
    /// Two roads share tarmac away from a junction of theirs.
    Overlap,
    /// No road ends at a junction.
    StrayJunction,
    /// Two junctions are at one place.
    RepeatedJunction,
    /// An exit is not at a dead end.
    MisplacedExit,
}

impl Fault {
    pub(crate) fn of_map(self) -> MapError {
        MapError { road: None, other_road: None, junction: None, place: None, fault: self }
    }

    pub(crate) fn on(self, road: usize) -> MapError {
        MapError { road: Some(road), ..self.of_map() }
    }

    pub(crate) fn between(self, road: usize, other: usize) -> MapError {
        MapError { other_road: (road != other).then_some(road.min(other)), ..self.on(road.max(other)) }
    }

    pub(crate) fn of_junction(self, junction: usize) -> MapError {
        MapError { junction: Some(junction), ..self.of_map() }
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            Fault::TooBig { limit } => write!(f, "the map is too big: there is room for {limit} roads"),
            Fault::TooMuchScenery => f.write_str("the map is too big: there is no room for its scenery"),
            Fault::OutOfBounds => f.write_str("the road has a point beyond the limit of ±2000 m"),
            Fault::SpeedLimit => f.write_str("the speed limit must be from 5 to 60 mph, or from 5 to 140 km/h"),
            Fault::ZeroLength => f.write_str("the road has zero length: it ends where it starts"),
            Fault::TooLong => f.write_str("the road is longer than the limit of 2000 m"),
            Fault::TooShort { needs_metres } => {
                write!(f, "the road is too short: it needs {needs_metres} m to hold a car between its junctions")
            }
            Fault::TooSharp => f.write_str("the road bends too sharply: the tightest radius allowed is 10 m"),
            Fault::TooManyArms => f.write_str("more than 8 roads meet at one end of the road"),
            Fault::NoWayOn => f.write_str("the road meets the others at too narrow an angle to turn into any"),
            Fault::Overlap if self.other_road.is_none() => f.write_str("the road runs into itself"),
            Fault::Overlap => f.write_str("the road runs into another, or its junction, without joining it"),
            Fault::StrayJunction => f.write_str("no road ends at the junction"),
            Fault::RepeatedJunction => f.write_str("there is already a junction there"),
            Fault::MisplacedExit => f.write_str("an exit must be at a dead end"),
        }
    }
}

impl core::error::Error for MapError {}
