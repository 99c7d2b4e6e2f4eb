//! A frame is painted in strips, each of which is a row of tiles.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::{Packing, Painter};

pub(crate) const TILE_COLUMNS: usize = Packing::TILE;
pub(crate) const ROWS: usize = 8;
pub(crate) const MOST_COLUMNS: usize = 320;

/// A scan that crosses the picture sideways is followed in bands this wide. Narrower ones would give a frame longer to
/// finish, but cost more to paint.
const BAND_COLUMNS: usize = 5 * TILE_COLUMNS;

/// The order in which a display takes a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StripOrder {
    /// From the top and the bottom in turn. The first are painted by one core, while the other composes, so they must
    /// be quick if the wire is to stay busy. The slowest are round the horizon, and come when both cores paint.
    Quickest,
    /// Behind a refresh that runs from the top.
    Downwards,
    /// Behind a refresh that runs from the left: all of one band, and then the next.
    Rightwards,
}

/// What one core paints with.
pub type Easel = Painter<ROWS>;

/// How a picture is cut into strips, and the order that they are painted in.
#[derive(Clone, Copy, Debug)]
pub struct Strips {
    picture: Size,
    across: u32,
    down: u32,
    order: StripOrder,
}

impl Strips {
    /// For a picture of this size.
    pub fn of(picture: Size, order: StripOrder) -> Self {
        let widest = if order == StripOrder::Rightwards { BAND_COLUMNS } else { MOST_COLUMNS };
        let across = picture.width.div_ceil(widest as u32);
        Self { picture, across, down: picture.height.div_ceil(ROWS as u32), order }
    }

    /// How many there are.
    pub const fn count(&self) -> u32 {
        self.across * self.down
    }

    /// The one that is painted after `index` others.
    pub fn window(&self, index: u32) -> Rectangle {
        let (turn, column) = (index / self.across, index % self.across);
        let (row, column) = match self.order {
            StripOrder::Quickest => (if turn % 2 == 0 { turn / 2 } else { self.down - 1 - turn / 2 }, column),
            StripOrder::Downwards => (turn, column),
            StripOrder::Rightwards => (index % self.down, index / self.down),
        };
        let width = self.picture.width.div_ceil(self.across).next_multiple_of(TILE_COLUMNS as u32);
        let corner = Size::new(column * width, row * ROWS as u32);
        Rectangle::new(Point::zero() + corner, Size::new(width, ROWS as u32).component_min(self.picture - corner))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_cover_a_picture_once() {
        let orders = [StripOrder::Quickest, StripOrder::Downwards, StripOrder::Rightwards];
        for (width, order) in (32..=480).flat_map(|width| orders.map(|order| (width, order))) {
            let height = 32 + width % 23;
            let strips = Strips::of(Size::new(width, height), order);
            let mut times = vec![0; (width * height) as usize];
            for window in (0..strips.count()).map(|index| strips.window(index)) {
                assert!(window.size.width <= 320 && window.top_left.x % 16 == 0);
                window.points().for_each(|at| times[(at.y * width as i32 + at.x) as usize] += 1);
            }
            assert!(times.iter().all(|&times| times == 1), "{width}x{height} {order:?}");
        }
    }
}
