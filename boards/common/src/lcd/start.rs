//! Each controller's start-up: `mipidsi`'s, and then what that leaves out or gets wrong.

use core::{cell::RefCell, convert::Infallible};

use embedded_hal::delay::DelayNs;
use mipidsi::interface::{Interface, InterfaceKind};
use mipidsi::models::{GC9A01, ILI9341Rgb565, ILI9488Rgb666, Model, ST7735s, ST7789, ST7796};
use mipidsi::options::ModelOptions;
use nightdrive_setup::Controller;

const SLEEP_OUT: u8 = 0x11;

type Commands = &'static [(u8, &'static [u8])];

const ST7789_REST: Commands = &[
    (0xb0, &[0x00, 0xc0]), // by default green's lowest bit is copied into red and blue, which greys dark greens
    (0xb2, &[0x0c, 0x0c, 0x00, 0x33, 0x33]), // porches
    (0xc0, &[0x2c]),       // no built-in flips
    (0xc2, &[0x01]),       // take the gamma voltages from commands
    (0xc4, &[0x20]),
    (0xc6, &[0x0f]),       // refresh at 60 Hz
    (0xd0, &[0xa4, 0xa1]), // supply voltages
    (0xd6, &[0xa1]),       // park the gates in sleep
];

/// The values are those of WeAct's example for its module.
const ILI9341_REST: Commands = &[
    (0xc0, &[0x21]),       // gamma voltage
    (0xc1, &[0x12]),       // step-up factor
    (0xc5, &[0x32, 0x3c]), // VCOM high and low
    (0xc7, &[0xc1]),       // VCOM offset
    (0xf2, &[0x00]),       // one gamma curve for all three colours
    (0x26, &[0x01]),
    (0xe0, &[0x0f, 0x20, 0x1e, 0x09, 0x12, 0x0b, 0x50, 0xba, 0x44, 0x09, 0x14, 0x05, 0x23, 0x21, 0x00]),
    (0xe1, &[0x00, 0x19, 0x19, 0x00, 0x12, 0x07, 0x2d, 0x28, 0x3f, 0x02, 0x0a, 0x08, 0x25, 0x2d, 0x0f]),
];

/// The values are those of TFT_eSPI. `mipidsi` starts it as an ST7789, and sends none of these.
const ST7796_REST: Commands = &[
    (0xf0, &[0xc3]), // unlock the rest, in two steps
    (0xf0, &[0x96]),
    (0xb4, &[0x01]),                                           // invert by the dot
    (0xe8, &[0x40, 0x8a, 0x00, 0x00, 0x29, 0x19, 0xa5, 0x33]), // source and gate timing
    (0xc1, &[0x06]),                                           // gamma voltage
    (0xc2, &[0xa7]),                                           // driving currents
    (0xc5, &[0x18]),                                           // VCOM
    (0xe0, &[0xf0, 0x09, 0x0b, 0x06, 0x04, 0x15, 0x2f, 0x54, 0x42, 0x3c, 0x17, 0x14, 0x18, 0x1b]),
    (0xe1, &[0xe0, 0x09, 0x0b, 0x06, 0x04, 0x03, 0x2b, 0x43, 0x42, 0x3b, 0x16, 0x14, 0x17, 0x1b]),
    (0xf0, &[0x3c]), // and lock them again
    (0xf0, &[0x69]),
];

/// The values are those of TFT_eSPI.
const ILI9488_REST: Commands = &[
    (0xc0, &[0x17, 0x15]),       // gamma voltages
    (0xc1, &[0x41]),             // step-up factor
    (0xc5, &[0x00, 0x12, 0x80]), // VCOM
    (0xf7, &[0xa9, 0x51, 0x2c, 0x82]),
    (0xe0, &[0x00, 0x03, 0x09, 0x08, 0x16, 0x0a, 0x3f, 0x78, 0x4c, 0x09, 0x0a, 0x08, 0x16, 0x1a, 0x0f]),
    (0xe1, &[0x00, 0x16, 0x19, 0x03, 0x0f, 0x05, 0x32, 0x45, 0x46, 0x04, 0x0e, 0x0d, 0x35, 0x37, 0x0f]),
];

/// An undocumented command that `mipidsi` sends, and that Adafruit's driver dropped for causing noise.
const GC9A01_NOISY: u8 = 0x70;

/// Where `mipidsi` differs from the panel makers' code, which has these.
const GC9A01_INSTEAD: Commands = &[(0xdf, &[0x21, 0x0c, 0x02]), (0xed, &[0x1b, 0x0b])];

/// Takes a `controller` that has just been reset as far as showing its memory.
pub fn start(controller: Controller, options: &ModelOptions, delay: &mut dyn DelayNs, send: &mut dyn FnMut(u8, &[u8])) {
    let delay = &RefCell::new(delay);
    let (instead, rest): (Commands, Commands) = match controller {
        Controller::St7789 => (&[], ST7789_REST),
        Controller::Gc9a01 => (GC9A01_INSTEAD, &[]),
        Controller::Ili9341 => (&[], ILI9341_REST),
        Controller::St7796 => (&[], ST7796_REST),
        Controller::Ili9488 => (&[], ILI9488_REST),
        _ => (&[], &[]),
    };
    let link = &mut Link(&mut |command, parameters| {
        if controller == Controller::Gc9a01 && command == GC9A01_NOISY {
            return;
        }
        let corrected = instead.iter().find(|(wrong, _)| *wrong == command);
        send(command, corrected.map_or(parameters, |(_, right)| right));
        if command == SLEEP_OUT {
            // Every one of them needs this, but `mipidsi` does not give it to the ILI9488.
            delay.borrow_mut().delay_ms(5);
        }
    });
    let delay = &mut Shared(delay);
    let started = match controller {
        Controller::St7789 => ST7789.init(link, delay, options),
        Controller::Gc9a01 => GC9A01.init(link, delay, options),
        Controller::Ili9341 => ILI9341Rgb565.init(link, delay, options),
        Controller::St7735 => ST7735s.init(link, delay, options),
        Controller::St7796 => ST7796.init(link, delay, options),
        Controller::Ili9488 => ILI9488Rgb666.init(link, delay, options),
        Controller::Ssd1306 | Controller::Sh1106 => unreachable!("OLEDs have a driver of their own"),
    };
    assert!(started.is_ok(), "every one of these controllers takes a serial interface");
    rest.iter().for_each(|&(command, parameters)| link.0(command, parameters));
}

struct Shared<'a, 'd>(&'a RefCell<&'d mut dyn DelayNs>);

impl DelayNs for Shared<'_, '_> {
    fn delay_ns(&mut self, nanos: u32) {
        self.0.borrow_mut().delay_ns(nanos);
    }
}

/// Lets `mipidsi` send commands through a function.
pub struct Link<'a>(pub &'a mut dyn FnMut(u8, &[u8]));

impl Interface for Link<'_> {
    type Word = u8;
    type Error = Infallible;
    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, parameters: &[u8]) -> Result<(), Infallible> {
        self.0(command, parameters);
        Ok(())
    }

    fn send_pixels<const N: usize>(&mut self, _: impl IntoIterator<Item = [u8; N]>) -> Result<(), Infallible> {
        unreachable!("pixels go through the queue")
    }

    fn send_repeated_pixel<const N: usize>(&mut self, _: [u8; N], _: u32) -> Result<(), Infallible> {
        unreachable!("pixels go through the queue")
    }
}
