//! Saving and loading on a model of flash whose power can fail.

use embassy_embedded_hal::adapter::BlockingAsync;
use embassy_futures::block_on;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

use super::{Range, SaveError, Settings};
use crate::math::Dice;
use crate::ornament::settings::format::tests::{BYTES_V1, BYTES_V2, SAMPLE_V1, personal_sample, sample, sample_v2};

const FLASH_V1: &[u8] = include_bytes!("../../samples/flash-v1.bin");
const FLASH_V2: &[u8] = include_bytes!("../../samples/flash-v2.bin");
const FLASH_V3: &[u8] = include_bytes!("../../samples/flash-v3.bin");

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
        Settings::load_blocking(self, Self::RANGE)
    }

    fn save(&mut self, settings: Settings) -> Result<(), SaveError<NorFlashErrorKind>> {
        settings.save_blocking(self, Self::RANGE)
    }
}

impl<const WORD: usize, const PAGE: usize> ErrorType for Chip<WORD, PAGE> {
    type Error = NorFlashErrorKind;
}

impl<const WORD: usize, const PAGE: usize> ReadNorFlash for Chip<WORD, PAGE> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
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

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        let from = from as usize;
        let to = to as usize;
        self.erases[from / PAGE] += 1;
        (0..to - from).try_for_each(|n| self.change(from + ((n + 1) * self.erase_stride - 1) % (to - from), 0xff))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        assert!((offset as usize).is_multiple_of(WORD) && bytes.len().is_multiple_of(WORD));
        (offset as usize..).zip(bytes).try_for_each(|(address, byte)| self.change(address, self.bytes[address] & byte))
    }
}

/// Ways for the power to fail: the bits that change in the last byte, and the order of an erase.
const FAILURES: [(u8, usize); 5] = [(0, 1), (0x5a, 1), (0, 255), (0x0f, 255), (0xc1, 37)];

fn numbered(best_score: u32) -> Settings {
    Settings { best_score, ..sample() }
}

/// Cuts the power at every byte of every save, until both pages have been erased.
fn cut_everywhere<const WORD: usize, const PAGE: usize>(chip: Chip<WORD, PAGE>, torn: u8, erase_stride: usize) {
    let mut chip = Chip { erase_stride, ..chip };
    let mut old = chip.load();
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
            assert_eq!(cut.save(sample()), Ok(()));
            assert_eq!(cut.load(), sample());
        }
        chip.save(new).unwrap();
        old = new;
    }
}

#[test]
fn a_power_cut_at_any_byte_leaves_the_old_or_the_new() {
    for (torn, erase_stride) in FAILURES {
        cut_everywhere(Chip::<1, 256>::blank(), torn, erase_stride);
        cut_everywhere(Chip::<4, 256>::blank(), torn, erase_stride);
    }
    cut_everywhere(Chip::<4, 1024>::blank(), 0, 1);
}

#[test]
fn a_power_cut_at_any_byte_of_the_longest_save_loses_nothing() {
    let (mut chip, new) = (Chip::<4, 1024>::blank(), personal_sample());
    // Each page holds two, so the last erases the first.
    for best_score in 1..=5 {
        let (old, new) = (chip.load(), Settings { best_score, ..new });
        for power in (0..).take_while(|&power| Chip { power, ..chip.clone() }.save(new).is_err()) {
            let mut cut = Chip { power, ..chip.clone() };
            _ = cut.save(new);
            assert!([old, new].contains(&Chip { power: usize::MAX, ..cut }.load()), "{best_score} at byte {power}");
        }
        chip.save(new).unwrap();
    }
    assert!(chip.erases.iter().any(|&erases| erases > 0));
}

/// A log as an earlier release left it after `saves` saves of `settings`, each with a better score.
fn earlier_flash(settings: &[u8], saves: u32) -> Chip<4, 256> {
    let mut chip = Chip::<4, 256>::blank();
    let mut flash = BlockingAsync::new(&mut chip);
    let mut log = super::open(&mut flash, 0..512).unwrap();
    for serial in (1..=saves).map(u32::to_le_bytes) {
        block_on(log.push(&[&serial, &settings[..11], &serial, &settings[15..]].concat(), true)).unwrap();
    }
    Chip::holding(chip.bytes)
}

#[test]
fn a_power_cut_at_any_byte_of_either_migration_loses_nothing() {
    for (torn, erase_stride) in FAILURES {
        cut_everywhere(Chip::<4, 256>::holding(FLASH_V1.to_vec()), torn, erase_stride);
        cut_everywhere(Chip::<4, 256>::holding(FLASH_V2.to_vec()), torn, erase_stride);
        // The first new record may fall anywhere in either page.
        for (bytes, settings, most_saves) in [(BYTES_V1, SAMPLE_V1, 20), (BYTES_V2, sample_v2(), 9)] {
            for saves in 1..=most_saves {
                let mut chip = earlier_flash(bytes, saves);
                assert_eq!(chip.load(), Settings { best_score: saves, ..settings });
                cut_everywhere(chip, torn, erase_stride);
            }
        }
    }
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
    let erases = |settings: Settings| {
        let mut chip = Chip::<4, 4096>::blank();
        (0..1_000).for_each(|best_score| chip.save(Settings { best_score, ..settings }).unwrap());
        chip.erases
    };
    assert_eq!(erases(SAMPLE_V1), [6, 5], "with half of the settings changed");
    assert_eq!(erases(sample()), [12, 11], "with all of them");
}

/// Fails if a new version of the storage crate would lose what owners have saved.
#[test]
fn the_checked_in_flash_images_still_load() {
    assert_eq!(Chip::<4, 256>::holding(FLASH_V1.to_vec()).load(), SAMPLE_V1);
    assert_eq!(Chip::<4, 256>::holding(FLASH_V2.to_vec()).load(), sample_v2());
    assert_eq!(Chip::<4, 256>::holding(FLASH_V3.to_vec()).load(), sample());
}

#[test]
fn a_range_that_is_not_two_pages_is_refused() {
    for (start, end) in [(0, 256), (1, 513), (512, 0)] {
        assert_eq!(sample().save_blocking(&mut Chip::<4, 256>::blank(), start..end), Err(SaveError::Range));
    }
}
