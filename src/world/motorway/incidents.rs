//! Vehicles that are put on the road to be seen. Each is set up out of sight, in time to be met.

use super::driver::{Driver, Temper};
use super::fleet::Fleet;
use super::mobil::Slot;
use super::restrictions::Restrictions;
use super::supply::Supply;
use super::vehicle::{Manoeuvre, SHOULDER, Vehicle, Way};
use crate::math::Odometer;
use crate::math::units::{Metres, MetresPerSecond};
use crate::memory::Memory;
use crate::world::lamps::Switches;
use crate::world::vehicle::{Body, Kind, Special};

/// A chase that has dropped this far back from where it began will not catch up.
const LEFT_BEHIND: Metres = metres!(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    /// In lane 1, with its escort behind.
    WideLoad,
    /// A car on the hard shoulder, and the truck that has come for it.
    Breakdown,
    /// Two police cars after a third car, in lane 3.
    PoliceChase,
    /// A car that has crashed, with the police and a truck, on the hard shoulder.
    Collision,
    /// A car on the hard shoulder, still waiting for help.
    Stranded,
    /// One police car on a call.
    Patrol,
    Gritter,
}

/// An incident, and where on the road the viewer should have the best view of it.
#[derive(Clone, Copy, Debug)]
pub struct Booking {
    pub incident: Incident,
    pub spot: Odometer,
}

#[derive(Clone, Copy)]
enum BodyChoice {
    Any(Kind),
    Only(Special),
}

/// One vehicle of an incident: what it is, what it has switched on, and how far ahead of the main one.
type Member = (BodyChoice, Switches, Metres);

/// How an incident is laid out.
struct Formation {
    lane: u8,
    temper: Temper,
    /// How far ahead of the viewer the main vehicle is at the best view.
    best_view: Metres,
    /// Whichever would be seen first comes first.
    members: &'static [Member],
}

impl Incident {
    const fn formation(self) -> Formation {
        const CAR: Member = (BodyChoice::Any(Kind::Car), Switches::HAZARDS, metres!(0));
        const TRUCK: Member = (BodyChoice::Any(Kind::Recovery), Switches::BEACONS, metres!(12));
        const fn police(ahead: Metres) -> Member {
            (BodyChoice::Any(Kind::Police), Switches::LIGHT_BAR, ahead)
        }
        const fn special(special: Special, ahead: Metres) -> Member {
            (BodyChoice::Only(special), Switches::BEACONS, ahead)
        }
        const FUGITIVE: Member = (BodyChoice::Any(Kind::Car), Switches::NONE, metres!(0));
        let (lane, temper, best_view, members): (u8, Temper, Metres, &[Member]) = match self {
            Self::WideLoad => (
                1,
                Temper::Convoy,
                metres!(50),
                &const { [special(Special::Escort, metres!(-32)), special(Special::WideLoad, metres!(0))] },
            ),
            Self::Gritter => (1, Temper::Convoy, metres!(25), &const { [special(Special::Gritter, metres!(0))] }),
            Self::Breakdown => (SHOULDER, Temper::Steady, metres!(45), &[CAR, TRUCK]),
            Self::Collision => (SHOULDER, Temper::Steady, metres!(0), &const { [police(metres!(-12)), CAR, TRUCK] }),
            Self::Stranded => (SHOULDER, Temper::Steady, metres!(45), &[CAR]),
            Self::PoliceChase => {
                (3, Temper::Pursuit, metres!(80), &const { [FUGITIVE, police(metres!(-32)), police(metres!(-64))] })
            }
            Self::Patrol => (3, Temper::Pursuit, metres!(20), &const { [police(metres!(0))] }),
        };
        Formation { lane, temper, best_view, members }
    }
}

/// Sets incidents up.
pub struct Stager<'a, M: Memory> {
    pub fleet: &'a mut Fleet<M>,
    pub supply: &'a mut Supply,
    pub restrictions: &'a mut Restrictions,
    /// Whether no picture has been shown yet, so that anything may be moved.
    pub unseen: bool,
}

impl<M: Memory> Stager<'_, M> {
    /// Sets up an incident that is to be met `ahead`, if it is time. Returns whether it is done with.
    pub fn keep(&mut self, incident: Incident, ahead: Metres, viewer_speed: MetresPerSecond) -> bool {
        let formation = incident.formation();
        // How much of the way there the viewer gains on it.
        let gain = match formation.temper {
            Temper::Pursuit => fx!(-0.4),
            Temper::Convoy => (fx!(1) - mph!(38) / viewer_speed).clamp(fx!(0.25), fx!(0.45)),
            _ => fx!(1),
        };
        let y = formation.best_view + ahead * gain;
        let edge = self.edge(incident, Way::Ours);
        let due = if formation.temper == Temper::Pursuit { y >= edge } else { y <= edge };
        let is_too_late = ahead < if self.unseen { metres!(-500) } else { metres!(-3000) };
        if formation.lane == SHOULDER {
            return is_too_late || due && self.set_up(incident, Way::Ours, if self.unseen { y } else { edge });
        }
        // What drives may be lost on the way, or left behind in a queue. It is then set up again.
        match self.find(incident) {
            Some(at) if (at > Metres::ZERO) == (formation.temper == Temper::Pursuit) => return true,
            Some(at) if formation.temper == Temper::Pursuit && at < edge - LEFT_BEHIND => self.call_off_the_chase(),
            None if due && !is_too_late => _ = self.set_up(incident, Way::Ours, if self.unseen { y } else { edge }),
            _ => {}
        }
        is_too_late
    }

    /// How far ahead the main vehicle of a wide load or a chase is.
    fn find(&self, incident: Incident) -> Option<Metres> {
        let is_main = |vehicle: &&Vehicle| match incident {
            Incident::WideLoad => vehicle.body.special() == Some(Special::WideLoad),
            _ => vehicle.driver.temper == Temper::Pursuit && vehicle.body.kind == Kind::Car,
        };
        self.fleet.going(Way::Ours).iter().find(is_main).map(|vehicle| vehicle.y)
    }

    fn call_off_the_chase(&mut self) {
        let extent = self.fleet.extent;
        let is_chasing = |vehicle: &Vehicle| vehicle.driver.temper == Temper::Pursuit && extent.hides(vehicle.y);
        while let Some(index) = self.fleet.going(Way::Ours).iter().position(is_chasing) {
            self.fleet.remove(Way::Ours, index);
        }
    }

    /// Sets up an incident just out of sight. Returns whether there was room.
    pub fn bring_on(&mut self, incident: Incident, way: Way) -> bool {
        self.set_up(incident, way, self.edge(incident, way))
    }

    /// Where the main vehicle is when the incident is about to come into sight.
    fn edge(&self, incident: Incident, way: Way) -> Metres {
        let (formation, extent) = (incident.formation(), self.fleet.extent);
        if formation.temper == Temper::Pursuit && way == Way::Ours {
            return -extent.hindsight();
        }
        (extent.horizon() - formation.members[0].2).min(extent.span(way).end - metres!(1))
    }

    fn set_up(&mut self, incident: Incident, way: Way, y: Metres) -> bool {
        let (formation, extent) = (incident.formation(), self.fleet.extent);
        let mut begun = false;
        for &(choice, switches, ahead) in formation.members {
            // A small pool has no room out of sight for them all.
            if !extent.span(way).contains(&(y + ahead)) || !self.unseen && !extent.hides(y + ahead) {
                continue;
            }
            let body = match choice {
                BodyChoice::Any(kind) => Body::random(kind, &mut self.supply.dice),
                BodyChoice::Only(special) => special.body(),
            };
            let driver = Driver::random(formation.temper, &mut self.supply.dice);
            let mut vehicle = Vehicle::new(body, driver, (way, formation.lane), y + ahead, MetresPerSecond::ZERO);
            vehicle.switches = switches;
            begun |= self.force_in(vehicle);
            if !begun {
                break;
            }
        }
        begun
    }

    /// Adds `vehicle`, and takes away ordinary traffic that is in its way, if that can be done unseen.
    fn force_in(&mut self, mut vehicle: Vehicle) -> bool {
        let way = vehicle.way();
        while self.restrictions.has_room_for(&vehicle) {
            let ring = self.fleet.ring(way);
            let slot = Slot::at(ring, vehicle.y, vehicle.lane, u32::MAX);
            if vehicle.lane == SHOULDER {
                vehicle.manoeuvre = Manoeuvre::Parked;
            } else {
                vehicle.speed = self.restrictions.at(way, vehicle.y).wanted_speed(&vehicle).min(slot.pace());
            }
            let Some(other) = slot.objector(&vehicle, mps2!(3.5)) else {
                return self.fleet.squeeze_in(self.supply.register(vehicle));
            };
            if !other.is_ordinary() || !self.unseen && !self.fleet.extent.hides(other.y) {
                break;
            }
            let Some(index) = ring.vehicles.iter().position(|it| it.id == other.id) else { break };
            self.fleet.remove(way, index);
        }
        false
    }
}
