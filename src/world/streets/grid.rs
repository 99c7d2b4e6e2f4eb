//! The occupancy grid: every car writes itself into a cell, then every driver reads the cells nearby.
//!
//! The caller owns the cells and says what a mark is. The city numbers its cells along its lanes.
//! Open ground of any size folds into a few cells with [`Presence`].

use crate::math::Vec2;
use crate::math::units::{Metre, Metres};

/// What a car leaves in its cell.
pub trait Mark: Copy + Ord {
    /// An empty cell. It must sort before every other mark.
    const VACANT: Self;
}

/// Cells that have been written, and can now only be read.
#[derive(Clone, Copy, Debug)]
pub struct Grid<'a, T>(&'a [T]);

impl<'a, T: Mark> Grid<'a, T> {
    /// The first pass: empties the cells, then writes each mark at its index.
    ///
    /// Where two marks meet, the lesser moves on to the next cell, so any order of writing gives
    /// the same grid. Marks are lost only when every cell is taken.
    pub fn write(cells: &'a mut [T], marks: impl IntoIterator<Item = (usize, T)>) -> Self {
        cells.fill(T::VACANT);
        for (mut index, mut mark) in marks {
            for _ in 0..cells.len() {
                index = if index < cells.len() { index } else { 0 };
                (cells[index], mark) = (cells[index].max(mark), cells[index].min(mark));
                if mark == T::VACANT {
                    break;
                }
                index += 1;
            }
        }
        Self(cells)
    }

    /// Cells that were written earlier.
    pub const fn written(cells: &'a [T]) -> Self {
        Self(cells)
    }

    /// The mark in one cell, if there is one.
    #[inline]
    pub fn at(self, index: usize) -> Option<T> {
        self.0.get(index).copied().filter(|mark| *mark != T::VACANT)
    }
}

/// A car on open ground, which is cut into squares of 8 m that repeat every 2 km.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Presence {
    /// One more than the car's index.
    number: u16,
    square: [u8; 2],
}

impl Mark for Presence {
    const VACANT: Self = Self { number: 0, square: [0; 2] };
}

impl Presence {
    /// The car's index, as it was given to [`Grid::survey`].
    pub fn car(self) -> usize {
        usize::from(self.number - 1)
    }
}

fn square(coordinate: Metres) -> i32 {
    coordinate.to_bits() >> 19
}

/// Scatters squares over the cells by Fibonacci hashing.
fn home(square: [u8; 2], cells: usize) -> usize {
    let scattered = u32::from(u16::from_le_bytes(square)).wrapping_mul(0x9e37_79b9) >> 16;
    ((scattered * cells.min(1 << 16) as u32) >> 16) as usize
}

impl<'a> Grid<'a, Presence> {
    /// Writes each car's index (below 65,535) and position. Four cells a car keep reading quick.
    pub fn survey(cells: &'a mut [Presence], cars: impl IntoIterator<Item = (usize, Vec2<Metre>)>) -> Self {
        let count = cells.len();
        let marks = cars.into_iter().map(|(car, position)| {
            let square = [square(position.x) as u8, square(position.y) as u8];
            (home(square, count), Presence { number: car as u16 + 1, square })
        });
        Self::write(cells, marks)
    }

    /// Once each, every car whose centre is within `reach` (under 1 km) of `centre` on both axes,
    /// and some a little further off. That includes the car that is asking.
    pub fn around(self, centre: Vec2<Metre>, reach: Metres) -> impl Iterator<Item = Presence> + 'a {
        let span = move |middle: Metres| square(middle.saturating_sub(reach))..square(middle.saturating_add(reach)) + 1;
        span(centre.y).flat_map(move |row| span(centre.x).map(move |column| [column as u8, row as u8])).flat_map(
            move |square| {
                let (before, from) = self.0.split_at(home(square, self.0.len()));
                let run = from.iter().chain(before).take_while(|mark| mark.number != 0);
                run.filter(move |mark| mark.square == square).copied()
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Dice;

    fn crowd(seed: u32, count: usize) -> Vec<(usize, Vec2<Metre>)> {
        let mut dice = Dice::new(seed, 0);
        let mut any = || dice.between(metres!(-60), metres!(60));
        (0..count).map(|car| (car, Vec2::new(any(), any()))).collect()
    }

    #[test]
    fn every_neighbour_is_found_once_even_in_a_full_grid() {
        for (seed, size) in (0..20).zip([100, 400].into_iter().cycle()) {
            let (cars, mut cells) = (crowd(seed, 100), vec![Presence::VACANT; size]);
            let grid = Grid::survey(&mut cells, cars.iter().copied());
            for &(_, centre) in &cars {
                let found: Vec<_> = grid.around(centre, metres!(12)).collect();
                for &(car, position) in &cars {
                    let apart = position.x.dist(centre.x).max(position.y.dist(centre.y));
                    let times = found.iter().filter(|mark| mark.car() == car).count();
                    assert!(usize::from(apart <= metres!(12)) <= times && times <= usize::from(apart <= metres!(20)));
                }
            }
        }
    }

    #[test]
    fn the_order_of_writing_makes_no_difference() {
        let (cars, mut first, mut second) = (crowd(1, 100), [Presence::VACANT; 128], [Presence::VACANT; 128]);
        Grid::survey(&mut first, cars.iter().copied());
        Grid::survey(&mut second, cars.iter().rev().copied());
        assert_eq!(first, second);
    }

    #[test]
    fn too_few_cells_lose_cars_without_a_panic() {
        for size in [0, 3] {
            let mut cells = vec![Presence::VACANT; size];
            assert_eq!(Grid::survey(&mut cells, crowd(2, 10)).around(Vec2::ZERO, metres!(70)).count(), size);
        }
    }
}
