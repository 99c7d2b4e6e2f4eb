//! What cars write down for each other: a mark in a cell of their lane, and a claim on a junction.

use super::plan::{CELLS_PER_LANE, Compass, Crossroads, HALF_BLOCK, StreetPlan};
use crate::math::units::{Metres, MetresPerSecond};
use crate::world::streets::grid::{Grid, Mark};

/// The tail of a car. From the top: 21 bits of its number, one for its claim, five of speed in
/// halves of a metre a second, and five of place within the cell in eighths of a metre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tail(u32);

impl Mark for Tail {
    const VACANT: Self = Self(0);
}

impl Tail {
    /// The mark, and its cell, for a tail that is `along` its lane from the middle of `junction`.
    #[inline]
    pub fn place(self, plan: StreetPlan, junction: Crossroads, towards: Compass, along: Metres) -> (usize, Self) {
        let eighths = (along + HALF_BLOCK).to_bits() >> 13;
        let junction = if eighths < 0 { plan.next(junction, towards.turned(2)) } else { junction };
        (plan.lane(junction, towards) + (eighths >> 5) as usize % CELLS_PER_LANE, Self(self.0 | eighths as u32 & 31))
    }

    pub fn new(car: usize, claiming: bool, speed: MetresPerSecond) -> Self {
        Self((car as u32 + 1) << 11 | u32::from(claiming) << 10 | ((speed.to_bits() >> 15).clamp(0, 31) as u32) << 5)
    }

    pub fn car(self) -> usize {
        (self.0 >> 11) as usize - 1
    }

    pub fn is_claiming(self) -> bool {
        self.0 >> 10 & 1 != 0
    }

    pub fn speed(self) -> MetresPerSecond {
        MetresPerSecond::from_bits(((self.0 >> 5 & 31) << 15) as i32)
    }
}

/// The cells of one lane through a junction and on through the next.
#[derive(Clone, Copy)]
pub struct LaneCells<'a> {
    grid: Grid<'a, Tail>,
    here: usize,
    next: usize,
}

impl<'a> LaneCells<'a> {
    #[inline]
    pub fn new(grid: Grid<'a, Tail>, plan: StreetPlan, junction: Crossroads, towards: Compass) -> Self {
        Self { grid, here: plan.lane(junction, towards), next: plan.lane(plan.next(junction, towards), towards) }
    }

    /// Each tail, and how far along it is, in the cells after the one at `from` and up to the one at `to`.
    #[inline]
    pub fn tails(self, from: Metres, to: Metres) -> impl Iterator<Item = (Metres, Tail)> + 'a {
        let cell = |along: Metres| (((along + HALF_BLOCK).to_bits() >> 18) + 1).max(0) as usize;
        (cell(from)..cell(to)).filter_map(move |cell| {
            let start = if cell < CELLS_PER_LANE { self.here } else { self.next };
            let tail = self.grid.at(start + cell % CELLS_PER_LANE)?;
            Some((Metres::from_bits(((cell as u32) << 5 | tail.0 & 31) as i32) * (1 << 13) - HALF_BLOCK, tail))
        })
    }
}

/// Who is crossing a junction, or can no longer stop short of it. The low four bits are the
/// directions they arrive in; the high four are set for those that turn right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claims(u8);

impl Claims {
    pub const NONE: Self = Self(0);

    pub fn add(&mut self, towards: Compass, turning_right: bool) {
        self.0 |= (if turning_right { 0x11 } else { 0x01 }) << towards as u8;
    }

    /// Whether no claimed path crosses this one.
    pub fn allow(self, towards: Compass, turning_right: bool) -> bool {
        let bit = |quarters| 1 << towards.turned(quarters) as u8;
        let oncoming = if turning_right { bit(2) } else { bit(2) << 4 };
        self.0 & (bit(1) | bit(3) | oncoming) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::city::{MOST_CARS, plan::CELLS_PER_TILE};

    #[test]
    fn a_tail_is_read_back_from_the_junction_behind() {
        let plan = StreetPlan { side: 2 };
        let junction = Crossroads { column: 0, row: 1 };
        let mut cells = [Tail::VACANT; 4 * CELLS_PER_TILE];
        let car = MOST_CARS as usize - 1;
        for along in [metres!(-66.5), metres!(-64), metres!(0.125), metres!(61)] {
            let mark = Tail::new(car, true, mps!(9.7)).place(plan, junction, Compass::East, along);
            let lane = LaneCells::new(
                Grid::write(&mut cells, [mark]),
                plan,
                plan.next(junction, Compass::West),
                Compass::East,
            );
            let read = lane
                .tails(metres!(0), metres!(190))
                .map(|(at, tail)| (at, tail.car(), tail.is_claiming(), tail.speed()));
            assert_eq!(read.collect::<Vec<_>>(), [(along + metres!(128), car, true, mps!(9.5))]);
        }
    }

    #[test]
    fn only_paths_that_cannot_meet_share_a_junction() {
        for (right, expected) in [(false, [true, false, true, false]), (true, [true, false, false, false])] {
            let mut claims = Claims::NONE;
            claims.add(Compass::East, right);
            assert_eq!(Compass::ALL.map(|towards| claims.allow(towards, false)), expected);
            assert_eq!(Compass::ALL.map(|towards| claims.allow(towards, true)), [true, false, false, false]);
        }
    }
}
