//! A town as it is written down: roads, and how their junctions are controlled.

use core::fmt;

use super::network::{Network, Node, Street};
use crate::math::{Fixed, MPH, MetresPerSecond, Vec2};

/// A two-way road. Points are `[east, north]` in metres. Ends within a metre of each other join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Road {
    pub(super) ends: [Vec2; 2],
    pub(super) handles: Option<[Vec2; 2]>,
    pub(super) limit_mph: u8,
}

impl Road {
    /// A straight road with a limit of 30 mph.
    pub const fn new(from: [f32; 2], to: [f32; 2]) -> Self {
        Self { ends: [point(from), point(to)], handles: None, limit_mph: 30 }
    }

    /// Makes it a cubic Bézier curve, which leaves its start towards `first` and reaches its end from `second`.
    pub const fn curve(self, first: [f32; 2], second: [f32; 2]) -> Self {
        Self { handles: Some([point(first), point(second)]), ..self }
    }

    /// Sets the speed limit, from 5 to 60 mph.
    pub const fn limit(self, mph: u8) -> Self {
        Self { limit_mph: mph, ..self }
    }

    pub(super) fn speed_limit(&self) -> MetresPerSecond {
        fx!(MPH) * i32::from(self.limit_mph)
    }
}

/// Who goes first where roads meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Side roads wait for the main road.
    GiveWay,
    Signals,
    Roundabout,
    /// The end of a road that joins nothing.
    TurningCircle,
}

/// Signals or a roundabout at a place where roads end. Every other junction is give-way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Junction {
    pub(super) at: Vec2,
    pub(super) control: Control,
}

impl Junction {
    /// Traffic signals.
    pub const fn signals(at: [f32; 2]) -> Self {
        Self { at: point(at), control: Control::Signals }
    }

    /// A roundabout.
    pub const fn roundabout(at: [f32; 2]) -> Self {
        Self { at: point(at), control: Control::Roundabout }
    }
}

/// Scaling by a power of two is exact, so every chip gets the same bits.
const fn point([x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(Fixed::from_bits((x * 65536.0) as i32), Fixed::from_bits((y * 65536.0) as i32))
}

/// A road network for the `town` scene.
///
/// ```
/// use nightdrive::{Junction, Map, Road};
///
/// const LOLLIPOP: Map = Map::new(
///     &[Road::new([0.0, 0.0], [120.0, 0.0]).curve([40.0, 30.0], [80.0, 0.0]).limit(20)],
///     &[Junction::roundabout([120.0, 0.0])],
/// );
/// assert!(LOLLIPOP.check().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map<'a> {
    pub(super) roads: &'a [Road],
    pub(super) junctions: &'a [Junction],
}

impl<'a> Map<'a> {
    /// The most roads that any map may have. The `Town` pool may allow fewer.
    pub const MAX_ROADS: usize = 200;

    /// A map, not yet checked.
    pub const fn new(roads: &'a [Road], junctions: &'a [Junction]) -> Self {
        Self { roads, junctions }
    }

    /// Checks that traffic can drive on it, and returns the size of `Town` pool that it needs.
    /// This takes about 60 KiB of stack, so check a firmware's map on the computer that builds it.
    pub fn check(&self) -> Result<usize, MapError> {
        let mut streets = heapless::Vec::<Street, { Map::MAX_ROADS }>::new();
        let mut nodes = heapless::Vec::<Node, { 2 * Map::MAX_ROADS }>::new();
        super::survey::lay_out(self, false, &mut streets, &mut nodes)?;
        super::survey::inspect(Network { streets: &streets, nodes: &nodes })?;
        Ok(streets.len().max(nodes.len()))
    }
}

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
    pub(super) fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    TooBig { limit: usize },
    OutOfBounds,
    SpeedLimit,
    ZeroLength,
    TooLong,
    TooShort { needs_metres: i32 },
    TooSharp,
    TooManyArms,
    NarrowAngle { needs_degrees: u32 },
    Overlap,
    StrayJunction,
    RepeatedJunction,
}

impl Fault {
    pub(super) fn on(self, road: usize) -> MapError {
        MapError { road: Some(road), other_road: None, junction: None, fault: self }
    }

    pub(super) fn between(self, road: usize, other: usize) -> MapError {
        MapError { other_road: (road != other).then_some(road.min(other)), ..self.on(road.max(other)) }
    }

    pub(super) fn at(self, junction: usize) -> MapError {
        MapError { road: None, other_road: None, junction: Some(junction), fault: self }
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            Fault::TooBig { limit } => write!(f, "the map is too big: there is room for {limit} roads"),
            Fault::OutOfBounds => f.write_str("the road has a point beyond the limit of ±2000 m"),
            Fault::SpeedLimit => f.write_str("the speed limit must be from 5 to 60 mph"),
            Fault::ZeroLength => f.write_str("the road has zero length: it ends where it starts"),
            Fault::TooLong => f.write_str("the road is longer than the limit of 2000 m"),
            Fault::TooShort { needs_metres } => {
                write!(f, "the road is too short: it needs {needs_metres} m to hold a car between its junctions")
            }
            Fault::TooSharp => f.write_str("the road bends too sharply: the tightest radius allowed is 10 m"),
            Fault::TooManyArms => f.write_str("more than 5 roads meet at one end of the road"),
            Fault::NarrowAngle { needs_degrees } => {
                write!(f, "the road meets another at less than {needs_degrees} degrees")
            }
            Fault::Overlap if self.other_road.is_none() => f.write_str("the road runs into itself"),
            Fault::Overlap => f.write_str("the road runs into another, or its junction, without joining it"),
            Fault::StrayJunction => f.write_str("no road ends at the junction"),
            Fault::RepeatedJunction => f.write_str("there is already a junction there"),
        }
    }
}

impl core::error::Error for MapError {}
