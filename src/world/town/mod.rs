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
mod lists;
mod neighbourhood;
pub mod network;
mod ride;
mod roster;
mod site;
mod stored_map;
mod supply;
mod survey;
mod sweep;
mod tempers;
#[cfg(test)]
mod tests;
mod turn;

pub use self::car::{Car, State};
use self::crash::Crash;
use self::curve::Position;
use self::driver::{BREAKS_DOWN_AFTER, DECISION_TICKS, Surroundings};
use self::network::Network;
use self::ride::Ride;
use self::roster::Roster;
use self::site::{Parts, Site};
pub use self::stored_map::StoredMap;
use self::supply::Population;
use self::survey::Survey;
use self::tempers::Tempers;
use super::sample::Sample;
use super::streets::grid::{Grid, Presence};
use super::streets::physics::Chassis;
use crate::map::{Map, MapError};
use crate::math::units::TICK;
use crate::math::{TICKS_PER_SECOND, Time};
use crate::memory::{Memory, Pool};
use crate::options::{Options, Side};
use crate::region::Streets;

pub struct Town<M: Memory> {
    site: Site<M>,
    /// The first is always the police car.
    cars: M::Town<Car>,
    cells: M::City<Presence>,
    crash: Option<Crash>,
    tempers: Tempers,
    population: Population,
    last_id: u32,
    keep: Side,
    source: Source,
    home: Option<Position>,
    /// Where traffic is kept, unless it fills the whole town.
    focus: Option<Position>,
    ride: Option<Ride>,
}

/// Which map was laid out.
#[derive(Clone, Copy)]
enum Source {
    Given,
    BuiltIn(u8),
    Lane,
}

impl<M: Memory> Town<M> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            site: Site::empty(),
            cars: Pool::empty(),
            cells: Pool::empty(),
            crash: None,
            tempers: Tempers::CALM,
            population: Population::NONE,
            last_id: 0,
            keep: Side::Left,
            source: Source::Given,
            home: None,
            focus: None,
            ride: None,
        }
    }

    /// Lays out the roads, with no traffic. `keep` is for a map that has no side of its own. An error leaves no roads.
    pub fn lay_out(&mut self, map: &Map<'_>, keep: Side) -> Result<(), MapError> {
        self.keep = map.keep().unwrap_or(keep);
        self.home = map.home().filter(|_| M::HAS_VIEWS).map(|home| layout::from_map(home, self.keep));
        self.site.lay_out(map, self.keep)
    }

    /// Starts traffic on the first that fits the pools: `map`, the seed's built-in town, or a single lane.
    pub fn start(&mut self, map: Option<&Map<'_>>, options: &Options, time: Time) {
        let number = options.seed as usize % built_in::BUILT_IN.len();
        let choices = [
            (map, Source::Given),
            (Some(&built_in::BUILT_IN[number]), Source::BuiltIn(number as u8)),
            (Some(&built_in::LANE), Source::Lane),
        ];
        for (map, source) in choices {
            self.source = source;
            if map.is_some_and(|map| self.lay_out(map, options.keep).is_ok()) {
                break;
            }
        }
        self.cars.shorten(0);
        (self.crash, self.focus, self.ride) = (None, None, None);
        self.tempers = Tempers::CALM;
        self.populate(options, time);
    }

    /// Gives `sink` a survey of the roads that are laid out, with the words in which a view has placed their scenery.
    pub fn write_survey(&mut self, scenery: &[&[u32]], sink: &mut dyn FnMut(&[u8])) {
        self.site.chart(self.home.unwrap_or_default());
        Survey::write(self.network(), scenery, self.keep, sink);
    }

    /// Those words, if its map came with a survey.
    pub fn surveyed_scenery(&self) -> Option<&'static [u32]> {
        self.site.survey().map(|survey| survey.scenery)
    }

    /// Where the map's owner lives, in the town's own coordinates.
    pub fn home(&self) -> Option<Position> {
        self.home
    }

    /// The name of the street with this index, or an empty string. `map` is the one that it was started with.
    pub fn street_name<'a>(&self, map: Option<&Map<'a>>, street: usize, local: &Streets) -> &'a str {
        match self.source {
            Source::Given => map.map_or("", |map| map.road_name(street)),
            Source::BuiltIn(number) => {
                built_in::NAMES[usize::from(number)].get(street).map_or("", |&name| local.names[usize::from(name)])
            }
            Source::Lane => "",
        }
    }

    /// The side that traffic keeps to. If it is the right, the town is mirrored and a view must mirror it back.
    pub fn keep(&self) -> Side {
        self.keep
    }

    pub fn network(&self) -> Network<'_> {
        self.site.network()
    }

    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    #[cfg(test)]
    pub fn each_switch(&mut self, visit: &mut dyn FnMut(&mut crate::world::lamps::Switches)) {
        self.cars.iter_mut().for_each(|car| visit(&mut car.switches));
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
        let Parts { network, first_cars, directions } = self.site.parts();
        let is_due = |index: usize| (time.ticks() as u32).wrapping_add(index as u32).is_multiple_of(DECISION_TICKS);
        for (index, car) in self.cars.iter_mut().enumerate().filter(|(_, car)| car.state != State::Ghost(0)) {
            car.motion.step(&Chassis::of(car.body), car.controls);
            if !car.is_turning_round() {
                car.along += car.speed() * TICK;
                if is_due(index) && !car.is_ghost() {
                    car.locate(network);
                }
            }
        }
        Roster::write(first_cars, &mut self.cars);
        let present = self.cars.iter().enumerate().filter(|(_, car)| !car.is_ghost());
        let grid = Grid::survey(&mut self.cells, present.map(|(index, car)| (index, car.motion.position)));

        let mut impact = None;
        let mut has_strays = self.cars.iter().any(|car| car.is_astray() && !car.is_ghost());
        for index in (0..self.cars.len()).filter(|&index| is_due(index)) {
            let roster = Roster { network, first_cars, cars: &self.cars };
            let to_crash = self.crash.map(|_| &*directions);
            let around = Surroundings { network, roster, grid, directions: to_crash, has_strays, time };
            let mut car = self.cars[index].clone();
            let is_rider = |car: &Car| M::HAS_VIEWS && car.is_rider;
            if let Some(ride) = self.ride.as_mut().filter(|_| is_rider(&car)) {
                ride.navigate(&mut car, &around);
                self.focus = Some(car.position());
            }
            if let Some(ride) = self.ride.as_ref().filter(|_| M::HAS_VIEWS) {
                ride.hurry(&mut car, time);
            }
            car.decide(&around);
            let is_whole = !matches!(car.state, State::Wreck | State::Ghost(_)) && !is_rider(&car);
            let hits = |other: &Car| is_whole && !is_rider(other) && car.touches(other);
            let hit = around.near(&car, car.position(), metres!(6)).find(|&other| hits(&self.cars[other]));
            if let Some(other) = hit {
                impact = Some(car.position());
                self.tempers.is_crash_due = false;
                crash::wreck(&mut self.cars[other], network);
            }
            let may_give_up =
                || self.ride.as_ref().filter(|_| M::HAS_VIEWS).is_none_or(|ride| ride.is_stuck(&self.cars));
            if hit.is_some() || (is_whole && car.stuck_for > BREAKS_DOWN_AFTER && may_give_up()) {
                crash::wreck(&mut car, network);
                if self.crash.is_none() {
                    crash::give_directions(network, &car, directions);
                    self.crash = Some(Crash::new(car.position()));
                }
            }
            has_strays |= car.is_astray() && !car.is_ghost();
            self.cars[index] = car;
        }
        self.crash.take_if(|crash| !crash.tick(&mut self.cars));
        // The occasional jobs take turns, so that no tick has two.
        match time.ticks() as u32 % TICKS_PER_SECOND {
            1 => self.tempers.deal(&mut self.cars, M::HAS_VIEWS && self.ride.is_some(), options, time),
            2 => match self.focus() {
                Some(focus) => self.thin_out(focus, options, time),
                None => self.follow_demand(options, time),
            },
            _ if is_due(0) => self.replace_ghosts(options, time),
            _ => {}
        }
        impact
    }
}
