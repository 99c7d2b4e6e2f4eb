//! The places of the journey. Each is one file, and one line of [`Scenery::of`].

mod bridge;
mod coast;
pub mod country;
mod docks;
mod forest;
mod industry;
mod junction;
mod mountains;
mod plant;
mod refinery;
mod roadworks;
mod skyline;
pub mod tunnel;

use super::Roadside;
use crate::math::Fixed;
use crate::options::Place;
use crate::raster::Colour;
use crate::world::route::Stretch;

/// One kind of place, for every camera.
pub struct Scenery {
    rows: fn(&mut Roadside<'_, '_>),
    pub ground: Ground,
    pub horizon: Horizon,
    /// The light that it throws on the night sky.
    pub glow: Colour,
    /// Multiplies the height of a camera that flies over it.
    pub altitude: Fixed,
    /// What it adds to a frame from the road, in thousands of cycles. See `view/budget.rs`.
    pub cost: Fixed,
}

/// What lies beside the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Grass,
    /// See [`country::crop`].
    Fields,
    ForestFloor,
    Paving,
    Water,
    /// Water on our side, and grass on the other.
    Shore,
    /// It lies far below the road.
    Valley,
}

/// What is too far away to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Horizon {
    Hills,
    /// They stand behind the hills.
    Peaks,
    /// The hills sink into it on our side, and the moon is over it.
    Sea,
}

impl Scenery {
    /// Grass, under a dark sky.
    const fn rural(rows: fn(&mut Roadside<'_, '_>), altitude: f64) -> Self {
        Self {
            rows,
            ground: Ground::Grass,
            horizon: Horizon::Hills,
            glow: Colour::BLACK,
            altitude: Fixed::from_decimal(altitude),
            cost: fx!(900),
        }
    }

    pub fn of(stretch: &Stretch) -> &'static Self {
        match stretch.place {
            Place::Auto | Place::Country => &country::SCENERY,
            Place::Forest => &forest::SCENERY,
            Place::Skyline => &skyline::SCENERY,
            Place::Tunnel => &tunnel::SCENERY,
            Place::Bridge => &bridge::SCENERY,
            Place::Roadworks => &roadworks::SCENERY,
            Place::Junction => &junction::SCENERY,
            Place::Industry => &industry::SCENERY,
            Place::Mountains => &mountains::SCENERY,
            Place::Coast => &coast::SCENERY,
        }
    }
}

/// Lists all the rows of the roadside's stretch.
pub fn list(roadside: &mut Roadside<'_, '_>) {
    (Scenery::of(roadside.stretch).rows)(roadside);
    super::gantry::list(roadside);
}
