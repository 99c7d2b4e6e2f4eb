//! Follows a street's points with as few lines and cubic Bézier curves as will do.
//!
//! The pieces need not meet smoothly, since the core rounds off every corner.

use geo::Simplify;
use kurbo::{CubicBez, Line, ParamCurve, ParamCurveCurvature, ParamCurveDeriv, ParamCurveNearest, Point, Vec2};

use super::polyline;
use crate::entries::RoadEntry;
use crate::geometry::{line_string, rounded, to_kurbo};

/// How far a piece may stray, in metres.
const TOLERANCE: f64 = 1.3;
/// A point that matters by less than this is dropped first.
const NOISE: f64 = 0.3;
/// A little wider than the core allows, to leave room for rounding.
const TIGHTEST_RADIUS: f64 = 11.5;
const LONGEST_PIECE: f64 = 1500.0;
const SAMPLES: u8 = 48;

/// The shape of each piece, from the first point to the last.
pub fn pieces(points: &[Point]) -> Vec<RoadEntry> {
    let points = line_string(points).simplify(NOISE).into_iter().map(to_kurbo).collect::<Vec<_>>();
    let mut pieces = Vec::new();
    let mut rest = &points[..];
    while rest.len() > 1 {
        // The longest run that fits, by bisection. One line always does.
        let mut best = (2, line(rest[0], rest[1]));
        let mut too_many = rest.len() + 1;
        let mut count = rest.len();
        while count > best.0 {
            match piece(&rest[..count]) {
                Some(piece) => best = (count, piece),
                None => too_many = count,
            }
            count = best.0.midpoint(too_many);
        }
        let (count, piece) = best;
        if piece.handles.is_none() && rest[0].distance(rest[count - 1]) > LONGEST_PIECE {
            let third = |share: f64| rest[0].lerp(rest[count - 1], share / 3.0);
            pieces.extend([0.0, 1.0, 2.0].map(|from| line(third(from), third(from + 1.0))));
        } else {
            pieces.push(piece);
        }
        rest = &rest[count - 1..];
    }
    pieces
}

fn line(from: Point, to: Point) -> RoadEntry {
    RoadEntry::straight(rounded(from), rounded(to))
}

fn piece(points: &[Point]) -> Option<RoadEntry> {
    let (from, to) = (points[0], points[points.len() - 1]);
    let length = polyline::length(points);
    let is_on_line = |point: &Point| Line::new(from, to).nearest(*point, 0.0).distance_sq < TOLERANCE.powi(2);
    if length > LONGEST_PIECE || from.distance(to) < length / 3.0 {
        return None;
    } else if points.iter().all(is_on_line) {
        return Some(line(from, to));
    }
    let shares = || (0..=SAMPLES).map(|step| f64::from(step) / f64::from(SAMPLES));
    let mut samples: Vec<(f64, Point)> = shares().map(|t| (t, polyline::point_at(points, length * t))).collect();
    let mut curve = least_squares(from, to, &samples);
    for _ in 0..6 {
        for (t, sample) in &mut samples {
            let velocity = curve.deriv().eval(*t).to_vec2();
            *t = (*t + (*sample - curve.eval(*t)).dot(velocity) / velocity.length_squared().max(1.0)).clamp(0.0, 1.0);
        }
        curve = least_squares(from, to, &samples);
    }
    let is_close = samples.iter().all(|&(t, sample)| curve.eval(t).distance(sample) < TOLERANCE);
    let is_gentle = shares().all(|t| curve.curvature(t).abs() < 1.0 / TIGHTEST_RADIUS);
    let is_on_map = [curve.p1, curve.p2].iter().all(|handle| handle.x.abs().max(handle.y.abs()) < 1999.0);
    (is_close && is_gentle && is_on_map)
        .then(|| RoadEntry { handles: Some([rounded(curve.p1), rounded(curve.p2)]), ..line(from, to) })
}

/// The handles that bring the curve nearest to each sample at its parameter.
fn least_squares(from: Point, to: Point, samples: &[(f64, Point)]) -> CubicBez {
    let [mut first_first, mut first_second, mut second_second] = [0.0; 3];
    let [mut towards_first, mut towards_second] = [Vec2::ZERO; 2];
    for &(t, sample) in samples {
        let u = 1.0 - t;
        let [first, second] = [3.0 * u * u * t, 3.0 * u * t * t];
        let left_over = sample.to_vec2() - from.to_vec2() * u.powi(3) - to.to_vec2() * t.powi(3);
        first_first += first * first;
        first_second += first * second;
        second_second += second * second;
        towards_first += left_over * first;
        towards_second += left_over * second;
    }
    let determinant = first_first * second_second - first_second * first_second;
    let first = (towards_first * second_second - towards_second * first_second) / determinant;
    let second = (towards_second * first_first - towards_first * first_second) / determinant;
    CubicBez::new(from, first.to_point(), second.to_point(), to)
}
