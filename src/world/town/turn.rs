//! The way through a node, from the mouth of one lane to the mouth of another, as three circular arcs.

use core::f64::consts::TAU;

use super::curve::{Pose, Position};
use super::network::{LaneId, Network};
use super::sweep::Sweep;
use crate::math::units::{InverseMetres, Metres};
use crate::math::{Fixed, Turns, Vec2};

/// The tightest turn that drivers choose to make, a little wider than a van's full lock.
pub const TIGHTEST_TURN: Metres = metres!(5.2);

/// A piece of a circle, or a straight line if it does not bend.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arc {
    pub length: Metres,
    /// In radians, positive to the left.
    bend: Fixed,
}

impl Arc {
    fn straight(length: Metres) -> Self {
        Self { length, bend: Fixed::ZERO }
    }

    fn over(chord: Metres, bend: Fixed) -> Self {
        Self { length: chord / chord_share(bend).max(fx!(0.2)), bend }
    }

    /// Up to 1 km, which is as good as straight.
    pub fn radius(self) -> Metres {
        (self.length.max(metres!(0.1)) / self.bend.abs()).min(metres!(1000))
    }

    /// The arc that starts straight ahead and touches a circle, which it goes round clockwise.
    /// `centre` is `x` ahead and `y` to the left.
    fn touching(centre: Position, radius: Metres) -> Self {
        const LIMIT: InverseMetres = InverseMetres::ONE;
        let outside = (centre.dot(centre) - radius.squared()).max(metres!(2).squared());
        let curvature: InverseMetres = (Fixed::ONE / (outside / ((radius + centre.y) * 2))).clamp(-LIMIT, LIMIT);
        let (across, along) = (curvature * centre.x, Fixed::ONE - curvature * centre.y);
        let bend = Turns::atan2(across, along).radians();
        let length = if bend.abs() < fx!(0.05) { centre.x / along } else { bend / curvature };
        Self { length: length.clamp(Metres::ZERO, metres!(60)), bend }
    }
}

/// The chord of an arc that bends this many radians, as a share of its length.
fn chord_share(bend: Fixed) -> Fixed {
    let half = bend / 2;
    if half.abs() < fx!(0.2) { Fixed::ONE - half.squared() / 6 } else { Turns::from_radians(half).sin() / half }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    start: Position,
    heading: Turns,
    pub arcs: [Arc; 3],
    pub length: Metres,
}

impl Turn {
    pub fn new(network: Network<'_>, lane: LaneId, exit: LaneId) -> Self {
        let node = network.node_after(lane);
        let from = network.finish(lane).mouth.reversed().beside(network.street(lane).lane_offset());
        let to = network.start(exit).mouth.beside(network.street(exit).lane_offset());
        let round = node.circle().and_then(|circle| round_circle(from, to, node.at, circle.radius));
        let arcs = round.unwrap_or_else(|| direct(from, to));
        Self { start: from.at, heading: from.ahead.heading(), arcs, length: arcs.iter().map(|arc| arc.length).sum() }
    }

    /// The pose `along` from the start, held within the ends.
    pub fn pose(&self, mut along: Metres) -> Pose {
        let mut at = self.start;
        let mut heading = self.heading;
        for arc in self.arcs {
            let length = along.min(arc.length);
            if length > Metres::ZERO {
                let bend = arc.bend * (length / arc.length);
                at += Vec2::towards(heading + Turns::from_radians(bend / 2)) * (length * chord_share(bend));
                heading += Turns::from_radians(bend);
            }
            along -= arc.length;
        }
        Pose { at, ahead: Vec2::towards(heading) }
    }

    /// The ground that it covers, from mouth to mouth.
    pub fn sweep(&self) -> Sweep {
        Sweep::new(self.length, |along| self.pose(along))
    }

    /// How far it turns in all, in radians to the left.
    pub fn bend(&self) -> Fixed {
        self.arcs.iter().map(|arc| arc.bend).sum()
    }

    /// The radius of its tightest arc.
    pub fn radius(&self) -> Metres {
        tightest(&self.arcs)
    }
}

fn tightest(arcs: &[Arc; 3]) -> Metres {
    arcs.iter().map(|arc| arc.radius()).fold(Metres::MAX, Metres::min)
}

/// Onto a circle, round it and off again. Nothing if the arms are so close that the slip roads would cross.
fn round_circle(from: Pose, to: Pose, centre: Position, radius: Metres) -> Option<[Arc; 3]> {
    let on = Arc::touching(from.locate(centre), radius);
    // Leaving is joining, seen backwards.
    let behind = to.locate(centre);
    let off = Arc::touching(Vec2::new(-behind.x, behind.y), radius);
    let swept = from.ahead.heading() - to.ahead.heading() + Turns::from_radians(on.bend + off.bend);
    let between_mouths = (from.at - centre).heading() - (to.at - centre).heading();
    let radians = swept.fraction() * fx!(TAU);
    let round = Arc { length: radius * radians, bend: -radians };
    (swept.fraction() < between_mouths.fraction() + fx!(0.2)).then_some([on, round, off])
}

/// One arc and a straight if that is gentle enough, since it keeps to the lanes. Otherwise two arcs.
fn direct(from: Pose, to: Pose) -> [Arc; 3] {
    let chord = (to.at - from.at).length();
    let [before, after] = [from, to].map(|pose| (pose.ahead.heading() - (to.at - from.at).heading()).radians());
    if before.abs().max(after.abs()) > fx!(2) {
        // It would have to loop: this stands for a turn on the spot, which nobody can make.
        return [Arc { length: Metres::ZERO, bend: fx!(3) }, Arc::straight(chord), Arc::default()];
    }
    let skew = (before - after) / 4;
    let half_chord = chord / (Turns::from_radians(skew).cos() * 2);
    let two_arcs =
        [Arc::over(half_chord, (skew - before) * 2), Arc::over(half_chord, (skew + after) * 2), Arc::default()];

    let bend = after - before;
    if before.sign() == after.sign() || !(fx!(0.2)..fx!(2.9)).contains(&bend.abs()) {
        return two_arcs;
    }
    // By the sine rule, how far each mouth is from the corner where the two lanes would meet.
    let sine = |radians: Fixed| Turns::from_radians(radians.abs()).sin();
    let [lead_in, lead_out] = [after, before].map(|angle| chord * (sine(angle) / sine(bend)));
    let tangent = lead_in.min(lead_out);
    let corner = Arc::over(tangent * Turns::from_radians(bend / 2).cos() * 2, bend);
    if corner.radius() < tightest(&two_arcs).min(metres!(6)) {
        return two_arcs;
    }
    [Arc::straight(lead_in - tangent), corner, Arc::straight(lead_out - tangent)]
}
