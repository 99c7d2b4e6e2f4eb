//! Lines and cubic Bézier curves, measured in metres from their start.

use bytemuck::{AnyBitPattern, CheckedBitPattern};

use crate::math::units::{Metre, Metres};
use crate::math::{Fixed, Fraction, Vec2};

/// Metres east and north.
pub type Position = Vec2<Metre>;

/// A position, and the unit vector that points onward from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AnyBitPattern)]
#[repr(C)]
pub struct Pose {
    pub at: Position,
    pub ahead: Vec2,
}

impl Pose {
    /// The same direction, from `left` further to the left.
    pub fn beside(self, left: Metres) -> Self {
        Self { at: self.at + self.ahead.left() * left, ..self }
    }

    /// The same direction, from `distance` further on.
    pub fn onward(self, distance: Metres) -> Self {
        Self { at: self.at + self.ahead * distance, ..self }
    }

    pub fn reversed(self) -> Self {
        Self { ahead: -self.ahead, ..self }
    }

    /// Where `point` is from here: `x` ahead and `y` to the left.
    pub fn locate(self, point: Position) -> Vec2<Metre> {
        let offset = point - self.at;
        Vec2::new(self.ahead.dot(offset), self.ahead.cross(offset))
    }
}

/// `vector` at length 1, or east if it has no length.
pub fn unit(vector: Vec2<Metre>) -> Vec2 {
    let length = vector.length();
    if length == Metres::ZERO {
        return Vec2::new(Fixed::ONE, Fixed::ZERO);
    }
    Vec2::new(vector.x / length, vector.y / length)
}

/// A box, by its south-west and north-east corners.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct CurveBounds {
    pub low: Position,
    pub high: Position,
}

impl CurveBounds {
    pub fn around(centre: Position, reach: Metres) -> Self {
        Self { low: centre - Vec2::new(reach, reach), high: centre + Vec2::new(reach, reach) }
    }

    pub fn including(self, point: Position) -> Self {
        Self {
            low: Vec2::new(self.low.x.min(point.x), self.low.y.min(point.y)),
            high: Vec2::new(self.high.x.max(point.x), self.high.y.max(point.y)),
        }
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: Metres) -> Self {
        let margin = Vec2::new(margin, margin);
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// The gap between two boxes on the axis where it is widest. It is negative if they overlap.
    pub fn gap(self, other: Self) -> Metres {
        let (before, after) = (other.low - self.high, self.low - other.high);
        before.x.max(after.x).max(before.y).max(after.y)
    }
}

/// A cubic Bézier curve.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Bezier {
    pub(super) from: Position,
    pub(super) first: Position,
    pub(super) second: Position,
    pub(super) to: Position,
}

impl Bezier {
    /// The last step of de Casteljau's construction: a line that touches the curve at `t`.
    fn tangent(&self, t: Fraction) -> [Position; 2] {
        let Self { from: a, first: b, second: c, to: d } = *self;
        let middle = b.lerp(c, t);
        [a.lerp(b, t).lerp(middle, t), middle.lerp(c.lerp(d, t), t)]
    }

    fn point(&self, t: Fraction) -> Position {
        let [from, to] = self.tangent(t);
        from.lerp(to, t)
    }

    fn pose(&self, t: Fraction) -> Pose {
        let [from, to] = self.tangent(t);
        // A handle that lies on its end gives the end no direction, so that is taken from just inside.
        let [behind, ahead] = if from == to { self.tangent(t.clamp(fx!(0.02), fx!(0.98))) } else { [from, to] };
        Pose { at: from.lerp(to, t), ahead: unit(ahead - behind) }
    }
}

/// Equal steps of a curve's parameter at which its length is noted.
pub const SPANS: usize = 16;
/// Lengths are noted in these, so that 2 km fits 16 bits.
const MARK: Metres = metres!(1.0 / 32.0);

/// The centre line of a road.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(u8)]
pub enum Curve {
    Line { start: Pose, length: Metres },
    Bend { bezier: Bezier, marks: [u16; SPANS] },
}

impl Curve {
    /// Lengths saturate a little past 2 km.
    pub fn new([from, to]: [Position; 2], handles: Option<[Position; 2]>) -> Self {
        let Some([first, second]) = handles else {
            return Self::Line { start: Pose { at: from, ahead: unit(to - from) }, length: (to - from).length() };
        };
        let bezier = Bezier { from, first, second, to };
        let mut last = from;
        let mut length = Metres::ZERO;
        let mut t = Fraction::ZERO;
        let marks = [(); SPANS].map(|()| {
            for _ in 0..2 {
                t += Fraction::ONE / (2 * SPANS as i32);
                let next = bezier.point(t);
                length += (next - last).length();
                last = next;
            }
            u16::try_from(length.count_of(MARK)).unwrap_or(u16::MAX)
        });
        Self::Bend { bezier, marks }
    }

    pub fn length(&self) -> Metres {
        match self {
            Self::Line { length, .. } => *length,
            Self::Bend { marks, .. } => span(marks, SPANS - 1)[1],
        }
    }

    /// Where each of a bend's [`SPANS`] starts and ends. They are shortest where it is tightest. A line has none.
    pub fn spans(&self) -> impl Iterator<Item = [Metres; 2]> {
        let marks = if let Self::Bend { marks, .. } = self { &marks[..] } else { &[] };
        (0..marks.len()).map(|index| span(marks, index))
    }

    /// The pose `along` from the start, held within the ends.
    pub fn pose(&self, along: Metres) -> Pose {
        let along = along.clamp(Metres::ZERO, self.length());
        match self {
            Self::Line { start, .. } => start.onward(along),
            Self::Bend { bezier, marks } => {
                let index = marks[..SPANS - 1].partition_point(|&mark| MARK * i32::from(mark) <= along);
                let [from, to] = span(marks, index);
                let within = ((along - from) / (to - from)).min(Fraction::ONE);
                bezier.pose((Fixed::from_int(index as i32) + within) / SPANS as i32)
            }
        }
    }

    /// A box that holds the curve.
    pub fn bounds(&self) -> CurveBounds {
        let points = match self {
            Self::Line { start, length } => [start.at, start.at, start.at, start.onward(*length).at],
            Self::Bend { bezier, .. } => [bezier.from, bezier.first, bezier.second, bezier.to],
        };
        points.into_iter().fold(CurveBounds::around(points[0], Metres::ZERO), CurveBounds::including)
    }

    /// The place between `from` and `to` that is nearest to `point`, and how far away it is.
    pub fn nearest(&self, point: Position, [from, to]: [Metres; 2]) -> (Metres, Metres) {
        let distance = |along: Metres| (self.pose(along).at - point).length();
        let mut along = from;
        if let Self::Bend { .. } = self {
            let places = (0..=SPANS as i32).map(|step| from + (to - from) * step / SPANS as i32);
            along = places.min_by_key(|&place| distance(place)).unwrap_or(from);
        }
        // Sliding along the tangent overshoots outside a tight bend, so keep only steps that help.
        let mut best = distance(along);
        for damping in [0u32, 0, 1, 2] {
            let next = (along + (self.pose(along).locate(point).x >> damping)).min(to).max(from);
            let away = distance(next);
            if away < best {
                (along, best) = (next, away);
            }
        }
        (along, best)
    }
}

fn span(marks: &[u16], index: usize) -> [Metres; 2] {
    [index.checked_sub(1).map_or(0, |before| marks[before]), marks[index]].map(|mark| MARK * i32::from(mark))
}

/// `from`, and each `step` after it up to `to`.
pub fn steps([from, to]: [Metres; 2], step: Metres) -> impl Iterator<Item = Metres> + Clone {
    (0..).map(move |count: i32| from + step * count).take_while(move |&along| along <= to)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Dice, testing::assert_near};

    /// A quarter of a circle of radius 100 about the origin.
    fn quarter() -> Curve {
        let point = |x: f64, y: f64| Vec2::new(Metres::from_decimal(x), Metres::from_decimal(y));
        Curve::new([point(100.0, 0.0), point(0.0, 100.0)], Some([point(100.0, 55.23), point(55.23, 100.0)]))
    }

    #[test]
    fn a_bend_is_measured_in_metres_to_its_very_end() {
        let curve = quarter();
        assert_near(curve.length(), 157.1, 0.1);
        for metres in 0..=157 {
            let pose = curve.pose(Metres::from_int(metres));
            let angle = f64::from(metres) / 100.0;
            assert_near(pose.at.x, 100.0 * angle.cos(), 0.15);
            assert_near(pose.at.y, 100.0 * angle.sin(), 0.15);
            assert_near(pose.ahead.y, angle.cos(), 0.005);
        }
        assert_eq!(curve.pose(metres!(999)).at, Vec2::new(metres!(0), metres!(100)));
    }

    #[test]
    fn nothing_on_the_curve_is_nearer_than_the_nearest_point() {
        let curve = quarter();
        let mut dice = Dice::new(1, 0);
        let mut any = || dice.between(metres!(-50), metres!(200));
        for _ in 0..300 {
            let point = Vec2::new(any(), any());
            let (_, away) = curve.nearest(point, [Metres::ZERO, curve.length()]);
            let sampled = (0..=158).map(|metres| (curve.pose(Metres::from_int(metres)).at - point).length());
            assert!(away <= sampled.min().unwrap() + metres!(0.1));
        }
    }

    #[test]
    fn a_curve_of_no_length_divides_by_nothing() {
        for handles in [None, Some([Vec2::ZERO; 2])] {
            let curve = Curve::new([Vec2::ZERO; 2], handles);
            assert_eq!((curve.length(), curve.pose(metres!(1)).at), (Metres::ZERO, Vec2::ZERO));
        }
    }
}
