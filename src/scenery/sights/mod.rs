//! The rare sights that stand or move on the ground. Those in the air are part of the sky, and those on the road are traffic.

mod deer;
mod fairground;
mod ship;
mod train;

#[cfg(test)]
pub use self::train::TRACK as RAILWAY;
use super::Roadside;
use crate::world::route::sights::SightKind;

/// The roadside's stretch should have the sight's own seed, and its span is of no account.
pub fn list(roadside: &mut Roadside<'_, '_>) {
    let Some(sight) = roadside.conditions.sight else { return };
    match sight.kind {
        SightKind::Train => train::list(&sight, roadside),
        SightKind::Deer => roadside.along(&deer::HERD, sight.ahead - metres!(50)..sight.ahead + metres!(180)),
        SightKind::Ship => roadside.at(&ship::LINER, sight.ahead + metres!(340)),
        SightKind::Fairground => {
            roadside.at(&fairground::BIG_WHEEL, sight.ahead + metres!(220));
            roadside.at(&fairground::BIG_TOP, sight.ahead + metres!(170));
        }
        _ => {}
    }
}
