//! What the street scene remembers from tick to tick, and which view it is in.

use crate::math::units::{Metres, Seconds, TICK};
use crate::math::{Fixed, Fraction, Odometer, Time, Turns, hash};
use crate::options::{Options, View};
use crate::view::director;
use crate::world::climate::Climate;
use crate::world::town::Car;

/// The share of a gap that each of the head's two lags closes in a tick. Together they last about half a second.
const CLOSING: Fraction = fx!(0.11);
/// In radians: the furthest that the head turns from the car's own heading.
const MOST_LEAD: Fixed = fx!(0.6);
/// The cabin has the first 70 s of each period, in ticks, and another view the last 26.
const PERIOD: u64 = 96 * 32;
const IN_THE_CABIN: u64 = 70 * 32;
const TURNS: [View; 4] = [View::Road, View::Side, View::Bokeh, View::Rear];

/// The passenger's head, which turns smoothly towards where the driver is steering, and so leads the car into a turn.
#[derive(Clone, Copy, Debug)]
pub struct Head {
    /// After one lag and after both.
    headings: [Turns; 2],
    travelled: Odometer,
    /// What the last tick added to those, in radians and along the road.
    turn: Fixed,
    stride: Metres,
}

impl Head {
    pub const PARKED: Self = Self::facing(Turns(0));

    pub const fn facing(heading: Turns) -> Self {
        Self { headings: [heading; 2], travelled: Odometer::ZERO, turn: Fixed::ZERO, stride: Metres::ZERO }
    }

    pub fn tick(&mut self, rider: &Car) {
        let target = rider.pose().locate(rider.target);
        // A target that is behind, or too close to have a direction, is no place to look.
        let lead = if target.x > metres!(1) { target.heading().radians() * fx!(1.5) } else { Fixed::ZERO };
        let wanted = rider.motion.heading + Turns::from_radians(lead.clamp(-MOST_LEAD, MOST_LEAD));
        self.headings[0] += Turns::from_radians((wanted - self.headings[0]).radians() * CLOSING);
        self.turn = (self.headings[0] - self.headings[1]).radians() * CLOSING;
        self.headings[1] += Turns::from_radians(self.turn);
        self.stride = rider.speed() * TICK;
        self.travelled = self.travelled.plus(self.stride);
    }

    /// Where it faced `lag` ago.
    pub fn heading(&self, lag: Seconds) -> Turns {
        self.headings[1] - Turns::from_radians(self.turn * (lag / TICK))
    }

    pub fn travelled(&self, lag: Seconds) -> Odometer {
        self.travelled.plus(-(self.stride * (lag / TICK)))
    }
}

/// A town has no bridge or hill to stand on, so those views are the cabin.
pub fn view(options: &Options, time: Time) -> View {
    match options.view {
        View::Auto if time.ticks() % PERIOD >= IN_THE_CABIN => {
            let period = time.ticks() / PERIOD;
            let wanted = TURNS[(period as u32).wrapping_add(hash(options.seed, 0xd2)) as usize % TURNS.len()];
            // There are no lights to blur by day.
            let is_dark =
                || Climate::at(Time::from_ticks(period * PERIOD + IN_THE_CABIN), options).darkness > fx!(0.55);
            if wanted != View::Bokeh || is_dark() { wanted } else { View::Side }
        }
        View::Auto | View::Trails | View::Telephoto => View::Cabin,
        held => held,
    }
}

/// The picture's brightness, which dips to black between views.
pub fn exposure(options: &Options, time: Time) -> Fraction {
    let start = time.ticks() - time.ticks() % PERIOD;
    let cuts =
        [start, start + IN_THE_CABIN, start + PERIOD].into_iter().filter(|&cut| cut > 0 && options.view == View::Auto);
    cuts.map(|cut| director::dip(time, Time::from_ticks(cut))).fold(Fraction::ONE, Ord::min)
}
