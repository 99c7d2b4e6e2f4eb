//! The map that an engine was given, which outlasts each visit to the town.

use crate::map::{Fault, Map, MapError};
use crate::memory::{Memory, Pool};

/// Either borrowed where it lies, or copied.
pub struct StoredMap<M: Memory> {
    borrowed: Borrowed,
    /// The binary form of a map that was copied.
    copied: M::Shapes<Chunk>,
}

/// The usual `Shapes` pool holds a board's largest map in these. Firmware, whose map is in flash, has none.
type Chunk = [u8; 12];

/// An `Option` whose `None` is sure to be zero, so that a static engine takes no flash.
#[repr(u8)]
enum Borrowed {
    None,
    Some(Map<'static>),
}

impl<M: Memory> StoredMap<M> {
    pub const EMPTY: Self = Self { borrowed: Borrowed::None, copied: Pool::EMPTY };

    pub fn get(&self) -> Option<Map<'_>> {
        match self.borrowed {
            Borrowed::Some(map) => Some(map),
            Borrowed::None => Map::from_bytes(self.copied.as_flattened()).ok(),
        }
    }

    /// Keeps `map` where it is, unchecked.
    pub fn borrow(&mut self, map: Map<'static>) {
        self.borrowed = Borrowed::Some(map);
    }

    /// Checks `map`, and keeps a copy. After an error the old map is still there.
    pub fn copy(&mut self, map: &Map<'_>) -> Result<(), MapError> {
        // A copy moves with its engine, so no scene could keep hold of its survey.
        let map = &map.with_survey(&[]);
        map.check_in::<M>(|_| {})?;
        let mut length = 0usize;
        map.write(|piece| length += piece.len());
        if length.div_ceil(size_of::<Chunk>()) > M::Shapes::<Chunk>::CAPACITY {
            return Err(Fault::TooMuchScenery.of_map());
        }
        self.borrowed = Borrowed::None;
        self.copied.refill((0..length.div_ceil(size_of::<Chunk>())).map(|_| Chunk::default()));
        let mut space = self.copied.as_flattened_mut().iter_mut();
        map.write(|piece| piece.iter().zip(&mut space).for_each(|(byte, slot)| *slot = *byte));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Road;
    use crate::memory::Static;

    const MAIN: Road = Road::new([0.0, 0.0], [100.0, 0.0]);

    #[test]
    fn a_copied_map_outlives_its_roads_and_a_bad_one_changes_nothing() {
        let mut stored = StoredMap::<Static>::EMPTY;
        assert_eq!(stored.get(), None);
        let roads = vec![MAIN];
        stored.copy(&Map::new(&roads, &[])).unwrap();
        drop(roads);
        let crossing = [MAIN, Road::new([50.0, -50.0], [50.0, 50.0])];
        assert_eq!(stored.copy(&Map::new(&crossing, &[])).unwrap_err().fault, Fault::Overlap);
        let wordy = "x".repeat(60_000);
        assert_eq!(stored.copy(&Map::new(&[], &[]).with_credit(&wordy)).unwrap_err().fault, Fault::TooMuchScenery);
        assert_eq!(stored.get(), Some(Map::new(&[MAIN], &[])));
    }
}
