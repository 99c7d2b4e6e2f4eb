//! What views that have yet to take units still call.

use core::ops::Range;

use super::{Colour, Ground, GroundStrip, Oval, Sketch, Sky, Skyline, Stripe};
use crate::math::units::{Metres, Pixel, Pixels};
use crate::math::{Fixed, Vec2};
pub use crate::math::{Quantity, Unit};

pub fn length<U: Unit>(length: Quantity<U>) -> Pixels {
    Pixels::of(length.number())
}

pub fn point<U: Unit>(point: Vec2<U>) -> Vec2<Pixel> {
    Vec2::of(point.numbers())
}

impl<U: Unit> Oval<U> {
    pub(super) fn typed(self) -> Oval {
        Oval { centre: point(self.centre), radii: point(self.radii), shear: self.shear }
    }
}

impl<U: Unit> Sky<U> {
    pub(super) fn typed(self) -> Sky {
        Sky { colours: self.colours, horizon: length(self.horizon) }
    }
}

impl<U: Unit> Skyline<U> {
    pub(super) fn typed(self) -> Skyline {
        let Self { tilt, bearing, per_column, colour, .. } = self;
        let [foot, height, bottom] = [self.foot, self.height, self.bottom].map(length);
        Skyline { foot, tilt, height, bottom, bearing, per_column, colour }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub across: Fixed,
    pub width: Fixed,
    pub dashed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Floor {
    pub middle: Fixed,
    pub half_width: Fixed,
    pub verge: Colour,
    pub beam: Colour,
    pub lobe: Fixed,
    pub paint: Colour,
    pub lines: [Line; 8],
}

#[derive(Clone, Copy, Debug)]
pub struct FloorStrip {
    pub axis: [Fixed; 2],
    pub pixels_per_metre: [Fixed; 2],
    pub unlit: Colour,
    pub pool: Colour,
    pub beam: Fixed,
    pub beam_spread: Fixed,
    pub dash: Fixed,
}

impl Sketch<'_> {
    pub fn floor(&mut self, floor: Floor) {
        let mut stripes = [Stripe::NONE; 12];
        for (stripe, Line { across, width, dashed }) in stripes.iter_mut().zip(floor.lines) {
            *stripe =
                Stripe { across: Metres::of(across), width: Metres::of(width), strength: fx!(1), dashed, ..*stripe };
        }
        let [middle, half_width, lobe] = [floor.middle, floor.half_width, floor.lobe].map(Metres::of);
        let pool_reach = metres!(24);
        self.ground(&Ground {
            middle,
            half_width,
            pool_reach,
            beam: floor.beam,
            lobe,
            stripe_glow: floor.paint,
            stripes,
        });
        self.backdrop.ground.untyped_surround = floor.verge;
    }

    pub fn floor_strip(&mut self, rows: Range<i32>, strip: &FloorStrip) {
        let FloorStrip { unlit, pool, beam, dash, .. } = *strip;
        let strip = GroundStrip {
            axis: strip.axis.map(length),
            scale: strip.pixels_per_metre.map(Quantity::of),
            unlit,
            surround: self.backdrop.ground.untyped_surround,
            pool,
            beam,
            beam_spread: Metres::of(strip.beam_spread),
            dash,
        };
        self.ground_strip(rows, &strip);
    }
}
