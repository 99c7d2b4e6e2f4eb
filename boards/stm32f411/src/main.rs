//! The image for every STM32F411 board. `cargo xtask firmware` patches a board into it.
#![no_std]
#![no_main]

mod backlight;
mod bus;
mod chip;
mod pins;

use embedded_hal::digital::PinState::{High, Low};
use nightdrive::board::Stm32f411Pools as Pools;
use nightdrive::ornament::Ornament;
use nightdrive_firmware::lcd::{self, FEWEST_QUEUE_WORDS, Lcd, Queue, Tiles, Wire};
use nightdrive_firmware::{Display, Easel, Events, List, Machine, Mute, Pipeline, WithoutList};
use nightdrive_setup::{Hardware, Room, SMALL_ROOM_BYTES, Setup};
use static_cell::{ConstStaticCell, StaticCell};
use stm32f4xx_hal::rcc::{Config, Enable, Rcc};
use stm32f4xx_hal::{pac, prelude::*};

use self::backlight::Backlight;
use self::pins::Pin;

/// Of the core, and of the bus that SPI1 and TIM9 are on.
const SYSTEM_HERTZ: u32 = 100_000_000;

static ROOM: Room<SMALL_ROOM_BYTES> = Room::BLANK;

#[cortex_m_rt::entry]
fn main() -> ! {
    static SETUP: StaticCell<Setup> = StaticCell::new();
    static ORNAMENT: ConstStaticCell<Ornament<WithoutList<Pools>>> = ConstStaticCell::new(Ornament::new());
    static LIST: [List<Pools>; 1] = [List::new()];
    static EASEL: ConstStaticCell<Easel> = ConstStaticCell::new(Easel::new());

    let setup = &*SETUP.init_with(|| nightdrive_firmware::setup(&ROOM));
    let (board, all) = (&setup.hardware, pac::Peripherals::take().expect("it starts once"));
    let mut rcc = start_clocks(all.RCC, &all.PWR);
    _ = (all.GPIOA.split(&mut rcc), all.GPIOB.split(&mut rcc), all.GPIOC.split(&mut rcc));
    board.pins.hold_high.iter().for_each(|&number| _ = Pin::output(number, High));
    let display = lcd(board, all.SPI1, all.DMA2, all.TIM9, &mut rcc);
    let mut buttons: heapless::Vec<Pin, 4> = board.pins.buttons.iter().map(|&number| Pin::input(number)).collect();
    nightdrive_firmware::run(Machine {
        setup,
        ornament: ORNAMENT.take(),
        pipeline: &Pipeline::new(&LIST, display, Events::ONE_CORE),
        easel: EASEL.take(),
        chip: chip::Chip::new(all.TIM2, all.IWDG, all.ADC1, &mut rcc),
        buttons: &mut buttons,
        sectors: chip::Flash::new(all.FLASH),
        speaker: Mute,
    })
}

/// Runs from the internal oscillator, since these boards are sold with several different crystals.
fn start_clocks(rcc: pac::RCC, power: &pac::PWR) -> Rcc {
    // The regulator starts in scale 2, which is rated for 84 MHz. Scale 1 must be chosen while the PLL is off, and
    // takes effect once it is on (RM0383, PWR_CR). The HAL leaves it alone.
    const SCALE_1: u8 = 0b11;
    rcc.apb1enr().modify(|_, w| w.pwren().set_bit());
    cortex_m::asm::dsb();
    // SAFETY: it is one of the three scales.
    power.cr().modify(|_, w| unsafe { w.vos().bits(SCALE_1) });
    let mut rcc = rcc.freeze(Config::hsi().sysclk(SYSTEM_HERTZ.Hz()).pclk2(SYSTEM_HERTZ.Hz()));
    while power.csr().read().vosrdy().bit_is_clear() {}
    assert!(rcc.clocks.pclk2().raw() == SYSTEM_HERTZ);
    pac::TIM9::enable(&mut rcc);
    rcc
}

fn lcd(
    board: &'static Hardware,
    spi: pac::SPI1,
    dma: pac::DMA2,
    timer: pac::TIM9,
    rcc: &mut Rcc,
) -> &'static mut dyn Display {
    static QUEUE: ConstStaticCell<Queue<FEWEST_QUEUE_WORDS>> = ConstStaticCell::new(Queue::new());
    static TILES: ConstStaticCell<Tiles> = ConstStaticCell::new(Tiles::EMPTY);
    static LCD: StaticCell<Lcd<bus::Port, Pin, Option<Backlight>>> = StaticCell::new();

    let wiring = &board.pins;
    let backlight = wiring.backlight.map(|number| Backlight::new(timer, number));
    let control = lcd::Pins {
        cs: wiring.cs.map(|number| Pin::output(number, High)),
        dc: Pin::output(wiring.dc.expect("patching checks the pins"), High),
        frame: wiring.frame.map(|number| Pin::output(number, Low)),
    };
    let (writer, reader) = QUEUE.take().split();
    let port = bus::share(Wire::new(bus::Bus::new(spi, dma, board, rcc), control, reader));
    let reset = wiring.reset.map(|number| Pin::output(number, High));
    LCD.init(Lcd::new(&board.panel, port, writer, TILES.take(), reset, backlight))
}
