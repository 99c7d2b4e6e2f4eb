//! Where a town's streets are kept, with the little that changes about each.

use super::curve::Position;
use super::layout::{self, Faults};
use super::network::{Network, Node, Street};
use super::ride;
use super::roster::FirstCars;
use super::survey::Survey;
use crate::map::{Map, MapError};
use crate::memory::{Memory, Pool};
use crate::options::Side;

/// Streets that stay in flash leave their room to the longer lists that a larger town needs.
#[repr(u8)]
pub enum Site<M: Memory> {
    Pooled { streets: M::Town<Street>, nodes: M::Town<Node>, first_cars: M::Town<FirstCars>, directions: M::Town<u16> },
    Surveyed { survey: Survey<'static>, first_cars: M::City<FirstCars>, directions: M::City<u16> },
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
        Self::Pooled {
            streets: Pool::empty(),
            nodes: Pool::empty(),
            first_cars: Pool::empty(),
            directions: Pool::empty(),
        }
    }

    /// Takes up the map's survey, or else lays the map out in the pools. An error leaves no roads.
    pub fn lay_out(&mut self, map: &Map<'_>, keep: Side) -> Result<(), MapError> {
        if M::HAS_VIEWS && self.take_up_survey(map, keep) {
            return Ok(());
        }
        let Self::Pooled { streets, nodes, first_cars, directions } = self else { unreachable!() };
        let laid = layout::lay_out(map, streets, nodes, &mut Faults::new(keep, &mut |_| {}));
        if laid.is_err() {
            streets.shorten(0);
            nodes.shorten(0);
        }
        first_cars.refill(streets.iter().map(|_| FirstCars::default()));
        directions.refill(nodes.iter().map(|_| 0));
        laid
    }

    /// Returns whether there is one that fits. If not, it leaves the site pooled.
    #[inline(never)]
    fn take_up_survey(&mut self, map: &Map<'_>, keep: Side) -> bool {
        let fits = |Survey { network, .. }: &Survey<'_>| {
            network.streets.len().max(network.nodes.len()) <= M::City::<FirstCars>::CAPACITY
        };
        let Some(survey) = Survey::find(map.lasting_survey(), keep).filter(fits) else {
            *self = Self::empty();
            return false;
        };
        *self = Self::Surveyed { survey, first_cars: Pool::empty(), directions: Pool::empty() };
        if let Self::Surveyed { first_cars, directions, .. } = self {
            first_cars.refill(survey.network.streets.iter().map(|_| FirstCars::default()));
            directions.refill(survey.network.nodes.iter().map(|_| 0));
        }
        true
    }

    /// Works out the way home from every lane. A survey has that already.
    pub fn chart(&mut self, home: Position) {
        if let Self::Pooled { streets, nodes, .. } = self {
            ride::chart(streets, nodes, home);
        }
    }

    pub fn survey(&self) -> Option<Survey<'static>> {
        if let Self::Surveyed { survey, .. } = self { Some(*survey).filter(|_| M::HAS_VIEWS) } else { None }
    }

    pub fn network(&self) -> Network<'_> {
        match self {
            Self::Pooled { streets, nodes, .. } => Network { streets, nodes },
            Self::Surveyed { survey, .. } => survey.network,
        }
    }

    pub fn first_cars(&self) -> &[FirstCars] {
        match self {
            Self::Pooled { first_cars, .. } => first_cars,
            Self::Surveyed { first_cars, .. } => first_cars,
        }
    }

    pub fn parts(&mut self) -> Parts<'_> {
        match self {
            Self::Pooled { streets, nodes, first_cars, directions } => {
                Parts { network: Network { streets, nodes }, first_cars, directions }
            }
            Self::Surveyed { survey, first_cars, directions } => {
                Parts { network: survey.network, first_cars, directions }
            }
        }
    }
}
