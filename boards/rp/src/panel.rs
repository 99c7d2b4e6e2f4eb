//! Puts together the driver for a board's panel.

use embedded_hal::digital::PinState::{High, Low};
use nightdrive_firmware::Display;
use nightdrive_firmware::lcd::{self, Lcd, Queue, Tiles};
use nightdrive_firmware::oled::{self, I2cLink, Link, Oled, Pages, SpiLink};
use nightdrive_setup::Hardware;
use static_cell::{ConstStaticCell, StaticCell};

use crate::hal::fugit::RateExtU32;
use crate::hal::gpio::{DynPinId, FunctionI2C, FunctionSpi, OutputSlewRate, Pin, PullNone, PullUp};
use crate::hal::i2c::{I2cDevice, ValidatedPinScl, ValidatedPinSda};
use crate::hal::{self, pac};
use crate::pins::{Output, Pins};
use crate::pwm::{Backlight, Slices};
use crate::{spi, tearing};

/// What the cores may get ahead of the wire by: 2.1 ms of it on the RP2040, which has better uses for more RAM.
const QUEUE_WORDS: usize = if cfg!(feature = "rp2040") { 8 * 1024 - 256 } else { 32 * 1024 };

type AnyDisplay = &'static mut (dyn Display + Send);
type I2cPin = Pin<DynPinId, FunctionI2C, PullUp>;
type I2cBus<T> = I2cLink<hal::I2C<T, (ValidatedPinSda<I2cPin, T>, ValidatedPinScl<I2cPin, T>)>>;

pub fn lcd(
    board: &'static Hardware,
    pins: &mut Pins,
    slices: &mut Slices,
    blocks: (pac::SPI0, pac::SPI1),
) -> AnyDisplay {
    static QUEUE: ConstStaticCell<Queue<QUEUE_WORDS>> = ConstStaticCell::new(Queue::new());
    static TILES: ConstStaticCell<Tiles> = ConstStaticCell::new(Tiles::EMPTY);
    static LCD: StaticCell<Lcd<spi::Port, Output, Option<Backlight>>> = StaticCell::new();

    let wiring = &board.pins;
    let backlight = wiring.backlight.map(|number| Backlight::new(slices, pins, number));
    let control = lcd::Pins {
        cs: wiring.cs.map(|number| pins.output(number, High)),
        dc: pins.output(wiring.dc.expect("patching checks the pins"), High),
        frame: wiring.frame.map(|number| pins.output(number, Low)),
    };
    let bus = spi(blocks, board, pins);
    let tearing = wiring.tearing.map(|number| tearing::watch(pins.take(number)));
    let reset = wiring.reset.map(|number| pins.output(number, High));
    let (writer, reader) = QUEUE.take().split();
    let port = spi::share(lcd::Wire::new(bus, control, reader));
    LCD.init(Lcd::new(&board.panel, port, writer, TILES.take(), reset, backlight).with_tearing(tearing))
}

pub fn oled(
    board: &'static Hardware,
    pins: &mut Pins,
    spi_blocks: (pac::SPI0, pac::SPI1),
    i2c_blocks: (pac::I2C0, pac::I2C1),
    resets: &mut pac::RESETS,
) -> AnyDisplay {
    static SPI_BUS: StaticCell<SpiLink<spi::Bus, Output>> = StaticCell::new();
    static FIRST_BUS: StaticCell<I2cBus<pac::I2C0>> = StaticCell::new();
    static SECOND_BUS: StaticCell<I2cBus<pac::I2C1>> = StaticCell::new();
    static PAGES: ConstStaticCell<Pages> = ConstStaticCell::new(Pages::EMPTY);
    static OLED: StaticCell<Oled<dyn Link + Send, Output>> = StaticCell::new();

    let link: &mut (dyn Link + Send) = match (board.pins.dc, board.pins.clock / 2 % 2) {
        (Some(dc), _) => SPI_BUS.init(SpiLink {
            cs: board.pins.cs.map(|number| pins.output(number, High)),
            dc: pins.output(dc, High),
            bus: spi(spi_blocks, board, pins),
        }),
        (None, 0) => FIRST_BUS.init(i2c(i2c_blocks.0, board, pins, resets)),
        (None, _) => SECOND_BUS.init(i2c(i2c_blocks.1, board, pins, resets)),
    };
    let control = oled::Pins {
        reset: board.pins.reset.map(|number| pins.output(number, High)),
        frame: board.pins.frame.map(|number| pins.output(number, Low)),
    };
    OLED.init(Oled::new(&board.panel, link, control, PAGES.take()))
}

fn spi(blocks: (pac::SPI0, pac::SPI1), board: &Hardware, pins: &mut Pins) -> spi::Bus {
    let bus = spi::Bus::new(blocks, board.pins.clock, &board.panel);
    for number in [board.pins.clock, board.pins.data] {
        pins.take::<FunctionSpi, PullNone>(number).set_slew_rate(OutputSlewRate::Fast);
    }
    bus
}

fn i2c<T: I2cDevice>(block: T, board: &Hardware, pins: &mut Pins, resets: &mut pac::RESETS) -> I2cBus<T> {
    let sda = ValidatedPinSda::validate(pins.take(board.pins.data), &block);
    let scl = ValidatedPinScl::validate(pins.take(board.pins.clock), &block);
    let (Ok(sda), Ok(scl)) = (sda, scl) else { panic!("patching checks the pins") };
    let bus =
        hal::I2C::new_controller(block, sda, scl, board.panel.bus_hertz.Hz(), resets, u32::from(board.cpu_mhz).MHz());
    I2cLink { bus, address: board.panel.i2c_address }
}
