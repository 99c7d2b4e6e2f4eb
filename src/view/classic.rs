//! The classic scene from the driver's seat: nothing but circles of light on black.

use super::Moment;
use super::lamp::{LampImage, Optics};
use crate::math::units::{Metre, Metres, MetresPerSecond, Pixel, Pixels, PixelsPerMetre, Seconds};
use crate::math::{Fixed, Fraction, Odometer, Vec2, ramp};
use crate::raster::{Sketch, Tint};
use crate::scenery::lamp::Lamp;
use crate::screen::Screen;
use crate::world::classic::{self, ClassicCar, VIEWER_SPEED, hill};
use crate::world::route::Lantern;
use crate::world::section::{LANE_WIDTH, lane_centre};
use crate::world::vehicle::Body;

const EYE_HEIGHT: Metres = metres!(1);
/// A trail is where a light went in this many seconds, times the 0.8 that makes an ellipse look as long.
const SHUTTER: Seconds = seconds!(0.8 / 40.0);
const STUD_SPACING: Metres = metres!(18);
const STUD_RANGE: Metres = metres!(250);
const LAMP_SPACING: Metres = metres!(60);
const LAMP_RANGE: Metres = metres!(3600);

/// The road is sampled every 16 m to 512 m, every 64 m to 2,048 m and every 256 m from there on.
const CRESTS: usize = 88;

fn crest_depth(index: usize) -> Metres {
    match index as i32 {
        index @ ..32 => metres!(16) * index,
        index @ 32..56 => metres!(64) * (index - 24),
        index => metres!(256) * (index - 48),
    }
}

/// The last sample that is nearer than `depth`.
fn crest_index(depth: Metres) -> usize {
    match depth.to_int() as usize {
        metres @ ..512 => metres / 16,
        metres @ 512..2048 => metres / 64 + 24,
        metres => (metres / 256 + 48).min(CRESTS - 1),
    }
}

struct ClassicCamera {
    centre: Vec2<Pixel>,
    focal: Pixels,
    place: Odometer,
    eye: Metres,
    /// The highest that any road up to each sample reaches on the screen.
    crests: [Pixels; CRESTS],
}

/// Things at one height and distance ahead.
struct ProjectedRow {
    y: Pixels,
    pixels_per_metre: PixelsPerMetre,
}

impl ClassicCamera {
    fn new(screen: Screen, place: Odometer) -> Self {
        let centre = screen.corner() * fx!(0.5);
        let focal = pixels!(0.9375) * screen.width();
        let mut camera =
            Self { centre, focal, place, eye: hill(place) + EYE_HEIGHT, crests: [pixels!(16_000); CRESTS] };
        for index in 1..CRESTS {
            camera.crests[index] = camera.row(crest_depth(index), Metres::ZERO).y.min(camera.crests[index - 1]);
        }
        camera
    }

    fn row(&self, depth: Metres, height: Metres) -> ProjectedRow {
        self.project(depth, hill(self.place.plus(depth)) + height - self.eye)
    }

    /// The distance leaves out `x` on purpose, as the original does. `depth` is at least a metre.
    fn project(&self, depth: Metres, above_eye: Metres) -> ProjectedRow {
        let distance = if above_eye.abs() < depth >> 6 { depth } else { Vec2::new(depth, above_eye).length() };
        let pixels_per_metre = self.focal / distance;
        ProjectedRow { y: self.centre.y - above_eye * pixels_per_metre, pixels_per_metre }
    }

    /// Off the screen, `x` is cut short before it can overflow.
    fn point(&self, row: &ProjectedRow, x: Metres) -> Vec2<Pixel> {
        let most = if row.pixels_per_metre > pixels_per_metre!(500) { metres!(8) } else { metres!(32) };
        Vec2::new(self.centre.x + x.clamp(-most, most) * row.pixels_per_metre, row.y)
    }

    /// How far above all nearer road something at `depth` appears.
    fn clearance(&self, depth: Metres, row: &ProjectedRow) -> Pixels {
        self.crests[crest_index(depth)] - row.y
    }
}

struct ClassicView<'a, 'b> {
    sketch: &'a mut Sketch<'b>,
    camera: ClassicCamera,
    optics: Optics,
    handedness: i32,
}

/// A row of lights, as they are seen.
struct LightRow {
    row: ProjectedRow,
    glare: Pixels,
    /// A light's trail over its distance from the middle of the screen.
    rush: Fixed,
    level: Fraction,
}

#[inline(never)]
pub fn draw(sketch: &mut Sketch<'_>, cars: &[ClassicCar], length: Metres, moment: &Moment<'_>) {
    let screen = sketch.screen();
    let camera = ClassicCamera::new(screen, classic::travelled(moment.time));
    let optics = Optics::new(screen, fx!(1), fx!(1));
    let mut view = ClassicView { sketch, camera, optics, handedness: moment.handedness() };
    view.street_lamps(length.min(LAMP_RANGE));
    view.studs();
    for car in cars {
        view.car(car, car.place(moment.lag), length);
    }
}

impl ClassicView<'_, '_> {
    /// Nothing if they are behind the eye or a crest. They fade over the last third of `range`.
    fn lights(&self, depth: Metres, height: Metres, closing: MetresPerSecond, range: Metres) -> Option<LightRow> {
        if depth < Metres::ONE {
            return None;
        }
        let row = self.camera.row(depth, height);
        // A light sinks behind a crest over a fraction of a pixel, and so never pops.
        let soft = (self.optics.unit * fx!(0.3)).min(height.max(metres!(0.1)) * row.pixels_per_metre);
        let shown = ramp(self.camera.clearance(depth, &row), -soft, soft);
        let level = (shown > Fraction::ZERO).then(|| shown * ramp(depth, range, range - range / 3))?;
        let rush = if depth < metres!(200) { (closing * SHUTTER / depth).clamp(fx!(-0.3), fx!(0.3)) } else { fx!(0) };
        Some(LightRow { glare: self.optics.glare(row.pixels_per_metre), row, rush, level })
    }

    fn pair(&mut self, lights: &LightRow, lamp: &Lamp, x: Metres, spread: Metres) {
        let at = self.camera.point(&lights.row, x * self.handedness);
        let image =
            LampImage { at, glare: lights.glare, trail: (at - self.camera.centre) * lights.rush, level: lights.level };
        self.optics.shine_pair(
            self.sketch,
            lamp,
            &image,
            Vec2::new(spread * lights.row.pixels_per_metre, Pixels::ZERO),
        );
    }

    fn car(&mut self, car: &ClassicCar, place: Vec2<Metre>, range: Metres) {
        let quirk = |bits: u8| i32::from(bits & 7);
        let Body { style, wiring, .. } = car.body;
        let height = metres!(0.45) + metres!(0.035) * quirk(style);
        let Some(lights) = self.lights(place.y, height, -car.parting_speed(), range) else { return };
        let mut lamp = if car.is_oncoming() { Lamp::head(car.body.bulb()) } else { Lamp::TAIL };
        lamp.size += fx!(0.25) + fx!(0.04) * quirk(style >> 3);
        lamp.gain -= fx!(0.04) * quirk(wiring >> 5);
        let wander = metres!(0.1) * quirk(wiring) - metres!(0.35);
        self.pair(&lights, &lamp, place.x + wander, metres!(0.58) + metres!(0.03) * quirk(style >> 5));
    }

    fn street_lamps(&mut self, range: Metres) {
        let mut depth = LAMP_SPACING - self.camera.place.last_marker(LAMP_SPACING).1;
        while depth < range {
            if let Some(lights) = self.lights(depth, metres!(12), VIEWER_SPEED, range) {
                self.pair(&lights, &Lamp::street(Lantern::Sodium), -lane_centre(2), metres!(1.2));
            }
            depth += LAMP_SPACING;
        }
    }

    fn studs(&mut self) {
        let mut depth = STUD_SPACING - self.camera.place.last_marker(STUD_SPACING).1;
        while depth < STUD_RANGE {
            if let Some(lights) = self.lights(depth, metres!(0.02), VIEWER_SPEED, STUD_RANGE) {
                for (half_lanes, tint) in [(-3, Tint::Red), (-1, Tint::Warm), (1, Tint::Warm), (3, Tint::Amber)] {
                    self.pair(&lights, &Lamp::STUD.tinted(tint), LANE_WIDTH / 2 * half_lanes, metres!(0.06));
                }
            }
            depth += STUD_SPACING;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::testing::assert_near;

    fn camera(y: i64) -> ClassicCamera {
        ClassicCamera::new(Screen::new(320, 240).unwrap(), Odometer::from_metres(y))
    }

    #[test]
    fn projection_is_within_an_eighth_of_a_pixel_of_the_reference() {
        let cases = [
            ([-3.65, 10.0, 0.5], [50.637, 134.981], [50.552, 129.284]),
            ([5.0, 5.0, 0.5], [458.511, 149.851], [459.023, 144.195]),
            ([-1.825, 18.0, 0.0], [129.630, 136.641], [129.604, 130.971]),
            ([6.5, 100.0, 12.0], [179.383, 87.198], [179.342, 81.939]),
            ([11.0, 500.0, 0.6], [166.600, 120.240], [166.600, 117.707]),
        ];
        let camera = camera(0);
        for (point, flat, hilly) in cases {
            let [x, y, z] = point.map(Metres::from_decimal);
            for (row, expected) in [(camera.project(y, z - EYE_HEIGHT), flat), (camera.row(y, z), hilly)] {
                assert_near(camera.point(&row, x).x, expected[0], 0.125);
                assert_near(camera.point(&row, x).y, expected[1], 0.125);
            }
        }
    }

    #[test]
    fn a_lamp_goes_behind_the_crest_where_the_reference_says() {
        for (y, expected) in [(0, 348.0), (2500, 532.0)] {
            let camera = camera(y);
            let hidden = |depth: &Metres| camera.clearance(*depth, &camera.row(*depth, metres!(0.5))) < Pixels::ZERO;
            assert_near((2..2000).map(Metres::from_int).find(hidden).unwrap(), expected, 3.0);
        }
    }
}
