//! Checking a map before it is used, and keeping it afterwards.

use super::{Faults, lay_out, overlap};
use crate::map::{Fault, Map, MapError};
use crate::memory::{Memory, Pool};
use crate::options::Side;
use crate::world::town::network::{Network, Node, Street};

impl Map<'_> {
    /// Checks that traffic can drive on it, and returns the size of `Town` pool that it needs.
    /// This takes about 50 KiB of stack, so check a firmware's map on the computer that builds it.
    pub fn check(&self) -> Result<usize, MapError> {
        let mut streets = heapless::Vec::<Street, { Map::MAX_ROADS }>::new();
        let mut nodes = heapless::Vec::<Node, { 2 * Map::MAX_ROADS }>::new();
        check(self, &mut streets, &mut nodes, &mut |_| {})
    }

    /// The same in the `Town` pools of `M`, which it must fit. `each_fault` hears of every fault that
    /// can be found before the first is mended.
    pub fn check_in<M: Memory>(&self, mut each_fault: impl FnMut(MapError)) -> Result<usize, MapError> {
        let mut streets: M::Town<Street> = Pool::EMPTY;
        let mut nodes: M::Town<Node> = Pool::EMPTY;
        check(self, &mut streets, &mut nodes, &mut each_fault)
    }
}

fn check(
    map: &Map<'_>,
    streets: &mut impl Pool<Street>,
    nodes: &mut impl Pool<Node>,
    each_fault: &mut dyn FnMut(MapError),
) -> Result<usize, MapError> {
    for keep in [Side::Left, Side::Right].into_iter().filter(|&side| map.keep().is_none_or(|keep| keep == side)) {
        let mut faults = Faults::new(keep, each_fault);
        lay_out(map, streets, nodes, &mut faults)?;
        overlap::inspect(Network { streets, nodes }, &mut faults);
        faults.outcome()?;
    }
    Ok(streets.len().max(nodes.len()))
}

/// The map that an engine was given, which outlasts each visit to the town.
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
