//! Places on the Earth, and their projection into metres.

use std::{fmt, str::FromStr};

use kurbo::Point;

use crate::error::Error;

/// A place in degrees, which reads and prints as `57.1512,-2.0979`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LatLon {
    pub(super) lat: f64,
    pub(super) lon: f64,
}

impl LatLon {
    pub(super) fn new(lat: f64, lon: f64) -> Result<Self, Error> {
        (lat.abs() <= 90.0 && lon.abs() <= 180.0).then_some(Self { lat, lon }).ok_or_else(|| {
            Error::new("expected a latitude from -90 to 90 and a longitude from -180 to 180, such as 57.1512,-2.0979")
        })
    }

    pub(super) fn parse(lat: &str, lon: &str) -> Result<Self, Error> {
        let [lat, lon] = [lat, lon].map(|text| text.trim().parse().unwrap_or(f64::NAN));
        Self::new(lat, lon)
    }

    /// To the five decimals that are printed, so that the printed centre gives the same map again.
    pub(super) fn rounded(lat: f64, lon: f64) -> Self {
        let [lat, lon] = [lat, lon].map(|degrees| (degrees * 1e5).round() / 1e5);
        Self { lat, lon }
    }

    /// The place this many metres east and north of here.
    #[must_use]
    pub fn moved(self, east: f64, north: f64) -> Self {
        let [across, up] = Projection::about(self).metres_a_degree;
        let lon = (self.lon + east / across + 180.0).rem_euclid(360.0) - 180.0;
        Self::rounded((self.lat + north / up).clamp(-90.0, 90.0), lon)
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
