//! The flash that settings are kept in.

use core::ops::Range;

pub use embedded_storage::nor_flash::NorFlashErrorKind as FlashError;
use embedded_storage::nor_flash::{ErrorType, NorFlash, ReadNorFlash};

/// A few erase sectors that no firmware image reaches, so that flashing a new one leaves them alone.
///
/// Offsets count from the first of them. Offsets and lengths are always in range and multiples of four.
pub trait Sectors {
    /// How many there are: two or more.
    const COUNT: u32;
    /// The size of each.
    const BYTES: u32;

    /// Fills `bytes`.
    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), FlashError>;

    /// Clears the bits that are clear in `bytes`.
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), FlashError>;

    /// Sets every bit of the sector that starts at `offset`.
    fn erase(&mut self, offset: u32) -> Result<(), FlashError>;
}

/// [`Sectors`] as the core wants them. Every request is checked here.
pub struct Flash<'a, S>(pub &'a mut S);

impl<S: Sectors> Flash<'_, S> {
    pub const RANGE: Range<u32> = 0..S::COUNT * S::BYTES;

    fn check(offset: u32, length: usize, unit: u32) -> Result<(), FlashError> {
        if offset > Self::RANGE.end || length > (Self::RANGE.end - offset) as usize {
            Err(FlashError::OutOfBounds)
        } else if !offset.is_multiple_of(unit) || !length.is_multiple_of(unit as usize) {
            Err(FlashError::NotAligned)
        } else {
            Ok(())
        }
    }
}

impl<S> ErrorType for Flash<'_, S> {
    type Error = FlashError;
}

impl<S: Sectors> ReadNorFlash for Flash<'_, S> {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), FlashError> {
        Self::check(offset, bytes.len(), 4)?;
        self.0.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        Self::RANGE.len()
    }
}

impl<S: Sectors> NorFlash for Flash<'_, S> {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = S::BYTES as usize;

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), FlashError> {
        Self::check(offset, bytes.len(), 4)?;
        self.0.write(offset, bytes)
    }

    fn erase(&mut self, from: u32, to: u32) -> Result<(), FlashError> {
        Self::check(from, to.wrapping_sub(from) as usize, S::BYTES)?;
        (from..to).step_by(Self::ERASE_SIZE).try_for_each(|offset| self.0.erase(offset))
    }
}
