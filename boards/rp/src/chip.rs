//! Time, the watchdog, and what happens when something goes wrong.

use cortex_m::peripheral::NVIC;
use nightdrive_firmware::KeptTime;

use crate::cores;
use crate::hal::fugit::ExtU32;
#[cfg(feature = "rp2040")]
pub use crate::hal::pac::TIMER;
#[cfg(feature = "rp2350")]
pub use crate::hal::pac::TIMER0 as TIMER;
use crate::hal::pac::{self, interrupt};
use crate::hal::rosc::{Enabled, RingOscillator};
use crate::hal::watchdog::{ScratchRegister, Watchdog};

/// Longer than start-up, and than erasing both sectors at the flash's slowest.
const WATCHDOG_SECONDS: u32 = 3;
const HAS_RUN: u32 = u32::from_be_bytes(*b"ran!");

#[cfg(feature = "rp2040")]
const ALARM: pac::Interrupt = pac::Interrupt::TIMER_IRQ_0;
#[cfg(feature = "rp2350")]
const ALARM: pac::Interrupt = pac::Interrupt::TIMER0_IRQ_0;

pub struct Chip {
    timer: TIMER,
    watchdog: Watchdog,
    oscillator: RingOscillator<Enabled>,
    /// Whether this program has been reset by a panic or the watchdog since power came.
    #[cfg_attr(feature = "rp2350", expect(dead_code, reason = "its ROM chooses the flash's clock"))]
    pub follows_a_fault: bool,
}

impl Chip {
    /// Starts the watchdog, and takes the blocks that are driven by register out of reset. The clocks must be running.
    pub fn new(timer: TIMER, mut watchdog: Watchdog, rosc: pac::ROSC, resets: &mut pac::RESETS) -> Self {
        watchdog.start(WATCHDOG_SECONDS.secs());
        choose_what_resets();
        // The ROM also uses the watchdog, to start a new image, but that follows a reset which clears the scratch.
        let follows_a_fault = reset_reason().bits() != 0 && watchdog.read_scratch(ScratchRegister::Scratch2) == HAS_RUN;
        watchdog.write_scratch(ScratchRegister::Scratch2, HAS_RUN);

        for held in [true, false] {
            resets.reset().modify(|_, w| {
                #[cfg(feature = "rp2040")]
                w.timer().bit(held);
                #[cfg(feature = "rp2350")]
                w.timer0().bit(held);
                w.dma().bit(held).pwm().bit(held).spi0().bit(held).spi1().bit(held)
            });
        }
        while !are_ready(&resets.reset_done().read()) {}

        timer.inte().write(|w| w.alarm_0().set_bit());
        // SAFETY: no critical section depends on this mask.
        unsafe { NVIC::unmask(ALARM) };
        Self { timer, watchdog, oscillator: RingOscillator::new(rosc).initialize(), follows_a_fault }
    }
}

fn reset_reason() -> pac::watchdog::reason::R {
    // SAFETY: reading it changes nothing.
    unsafe { &*pac::WATCHDOG::PTR }.reason().read()
}

fn are_ready(done: &pac::resets::reset_done::R) -> bool {
    #[cfg(feature = "rp2040")]
    let timer = done.timer();
    #[cfg(feature = "rp2350")]
    let timer = done.timer0();
    [timer, done.dma(), done.pwm(), done.spi0(), done.spi1()].iter().all(|block| block.bit_is_set())
}

impl nightdrive_firmware::Chip for Chip {
    const BUDGET: u16 =
        if cfg!(feature = "rp2040") { nightdrive::board::RP2040_BUDGET } else { nightdrive::board::RP2350_BUDGET };

    fn micros(&mut self) -> u64 {
        // Reading the low word latches the high one.
        let low = self.timer.timelr().read().bits();
        u64::from(self.timer.timehr().read().bits()) << 32 | u64::from(low)
    }

    fn doze(&mut self, micros: u64) {
        // The alarm matches the low word, so it works across its wrap. Arming it before looking at the time means
        // that a moment which has just gone by is never waited for.
        // SAFETY: any time is valid.
        self.timer.alarm0().write(|w| unsafe { w.bits(micros as u32) });
        if self.micros() < micros {
            cortex_m::asm::wfe();
        }
    }

    fn entropy(&mut self) -> u32 {
        // The ring oscillator's bit is biased and slow to change, so many samples are stirred together.
        (0..1024).fold(0, |stirred: u32, _| {
            cortex_m::asm::delay(32);
            (stirred ^ u32::from(self.oscillator.get_random_bit())).wrapping_mul(0x9e37_79b1).rotate_left(13)
        })
    }

    fn feed_watchdog(&mut self) {
        if cores::second_is_alive() {
            self.watchdog.feed();
        }
    }

    fn keep_time(&mut self, KeptTime([first, second]): KeptTime) {
        self.watchdog.write_scratch(ScratchRegister::Scratch0, first);
        self.watchdog.write_scratch(ScratchRegister::Scratch1, second);
    }

    fn kept_time(&mut self) -> Option<(KeptTime, u32)> {
        let reason = reset_reason();
        let lost_micros = if reason.timer().bit_is_set() { WATCHDOG_SECONDS * 1_000_000 } else { 0 };
        let words = [ScratchRegister::Scratch0, ScratchRegister::Scratch1].map(|word| self.watchdog.read_scratch(word));
        (reason.bits() != 0).then_some((KeptTime(words), lost_micros))
    }
}

/// The interrupt is there only to end a sleep.
fn clear_alarm() {
    // SAFETY: the write is atomic, and affects only this alarm.
    unsafe { &*TIMER::PTR }.intr().write(|w| w.alarm_0().clear_bit_by_one());
}

#[cfg(feature = "rp2040")]
#[interrupt]
fn TIMER_IRQ_0() {
    clear_alarm();
}

#[cfg(feature = "rp2350")]
#[interrupt]
fn TIMER0_IRQ_0() {
    clear_alarm();
}

/// Everything but the two oscillators, as in the SDK. The RP2350's HAL has the RP2040's mask, which misses both cores.
fn choose_what_resets() {
    let everything = if cfg!(feature = "rp2040") { 0x0001_ffff } else { 0x01ff_ffff };
    // SAFETY: the bits all exist, and only ever get this value.
    unsafe { (*pac::PSM::PTR).wdsel().write(|w| w.bits(everything).rosc().clear_bit().xosc().clear_bit()) };
}

/// Restarts both cores, from either.
fn reset() -> ! {
    cortex_m::interrupt::disable();
    choose_what_resets();
    // SAFETY: nothing runs afterwards.
    unsafe { &*pac::WATCHDOG::PTR }.ctrl().write(|w| w.trigger().set_bit());
    loop {
        cortex_m::asm::wfe();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    reset()
}

#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    reset()
}
