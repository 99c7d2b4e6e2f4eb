//! Laying a town out on a computer, for a board.

use super::placement::{SURVEY_SEED, StoredPlacement};
use super::scene::terrain;
use crate::map::{Map, MapError};
use crate::memory::Memory;
use crate::options::Side;
use crate::world::town::Town;

impl Map<'_> {
    /// Lays out its streets and places its houses, lamps and trees in the pools of `M`, and gives `sink` the result, a
    /// piece at a time, for [`Map::with_survey`].
    ///
    /// A board reads a survey where it lies in flash. That needs no room in the `Town` pools, and only a place for
    /// each road in the `City` pools. The scenery is then the same for every seed.
    pub fn survey_in<M: Memory>(&self, mut sink: impl FnMut(&[u8])) -> Result<(), MapError> {
        let (mut town, mut placement) = (Town::<M>::empty(), StoredPlacement::<M>::empty());
        for &side in Side::ALL.iter().filter(|&&side| self.keep().is_none_or(|keep| keep == side)) {
            town.lay_out(self, side)?;
            placement.plan(terrain(&town, Some(self)), SURVEY_SEED);
            let planned = placement.get();
            town.write_survey(&[bytemuck::cast_slice(planned.frontages), planned.cleared], &mut sink);
        }
        Ok(())
    }
}
