//! Every colour panel, in every rotation, against a model of its controller on a bus that is as strict as the wire.

use std::{cell::RefCell, convert::Infallible, rc::Rc};

use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorType, OutputPin, StatefulOutputPin};
use embedded_hal::pwm::{self, SetDutyCycle};
use nightdrive::{board::Board, ornament::Panel};
use nightdrive_firmware::Display;
use nightdrive_firmware::lcd::{Bus, Controller, Glass, Lcd, Pins, Queue, Wire};

/// With the address mode that each vendor uses for the picture's usual way up, the SPI clock that
/// its chip really gives, and what that is divided from.
static PANELS: [(Board, Glass, u8, u32, u32); 8] = [
    (Board::PICO_DISPLAY_2, Glass::DISPLAY_PACK_2, 0x60, 62_500_000, 125_000_000),
    (Board::PICO2_DISPLAY_2, Glass::DISPLAY_PACK_2, 0x60, 62_500_000, 125_000_000),
    (Board::PICO_DISPLAY, Glass::DISPLAY_PACK, 0x60, 62_500_000, 125_000_000),
    (Board::PICO_LCD_1_3, Glass::PICO_LCD_1_3, 0x60, 62_500_000, 125_000_000),
    (Board::RP2040_LCD_1_28, Glass::RP2040_LCD_1_28, 0x08, 62_500_000, 125_000_000),
    (Board::ESP32C6_LCD_1_47, Glass::ESP32C6_LCD_1_47, 0x60, 40_000_000, 80_000_000),
    (Board::ESP32C3_ROUND, Glass::ESP32C3_ROUND, 0x08, 80_000_000, 80_000_000),
    (Board::BLACKPILL_ILI9341, Glass::ILI9341, 0x28, 25_000_000, 100_000_000),
];

const MILLI: u64 = 1_000_000;

#[derive(Default)]
struct Model {
    /// Columns and rows.
    size: (usize, usize),
    memory: Vec<u16>,
    nanos: u64,
    reset_nanos: u64,
    sleep_changed_nanos: Option<u64>,
    /// Chip select, data or command, and reset.
    levels: [bool; 3],
    /// Bytes that have been handed to the bus but have not left the pin.
    in_flight: Vec<u8>,
    command: u8,
    parameters: Vec<u8>,
    window: [[usize; 2]; 2],
    written: usize,
    address_mode: u8,
    inverted: bool,
    awake: bool,
    on: bool,
    ram_control: Vec<u8>,
    duty: u16,
}

impl Model {
    fn drain(&mut self) {
        for byte in std::mem::take(&mut self.in_flight) {
            assert!(!self.levels[0] && self.levels[2], "sent while deselected or in reset");
            if self.levels[1] { self.data(byte) } else { self.begin(byte) }
        }
    }

    fn begin(&mut self, command: u8) {
        let since = |nanos: u64| self.nanos - nanos;
        assert!(
            since(self.reset_nanos) >= if command == 0x11 { 120 * MILLI } else { 5 * MILLI },
            "{command:x} too soon"
        );
        if let Some(changed) = self.sleep_changed_nanos {
            assert!(since(changed) >= if matches!(command, 0x10 | 0x11) { 120 * MILLI } else { 5 * MILLI });
        }
        (self.command, self.written) = (command, 0);
        self.parameters.clear();
        match command {
            0x01 => self.reset_nanos = self.nanos,
            0x10 | 0x11 => (self.awake, self.sleep_changed_nanos) = (command == 0x11, Some(self.nanos)),
            0x20 | 0x21 => self.inverted = command == 0x21,
            0x28 | 0x29 => self.on = command == 0x29,
            _ => {}
        }
    }

    fn data(&mut self, byte: u8) {
        self.parameters.push(byte);
        let word = |high: u8, low: u8| usize::from(u16::from_be_bytes([high, low]));
        match (self.command, &self.parameters[..]) {
            (0x2a | 0x2b, &[a, b, c, d]) => self.window[usize::from(self.command - 0x2a)] = [word(a, b), word(c, d)],
            (0x36, &[mode]) => self.address_mode = mode,
            (0xb0, values) => self.ram_control = values.to_vec(),
            (0x2c, &[high, low]) => {
                let [[left, right], [top, bottom]] = self.window;
                let (x, y) = (left + self.written % (right - left + 1), top + self.written / (right - left + 1));
                assert!(y <= bottom, "more pixels than the window holds");
                let cell = self.cell(self.address_mode, x, y);
                (self.memory[cell], self.written) = (word(high, low) as u16, self.written + 1);
                self.parameters.clear();
            }
            _ => {}
        }
    }

    /// Where in memory an address lands: exchanged, and then each physical axis reversed.
    fn cell(&self, mode: u8, x: usize, y: usize) -> usize {
        let (column, row) = if mode & 0x20 == 0 { (x, y) } else { (y, x) };
        assert!(column < self.size.0 && row < self.size.1, "{x}, {y} is outside the memory");
        let column = if mode & 0x40 == 0 { column } else { self.size.0 - 1 - column };
        column + self.size.0 * if mode & 0x80 == 0 { row } else { self.size.1 - 1 - row }
    }
}

/// Stands in for the bus, the backlight and the delay, or with a number for one of the pins.
struct Mock(Rc<RefCell<Model>>, usize);

impl ErrorType for Mock {
    type Error = Infallible;
}

impl Mock {
    fn drive(&mut self, level: bool) -> Result<(), Infallible> {
        let model = &mut *self.0.borrow_mut();
        assert!(model.in_flight.is_empty() || model.levels[self.1] == level, "a pin moved before the bus was idle");
        if self.1 == 2 {
            assert!(!level || model.nanos - model.reset_nanos >= 10_000, "the reset pulse is too short");
            model.reset_nanos = model.nanos;
        }
        model.levels[self.1] = level;
        Ok(())
    }
}

impl OutputPin for Mock {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.drive(false)
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.drive(true)
    }
}

impl StatefulOutputPin for Mock {
    fn is_set_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.borrow().levels[self.1])
    }

    fn is_set_low(&mut self) -> Result<bool, Infallible> {
        self.is_set_high().map(|high| !high)
    }
}

impl Bus for Mock {
    fn write_bytes(&mut self, bytes: &[u8]) {
        self.0.borrow_mut().in_flight.extend(bytes);
        self.flush();
    }

    fn write_words(&mut self, words: &[u16]) {
        self.write_bytes(&words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>());
    }

    unsafe fn start(&mut self, pixels: &[u16]) {
        self.0.borrow_mut().in_flight.extend(pixels.iter().flat_map(|pixel| pixel.to_be_bytes()));
    }

    /// The DMA is done at once, but nothing leaves the pin until it is waited for.
    fn is_reading(&mut self) -> bool {
        false
    }

    fn flush(&mut self) {
        self.0.borrow_mut().drain();
    }
}

impl DelayNs for Mock {
    fn delay_ns(&mut self, nanos: u32) {
        self.0.borrow_mut().nanos += u64::from(nanos);
    }
}

impl pwm::ErrorType for Mock {
    type Error = Infallible;
}

impl SetDutyCycle for Mock {
    fn max_duty_cycle(&self) -> u16 {
        100
    }

    fn set_duty_cycle(&mut self, duty: u16) -> Result<(), Infallible> {
        self.0.borrow_mut().duty = duty;
        Ok(())
    }
}

fn started(glass: &'static Glass, has_reset: bool) -> (impl Display, Mock) {
    let size = (glass.controller.memory().0.into(), glass.controller.memory().1.into());
    let model =
        Rc::new(RefCell::new(Model { size, memory: vec![0; size.0 * size.1], levels: [true; 3], ..Model::default() }));
    let mock = |pin| Mock(model.clone(), pin);
    let (writer, reader) = Box::leak(Box::new(Queue::new())).split();
    let wire = Wire::new(mock(0), Pins { select: mock(0), data: mock(1), frame: None }, reader);
    let mut lcd = Lcd::new(glass, wire, writer, has_reset.then(|| mock(2)), mock(0));
    lcd.start(&mut mock(0));
    (lcd, mock(0))
}

fn colour(point: Point) -> u16 {
    (point.x * 199 + point.y + 1) as u16
}

#[test]
fn every_pixel_lands_in_its_place_in_every_rotation() {
    for (board, glass, usual_mode, ..) in &PANELS {
        for (quarter_turns, mirrored) in (0..4).flat_map(|turns| [(turns, false), (turns, true)]) {
            let (mut lcd, mock) = started(glass, mirrored);
            let mut panel = Panel::default();
            (panel.quarter_turns, panel.mirrored) = (quarter_turns, mirrored);
            lcd.correct(panel);
            let Size { width, height } = board.screen.size();
            let picture = Rectangle::new(
                Point::zero(),
                if quarter_turns % 2 == 0 { Size::new(width, height) } else { Size::new(height, width) },
            );
            // The left of the picture goes in windows that follow on, and the rest in ones that do not.
            let halves = [(0, 37, 8), (37, 100, 8), (100, 400, 8)];
            let bands = |&(left, right, rows): &(i32, i32, u32)| {
                picture
                    .rows()
                    .step_by(8)
                    .map(move |top| Rectangle::new(Point::new(left, top), Size::new((right - left) as u32, rows)))
            };
            for window in bands(&halves[0]).chain(bands(&halves[1]).zip(bands(&halves[2])).flat_map(<[_; 2]>::from)) {
                let window = window.intersection(&picture);
                window.points().zip(lcd.room_for(window)).for_each(|(point, pixel)| *pixel = colour(point));
                lcd.send(window);
            }
            lcd.end_frame();
            lcd.finish();

            // The glass, as someone sees it who has the board its usual way up.
            let model = mock.0.borrow();
            let on_glass = |cell: &usize| {
                let (column, row) = ((cell % model.size.0) as u16, (cell / model.size.0) as u16);
                column.wrapping_sub(glass.offset.0) < glass.size.0 && row.wrapping_sub(glass.offset.1) < glass.size.1
            };
            let (across, down) = if usual_mode & 0x20 == 0 { model.size } else { (model.size.1, model.size.0) };
            let cells = (0..across * down).map(|index| model.cell(*usual_mode, index % across, index / across));
            let seen: Vec<_> = cells.filter(on_glass).map(|cell| model.memory[cell]).collect();
            for point in picture.points() {
                let place = panel.place(point, picture.size);
                assert_eq!(
                    seen[(place.y * width as i32 + place.x) as usize],
                    colour(point),
                    "{} {panel:?}",
                    board.name
                );
            }
        }
    }
}

#[test]
fn panels_start_dark_with_their_vendors_settings_and_can_be_corrected() {
    for (board, glass, usual_mode, ..) in &PANELS {
        let (mut lcd, mock) = started(glass, false);
        let mut panel = Panel::default();
        lcd.correct(panel);
        let state = || {
            let model = mock.0.borrow();
            (model.address_mode, model.inverted, model.duty, model.awake && model.on)
        };
        assert_eq!(state(), (*usual_mode, glass.inverted, 0, true), "{}", board.name);
        assert_eq!(mock.0.borrow().ram_control == [0x00, 0xc0], matches!(glass.controller, Controller::St7789(_)));
        (panel.inverted, panel.swapped_colours) = (true, true);
        lcd.correct(panel);
        lcd.set_light(u16::MAX);
        let brightest = if *board == Board::ESP32C6_LCD_1_47 { 50 } else { 100 };
        assert_eq!(state(), (usual_mode ^ 0x08, !glass.inverted, brightest, true));
    }
}

#[test]
fn sleeping_and_waking_keep_to_the_controllers_delays() {
    for (_, glass, ..) in &PANELS {
        let (mut lcd, mut mock) = started(glass, true);
        for awake in [false, true, false, true] {
            lcd.set_awake(awake, &mut mock);
            assert_eq!((mock.0.borrow().awake, mock.0.borrow().on), (awake, awake));
        }
    }
}

#[test]
fn each_chip_divides_down_to_exactly_the_clock_that_is_documented() {
    for (_, glass, _, achieved_hertz, source_hertz) in &PANELS {
        assert_eq!(source_hertz / glass.spi_divider(*source_hertz), *achieved_hertz);
    }
}

#[test]
#[should_panic(expected = "a pin moved before the bus was idle")]
fn the_mock_rejects_an_early_chip_select() {
    let (mut lcd, mut select) = started(&PANELS[0].1, false);
    lcd.correct(Panel::default());
    lcd.send(Rectangle::new(Point::zero(), Size::new(4, 4)));
    let Ok(()) = select.set_high();
}
