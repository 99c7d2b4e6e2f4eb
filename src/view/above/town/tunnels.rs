//! Tunnels show only their portals, and cars fade as they pass those.

use super::TownView;
use super::plots::PAVEMENT;
use crate::math::units::Metres;
use crate::math::{Fraction, ramp};
use crate::raster::Colour;
use crate::world::town::Car;
use crate::world::town::network::{End, Network, Node};

/// How far into a tunnel one can see.
const GLOOM: Metres = metres!(4);
const HEADWALL: Metres = metres!(1.2);

/// Whether every road there is a tunnel.
#[inline(never)]
pub fn is_buried(node: &Node, network: Network<'_>) -> bool {
    node.arms.iter().all(|&lane| network.street(lane).is_tunnel)
}

fn is_portal(end: &End, network: Network<'_>) -> bool {
    !is_buried(&network.nodes[usize::from(end.node)], network)
}

/// How much of `car` is not lost in a tunnel.
pub fn daylight(car: &Car, network: Network<'_>) -> Fraction {
    let street = network.street(car.lane);
    if !street.is_tunnel {
        // It keeps its lane until its tail is through the junction.
        let inside = car.crossing.as_ref().filter(|crossing| network.street(crossing.exit).is_tunnel);
        return inside.map_or(Fraction::ONE, |crossing| seen(car.along - street.length - crossing.turn.length));
    }
    let by = |end: &End, depth: Metres| if is_portal(end, network) { seen(depth) } else { Fraction::ZERO };
    by(network.start(car.lane), car.along).max(by(network.finish(car.lane), street.length - car.along))
}

fn seen(depth: Metres) -> Fraction {
    Fraction::ONE - ramp(depth, Metres::ZERO, GLOOM)
}

impl TownView<'_, '_> {
    /// The headwalls and the dark mouths where tunnels come to the surface.
    #[inline(never)]
    pub(super) fn portals(&mut self) {
        let headwall = (GLOOM + HEADWALL, PAVEMENT, self.pavement_colour());
        for (depth, margin, colour) in [headwall, (GLOOM, Metres::ZERO, Colour::BLACK)] {
            for (_, street) in self.streets_near(metres!(8)).filter(|(_, street)| street.is_tunnel && !street.is_link) {
                for end in street.ends.iter().filter(|end| is_portal(end, self.network)) {
                    let side = end.mouth.ahead.left() * (street.half_width() + margin);
                    self.aerial.strip(end.mouth.at, end.mouth.onward(depth).at, side, colour);
                }
            }
        }
    }
}
