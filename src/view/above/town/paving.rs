//! The shapes of streets and junctions on the ground, for any camera that can lay a patch there.

use super::clearance::CIRCLE_HALF_WIDTH;
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, Vec2};
use crate::raster::Colour;
use crate::world::town::curve::{Curve, Pose, Position, unit};
use crate::world::town::network::{LaneId, Network, Node, Street};

/// The straight pieces that a bend is drawn in, and how many there are to a junction's corner.
const PIECE: Metres = metres!(7);
const CORNER_PIECES: i32 = 3;

/// One coat of the road: how far it reaches beyond the kerb, and its colour.
#[derive(Clone, Copy)]
pub struct Surfacing {
    pub margin: Metres,
    pub colour: Colour,
}

pub trait Paver {
    /// At least how far `place` is from showing. It is negative inside the picture.
    fn outside(&self, place: Position) -> Metres;
    /// How far each piece laps over the next, so that no seam shows.
    fn lap(&self) -> Metres;
    /// Whether there is room for only the paint that matters most.
    fn is_line_drawing(&self) -> bool;
    fn patch(&mut self, corners: &[Position; 4], colour: Colour);
    fn disc(&mut self, centre: Position, radius: Metres, colour: Colour);
    /// Whether the line down the middle of a street is.
    fn is_yellow(&self) -> bool;
    /// A line of white paint, multiplied by `tint`.
    fn paint_in(&mut self, from: Pose, to: Pose, width: Metres, tint: Colour);

    fn paint(&mut self, from: Pose, to: Pose, width: Metres) {
        self.paint_in(from, to, width, Colour::WHITE);
    }
}

impl dyn Paver + '_ {
    /// Visits `curve` at each `spacing` of `span` that is within `margin` of showing, and skips quickly over the rest.
    #[inline(never)]
    pub fn along(
        &mut self,
        curve: &Curve,
        span: [Metres; 2],
        spacing: Metres,
        margin: Metres,
        visit: &mut dyn FnMut(&mut Self, Pose, Metres),
    ) {
        let mut along = span[0];
        while along < span[1] {
            let pose = curve.pose(along);
            let excess = self.outside(pose.at) - margin;
            if excess < Metres::ZERO {
                visit(self, pose, along);
            }
            along += spacing * excess.count_of(spacing).max(1);
        }
    }

    #[inline(never)]
    pub fn ribbon(&mut self, street: &Street, span: [Metres; 2], coat: Surfacing) {
        let half = street.half_width() + coat.margin;
        let lap = self.lap();
        let piece = if matches!(street.curve, Curve::Line { .. }) { span[1] - span[0] } else { PIECE };
        let (mut along, mut from) = (span[0], street.curve.pose(span[0]));
        while along < span[1] {
            let excess = self.outside(from.at) - piece - half;
            along += piece * excess.count_of(piece).max(1);
            let next = street.curve.pose(along.min(span[1]));
            if excess < Metres::ZERO {
                let to = next.onward(lap);
                let corners = [from.beside(half), to.beside(half), to.beside(-half), from.beside(-half)];
                self.patch(&corners.map(|corner| corner.at), coat.colour);
            }
            from = next;
        }
    }

    #[inline(never)]
    pub fn junction(&mut self, node: &Node, network: Network<'_>, coat: Surfacing) {
        let Some(circle) = node.circle() else {
            for (index, &lane) in node.arms.iter().enumerate().filter(|_| node.arms.len() > 1) {
                self.corner(node, network, [lane, node.arms[(index + 1) % node.arms.len()]], coat);
            }
            return;
        };
        if self.outside(node.at) > circle.setback + metres!(8) {
            return;
        }
        self.disc(node.at, circle.radius + CIRCLE_HALF_WIDTH + coat.margin, coat.colour);
        // Each arm flares as it meets the circle.
        for &lane in &node.arms {
            let kerb = circle.radius + CIRCLE_HALF_WIDTH - network.start(lane).setback;
            let half = network.street(lane).half_width() + coat.margin;
            let [outer, inner] =
                [metres!(3.5), metres!(-3)].map(|along| network.street(lane).centre(lane.end(), kerb + along));
            let wide = half + metres!(2.6);
            self.patch(
                &[outer.beside(half).at, inner.beside(wide).at, inner.beside(-wide).at, outer.beside(-half).at],
                coat.colour,
            );
        }
    }

    /// The kerb sweeps round from the right of one arm to the left of the next.
    #[inline(never)]
    fn corner(&mut self, node: &Node, network: Network<'_>, arms: [LaneId; 2], coat: Surfacing) {
        let [first, second] = arms.map(|lane| network.start(lane));
        let widths = arms.map(|lane| network.street(lane).half_width());
        let from = first.mouth.beside(-widths[0]);
        let to = second.mouth.beside(widths[1]);
        let chord = (to.at - from.at).length();
        if self.outside(from.at.lerp(to.at, fx!(0.5))) > chord.max((from.at - node.at).length() * 2) + metres!(10) {
            return;
        }
        // Where several junctions were merged, cars cross all the ground between their mouths.
        let is_merged = node.arms.iter().any(|&lane| network.start(lane).joint != first.joint);
        if coat.margin == Metres::ZERO && is_merged {
            self.patch(&[first.mouth.at, second.mouth.at, node.at, node.at], coat.colour);
        }
        let spread: Fixed = (from.ahead - to.ahead).length();
        if spread < fx!(0.6) {
            return;
        }
        let reach = chord / spread;
        let control = from.onward(-reach).at.lerp(to.onward(-reach).at, fx!(0.5));
        // It reaches back over the road, to fill the angle between the arms.
        let depth = if coat.margin == Metres::ZERO { widths[0].min(widths[1]) * 3 / 2 } else { metres!(0.5) };
        let pieces = if spread > fx!(1.98) { 1 } else { CORNER_PIECES };
        let lap = self.lap();
        let mut last = from.at;
        for piece in 1..=pieces {
            let t = Fraction::ONE * piece / pieces;
            let next = from.at.lerp(control, t).lerp(control.lerp(to.at, t), t);
            let ahead: Vec2 = unit(next - last);
            let [start, end] = [Pose { at: last, ahead }.onward(-lap / 2), Pose { at: next, ahead }.onward(lap / 2)];
            let corners = [
                start.beside(coat.margin).at,
                end.beside(coat.margin).at,
                end.beside(-depth).at,
                start.beside(-depth).at,
            ];
            self.patch(&corners, coat.colour);
            last = next;
        }
    }
}
