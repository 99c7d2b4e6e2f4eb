//! Everyday happenings, so that about once a minute there is something to look up for.

use super::incidents::{Incident, Stager};
use super::restrictions::Slowdown;
use super::vehicle::{SHOULDER, Way};
use crate::math::{Dice, Fraction};
use crate::memory::Memory;
use crate::world::climate::Climate;

/// Gritters are out when it snows harder than this.
pub const GRITTING_SNOW: Fraction = fx!(0.3);
const SLOWDOWN_SECONDS: i32 = 5;
/// How long an event waits for a chance before it is passed over.
const PATIENCE_SECONDS: i32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Event {
    Police,
    Breakdown,
    BrakeWave,
    OncomingPolice,
}

/// Events take turns, so that none is long missed. A breakdown takes most of a minute to reach.
const PROGRAMME: [Event; 4] = [Event::Police, Event::Breakdown, Event::OncomingPolice, Event::BrakeWave];

/// Decides what happens next, and when.
#[derive(Debug)]
pub struct Events {
    next: usize,
    /// Seconds until it is due. Negative while it waits for a chance.
    wait: i32,
    /// Seconds until the present slowdown ends.
    slowing: i32,
}

impl Events {
    pub fn new(dice: &mut Dice) -> Self {
        let next = dice.below(PROGRAMME.len() as u32) as usize;
        Self { next, wait: 6 + dice.below(10) as i32, slowing: 0 }
    }

    /// Nothing new is started while there is a queue, which is enough to watch.
    pub fn pass_a_second<M: Memory>(&mut self, stager: &mut Stager<'_, M>, climate: &Climate, queue: bool) {
        self.slowing = (self.slowing - 1).max(0);
        stager.restrictions.slowdown.take_if(|_| self.slowing == 0);
        self.wait -= i32::from(!queue);
        if self.wait > 0 || queue {
            return;
        }
        let gritting = climate.snow > GRITTING_SNOW;
        let begun = match PROGRAMME[self.next] {
            Event::Police => stager.bring_on(Incident::Patrol, Way::Ours),
            Event::Breakdown => {
                stager.bring_on(if gritting { Incident::Gritter } else { Incident::Stranded }, Way::Ours)
            }
            Event::OncomingPolice => {
                stager.bring_on(if gritting { Incident::Gritter } else { Incident::Patrol }, Way::Oncoming)
            }
            Event::BrakeWave => self.start_slowdown(stager),
        };
        if begun || self.wait < -PATIENCE_SECONDS {
            self.next = (self.next + 1) % PROGRAMME.len();
            self.wait = if begun { 40 + stager.supply.dice.below(25) as i32 } else { 0 };
        }
    }

    /// Starts at a vehicle far enough ahead for a wave to build, if there is one near enough to watch.
    fn start_slowdown<M: Memory>(&mut self, stager: &mut Stager<'_, M>) -> bool {
        let ring = stager.fleet.ring(Way::Ours);
        let first = ring.vehicles[ring.place_of(metres!(110))..].iter().find(|vehicle| vehicle.lane != SHOULDER);
        let first = first.filter(|first| first.y < stager.fleet.extent.sight.min(metres!(250)));
        stager.restrictions.slowdown = first.map(|first| Slowdown { from: first.y, speed: first.speed * fx!(0.72) });
        self.slowing = SLOWDOWN_SECONDS;
        first.is_some()
    }
}
