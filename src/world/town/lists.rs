//! A node's arms and a street's ends, as lists that `bytemuck` can read from flash. It reads no `heapless::Vec`, and
//! no array of anything that must be checked.

use core::ops::{Deref, DerefMut, Index, IndexMut};

use bytemuck::{AnyBitPattern, CheckedBitPattern};

use super::network::{End, LaneId, MAX_ARMS};

#[derive(Clone, Copy, Debug, Default, AnyBitPattern)]
#[repr(C)]
pub struct Arms {
    pub(super) lanes: [LaneId; MAX_ARMS],
    pub(super) count: u8,
}

impl Arms {
    /// Adds `lane` at the end, or returns `false` if there is no room.
    pub fn add(&mut self, lane: LaneId) -> bool {
        let Some(slot) = self.lanes.get_mut(usize::from(self.count)) else { return false };
        *slot = lane;
        self.count += 1;
        true
    }
}

impl Deref for Arms {
    type Target = [LaneId];

    fn deref(&self) -> &[LaneId] {
        &self.lanes[..usize::from(self.count).min(MAX_ARMS)]
    }
}

impl DerefMut for Arms {
    fn deref_mut(&mut self) -> &mut [LaneId] {
        &mut self.lanes[..usize::from(self.count).min(MAX_ARMS)]
    }
}

impl<'a> IntoIterator for &'a Arms {
    type Item = &'a LaneId;
    type IntoIter = core::slice::Iter<'a, LaneId>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Any beyond [`MAX_ARMS`] are left out.
impl FromIterator<LaneId> for Arms {
    fn from_iter<I: IntoIterator<Item = LaneId>>(lanes: I) -> Self {
        let mut arms = Self::default();
        lanes.into_iter().for_each(|lane| _ = arms.add(lane));
        arms
    }
}

/// It stands for an `[End; 2]`.
#[derive(Clone, Copy, Debug, Default, CheckedBitPattern)]
#[repr(C)]
pub struct Ends {
    pub(super) first: End,
    pub(super) last: End,
}

impl Ends {
    pub fn each_ref(&self) -> [&End; 2] {
        [&self.first, &self.last]
    }

    pub fn iter(&self) -> impl Iterator<Item = &End> {
        self.each_ref().into_iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut End> {
        [&mut self.first, &mut self.last].into_iter()
    }

    pub fn map<T>(&self, mut change: impl FnMut(&End) -> T) -> [T; 2] {
        [change(&self.first), change(&self.last)]
    }
}

impl Index<usize> for Ends {
    type Output = End;

    fn index(&self, end: usize) -> &End {
        if end == 0 { &self.first } else { &self.last }
    }
}

impl IndexMut<usize> for Ends {
    fn index_mut(&mut self, end: usize) -> &mut End {
        if end == 0 { &mut self.first } else { &mut self.last }
    }
}
