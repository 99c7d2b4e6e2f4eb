//! Checking a map before it is used.

use super::{Faults, lay_out, overlap};
use crate::map::{Map, MapError};
use crate::memory::{Memory, Pool};
use crate::options::Side;
use crate::world::town::network::{Network, Node, Street};

impl Map<'_> {
    /// Checks that traffic can drive on it and that it fits the `Town` pools of `M`, and returns the size of pool that
    /// it needs. `each_fault` hears of every fault that can be found before the first is mended.
    pub fn check_in<M: Memory>(&self, mut each_fault: impl FnMut(MapError)) -> Result<usize, MapError> {
        let mut streets: M::Town<Street> = Pool::EMPTY;
        let mut nodes: M::Town<Node> = Pool::EMPTY;
        check(self, &mut streets, &mut nodes, &mut each_fault)
    }
}

fn check(
    map: &Map<'_>,
    streets: &mut impl Pool<Street>,
    nodes: &mut impl Pool<Node>,
    each_fault: &mut dyn FnMut(MapError),
) -> Result<usize, MapError> {
    for keep in [Side::Left, Side::Right].into_iter().filter(|&side| map.keep().is_none_or(|keep| keep == side)) {
        let mut faults = Faults::new(keep, each_fault);
        lay_out(map, streets, nodes, &mut faults)?;
        overlap::inspect(Network { streets, nodes }, &mut faults);
        faults.outcome()?;
    }
    Ok(streets.len().max(nodes.len()))
}
