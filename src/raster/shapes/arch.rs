//! Arched openings: a ring between two of them, and a rectangle with one cut out.
//!
//! A ring is smooth on its inner edge and overshoots its outer edge. The next ring covers the overshoot, so
//! no seam shows.

use bytemuck::{Pod, Zeroable};

use super::Sketch;
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Vec2};
use crate::raster::band::{Patch, Row};
use crate::raster::brush::Brush;
use crate::raster::colour::{Colour, Ink, OPAQUE, WidePixel};
use crate::raster::coordinate::{Coordinate, overlap};

/// How much darker the crown is than the foot of the vault.
const CROWN_SHADE: Fraction = fx!(0.56);
const OVERSHOOT: Pixels = pixels!(1.5);

/// An opening that stands on the middle of its foot: upright as far as [`Self::WALL`], then half an ellipse.
#[derive(Clone, Copy, Debug)]
pub struct Arch {
    pub foot: Vec2<Pixel>,
    pub half_width: Pixels,
    pub height: Pixels,
}

impl Arch {
    /// The share of the height at which the walls end.
    pub const WALL: Fraction = fx!(0.45);

    fn within(&self, reach: Pixels) -> Self {
        let length = |length: Pixels| length.clamp(pixels!(0.125), reach);
        Self { foot: self.foot.clamp(reach), half_width: length(self.half_width), height: length(self.height) }
    }

    /// The foot of the left (−1) or right (1) wall, raised by `share` of the height.
    fn wall(&self, side: i32, share: Fraction) -> Vec2<Pixel> {
        self.foot + Vec2::new(self.half_width * side, -self.height * share)
    }
}

/// The upper half of an ellipse, with upright sides below it. All are in eighths of a pixel.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
struct Opening {
    x: Coordinate,
    crown: Coordinate,
    half_width: Coordinate,
    rise: Coordinate,
}

/// The part of a ring that is above its walls.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Vault {
    outer: Opening,
    inner: Opening,
    colour: Colour,
}

/// Its edges are in sixteenths of a pixel.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Portal {
    opening: Opening,
    left: Coordinate,
    right: Coordinate,
    top: Coordinate,
    bottom: Coordinate,
    colour: Colour,
}

impl Sketch<'_> {
    /// The walls and vault from a near section to a far one. Rings go from far to near. The `vault` darkens to its
    /// crown. The walls' `courses` go down from [`Arch::WALL`], each with the share of the height at its top.
    pub(crate) fn arch(&mut self, outer: &Arch, inner: &Arch, vault: Colour, courses: &[(Fraction, Colour)]) {
        let reach = self.screen().reach();
        let (outer, inner) = (outer.within(reach), inner.within(reach));
        let overshoot = Vec2::new(OVERSHOOT, OVERSHOOT);
        let bottom = outer.wall(1, Arch::WALL).y.max(inner.wall(1, Arch::WALL).y);
        let corner = Vec2::new(outer.foot.x + outer.half_width, bottom);
        if let Some(bounds) = self.bounds(outer.wall(-1, Fraction::ONE) - overshoot, corner + overshoot) {
            let vault = Vault { outer: self.opening(&outer), inner: self.opening(&inner), colour: self.exposed(vault) };
            self.push(bounds, vault);
        }
        for side in [-1, 1] {
            let depth = (outer.wall(side, Fraction::ZERO).x - inner.wall(side, Fraction::ZERO).x) * side;
            // Round a bend, one wall faces away.
            if depth <= Pixels::ZERO {
                continue;
            }
            let beyond = Fixed::ONE + (OVERSHOOT / depth).min(fx!(1));
            let edge = |share: Fraction, lower: Pixels| {
                let far = inner.wall(side, share) + Vec2::new(Pixels::ZERO, lower);
                let rise = (outer.wall(side, share).y + lower - far.y).clamp(-reach, reach);
                [far, Vec2::new(outer.wall(side, share).x + OVERSHOOT * side, far.y + rise * beyond)]
            };
            for (course, &(top, colour)) in courses.iter().enumerate() {
                // Each runs on behind the top of the one below.
                let lower = match courses.get(course + 1) {
                    Some(&(foot, _)) => edge(foot, (inner.height * foot).min(OVERSHOOT)),
                    None => edge(Fraction::ZERO, Pixels::ZERO),
                };
                let upper = edge(top, Pixels::ZERO);
                self.quad([upper[0], upper[1], lower[1], lower[0]], colour, Fraction::ONE);
            }
        }
    }

    /// A rectangle between two opposite corners, with `inner` cut out of it.
    pub(crate) fn portal(&mut self, a: Vec2<Pixel>, b: Vec2<Pixel>, inner: &Arch, colour: Colour) {
        let inner = inner.within(self.screen().reach());
        let (from, mut to) = (a.min(b), a.max(b));
        if to.y > inner.foot.y + OVERSHOOT {
            self.block(Vec2::new(from.x, inner.foot.y.max(from.y)), to, [colour; 2], Fraction::ONE);
            to.y = inner.foot.y + OVERSHOOT;
        }
        let Some(bounds) = self.bounds(from, to) else { return };
        let portal = Portal {
            opening: self.opening(&inner),
            left: self.sixteenths(from.x),
            right: self.sixteenths(to.x),
            top: self.sixteenths(from.y),
            bottom: self.sixteenths(to.y),
            colour: self.exposed(colour),
        };
        self.push(bounds, portal);
    }

    fn opening(&self, arch: &Arch) -> Opening {
        Opening {
            x: self.eighths(arch.foot.x),
            crown: self.eighths(arch.foot.y - arch.height),
            half_width: self.eighths(arch.half_width),
            rise: self.eighths((arch.height * (Fraction::ONE - Arch::WALL)).max(pixels!(0.125))),
        }
    }
}

impl Opening {
    /// Half its width along the top of row `y`, in sixteenths of a pixel.
    #[inline(never)]
    fn half_chord(&self, y: i32) -> i32 {
        let depth = y * 8 - self.crown.get();
        if depth <= 0 {
            return 0;
        }
        if depth >= self.rise.get() {
            return self.half_width.get() * 2;
        }
        let down = ((depth as u32) << 15) / self.rise.get() as u32;
        let share: Fraction = Fraction::from_bits(((down * ((1 << 16) - down)) >> 14) as i32).sqrt();
        (self.half_width.get() * (share.to_bits() >> 3)) >> 12
    }

    /// Paints the part of row `y` that is in `stroke` and outside the opening. `above` is the half chord
    /// along its top, and the result is that along its bottom.
    #[inline(never)]
    fn paint_round(&self, stroke: &Stroke, y: i32, row: &mut Row, mut above: i32) -> i32 {
        let (Stroke { brush, sides: [left, right], origin, weight }, below) = (*stroke, self.half_chord(y + 1));
        if below == 0 {
            brush.upright(row, left - origin, right - origin, weight);
            return 0;
        }
        if above == 0 {
            // The crown cuts only part of the way up this row, so the edges would meet above it.
            above = below - (below.min(1 << 13) / (y * 8 + 8 - self.crown.get()) * 8);
        }
        let (centre, mut part) = (self.x.get() * 2, brush);
        let split = ((centre - origin) & !15).max(brush.clip[0]).min(brush.clip[1]);
        for (outer, side, clip) in [(left, -1, [brush.clip[0], split]), (right, 1, [split, brush.clip[1]])] {
            if (outer - centre) * side > (above + below) >> 1 {
                part.clip = clip;
                let edges = |half: i32| [outer - origin, centre + half * side - origin];
                part.row(row, &[edges(above), edges(below)], weight);
            }
        }
        below
    }
}

/// One row of what lies round an opening. Places are in sixteenths of a pixel.
#[derive(Clone, Copy)]
struct Stroke {
    brush: Brush,
    sides: [i32; 2],
    /// Of the row's first pixel.
    origin: i32,
    weight: u32,
}

impl Vault {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let rise = (self.outer.rise.get() + self.inner.rise.get()) as u32;
        let springing = self.outer.crown.get() + self.inner.crown.get() + rise as i32;
        let shade_per_step = ((CROWN_SHADE.to_bits() as u32) << 8) / rise;
        let centre = self.outer.x.get() * 2;
        let mut chord = self.inner.half_chord(patch.top);
        let mut brush = Brush::new(patch, self.colour);
        for (y, row) in patch.take_rows() {
            let up = ((springing - y * 16).max(0) as u32).min(rise);
            let shade = Fraction::from_bits(((up * shade_per_step) >> 8) as i32);
            brush.dip(Ink::of(WidePixel::of(self.colour.times(Fraction::ONE - shade))));
            let half = self.outer.half_chord(y + 2) + (OVERSHOOT.to_bits() >> 12);
            let stroke =
                Stroke { brush, sides: [centre - half, centre + half], origin: patch.origin * 16, weight: OPAQUE };
            chord = self.inner.paint_round(&stroke, y, row, chord);
        }
    }
}

impl Portal {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let (brush, sides) = (Brush::new(patch, self.colour), [self.left.get(), self.right.get()]);
        let mut chord = self.opening.half_chord(patch.top);
        for (y, row) in patch.take_rows() {
            let weight = 2 * overlap(y, self.top, self.bottom) as u32;
            chord =
                self.opening.paint_round(&Stroke { brush, sides, origin: patch.origin * 16, weight }, y, row, chord);
        }
    }
}
