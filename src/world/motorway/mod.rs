//! Motorway traffic, in straight road coordinates that travel with the viewer.
//!
//! Each carriageway is a [`ring`]. Four times a second each [`driver`] chooses an acceleration by
//! [`idm`](super::vehicle::idm) and a lane by [`mobil`], within the [`restrictions`] of the place
//! and the weather. Out of sight, [`supply`] recycles vehicles and meets the [`demand`], while
//! [`events`] and [`incidents`] add something to watch.

mod demand;
mod driver;
mod driving;
mod events;
mod extent;
mod fleet;
mod incidents;
mod mobil;
mod restrictions;
mod ring;
mod scatter;
mod supply;
#[cfg(test)]
mod tests;
mod vehicle;

pub use self::demand::traffic_name;
use self::demand::{Demand, Jam};
use self::driving::Conditions;
use self::events::Events;
use self::extent::Extent;
pub use self::extent::MOST_HINDSIGHT;
use self::fleet::Fleet;
use self::incidents::{Booking, Incident, Stager};
use self::restrictions::Restrictions;
use self::supply::Supply;
pub use self::vehicle::Vehicle;
use self::vehicle::{SHOULDER, Way};
use super::climate::Climate;
use super::gantries::{Gantries, Gantry};
use super::route::Route;
use super::route::sights::{Planned, SightKind};
use super::sample::Sample;
use crate::math::units::{Metres, MetresPerSecond, TICK};
use crate::math::{Odometer, TICKS_PER_SECOND, Time, lerp};
use crate::memory::{Memory, Pool};
use crate::options::Options;

const USUAL_VEHICLES: usize = 400;
/// Ticks run before the first frame, in which drivers find their gaps and some start to change lane.
const SETTLING_TICKS: u64 = 96;
/// Traffic that is slower than this is a queue.
const CRAWL: MetresPerSecond = mps!(9);
const WAYS: [Way; 2] = [Way::Ours, Way::Oncoming];

/// Both carriageways.
pub struct Motorway<M: Memory> {
    fleet: Fleet<M>,
    /// The viewer's index among ours.
    viewer: usize,
    /// See [`Self::sways`].
    sways: [MetresPerSecond; 2],
    travelled: Odometer,
    demand: Demand,
    jam: Jam,
    restrictions: Restrictions,
    planned_sight: Option<Planned>,
    gantries: Gantries,
    /// The back of the nearest queue.
    queue: Option<Odometer>,
    /// The next rare sight, and the cause of the next jam.
    bookings: [Option<Booking>; 2],
    /// The parts that draw random numbers. `None` until the journey starts.
    chance: Option<(Supply, Events)>,
}

impl<M: Memory> Motorway<M> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            fleet: Fleet::empty(),
            viewer: 0,
            sways: [MetresPerSecond::ZERO; 2],
            travelled: Odometer::ZERO,
            demand: Demand::NONE,
            jam: Jam::NONE,
            restrictions: Restrictions::NONE,
            queue: None,
            bookings: [None; 2],
            planned_sight: None,
            gantries: Gantries::NONE,
            chance: None,
        }
    }

    /// Fills the road with fresh traffic, as it is at `now`.
    pub fn start(&mut self, options: &Options, now: Time) {
        let wanted = options.vehicles.map_or(USUAL_VEHICLES, |vehicles| vehicles as usize);
        self.fleet.clear(Extent::holding(wanted.min(M::Vehicles::<Vehicle>::CAPACITY)));
        self.travelled = Route::nominal_odometer(now);
        self.jam = Jam::next(options, self.travelled, now);
        let climate = self.look_ahead(now, options);

        // The viewer sets off from a little way back, so as to be here when the traffic has settled.
        let mut supply = Supply::new(options.seed.wrapping_add((now.ticks() as u32).wrapping_mul(0x9e37_79b9)));
        let run_up = scatter::viewer_speed(&self.restrictions, self.demand) * (TICK * SETTLING_TICKS as i32);
        self.restrictions.pass(-run_up);
        for way in WAYS {
            scatter::fill(&mut self.fleet, &mut supply, &self.restrictions, way, self.demand);
        }
        self.find_viewer();
        let events = Events::new(&mut supply.dice);
        self.chance = Some((supply, events));
        for tick in 0..SETTLING_TICKS {
            self.drive(Time::from_ticks(now.ticks() + tick));
        }
        self.travelled = Route::nominal_odometer(now);
        self.look_ahead(now, options);
        if let Some((supply, _)) = &mut self.chance {
            scatter::fill_entries(&mut self.fleet, supply, &self.restrictions, self.demand);
        }

        self.sways = [self.viewer().sideways_speed(); 2];
        self.gantries.start(options, self.travelled, now, self.viewer().speed);
        self.planned_sight = Some(Planned::new(options, self.travelled, now));
        self.book_sight();
        self.book_collision();
        self.keep_bookings(true);
        if let Some((supply, _)) = self.chance.as_mut().filter(|_| climate.snow > events::GRITTING_SNOW) {
            // Half of the journeys that start in snow have one close ahead.
            let ahead = supply.dice.between(metres!(100), metres!(1500));
            let mut stager =
                Stager { fleet: &mut self.fleet, supply, restrictions: &mut self.restrictions, unseen: true };
            if ahead < metres!(800) {
                stager.keep(Incident::Gritter, ahead, Vehicle::VIEWER.speed);
            }
            self.find_viewer();
        }
    }

    /// Steps the world on to `now`. A change of `options.traffic` spreads in from out of sight, but one of
    /// `options.place` needs a new start.
    pub fn tick(&mut self, now: Time, options: &Options) {
        self.sways = [lerp(self.sways[0], self.viewer().sideways_speed(), fx!(1.0 / 8.0)), self.sways[0]];
        self.drive(now);
        if let Some(sight) = &mut self.planned_sight {
            let spot = sight.spot;
            sight.tick(options, self.travelled, now);
            if sight.spot != spot {
                self.book_sight();
            }
        }
        // The occasional jobs take turns, so that no tick has two.
        match now.ticks() as u32 % TICKS_PER_SECOND {
            1 => self.every_second(now, options),
            3 => self.gantries.follow(Route::new(options), self.travelled),
            tick if tick % 8 == 0 => self.regulate(Way::Ours),
            tick if tick % 8 == 4 => self.regulate(Way::Oncoming),
            tick if tick % 8 == 2 => self.keep_bookings(false),
            _ => {}
        }
        self.find_viewer();
    }

    /// The rare sight that is coming, or has just been passed.
    pub fn planned_sight(&self) -> Option<&Planned> {
        self.planned_sight.as_ref()
    }

    /// The gantries that are in sight, in the order that they are met.
    pub fn gantries(&self) -> &[Gantry] {
        self.gantries.near()
    }

    /// The viewer's own car. With no room in the pool it cruises alone.
    pub fn viewer(&self) -> &Vehicle {
        self.ours().get(self.viewer).unwrap_or(&Vehicle::VIEWER)
    }

    /// The viewer's speed to its right as a head follows it, a quarter of a second late: now, and a tick ago.
    pub fn sways(&self) -> [MetresPerSecond; 2] {
        self.sways
    }

    /// Where the viewer's centre has got to.
    pub fn travelled(&self) -> Odometer {
        self.travelled
    }

    /// The viewer's carriageway, the viewer included, by increasing `y`.
    pub fn ours(&self) -> &[Vehicle] {
        self.fleet.going(Way::Ours)
    }

    /// The other carriageway, by increasing `y`.
    pub fn oncoming(&self) -> &[Vehicle] {
        self.fleet.going(Way::Oncoming)
    }

    /// Vehicles come and go only further ahead than this, beyond [`Self::hindsight`], or at the far end of a
    /// slip road. It is fixed for a journey.
    pub fn sight(&self) -> Metres {
        self.fleet.extent.sight
    }

    pub fn hindsight(&self) -> Metres {
        self.fleet.extent.hindsight()
    }

    /// How far it is to the back of the next queue, if there is one within 3 km. Zero while in it.
    pub fn queue_ahead(&self) -> Option<Metres> {
        self.queue.map(|back| back.metres_past(self.travelled).max(Metres::ZERO))
    }

    /// To the nearest heavy vehicle that is moving beside the viewer, whose wake can be felt.
    pub fn distance_to_a_lorry(&self) -> Option<Metres> {
        let near = self.ours().iter().skip(self.viewer.saturating_sub(3)).take(7);
        let passing = |vehicle: &&Vehicle| vehicle.speed > CRAWL && vehicle.body.size().markers;
        near.filter(passing).map(|vehicle| vehicle.y.abs()).min()
    }

    #[cfg(test)]
    pub fn each_switch(&mut self, visit: &mut dyn FnMut(&mut crate::world::lamps::Switches)) {
        for way in WAYS {
            self.fleet.going_mut(way).iter_mut().for_each(|vehicle| visit(&mut vehicle.switches));
        }
    }

    pub fn samples(&self, visit: &mut dyn FnMut(Sample)) {
        self.ours().iter().chain(self.oncoming()).for_each(|vehicle| visit(vehicle.sample(self.viewer())));
    }

    /// Drivers decide, everything moves, and what has left the ring comes back.
    fn drive(&mut self, now: Time) {
        let Some((supply, _)) = &mut self.chance else { return };
        let extent = self.fleet.extent;
        let conditions = |way: Way| Conditions { now, way, extent, restrictions: &self.restrictions };
        let gone = WAYS.map(|way| driving::decide(self.fleet.going_mut(way), &conditions(way)));

        let viewer_speed = self.fleet.going(Way::Ours).get(self.viewer).unwrap_or(&Vehicle::VIEWER).next_speed();
        self.travelled = self.travelled.plus(Vehicle::stride(viewer_speed));
        self.restrictions.pass(Vehicle::stride(viewer_speed));
        for (way, gone) in WAYS.into_iter().zip(gone) {
            if let Some(index) = gone {
                self.fleet.remove(way, index);
            }
            driving::advance(self.fleet.going_mut(way), way, viewer_speed);
            supply.recycle(&mut self.fleet, &self.restrictions, way);
        }
        self.find_viewer();
    }

    #[inline(never)]
    fn every_second(&mut self, now: Time, options: &Options) {
        if self.jam.is_behind(self.travelled) {
            self.jam = Jam::next(options, self.travelled, now);
            self.book_collision();
        }
        let climate = self.look_ahead(now, options);
        let Some((supply, events)) = self.chance.as_mut().filter(|_| !self.fleet.going(Way::Ours).is_empty()) else {
            return;
        };
        supply.feed_slip_roads(&mut self.fleet, &self.restrictions, self.demand);
        let mut stager = Stager { fleet: &mut self.fleet, supply, restrictions: &mut self.restrictions, unseen: false };
        events.pass_a_second(&mut stager, &climate, self.queue.is_some());
    }

    /// Updates the demand, the restrictions and the queue ahead, which change slowly.
    fn look_ahead(&mut self, now: Time, options: &Options) -> Climate {
        let climate = Climate::on_road(self.travelled, now, options);
        self.demand =
            Demand::at(options, self.travelled, now, self.jam).on_the_lanes_ahead(Route::new(options), self.travelled);
        self.restrictions.renew(Route::new(options), self.travelled, &climate, self.jam, now);
        let queueing = |vehicle: &&Vehicle| vehicle.speed < CRAWL && vehicle.lane != SHOULDER;
        let first = self.ours().iter().skip(self.viewer).find(queueing).map(|vehicle| vehicle.y);
        let back = first.or(self.restrictions.bottleneck).filter(|&y| (Metres::ZERO..metres!(3000)).contains(&y));
        self.queue = back.map(|y| self.travelled.plus(y));
        climate
    }

    fn regulate(&mut self, way: Way) {
        if let Some((supply, _)) = &mut self.chance {
            supply.regulate(&mut self.fleet, &self.restrictions, way, self.demand);
        }
    }

    fn book_sight(&mut self) {
        self.bookings[0] = self.planned_sight.and_then(|sight| {
            let incident = match sight.kind {
                SightKind::WideLoad => Incident::WideLoad,
                SightKind::Breakdown => Incident::Breakdown,
                SightKind::PoliceChase => Incident::PoliceChase,
                _ => return None,
            };
            Some(Booking { incident, spot: sight.spot })
        });
    }

    fn book_collision(&mut self) {
        self.bookings[1] = self.jam.spot.map(|spot| Booking { incident: Incident::Collision, spot });
    }

    /// Puts booked incidents on the road when they are due. Before the first frame (`unseen`), close by will do.
    fn keep_bookings(&mut self, unseen: bool) {
        let viewer_speed = self.viewer().speed;
        let Some((supply, _)) = &mut self.chance else { return };
        let mut stager = Stager { fleet: &mut self.fleet, supply, restrictions: &mut self.restrictions, unseen };
        for booking in &mut self.bookings {
            booking.take_if(|it| stager.keep(it.incident, it.spot.metres_past(self.travelled), viewer_speed));
        }
        self.find_viewer();
    }

    fn find_viewer(&mut self) {
        let level = self.ours().partition_point(|vehicle| vehicle.y < Metres::ZERO);
        self.viewer = level + self.ours()[level..].iter().position(Vehicle::is_viewer).unwrap_or(0);
    }
}
