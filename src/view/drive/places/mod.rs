//! The places of the journey. Each is one file, and one line of [`scenery`].

mod bridge;
mod country;
mod forest;
mod industry;
mod junction;
mod plant;
mod roadworks;
mod skyline;
mod tunnel;

use core::ops::Range;

pub use self::tunnel::{SIGHT as TUNNEL_SIGHT, tube};
use super::Drive;
use super::features::Roadside;
use crate::math::units::Metres;
use crate::math::{Fraction, ramp};
use crate::options::Place;
use crate::raster::Colour;
use crate::world::route::Stretch;

/// How one kind of place looks.
struct PlaceScenery {
    /// Lists what stands by the road.
    features: fn(&mut Roadside<'_, '_>),
    /// The ground beside the road at some depth, before haze.
    verge: fn(&Drive<'_, '_>, &Stretch, Metres) -> Colour,
    /// The light that it throws on the night sky.
    glow: Colour,
}

impl PlaceScenery {
    /// Grass, under a dark sky.
    const fn rural(features: fn(&mut Roadside<'_, '_>)) -> Self {
        Self { features, verge: |drive, _, _| drive.atmosphere.land, glow: Colour::BLACK }
    }
}

fn scenery(place: Place) -> &'static PlaceScenery {
    match place {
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

pub fn list(roadside: &mut Roadside<'_, '_>) {
    (scenery(roadside.stretch.place).features)(roadside);
}

/// The ground beside the road, over a span of depths. One place's blends into the next's.
pub fn verge(drive: &Drive<'_, '_>, span: Range<Metres>) -> Colour {
    let index =
        drive.stretches.iter().position(|stretch| stretch.end > span.start).unwrap_or(drive.stretches.len() - 1);
    let colour = |stretch: &Stretch| (scenery(stretch.place).verge)(drive, stretch, span.start);
    let here = &drive.stretches[index];
    let beyond = ramp(here.end, span.end + metres!(20), span.start);
    match drive.stretches.get(index + 1) {
        Some(next) if beyond > Fraction::ZERO => colour(here).lerp(colour(next), beyond),
        _ => colour(here),
    }
}

/// The light on the night sky from the places that are near.
pub fn glow(stretches: &[Stretch]) -> Colour {
    let share = |stretch: &Stretch| match stretch.held {
        true => Fraction::from_int(stretch.span().contains(&Metres::ZERO).into()),
        false => ramp(stretch.start, metres!(2900), metres!(300)).min(ramp(stretch.end, Metres::ZERO, metres!(900))),
    };
    // In steps, because any change to the sky has all of it sent to the panel again.
    let glows = stretches.iter().map(|stretch| scenery(stretch.place).glow.times((share(stretch) * 64).floor() / 64));
    glows.fold(Colour::BLACK, |sum, glow| sum + glow)
}

/// Left or right, by one bit of a choice.
fn side(bits: u32) -> i32 {
    if bits & 1 << 20 == 0 { -1 } else { 1 }
}
