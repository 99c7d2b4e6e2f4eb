//! Nightdrive's drivers for the RP2040 and RP2350, whose peripherals are nearly the same.
//! A board is an [`LcdBoard`] or an [`OledBoard`]: plain data, with pins by their GP numbers.
#![no_std]

mod chip;
mod flash;
mod pins;
mod pwm;
mod speaker;
mod spi;

use embedded_hal::digital::PinState::{High, Low};
pub use nightdrive::board::Board;
pub use nightdrive_firmware::lcd::Glass;
use nightdrive_firmware::lcd::{self, Lcd, Queue};
use nightdrive_firmware::oled::{Buffers, I2C_HERTZ, Oled};
use nightdrive_firmware::{Display, Hardware};
#[cfg(feature = "rp2350")]
use rp235x_hal as hal;
#[cfg(feature = "rp2040")]
use rp2040_hal as hal;

pub use self::hal::entry;
use self::hal::fugit::RateExtU32;
use self::hal::gpio::{FunctionI2C, FunctionSpi, PullNone, PullUp};
use self::hal::i2c::{ValidatedPinScl, ValidatedPinSda};
use self::hal::pac;
use self::pins::{Input, Pins};
use self::pwm::{Backlight, Slices};
use self::speaker::Speaker;

/// The RP2040's stock clock. The RP2350 runs at it too, since its own 150 MHz would overdrive the panels' SPI.
const SYSTEM_HERTZ: u32 = 125_000_000;

#[cfg(feature = "rp2040")]
#[used]
#[unsafe(link_section = ".boot2")]
static BOOT_LOADER: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

#[cfg(feature = "rp2350")]
#[used]
#[unsafe(link_section = ".start_block")]
static IMAGE_DEFINITION: hal::block::ImageDef = hal::block::ImageDef::secure_exe();

/// What any board has, whatever its panel.
pub struct Common {
    pub board: Board,
    /// A, B, X and Y, or as many of them as there are.
    pub buttons: &'static [u8],
    pub speaker: u8,
    /// Toggles once a frame.
    pub frame: u8,
}

/// A board with a colour panel on SPI.
pub struct LcdBoard {
    pub common: Common,
    pub glass: Glass,
    pub clock: u8,
    pub data_out: u8,
    pub select: u8,
    pub data_or_command: u8,
    pub reset: Option<u8>,
    pub backlight: u8,
}

/// A board with an SSD1306 on I2C0.
pub struct OledBoard {
    pub common: Common,
    pub address: u8,
    pub sda: u8,
    pub scl: u8,
}

/// The chip with its clocks running, and what is left for a panel to use.
struct Started {
    chip: chip::Chip,
    pins: Pins,
    slices: Slices,
    resets: pac::RESETS,
    spi: (pac::SPI0, pac::SPI1),
    i2c: pac::I2C0,
}

fn start() -> Started {
    let Some(mut all) = pac::Peripherals::take() else { panic!("the board is already running") };
    #[cfg(feature = "rp2040")]
    let timer = all.TIMER;
    #[cfg(feature = "rp2350")]
    let timer = all.TIMER0;
    let (xosc, rosc, clocks, pll_sys, pll_usb) = (all.XOSC, all.ROSC, all.CLOCKS, all.PLL_SYS, all.PLL_USB);
    let parts = chip::Parts { xosc, rosc, clocks, pll_sys, pll_usb, watchdog: all.WATCHDOG, timer };
    let chip = chip::Chip::new(parts, &mut all.RESETS);
    let bank = hal::Sio::new(all.SIO).gpio_bank0;
    let pins = Pins::new(hal::gpio::Pins::new(all.IO_BANK0, all.PADS_BANK0, bank, &mut all.RESETS));
    Started { chip, pins, slices: Slices::new(all.PWM), resets: all.RESETS, spi: (all.SPI0, all.SPI1), i2c: all.I2C0 }
}

impl Common {
    fn run(&self, chip: chip::Chip, mut pins: Pins, mut slices: Slices, display: &mut impl Display) -> ! {
        let mut buttons: heapless::Vec<Input, 4> = self.buttons.iter().map(|&number| pins.take(number)).collect();
        let speaker = Speaker::new(&mut slices, &mut pins, self.speaker);
        let hardware =
            Hardware { board: &self.board, chip, display, buttons: &mut buttons, sectors: flash::Flash, speaker };
        // SAFETY: there is only ever one `Chip`.
        unsafe { nightdrive_firmware::run(hardware) }
    }
}

impl LcdBoard {
    /// For a `const`: fails the build if the chip cannot make the panel's clock, or a button is missing.
    pub const fn checked(self) -> Self {
        spi::divider(&self.glass);
        assert!(self.common.buttons.len() == self.common.board.buttons as usize);
        self
    }

    pub fn run(&'static self) -> ! {
        static mut QUEUE: Queue = Queue::new();
        let Started { chip, mut pins, mut slices, spi, .. } = start();
        let queue = &raw mut QUEUE;
        // SAFETY: only this function can name it, and `start` returns only once.
        let (writer, reader) = unsafe { &mut *queue }.split();

        let backlight = Backlight::new(&mut slices, &mut pins, self.backlight);
        let control = lcd::Pins {
            select: pins.output(self.select, High).into(),
            data: pins.output(self.data_or_command, High).into(),
            frame: Some(pins.output(self.common.frame, Low).into()),
        };
        let bus = spi::Bus::new(spi, self.clock, &self.glass);
        for number in [self.clock, self.data_out] {
            let mut pin = pins.take::<FunctionSpi, PullNone>(number);
            pin.set_slew_rate(hal::gpio::OutputSlewRate::Fast);
        }
        let reset = self.reset.map(|number| pins.output(number, High));
        let display = &mut Lcd::new(&self.glass, spi::Port::new(bus, control, reader), writer, reset, backlight);
        self.common.run(chip, pins, slices, display)
    }
}

impl OledBoard {
    pub fn run(&'static self) -> ! {
        static mut BUFFERS: Buffers = Buffers::EMPTY;
        let Started { chip, mut pins, slices, mut resets, i2c, .. } = start();
        let buffers = &raw mut BUFFERS;
        // SAFETY: only this function can name them, and `start` returns only once.
        let buffers = unsafe { &mut *buffers };

        let sda = ValidatedPinSda::validate(pins.take::<FunctionI2C, PullUp>(self.sda), &i2c);
        let scl = ValidatedPinScl::validate(pins.take::<FunctionI2C, PullUp>(self.scl), &i2c);
        let (Ok(sda), Ok(scl)) = (sda, scl) else { panic!("those pins are not I2C0's") };
        let bus = hal::I2C::new_controller(i2c, sda, scl, I2C_HERTZ.Hz(), &mut resets, SYSTEM_HERTZ.Hz());
        let display = &mut Oled::new(bus, self.address, Some(pins.output(self.common.frame, Low)), buffers);
        self.common.run(chip, pins, slices, display)
    }
}

/// The wiring of Pimoroni's Display Packs, which is the same for every size and for both chips.
pub const fn display_pack(board: Board, glass: Glass) -> LcdBoard {
    let common = Common { board, buttons: &[12, 13, 14, 15], speaker: 0, frame: 2 };
    LcdBoard { common, glass, clock: 18, data_out: 19, select: 17, data_or_command: 16, reset: None, backlight: 20 }
        .checked()
}
