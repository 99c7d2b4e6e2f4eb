//! Time, the watchdog, the settings' flash, and what happens after a panic.

use esp_hal::peripherals::{FLASH, TIMG0};
use esp_hal::rtc_cntl::SocResetReason;
use esp_hal::time::{Duration, Instant};
use esp_hal::timer::timg::{MwdtStage, TimerGroup, Wdt};
use esp_storage::FlashStorage;
use nightdrive_firmware::{FlashError, KeptTime, Sectors};

const WATCHDOG_SECONDS: u32 = 3;
/// The system timer has 52 bits at 16 MHz, which is nine years.
const TIMER_WRAP_MICROS: u64 = (1 << 52) / 16;

#[esp_hal::ram(unstable(rtc_fast, persistent))]
static mut KEPT_TIME: [u32; 2] = [0; 2];

pub struct Chip {
    watchdog: Wdt<TIMG0<'static>>,
    /// The system timer, carried on past its wrap.
    micros: u64,
}

impl Chip {
    pub fn new(timers: TIMG0<'static>) -> Self {
        let mut watchdog = TimerGroup::new(timers).wdt;
        watchdog.set_timeout(MwdtStage::Stage0, Duration::from_secs(WATCHDOG_SECONDS.into()));
        watchdog.enable();
        Self { watchdog, micros: 0 }
    }
}

impl nightdrive_firmware::Chip for Chip {
    const BUDGET: u16 = nightdrive::board::ESP32_BUDGET;

    fn micros(&mut self) -> u64 {
        let now = Instant::now().duration_since_epoch().as_micros();
        self.micros += now.wrapping_sub(self.micros) % TIMER_WRAP_MICROS;
        self.micros
    }

    fn doze(&mut self, _: u64) {}

    fn entropy(&mut self) -> u32 {
        esp_hal::rng::Rng::new().random()
    }

    fn feed_watchdog(&mut self) {
        self.watchdog.feed();
    }

    fn keep_time(&mut self, time: KeptTime) {
        // SAFETY: only the one `Chip` touches it.
        unsafe { (&raw mut KEPT_TIME).write_volatile(time.0) };
    }

    fn kept_time(&mut self) -> Option<(KeptTime, u32)> {
        let lost_micros = match esp_hal::system::reset_reason()? {
            SocResetReason::CoreSw | SocResetReason::Cpu0Sw => 0,
            SocResetReason::CoreMwdt0 | SocResetReason::Cpu0Mwdt0 => WATCHDOG_SECONDS * 1_000_000,
            _ => return None,
        };
        // SAFETY: as above.
        Some((KeptTime(unsafe { (&raw const KEPT_TIME).read_volatile() }), lost_micros))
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
