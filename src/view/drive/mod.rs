//! The motorway from the passenger seat.
//!
//! Things hide each other simply by being drawn later. The ground and the sky come first. Then one pass
//! takes the [`roadside`] and the vehicles from far to near. Our own lanes' near traffic comes
//! last, because a line of sight always crosses it before it reaches anything else.

mod camera;
mod caption;
mod lamps;
mod lighting;
mod roadside;
mod sky;
mod surface;
#[cfg(test)]
mod tests;
mod vehicles;
mod weather;

use heapless::Vec;

use self::camera::{Camera, Plane, Slices};
use self::lighting::{LanternLight, Tube};
use super::atmosphere::Atmosphere;
use super::lamp::{Optics, SPECK_SCALE};
use super::style::Style;
use super::{Journey, Moment, budget};
use crate::math::units::{Metres, MetresPerSecond, Pixel};
use crate::math::{Fixed, Fraction, Turns, Vec2, ramp};
use crate::raster::{Bounds, Sketch};
use crate::scenery::places::tunnel;
use crate::world::lamps::LampState;
use crate::world::route::sights::Sight;
use crate::world::route::{Route, Stretch};
use crate::world::vehicle::Kind;
use crate::world::windscreen::Windscreen;

/// Within this, the road is straight enough for things to be drawn from the outside in.
const NEAR: Metres = metres!(84);
/// The road that anything may be seen on, from behind the eye to the horizon.
const BEHIND: Metres = metres!(-126);
const HORIZON: Metres = metres!(3000);
const MOST_STRETCHES: usize = 5;

/// Something that a passenger might call out in the game: a vehicle with one headlamp, or a police car.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub id: u32,
    pub kind: Kind,
    /// The lamp that gives it away. Something nearer may hide it.
    pub lamp: Vec2<Pixel>,
}

pub type Targets = Vec<Target, 4>;

/// All that the parts of one picture share.
struct Drive<'a, 'b> {
    sketch: &'a mut Sketch<'b>,
    moment: &'a Moment<'a>,
    journey: &'a Journey<'a>,
    /// From just behind the eye to the horizon, in order. There is always one.
    stretches: &'a [Stretch],
    tube: Option<Tube>,
    rare_sight: Option<Sight>,
    camera: Camera<'a>,
    optics: Optics,
    atmosphere: Atmosphere,
    lamps: LampState,
    lanterns: LanternLight,
    style: &'static Style,
    speed: MetresPerSecond,
    /// How brightly our own headlamps burn.
    beam_level: Fraction,
    /// Beyond this depth a lamp is a speck.
    speck_depth: Metres,
    wet: Fraction,
    /// The phase of the ripples in reflections.
    ripple: Turns,
    /// Nothing further than this can be seen, for the weather or for a tunnel.
    sight: Metres,
    /// A distance times this is how far off a prop seems: less on a fine screen, and more in a busy picture.
    foreshortening: Fixed,
    /// The last two that scenery was projected on.
    planes: [Plane; 2],
    /// Whether the plot that is being drawn runs along the road.
    is_evenly_lit: bool,
    /// If it is the hill over a tunnel, the depth of the portal.
    hill_from: Option<Metres>,
    targets: Targets,
}

#[inline(never)]
pub fn draw(sketch: &mut Sketch<'_>, journey: Journey<'_>, windscreen: &Windscreen, moment: &Moment<'_>) -> Targets {
    let route = Route::new(moment.options);
    let mut slices = Slices::EMPTY;
    let camera = Camera::new(&mut slices, sketch.screen(), route, &journey, moment);
    let stretches: Vec<Stretch, MOST_STRETCHES> =
        route.stretches(camera.odometer, BEHIND..HORIZON).take(MOST_STRETCHES).collect();
    let moment = &moment.budgeted(sketch.screen(), || budget::motorway(&journey, &stretches, moment.lag));
    let mut drive = Drive::new(sketch, camera, &stretches, &journey, moment);

    let ground_top = drive.surface();
    if let Some(clip) = drive.view_outside() {
        drive.sketch.clip = clip;
        drive.sky(ground_top);
        drive.sketch.clip = Bounds::ALL;
    }
    drive.studs();
    drive.roadside_and_traffic();
    drive.sketch.clip = Bounds::ALL;
    drive.foreground(windscreen);
    drive.caption();
    drive.targets
}

impl<'a, 'b> Drive<'a, 'b> {
    #[inline(never)]
    fn new(
        sketch: &'a mut Sketch<'b>,
        camera: Camera<'a>,
        stretches: &'a [Stretch],
        journey: &'a Journey<'a>,
        moment: &'a Moment<'a>,
    ) -> Self {
        let screen = sketch.screen();
        let climate = &moment.climate;
        let lamps = moment.lamps();
        // Lamps make little difference to the road until the sky is dark.
        let on_the_road = lamps.level * ramp(climate.darkness, fx!(0.35), fx!(1));
        let mut drive = Self {
            tube: Tube::nearest(stretches, &camera),
            rare_sight: journey.planned.map(|planned| planned.seen_from(camera.odometer, moment.time)),
            optics: Optics::new(screen, climate.rain.max(climate.fog * 2), climate.gloom()),
            atmosphere: Atmosphere::new(climate, screen, lighting::sky_glow(stretches)),
            lanterns: LanternLight::new(
                if moment.style.is_line_drawing { &[] } else { stretches },
                on_the_road,
                climate,
            ),
            style: moment.style,
            speed: journey.viewer.speed(),
            beam_level: on_the_road,
            speck_depth: camera.depth_at(SPECK_SCALE),
            wet: climate.wet,
            ripple: camera.odometer.phase(Turns(u32::MAX / 24)),
            sight: HORIZON,
            foreshortening: Fixed::ONE,
            planes: [camera.plane(HORIZON); 2],
            is_evenly_lit: false,
            hill_from: None,
            targets: Targets::new(),
            sketch,
            moment,
            journey,
            stretches,
            camera,
            lamps,
        };
        drive.sight = drive.range_of_sight();
        drive.foreshortening = Fixed::ONE / (drive.optics.unit.number().clamp(fx!(0.6), fx!(2.5)) * moment.detail);
        let shelter = drive.shelter(Metres::ZERO);
        if shelter > Fraction::ZERO {
            let indoors = climate.sheltered(shelter);
            drive.optics = Optics::new(screen, indoors.rain.max(indoors.fog * 2), climate.gloom().max(shelter));
            drive.beam_level = on_the_road.max(shelter);
        }
        drive
    }

    /// The part of the screen in which the sky may show, if there is one.
    fn view_outside(&self) -> Option<Bounds> {
        match &self.tube {
            Some(tube) if tube.span.start < Metres::ZERO => (tube.span.end < tunnel::SIGHT).then_some(tube.openings[1]),
            _ => Some(Bounds::ALL),
        }
    }

    fn range_of_sight(&self) -> Metres {
        match &self.tube {
            Some(tube) if tube.span.end - tube.span.start.max(Metres::ZERO) >= tunnel::SIGHT => {
                tube.span.start.max(Metres::ZERO) + tunnel::SIGHT + metres!(1)
            }
            _ => self.atmosphere.visibility.min(HORIZON) * 3 / 2 + self.enclosed(HORIZON),
        }
        .min(HORIZON)
    }
}
