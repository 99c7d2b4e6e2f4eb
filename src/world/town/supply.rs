//! Where cars come from: at the start, in place of those that have gone, and from the editor's mouse.

use super::Town;
use super::car::{Car, State, TownTemper};
use super::curve::{Place, Pose, unit};
use super::layout::{EXTENT, mirrored};
use super::network::{BERTH, LaneId};
use super::roster::Roster;
use crate::math::units::Metres;
use crate::math::{Dice, Time, lerp};
use crate::memory::{Memory, Pool};
use crate::options::{Options, Traffic};
use crate::world::climate::Climate;
use crate::world::lamps::Switches;
use crate::world::streets::grid::{Mark, Presence};
use crate::world::vehicle::{Body, Kind};

/// Indices in the grid and the roster are 16 bits.
const MOST_CARS: usize = 2000;

impl<M: Memory> Town<M> {
    /// Drops a car at `place` on the map, from where it finds the nearest road. Returns its id, unless there is no room.
    pub fn add_car(&mut self, place: Place, options: &Options) -> Option<u32> {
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
        let car = Car { off_lane: true, ..self.new_car(self.cars.len(), pose, (lane, along), options, &mut dice) };
        let id = car.id;
        let is_clear = self.cars.iter().all(|other| other.is_ghost() || !other.touches(&car));
        (is_clear && self.add(car)).then_some(id)
    }

    pub(super) fn add(&mut self, car: Car) -> bool {
        // Four cells a car keep the grid quick, but it works with one.
        while self.cells.len() < 4 * (self.cars.len() + 1) && self.cells.add(Presence::VACANT) {}
        self.cars.len() < self.cells.len().min(MOST_CARS) && self.cars.add(car)
    }

    /// Spreads cars evenly over all the places where one could queue. A third of them is the most that flows.
    pub(super) fn populate(&mut self, options: &Options, time: Time) {
        let dice = &mut Dice::new(options.seed, time.ticks() as u32);
        let berths: u32 = self.network().lanes().map(|lane| self.network().street(lane).berths()).sum();
        let usual = match options.traffic {
            Traffic::Quiet => berths / 18,
            Traffic::Rush => berths / 6,
            Traffic::Normal => berths / 9,
            Traffic::Auto => berths / lerp(fx!(18), fx!(6), Climate::at(time, options).busyness).to_int() as u32,
        };
        let room = M::Town::<Car>::CAPACITY.min(MOST_CARS) as u32;
        let count = options.vehicles.unwrap_or(usual.max(2)).min(berths.div_ceil(3)).min(room);
        let mut owed = dice.below(berths);
        for lane in LaneId::all(self.streets.len()) {
            let berths_here = if self.network().has(lane) { self.network().street(lane).berths() } else { 0 };
            for berth in 0..berths_here as i32 {
                owed += count;
                if owed >= berths {
                    owed -= berths;
                    let along = self.network().start(lane).keep_clear + BERTH * berth + BERTH / 2;
                    let car =
                        self.new_car(self.cars.len(), self.network().pose(lane, along), (lane, along), options, dice);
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
        options: &Options,
        dice: &mut Dice,
    ) -> Car {
        let kind = match dice.below(100) {
            _ if index == 0 => Kind::Police,
            ..5 => Kind::Motorbike,
            5..18 => Kind::Van,
            _ => Kind::Car,
        };
        let reckless = index > 0 && dice.below(100) < u32::from(options.reckless_percent);
        let temper =
            if reckless { [TownTemper::Speeder, TownTemper::Drunk][dice.below(2) as usize] } else { TownTemper::Sober };
        self.last_id = self.last_id.wrapping_add(1);
        Car::new(self.last_id, Body::random(kind, dice), temper, pose, lane, along)
    }

    /// Ghosts fade, and one at a time starts again as a new car. One that drove off the map comes
    /// back by an entrance, and a wreck in any quiet street.
    pub(super) fn replace_ghosts(&mut self, options: &Options, time: Time) {
        let mut faded = None;
        for (index, car) in self.cars.iter_mut().enumerate() {
            match &mut car.state {
                State::Ghost(0) => faded = faded.or(Some(index)),
                State::Ghost(left) => *left -= 1,
                _ => {}
            }
        }
        let Some(index) = faded else { return };
        let network = self.network();
        let mut dice = Dice::new(options.seed, time.ticks() as u32);
        let drove_off = !self.cars[index].switches.has(Switches::GHOST);
        let entrances = network.lanes().filter(|&lane| drove_off && network.start(lane).is_entrance);
        let place = match pick(entrances, &mut dice) {
            Some(lane) => Some((lane, network.start(lane).keep_clear + BERTH / 2)),
            None => pick(network.lanes(), &mut dice)
                .map(|lane| (lane, network.start(lane).keep_clear + network.street(lane).waiting_length() / 2)),
        };
        if let Some((lane, along)) = place.filter(|&(lane, along)| self.is_quiet(lane, along)) {
            self.cars[index] = self.new_car(index, network.pose(lane, along), (lane, along), options, &mut dice);
        }
    }

    /// Whether a car could appear there without crowding the lane or making anyone brake hard.
    fn is_quiet(&self, lane: LaneId, along: Metres) -> bool {
        let network = self.network();
        let roster = Roster { network, first_cars: &self.first_cars, cars: &self.cars };
        let place = network.pose(lane, along).at;
        let is_troubled = |car: &Car| {
            let stopping = car.speed().squared() / mps2!(3) + BERTH;
            (-BERTH..stopping).contains(&(along - car.along)) || (car.along < along && car.holds_claim())
        };
        // Someone in a lane that leads here may be too fast to stop for a car that was not there when they looked.
        let is_coming = |car: &Car| car.exit() == Some(lane) && (car.holds_claim() || car.speed() > mps!(8));
        roster.spare_berths(lane) * 3 >= network.street(lane).berths() * 2
            && !roster.in_lane(lane).any(is_troubled)
            && !roster.meeting(lane.opposite()).any(is_coming)
            && !self
                .cars
                .iter()
                .any(|car| !car.is_ghost() && car.is_astray() && (car.position() - place).length() < BERTH)
    }
}

fn pick(mut lanes: impl Iterator<Item = LaneId> + Clone, dice: &mut Dice) -> Option<LaneId> {
    lanes.nth(dice.below(lanes.clone().count() as u32) as usize)
}
