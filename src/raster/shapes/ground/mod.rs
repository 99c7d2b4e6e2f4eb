//! A lit, striped plane in perspective, in strips of one to four rows.

mod fine;
mod light;
mod stripes;

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{Sketch, weight};
use crate::math::units::{Metres, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Fraction};
use crate::raster::colour::Colour;
use crate::raster::coordinate::Coordinate;

const STRIPES: usize = 12;

/// A line that runs away along the ground.
#[derive(Clone, Copy, Debug)]
pub struct Stripe {
    pub across: Metres,
    pub width: Metres,
    /// The width over which each edge fades.
    pub blur: Metres,
    /// At 1 it is three times as bright as the surface, and at −1 it is black.
    pub strength: Fixed,
    pub kind: StripeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StripeKind {
    Solid,
    Yellow,
    /// The first of each strip's [`GroundStrip::dashes`] weakens it.
    Dashed,
    /// The second does.
    Broken,
}

impl Stripe {
    /// Draws nothing.
    pub const NONE: Self = Self {
        across: Metres::ZERO,
        width: Metres::ZERO,
        blur: Metres::ZERO,
        strength: Fixed::ZERO,
        kind: StripeKind::Solid,
    };
}

/// What all strips share. Places are measured to the right of their axis, within ±64 m.
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    /// Of the lit surface, and of the pool of light on it.
    pub middle: Metres,
    pub half_width: Metres,
    /// From the middle to the stripes that come in as the surface narrows. They sweep away those that they reach.
    pub edge: Metres,
    /// How far from the middle the pool has faded to nothing, from 4 m.
    pub pool_reach: Metres,
    pub beam: Colour,
    /// From the axis to each of the beam's two lobes.
    pub lobe: Metres,
    /// What bright stripes show even in the dark.
    pub stripe_glow: Colour,
    pub stripes: [Stripe; STRIPES],
}

/// One strip of the ground. Pairs are for its top edge and its bottom edge.
#[derive(Clone, Copy, Debug)]
pub struct GroundStrip {
    pub axis: [Pixels; 2],
    pub scale: [PixelsPerMetre; 2],
    /// The surface with no light on it.
    pub unlit: Colour,
    /// What lies to the left of the surface, and to its right.
    pub surround: [Colour; 2],
    /// How far each side of the surface has come in, up to 4 m.
    pub narrowing: Metres,
    /// The light in the middle of the pool.
    pub pool: Colour,
    pub beam: Fraction,
    /// How far each lobe reaches either way, from 0.6 m.
    pub beam_spread: Metres,
    /// How much of the strip a dashed stripe is painted on, and a broken one.
    pub dashes: [Fraction; 2],
}

/// A [`Stripe`] as it is painted.
#[derive(Clone, Copy, Debug)]
pub(super) struct PackedStripe {
    pub(super) across: Metres,
    /// In 256ths of a metre.
    pub(super) width: i16,
    blur: i16,
    /// Out of 32, either way.
    pub(super) strength: i8,
    pub(super) kind: StripeKind,
}

/// A [`Ground`] as it is painted. Lengths are in 256ths of a metre.
#[derive(Debug)]
pub struct PackedGround {
    middle: i32,
    half_width: i32,
    edge: i32,
    /// Steps of the light's bell curve to the metre, in eighths.
    inverse_pool_reach: u32,
    lobe: i32,
    beam: Colour,
    stripe_glow: Colour,
    pub(super) stripes: [PackedStripe; STRIPES],
}

impl PackedGround {
    pub const EMPTY: Self = Self {
        middle: 0,
        half_width: 0,
        edge: 0,
        inverse_pool_reach: 0,
        lobe: 0,
        beam: Colour::BLACK,
        stripe_glow: Colour::BLACK,
        stripes: [PackedStripe { across: Metres::ZERO, width: 0, blur: 0, strength: 0, kind: StripeKind::Solid };
            STRIPES],
    };
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct PackedStrip {
    pub(super) unlit: Colour,
    surround: [Colour; 2],
    pub(super) pool: Colour,
    /// In sixteenths of a pixel halfway down, and its change from row to row.
    pub(super) axis: [Coordinate; 2],
    /// In 64ths of a pixel to the metre, likewise.
    pub(super) scale: [Coordinate; 2],
    /// In 256ths of a metre.
    narrowing: i16,
    /// Steps of the light's bell curve to the metre, in eighths.
    inverse_spread: u16,
    /// Out of 32.
    pub(super) dashes: [u8; 2],
    /// Out of 256.
    beam: u16,
}

impl Sketch<'_> {
    pub(crate) fn ground(&mut self, ground: &Ground) {
        let near = |place: Metres| place.clamp(metres!(-64), metres!(64)).to_bits() >> 8;
        self.backdrop.ground = PackedGround {
            middle: near(ground.middle),
            half_width: near(ground.half_width),
            edge: near(ground.edge),
            inverse_pool_reach: (63 << 11) / near(ground.pool_reach.max(metres!(4))) as u32,
            beam: self.exposed(ground.beam),
            lobe: near(ground.lobe),
            stripe_glow: self.exposed(ground.stripe_glow),
            stripes: ground.stripes.map(|stripe| PackedStripe {
                across: stripe.across.clamp(metres!(-64), metres!(64)),
                width: near(stripe.width) as i16,
                blur: near(stripe.blur).max(0) as i16,
                strength: weight(stripe.strength.saturating_abs()) as i8 * stripe.strength.sign() as i8,
                kind: stripe.kind,
            }),
        };
    }

    /// Covers the whole of `rows`, which share their light, whatever the sides of the clip. Strips go from the
    /// bottom up, before any other shape that they meet.
    pub(crate) fn ground_strip(&mut self, rows: Range<i32>, strip: &GroundStrip) {
        let Some(mut bounds) = self.whole_bounds(0..i32::MAX, rows.clone()) else { return };
        (bounds.left, bounds.right) = (0, self.screen().width());
        let height = rows.end.saturating_sub(rows.start).clamp(1, 4);
        let [left, right] = strip.axis.map(|axis| self.sixteenths(axis).get());
        let most = self.screen().reach().to_bits() >> 12;
        let [far, near] = strip.scale.map(|scale| (scale.to_bits() >> 10).max(17).min(most));
        let packed = PackedStrip {
            unlit: self.exposed(strip.unlit),
            surround: [self.exposed(strip.surround[0]), self.exposed(strip.surround[1])],
            narrowing: (strip.narrowing.clamp(Metres::ZERO, metres!(4)).to_bits() >> 8) as i16,
            pool: self.exposed(strip.pool),
            axis: [(left + right) >> 1, ((right - left) / height).clamp(-0x7fff, 0x7fff)].map(Coordinate::new),
            scale: [(far + near) >> 1, (near - far).max(0) / height].map(Coordinate::new),
            inverse_spread: (((63 * 8) << 16) / strip.beam_spread.max(metres!(0.6)).to_bits() as u32) as u16,
            dashes: [weight(strip.dashes[0]), weight(strip.dashes[1])],
            beam: (strip.beam.to_bits() >> 8).clamp(0, 255) as u16,
        };
        // Its stripes are not in its record.
        let moving = core::mem::replace(&mut self.moving, true);
        if self.push(bounds, packed) {
            let covered = &mut self.backdrop.ground_rows;
            *covered = bounds.top..if covered.start == bounds.bottom { covered.end } else { bounds.bottom };
        }
        self.moving = moving;
    }
}
