//! The motorway's paint and lamplight, which both of its cameras show.

use super::Moment;
use super::ambience::{self, Ambience};
use crate::math::{Fixed, Fraction, Metres, MetresPerSecond, Odometer, mul, mul_roughly, ramp};
use crate::raster::{Colour, Floor, Line};
use crate::screen::Screen;
use crate::world::road::{COLUMN_SPACING, Road};
use crate::world::section::{INNER_EDGE, LANE_WIDTH, VERGE};

pub const LANTERN_HEIGHT: Metres = fx!(11);
/// From a column to each of its two lanterns.
pub const OUTREACH: Metres = fx!(2);
/// A 2 m mark in every 9 m (Traffic Signs Manual, chapter 5).
const DASH: Metres = fx!(2);
const DASH_SPACING: Metres = fx!(9);
/// Columns whose light on the road is worked out.
const POOLS: usize = 14;

/// Both carriageways' lines, measured from `axis`, with no beam on them.
pub fn floor(axis: Metres, handedness: i32, screen: Screen, ambience: &Ambience) -> Floor {
    let across = |x: Metres| (x - axis) * handedness;
    let lines = [-4, -3, -2, -1, 1, 2, 3, 4].map(|number: i32| {
        let dashed = matches!(number.abs(), 2 | 3);
        let width = if dashed { fx!(0.15) } else { fx!(0.2) } * if screen.is_one_bit() { 2 } else { 1 };
        Line {
            across: across((INNER_EDGE.number() + LANE_WIDTH.number() * (number.abs() - 1)) * number.signum()),
            width,
            dashed,
        }
    });
    let paint = if screen.is_one_bit() { Colour::WHITE } else { Colour::BLACK };
    Floor {
        middle: across(Metres::ZERO),
        half_width: VERGE.number(),
        verge: ambience.land,
        beam: Colour::BLACK,
        lobe: fx!(0.5),
        paint,
        lines,
    }
}

/// How far back the last dash began.
pub fn dashes_passed(place: Odometer) -> Metres {
    place.last_marker(DASH_SPACING).1
}

/// The paint's share of all the road that passes between two places while the shutter is open.
/// They are measured from the start of a dash.
pub fn dash(from: Metres, to: Metres, speed: MetresPerSecond) -> Fraction {
    let painted = |along: Metres| {
        let whole = (along.to_bits().max(0) as u32 / DASH_SPACING.to_bits() as u32) as i32;
        DASH * whole + (along - DASH_SPACING * whole).min(DASH)
    };
    let (from, to) = (from - speed / 256, to + speed / 256 + fx!(0.01));
    ramp(painted(to) - painted(from), Metres::ZERO, to - from)
}

/// The light on the road under the next few columns.
pub struct Pools {
    /// The number of the last column passed, and how far back it is.
    pub column: (u32, Metres),
    colours: [Colour; POOLS],
}

impl Pools {
    pub fn new(road: &Road, place: Odometer, screen: Screen, moment: &Moment<'_>) -> Self {
        let (column, level) = (place.last_marker(COLUMN_SPACING), moment.evening(screen).level);
        let colours = core::array::from_fn(|count| {
            let lantern = road.lantern(column.0.wrapping_add(count as u32)).filter(|_| !screen.is_one_bit());
            lantern.map_or(Colour::BLACK, |lantern| ambience::pool(lantern, level, moment.climate.wet))
        });
        Self { column, colours }
    }

    /// On the middle of the road. Far off, the pools run together.
    #[inline(never)]
    pub fn at(&self, ahead: Metres) -> Colour {
        let along = mul(ahead + self.column.1, fx!(1.0 / 42.0)).max(Fixed::ZERO);
        let (count, between) = (along.to_num::<usize>().min(POOLS - 2), along.frac());
        let (near, far) = (self.colours[count], self.colours[count + 1]);
        let colour = if near == far { near } else { near.lerp(far, between) };
        let contrast = (fx!(0.72) - ahead / 256).max(Fixed::ZERO);
        let dip = mul_roughly(between, Fixed::ONE - between) * 4;
        colour.times(fx!(0.68) + mul_roughly(contrast, fx!(0.44) - mul_roughly(dip, dip)))
    }
}
