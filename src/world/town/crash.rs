//! Crashes: hazards come on, the police come, and the wrecks fade away.

use super::car::{Car, State};
use super::network::Network;
use crate::math::{Fixed, TICKS_PER_SECOND, Vec2};
use crate::world::lamps::Switches;

/// The police stay for this long, and a crash that they cannot reach is cleared after the longer time.
const ATTENDANCE_TICKS: u32 = 8 * TICKS_PER_SECOND;
const LONGEST_TICKS: u32 = 70 * TICKS_PER_SECOND;

/// The crash that the police are dealing with. Any others are cleared along with it.
#[derive(Clone, Copy, Debug)]
pub struct Crash {
    pub at: Vec2,
    ticks_left: u32,
}

impl Crash {
    pub const fn new(at: Vec2) -> Self {
        Self { at, ticks_left: LONGEST_TICKS }
    }

    /// Returns whether it is still going on. The first car is the police's.
    pub fn tick(&mut self, cars: &mut [Car]) -> bool {
        self.ticks_left -= 1;
        if let Some(police) = cars.first_mut().filter(|police| !matches!(police.state, State::Wreck | State::Ghost(_)))
        {
            police.switches.set(Switches::LIGHT_BAR, self.ticks_left > 0);
            // As near as the queue lets them get.
            let reach = if police.motion.speed == Fixed::ZERO { fx!(45) } else { fx!(18) };
            if police.state == State::Driving && !police.claiming && (police.motion.position - self.at).length() < reach
            {
                (police.state, self.ticks_left) = (State::Attending, self.ticks_left.min(ATTENDANCE_TICKS));
            }
        }
        if self.ticks_left == 0 {
            for car in cars {
                match car.state {
                    State::Wreck => (car.state, car.switches) = (State::Ghost(Car::FADE), Switches::GHOST),
                    State::Attending => car.state = State::Driving,
                    _ => {}
                }
            }
        }
        self.ticks_left > 0
    }
}

pub fn wreck(car: &mut Car) {
    (car.state, car.switches) = (State::Wreck, Switches::HAZARDS);
    car.motion.speed /= 4;
}

/// Works out how far by road each node is from the street that `car` is on, in metres.
pub fn give_directions(network: Network<'_>, car: &Car, distances: &mut [u16]) {
    distances.fill(u16::MAX);
    network.street(car.lane).ends.iter().for_each(|end| distances[usize::from(end.node)] = 0);
    let mut changed = true;
    while core::mem::take(&mut changed) {
        for lane in network.lanes() {
            let [from, to] = [network.start(lane), network.finish(lane)].map(|end| usize::from(end.node));
            let through = distances[to].saturating_add(network.street(lane).length.to_num());
            changed |= through < distances[from];
            distances[from] = distances[from].min(through);
        }
    }
}
