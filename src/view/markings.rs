//! The motorway's paint, which both of its cameras show.

use crate::math::units::{Metres, MetresPerSecond, Seconds};
use crate::math::{Fixed, Fraction, Odometer, ramp};
use crate::raster::{Colour, Ground, Stripe};
use crate::screen::Screen;
use crate::view::style::Style;
use crate::world::section::{INNER_EDGE, LANE_WIDTH, OUTER_EDGE, VERGE};

/// A 2 m mark in every 9 m (Traffic Signs Manual, chapter 5).
pub const DASH: Metres = metres!(2);
pub const DASH_SPACING: Metres = metres!(9);
/// Half the time over which dashes are smeared.
const HALF_SHUTTER: Seconds = seconds!(1.0 / 256.0);

/// Both carriageways, measured from `axis`, with no beam on them. The first eight stripes are
/// the lines, from our hard shoulder across to the other.
pub fn ground(axis: Metres, handedness: i32, screen: Screen) -> Ground {
    let across = |x: Metres| (x - axis) * handedness;
    let mut stripes = [Stripe::NONE; _];
    for (stripe, number) in stripes.iter_mut().zip([-4i32, -3, -2, -1, 1, 2, 3, 4]) {
        let dashed = matches!(number.abs(), 2 | 3);
        *stripe = Stripe {
            across: across((INNER_EDGE + LANE_WIDTH * (number.abs() - 1)) * number.signum()),
            width: if dashed { metres!(0.15) } else { metres!(0.2) } * Style::of(screen).marking_width,
            blur: Metres::ZERO,
            strength: Fixed::ONE,
            dashed,
        };
    }
    Ground {
        middle: across(Metres::ZERO),
        half_width: VERGE,
        edge: OUTER_EDGE,
        pool_reach: metres!(24),
        beam: Colour::BLACK,
        lobe: metres!(0.5),
        stripe_glow: Style::of(screen).ink(Colour::BLACK, Colour::WHITE),
        stripes,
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
        let whole = along.max(Metres::ZERO).count_of(DASH_SPACING);
        DASH * whole + (along - DASH_SPACING * whole).min(DASH)
    };
    let smear = speed * HALF_SHUTTER;
    let (from, to) = (from - smear, to + smear + metres!(0.01));
    ramp(painted(to) - painted(from), Metres::ZERO, to - from)
}
