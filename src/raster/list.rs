//! The display list: built back to front by a [`Sketch`], and read as a [`Frame`].

use super::lanes::Engaged;
use super::record::Chunk;
use super::shapes::{Backdrop, Sketch};
use crate::memory::{Memory, Pool, Static};
use crate::screen::Screen;

/// Room for one picture, which [`Engine::compose`](crate::Engine::compose) or a [`Sketch`] describes into it.
///
/// With two of these, one picture can be painted while the next is simulated and composed.
pub struct DisplayList<M: Memory = Static> {
    pool: M::Shapes<Chunk>,
    backdrop: Backdrop,
}

impl<M: Memory> DisplayList<M> {
    /// A list with no picture. It is all zeroes, and so takes no flash as a `static`.
    pub const fn new() -> Self {
        Self { pool: Pool::EMPTY, backdrop: Backdrop::EMPTY }
    }

    /// The picture that was last finished. Any number of cores can paint it at once.
    pub fn frame(&self) -> Frame<'_> {
        Frame::new(self.pool.as_flattened(), &self.backdrop)
    }

    /// Starts a black picture.
    pub fn sketch(&mut self, screen: Screen) -> Sketch<'_> {
        Sketch::new(screen, &mut self.pool, &mut self.backdrop)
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
    pub(super) words: &'a [u32],
    pub(super) backdrop: &'a Backdrop,
    pub(super) vectors: Engaged,
}

impl<'a> Frame<'a> {
    fn new(pool: &'a [u32], backdrop: &'a Backdrop) -> Self {
        Self { screen: backdrop.screen, words: &pool[..backdrop.words], backdrop, vectors: Engaged::BEST }
    }

    /// The same picture, to be painted without the processor's vectors. WebAssembly's are always used.
    #[cfg(feature = "simd")]
    pub fn without_vectors(self) -> Self {
        Self { vectors: Engaged { is_plain: true }, ..self }
    }

    /// How much of its list it takes, in the units that size a `Shapes` pool: 32 bytes on a chip, and 48 on a computer.
    pub fn shapes_used(&self) -> usize {
        size_of_val(self.words).div_ceil(size_of::<Chunk>())
    }
}

impl<'a> Sketch<'a> {
    /// The picture, ready to paint.
    pub fn finish(self) -> Frame<'a> {
        let (pool, backdrop) = self.into_parts();
        Frame::new(pool, backdrop)
    }
}
