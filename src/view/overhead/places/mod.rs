//! Each kind of place from above. A new one is a file and a line of [`scenery`].

mod bridge;
mod country;
mod forest;
mod industry;
mod junction;
mod roadworks;
mod skyline;
mod tunnel;

pub use self::tunnel::LIGHT as TUNNEL_LIGHT;
use super::Overhead;
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, lerp, ramp, smoothstep};
use crate::options::Place;
use crate::raster::Colour;
use crate::world::route::Stretch;

type Layer = fn(&mut Overhead<'_, '_>, &Stretch);

pub struct OverheadScenery {
    /// Under the road.
    pub ground: Layer,
    /// On the road, under the vehicles.
    pub surface: Layer,
    /// Over the vehicles.
    pub standing: Layer,
    /// Multiplies the camera's height.
    altitude: Fixed,
    /// The light that it throws on the air at night.
    glow: Colour,
}

pub fn scenery(stretch: &Stretch) -> &'static OverheadScenery {
    match stretch.place {
        Place::Auto | Place::Country => &country::SCENERY,
        Place::Forest => &forest::SCENERY,
        Place::Skyline => &skyline::SCENERY,
        Place::Tunnel => &tunnel::SCENERY,
        Place::Bridge => &bridge::SCENERY,
        Place::Roadworks => &roadworks::SCENERY,
        Place::Junction => &junction::SCENERY,
        Place::Industry => &industry::SCENERY,
    }
}

fn nothing(_: &mut Overhead<'_, '_>, _: &Stretch) {}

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
            let (scenery, held) = (scenery(stretch), Fraction::from_int(stretch.held.into()));
            let nearness = smoothstep(stretch.presence(metres!(60), metres!(340))).max(held);
            all.altitude = lerp(all.altitude, scenery.altitude, nearness);
            all.glow = all.glow.lerp(scenery.glow, nearness);
            if stretch.place == Place::Tunnel {
                // The weather goes only once the open air is out of the picture.
                let inside = (-stretch.start).min(stretch.end - metres!(50));
                all.shelter = ramp(inside, Metres::ZERO, metres!(60)).max(held);
            }
        }
        all
    }
}
