//! Across a UK motorway. `x` is measured to the right from the middle of the central reservation,
//! so the viewer's carriageway is negative and the oncoming one is its mirror image.

use crate::math::units::Metres;

const LANE_M: f64 = 3.65;
const INNER_EDGE_M: f64 = 2.25;

pub const LANE_WIDTH: Metres = metres!(LANE_M);
/// From the middle of the road to the edge of lane 3.
pub const INNER_EDGE: Metres = metres!(INNER_EDGE_M);
/// From the middle of the road to the line between lane 1 and the hard shoulder.
pub const OUTER_EDGE: Metres = metres!(INNER_EDGE_M + 3.0 * LANE_M);
/// From the middle of the road to the far side of the hard shoulder.
pub const VERGE: Metres = metres!(INNER_EDGE_M + 3.0 * LANE_M + 3.3);

/// The middle of the viewer's lane 1 (left) to 3. Lane 0 is the hard shoulder.
pub const fn lane_centre(lane: u8) -> Metres {
    metres!(-(INNER_EDGE_M + 3.5 * LANE_M)).plus(LANE_WIDTH.times(lane as i32))
}
