//! What the place and the weather ask of drivers: limits, closed lanes, slip roads and collisions.

use super::demand::{Jam, has_hard_shoulder};
use super::extent::LEAST_HINDSIGHT;
use super::vehicle::{Manoeuvre, SHOULDER, Vehicle, Way};
use crate::math::units::{Metres, MetresPerSecond, MetresPerSecond2};
use crate::math::{Fraction, Odometer, TICKS_PER_SECOND, Time};
use crate::options::Place;
use crate::world::climate::Climate;
use crate::world::route::{Closure, Route, SlipRoad, Stretch};
use crate::world::vehicle::stopping::Stopping;

/// The road that is looked at. It covers the usual pool's ring, and a warning's length beyond.
const WINDOW: core::ops::Range<Metres> = metres!(-1100)..metres!(2600);
/// Drivers who have found no gap wait this far before the cones, so as to clear them on moving off.
const CONE_CLEARANCE: Metres = metres!(25);
/// The road that a lorry needs to change lane in, however slowly.
const MERGING_LENGTH: Metres = metres!(75);
/// Drivers pass a collision this slowly.
const PASSING_SPEED: MetresPerSecond = mps!(6);
/// The police hold each lane in turn for this long, and each time a wave runs down the queue.
const HOLD_TICKS: u32 = 11 * TICKS_PER_SECOND;

/// A piece of road on which everyone brakes for a few seconds, for no reason that those behind
/// will ever learn. The wave that runs back from it is the drivers' own doing.
#[derive(Clone, Copy, Debug)]
pub struct Slowdown {
    /// Its near end.
    pub from: Metres,
    pub speed: MetresPerSecond,
}

/// Distances are ahead of the viewer.
#[derive(Debug)]
pub struct Restrictions {
    /// Those with a speed limit, slip roads or only two lanes.
    stretches: heapless::Vec<Stretch, 3>,
    /// The collision at the head of a jam.
    pub bottleneck: Option<Metres>,
    /// The lane that is being held there.
    held_lane: u8,
    pub slowdown: Option<Slowdown>,
    /// The share of their usual speed that the weather leaves drivers.
    speed_factor: Fraction,
    /// How thick the fog or snow is.
    murk: Fraction,
}

impl Restrictions {
    pub const NONE: Self = Self {
        stretches: heapless::Vec::new(),
        bottleneck: None,
        held_lane: 0,
        slowdown: None,
        speed_factor: Fraction::ZERO,
        murk: Fraction::ZERO,
    };

    pub fn renew(&mut self, route: Route, odometer: Odometer, climate: &Climate, jam: Jam, now: Time) {
        self.stretches.clear();
        for stretch in route.stretches(odometer, WINDOW) {
            if stretch.limit_mph.is_some() || !has_hard_shoulder(stretch.place) {
                _ = self.stretches.push(stretch);
            }
        }
        // The queue is let go as soon as it cannot be seen.
        self.bottleneck = jam.spot.map(|spot| spot.metres_past(odometer)).filter(|&y| y > -LEAST_HINDSIGHT);
        self.held_lane = 1 + (now.ticks() as u32 / HOLD_TICKS % 3) as u8;
        self.speed_factor = climate.speed_factor();
        self.murk = climate.fog.max(climate.snow / 2);
    }

    /// Keeps up with a viewer who has gone `stride`.
    pub fn pass(&mut self, stride: Metres) {
        for stretch in &mut self.stretches {
            stretch.start -= stride;
            stretch.end -= stride;
        }
        self.bottleneck = self.bottleneck.map(|y| y - stride);
        if let Some(slowdown) = &mut self.slowdown {
            slowdown.from -= stride;
        }
    }

    /// What holds at `y` on one carriageway.
    #[inline]
    pub fn at(&self, way: Way, y: Metres) -> Rules<'_> {
        let mut rules = Rules { restrictions: self, way, stretch: None, closure: None, slip_roads: None };
        if let Some(stretch) = self.stretches.iter().find(|stretch| stretch.span().contains(&y)) {
            rules.stretch = Some(stretch);
            if way == Way::Ours {
                rules.closure = stretch.closure().or_else(|| stretch.lane_drop());
                rules.slip_roads = stretch.slip_roads();
            } else {
                rules.closure = stretch.lane_drop().map(|it| Closure { start: -it.end, end: -it.start, ..it });
            }
        }
        rules
    }

    pub fn entries(&self) -> impl Iterator<Item = SlipRoad> {
        self.stretches.iter().filter_map(Stretch::slip_roads).map(|[_, entry]| entry)
    }

    /// Whether a new vehicle may be put here: with time to leave a closing lane, or on a true hard shoulder.
    pub fn has_room_for(&self, vehicle: &Vehicle) -> bool {
        let rules = self.at(vehicle.way(), vehicle.y);
        if vehicle.lane == SHOULDER {
            return rules.stretch.is_none_or(|stretch| has_hard_shoulder(stretch.place));
        }
        !rules.is_closed(vehicle.lane, vehicle.y, metres!(220))
            && !rules.is_closed(vehicle.target, vehicle.y, metres!(220))
    }
}

/// The restrictions at one point of one carriageway.
pub struct Rules<'a> {
    restrictions: &'a Restrictions,
    way: Way,
    stretch: Option<&'a Stretch>,
    /// It is measured the way that this carriageway goes.
    closure: Option<Closure>,
    /// The exit, and then the entry.
    slip_roads: Option<[SlipRoad; 2]>,
}

impl Rules<'_> {
    /// Those who would speed on the open road keep a third of their excess under a limit.
    pub fn wanted_speed(&self, me: &Vehicle) -> MetresPerSecond {
        let usual = i32::from(me.driver.wanted_mph);
        let limit = if me.lane == SHOULDER { Some(56) } else { self.stretch.and_then(|stretch| stretch.limit_mph) };
        let lawful = mph!(1) * limit.map_or(usual, |limit| usual.min(i32::from(limit) + (usual - 70) / 3));
        if self.is_sheltered() {
            lawful
        } else {
            lawful.min(mph!(1).roughly_times(self.restrictions.speed_factor * usual))
        }
    }

    /// Whether three lanes are having to fit into two, so that drivers put up with shorter gaps.
    pub fn is_narrow(&self) -> bool {
        self.closure.is_some()
    }

    /// The lane for those who would be in `lane`, had the road all three at `y`.
    pub fn lane_for(&self, lane: u8, y: Metres) -> u8 {
        if self.is_closed(lane, y, Metres::ZERO) { 2 } else { lane }
    }

    /// Each driver has their own idea of when it is thick enough, and one in eight never thinks so.
    pub fn wants_fog_lamps(&self, me: &Vehicle) -> bool {
        let habit = i32::from(me.body.wiring >> 5);
        habit < 7 && self.restrictions.murk > fx!(0.25) + fx!(0.04) * habit && !self.is_sheltered()
    }

    /// The most that `me` can accelerate, for the end of its lane and for any hold-up.
    pub fn most_acceleration(&self, me: &Vehicle) -> MetresPerSecond2 {
        let mut most = MetresPerSecond2::MAX;
        if let Some(to_go) = self.to_waiting_line(me).filter(|_| me.manoeuvre != Manoeuvre::Move) {
            most = Stopping::MOTORWAY.within(me.speed, to_go - me.half_length());
        }
        if self.way == Way::Oncoming {
            return most;
        }
        if let Some(spot) = self.restrictions.bottleneck.filter(|&spot| (spot - metres!(500)..spot).contains(&me.y)) {
            let to_go = spot - me.y;
            let held =
                me.lane == self.restrictions.held_lane && me.speed * me.speed < mps2!(6) * to_go.min(metres!(400));
            let run_on = if held { Metres::ZERO } else { PASSING_SPEED * PASSING_SPEED / mps2!(4) };
            most = most.min(Stopping::MOTORWAY.within(me.speed, to_go + run_on).max(mps2!(-3)));
        }
        if let Some(Slowdown { from, speed }) = self.restrictions.slowdown
            && (from..from + metres!(110)).contains(&me.y)
            && me.speed > speed
        {
            most = most.min(mps2!(-2));
        }
        most
    }

    /// The lane that `me` must move to because its own is ending. Some leave it later than others.
    pub fn merge_into(&self, me: &Vehicle) -> Option<u8> {
        let to_go = self.to_waiting_line(me)?;
        match me.lane {
            SHOULDER => (to_go < metres!(270)).then_some(1),
            _ => (to_go < Closure::WARNING - metres!(50) * (me.id % 4) as i32).then_some(2),
        }
    }

    /// Whether `me` is coming up to an exit that it means to take.
    pub fn is_leaving(&self, me: &Vehicle) -> bool {
        let Some(([exit, _], stretch)) = self.slip_roads.zip(self.stretch) else { return false };
        let near = (exit.mouth - metres!(120)..exit.nose - MERGING_LENGTH).contains(&me.y);
        near && me.lane == 1 && me.is_ordinary() && stretch.choice(me.id) % 5 < 2
    }

    /// Whether the road lets `me` start moving into `lane`.
    pub fn may_enter(&self, me: &Vehicle, lane: u8) -> bool {
        match (me.lane, lane, self.slip_roads) {
            (_, SHOULDER, Some([exit, _])) => me.y >= exit.mouth && self.is_leaving(me),
            (SHOULDER, _, Some([_, entry])) => me.y >= entry.nose,
            _ => lane != SHOULDER && !self.is_closed(lane, me.y, Closure::WARNING),
        }
    }

    /// How far lane 0 is to the left of the hard shoulder at `y`.
    pub fn slip_offset(&self, y: Metres) -> Metres {
        self.slip_roads.map_or(Metres::ZERO, |[exit, entry]| exit.offset(y).min(entry.offset(y)))
    }

    /// Whether `me` has driven off the end of an exit.
    pub fn has_left(&self, me: &Vehicle) -> bool {
        me.lane == SHOULDER
            && self.slip_roads.is_none_or(|[exit, entry]| (exit.tail..entry.tail - metres!(20)).contains(&me.y))
    }

    /// Whether `y` is among the cones of `lane`, or within `warning` of them.
    pub fn is_closed(&self, lane: u8, y: Metres, warning: Metres) -> bool {
        let y = self.way.turn(y);
        self.closure.is_some_and(|it| it.lane == lane && (it.start - warning..it.end + metres!(30)).contains(&y))
    }

    /// How far it is to where `me` must stop if it has not left its lane by then.
    fn to_waiting_line(&self, me: &Vehicle) -> Option<Metres> {
        let y = self.way.turn(me.y);
        match (self.closure, self.slip_roads) {
            (Some(closure), _) if closure.lane == me.lane && y < closure.end => {
                Some(closure.start - CONE_CLEARANCE - y)
            }
            (_, Some([exit, entry])) if me.lane == SHOULDER && y > exit.tail => Some(entry.mouth - MERGING_LENGTH - y),
            _ => None,
        }
    }

    fn is_sheltered(&self) -> bool {
        self.stretch.is_some_and(|stretch| stretch.place == Place::Tunnel)
    }
}
