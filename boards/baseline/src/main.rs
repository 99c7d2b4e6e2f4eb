//! The obvious way to draw the classic scene: `Circle`s into a framebuffer, sent whole by `mipidsi`.
//! It has Nightdrive's traffic, on a flat road with no studs or street lamps, and each light is four discs.
#![no_std]
#![no_main]

use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::pixelcolor::{
    Rgb565,
    raw::{BigEndian, RawU16},
};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle};
use embedded_hal::{digital::StatefulOutputPin, spi::MODE_3};
use embedded_hal_bus::spi::ExclusiveDevice;
use mipidsi::options::{ColorInversion, Orientation, Rotation};
use mipidsi::{Builder, interface::SpiInterface, models::ST7789};
use nightdrive::{Engine, Options, Sample, Scene, Static, board::Board};
use panic_halt as _;
use rp2040_hal::gpio::{FunctionSpi, PinState, Pins};
use rp2040_hal::{self as hal, Clock, fugit::RateExtU32};

#[used]
#[unsafe(link_section = ".boot2")]
static BOOT_LOADER: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

type Picture = Framebuffer<Rgb565, RawU16, BigEndian, 320, 240, { buffer_size::<Rgb565>(320, 240) }>;

fn draw_lamps(picture: &mut Picture, car: &Sample) {
    let depth_cm = (car.y.to_bits() >> 8) * 100 / 256;
    let project = |centimetres: i32| 300 * centimetres / depth_cm.max(100);
    for side in [-65, 65] {
        let centre = Point::new(160 + project((car.x * 100).to_num::<i32>() + side), 120 + project(50));
        for (radius_cm, level) in [(60, 2), (40, 6), (24, 14), (12, 31)] {
            let colour =
                if car.lane < Some(0) { Rgb565::new(level, level * 2, level) } else { Rgb565::new(level, 0, 0) };
            let disc = Circle::with_center(centre, 1 + 2 * project(radius_cm).min(40) as u32);
            let Ok(()) = disc.into_styled(PrimitiveStyle::with_fill(colour)).draw(picture);
        }
    }
}

#[hal::entry]
fn main() -> ! {
    static mut PICTURE: Picture = Picture::new();
    static mut ENGINE: Engine<Static<400, 0, 0, 0, 0>> = Engine::new();
    let mut all = hal::pac::Peripherals::take().unwrap();
    let (resets, watchdog) = (&mut all.RESETS, &mut hal::Watchdog::new(all.WATCHDOG));
    let clocks =
        hal::clocks::init_clocks_and_plls(12_000_000, all.XOSC, all.CLOCKS, all.PLL_SYS, all.PLL_USB, resets, watchdog)
            .unwrap();
    let mut timer = hal::Timer::new(all.TIMER, resets, &clocks);
    let pins = Pins::new(all.IO_BANK0, all.PADS_BANK0, hal::Sio::new(all.SIO).gpio_bank0, resets);
    let bus_pins = (pins.gpio19.into_function::<FunctionSpi>(), pins.gpio18.into_function::<FunctionSpi>());
    let bus = hal::Spi::<_, _, _, 8>::new(all.SPI0, bus_pins).init(
        resets,
        clocks.peripheral_clock.freq(),
        62_500.kHz(),
        MODE_3,
    );
    let device = ExclusiveDevice::new_no_delay(bus, pins.gpio17.into_push_pull_output()).unwrap();
    let mut buffer = [0; 512];
    let mut panel = Builder::new(ST7789, SpiInterface::new(device, pins.gpio16.into_push_pull_output(), &mut buffer))
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .invert_colors(ColorInversion::Inverted)
        .init(&mut timer)
        .unwrap();
    let mut frame_pin = pins.gpio2.into_push_pull_output();
    pins.gpio20.into_push_pull_output_in_state(PinState::High);

    let mut options = Options::new();
    options.scene = Scene::Classic;
    ENGINE.start(Board::PICO_DISPLAY_2.screen, options);
    loop {
        ENGINE.advance_to(timer.get_counter().ticks());
        PICTURE.data_mut().fill(0);
        ENGINE.vehicles(|car| draw_lamps(PICTURE, &car));
        let pixels = PICTURE.data().as_chunks().0.iter().map(|&pair| RawU16::new(u16::from_be_bytes(pair)).into());
        panel.set_pixels(0, 0, 319, 239, pixels).unwrap();
        let Ok(()) = frame_pin.toggle();
    }
}
