//! Where a town's streets are kept, with the little that changes about each.

use super::curve::Position;
use super::layout::{self, Faults};
use super::network::{Network, Node, Street};
use super::ride;
use super::roster::FirstCars;
use crate::map::{Map, MapError};
use crate::memory::{Memory, Pool};
use crate::options::Side;

pub struct Site<M: Memory> {
    streets: M::Town<Street>,
    nodes: M::Town<Node>,
    first_cars: M::Town<FirstCars>,
    directions: M::Town<u16>,
}

/// All of a [`Site`], borrowed at once.
pub struct Parts<'a> {
    pub network: Network<'a>,
    pub first_cars: &'a mut [FirstCars],
    /// Each node's distance by road from the crash, in metres, which guides the police.
    pub directions: &'a mut [u16],
}

impl<M: Memory> Site<M> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self { streets: Pool::empty(), nodes: Pool::empty(), first_cars: Pool::empty(), directions: Pool::empty() }
    }

    /// An error leaves no roads.
    pub fn lay_out(&mut self, map: &Map<'_>, keep: Side) -> Result<(), MapError> {
        let Self { streets, nodes, first_cars, directions } = self;
        let laid = layout::lay_out(map, streets, nodes, &mut Faults::new(keep, &mut |_| {}));
        if laid.is_err() {
            streets.shorten(0);
            nodes.shorten(0);
        }
        first_cars.refill(streets.iter().map(|_| FirstCars::default()));
        directions.refill(nodes.iter().map(|_| 0));
        laid
    }

    /// Works out the way home from every lane.
    pub fn chart(&mut self, home: Position) {
        ride::chart(&mut self.streets, &self.nodes, home);
    }

    pub fn network(&self) -> Network<'_> {
        Network { streets: &self.streets, nodes: &self.nodes }
    }

    pub fn first_cars(&self) -> &[FirstCars] {
        &self.first_cars
    }

    pub fn parts(&mut self) -> Parts<'_> {
        let network = Network { streets: &self.streets, nodes: &self.nodes };
        Parts { network, first_cars: &mut self.first_cars, directions: &mut self.directions }
    }
}
