//! The image for every STM32F411 board. `cargo xtask firmware` patches a board into it.
#![no_std]
#![no_main]

mod backlight;
mod bus;
mod chip;
mod clocks;
mod pins;
mod runtime;

use embedded_hal::digital::PinState::{High, Low};
use nightdrive::board::Stm32f411Pools as Pools;
use nightdrive::ornament::Ornament;
use nightdrive_firmware::lcd::{self, FEWEST_QUEUE_WORDS, Lcd, Queue, Tiles, Wire};
use nightdrive_firmware::{Display, Easel, Events, List, Machine, Mute, Pipeline, WithoutList};
use nightdrive_setup::{Hardware, Room, SMALL_ROOM_BYTES, Setup};
use static_cell::{ConstStaticCell, StaticCell};
use stm32f4xx_hal::rcc::Rcc;
use stm32f4xx_hal::{pac, prelude::*};

use self::backlight::Backlight;
use self::pins::Pin;

static ROOM: Room<SMALL_ROOM_BYTES> = Room::BLANK;

#[cortex_m_rt::entry]
fn main() -> ! {
    static SETUP: StaticCell<Setup> = StaticCell::new();
    static ORNAMENT: ConstStaticCell<Ornament<WithoutList<Pools>>> = ConstStaticCell::new(Ornament::new());
    static LIST: [List<Pools>; 1] = [List::new()];
    static EASEL: ConstStaticCell<Easel> = ConstStaticCell::new(Easel::new());

    let setup = &*SETUP.init_with(|| nightdrive_firmware::setup(&ROOM));
    let (board, all) = (&setup.hardware, pac::Peripherals::take().expect("it starts once"));
    clocks::start(&all.RCC, &all.PWR, &all.FLASH, &all.TIM11);
    let mut rcc = all.RCC.constrain();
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
