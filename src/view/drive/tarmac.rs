//! The road's surface: seen only where light falls on it.

use super::Scene;
use super::camera::{Plane, SLICES, slice_depth};
use crate::math::{Fixed, Fraction, Metres, Pixels, mul, mul_roughly, ramp, ratio};
use crate::raster::{Colour, FloorStrip, Tint};
use crate::view::carriageway;
use crate::view::optics::Lamp;
use crate::world::section::{LANE_WIDTH, OUTER_EDGE};

/// One in every other gap between dashes.
const STUD_SPACING: Metres = fx!(18);

/// Beyond this the road is left to its lights.
const RANGE: Metres = fx!(480);
const BEAM_RANGE_METRES: i32 = 64;
const STUD_RANGE: Metres = fx!(140);

/// Where the road crosses the boundary between two strips.
#[derive(Clone, Copy)]
struct Edge {
    y: i32,
    axis: Pixels,
    scale: Pixels,
    depth: Metres,
}

impl Scene<'_, '_> {
    /// Lays the road from the bottom of the screen up, and returns the top of the last row.
    pub(super) fn tarmac(&mut self) -> Pixels {
        self.rule_floor();
        let (car_x, dashes_passed) = (self.camera.car_x, carriageway::dashes_passed(self.camera.place));
        let mut y = self.sketch.screen().height();
        let (mut near, mut below) = (self.camera.plane(slice_depth(1)), None::<Edge>);
        for index in 2..SLICES {
            let far = self.camera.plane(slice_depth(index));
            let rise = near.origin.y - far.origin.y;
            if rise < fx!(0.05) || near.depth > RANGE {
                break;
            }
            // On a straight slice, the axis and the scale both change evenly from row to row.
            let axis = |plane: &Plane| plane.at(car_x, Metres::ZERO).x;
            let (lean, shrink) = (ratio(axis(&far) - axis(&near), rise), ratio(far.scale - near.scale, rise));
            while Pixels::from_num(y) >= far.origin.y && y >= 0 {
                let up = near.origin.y - Pixels::from_num(y);
                let scale = near.scale + mul(shrink, up);
                let above = Edge { y, axis: axis(&near) + mul(lean, up), scale, depth: self.camera.depth_at(scale) };
                if let Some(below) = below {
                    let strip = self.strip(above, below, dashes_passed);
                    self.sketch.floor_strip(y..below.y, &strip);
                }
                // The nearer the road, the less its light changes from row to row.
                let rows: i32 = if scale > fx!(30) {
                    4
                } else if scale > fx!(12) {
                    2
                } else {
                    1
                };
                (below, y) = (Some(above), (y - 1) & -rows);
            }
            near = far;
        }
        Pixels::from_num(below.map_or(y, |edge| edge.y))
    }

    fn rule_floor(&mut self) {
        let screen = self.sketch.screen();
        let mut floor = carriageway::floor(self.camera.car_x, self.camera.handedness, screen, &self.ambience);
        if !screen.is_one_bit() {
            floor.beam = Colour::hex(0x403c34).times(mul(self.evening.level, Fixed::ONE - self.wet / 2));
        }
        // From here, the barrier hides the oncoming lanes' dashes.
        floor.lines[5..7].iter_mut().for_each(|line| line.width = Metres::ZERO);
        self.sketch.floor(floor);
    }

    fn strip(&self, above: Edge, below: Edge, dashes_passed: Metres) -> FloorStrip {
        let depth = (above.depth + below.depth) / 2;
        let (mut unlit, mut pool) = (self.ambience.tarmac, self.pools.at(depth));
        if depth > RANGE / 4 {
            let gone = ramp(depth, RANGE / 4, RANGE);
            (unlit, pool) = (unlit.lerp(self.ambience.land, gone), pool.times(Fraction::ONE - gone));
        }
        let left = (Fixed::ONE - depth / BEAM_RANGE_METRES).max(Fixed::ZERO);
        let landed = ((depth - fx!(2)) / 4).clamp(Fixed::ZERO, Fixed::ONE);
        FloorStrip {
            axis: [above.axis, below.axis],
            pixels_per_metre: [above.scale, below.scale],
            unlit,
            pool,
            beam: mul_roughly(mul_roughly(left, left), landed),
            beam_spread: fx!(1.3) + mul_roughly(depth, fx!(0.24)),
            dash: carriageway::dash(below.depth + dashes_passed, above.depth + dashes_passed, self.speed),
        }
    }

    /// Studs shine only in our own beam: red by the hard shoulder, and amber by the central reservation.
    pub(super) fn studs(&mut self) {
        let mut depth = fx!(5.5) - self.camera.place.last_marker(STUD_SPACING).1;
        while depth < STUD_RANGE {
            if depth > fx!(1.5) {
                let view = self.viewpoint(self.camera.plane(depth), self.speed);
                for (lanes, tint) in [(0, Tint::Red), (1, Tint::Warm), (2, Tint::Warm), (3, Tint::Amber)] {
                    let verge = [fx!(-0.25), fx!(0), fx!(0), fx!(0.25)][lanes as usize];
                    let x = LANE_WIDTH.number() * lanes - OUTER_EDGE.number() + verge;
                    let seen = self.sighting(&view, x, fx!(0.02), self.beam_on(x, depth, STUD_RANGE) * 2);
                    self.optics.shine(self.sketch, &Lamp::STUD.tinted(tint), &seen);
                }
            }
            depth += STUD_SPACING;
        }
    }
}
