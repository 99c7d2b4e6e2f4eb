//! The one-bit panel, in every rotation, against a model of its memory.

use std::convert::Infallible;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_hal::digital::{self, OutputPin, StatefulOutputPin};
use embedded_hal::i2c::{ErrorType, I2c, Operation};
use nightdrive::ornament::Panel;
use nightdrive_firmware::Display;
use nightdrive_firmware::oled::{Buffers, Oled};

struct Model {
    pages: [[u8; 128]; 8],
    column: usize,
    page: usize,
    data_bytes: usize,
}

impl ErrorType for Model {
    type Error = Infallible;
}

impl I2c for Model {
    fn transaction(&mut self, address: u8, operations: &mut [Operation<'_>]) -> Result<(), Infallible> {
        match (address, operations) {
            (0x3c, [Operation::Write([0x00, 0x21, first, _])]) => self.column = usize::from(*first),
            (0x3c, [Operation::Write([0x00, 0x22, first, _])]) => self.page = usize::from(*first),
            (0x3c, [Operation::Write([0x40, bytes @ ..])]) => {
                self.pages[self.page][self.column..][..bytes.len()].copy_from_slice(bytes);
                (self.column, self.data_bytes) = (self.column + bytes.len(), self.data_bytes + bytes.len());
            }
            (0x3c, [Operation::Write([0x00, ..])]) => {}
            _ => panic!("the panel would not understand this"),
        }
        Ok(())
    }
}

struct Instant;

impl embedded_hal::delay::DelayNs for Instant {
    fn delay_ns(&mut self, _: u32) {}
}

/// There is no frame pin.
enum NoPin {}

impl digital::ErrorType for NoPin {
    type Error = Infallible;
}

impl OutputPin for NoPin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        match *self {}
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        match *self {}
    }
}

impl StatefulOutputPin for NoPin {
    fn is_set_high(&mut self) -> Result<bool, Infallible> {
        match *self {}
    }

    fn is_set_low(&mut self) -> Result<bool, Infallible> {
        match *self {}
    }
}

#[test]
fn every_pixel_lands_in_its_place_and_an_unchanged_frame_sends_nothing() {
    let is_white = |point: Point| (point.x * 7 + point.y * point.y) % 5 == 0;
    for (quarter_turns, mirrored) in (0..4).flat_map(|turns| [(turns, false), (turns, true)]) {
        let mut model = Model { pages: [[0xa5; 128]; 8], column: 0, page: 0, data_bytes: 0 };
        let mut buffers = Buffers::EMPTY;
        let (mut oled, mut panel) = (Oled::new(&mut model, 0x3c, None::<NoPin>, &mut buffers), Panel::default());
        (panel.quarter_turns, panel.mirrored) = (quarter_turns, mirrored);
        oled.start(&mut Instant);
        oled.correct(panel);
        let size = if quarter_turns % 2 == 0 { Size::new(128, 64) } else { Size::new(64, 128) };
        for _ in 0..2 {
            for top in (0..size.height as i32).step_by(2) {
                let window = Rectangle::new(Point::new(0, top), Size::new(size.width, 2));
                for (at, pixel) in window.points().zip(oled.room_for(window)) {
                    *pixel = 0xffff * u16::from(is_white(at));
                }
                oled.send(window);
            }
            oled.end_frame();
        }
        assert_eq!(model.data_bytes, 1024);
        for point in Rectangle::new(Point::zero(), size).points() {
            let place = panel.place(point, size);
            assert_eq!(model.pages[place.y as usize / 8][place.x as usize] >> (place.y % 8) & 1 == 1, is_white(point));
        }
    }
}
