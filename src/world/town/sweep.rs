//! The ground that a car covers between its stop line and the far side of a node.
//!
//! Two cars may cross a node together exactly when their sweeps stay apart. That one rule serves
//! every shape of junction.

use super::curve::{Pose, Position, steps};
use super::network::PASSING_ROOM;
use crate::math::units::Metres;
use crate::math::{Fixed, Vec2};

/// Points are kept in these, so that the whole map fits 16 bits.
const GRAIN: Metres = metres!(1.0 / 16.0);
const STEP: Metres = metres!(3);
/// Enough for a whole lap of a roundabout.
const MOST_POINTS: usize = 32;
/// A straight has a point every this many steps.
const STRAIGHT_STEPS: u8 = 4;

/// A path, as a chain of short lines.
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    points: heapless::Vec<[i16; 2], MOST_POINTS, u8>,
    /// How many [`STEP`]s from the start each point is.
    steps: [u8; MOST_POINTS],
}

#[derive(Clone, Copy)]
struct Segment {
    ends: [Position; 2],
    /// How far along the sweep it ends.
    along: Metres,
}

impl Sweep {
    /// Samples `path` from zero to `length`, closely where it bends.
    pub fn new(length: Metres, path: impl Fn(Metres) -> Pose) -> Self {
        let mut sweep = Self::default();
        let mut last: Option<(u8, Vec2)> = None;
        for (step, along) in (0..=u8::MAX).zip(steps([Metres::ZERO, length + STEP - Metres::DELTA], STEP)) {
            let pose = path(along.min(length));
            let next = path((along + STEP).min(length));
            let is_straight = |(from, ahead): (u8, Vec2)| {
                step - from < STRAIGHT_STEPS && ahead.cross(next.ahead).abs() < fx!(0.15) && along < length
            };
            if !last.is_some_and(is_straight) {
                sweep.points.truncate(MOST_POINTS - 1);
                sweep.steps[sweep.points.len()] = step;
                _ = sweep.points.push([pose.at.x, pose.at.y].map(|metres| metres.count_of(GRAIN) as i16));
                last = Some((step, pose.ahead));
            }
        }
        sweep
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    fn segments(&self) -> impl Iterator<Item = Segment> + Clone {
        let place = |[x, y]: [i16; 2]| Vec2::new(GRAIN * i32::from(x), GRAIN * i32::from(y));
        let pairs = self.points.windows(2).zip(&self.steps[1..]);
        pairs
            .map(move |(pair, &step)| Segment { ends: [place(pair[0]), place(pair[1])], along: STEP * i32::from(step) })
    }

    /// Whether a car at `place` could be touched.
    pub fn passes(&self, place: Position) -> bool {
        let point = Segment { ends: [place; 2], along: Metres::ZERO };
        self.segments().any(|segment| segment.meets(point))
    }

    /// Whether it comes too near what is left of `other`, whose car has its tail `covered` along it.
    pub fn meets(&self, other: &Self, covered: Metres) -> bool {
        let mut left = other.segments().filter(|theirs| theirs.along > covered);
        left.any(|theirs| self.segments().any(|ours| ours.meets(theirs)))
    }

    /// The same for a car from the same lane, which is safe to follow unless it doubles back.
    pub fn meets_leader(&self, other: &Self, covered: Metres) -> bool {
        let mut left = other.segments().filter(|theirs| theirs.along > covered);
        left.any(|theirs| self.segments().any(|ours| theirs.along > ours.along + metres!(21) && ours.meets(theirs)))
    }
}

impl Segment {
    fn meets(self, other: Self) -> bool {
        let ([a, b], [c, d]) = (self.ends, other.ends);
        let gap = |a: Metres, b: Metres, c: Metres, d: Metres| (a.min(b) - c.max(d)).max(c.min(d) - a.max(b));
        if gap(a.x, b.x, c.x, d.x).max(gap(a.y, b.y, c.y, d.y)) >= PASSING_ROOM {
            return false;
        }
        // Only a path that overflowed its points is this long, and its squares would overflow too.
        let is_long = |from: Position, to: Position| from.x.dist(to.x).max(from.y.dist(to.y)) > metres!(40);
        if is_long(a, b) || is_long(c, d) {
            return true;
        }
        let parts = |[from, to]: [Position; 2], [one, two]: [Position; 2]| {
            (to - from).cross(one - from).sign() * (to - from).cross(two - from).sign() < 0
        };
        let crosses = parts(self.ends, other.ends) && parts(other.ends, self.ends);
        crosses || self.is_near(c) || self.is_near(d) || other.is_near(a) || other.is_near(b)
    }

    fn is_near(self, point: Position) -> bool {
        let [from, to] = self.ends;
        let line = to - from;
        let share = ((point - from).dot(line) / line.dot(line)).clamp(Fixed::ZERO, Fixed::ONE);
        let away = point - from.lerp(to, share);
        away.dot(away) < PASSING_ROOM.squared()
    }
}
