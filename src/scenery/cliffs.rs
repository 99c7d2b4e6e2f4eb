//! A face of rock beside the road, in lengths.

use super::prelude::*;
use super::trees::EVERGREEN;
use crate::world::section::VERGE;

pub const LENGTH: Metres = metres!(21);
/// A facet's cleft begins to show from the first of these, and is darkest from the second.
const SPLIT: [Metres; 2] = [metres!(150), metres!(90)];
/// From above, the land behind the brink reaches this far from the middle of the road.
const HINTERLAND: Metres = metres!(200);
const MOONLIGHT: Colour = Colour::hex(0x0c1420);

static ROCK: Model = model(&[sheet(OWN.shaded(100, 66))]);
static CRAG: Model = model(&[sheet(OWN.with(Finish::Snowy).shaded(100, 72))]);
static TURF: Model = model(&[sheet(matt(0x46603a).with(Finish::Snowy)).in_plan().in_colour()]);
/// All that a line drawing has of it.
static BRINK: Model = model(&[wire(16, WHITE)]);

/// What grows behind the brink, and its least and greatest height in metres.
pub struct Growth(pub &'static Model, pub [i32; 2]);

/// How far the land stands above the road `y` ahead. A wave lifts it by up to `swell` either way from its `mean`.
#[inline(never)]
pub fn height(stretch: &Stretch, y: Metres, mean: Metres, swell: Metres) -> Metres {
    // Two waves to a stretch, so that one held stretch joins the next.
    let along = (y - stretch.start) / stretch.length();
    let height = (mean + swell * Turns::of(along * 2).cos()).max(Metres::ZERO);
    if stretch.held { height } else { height * ramp((y - stretch.start).min(stretch.end - y), LENGTH, metres!(300)) }
}

/// The length that ends at the plot, on one `side`, with these `heights` at its near end and its far one.
#[inline(never)]
pub fn face(plot: &mut Plot<'_>, side: i32, heights: [Metres; 2], stone: Colour, growth: &Growth) {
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
    let inland = |[_, y, z]: Point| [HINTERLAND * side, y, z];
    plot.add(&Prop::through(&TURF, &[near[2], far[2], inland(far[2]), inland(near[2])]));
    for rank in 0..if plot.is_in_plan() { 4 } else { 1 } {
        plot.restart(rank);
        let (x, z) = (far[2][0] + metres!(9) * rank * side, far[2][2]);
        let mut plant = trees::tree(plot, growth.0, x, growth.1, EVERGREEN);
        if z > metres!(3) && !plot.one_in(3) {
            // A quarter of it is behind the brink.
            let foot = z - plant.scale[2] * 250;
            plot.add(plant.ahead(metres!(-6) * (rank % 3)).raised(foot));
        }
    }
    // In a line drawing, anything that is lit would be grey.
    let moonlight = if plot.conditions.is_line_drawing() { Colour::BLACK } else { MOONLIGHT };
    let unlike = ramp(plot.y, SPLIT[0], SPLIT[1]);
    for (rock, level) in [(&CRAG, 1), (&ROCK, 0)] {
        let corners = [near[level], near[level + 1], far[level + 1], far[level]];
        let (shade, facet) = (plot.between(fx!(0.6), fx!(1)), plot.between(fx!(0.55), fx!(0.8)));
        plot.add(Prop::through(rock, &corners).painted(stone.times(shade)).lit(moonlight));
        if unlike > Fraction::ZERO {
            // A cleft, which runs from the top of the far joint to the middle of the foot.
            let middle = [0, 1, 2].map(|axis| (corners[0][axis] + corners[3][axis]) >> 1);
            let paint = stone.times(shade * lerp(Fixed::ONE, facet, unlike));
            plot.add(Prop::through(rock, &[corners[2], corners[3], middle]).painted(paint).lit(moonlight));
        }
    }
    if plot.conditions.is_line_drawing() {
        plot.add(&Prop::through(&BRINK, &[near[2], far[2], far[1]]));
    }
}
