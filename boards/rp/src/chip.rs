//! Clocks, time, the watchdog, and what happens when something goes wrong.

use cortex_m::peripheral::NVIC;

#[cfg(feature = "rp2040")]
pub use crate::hal::pac::TIMER;
#[cfg(feature = "rp2350")]
pub use crate::hal::pac::TIMER0 as TIMER;
use crate::{
    SYSTEM_HERTZ,
    hal::{
        self, Clock, Watchdog,
        clocks::ClocksManager,
        fugit::{ExtU32, HertzU32},
        pac::{self, interrupt},
        pll::{PLLConfig, common_configs::PLL_USB_48MHZ, setup_pll_blocking},
        rosc::{Enabled, RingOscillator},
        xosc::setup_xosc_blocking_custom_delay,
    },
};

const CRYSTAL: HertzU32 = HertzU32::MHz(12);
const SYSTEM_PLL: PLLConfig = PLLConfig { vco_freq: HertzU32::MHz(1500), refdiv: 1, post_div1: 6, post_div2: 2 };
/// Longer than start-up, and than erasing both sectors at the flash's slowest.
const WATCHDOG_SECONDS: u32 = 3;

#[cfg(feature = "rp2040")]
const ALARM: pac::Interrupt = pac::Interrupt::TIMER_IRQ_0;
#[cfg(feature = "rp2350")]
const ALARM: pac::Interrupt = pac::Interrupt::TIMER0_IRQ_0;

pub struct Chip {
    timer: TIMER,
    watchdog: Watchdog,
    oscillator: RingOscillator<Enabled>,
}

/// The peripherals that a [`Chip`] is made of.
pub struct Parts {
    pub xosc: pac::XOSC,
    pub rosc: pac::ROSC,
    pub clocks: pac::CLOCKS,
    pub pll_sys: pac::PLL_SYS,
    pub pll_usb: pac::PLL_USB,
    pub watchdog: pac::WATCHDOG,
    pub timer: TIMER,
}

impl Chip {
    /// Starts the clocks and the watchdog, and takes the blocks that are driven by register out of reset.
    pub fn new(parts: Parts, resets: &mut pac::RESETS) -> Self {
        // Some boards' crystals need longer to settle than the Pico's.
        let Ok(crystal) = setup_xosc_blocking_custom_delay(parts.xosc, CRYSTAL, 32) else { panic!() };
        let mut watchdog = Watchdog::new(parts.watchdog);
        watchdog.enable_tick_generation(CRYSTAL.to_MHz() as _);
        let mut clocks = ClocksManager::new(parts.clocks);
        let Ok(system) = setup_pll_blocking(parts.pll_sys, CRYSTAL, SYSTEM_PLL, &mut clocks, resets) else { panic!() };
        let Ok(usb) = setup_pll_blocking(parts.pll_usb, CRYSTAL, PLL_USB_48MHZ, &mut clocks, resets) else { panic!() };
        assert!(clocks.init_default(&crystal, &system, &usb).is_ok());
        assert!(clocks.peripheral_clock.freq().to_Hz() == SYSTEM_HERTZ);
        watchdog.start(WATCHDOG_SECONDS.secs());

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

        parts.timer.inte().write(|w| w.alarm_0().set_bit());
        // SAFETY: no critical section depends on this mask.
        unsafe { NVIC::unmask(ALARM) };
        Self { timer: parts.timer, watchdog, oscillator: RingOscillator::new(parts.rosc).initialize() }
    }
}

fn are_ready(done: &pac::resets::reset_done::R) -> bool {
    #[cfg(feature = "rp2040")]
    let timer = done.timer();
    #[cfg(feature = "rp2350")]
    let timer = done.timer0();
    [timer, done.dma(), done.pwm(), done.spi0(), done.spi1()].iter().all(|block| block.bit_is_set())
}

impl nightdrive_firmware::Chip for Chip {
    fn micros(&mut self) -> u64 {
        // Reading the low word latches the high one.
        let low = self.timer.timelr().read().bits();
        u64::from(self.timer.timehr().read().bits()) << 32 | u64::from(low)
    }

    fn sleep_until(&mut self, micros: u64) {
        loop {
            // The alarm matches the low word, so it works across its wrap. Arming it before looking at the time means
            // that a moment which has just gone by is never waited for.
            // SAFETY: any time is valid.
            self.timer.alarm0().write(|w| unsafe { w.bits(micros as u32) });
            if self.micros() >= micros {
                return;
            }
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
        self.watchdog.feed();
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

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    hal::reset()
}

#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    hal::reset()
}
