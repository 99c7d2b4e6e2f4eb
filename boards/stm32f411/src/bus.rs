//! SPI1 and its DMA stream, by register: the HAL fixes the word size, and rounds the clock either way.

use core::sync::atomic::{Ordering, compiler_fence};

use nightdrive_firmware::lcd::{self, Glass};
use stm32f4xx_hal::gpio::{Speed, gpioa};
use stm32f4xx_hal::pac::{DMA2, SPI1};
use stm32f4xx_hal::rcc::{Enable, Rcc};

use crate::SYSTEM_HERTZ;

/// SPI1's transmit request is channel 2 of this stream (RM0383, table 28).
const STREAM: usize = 2;

pub struct Bus {
    spi: SPI1,
    dma: DMA2,
}

impl Bus {
    /// In mode 0, which every controller takes.
    pub fn new(spi: SPI1, dma: DMA2, (clock, data): (gpioa::PA5, gpioa::PA7), glass: &Glass, rcc: &mut Rcc) -> Self {
        let divider = glass.spi_divider(SYSTEM_HERTZ);
        assert!(
            divider.is_power_of_two() && (2..=256).contains(&divider),
            "this chip cannot make the panel's SPI clock"
        );
        clock.into_alternate::<5>().speed(Speed::VeryHigh);
        data.into_alternate::<5>().speed(Speed::VeryHigh);
        SPI1::enable(rcc);
        DMA2::enable(rcc);
        spi.cr2().write(|w| w.txdmaen().set_bit());
        spi.cr1().write(|w| w.mstr().set_bit().ssm().set_bit().ssi().set_bit().br().set(divider.ilog2() as u8 - 1));
        // SAFETY: it is the address of the data register.
        dma.st(STREAM).par().write(|w| unsafe { w.bits(spi.dr().as_ptr() as u32) });
        dma.st(STREAM).cr().write(|w| {
            w.chsel().set(2).dir().memory_to_peripheral().minc().set_bit().msize().bits16().psize().bits16()
        });
        let mut bus = Self { spi, dma };
        bus.use_words(true);
        bus
    }

    /// The word size may change only while the bus is off.
    fn use_words(&mut self, words: bool) {
        self.spi.cr1().modify(|_, w| w.spe().clear_bit());
        self.spi.cr1().modify(|_, w| w.dff().bit(words));
        self.spi.cr1().modify(|_, w| w.spe().set_bit());
    }

    fn write_each(&mut self, words: impl Iterator<Item = u16>) {
        for word in words {
            while self.spi.sr().read().txe().bit_is_clear() {}
            self.spi.dr().write(|w| w.dr().set(word));
        }
        lcd::Bus::flush(self);
    }
}

impl lcd::Bus for Bus {
    fn write_bytes(&mut self, bytes: &[u8]) {
        self.use_words(false);
        self.write_each(bytes.iter().map(|&byte| byte.into()));
        self.use_words(true);
    }

    fn write_words(&mut self, words: &[u16]) {
        self.write_each(words.iter().copied());
    }

    unsafe fn start(&mut self, pixels: &[u16]) {
        compiler_fence(Ordering::Release);
        let stream = self.dma.st(STREAM);
        self.dma.lifcr().write(|w| {
            w.ctcif2().set_bit().chtif2().set_bit().cteif2().set_bit().cdmeif2().set_bit().cfeif2().set_bit()
        });
        // SAFETY: the caller keeps `pixels` until the stream has stopped.
        stream.m0ar().write(|w| unsafe { w.bits(pixels.as_ptr() as u32) });
        stream.ndtr().write(|w| w.ndt().set(pixels.len() as u16));
        stream.cr().modify(|_, w| w.en().set_bit());
    }

    fn is_reading(&mut self) -> bool {
        self.dma.st(STREAM).cr().read().en().bit_is_set()
    }

    fn flush(&mut self) {
        while self.spi.sr().read().txe().bit_is_clear() {}
        while self.spi.sr().read().bsy().bit_is_set() {}
    }
}
