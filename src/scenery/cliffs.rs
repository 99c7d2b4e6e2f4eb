//! A face of rock beside the road, in lengths.

use super::prelude::*;
use super::trees::EVERGREEN;
use crate::math::hash;
use crate::world::section::VERGE;

pub const LENGTH: Metres = metres!(21);
/// A length's facets begin to show from the first of these, and are plain from the second.
const SPLIT: [Metres; 2] = [metres!(140), metres!(100)];
/// From above, the land behind the brink reaches this far from the middle of the road.
const HINTERLAND: Metres = metres!(200);
/// At the top of a face, and at its foot.
pub const MOONLIGHT: [Colour; 2] = [Colour::hex(0x1c2848), Colour::hex(0x04060c)];

static ROCK: Model = model(&[sheet(OWN.shaded(100, 60))]);
static CRAG: Model = model(&[sheet(OWN.with(Finish::Snowy).shaded(100, 50))]);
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
    rock(plot, [near, far], stone);
}

/// Between two joints, each of which is a foot, a ledge and a brink.
fn rock(plot: &mut Plot<'_>, [near, far]: [[Point; 3]; 2], stone: Colour) {
    let (bits, is_line_drawing) = (hash(plot.shared_bits(0), 7), plot.conditions.is_line_drawing());
    // Each of eight choices is from a quarter to three quarters.
    let share = |choice: u32| fx!(0.25) + fx!(1.0 / 32.0) * (bits >> (4 * choice) & 15) as i32;
    let between = |from: Point, to: Point, choice| {
        [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]).roughly_times(share(choice)))
    };
    // In a line drawing, anything that is lit would be grey.
    let [high, low] = if is_line_drawing { [Colour::BLACK; 2] } else { MOONLIGHT };
    let shown = ramp(plot.y, SPLIT[0], SPLIT[1]);
    let mut facet = |rock, corners: &[Point], shade: Fraction, opacity: Fraction| {
        plot.add(Prop::through(rock, corners).painted(stone.times(shade)).floodlit(high, low).faded(opacity));
    };
    let mut crag = between(near[2], far[2], 0);
    crag[2] += crag[2].roughly_times(share(1)) >> 2;
    facet(&ROCK, &[near[0], near[1], near[2], crag, far[2], far[1], far[0]], fx!(0.5) + share(2) / 2, Fraction::ONE);
    if is_line_drawing {
        plot.add(&Prop::through(&BRINK, &[near[2], crag, far[2], far[1]]));
    } else if shown > Fraction::ZERO {
        // A lit buttress runs down from the crag to a boss in the middle of the face, and has a shadow under it.
        let (boss, notch) =
            (between(between(near[1], far[1], 3), between(near[0], crag, 4), 5), between(crag, far[1], 7));
        facet(&CRAG, &[between(near[1], near[2], 6), crag, notch, boss], Fraction::ONE, shown);
        facet(&ROCK, &[boss, notch, between(far[0], far[1], 2), between(near[0], far[0], 6)], fx!(0.42), shown);
    }
}
