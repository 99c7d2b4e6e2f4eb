//! Settings in flash: a wear-levelled log that survives a power cut at any moment.
//!
//! Each record is a serial number and then the settings; the highest number wins. A key-value map
//! would be the obvious store, but a half-erased page can make it return a stale value.

use core::{fmt, ops::Range};

use embassy_embedded_hal::adapter::BlockingAsync;
use embassy_futures::block_on;
use embedded_storage::nor_flash::NorFlash as BlockingFlash;
use embedded_storage_async::nor_flash::NorFlash;
use sequential_storage::cache::{Cache, Uncached};
use sequential_storage::queue::{QueueConfig, QueueStorage};

use super::{Settings, format};

type Log<'a, F> = QueueStorage<&'a mut F, Cache<Uncached, Uncached, Uncached>>;

const SERIAL_BYTES: usize = 4;
const BUFFER_BYTES: usize = (SERIAL_BYTES + format::MOST_BYTES).next_multiple_of(32);

/// Room for a record, padded to the widest flash word. Some drivers need it aligned.
#[repr(align(4))]
struct Buffer([u8; BUFFER_BYTES]);

impl Buffer {
    const EMPTY: Self = Self([0; BUFFER_BYTES]);
}

/// Why settings were not saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError<E> {
    /// The range is not two or more whole erase pages.
    Range,
    /// The flash driver failed.
    Flash(E),
    /// Even freshly erased flash did not keep what was written.
    WornOut,
}

impl<E: fmt::Debug> fmt::Display for SaveError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range => f.write_str("settings need two or more whole erase pages of flash"),
            Self::Flash(error) => write!(f, "the flash failed: {error:?}"),
            Self::WornOut => f.write_str("the flash does not keep what is written to it"),
        }
    }
}

impl<E: fmt::Debug> core::error::Error for SaveError<E> {}

impl Settings {
    /// What was last saved in `range`, or the defaults if it is blank, foreign or unreadable.
    /// This may write, to finish a save that was cut short.
    pub async fn load<F: NorFlash>(flash: &mut F, range: Range<u32>) -> Self {
        let Some(mut log) = open(flash, range) else { return Self::new() };
        newest(&mut log).await.settings
    }

    /// [`Self::load`], for a blocking driver.
    pub fn load_blocking<F: BlockingFlash>(flash: &mut F, range: Range<u32>) -> Self {
        block_on(Self::load(&mut BlockingAsync::new(flash), range))
    }

    /// [`Self::save`], for a blocking driver.
    pub fn save_blocking<F: BlockingFlash>(&self, flash: &mut F, range: Range<u32>) -> Result<(), SaveError<F::Error>> {
        block_on(self.save(&mut BlockingAsync::new(flash), range))
    }

    /// Saves to `range`, which must be two or more whole erase pages. Anything foreign there is
    /// erased. After a power cut, [`Self::load`] gives either these settings or the ones before.
    pub async fn save<F: NorFlash>(&self, flash: &mut F, range: Range<u32>) -> Result<(), SaveError<F::Error>> {
        let mut log = open(flash, range).ok_or(SaveError::Range)?;
        let mut serial = newest(&mut log).await.serial;
        let mut buffer = Buffer::EMPTY;
        let length = self.encode(&mut buffer.0[SERIAL_BYTES..]);
        let record = &mut buffer.0[..SERIAL_BYTES + length];
        for erase_first in [false, true] {
            serial = if erase_first { 1 } else { serial.wrapping_add(1) };
            record[..SERIAL_BYTES].copy_from_slice(&serial.to_le_bytes());
            let erased = if erase_first { log.erase_all().await } else { Ok(()) };
            let pushed = if erased.is_ok() { log.push(record, true).await } else { erased };
            if let Err(sequential_storage::Error::Storage { value, .. }) = pushed {
                return Err(SaveError::Flash(value));
            }
            // Foreign bytes can pass for an empty page, so only reading back proves a save.
            if pushed.is_ok() && serial != 0 && newest(&mut log).await.serial == serial {
                return Ok(());
            }
        }
        Err(SaveError::WornOut)
    }
}

fn open<F: NorFlash>(flash: &mut F, range: Range<u32>) -> Option<Log<'_, F>> {
    let config = QueueConfig::try_new(Some(range).filter(|range| range.len() >= 2 * F::ERASE_SIZE)?).ok()?;
    Some(QueueStorage::new(flash, config, Cache::new_uncached()))
}

struct Save {
    serial: u32,
    settings: Settings,
}

/// The readable record with the highest serial number, in any version of the format; or else new settings with number 0.
async fn newest<F: NorFlash>(log: &mut Log<'_, F>) -> Save {
    let mut found = Save { serial: 0, settings: Settings::new() };
    let Ok(mut records) = log.iter().await else { return found };
    let mut buffer = Buffer::EMPTY;
    while let Ok(Some(record)) = records.next(&mut buffer.0).await {
        if let Some((&serial, bytes)) = record.split_first_chunk()
            && let serial = u32::from_le_bytes(serial)
            && serial > found.serial
            && let Ok(settings) = Settings::from_bytes(bytes)
        {
            found = Save { serial, settings };
        }
    }
    found
}

#[cfg(test)]
mod tests;
