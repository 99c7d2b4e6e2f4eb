//! The city at a slant: first the ground, then the traffic on it, and then all that stands, from far to near.
//!
//! Cars are found through the occupancy grid, so a picture costs only what is in view.

mod blocks;
mod bridges;
mod river;
mod scene;
mod streets;
#[cfg(test)]
mod tests;

use core::ops::RangeInclusive;

pub use self::scene::CityScene;
use super::aerial::{Aerial, Air, BODY_SCALE, DASH_SCALE, picture_size};
use super::camera::Framing;
use crate::math::units::{Metre, Metres};
use crate::math::{Fixed, Vec2, ramp};
use crate::raster::{Colour, Sketch};
use crate::view::Moment;
use crate::world::city::CitySnapshot;
use crate::world::city::plan::{BLOCK, Crossroads, nearest_block};

const AIR: Air = Air { glow: Colour::hex(0x140a0c), haziness: fx!(0.32) };
/// The side of the square of air in which weather is drawn.
const WEATHER_SPAN: Metres = metres!(440);

/// A junction, and the block to the north-east of it. The city has no edge, so many tiles share one junction's traffic.
#[derive(Clone, Copy)]
struct Tile {
    /// In blocks from the origin.
    east: i32,
    north: i32,
    junction: Crossroads,
}

impl Tile {
    /// Where its junction is.
    fn corner(self) -> Vec2<Metre> {
        Vec2::new(BLOCK * self.east, BLOCK * self.north)
    }
}

struct CityView<'a, 'b> {
    aerial: Aerial<'a, 'b>,
    city: CitySnapshot<'a>,
    /// The tiles that may show, in blocks from the origin.
    columns: RangeInclusive<i32>,
    rows: RangeInclusive<i32>,
}

#[inline(never)]
fn draw(sketch: &mut Sketch<'_>, city: CitySnapshot<'_>, framing: &Framing, overlay: bool, moment: &Moment<'_>) {
    let mut aerial = Aerial::new(sketch, framing, &AIR, moment);
    // The streams of light are the picture, so a large screen keeps them even where it has room for cars.
    aerial.streaks = ramp(framing.scale / picture_size(aerial.sketch.screen()).max(Fixed::ONE), BODY_SCALE, DASH_SCALE);
    // A tower that stands below the picture can reach up into it, and so can a shadow from any side.
    let [low, high] = aerial.camera.bounds(blocks::TALLEST);
    let columns = nearest_block(low.x) - 1..=nearest_block(high.x);
    let rows = nearest_block(low.y) - 1..=nearest_block(high.y);
    let mut view = CityView { aerial, city, columns, rows };

    view.streets();
    view.river();
    view.each_tile(|view, tile| {
        view.bridge_deck(tile);
        view.block_ground(tile);
    });
    if view.aerial.lighting.shadow_strength > Fixed::ZERO {
        view.each_tile(CityView::block_shadows);
    }
    view.each_tile(CityView::street_lights);
    view.traffic(overlay);
    view.aerial.fog_banks(WEATHER_SPAN);
    view.each_tile(CityView::block);
    view.aerial.precipitation(WEATHER_SPAN);
}

impl CityView<'_, '_> {
    fn tile(&self, east: i32, north: i32) -> Tile {
        Tile { east, north, junction: self.city.plan.offset(self.city.plan.middle(), east, north) }
    }

    /// Visits the tiles that may show, each after all those that it could hide.
    #[inline(never)]
    fn each_tile(&mut self, visit: fn(&mut Self, Tile)) {
        let half_block = Vec2::new(BLOCK / 2, BLOCK / 2);
        // A junction's tile of cars reaches beyond the block, and so does the shadow of a tower.
        let reach = BLOCK + metres!(70);
        let beneath = self.aerial.camera.nadir - half_block;
        for north in inwards(&self.rows, nearest_block(beneath.y)) {
            for east in inwards(&self.columns, nearest_block(beneath.x)) {
                let middle = Vec2::new(BLOCK * east, BLOCK * north) + half_block;
                if self.aerial.camera.sees(middle, reach, blocks::TALLEST) {
                    visit(self, self.tile(east, north));
                }
            }
        }
    }
}

/// Every number of `range`, from each end in towards `last`.
fn inwards(range: &RangeInclusive<i32>, last: i32) -> impl Iterator<Item = i32> + use<> {
    let last = last.clamp(*range.start(), *range.end());
    (*range.start()..last).chain((last..*range.end() + 1).rev())
}
