//! What a solid shape is filled with: a colour and an opacity that may change from its top to its bottom.

use bytemuck::{Pod, Zeroable};

use super::{Sketch, weight};
use crate::math::Fraction;
use crate::raster::band::{MOST_COLUMNS, Patch};
use crate::raster::brush::{Brush, FineBrush};
use crate::raster::colour::{Colour, CompactColour, Ink, OPAQUE, WidePixel};
use crate::raster::kernels::Filling;
use crate::raster::lanes::{Vectors, with_vectors};

/// How a shape is filled.
#[derive(Clone, Copy, Debug)]
pub struct Fill {
    /// At its highest corner, and at its lowest.
    pub colours: [Colour; 2],
    /// Likewise, from 0 to 1.
    pub opacities: [Fraction; 2],
}

impl Fill {
    /// One colour, which hides all that is behind it.
    pub const fn solid(colour: Colour) -> Self {
        Self::shaded([colour; 2], Fraction::ONE)
    }

    /// From the first of `colours` at the top to the second at the bottom.
    pub const fn shaded(colours: [Colour; 2], opacity: Fraction) -> Self {
        Self { colours, opacities: [opacity; 2] }
    }
}

/// One end of a [`Fill`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
struct Stop {
    colour: CompactColour,
    /// Out of [`OPAQUE`], or [`LIGHT`].
    opacity: u8,
}

/// In place of an opacity: the colour is added as light.
const LIGHT: u8 = u8::MAX;

/// A [`Fill`] as the list stores it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct PackedFill([Stop; 2]);

impl Sketch<'_> {
    /// Nothing if it would not show.
    #[inline(never)]
    pub(super) fn pack_fill(&self, fill: &Fill) -> Option<PackedFill> {
        let stop =
            |end: usize| Stop { colour: self.exposed(fill.colours[end]).into(), opacity: weight(fill.opacities[end]) };
        let top = stop(0);
        let is_flat = fill.colours[0] == fill.colours[1] && fill.opacities[0] == fill.opacities[1];
        let bottom = if is_flat { top } else { stop(1) };
        (top.opacity | bottom.opacity != 0).then_some(PackedFill([top, bottom]))
    }
}

impl PackedFill {
    /// Adds `light` to what is behind it.
    pub fn light(light: Colour) -> Self {
        Self([Stop { colour: light.into(), opacity: LIGHT }; 2])
    }

    /// Its top and its bottom. Light is taken to be half opaque.
    #[cfg(feature = "figures")]
    pub(super) fn ends(&self) -> [[u8; 4]; 2] {
        let alpha = |opacity: u8| if opacity == LIGHT { 128 } else { opacity.saturating_mul(8) };
        self.0.map(|stop| super::figures::rgba(stop.colour.into(), alpha(stop.opacity)))
    }

    #[inline(always)]
    pub fn is_opaque(&self) -> bool {
        self.0[0].opacity == OPAQUE as u8 && self.0[1].opacity == OPAQUE as u8
    }

    /// Fills the patch between the edges that `filler` has been given, for a shape that lies from `top` to `bottom`,
    /// in sixteenths of a pixel. Where it starts or ends within a row, the edges are those at its own top or bottom.
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>, filler: &mut Filler, top: i32, bottom: i32) {
        let ([first, last], filling) = (&self.0, &mut filler.filling);
        filling.clip = [(patch.left - patch.origin) << 4, (patch.right - patch.origin) << 4];
        let solid = WidePixel::of(first.colour.into());
        filling.colour = Ink::lifted(solid);
        filling.lift = filling.colour.wrapping_sub(solid.0);
        filling.step = 0;
        if bytemuck::must_cast::<_, u32>(*first) != bytemuck::must_cast::<_, u32>(*last) {
            filling.shade_to(Ink::lifted(WidePixel::of(last.colour.into())));
            let per_sixteenth = WHOLE_WAY / (bottom - top + 16) as u32;
            filling.step = 16 * per_sixteenth;
            filling.down = (patch.top * 16 + 16 - top) as u32 * per_sixteenth + ROUNDING;
        }
        if patch.is_fine() {
            return with_vectors!(patch.vectors, |vectors| self.paint_finely(vectors, patch, filling, [top, bottom]));
        }
        let mut left = u32::MAX;
        if first.opacity == last.opacity && first.opacity != LIGHT {
            let (opacity, last_row) = (u32::from(first.opacity), patch.top + patch.rows.len() as i32 - 1);
            filling.weights =
                [weight_in(patch.top, top, bottom, opacity), opacity, weight_in(last_row, top, bottom, opacity)];
            left = (filler.kernel)(bytemuck::must_cast_slice_mut(patch.rows), filling);
        }
        if left != 0 {
            self.paint_plainly(patch, filling, left, [top, bottom]);
        }
    }

    /// For large screens: colours and edges are exact.
    #[inline(always)]
    fn paint_finely<V: Vectors>(&self, vectors: V, patch: &mut Patch<'_>, filling: &Filling, [top, bottom]: [i32; 2]) {
        let ([first, last], clip) = (&self.0, patch.left - patch.origin..patch.right - patch.origin);
        let mut brush = FineBrush { colour: first.colour.into(), is_light: first.opacity == LIGHT, clip };
        let (mut opacity, mut down) = (u32::from(first.opacity).min(OPAQUE), filling.down);
        for ((y, row), ends) in patch.take_rows().zip(filling.edges.array_windows()) {
            if filling.step != 0 {
                let share = (down - ROUNDING).min(WHOLE_WAY) >> 10;
                brush.colour = Colour::from(first.colour).towards(last.colour.into(), share);
                opacity = (u32::from(first.opacity) * (1024 - share) + u32::from(last.opacity) * share) >> 10;
                down += filling.step;
            }
            brush.row(vectors, row, ends, weight_in(y, top, bottom, opacity) as i32);
        }
    }

    /// `rows` has a bit for each that is to be painted.
    #[inline(never)]
    fn paint_plainly(&self, patch: &mut Patch<'_>, filling: &Filling, rows: u32, [top, bottom]: [i32; 2]) {
        let [first, last] = &self.0;
        let mut brush = Brush::new(patch, first.colour.into());
        for (index, (row, ends)) in patch.rows.iter_mut().zip(filling.edges.array_windows()).enumerate() {
            if rows >> index & 1 == 0 {
                continue;
            }
            let mut opacity = u32::from(first.opacity).min(OPAQUE);
            if filling.step != 0 {
                let down = filling.down + filling.step * index as u32;
                let share = Fraction::from_bits((down - ROUNDING).min(WHOLE_WAY) as i32 >> 4);
                let lifted = filling.ink(down);
                brush.dip(Ink::new(WidePixel(lifted.wrapping_sub(filling.lift)), lifted));
                opacity = opacity.wrapping_add_signed((share * (i32::from(last.opacity) - opacity as i32)).to_int());
            }
            let weight = weight_in(patch.top + index as i32, top, bottom, opacity);
            if first.opacity == LIGHT { brush.add(row, ends, weight) } else { brush.row(row, ends, weight) }
        }
    }
}

/// From a shape's top to its bottom, its colour changes in 16 steps of 2¹⁶.
const WHOLE_WAY: u32 = 1 << 20;
const ROUNDING: u32 = 1 << 15;

/// How much a shape that lies from `top` to `bottom` covers of `row`.
#[inline(always)]
fn weight_in(row: i32, top: i32, bottom: i32, opacity: u32) -> u32 {
    (opacity * (bottom.min(row * 16 + 16) - top.max(row * 16)).max(0) as u32 + 8) >> 4
}

/// What a band lends to each solid shape in turn.
pub struct Filler {
    pub filling: Filling,
    pub kernel: fn(&mut [[u32; MOST_COLUMNS]], &Filling) -> u32,
}

#[cfg(feature = "detail")]
impl Filler {
    pub fn plain() -> Self {
        Self { filling: Filling::EMPTY, kernel: crate::raster::Kernels::PLAIN.fill }
    }
}
