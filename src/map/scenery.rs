//! Buildings, water and parks. They stay in their binary form, so that a board draws them straight from flash.
//!
//! An outline is four bytes (kind, height, number of corners, number of quads), the two corners of
//! its bounding box, its own corners, its quads and its marks. The kind is in the lowest two bits of its
//! byte, under the number of marks. A point is two little-endian `i16` in eighths of a metre. A quad is
//! four indices of corners. A mark is 0 for a hole or 1 for an archway, and then its fields in order.
//! A piece of land has the number of its ground in place of a height.
//!
//! An index has three words for each run of outlines: the two corners of a box round them, and the word where they end.

use super::land::Ground;
use super::road::Point;
use fixed::types::I16F16;

type Word = [u8; 4];

/// From eighths of a metre to a [`I16F16`].
const EIGHTHS_SHIFT: u32 = I16F16::FRAC_NBITS - 3;

const KIND_BITS: u32 = 2;
/// How many outlines share an entry of the index.
const RUN: usize = 12;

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
    /// Ground that is not the map's usual: see [`Outline::ground`].
    Land,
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
pub struct Scenery<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) index: &'a [u8],
}

impl<'a> Scenery<'a> {
    /// No outlines.
    pub const NONE: Self = Self::from_bytes(&[]);

    /// Outlines that [`Outline::write`] wrote one after another. They end at the first that is damaged.
    pub const fn from_bytes(bytes: &'a [u8]) -> Self {
        Self { bytes, index: &[] }
    }

    /// Adds what [`Self::write_index`] wrote, so that a scene need not read every outline to find those near it.
    pub const fn with_index(self, index: &'a [u8]) -> Self {
        Self { index, ..self }
    }

    /// Adds an index to `bytes`. It helps most if outlines that are near each other were written together.
    pub fn write_index(self, bytes: &mut impl Extend<u8>) {
        let mut outlines = self.indexed().peekable();
        while outlines.peek().is_some() {
            let (mut low, mut high, mut end) = ([i16::MAX; 2], [i16::MIN; 2], 0);
            for (index, outline) in outlines.by_ref().take(RUN) {
                let [own_low, own_high] = outline.bounds.map(eighths);
                low = [0, 1].map(|axis| low[axis].min(own_low[axis]));
                high = [0, 1].map(|axis| high[axis].max(own_high[axis]));
                end = index + outline.words();
            }
            bytes.extend(low.into_iter().chain(high).flat_map(i16::to_le_bytes).chain(end.to_le_bytes()));
        }
    }

    /// Visits in order the outlines whose boxes touch that from `low` to `high`, each after its index for [`Self::at`].
    #[inline(never)]
    pub(crate) fn each_within(self, [low, high]: [Point; 2], visit: &mut dyn FnMut(u32, Outline<'a>)) {
        let [low, high] = [low, high].map(|corner| corner.map(|metres| metres.to_bits() >> EIGHTHS_SHIFT));
        let touches = |bounds: [Word; 2]| {
            let [from, to] = bounds.map(eighths);
            (0..2).all(|axis| i32::from(from[axis]) <= high[axis] && i32::from(to[axis]) >= low[axis])
        };
        let mut runs = self.index.as_chunks().0.as_chunks().0.iter();
        let mut next = 0;
        loop {
            // Whatever the index does not cover is one last run.
            let (is_near, end) =
                runs.next().map_or((true, u32::MAX), |&[from, to, end]| (touches([from, to]), u32::from_le_bytes(end)));
            while is_near && next < end {
                let Some(outline) = self.at(next) else { return };
                if touches(outline.bounds) {
                    visit(next, outline);
                }
                next += outline.words();
            }
            next = next.max(end);
        }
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
            next += outline.words();
            Some((index, outline))
        })
    }

    /// The outline that starts at word `index`.
    pub(crate) fn at(self, index: u32) -> Option<Outline<'a>> {
        let words: &[Word] = self.bytes.as_chunks().0.get(index as usize..)?;
        let (&[[kind, height_metres, corners, quads], low, high], rest) = words.split_first_chunk()?;
        let (kind, marks) = (kind % (1 << KIND_BITS), kind >> KIND_BITS);
        let kind = [OutlineKind::Building, OutlineKind::Water, OutlineKind::Park, OutlineKind::Land][usize::from(kind)];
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

    /// What covers it, if it is a piece of land.
    pub fn ground(&self) -> Option<Ground> {
        (self.kind == OutlineKind::Land).then(|| Ground::from_number(self.height_metres))
    }

    /// The length of its binary form.
    fn words(&self) -> u32 {
        (3 + self.corners.len() + self.quads.len() + self.marks.len()) as u32
    }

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

fn eighths([a, b, c, d]: Word) -> [i16; 2] {
    [i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d])]
}

fn read_point(word: Word) -> Point {
    eighths(word).map(|eighths| I16F16::from_bits(i32::from(eighths) << EIGHTHS_SHIFT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_finds_the_same_outlines_as_reading_them_all() {
        let (mut bytes, mut index) = (Vec::new(), Vec::new());
        for [x, y] in (0..200).map(|shed| [shed % 20 * 160, shed / 20 * 160]) {
            let corners = [[x, y], [x + 80, y], [x, y + 80]];
            Outline::write(OutlineKind::Building, 3, &corners, &[[0, 1, 2, 2]], &[], &mut bytes);
        }
        let plain = Scenery::from_bytes(&bytes);
        plain.write_index(&mut index);
        let within = |scenery: Scenery<'_>| {
            let mut found = Vec::new();
            let area = [[105, 45], [165, 85]].map(|corner| corner.map(I16F16::from_num));
            scenery.each_within(area, &mut |index, _| found.push(index));
            found
        };
        assert_eq!(within(plain).len(), 4 * 3);
        assert_eq!(within(plain.with_index(&index)), within(plain));
        assert_eq!(within(plain.with_index(&index[..48])), within(plain));
    }
}
