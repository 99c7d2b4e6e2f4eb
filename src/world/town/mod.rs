//! A small road network, with drivers who steer, queue, give way and sometimes crash.

mod car;
mod crash;
pub mod curve;
mod driver;
pub mod junction;
pub mod map;
mod maps;
pub mod network;
mod survey;
#[cfg(test)]
mod tests;
mod turn;

pub use self::car::{Car, State};
use self::car::{Seen, Temper};
use self::crash::Crash;
use self::driver::{DECISION_TICKS, Surroundings};
use self::junction::Tally;
use self::map::{Map, MapError};
use self::network::{BERTH, Lane, Network, Node, Street};
use super::lamps::Switches;
use super::streets::grid::{Grid, Mark, Presence};
use super::streets::physics::{Chassis, Motion};
use super::vehicle::{Body, Kind};
use crate::math::{Dice, Metres, TICKS_PER_SECOND, Time, Vec2};
use crate::memory::{Memory, Pool};
use crate::options::{Options, Side, Traffic};

/// Indices in the grid are 16 bits, and a lane's count is 8.
const MOST_CARS: usize = 2000;

pub struct Town<M: Memory> {
    streets: M::Town<Street>,
    nodes: M::Town<Node>,
    tallies: M::Town<Tally>,
    /// How far each node is from the crash.
    directions: M::Town<u16>,
    /// The first is the police.
    cars: M::Town<Car>,
    cells: M::City<Presence>,
    crash: Option<Crash>,
    last_id: u32,
}

impl<M: Memory> Town<M> {
    pub const EMPTY: Self = Self {
        streets: Pool::EMPTY,
        nodes: Pool::EMPTY,
        tallies: Pool::EMPTY,
        directions: Pool::EMPTY,
        cars: Pool::EMPTY,
        cells: Pool::EMPTY,
        crash: None,
        last_id: 0,
    };

    /// Lays out `map`, or else one of those built in. After an error the town is empty.
    pub fn start(&mut self, map: Option<&Map<'_>>, options: &Options, time: Time) -> Result<(), MapError> {
        let built_in = &maps::BUILT_IN[options.seed as usize % maps::BUILT_IN.len()];
        // The view mirrors a town that keeps right, so this mirrors it first.
        let laid =
            survey::lay_out(map.unwrap_or(built_in), options.keep == Side::Right, &mut self.streets, &mut self.nodes);
        if laid.is_err() {
            self.streets.shorten(0);
            self.nodes.shorten(0);
        }
        self.cars.shorten(0);
        self.crash = None;
        self.tallies.refill(self.nodes.iter().map(|_| Tally::default()));
        self.directions.refill(self.nodes.iter().map(|_| 0));
        self.populate(options, &mut Dice::new(options.seed, time.ticks() as u32));
        laid
    }

    pub fn network(&self) -> Network<'_> {
        Network { streets: &self.streets, nodes: &self.nodes }
    }

    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    /// What is most worth watching.
    pub fn focus(&self) -> Vec2 {
        let car = self.cars.iter().take(2).rfind(|car| !car.is_ghost()).map(|car| car.motion.position);
        self.crash.map(|crash| crash.at).or(car).unwrap_or_default()
    }

    /// Moves on to `time`. Returns the place of a crash that has just happened.
    pub fn tick(&mut self, time: Time, options: &Options) -> Option<Vec2> {
        let network = Network { streets: &self.streets, nodes: &self.nodes };
        let is_due = |index: usize| (time.ticks() as u32).wrapping_add(index as u32).is_multiple_of(DECISION_TICKS);
        self.tallies.fill(Tally::default());
        for (index, car) in self.cars.iter_mut().enumerate().filter(|(_, car)| !car.is_ghost()) {
            car.motion.step(&Chassis::of(car.body), car.controls);
            car.along += car.motion.speed / TICKS_PER_SECOND as i32;
            if is_due(index) {
                car.locate(network);
            }
            report(car, network, &mut self.tallies);
        }
        let present = self.cars.iter().enumerate().filter(|(_, car)| !car.is_ghost());
        let grid = Grid::survey(&mut self.cells, present.map(|(index, car)| (index, car.motion.position)));

        let mut impact = None;
        for index in (0..self.cars.len()).filter(|&index| is_due(index)) {
            let (mut car, directions) = (self.cars[index].clone(), self.crash.map(|_| &*self.directions));
            car.decide(&Surroundings { network, tallies: &self.tallies, grid, cars: &self.cars, directions, time });
            car.age = car.age.saturating_add(1);
            let mut others =
                grid.around(car.motion.position, fx!(6)).map(Presence::car).filter(|&other| other != index);
            let sound = !matches!(car.state, State::Wreck | State::Ghost(_));
            if let Some(other) = others.find(|&other| sound && car.touches(&self.cars[other])) {
                impact = Some(index);
                [&mut car, &mut self.cars[other]].into_iter().for_each(crash::wreck);
            }
            self.cars[index] = car;
        }
        let impact = impact.map(|index| &self.cars[index]).inspect(|car| {
            if self.crash.is_none() {
                crash::give_directions(network, car, &mut self.directions);
                self.crash = Some(Crash::new(car.motion.position));
            }
        });
        let impact = impact.map(|car| car.motion.position);
        self.crash.take_if(|crash| !crash.tick(&mut self.cars));
        if is_due(0) {
            self.raise_ghosts(options, time);
        }
        impact
    }

    /// Drops a car at `place`, from where it finds the nearest road. Returns its id, unless there is no room.
    pub fn add_car(&mut self, place: Vec2, options: &Options) -> Option<u32> {
        let network = self.network();
        let away = |lane: Lane| (network.pose(lane, network.nearest(lane, place).0).at - place).length();
        let within = |metres: Metres| metres.saturating_abs() < survey::EXTENT * 2;
        let lane = network.lanes().filter(|_| within(place.x) && within(place.y)).min_by_key(|&lane| away(lane))?;
        let along = network.nearest(lane, place).0.min(network.street(lane).length - BERTH / 2);
        let heading = (network.pose(lane, along).onward(fx!(6)).at - place).heading();
        let mut car = self.new_car(self.cars.len(), (lane, along), options, &mut Dice::new(options.seed, self.last_id));
        (car.motion, car.off_lane) = (Motion::at_rest(place, heading), true);
        let (id, clear) = (car.id, self.cars.iter().all(|other| other.is_ghost() || !other.touches(&car)));
        (clear && self.add(car)).then_some(id)
    }

    fn add(&mut self, car: Car) -> bool {
        // Four cells a car keep the grid quick, but it works with one.
        while self.cells.len() < 4 * (self.cars.len() + 1) && self.cells.add(Presence::VACANT) {}
        self.cars.len() < self.cells.len().min(MOST_CARS) && self.cars.add(car)
    }

    /// Spreads cars evenly over all the places where one could queue. A third of them is the most that flows.
    fn populate(&mut self, options: &Options, dice: &mut Dice) {
        let berths: u32 = self.streets.iter().map(|street| 2 * street.berths()).sum();
        let usual = match options.traffic {
            Traffic::Quiet => berths / 18,
            Traffic::Normal | Traffic::Auto => berths / 9,
            Traffic::Rush => berths / 6,
        };
        let room = M::Town::<Car>::CAPACITY.min(MOST_CARS) as u32;
        let count = options.vehicles.unwrap_or(usual.max(2)).min(berths.div_ceil(3)).min(room);
        let mut owed = dice.below(berths);
        for lane in self.network().lanes() {
            for berth in 0..self.network().street(lane).berths() as i32 {
                owed += count;
                if owed >= berths {
                    owed -= berths;
                    let car = self.new_car(self.cars.len(), (lane, BERTH * berth + BERTH / 2), options, dice);
                    self.add(Car { age: u8::MAX, ..car });
                }
            }
        }
    }

    fn new_car(&mut self, index: usize, place: (Lane, Metres), options: &Options, dice: &mut Dice) -> Car {
        let kind = match dice.below(100) {
            _ if index == 0 => Kind::Police,
            ..5 => Kind::Motorbike,
            5..18 => Kind::Van,
            _ => Kind::Car,
        };
        let reckless = index > 0 && dice.below(100) < u32::from(options.reckless_percent);
        let temper = if reckless { [Temper::Speeder, Temper::Drunk][dice.below(2) as usize] } else { Temper::Sober };
        let pose = self.network().pose(place.0, place.1);
        self.last_id = self.last_id.wrapping_add(1);
        Car::new(self.last_id, Body::random(kind, dice), temper, Motion::at_rest(pose.at, pose.ahead.heading()), place)
    }

    /// A ghost that has faded starts again in a street that nobody is in or bound for. One does so at a time.
    fn raise_ghosts(&mut self, options: &Options, time: Time) {
        let mut faded = None;
        for (index, car) in self.cars.iter_mut().enumerate() {
            match &mut car.state {
                State::Ghost(0) => faded = Some(index),
                State::Ghost(left) => *left -= 1,
                _ => {}
            }
        }
        let Some(index) = faded else { return };
        let (network, dice) = (self.network(), &mut Dice::new(options.seed, time.ticks() as u32));
        let lane = Lane::new(dice.below(network.streets.len() as u32) as usize, dice.below(2) as usize);
        let (start, along) = (network.start(lane), network.street(lane).length / 2);
        let (tally, at) = (&self.tallies[usize::from(start.node)], network.pose(lane, along).at);
        let lonely = Grid::written(&self.cells).around(at, fx!(8)).next().is_none();
        if tally.leaving[usize::from(start.arm)] == 0 && lonely {
            self.cars[index] = self.new_car(index, (lane, along), options, dice);
        }
    }
}

/// The first pass: writes down what other drivers can know of `car`.
fn report(car: &mut Car, network: Network<'_>, tallies: &mut [Tally]) {
    let broken_down = matches!(car.state, State::Wreck | State::Attending);
    car.seen = Seen { claiming: car.claiming, astray: car.off_lane || car.state != State::Driving, broken_down };
    if broken_down {
        car.switches.set(Switches::LEFT, false);
        car.switches.set(Switches::RIGHT, false);
    }
    for lane in [Some(car.lane), car.claiming.then_some(car.exit)].into_iter().flatten() {
        let start = network.start(lane);
        let count = &mut tallies[usize::from(start.node)].leaving[usize::from(start.arm)];
        *count = count.saturating_add(1);
    }
    let finish = network.finish(car.lane);
    let tally = &mut tallies[usize::from(finish.node)];
    if matches!(car.state, State::Passing(_)) {
        tally.borrowed |= 1 << finish.arm;
    }
    if let Some(request) = car.request.as_mut().filter(|request| request.waited > 0) {
        request.waited = request.waited.saturating_add(1);
    }
    let soon = network.street(car.lane).length - car.along < car.motion.speed * 4;
    match car.request {
        Some(request) if car.claiming => tally.claim(request),
        Some(request) if !broken_down && (request.waited > 0 || soon && car.motion.speed > fx!(4)) => {
            tally.want(request)
        }
        _ => {}
    }
}
