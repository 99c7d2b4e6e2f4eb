//! A street grid with signals, and as many cars as the caller has room for.

mod driver;
pub mod marks;
pub mod plan;
pub mod signals;
#[cfg(test)]
mod tests;

pub use driver::Car;

use self::driver::Surroundings;
use self::marks::{Claims, Tail};
use self::plan::{CELLS_PER_TILE, Compass, Junction, LANE, Plan};
use self::signals::Signals;
use super::sample::Sample;
use super::streets::grid::{Grid, Mark};
use super::vehicle::{Body, Kind};
use crate::math::{Dice, Time, Vec2, hash};
use crate::memory::{Memory, Pool};
use crate::options::{Options, Traffic};

/// The most cars that a city holds, whatever its pools.
pub const MOST_CARS: u32 = 2_000_000;
const USUAL_CARS: u32 = 20_000;
/// Junctions each way in the smallest city that there is a choice of, and in the largest that a `Fixed` spans.
const SIDES: (u32, u32) = (4, 500);
/// Six to a lane: there is still room to start a coach anywhere, and most streets are never full.
const MOST_CARS_PER_TILE: u32 = 24;

/// The city's state.
pub struct City<M: Memory> {
    cars: M::City<Car>,
    cells: M::Grid<Tail>,
    claims: M::City<Claims>,
    plan: Plan,
    seed: u32,
    time: Time,
}

/// The city as it stands, whatever pools hold it.
#[derive(Clone, Copy)]
pub struct Streets<'a> {
    pub plan: Plan,
    pub cars: &'a [Car],
    pub grid: Grid<'a, Tail>,
    pub signals: Signals,
}

impl<M: Memory> City<M> {
    pub const EMPTY: Self = Self {
        cars: Pool::EMPTY,
        cells: Pool::EMPTY,
        claims: Pool::EMPTY,
        plan: Plan { side: 1 },
        seed: 0,
        time: Time::ZERO,
    };

    pub fn start(&mut self, options: &Options, time: Time) {
        let most_cars = M::City::<Car>::CAPACITY;
        let most_tiles = (M::Grid::<Tail>::CAPACITY / CELLS_PER_TILE).min(most_cars);
        let count;
        (self.plan, count) = size(options, most_cars, most_tiles);
        (self.seed, self.time) = (options.seed, time);
        let tiles = self.plan.junctions().min(most_tiles);
        self.cells.refill((0..tiles * CELLS_PER_TILE).map(|_| Tail::VACANT));
        self.claims.refill((0..tiles).map(|_| Claims::NONE));
        self.cars.refill(scatter(self.plan, count, options.seed));
        report(self.plan, &self.cars, &mut self.cells, &mut self.claims);
    }

    /// Moves on by one tick. `spread` must see that every driver drives.
    pub fn tick(&mut self, spread: fn(Drivers<'_>)) {
        self.time = self.time.next_tick();
        let tick = self.time.ticks() as u32;
        let around = Surroundings {
            plan: self.plan,
            grid: Grid::written(&self.cells),
            claims: &self.claims,
            signals: Signals::at(self.seed, self.time),
            turn_to_claim: Compass::ALL[tick as usize % 4],
            luck: hash(self.seed, tick),
        };
        spread(Drivers { cars: &mut self.cars, first: 0, around: &around });
        report(self.plan, &self.cars, &mut self.cells, &mut self.claims);
    }

    pub fn streets(&self) -> Streets<'_> {
        let signals = Signals::at(self.seed, self.time);
        Streets { plan: self.plan, cars: &self.cars, grid: Grid::written(&self.cells), signals }
    }

    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.cars.iter().enumerate().map(|(number, car)| car.sample(number))
    }
}

/// Some of the city's drivers, about to decide what to do in one tick.
///
/// Each reads only the occupancy grid and changes only its own car, so they may be split up and
/// driven in any order, on any threads, with the same result.
#[must_use = "the cars stand still unless they are driven"]
pub struct Drivers<'a> {
    cars: &'a mut [Car],
    first: usize,
    around: &'a Surroundings<'a>,
}

impl Drivers<'_> {
    /// Halves the work, unless there is too little to be worth another thread.
    pub fn split(self) -> (Self, Option<Self>) {
        if self.cars.len() < 2048 {
            return (self, None);
        }
        let (first, around, half) = (self.first, self.around, self.cars.len() / 2);
        let (these, those) = self.cars.split_at_mut(half);
        (Self { cars: these, first, around }, Some(Self { cars: those, first: first + half, around }))
    }

    /// Lets each driver decide, and moves its car.
    pub fn drive(self) {
        for (number, car) in (self.first..).zip(self.cars) {
            car.drive(number, self.around);
        }
    }
}

fn report(plan: Plan, cars: &[Car], cells: &mut [Tail], claims: &mut [Claims]) {
    claims.fill(Claims::NONE);
    Grid::write(cells, cars.iter().enumerate().map(|(number, car)| car.report(number, plan, claims)));
}

/// The plan that gives the wanted density, and how many cars go on it.
fn size(options: &Options, most_cars: usize, most_tiles: usize) -> (Plan, u32) {
    let per_tile = match options.traffic {
        Traffic::Quiet => 9,
        Traffic::Normal | Traffic::Auto => 15,
        Traffic::Rush => 20,
    };
    let wanted = options.vehicles.unwrap_or(USUAL_CARS).min(most_cars.min(MOST_CARS as usize) as u32);
    let most_side = most_tiles.isqrt().min(SIDES.1 as usize) as u32;
    let side = ((wanted / per_tile).isqrt() + 1).max(SIDES.0).min(most_side);
    let room = side * side * if options.vehicles.is_some() { MOST_CARS_PER_TILE } else { per_tile };
    (Plan { side: side.max(1) }, wanted.min(room))
}

/// Deals the cars evenly over the lanes, each in a stretch of its own between two junctions.
fn scatter(plan: Plan, count: u32, seed: u32) -> impl Iterator<Item = Car> {
    let (mut dice, lanes) = (Dice::new(seed, 0xc17), plan.side * plan.side * 4);
    let before = move |lane: u32| (u64::from(lane) * u64::from(count) / u64::from(lanes)) as i32;
    let slots = (0..lanes).flat_map(move |lane| {
        let cars = before(lane + 1) - before(lane);
        (0..cars).map(move |slot| (lane, slot, fx!(98) / cars))
    });
    slots.map(move |(lane, slot, stretch)| {
        let kind = match dice.below(100) {
            0..2 => Kind::Coach,
            2..4 => Kind::Police,
            4..8 => Kind::Motorbike,
            8..20 => Kind::Van,
            _ => Kind::Car,
        };
        let margin = kind.build().length.max(fx!(4.5)) / 2 + fx!(1.5);
        let along = fx!(10) + stretch * slot + dice.between(margin, stretch - margin);
        let junction = Junction { column: lane / 4 % plan.side, row: lane / 4 / plan.side };
        let towards = Compass::ALL[lane as usize % 4];
        let position = plan.wrap(plan.centre(junction) + towards.to_map(Vec2::new(along, LANE)));
        Car::new(Body::random(kind, &mut dice), position, towards, fx!(7))
    })
}
