//! Nightdrive's drivers for the ESP32-C3 and ESP32-C6. A board is plain data, with pins by their GPIO numbers.
#![no_std]

mod bus;
mod chip;

use esp_hal::clock::CpuClock;
use esp_hal::gpio::{AnyPin, DriveMode, Input, InputConfig, Level, Output, OutputConfig, Pull};
use esp_hal::ledc::channel::{self, ChannelIFace};
use esp_hal::ledc::timer::{self, TimerIFace};
use esp_hal::ledc::{LSGlobalClkSource, Ledc, LowSpeed};
use esp_hal::spi::{Mode, master};
use esp_hal::time::Rate;
pub use nightdrive::board::Board;
pub use nightdrive_firmware::lcd::Glass;
use nightdrive_firmware::lcd::{Lcd, Pins, Queue, Wire};
use nightdrive_firmware::{Hardware, Mute};

/// What the SPI clock is divided from.
const SOURCE_HERTZ: u32 = 80_000_000;

/// A board with a colour panel on SPI2, and one button.
pub struct LcdBoard {
    pub board: Board,
    pub glass: Glass,
    pub clock: u8,
    pub data_out: u8,
    pub select: u8,
    pub data_or_command: u8,
    pub reset: Option<u8>,
    pub backlight: u8,
    pub button: u8,
    /// The chip select of anything else on the bus, which is held high.
    pub bystander: Option<u8>,
}

impl LcdBoard {
    /// For a `const`: fails the build if the chip cannot make the panel's clock.
    pub const fn checked(self) -> Self {
        self.glass.spi_divider(SOURCE_HERTZ);
        self
    }

    pub fn run(&'static self) -> ! {
        static mut QUEUE: Queue = Queue::new();
        let all = esp_hal::init(esp_hal::Config::default().with_cpu_clock(CpuClock::max()));
        let queue = &raw mut QUEUE;
        // SAFETY: only this function can name it, and `init` returns only once.
        let (writer, reader) = unsafe { &mut *queue }.split();
        let mut taken = 0u32;
        let mut pin = |number: u8| {
            assert!(taken & 1 << number == 0, "a pin is wired twice");
            taken |= 1 << number;
            // SAFETY: none of the pins in `all` is used, and this one has not been handed out.
            unsafe { AnyPin::steal(number) }
        };

        let mut ledc = Ledc::new(all.LEDC);
        ledc.set_global_slow_clock(LSGlobalClkSource::APBClk);
        let mut counter = ledc.timer::<LowSpeed>(timer::Number::Timer0);
        let (duty, clock_source) = (timer::config::Duty::Duty10Bit, timer::LSClockSource::APBClk);
        counter.configure(timer::config::Config { duty, clock_source, frequency: Rate::from_khz(25) }).unwrap();
        let mut backlight = ledc.channel(channel::Number::Channel0, pin(self.backlight));
        backlight
            .configure(channel::config::Config { timer: &counter, duty_pct: 0, drive_mode: DriveMode::PushPull })
            .unwrap();

        // Every controller takes mode 0, and this chip leaves no gaps in it.
        let config = master::Config::default().with_frequency(Rate::from_hz(self.glass.spi_hertz)).with_mode(Mode::_0);
        let spi = master::Spi::new(all.SPI2, config).unwrap().with_sck(pin(self.clock)).with_mosi(pin(self.data_out));
        let button = Input::new(pin(self.button), InputConfig::default().with_pull(Pull::Up));
        let mut high = |number: u8| Output::new(pin(number), Level::High, OutputConfig::default());
        let _bystander = self.bystander.map(&mut high);
        let pins = Pins { select: high(self.select), data: high(self.data_or_command), frame: None };
        let wire = Wire::new(bus::Bus::new(spi.with_dma(all.DMA_CH0)), pins, reader);
        let hardware = Hardware {
            board: &self.board,
            chip: chip::Chip::new(all.TIMG0),
            display: &mut Lcd::new(&self.glass, wire, writer, self.reset.map(high), backlight),
            buttons: &mut [button],
            sectors: chip::Flash::new(all.FLASH),
            speaker: Mute,
        };
        // SAFETY: `init` returns only once.
        unsafe { nightdrive_firmware::run(hardware) }
    }
}
