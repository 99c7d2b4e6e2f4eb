//! What a display list is made of. Each file has a shape, the [`Sketch`] methods
//! that add it, and the loop that paints it.
//!
//! Adding a shape does its divisions and brings every number within range, so painting cannot fail.

mod arch;
mod backdrop;
mod beam;
mod clouds;
mod cone;
mod curtain;
#[cfg(feature = "figures")]
mod figures;
mod fill;
mod flood;
mod glow;
mod ground;
#[cfg(feature = "detail")]
mod leaves;
mod lens;
mod line;
mod moon;
mod noise;
mod outline;
mod polygon;
mod ribbon;
mod ridge;
mod silhouette;
mod sketch;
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
#[cfg(feature = "figures")]
pub use figures::Figure;
pub use fill::{Fill, Filler};
pub use glow::{Oval, Profile};
pub use ground::{Ground, GroundStrip, Stripe, StripeKind};
pub use outline::MOST_CORNERS;
pub use ribbon::RibbonEnd;
pub use ridge::Skyline;
pub use silhouette::{Cutout, ELLIPSE};
pub use sketch::Sketch;
pub use text::{LETTER, Lettering, text_size};
pub use windows::Windows;
#[cfg(feature = "detail")]
pub use {leaves::Foliage, lens::Thumbnail};

use super::band::Patch;
use super::colour::OPAQUE;
use super::record::{Kind, Record, Shape};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fraction, Vec2};

/// Gives each shape its [`Kind`], and the call that paints it.
macro_rules! shapes {
    (|$record:ident, $shape:ident, $patch:ident, $filler:ident, $backdrop:ident| $($(#[$only:meta])? $kind:ident($type:ty) => $paint:expr,)+) => {
        $($(#[$only])? impl Shape for $type {
            const KIND: Kind = Kind::$kind;
        })+

        impl Record<'_> {
            /// Paints the part of it that lies in `patch`.
            #[inline(always)]
            pub fn paint(&self, $patch: &mut Patch<'_>, $filler: &mut Filler, $backdrop: &Backdrop) {
                let $record = self;
                match self.kind() {
                    $($(#[$only])? Some(Kind::$kind) => if let Some($shape) = self.shape::<$type>() { $paint },)+
                    None => {}
                }
            }
        }
    };
}

shapes! {
    |record, shape, patch, filler, backdrop|
    Spark(spark::Spark) => shape.paint(patch),
    Glow(glow::Glow) => shape.paint(patch),
    Streak(streak::Streak) => shape.paint(patch, backdrop.screen),
    Beam(beam::Beam) => shape.paint(patch),
    Flood(flood::Flood) => shape.paint(patch),
    Cone(cone::Cone) => shape.paint(patch),
    Block(polygon::Block) => shape.paint(patch, filler),
    Polygon(polygon::Polygon) => shape.paint(record.body, patch, filler),
    Silhouette(silhouette::Silhouette) => shape.paint(patch, filler, &backdrop.outlines),
    Line(line::Line) => shape.paint(patch),
    Wall(windows::Wall) => shape.paint(patch),
    Specks(specks::Specks) => shape.paint(patch),
    Strip(ground::PackedStrip) => shape.paint(patch, record.rows.range(), &backdrop.ground),
    Ridge(ridge::Ridge) => shape.paint(patch),
    Text(text::Text) => shape.paint(patch),
    Lens(lens::Lens) => shape.paint(patch, &backdrop.thumbnail),
    Clouds(clouds::Deck) => shape.paint(patch, &backdrop.cloud_colours, &backdrop.sky),
    Curtain(curtain::PackedCurtain) => shape.paint(patch),
    Moon(moon::Moon) => shape.paint(patch),
    Vault(arch::Vault) => shape.paint(patch),
    Portal(arch::Portal) => shape.paint(patch),
    Ribbon(ribbon::Ribbon) => if cfg!(not(feature = "no-trails")) { shape.paint(patch) },
    #[cfg(feature = "detail")]
    Leaves(leaves::Leaves) => shape.paint(patch, &backdrop.outlines),
}

#[cfg(feature = "detail")]
impl Record<'_> {
    /// [`Self::paint`], compiled once for all who are not in a hurry.
    #[inline(never)]
    pub fn paint_anywhere(&self, patch: &mut Patch<'_>, filler: &mut Filler, backdrop: &Backdrop) {
        self.paint(patch, filler, backdrop);
    }

    /// If it is a drop, paints it showing `photograph`, and returns true.
    pub fn paint_lens(&self, patch: &mut Patch<'_>, photograph: &Thumbnail) -> bool {
        self.shape().map(|lens: &lens::Lens| lens.paint(patch, photograph)).is_some()
    }
}

impl Record<'_> {
    /// The rank of what is never dropped from a full list.
    pub const ESSENTIAL: usize = 20;

    /// How much it would be missed, in doublings.
    pub fn rank(&self) -> usize {
        let bounds = self.bounds();
        let area = bounds.area() as u32;
        let weight = match self.kind() {
            Some(Kind::Strip | Kind::Ridge | Kind::Text | Kind::Vault | Kind::Portal | Kind::Clouds | Kind::Moon) => {
                return Self::ESSENTIAL;
            }
            Some(Kind::Spark) => self.shape().map_or(0, |spark: &spark::Spark| spark.energy.into()),
            Some(Kind::Glow) => self.shape().map_or(0, |glow: &glow::Glow| area * u32::from(glow.level) / 4),
            Some(Kind::Line) => (bounds.right - bounds.left + bounds.bottom - bounds.top) as u32 * 8,
            _ => area * 8,
        };
        // What stands still, such as the marks on a dial, would be missed the most.
        (weight.max(1).ilog2() as usize + if self.is_moving() { 0 } else { 4 }).min(Self::ESSENTIAL - 1)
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

/// The top left and bottom right of the box that holds `corners`.
#[inline(never)]
fn extremes(corners: &[Vec2<Pixel>]) -> (Vec2<Pixel>, Vec2<Pixel>) {
    let first = corners.first().copied().unwrap_or_default();
    corners.iter().fold((first, first), |(least, most), &corner| (least.min(corner), most.max(corner)))
}
