//! Nightdrive's drivers for the STM32F411. A panel goes on SPI1, and its backlight on PA3.
#![no_std]

mod bus;
mod chip;

use nightdrive::board::Board;
use nightdrive_firmware::lcd::{Glass, Lcd, Pins, Queue, Wire};
use nightdrive_firmware::{Hardware, Mute};
use stm32f4xx_hal::gpio::{ErasedPin, Input, Output, PinState::High, gpioa, gpiob};
use stm32f4xx_hal::rcc::Config;
use stm32f4xx_hal::{pac, prelude::*};

/// Of the core, and of the bus that SPI1 is on.
pub const SYSTEM_HERTZ: u32 = 100_000_000;

/// The pins that a board may choose from.
pub struct Free {
    pub pa0: gpioa::PA0,
    pub pa1: gpioa::PA1,
    pub pa2: gpioa::PA2,
    pub pa4: gpioa::PA4,
    pub port_b: gpiob::Parts,
}

/// A board's choice.
pub struct Wiring {
    pub select: ErasedPin<Output>,
    pub data_or_command: ErasedPin<Output>,
    pub reset: ErasedPin<Output>,
    pub button: ErasedPin<Input>,
}

/// Runs from the internal oscillator, since these boards are sold with several different crystals.
pub fn run(board: &Board, glass: &'static Glass, wire_up: impl FnOnce(Free) -> Wiring) -> ! {
    static mut QUEUE: Queue = Queue::new();
    let Some(all) = pac::Peripherals::take() else { panic!("the board is already running") };
    let queue = &raw mut QUEUE;
    // SAFETY: only this function can name it, and `take` succeeds only once.
    let (writer, reader) = unsafe { &mut *queue }.split();
    let mut rcc = all.RCC.freeze(Config::hsi().sysclk(SYSTEM_HERTZ.Hz()).pclk2(SYSTEM_HERTZ.Hz()));
    assert!(rcc.clocks.pclk2().raw() == SYSTEM_HERTZ);

    let (a, port_b) = (all.GPIOA.split(&mut rcc), all.GPIOB.split(&mut rcc));
    let mut wiring = wire_up(Free { pa0: a.pa0, pa1: a.pa1, pa2: a.pa2, pa4: a.pa4, port_b });
    wiring.reset.set_state(High);
    let (_counter, (_, channel, ..)) = all.TIM9.pwm_hz(25.kHz(), &mut rcc);
    let mut backlight = channel.with(a.pa3);
    backlight.enable();

    let bus = bus::Bus::new(all.SPI1, all.DMA2, (a.pa5, a.pa7), glass, &mut rcc);
    let wire = Wire::new(bus, Pins { select: wiring.select, data: wiring.data_or_command, frame: None }, reader);
    let hardware = Hardware {
        board,
        chip: chip::Chip::new(all.TIM2, all.IWDG, all.ADC1, &mut rcc),
        display: &mut Lcd::new(glass, wire, writer, Some(wiring.reset), backlight),
        buttons: &mut [wiring.button],
        sectors: chip::Flash(all.FLASH),
        speaker: Mute,
    };
    // SAFETY: `take` succeeds only once.
    unsafe { nightdrive_firmware::run(hardware) }
}
