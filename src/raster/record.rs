//! How the display list is stored: records of two words of heading, and as many more as their shapes need.

use core::ops::Range;

use bytemuck::{CheckedBitPattern, NoUninit};

use super::band::Bounds;

/// The unit of a `Shapes` pool. Records run on from one into the next. A computer's are up to half as long again, for
/// their wider coordinates, and a board's preview must not fill up before the board does.
pub type Chunk = [u32; if crate::screen::HOSTED { 12 } else { 8 }];

pub const HEADING_WORDS: usize = 2;
/// Set in the byte that holds a record's [`Kind`].
const MOVING: u32 = 1 << 7;

/// Which shape a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(u8)]
pub enum Kind {
    Spark,
    Glow,
    Streak,
    Beam,
    Flood,
    Cone,
    Block,
    Polygon,
    Silhouette,
    Line,
    Wall,
    Specks,
    Strip,
    Ridge,
    Text,
    Lens,
    Clouds,
    Curtain,
    Moon,
    Vault,
    Portal,
    Ribbon,
    #[cfg(feature = "detail")]
    Leaves,
}

/// What a record holds after its heading. It must be whole words, with no padding.
pub trait Shape: NoUninit + CheckedBitPattern {
    const KIND: Kind;
    const WORDS: usize = size_of::<Self>() / 4;
}

/// A range of rows or of columns below 4,096, and a byte to spare, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(u32);

impl Span {
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub const fn new(range: Range<i32>, byte: u32) -> Self {
        Self((range.end << 20 | range.start << 8) as u32 | byte)
    }

    #[inline(always)]
    pub fn range(self) -> Range<i32> {
        (self.0 << 12 >> 20) as i32..(self.0 >> 20) as i32
    }
}

/// Some rows, prepared so that testing a [`Span`] against them takes one shift and two comparisons.
#[derive(Clone, Copy)]
pub struct OverlapTest {
    least_end: u32,
    most_start: u32,
}

impl OverlapTest {
    pub fn new(rows: Range<i32>) -> Self {
        Self { least_end: (rows.start as u32 + 1) << 20, most_start: (rows.end as u32) << 20 }
    }

    #[inline(always)]
    pub fn overlaps(self, span: Span) -> bool {
        span.0 >= self.least_end && span.0 << 12 < self.most_start
    }
}

/// One shape, and the pixels that it may touch.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub rows: Span,
    pub columns: Span,
    pub body: &'a [u32],
}

impl<'a> Record<'a> {
    /// For a record whose body is `words` long. See [`Sketch::moving`](super::Sketch::moving).
    #[inline(always)]
    pub fn heading(bounds: &Bounds, kind: Kind, moving: bool, words: usize) -> [u32; HEADING_WORDS] {
        let rows = Span::new(bounds.top..bounds.bottom, kind as u32 | (u32::from(moving) * MOVING));
        [rows.0, Span::new(bounds.left..bounds.right, words as u32).0]
    }

    pub fn words(&self) -> impl Iterator<Item = u32> {
        [self.rows.0, self.columns.0].into_iter().chain(self.body.iter().copied())
    }

    #[inline(always)]
    pub fn kind(&self) -> Option<Kind> {
        bytemuck::checked::try_cast((self.rows.0 & (MOVING - 1)) as u8).ok()
    }

    #[inline(always)]
    pub fn is_moving(&self) -> bool {
        self.rows.0 & MOVING != 0
    }

    pub fn bounds(&self) -> Bounds {
        let (rows, columns) = (self.rows.range(), self.columns.range());
        Bounds { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
    }

    /// Its shape, if that is a `T`.
    #[inline(always)]
    pub fn shape<T: Shape>(&self) -> Option<&'a T> {
        let words = self.body.get(..T::WORDS).filter(|_| self.kind() == Some(T::KIND))?;
        bytemuck::checked::try_cast_slice(words).ok()?.first()
    }
}

/// The records in some words, in order.
#[derive(Clone)]
pub struct Records<'a>(pub &'a [u32]);

impl<'a> Records<'a> {
    /// The next that is in some of the rows of `test`.
    #[inline(always)]
    pub fn next_in(&mut self, test: OverlapTest) -> Option<Record<'a>> {
        while let [rows, columns, ..] = *self.0
            && !test.overlaps(Span(rows))
        {
            self.0 = self.0.get(HEADING_WORDS + usize::from(columns as u8)..)?;
        }
        self.next()
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Record<'a>> {
        let [rows, columns, ref rest @ ..] = *self.0 else { return None };
        let body;
        (body, self.0) = rest.split_at_checked(usize::from(columns as u8))?;
        Some(Record { rows: Span(rows), columns: Span(columns), body })
    }
}
