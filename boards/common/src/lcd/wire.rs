//! The four-wire serial link to a colour panel.

use core::cell::RefCell;
use core::convert::Infallible;
use core::sync::atomic::{AtomicU32, Ordering};

use critical_section::Mutex;
use embedded_hal::digital::{OutputPin, PinState, StatefulOutputPin};

use super::queue::{Area, Entry, Job, Reader};

const SET_COLUMNS: u8 = 0x2a;
const SET_ROWS: u8 = 0x2b;
const WRITE_MEMORY: u8 = 0x2c;

/// The journey's time in the last frame to reach the panel whole, for a debugger or a test to watch.
#[unsafe(no_mangle)]
pub(crate) static NIGHTDRIVE_SHOWN_MICROS: AtomicU32 = AtomicU32::new(0);

/// A transmit-only SPI bus with DMA, which `embedded-hal` has no trait for.
pub trait Bus {
    /// Whether [`Self::start`] sends bytes in the order of memory, rather than each word's high byte first.
    const SENDS_BYTES: bool;

    /// Sends `bytes` on a bus that is idle, and returns when they have left the pin.
    fn write(&mut self, bytes: &[u8]);

    /// Starts to send `words` on a bus that is idle.
    ///
    /// # Safety
    /// `words` must stay as they are until [`Self::is_reading`] returns `false`.
    unsafe fn start(&mut self, words: &[u16]);

    /// Whether the DMA still needs its words. The last of them leave the pin later.
    fn is_reading(&mut self) -> bool;

    /// Waits until the last bit has left the pin.
    fn flush(&mut self);
}

/// The outputs beside the bus.
pub struct Pins<P> {
    /// Chip select, active low. Some modules have none.
    pub cs: Option<P>,
    /// High for data, low for a command.
    pub dc: P,
    /// Toggles as each frame's last pixel leaves, for an oscilloscope.
    pub frame: Option<P>,
}

impl<P: OutputPin<Error = Infallible>> Pins<P> {
    fn set_cs(&mut self, level: PinState) {
        if let Some(cs) = &mut self.cs {
            let Ok(()) = cs.set_state(level);
        }
    }

    /// Leaves the panel selected, and ready for more data.
    fn command(&mut self, bus: &mut impl Bus, command: u8, parameters: &[u8]) {
        let Ok(()) = self.dc.set_low();
        self.set_cs(PinState::Low);
        bus.write(&[command]);
        let Ok(()) = self.dc.set_high();
        bus.write(parameters);
    }
}

/// Sends queued windows to the panel, one straight after another.
pub struct Wire<B, P> {
    bus: B,
    pins: Pins<P>,
    queue: Reader,
    /// The window that the DMA has been given.
    sending: Option<Entry>,
}

impl<B: Bus, P: StatefulOutputPin<Error = Infallible>> Wire<B, P> {
    /// Takes the bus and deselects the panel.
    pub fn new(bus: B, mut pins: Pins<P>, queue: Reader) -> Self {
        pins.set_cs(PinState::High);
        Self { bus, pins, queue, sending: None }
    }

    /// Starts the next window if the last is done. Call it when the DMA finishes; more often does no harm.
    #[inline(never)]
    pub fn pump(&mut self) {
        if self.sending.is_some() && self.bus.is_reading() {
            return;
        }
        if let Some(sent) = self.sending.take() {
            sent.free();
        }
        while let Some(entry) = self.queue.oldest() {
            self.bus.flush();
            match entry.job() {
                Job::Window(Area { columns, rows }, words) => {
                    // A GC9A01 misplaces pixels unless it is given both ranges every time, changed or not.
                    for (command, [first, last]) in [(SET_COLUMNS, columns), (SET_ROWS, rows)] {
                        let range = u32::from(first) << 16 | u32::from(last);
                        self.pins.command(&mut self.bus, command, &range.to_be_bytes());
                    }
                    self.pins.command(&mut self.bus, WRITE_MEMORY, &[]);
                    // SAFETY: the job stays in the queue until `is_reading` has returned `false`, above.
                    unsafe { self.bus.start(words) };
                    self.sending = Some(entry);
                    return;
                }
                Job::EndOfFrame { micros } => {
                    // Deselecting resets the controller's bit counter, so a glitch on the clock does not last.
                    self.pins.set_cs(PinState::High);
                    NIGHTDRIVE_SHOWN_MICROS.store(micros, Ordering::Relaxed);
                    if let Some(pin) = &mut self.pins.frame {
                        let Ok(()) = pin.toggle();
                    }
                    entry.free();
                }
            }
        }
    }

    /// Whether all that was queued before the last [`Self::pump`] has gone.
    pub(super) fn is_idle(&self) -> bool {
        self.sending.is_none()
    }

    /// Sends a command. Call it only between frames, with the queue empty.
    pub(super) fn command(&mut self, command: u8, parameters: &[u8]) {
        assert!(self.is_idle());
        self.pins.command(&mut self.bus, command, parameters);
        self.pins.set_cs(PinState::High);
    }
}

/// The painters' way to a [`Wire`].
pub trait Port {
    /// The wire's bus.
    type Bus: Bus;
    /// The wire's pins.
    type Pin: StatefulOutputPin<Error = Infallible>;
    /// Whether the wire moves on by itself.
    const HAS_INTERRUPT: bool;

    /// Lends the wire, with its interrupt held off.
    fn with(&mut self, action: impl FnOnce(&mut Wire<Self::Bus, Self::Pin>));

    /// Gives the wire time to move on. It may return at any moment.
    fn wait(&mut self);
}

/// With no interrupt, the wire moves on whenever a window is queued or a painter waits.
impl<B: Bus, P: StatefulOutputPin<Error = Infallible>> Port for Wire<B, P> {
    type Bus = B;
    type Pin = P;
    const HAS_INTERRUPT: bool = false;

    fn with(&mut self, action: impl FnOnce(&mut Self)) {
        action(self);
    }

    fn wait(&mut self) {
        self.pump();
    }
}

/// A `static` place for a wire that the DMA's interrupt moves on.
pub struct SharedWire<B, P>(Mutex<RefCell<Option<Wire<B, P>>>>);

impl<B: Bus, P: StatefulOutputPin<Error = Infallible>> SharedWire<B, P> {
    /// A place with no wire in it.
    pub const fn new() -> Self {
        Self(Mutex::new(RefCell::new(None)))
    }

    /// Takes `wire`. `wait` must return, on whichever core calls it, once the interrupt has run.
    pub fn share(&self, wire: Wire<B, P>, wait: fn()) -> SharedPort<'_, B, P> {
        critical_section::with(|held| self.0.replace(held, Some(wire)));
        SharedPort { wire: self, wait }
    }

    /// For the interrupt to call.
    pub fn pump(&self) {
        self.with(Wire::pump);
    }

    fn with(&self, action: impl FnOnce(&mut Wire<B, P>)) {
        critical_section::with(|held| self.0.borrow_ref_mut(held).as_mut().map(action));
    }
}

impl<B: Bus, P: StatefulOutputPin<Error = Infallible>> Default for SharedWire<B, P> {
    fn default() -> Self {
        Self::new()
    }
}

/// The painters' end of a [`SharedWire`].
pub struct SharedPort<'a, B, P> {
    wire: &'a SharedWire<B, P>,
    wait: fn(),
}

impl<B: Bus, P: StatefulOutputPin<Error = Infallible>> Port for SharedPort<'_, B, P> {
    type Bus = B;
    type Pin = P;
    const HAS_INTERRUPT: bool = true;

    fn with(&mut self, action: impl FnOnce(&mut Wire<B, P>)) {
        self.wire.with(action);
    }

    fn wait(&mut self) {
        (self.wait)();
    }
}
