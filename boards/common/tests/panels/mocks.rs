//! Buses, pins and a clock that are as strict as the wire, with a model of a panel on the end of them.

use std::cell::Cell;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard};

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorType, OutputPin, StatefulOutputPin};
use embedded_hal::i2c::{self, I2c, Operation};
use nightdrive_firmware::lcd::{Bus, FEWEST_QUEUE_WORDS, Pins, Queue, SharedWire, TearingPin, Tiles, Wire};
use nightdrive_firmware::oled::{self, I2cLink, Link, Oled, Pages, SpiLink};
use nightdrive_firmware::{Backlight, Display, Pulse, lcd::Lcd};
use nightdrive_setup::Hardware;
use panel_models::{Event, Model, REFRESH_MICROS};

/// How many times the DMA is asked whether it is done before it is.
const BUSY_POLLS: u32 = 5;

pub struct State {
    pub model: Box<dyn Model>,
    pub pulse: Option<Pulse>,
    /// How many bytes have been sent since it was last cleared.
    pub bytes: usize,
    /// Flips a bit in the next window.
    pub glitches: bool,
    /// Whether the tearing pin's wire has come off.
    pub tearing_is_loose: bool,
    pub nanos: u64,
    /// By [`Line`].
    levels: [bool; 3],
    /// The address and length of what the DMA has yet to read, and how many more polls that will take.
    reading: Option<(usize, usize, u32)>,
    /// Bytes that have been handed to the bus but have not left the pin.
    in_flight: Vec<u8>,
}

impl State {
    fn feed(&mut self, event: Event) {
        self.bytes += usize::from(matches!(event, Event::Data(_) | Event::Command(_)));
        self.model.feed(event).unwrap();
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Cs,
    Dc,
    Reset,
}

/// Stands in for the bus, the backlight and the delay.
#[derive(Clone)]
pub struct Mock<const SENDS_BYTES: bool = false>(Arc<Mutex<State>>);

pub struct Pin(Mock, Line);

/// The ways that the chips drive a wire.
#[derive(Clone, Copy)]
pub enum Driving {
    /// In words, with an interrupt.
    Interrupts,
    /// In bytes, moving on only when it is asked to.
    Polling,
}

impl<const SENDS_BYTES: bool> Mock<SENDS_BYTES> {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }
}

impl Mock {
    pub fn new(model: Box<dyn Model>) -> Self {
        let state = State {
            model,
            pulse: None,
            bytes: 0,
            glitches: false,
            tearing_is_loose: false,
            nanos: 0,
            levels: [true; 3],
            reading: None,
            in_flight: vec![],
        };
        Self(Arc::new(Mutex::new(state)))
    }

    pub fn pin(&self, line: Line) -> Pin {
        Pin(self.clone(), line)
    }

    /// The driver of `board`'s panel, started.
    pub fn display(&self, board: &Hardware, driving: Driving) -> Box<dyn Display + Send> {
        let panel = &*Box::leak(Box::new(board.panel.clone()));
        let reset = board.pins.reset.map(|_| self.pin(Line::Reset));
        let (writer, reader) = Box::leak(Box::new(Queue::<FEWEST_QUEUE_WORDS>::new())).split();
        let pins = Pins { cs: Some(self.pin(Line::Cs)), dc: self.pin(Line::Dc), frame: None };
        let tiles = Box::leak(Box::new(Tiles::EMPTY));
        let tearing = board.pins.tearing.map(|_| Box::leak(Box::new(self.clone())) as &dyn TearingPin);
        let mut display: Box<dyn Display + Send> = match driving {
            _ if panel.controller.is_oled() => {
                let pages = Box::leak(Box::new(Pages::EMPTY));
                let link: Box<dyn Link + Send> = match board.pins.dc {
                    Some(_) => Box::new(SpiLink { bus: self.clone(), cs: pins.cs, dc: pins.dc }),
                    None => Box::new(I2cLink { bus: self.clone(), address: panel.i2c_address }),
                };
                Box::new(Oled::new(panel, Box::leak(link), oled::Pins { reset, frame: None }, pages))
            }
            Driving::Polling => {
                let wire = Wire::new(Mock::<true>(self.0.clone()), pins, reader);
                Box::new(Lcd::new(panel, wire, writer, tiles, reset, self.clone()).with_tearing(tearing))
            }
            Driving::Interrupts => {
                let wire = &*Box::leak(Box::new(SharedWire::new()));
                WIRE.set(Some(wire));
                let interrupt = || WIRE.get().expect("this thread made it").pump();
                let port = wire.share(Wire::new(self.clone(), pins, reader), interrupt);
                Box::new(Lcd::new(panel, port, writer, tiles, reset, self.clone()).with_tearing(tearing))
            }
        };
        display.start(&mut self.clone());
        display
    }
}

thread_local! {
    /// The wire whose interrupt is taken whenever this thread's driver waits.
    static WIRE: Cell<Option<&'static SharedWire<Mock, Pin>>> = const { Cell::new(None) };
}

impl ErrorType for Pin {
    type Error = Infallible;
}

impl Pin {
    fn drive(&mut self, level: bool) -> Result<(), Infallible> {
        let state = &mut *self.0.state();
        if std::mem::replace(&mut state.levels[self.1 as usize], level) != level {
            assert!(state.in_flight.is_empty() && state.reading.is_none(), "a pin moved before the bus was idle");
            match self.1 {
                Line::Reset => state.feed(Event::Reset(level)),
                Line::Cs if level => state.feed(Event::Release),
                _ => {}
            }
        }
        Ok(())
    }
}

impl OutputPin for Pin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.drive(false)
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.drive(true)
    }
}

impl StatefulOutputPin for Pin {
    fn is_set_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.state().levels[self.1 as usize])
    }

    fn is_set_low(&mut self) -> Result<bool, Infallible> {
        self.is_set_high().map(|high| !high)
    }
}

impl<const SENDS_BYTES: bool> Bus for Mock<SENDS_BYTES> {
    const SENDS_BYTES: bool = SENDS_BYTES;

    fn write(&mut self, bytes: &[u8]) {
        assert!(self.state().in_flight.is_empty(), "the word size changed before the bus was idle");
        self.state().in_flight.extend(bytes);
        self.flush();
    }

    unsafe fn start(&mut self, words: &[u16]) {
        let reading = (words.as_ptr().expose_provenance(), words.len(), BUSY_POLLS);
        assert!(self.state().reading.replace(reading).is_none(), "the DMA was started while it was busy");
    }

    /// The DMA reads its words at the last moment, so a window that is overwritten too soon arrives spoilt.
    fn is_reading(&mut self) -> bool {
        let state = &mut *self.state();
        match state.reading.take() {
            Some((address, length, 0)) => {
                // SAFETY: `start`'s caller keeps the words until this returns `false`, and the queue is never freed.
                let words =
                    unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance::<u16>(address), length) };
                state.in_flight.extend(
                    words.iter().flat_map(|word| if SENDS_BYTES { word.to_ne_bytes() } else { word.to_be_bytes() }),
                );
                state.in_flight[0] ^= u8::from(std::mem::take(&mut state.glitches)) << 7;
            }
            Some((address, length, polls)) => state.reading = Some((address, length, polls - 1)),
            None => {}
        }
        state.reading.is_some()
    }

    fn flush(&mut self) {
        let state = &mut *self.state();
        assert!(state.reading.is_none(), "the bus was taken to be idle while the DMA was busy");
        for byte in std::mem::take(&mut state.in_flight) {
            assert!(!state.levels[Line::Cs as usize], "a byte was sent to a panel that was not selected");
            state.feed(if state.levels[Line::Dc as usize] { Event::Data(byte) } else { Event::Command(byte) });
        }
    }
}

impl i2c::ErrorType for Mock {
    type Error = Infallible;
}

impl I2c for Mock {
    fn transaction(&mut self, address: u8, operations: &mut [Operation<'_>]) -> Result<(), Infallible> {
        let state = &mut *self.state();
        state.feed(Event::Address(address));
        for operation in operations {
            let Operation::Write(bytes) = operation else { panic!("these panels cannot be read") };
            let glitch = u8::from(bytes[0] == 0x40 && std::mem::take(&mut state.glitches));
            (0..).zip(*bytes).for_each(|(index, byte)| state.feed(Event::Data(byte ^ (glitch * u8::from(index == 1)))));
        }
        state.feed(Event::Release);
        Ok(())
    }
}

impl DelayNs for Mock {
    fn delay_ns(&mut self, nanos: u32) {
        let state = &mut *self.state();
        state.nanos += u64::from(nanos);
        state.feed(Event::Time(state.nanos / 1000));
    }
}

impl TearingPin for Mock {
    fn rises(&self) -> [u32; 2] {
        let state = self.state();
        let latest = state.nanos / 1000 / REFRESH_MICROS * REFRESH_MICROS;
        let pulses = state.model.torn_frames().is_some() && !state.tearing_is_loose;
        if pulses { [latest - REFRESH_MICROS, latest].map(|micros| micros as u32) } else { [0; 2] }
    }

    fn wait_until(&self, micros: u32) {
        self.clone().delay_us(micros.wrapping_sub(self.micros()).cast_signed().max(0).cast_unsigned());
    }

    fn micros(&self) -> u32 {
        (self.state().nanos / 1000) as u32
    }
}

impl Backlight for Mock {
    fn set(&mut self, pulse: Pulse) {
        self.state().pulse = Some(pulse);
    }
}
