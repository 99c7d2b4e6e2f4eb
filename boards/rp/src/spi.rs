//! The panel's SPI bus, its DMA channel, and the interrupt that keeps them busy.
//!
//! The HAL's SPI waits for every word to come back and fixes the word size in its type, so this uses the registers.

use core::{
    cell::RefCell,
    sync::atomic::{Ordering, compiler_fence},
};

use cortex_m::{interrupt::Mutex, peripheral::NVIC};
use embedded_hal::spi::{Phase, Polarity};
use nightdrive_firmware::lcd::{self, Glass, Pins, Reader, Wire};

use crate::{
    SYSTEM_HERTZ,
    hal::pac::{self, interrupt},
    pins::FastOutput,
};

const CHANNEL: usize = 0;

static WIRE: Mutex<RefCell<Option<Wire<Bus, FastOutput>>>> = Mutex::new(RefCell::new(None));

pub struct Bus {
    spi: &'static pac::spi0::RegisterBlock,
}

// SAFETY: nothing else refers to these registers.
unsafe impl Send for Bus {}

/// The SPI divider for `glass`, which must be even.
pub const fn divider(glass: &Glass) -> u8 {
    let divider = glass.spi_divider(SYSTEM_HERTZ);
    assert!(divider.is_multiple_of(2) && divider < 256, "this chip cannot make the panel's SPI clock");
    divider as u8
}

impl Bus {
    /// Takes whichever of the two SPI blocks drives `clock_pin`. They and the DMA must be out of reset.
    pub fn new(_: (pac::SPI0, pac::SPI1), clock_pin: u8, glass: &Glass) -> Self {
        use pac::dma::ch::ch_al1_ctrl::TREQ_SEL_A::{SPI0_TX, SPI1_TX};
        let (spi, request) = if clock_pin & 8 == 0 { (pac::SPI0::PTR, SPI0_TX) } else { (pac::SPI1::PTR, SPI1_TX) };
        let mode = glass.controller.spi_mode();
        // SAFETY: both blocks were handed over, the values are in range, and the channel is not started.
        unsafe {
            let spi = &*spi;
            spi.sspcpsr().write(|w| w.cpsdvsr().bits(divider(glass)));
            spi.sspcr0().write(|w| {
                w.dss().bits(15);
                w.spo().bit(mode.polarity == Polarity::IdleHigh);
                w.sph().bit(mode.phase == Phase::CaptureOnSecondTransition)
            });
            spi.sspdmacr().write(|w| w.txdmae().set_bit());
            spi.sspcr1().write(|w| w.sse().set_bit());

            let channel = dma().ch(CHANNEL);
            channel.ch_write_addr().write(|w| w.bits(spi.sspdr().as_ptr() as u32));
            channel.ch_al1_ctrl().write(|w| {
                w.data_size().size_halfword().incr_read().set_bit();
                w.treq_sel().variant(request).chain_to().bits(CHANNEL as u8).en().set_bit()
            });
            dma().inte0().write(|w| w.bits(1 << CHANNEL));
            Self { spi }
        }
    }

    fn set_word_bits(&mut self, bits: u8) {
        // SAFETY: the sizes used are valid, and the bus is idle.
        self.spi.sspcr0().modify(|_, w| unsafe { w.dss().bits(bits - 1) });
    }

    #[inline(always)]
    fn push(&mut self, word: u16) {
        // SAFETY: any word is valid. What comes back is never read: the receive FIFO overflows harmlessly.
        self.spi.sspdr().write(|w| unsafe { w.bits(word.into()) });
    }
}

impl lcd::Bus for Bus {
    fn write_bytes(&mut self, bytes: &[u8]) {
        self.set_word_bits(8);
        for &byte in bytes {
            self.push(byte.into());
            self.flush();
        }
        self.set_word_bits(16);
    }

    #[inline(always)]
    fn write_words(&mut self, words: &[u16]) {
        // The FIFO is empty and holds eight.
        for &word in words {
            self.push(word);
        }
        self.flush();
    }

    #[inline(always)]
    unsafe fn start(&mut self, pixels: &[u16]) {
        compiler_fence(Ordering::Release);
        let channel = dma().ch(CHANNEL);
        // SAFETY: the caller keeps `pixels` until the channel has stopped.
        unsafe {
            channel.ch_read_addr().write(|w| w.bits(pixels.as_ptr() as u32));
            channel.ch_al1_trans_count_trig().write(|w| w.bits(pixels.len() as u32));
        }
    }

    #[inline(always)]
    fn is_reading(&mut self) -> bool {
        dma().ch(CHANNEL).ch_al1_ctrl().read().busy().bit_is_set()
    }

    #[inline(always)]
    fn flush(&mut self) {
        while self.spi.sspsr().read().bsy().bit_is_set() {}
    }
}

#[inline(always)]
fn dma() -> &'static pac::dma::RegisterBlock {
    // SAFETY: this module touches only its own channel and interrupt line.
    unsafe { &*pac::DMA::PTR }
}

/// The wire, which the DMA's interrupt moves on.
pub struct Port(());

impl Port {
    pub fn new(bus: Bus, pins: Pins<FastOutput>, queue: Reader) -> Self {
        cortex_m::interrupt::free(|held| WIRE.borrow(held).replace(Some(Wire::new(bus, pins, queue))));
        // SAFETY: no critical section depends on this mask.
        unsafe { NVIC::unmask(pac::Interrupt::DMA_IRQ_0) };
        Self(())
    }
}

impl lcd::Port for Port {
    type Bus = Bus;
    type Pin = FastOutput;
    const HAS_INTERRUPT: bool = true;

    fn with(&mut self, action: impl FnOnce(&mut Wire<Bus, FastOutput>)) {
        with_wire(action);
    }

    fn pump(&mut self) {
        NVIC::pend(pac::Interrupt::DMA_IRQ_0);
    }

    fn wait(&mut self) {
        // An interrupt that has come since the caller last looked makes this return at once.
        cortex_m::asm::wfe();
    }
}

#[inline(always)]
fn with_wire(action: impl FnOnce(&mut Wire<Bus, FastOutput>)) {
    cortex_m::interrupt::free(|held| WIRE.borrow(held).borrow_mut().as_mut().map(action));
}

// In RAM: painting evicts it from the flash cache between calls, and the wire would idle through every miss.
#[interrupt]
#[unsafe(link_section = ".data.wire")]
fn DMA_IRQ_0() {
    // SAFETY: writing the channel's bit clears its request.
    dma().ints0().write(|w| unsafe { w.bits(1 << CHANNEL) });
    with_wire(Wire::pump);
}
