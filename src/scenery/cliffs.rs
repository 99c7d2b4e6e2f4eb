//! A face of rock beside the road, in lengths.

use super::prelude::*;
use crate::world::section::VERGE;

pub const LENGTH: Metres = metres!(21);
/// From above, the land behind the brink reaches this far from the middle of the road.
const HINTERLAND: Metres = metres!(200);

static ROCK: Model = model(&[sheet(OWN.shaded(100, 72)).in_colour()]);
static CRAG: Model = model(&[sheet(OWN.with(Finish::Snowy).shaded(100, 80)).in_colour()]);
static TURF: Model = model(&[sheet(matt(0x46603a).with(Finish::Snowy)).in_plan().in_colour()]);
/// All that a line drawing has of it.
static BRINK: Model = model(&[wire(30, WHITE).within(260)]);

/// How far the land stands above the road `y` ahead. A wave lifts it by up to `swell` either way from its `mean`.
#[inline(never)]
pub fn height(stretch: &Stretch, y: Metres, mean: Metres, swell: Metres) -> Metres {
    // Two waves to a stretch, so that one held stretch joins the next.
    let along = (y - stretch.start) / stretch.length();
    let height = (mean + swell * Turns::of(along * 2).cos()).max(Metres::ZERO);
    if stretch.held { height } else { height * ramp((y - stretch.start).min(stretch.end - y), LENGTH, metres!(300)) }
}

/// The length that ends at the plot, on one `side`, with these `heights` at its near end and its far one.
/// Returns a place on top of it.
#[inline(never)]
pub fn face(plot: &mut Plot<'_>, side: i32, heights: [Metres; 2], stone: Colour) -> Point {
    // Each joint has a foot, a ledge and a brink, which the lengths on both sides of it agree on.
    let [near, far] = [0, 1].map(|end| {
        // Lengths overlap, so that no light leaks between them.
        let (y, height) = ((LENGTH + metres!(0.5)) * (end - 1), heights[end as usize]);
        let foot = VERGE + metres!(1.5) - plot.stretch.narrowing(plot.y + y);
        let is_joint = plot.number + end == 0 || plot.y + y > plot.stretch.end - Metres::ONE;
        let bits = if is_joint { 0 } else { plot.shared_bits(end - 1) };
        let share = |byte: u32| height.roughly_times(Fraction::from_bits((bits >> (8 * byte) & 255) as i32 * 64));
        let (ledge, brink) = ((height >> 2) + share(0), height - share(1));
        let (ledge_out, brink_out) = (foot + (share(2) >> 1), foot + (height >> 2) + share(3));
        [[foot * side, y, Metres::ZERO], [ledge_out * side, y, ledge], [brink_out * side, y, brink]]
    });
    if plot.conditions.is_line_drawing {
        plot.add(&Prop::through(&BRINK, &[near[2], far[2], far[1], far[0]]));
    }
    let inland = |[_, y, z]: Point| [HINTERLAND * side, y, z];
    plot.add(&Prop::through(&TURF, &[near[2], far[2], inland(far[2]), inland(near[2])]));
    for (rock, level) in [(&CRAG, 1), (&ROCK, 0)] {
        let shade = stone.times(plot.between(fx!(0.55), fx!(1)));
        let corners = [near[level], near[level + 1], far[level + 1], far[level]];
        plot.add(Prop::through(rock, &corners).painted(shade).lit(const { Colour::hex(0x141820) }));
    }
    [far[2][0] + metres!(2) * side, metres!(-1), far[2][2] - Metres::ONE]
}
