//! What stands by the road. Each place lists rows of features, and one pass takes them all from far to near.

use core::ops::Range;

use heapless::Vec;

use super::Drive;
use super::camera::Plane;
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, Quantity, Unit, hash, lerp, ramp};
use crate::world::route::Stretch;

/// Rows past this many are left out. The nearest stretches list theirs first.
const MOST_ROWS: usize = 40;

/// Draws one feature.
pub type Draw = fn(&mut Drive<'_, '_>, &Feature<'_>);

/// One thing by the road, about to be drawn.
#[derive(Clone, Copy)]
pub struct Feature<'a> {
    pub stretch: &'a Stretch,
    /// Its place in its row, from 0 for the first that is reached.
    pub number: i32,
    /// It may be behind the eye, if its row says so.
    pub depth: Metres,
    pub plane: Plane,
    /// How much air it is seen through: its depth, or less for what stands above the haze.
    pub air: Metres,
    /// It arrives out of the haze over the last third of its range.
    pub opacity: Fraction,
    pub seed: u32,
}

impl Feature<'_> {
    /// Well-mixed bits for its `number`th choice.
    pub fn choice(&self, number: u32) -> u32 {
        hash(self.seed, number)
    }

    /// Its `number`th choice of a value.
    pub fn between<U: Unit>(&self, number: u32, low: Quantity<U>, high: Quantity<U>) -> Quantity<U> {
        lerp(low, high, Fraction::from_hash(self.choice(number)))
    }

    /// Whether its `number`th chance, of one in `odds`, comes up.
    pub fn one_in(&self, odds: u32, number: u32) -> bool {
        (self.choice(number) >> 16) * odds < 1 << 16
    }

    /// The same, `strength` as opaque.
    pub fn faded(&self, strength: Fixed) -> Self {
        Self { opacity: self.opacity * strength, ..*self }
    }

    /// The same, for something so tall that most of it stands above the haze.
    pub fn towering(&self) -> Self {
        Self { air: self.air / 2, ..*self }
    }

    /// Another feature at the same depth, whose choices are its own.
    pub fn sibling(&self, number: u32) -> Self {
        Self { seed: hash(!self.seed, number), ..*self }
    }
}

/// Evenly spaced features of one kind.
struct FeatureRow<'a> {
    stretch: &'a Stretch,
    draw: Draw,
    /// Of the furthest that is still to be drawn.
    depth: Metres,
    number: i16,
    /// The number of the nearest that can be seen.
    last: i16,
    spacing: Metres,
    range: Metres,
    seed: u32,
}

/// The rows of all the stretches in sight.
pub struct Features<'a> {
    /// By the depth of their next feature.
    rows: Vec<FeatureRow<'a>, MOST_ROWS>,
}

/// Where one stretch lists its rows.
pub struct Roadside<'a, 'b> {
    features: &'b mut Features<'a>,
    pub stretch: &'a Stretch,
    /// Nothing beyond this can be seen through the air.
    sight: Metres,
    rows: u32,
}

impl<'a> Features<'a> {
    pub const EMPTY: Self = Self { rows: Vec::new() };

    pub fn beside<'b>(&'b mut self, stretch: &'a Stretch, sight: Metres) -> Roadside<'a, 'b> {
        Roadside { features: self, stretch, sight, rows: 0 }
    }

    /// The depth of the furthest feature that is left.
    pub fn furthest(&self) -> Option<Metres> {
        self.rows.last().map(|row| row.depth)
    }

    pub fn draw_furthest(&mut self, drive: &mut Drive<'_, '_>) {
        let Some(row) = self.rows.last_mut() else { return };
        let feature = Feature {
            stretch: row.stretch,
            number: row.number.into(),
            depth: row.depth,
            plane: drive.camera.plane(row.depth),
            air: row.depth,
            opacity: ramp(row.depth, row.range, row.range - row.range / 3),
            seed: hash(row.seed, row.number as u32),
        };
        drive.clip_to(&feature.plane);
        (row.draw)(drive, &feature);

        if row.number == row.last {
            self.rows.pop();
        } else {
            row.number -= 1;
            row.depth -= row.spacing;
            self.sink_last();
        }
    }

    #[cfg(test)]
    pub fn spare_rows(&self) -> usize {
        MOST_ROWS - self.rows.len()
    }

    fn sink_last(&mut self) {
        let mut index = self.rows.len() - 1;
        while index > 0 && self.rows[index - 1].depth >= self.rows[index].depth {
            self.rows.swap(index - 1, index);
            index -= 1;
        }
    }
}

impl Roadside<'_, '_> {
    /// One feature at `depth`, which is drawn while that is within `seen`.
    pub fn at(&mut self, depth: Metres, seen: Range<Metres>, draw: Draw) {
        self.along(depth..depth + metres!(1), metres!(1000), seen, draw);
    }

    /// A feature every `spacing`, the whole length of the stretch.
    pub fn every(&mut self, spacing: Metres, seen: Range<Metres>, draw: Draw) {
        self.along(self.stretch.span(), spacing, seen, draw);
    }

    /// A feature every `spacing` of `span`, from its start.
    #[inline(never)]
    pub fn along(&mut self, span: Range<Metres>, spacing: Metres, seen: Range<Metres>, draw: Draw) {
        self.rows += 1;
        let range = seen.end.min(self.sight);
        let end = span.end.min(range);
        if end <= span.start.max(seen.start) {
            return;
        }
        let count = |length: Metres| (length.max(Metres::ZERO) + spacing - Metres::DELTA).count_of(spacing);
        let (last, number) = (count(seen.start - span.start), count(end - span.start) - 1);
        let depth = span.start + spacing * number;
        let seed = self.stretch.choice(self.rows << 16);
        let row = FeatureRow {
            stretch: self.stretch,
            draw,
            depth,
            number: number as i16,
            last: last as i16,
            spacing,
            range,
            seed,
        };
        if last <= number && self.features.rows.push(row).is_ok() {
            self.features.sink_last();
        }
    }
}
