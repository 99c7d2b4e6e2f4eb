//! The motorway from the passenger seat.
//!
//! Things hide each other simply by being drawn later. From the viewer's side of the road, a line
//! of sight always crosses our lanes, then the central reservation, then the oncoming lanes.

mod bodies;
mod camera;
mod glass;
mod landmarks;
mod models;
mod roadside;
mod sky;
mod tarmac;
mod traffic;

use self::camera::{Camera, Glimpse, Plane, Slices};
use super::ambience::Ambience;
use super::carriageway::Pools;
use super::optics::{Lamp, Optics, SPECK_SCALE, Sighting};
use super::{Journey, Moment};
use crate::math::{Fixed, Fraction, Metres, MetresPerSecond, Pixels, Turns, Vec2, mul, mul_roughly, ramp, ratio};
use crate::raster::{Colour, Sketch};
use crate::world::lamps::LampState;
use crate::world::road::{COLUMN_SPACING, Road};
use crate::world::vehicle::Kind;
use crate::world::windscreen::Windscreen;

/// A trail is where a light went in this many seconds, times the 0.8 that makes an ellipse look as long.
const SHUTTER: Fixed = fx!(0.8 / 60.0);
/// Within this, the road is straight enough for things to be drawn from the outside in.
const NEAR: Metres = fx!(126);
const REFLECTION_RANGE: Metres = fx!(125);
/// How far lamps can be seen, through clear air and through heavy rain.
const CLEAR_SIGHT: Metres = fx!(1500);
const RAINY_SIGHT: Metres = fx!(850);

/// Something that a passenger might call out: a vehicle with one headlamp, or a police car.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub id: u32,
    pub kind: Kind,
    /// The lamp that gives it away. Something nearer may hide it.
    pub at: Vec2,
}

pub type Sights = heapless::Vec<Sight, 4>;

/// All that the parts of one picture share.
struct Scene<'a, 'b> {
    sketch: &'a mut Sketch<'b>,
    moment: &'a Moment<'a>,
    road: Road,
    camera: Camera<'a>,
    optics: Optics,
    ambience: Ambience,
    evening: LampState,
    speed: MetresPerSecond,
    sight: Metres,
    /// The clarity lost with each metre.
    haze: Fixed,
    pools: Pools,
    /// What a body's detail is multiplied by. At night, little of a far one can be seen.
    keenness: Fraction,
    /// Below this many pixels to the metre, a car is only its lamps.
    speck_scale: Pixels,
    /// From where that is so of a car, and of a lorry.
    speck_depths: [Metres; 2],
    wet: Fraction,
    ripple: Turns,
    sights: Sights,
}

#[inline(never)]
pub fn draw(sketch: &mut Sketch<'_>, journey: Journey<'_>, windscreen: &Windscreen, moment: &Moment<'_>) -> Sights {
    let mut slices = Slices::EMPTY;
    let mut scene = Scene::new(sketch, &mut slices, &journey, moment);
    let floor_top = scene.tarmac();
    scene.sky(floor_top);
    scene.loom();
    scene.studs();

    let [mut ours, mut oncoming] = [journey.ours, journey.oncoming]
        .map(|vehicles| &vehicles[..vehicles.partition_point(|vehicle| scene.centre(vehicle).y < scene.sight)]);
    let columns = (scene.sight + scene.pools.column.1).to_bits() / COLUMN_SPACING.to_bits();
    for count in (0..=columns).rev() {
        let (number, depth) =
            (scene.pools.column.0.wrapping_add(count as u32), COLUMN_SPACING * count - scene.pools.column.1);
        if let Some(landmark) = scene.road.landmark(number) {
            let depth = depth + COLUMN_SPACING / 2;
            scene.traffic_beyond(depth, &mut oncoming);
            scene.traffic_beyond(depth.max(NEAR), &mut ours);
            scene.landmark(landmark, depth);
        }
        scene.traffic_beyond(depth, &mut oncoming);
        scene.traffic_beyond(depth.max(NEAR), &mut ours);
        scene.column(number, depth);
    }
    scene.barriers();
    scene.near_traffic(ours);
    glass::draw(scene.sketch, windscreen, moment);
    scene.sights
}

impl<'a, 'b> Scene<'a, 'b> {
    fn new(sketch: &'a mut Sketch<'b>, slices: &'a mut Slices, journey: &Journey<'_>, moment: &'a Moment<'a>) -> Self {
        let (screen, climate, road) = (sketch.screen(), &moment.climate, Road::new(moment.options.seed));
        let camera = Camera::new(slices, screen, &road, journey, moment);
        let (ambience, evening, pools) =
            (moment.ambience(screen), moment.evening(screen), Pools::new(&road, camera.place, screen, moment));
        let (optics, night) =
            (Optics::new(screen, climate.rain, climate.darkness), ramp(climate.darkness, fx!(0.4), fx!(0.9)));
        let sight = journey.sight.number().min(CLEAR_SIGHT - mul(CLEAR_SIGHT - RAINY_SIGHT, climate.rain));
        let speck_scale = SPECK_SCALE + mul(night, fx!(0.8));
        Self {
            optics,
            wet: if screen.is_one_bit() { Fraction::ZERO } else { climate.wet },
            keenness: ratio(Fixed::ONE - mul(night, fx!(0.3)), optics.unit.clamp(fx!(0.7), fx!(1))),
            speck_scale,
            speck_depths: [speck_scale, SPECK_SCALE].map(|scale| camera.depth_at(scale)),
            speed: journey.viewer.speed().number(),
            sight,
            haze: ratio(fx!(2), sight),
            ripple: camera.place.phase(Turns(u32::MAX / 24)),
            sketch,
            moment,
            road,
            camera,
            ambience,
            evening,
            pools,
            sights: Sights::new(),
        }
    }

    /// How much of our own beam reaches something `depth` ahead, if it fades out at `range`.
    fn beam_on(&self, x: Metres, depth: Metres, range: Metres) -> Fraction {
        if depth >= range {
            return Fraction::ZERO;
        }
        let within = ramp(x.dist(self.camera.car_x), fx!(2) + depth / 2, depth / 8);
        mul_roughly(mul_roughly(within, ramp(depth, range, range / 8)), self.evening.level)
    }

    /// How lamps at this distance are seen, if they are coming nearer at `closing`.
    fn viewpoint(&self, plane: Plane, closing: MetresPerSecond) -> Viewpoint {
        let rush = if plane.depth < NEAR { ratio(mul(closing, SHUTTER), plane.depth) } else { Fixed::ZERO };
        Viewpoint {
            glare: self.optics.glare(plane.scale),
            rush: rush.clamp(fx!(-0.25), fx!(0.25)),
            clarity: self.clarity(plane.depth),
            plane,
        }
    }

    /// Falls to nothing over the last half of what can be seen.
    fn clarity(&self, depth: Metres) -> Fraction {
        (self.haze * (self.sight - depth).to_num::<i32>()).clamp(Fraction::ZERO, Fraction::ONE)
    }

    /// A far lamp at `place`, which is across the road and up from it, or a pair of them `spread` either side.
    #[inline(never)]
    fn speck(&mut self, depth: Metres, lamp: &Lamp, place: Vec2, spread: Metres, level: Fraction) {
        let Glimpse { at, scale, shows } = self.camera.glimpse(depth, place);
        if shows == Fraction::ZERO {
            return;
        }
        let level = mul_roughly(mul_roughly(level, self.clarity(depth)), shows);
        let gain = mul_roughly(self.optics.speck(lamp, scale), level);
        let apart = Vec2::new(mul_roughly(spread, scale), Pixels::ZERO);
        if apart.x > fx!(0.7) {
            self.sketch.spark(at - apart, lamp.tint, gain);
            self.sketch.spark(at + apart, lamp.tint, gain);
        } else {
            self.sketch.spark(at, lamp.tint, if spread > Metres::ZERO { gain * 2 } else { gain });
        }
    }

    fn sighting(&self, view: &Viewpoint, x: Metres, height: Metres, level: Fraction) -> Sighting {
        let at = view.plane.at(x, height);
        let trail = if view.rush == Fixed::ZERO { Vec2::ZERO } else { (at - self.camera.vanishing) * view.rush };
        let level = mul_roughly(mul_roughly(level, view.clarity), view.plane.shows(height));
        Sighting { at, glare: view.glare, trail, level }
    }

    /// The streak that a lamp draws down a wet road.
    #[inline(never)]
    fn reflect(&mut self, view: &Viewpoint, lamp: &Lamp, seen: &Sighting, height: Metres) {
        if self.wet > Fraction::ZERO && view.plane.depth < REFLECTION_RANGE {
            let sheen = mul_roughly(self.wet, ramp(view.plane.depth, REFLECTION_RANGE, REFLECTION_RANGE / 2));
            let gain = mul_roughly(mul_roughly(sheen, seen.level.min(Fraction::ONE)), lamp.halo / 2 + fx!(0.5));
            let half_width = mul_roughly(view.glare, lamp.size + fx!(0.3)) + self.optics.unit / 2;
            let length = view.glare * 22 + mul(view.plane.scale, height);
            self.sketch.streak(
                Vec2::new(seen.at.x, view.plane.origin.y),
                half_width,
                length,
                self.ripple,
                lamp.tint,
                gain,
            );
        }
    }

    /// An upright rectangle on `plane`: from one `x` to another, and from one height to another.
    fn panel(&mut self, plane: &Plane, x: [Metres; 2], height: [Metres; 2], colour: Colour, opacity: Fraction) {
        self.sketch.block(plane.at(x[0], height[0]), plane.at(x[1], height[1]), [colour; 2], opacity);
    }
}

/// What all lamps at one distance share.
struct Viewpoint {
    plane: Plane,
    glare: Pixels,
    /// A lamp's trail over its distance from the vanishing point.
    rush: Fixed,
    clarity: Fraction,
}
