//! Changed windows on their way from the cores to the wire.
//!
//! A strip costs 15 to 200 cycles a pixel to paint, and from nothing to a steady 51 to send. With only two buffers
//! each side would often wait for the other. A ring lets cheap windows pile up while dear ones are painted.

use core::{
    ptr::NonNull,
    sync::atomic::{AtomicUsize, Ordering},
};

use heapless::spsc;

use crate::strip::{MOST_COLUMNS, ROWS};

const JOBS: usize = 64;

/// The largest window that can be queued: a whole strip, at three bytes a pixel.
pub const WINDOW_WORDS: usize = MOST_COLUMNS * ROWS * 3 / 2;

/// A rectangle of the controller's memory. Both ends of each range are included, as the controller wants them.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub columns: [u16; 2],
    pub rows: [u16; 2],
}

#[derive(Clone, Copy)]
enum Entry {
    /// `length` words from `start`. Those `skipped` at the end of the ring are freed with them.
    Window {
        area: Area,
        start: u16,
        length: u16,
        skipped: u16,
    },
    EndOfFrame {
        micros: u32,
    },
}

/// What to do next.
pub(super) enum Job<'a> {
    Window(Area, &'a [u16]),
    EndOfFrame { micros: u32 },
}

/// Memory for `WORDS` 16-bit words that have been painted but not yet sent.
#[repr(C, align(4))]
pub struct Queue<const WORDS: usize> {
    ring: [u16; WORDS],
    entries: spsc::Queue<Entry, JOBS>,
    /// A wrapping count of the words given back. Only the reader writes it.
    freed: AtomicUsize,
}

impl<const WORDS: usize> Queue<WORDS> {
    /// An empty queue.
    pub const fn new() -> Self {
        // One window must be able to go while the next is written.
        const { assert!(WORDS >= 2 * WINDOW_WORDS && WORDS <= u16::MAX as usize) };
        Self { ring: [0; WORDS], entries: spsc::Queue::new(), freed: AtomicUsize::new(0) }
    }

    /// The painters' end and the wire's end.
    pub fn split(&'static mut self) -> (Writer, Reader) {
        let (ring, freed) = (NonNull::from(&mut self.ring).cast(), &self.freed);
        let (producer, consumer) = self.entries.split();
        let taken = freed.load(Ordering::Relaxed);
        let writer = Writer { ring, words: WORDS, entries: producer, freed, taken, next: 0 };
        (writer, Reader { ring, entries: consumer, freed })
    }
}

impl<const WORDS: usize> Default for Queue<WORDS> {
    fn default() -> Self {
        Self::new()
    }
}

/// The end of a [`Queue`] that is painted into.
pub struct Writer {
    ring: NonNull<u16>,
    words: usize,
    entries: spsc::Producer<'static, Entry>,
    freed: &'static AtomicUsize,
    /// A wrapping count of the words used. From `freed` up to here, the ring is the reader's.
    taken: usize,
    next: usize,
}

// SAFETY: as for `Reader`.
unsafe impl Send for Writer {}

impl Writer {
    /// Where a window would start, and how much of the ring's end it would skip so as to be in one piece.
    fn place(&self, length: usize) -> (usize, usize) {
        if self.next + length <= self.words { (self.next, 0) } else { (0, self.words - self.next) }
    }

    pub(super) fn has_room(&self, length: usize) -> bool {
        let used = self.taken.wrapping_sub(self.freed.load(Ordering::Acquire));
        self.entries.ready() && used + self.place(length).1 + length <= self.words
    }

    /// An empty ring starts again from its beginning, where nothing need be skipped.
    pub(super) fn rewind(&mut self) {
        if self.is_empty() {
            self.next = 0;
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Has `fill` write the `length` words of `area`, and queues them. There must be room.
    pub(super) fn push(&mut self, area: Area, length: usize, fill: impl FnOnce(&mut [u16])) {
        assert!(length <= WINDOW_WORDS && self.has_room(length));
        let (start, skipped) = self.place(length);
        // SAFETY: `place` keeps the slice inside the ring, and `has_room` keeps it clear of all that the reader holds.
        fill(unsafe { NonNull::slice_from_raw_parts(self.ring.add(start), length).as_mut() });
        self.next = start + length;
        self.taken = self.taken.wrapping_add(skipped + length);
        self.enqueue(Entry::Window { area, start: start as u16, length: length as u16, skipped: skipped as u16 });
    }

    /// Marks the end of a frame. There must be room.
    pub(super) fn end_frame(&mut self, micros: u32) {
        self.enqueue(Entry::EndOfFrame { micros });
    }

    fn enqueue(&mut self, entry: Entry) {
        assert!(self.entries.enqueue(entry).is_ok());
    }
}

/// The end of a [`Queue`] that is sent from.
pub struct Reader {
    ring: NonNull<u16>,
    entries: spsc::Consumer<'static, Entry>,
    freed: &'static AtomicUsize,
}

// SAFETY: the pointer is to static memory, and the counts say which end may touch each part of it.
unsafe impl Send for Reader {}

impl Reader {
    /// The oldest job. Its pixels stay as they are until [`Self::pop`].
    #[inline(always)]
    pub(super) fn peek(&self) -> Option<Job<'_>> {
        Some(match *self.entries.peek()? {
            Entry::Window { area, start, length, .. } => {
                // SAFETY: the writer made this very slice, and leaves it alone until it is freed.
                let pixels =
                    unsafe { NonNull::slice_from_raw_parts(self.ring.add(start.into()), length.into()).as_ref() };
                Job::Window(area, pixels)
            }
            Entry::EndOfFrame { micros } => Job::EndOfFrame { micros },
        })
    }

    /// Gives the oldest job's memory back.
    #[inline(always)]
    pub(super) fn pop(&mut self) {
        if let Some(Entry::Window { length, skipped, .. }) = self.entries.dequeue() {
            let freed = self.freed.load(Ordering::Relaxed).wrapping_add(usize::from(skipped + length));
            self.freed.store(freed, Ordering::Release);
        }
    }
}
