//! The bytes that settings are kept in. Each version adds to the end of the last.
//!
//! | Version | Bytes | Holds |
//! |---|---|---|
//! | 1 | 0 | The version |
//! | 1 | 1 to 6 | Scene, weather, time, traffic, side and calm, as codes |
//! | 1 | 7 to 9 | Brightness, volume and minutes until sleep |
//! | 1 | 10 | The panel: two bits of turns, then mirrored, inverted and swapped colours |
//! | 1 | 11 to 14 | The best score, low byte first |
//! | 2 | 15 to 22 | Place, sound, the four parts of quiet hours, trim and hints, as codes |
//! | 2 | 23 to 43 | The image's default for each [`Setting`], as codes |
//!
//! A code is zero for no choice, or else one more than the choice's index.

use core::fmt;
use core::ops::Range;

use super::{Corrections, Setting, Settings};

const VERSION: u8 = 2;
/// For each version from 1.
const LENGTHS: [usize; VERSION as usize] = [15, 44];
const LENGTH: usize = LENGTHS[VERSION as usize - 1];

const BRIGHTNESS: usize = 7;
const VOLUME: usize = 8;
const SLEEP: usize = 9;
const PANEL: usize = 10;
const BEST_SCORE: usize = 11;
const DEFAULTS: Range<usize> = 23..44;

/// The settings that are kept as codes, and where.
const CODES: [(Setting, usize); 14] = [
    (Setting::Scene, 1),
    (Setting::Weather, 2),
    (Setting::Time, 3),
    (Setting::Traffic, 4),
    (Setting::Keep, 5),
    (Setting::Calm, 6),
    (Setting::Place, 15),
    (Setting::Sound, 16),
    (Setting::Quiet, 17),
    (Setting::QuietFrom, 18),
    (Setting::QuietUntil, 19),
    (Setting::QuietBrightness, 20),
    (Setting::Trim, 21),
    (Setting::Hints, 22),
];

/// Why some bytes are not [`Settings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// They are in this unknown version of the format.
    Version(u8),
    /// They have this length, which is wrong.
    Length(usize),
    /// This setting is out of range.
    Value(&'static str),
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(version) => {
                write!(f, "settings are in format {version}, but only 1 to {VERSION} are understood")
            }
            Self::Length(length) => {
                write!(f, "settings take {LENGTH} bytes, or {} in format 1, not {length}", LENGTHS[0])
            }
            Self::Value(name) => write!(f, "the {name} setting is out of range"),
        }
    }
}

impl core::error::Error for DecodeError {}

impl Settings {
    /// The stored form, which starts with its version. Levels are brought within their ranges.
    pub fn to_bytes(&self) -> impl AsRef<[u8]> + use<> {
        self.encode()
    }

    fn encode(&self) -> [u8; LENGTH] {
        let Corrections { quarter_turns, mirrored, inverted, swapped_colours } = self.panel;
        let mut bytes = [0; LENGTH];
        bytes[0] = VERSION;
        for (setting, at) in CODES {
            bytes[at] = setting.get(self).map_or(0, |index| index + 1);
        }
        bytes[BRIGHTNESS] = self.brightness.clamp(1, Self::BRIGHTEST);
        bytes[VOLUME] = self.volume.min(Self::LOUDEST);
        bytes[SLEEP] = self.sleep_minutes;
        bytes[PANEL] =
            quarter_turns & 3 | u8::from(mirrored) << 2 | u8::from(inverted) << 3 | u8::from(swapped_colours) << 4;
        bytes[BEST_SCORE..][..4].copy_from_slice(&self.best_score.to_le_bytes());
        bytes[DEFAULTS].copy_from_slice(&self.defaults.codes);
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote, in this release or an earlier one.
    pub fn from_bytes(stored: &[u8]) -> Result<Self, DecodeError> {
        let &version = stored.first().ok_or(DecodeError::Length(0))?;
        let &length = LENGTHS.get(usize::from(version.wrapping_sub(1))).ok_or(DecodeError::Version(version))?;
        if stored.len() != length {
            return Err(DecodeError::Length(stored.len()));
        }
        // The migration: what an earlier version lacks is as in new settings.
        let mut bytes = if version == VERSION { [0; LENGTH] } else { Self::new().encode() };
        bytes[..length].copy_from_slice(stored);
        Self::decode(&bytes)
    }

    fn decode(bytes: &[u8; LENGTH]) -> Result<Self, DecodeError> {
        let checked = |at: usize, least: u8, most: u8, name: &'static str| {
            (least..=most).contains(&bytes[at]).then_some(bytes[at]).ok_or(DecodeError::Value(name))
        };
        let panel = checked(PANEL, 0, 31, "panel")?;
        let mut settings = Self {
            brightness: checked(BRIGHTNESS, 1, Self::BRIGHTEST, "brightness")?,
            volume: checked(VOLUME, 0, Self::LOUDEST, "volume")?,
            sleep_minutes: bytes[SLEEP],
            panel: Corrections {
                quarter_turns: panel & 3,
                mirrored: panel & 4 != 0,
                inverted: panel & 8 != 0,
                swapped_colours: panel & 16 != 0,
            },
            best_score: u32::from_le_bytes(core::array::from_fn(|byte| bytes[BEST_SCORE + byte])),
            ..Self::new()
        };
        for (setting, at) in CODES {
            let needs_a_choice = setting.get(&const { Self::new() }).is_some();
            let name = if setting == Setting::Keep { "side" } else { setting.key() };
            let code = checked(at, needs_a_choice.into(), setting.count(), name)?;
            setting.set(&mut settings, code.checked_sub(1));
        }
        for ((setting, key), at) in Setting::ALL.into_iter().zip(DEFAULTS) {
            settings.defaults.codes[setting as usize] = checked(at, 0, setting.count(), key)?;
        }
        Ok(settings)
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::math::Dice;
    use crate::ornament::{Defaults, Quiet, QuietHours};
    use crate::sound::Sound;
    use crate::{Place, Scene, Side, TimeOfDay, Traffic, Weather};

    const BYTES_V1: &[u8] = include_bytes!("../samples/settings-v1.bin");
    const BYTES_V2: &[u8] = include_bytes!("../samples/settings-v2.bin");

    pub const SAMPLE_V1: Settings = Settings {
        scene: Some(Scene::Tour),
        weather: Some(Weather::Rain),
        time: Some(TimeOfDay::Day),
        traffic: None,
        keep: Some(Side::Right),
        calm: Some(true),
        brightness: 3,
        volume: 2,
        sleep_minutes: 30,
        panel: Corrections { quarter_turns: 3, mirrored: false, inverted: true, swapped_colours: true },
        best_score: 1234,
        ..Settings::new()
    };

    pub const SAMPLE: Settings = Settings {
        weather: Some(Weather::Storm),
        time: Some(TimeOfDay::Dark),
        traffic: Some(Traffic::Rush),
        place: Some(Place::Bridge),
        sound: Sound::Road,
        quiet: QuietHours { mode: Quiet::Sleep, from: 22, until: 6, brightness: 2 },
        clock_trim: -3,
        hints: false,
        defaults: Defaults { codes: [4, 0, 0, 0, 2, 0, 5, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 1] },
        ..SAMPLE_V1
    };

    #[test]
    fn version_two_is_as_checked_in() {
        assert_eq!(Settings::from_bytes(BYTES_V2), Ok(SAMPLE));
        assert_eq!(SAMPLE.to_bytes().as_ref(), BYTES_V2);
        assert_eq!(SAMPLE.defaults.to_string(), "scene=town keep=right brightness=5 place=forest hints=off");
    }

    #[test]
    fn version_one_opens_whole() {
        assert_eq!(Settings::from_bytes(BYTES_V1), Ok(SAMPLE_V1));
    }

    #[test]
    fn refusals_name_the_cause() {
        assert_eq!(Settings::from_bytes(&[]), Err(DecodeError::Length(0)));
        assert_eq!(Settings::from_bytes(&BYTES_V2[..15]), Err(DecodeError::Length(15)));
        assert_eq!(Settings::from_bytes(&[3; 44]), Err(DecodeError::Version(3)));
        assert_eq!(Settings::from_bytes(&[0; 15]), Err(DecodeError::Version(0)));
        let mut bytes = BYTES_V2.to_vec();
        bytes[18] = 25;
        assert_eq!(Settings::from_bytes(&bytes), Err(DecodeError::Value("quiet-from")));
    }

    #[test]
    fn whatever_decodes_encodes_to_the_same_bytes() {
        let mut dice = Dice::new(1, 0);
        let mut accepted = 0;
        for sample in [BYTES_V1, BYTES_V2].into_iter().cycle().take(20_000) {
            let mut bytes = sample.to_vec();
            for _ in 0..3 {
                bytes[dice.below(sample.len() as u32) as usize] = dice.bits() as u8 >> dice.below(8);
            }
            if let Ok(settings) = Settings::from_bytes(&bytes) {
                assert_eq!(settings.to_bytes().as_ref()[1..bytes.len()], bytes[1..]);
                accepted += 1;
            }
        }
        assert!((1_000..18_000).contains(&accepted), "{accepted}");
    }
}
