//! The motorway from the passenger seat.
//!
//! Things hide each other simply by being drawn later. The ground and the sky come first. Then one pass
//! takes the roadside's [`features`] and the vehicles from far to near. Our own lanes' near traffic comes
//! last, because a line of sight always crosses it before it reaches anything else.

mod camera;
mod features;
mod furniture;
mod lamps;
mod lighting;
mod places;
mod sights;
mod sky;
mod solids;
mod surface;
#[cfg(test)]
mod tests;
mod trees;
mod vehicles;
mod weather;

use heapless::Vec;

use self::camera::{Camera, Slices};
use self::features::Features;
use self::lighting::{Pools, Tube};
use super::atmosphere::Atmosphere;
use super::lamp::{Optics, SPECK_SCALE};
use super::{Journey, Moment};
use crate::math::units::{Metres, MetresPerSecond, Pixel};
use crate::math::{Fraction, Turns, Vec2, ramp};
use crate::raster::{Bounds, Sketch};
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
    pools: Pools,
    one_bit: bool,
    speed: MetresPerSecond,
    /// How brightly our own headlamps burn.
    beam_level: Fraction,
    /// Beyond this depth a lamp is a speck.
    speck_depth: Metres,
    wet: Fraction,
    /// The phase of the ripples in reflections.
    ripple: Turns,
    targets: Targets,
}

#[inline(never)]
pub fn draw(sketch: &mut Sketch<'_>, journey: Journey<'_>, windscreen: &Windscreen, moment: &Moment<'_>) -> Targets {
    let route = Route::new(moment.options);
    let mut slices = Slices::EMPTY;
    let camera = Camera::new(&mut slices, sketch.screen(), route, &journey, moment);
    let stretches: Vec<Stretch, MOST_STRETCHES> =
        route.stretches(camera.odometer, BEHIND..HORIZON).take(MOST_STRETCHES).collect();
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
        let lamps = moment.lamps(screen);
        // Lamps make little difference to the road until the sky is dark.
        let on_the_road =
            if screen.is_one_bit() { lamps.level } else { lamps.level * ramp(climate.darkness, fx!(0.35), fx!(1)) };
        let mut drive = Self {
            tube: places::tube(stretches, &camera),
            rare_sight: journey.planned.map(|planned| planned.seen_from(camera.odometer, moment.time)),
            optics: Optics::new(screen, climate.rain.max(climate.fog * 2), climate.gloom()),
            atmosphere: Atmosphere::new(climate, screen, places::glow(stretches)),
            pools: Pools::new(if screen.is_one_bit() { &[] } else { stretches }, on_the_road, climate),
            one_bit: screen.is_one_bit(),
            speed: journey.viewer.speed(),
            beam_level: on_the_road,
            speck_depth: camera.depth_at(SPECK_SCALE),
            wet: if screen.is_one_bit() { Fraction::ZERO } else { climate.wet },
            ripple: camera.odometer.phase(Turns(u32::MAX / 24)),
            targets: Targets::new(),
            sketch,
            moment,
            journey,
            stretches,
            camera,
            lamps,
        };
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
            Some(tube) if tube.span.start < Metres::ZERO => {
                (tube.span.end < places::TUNNEL_SIGHT).then_some(tube.openings[1])
            }
            _ => Some(Bounds::ALL),
        }
    }

    /// Nothing further than this can be seen, for the weather or for a tunnel.
    fn sight(&self) -> Metres {
        match &self.tube {
            Some(tube) if tube.span.end - tube.span.start.max(Metres::ZERO) >= places::TUNNEL_SIGHT => {
                tube.span.start.max(Metres::ZERO) + places::TUNNEL_SIGHT + metres!(1)
            }
            _ => self.atmosphere.visibility.min(HORIZON) * 3 / 2 + self.enclosed(HORIZON),
        }
        .min(HORIZON)
    }

    #[inline(never)]
    fn roadside_and_traffic(&mut self) {
        // A sight makes its choices as if it stood in a stretch of its own.
        let sight = self.rare_sight.map(|sight| (sight, Stretch { seed: sight.seed, ..self.stretches[0] }));
        let mut features = Features::EMPTY;
        if let Some((sight, stretch)) = &sight {
            let roadside = &mut features.beside(stretch, self.sight());
            sights::list(sight, roadside);
            self.list_helicopter(roadside);
        }
        for stretch in self.stretches {
            let roadside = &mut features.beside(stretch, self.sight());
            places::list(roadside);
            self.list_gantries(roadside);
        }
        let mut traffic = self.traffic();
        while let Some(depth) = features.furthest() {
            self.traffic_beyond(depth, &mut traffic);
            features.draw_furthest(self);
        }
        self.remaining_traffic(traffic);
    }
}
