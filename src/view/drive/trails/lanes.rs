//! Far off, a lane's ribbons run together. Their light is added up at a few depths, and drawn as one.

use super::Trail;
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, ramp};
use crate::raster::{RibbonEnd, Tint};
use crate::view::drive::Drive;
use crate::view::drive::camera::slice_depth;
use crate::world::section::{LANE_WIDTH, lane_centre};

/// The first joint is at this slice of the road, and the rest are at every other one.
const FIRST_SLICE: usize = 11;
const JOINTS: usize = 12;
/// Where ribbons start to run together.
pub const MERGED_FROM: Metres = slice_depth(FIRST_SLICE);
/// Along a trail from its head, and its brightness there.
const SAMPLES: [(Fraction, Fraction); 3] = [(fx!(0.1), fx!(1)), (fx!(0.45), fx!(0.8)), (fx!(0.8), fx!(0.36))];
/// A vehicle that stands still gives as much light as a trail of this length would.
const STANDING: Metres = metres!(24);

/// For each carriageway, lane and joint: how many metres of trail lie near it.
#[derive(Default)]
pub struct Lanes([[[Metres; JOINTS]; 3]; 2]);

const fn joint(number: usize) -> Metres {
    slice_depth(FIRST_SLICE + 2 * number)
}

impl Lanes {
    /// Each part of it is shared between the joints and the lanes on either side, so that it moves smoothly.
    #[inline(never)]
    pub fn add(&mut self, trail: &Trail<'_>) {
        let across = ((lane_centre(1).abs() - trail.x.abs()) / LANE_WIDTH).clamp(Fixed::ZERO, fx!(1.99));
        let lanes = &mut self.0[usize::from(trail.x > Metres::ZERO)][across.to_int() as usize..];
        let length = ((trail.head.dist(trail.tail) + STANDING) / SAMPLES.len() as i32).roughly_times(trail.level);
        for (along, level) in SAMPLES {
            let depth = trail.head + (trail.tail - trail.head).roughly_times(along);
            let Some(next) = (0..JOINTS).find(|&number| joint(number) > depth) else { continue };
            let before = if next == 0 { MERGED_FROM / 2 } else { joint(next - 1) };
            let (light, onward) = (length.roughly_times(level), ramp(depth, before, joint(next)));
            for (lane, share) in lanes.iter_mut().zip([Fraction::ONE - across.frac(), across.frac()]) {
                let light = light.roughly_times(share);
                lane[next] += light.roughly_times(onward);
                if next > 0 {
                    lane[next - 1] += light - light.roughly_times(onward);
                }
            }
        }
    }
}

impl Drive<'_, '_> {
    #[inline(never)]
    pub(super) fn far_ribbons(&mut self, Lanes(sides): &Lanes) {
        let mut before = None::<[RibbonEnd; 6]>;
        for number in 0..JOINTS {
            let (depth, spacing) = (joint(number), joint(number + 1) - joint(number));
            let plane = self.camera.plane(depth);
            self.clip_to(&plane);
            let half_width = plane.scale * metres!(1.5) + self.optics.unit * fx!(0.7);
            let level =
                self.clarity(depth) * half_width.number().min(Fraction::ONE) * ramp(depth, metres!(2400), Metres::ZERO);
            let light = sides.each_ref().map(|lanes| lanes.each_ref().map(|lane| lane[number]));
            let ends = core::array::from_fn(|index| {
                let (side, lane) = (index / 3, index % 3);
                let trails = light[side][lane] / spacing;
                let at = plane.at(lane_centre(lane as u8 + 1) * if side == 0 { 1 } else { -1 }, metres!(0.8));
                RibbonEnd { at, half_width, gain: level * fx!(2.4) * (trails / (trails + fx!(1.2))) }
            });
            let count = if self.is_behind_tunnel_wall(depth) { 3 } else { 6 };
            for (index, (from, to)) in before.iter().flatten().zip(&ends).take(count).enumerate() {
                self.sketch.ribbon(from, to, if index < 3 { Tint::Red } else { Tint::Warm });
            }
            before = Some(ends);
        }
    }
}
