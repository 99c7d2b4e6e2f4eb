//! Pavements, and the tarmac on top of them.

use super::TownView;
use super::clearance::{CIRCLE_HALF_WIDTH, JUNCTION_REACH};
use super::plots::PAVEMENT;
use super::tunnels::is_buried;
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, Vec2};
use crate::raster::Colour;
use crate::world::town::curve::{Curve, CurveBounds, Pose, Position, unit};
use crate::world::town::network::{LaneId, Network, Node, Street};

/// The straight pieces that a bend is drawn in, and how many there are to a junction's corner.
const PIECE: Metres = metres!(7);
const CORNER_PIECES: i32 = 3;
/// A roundabout this large has an island.
const LEAST_ISLAND: Metres = metres!(8);

/// One coat of the road: how far it reaches beyond the kerb, and its colour.
#[derive(Clone, Copy)]
struct Surfacing {
    margin: Metres,
    colour: Colour,
}

/// A junction lies as low as its lowest arm that shows.
fn layer_of(node: &Node, network: Network<'_>) -> i8 {
    node.arms
        .iter()
        .map(|&lane| network.street(lane))
        .filter(|street| !street.is_tunnel)
        .map(|street| street.layer)
        .min()
        .unwrap_or(0)
}

/// The radius of a roundabout's island, if it has one that shows.
pub fn island(node: &Node, network: Network<'_>) -> Option<Metres> {
    node.circle()
        .filter(|circle| circle.radius > LEAST_ISLAND && !is_buried(node, network))
        .map(|circle| circle.radius - metres!(4.2))
}

/// Where a roundabout's lamp stands, at the edge of its island that faces the camera.
pub fn junction_lamp(node: &Node, network: Network<'_>) -> Option<Position> {
    island(node, network).map(|radius| node.at + Vec2::new(fx!(0.6), fx!(-0.8)) * (radius - metres!(1)))
}

impl<'a> TownView<'a, '_> {
    /// The junctions that may show.
    fn nodes_near(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        let (shown, network) = (self.shown, self.network);
        let is_near = move |node: &&Node| CurveBounds::around(node.at, JUNCTION_REACH).gap(shown) < Metres::ZERO;
        self.network.nodes.iter().filter(is_near).filter(move |node| !is_buried(node, network))
    }

    pub(super) fn pavement_colour(&self) -> Colour {
        let glow = Colour::hex(0x140c00).times(self.aerial.lamps.level);
        self.aerial.style.ink(self.aerial.lighting.ground(Colour::hex(0xb4ac98), fx!(0.6)) + glow, Colour::WHITE)
    }

    /// Lamplight is reflected round the town, so that even unlit tarmac is a little warm.
    fn tarmac_colour(&self) -> Colour {
        let glow = Colour::hex(0x0a0800).times(self.aerial.lamps.level);
        self.aerial.style.ink(self.aerial.lighting.ground(Colour::hex(0x585854), fx!(0.16)) + glow, Colour::BLACK)
    }

    #[inline(never)]
    pub(super) fn roads(&mut self, layer: i8) {
        let pixel = pixels!(1) / self.aerial.camera.scale;
        let margin = if self.aerial.style.is_line_drawing { pixel } else { PAVEMENT };
        let pavement = Surfacing { margin, colour: self.pavement_colour() };
        let tarmac = Surfacing { margin: Metres::ZERO, colour: self.tarmac_colour() };
        // A bridge has a dark edge, which sets it off from whatever it crosses.
        let edge = Surfacing { margin: margin + metres!(0.9), colour: self.grass().times(fx!(0.35)) };
        for coat in [edge, pavement, tarmac].into_iter().skip(usize::from(layer <= 0)) {
            for (_, street) in self.streets_near(metres!(8)) {
                // The layer of each part, if it shows.
                let [first, last] = street.ends.map(|end| {
                    let node = &self.network.nodes[usize::from(end.node)];
                    (!street.is_tunnel || !is_buried(node, self.network)).then(|| layer_of(node, self.network))
                });
                let middle = (!street.is_tunnel).then_some(street.layer);
                let [from, to] = street.mouths();
                let length = street.curve.length();
                if street.is_link || (first == middle && last == middle) {
                    if first == Some(layer) {
                        self.ribbon(street, [Metres::ZERO, length], coat);
                    }
                    continue;
                }
                for (span, own) in [([Metres::ZERO, from], first), ([from, to], middle), ([to, length], last)] {
                    if own == Some(layer) {
                        self.ribbon(street, span, coat);
                    }
                }
            }
            for node in self.nodes_near() {
                if layer_of(node, self.network) == layer {
                    self.junction(node, coat);
                }
            }
        }
        if layer == 0 {
            self.portals();
        }
        for node in self.nodes_near() {
            if let Some(radius) = island(node, self.network)
                && layer_of(node, self.network) == layer
                && self.aerial.camera.outside(node.at) < radius
            {
                self.aerial.disc(node.at, radius, pavement.colour);
                self.aerial.disc(
                    node.at,
                    radius - pixel.max(metres!(0.55)),
                    self.aerial.style.ink(self.grass(), Colour::BLACK),
                );
            }
        }
    }

    /// Visits `curve` at each `spacing` of `span` that is within `margin` of showing, and skips quickly over the rest.
    #[inline(never)]
    pub(super) fn along(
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
            let excess = self.aerial.camera.outside(pose.at) - margin;
            if excess < Metres::ZERO {
                visit(self, pose, along);
            }
            along += spacing * excess.count_of(spacing).max(1);
        }
    }

    /// How far each piece laps over the next, so that no seam shows.
    fn lap(&self) -> Metres {
        pixels!(1.5) / self.aerial.camera.scale
    }

    #[inline(never)]
    fn ribbon(&mut self, street: &Street, span: [Metres; 2], coat: Surfacing) {
        let half = street.half_width() + coat.margin;
        let lap = self.lap();
        let piece = if matches!(street.curve, Curve::Line { .. }) { span[1] - span[0] } else { PIECE };
        self.along(&street.curve, span, piece, piece + half, &mut |view, from, along| {
            let to = street.curve.pose((along + piece).min(span[1])).onward(lap);
            view.aerial.patch(
                &[from.beside(half).at, to.beside(half).at, to.beside(-half).at, from.beside(-half).at],
                coat.colour,
            );
        });
    }

    #[inline(never)]
    fn junction(&mut self, node: &Node, coat: Surfacing) {
        let network = self.network;
        let Some(circle) = node.circle() else {
            for (index, &lane) in node.arms.iter().enumerate().filter(|_| node.arms.len() > 1) {
                self.corner(node, [lane, node.arms[(index + 1) % node.arms.len()]], coat);
            }
            return;
        };
        if self.aerial.camera.outside(node.at) > circle.setback + metres!(8) {
            return;
        }
        self.aerial.disc(node.at, circle.radius + CIRCLE_HALF_WIDTH + coat.margin, coat.colour);
        // Each arm flares as it meets the circle.
        for &lane in &node.arms {
            let kerb = circle.radius + CIRCLE_HALF_WIDTH - network.start(lane).setback;
            let half = network.street(lane).half_width() + coat.margin;
            let [outer, inner] =
                [metres!(3.5), metres!(-3)].map(|along| network.street(lane).centre(lane.end(), kerb + along));
            let wide = half + metres!(2.6);
            self.aerial.patch(
                &[outer.beside(half).at, inner.beside(wide).at, inner.beside(-wide).at, outer.beside(-half).at],
                coat.colour,
            );
        }
    }

    /// The kerb sweeps round from the right of one arm to the left of the next.
    #[inline(never)]
    fn corner(&mut self, node: &Node, arms: [LaneId; 2], coat: Surfacing) {
        let [first, second] = arms.map(|lane| self.network.start(lane));
        let widths = arms.map(|lane| self.network.street(lane).half_width());
        let from = first.mouth.beside(-widths[0]);
        let to = second.mouth.beside(widths[1]);
        let chord = (to.at - from.at).length();
        if self.aerial.camera.outside(from.at.lerp(to.at, fx!(0.5)))
            > chord.max((from.at - node.at).length() * 2) + metres!(10)
        {
            return;
        }
        // Where several junctions were merged, cars cross all the ground between their mouths.
        let is_merged = node.arms.iter().any(|&lane| self.network.start(lane).joint != first.joint);
        if coat.margin == Metres::ZERO && is_merged {
            self.aerial.tile(&[first.mouth.at, second.mouth.at, node.at, node.at], Metres::ZERO, coat.colour);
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
            self.aerial.patch(&corners, coat.colour);
            last = next;
        }
    }
}
