//! Roads, and how their junctions are controlled.

use fixed::types::I16F16;

/// East and north, in metres.
pub(crate) type Point = [I16F16; 2];

/// A road. Points are `[east, north]` in metres. Ends within a metre of each other join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Road {
    pub(crate) ends: [Point; 2],
    pub(crate) handles: Option<[Point; 2]>,
    pub(crate) limit_mph: u8,
    pub(crate) one_way: bool,
    pub(crate) layer: i8,
}

impl Road {
    /// A straight two-way road on the ground, with a limit of 30 mph.
    pub const fn new(from: [f32; 2], to: [f32; 2]) -> Self {
        Self { ends: [point(from), point(to)], handles: None, limit_mph: 30, one_way: false, layer: 0 }
    }

    /// Makes it a cubic Bézier curve, which leaves its start towards `first` and reaches its end from `second`.
    pub const fn curve(self, first: [f32; 2], second: [f32; 2]) -> Self {
        Self { handles: Some([point(first), point(second)]), ..self }
    }

    /// Sets the speed limit, from 5 to 60 mph.
    pub const fn limit(self, mph: u8) -> Self {
        Self { limit_mph: mph, ..self }
    }

    /// Makes it a single lane, from its start to its end.
    pub const fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// Makes it a bridge (above 0) or an underpass (below 0). Roads on different layers may cross.
    pub const fn layer(self, layer: i8) -> Self {
        Self { layer, ..self }
    }
}

/// Who goes first where roads meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
const fn point([east, north]: [f32; 2]) -> Point {
    [I16F16::from_bits((east * 65536.0) as i32), I16F16::from_bits((north * 65536.0) as i32)]
}
