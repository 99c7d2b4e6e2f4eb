//! Settings in flash: a wear-levelled log that survives a power cut at any moment.
//!
//! Each record is a serial number and then the settings; the highest number wins. A key-value map
//! would be the obvious store, but a half-erased page can make it return a stale value.

use core::{fmt, ops::Range};

use embedded_storage_async::nor_flash::NorFlash;
use sequential_storage::cache::{Cache, Uncached};
use sequential_storage::queue::{QueueConfig, QueueStorage};

use super::Settings;

type Log<'a, F> = QueueStorage<&'a mut F, Cache<Uncached, Uncached, Uncached>>;

/// Room for a record, padded to the widest flash word. Some drivers need it aligned.
#[repr(align(4))]
struct Buffer([u8; 32]);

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
        newest(&mut log).await.1
    }

    /// Saves to `range`, which must be two or more whole erase pages. Anything foreign there is
    /// erased. After a power cut, [`Self::load`] gives either these settings or the ones before.
    pub async fn save<F: NorFlash>(&self, flash: &mut F, range: Range<u32>) -> Result<(), SaveError<F::Error>> {
        let mut log = open(flash, range).ok_or(SaveError::Range)?;
        let mut serial = newest(&mut log).await.0;
        let bytes = self.to_bytes();
        let mut buffer = Buffer([0; 32]);
        let record = &mut buffer.0[..4 + bytes.as_ref().len()];
        record[4..].copy_from_slice(bytes.as_ref());
        for erase_first in [false, true] {
            serial = if erase_first { 1 } else { serial.wrapping_add(1) };
            record[..4].copy_from_slice(&serial.to_le_bytes());
            let erased = if erase_first { log.erase_all().await } else { Ok(()) };
            let pushed = if erased.is_ok() { log.push(record, true).await } else { erased };
            if let Err(sequential_storage::Error::Storage { value, .. }) = pushed {
                return Err(SaveError::Flash(value));
            }
            // Foreign bytes can pass for an empty page, so only reading back proves a save.
            if pushed.is_ok() && serial != 0 && newest(&mut log).await.0 == serial {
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

/// The highest serial number and its settings; or zero and the defaults.
async fn newest<F: NorFlash>(log: &mut Log<'_, F>) -> (u32, Settings) {
    let mut found = (0, Settings::new());
    let Ok(mut records) = log.iter().await else { return found };
    let mut buffer = Buffer([0; 32]);
    while let Ok(Some(record)) = records.next(&mut buffer.0).await {
        if let Some((serial, bytes)) = record.split_first_chunk()
            && let Ok(settings) = Settings::from_bytes(bytes)
            && u32::from_le_bytes(*serial) > found.0
        {
            found = (u32::from_le_bytes(*serial), settings);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use embassy_futures::block_on;
    use embedded_storage_async::nor_flash::{ErrorType, NorFlashErrorKind, ReadNorFlash};

    use super::*;
    use crate::math::Dice;
    use crate::ornament::settings::tests::SAMPLE;

    /// Two pages of NOR flash, whose power fails after it has changed a set number of bytes.
    #[derive(Clone)]
    struct Chip<const WORD: usize, const PAGE: usize> {
        bytes: Vec<u8>,
        power: usize,
        /// The bits of the last byte that change as the power fails.
        torn: u8,
        /// Real chips erase in no set order. This visits a page in odd strides.
        erase_stride: usize,
        erases: [u32; 2],
    }

    impl<const WORD: usize, const PAGE: usize> Chip<WORD, PAGE> {
        const RANGE: Range<u32> = 0..2 * PAGE as u32;

        fn holding(bytes: Vec<u8>) -> Self {
            Self { bytes, power: usize::MAX, torn: 0, erase_stride: 1, erases: [0; 2] }
        }

        fn blank() -> Self {
            Self::holding(vec![0xff; 2 * PAGE])
        }

        fn change(&mut self, address: usize, to: u8) -> Result<(), NorFlashErrorKind> {
            let reached = if self.power == 0 { core::mem::take(&mut self.torn) } else { 0xff };
            self.bytes[address] = self.bytes[address] & !reached | to & reached;
            self.power = self.power.checked_sub(1).ok_or(NorFlashErrorKind::Other)?;
            Ok(())
        }

        fn load(&mut self) -> Settings {
            block_on(Settings::load(self, Self::RANGE))
        }

        fn save(&mut self, settings: Settings) -> Result<(), SaveError<NorFlashErrorKind>> {
            block_on(settings.save(self, Self::RANGE))
        }
    }

    impl<const WORD: usize, const PAGE: usize> ErrorType for Chip<WORD, PAGE> {
        type Error = NorFlashErrorKind;
    }

    impl<const WORD: usize, const PAGE: usize> ReadNorFlash for Chip<WORD, PAGE> {
        const READ_SIZE: usize = 1;

        async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
            bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
            Ok(())
        }

        fn capacity(&self) -> usize {
            self.bytes.len()
        }
    }

    impl<const WORD: usize, const PAGE: usize> NorFlash for Chip<WORD, PAGE> {
        const WRITE_SIZE: usize = WORD;
        const ERASE_SIZE: usize = PAGE;

        async fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
            let (from, to) = (from as usize, to as usize);
            self.erases[from / PAGE] += 1;
            (0..to - from).try_for_each(|n| self.change(from + ((n + 1) * self.erase_stride - 1) % (to - from), 0xff))
        }

        async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
            assert!((offset as usize).is_multiple_of(WORD) && bytes.len().is_multiple_of(WORD));
            (offset as usize..)
                .zip(bytes)
                .try_for_each(|(address, byte)| self.change(address, self.bytes[address] & byte))
        }
    }

    fn numbered(best_score: u32) -> Settings {
        Settings { best_score, ..SAMPLE }
    }

    /// Cuts the power at every byte of every save, until both pages have been erased.
    fn cut_everywhere<const WORD: usize, const PAGE: usize>(torn: u8, erase_stride: usize) {
        let (mut chip, mut old) = (Chip::<WORD, PAGE> { erase_stride, ..Chip::blank() }, Settings::new());
        while chip.erases.contains(&0) {
            let new = numbered(old.best_score + 1);
            for power in 0.. {
                let mut cut = Chip { power, torn, ..chip.clone() };
                if cut.save(new).is_ok() {
                    break;
                }
                cut.power = usize::MAX;
                let found = cut.load();
                assert!(found == old || found == new, "save {} cut at byte {power}: {found:?}", new.best_score);
                assert_eq!(cut.save(SAMPLE), Ok(()));
                assert_eq!(cut.load(), SAMPLE);
            }
            chip.save(new).unwrap();
            old = new;
        }
    }

    #[test]
    fn a_power_cut_at_any_byte_leaves_the_old_or_the_new() {
        for (torn, erase_stride) in [(0, 1), (0x5a, 1), (0, 255), (0x0f, 255), (0xc1, 37)] {
            cut_everywhere::<1, 256>(torn, erase_stride);
            cut_everywhere::<4, 256>(torn, erase_stride);
        }
        cut_everywhere::<1, 4096>(0, 1);
    }

    #[test]
    fn blank_or_foreign_flash_gives_the_defaults_and_can_be_saved_to() {
        let mut dice = Dice::new(1, 0);
        let mut images = vec![vec![0xff; 512], vec![0; 512], b"littlefs".repeat(64)];
        for _ in 0..2_000 {
            let blank_share = dice.fraction();
            images.push((0..512).map(|_| if dice.chance(blank_share) { 0xff } else { dice.bits() as u8 }).collect());
        }
        for image in images {
            let mut chip = Chip::<4, 256>::holding(image);
            assert_eq!(chip.load(), Settings::new());
            for number in 0..24 {
                assert_eq!(chip.save(numbered(number)), Ok(()));
                assert_eq!(chip.load(), numbered(number));
            }
        }
    }

    #[test]
    fn wear_is_slight_and_even() {
        let mut chip = Chip::<4, 4096>::blank();
        (0..1_000).for_each(|number| chip.save(numbered(number)).unwrap());
        assert_eq!(chip.erases, [3, 2]);
    }

    /// Fails if a new version of the storage crate would lose what owners have saved.
    #[test]
    fn the_checked_in_flash_image_still_loads() {
        let image = include_bytes!("samples/flash-v1.bin");
        assert_eq!(Chip::<4, 256>::holding(image.to_vec()).load(), SAMPLE);
    }

    #[test]
    fn a_range_that_is_not_two_pages_is_refused() {
        for (start, end) in [(0, 256), (1, 513), (512, 0)] {
            assert_eq!(block_on(SAMPLE.save(&mut Chip::<4, 256>::blank(), start..end)), Err(SaveError::Range));
        }
    }
}
