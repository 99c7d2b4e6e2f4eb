//! Painted windows on their way from the main loop to the wire.
//!
//! A window costs 10 to 200 cycles a pixel to paint and a steady 32 to send. With only two buffers each side would
//! often wait for the other. A ring lets cheap windows pile up while dear ones are painted, and leaves the wire
//! something to do while the next frame is simulated.

use core::{
    ptr::NonNull,
    sync::atomic::{AtomicUsize, Ordering},
};

use heapless::spsc;

const RING_PIXELS: usize = 3 * WINDOW_PIXELS;
const JOBS: usize = 32;

/// The largest window that can be queued.
pub const WINDOW_PIXELS: usize = 2560;

// An empty ring must take any window, however much is skipped at its end.
const _: () = assert!(2 * WINDOW_PIXELS <= RING_PIXELS);

/// A rectangle of the controller's memory. Both ends of each range are included, as the controller wants them.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub columns: [u16; 2],
    pub rows: [u16; 2],
}

#[derive(Clone, Copy)]
enum Entry {
    /// `length` pixels from `start`. Those `skipped` at the end of the ring are freed with them.
    Window {
        area: Area,
        start: u16,
        length: u16,
        skipped: u16,
    },
    EndOfFrame,
}

/// What to do next.
pub(super) enum Job<'a> {
    Window(Area, &'a [u16]),
    EndOfFrame,
}

/// Memory for the windows that have been painted but not yet sent.
pub struct Queue {
    ring: [u16; RING_PIXELS],
    entries: spsc::Queue<Entry, JOBS>,
    /// A wrapping count of the pixels given back. Only the reader writes it.
    freed: AtomicUsize,
}

impl Queue {
    /// An empty queue.
    pub const fn new() -> Self {
        Self { ring: [0; RING_PIXELS], entries: spsc::Queue::new(), freed: AtomicUsize::new(0) }
    }

    /// The main loop's end and the wire's end.
    pub fn split(&'static mut self) -> (Writer, Reader) {
        let Self { ring, entries, freed } = self;
        let (ring, freed) = (NonNull::from(ring).cast(), &*freed);
        let (producer, consumer) = entries.split();
        let taken = freed.load(Ordering::Relaxed);
        (Writer { ring, entries: producer, freed, taken, next: 0 }, Reader { ring, entries: consumer, freed })
    }
}

impl Default for Queue {
    fn default() -> Self {
        Self::new()
    }
}

/// The end of a [`Queue`] that is painted into.
pub struct Writer {
    ring: NonNull<u16>,
    entries: spsc::Producer<'static, Entry>,
    freed: &'static AtomicUsize,
    /// A wrapping count of the pixels used. From `freed` up to here, the ring is the reader's.
    taken: usize,
    next: usize,
}

impl Writer {
    /// Where a window would start, and how much of the ring's end it would skip so as to be in one piece.
    fn place(&self, length: usize) -> (usize, usize) {
        if self.next + length <= RING_PIXELS { (self.next, 0) } else { (0, RING_PIXELS - self.next) }
    }

    pub(super) fn has_room(&self, length: usize) -> bool {
        let used = self.taken.wrapping_sub(self.freed.load(Ordering::Acquire));
        self.entries.ready() && used + self.place(length).1 + length <= RING_PIXELS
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

    /// Where the next `length` pixels go. There must be room.
    pub(super) fn next_window(&mut self, length: usize) -> &mut [u16] {
        assert!(length <= WINDOW_PIXELS && self.has_room(length));
        // SAFETY: `place` keeps the slice inside the ring, and `has_room` keeps it clear of all that the reader holds.
        unsafe { NonNull::slice_from_raw_parts(self.ring.add(self.place(length).0), length).as_mut() }
    }

    /// Queues the `length` pixels of [`Self::next_window`].
    pub(super) fn push(&mut self, area: Area, length: usize) {
        assert!(length <= WINDOW_PIXELS && self.has_room(length));
        let (start, skipped) = self.place(length);
        self.next = start + length;
        self.taken = self.taken.wrapping_add(skipped + length);
        self.enqueue(Entry::Window { area, start: start as u16, length: length as u16, skipped: skipped as u16 });
    }

    /// Marks the end of a frame. There must be room.
    pub(super) fn end_frame(&mut self) {
        self.enqueue(Entry::EndOfFrame);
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
            Entry::EndOfFrame => Job::EndOfFrame,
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
