//! Saves painting what a nearer, solid shape is about to cover. It changes no pixel.

use core::ops::Range;

use super::{Entry, Shape, Sketch};
use crate::raster::band::{Bounds, CELL, OverlapTest, Span};

/// Under this many pixels, a shape seldom hides enough to pay for a pass over the list.
pub const LEAST_AREA: i32 = 600;

impl Sketch<'_> {
    /// Shrinks the bounds of all that is in the list, to leave out pixels that the last entry covers wholly.
    #[inline(never)]
    pub(super) fn occlude(&mut self, columns: Range<i32>, rows: Range<i32>) {
        let Some(cover) = self.whole_bounds(columns, rows) else { return };
        let [earlier @ .., _] = self.entries() else { return };
        leave_out_of_all(earlier, &cover);
    }
}

#[inline(never)]
fn leave_out_of_all(entries: &mut [Entry], cover: &Bounds) {
    let (rows, columns) = (OverlapTest::new(cover.rows), OverlapTest::new(cover.columns));
    for entry in entries {
        if columns.overlaps(entry.bounds.columns) && rows.overlaps(entry.bounds.rows) {
            entry.leave_out(cover);
        }
    }
}

impl Entry {
    /// `cover` must meet its bounds. They stay a rectangle, so only a whole side can be cut off.
    #[inline(never)]
    fn leave_out(&mut self, cover: &Bounds) {
        let mut cover = *cover;
        match self.shape {
            // A strip finds its own middle from its bounds.
            Shape::Strip(..) => return,
            // These overhang their bounds, and so may show where the bounds do not reach.
            Shape::Glow(_)
            | Shape::Flood(_)
            | Shape::Beam(_)
            | Shape::Ridge(_)
            | Shape::Clouds(_)
            | Shape::Cone(_)
            | Shape::Curtain(_) => {
                let whole_cells = |column: i32| column & -(CELL as i32);
                let start = whole_cells(cover.columns.start() + CELL as i32 - 1);
                cover.columns = Span::new(start, whole_cells(cover.columns.end()).max(start));
            }
            _ => {}
        }
        let Bounds { rows, columns } = &mut self.bounds;
        match (cover.columns.contains(*columns), cover.rows.contains(*rows)) {
            (true, true) => self.bounds = Bounds::EMPTY,
            (true, false) => *rows = rows.without(cover.rows),
            (false, true) => *columns = columns.without(cover.columns),
            (false, false) => {}
        }
    }
}
