//! Rows: evenly spaced plots of one kind.

use core::ops::Range;

use super::model::Outlook;
use super::plot::{Conditions, Plot, Stage};
use crate::math::units::Metres;
use crate::math::{Fraction, hash};
use crate::world::route::Stretch;

/// What a row lies on. From above, the picture is built up in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Far below a bridge's deck.
    Water,
    /// Under the road.
    Land,
    /// On the road, under the traffic.
    Road,
    Standing,
    /// Over a tunnel, whose mouth must show through it.
    Hill,
}

#[derive(Debug)]
pub struct Row {
    /// From its name, so that no other row's choices depend on it.
    stream: u32,
    fill: fn(&mut Plot<'_>),
    spacing: Metres,
    /// From the road, it has faded away by here.
    pub range: Metres,
    /// A panel in full detail by day has only its lights from here. See [`Conditions::acuity`].
    solid_range: Option<Metres>,
    /// Whether it has none.
    is_dark: bool,
    /// How far its props reach behind their plot, and ahead of it.
    pub behind: Metres,
    pub ahead: Metres,
    /// About the height of the tallest.
    pub height: Metres,
    /// About how far from the road the furthest stands.
    pub out: Metres,
    pub layer: Layer,
    only: Option<Outlook>,
    is_in_lengths: bool,
    pub casts_shadows: bool,
    /// Whether a busy picture may shorten its range. It stands among others, and lights no road.
    pub may_thin: bool,
}

impl Row {
    /// Has `fill` furnish a plot every `spacing` metres, which shows from within `range` metres.
    pub const fn every(spacing: f64, range: f64, name: &str, fill: fn(&mut Plot<'_>)) -> Self {
        let (mut stream, mut index) = (0, 0);
        while index < name.len() {
            (stream, index) = (hash(stream, name.as_bytes()[index] as u32), index + 1);
        }
        Self {
            stream,
            fill,
            spacing: Metres::from_decimal(spacing),
            range: Metres::from_decimal(range),
            solid_range: None,
            is_dark: false,
            behind: Metres::ZERO,
            ahead: Metres::ZERO,
            height: metres!(12),
            // What shows from further along the road mostly stands further from it.
            out: Metres::from_decimal(range / 6.0 + 20.0),
            layer: Layer::Standing,
            only: None,
            is_in_lengths: false,
            casts_shadows: false,
            may_thin: false,
        }
    }

    /// A row of just one.
    pub const fn single(range: f64, name: &str, fill: fn(&mut Plot<'_>)) -> Self {
        Self::every(10_000.0, range, name, fill)
    }

    /// For what runs along the road, such as a rail. Each plot is at the far end of its length, which has that drawn
    /// before whatever stands beside it.
    pub const fn in_lengths(self) -> Self {
        Self { is_in_lengths: true, behind: self.spacing, ..self }
    }

    pub const fn reaching(self, behind: i32, ahead: i32) -> Self {
        Self { behind: Metres::from_int(behind), ahead: Metres::from_int(ahead), ..self }
    }

    pub const fn tall(self, height: i32) -> Self {
        Self { height: Metres::from_int(height), ..self }
    }

    pub const fn standing_out(self, out: i32) -> Self {
        Self { out: Metres::from_int(out), ..self }
    }

    pub const fn on(self, layer: Layer) -> Self {
        Self { layer, ..self }
    }

    /// It is too flat or too well hidden to show from the road.
    pub const fn in_plan(self) -> Self {
        Self { only: Some(Outlook::Plan), ..self }
    }

    /// It is too far off to show from above, or would hide the road.
    pub const fn in_elevation(self) -> Self {
        Self { only: Some(Outlook::Elevation), ..self }
    }

    pub const fn with_shadows(self) -> Self {
        Self { casts_shadows: true, ..self }
    }

    pub const fn thinning(self) -> Self {
        Self { may_thin: true, ..self }
    }

    /// From further off it is too thin or too dim to be missed, and only its lights are drawn.
    pub const fn solid_within(self, range: i32) -> Self {
        Self { solid_range: Some(Metres::from_int(range)), ..self }
    }

    /// Likewise for a row that has no lights.
    pub const fn dark_beyond(self, range: i32) -> Self {
        Self { is_dark: true, ..self.solid_within(range) }
    }

    /// Nothing of it is drawn from further off than this.
    pub fn furthest_seen(&self, conditions: &Conditions<'_>) -> Metres {
        self.solid_range.filter(|_| self.is_dark).map_or(Metres::MAX, |range| conditions.seen_from(range))
    }

    pub const fn is_in_lengths(&self) -> bool {
        self.is_in_lengths
    }
}

/// Where one stretch lists its rows: from the outside in, and from the ground up.
pub struct Roadside<'a, 'b> {
    pub stretch: &'a Stretch,
    pub conditions: &'b Conditions<'b>,
    /// Where along the road a row's plots are wanted.
    pub wanted: &'b dyn Fn(&Row) -> Range<Metres>,
    pub found: &'b mut dyn FnMut(Plots<'a>),
}

impl Roadside<'_, '_> {
    /// Each of `rows`, the whole length of the stretch.
    #[inline(never)]
    pub fn every(&mut self, rows: &[&'static Row]) {
        rows.iter().for_each(|row| self.along(row, self.stretch.span()));
    }

    pub fn at(&mut self, row: &'static Row, y: Metres) {
        self.along(row, y..y + metres!(1));
    }

    /// From the start of `span`.
    #[inline(never)]
    pub fn along(&mut self, row: &'static Row, span: Range<Metres>) {
        let span = if row.is_in_lengths { span.start + row.spacing..span.end + metres!(1) } else { span };
        self.spaced(row, span, row.spacing);
    }

    /// Likewise, with a `spacing` other than the row's own.
    #[inline(never)]
    pub fn spaced(&mut self, row: &'static Row, span: Range<Metres>, spacing: Metres) {
        if row.only.is_some_and(|only| only != self.conditions.outlook) {
            return;
        }
        let wanted = (self.wanted)(row);
        let end = span.end.min(wanted.end);
        if end <= span.start.max(wanted.start) {
            return;
        }
        let count = |length: Metres| (length.max(Metres::ZERO) + spacing - Metres::DELTA).count_of(spacing);
        let (nearest, number) = (count(wanted.start - span.start), count(end - span.start) - 1);
        if nearest <= number {
            let (y, number, nearest) = (span.start + spacing * number, number as i16, nearest as i16);
            (self.found)(Plots { row, stretch: self.stretch, y, depth: y, spacing, number, nearest });
        }
    }
}

/// Some plots of one row, which are taken from far to near. There is always another.
pub struct Plots<'a> {
    pub row: &'static Row,
    pub stretch: &'a Stretch,
    /// Of the next.
    pub y: Metres,
    /// That again, unless they have been [`Self::reversed`].
    pub depth: Metres,
    /// Negative once they have.
    spacing: Metres,
    number: i16,
    nearest: i16,
}

impl Plots<'_> {
    /// Puts the props of the next on `stage`.
    #[inline(never)]
    pub fn fill(&self, conditions: &Conditions<'_>, stage: &mut dyn Stage) {
        let (row_seed, number) = (self.stretch.choice(self.row.stream), i32::from(self.number));
        let bits = row_seed.wrapping_add(number as u32);
        let (stretch, y) = (self.stretch, self.y);
        let solidity = self.row.solid_range.map_or(Fraction::ONE, |range| conditions.presence(y, range));
        (self.row.fill)(&mut Plot { stretch, conditions, number, y, solidity, row_seed, bits, stage });
    }

    /// Moves on, and returns whether there was one to move on to.
    pub fn advance(&mut self) -> bool {
        let was_last = self.number == self.nearest;
        self.number -= self.spacing.sign() as i16;
        self.y -= self.spacing;
        self.depth -= self.spacing.abs();
        !was_last
    }

    /// From far to near, for a camera that looks back.
    pub fn reversed(self) -> Self {
        let y = self.y - self.spacing * i32::from(self.number - self.nearest);
        let depth = if self.row.is_in_lengths { self.spacing - y } else { -y };
        Self { y, depth, spacing: -self.spacing, number: self.nearest, nearest: self.number, ..self }
    }
}
