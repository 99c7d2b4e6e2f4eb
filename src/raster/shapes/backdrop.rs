//! What a picture holds once, rather than in each entry.

use core::ops::Range;

use super::clouds::PackedClouds;
use super::ground::PackedGround;
use super::lens::Thumbnail;
use crate::raster::band::Span;
use crate::raster::sky::Gradient;
use crate::screen::Screen;

/// The list is cut into at most this many groups, so that a band can pass over most of it.
const GROUPS: usize = 48;

/// All of a picture that is not an [`Entry`](super::Entry).
#[derive(Debug)]
pub struct Backdrop {
    pub screen: Screen,
    pub sky: Gradient,
    pub clouds: PackedClouds,
    pub ground: PackedGround,
    /// The rows that the ground covers, under which no sky need be painted.
    pub ground_rows: Range<i32>,
    pub thumbnail: Thumbnail,
    /// The rows that each group of entries touches.
    pub groups: [Span; GROUPS],
    pub group_length: usize,
}

impl Backdrop {
    pub const EMPTY: Self = Self {
        screen: Screen::NONE,
        sky: Gradient::BLACK,
        clouds: PackedClouds::EMPTY,
        ground: PackedGround::EMPTY,
        ground_rows: 0..0,
        thumbnail: Thumbnail::EMPTY,
        groups: [Span::EMPTY; GROUPS],
        group_length: 0,
    };
}
