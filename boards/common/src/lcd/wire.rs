//! The four-wire serial link to a colour panel.

use core::convert::Infallible;

use embedded_hal::digital::{OutputPin, StatefulOutputPin};

use super::queue::{Area, Job, Reader};

// Windows are opened in 16-bit words, like the pixels, so the bus never changes its word size in mid-frame.
// The high byte of each command word is the controller's "no operation".
const SET_COLUMNS: u16 = 0x002a;
const SET_ROWS: u16 = 0x002b;
const WRITE_MEMORY: u16 = 0x002c;

/// A transmit-only SPI bus with DMA, which `embedded-hal` has no trait for. Words go out high byte first.
pub trait Bus {
    /// Sends `bytes`, and returns when they have left the pin.
    fn write_bytes(&mut self, bytes: &[u8]);

    /// Sends one or two words, and returns when they have left the pin.
    fn write_words(&mut self, words: &[u16]);

    /// Starts to send `pixels`, after whatever is still in the FIFO.
    ///
    /// # Safety
    /// `pixels` must stay as they are until [`Self::is_reading`] returns `false`.
    unsafe fn start(&mut self, pixels: &[u16]);

    /// Whether the DMA still needs its pixels. The last of them leave the pin later.
    fn is_reading(&mut self) -> bool;

    /// Waits until the last bit has left the pin.
    fn flush(&mut self);
}

/// Sends queued windows to the panel, one straight after another.
pub struct Wire<B, P> {
    bus: B,
    pins: Pins<P>,
    queue: Reader,
    /// Whether the DMA has been given the oldest job.
    started: bool,
    /// What the controller was last told, unless a command has come since.
    window: Option<Window>,
    last_row: u16,
}

/// The outputs beside the bus.
pub struct Pins<P> {
    /// Chip select, active low.
    pub select: P,
    /// High for data, low for a command.
    pub data: P,
    /// Toggles as each frame's last pixel leaves, for an oscilloscope.
    pub frame: Option<P>,
}

#[derive(Clone, Copy)]
struct Window {
    columns: [u16; 2],
    top: u16,
    /// The row that the next pixel will land on.
    next_row: u16,
}

impl<B: Bus, P: StatefulOutputPin<Error = Infallible>> Wire<B, P> {
    /// Takes the bus and deselects the panel.
    pub fn new(bus: B, mut pins: Pins<P>, queue: Reader) -> Self {
        let Ok(()) = pins.select.set_high();
        Self { bus, pins, queue, started: false, window: None, last_row: 0 }
    }

    /// Starts the next window if the last is done. Call it when the DMA finishes; more often does no harm.
    // All inlined, so that a chip which keeps its handler in RAM gets all of it there.
    #[inline(always)]
    pub fn pump(&mut self) {
        if self.started {
            if self.bus.is_reading() {
                return;
            }
            self.started = false;
            self.queue.pop();
        }
        while let Some(job) = self.queue.peek() {
            if let Job::Window(area, pixels) = job {
                open(&mut self.bus, &mut self.pins, &mut self.window, area, self.last_row);
                // SAFETY: the job stays in the queue until `is_reading` has returned `false`, above.
                unsafe { self.bus.start(pixels) };
                self.started = true;
                return;
            }
            self.bus.flush();
            // Deselecting resets the controller's bit counter, so a glitch on the clock spoils one frame at most.
            let Ok(()) = self.pins.select.set_high();
            self.window = None;
            if let Some(pin) = &mut self.pins.frame {
                let Ok(()) = pin.toggle();
            }
            self.queue.pop();
        }
    }

    /// Sends a command. Call it only between frames, with the queue empty.
    pub(super) fn command(&mut self, command: u8, parameters: &[u8]) {
        assert!(self.window.is_none());
        let Ok(()) = self.pins.data.set_low();
        let Ok(()) = self.pins.select.set_low();
        self.bus.write_bytes(&[command]);
        let Ok(()) = self.pins.data.set_high();
        self.bus.write_bytes(parameters);
        let Ok(()) = self.pins.select.set_high();
    }

    /// Windows are left open down to this row, so that one which follows on from the last needs no commands.
    pub(super) fn set_last_row(&mut self, row: u16) {
        self.last_row = row;
    }
}

/// Makes the next pixels land in `area`, saying only what has changed since the last window.
#[inline(always)]
fn open<P>(bus: &mut impl Bus, pins: &mut Pins<P>, window: &mut Option<Window>, area: Area, last_row: u16)
where
    P: OutputPin<Error = Infallible>,
{
    let Area { columns, rows: [top, bottom] } = area;
    let (mut same_columns, mut same_top) = (false, false);
    if let Some(open) = window {
        same_columns = open.columns[0] == columns[0] && open.columns[1] == columns[1];
        same_top = open.top == top;
        if same_columns && open.next_row == top {
            open.next_row = bottom + 1;
            return;
        }
    }
    *window = Some(Window { columns, top, next_row: bottom + 1 });
    bus.flush();
    let Ok(()) = pins.select.set_low();
    if !same_columns {
        word_command(bus, &mut pins.data, SET_COLUMNS);
        bus.write_words(&columns);
    }
    if !same_top {
        word_command(bus, &mut pins.data, SET_ROWS);
        bus.write_words(&[top, last_row]);
    }
    word_command(bus, &mut pins.data, WRITE_MEMORY);
}

#[inline(always)]
fn word_command(bus: &mut impl Bus, data: &mut impl OutputPin<Error = Infallible>, command: u16) {
    let Ok(()) = data.set_low();
    bus.write_words(&[command]);
    let Ok(()) = data.set_high();
}

/// The main loop's way to a [`Wire`], which it may share with an interrupt.
pub trait Port {
    /// The wire's bus.
    type Bus: Bus;
    /// The wire's pins.
    type Pin: StatefulOutputPin<Error = Infallible>;
    /// Whether the wire moves on by itself.
    const HAS_INTERRUPT: bool;

    /// Lends the wire, with its interrupt held off.
    fn with(&mut self, action: impl FnOnce(&mut Wire<Self::Bus, Self::Pin>));

    /// Calls [`Wire::pump`].
    fn pump(&mut self) {
        self.with(Wire::pump);
    }

    /// Gives the wire time to move on. It may return at any moment.
    fn wait(&mut self) {
        self.pump();
    }
}

/// With no interrupt, the wire moves on whenever a window is queued or the main loop waits.
impl<B: Bus, P: StatefulOutputPin<Error = Infallible>> Port for Wire<B, P> {
    type Bus = B;
    type Pin = P;
    const HAS_INTERRUPT: bool = false;

    fn with(&mut self, action: impl FnOnce(&mut Self)) {
        action(self);
    }
}
