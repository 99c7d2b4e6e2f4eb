//! The display list: built back to front by a [`Sketch`], and read as a [`Frame`].

use super::shapes::{Backdrop, Entry, Sketch};
use crate::memory::{Memory, Pool, Static};
use crate::screen::Screen;

/// Room for one picture, which [`Engine::compose`](crate::Engine::compose) describes into it.
///
/// With two of these, one picture can be painted while the next is simulated and composed.
pub struct DisplayList<M: Memory = Static> {
    entries: M::Shapes<Entry>,
    backdrop: Backdrop,
}

impl<M: Memory> DisplayList<M> {
    /// A list with no picture. It is all zeroes, and so takes no flash as a `static`.
    pub const fn new() -> Self {
        Self { entries: Pool::EMPTY, backdrop: Backdrop::EMPTY }
    }

    /// The picture that was last composed. Any number of cores can paint it at once.
    pub fn frame(&self) -> Frame<'_> {
        Frame { screen: self.backdrop.screen, entries: &self.entries, backdrop: &self.backdrop }
    }

    /// Starts a black picture.
    pub(crate) fn sketch(&mut self, screen: Screen) -> Sketch<'_> {
        Sketch::new(screen, &mut self.entries, &mut self.backdrop)
    }
}

impl<M: Memory> Default for DisplayList<M> {
    fn default() -> Self {
        Self::new()
    }
}

/// One picture, described but not yet painted.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub(super) screen: Screen,
    pub(super) entries: &'a [Entry],
    pub(super) backdrop: &'a Backdrop,
}

impl<'a> Sketch<'a> {
    pub fn finish(self) -> Frame<'a> {
        let (entries, backdrop) = self.into_parts();
        Frame { screen: backdrop.screen, entries, backdrop }
    }
}
