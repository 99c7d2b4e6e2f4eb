//! Where a map's traffic runs in the open, indexed so that buildings can be tried against it.

use geo::{BooleanOps, Buffer, Distance, Euclidean, Line, MultiPolygon, Polygon, unary_union};
use kurbo::{ParamCurve, ParamCurveArclen};
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::entries::RoadEntry;
use crate::geometry::{Point, envelope, precise, to_geo};

/// From the middle of each thing to the furthest that a car's side comes.
pub const TURNING_CIRCLE_REACH: f64 = 8.5;
pub const ROUNDABOUT_REACH: f64 = 12.5;
const TWO_WAY_REACH: f64 = 2.8;
const ONE_WAY_REACH: f64 = 1.8;

/// A straight piece of a centre line, or the middle of a circle, and how far traffic reaches from it.
pub type Piece = GeomWithData<Line, f64>;

/// A road in pieces of about `length`.
pub fn pieces(road: &RoadEntry, length: f64) -> impl Iterator<Item = Piece> + use<> {
    let curve = road.curve();
    let reach = if road.one_way { ONE_WAY_REACH } else { TWO_WAY_REACH };
    let count = (curve.arclen(1.0) / length).ceil().clamp(1.0, 4096.0) as u16;
    let at = move |step: u16| to_geo(curve.eval(f64::from(step) / f64::from(count)));
    (0..count).map(move |step| Piece::new(Line::new(at(step), at(step + 1)), reach))
}

/// All but four metres at each end, since a road may end at a building.
pub fn between_its_ends(road: &RoadEntry) -> Vec<Piece> {
    let pieces: Vec<_> = pieces(road, 2.0).collect();
    pieces.get(2..pieces.len().saturating_sub(2)).unwrap_or_default().to_vec()
}

/// A road in as few pieces as follow it closely.
pub fn course(road: &RoadEntry) -> impl Iterator<Item = Piece> + use<> {
    pieces(road, if road.handles.is_some() { 4.0 } else { 100.0 })
}

pub fn circle(at: Point, reach: f64) -> Piece {
    Piece::new(Line::new(to_geo(precise(at)), to_geo(precise(at))), reach)
}

pub struct Tarmac(RTree<Piece>);

impl FromIterator<Piece> for Tarmac {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        Self(RTree::bulk_load(pieces.into_iter().collect()))
    }
}

impl Tarmac {
    /// The pieces whose traffic would touch `shape`.
    pub fn touching<'a>(&'a self, shape: &'a Polygon) -> impl Iterator<Item = &'a Piece> {
        let near = self.0.locate_in_envelope_intersecting(envelope(shape, ROUNDABOUT_REACH));
        near.filter(move |piece| Euclidean.distance(piece.geom(), shape) < piece.data)
    }

    /// What the traffic leaves of `shape`, if it touches it.
    pub fn cut_from(&self, shape: &Polygon) -> Option<MultiPolygon> {
        let swept: Vec<MultiPolygon> = self.touching(shape).map(|piece| piece.geom().buffer(piece.data)).collect();
        (!swept.is_empty()).then(|| shape.difference(&unary_union(&swept)))
    }

    /// Whether `piece` lies along what is here, and is no wider than a two-way road or than that.
    pub fn has(&self, piece: &Piece) -> bool {
        const SAME_PLACE: f64 = 0.5;
        [piece.geom().start_point(), piece.geom().end_point()].into_iter().all(|end| {
            let mut near = self.0.locate_within_distance(end, SAME_PLACE * SAME_PLACE);
            near.any(|ours| ours.data.max(TWO_WAY_REACH) >= piece.data)
        })
    }
}
