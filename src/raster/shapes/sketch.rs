//! Adding records to a picture: what every kind of shape shares.

use core::ops::Range;

use super::Backdrop;
use super::backdrop::Group;
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Vec2};
use crate::memory::Pool;
use crate::raster::band::Bounds;
use crate::raster::colour::Colour;
use crate::raster::coordinate::Coordinate;
use crate::raster::record::{Chunk, HEADING_WORDS, Kind, Record, Records, Shape, Span};
use crate::raster::sky::Sky;
use crate::raster::tiles::{Covers, Grid};
use crate::raster::tint::FULL;
use crate::screen::Screen;

/// A [`Pool`] of words with its type forgotten, so that views are compiled once.
trait WordPool {
    fn words(&mut self) -> &mut [u32];
    /// Returns whether there was room.
    fn grow(&mut self) -> bool;
}

impl<P: Pool<Chunk>> WordPool for P {
    fn words(&mut self) -> &mut [u32] {
        self.as_flattened_mut()
    }

    fn grow(&mut self) -> bool {
        self.add([0; _])
    }
}

/// A picture being described, back to front: each shape covers or lights those before it.
///
/// Places are in pixels from the top left corner of the screen, and need not be whole. Shapes may lie partly or wholly
/// off the screen. If the list fills up, the faintest are dropped.
pub struct Sketch<'a> {
    screen: Screen,
    pool: &'a mut dyn WordPool,
    /// How many of its words hold records, and how many it has.
    used: usize,
    room: usize,
    pub(super) backdrop: &'a mut Backdrop,
    sky: Sky,
    /// Dims all that is added from here on. A fade therefore costs nothing per pixel.
    pub(crate) exposure: Fraction,
    /// Hides what lies outside it, of all that is added from here on. Soft shapes and skylines are painted in runs of
    /// up to eight pixels, which may overhang its sides. Specks of windows ignore its sides.
    pub(crate) clip: Bounds,
    /// As [`Self::clip`], for a whole window or mirror. It lies within the screen.
    viewport: Bounds,
    /// Whether any record has been dropped for want of room.
    has_overflowed: bool,
    /// Says that what is added from here on will have changed by the next frame, which saves [`Damage`](crate::Damage)
    /// from hashing it. The picture is the same either way, unless the list is full: what moves is dropped sooner.
    pub(crate) moving: bool,
    /// Whether large opaque shapes are measured, so that what is behind them is not painted. That is the same too.
    pub(crate) hiding: bool,
}

impl<'a> Sketch<'a> {
    /// Starts a black picture.
    pub(in crate::raster) fn new(screen: Screen, pool: &'a mut impl Pool<Chunk>, backdrop: &'a mut Backdrop) -> Self {
        backdrop.screen = screen;
        backdrop.grid = Grid::of(screen);
        backdrop.words = 0;
        backdrop.covers.fill(Covers::NONE);
        backdrop.ground_rows = 0..0;
        backdrop.outlines.clear();
        #[cfg(feature = "detail")]
        backdrop.marks.clear();
        let (sky, exposure) = (Sky::default(), Fraction::ONE);
        Self {
            screen,
            room: pool.words().len(),
            pool,
            used: 0,
            backdrop,
            sky,
            exposure,
            clip: Bounds::ALL,
            viewport: Bounds { right: screen.width(), bottom: screen.height(), ..Bounds::ALL },
            has_overflowed: false,
            moving: false,
            hiding: true,
        }
    }

    /// What it is being composed for.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Sets what lies behind every shape.
    pub fn sky(&mut self, sky: Sky) {
        self.sky = Sky { colours: sky.colours.map(|colour| self.exposed(colour)), ..sky };
    }

    /// Hides what lies outside `bounds`, whatever the [`Self::clip`] is, of all that is added from here on.
    pub(crate) fn set_viewport(&mut self, bounds: Bounds) {
        self.viewport =
            bounds.within(&Bounds { right: self.screen.width(), bottom: self.screen.height(), ..Bounds::ALL });
    }

    pub(crate) fn viewport(&self) -> Bounds {
        self.viewport
    }

    #[cfg(feature = "detail")]
    pub(in crate::raster) fn marks(&mut self) -> &mut crate::raster::finish::Marks {
        &mut self.backdrop.marks
    }

    /// The length of what has been described so far.
    pub(crate) fn words_used(&self) -> usize {
        self.used
    }

    /// Moves the records of the last `words` behind those of the `depth` words before them. None of them may have been
    /// added while [`Self::hiding`]. A list that has overflowed stays as it is, since its records have moved.
    pub(crate) fn sink(&mut self, words: usize, depth: usize) {
        if !self.has_overflowed && depth > 0 {
            let used = self.used;
            let moved = &mut self.pool.words()[used - words - depth..used];
            let mut piece = [0; 64];
            for start in (0..words).step_by(piece.len()) {
                let (piece, moved) = (&mut piece[..(words - start).min(64)], &mut moved[start..]);
                piece.copy_from_slice(&moved[depth..][..piece.len()]);
                moved.copy_within(..depth, piece.len());
                moved[..piece.len()].copy_from_slice(piece);
            }
        }
    }

    /// Cuts the list into groups, and hands over the picture.
    pub(in crate::raster) fn into_parts(self) -> (&'a [u32], &'a Backdrop) {
        self.backdrop.sky.set(&self.sky);
        self.backdrop.words = self.used;
        // They know their records by place.
        #[cfg(feature = "detail")]
        if self.has_overflowed {
            self.backdrop.marks.clear();
        }
        let words = self.pool.words();
        cut_into_groups(&words[..self.used], &mut self.backdrop.groups);
        (words, self.backdrop)
    }

    /// What has been described so far, and the backdrop.
    pub(super) fn parts(&mut self) -> (Records<'_>, &mut Backdrop) {
        self.backdrop.sky.set(&self.sky);
        (Records(&self.pool.words()[..self.used]), self.backdrop)
    }

    #[inline]
    pub(super) fn exposed(&self, colour: Colour) -> Colour {
        if self.exposure < Fraction::ONE { colour.times(self.exposure) } else { colour }
    }

    /// The entry of a tint's ramp for soft light of this `gain`, where 1 is the tint itself. A one-bit screen could
    /// show that only as clutter, so there it has none.
    #[inline(always)]
    pub(super) fn soft_level(&self, gain: Fixed) -> i32 {
        let gain = if self.screen.is_one_bit() { Fixed::ZERO } else { gain.clamp(Fixed::ZERO, fx!(1.9)) };
        (gain.roughly_times(self.exposure).to_bits() * FULL as i32) >> 16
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

    /// Whether anything between these `corners` could show. It saves working out its colours for nothing.
    #[inline(never)]
    pub(crate) fn shows(&self, corners: &[Vec2<Pixel>]) -> bool {
        let (least, most) = super::extremes(corners);
        // Windows and edges may reach a little beyond.
        let margin = Vec2::new(pixels!(3), pixels!(3));
        self.bounds(least - margin, most + margin).is_some()
    }

    /// The visible pixels between two corners, if there are any.
    #[inline(never)]
    pub(super) fn bounds(&self, from: Vec2<Pixel>, to: Vec2<Pixel>) -> Option<Bounds> {
        let floor = |at: Pixels| at.to_int();
        let ceiling = |at: Pixels| ((at.to_bits() >> 1) + 0x7fff) >> 15;
        self.whole_bounds(floor(from.x)..ceiling(to.x), floor(from.y)..ceiling(to.y))
    }

    #[inline(always)]
    pub(super) fn whole_bounds(&self, columns: Range<i32>, rows: Range<i32>) -> Option<Bounds> {
        let bounds = Bounds { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end };
        Some(bounds.within(&self.clip).within(&self.viewport)).filter(|bounds| !bounds.is_empty())
    }

    /// Returns whether there was room.
    #[inline(always)]
    pub(super) fn push<T: Shape>(&mut self, bounds: Bounds, shape: T) -> bool {
        let words: &[u32] = bytemuck::must_cast_slice(core::slice::from_ref(&shape));
        self.reserve(&bounds, T::KIND, T::WORDS).get_mut(..T::WORDS).map(|body| body.copy_from_slice(words)).is_some()
    }

    /// Starts a record, and returns its body for the caller to fill. That is empty if there is no room.
    #[inline(never)]
    pub(super) fn reserve(&mut self, bounds: &Bounds, kind: Kind, words: usize) -> &mut [u32] {
        if self.room < self.used + HEADING_WORDS + words && !self.make_room(HEADING_WORDS + words) {
            return &mut [];
        }
        let (start, heading) = (self.used, Record::heading(bounds, kind, self.moving, words));
        self.used += HEADING_WORDS + words;
        let [rows, columns, body @ ..] = &mut self.pool.words()[start..self.used] else { return &mut [] };
        [*rows, *columns] = heading;
        body
    }

    /// Removes the last record, whose body is `words` long.
    pub(super) fn take_back(&mut self, words: usize) {
        self.used -= HEADING_WORDS + words;
    }

    /// Notes which whole tiles the last record covers, so that what lies behind them is not painted. It is opaque, its
    /// body is `words` long, and `inside` gives the columns that it covers in all of some rows.
    #[inline(always)]
    pub(super) fn hide_behind(
        &mut self,
        bounds: &Bounds,
        words: usize,
        inside: &mut dyn FnMut(Range<i32>) -> Range<i32>,
    ) {
        /// A smaller shape seldom hides enough to pay for being measured.
        const LEAST_TILES: i32 = 16;
        if self.hiding && bounds.area() >> (self.backdrop.grid.across + self.backdrop.grid.down) >= LEAST_TILES {
            self.add_covers(bounds, self.used - HEADING_WORDS - words, inside);
        }
    }

    #[inline(never)]
    fn add_covers(&mut self, bounds: &Bounds, place: usize, inside: &mut dyn FnMut(Range<i32>) -> Range<i32>) {
        let (Grid { across, down }, screen) = (self.backdrop.grid, self.screen);
        // All that is outside blooms, even where the cabin will cover it.
        #[cfg(feature = "detail")]
        if self.backdrop.marks.glass.is_some() {
            return;
        }
        let Ok(place) = u16::try_from(place) else { return };
        for row in (bounds.top + (1 << down) - 1) >> down.. {
            let rows = row << down..((row + 1) << down).min(screen.height());
            if rows.is_empty() || rows.end > bounds.bottom {
                break;
            }
            let columns = inside(rows);
            let right = columns.end.min(bounds.right);
            // The last tile may hang off the screen.
            let end = if right == screen.width() { right + (1 << across) - 1 } else { right } >> across;
            let first = (columns.start.max(bounds.left) + (1 << across) - 1) >> across;
            if first < end {
                self.backdrop.covers[row as usize].add(place, first as u8..end as u8);
            }
        }
    }

    /// Grows the pool, or else drops the faintest sixteenth of the list in one pass, since dropping one record would
    /// mean a pass for each.
    #[cold]
    fn make_room(&mut self, wanted: usize) -> bool {
        while self.room < self.used + wanted && self.pool.grow() {
            self.room = self.pool.words().len();
        }
        if self.room < self.used + wanted {
            self.drop_faintest(self.used / 16 + wanted);
        }
        self.room >= self.used + wanted
    }

    /// All below some rank go, and as many of that rank as make up `quota` words.
    fn drop_faintest(&mut self, mut quota: usize) {
        let words = &mut self.pool.words()[..self.used];
        let mut totals = [0; Record::ESSENTIAL + 1];
        Records(words).for_each(|record| totals[record.rank()] += HEADING_WORDS + record.body.len());
        let mut cut = 0;
        while cut + 1 < Record::ESSENTIAL && totals[cut] < quota {
            quota -= totals[cut];
            cut += 1;
        }
        let (mut next, mut kept) = (0, 0);
        while let Some(record) = Records(&words[next..]).next() {
            let (rank, length) = (record.rank(), HEADING_WORDS + record.body.len());
            if rank == cut && quota > 0 {
                quota = quota.saturating_sub(length);
            } else if rank >= cut {
                words.copy_within(next..next + length, kept);
                kept += length;
            }
            next += length;
        }
        (self.used, self.has_overflowed) = (kept, true);
        // They know their records by place.
        self.backdrop.covers.fill(Covers::NONE);
    }
}

#[inline(never)]
fn cut_into_groups(words: &[u32], groups: &mut [Group]) {
    let (mut records, length) = (Records(words), words.len().div_ceil(groups.len()).max(32));
    for (count, group) in (1..).zip(groups) {
        let (mut top, mut bottom, left_over) = (0xfff, 0, words.len().saturating_sub(count * length));
        while records.0.len() > left_over
            && let Some(record) = records.next()
        {
            let rows = record.rows.range();
            (top, bottom) = (top.min(rows.start), bottom.max(rows.end));
        }
        *group = Group { rows: Span::new(top..bottom, 0), end: words.len() - records.0.len() };
    }
}
