//! Adding entries to a picture: what every kind of shape shares.

use core::ops::{DerefMut, Range};

use super::{Backdrop, Entry, Shape};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Vec2};
use crate::memory::Pool;
use crate::raster::band::{Bounds, Span};
use crate::raster::colour::Colour;
use crate::raster::coordinate::Coordinate;
use crate::raster::sky::Sky;
use crate::raster::tint::FULL;
use crate::screen::Screen;

/// A [`Pool`] of entries with its type forgotten, so that views are compiled once.
trait EntryPool: DerefMut<Target = [Entry]> {
    fn push_entry(&mut self, entry: &Entry) -> bool;
    fn truncate(&mut self, length: usize);
}

impl<P: Pool<Entry>> EntryPool for P {
    fn push_entry(&mut self, entry: &Entry) -> bool {
        // Handing the entry itself to `add` compiles to an unaligned `memcpy`, at five times the cost.
        let added = self.add(Entry::BLANK);
        if added && let Some(last) = self.last_mut() {
            *last = *entry;
        }
        added
    }

    fn truncate(&mut self, length: usize) {
        self.shorten(length);
    }
}

/// A rectangle of whole pixels. `right` and `bottom` are the first column and row outside it.
///
/// Soft shapes and skylines are painted in runs of up to eight pixels, which may overhang its sides. Specks of windows
/// ignore its sides.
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
    pool: &'a mut dyn EntryPool,
    pub(super) backdrop: &'a mut Backdrop,
    sky: Sky,
    /// Dims all that is added from here on. A fade therefore costs nothing per pixel.
    pub exposure: Fraction,
    /// Hides what lies outside it, of all that is added from here on.
    pub clip: Clip,
}

impl<'a> Sketch<'a> {
    /// Starts a black picture.
    pub fn new(screen: Screen, entries: &'a mut impl Pool<Entry>, backdrop: &'a mut Backdrop) -> Self {
        entries.shorten(0);
        backdrop.screen = screen;
        backdrop.ground_rows = 0..0;
        Self { screen, pool: entries, backdrop, sky: Sky::default(), exposure: Fraction::ONE, clip: Clip::ALL }
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn sky(&mut self, sky: Sky) {
        self.sky = Sky { colours: sky.colours.map(|colour| self.exposed(colour)), ..sky };
    }

    /// Notes the rows of each group, and hands over the picture.
    pub(in crate::raster) fn into_parts(self) -> (&'a [Entry], &'a Backdrop) {
        self.backdrop.sky.set(&self.sky);
        let pool: &'a dyn EntryPool = self.pool;
        let group_length = pool.len().div_ceil(self.backdrop.groups.len()).max(8);
        self.backdrop.group_length = group_length;
        self.backdrop.groups.fill(Span::EMPTY);
        for (rows, group) in self.backdrop.groups.iter_mut().zip(pool.chunks(group_length)) {
            *rows = rows_of(group);
        }
        (pool, self.backdrop)
    }

    /// What has been described so far, and the backdrop.
    pub(super) fn parts(&mut self) -> (&[Entry], &mut Backdrop) {
        self.backdrop.sky.set(&self.sky);
        (self.pool, self.backdrop)
    }

    pub(super) fn entries(&mut self) -> &mut [Entry] {
        self.pool
    }

    #[inline]
    pub(super) fn exposed(&self, colour: Colour) -> Colour {
        if self.exposure < Fraction::ONE { colour.times(self.exposure) } else { colour }
    }

    /// The entry of a tint's ramp for light of this `gain`, where 1 is the tint itself.
    #[inline(always)]
    pub(super) fn level(&self, gain: Fixed) -> i32 {
        ((gain.clamp(Fixed::ZERO, fx!(1.9)) * self.exposure).to_bits() * FULL as i32) >> 16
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
        let floor = |at: Pixels| at.to_int();
        let ceiling = |at: Pixels| ((at.to_bits() >> 1) + 0x7fff) >> 15;
        self.whole_bounds(floor(from.x)..ceiling(to.x), floor(from.y)..ceiling(to.y))
    }

    #[inline(always)]
    pub(super) fn whole_bounds(&self, columns: Range<i32>, rows: Range<i32>) -> Option<Bounds> {
        let left = columns.start.max(self.clip.left).max(0);
        let right = columns.end.min(self.clip.right).min(self.screen.width());
        let top = rows.start.max(self.clip.top).max(0);
        let bottom = rows.end.min(self.clip.bottom).min(self.screen.height());
        (left < right && top < bottom)
            .then_some(Bounds { rows: Span::new(top, bottom), columns: Span::new(left, right) })
    }

    /// Returns whether there was room.
    #[inline]
    pub(super) fn push(&mut self, bounds: Bounds, shape: Shape) -> bool {
        let entry = Entry { bounds, shape };
        self.pool.push_entry(&entry) || self.make_room(&entry)
    }

    /// Drops the faintest sixteenth of the list in one pass, since dropping one would mean a pass for each.
    #[cold]
    fn make_room(&mut self, newcomer: &Entry) -> bool {
        let mut counts = [0; Shape::ESSENTIAL + 1];
        self.pool.iter().for_each(|entry| counts[entry.shape.rank(&entry.bounds)] += 1);
        // All below the rank `cut` go, and `quota` of those that have it.
        let mut cut = 0;
        let mut quota = self.pool.len() / 16 + 1;
        while cut + 1 < Shape::ESSENTIAL && counts[cut] < quota {
            quota -= counts[cut];
            cut += 1;
        }
        let entries = &mut **self.pool;
        let mut kept = 0;
        for index in 0..entries.len() {
            let rank = entries[index].shape.rank(&entries[index].bounds);
            if rank == cut && quota > 0 {
                quota -= 1;
            } else if rank >= cut {
                entries[kept] = entries[index];
                kept += 1;
            }
        }
        self.pool.truncate(kept);
        self.pool.push_entry(newcomer)
    }
}

#[inline(never)]
fn rows_of(entries: &[Entry]) -> Span {
    let widen = |(top, bottom): (i32, i32), rows: Span| (top.min(rows.start()), bottom.max(rows.end()));
    let shown = entries.iter().filter(|entry| !entry.bounds.is_empty()).map(|entry| entry.bounds.rows);
    let (top, bottom) = shown.fold((0x7fff, 0), widen);
    Span::new(top, bottom)
}
