//! The motorway from a camera that flies along above the viewer's car.
//!
//! The picture is built upwards: the ground, the [`road`], what lies on that, the vehicles, what stands, and last the
//! weather. Positions are the traffic's own: `x` from the central reservation and `y` ahead of the viewer.
//! [`Overhead::at`] bends them with the road.

mod flight;
mod road;
mod roadside;
#[cfg(test)]
mod tests;

use core::ops::Range;

use self::flight::Landscape;
use self::roadside::{Crossline, PictureEdge};
use super::above::aerial::{Aerial, Air};
use super::above::vehicles::PlacedVehicle;
use super::rig::Rig;
use super::{Journey, Moment, budget};
use crate::math::units::{InverseMetres, Metre, Metres};
use crate::math::{Fixed, Fraction, Turns, Vec2, lerp, ramp};
use crate::raster::{Colour, Sketch, Tint};
use crate::scenery::{Layer, Outlook};
use crate::world::motorway::Vehicle;
use crate::world::route::{Route, SlipRoad, Stretch};
use crate::world::section::lane_centre;
use crate::world::streets::physics::Motion;

/// The rain and the snow repeat in squares of this side.
const WEATHER_SPAN: Metres = metres!(128);
/// The road that is looked at, which is enough for the camera to climb in good time.
const LOOKED_AT: Range<Metres> = metres!(-450)..metres!(600);
/// Fields have no lamps of their own, so the night is brighter here than over a town.
const MOONLIGHT: Colour = Colour::hex(0x142030);
/// What white paint looks like in a tunnel, at any hour.
const TUNNEL_LIGHT: Colour = Colour::hex(0xc88c48);

struct Overhead<'a, 'b> {
    air: Aerial<'a, 'b>,
    /// How far the viewer is into a square of weather.
    origin: Metres,
    /// Of the road, to the right.
    curvature: InverseMetres,
    /// The ground that shows: along the road, and to either side of it.
    seen: Range<Metres>,
    edges: [PictureEdge; 2],
    /// Of the camera.
    height: Metres,
    /// What white paint looks like on a wall that faces left, on one that faces right, and on one that faces back.
    walls: [Colour; 3],
    /// For the row that is being drawn: what its heights are multiplied by so that it stays under the camera, the
    /// height of its ground, whether it stands on that, and the colour of the lanterns by it.
    squash: Fraction,
    base: Metres,
    is_standing: bool,
    lantern: Option<Tint>,
    lines: [Crossline; 4],
    oldest_line: usize,
}

#[inline(never)]
pub fn draw(sketch: &mut Sketch<'_>, journey: Journey<'_>, rig: &Rig, moment: &Moment<'_>) {
    let (route, odometer) = (Route::new(moment.options), journey.odometer(moment.lag));
    let mut stretches = heapless::Vec::<Stretch, 4>::new();
    route.stretches(odometer, LOOKED_AT).for_each(|stretch| _ = stretches.push(stretch));
    let landscape = Landscape::of(&stretches);

    let screen = sketch.screen();
    let origin = odometer.last_marker(WEATHER_SPAN).1;
    let car = Vec2::new(rig.place(moment.lag).x, origin) + rig.shake(moment.time);
    let framing = flight::framing(car, journey.viewer.speed(), landscape.altitude, screen);
    let moment = &Moment { climate: moment.climate.sheltered(landscape.shelter), ..*moment };
    let moment = &moment.budgeted(screen, || budget::motorway(&journey, &stretches, moment.lag));
    let mut air = Aerial::new(sketch, &framing, &Air { glow: landscape.glow, haziness: Fraction::ZERO }, moment);
    air.lighting.level = air.lighting.level + MOONLIGHT.times(ramp(moment.climate.darkness, fx!(0.6), fx!(1)));

    let course = route.course(odometer);
    let curvature = (course.bearing(metres!(64)) - course.bearing(Metres::ZERO)) / metres!(64);
    let [low, high] = air.camera.bounds(metres!(1));
    let walls =
        [(-1, 0), (1, 0), (0, -1)].map(|(x, y)| air.lighting.on_wall(Vec2::new(Fixed::ONE * x, Fixed::ONE * y)));
    let conditions = &moment.conditions(Outlook::Plan, &journey, journey.odometer(moment.lag), air.lamps);
    let mut view = Overhead {
        height: framing.distance * air.camera.pitch.y,
        air,
        origin,
        curvature,
        seen: low.y - origin..high.y - origin,
        edges: Default::default(),
        walls,
        squash: Fraction::ONE,
        base: Metres::ZERO,
        is_standing: false,
        lantern: None,
        lines: [Crossline::NONE; _],
        oldest_line: 0,
    };
    view.edges = view.find_edges();
    stretches.retain(|stretch| stretch.end > metres!(-300) && stretch.start < view.seen.end + metres!(40));
    stretches.reverse();

    view.ground(&stretches);
    view.scenery(&stretches, conditions, Layer::Water, false);
    view.scenery(&stretches, conditions, Layer::Land, false);
    stretches.iter().for_each(|stretch| view.road(stretch, odometer, journey.viewer.speed()));
    view.is_standing = true;
    view.scenery(&stretches, conditions, Layer::Road, false);
    if view.air.lighting.shadow_strength > Fraction::ZERO {
        view.scenery(&stretches, conditions, Layer::Standing, true);
    }
    stretches.iter().for_each(|stretch| view.lantern_pools(stretch));
    view.traffic(journey, &stretches);
    view.scenery(&stretches, conditions, Layer::Standing, false);
    view.air.fog_banks(WEATHER_SPAN);
    view.air.precipitation(WEATHER_SPAN);
}

impl Overhead<'_, '_> {
    /// Where a place beside the road is on the camera's ground.
    #[inline(never)]
    fn at(&self, x: Metres, y: Metres) -> Vec2<Metre> {
        Vec2::new(x + (y >> 1) * (y * self.curvature), y + self.origin)
    }

    /// Every vehicle's light on the road, and then every vehicle.
    #[inline(never)]
    fn traffic(&mut self, journey: Journey<'_>, stretches: &[Stretch]) {
        let (lag, viewer_speed) = (self.air.moment.lag, journey.viewer.speed());
        let (skylight, lamps) = (self.air.lighting.level, self.air.lamps.level);
        let seen = self.seen.start - metres!(26)..self.seen.end + metres!(22);
        let centre = |vehicle: &Vehicle| vehicle.centre(lag, viewer_speed);
        for bodies in [false, true] {
            for vehicles in [journey.oncoming, journey.ours] {
                let near = &vehicles[vehicles.partition_point(|vehicle| centre(vehicle).y < seen.start)..];
                for vehicle in near.iter().take_while(|vehicle| centre(vehicle).y < seen.end) {
                    let Vec2 { x, y } = centre(vehicle);
                    let indoors = stretches.iter().map(|stretch| stretch.shelter(y)).max().unwrap_or_default();
                    self.air.lighting.level = skylight.lerp(TUNNEL_LIGHT, indoors);
                    self.air.lamps.level = lerp(lamps, Fraction::ONE, indoors);
                    let heading = vehicle.heading() - Turns::from_radians(y * self.curvature);
                    let motion = Motion { position: self.at(x, y), heading, speed: vehicle.speed() };
                    let mut placed = self.air.place(vehicle.body, vehicle.switches, motion);
                    // The ends of the slip roads are under trees, through which no lamp should pop.
                    placed.opacity =
                        ramp(lane_centre(0) - x, SlipRoad::REACH - metres!(0.4), SlipRoad::REACH - metres!(4));
                    if bodies {
                        self.air.vehicle(&placed);
                        self.warning_lamps(&placed);
                    } else {
                        self.air.light_road(&placed);
                    }
                }
            }
        }
        self.air.lighting.level = skylight;
        self.air.lamps.level = lamps;
    }

    /// Beacons and the rear fog lamp, which only motorway traffic has.
    fn warning_lamps(&mut self, vehicle: &PlacedVehicle) {
        let half = vehicle.ahead * (vehicle.body.size().length / 2);
        for (lit, end) in vehicle.lamps.beacons.into_iter().zip([fx!(0.85), fx!(-0.85)]) {
            if lit {
                let place = vehicle.centre + half * end;
                self.air.pool(place, metres!(8), Tint::Amber, fx!(0.1) + (self.air.lamps.level >> 2));
                self.air.lamp(
                    self.air.camera.project(place, vehicle.body.size().height),
                    metres!(0.6),
                    Tint::Amber,
                    Fixed::ONE,
                );
            }
        }
        if vehicle.lamps.fog {
            self.air.pool(
                vehicle.centre - half,
                metres!(3),
                Tint::Red,
                vehicle.opacity * (fx!(0.1) + (self.air.lamps.level >> 2)),
            );
        }
    }
}
