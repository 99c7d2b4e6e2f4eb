//! Where the camera is. It pins the viewer's car low in the picture, and climbs with speed and for tall places.

use core::f64::consts::FRAC_PI_2;

use crate::math::units::{Metre, Metres, MetresPerSecond, Pixels};
use crate::math::{Fixed, Fraction, Turns, Vec2, lerp, ramp, smoothstep};
use crate::options::Place;
use crate::raster::Colour;
use crate::scenery::places::{Scenery, country};
use crate::screen::Screen;
use crate::view::above::camera::Framing;
use crate::view::style::Style;
use crate::world::route::Stretch;

/// Below the horizon, in radians.
const PITCH: Fixed = fx!(1.1);
/// The tangent of half the vertical field of view, which is 0.8.
const HALF_VIEW: Fixed = fx!(0.422_793);
const TOP_SPEED: MetresPerSecond = mph!(80);
/// At rest and at top speed, before a place's altitude multiplies them.
const HEIGHTS: [Metres; 2] = [metres!(42), metres!(52)];
/// The altitude of the tallest places.
const HIGHEST: Fixed = fx!(1.9);

/// What the places round the viewer do to the whole picture. Each eases in as its place comes near.
pub struct Landscape {
    pub altitude: Fixed,
    pub glow: Colour,
    /// From the weather.
    pub shelter: Fraction,
}

impl Landscape {
    /// Country lies between any two other places, so at most one of them is near.
    pub fn of(stretches: &[Stretch]) -> Self {
        let mut all = Self { altitude: country::SCENERY.altitude, glow: Colour::BLACK, shelter: Fraction::ZERO };
        for stretch in stretches.iter().filter(|stretch| stretch.place != Place::Country) {
            let (scenery, held) = (Scenery::of(stretch), Fraction::from_int(stretch.held.into()));
            let nearness = smoothstep(stretch.presence(metres!(60), metres!(340))).max(held);
            all.altitude = lerp(all.altitude, scenery.altitude, nearness);
            all.glow = all.glow.lerp(scenery.glow.times(fx!(0.6)), nearness);
            if stretch.place == Place::Tunnel {
                // The weather goes only once the open air is out of the picture.
                let inside = (-stretch.start).min(stretch.end - metres!(50));
                all.shelter = ramp(inside, Metres::ZERO, metres!(60)).max(held);
            }
        }
        all
    }
}

/// `car` is the place to be pinned. `altitude` multiplies the camera's height, as far as the screen allows.
pub fn framing(car: Vec2<Metre>, speed: MetresPerSecond, altitude: Fixed, screen: Screen) -> Framing {
    let pace = ramp(speed, MetresPerSecond::ZERO, TOP_SPEED);
    let height = lerp(HEIGHTS[0], HEIGHTS[1], pace) * altitude.min(HIGHEST * headroom(screen));
    let to_car = ground_ahead(height, PITCH, lerp(fx!(0.3), fx!(0.2), pace));
    let pitch = Turns::from_radians(PITCH);
    let distance = height / pitch.sin();
    let target = car + Vec2::new(Metres::ZERO, distance * pitch.cos() - to_car);
    Framing { target, heading: Turns::QUARTER, pitch, distance, scale: focal(screen) / distance }
}

/// The share of [`HIGHEST`] from which this screen can still show vehicles as bodies.
fn headroom(screen: Screen) -> Fraction {
    let least_scale = Style::of(screen).least_scale;
    let distance = HEIGHTS[1] * HIGHEST / Turns::from_radians(PITCH).sin();
    (focal(screen) / least_scale / distance).clamp(fx!(0.4), Fraction::ONE)
}

fn focal(screen: Screen) -> Pixels {
    screen.corner().y / 2 / HALF_VIEW
}

/// How far ahead of a camera the ground is that shows `screen_y` of the way up the picture.
fn ground_ahead(height: Metres, pitch: Fixed, screen_y: Fraction) -> Metres {
    let below = Turns::atan2((Fixed::ONE - screen_y.clamp(fx!(0.02), fx!(0.98)) * 2) * HALF_VIEW, Fixed::ONE);
    let angle = Turns::from_radians((pitch + below.radians()).clamp(fx!(0.05), fx!(FRAC_PI_2)));
    height * (angle.cos() / angle.sin())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::testing::assert_near;
    use crate::view::above::camera::AerialCamera;

    #[test]
    fn pinning_matches_the_reference_values() {
        let cases = [
            (metres!(42), [fx!(1.1), fx!(0.3)], 13.142, 8.234),
            (metres!(52), [fx!(1.1), fx!(0.2)], 11.757, 14.709),
            (metres!(42), [fx!(1.1), fx!(0)], 3.588, 17.788),
            (metres!(42), [fx!(1.57), fx!(0.3)], 0.0, 0.033),
        ];
        for (height, [pitch, screen_y], to_car, beyond) in cases {
            let ahead = ground_ahead(height, pitch, screen_y);
            assert_near(ahead, to_car, 0.01);
            assert_near(ground_ahead(height, pitch, fx!(0.5)) - ahead, beyond, 0.01);
        }
    }

    #[test]
    fn the_car_stays_pinned_at_any_altitude() {
        let screen = Screen::new(320, 240).unwrap();
        for (speed, expected_y) in [(mps!(0), 0.3), (TOP_SPEED, 0.2)] {
            for altitude in [fx!(1), HIGHEST] {
                let camera = AerialCamera::new(&framing(Vec2::ZERO, speed, altitude, screen), screen, 1);
                assert_near(camera.project(Vec2::ZERO, metres!(0)).at.y, 240.0 * (1.0 - expected_y), 1.0);
            }
        }
    }
}
