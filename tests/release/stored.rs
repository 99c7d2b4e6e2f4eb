//! Settings as release 0.1.0 stored them.

use embassy_futures::block_on;
use embedded_storage_async::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use nightdrive::ornament::{DecodeError, Panel, SaveError, Settings};
use nightdrive::{Scene, Side, TimeOfDay, Traffic, Weather};

struct Flash(Vec<u8>);

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 256;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.0[from as usize..to as usize].fill(0xff);
        Ok(())
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.0[offset as usize..].iter_mut().zip(bytes).for_each(|(cell, byte)| *cell &= byte);
        Ok(())
    }
}

fn assert_is_the_sample(settings: Settings) {
    assert_eq!(settings.scene, Some(Scene::Tour));
    assert_eq!(settings.weather, Some(Weather::Rain));
    assert_eq!(settings.time, Some(TimeOfDay::Day));
    assert_eq!(settings.traffic, None::<Traffic>);
    assert_eq!(settings.keep, Some(Side::Right));
    assert_eq!(settings.calm, Some(true));
    assert_eq!([settings.brightness, settings.volume, settings.sleep_minutes], [3u8, 2, 30]);
    assert_eq!(settings.best_score, 1234u32);
    let Panel { quarter_turns, mirrored, inverted, swapped_colours, .. } = settings.panel;
    assert_eq!((quarter_turns, mirrored, inverted, swapped_colours), (3u8, false, true, true));
}

#[test]
fn the_bytes_open_whole_and_can_be_written_again() {
    let settings = Settings::from_bytes(include_bytes!("settings-v1.bin")).unwrap();
    assert_is_the_sample(settings);
    assert_is_the_sample(Settings::from_bytes(settings.to_bytes().as_ref()).unwrap());
}

#[test]
fn the_flash_opens_whole_and_takes_further_saves() {
    let mut flash = Flash(include_bytes!("flash-v1.bin").to_vec());
    let mut settings = block_on(Settings::load(&mut flash, 0..512));
    assert_is_the_sample(settings);
    for score in 0..40 {
        settings.best_score = score;
        assert_eq!(block_on(settings.save(&mut flash, 0..512)), Ok(()));
        assert_eq!(block_on(Settings::load(&mut flash, 0..512)), settings);
    }
}

#[test]
fn errors_keep_their_variants() {
    let mut bytes = *include_bytes!("settings-v1.bin");
    assert_eq!(Settings::from_bytes(&bytes[..3]), Err(DecodeError::Length(3usize)));
    bytes[7] = 200;
    assert_eq!(Settings::from_bytes(&bytes), Err(DecodeError::Value("brightness")));
    bytes[0] = 200;
    assert_eq!(Settings::from_bytes(&bytes), Err(DecodeError::Version(200u8)));

    let refused = block_on(Settings::new().save(&mut Flash(vec![0xff; 256]), 0..256));
    assert_eq!(refused, Err(SaveError::Range));
    assert_ne!(SaveError::Flash(NorFlashErrorKind::Other), SaveError::WornOut);
}
