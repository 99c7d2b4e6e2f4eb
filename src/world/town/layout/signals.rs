//! Which signals stay green for most of their cycle.

use crate::map::Control;
use crate::world::town::network::{LaneId, Network, Node, Street};

/// A red light is short where it would only throttle the traffic: where nobody has the other phase, and at the end
/// of a lane that holds a single car between two sets of signals. Claims keep cars apart whatever the lights show.
pub fn time(streets: &[Street], nodes: &mut [Node]) {
    for index in 0..nodes.len() {
        let (network, node) = (Network { streets, nodes }, &nodes[index]);
        let bit = |lane: LaneId| 1u8 << network.finish(lane).arm;
        let is_between_signals = |&lane: &LaneId| {
            network.street(lane).berths() == 1 && network.node_after(lane.opposite()).control == Control::Signals
        };
        let arriving: u8 = network.arrivals(node).map(bit).sum();
        let has_one_phase = arriving & node.main == 0 || arriving & !node.main == 0;
        let short = network.arrivals(node).filter(is_between_signals).map(bit).sum();
        nodes[index].long_green = if has_one_phase { arriving } else { short };
    }
}
