//! A street grid with signals and a river, and as many cars as the caller has room for.

mod driver;
mod incident;
pub mod marks;
pub mod plan;
pub mod signals;
#[cfg(test)]
mod tests;

pub use driver::CityCar;

use self::driver::CitySurroundings;
use self::incident::CityIncident;
use self::marks::{Claims, Tail};
use self::plan::{CELLS_PER_TILE, Compass, Crossroads, LANE_OFFSET, StreetPlan};
use self::signals::Signals;
use super::sample::Sample;
use super::streets::grid::{Grid, Mark};
use super::vehicle::{Body, Kind};
use crate::math::units::{Metre, Metres};
use crate::math::{Dice, Time, Vec2, hash};
use crate::memory::{Memory, Pool};
use crate::options::{Options, Traffic};

/// The most cars that a city holds, whatever its pools.
pub const MOST_CARS: u32 = 2_000_000;
const USUAL_CARS: u32 = 20_000;
/// Junctions each way in the smallest city that there is a choice of, and in the largest that `Metres` can span.
const SIDES: (u32, u32) = (4, 500);
/// There is still room to start a coach anywhere, and most streets are never full.
const MOST_CARS_PER_LANE: u32 = 6;
/// Cars start this far or more past one junction, and within [`STARTING_STRETCH`] of there.
const STARTING_GAP: Metres = metres!(10);
const STARTING_STRETCH: Metres = metres!(98);

/// The city's state.
pub struct City<M: Memory> {
    cars: M::City<CityCar>,
    cells: M::Grid<Tail>,
    claims: M::City<Claims>,
    plan: StreetPlan,
    incident: Option<CityIncident>,
    seed: u32,
    time: Time,
}

/// The city as it stands, whatever pools hold it.
#[derive(Clone, Copy)]
pub struct CitySnapshot<'a> {
    pub plan: StreetPlan,
    pub cars: &'a [CityCar],
    pub grid: Grid<'a, Tail>,
    pub signals: Signals,
    /// Where a car has pulled up with its lamps flashing, if one has.
    pub incident: Option<Vec2<Metre>>,
}

impl<M: Memory> City<M> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            cars: Pool::empty(),
            cells: Pool::empty(),
            claims: Pool::empty(),
            plan: StreetPlan { side: 1 },
            incident: None,
            seed: 0,
            time: Time::ZERO,
        }
    }

    pub fn start(&mut self, options: &Options, time: Time) {
        let most_cars = M::City::<CityCar>::CAPACITY;
        let most_tiles = (M::Grid::<Tail>::CAPACITY / CELLS_PER_TILE).min(most_cars);
        let (plan, count) = size(options, most_cars, most_tiles);
        self.plan = plan;
        self.incident = None;
        self.seed = options.seed;
        self.time = time;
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
        self.incident = CityIncident::tick(self.incident, &mut self.cars, self.seed, self.time);
        let around = CitySurroundings {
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

    pub fn snapshot(&self) -> CitySnapshot<'_> {
        let incident = self.incident.map(|incident| self.cars[incident.car].motion.position);
        let signals = Signals::at(self.seed, self.time);
        CitySnapshot { plan: self.plan, cars: &self.cars, grid: Grid::written(&self.cells), signals, incident }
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
    cars: &'a mut [CityCar],
    first: usize,
    around: &'a CitySurroundings<'a>,
}

impl Drivers<'_> {
    /// Halves the work, unless there is too little to be worth another thread.
    pub fn split(self) -> (Self, Option<Self>) {
        if self.cars.len() < 2048 {
            return (self, None);
        }
        let Self { cars, first, around } = self;
        let half = cars.len() / 2;
        let (these, those) = cars.split_at_mut(half);
        (Self { cars: these, first, around }, Some(Self { cars: those, first: first + half, around }))
    }

    /// Lets each driver decide, and moves its car.
    pub fn drive(self) {
        for (number, car) in (self.first..).zip(self.cars) {
            car.drive(number, self.around);
        }
    }
}

fn report(plan: StreetPlan, cars: &[CityCar], cells: &mut [Tail], claims: &mut [Claims]) {
    claims.fill(Claims::NONE);
    Grid::write(cells, cars.iter().enumerate().map(|(number, car)| car.report(number, plan, claims)));
}

/// The plan that gives the wanted density, and how many cars go on it.
fn size(options: &Options, most_cars: usize, most_tiles: usize) -> (StreetPlan, u32) {
    let per_tile = match options.traffic {
        Traffic::Quiet => 9,
        Traffic::Normal | Traffic::Auto => 15,
        Traffic::Rush => 18,
    };
    let wanted = options.vehicles.unwrap_or(USUAL_CARS).min(most_cars.min(MOST_CARS as usize) as u32);
    let most_side = most_tiles.isqrt().min(SIDES.1 as usize) as u32;
    let side = ((wanted / per_tile).isqrt() + 1).max(SIDES.0).min(most_side);
    let plan = StreetPlan { side: side.max(1) };
    let lanes = if side == 0 { 0 } else { plan.open_lanes() };
    let room = if options.vehicles.is_some() { lanes * MOST_CARS_PER_LANE } else { side * side * per_tile };
    (plan, wanted.min(room))
}

/// Deals the cars evenly over the lanes, each in a stretch of its own between two junctions.
fn scatter(plan: StreetPlan, count: u32, seed: u32) -> impl Iterator<Item = CityCar> {
    let mut dice = Dice::new(seed, 0xc17);
    let open_lanes = plan.open_lanes();
    let before = move |lane: u32| (u64::from(lane) * u64::from(count) / u64::from(open_lanes)) as i32;
    let lanes = (0..plan.side * plan.side * 4)
        .map(move |lane| {
            (Crossroads { column: lane / 4 % plan.side, row: lane / 4 / plan.side }, Compass::ALL[lane as usize % 4])
        })
        .filter(move |&(junction, towards)| plan.is_open(junction, towards));
    let slots = (0..).zip(lanes).flat_map(move |(number, lane)| {
        let cars = before(number + 1) - before(number);
        (0..cars).map(move |slot| (lane, slot, STARTING_STRETCH / cars))
    });
    slots.map(move |((junction, towards), slot, stretch)| {
        // A coach cannot turn, so it needs a street that never ends.
        let is_endless = plan.is_open(Crossroads { column: junction.column, ..plan.middle() }, Compass::North)
            || matches!(towards, Compass::East | Compass::West);
        let kind = match dice.below(100) {
            0..2 if is_endless => Kind::Coach,
            2..4 => Kind::Police,
            4..8 => Kind::Motorbike,
            8..20 => Kind::Van,
            _ => Kind::Car,
        };
        let margin = kind.size().length.max(metres!(4.5)) / 2 + metres!(1.5);
        let along = STARTING_GAP + stretch * slot + dice.between(margin, stretch - margin);
        let position = plan.wrap(plan.centre(junction) + towards.to_map(Vec2::new(along, LANE_OFFSET)));
        CityCar::new(Body::random(kind, &mut dice), position, towards, mps!(7))
    })
}
