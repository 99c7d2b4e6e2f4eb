//! The Gregorian calendar. The conversions are Howard Hinnant's "chrono-compatible low-level date algorithms".

use core::{fmt, str::FromStr};

use super::clock::{Clock, DAY_MILLIS};
use super::scanner::{Scanner, refusal};

/// The calendar repeats every era of 400 years.
const ERA_DAYS: i32 = 146_097;
/// From 1 March of the year 0, where the first era begins, to 1 January 1970.
const DAYS_TO_1970: i32 = 719_468;

/// A day. It reads and prints as `YYYY-MM-DD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    days: i32,
}

refusal! {
    /// Text that is not a date from `1900-01-01` to `2199-12-31`.
    BadDate: "expected a year from 1900 to 2199, a month and a day of that month, such as 2027-03-28"
}

impl Date {
    /// That day, if there is one, in a year from 1900 to 2199. January is month 1.
    pub fn new(year: u16, month: u8, day: u8) -> Option<Self> {
        let date = Self::first_of(year.into(), month).plus_days(i32::from(day) - 1);
        ((1900..2200).contains(&year) && date.parts() == (year, month, day)).then_some(date)
    }

    /// Month 13 is January of the next year.
    pub(super) fn first_of(year: i32, month: u8) -> Self {
        // Years begin in March here, so that a leap day comes last.
        let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
        let days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * i32::from(month) + 2) / 5;
        Self { days: days - DAYS_TO_1970 }
    }

    /// The year, the month from 1 and the day from 1.
    pub fn parts(self) -> (u16, u8, u8) {
        let days = (self.days + DAYS_TO_1970) as u32;
        let (era, of_era) = (days / ERA_DAYS as u32, days % ERA_DAYS as u32);
        let year = (of_era - of_era / 1460 + of_era / 36_524 - of_era / 146_096) / 365;
        let of_year = of_era - (365 * year + year / 4 - year / 100);
        let month = (5 * of_year + 2) / 153;
        let day = of_year - (153 * month + 2) / 5 + 1;
        let (carry, month) = if month < 10 { (0, month + 3) } else { (1, month - 9) };
        ((era * 400 + year + carry) as u16, month as u8, day as u8)
    }

    /// From 0 for Sunday to 6 for Saturday.
    pub fn weekday(self) -> u8 {
        (self.days + 4).rem_euclid(7) as u8
    }

    /// Since 1 January 1970.
    pub(crate) const fn days(self) -> i32 {
        self.days
    }

    pub(crate) const fn plus_days(self, days: i32) -> Self {
        Self { days: self.days + days }
    }
}

impl FromStr for Date {
    type Err = BadDate;

    fn from_str(text: &str) -> Result<Self, BadDate> {
        Scanner::read_all(text, |text| {
            let year = text.number(9999)?;
            Self::new(year, text.number_after(b'-', 12)? as u8, text.number_after(b'-', 31)? as u8)
        })
        .ok_or(BadDate)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.parts();
        write!(f, "{year:04}-{month:02}-{day:02}")
    }
}

/// What a calendar and a clock show together, in no particular zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DateTime {
    /// The day.
    pub date: Date,
    /// The time of day.
    pub clock: Clock,
}

impl DateTime {
    /// What they show at Greenwich, this long after 1970 began there. [`Zone::local`](super::Zone::local) is for
    /// anywhere else.
    pub fn from_unix_millis(millis: i64) -> Self {
        let days = millis.div_euclid(DAY_MILLIS.into());
        let clock = Clock::from_millis((millis - days * i64::from(DAY_MILLIS)) as u64);
        Self { date: Date { days: days as i32 }, clock }
    }

    /// The reverse of [`Self::from_unix_millis`].
    pub fn unix_millis(self) -> i64 {
        i64::from(self.date.days) * i64::from(DAY_MILLIS) + i64::from(self.clock.millis())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_day_of_three_centuries_follows_the_last_and_reads_back() {
        let mut expected = Date::new(1900, 1, 1).unwrap();
        for (year, month, day) in (1900..2200).flat_map(|y| (0..14).flat_map(move |m| (0..33).map(move |d| (y, m, d))))
        {
            let february = if year % 4 == 0 && (year % 100 != 0 || year == 2000) { 29 } else { 28 };
            let length = [0, 31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0][usize::from(month)];
            assert_eq!(Date::new(year, month, day), (1..=length).contains(&day).then_some(expected));
            if (1..=length).contains(&day) {
                assert_eq!(expected.to_string().parse(), Ok(expected));
                expected = expected.plus_days(1);
            }
        }
        let billennium = DateTime::from_unix_millis(1_000_000_000_000);
        assert_eq!(format!("{} {}", billennium.date, billennium.clock), "2001-09-09 01:46");
        assert_eq!((billennium.date.weekday(), billennium.unix_millis()), (0, 1_000_000_000_000));
        assert_eq!(DateTime::from_unix_millis(-1).date.to_string(), "1969-12-31");
    }

    #[test]
    fn nothing_else_is_a_date() {
        for text in ["2027-02-29", "27-03-28", "28-03-2027", "2027-03", "2027-03-28-", "2200-01-01", "2027-+3-01", ""] {
            assert_eq!(text.parse::<Date>(), Err(BadDate), "{text}");
        }
    }
}
