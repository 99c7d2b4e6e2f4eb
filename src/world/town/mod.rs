//! A road network, with drivers who steer, queue, give way and sometimes crash.
//!
//! `layout` turns a [`Map`] into a [`Network`]. Each tick every car moves, and a quarter of the
//! drivers decide what to do next.

mod built_in;
mod car;
mod crash;
pub mod curve;
mod driver;
mod layout;
pub mod network;
mod roster;
mod stored_map;
mod supply;
mod sweep;
mod tempers;
#[cfg(test)]
mod tests;
mod turn;

pub use self::car::{Car, State};
use self::crash::Crash;
use self::curve::Position;
use self::driver::{BREAKS_DOWN_AFTER, DECISION_TICKS, Surroundings};
use self::layout::Faults;
use self::network::{Network, Node, Street};
use self::roster::{FirstCars, Roster};
pub use self::stored_map::StoredMap;
use self::supply::Population;
use self::tempers::Tempers;
use super::sample::Sample;
use super::streets::grid::{Grid, Presence};
use super::streets::physics::Chassis;
use crate::map::{Map, MapError};
use crate::math::units::TICK;
use crate::math::{TICKS_PER_SECOND, Time};
use crate::memory::{Memory, Pool};
use crate::options::{Options, Side};

pub struct Town<M: Memory> {
    streets: M::Town<Street>,
    nodes: M::Town<Node>,
    first_cars: M::Town<FirstCars>,
    /// Each node's distance by road from the crash, in metres, which guides the police.
    directions: M::Town<u16>,
    /// The first is always the police car.
    cars: M::Town<Car>,
    cells: M::City<Presence>,
    crash: Option<Crash>,
    tempers: Tempers,
    population: Population,
    last_id: u32,
    keep: Side,
}

impl<M: Memory> Town<M> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            streets: Pool::empty(),
            nodes: Pool::empty(),
            first_cars: Pool::empty(),
            directions: Pool::empty(),
            cars: Pool::empty(),
            cells: Pool::empty(),
            crash: None,
            tempers: Tempers::CALM,
            population: Population::NONE,
            last_id: 0,
            keep: Side::Left,
        }
    }

    /// Lays out the roads, with no traffic. `keep` is for a map that has no side of its own. An error leaves no roads.
    pub fn lay_out(&mut self, map: &Map<'_>, keep: Side) -> Result<(), MapError> {
        self.keep = map.keep().unwrap_or(keep);
        let laid = layout::lay_out(map, &mut self.streets, &mut self.nodes, &mut Faults::new(self.keep, &mut |_| {}));
        if laid.is_err() {
            self.streets.shorten(0);
            self.nodes.shorten(0);
        }
        laid
    }

    /// Starts traffic on the first that fits the pools: `map`, the seed's built-in town, or a single lane.
    pub fn start(&mut self, map: Option<&Map<'_>>, options: &Options, time: Time) {
        let built_in = &built_in::BUILT_IN[options.seed as usize % built_in::BUILT_IN.len()];
        for map in map.into_iter().chain([built_in, &built_in::LANE]) {
            if self.lay_out(map, options.keep).is_ok() {
                break;
            }
        }
        self.cars.shorten(0);
        self.crash = None;
        self.tempers = Tempers::CALM;
        self.first_cars.refill(self.streets.iter().map(|_| FirstCars::default()));
        self.directions.refill(self.nodes.iter().map(|_| 0));
        self.populate(options, time);
    }

    /// The side that traffic keeps to. If it is the right, the town is mirrored and a view must mirror it back.
    pub fn keep(&self) -> Side {
        self.keep
    }

    pub fn network(&self) -> Network<'_> {
        Network { streets: &self.streets, nodes: &self.nodes }
    }

    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    /// Every car on the road, in the map's coordinates.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.cars.iter().filter(|car| !car.is_ghost()).map(|car| car.sample(self.keep))
    }

    /// Where the crash is that the police are dealing with.
    pub fn crash(&self) -> Option<Position> {
        self.crash.map(|crash| crash.at)
    }

    /// Moves on to `time`. Returns the place of a crash that has just happened.
    pub fn tick(&mut self, time: Time, options: &Options) -> Option<Position> {
        let network = Network { streets: &self.streets, nodes: &self.nodes };
        let is_due = |index: usize| (time.ticks() as u32).wrapping_add(index as u32).is_multiple_of(DECISION_TICKS);
        for (index, car) in self.cars.iter_mut().enumerate().filter(|(_, car)| car.state != State::Ghost(0)) {
            car.motion.step(&Chassis::of(car.body), car.controls);
            car.along += car.speed() * TICK;
            if is_due(index) && !car.is_ghost() && !car.is_turning_round() {
                car.locate(network);
            }
        }
        Roster::write(&mut self.first_cars, &mut self.cars);
        let present = self.cars.iter().enumerate().filter(|(_, car)| !car.is_ghost());
        let grid = Grid::survey(&mut self.cells, present.map(|(index, car)| (index, car.motion.position)));

        let mut impact = None;
        let mut has_strays = self.cars.iter().any(|car| car.is_astray() && !car.is_ghost());
        for index in (0..self.cars.len()).filter(|&index| is_due(index)) {
            let roster = Roster { network, first_cars: &self.first_cars, cars: &self.cars };
            let directions = self.crash.map(|_| &*self.directions);
            let around = Surroundings { network, roster, grid, directions, has_strays, time };
            let mut car = self.cars[index].clone();
            car.decide(&around);
            let is_whole = !matches!(car.state, State::Wreck | State::Ghost(_));
            let hit =
                around.near(&car, car.position(), metres!(6)).find(|&other| is_whole && car.touches(&self.cars[other]));
            if let Some(other) = hit {
                impact = Some(car.position());
                self.tempers.is_crash_due = false;
                crash::wreck(&mut self.cars[other], network);
            }
            if hit.is_some() || (is_whole && car.stuck_for > BREAKS_DOWN_AFTER) {
                crash::wreck(&mut car, network);
                if self.crash.is_none() {
                    crash::give_directions(network, &car, &mut self.directions);
                    self.crash = Some(Crash::new(car.position()));
                }
            }
            has_strays |= car.is_astray() && !car.is_ghost();
            self.cars[index] = car;
        }
        self.crash.take_if(|crash| !crash.tick(&mut self.cars));
        // The occasional jobs take turns, so that no tick has two.
        match time.ticks() as u32 % TICKS_PER_SECOND {
            1 => self.tempers.deal(&mut self.cars, options, time),
            2 => self.follow_demand(options, time),
            _ if is_due(0) => self.replace_ghosts(options, time),
            _ => {}
        }
        impact
    }
}
