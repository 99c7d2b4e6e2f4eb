//! Solids with straight edges: cuboids and their windows, faces and rods.

use heapless::Vec;

use super::colours::Facing;
use super::{Drawing, centimetres};
use crate::math::units::{Metres, Pixel, Pixels};
use crate::math::{Fixed, Fraction, Vec2, lerp, ramp};
use crate::raster::{Colour, Fill, MOST_CORNERS, Tint, Windows};
use crate::scenery::model::{Part, Span, Spot};
use crate::scenery::{Extent, Point};

/// How far a surface reaches under its neighbour, so that no light leaks between them.
const LAP: Pixels = pixels!(0.6);

/// A roof that is less than this far below the eye is too thin to show.
const ROOF_DROP: Metres = metres!(1.6);

type Corners = Vec<Point, MOST_CORNERS>;

impl Drawing<'_, '_> {
    #[inline(never)]
    pub(super) fn cuboid(&mut self, part: &Part, [x, y, z]: &[Span; 3], bay: [u8; 2]) {
        let ([a, c, foot], [b, d, top]) = (self.place([x[0], y[0], z[0]]), self.place([x[1], y[1], z[1]]));
        let (left, right, front, back) = (a.min(b), a.max(b), c.min(d), c.max(d));
        let near = front.max(self.camera.nearest([left, right], foot));
        if near > back {
            return;
        }
        let is_solid = left < right && front < back && foot < top;
        let mut shows_front = near == front && left < right && foot < top;
        if near < back {
            let eye = self.camera.eye(near);
            shows_front &= eye[1] < front || !is_solid;
            if foot < top && !(left..=right).contains(&eye[0]) {
                let x = eye[0].clamp(left, right);
                self.flank(part, x, [near, back], [foot, top], is_solid);
                if bay[0] > 0 {
                    self.windows(&[[x, x], [near, back], [foot, top]], bay);
                }
            }
            if left < right && (self.is_in_plan() || foot == top || foot > eye[2] || eye[2] > top + ROOF_DROP) {
                let (z, facing) = if foot > eye[2] { (foot, Facing::Down) } else { (top, Facing::Up) };
                let mut corners =
                    [[left, near, z], [left, back, z], [right, back, z], [right, near, z]].map(|point| self.at(point));
                if foot == top && self.is_in_plan() {
                    (corners[1].y, corners[2].y) = (corners[1].y - LAP, corners[2].y - LAP);
                }
                self.polygon(part, &corners, facing, Pixels::ZERO);
                if is_solid && self.is_in_plan() {
                    self.trace(&corners);
                }
            }
        }
        if shows_front {
            let [a, c] = [self.at([left, front, top]), self.at([right, front, foot])];
            if self.is_in_plan() {
                let corners = [a, self.at([right, front, top]), c, self.at([left, front, foot])];
                self.polygon(part, &corners, Facing::Front, Pixels::ZERO);
            } else {
                self.block(part, a, c, Facing::Front);
                if is_solid {
                    self.trace(&[a, Vec2::new(c.x, a.y), c, Vec2::new(a.x, c.y)]);
                }
            }
            if bay[0] > 0 {
                self.windows(&[[left, right], [front, front], [foot, top]], bay);
            }
        }
    }

    /// An upright face along the road.
    #[inline(never)]
    fn flank(&mut self, part: &Part, x: Metres, [near, far]: [Metres; 2], [foot, top]: [Metres; 2], is_solid: bool) {
        let mut corners = [[x, near, foot], [x, near, top], [x, far, top], [x, far, foot]].map(|point| self.at(point));
        if !self.is_in_plan() && is_solid {
            let tuck = if corners[0].x < corners[3].x { -LAP } else { LAP };
            (corners[0].x, corners[1].x) = (corners[0].x + tuck, corners[1].x + tuck);
        } else if !self.is_in_plan() {
            // Upright joints on whole pixels leave no seam between one length of wall and the next.
            corners.iter_mut().for_each(|corner| corner.x = corner.x.round());
        }
        self.polygon(part, &corners, if is_solid { Facing::Side } else { Facing::Any }, Pixels::ZERO);
    }

    /// The windows of a wall that is flat along `x` or along `y`.
    #[inline(never)]
    fn windows(&mut self, &[x, y, [foot, top]]: &Extent, bay: [u8; 2]) {
        /// Below this share of the night, every pane mirrors the sky instead.
        const DUSK: Fraction = fx!(0.3);
        let ([across, up], is_flank) = (bay.map(|decimetres| metres!(0.1) * i32::from(decimetres)), x[0] == x[1]);
        let columns = (x[1] - x[0] + y[1] - y[0] + (across >> 3)).count_of(across);
        let floors = (top.min(self.camera.ceiling(y[0])) - foot - (up >> 2)).count_of(up);
        // A flank's are counted from its far end, so that they keep their lights as the near ones leave the screen.
        let ends =
            if is_flank { [[x[0], y[1]], [x[0], y[1] - across * columns]] } else { [[x[0], y[0]], [x[1], y[0]]] };
        let (sill, lintel) = (foot + (up >> 2), foot + (up >> 2) + up * floors);
        let corners =
            [(0, sill), (0, lintel), (1, lintel), (1, sill)].map(|(end, z)| self.at([ends[end][0], ends[end][1], z]));

        let (night, prop, light) = (self.conditions.lamps.level, self.prop, *self.light());
        let (lit, tint, mut gain) = match night < DUSK {
            true => (fx!(0.92), Tint::Cool, (DUSK - night).roughly_times(Fixed::ONE - light.haziness) * 4 / 5),
            false => (prop.share, prop.tint, ramp(night, DUSK, fx!(0.9)).roughly_times(light.clarity)),
        };
        if is_flank {
            // On a wall that is all but edge on, they would be lost.
            let width = corners[0].x.dist(corners[3].x).max(corners[0].x.dist(corners[1].x));
            gain = gain.roughly_times(ramp(width * self.detail, pixels!(3), pixels!(7))).roughly_times(fx!(0.75));
        }
        let seed = (prop.seed as u16 ^ foot.to_int() as u16).wrapping_add(is_flank.into());
        let gain = gain.roughly_times(self.opacity);
        let grid = Windows { columns: columns as u8, floors: floors.max(0) as u8, seed, lit, tint, gain };
        cfg_select! {
            feature = "detail" => self.rooms(ends, [sill, lintel], &grid, corners),
            _ => self.camera.sketch().windows(corners, &grid),
        }
    }

    /// Through `spots`, and then the prop's own points. `rounding` is in centimetres.
    #[inline(never)]
    pub(super) fn face(&mut self, part: &Part, spots: &mut dyn Iterator<Item = Spot>, rounding: u8) {
        let mut corners = Corners::new();
        spots.for_each(|spot| _ = corners.push(self.place(spot)));
        self.prop.points.iter().for_each(|&point| _ = corners.push(self.point(point)));
        let Some(&first) = corners.first() else { return };
        let (mut least, mut most) = (first, first);
        for corner in &corners {
            (0..3).for_each(|axis| {
                (least[axis], most[axis]) = (least[axis].min(corner[axis]), most[axis].max(corner[axis]))
            });
        }
        let nearest = self.camera.nearest([least[0], most[0]], least[2]);
        if least[1] < nearest {
            corners = cut(&corners, &|point| point[1] - nearest);
        }
        let ceiling = self.camera.ceiling(least[1].max(nearest));
        if most[2] > ceiling {
            corners = cut(&corners, &|point| ceiling - point[2]);
        }
        let (mut projected, mut scale) = (Vec::<_, MOST_CORNERS>::new(), Default::default());
        for &corner in &corners {
            let seen = self.camera.project(corner);
            (_, scale) = (projected.push(seen.at), seen.scale);
        }
        self.polygon(part, &projected, Facing::Any, centimetres(rounding.into()) * scale);
    }

    #[inline(never)]
    pub(super) fn rod(&mut self, part: &Part, [mut from, mut to]: [Point; 2], thickness: i16) {
        if from[1] == to[1] {
            if from[1] < self.camera.nearest([from[0].min(to[0]), from[0].max(to[0])], from[2].min(to[2])) {
                return;
            }
        } else {
            let clearance = |[x, y, z]: Point| y - self.camera.nearest([x, x], z);
            match (clearance(from), clearance(to)) {
                (a, b) if a.max(b) <= Metres::ZERO => return,
                (a, b) if a < Metres::ZERO => from = between(from, to, a / (a - b)),
                (a, b) if b < Metres::ZERO => to = between(to, from, b / (b - a)),
                _ => {}
            }
        }
        let (a, b) = (self.camera.project(from), self.camera.project(to));
        // It is as thick as it is at its far end, and up to half as much again.
        let (least, most) = (a.scale.min(b.scale), a.scale.max(b.scale));
        let width = centimetres(thickness) * ((least + most.min(least * 2)) >> 1);
        if self.conditions.is_line_drawing() {
            // A faint line would not show at all.
            let width = if self.is_in_plan() { pixels!(0.8) } else { width.max((width * 3).min(Pixels::ONE)) };
            return self.camera.sketch().line(a.at, b.at, width, Colour::WHITE, self.opacity);
        }
        if a.at.x == b.at.x {
            let (opacity, smeared) = (self.opacity, width + self.smear.roughly_times(least));
            if smeared > width {
                self.opacity = opacity.roughly_times(width / smeared);
            }
            let half = Vec2::new(smeared >> 1, Pixels::ZERO);
            self.block(part, a.at - half, b.at + half, Facing::Any);
            self.opacity = opacity;
            return;
        }
        let [top, foot] = self.colours(&part.paint, Facing::Any, [(a.at.y + b.at.y) >> 1; 2]);
        let colour = if top == foot { top } else { top.lerp(foot, fx!(0.7)) };
        if a.at.y == b.at.y && width > Pixels::ONE {
            let half = Vec2::new(Pixels::ZERO, width >> 1);
            return self.camera.sketch().block(a.at - half, b.at + half, [colour; 2], self.opacity);
        }
        self.camera.sketch().line(a.at, b.at, width, colour, self.opacity);
    }

    #[inline(never)]
    fn block(&mut self, part: &Part, a: Vec2<Pixel>, b: Vec2<Pixel>, facing: Facing) {
        let colours = self.colours(&part.paint, facing, [a.y, b.y]);
        self.camera.sketch().block(a, b, colours, self.opacity);
    }

    #[inline(never)]
    fn polygon(&mut self, part: &Part, corners: &[Vec2<Pixel>], facing: Facing, rounding: Pixels) {
        let rows = corners.iter().fold([Pixels::MAX, Pixels::MIN], |[top, foot], at| [top.min(at.y), foot.max(at.y)]);
        if rows[0] < rows[1] {
            let fill = Fill::shaded(self.colours(&part.paint, facing, rows), self.opacity);
            self.camera.sketch().rounded_polygon(corners, rounding, &fill);
        }
    }

    /// The edges of a face, if this is a line drawing.
    #[inline(always)]
    fn trace(&mut self, corners: &[Vec2<Pixel>; 4]) {
        for index in 0..if self.conditions.is_line_drawing() { 4 } else { 0 } {
            self.camera.sketch().line(
                corners[index],
                corners[(index + 1) % 4],
                pixels!(0.9),
                Colour::WHITE,
                self.opacity,
            );
        }
    }
}

#[inline(never)]
fn between(from: Point, to: Point, share: Fraction) -> Point {
    [lerp(from[0], to[0], share), lerp(from[1], to[1], share), lerp(from[2], to[2], share)]
}

/// The part of a face in which `clearance` is not negative.
#[inline(never)]
pub fn cut(corners: &Corners, clearance: &dyn Fn(Point) -> Metres) -> Corners {
    let (mut kept, mut last) = (Corners::new(), corners.last().copied().unwrap_or_default());
    for &corner in corners {
        let (before, after) = (clearance(last), clearance(corner));
        if (before < Metres::ZERO) != (after < Metres::ZERO) {
            _ = kept.push(between(last, corner, before / (before - after)));
        }
        if after >= Metres::ZERO {
            _ = kept.push(corner);
        }
        last = corner;
    }
    kept
}
