//! The time of day.

use core::{fmt, str::FromStr};

const DAY_MILLIS: u32 = 86_400_000;

/// A time of day on the 24-hour clock, to the millisecond. It reads and prints as `HH:MM`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock {
    millis: u32,
}

/// Text that is not a time from `00:00` to `23:59`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadClock;

impl fmt::Display for BadClock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a time from 00:00 to 23:59, such as 21:30")
    }
}

impl core::error::Error for BadClock {}

impl Clock {
    /// This long after a midnight. Whole days drop out.
    pub const fn from_millis(millis: u64) -> Self {
        Self { millis: (millis % DAY_MILLIS as u64) as u32 }
    }

    /// `millis` later, or earlier if that is negative.
    pub(crate) const fn after(self, millis: i64) -> Self {
        Self { millis: (self.millis as i64 + millis).rem_euclid(DAY_MILLIS as i64) as u32 }
    }

    /// Since midnight.
    pub const fn millis(self) -> u32 {
        self.millis
    }

    /// From 0 to 23.
    pub const fn hour(self) -> u8 {
        (self.millis / 3_600_000) as u8
    }

    /// From 0 to 59.
    pub const fn minute(self) -> u8 {
        (self.millis / 60_000 % 60) as u8
    }

    /// `HH:MM`, without the formatting machinery.
    pub(crate) const fn digits(self) -> [u8; 5] {
        let (hour, minute) = (self.hour(), self.minute());
        [b'0' + hour / 10, b'0' + hour % 10, b':', b'0' + minute / 10, b'0' + minute % 10]
    }
}

impl FromStr for Clock {
    type Err = BadClock;

    fn from_str(text: &str) -> Result<Self, BadClock> {
        let number = |digits: &str, limit: u64| {
            let plain = digits.len() <= 2 && digits.bytes().all(|digit| digit.is_ascii_digit());
            digits.parse::<u64>().ok().filter(|&number| plain && number < limit).ok_or(BadClock)
        };
        let (hour, minute) = text.split_once(':').filter(|(_, minute)| minute.len() == 2).ok_or(BadClock)?;
        Ok(Self::from_millis((number(hour, 24)? * 60 + number(minute, 60)?) * 60_000))
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.hour(), self.minute())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_minute_reads_back_and_nothing_else_is_read() {
        for clock in (0..1440).map(|minute| Clock::from_millis(minute * 60_000)) {
            assert_eq!(clock.to_string().parse(), Ok(clock));
            assert_eq!(clock.to_string().as_bytes(), clock.digits());
        }
        assert_eq!("7:05".parse::<Clock>(), "07:05".parse());
        for text in ["24:00", "12:60", "12", "12:5", ":30", "+1:30", "1:+3", "12:30:00", "12.30", "7:05pm", ""] {
            assert_eq!(text.parse::<Clock>(), Err(BadClock), "{text}");
        }
    }
}
