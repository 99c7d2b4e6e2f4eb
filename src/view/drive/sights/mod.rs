//! The rare sights that stand or move on the ground. Those in the air are part of the sky, and those on the road are traffic.

mod deer;
mod fairground;
mod ship;
mod train;

use super::features::Roadside;
use crate::world::route::sights::{Sight, SightKind};

pub fn list(sight: &Sight, roadside: &mut Roadside<'_, '_>) {
    match sight.kind {
        SightKind::Train => train::list(sight, roadside),
        SightKind::Deer => deer::list(sight, roadside),
        SightKind::Ship => ship::list(sight, roadside),
        SightKind::Fairground => fairground::list(sight, roadside),
        _ => {}
    }
}
