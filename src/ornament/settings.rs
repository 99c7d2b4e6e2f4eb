//! What the owner has chosen, and the bytes that it is kept in.

use core::fmt;

use embedded_graphics::geometry::{Point, Size};

use crate::options::{Options, Scene, Side, TimeOfDay, Traffic, Weather};

/// Corrections for a panel that differs from its board's usual one. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Panel {
    /// Clockwise, from 0 to 3. An odd number swaps the picture's width and height.
    pub quarter_turns: u8,
    /// Swaps the picture's left and right.
    pub mirrored: bool,
    /// Swaps black and white.
    pub inverted: bool,
    /// Swaps red and blue.
    pub swapped_colours: bool,
}

impl Panel {
    /// Where `point` of a picture of this `size` lands, for a display that cannot turn or mirror by itself.
    pub fn place(self, point: Point, size: Size) -> Point {
        let (right, bottom) = (size.width as i32 - 1, size.height as i32 - 1);
        let (x, y) = (if self.mirrored { right - point.x } else { point.x }, point.y);
        match self.quarter_turns % 4 {
            0 => Point::new(x, y),
            1 => Point::new(bottom - y, x),
            2 => Point::new(right - x, bottom - y),
            _ => Point::new(y, right - x),
        }
    }
}

/// All that outlasts a power cut. A choice left as `None` follows the [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Overrides [`Options::scene`].
    pub scene: Option<Scene>,
    /// Overrides [`Options::weather`].
    pub weather: Option<Weather>,
    /// Overrides [`Options::time`].
    pub time: Option<TimeOfDay>,
    /// Overrides [`Options::traffic`].
    pub traffic: Option<Traffic>,
    /// Overrides [`Options::keep`].
    pub keep: Option<Side>,
    /// Overrides [`Options::calm`].
    pub calm: Option<bool>,
    /// From 1 (bedside) to [`Self::BRIGHTEST`], in steps that look even.
    pub brightness: u8,
    /// From 0 (off) to [`Self::LOUDEST`].
    pub volume: u8,
    /// How long after the last press to fall asleep, or 0 for never.
    pub sleep_minutes: u8,
    /// Corrections for the panel.
    pub panel: Panel,
    /// The best game of Padiddle.
    pub best_score: u32,
}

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
            Self::Version(version) => write!(f, "settings are in format {version}, but only {VERSION} is understood"),
            Self::Length(length) => write!(f, "settings take {LENGTH} bytes, not {length}"),
            Self::Value(name) => write!(f, "the {name} setting is out of range"),
        }
    }
}

impl core::error::Error for DecodeError {}

const VERSION: u8 = 1;
const LENGTH: usize = 15;

/// Backlight duty for each brightness: equal steps of CIE lightness, from 5.5 to 100.
const DUTY: [u16; Settings::BRIGHTEST as usize] = {
    let mut duty = [0; Settings::BRIGHTEST as usize];
    let mut step = 0;
    while step < duty.len() {
        let lightness = 5.5 + 13.5 * step as f64;
        let root = (lightness + 16.0) / 116.0;
        let luminance = if lightness > 8.0 { root * root * root } else { lightness / 903.3 };
        duty[step] = (luminance * 65535.0 + 0.5) as u16;
        step += 1;
    }
    duty
};

impl Settings {
    /// The highest [`Self::brightness`].
    pub const BRIGHTEST: u8 = 8;
    /// The highest [`Self::volume`].
    pub const LOUDEST: u8 = 3;

    /// The defaults: bright, silent, awake, and otherwise as the [`Options`] say.
    pub const fn new() -> Self {
        Self {
            scene: None,
            weather: None,
            time: None,
            traffic: None,
            keep: None,
            calm: None,
            brightness: Self::BRIGHTEST,
            volume: 0,
            sleep_minutes: 0,
            panel: Panel { quarter_turns: 0, mirrored: false, inverted: false, swapped_colours: false },
            best_score: 0,
        }
    }

    /// The stored form, which starts with its version. Levels are brought within their ranges.
    pub fn to_bytes(&self) -> impl AsRef<[u8]> + use<> {
        let Panel { quarter_turns, mirrored, inverted, swapped_colours } = self.panel;
        let [best0, best1, best2, best3] = self.best_score.to_le_bytes();
        let bytes: [u8; LENGTH] = [
            VERSION,
            encode(self.scene, Scene::ALL),
            encode(self.weather, Weather::ALL),
            encode(self.time, TimeOfDay::ALL),
            encode(self.traffic, Traffic::ALL),
            encode(self.keep, Side::ALL),
            encode(self.calm, &[false, true]),
            self.brightness.clamp(1, Self::BRIGHTEST),
            self.volume.min(Self::LOUDEST),
            self.sleep_minutes,
            quarter_turns & 3 | u8::from(mirrored) << 2 | u8::from(inverted) << 3 | u8::from(swapped_colours) << 4,
            best0,
            best1,
            best2,
            best3,
        ];
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        if let Some(&version) = bytes.first().filter(|&&version| version != VERSION) {
            return Err(DecodeError::Version(version));
        }
        let bytes: [u8; LENGTH] = bytes.try_into().map_err(|_| DecodeError::Length(bytes.len()))?;
        let [_, scene, weather, time, traffic, keep, calm, brightness, volume, sleep_minutes, panel, best @ ..] = bytes;
        let within =
            |value, low, high, name| (low..=high).contains(&value).then_some(value).ok_or(DecodeError::Value(name));
        let panel = within(panel, 0, 31, "panel")?;
        Ok(Self {
            scene: decode(scene, Scene::ALL, "scene")?,
            weather: decode(weather, Weather::ALL, "weather")?,
            time: decode(time, TimeOfDay::ALL, "time")?,
            traffic: decode(traffic, Traffic::ALL, "traffic")?,
            keep: decode(keep, Side::ALL, "side")?,
            calm: decode(calm, &[false, true], "calm")?,
            brightness: within(brightness, 1, Self::BRIGHTEST, "brightness")?,
            volume: within(volume, 0, Self::LOUDEST, "volume")?,
            sleep_minutes,
            panel: Panel {
                quarter_turns: panel & 3,
                mirrored: panel & 4 != 0,
                inverted: panel & 8 != 0,
                swapped_colours: panel & 16 != 0,
            },
            best_score: u32::from_le_bytes(best),
        })
    }

    /// `options`, with the owner's choices laid over them.
    pub(super) fn over(&self, options: &Options) -> Options {
        Options {
            scene: self.scene.unwrap_or(options.scene),
            weather: self.weather.unwrap_or(options.weather),
            time: self.time.unwrap_or(options.time),
            traffic: self.traffic.unwrap_or(options.traffic),
            keep: self.keep.unwrap_or(options.keep),
            calm: self.calm.unwrap_or(options.calm),
            ..*options
        }
    }

    /// The share of the time that the backlight is on, out of `u16::MAX`.
    pub(super) fn duty(&self) -> u16 {
        DUTY[usize::from(self.brightness.clamp(1, Self::BRIGHTEST) - 1)]
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}

/// Zero for no choice, then each choice by its place. New choices must go at the end.
fn encode<T: PartialEq>(choice: Option<T>, all: &[T]) -> u8 {
    all.iter().position(|each| Some(each) == choice.as_ref()).map_or(0, |place| place as u8 + 1)
}

fn decode<T: Copy>(byte: u8, all: &[T], name: &'static str) -> Result<Option<T>, DecodeError> {
    let choice = |place: u8| all.get(usize::from(place)).copied().ok_or(DecodeError::Value(name));
    byte.checked_sub(1).map(choice).transpose()
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::math::Dice;

    const SAMPLE_BYTES: &[u8] = include_bytes!("samples/settings-v1.bin");

    pub const SAMPLE: Settings = Settings {
        scene: Some(Scene::Tour),
        weather: Some(Weather::Rain),
        time: Some(TimeOfDay::Day),
        traffic: None,
        keep: Some(Side::Right),
        calm: Some(true),
        brightness: 3,
        volume: 2,
        sleep_minutes: 30,
        panel: Panel { quarter_turns: 3, mirrored: false, inverted: true, swapped_colours: true },
        best_score: 1234,
    };

    #[test]
    fn version_one_is_as_checked_in() {
        assert_eq!(Settings::from_bytes(SAMPLE_BYTES), Ok(SAMPLE));
        assert_eq!(SAMPLE.to_bytes().as_ref(), SAMPLE_BYTES);
    }

    #[test]
    fn refusals_name_the_cause() {
        assert_eq!(Settings::from_bytes(&[]), Err(DecodeError::Length(0)));
        assert_eq!(Settings::from_bytes(&SAMPLE_BYTES[..9]), Err(DecodeError::Length(9)));
        assert_eq!(Settings::from_bytes(&[2; 40]), Err(DecodeError::Version(2)));
        let mut bytes = SAMPLE_BYTES.to_vec();
        bytes[7] = 0;
        assert_eq!(Settings::from_bytes(&bytes), Err(DecodeError::Value("brightness")));
    }

    #[test]
    fn whatever_decodes_encodes_to_the_same_bytes() {
        let mut dice = Dice::new(1, 0);
        let mut accepted = 0;
        for _ in 0..20_000 {
            let mut bytes = SAMPLE_BYTES.to_vec();
            for _ in 0..3 {
                bytes[dice.below(LENGTH as u32) as usize] = dice.bits() as u8 >> dice.below(8);
            }
            if let Ok(settings) = Settings::from_bytes(&bytes) {
                assert_eq!(settings.to_bytes().as_ref(), bytes);
                accepted += 1;
            }
        }
        assert!((2_000..18_000).contains(&accepted), "{accepted}");
    }

    #[test]
    fn brightness_steps_look_even_and_reach_bedside_dim() {
        let lightness = DUTY.map(|duty| 116.0 * (f64::from(duty) / 65535.0).cbrt() - 16.0);
        assert!(lightness.windows(2).all(|pair| (pair[1] - pair[0] - 13.5).abs() < 0.4), "{lightness:?}");
        assert!(DUTY[0] < u16::MAX / 150);
        assert_eq!(Settings::new().duty(), u16::MAX);
    }
}
