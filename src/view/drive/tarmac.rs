//! The road's surface: seen only where light falls on it.

use super::Scene;
use super::camera::{Plane, SLICES, slice_depth};
use crate::math::{Fixed, Fraction, Metres, Pixels, mul, ramp, ratio};
use crate::raster::{Colour, Floor, FloorStrip, Line, Tint};
use crate::view::optics::Lamp;
use crate::world::section::{INNER_EDGE, LANE_WIDTH, OUTER_EDGE, VERGE};

/// A 2 m mark in every 9 m, and a stud in every other gap (Traffic Signs Manual, chapter 5).
const DASH: Metres = fx!(2);
const DASH_SPACING: Metres = fx!(9);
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
        let (car_x, dashes_passed) = (self.camera.car_x, self.camera.place.last_marker(DASH_SPACING).1);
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
                let rows: i32 = if scale > fx!(40) {
                    4
                } else if scale > fx!(14) {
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
        let across = |x: Metres| (x - self.camera.car_x) * self.camera.handedness;
        let one_bit = self.sketch.screen().is_one_bit();
        let lines = [-4, -3, -2, -1, 1, 2, 3, 4].map(|number: i32| {
            let dashed = matches!(number.abs(), 2 | 3);
            let width = if dashed { fx!(0.15) } else { fx!(0.2) };
            let width = if one_bit { width * 2 } else { width };
            Line { across: across((INNER_EDGE + LANE_WIDTH * (number.abs() - 1)) * number.signum()), width, dashed }
        });
        let beam = Colour::hex(0x484438).times(mul(self.evening.level, Fixed::ONE - self.moment.climate.wet / 2));
        self.sketch.floor(Floor {
            middle: across(Metres::ZERO),
            half_width: VERGE,
            verge: self.ambience.land,
            beam: if one_bit { Colour::BLACK } else { beam },
            lobe: fx!(0.5),
            paint: if one_bit { Colour::WHITE } else { Colour::BLACK },
            lines,
        });
    }

    fn strip(&self, above: Edge, below: Edge, dashes_passed: Metres) -> FloorStrip {
        let depth = (above.depth + below.depth) / 2;
        let (mut unlit, mut pool) = (self.ambience.tarmac, self.street_light(depth));
        if depth > RANGE / 4 {
            let gone = ramp(depth, RANGE / 4, RANGE);
            (unlit, pool) = (unlit.lerp(self.ambience.land, gone), pool.times(Fraction::ONE - gone));
        }
        let left = (Fixed::ONE - depth / BEAM_RANGE_METRES).max(Fixed::ZERO);
        let landed = ((depth - fx!(2)) / 4).clamp(Fixed::ZERO, Fixed::ONE);

        // The paint's share of all the road that the strip sees while the shutter is open.
        let blur = self.speed >> 8;
        let (from, to) = (below.depth + dashes_passed - blur, above.depth + dashes_passed + blur + fx!(0.01));
        let painted = |along: Metres| {
            let whole = (along.to_bits().max(0) as u32 / DASH_SPACING.to_bits() as u32) as i32;
            DASH * whole + (along - DASH_SPACING * whole).min(DASH)
        };
        FloorStrip {
            axis: [above.axis, below.axis],
            pixels_per_metre: [above.scale, below.scale],
            unlit,
            pool,
            beam: mul(mul(left, left), landed),
            beam_spread: fx!(1.3) + mul(depth, fx!(0.24)),
            dash: ramp(painted(to) - painted(from), Metres::ZERO, to - from),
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
                    let x = LANE_WIDTH * lanes - OUTER_EDGE + verge;
                    let seen = self.sighting(&view, x, fx!(0.02), self.beam_on(x, depth, STUD_RANGE) * 2);
                    self.optics.shine(self.sketch, &Lamp::STUD.tinted(tint), &seen);
                }
            }
            depth += STUD_SPACING;
        }
    }
}
