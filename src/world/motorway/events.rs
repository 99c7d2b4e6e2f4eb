//! Things that happen, so that about once a minute there is something to look up for.

use super::driver::{Cohort, Driver, Temper};
use super::ring::Ring;
use super::stretch::{HINDSIGHT, Stretch};
use super::supply::{Change, Supply, fits_instead};
use super::vehicle::{Manoeuvre, SHOULDER, Vehicle, Way};
use crate::math::units::{Metres, MetresPerSecond, MetresPerSecond2};
use crate::math::{Dice, TICKS_PER_SECOND};
use crate::world::lamps::Switches;
use crate::world::vehicle::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Event {
    Police,
    Breakdown,
    BrakeWave,
    OncomingPolice,
}

/// Events take turns, so that none is long missed. A breakdown takes most of a minute to reach.
const PROGRAMME: [Event; 4] = [Event::Police, Event::Breakdown, Event::OncomingPolice, Event::BrakeWave];

/// A piece of road ahead on which everyone brakes for a few seconds, for no reason that those
/// behind will ever learn. The wave that runs back from it is the drivers' own doing.
#[derive(Clone, Copy, Debug)]
pub struct Slowdown {
    /// Its near end, ahead of the viewer.
    from: Metres,
    speed: MetresPerSecond,
    ticks_left: u32,
}

impl Slowdown {
    const LENGTH: Metres = metres!(110);

    pub fn braking(self, vehicle: &Vehicle) -> Option<MetresPerSecond2> {
        let within = (self.from..self.from + Self::LENGTH).contains(&vehicle.y);
        (within && vehicle.speed > self.speed).then_some(mps2!(-2))
    }
}

/// Decides what happens next, and when.
#[derive(Debug)]
pub struct Events {
    next: usize,
    /// Ticks until it is due. Negative while it waits for a chance.
    wait: i32,
    pub slowdown: Option<Slowdown>,
}

impl Events {
    const SECOND: i32 = TICKS_PER_SECOND as i32;

    pub fn new(dice: &mut Dice) -> Self {
        let next = dice.below(PROGRAMME.len() as u32) as usize;
        Self { next, wait: (6 + dice.below(10) as i32) * Self::SECOND, slowdown: None }
    }

    /// Counts a tick in which the viewer went `stride`. Returns the carriageway on which something is due.
    pub fn tick(&mut self, stride: Metres) -> Option<Way> {
        self.slowdown = self.slowdown.and_then(|slowdown| {
            let ticks_left = slowdown.ticks_left.checked_sub(1)?;
            Some(Slowdown { from: slowdown.from - stride, ticks_left, ..slowdown })
        });
        self.wait -= 1;
        if self.wait < -15 * Self::SECOND {
            self.move_on(0);
        }
        let way = if PROGRAMME[self.next] == Event::OncomingPolice { Way::Oncoming } else { Way::Ours };
        (self.wait <= 0 && self.wait % 8 == 0).then_some(way)
    }

    /// Tries to start the event that is due. `spare` is whether the pool has room for one more.
    pub fn stage(&mut self, ring: Ring, stretch: &Stretch, supply: &mut Supply, spare: bool) -> Option<Change> {
        let change = match PROGRAMME[self.next] {
            Event::Police => Some(police(ring, stretch, supply, -HINDSIGHT, spare)?),
            Event::OncomingPolice => Some(police(ring, stretch, supply, stretch.horizon(), spare)?),
            Event::Breakdown => Some(spare.then(|| breakdown(stretch, supply))?),
            Event::BrakeWave => {
                self.slowdown = Some(slowdown(ring, stretch)?);
                None
            }
        };
        self.move_on(40 + supply.dice.below(25) as i32);
        change
    }

    fn move_on(&mut self, seconds: i32) {
        (self.next, self.wait) = ((self.next + 1) % PROGRAMME.len(), seconds * Self::SECOND);
    }
}

/// A police car in lane 3, about to come into sight at `edge`. It takes someone's place if there is no gap.
fn police(ring: Ring, stretch: &Stretch, supply: &mut Supply, edge: Metres, spare: bool) -> Option<Change> {
    let who = (Kind::Police, Driver::random(Temper::Pursuit, &mut supply.dice));
    let on_call = |mut car: Vehicle| {
        car.switches.set(Switches::LIGHT_BAR, true);
        car
    };
    if let Some(car) = supply.slip_in(ring, who, 3, edge, mps2!(2.5)).filter(|_| spare) {
        return Some(Change::Add(on_call(car)));
    }
    let stands_in = |vehicle: &Vehicle| {
        vehicle.lane == 3
            && vehicle.manoeuvre == Manoeuvre::Keep
            && stretch.hides(vehicle.y)
            && vehicle.y.dist(edge) < metres!(90)
    };
    let index = ring.vehicles.iter().position(stands_in)?;
    let car = on_call(supply.recast(ring.vehicles[index], who));
    fits_instead(ring, index, &car).then_some(Change::Replace(index, car))
}

fn breakdown(stretch: &Stretch, supply: &mut Supply) -> Change {
    let cohort = if supply.dice.chance(fx!(0.25)) { Cohort::Heavy } else { Cohort::Slow };
    let who = cohort.draw(&mut supply.dice);
    let mut vehicle = supply.make(who, (Way::Ours, SHOULDER), stretch.horizon(), MetresPerSecond::ZERO);
    vehicle.switches = Switches::HAZARDS;
    Change::Add(vehicle)
}

/// Starts at a vehicle far enough ahead for a wave to build, if there is one near enough to watch.
fn slowdown(ring: Ring, stretch: &Stretch) -> Option<Slowdown> {
    let first = ring.vehicles[ring.place_of(metres!(110))..].iter().find(|vehicle| vehicle.lane != SHOULDER)?;
    let near = first.y < stretch.sight.min(metres!(250));
    near.then(|| Slowdown { from: first.y, speed: first.speed * fx!(0.72), ticks_left: 5 * TICKS_PER_SECOND })
}
