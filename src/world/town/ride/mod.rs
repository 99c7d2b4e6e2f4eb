//! The car that we sit in. It is driven like any other, but the ride chooses its way.

mod chart;

use core::cmp::Reverse;

use heapless::HistoryBuf;

pub use self::chart::chart;
use super::Town;
use super::car::{Car, Claim, State};
use super::driver::{DECISION_TICKS, FORCES_A_WAY_AFTER, Surroundings};
use super::network::{BERTH, LaneId, WayHome};
use crate::math::units::MetresPerSecond;
use crate::math::{Dice, TICKS_PER_SECOND, Time, hash};
use crate::memory::Memory;
use crate::options::Options;
use crate::world::vehicle::{Body, Kind};

/// It plans to be back in the home street after this long.
const OUTING_SECONDS: u32 = 170;
/// If it could not be back by this, it takes the way home, whatever is ahead.
const LATE_SECONDS: u32 = 230;
/// What it allows for each car that is crawling in a street. At worst, only two get through each green.
const QUEUE_SECONDS: u32 = 16;
const CRAWL: MetresPerSecond = mps!(2);
/// Others let its lane out sooner than they would another: each tick that a car stands at a line counts as this many more.
const EXTRA_WAIT: u32 = 3;
/// Once it is due home, its whole queue goes first, as if each car in it had waited this long.
const OVERDUE_WAIT_TICKS: u32 = 300 * TICKS_PER_SECOND;
/// It would rather drive a street this many more times than go through a tunnel or make a three-point turn.
const REPEATS_FOR_A_SNAG: usize = 5;

pub struct Ride {
    /// The index of the car.
    car: u16,
    /// The tick at which it was last in the home street, if the map has a home.
    left_home: Option<u32>,
    /// The streets that it took at the latest junctions.
    lately: HistoryBuf<u16, 96>,
    /// Where it was at its last decision.
    lane: LaneId,
}

impl<M: Memory> Town<M> {
    /// Call it after [`Self::start`]. It puts us in a car, in the home street if there is one, and deals the traffic
    /// afresh round that. From then on nobody crashes.
    ///
    /// There is no ride on a map that has no loop and nowhere to turn round.
    #[cold]
    pub fn start_ride(&mut self, options: &Options, time: Time) {
        self.site.chart(self.home.unwrap_or_default());
        let network = self.network();
        let dice = &mut Dice::new(!options.seed, time.ticks() as u32);
        let luck = dice.bits();
        let merit = |&lane: &LaneId| {
            let way = network.way_home(lane);
            let is_home = self.home.is_some() && way == WayHome::THERE;
            (is_home, !network.street(lane).is_tunnel, Reverse(way.snags), hash(luck, lane.number().into()))
        };
        let round = network.lanes().filter(|&lane| network.way_home(lane) != WayHome::NONE);
        let Some(lane) = round.max_by_key(merit) else { return };
        let along = network.start(lane).keep_clear + BERTH / 2;
        let pose = network.pose(lane, along);

        self.keep_traffic_near(pose.at, options, time);
        for car in self.cars.iter_mut().filter(|car| car.lane == lane && car.along < along + BERTH / 2) {
            car.state = State::Ghost(0);
        }
        self.last_id = self.last_id.wrapping_add(1);
        let body = Body::random(Kind::Car, dice);
        let rider = Car { is_rider: true, age: u8::MAX, ..Car::new(self.last_id, body, pose, lane, along) };
        // It comes after the police, unless it is alone.
        let index = self.cars.len().saturating_sub(1).min(1);
        if let Some(car) = self.cars.get_mut(index) {
            *car = rider;
        } else if !self.add(rider) {
            return;
        }
        let left_home = self.home.map(|_| time.ticks() as u32);
        self.ride = Some(Ride { car: index as u16, left_home, lately: HistoryBuf::new(), lane });
    }

    /// The car that we sit in, once a ride has started.
    pub fn rider(&self) -> Option<&Car> {
        self.cars.get(usize::from(self.ride.as_ref()?.car))
    }
}

impl Ride {
    /// Whether the rider is in a jam too. Until then nobody breaks down, since they may only be waiting for its queue.
    pub fn is_stuck(&self, cars: &[Car]) -> bool {
        cars.get(usize::from(self.car)).is_none_or(|rider| rider.stuck_for > FORCES_A_WAY_AFTER)
    }

    /// Call it before each of any car's decisions. It hurries the rider through a junction, and the queue that it is in.
    pub fn hurry(&self, car: &mut Car, time: Time) {
        let (Claim::Asking(since), true) = (car.claim, car.lane == self.lane) else { return };
        let now = time.ticks() as u32;
        if self.left_home.is_some_and(|left| now.wrapping_sub(left) > OUTING_SECONDS * TICKS_PER_SECOND) {
            car.claim = Claim::Asking(now.wrapping_sub(OVERDUE_WAIT_TICKS) as u16);
        } else if car.speed() == MetresPerSecond::ZERO {
            car.claim = Claim::Asking(since.wrapping_sub((EXTRA_WAIT * DECISION_TICKS) as u16));
        }
    }

    /// Call it before each of the rider's decisions. It chooses the rider's exits.
    #[inline(never)]
    pub fn navigate(&mut self, car: &mut Car, around: &Surroundings<'_>) {
        let (network, lane, now) = (around.network, car.lane, around.time.ticks() as u32);
        if core::mem::replace(&mut self.lane, lane) != lane && !network.node_after(lane.opposite()).is_corner() {
            self.lately.write(lane.street() as u16);
        }
        if network.way_home(lane) == WayHome::THERE {
            self.left_home = self.left_home.map(|_| now);
        }
        let luck = hash(car.id, now);
        let has_room = |exit: LaneId| around.roster.spare_berths(exit) > 0;
        let away_seconds = self.left_home.map(|tick| now.wrapping_sub(tick) / TICKS_PER_SECOND);
        let is_late = away_seconds.is_some_and(|away| away + u32::from(network.way_home(lane).seconds) > LATE_SECONDS);
        // It may have become late in a queue, since it chose.
        let thinks_again = is_late && !car.holds_claim() && car.speed() == MetresPerSecond::ZERO;
        if car.keeps_its_exit(around, luck) && !thinks_again {
            return;
        }
        let merit = |&exit: &LaneId| {
            let way = chart::by_way_of(network, lane, exit);
            let queue = around.roster.in_lane(exit).filter(|other| other.speed() < CRAWL).count() as u32;
            let seconds = u32::from(way.seconds) + queue * QUEUE_SECONDS;
            // Of the ways that would bring it home late, it takes the best.
            let detour = away_seconds.filter(|away| away + seconds > OUTING_SECONDS).map(|_| way);
            let is_this_street = |&street: &u16| usize::from(street) == exit.street();
            let repeats = self.lately.iter().filter(|street| is_this_street(street)).count();
            let last_driven = self.lately.oldest_ordered().enumerate().filter(|(_, street)| is_this_street(street));
            (
                is_late || network.allows(car.came_by, lane, exit),
                is_late || has_room(exit),
                Reverse(detour),
                exit != lane.opposite(),
                !around.is_jammed(exit),
                Reverse(repeats + usize::from(way.snags) * REPEATS_FOR_A_SNAG),
                Reverse(last_driven.last().map(|(when, _)| when)),
                hash(luck, exit.street() as u32),
            )
        };
        let best = network.exits(lane).filter(|&exit| network.way_home(exit) != WayHome::NONE).max_by_key(merit);
        let is_better = |&exit: &LaneId| car.exit().is_none_or(|own| own != exit && (is_late || has_room(exit)));
        if let Some(exit) = best.filter(is_better) {
            car.take_exit(network, exit);
        }
    }
}
