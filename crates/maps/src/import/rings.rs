//! Makes an area of ways that should enclose one, when the file may lack any of them.
//!
//! An export has every way that touches its box, so a shore that stops has left that box. Each loose end is led straight
//! away from the middle of the export, and closed far outside the map. That divides the ground in two, and the caller
//! says which part is the area.

use std::collections::HashMap;

use geo::{BooleanOps, MultiPolygon, Polygon};
use kurbo::{Point, Vec2};

use crate::geometry::line_string;

/// In metres, well outside any map.
const FAR: f64 = 20_000.0;
/// Ends this near each other are taken to have lost only a short way between them.
const SMALL_GAP: f64 = 30.0;

pub fn is_closed(line: &[Point]) -> bool {
    line.len() > 3 && line.first() == line.last()
}

/// Joins lines end to end, turning them round as need be.
pub fn chain(mut lines: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let key = |point: &Point| [point.x, point.y].map(f64::to_bits);
    let mut ending_at: HashMap<[u64; 2], Vec<usize>> = HashMap::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !is_closed(line)) {
        line.first().into_iter().chain(line.last()).for_each(|end| ending_at.entry(key(end)).or_default().push(index));
    }
    let mut chains = Vec::new();
    for first in 0..lines.len() {
        let mut chain = std::mem::take(&mut lines[first]);
        for _ in 0..2 {
            while let Some(&end) = chain.last().filter(|_| !is_closed(&chain))
                && let Some(&next) = ending_at[&key(&end)].iter().find(|&&next| !lines[next].is_empty())
            {
                let mut line = std::mem::take(&mut lines[next]);
                if line[0] != end {
                    line.reverse();
                }
                chain.extend(&line[1..]);
            }
            chain.reverse();
        }
        if let [first, _, .., last] = chain[..]
            && first != last
            && first.distance(last) < SMALL_GAP
        {
            chain.push(first);
        }
        chains.extend((chain.len() > 1).then_some(chain));
    }
    chains
}

/// The parts of `frame` that are inside an odd number of `chains`. `middle` is that of the export.
pub fn fill(chains: &[Vec<Point>], middle: Point, frame: &Polygon) -> MultiPolygon {
    let ring = |chain: &Vec<Point>| {
        let mut ring = chain.clone();
        if !is_closed(chain) {
            let [to, from] = [chain[0], chain[chain.len() - 1]].map(|end| (end - middle).angle());
            ring.extend(
                (0..=8).map(|step| middle + Vec2::from_angle(from + (to - from) * f64::from(step) / 8.0) * FAR),
            );
        }
        Polygon::new(line_string(&ring), Vec::new())
    };
    chains.iter().map(ring).collect::<MultiPolygon>().intersection(frame)
}
