//! Lines and cubic Bézier curves, measured in metres from their start.

use crate::math::{Fixed, Fraction, Metres, Vec2, ratio};

/// A place, and the unit vector that points onward from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    pub at: Vec2,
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
    pub fn locate(self, point: Vec2) -> Vec2 {
        let offset = point - self.at;
        Vec2::new(self.ahead.dot(offset), self.ahead.cross(offset))
    }
}

/// `vector` at length 1, or east if it has no length.
pub fn unit(vector: Vec2) -> Vec2 {
    let length = vector.length();
    if length == Fixed::ZERO {
        return Vec2::new(Fixed::ONE, Fixed::ZERO);
    }
    Vec2::new(ratio(vector.x, length), ratio(vector.y, length))
}

/// A cubic Bézier curve.
#[derive(Clone, Copy, Debug)]
pub struct Bezier(pub [Vec2; 4]);

impl Bezier {
    /// The curve that leaves one pose and arrives at another, with handles `reach` long.
    pub fn linking(from: Pose, to: Pose, reach: Metres) -> Self {
        Self([from.at, from.onward(reach).at, to.onward(-reach).at, to.at])
    }

    /// The last step of de Casteljau's construction: a line that touches the curve at `t`.
    fn tangent(&self, t: Fraction) -> [Vec2; 2] {
        let [a, b, c, d] = self.0;
        let middle = b.lerp(c, t);
        [a.lerp(b, t).lerp(middle, t), middle.lerp(c.lerp(d, t), t)]
    }

    pub fn point(&self, t: Fraction) -> Vec2 {
        let [from, to] = self.tangent(t);
        from.lerp(to, t)
    }

    pub fn pose(&self, t: Fraction) -> Pose {
        let [from, to] = self.tangent(t);
        Pose { at: from.lerp(to, t), ahead: unit(to - from) }
    }
}

/// Equal steps of a curve's parameter at which its length is noted.
const SPANS: usize = 16;
/// Lengths are noted in 32nds of a metre, so that 2 km fits 16 bits.
const MARK_SHIFT: u32 = 11;

/// The centre line of a road.
#[derive(Clone, Copy, Debug)]
pub enum Curve {
    Line { start: Pose, length: Metres },
    Bend { bezier: Bezier, marks: [u16; SPANS] },
}

impl Curve {
    /// Lengths saturate a little past 2 km.
    pub fn new([from, to]: [Vec2; 2], handles: Option<[Vec2; 2]>) -> Self {
        let Some([first, second]) = handles else {
            return Self::Line { start: Pose { at: from, ahead: unit(to - from) }, length: (to - from).length() };
        };
        let bezier = Bezier([from, first, second, to]);
        let (mut last, mut length, mut t) = (from, Metres::ZERO, Fraction::ZERO);
        let marks = [(); SPANS].map(|()| {
            for _ in 0..2 {
                t += Fraction::ONE / (2 * SPANS as i32);
                let next = bezier.point(t);
                (last, length) = (next, length + (next - last).length());
            }
            u16::try_from(length.to_bits() >> MARK_SHIFT).unwrap_or(u16::MAX)
        });
        Self::Bend { bezier, marks }
    }

    pub fn length(&self) -> Metres {
        match self {
            Self::Line { length, .. } => *length,
            Self::Bend { marks, .. } => metres(marks[SPANS - 1]),
        }
    }

    /// The pose `along` from the start, held within the ends.
    pub fn pose(&self, along: Metres) -> Pose {
        let along = along.clamp(Metres::ZERO, self.length());
        match self {
            Self::Line { start, .. } => start.onward(along),
            Self::Bend { bezier, marks } => {
                let span = marks[..SPANS - 1].partition_point(|&mark| metres(mark) <= along);
                let from = span.checked_sub(1).map_or(Metres::ZERO, |before| metres(marks[before]));
                let within = ratio(along - from, metres(marks[span]) - from).min(Fraction::ONE);
                bezier.pose((Fraction::ONE * span as i32 + within) / SPANS as i32)
            }
        }
    }

    /// The south-west and north-east corners of a box that holds the curve.
    pub fn bounds(&self) -> [Vec2; 2] {
        let points = match self {
            Self::Line { start, length } => [start.at, start.at, start.at, start.onward(*length).at],
            Self::Bend { bezier, .. } => bezier.0,
        };
        points.into_iter().fold([points[0]; 2], enclose)
    }

    /// The place between `from` and `to` that is nearest to `point`, and how far away it is.
    pub fn nearest(&self, point: Vec2, from: Metres, to: Metres) -> (Metres, Metres) {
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

/// Grows a box, given by its south-west and north-east corners, to hold `point`.
pub fn enclose([low, high]: [Vec2; 2], point: Vec2) -> [Vec2; 2] {
    [Vec2::new(low.x.min(point.x), low.y.min(point.y)), Vec2::new(high.x.max(point.x), high.y.max(point.y))]
}

fn metres(mark: u16) -> Metres {
    Metres::from_bits(i32::from(mark) << MARK_SHIFT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Dice, testing::assert_near};

    /// A quarter of a circle of radius 100 about the origin.
    fn quarter() -> Curve {
        let point = |x: f64, y: f64| Vec2::new(Fixed::from_num(x), Fixed::from_num(y));
        Curve::new([point(100.0, 0.0), point(0.0, 100.0)], Some([point(100.0, 55.23), point(55.23, 100.0)]))
    }

    #[test]
    fn a_bend_is_measured_in_metres_to_its_very_end() {
        let curve = quarter();
        assert_near(curve.length(), 157.1, 0.1);
        for metres in 0..=157 {
            let (pose, angle) = (curve.pose(Metres::from_num(metres)), f64::from(metres) / 100.0);
            assert_near(pose.at.x, 100.0 * angle.cos(), 0.15);
            assert_near(pose.at.y, 100.0 * angle.sin(), 0.15);
            assert_near(pose.ahead.y, angle.cos(), 0.005);
        }
        assert_eq!(curve.pose(fx!(999)).at, Vec2::new(fx!(0), fx!(100)));
    }

    #[test]
    fn nothing_on_the_curve_is_nearer_than_the_nearest_point() {
        let (curve, mut dice) = (quarter(), Dice::new(1, 0));
        for _ in 0..300 {
            let point = Vec2::new(dice.between(fx!(-50), fx!(200)), dice.between(fx!(-50), fx!(200)));
            let (_, away) = curve.nearest(point, Metres::ZERO, curve.length());
            let sampled = (0..=158).map(|metres| (curve.pose(Metres::from_num(metres)).at - point).length());
            assert!(away <= sampled.min().unwrap() + fx!(0.1));
        }
    }

    #[test]
    fn a_curve_of_no_length_divides_by_nothing() {
        for handles in [None, Some([Vec2::ZERO; 2])] {
            let curve = Curve::new([Vec2::ZERO; 2], handles);
            assert_eq!((curve.length(), curve.pose(fx!(1)).at), (Metres::ZERO, Vec2::ZERO));
        }
    }
}
