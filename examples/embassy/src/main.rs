//! Nightdrive under Embassy, on a Pico with a Pimoroni Display Pack 2.0. Each window is painted while the last is sent.
#![no_std]
#![no_main]

use embassy_executor::Spawner;
use embassy_futures::join::join;
use embassy_rp::gpio::{Level, Output};
use embassy_rp::peripherals::{DMA_CH0, SPI0};
use embassy_rp::spi::{Async, Config, Spi};
use embassy_rp::{bind_interrupts, dma};
use embassy_time::{Duration, Ticker, Timer};
use embedded_graphics::primitives::Rectangle;
use nightdrive::{Damage, Engine, Options, Painter, Screen};
use panic_halt as _;
use static_cell::ConstStaticCell;

const FRAME_MICROS: u64 = 50_000;
const WINDOW_PIXELS: usize = 320 * 8;

// These are all zeroes, and so take no flash.
static ENGINE: ConstStaticCell<Engine> = ConstStaticCell::new(Engine::new());
static PAINTER: ConstStaticCell<Painter> = ConstStaticCell::new(Painter::new());

bind_interrupts!(struct Irqs {
    DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>;
});

/// An ST7789.
struct Panel {
    spi: Spi<'static, SPI0, Async>,
    dc: Output<'static>,
}

impl Panel {
    /// A few bytes are not worth waiting for, and blocking on them lets the pixels start before anything is painted.
    fn command(&mut self, command: u8, parameters: &[u8]) {
        self.dc.set_low();
        self.spi.blocking_write(&[command]).unwrap();
        self.dc.set_high();
        self.spi.blocking_write(parameters).unwrap();
    }

    async fn start(&mut self) {
        self.command(0x01, &[]); // reset
        Timer::after_millis(150).await;
        self.command(0x11, &[]); // wake
        Timer::after_millis(10).await;
        self.command(0x3a, &[0x55]); // RGB565
        self.command(0xb0, &[0x00, 0xc0]); // keep dark greens green
        self.command(0x36, &[0x60]); // landscape
        self.command(0x21, &[]); // this glass is inverted
        self.command(0x29, &[]); // on
    }

    async fn send(&mut self, window: Rectangle, pixels: &[[u8; 2]]) {
        let Some(end) = window.bottom_right() else { return };
        for (command, first, last) in [(0x2a, window.top_left.x, end.x), (0x2b, window.top_left.y, end.y)] {
            self.command(command, &(first << 16 | last).to_be_bytes());
        }
        self.command(0x2c, &[]);
        self.spi.write(pixels[..(window.size.width * window.size.height) as usize].as_flattened()).await.unwrap();
    }
}

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let pins = embassy_rp::init(Default::default());
    let mut config = Config::default();
    config.frequency = 62_500_000;
    let mut panel = Panel {
        spi: Spi::new_txonly(pins.SPI0, pins.PIN_18, pins.PIN_19, pins.DMA_CH0, Irqs, config),
        dc: Output::new(pins.PIN_16, Level::High),
    };
    let _always_selected = Output::new(pins.PIN_17, Level::Low);
    let mut backlight = Output::new(pins.PIN_20, Level::Low);
    let mut frame_pin = Output::new(pins.PIN_2, Level::Low);
    panel.start().await;

    let (engine, painter) = (ENGINE.take(), PAINTER.take());
    engine.start(Screen::new(320, 240).unwrap(), Options::new());
    let mut damage = Damage::new();
    let mut painted = [0; WINDOW_PIXELS];
    let mut sending = [[0; 2]; WINDOW_PIXELS];
    let mut ticker = Ticker::every(Duration::from_micros(FRAME_MICROS));
    for count in 0.. {
        engine.advance_to(count * FRAME_MICROS);
        let frame = engine.frame();
        let mut last = Rectangle::zero();
        for window in damage.windows(&frame, WINDOW_PIXELS) {
            join(panel.send(last, &sending), async { painter.paint(&frame, window, &mut painted) }).await;
            sending.iter_mut().zip(&painted).for_each(|(bytes, pixel)| *bytes = pixel.to_be_bytes());
            last = window;
        }
        panel.send(last, &sending).await;
        backlight.set_high();
        frame_pin.toggle();
        ticker.next().await;
    }
}
