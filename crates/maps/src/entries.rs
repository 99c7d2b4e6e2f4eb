//! What a map file says, before it is checked.

use kurbo::{CubicBez, ParamCurve};
use nightdrive::map::OutlineKind;
use nightdrive::{Junction, Road, Side};
use serde::Deserialize;

use crate::read;

/// East and north, in metres.
pub type Point = [f32; 2];

/// The whole of a file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapFile {
    /// Each `[[road]]`.
    pub roads: Vec<RoadEntry>,
    /// Each `[[junction]]`.
    pub junctions: Vec<JunctionEntry>,
    /// Each `[[park]]`, `[[water]]` and `[[building]]`, in the order that they are drawn.
    pub areas: Vec<(OutlineKind, AreaEntry)>,
    /// Whose map it is.
    pub credit: Option<String>,
    /// The side of the road that it was made for.
    pub keep: Option<Side>,
}

/// The name of each kind of area's table, from the ground up.
pub const AREA_TABLES: [(OutlineKind, &str); 3] =
    [(OutlineKind::Park, "park"), (OutlineKind::Water, "water"), (OutlineKind::Building, "building")];

/// One `[[road]]`.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RoadEntry {
    /// For people: the scene does not use it.
    pub name: Option<String>,
    /// Where it starts.
    #[serde(deserialize_with = "read::point")]
    pub from: Point,
    /// Where it ends.
    #[serde(deserialize_with = "read::point")]
    pub to: Point,
    /// They make it a cubic Bézier curve.
    #[serde(default, deserialize_with = "read::handles")]
    pub handles: Option<[Point; 2]>,
    /// It is 30 if none is given.
    #[serde(default, deserialize_with = "read::limit_mph")]
    pub limit_mph: Option<u8>,
    /// From its start to its end.
    #[serde(default)]
    pub one_way: bool,
    /// Above 0 for a bridge, and below for an underpass.
    #[serde(default, deserialize_with = "read::layer")]
    pub layer: i8,
}

impl RoadEntry {
    /// A plain two-way road.
    pub fn straight(from: Point, to: Point) -> Self {
        Self { from, to, ..Self::default() }
    }

    /// As a Bézier curve. A straight road's handles are a third of the way from each end.
    pub fn points(&self) -> [Point; 4] {
        let part = |share: f64| plain(precise(self.from).lerp(precise(self.to), share));
        let [first, second] = self.handles.unwrap_or([1.0 / 3.0, 2.0 / 3.0].map(part));
        [self.from, first, second, self.to]
    }

    /// The place where the curve's parameter is `t`, from 0 to 1.
    pub fn point_at(&self, t: f32) -> Point {
        plain(self.curve().eval(t.into()))
    }

    pub(crate) fn curve(&self) -> CubicBez {
        let [from, first, second, to] = self.points().map(precise);
        CubicBez::new(from, first, second, to)
    }

    pub(crate) fn needs_version_2(&self) -> bool {
        self.one_way || self.layer != 0 || self.name.is_some()
    }

    pub(crate) fn to_core(&self) -> Road {
        let mut road = Road::new(self.from, self.to).layer(self.layer);
        road = self.handles.map_or(road, |[first, second]| road.curve(first, second));
        road = self.limit_mph.map_or(road, |mph| road.limit(mph));
        if self.one_way { road.one_way() } else { road }
    }
}

/// What a `[[junction]]` may be.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Control {
    /// Traffic signals.
    Signals,
    /// A roundabout.
    Roundabout,
    /// A dead end where cars leave the map and others arrive.
    Exit,
}

impl Control {
    /// As a file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Signals => "signals",
            Self::Roundabout => "roundabout",
            Self::Exit => "exit",
        }
    }
}

/// One `[[junction]]`.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct JunctionEntry {
    /// Where one or more roads end.
    #[serde(deserialize_with = "read::point")]
    pub at: Point,
    /// What is there.
    pub control: Control,
}

impl JunctionEntry {
    pub(crate) fn to_core(self) -> Junction {
        match self.control {
            Control::Signals => Junction::signals(self.at),
            Control::Roundabout => Junction::roundabout(self.at),
            Control::Exit => Junction::exit(self.at),
        }
    }
}

/// One `[[building]]`, `[[water]]` or `[[park]]`.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AreaEntry {
    /// Its corners, either way round.
    #[serde(deserialize_with = "read::outline")]
    pub outline: Vec<Point>,
    /// In whole metres, or 0 to leave it to the scene.
    #[serde(default, deserialize_with = "read::height")]
    pub height: u8,
}

pub fn precise([east, north]: Point) -> kurbo::Point {
    kurbo::Point::new(east.into(), north.into())
}

pub fn plain(point: kurbo::Point) -> Point {
    [point.x as f32, point.y as f32]
}

/// To the decimetre, as files are written.
pub fn rounded(point: kurbo::Point) -> Point {
    plain(((point.to_vec2() * 10.0).round() / 10.0).to_point())
}
