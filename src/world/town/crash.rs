//! Crashes: hazards come on, the police come, and the wrecks fade away.

use super::car::{Car, Claim, State};
use super::curve::Position;
use super::network::Network;
use crate::math::TICKS_PER_SECOND;
use crate::math::units::{Metres, MetresPerSecond};
use crate::world::lamps::Switches;

/// The police stay for this long, and a crash that they cannot reach is cleared after the longer time.
const ATTENDANCE_TICKS: u32 = 8 * TICKS_PER_SECOND;
const LONGEST_TICKS: u32 = 70 * TICKS_PER_SECOND;

/// The crash that the police are dealing with. Any others are cleared along with it.
#[derive(Clone, Copy, Debug)]
pub struct Crash {
    pub at: Position,
    ticks_left: u32,
}

impl Crash {
    pub const fn new(at: Position) -> Self {
        Self { at, ticks_left: LONGEST_TICKS }
    }

    /// Returns whether it is still going on. The first car is the police's.
    pub fn tick(&mut self, cars: &mut [Car]) -> bool {
        self.ticks_left -= 1;
        if let Some(police) = cars.first_mut().filter(|police| !matches!(police.state, State::Wreck | State::Ghost(_)))
        {
            police.switches.set(Switches::LIGHT_BAR, self.ticks_left > 0);
            // As near as the queue lets them get.
            let reach = if police.speed() == MetresPerSecond::ZERO { metres!(45) } else { metres!(18) };
            if police.state == State::Driving && !police.holds_claim() && (police.position() - self.at).length() < reach
            {
                police.state = State::Attending;
                police.claim = Claim::None;
                police.switches.indicate(None);
                self.ticks_left = self.ticks_left.min(ATTENDANCE_TICKS);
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

/// A wreck keeps its claim only if it is in the node, where it really is in the way.
pub fn wreck(car: &mut Car, network: Network<'_>) {
    car.state = State::Wreck;
    car.switches = Switches::HAZARDS;
    car.motion.speed /= 4;
    if !car.holds_claim() || car.to_line(network) > Metres::ZERO {
        car.claim = Claim::None;
    }
}

/// Works out how far by road each node is from the street that `car` is on, in metres.
pub fn give_directions(network: Network<'_>, car: &Car, distances: &mut [u16]) {
    distances.fill(u16::MAX);
    network.street(car.lane).ends.iter().for_each(|end| distances[usize::from(end.node)] = 0);
    let mut changed = true;
    while core::mem::take(&mut changed) {
        for lane in network.lanes() {
            let [from, to] = [network.start(lane), network.finish(lane)].map(|end| usize::from(end.node));
            let through = distances[to].saturating_add(network.street(lane).length.to_int() as u16);
            changed |= through < distances[from];
            distances[from] = distances[from].min(through);
        }
    }
}
