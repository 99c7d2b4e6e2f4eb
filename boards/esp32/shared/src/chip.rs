//! Time, the watchdog, the settings' flash, and what happens after a panic.

use esp_hal::peripherals::{FLASH, TIMG0};
use esp_hal::time::{Duration, Instant};
use esp_hal::timer::timg::{MwdtStage, TimerGroup, Wdt};
use esp_storage::FlashStorage;
use nightdrive_firmware::{FlashError, Sectors};

pub struct Chip(Wdt<TIMG0<'static>>);

impl Chip {
    pub fn new(timers: TIMG0<'static>) -> Self {
        let mut watchdog = TimerGroup::new(timers).wdt;
        watchdog.set_timeout(MwdtStage::Stage0, Duration::from_secs(3));
        watchdog.enable();
        Self(watchdog)
    }
}

impl nightdrive_firmware::Chip for Chip {
    /// The system timer has 52 bits at 16 MHz, so it wraps after nine years. The ornament rides that out.
    fn micros(&mut self) -> u64 {
        Instant::now().duration_since_epoch().as_micros()
    }

    fn sleep_until(&mut self, micros: u64) {
        let began = self.micros();
        while (began..micros).contains(&self.micros()) {}
    }

    fn entropy(&mut self) -> u32 {
        esp_hal::rng::Rng::new().random()
    }

    fn feed_watchdog(&mut self) {
        self.0.feed();
    }
}

/// The last 8 KiB of 4 MiB. A merged image overwrites the usual settings partition, but stops far short of here.
pub struct Flash(FlashStorage<'static>);

impl Flash {
    const START: u32 = 4 * 1024 * 1024 - Self::COUNT * Self::BYTES;

    pub fn new(flash: FLASH<'static>) -> Self {
        Self(FlashStorage::new(flash))
    }
}

impl Sectors for Flash {
    const COUNT: u32 = 2;
    const BYTES: u32 = 4096;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), FlashError> {
        self.0.read_nor(Self::START + offset, bytes).map_err(|_| FlashError::Other)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), FlashError> {
        self.0.write_nor(Self::START + offset, bytes).map_err(|_| FlashError::Other)
    }

    fn erase(&mut self, offset: u32) -> Result<(), FlashError> {
        self.0.erase(Self::START + offset, Self::START + offset + Self::BYTES).map_err(|_| FlashError::Other)
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    esp_hal::system::software_reset()
}
