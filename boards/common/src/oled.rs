//! A one-bit SSD1306 panel of 128×64 on I2C.
//!
//! A whole frame takes 26 ms at 400 kHz, so only the columns that have changed are sent.

use core::convert::Infallible;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_hal::{delay::DelayNs, digital::StatefulOutputPin, i2c::I2c};
use nightdrive::{is_lit, ornament::Panel};
use ssd1306::{Ssd1306, command::AddrMode, mode::BasicMode, prelude::*};

use crate::Display;

/// The fastest clock that the controller is rated for.
pub const I2C_HERTZ: u32 = 400_000;

const COLUMNS: usize = 128;
const ROWS: usize = 64;
/// A byte of the controller's memory is eight rows of one column.
const PAGES: usize = ROWS / 8;
const WINDOW_PIXELS: usize = COLUMNS * 2;
/// Moving to another column costs about as many bytes as this.
const JUMP_BYTES: usize = 12;
const BUS_FAULT: &str = "the panel does not answer";

/// An [`Oled`]'s pixels, which are too many for the stack.
pub struct Buffers {
    window: [u16; WINDOW_PIXELS],
    /// A copy of the panel's memory.
    pages: [[u8; COLUMNS]; PAGES],
}

impl Buffers {
    /// For a `static`.
    pub const EMPTY: Self = Self { window: [0; WINDOW_PIXELS], pages: [[0; COLUMNS]; PAGES] };
}

/// The panel.
pub struct Oled<'a, I, P> {
    driver: Ssd1306<I2CInterface<I>, DisplaySize128x64, BasicMode>,
    frame_pin: Option<P>,
    panel: Panel,
    buffers: &'a mut Buffers,
    /// For each page, a bit for each column that the panel has yet to be sent.
    unsent: [u128; PAGES],
}

impl<'a, I: I2c, P: StatefulOutputPin<Error = Infallible>> Oled<'a, I, P> {
    /// `address` is 0x3c on most modules and 0x3d on the rest. `frame_pin` toggles after each frame.
    pub fn new(bus: I, address: u8, frame_pin: Option<P>, buffers: &'a mut Buffers) -> Self {
        let interface = ssd1306::I2CDisplayInterface::new_custom_address(bus, address);
        Self {
            driver: Ssd1306::new(interface, DisplaySize128x64, DisplayRotation::Rotate0),
            frame_pin,
            panel: Panel::default(),
            buffers,
            unsent: [u128::MAX; PAGES],
        }
    }

    /// The column and row of a point of the picture.
    fn place(&self, point: Point) -> (usize, usize) {
        let (long, short) = (COLUMNS as u32, ROWS as u32);
        let size =
            if self.panel.quarter_turns.is_multiple_of(2) { Size::new(long, short) } else { Size::new(short, long) };
        let place = self.panel.place(point, size);
        (place.x as usize, place.y as usize)
    }

    fn send_page(&mut self, page: usize) {
        let mut unsent = core::mem::take(&mut self.unsent[page]);
        let mut start = 0;
        while unsent != 0 {
            start += unsent.trailing_zeros() as usize;
            unsent >>= unsent.trailing_zeros();
            let mut end = start;
            while unsent & ((1 << JUMP_BYTES) - 1) != 0 {
                (end, unsent) = (end + 1, unsent >> 1);
            }
            let row = 8 * page as u8;
            self.driver.set_draw_area((start as u8, row), (end as u8, row + 8)).expect(BUS_FAULT);
            self.driver.draw(&self.buffers.pages[page][start..end]).expect(BUS_FAULT);
            start = end;
        }
    }
}

impl<I: I2c, P: StatefulOutputPin<Error = Infallible>> Display for Oled<'_, I, P> {
    const WINDOW_PIXELS: usize = WINDOW_PIXELS;

    fn start(&mut self, delay: &mut impl DelayNs) {
        // Modules reset themselves through a capacitor, which takes a while after power comes.
        delay.delay_ms(100);
        self.driver.init_with_addr_mode(AddrMode::Horizontal).expect(BUS_FAULT);
        self.set_light(0);
    }

    fn correct(&mut self, panel: Panel) {
        self.panel = panel;
        self.driver.set_invert(panel.inverted).expect(BUS_FAULT);
    }

    fn room_for(&mut self, window: Rectangle) -> &mut [u16] {
        &mut self.buffers.window[..(window.size.width * window.size.height) as usize]
    }

    fn send(&mut self, window: Rectangle) {
        for (index, point) in window.points().enumerate() {
            let (column, row) = self.place(point);
            let (byte, bit) = (&mut self.buffers.pages[row / 8][column], 1 << (row % 8));
            if is_lit(self.buffers.window[index], point.x, point.y) != (*byte & bit != 0) {
                *byte ^= bit;
                self.unsent[row / 8] |= 1 << column;
            }
        }
    }

    fn end_frame(&mut self) {
        (0..PAGES).for_each(|page| self.send_page(page));
        if let Some(pin) = &mut self.frame_pin {
            let Ok(()) = pin.toggle();
        }
    }

    fn set_light(&mut self, duty: u16) {
        // Even zero contrast is lit, so a shorter precharge makes the dimmest step and only "off" is dark.
        let contrast = (duty >> 8) as u8;
        let precharge = if contrast < 4 { 1 } else { 2 };
        self.driver.set_brightness(Brightness::custom(precharge, contrast)).expect(BUS_FAULT);
        self.driver.set_display_on(duty > 0).expect(BUS_FAULT);
    }

    fn set_awake(&mut self, awake: bool, _: &mut impl DelayNs) {
        if !awake {
            self.set_light(0);
        }
    }
}
