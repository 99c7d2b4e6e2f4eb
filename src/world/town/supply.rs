//! How many cars there are, and where they come from: at the start, in place of those that have gone, as the roads get
//! busier, and from the editor's mouse.

use super::Town;
use super::car::{Car, State};
use super::curve::{Pose, Position, unit};
use super::layout::{EXTENT, mirrored};
use super::neighbourhood::is_near;
use super::network::{BERTH, LaneId, Network};
use super::roster::Roster;
use crate::math::units::Metres;
use crate::math::{Dice, Fixed, Time, lerp};
use crate::memory::{Memory, Pool};
use crate::options::{Options, Traffic};
use crate::world::climate::Climate;
use crate::world::lamps::Switches;
use crate::world::streets::grid::{Mark, Presence};
use crate::world::streets::physics::CarControls;
use crate::world::vehicle::{Body, Kind};

/// Indices in the grid and the roster are 16 bits.
const MOST_CARS: usize = 2000;
/// For each car, when traffic is at its heaviest.
const BERTHS_AT_RUSH: usize = 6;

/// How many cars the town should have.
#[derive(Clone, Copy, Debug)]
pub struct Population {
    /// All the places where a car could queue.
    berths: u32,
    /// Cars that were dropped in, on top of the usual number.
    dropped: u16,
    wanted: u16,
    /// Where cars go when there are too many.
    way_out: WayOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WayOut {
    /// Off the edge of the map, as they do anyway.
    Exit,
    /// Home, down a dead end.
    DeadEnd,
    /// Home, in any street: the map is all loops.
    Anywhere,
}

impl Population {
    pub const NONE: Self = Self { berths: 0, dropped: 0, wanted: 0, way_out: WayOut::Exit };
}

fn is_dead_end(network: Network<'_>, lane: LaneId) -> bool {
    network.node_after(lane).arms.len() == 1
}

impl<M: Memory> Town<M> {
    /// Drops a car at `place` on the map, from where it finds the nearest road. Returns its id, if there is room.
    pub fn add_car(&mut self, place: Position, options: &Options) -> Option<u32> {
        if place.x.saturating_abs().max(place.y.saturating_abs()) >= EXTENT * 2 {
            return None;
        }
        let place = mirrored(place, self.keep);
        let network = self.network();
        let away = |&lane: &LaneId| (network.pose(lane, network.nearest(lane, place)).at - place).length();
        let lane = network.lanes().min_by_key(away)?;
        let along = network.nearest(lane, place).min(network.stop_line(lane) - BERTH / 2);
        let pose = Pose { at: place, ahead: unit(network.pose(lane, along).onward(metres!(6)).at - place) };
        let mut dice = Dice::new(options.seed, self.last_id);
        let car = Car { off_lane: true, ..self.new_car(self.cars.len(), pose, (lane, along), &mut dice) };
        let id = car.id;
        let is_clear = self.cars.iter().all(|other| other.is_ghost() || !other.touches(&car));
        let is_added = is_clear && self.add(car);
        self.population.dropped += u16::from(is_added);
        is_added.then_some(id)
    }

    pub(super) fn add(&mut self, car: Car) -> bool {
        // Four cells a car keep the grid quick, but it works with one.
        while self.cells.len() < 4 * (self.cars.len() + 1) && self.cells.add(Presence::VACANT) {}
        self.cars.len() < self.cells.len().min(MOST_CARS) && self.cars.add(car)
    }

    /// A third of the berths is the most that flows.
    pub(super) fn cars_wanted(&self, options: &Options, time: Time) -> u32 {
        let Population { berths, dropped, .. } = self.population;
        let usual = match options.traffic {
            Traffic::Quiet => berths / 18,
            Traffic::Rush => berths / BERTHS_AT_RUSH as u32,
            Traffic::Normal => berths / 9,
            Traffic::Auto => berths * lerp(fx!(20), fx!(60), Climate::at(time, options).busyness).to_int() as u32 / 360,
        };
        let count = options.vehicles.unwrap_or(usual.max(2)).min(berths.div_ceil(3)) + u32::from(dropped);
        count.min(M::Town::<Car>::CAPACITY.min(MOST_CARS) as u32)
    }

    /// Sets how many cars there should be, and makes room for one more if that is needed.
    pub(super) fn want(&mut self, wanted: usize) {
        self.population.wanted = wanted as u16;
        if wanted > self.cars.len() {
            let waiting = self.cars.first().map(|car| Car {
                id: 0,
                state: State::Ghost(0),
                switches: Switches::NONE,
                is_rider: false,
                ..car.clone()
            });
            waiting.into_iter().for_each(|car| _ = self.add(car));
        }
    }

    /// How many cars could queue in `lane`, if it is one that has traffic.
    fn berths_in(&self, lane: LaneId) -> u32 {
        let (network, street) = (self.network(), self.network().street(lane));
        if self.focus().is_none_or(|focus| is_near(street, focus)) && network.has(lane) { street.berths() } else { 0 }
    }

    pub(super) fn count_berths(&mut self) {
        self.population.berths = LaneId::all(self.network().streets.len()).map(|lane| self.berths_in(lane)).sum();
    }

    /// Whether the town is too large for its pool of cars to make it look busy.
    pub fn is_short_of_cars(&self) -> bool {
        self.population.berths as usize / BERTHS_AT_RUSH > M::Town::<Car>::CAPACITY
    }

    /// Call it once a second. Cars that leave the map are not replaced while there are too many. On a map that has no
    /// exit, one goes home instead.
    pub(super) fn follow_demand(&mut self, options: &Options, time: Time) {
        let wanted =
            if options.vehicles.is_some() { self.cars.len() } else { self.cars_wanted(options, time) as usize };
        self.want(wanted);
        let (network, way_out) = (self.site.network(), self.population.way_out);
        if way_out == WayOut::Exit || self.cars.iter().filter(|car| !car.is_ghost()).count() <= wanted {
            return;
        }
        let is_home = |car: &&mut Car| {
            let is_there =
                way_out == WayOut::Anywhere || (is_dead_end(network, car.lane) && car.to_line(network) < Metres::ZERO);
            is_there && !car.is_astray() && car.speed() < mps!(5) && car.age >= Car::FADE
        };
        if let Some(car) = self.cars.iter_mut().skip(1).find(is_home) {
            car.state = State::Ghost(Car::FADE);
            car.controls = CarControls { throttle: Fixed::ZERO, brake: fx!(0.3), ..car.controls };
        }
    }

    /// Spreads cars evenly over all the places where one could queue.
    pub(super) fn populate(&mut self, options: &Options, time: Time) {
        let dice = &mut Dice::new(options.seed, time.ticks() as u32);
        let network = self.network();
        let way_out = if network.lanes().any(|lane| network.finish(lane).leads_off_map) {
            WayOut::Exit
        } else if network.lanes().any(|lane| is_dead_end(network, lane)) {
            WayOut::DeadEnd
        } else {
            WayOut::Anywhere
        };
        self.population = Population { way_out, ..Population::NONE };
        self.count_berths();
        let berths = self.population.berths;
        let count = self.cars_wanted(options, time);
        self.population.wanted = count as u16;
        let mut owed = dice.below(berths);
        for lane in LaneId::all(self.network().streets.len()) {
            for berth in 0..self.berths_in(lane) as i32 {
                owed += count;
                if owed >= berths {
                    owed -= berths;
                    let along = self.network().start(lane).keep_clear + BERTH * berth + BERTH / 2;
                    let car = self.new_car(self.cars.len(), self.network().pose(lane, along), (lane, along), dice);
                    self.add(Car { age: u8::MAX, ..car });
                }
            }
        }
    }

    pub(super) fn new_car(
        &mut self,
        index: usize,
        pose: Pose,
        (lane, along): (LaneId, Metres),
        dice: &mut Dice,
    ) -> Car {
        let kind = match dice.below(100) {
            _ if index == 0 => Kind::Police,
            ..5 => Kind::Motorbike,
            5..18 => Kind::Van,
            _ => Kind::Car,
        };
        self.last_id = self.last_id.wrapping_add(1);
        Car::new(self.last_id, Body::random(kind, dice), pose, lane, along)
    }

    /// Ghosts fade, and while cars are wanted, one at a time starts again as a new car. One that drove off the map
    /// comes back by an entrance, if there is one, and any other in a quiet street.
    pub(super) fn replace_ghosts(&mut self, options: &Options, time: Time) {
        let (mut faded, mut present) = (None, 0);
        for (index, car) in self.cars.iter_mut().enumerate() {
            match &mut car.state {
                State::Ghost(0) => faded = faded.or(Some(index)),
                State::Ghost(left) => *left -= 1,
                _ => present += 1,
            }
        }
        // The police always come back.
        let Some(index) = faded.filter(|&index| index == 0 || present < self.population.wanted) else { return };
        let network = self.network();
        let mut dice = Dice::new(options.seed, time.ticks() as u32);
        let drove_off = !self.cars[index].switches.has(Switches::GHOST);
        let place = match self.focus() {
            Some(focus) => self.place_near(focus, &mut dice),
            None => place_anywhere(network, drove_off, &mut dice),
        };
        if let Some((lane, along)) = place.filter(|&(lane, along)| self.is_quiet(lane, along)) {
            self.cars[index] = self.new_car(index, network.pose(lane, along), (lane, along), &mut dice);
        }
    }

    /// Whether a car could appear there without crowding the lane or making anyone brake hard.
    fn is_quiet(&self, lane: LaneId, along: Metres) -> bool {
        let network = self.network();
        let roster = Roster { network, first_cars: self.site.first_cars(), cars: &self.cars };
        let place = network.pose(lane, along).at;
        let stopping = |car: &Car| car.speed().squared() / mps2!(3) + BERTH;
        let is_troubled = |car: &Car| {
            (-BERTH..stopping(car)).contains(&(along - car.along)) || (car.along < along && car.holds_claim())
        };
        // Someone in a lane that leads here may be too fast to stop for a car that was not there when they looked.
        let is_coming =
            |car: &Car| car.exit() == Some(lane) && (car.holds_claim() || car.to_line(network) + along < stopping(car));
        roster.spare_berths(lane) * 3 >= network.street(lane).berths() * 2
            && !roster.in_lane(lane).any(is_troubled)
            && !roster.meeting(lane.opposite()).any(is_coming)
            && !self
                .cars
                .iter()
                .any(|car| !car.is_ghost() && car.is_astray() && (car.position() - place).length() < BERTH)
    }
}

fn place_anywhere(network: Network<'_>, drove_off: bool, dice: &mut Dice) -> Option<(LaneId, Metres)> {
    match pick(network.lanes().filter(|&lane| drove_off && network.start(lane).is_entrance), dice) {
        Some(lane) => Some((lane, network.start(lane).keep_clear + BERTH / 2)),
        None => pick(network.lanes(), dice)
            .map(|lane| (lane, network.start(lane).keep_clear + network.street(lane).waiting_length() / 2)),
    }
}

fn pick(mut lanes: impl Iterator<Item = LaneId> + Clone, dice: &mut Dice) -> Option<LaneId> {
    lanes.nth(dice.below(lanes.clone().count() as u32) as usize)
}
