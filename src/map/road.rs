//! Roads, and how their junctions are controlled.

use core::fmt;

use bytemuck::CheckedBitPattern;
use fixed::types::I16F16;

/// East and north, in metres.
pub(crate) type Point = [I16F16; 2];

/// A speed limit, in the unit of its signs. Drivers take one under 5 mph for that, and one over 60 mph for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// From 5 to 60 miles an hour.
    Mph(u8),
    /// From 5 to 140 kilometres an hour.
    Kmh(u8),
}

impl Limit {
    /// The number on its sign.
    pub const fn number(self) -> u8 {
        let (Self::Mph(number) | Self::Kmh(number)) = self;
        number
    }

    /// Another number in the same unit.
    pub const fn with_number(self, number: u8) -> Self {
        if matches!(self, Self::Mph(_)) { Self::Mph(number) } else { Self::Kmh(number) }
    }

    /// The numbers that a map may have in its unit.
    pub const fn range(self) -> core::ops::RangeInclusive<u8> {
        if matches!(self, Self::Mph(_)) { 5..=60 } else { 5..=140 }
    }

    /// `mph` or `km/h`.
    pub const fn unit(self) -> &'static str {
        if matches!(self, Self::Mph(_)) { "mph" } else { "km/h" }
    }
}

impl Default for Limit {
    fn default() -> Self {
        Self::Mph(USUAL_MPH)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.number(), self.unit())
    }
}

const USUAL_MPH: u8 = 30;

/// A road. Points are `[east, north]` in metres. Ends within a metre of each other join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Road {
    pub(crate) ends: [Point; 2],
    pub(crate) handles: Option<[Point; 2]>,
    /// From its start, and from its end. They are in one unit.
    pub(crate) limits: [Limit; 2],
    pub(crate) one_way: bool,
    pub(crate) layer: i8,
    pub(crate) is_tunnel: bool,
}

impl Road {
    /// A straight two-way road on the ground, with a limit of 30 mph.
    pub const fn new(from: [f32; 2], to: [f32; 2]) -> Self {
        Self {
            ends: [point(from), point(to)],
            handles: None,
            limits: [Limit::Mph(USUAL_MPH); 2],
            one_way: false,
            layer: 0,
            is_tunnel: false,
        }
    }

    /// Makes it a cubic Bézier curve, which leaves its start towards `first` and reaches its end from `second`.
    pub const fn curve(self, first: [f32; 2], second: [f32; 2]) -> Self {
        Self { handles: Some([point(first), point(second)]), ..self }
    }

    /// Sets the speed limit, from 5 to 60 mph.
    pub const fn limit(self, mph: u8) -> Self {
        Self { limits: [Limit::Mph(mph); 2], ..self }
    }

    /// Sets the speed limit, from 5 to 140 km/h.
    pub const fn limit_kmh(self, kmh: u8) -> Self {
        Self { limits: [Limit::Kmh(kmh); 2], ..self }
    }

    /// Gives the lane from its end to its start another limit, in the unit of the one that has been set.
    pub const fn back_limit(self, number: u8) -> Self {
        Self { limits: [self.limits[0], self.limits[0].with_number(number)], ..self }
    }

    /// Makes it a single lane, from its start to its end.
    pub const fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// Makes it a bridge (above 0) or an underpass (below 0). Roads on different layers may cross.
    pub const fn layer(self, layer: i8) -> Self {
        Self { layer, ..self }
    }

    /// Puts it out of sight, on layer -1 or lower.
    pub const fn tunnel(self) -> Self {
        Self { is_tunnel: true, ..self }
    }
}

/// Who goes first where roads meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(u8)]
pub(crate) enum Control {
    /// Side roads wait for the main road.
    GiveWay,
    Signals,
    Roundabout,
    /// The end of a two-way road that joins nothing.
    TurningCircle,
    /// The end of a road that leaves the map.
    Exit,
}

/// Signals, a roundabout or an exit at a place where roads end. Every other junction is give-way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Junction {
    pub(crate) at: Point,
    pub(crate) control: Control,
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

    /// A dead end where the road leaves the map. Cars fade away there, and others arrive.
    pub const fn exit(at: [f32; 2]) -> Self {
        Self { at: point(at), control: Control::Exit }
    }
}

/// Scaling by a power of two is exact, so every chip gets the same bits.
pub(super) const fn point([east, north]: [f32; 2]) -> Point {
    [I16F16::from_bits((east * 65536.0) as i32), I16F16::from_bits((north * 65536.0) as i32)]
}
