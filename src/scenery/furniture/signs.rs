//! Painted signs.

use super::wording;
use crate::raster::Lettering;
use crate::scenery::prelude::*;
use crate::world::section::VERGE;

pub const BLUE: Paint = matt(0x1450c8).with(Finish::Reflective);
pub const SIGN_WHITE: Paint = WHITE.with(Finish::Reflective);
/// The inner edge of a sign beyond the hard shoulder.
pub const VERGE_EDGE: Metres = VERGE.plus(metres!(1)).times(-1);

/// A board with a border, and the prop's words on it.
pub const fn board(x: Span, z: Span, face: Paint, ink: Paint) -> [Part; 3] {
    let (middle, size) = ([(x[0] + x[1]) / 2, (z[0] + z[1]) / 2], [x[1] - x[0], z[1] - z[0]]);
    [
        panel(x, z, ink),
        panel([x[0] + 10, x[1] - 10], [z[0] + 10, z[1] - 10], face),
        words(middle, [size[0] - size[0] / 7, size[1] - size[1] / 7], Lettering::Painted, ink),
    ]
}

/// A board on two posts, which reaches outwards from [`VERGE_EDGE`].
pub const fn on_posts(width: i16, height: i16, face: Paint, ink: Paint) -> [Part; 4] {
    let [border, face, words] = board([-width, 0], [170, 170 + height], face, ink);
    [post(-width / 4, [0, 180], 20, STEEL.dim(60)).repeated(2, [-width / 2, 0, 0]), border, face, words]
}

static ROUTE_SIGN: Model = model(&on_posts(760, 320, BLUE, SIGN_WHITE));

/// How far it is to two towns.
pub fn route_sign(plot: &mut Plot<'_>) {
    let [near, far] = [1, 2].map(|rank| wording::town_and_miles(plot.bits(), rank));
    plot.add(Prop::new(&ROUTE_SIGN, VERGE_EDGE).saying(&[&near, &far]));
}
