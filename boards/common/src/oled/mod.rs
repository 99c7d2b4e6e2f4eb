//! One-bit panels: the SSD1306 and the SH1106, in the page mode that they share.
//!
//! A whole frame takes 24 ms on I2C, so only the columns that have changed are sent.

mod link;

use core::{convert::Infallible, sync::atomic::Ordering};

use embedded_graphics::prelude::*;
use embedded_hal::{delay::DelayNs, digital::StatefulOutputPin};
use nightdrive::{PaintedTiles, is_lit, ornament::Corrections};
use nightdrive_setup::{Controller, PanelConfig};

pub use link::{I2cLink, Link, Message, SpiLink};

use crate::Display;
use crate::lcd::NIGHTDRIVE_SHOWN_MICROS;
use crate::strip::TILE_COLUMNS;

const COLUMNS: usize = 128;
/// A byte of the controller's memory is eight rows of one column.
const PAGES: usize = 8;
/// Moving to another column costs about as many bytes as this.
const JUMP_BYTES: usize = 8;
/// One page is sent whole this often, changed or not, so that a glitch is mended within a second.
const REFRESH_MICROS: u64 = 90_000;

/// A copy of an [`Oled`]'s memory, which is too large for the stack.
pub struct Pages([[u8; COLUMNS]; PAGES]);

impl Pages {
    /// For a `static`.
    pub const EMPTY: Self = Self([[0; COLUMNS]; PAGES]);
}

/// The outputs beside the bus.
pub struct Pins<P> {
    /// Active low. Most modules reset themselves.
    pub reset: Option<P>,
    /// Toggles after each frame, for an oscilloscope.
    pub frame: Option<P>,
}

/// The panel.
pub struct Oled<'a, L: ?Sized, P> {
    panel: &'a PanelConfig,
    link: &'a mut L,
    pins: Pins<P>,
    corrections: Corrections,
    pages: &'a mut Pages,
    /// For each page, a bit for each column that the panel has yet to be sent.
    unsent: [u128; PAGES],
    /// How many pages have been refreshed.
    refreshed: u64,
}

impl<'a, L: Link + ?Sized, P: StatefulOutputPin<Error = Infallible>> Oled<'a, L, P> {
    /// It sends nothing until it is started.
    pub fn new(panel: &'a PanelConfig, link: &'a mut L, pins: Pins<P>, pages: &'a mut Pages) -> Self {
        Self { panel, link, pins, corrections: Corrections::default(), pages, unsent: [u128::MAX; PAGES], refreshed: 0 }
    }

    fn command(&mut self, bytes: &[u8]) {
        self.link.send(Message::Commands, bytes);
    }

    fn send_page(&mut self, page: usize) {
        let glass = u128::MAX >> (COLUMNS - usize::from(self.panel.size[0]));
        let mut unsent = core::mem::take(&mut self.unsent[page]) & glass;
        let mut start = 0;
        while unsent != 0 {
            start += unsent.trailing_zeros() as usize;
            unsent >>= unsent.trailing_zeros();
            let mut end = start;
            while unsent & ((1 << JUMP_BYTES) - 1) != 0 {
                end += 1;
                unsent >>= 1;
            }
            let column = start as u8 + self.panel.offset[0] as u8;
            self.command(&[0xb0 | page as u8, column & 0xf, 0x10 | column >> 4]);
            self.link.send(Message::Pixels, &self.pages.0[page][start..end]);
            start = end;
        }
    }
}

impl<L: Link + ?Sized, P: StatefulOutputPin<Error = Infallible>> Display for Oled<'_, L, P> {
    fn start(&mut self, delay: &mut dyn DelayNs) {
        if let Some(reset) = &mut self.pins.reset {
            let Ok(()) = reset.set_low();
            delay.delay_ms(1);
            let Ok(()) = reset.set_high();
        }
        // Modules reset themselves through a capacitor, which takes a while after power comes.
        delay.delay_ms(100);
        let panel = self.panel;
        let rows = panel.size[1] as u8;
        let upside_down = panel.quarter_turns == 2;
        self.command(&[0xae]); // off
        self.command(&[0xd5, 0x80]); // the oscillator
        self.command(&[0xa8, rows - 1]);
        self.command(&[0xd3, 0x00, 0x40]); // start at the first row
        self.command(&[0xda, if panel.size == [128, 32] { 0x02 } else { 0x12 }]); // how the rows are wired
        self.command(&[if upside_down == panel.mirrored { 0xa1 } else { 0xa0 }]); // the order of columns
        self.command(&[if upside_down { 0xc0 } else { 0xc8 }]); // and of rows
        self.command(&[0xdb, 0x30, 0xa4]); // the level of a resting row, and show the memory
        match panel.controller {
            Controller::Sh1106 => self.command(&[0xad, 0x8b]), // its converter
            _ => self.command(&[0x8d, 0x14, 0x20, 0x02]),      // its charge pump, and page mode
        }
        if panel.size == [72, 40] {
            self.command(&[0xad, 0x30]); // this glass has no resistor to set its current, and is dim without the chip's own
        }
        for (command, parameters) in panel.commands() {
            self.command(&[command]);
            parameters.iter().for_each(|&parameter| self.command(&[parameter]));
        }
    }

    fn correct(&mut self, corrections: Corrections) {
        self.corrections = corrections;
        self.command(&[0xa6 | u8::from(self.panel.inverted != corrections.inverted)]);
    }

    fn show(&mut self, tiles: &PaintedTiles<'_>) {
        let [long, short] = self.panel.size.map(u32::from);
        let is_turned = self.corrections.quarter_turns % 2 == 1;
        let picture = if is_turned { Size::new(short, long) } else { Size::new(long, short) };
        let window = tiles.window;
        let was_painted = |x: i32| tiles.painted >> ((x - window.top_left.x) as usize / TILE_COLUMNS) & 1 != 0;
        for (y, row) in window.rows().zip(tiles.rows()) {
            for (x, &pixel) in window.columns().zip(row).filter(|&(x, _)| was_painted(x)) {
                let place = self.corrections.place(Point::new(x, y), picture);
                let (column, page) = (place.x as usize, place.y as usize / 8);
                let (byte, bit) = (&mut self.pages.0[page][column], 1 << (place.y % 8));
                if is_lit(pixel, x, y) != (*byte & bit != 0) {
                    *byte ^= bit;
                    self.unsent[page] |= 1 << column;
                }
            }
        }
    }

    fn end_frame(&mut self, micros: u64) -> u64 {
        let due = micros / REFRESH_MICROS;
        (self.refreshed..due).take(PAGES).for_each(|turn| self.unsent[turn as usize % PAGES] = u128::MAX);
        self.refreshed = due;
        (0..usize::from(self.panel.size[1] / 8)).for_each(|page| self.send_page(page));
        NIGHTDRIVE_SHOWN_MICROS.store(micros as u32, Ordering::Relaxed);
        if let Some(pin) = &mut self.pins.frame {
            let Ok(()) = pin.toggle();
        }
        // It refreshes from its own copy.
        0
    }

    fn set_light(&mut self, duty: u16) {
        // Even zero contrast is lit, so a shorter precharge makes the dimmest step and only "off" is dark.
        let contrast = (duty >> 8) as u8;
        let precharge = if contrast < 4 { 0x11 } else { 0x21 };
        self.command(&[0xd9, precharge, 0x81, contrast, 0xae | u8::from(duty > 0)]);
    }

    fn set_awake(&mut self, awake: bool, _: &mut dyn DelayNs) {
        if !awake {
            self.set_light(0);
        }
    }
}
