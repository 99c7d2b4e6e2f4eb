//! The motorway from a camera that flies along above the viewer's car.

use core::f64::consts::FRAC_PI_2;

use super::{Camera, Scene};
use crate::math::{Fixed, Fraction, MPH, Metres, MetresPerSecond, Pixels, Turns, Vec2, lerp, mul, ramp, ratio};
use crate::raster::{Colour, FloorStrip, Sketch};
use crate::view::carriageway::{self, Pools};
use crate::view::optics::{Lamp, Sighting};
use crate::view::rig::Rig;
use crate::view::{Journey, Moment};
use crate::world::motorway::Vehicle;
use crate::world::road::{COLUMN_SPACING, Road};
use crate::world::section::VERGE;
use crate::world::streets::physics::Motion;

const PITCH: Fixed = fx!(1.1);
/// The tangent of half the vertical field of view, which is 0.8.
const HALF_VIEW: Fixed = fx!(0.422_793);
const TOP_SPEED: MetresPerSecond = fx!(80.0 * MPH);
const BEAM_REACH: Metres = fx!(20);

/// How far ahead of a camera the ground is that shows `screen_y` of the way up the picture.
fn ground_ahead(height: Metres, pitch: Fixed, screen_y: Fraction) -> Metres {
    let below = Turns::atan2(mul(Fixed::ONE - screen_y.clamp(fx!(0.02), fx!(0.98)) * 2, HALF_VIEW), Fixed::ONE);
    let angle = Turns::from_radians((pitch + below.radians()).clamp(fx!(0.05), fx!(FRAC_PI_2)));
    mul(height, ratio(angle.cos(), angle.sin()))
}

/// The camera's height, and where on the screen it pins the car. It climbs with speed.
fn framing(speed: MetresPerSecond) -> (Metres, Fraction) {
    let pace = ramp(speed, Fixed::ZERO, TOP_SPEED);
    (lerp(fx!(42), fx!(52), pace), lerp(fx!(0.3), fx!(0.2), pace))
}

struct Flight<'a, 'b> {
    scene: Scene<'a, 'b>,
    pools: Pools,
    /// How far the road has bent to the right, over the square of the distance in sixteens of metres.
    bend: Metres,
}

#[inline(never)]
pub fn draw(sketch: &mut Sketch<'_>, journey: Journey<'_>, rig: &Rig, moment: &Moment<'_>) {
    let (speed, extent) = (journey.viewer.speed().number(), sketch.screen().extent());
    let (height, screen_y) = framing(speed);
    let over = Vec2::new(rig.place(moment.lag()).x.number(), -ground_ahead(height, PITCH, screen_y))
        + rig.shake(moment.time).numbers();
    let (pitch, focal) = (Vec2::towards(Turns::from_radians(PITCH)), ratio(extent.y / 2, HALF_VIEW));
    let camera = Camera { over, height, pitch, focal, middle: extent * fx!(0.5), handedness: moment.handedness() };

    let (road, place) = (Road::new(moment.options.seed), journey.place(moment.lag));
    let course = road.from(place);
    // The lamps are counted from behind the camera, which sees some way back.
    let pools = Pools::new(&road, place.plus(-COLUMN_SPACING), sketch.screen(), moment);
    let bend = (course.bearing(fx!(32)) - course.bearing(Metres::ZERO)) * 4;
    let mut flight = Flight { scene: Scene::new(sketch, camera, moment), pools, bend };
    flight.tarmac(carriageway::dashes_passed(place), speed);
    flight.verges();

    let in_view = |vehicle: &&Vehicle| (fx!(-36)..fx!(70)).contains(&moment.centre(vehicle, speed).y);
    let vehicles = || journey.ours.iter().chain(journey.oncoming).filter(in_view);
    for pass in 0..2 {
        for vehicle in vehicles() {
            let centre = moment.centre(vehicle, speed);
            let heading = vehicle.heading() - Turns::from_radians(mul(bend, centre.y) / 128);
            let motion = Motion { position: Vec2::of(flight.bent(centre)), heading, speed: vehicle.speed() };
            let mut placed = flight.scene.place(vehicle.body, vehicle.switches, motion);
            placed.light = flight.pools.at(centre.y + COLUMN_SPACING);
            if pass == 0 { flight.scene.light_road(&placed, BEAM_REACH) } else { flight.scene.vehicle(&placed) }
        }
    }
    flight.lanterns(&road);
}

impl Flight<'_, '_> {
    fn bent(&self, place: Vec2) -> Vec2 {
        Vec2::new(place.x + mul(self.bend, mul(place.y / 16, place.y / 16)), place.y)
    }

    /// Where row `y` crosses the road: how far ahead, the column of the road's middle, and the scale.
    fn row(&self, y: i32) -> (Metres, Pixels, Pixels) {
        let camera = &self.scene.camera;
        let sight = Vec2::new(camera.focal, Pixels::from_num(y) - camera.middle.y);
        let (forward, down) = (
            mul(sight.x, camera.pitch.x) - mul(sight.y, camera.pitch.y),
            mul(sight.x, camera.pitch.y) + mul(sight.y, camera.pitch.x),
        );
        let (ahead, scale) = (camera.over.y + mul(camera.height, ratio(forward, down)), ratio(down, camera.height));
        let middle = self.bent(Vec2::new(Metres::ZERO, ahead)).x - camera.over.x;
        (ahead, camera.middle.x + mul(middle, scale) * camera.handedness, scale)
    }

    fn tarmac(&mut self, dashes_passed: Metres, speed: MetresPerSecond) {
        let (screen, handedness) = (self.scene.sketch.screen(), self.scene.camera.handedness);
        let mut floor = carriageway::floor(Metres::ZERO, handedness, screen, &self.scene.ambience);
        // Its edge would be coarse from here, so the verges are laid over it instead.
        floor.half_width += fx!(4);
        floor.paint = floor.paint + Colour::hex(0x181818);
        self.scene.sketch.floor(floor);
        let (mut y, rows) = (screen.height(), if screen.height() > 150 { 4 } else { 1 });
        let mut below = self.row(y);
        while y > 0 {
            let above = self.row(y - rows);
            let strip = FloorStrip {
                axis: [above.1, below.1],
                pixels_per_metre: [above.2, below.2],
                unlit: self.scene.ambience.tarmac + Colour::hex(0x080808).times(self.scene.evening.level),
                pool: self.pools.at(above.0 + COLUMN_SPACING),
                beam: Fraction::ZERO,
                beam_spread: Metres::ONE,
                dash: carriageway::dash(below.0 + dashes_passed + fx!(90), above.0 + dashes_passed + fx!(90), speed),
            };
            self.scene.sketch.floor_strip((y - rows).max(0)..y, &strip);
            (y, below) = (y - rows, above);
        }
    }

    fn verges(&mut self) {
        let (light, stark) = (self.scene.ambience.light, self.scene.sketch.screen().is_one_bit());
        for length in (-1..3).filter(|_| !stark) {
            let ends = [fx!(20) * length, fx!(20) * length + fx!(20.3)];
            let corner =
                |x: Metres, end: usize| self.scene.camera.project(self.bent(Vec2::new(x, ends[end])), fx!(0.3)).0;
            let strip = |[from, to]: [Metres; 2]| [corner(from, 0), corner(from, 1), corner(to, 1), corner(to, 0)];
            let (rail, far) = (strip([fx!(-0.16), fx!(0.16)]), VERGE.number() + fx!(12));
            for verge in [[-far, -VERGE.number()], [fx!(-1.5), fx!(1.5)], [VERGE.number(), far]].map(strip) {
                self.scene.sketch.quad(verge, self.scene.ambience.land, Fraction::ONE);
            }
            self.scene.sketch.quad(rail, light.times(fx!(0.7)) + self.pools.at(fx!(200)), Fraction::ONE);
        }
    }

    fn lanterns(&mut self, road: &Road) {
        let (number, passed) = self.pools.column;
        for count in 1..4 {
            let Some(lantern) = road.lantern(number.wrapping_add(count as u32)) else { continue };
            let ahead = COLUMN_SPACING * (count - 1) - passed;
            let (at, scale) =
                self.scene.camera.project(self.bent(Vec2::new(Metres::ZERO, ahead)), carriageway::LANTERN_HEIGHT);
            let (apart, scene) = (Vec2::new(mul(carriageway::OUTREACH, scale), Pixels::ZERO), &mut self.scene);
            let arm = Vec2::new(apart.x, scale / 8);
            scene.sketch.block(at - arm, at + arm, [scene.ambience.light; 2], Fraction::ONE);
            let seen = Sighting { at, glare: scene.optics.glare(scale), trail: Vec2::ZERO, level: scene.evening.level };
            scene.optics.shine_pair(scene.sketch, &Lamp::street(lantern), &seen, apart);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::testing::assert_near;

    #[test]
    fn pinning_matches_the_reference_values() {
        let cases = [
            ([42.0, 1.1, 0.3], 13.142, 8.234),
            ([52.0, 1.1, 0.2], 11.757, 14.709),
            ([42.0, 1.1, 0.0], 3.588, 17.788),
            ([42.0, 1.57, 0.3], 0.0, 0.033),
        ];
        for (inputs, to_car, beyond) in cases {
            let [height, pitch, screen_y] = inputs.map(Fixed::from_num);
            let ahead = ground_ahead(height, pitch, screen_y);
            assert_near(ahead, to_car, 0.01);
            assert_near(ground_ahead(height, pitch, fx!(0.5)) - ahead, beyond, 0.01);
        }
    }

    #[test]
    fn the_camera_climbs_with_speed_and_the_car_stays_pinned() {
        for (speed, expected_height, expected_y) in [(fx!(0), 42.0, 0.3), (TOP_SPEED, 52.0, 0.2)] {
            let (height, screen_y) = framing(speed);
            let over = Vec2::new(fx!(0), -ground_ahead(height, PITCH, screen_y));
            let (pitch, focal) = (Vec2::towards(Turns::from_radians(PITCH)), ratio(fx!(120), HALF_VIEW));
            let camera = Camera { over, height, pitch, focal, middle: Vec2::new(fx!(160), fx!(120)), handedness: 1 };
            assert_near(height, expected_height, 1e-3);
            assert_near(camera.project(Vec2::ZERO, fx!(0)).0.y, 240.0 * (1.0 - expected_y), 0.125);
        }
    }
}
