//! Time, chance, the watchdog, the settings' flash, and what happens when something goes wrong.

use cortex_m::peripheral::SCB;
use nightdrive_firmware::{FlashError, Sectors};
use stm32f4xx_hal::adc::config::{AdcConfig, SampleTime};
use stm32f4xx_hal::adc::{Adc, Temperature};
use stm32f4xx_hal::flash::FlashExt;
use stm32f4xx_hal::pac::{ADC1, FLASH, IWDG, TIM2};
use stm32f4xx_hal::rcc::{Enable, Rcc};
use stm32f4xx_hal::{prelude::*, watchdog::IndependentWatchdog};

/// Longer than erasing both sectors at the flash's slowest.
const WATCHDOG_SECONDS: u32 = 12;

pub struct Chip {
    timer: TIM2,
    /// The timer's 32 bits, carried on into 64.
    micros: u64,
    watchdog: IndependentWatchdog,
    adc: Adc<ADC1>,
}

impl Chip {
    pub fn new(timer: TIM2, watchdog: IWDG, adc: ADC1, rcc: &mut Rcc) -> Self {
        TIM2::enable(rcc);
        timer.psc().write(|w| w.psc().set((rcc.clocks.timclk1().to_MHz() - 1) as u16));
        timer.egr().write(|w| w.ug().set_bit());
        timer.cr1().write(|w| w.cen().set_bit());
        let mut watchdog = IndependentWatchdog::new(watchdog);
        watchdog.start(WATCHDOG_SECONDS.secs());
        Self { timer, micros: 0, watchdog, adc: Adc::new(adc, true, AdcConfig::default(), rcc) }
    }
}

impl nightdrive_firmware::Chip for Chip {
    fn micros(&mut self) -> u64 {
        self.micros += u64::from(self.timer.cnt().read().bits().wrapping_sub(self.micros as u32));
        self.micros
    }

    fn sleep_until(&mut self, micros: u64) {
        while self.micros() < micros {}
    }

    /// The chip has no generator, so this stirs together the noise on its temperature sensor.
    fn entropy(&mut self) -> u32 {
        self.adc.enable_temperature_and_vref();
        let mut sample = || u32::from(self.adc.convert(&Temperature, SampleTime::Cycles_3));
        (0..1024).fold(0, |stirred: u32, _| (stirred ^ sample()).wrapping_mul(0x9e37_79b1).rotate_left(13))
    }

    fn feed_watchdog(&mut self) {
        self.watchdog.feed();
    }
}

/// The first 16 KiB of each of the last two sectors. Reading all 128 KiB would slow the start.
pub struct Flash(pub FLASH);

impl Flash {
    const FIRST_SECTOR: u32 = 6;

    fn place(offset: u32) -> usize {
        (256 * 1024 + offset / Self::BYTES * 128 * 1024 + offset % Self::BYTES) as usize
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
        let erased = self.0.unlocked().erase((Self::FIRST_SECTOR + offset / Self::BYTES) as u8);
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
