//! From a polygon of any size to the outlines that a map can hold.

use geo::{Area, BooleanOps, BoundingRect, LineString, MultiPolygon, Polygon, Rect, Simplify};
use nightdrive::map::OutlineKind;

use crate::entries::AreaEntry;
use crate::geometry::{rounded, to_kurbo};

/// The least that is worth drawing, in square metres.
const SMALLEST: f64 = 6.0;

/// How closely outlines are followed.
#[derive(Clone, Copy)]
pub struct Detail {
    /// How far a wall may stray, in metres. A shore or a hedge may stray twice as far.
    tolerance: f64,
    most_corners: usize,
}

impl Detail {
    pub const FINE: Self = Self { tolerance: 0.3, most_corners: usize::MAX };
    /// So that more fit on a board.
    pub const COARSE: Self = Self { tolerance: 1.2, most_corners: 32 };

    /// A building with too many corners is made plainer. Anything else is cut into parts, since it has no walls.
    pub fn entries(self, kind: OutlineKind, height: u8, shape: &Polygon) -> Vec<AreaEntry> {
        let mut tolerance = if kind == OutlineKind::Building { self.tolerance } else { 2.0 * self.tolerance };
        let mut pending = simplified(shape, tolerance).0;
        let mut entries = Vec::new();
        while let Some(part) = pending.pop() {
            let Some(outline) = corners(part.exterior()) else { continue };
            let entry = AreaEntry {
                outline,
                holes: part.interiors().iter().filter_map(corners).collect(),
                height,
                ground: None,
            };
            if entry.fits() && entry.outline.len() + entry.holes.concat().len() <= self.most_corners {
                entries.push(entry);
            } else if kind == OutlineKind::Building {
                tolerance *= 2.0;
                pending.extend(simplified(&part, tolerance));
            } else if let Some(bounds) = part.bounding_rect() {
                let halves = if bounds.width() > bounds.height() { bounds.split_x() } else { bounds.split_y() };
                pending.extend(halves.map(Rect::to_polygon).iter().flat_map(|half| part.intersection(half)));
            }
        }
        entries
    }
}

/// Each ring is simplified alone, so a hole may come to cross the outside, and is then cut from it.
fn simplified(shape: &Polygon, tolerance: f64) -> MultiPolygon {
    let plain = |ring: &LineString| Polygon::new(ring.clone(), Vec::new()).simplify(tolerance);
    let holes = shape.interiors().iter().map(plain).filter(|hole| hole.unsigned_area() > tolerance * tolerance);
    let (outside, holes) = (plain(shape.exterior()), holes.collect::<MultiPolygon>());
    if holes.0.is_empty() { outside.into() } else { outside.difference(&holes) }
}

/// Nothing if the ring is too small.
fn corners(ring: &LineString) -> Option<Vec<crate::geometry::Point>> {
    let is_large = Polygon::new(ring.clone(), Vec::new()).unsigned_area() >= SMALLEST;
    is_large.then(|| ring.lines().map(|side| rounded(to_kurbo(side.start))).collect())
}
