//! Where in a file the town is.

use std::collections::BTreeMap;

use rstar::primitives::GeomWithData;
use rstar::{AABB, PointDistance, RTree};

use super::data::Data;
use super::place::{LatLon, Projection};
use crate::error::Error;

const USUAL_RADIUS: f64 = 500.0;
/// Bounds that reach no further than this were drawn round the place that is wanted.
const CHOSEN_BOUNDS: f64 = 1000.0;
/// Streets are totted up in squares of this many metres.
const SQUARE: f64 = 100.0;
/// In squares: how far each way streets still count towards a place, and the square of where they count half.
const NEIGHBOURHOOD: f64 = 4.0;
const HALF_WEIGHT: f64 = 8.0;

/// The centre and radius: the file's bounds if they are small and have streets in them, or else where streets are densest.
pub fn choose(data: &Data) -> Result<(LatLon, f64), Error> {
    let streets = data.ways.values().filter(|way| way.tags.is_street() && !way.tags.is_private());
    let runs: Vec<_> = streets.flat_map(|way| data.runs(&way.nodes)).collect();
    let pairs = runs.iter().flat_map(|run| run.windows(2));
    let segments: Vec<[LatLon; 2]> = pairs.map(|pair| [data.nodes[&pair[0]], data.nodes[&pair[1]]]).collect();
    let Some(&[first, _]) = segments.first() else {
        return Err(Error::new(
            "the file has no public roads in it. Export an area with streets, and with their nodes",
        ));
    };
    if let Some([low, high]) = data.bounds {
        let middle = LatLon::rounded(low.lat.midpoint(high.lat), low.lon.midpoint(high.lon));
        let away = |place: LatLon| Projection::about(middle).metres(place).to_vec2().length();
        if away(high) <= CHOSEN_BOUNDS && segments.iter().flatten().any(|&end| away(end) < away(high)) {
            return Ok((middle, (away(high) / 10.0).ceil().max(10.0) * 10.0));
        }
    }
    // Each segment counts at its two ends, and a long one for no more than a square's worth: it is a country road.
    let projection = Projection::about(first);
    let mut squares: BTreeMap<[i64; 2], (f64, LatLon)> = BTreeMap::new();
    for &[from, to] in &segments {
        let length = projection.metres(from).distance(projection.metres(to)).min(SQUARE);
        for end in [from, to] {
            let at = projection.metres(end);
            squares.entry([at.x, at.y].map(|metres| (metres / SQUARE).floor() as i64)).or_insert((0.0, end)).0 +=
                length;
        }
    }
    let position = |square: &[i64; 2]| square.map(|number| number as f64);
    let lengths = RTree::bulk_load(
        squares.iter().map(|(square, (length, _))| GeomWithData::new(position(square), *length)).collect(),
    );
    let density = |at: [f64; 2]| -> f64 {
        let near = lengths.locate_in_envelope(AABB::from_center(at, NEIGHBOURHOOD));
        near.map(|square| square.data / (HALF_WEIGHT + square.distance_2(&at))).sum()
    };
    let scored = squares.iter().map(|(square, &(_, place))| (density(position(square)), place));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(first, |(_, place)| place);
    Ok((LatLon::rounded(best.lat, best.lon), USUAL_RADIUS))
}
