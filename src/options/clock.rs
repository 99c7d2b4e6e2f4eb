//! The time of day.

use core::{fmt, str::FromStr};

use super::Hours;
use super::scanner::{Scanner, refusal};

pub(super) const DAY_MILLIS: u32 = 86_400_000;

/// A time of day on the 24-hour clock, to the millisecond. It prints as `HH:MM`, and reads that or `2:15 PM`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock {
    millis: u32,
}

refusal! {
    /// Text that is not a time from `00:00` to `23:59`.
    BadClock: "expected a time from 00:00 to 23:59, such as 21:30 or 9:30 PM"
}

impl Clock {
    /// This long after a midnight. Whole days drop out.
    pub const fn from_millis(millis: u64) -> Self {
        Self { millis: (millis % DAY_MILLIS as u64) as u32 }
    }

    /// That time, if there is one.
    pub const fn new(hour: u8, minute: u8, second: u8) -> Option<Self> {
        let millis = ((hour as u32 * 60 + minute as u32) * 60 + second as u32) * 1000;
        if hour < 24 && minute < 60 && second < 60 { Some(Self { millis }) } else { None }
    }

    /// How far it is from `other`, the shorter way round.
    pub(crate) fn millis_from(self, other: Self) -> u32 {
        let apart = self.millis.abs_diff(other.millis);
        apart.min(DAY_MILLIS - apart)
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

    /// From 0 to 59.
    pub const fn second(self) -> u8 {
        (self.millis / 1000 % 60) as u8
    }

    /// As it is shown, without the formatting machinery.
    #[inline(never)]
    pub(crate) fn text(self, hours: Hours) -> ClockText {
        let (hour, minute) = (self.hour(), self.minute());
        let half = if hour < 12 { b'A' } else { b'P' };
        let hour = if hours == Hours::Twelve { (hour + 11) % 12 + 1 } else { hour };
        let letters =
            [b'0' + hour / 10, b'0' + hour % 10, b':', b'0' + minute / 10, b'0' + minute % 10, b' ', half, b'M'];
        ClockText { letters, hours }
    }
}

/// A time of day in letters: `02:15`, or `2:15 AM`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockText {
    letters: [u8; 8],
    hours: Hours,
}

impl ClockText {
    pub fn whole(&self) -> &str {
        self.up_to(if self.hours == Hours::Twelve { 8 } else { 5 })
    }

    /// Without `AM` or `PM`.
    pub fn digits(&self) -> &str {
        self.up_to(5)
    }

    #[inline(never)]
    fn up_to(&self, end: usize) -> &str {
        let start = usize::from(self.hours == Hours::Twelve && self.letters[0] == b'0');
        str::from_utf8(&self.letters[start..end]).unwrap_or_default()
    }

    /// `AM`, `PM` or nothing.
    pub fn half(&self) -> &'static str {
        match (self.hours, self.letters[6]) {
            (Hours::TwentyFour, _) => "",
            (_, b'A') => "AM",
            _ => "PM",
        }
    }
}

impl FromStr for Clock {
    type Err = BadClock;

    fn from_str(text: &str) -> Result<Self, BadClock> {
        Scanner::read_all(text, |text| {
            let hour = text.number(23)? as u8;
            let minute = match text.take(b':').then(|| text.take_while(u8::is_ascii_digit)) {
                Some(&[tens, units]) => Some((tens - b'0') * 10 + (units - b'0')),
                Some(_) => return None,
                None => None,
            };
            if text.is_empty() {
                return Self::new(hour, minute?, 0);
            }
            // Phones and browsers put a no-break space here.
            text.take_while(|byte| b" \xc2\xa0\xe2\x80\xaf".contains(byte));
            let mut letter = |capital: u8| {
                let is_next = text.take(capital) || text.take(capital.to_ascii_lowercase());
                _ = is_next && text.take(b'.');
                is_next
            };
            let hours_before = if letter(b'A') { 0 } else { letter(b'P').then_some(12)? };
            Self::new(hours_before + hour % 12, minute.unwrap_or(0), 0)
                .filter(|_| letter(b'M') && (1..=12).contains(&hour))
        })
        .ok_or(BadClock)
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
            assert_eq!(clock.to_string(), clock.text(Hours::TwentyFour).whole());
            let text = clock.text(Hours::Twelve);
            let [whole, digits] = [text.whole(), text.digits()];
            assert_eq!((whole.parse(), whole), (Ok(clock), format!("{digits} {}", text.half()).as_str()));
            assert!(!whole.starts_with('0'), "{whole}");
        }
        assert_eq!("7:05".parse::<Clock>(), "07:05".parse());
        let twelve_hour = ["2:15 PM", "2:15pm", "02:15\u{202f}p.m.", "2 PM", "12:05 AM", "12:05 pm", "9am"];
        let read = twelve_hour.map(|text| text.parse::<Clock>().unwrap().to_string());
        assert_eq!(read, ["14:15", "14:15", "14:15", "14:00", "00:05", "12:05", "09:00"]);
        for text in [
            "24:00", "12:60", "12", "12:5", ":30", "+1:30", "1:+3", "12:30:00", "12.30", "13:05pm", "0:05 AM",
            "7:05 P", "7:05 ", "",
        ] {
            assert_eq!(text.parse::<Clock>(), Err(BadClock), "{text}");
        }
    }
}
