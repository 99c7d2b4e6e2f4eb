//! What covers a town's ground wherever the file does not say, which is nearly everywhere.

use std::cmp::Reverse;
use std::ops::Range;

use geo::{Area, ConvexHull, MultiPoint};
use nightdrive::map::{Ground, OutlineKind};

use super::place::LatLon;
use crate::entries::MapFile;
use crate::geometry::{precise, to_geo};

/// A town whose buildings cover this share of the ground among its roads is paved.
const BUILT_UP: f64 = 0.2;
/// So is one whose buildings average this many square metres, since it is likely that many more are not mapped.
const CITY_BUILDING: f64 = 500.0;
/// Fewer buildings than this make no town centre, however close together they are.
const FEWEST_BUILDINGS: usize = 40;

/// The great deserts, roughly, by latitude and longitude. Few of them are mapped as areas.
const DESERTS: [[Range<f64>; 2]; 11] = [
    [34.5..41.5, -118.2..-112.2], // The Mojave and the Great Basin
    [27.0..34.5, -116.6..-103.5], // The Sonoran and the Chihuahuan
    [-28.0..-18.0, -71.5..-68.0], // The Atacama
    [16.0..30.5, -17.0..35.0],    // The Sahara
    [-29.0..-19.0, 12.0..23.0],   // The Namib and the Kalahari
    [15.0..33.0, 35.8..60.0],     // Arabia
    [26.0..35.0, 52.0..67.0],     // The plateau of Iran
    [25.0..29.5, 69.0..74.0],     // The Thar
    [37.5..45.0, 53.0..66.0],     // The Karakum and the Kyzylkum
    [37.5..43.0, 77.0..106.0],    // The Taklamakan and the Gobi
    [-31.0..-19.5, 117.0..143.0], // The Australian outback
];

/// Chooses the usual ground of `file`, and puts its small pieces of land on top of its large ones.
pub fn settle(file: &mut MapFile, centre: LatLon) {
    let buildings = file.areas.iter().filter(|(kind, _)| *kind == OutlineKind::Building);
    let built: f64 = buildings.clone().map(|(_, area)| area.polygon().unsigned_area()).sum();
    let ends: MultiPoint =
        file.roads.iter().flat_map(|road| [road.from, road.to]).map(|end| to_geo(precise(end))).collect();
    let count = buildings.count();
    let is_built_up = count >= FEWEST_BUILDINGS && built > ends.convex_hull().unsigned_area() * BUILT_UP;
    let is_city = count >= FEWEST_BUILDINGS && built > count as f64 * CITY_BUILDING;
    let is_dry = DESERTS.iter().any(|[lats, lons]| lats.contains(&centre.lat) && lons.contains(&centre.lon));
    file.ground = match is_dry {
        _ if is_built_up => Ground::Paved,
        true => Ground::Desert,
        false if is_city => Ground::Paved,
        false => Ground::Grass,
    };
    let usual = Some(file.ground);
    file.areas.retain(|(_, area)| area.ground != usual);
    file.areas.sort_by_cached_key(|(_, area)| area.ground.map(|_| Reverse(area.polygon().unsigned_area() as u64)));
}
