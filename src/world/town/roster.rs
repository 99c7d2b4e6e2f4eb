//! Who is in each lane: a list threaded through the cars, made afresh every tick.

use super::car::{Car, State, TurnStage};
use super::network::{LaneId, Network};
use crate::math::units::Metres;

/// The end of a list.
const NOBODY: u16 = u16::MAX;

/// The index of the first car in each lane of a street.
pub type FirstCars = [u16; 2];

#[derive(Clone, Copy)]
pub struct Roster<'a> {
    pub network: Network<'a>,
    pub first_cars: &'a [FirstCars],
    pub cars: &'a [Car],
}

impl<'a> Roster<'a> {
    pub fn write(first_cars: &mut [FirstCars], cars: &mut [Car]) {
        first_cars.fill([NOBODY; 2]);
        for (index, car) in (0..).zip(cars).filter(|(_, car)| !car.is_ghost()) {
            car.next_in_roster = core::mem::replace(&mut first_cars[car.lane.street()][car.lane.end()], index);
        }
    }

    /// The cars in `lane`, and those that are still crossing the node at its end, in no particular order.
    pub fn in_lane(self, lane: LaneId) -> impl Iterator<Item = &'a Car> + use<'a> {
        let car = move |index: u16| self.cars.get(usize::from(index));
        let first = car(self.first_cars[lane.street()][lane.end()]);
        core::iter::successors(first, move |last| car(last.next_in_roster)).filter(|car| !car.is_ghost())
    }

    /// The cars in every lane that ends at the same node as `lane`.
    pub fn meeting(self, lane: LaneId) -> impl Iterator<Item = &'a Car> + use<'a> {
        self.network.arrivals(self.network.node_after(lane)).flat_map(move |arrival| self.in_lane(arrival))
    }

    /// The cars that have claimed a way into `lane`.
    pub fn bound_for(self, lane: LaneId) -> impl Iterator<Item = &'a Car> + use<'a> {
        self.meeting(lane.opposite()).filter(move |car| car.holds_claim() && car.exit() == Some(lane))
    }

    /// Whether someone coming the other way is using `lane` to pass, or to turn round.
    pub fn is_borrowed(self, lane: LaneId) -> bool {
        self.in_lane(lane.opposite()).any(|car| match car.state {
            State::TurningRound(stage) => stage != TurnStage::Waiting,
            state => matches!(state, State::Passing(_)),
        })
    }

    /// How many more cars could queue in `lane`.
    pub fn spare_berths(self, lane: LaneId) -> u32 {
        if self.is_borrowed(lane) {
            return 0;
        }
        // A car that is over the line with a claim is sure to go on, so its berth is free already.
        let is_staying = |car: &&Car| !car.holds_claim() || car.is_astray() || car.to_line(self.network) > Metres::ZERO;
        let taken = self.in_lane(lane).filter(is_staying).count() + self.bound_for(lane).count();
        self.network.street(lane).berths().saturating_sub(taken as u32)
    }
}
