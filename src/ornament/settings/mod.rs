//! What the owner has chosen.

mod blocking;
mod defaults;
mod format;
mod setting;
mod storage;

use embedded_graphics::geometry::{Point, Size};

pub use self::defaults::{DefaultError, Defaults};
pub use self::format::DecodeError;
#[cfg(test)]
pub use self::format::tests::SAMPLE;
pub use self::setting::Setting;
pub use self::storage::SaveError;
use crate::options::{Clock, Options, Place, Scene, Side, TimeOfDay, Traffic, Weather};
use crate::sound::Sound;

/// Corrections for a panel that differs from its board's usual one. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Corrections {
    /// Clockwise, from 0 to 3. An odd number swaps the picture's width and height.
    pub quarter_turns: u8,
    /// Swaps the picture's left and right.
    pub mirrored: bool,
    /// Swaps black and white.
    pub inverted: bool,
    /// Swaps red and blue.
    pub swapped_colours: bool,
}

impl Corrections {
    /// Where `point` of a picture of this `size` lands, for a display that cannot turn or mirror by itself.
    pub fn place(self, point: Point, size: Size) -> Point {
        let right = size.width as i32 - 1;
        let bottom = size.height as i32 - 1;
        let x = if self.mirrored { right - point.x } else { point.x };
        let y = point.y;
        match self.quarter_turns % 4 {
            0 => Point::new(x, y),
            1 => Point::new(bottom - y, x),
            2 => Point::new(right - x, bottom - y),
            _ => Point::new(y, right - x),
        }
    }
}

/// What the ornament does in [`QuietHours`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quiet {
    /// There are no quiet hours.
    Off,
    /// It is dim and silent, and an automatic sky has no daytime.
    Dim,
    /// It sleeps. A button wakes it, as for `Dim`, for a minute.
    Sleep,
}

/// A part of each day in which not to disturb. It needs the clock to be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuietHours {
    /// What happens in them.
    pub mode: Quiet,
    /// The hour at which they begin, from 0 to 23.
    pub from: u8,
    /// The hour at which they end. If it is the same, there are none.
    pub until: u8,
    /// Takes the place of [`Settings::brightness`].
    pub brightness: u8,
}

impl QuietHours {
    pub(super) fn contains(&self, clock: Clock) -> bool {
        let hours_since_start = |hour: u8| (hour % 24 + 24 - self.from % 24) % 24;
        self.mode != Quiet::Off && hours_since_start(clock.hour()) < hours_since_start(self.until)
    }
}

/// All that outlasts a power cut. A choice left as `None` follows the [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Overrides [`Options::scene`].
    pub scene: Option<Scene>,
    /// Overrides [`Options::place`].
    pub place: Option<Place>,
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
    /// What is played when the volume is up.
    pub sound: Sound,
    /// How long after the last press to fall asleep, or 0 for never.
    pub sleep_minutes: u8,
    /// When not to disturb.
    pub quiet: QuietHours,
    /// Seconds to add to the clock each day, up to [`Self::MOST_TRIM`] either way.
    pub clock_trim: i8,
    /// Corrections for the panel.
    pub panel: Corrections,
    /// Whether the buttons have yet to explain themselves.
    pub hints: bool,
    /// The best game of Padiddle.
    pub best_score: u32,
    /// Those of the image that last ran, so that the next can tell what it changes.
    pub(super) defaults: Defaults,
}

impl Settings {
    /// The highest [`Self::brightness`].
    pub const BRIGHTEST: u8 = 8;
    /// The highest [`Self::volume`].
    pub const LOUDEST: u8 = 3;
    /// The largest [`Self::clock_trim`]: 139 parts in a million.
    pub const MOST_TRIM: i8 = 12;

    /// Bright, silent, awake, and otherwise as the [`Options`] say.
    pub const fn new() -> Self {
        Self {
            scene: None,
            place: None,
            weather: None,
            time: None,
            traffic: None,
            keep: None,
            calm: None,
            brightness: Self::BRIGHTEST,
            volume: 0,
            sound: Sound::Both,
            sleep_minutes: 0,
            quiet: QuietHours { mode: Quiet::Off, from: 23, until: 7, brightness: 1 },
            clock_trim: 0,
            panel: Corrections { quarter_turns: 0, mirrored: false, inverted: false, swapped_colours: false },
            hints: true,
            best_score: 0,
            defaults: Defaults::new(),
        }
    }

    /// `options`, with the owner's choices laid over them.
    pub(super) fn over(&self, options: &Options) -> Options {
        Options {
            scene: self.scene.unwrap_or(options.scene),
            place: self.place.unwrap_or(options.place),
            weather: self.weather.unwrap_or(options.weather),
            time: self.time.unwrap_or(options.time),
            traffic: self.traffic.unwrap_or(options.traffic),
            keep: self.keep.unwrap_or(options.keep),
            calm: self.calm.unwrap_or(options.calm),
            ..*options
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quiet_hours_may_span_midnight() {
        let hours = |from: u8, until: u8, mode: Quiet| -> Vec<u64> {
            let quiet = QuietHours { mode, from, until, brightness: 1 };
            (0..24).filter(|hour| quiet.contains(Clock::from_millis(hour * 3_600_000))).collect()
        };
        assert_eq!(hours(22, 2, Quiet::Dim), [0, 1, 22, 23]);
        assert_eq!(hours(13, 15, Quiet::Sleep), [13, 14]);
        assert!(hours(5, 5, Quiet::Dim).is_empty());
        assert!(hours(22, 2, Quiet::Off).is_empty());
    }
}
