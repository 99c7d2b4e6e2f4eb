//! Saving and loading with a flash driver that blocks.

use core::ops::Range;

use embassy_futures::block_on;
use embedded_storage::nor_flash::{ErrorType, NorFlash};
use embedded_storage_async::nor_flash as asynchronous;

use super::{SaveError, Settings};

impl Settings {
    /// [`Self::load`], for a blocking driver.
    pub fn load_blocking<F: NorFlash>(flash: &mut F, range: Range<u32>) -> Self {
        Self::find_blocking(flash, range).unwrap_or_default()
    }

    /// [`Self::find`], for a blocking driver.
    pub fn find_blocking<F: NorFlash>(flash: &mut F, range: Range<u32>) -> Option<Self> {
        block_on(Self::find(&mut Blocking(flash), range))
    }

    /// [`Self::save`], for a blocking driver.
    pub fn save_blocking<F: NorFlash>(&self, flash: &mut F, range: Range<u32>) -> Result<(), SaveError<F::Error>> {
        block_on(self.save(&mut Blocking(flash), range))
    }
}

/// A blocking driver as an asynchronous one that is always ready.
pub struct Blocking<'a, F>(pub &'a mut F);

impl<F: NorFlash> ErrorType for Blocking<'_, F> {
    type Error = F::Error;
}

impl<F: NorFlash> asynchronous::ReadNorFlash for Blocking<'_, F> {
    const READ_SIZE: usize = F::READ_SIZE;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), F::Error> {
        self.0.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.capacity()
    }
}

impl<F: NorFlash> asynchronous::NorFlash for Blocking<'_, F> {
    const WRITE_SIZE: usize = F::WRITE_SIZE;
    const ERASE_SIZE: usize = F::ERASE_SIZE;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), F::Error> {
        self.0.erase(from, to)
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), F::Error> {
        self.0.write(offset, bytes)
    }
}
