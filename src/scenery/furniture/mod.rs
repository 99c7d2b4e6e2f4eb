//! What every motorway has: lighting columns, barriers, gantries, signs and overbridges.

pub mod barriers;
pub mod gantry;
pub mod lighting;
pub mod overbridge;
pub mod signs;
mod wording;

use super::prelude::*;

/// They stand as far apart as gantries do, and halfway between them.
static LANDMARKS: Row = Row::every(crate::world::gantries::SPACING.to_int() as f64, 900.0, "landmarks", |plot| {
    if plot.one_in(2) { overbridge::overbridge(plot, 4) } else { signs::route_sign(plot) }
})
.solid_within(2100)
.reaching(8, 20);

/// Lighting, and the overbridges and signs of a place that has nothing of its own in their way.
pub fn all(roadside: &mut Roadside<'_, '_>) {
    let stretch = roadside.stretch;
    roadside.along(&LANDMARKS, stretch.start + metres!(861)..stretch.end - metres!(100));
    signs::marker_posts(roadside);
    lighting::list(roadside);
}
