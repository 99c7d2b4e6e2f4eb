//! The street plan: square blocks of two-way streets, whose opposite edges join so that it has no end.

use crate::math::{Fixed, Metres, Turns, Vec2};

/// From one junction to the next. A power of two, so that finding a car's junction is a shift.
pub const BLOCK: Metres = fx!(128);
/// A junction's tile reaches this far each way.
pub const HALF_BLOCK: Metres = fx!(64);
/// From the centre line to the middle of a lane.
pub const LANE: Metres = fx!(2);
/// Turns are quarter circles that begin and end this far from the middle of the junction.
pub const CORNER: Metres = fx!(7);
/// From the stop line to the middle of the junction.
pub const STOP_LINE: Metres = fx!(11);
/// Cells of 4 m, a little shorter than a car, along one lane of one tile.
pub const CELLS_PER_LANE: usize = 32;
pub const CELLS_PER_TILE: usize = 4 * CELLS_PER_LANE;

/// A direction of travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compass {
    East,
    North,
    West,
    South,
}

impl Compass {
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    /// Some quarter turns to the left.
    pub const fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub const fn heading(self) -> Turns {
        Turns((self as u32) << 30)
    }

    /// Turns `x` ahead and `y` to the left into east and north.
    pub fn to_map(self, offset: Vec2) -> Vec2 {
        match self {
            Self::East => offset,
            Self::North => offset.left(),
            Self::West => -offset,
            Self::South => -offset.left(),
        }
    }

    /// Turns east and north into `x` ahead and `y` to the left.
    pub fn to_lane(self, offset: Vec2) -> Vec2 {
        Self::East.turned(4 - self as usize).to_map(offset)
    }
}

/// A crossroads, and the tile of streets around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Junction {
    pub column: u32,
    pub row: u32,
}

/// The size of the city. Junctions lie at whole multiples of [`BLOCK`], about the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Junctions each way; at least one.
    pub side: u32,
}

impl Plan {
    pub const fn junctions(self) -> usize {
        (self.side * self.side) as usize
    }

    pub const fn index(self, junction: Junction) -> usize {
        (junction.row * self.side + junction.column) as usize
    }

    /// Where the cells of the lane that runs `towards` through `junction` begin.
    pub const fn lane(self, junction: Junction, towards: Compass) -> usize {
        self.index(junction) * CELLS_PER_TILE + towards as usize * CELLS_PER_LANE
    }

    pub fn centre(self, junction: Junction) -> Vec2 {
        let place = |number: u32| BLOCK * (number as i32 - (self.side / 2) as i32);
        Vec2::new(place(junction.column), place(junction.row))
    }

    /// The junction nearest to a `position` within the city, and the position from there.
    #[inline]
    pub fn locate(self, position: Vec2) -> (Junction, Vec2) {
        let number = |coordinate: Metres| (self.side / 2).wrapping_add_signed(blocks(coordinate));
        (Junction { column: number(position.x), row: number(position.y) }, within_tile(position))
    }

    /// The junction any number of blocks east and north of `from`.
    pub fn offset(self, from: Junction, east: i32, north: i32) -> Junction {
        let wrap = |number: u32, by: i32| (number as i32 + by).rem_euclid(self.side as i32) as u32;
        Junction { column: wrap(from.column, east), row: wrap(from.row, north) }
    }

    /// The next junction along: [`Self::offset`] by one, without dividing.
    #[inline]
    pub fn next(self, from: Junction, towards: Compass) -> Junction {
        let up = |number: u32| if number + 1 == self.side { 0 } else { number + 1 };
        let down = |number: u32| number.checked_sub(1).unwrap_or(self.side - 1);
        match towards {
            Compass::East => Junction { column: up(from.column), ..from },
            Compass::North => Junction { row: up(from.row), ..from },
            Compass::West => Junction { column: down(from.column), ..from },
            Compass::South => Junction { row: down(from.row), ..from },
        }
    }

    /// Brings a `position` that has just left by one edge back in by the other.
    #[inline]
    pub fn wrap(self, position: Vec2) -> Vec2 {
        let wrap = |coordinate: Metres| {
            let number = blocks(coordinate) + (self.side / 2) as i32;
            let laps = i32::from(number < 0) - i32::from(number >= self.side as i32);
            // The largest city is wider than a `Fixed` can measure, though both its edges fit.
            coordinate.wrapping_add(BLOCK.wrapping_mul_int(laps * self.side as i32))
        };
        Vec2::new(wrap(position.x), wrap(position.y))
    }
}

/// A coordinate to the nearest whole block.
pub fn blocks(coordinate: Metres) -> i32 {
    (coordinate + HALF_BLOCK).to_bits() >> 23
}

/// A position from its nearest junction.
pub fn within_tile(position: Vec2) -> Vec2 {
    let fold = |coordinate: Metres| Fixed::from_bits(coordinate.to_bits() << 9 >> 9);
    Vec2::new(fold(position.x), fold(position.y))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Dice;

    #[test]
    fn driving_a_block_reaches_the_next_junction_even_over_an_edge() {
        let mut dice = Dice::new(1, 0);
        for plan in [1, 2, 5, 400].map(|side| Plan { side }) {
            for _ in 0..5000 {
                let from = Junction { column: dice.below(plan.side), row: dice.below(plan.side) };
                let towards = Compass::East.turned(dice.below(4) as usize);
                let within = Vec2::new(dice.between(-HALF_BLOCK, HALF_BLOCK), LANE);
                let position = plan.centre(from) + towards.to_map(within + Vec2::new(BLOCK, Fixed::ZERO));
                let (reached, offset) = plan.locate(plan.wrap(position));
                assert_eq!((reached, towards.to_lane(offset)), (plan.next(from, towards), within));
            }
        }
    }
}
