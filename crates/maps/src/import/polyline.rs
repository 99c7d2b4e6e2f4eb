//! Chains of straight lines, measured in metres from their first point.

use kurbo::{Line, ParamCurveNearest, Point};

pub fn lines(points: &[Point]) -> impl Iterator<Item = Line> + Clone {
    points.windows(2).map(|pair| Line::new(pair[0], pair[1]))
}

pub fn length(points: &[Point]) -> f64 {
    lines(points).map(|line| line.length()).sum()
}

/// The place `along` from the start, held within the ends.
pub fn point_at(points: &[Point], mut along: f64) -> Point {
    for line in lines(points) {
        if along < line.length() {
            return line.p0.lerp(line.p1, along.max(0.0) / line.length().max(f64::EPSILON));
        }
        along -= line.length();
    }
    points[points.len() - 1]
}

/// The part between two distances.
pub fn part(points: &[Point], from: f64, to: f64) -> Vec<Point> {
    let mut part = vec![point_at(points, from)];
    let mut along = 0.0;
    for line in lines(points) {
        along += line.length();
        part.extend((from + 0.01 < along && along < to - 0.01).then_some(line.p1));
    }
    part.push(point_at(points, to));
    part
}

/// How far along the place nearest to `point` is, and how far away.
pub fn nearest(points: &[Point], point: Point) -> (f64, f64) {
    let mut best = (0.0, f64::INFINITY);
    let mut along = 0.0;
    for line in lines(points) {
        let place = line.nearest(point, 0.0);
        if place.distance_sq.sqrt() < best.1 {
            best = (along + place.t * line.length(), place.distance_sq.sqrt());
        }
        along += line.length();
    }
    best
}

/// The stretches that are within `radius` of `centre`, as distances along.
pub fn within(points: &[Point], centre: Point, radius: f64) -> Vec<[f64; 2]> {
    let mut stretches: Vec<[f64; 2]> = Vec::new();
    let mut along = 0.0;
    for line in lines(points).filter(|line| line.length() > 0.0) {
        let ahead = (line.p1 - line.p0).normalize();
        let closest = ahead.dot(centre - line.p0);
        let half_chord = (radius.powi(2) - ahead.cross(centre - line.p0).powi(2)).max(0.0).sqrt();
        let [from, to] = [closest - half_chord, closest + half_chord].map(|at| along + at.clamp(0.0, line.length()));
        match stretches.last_mut() {
            _ if from >= to => {}
            Some([_, last]) if from - *last < 1e-6 => *last = to,
            _ => stretches.push([from, to]),
        }
        along += line.length();
    }
    stretches
}

/// Positive if a closed ring runs anticlockwise.
pub fn signed_area(ring: impl Iterator<Item = Line>) -> f64 {
    ring.map(|line| line.p0.to_vec2().cross(line.p1.to_vec2())).sum::<f64>() / 2.0
}
