//! A model, and where it stands.

use super::model::{Model, Spot};
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction};
use crate::raster::{Colour, Tint};

const CENTIMETRE: Metres = metres!(0.01);

/// Across the road, along it and up.
pub type Point = [Metres; 3];
/// From least to most, along each of those.
pub type Extent = [[Metres; 2]; 3];

/// From `half` on one side of `middle` to `half` on the other.
pub fn about(middle: Metres, half: Metres) -> [Metres; 2] {
    [middle - half, middle + half]
}

#[derive(Clone, Copy, Debug)]
pub struct Prop<'a> {
    pub model: &'static Model,
    /// Its `y` is from its plot's.
    pub at: Point,
    /// What a centimetre of the model comes to. A negative `x` mirrors it.
    pub scale: Point,
    /// For the parts that ask for the prop's own.
    pub paint: Colour,
    pub tint: Tint,
    /// Whether most of it stands above the haze.
    pub towers: bool,
    /// Whether it is turned to face a side window, as a flat model is anyway.
    pub is_cut_out: bool,
    /// Chooses outlines, and which windows are lit.
    pub seed: u32,
    pub opacity: Fraction,
    /// What falls on its top and its foot at night, besides the road's own lights.
    pub floodlight: [Colour; 2],
    /// How early its lamps flash, what share of its windows is lit, or how bare its branches are.
    pub share: Fraction,
    /// From the road, something nearer hides it up to here.
    pub hidden_below: Metres,
    pub points: &'a [Point],
    /// The lines on a sign.
    pub words: &'a [&'a str],
}

impl<'a> Prop<'a> {
    /// On the ground, `x` across the road.
    #[inline(never)]
    pub fn new(model: &'static Model, x: Metres) -> Self {
        Self {
            model,
            at: [x, Metres::ZERO, Metres::ZERO],
            scale: [CENTIMETRE; 3],
            paint: Colour::WHITE,
            tint: Tint::White,
            towers: false,
            is_cut_out: false,
            seed: 0,
            opacity: Fraction::ONE,
            floodlight: [Colour::BLACK; 2],
            share: Fraction::ZERO,
            hidden_below: Metres::ZERO,
            points: &[],
            words: &[],
        }
    }

    /// On the central reservation, for a model that is measured from there.
    #[inline(never)]
    pub fn central(model: &'static Model) -> Self {
        Self::new(model, Metres::ZERO)
    }

    /// For a sheet or a wire. It is lit as the first of its `points` is.
    #[inline(never)]
    pub fn through(model: &'static Model, points: &'a [Point]) -> Self {
        Self { points, ..Self::new(model, points[0][0]) }
    }

    pub fn ahead(&mut self, y: Metres) -> &mut Self {
        self.at[1] = y;
        self
    }

    pub fn raised(&mut self, z: Metres) -> &mut Self {
        self.at[2] = z;
        self
    }

    /// What each metre of the model comes to, along each axis.
    #[inline(never)]
    pub fn stretched(&mut self, metre: Point) -> &mut Self {
        // 41 in 4,096 is a hundredth, and saves a division.
        self.scale = metre.map(|length| Metres::from_bits(((length.to_bits() >> 4) * 41) >> 8));
        self
    }

    pub fn scaled(&mut self, factor: Fixed) -> &mut Self {
        self.stretched([Metres::of(factor); 3])
    }

    /// Mirrored, if `side` is −1. Do this after any scaling.
    pub fn facing(&mut self, side: i32) -> &mut Self {
        self.scale[0] *= side;
        self
    }

    pub fn painted(&mut self, paint: Colour) -> &mut Self {
        self.paint = paint;
        self
    }

    pub fn tinted(&mut self, tint: Tint) -> &mut Self {
        self.tint = tint;
        self
    }

    pub fn seeded(&mut self, seed: u32) -> &mut Self {
        self.seed = seed;
        self
    }

    pub fn faded(&mut self, opacity: Fraction) -> &mut Self {
        self.opacity = opacity;
        self
    }

    /// From lamps on the ground, whose light dies away up it.
    pub fn floodlit(&mut self, top: Colour, foot: Colour) -> &mut Self {
        self.floodlight = [top, foot];
        self
    }

    /// Evenly, all over.
    pub fn lit(&mut self, light: Colour) -> &mut Self {
        self.floodlit(light, light)
    }

    pub fn with_share(&mut self, share: Fraction) -> &mut Self {
        self.share = share;
        self
    }

    pub fn towering(&mut self) -> &mut Self {
        self.towers = true;
        self
    }

    pub fn saying(&mut self, words: &'a [&'a str]) -> &mut Self {
        self.words = words;
        self
    }

    /// Where a spot of its model is, from its plot.
    #[inline(always)]
    pub fn place(&self, spot: Spot) -> Point {
        let along = |axis: usize| self.at[axis] + self.scale[axis] * i32::from(spot[axis]);
        [along(0), along(1), along(2)]
    }

    /// From its plot.
    #[inline(always)]
    pub fn extent(&self) -> Extent {
        let [x, y, z] = self.model.bounds;
        let (least, most) = (self.place([x[0], y[0], z[0]]), self.place([x[1], y[1], z[1]]));
        let mut extent = [[least[0].min(most[0]), least[0].max(most[0])], [least[1], most[1]], [least[2], most[2]]];
        for point in self.points {
            extent.iter_mut().zip(point).for_each(|(span, &at)| *span = [span[0].min(at), span[1].max(at)]);
        }
        extent
    }
}
