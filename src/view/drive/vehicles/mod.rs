//! Vehicles in the right order, each in as much detail as its distance deserves.

mod body;
mod lamps;
pub(crate) mod models;
mod projection;
#[cfg(test)]
mod tests;
mod tones;
mod turned;

use heapless::Vec;

use self::models::Model;
pub use self::turned::Stance;
use super::camera::{NEAREST, Plane};
use super::{Drive, NEAR};
use crate::math::units::{Metre, Metres, MetresPerSecond, PixelsPerMetre};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::options::Side;
use crate::scenery::lamp::Lamp;
use crate::view::lamp::SPECK_SCALE;
use crate::view::solids::Gaze;
use crate::world::lamps::{LampState, Lamps, Switches};
use crate::world::motorway::Vehicle;
use crate::world::route::SlipRoad;
use crate::world::section::lane_centre;
use crate::world::vehicle::{Body, Special};

/// No more vehicles than this fit in the near part of one carriageway.
const MOST_NEAR: usize = 64;
/// How far a vehicle's beam lights the road, and so how far behind the eye it can matter.
const BEAM_REACH: Metres = metres!(17);
/// A vehicle that is further out than this has left the carriageway.
const OFF_THE_ROAD: Metres = metres!(-18);

/// A vehicle at the moment of the picture.
pub struct Placed {
    id: u32,
    pub body: Body,
    pub lamps: Lamps,
    pub centre: Vec2<Metre>,
    /// Whether its front is towards the camera.
    pub oncoming: bool,
    /// How fast it is coming nearer.
    pub closing: MetresPerSecond,
}

impl Placed {
    /// The depth of the part that is `along` from the rear bumper.
    pub fn depth_of(&self, along: Metres) -> Metres {
        let ahead = along - self.body.size().length / 2;
        if self.oncoming { self.centre.y - ahead } else { self.centre.y + ahead }
    }

    pub fn near_end(&self) -> Metres {
        self.centre.y - self.body.size().length / 2
    }

    /// Across the road, of a place to the driver's right.
    fn beside(&self, right: Metres) -> Metres {
        if self.centre.x > Metres::ZERO { self.centre.x - right } else { self.centre.x + right }
    }
}

/// The vehicles that are still to be drawn, and how much of them can be made out.
pub struct Undrawn<'a> {
    /// Each in the order that it has along the road.
    ours: &'a [Vehicle],
    oncoming: &'a [Vehicle],
    /// Ours again, for those that are near but out on a slip road, where scenery may stand in front of them.
    slipping: &'a [Vehicle],
    /// None that is due to be drawn among the scenery is further than this.
    deepest: Metres,
    limits: Limits,
}

/// How much of a vehicle can be made out.
#[derive(Clone, Copy)]
struct Limits {
    /// What a body's scale is multiplied by to choose its parts. At night, little of a far one can be seen.
    factor: Fixed,
    /// Below this scale, a car is only its lamps.
    speck_scale: PixelsPerMetre,
    /// From where that is so of a car, and of a lorry.
    speck_depths: [Metres; 2],
    /// Vehicles come and go beyond this, so they have faded away by then.
    range: Metres,
    /// Where they start to.
    fades_from: Metres,
}

impl<'a> Drive<'a, '_> {
    fn limits(&self) -> Limits {
        let night = ramp(self.moment.climate.darkness, fx!(0.4), fx!(0.9));
        let speck_scale = SPECK_SCALE + pixels_per_metre!(0.8) * night;
        let range = if self.mount.gaze == Gaze::Behind { self.journey.hindsight } else { self.journey.sight }
            - self.mount.ahead;
        Limits {
            factor: (Fixed::ONE - night * fx!(0.3)) * (fx!(0.25) + self.moment.detail * fx!(0.75))
                / self.optics.unit.number().clamp(fx!(0.7), fx!(1)),
            speck_scale,
            speck_depths: [speck_scale, SPECK_SCALE].map(|scale| self.camera.depth_at(scale)),
            range,
            fades_from: if self.mount.is_standing() { range - (range >> 3) } else { range >> 1 },
        }
    }

    pub(super) fn traffic(&self) -> Undrawn<'a> {
        let limits = self.limits();
        let range = limits.range;
        let sight = range
            .min(self.sight)
            .min(self.atmosphere.visibility.min(range) * 2 + self.enclosed(range) + self.mount.setback);
        let [ours, oncoming] = [self.journey.ours, self.journey.oncoming].map(|vehicles| self.within(vehicles, sight));
        let has_slip_roads = self.stretches.iter().take(2).any(|stretch| stretch.slip_roads().is_some());
        let slipping = if has_slip_roads { self.within(ours, NEAR) } else { &[] };
        Undrawn { ours, oncoming, slipping, deepest: Metres::MAX, limits }
    }

    /// For a picture in which no vehicle stays still for long enough to show.
    pub(super) fn no_traffic(&self) -> Undrawn<'a> {
        Undrawn { ours: &[], oncoming: &[], slipping: &[], deepest: Metres::MIN, limits: self.limits() }
    }

    /// Those that are no deeper than `depth`.
    #[inline(never)]
    fn within<'v>(&self, vehicles: &'v [Vehicle], depth: Metres) -> &'v [Vehicle] {
        let is_behind = self.mount.gaze == Gaze::Behind;
        let split = vehicles.partition_point(|vehicle| (self.centre(vehicle).y <= depth) != is_behind);
        if is_behind { &vehicles[split..] } else { &vehicles[..split] }
    }

    /// Takes the deepest of `vehicles` if it is beyond `depth`, or else says how deep it is.
    #[inline(always)]
    fn take_beyond<'v>(&self, vehicles: &mut &'v [Vehicle], depth: Metres) -> Result<&'v Vehicle, Metres> {
        let split = if self.mount.gaze == Gaze::Behind { vehicles.split_first() } else { vehicles.split_last() };
        let (deepest, rest) = split.ok_or(Metres::MIN)?;
        let own = self.centre(deepest).y;
        if own <= depth {
            return Err(own);
        }
        *vehicles = rest;
        Ok(deepest)
    }

    /// Draws the vehicles that are further than `depth`, but for the near ones on our side.
    #[inline(always)]
    pub(super) fn traffic_beyond(&mut self, depth: Metres, traffic: &mut Undrawn<'_>) {
        if traffic.deepest > depth {
            self.deepest_traffic(depth, traffic);
        }
    }

    #[inline(never)]
    fn deepest_traffic(&mut self, depth: Metres, traffic: &mut Undrawn<'_>) {
        let Undrawn { ours, oncoming, slipping, deepest, limits } = traffic;
        *deepest = Metres::MIN;
        for (vehicles, nearest, is_slipping) in
            [(oncoming, Metres::MIN, false), (ours, NEAR, false), (slipping, Metres::MIN, true)]
        {
            let next = loop {
                match self.take_beyond(vehicles, depth.max(nearest)) {
                    Ok(vehicle) if is_slipping && self.centre(vehicle).x >= OFF_THE_ROAD => {}
                    Ok(vehicle) => self.vehicle(vehicle, limits),
                    Err(next) => break next,
                }
            };
            if next > nearest {
                *deepest = next.max(*deepest);
            }
        }
    }

    /// Of two vehicles side by side, the one further across the road goes first, whichever is ahead.
    #[inline(never)]
    pub(super) fn remaining_traffic(&mut self, mut traffic: Undrawn<'_>) {
        self.traffic_beyond(Metres::ZERO, &mut traffic);
        let mut order = Vec::<&Vehicle, MOST_NEAR>::new();
        while let Ok(vehicle) = self.take_beyond(&mut traffic.ours, -BEAM_REACH - metres!(9)) {
            let centre = self.centre(vehicle);
            if centre.x < OFF_THE_ROAD && centre.y > Metres::ZERO || vehicle.is_viewer() && !self.mount.is_standing() {
                continue;
            }
            let hides_it = |other: &&Vehicle| {
                let theirs = self.centre(other);
                theirs.y - centre.y < (other.body.size().length + vehicle.body.size().length) / 2
                    && theirs.x.dist(self.camera.eye_x) < centre.x.dist(self.camera.eye_x)
            };
            _ = order.insert(order.iter().position(hides_it).unwrap_or(order.len()), vehicle);
        }
        order.iter().for_each(|vehicle| self.vehicle(vehicle, &traffic.limits));
    }

    /// The lorry that guards a closed lane, with its back at `depth`. Its board, from 1.7 to 4.6 m up, is blank.
    pub(super) fn parked_lorry(&mut self, x: Metres, depth: Metres, opacity: Fraction) {
        let body = Special::Gritter.body();
        let lamps = Lamps { tail: self.lamp_level(depth), ..Lamps::default() };
        let centre = Vec2::new(x, depth + body.size().length / 2);
        let placed = Placed { id: 0, body, lamps, centre, oncoming: false, closing: self.speed };
        self.body(&placed, &models::ARROW_LORRY, &self.camera.plane(depth), opacity, &self.limits());
    }

    /// Across the road, and along it from the camera, the way that the camera faces.
    pub(super) fn centre(&self, vehicle: &Vehicle) -> Vec2<Metre> {
        let centre = vehicle.centre(self.moment.lag, self.journey.viewer.speed());
        Vec2::new(centre.x, if self.mount.gaze == Gaze::Behind { -centre.y } else { centre.y - self.mount.ahead })
    }

    fn placed(&self, vehicle: &Vehicle, centre: Vec2<Metre>, oncoming: bool) -> Placed {
        let closing = if oncoming { self.speed + vehicle.speed() } else { self.speed - vehicle.speed() };
        let state = LampState { level: self.lamp_level(centre.y), ..self.lamps };
        let (id, body) = (vehicle.id(), vehicle.body);
        Placed { id, body, lamps: Lamps::of(body, vehicle.switches, &state), centre, oncoming, closing }
    }

    /// Most vehicles are so far off that they are specks, red or white.
    #[inline(never)]
    fn vehicle(&mut self, vehicle: &Vehicle, limits: &Limits) {
        let (body, switches) = (vehicle.body, vehicle.switches);
        let size = body.size();
        let centre = self.centre(vehicle);
        let is_across = centre.x > Metres::ZERO;
        let oncoming = is_across != (self.mount.gaze == Gaze::Behind);
        let depth = centre.y - size.length / 2;
        if depth + size.length < self.camera.nearest - NEAREST - BEAM_REACH
            || is_across && self.is_behind_tunnel_wall(centre.y)
        {
            return;
        }
        let plane = self.camera.plane(depth);
        self.clip_to(&plane);
        // It fades far ahead, and among the trees at the end of a slip road.
        let mut level = Fraction::ONE;
        if depth > limits.fades_from || centre.x < metres!(-20) {
            let out = lane_centre(0) - centre.x;
            level = ramp(depth, limits.range, limits.fades_from).min(ramp(
                out,
                SlipRoad::REACH - metres!(1),
                SlipRoad::REACH - metres!(6),
            ));
        }
        let conspicuous = size.markers || switches.indicator().is_some();
        let flashing = switches.has(Switches::LIGHT_BAR) || switches.has(Switches::HAZARDS);
        if depth <= limits.speck_depths[usize::from(conspicuous)] || flashing {
            return self.near_vehicle(&self.placed(vehicle, centre, oncoming), plane, level, limits);
        }
        let (lamp, height, burning) = match (oncoming, switches.has(Switches::BRAKE)) {
            (true, _) => (Lamp::head(body.bulb()), size.headlamp_height, self.lamp_level(depth)),
            (false, true) => (Lamp::BRAKE, size.tail_lamp_height, Fraction::ONE),
            (false, false) => (Lamp::TAIL, size.tail_lamp_height, self.lamp_level(depth)),
        };
        let (aside, spread) = match body.dead_headlamp().filter(|_| oncoming) {
            Some(Side::Left) => (-size.lamp_spread, Metres::ZERO),
            Some(Side::Right) => (size.lamp_spread, Metres::ZERO),
            None => (Metres::ZERO, size.lamp_spread),
        };
        self.unclip_crest();
        self.speck(&plane, &lamp, Vec2::new(centre.x + aside, height), spread, level.roughly_times(burning));
    }

    /// `plane` is that of its nearer end.
    #[inline(never)]
    fn near_vehicle(&mut self, placed: &Placed, plane: Plane, opacity: Fraction, limits: &Limits) {
        let size = placed.body.size();
        if plane.shows(size.height) == Fraction::ZERO || opacity == Fraction::ZERO {
            return;
        }
        let mut lamps = self.lamp_plane(plane, placed.closing);
        lamps.clarity *= opacity;
        #[cfg(feature = "detail")]
        self.sketch.stand_on(None);
        self.light_on_the_road(placed);
        #[cfg(feature = "detail")]
        self.stand_on_a_plot(
            crate::scenery::about(placed.centre.x, size.width / 2),
            [plane.depth, placed.near_end() + size.length],
        );
        if placed.near_end() + size.length > self.camera.nearest {
            self.body(placed, Model::of(placed.body), &plane, opacity, limits);
        }
        self.unclip_crest();
        self.vehicle_lamps(placed, &lamps);
        self.wake(placed);
    }
}
