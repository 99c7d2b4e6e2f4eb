//! Turns a map's pieces of land into the grid from which a scene reads the ground.

use geo::{BoundingRect, Contains, Rect};
use nightdrive::map::{Ground, Land, OutlineKind};

use crate::entries::MapFile;

const SQUARE: f64 = Land::SQUARE_METRES as f64;

/// The columns and the rows that `bounds` touches.
fn squares(bounds: Rect) -> [[i16; 2]; 2] {
    [bounds.min(), bounds.max()].map(|corner| [corner.x, corner.y].map(|metres| (metres / SQUARE).floor() as i16))
}

/// The binary form, which is empty if there is only grass. Each square takes the ground that is on top at its middle.
pub fn encode(file: &MapFile) -> Vec<u8> {
    if file.ground == Ground::Grass && file.count(OutlineKind::Land) == 0 {
        return Vec::new();
    }
    let pieces = file.areas.iter().filter_map(|(kind, area)| {
        let ground = if *kind == OutlineKind::Park { Some(Ground::Grass) } else { area.ground }?;
        let shape = area.polygon();
        Some((ground, squares(shape.bounding_rect()?), shape))
    });
    let pieces: Vec<_> = pieces.collect();
    let extreme = |corner: usize, pick: fn(i16, i16) -> i16| {
        [0, 1].map(|axis| pieces.iter().map(|(_, corners, _)| corners[corner][axis]).reduce(pick).unwrap_or(0))
    };
    let (first, last) = (extreme(0, i16::min), extreme(1, i16::max));
    let [columns, rows] = [0, 1].map(|axis| (last[axis] - first[axis] + 1) as usize);
    let mut grid = vec![file.ground; columns * rows];
    for (ground, [low, high], shape) in &pieces {
        for (column, row) in (low[1]..=high[1]).flat_map(|row| (low[0]..=high[0]).map(move |column| (column, row))) {
            let [x, y] = [column, row].map(|number| (f64::from(number) + 0.5) * SQUARE);
            if shape.contains(&geo::Coord { x, y }) {
                grid[(row - first[1]) as usize * columns + (column - first[0]) as usize] = *ground;
            }
        }
    }
    let mut bytes = Vec::new();
    Land::write(file.ground, first, columns as i16, &grid, &mut bytes);
    bytes
}
