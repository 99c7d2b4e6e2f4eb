//! Places on the Earth, their projection into metres, and where in a file the town is.

use std::collections::BTreeMap;
use std::{fmt, str::FromStr};

use kurbo::Point;

use super::osm::Data;
use crate::Error;

const USUAL_RADIUS: f64 = 500.0;
/// Bounds that reach no further than this were drawn round the place that is wanted.
const CHOSEN_BOUNDS: f64 = 1000.0;
/// Streets are counted in squares of this many metres, out to [`NEIGHBOURS`] squares each way.
const SQUARE: f64 = 100.0;
const NEIGHBOURS: i64 = 4;

/// A place in degrees, which reads and prints as `57.1512,-2.0979`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LatLon {
    lat: f64,
    lon: f64,
}

impl LatLon {
    pub(super) fn parse(lat: &str, lon: &str) -> Result<Self, Error> {
        let within = |text: &str, limit: f64| text.trim().parse().ok().filter(|degrees: &f64| degrees.abs() <= limit);
        let place = within(lat, 90.0).zip(within(lon, 180.0)).map(|(lat, lon)| Self { lat, lon });
        place.ok_or_else(|| {
            Error::new("expected a latitude from -90 to 90 and a longitude from -180 to 180, such as 57.1512,-2.0979")
        })
    }

    /// To the five decimals that are printed, so that the printed centre gives the same map again.
    fn rounded(lat: f64, lon: f64) -> Self {
        let [lat, lon] = [lat, lon].map(|degrees| (degrees * 1e5).round() / 1e5);
        Self { lat, lon }
    }
}

impl FromStr for LatLon {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (lat, lon) = text.split_once(',').unwrap_or_default();
        Self::parse(lat, lon)
    }
}

impl fmt::Display for LatLon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.lat, self.lon)
    }
}

/// Metres east and north of a centre, on the plane that touches the WGS 84 ellipsoid there.
#[derive(Clone, Copy)]
pub struct Projection {
    centre: LatLon,
    metres_a_degree: [f64; 2],
}

impl Projection {
    pub fn about(centre: LatLon) -> Self {
        const EQUATORIAL_RADIUS: f64 = 6_378_137.0;
        const ECCENTRICITY_SQUARED: f64 = 0.006_694_38;
        let (sine, cosine) = centre.lat.to_radians().sin_cos();
        let squash = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
        let across = EQUATORIAL_RADIUS / squash.sqrt();
        let radii = [across * cosine, across * (1.0 - ECCENTRICITY_SQUARED) / squash];
        Self { centre, metres_a_degree: radii.map(f64::to_radians) }
    }

    pub fn metres(self, place: LatLon) -> Point {
        let east = (place.lon - self.centre.lon + 180.0).rem_euclid(360.0) - 180.0;
        Point::new(east * self.metres_a_degree[0], (place.lat - self.centre.lat) * self.metres_a_degree[1])
    }
}

/// The centre and radius: the file's bounds if they are small and have streets in them, or else where streets are densest.
pub fn choose(data: &Data) -> Result<(LatLon, f64), Error> {
    let streets = data.ways.values().filter(|way| way.tags.street().is_some() && !way.tags.is_private());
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
    let density = |[column, row]: [i64; 2]| {
        let columns =
            (column - NEIGHBOURS..=column + NEIGHBOURS).map(|x| [x, row - NEIGHBOURS]..=[x, row + NEIGHBOURS]);
        let near = columns.flat_map(|range| squares.range(range));
        near.map(|([x, y], (length, _))| length / (8 + (x - column).pow(2) + (y - row).pow(2)) as f64).sum::<f64>()
    };
    let scored = squares.iter().map(|(&square, &(_, place))| (density(square), place));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(first, |(_, place)| place);
    Ok((LatLon::rounded(best.lat, best.lon), USUAL_RADIUS))
}
