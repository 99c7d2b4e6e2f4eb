//! Versions 1 and 2 of the stored form, in which each setting has a fixed place.
//!
//! | From version | Bytes | Holds |
//! |---|---|---|
//! | 1 | 0 | The version |
//! | 1 | 1 to 6 | The first six of [`ORDER`], as codes |
//! | 1 | 7 to 9 | Brightness, volume and minutes until sleep |
//! | 1 | 10 | The panel: two bits of turns, then mirrored, inverted and swapped colours |
//! | 1 | 11 to 14 | The best score, low byte first |
//! | 2 | 15 to 22 | The last eight of [`ORDER`], as codes |
//! | 2 | 23 to 43 | The image's default for each of [`ORDER`], as codes |
//!
//! A code is zero for no choice, or else one more than the choice's index among those that the menu offers.

use super::super::{Corrections, Overrides, Setting, Settings};
use super::{DecodeError, number};

/// For each version from 1.
const LENGTHS: [usize; 2] = [15, 44];

const ORDER: [Setting; 21] = {
    use Setting::*;
    [
        Scene,
        Weather,
        Time,
        Traffic,
        Keep,
        Calm,
        Brightness,
        Volume,
        Sleep,
        Rotation,
        Mirror,
        Invert,
        SwapColours,
        Place,
        Sound,
        Quiet,
        QuietFrom,
        QuietUntil,
        QuietBrightness,
        Trim,
        Hints,
    ]
};

/// Fills in `settings`, which must be new.
pub fn read(version: u8, stored: &[u8], settings: &mut Settings) -> Result<(), DecodeError> {
    let &length = LENGTHS.get(usize::from(version.wrapping_sub(1))).ok_or(DecodeError::Version(version))?;
    let (first, added) =
        stored.split_first_chunk::<15>().filter(|_| stored.len() == length).ok_or(DecodeError::Length(stored.len()))?;

    take_codes(settings, &ORDER[..6], &first[1..])?;
    for (&setting, &value) in ORDER[6..9].iter().zip(&first[7..]) {
        settings.take(setting, Some(value.into()))?;
    }
    let panel = first[10];
    settings.panel = Corrections {
        quarter_turns: panel & 3,
        mirrored: panel & 4 != 0,
        inverted: panel & 8 != 0,
        swapped_colours: panel & 16 != 0,
    };
    settings.best_score = number(&first[11..]).cast_unsigned();

    if let Some((choices, defaults)) = added.split_at_checked(8) {
        take_codes(settings, &ORDER[13..], choices)?;
        settings.defaults = Some(Overrides::new());
        take_codes(settings, &ORDER, defaults)?;
    }
    Ok(())
}

#[inline(never)]
fn take_codes(settings: &mut Settings, order: &[Setting], codes: &[u8]) -> Result<(), DecodeError> {
    for (&setting, &code) in order.iter().zip(codes).filter(|(_, code)| **code != 0) {
        settings.take(setting, setting.values().nth_offered(code - 1))?;
    }
    Ok(())
}
