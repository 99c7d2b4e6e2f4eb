//! Changed windows on their way from the cores to the wire.
//!
//! A strip costs 15 to 200 cycles a pixel to paint, and from nothing to a steady 51 to send. With only two buffers
//! each side would often wait for the other. A ring lets cheap windows pile up while dear ones are painted.

use core::{ptr::NonNull, sync::atomic::AtomicU16};

use bbqueue::BBQueue;
use bbqueue::prod_cons::framed::{FramedConsumer, FramedGrantR, FramedGrantW, FramedProducer};
use bbqueue::traits::{coordination::cs::CsCoord, notifier::polling::Polling, storage::Storage};

use crate::strip::{MOST_COLUMNS, ROWS};

/// The largest window that can be queued: a whole strip, at three bytes a pixel.
pub const WINDOW_WORDS: usize = MOST_COLUMNS * ROWS * 3 / 2;
/// A window's area, and a spare word. With the length that the ring puts first, that keeps pixels aligned for copying.
const HEADER_WORDS: usize = 5;
/// One window must be able to go while the next is written.
pub const FEWEST_QUEUE_WORDS: usize = 2 * (1 + HEADER_WORDS + WINDOW_WORDS) + 2;

/// A rectangle of the controller's memory. Both ends of each range are included, as the controller wants them.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub columns: [u16; 2],
    pub rows: [u16; 2],
}

/// What to do next.
pub(super) enum Job<'a> {
    Window(Area, &'a [u16]),
    EndOfFrame { micros: u32 },
}

/// Keeps the size of a queue out of the types of its ends. Atomics may be written through a shared reference.
struct Words(&'static [AtomicU16]);

impl Storage for Words {
    unsafe fn ptr_len(&self) -> (NonNull<u8>, usize) {
        (NonNull::from(self.0).cast(), size_of_val(self.0))
    }
}

type Ring = BBQueue<Words, CsCoord, Polling>;

/// Memory for `WORDS` 16-bit words that have been painted but not yet sent.
#[repr(C, align(4))]
pub struct Queue<const WORDS: usize> {
    words: [AtomicU16; WORDS],
    ring: Option<Ring>,
}

impl<const WORDS: usize> Queue<WORDS> {
    /// An empty queue.
    pub const fn new() -> Self {
        const { assert!(WORDS >= FEWEST_QUEUE_WORDS) };
        Self { words: [const { AtomicU16::new(0) }; WORDS], ring: None }
    }

    /// The painters' end and the wire's end.
    pub fn split(&'static mut self) -> (Writer, Reader) {
        let ring = &*self.ring.insert(Ring::new_with_storage(Words(&self.words)));
        (Writer(ring.framed_producer()), Reader(ring.framed_consumer()))
    }
}

impl<const WORDS: usize> Default for Queue<WORDS> {
    fn default() -> Self {
        Self::new()
    }
}

/// The end of a [`Queue`] that is painted into.
pub struct Writer(FramedProducer<&'static Ring>);

impl Writer {
    /// Has `fill` write the `length` words of `area`, and queues them. It calls `wait` until there is room.
    pub(super) fn push(&self, area: Area, length: usize, wait: impl FnMut(), fill: impl FnOnce(&mut [u16])) {
        let bytes = (2 * (HEADER_WORDS + length)) as u16;
        let mut room = self.room(bytes, wait);
        let (header, pixels) = bytemuck::cast_slice_mut(&mut room).split_at_mut(HEADER_WORDS);
        [header[0], header[1]] = area.columns;
        [header[2], header[3]] = area.rows;
        fill(pixels);
        room.commit(bytes);
    }

    /// Marks the end of a frame. It calls `wait` until there is room.
    pub(super) fn end_frame(&self, micros: u32, wait: impl FnMut()) {
        let words = [micros as u16, (micros >> 16) as u16, 0];
        let mut room = self.room(size_of_val(&words) as u16, wait);
        bytemuck::cast_slice_mut(&mut room).copy_from_slice(&words);
        room.commit(size_of_val(&words) as u16);
    }

    fn room(&self, bytes: u16, mut wait: impl FnMut()) -> FramedGrantW<&'static Ring> {
        loop {
            match self.0.grant(bytes) {
                Ok(room) => return room,
                Err(_) => wait(),
            }
        }
    }
}

/// The end of a [`Queue`] that is sent from.
pub struct Reader(FramedConsumer<&'static Ring>);

impl Reader {
    /// The oldest entry, once the one before has been freed.
    #[inline(always)]
    pub(super) fn oldest(&self) -> Option<Entry> {
        self.0.read().ok().map(Entry)
    }
}

/// A job in the queue. Its pixels stay as they are until it is freed.
pub(super) struct Entry(FramedGrantR<&'static Ring>);

impl Entry {
    #[inline(always)]
    pub fn job(&self) -> Job<'_> {
        match *bytemuck::cast_slice(&self.0) {
            [left, right, top, bottom, _, ref pixels @ ..] => {
                Job::Window(Area { columns: [left, right], rows: [top, bottom] }, pixels)
            }
            [low, high, ..] => Job::EndOfFrame { micros: u32::from(high) << 16 | u32::from(low) },
            _ => unreachable!("the writer queues nothing shorter"),
        }
    }

    #[inline(always)]
    pub fn free(self) {
        self.0.release();
    }
}
