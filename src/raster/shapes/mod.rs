//! What a display list is made of. Each file has a shape, the [`Sketch`] methods
//! that add it, and the loop that paints it.
//!
//! Adding a shape does its divisions and brings every number within range, so painting cannot fail.

mod arch;
mod backdrop;
mod beam;
mod block;
mod clouds;
mod cone;
mod curtain;
mod facet;
mod flood;
mod glow;
mod ground;
mod lens;
mod line;
mod moon;
mod noise;
mod occlusion;
mod polygon;
mod quad;
mod ridge;
mod silhouette;
mod sketch;
mod span;
mod spark;
mod specks;
mod streak;
#[cfg(test)]
mod tests;
mod text;
mod windows;

pub use arch::Arch;
pub use backdrop::Backdrop;
pub use clouds::{Clouds, Grain};
pub use curtain::Curtain;
pub use glow::{Oval, Profile};
pub use ground::{Ground, GroundStrip, Stripe};
pub use polygon::{Fill, MOST_CORNERS};
pub use ridge::Skyline;
pub use silhouette::Cutout;
pub use sketch::{Clip, Sketch};
pub use text::{LETTER, Lettering};
pub use windows::Windows;

use super::band::{Band, Bounds, Coverage};
use super::colour::{Colour, CompactColour, OPAQUE, WidePixel};
use super::list::Frame;
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fraction, Vec2};

/// On a chip each kind has 20 bytes, and a second field of up to three that shares a word with the tag.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Spark(spark::Spark),
    Glow(glow::Glow),
    Flood(flood::Flood),
    Facet(facet::Facet),
    /// With the colour of its bottom.
    ShadedFacet(facet::Facet, CompactColour),
    Specks(specks::Specks, windows::Lights),
    Streak(streak::Streak),
    Beam(beam::Beam),
    /// With its opacity.
    Block(block::Block, u8),
    /// With its opacity.
    Quad(quad::Quad, u8),
    /// With the colour of its bottom.
    ShadedQuad(quad::Quad, CompactColour),
    /// Adds its colour as light.
    Wash(quad::Quad),
    /// With its opacity.
    Silhouette(silhouette::Silhouette, u8),
    /// Some corners of the next polygon.
    Points(polygon::Points),
    Polygon(polygon::Polygon),
    Line(line::Line, line::Pen),
    Wall(windows::Wall, windows::Lights),
    Vault(arch::Vault),
    Portal(arch::Portal),
    /// Every pixel of its bounds.
    Solid(Colour),
    Strip(ground::Strip, ground::Levels),
    Ridge(ridge::Ridge),
    Clouds(Grain),
    Cone(cone::Cone),
    Curtain(curtain::PackedCurtain),
    Moon(moon::Moon),
    Lens(lens::Lens),
    Text(text::Text),
}

/// A shape, and the pixels that it may touch.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub bounds: Bounds,
    pub shape: Shape,
}

#[cfg(target_os = "none")]
const _: () = assert!(size_of::<Entry>() == 32);

impl Entry {
    pub const BLANK: Self = Self { bounds: Bounds::EMPTY, shape: Shape::Solid(Colour::BLACK) };

    /// Paints the part of it that lies in `band`. It is one of `frame`'s entries.
    #[inline(never)]
    pub fn paint(&self, band: &mut Band<'_>, frame: &Frame<'_>, coverage: &mut Coverage) {
        let backdrop = frame.backdrop;
        let patch = &mut band.patch(&self.bounds);
        match &self.shape {
            Shape::Spark(spark) => spark.paint(patch),
            Shape::Glow(glow) => glow.paint(patch),
            Shape::Flood(flood) => flood.paint(patch),
            Shape::Facet(facet) => facet.paint(None, patch),
            Shape::ShadedFacet(facet, bottom) => facet.paint(Some(*bottom), patch),
            Shape::Specks(specks, lights) => specks.paint(*lights, patch),
            Shape::Streak(streak) => streak.paint(patch, backdrop.screen),
            Shape::Beam(beam) => beam.paint(patch),
            Shape::Block(block, opacity) => block.paint(*opacity, patch),
            Shape::Quad(quad, opacity) => quad.paint(quad::Finish::Flat(*opacity), patch),
            Shape::ShadedQuad(quad, bottom) => quad.paint(quad::Finish::Shaded(*bottom), patch),
            Shape::Wash(quad) => quad.paint(quad::Finish::Light, patch),
            Shape::Silhouette(silhouette, opacity) => silhouette.paint(*opacity, patch),
            Shape::Points(_) => {}
            Shape::Polygon(polygon) => {
                polygon.paint(patch, &frame.entries[..frame.entries.element_offset(self).unwrap_or(0)], coverage);
            }
            Shape::Line(line, pen) => line.paint(*pen, patch),
            Shape::Wall(wall, lights) => wall.paint(*lights, patch),
            Shape::Vault(vault) => vault.paint(patch),
            Shape::Portal(portal) => portal.paint(patch),
            Shape::Solid(colour) => patch.fill(WidePixel::of(*colour)),
            Shape::Strip(strip, levels) => strip.paint(*levels, patch, self.bounds.rows, &backdrop.ground),
            Shape::Ridge(ridge) => ridge.paint(patch),
            Shape::Clouds(grain) => backdrop.clouds.paint(*grain, patch, &backdrop.sky),
            Shape::Cone(cone) => cone.paint(patch),
            Shape::Curtain(curtain) => curtain.paint(patch),
            Shape::Moon(moon) => moon.paint(patch),
            Shape::Lens(lens) => lens.paint(patch, &backdrop.thumbnail),
            Shape::Text(text) => text.paint(patch),
        }
    }
}

impl Shape {
    /// The rank of what is never dropped from a full list.
    pub const ESSENTIAL: usize = 20;

    /// How much it would be missed, in doublings.
    pub fn rank(&self, bounds: &Bounds) -> usize {
        let area = bounds.area() as u32;
        let weight = match self {
            Self::Strip(..) | Self::Ridge(_) | Self::Solid(_) | Self::Text(_) | Self::Vault(_) | Self::Portal(_) => {
                return Self::ESSENTIAL;
            }
            // A polygon finds its corners by their place in the list, so none of it may go.
            Self::Clouds(_) | Self::Moon(_) | Self::Points(_) | Self::Polygon(_) => return Self::ESSENTIAL,
            Self::Spark(spark) => spark.energy.into(),
            Self::Glow(glow) => area * u32::from(glow.level) / 4,
            Self::Line(..) => (bounds.columns.length() + bounds.rows.length()) as u32 * 8,
            _ => area * 8,
        };
        (weight.max(1).ilog2() as usize).min(Self::ESSENTIAL - 1)
    }
}

/// The middle of a row or column, in sixteenths.
#[inline(always)]
fn middle(pixel: i32) -> i32 {
    pixel * 16 + 8
}

/// 256 times the value that lies between two entries of a table, at a `place` in 256ths of an entry.
#[inline(always)]
fn blend(before: u32, after: u32, place: i32) -> u32 {
    let within = place as u32 & 255;
    before * (256 - within) + after * within
}

/// A share as a weight out of [`OPAQUE`].
#[inline]
fn weight(share: Fraction) -> u8 {
    (((share.to_bits() >> 10) + 1) >> 1).clamp(0, OPAQUE as i32) as u8
}

/// The corners of the box that reaches `by` either way from `centre`.
#[inline]
fn around(centre: Vec2<Pixel>, by: Vec2<Pixel>) -> (Vec2<Pixel>, Vec2<Pixel>) {
    let corner = |step: fn(Pixels, Pixels) -> Pixels| Vec2::new(step(centre.x, by.x), step(centre.y, by.y));
    (corner(Pixels::saturating_sub), corner(Pixels::saturating_add))
}
