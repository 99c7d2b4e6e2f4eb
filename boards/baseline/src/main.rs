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
use nightdrive::{Engine, Options, Sample, Scene, Screen, Static};
use panic_halt as _;
use rp2040_hal::clocks::ClocksManager;
use rp2040_hal::gpio::{FunctionSpi, PinState, Pins};
use rp2040_hal::pll::{PLLConfig, setup_pll_blocking};
use rp2040_hal::{self as hal, Clock, fugit::RateExtU32, pac};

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

/// The same clocks as Nightdrive's: 200 MHz for the core, and 125 MHz for the SPI to halve.
fn start_clocks(
    crystal: pac::XOSC,
    clocks: pac::CLOCKS,
    plls: (pac::PLL_SYS, pac::PLL_USB),
    regulator: &mut pac::VREG_AND_CHIP_RESET,
    resets: &mut pac::RESETS,
) -> ClocksManager {
    hal::vreg::set_voltage(regulator, pac::vreg_and_chip_reset::vreg::VSEL_A::VOLTAGE1_15);
    cortex_m::asm::delay(200_000);
    let pll = |vco_mhz: u32, post_div2: u8| PLLConfig { vco_freq: vco_mhz.MHz(), refdiv: 1, post_div1: 6, post_div2 };
    let mut clocks = ClocksManager::new(clocks);
    let Ok(crystal) = hal::xosc::setup_xosc_blocking(crystal, 12.MHz()) else { panic!() };
    let Ok(system) = setup_pll_blocking(plls.0, 12.MHz(), pll(1200, 1), &mut clocks, resets) else { panic!() };
    let Ok(usb) = setup_pll_blocking(plls.1, 12.MHz(), pll(1500, 2), &mut clocks, resets) else { panic!() };
    assert!(clocks.reference_clock.configure_clock(&crystal, 12.MHz()).is_ok());
    assert!(clocks.system_clock.configure_clock(&system, 200.MHz()).is_ok());
    assert!(clocks.peripheral_clock.configure_clock(&usb, 125.MHz()).is_ok());
    clocks
}

#[hal::entry]
fn main() -> ! {
    static mut PICTURE: Picture = Picture::new();
    static mut ENGINE: Engine<Static<400, 0, 0, 0, 0>> = Engine::new();
    let mut all = hal::pac::Peripherals::take().unwrap();
    let (resets, watchdog) = (&mut all.RESETS, &mut hal::Watchdog::new(all.WATCHDOG));
    let clocks = start_clocks(all.XOSC, all.CLOCKS, (all.PLL_SYS, all.PLL_USB), &mut all.VREG_AND_CHIP_RESET, resets);
    watchdog.enable_tick_generation(12);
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
    ENGINE.start(Screen::new(320, 240).unwrap(), options);
    loop {
        ENGINE.advance_to(timer.get_counter().ticks());
        PICTURE.data_mut().fill(0);
        ENGINE.vehicles(|car| draw_lamps(PICTURE, &car));
        let pixels = PICTURE.data().as_chunks().0.iter().map(|&pair| RawU16::new(u16::from_be_bytes(pair)).into());
        panel.set_pixels(0, 0, 319, 239, pixels).unwrap();
        let Ok(()) = frame_pin.toggle();
    }
}
