//! The display list: built back to front by a [`Sketch`], and read as a [`Frame`].

use core::ops::{DerefMut, Range};

use super::band::{Bounds, Span};
use super::colour::Colour;
use super::coordinate::Coordinate;
use super::shapes::{PackedClouds, PackedGround, Shape, Thumbnail};
use super::sky::{Gradient, Sky};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fraction, Vec2};
use crate::memory::{Memory, Pool, Static};
use crate::raster::untyped::*;
use crate::screen::Screen;

/// The list is cut into at most this many groups, so that a band can pass over most of it.
const GROUPS: usize = 48;

/// A shape, and the pixels that it may touch.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub(super) bounds: Bounds,
    pub(super) shape: Shape,
}

impl Entry {
    const BLANK: Self =
        Self { bounds: Bounds { rows: Span::EMPTY, columns: Span::EMPTY }, shape: Shape::Solid(Colour::BLACK) };
}

#[cfg(target_os = "none")]
const _: () = assert!(size_of::<Entry>() == 32);

/// All of a picture that is not an [`Entry`].
#[derive(Debug)]
pub struct Backdrop {
    pub(super) screen: Screen,
    pub(super) sky: Gradient,
    pub(super) clouds: PackedClouds,
    pub(super) ground: PackedGround,
    /// The rows that the ground covers, under which no sky need be painted.
    pub(super) ground_rows: Range<i32>,
    pub(super) thumbnail: Thumbnail,
    /// The rows that each group of entries touches.
    pub(super) groups: [Span; GROUPS],
    pub(super) group_length: usize,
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

/// Room for one picture, which [`Engine::compose`](crate::Engine::compose) describes into it.
///
/// With two of these, one picture can be painted while the next is simulated and composed.
pub struct DisplayList<M: Memory = Static> {
    entries: M::Shapes<Entry>,
    backdrop: Backdrop,
}

impl<M: Memory> DisplayList<M> {
    /// A list with no picture. It is all zeroes, and so takes no flash as a `static`.
    pub const fn new() -> Self {
        Self { entries: Pool::EMPTY, backdrop: Backdrop::EMPTY }
    }

    /// The picture that was last composed. Any number of cores can paint it at once.
    pub fn frame(&self) -> Frame<'_> {
        Frame { screen: self.backdrop.screen, entries: &self.entries, backdrop: &self.backdrop }
    }

    /// Starts a black picture.
    pub(crate) fn sketch(&mut self, screen: Screen) -> Sketch<'_> {
        Sketch::new(screen, &mut self.entries, &mut self.backdrop)
    }
}

impl<M: Memory> Default for DisplayList<M> {
    fn default() -> Self {
        Self::new()
    }
}

/// One picture, described but not yet painted.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub(super) screen: Screen,
    pub(super) entries: &'a [Entry],
    pub(super) backdrop: &'a Backdrop,
}

/// A [`Pool`] of entries with its type forgotten, so that views are compiled once.
trait Shelf: DerefMut<Target = [Entry]> {
    fn put(&mut self, entry: &Entry) -> bool;
    fn keep(&mut self, length: usize);
}

impl<P: Pool<Entry>> Shelf for P {
    fn put(&mut self, entry: &Entry) -> bool {
        // Handing the entry itself to `add` compiles to an unaligned `memcpy`, at five times the cost.
        let added = self.add(Entry::BLANK);
        if added && let Some(last) = self.last_mut() {
            *last = *entry;
        }
        added
    }

    fn keep(&mut self, length: usize) {
        self.shorten(length);
    }
}

/// A rectangle of whole pixels. `right` and `bottom` are the first column and row outside it.
///
/// Large glows, beams and skylines are painted in runs of up to four pixels, which may overhang its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clip {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Clip {
    /// Hides nothing.
    pub const ALL: Self = Self { left: 0, top: 0, right: i32::MAX, bottom: i32::MAX };
}

/// A picture being described. Each kind of shape adds its own methods.
pub struct Sketch<'a> {
    screen: Screen,
    shelf: &'a mut dyn Shelf,
    pub(super) backdrop: &'a mut Backdrop,
    sky: Sky,
    /// Dims all that is added from here on. A fade therefore costs nothing per pixel.
    pub exposure: Fraction,
    /// Hides this row, and those below it, of all that is added from here on.
    pub hide_from_row: i32,
    /// Hides what lies outside it, of all that is added from here on.
    pub clip: Clip,
}

impl<'a> Sketch<'a> {
    /// Starts a black picture.
    pub fn new(screen: Screen, entries: &'a mut impl Pool<Entry>, backdrop: &'a mut Backdrop) -> Self {
        entries.shorten(0);
        backdrop.screen = screen;
        backdrop.ground_rows = 0..0;
        Self {
            screen,
            shelf: entries,
            backdrop,
            sky: Sky::default(),
            exposure: Fraction::ONE,
            hide_from_row: i32::MAX,
            clip: Clip::ALL,
        }
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn sky<U: Unit>(&mut self, sky: Sky<U>) {
        let sky = sky.typed(); // UNTYPED
        self.sky = Sky { colours: sky.colours.map(|colour| self.exposed(colour)), ..sky };
    }

    pub fn finish(self) -> Frame<'a> {
        self.backdrop.sky.set(&self.sky);
        let shelf: &'a dyn Shelf = self.shelf;
        let group_length = shelf.len().div_ceil(GROUPS).max(8);
        self.backdrop.group_length = group_length;
        self.backdrop.groups.fill(Span::EMPTY);
        for (rows, group) in self.backdrop.groups.iter_mut().zip(shelf.chunks(group_length)) {
            *rows = rows_of(group);
        }
        Frame { screen: self.screen, entries: shelf, backdrop: self.backdrop }
    }

    /// What has been described so far, and the backdrop.
    pub(super) fn parts(&mut self) -> (&[Entry], &mut Backdrop) {
        self.backdrop.sky.set(&self.sky);
        (self.shelf, self.backdrop)
    }

    #[inline]
    pub(super) fn exposed(&self, colour: Colour) -> Colour {
        if self.exposure < Fraction::ONE { colour.times(self.exposure) } else { colour }
    }

    /// `length` in sixteenths of a pixel, or as near as the list can hold.
    #[inline]
    pub(super) fn sixteenths(&self, length: Pixels) -> Coordinate {
        let reach = self.screen.reach().to_bits() >> 12;
        Coordinate::new((length.to_bits() >> 12).max(-reach).min(reach))
    }

    /// Likewise in eighths, which reach twice as far on a small screen.
    #[inline]
    pub(super) fn eighths(&self, length: Pixels) -> Coordinate {
        let reach = (self.screen.reach().to_bits() >> 12).min(0xffff);
        Coordinate::new((length.to_bits() >> 13).max(-reach).min(reach))
    }

    /// The visible pixels between two corners, if there are any.
    pub(super) fn bounds(&self, from: Vec2<Pixel>, to: Vec2<Pixel>) -> Option<Bounds> {
        let (floor, ceiling) = (|at: Pixels| at.to_bits() >> 16, |at: Pixels| ((at.to_bits() >> 1) + 0x7fff) >> 15);
        self.whole_bounds(floor(from.x)..ceiling(to.x), floor(from.y)..ceiling(to.y))
    }

    #[inline(always)]
    pub(super) fn whole_bounds(&self, columns: Range<i32>, rows: Range<i32>) -> Option<Bounds> {
        let left = columns.start.max(self.clip.left).max(0);
        let right = columns.end.min(self.clip.right).min(self.screen.width());
        let top = rows.start.max(self.clip.top).max(0);
        let bottom = rows.end.min(self.clip.bottom).min(self.screen.height()).min(self.hide_from_row);
        (left < right && top < bottom)
            .then_some(Bounds { rows: Span::new(top, bottom), columns: Span::new(left, right) })
    }

    /// Returns whether there was room.
    #[inline]
    pub(super) fn push(&mut self, bounds: Bounds, shape: Shape) -> bool {
        let entry = Entry { bounds, shape };
        self.shelf.put(&entry) || self.make_room(&entry)
    }

    /// Drops the faintest sixteenth of the list in one pass, since dropping one would mean a pass for each.
    #[cold]
    fn make_room(&mut self, newcomer: &Entry) -> bool {
        let mut counts = [0; Shape::ESSENTIAL + 1];
        self.shelf.iter().for_each(|entry| counts[entry.shape.rank(&entry.bounds)] += 1);
        let (mut cut, mut quota) = (0, self.shelf.len() / 16 + 1);
        while cut + 1 < Shape::ESSENTIAL && counts[cut] < quota {
            (cut, quota) = (cut + 1, quota - counts[cut]);
        }
        let (entries, mut kept) = (&mut **self.shelf, 0);
        for index in 0..entries.len() {
            let rank = entries[index].shape.rank(&entries[index].bounds);
            if rank == cut && quota > 0 {
                quota -= 1;
            } else if rank >= cut {
                entries[kept] = entries[index];
                kept += 1;
            }
        }
        self.shelf.keep(kept);
        self.shelf.put(newcomer)
    }
}

#[inline(never)]
fn rows_of(entries: &[Entry]) -> Span {
    let widen = |(top, bottom): (i32, i32), rows: Span| (top.min(rows.start()), bottom.max(rows.end()));
    let (top, bottom) = entries.iter().map(|entry| entry.bounds.rows).fold((0x7fff, 0), widen);
    Span::new(top, bottom)
}
