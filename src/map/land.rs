//! What the ground is like, as a grid that gives the answer for any place in one read.
//!
//! In binary it is the usual ground, a spare byte, the number of columns, the column and the row of the south-west
//! square, and then four bits for each square, row by row. The three numbers take two bytes each.

use fixed::types::I16F16;

/// What covers the ground where nothing stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// With copses.
    #[default]
    Grass,
    /// A town centre, a yard or a works.
    Paved,
    /// Fields.
    Farmland,
    /// Thick with trees.
    Woods,
    /// A beach or dunes.
    Sand,
    /// Dry earth, where little grows.
    Desert,
}

impl Ground {
    /// Every kind, in the order of their numbers in the binary form.
    pub const ALL: &[Self] = &[Self::Grass, Self::Paved, Self::Farmland, Self::Woods, Self::Sand, Self::Desert];

    /// As a map file spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grass => "grass",
            Self::Paved => "paved",
            Self::Farmland => "farmland",
            Self::Woods => "woods",
            Self::Sand => "sand",
            Self::Desert => "desert",
        }
    }

    pub(super) fn from_number(number: u8) -> Self {
        Self::ALL.get(usize::from(number)).copied().unwrap_or_default()
    }
}

/// The ground all over a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Land<'a>(pub(super) &'a [u8]);

impl<'a> Land<'a> {
    /// Grass everywhere.
    pub const GRASS: Self = Self(&[]);
    /// The side of a square of the grid, in metres.
    pub const SQUARE_METRES: i32 = 16;

    /// What [`Land::write`] wrote.
    pub const fn from_bytes(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// The ground wherever the map says no more.
    pub fn usual(self) -> Ground {
        Ground::from_number(self.0.first().copied().unwrap_or(0))
    }

    /// The ground at a place in metres east and north.
    pub fn at(self, place: [I16F16; 2]) -> Ground {
        self.in_grid(place).unwrap_or_else(|| self.usual())
    }

    fn in_grid(self, place: [I16F16; 2]) -> Option<Ground> {
        let (header, squares) = self.0.split_first_chunk::<8>()?;
        let number = |at: usize| i32::from(i16::from_le_bytes([header[at], header[at + 1]]));
        let [column, row] =
            [0, 1].map(|axis| place[axis].to_num::<i32>().div_euclid(Self::SQUARE_METRES) - number(4 + 2 * axis));
        let columns = number(2);
        let index = ((0..columns).contains(&column) && row >= 0).then(|| (row * columns + column) as usize)?;
        Some(Ground::from_number(squares.get(index / 2)? >> (index % 2 * 4) & 0xf))
    }

    /// Adds a grid to `bytes`. `squares` go east in rows of `columns`, from the one whose column and row are `first`.
    pub fn write(usual: Ground, first: [i16; 2], columns: i16, squares: &[Ground], bytes: &mut impl Extend<u8>) {
        bytes.extend([usual as u8, 0]);
        bytes.extend([columns, first[0], first[1]].into_iter().flat_map(i16::to_le_bytes));
        bytes.extend(squares.chunks(2).map(|pair| pair[0] as u8 | (*pair.get(1).unwrap_or(&usual) as u8) << 4));
    }
}

#[cfg(test)]
mod tests {
    use super::Ground::{Desert, Grass, Paved, Sand, Woods};
    use super::*;

    #[test]
    fn each_square_has_its_ground_and_all_else_the_usual() {
        let mut bytes = Vec::new();
        Land::write(Desert, [-1, 2], 3, &[Paved, Grass, Woods, Sand, Desert, Paved], &mut bytes);
        let at = |place: [f32; 2]| Land::from_bytes(&bytes).at(place.map(I16F16::from_num));
        assert_eq!([[-0.1, 32.0], [0.0, 47.9], [31.0, 40.0], [-16.0, 48.0]].map(at), [Paved, Grass, Woods, Sand]);
        assert_eq!([[-16.1, 40.0], [32.0, 40.0], [0.0, 31.0], [20.0, 64.0]].map(at), [Desert; 4]);
        assert_eq!(Land::GRASS.at([I16F16::MAX; 2]), Grass);
    }
}
