//! Cuts an area into the convex quads that the rasteriser draws, so that a board never has to.

use earcut::Earcut;
use nightdrive::map::{Outline, OutlineKind};

use crate::entries::AreaEntry;

/// In eighths of a metre.
type Corner = [i16; 2];

/// The binary form of one area.
pub fn encode(kind: OutlineKind, area: &AreaEntry) -> Vec<u8> {
    let mut corners: Vec<Corner> =
        area.outline.iter().map(|at| at.map(|metres| (metres * 8.0).round() as i16)).collect();
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    if corners.windows(2).map(|pair| turn(corners[0], pair[0], pair[1])).sum::<i64>() < 0 {
        corners.reverse();
    }
    let mut bytes = Vec::new();
    Outline::write(kind, area.height, &corners, &quads(&corners), &[], &mut bytes);
    bytes
}

/// Twice the area of a triangle, which is positive if it runs anticlockwise.
fn turn(a: Corner, b: Corner, c: Corner) -> i64 {
    let [a, b, c] = [a, b, c].map(|corner| corner.map(i64::from));
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Triangles, paired up wherever two make a convex quad.
fn quads(corners: &[Corner]) -> Vec<[u8; 4]> {
    let mut indices: Vec<u32> = Vec::new();
    Earcut::new().earcut(corners.iter().map(|corner| corner.map(f64::from)), &[], &mut indices);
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
    fn convex_quads_cover_any_star_exactly_whichever_way_it_was_drawn() {
        for points in 3..60u16 {
            let corner = |index: u16| {
                let angle =
                    f32::from(index) / f32::from(points) * std::f32::consts::TAU * [1.0, -1.0][usize::from(points % 2)];
                let reach = 20.0 + f32::from(index * points * 7 % 31);
                [reach * angle.cos(), reach * angle.sin()]
            };
            let bytes = encode(OutlineKind::Park, &AreaEntry { outline: (0..points).map(corner).collect(), height: 0 });
            let outline = Scenery::from_bytes(&bytes).outlines().next().unwrap();
            let corners: Vec<Corner> = outline.corners().map(|at| at.map(|metres| (metres * 8).to_num())).collect();
            let mut uncovered: i64 = corners.windows(2).map(|pair| turn(corners[0], pair[0], pair[1])).sum();
            for quad in outline.quads() {
                let [a, b, c, d]: [Corner; 4] = quad.map(|at| at.map(|metres| (metres * 8).to_num()));
                assert!([turn(a, b, c), turn(b, c, d), turn(c, d, a), turn(d, a, b)].iter().all(|&turn| turn >= 0));
                uncovered -= turn(a, b, c) + turn(a, c, d);
            }
            assert_eq!(uncovered, 0, "{points} points");
        }
        assert_eq!(quads(&[[0, 0], [9, 0], [9, 9], [0, 9]]).len(), 1);
    }
}
