//! Cuts an area into the convex quads that the rasteriser draws, so that a board never has to.

use earcut::Earcut;
use geo::{Euclidean, Length, LineIntersection, line_intersection::line_intersection};
use nightdrive::map::{Mark, Outline, OutlineKind};

use crate::entries::{AreaEntry, MapFile};
use crate::geometry::Point;
use crate::tarmac::{self, Piece, Tarmac};

/// In eighths of a metre.
type Corner = [i16; 2];

const EIGHTHS: f32 = 8.0;
/// An archway is this much wider than its traffic on each side, in metres.
const HEADROOM: f64 = 0.5;

/// The binary form of each area of `file`.
pub fn encode_all(file: &MapFile) -> impl Iterator<Item = Vec<u8>> {
    let has_buildings = file.areas.iter().any(|(kind, _)| *kind == OutlineKind::Building);
    let level = file.roads.iter().filter(|road| has_buildings && road.layer == 0 && !road.tunnel);
    let tarmac: Tarmac = level.flat_map(tarmac::course).collect();
    file.areas.iter().map(move |(kind, area)| encode(*kind, area, &tarmac))
}

fn encode(kind: OutlineKind, area: &AreaEntry, tarmac: &Tarmac) -> Vec<u8> {
    let shape = area.polygon();
    let roads: Vec<&Piece> = if kind == OutlineKind::Building { tarmac.touching(&shape).collect() } else { Vec::new() };
    let (mut corners, mut holes, mut archways) = (Vec::new(), Vec::new(), Vec::new());
    for (index, points) in [&area.outline].into_iter().chain(&area.holes).enumerate() {
        let ring = ring(points, index > 0);
        if index > 0 && ring.len() < 3 {
            continue;
        }
        holes.extend((index > 0).then_some(corners.len() as u32));
        for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let spans = roads.iter().filter_map(|road| opening([from, to], road));
            archways.extend(spans.map(|span| Mark::Archway { wall: corners.len() as u8, span }));
            corners.push(from);
        }
    }
    archways.dedup();
    let marks: Vec<Mark> = holes.iter().map(|&first| Mark::Hole(first as u8)).chain(archways).collect();
    let mut bytes = Vec::new();
    let height_or_ground = area.ground.map_or(area.height, |ground| ground as u8);
    Outline::write(kind, height_or_ground, &corners, &quads(&corners, &holes), &marks, &mut bytes);
    bytes
}

/// Anticlockwise, or for a hole clockwise, with no corner twice running.
fn ring(points: &[Point], is_hole: bool) -> Vec<Corner> {
    let mut corners: Vec<Corner> = points.iter().map(|at| at.map(|metres| (metres * EIGHTHS).round() as i16)).collect();
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    if (corners.windows(2).map(|pair| turn(corners[0], pair[0], pair[1])).sum::<i64>() < 0) != is_hole {
        corners.reverse();
    }
    corners
}

/// The part of a wall that `road` goes through, in 255ths of it.
fn opening(ends: [Corner; 2], road: &Piece) -> Option<[u8; 2]> {
    let [from, to] = ends.map(|corner| corner.map(|eighths| f64::from(eighths) / f64::from(EIGHTHS)));
    let (wall, course) = (geo::Line::new(from, to), *road.geom());
    let LineIntersection::SinglePoint { intersection, .. } = line_intersection(wall, course)? else { return None };
    let sine =
        (wall.dx() * course.dy() - wall.dy() * course.dx()).abs() / Euclidean.length(&wall) / Euclidean.length(&course);
    let (middle, half) = (Euclidean.length(&geo::Line::new(wall.start, intersection)), (road.data + HEADROOM) / sine);
    Some([middle - half, middle + half].map(|along| (along / Euclidean.length(&wall) * 255.0).round() as u8))
}

/// Twice the area of a triangle, which is positive if it runs anticlockwise.
fn turn(a: Corner, b: Corner, c: Corner) -> i64 {
    let [a, b, c] = [a, b, c].map(|corner| corner.map(i64::from));
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Triangles, paired up wherever two make a convex quad.
fn quads(corners: &[Corner], holes: &[u32]) -> Vec<[u8; 4]> {
    let mut indices: Vec<u32> = Vec::new();
    Earcut::new().earcut(corners.iter().map(|corner| corner.map(f64::from)), holes, &mut indices);
    let is_left_turn =
        |[a, b, c]: [u8; 3]| turn(corners[usize::from(a)], corners[usize::from(b)], corners[usize::from(c)]) >= 0;
    let anticlockwise = |[a, b, c]: [u8; 3]| if is_left_turn([a, b, c]) { [a, b, c] } else { [a, c, b] };
    let mut triangles: Vec<[u8; 3]> =
        indices.as_chunks::<3>().0.iter().map(|triangle| anticlockwise(triangle.map(|index| index as u8))).collect();
    let rotations = |[a, b, c]: [u8; 3]| [[a, b, c], [b, c, a], [c, a, b]];
    let mut quads = Vec::new();
    while let Some(triangle) = triangles.pop() {
        let joined = |other: [u8; 3]| {
            let mut pairs =
                rotations(triangle).into_iter().flat_map(|ours| rotations(other).map(|theirs| (ours, theirs)));
            let ([a, b, c], [_, _, d]) = pairs.find(|([a, _, c], theirs)| theirs[..2] == [*a, *c])?;
            (is_left_turn([b, c, d]) && is_left_turn([d, a, b])).then_some([a, b, c, d])
        };
        match triangles.iter().enumerate().find_map(|(index, &other)| Some((index, joined(other)?))) {
            Some((index, quad)) => {
                triangles.swap_remove(index);
                quads.push(quad);
            }
            None => quads.push([triangle[0], triangle[1], triangle[2], triangle[2]]),
        }
    }
    quads
}

#[cfg(test)]
mod tests {
    use nightdrive::map::Scenery;

    use super::*;

    #[test]
    fn convex_quads_cover_any_star_but_its_holes_exactly_whichever_way_it_was_drawn() {
        for points in 3..60u16 {
            let corner = |index: u16| {
                let angle =
                    f32::from(index) / f32::from(points) * std::f32::consts::TAU * [1.0, -1.0][usize::from(points % 2)];
                let reach = 20.0 + f32::from(index * points * 7 % 31);
                [reach * angle.cos(), reach * angle.sin()]
            };
            let outline: Vec<Point> = (0..points).map(corner).collect();
            let hole = |east: f32| outline.iter().map(|[x, y]| [east + x / 20.0, y / 20.0]).collect();
            let holes = [-3.0, 3.0].into_iter().take(usize::from(points % 3)).map(hole).collect();
            let bytes = encode(
                OutlineKind::Park,
                &AreaEntry { outline, holes, height: 0, ground: None },
                &Tarmac::from_iter([]),
            );
            let outline = Scenery::from_bytes(&bytes).outlines().next().unwrap();
            let sides = outline.sides().map(|side| side.map(|at| at.map(|metres| (metres * 8).to_num())));
            let mut uncovered: i64 = sides.map(|[from, to]| turn([0, 0], from, to)).sum();
            assert_eq!(outline.marks().count(), usize::from(points % 3));
            for quad in outline.quads() {
                let [a, b, c, d]: [Corner; 4] = quad.map(|at| at.map(|metres| (metres * 8).to_num()));
                assert!([turn(a, b, c), turn(b, c, d), turn(c, d, a), turn(d, a, b)].iter().all(|&turn| turn >= 0));
                uncovered -= turn(a, b, c) + turn(a, c, d);
            }
            assert_eq!(uncovered, 0, "{points} points");
        }
        assert_eq!(quads(&[[0, 0], [9, 0], [9, 9], [0, 9]], &[]).len(), 1);
    }
}
