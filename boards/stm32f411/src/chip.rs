//! Time, chance, the watchdog, the settings' flash, and what happens when something goes wrong.

use core::mem::MaybeUninit;

use cortex_m::peripheral::SCB;
use nightdrive_firmware::{FlashError, KeptTime, Sectors};
use stm32f4xx_hal::adc::config::{AdcConfig, SampleTime};
use stm32f4xx_hal::adc::{Adc, Temperature};
use stm32f4xx_hal::flash::FlashExt;
use stm32f4xx_hal::pac::{ADC1, FLASH, IWDG, TIM2};
use stm32f4xx_hal::rcc::Rcc;
use stm32f4xx_hal::{prelude::*, watchdog::IndependentWatchdog};

use crate::clocks::SYSTEM_HERTZ;

/// Longer than erasing both sectors at the flash's slowest.
const WATCHDOG_SECONDS: u32 = 12;

/// In RAM that start-up leaves alone.
#[unsafe(link_section = ".uninit.time")]
static mut KEPT_TIME: MaybeUninit<KeptTime> = MaybeUninit::uninit();

pub struct Chip {
    timer: TIM2,
    /// The timer's 32 bits, carried on into 64.
    micros: u64,
    watchdog: IndependentWatchdog,
    adc: Adc<ADC1>,
    /// How long the chip was hung for, if a panic or the watchdog reset it.
    lost_micros: Option<u32>,
}

impl Chip {
    /// The timer's clock must be on.
    pub fn new(timer: TIM2, watchdog: IWDG, adc: ADC1, rcc: &mut Rcc) -> Self {
        let cause = rcc.csr().read();
        let after_a_panic = cause.sftrstf().bit_is_set().then_some(0);
        let lost_micros = if cause.wdgrstf().bit_is_set() { Some(WATCHDOG_SECONDS * 1_000_000) } else { after_a_panic };
        rcc.csr().modify(|_, w| w.rmvf().set_bit());

        timer.psc().write(|w| w.psc().set((SYSTEM_HERTZ / 1_000_000 - 1) as u16));
        timer.egr().write(|w| w.ug().set_bit());
        timer.cr1().write(|w| w.cen().set_bit());
        let mut watchdog = IndependentWatchdog::new(watchdog);
        watchdog.start(WATCHDOG_SECONDS.secs());
        Self { timer, micros: 0, watchdog, adc: Adc::new(adc, true, AdcConfig::default(), rcc), lost_micros }
    }
}

impl nightdrive_firmware::Chip for Chip {
    const BUDGET: u16 = nightdrive::board::STM32F411_BUDGET;

    fn micros(&mut self) -> u64 {
        self.micros += u64::from(self.timer.cnt().read().bits().wrapping_sub(self.micros as u32));
        self.micros
    }

    fn doze(&mut self, _: u64) {}

    /// The chip has no generator, so this stirs together the noise on its temperature sensor.
    fn entropy(&mut self) -> u32 {
        self.adc.enable_temperature_and_vref();
        let mut sample = || u32::from(self.adc.convert(&Temperature, SampleTime::Cycles_3));
        (0..1024).fold(0, |stirred: u32, _| (stirred ^ sample()).wrapping_mul(0x9e37_79b1).rotate_left(13))
    }

    fn feed_watchdog(&mut self) {
        self.watchdog.feed();
    }

    fn keep_time(&mut self, time: KeptTime) {
        // SAFETY: only the one `Chip` touches it.
        unsafe { (&raw mut KEPT_TIME).cast::<KeptTime>().write_volatile(time) };
    }

    fn kept_time(&mut self) -> Option<(KeptTime, u32)> {
        // SAFETY: as above. RAM holds its bits through these resets, and any bits are a valid `KeptTime`.
        self.lost_micros.map(|lost| (unsafe { (&raw const KEPT_TIME).cast::<KeptTime>().read_volatile() }, lost))
    }
}

/// The first 16 KiB of sector 6, where settings have always begun, and sector 1. Reading 128 KiB would slow the start.
pub struct Flash(FLASH);

impl Flash {
    /// The number of each sector, and where it starts.
    const SECTORS: [(u8, usize); 2] = [(6, 256 * 1024), (1, 16 * 1024)];

    pub fn new(flash: FLASH) -> Self {
        let mut flash = Self(flash);
        // Flashing leaves sector 1 alone, so it may hold part of an earlier program. A page of settings starts with a
        // word that is all zeroes or all ones.
        let mut start = [0; 4];
        if flash.read(Self::BYTES, &mut start).is_ok() && start != [0; 4] && start != [0xff; 4] {
            _ = flash.erase(Self::BYTES);
        }
        flash
    }

    fn place(offset: u32) -> usize {
        Self::SECTORS[(offset / Self::BYTES) as usize].1 + (offset % Self::BYTES) as usize
    }
}

impl Sectors for Flash {
    const COUNT: u32 = 2;
    const BYTES: u32 = 16 * 1024;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), FlashError> {
        (offset..).zip(bytes).for_each(|(offset, byte)| *byte = self.0.read()[Self::place(offset)]);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), FlashError> {
        self.0.unlocked().program(Self::place(offset), bytes.iter()).map_err(|_| FlashError::Other)
    }

    fn erase(&mut self, offset: u32) -> Result<(), FlashError> {
        let erased = self.0.unlocked().erase(Self::SECTORS[(offset / Self::BYTES) as usize].0);
        // The data cache may still hold what was there.
        self.0.acr().modify(|_, w| w.dcen().clear_bit());
        self.0.acr().modify(|_, w| w.dcrst().set_bit());
        self.0.acr().modify(|_, w| w.dcrst().clear_bit().dcen().set_bit());
        erased.map_err(|_| FlashError::Other)
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    SCB::sys_reset()
}

#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    SCB::sys_reset()
}
