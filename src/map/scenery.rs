//! Buildings, water and parks. They stay in their binary form, so that a board draws them straight from flash.
//!
//! An outline is four bytes (kind, height, number of corners, number of quads), the two corners of
//! its bounding box, its own corners, its quads and its marks. The kind is in the lowest two bits of its
//! byte, under the number of marks. A point is two little-endian `i16` in eighths of a metre. A quad is
//! four indices of corners. A mark is 0 for a hole or 1 for an archway, and then its fields in order.

use super::road::Point;
use fixed::types::I16F16;

type Word = [u8; 4];

/// From eighths of a metre to a [`I16F16`].
const EIGHTHS_SHIFT: u32 = I16F16::FRAC_NBITS - 3;

const KIND_BITS: u32 = 2;

/// What an outline is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutlineKind {
    /// Anything with walls and a roof.
    Building,
    /// A river, a lake or a dock.
    Water,
    /// Grass or trees.
    Park,
}

/// Something about an outline that its corners do not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The corners from this index up to the next hole's go clockwise round a hole. Holes are marked in order.
    Hole(u8),
    /// A road goes through a wall.
    Archway {
        /// The index of the corner at which the wall starts.
        wall: u8,
        /// Where it starts and ends, in 255ths of the way along.
        span: [u8; 2],
    },
}

/// All the outlines of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scenery<'a>(pub(super) &'a [u8]);

impl<'a> Scenery<'a> {
    /// No outlines.
    pub const NONE: Self = Self(&[]);

    /// Outlines that [`Outline::write`] wrote one after another. They end at the first that is damaged.
    pub const fn from_bytes(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// Each outline, in the order that they were written.
    pub fn outlines(self) -> impl Iterator<Item = Outline<'a>> + Clone {
        self.indexed().map(|(_, outline)| outline)
    }

    /// Each outline, after the index by which [`Self::at`] finds it.
    pub(crate) fn indexed(self) -> impl Iterator<Item = (u32, Outline<'a>)> + Clone {
        let mut next = 0;
        core::iter::from_fn(move || {
            let index = next;
            let outline = self.at(index)?;
            next += (3 + outline.corners.len() + outline.quads.len() + outline.marks.len()) as u32;
            Some((index, outline))
        })
    }

    /// The outline that starts at word `index`.
    pub(crate) fn at(self, index: u32) -> Option<Outline<'a>> {
        let words: &[Word] = self.0.as_chunks().0.get(index as usize..)?;
        let (&[[kind, height_metres, corners, quads], low, high], rest) = words.split_first_chunk()?;
        let (kind, marks) = (kind % (1 << KIND_BITS), kind >> KIND_BITS);
        let kind = *[OutlineKind::Building, OutlineKind::Water, OutlineKind::Park].get(usize::from(kind))?;
        let (corners, rest) = rest.split_at_checked(corners.into())?;
        let (quads, rest) = rest.split_at_checked(quads.into())?;
        Some(Outline { kind, height_metres, bounds: [low, high], corners, quads, marks: rest.get(..marks.into())? })
    }
}

/// One polygon on the ground. Points are `[east, north]` in metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outline<'a> {
    /// What it is.
    pub kind: OutlineKind,
    /// Of a building, or 0 if that is not known.
    pub height_metres: u8,
    bounds: [Word; 2],
    corners: &'a [Word],
    quads: &'a [Word],
    marks: &'a [Word],
}

impl<'a> Outline<'a> {
    /// The most corners, and the most quads, that one outline has.
    pub const MAX_CORNERS: usize = 255;
    /// The most marks that one has.
    pub const MAX_MARKS: usize = 63;

    /// The south-west and north-east corners of a box that holds it.
    pub fn bounds(&self) -> [Point; 2] {
        self.bounds.map(read_point)
    }

    /// Its corners, anticlockwise, and then those of its holes.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = Point> + Clone + use<'a> {
        self.corners.iter().copied().map(read_point)
    }

    /// Its holes and its archways.
    pub fn marks(&self) -> impl Iterator<Item = Mark> + Clone + use<'a> {
        let read = |&[kind, corner, from, to]: &Word| match kind {
            0 => Mark::Hole(corner),
            _ => Mark::Archway { wall: corner, span: [from, to] },
        };
        self.marks.iter().map(read)
    }

    /// The ends of the side that starts at each corner. What the outline covers is on their left.
    pub fn sides(&self) -> impl Iterator<Item = [Point; 2]> + Clone + use<'a> {
        let (corners, marks) = (self.corners, self.marks());
        let mut first = 0;
        (0..corners.len()).map(move |from| {
            let mut to = from + 1;
            if to == corners.len() || marks.clone().any(|mark| mark == Mark::Hole(to as u8)) {
                core::mem::swap(&mut first, &mut to);
            }
            [corners[from], corners[to]].map(read_point)
        })
    }

    /// Convex pieces that cover it exactly, each anticlockwise. A triangle repeats its last corner.
    pub fn quads(&self) -> impl ExactSizeIterator<Item = [Point; 4]> + Clone + use<'a> {
        let corners = self.corners;
        let corner = move |index: u8| read_point(corners.get(usize::from(index)).copied().unwrap_or_default());
        self.quads.iter().map(move |quad| quad.map(corner))
    }

    /// Adds an outline to `bytes`. `corners` are in eighths of a metre, and `quads` index them.
    /// Any of either beyond [`Self::MAX_CORNERS`] are left out, and so are marks beyond [`Self::MAX_MARKS`].
    pub fn write(
        kind: OutlineKind,
        height_metres: u8,
        corners: &[[i16; 2]],
        quads: &[[u8; 4]],
        marks: &[Mark],
        bytes: &mut impl Extend<u8>,
    ) {
        let corners = &corners[..corners.len().min(Self::MAX_CORNERS)];
        let quads = &quads[..quads.len().min(Self::MAX_CORNERS)];
        let marks = &marks[..marks.len().min(Self::MAX_MARKS)];
        let extreme = |pick: fn(i16, i16) -> i16| {
            [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).reduce(pick).unwrap_or(0))
        };
        bytes.extend([
            kind as u8 | (marks.len() as u8) << KIND_BITS,
            height_metres,
            corners.len() as u8,
            quads.len() as u8,
        ]);
        let bounds = [extreme(i16::min), extreme(i16::max)];
        bytes.extend(bounds.iter().chain(corners).flatten().flat_map(|eighths| eighths.to_le_bytes()));
        bytes.extend(quads.iter().flatten().copied());
        bytes.extend(marks.iter().flat_map(|mark| match *mark {
            Mark::Hole(corner) => [0, corner, 0, 0],
            Mark::Archway { wall, span: [from, to] } => [1, wall, from, to],
        }));
    }
}

fn read_point([a, b, c, d]: Word) -> Point {
    [[a, b], [c, d]].map(|bytes| I16F16::from_bits(i32::from(i16::from_le_bytes(bytes)) << EIGHTHS_SHIFT))
}
