//! Crash barriers: steel rails on posts, or concrete walls.

use crate::scenery::prelude::*;
use crate::world::section::VERGE;

pub const LENGTH: Span = [-1050, 0];
pub const CENTRAL: Metres = metres!(-0.5);
pub const NEAR_SIDE: Metres = VERGE.plus(metres!(0.4)).times(-1);

pub static RAIL: Model = model(&[
    cuboid([-7, 7], [0, 0], [0, 50], STEEL.dim(35)).repeated(2, [0, -525, 0]).within(42).in_elevation().in_colour(),
    wall(0, LENGTH, [42, 70], STEEL.dim(85)).in_elevation().in_colour(),
    rod([0, 0, 60], [0, LENGTH[0], 60], 30, STEEL.dim(85)).in_plan().in_colour(),
]);

/// A metre tall.
static WALL: Model = model(&[
    wall(0, LENGTH, [0, 100], CONCRETE.dim(72)).in_elevation(),
    wall(0, LENGTH, [85, 100], CONCRETE).in_elevation(),
    rod([0, 0, 100], [0, LENGTH[0], 100], 70, CONCRETE).in_plan().in_colour(),
]);

/// A row of barriers.
pub const fn lengths(name: &str, fill: fn(&mut Plot<'_>)) -> Row {
    Row::every(10.5, 130.0, name, fill).dark_beyond(390).in_lengths().on(Layer::Road)
}

/// One beyond the hard shoulder, and one along the central reservation.
pub static RAILS: Row = lengths("rails", |plot| {
    plot.add(&Prop::new(&RAIL, near_side(plot)));
    plot.add(&Prop::new(&RAIL, CENTRAL));
    far_side(plot, &RAIL);
});

pub static WALLS: Row = lengths("walls", |plot| {
    for (x, height) in [(near_side(plot), metres!(1.1)), (CENTRAL, metres!(0.8))] {
        plot.add(Prop::new(&WALL, x).stretched([Metres::ONE, Metres::ONE, height]));
    }
    far_side(plot, &WALL);
});

/// [`NEAR_SIDE`], or nearer where the road is narrow.
pub fn near_side(plot: &Plot<'_>) -> Metres {
    NEAR_SIDE + plot.stretch.narrowing(plot.y)
}

/// From the road, the central barrier hides this one.
pub fn far_side(plot: &mut Plot<'_>, barrier: &'static Model) {
    if plot.is_in_plan() {
        plot.add(Prop::new(barrier, -near_side(plot)).facing(-1));
    }
}
