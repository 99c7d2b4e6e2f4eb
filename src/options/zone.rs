//! A time zone's present rule, as a POSIX `TZ` string gives it (RFC 8536, section 3.3).

use core::{fmt, str::FromStr};

use super::date::{Date, DateTime};
use super::scanner::{Scanner, refusal};

const MINUTE_MILLIS: i64 = 60_000;
const DAY_MINUTES: u16 = 24 * 60;
/// A change may be given as up to this many hours before or after the start of its day.
const MOST_HOURS: u16 = 167;
/// 02:00.
const USUAL_CHANGE_MINUTES: i16 = 120;

/// How far a place's clocks are from UTC, and when they change for summer.
///
/// It reads POSIX `TZ` text such as `CET-1CEST,M3.5.0,M10.5.0/3`, in which offsets count westwards. It keeps no
/// abbreviations, so that prints as `<+01>-1<+02>,M3.5.0,M10.5.0/3`. Days are given only in the `M` form, which
/// is the only one that any zone uses.
// Only integers, so that `None::<Zone>` is all zeroes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone {
    /// Minutes ahead of UTC. With no summer time the two are the same.
    standard: i16,
    summer: i16,
    begins: Change,
    ends: Change,
}

/// When in each year the clocks change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Change {
    /// The month, the week and the weekday, as decimal digits: `M10.5.0` is 1050. Week 5 is the last, and day 0 Sunday.
    day: i16,
    /// After that day's midnight, by the clocks as they were.
    minutes: i16,
}

refusal! {
    /// Text that is not a zone's rule.
    BadZone: "expected a POSIX rule, such as JST-9 or CET-1CEST,M3.5.0,M10.5.0/3"
}

impl Change {
    const NEVER: Self = Self { day: 0, minutes: 0 };

    fn month_week_and_weekday(self) -> [i16; 3] {
        [self.day / 100, self.day / 10 % 10, self.day % 10]
    }

    fn is_valid(self) -> bool {
        matches!(self.month_week_and_weekday(), [1..=12, 1..=5, 0..=6])
            && self.minutes.unsigned_abs() / 60 <= MOST_HOURS
    }

    /// When it comes in `year`, to clocks that are `offset` minutes ahead.
    #[inline(never)]
    fn unix_millis(self, year: u16, offset: i16) -> i64 {
        let [month, week, weekday] = self.month_week_and_weekday().map(i32::from);
        let (month, days) = if week == 5 { (month + 1, -7) } else { (month, (week - 1) * 7) };
        let earliest = Date::first_of(year.into(), month as u8).plus_days(days);
        let day = earliest.days() + (weekday + 7 - i32::from(earliest.weekday())) % 7;
        (i64::from(day) * i64::from(DAY_MINUTES) + i64::from(self.minutes - offset)) * MINUTE_MILLIS
    }

    fn read(text: &mut Scanner<'_>) -> Option<Self> {
        text.take(b',').then_some(())?;
        let day = text.number_after(b'M', 12)? * 100 + text.number_after(b'.', 5)? * 10 + text.number_after(b'.', 6)?;
        Some(Self { day: day as i16, minutes: if text.take(b'/') { minutes(text)? } else { USUAL_CHANGE_MINUTES } })
    }
}

impl Zone {
    /// Greenwich, with no summer time.
    pub const UTC: Self = Self { standard: 0, summer: 0, begins: Change::NEVER, ends: Change::NEVER };
    /// The length of [`Self::to_bytes`].
    pub const BYTES: usize = 12;

    /// Always this many minutes ahead of UTC, if that is less than a day.
    pub fn fixed(minutes: i16) -> Option<Self> {
        Self { standard: minutes, summer: minutes, ..Self::UTC }.checked()
    }

    #[inline(never)]
    fn checked(self) -> Option<Self> {
        let changes = [self.begins, self.ends];
        let changes_fit = match self.has_summer_time() {
            true => changes.into_iter().all(Change::is_valid),
            false => changes == [Change::NEVER; 2],
        };
        (changes_fit && self.standard.unsigned_abs().max(self.summer.unsigned_abs()) < DAY_MINUTES).then_some(self)
    }

    fn has_summer_time(&self) -> bool {
        self.summer != self.standard
    }

    /// How many minutes ahead of UTC its clocks are at that moment.
    #[inline(never)]
    pub fn offset_minutes(&self, unix_millis: i64) -> i16 {
        if !self.has_summer_time() {
            return self.standard;
        }
        let (year, ..) = DateTime::from_unix_millis(unix_millis + millis(self.standard)).date.parts();
        let (begins, ends) = (self.begins.unix_millis(year, self.standard), self.ends.unix_millis(year, self.summer));
        // South of the equator the year starts in summer.
        if (begins <= unix_millis) ^ (ends <= unix_millis) ^ (ends < begins) { self.summer } else { self.standard }
    }

    /// What its calendars and clocks show at that moment.
    pub fn local(&self, unix_millis: i64) -> DateTime {
        DateTime::from_unix_millis(unix_millis + millis(self.offset_minutes(unix_millis)))
    }

    /// When its clocks show `local`. Of an hour that comes twice this is the first, and an hour that is skipped is read
    /// as if the clocks had not yet changed.
    pub fn unix_millis(&self, local: DateTime) -> i64 {
        self.either_unix_millis(local, false)
    }

    /// As [`Self::unix_millis`], with the choice of the second time that an hour comes.
    #[inline(never)]
    pub(crate) fn either_unix_millis(&self, local: DateTime, is_second: bool) -> i64 {
        let (ahead, behind) = (self.standard.max(self.summer), self.standard.min(self.summer));
        let by = |offset: i16| local.unix_millis() - millis(offset);
        let fits = |offset: i16| self.offset_minutes(by(offset)) == offset;
        by(if fits(ahead) && !(is_second && fits(behind)) { ahead } else { behind })
    }

    /// Its stored form, which will not change.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let Self { standard, summer, begins, ends } = self;
        bytemuck::must_cast([standard, summer, begins.day, begins.minutes, ends.day, ends.minutes].map(i16::to_le))
    }

    /// Reads [`Self::to_bytes`], and nothing else.
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Option<Self> {
        let words = bytemuck::must_cast::<_, [i16; 6]>(bytes).map(i16::from_le);
        let change = |at: usize| Change { day: words[at], minutes: words[at + 1] };
        Self { standard: words[0], summer: words[1], begins: change(2), ends: change(4) }.checked()
    }

    fn read(text: &mut Scanner<'_>) -> Option<Self> {
        skip_abbreviation(text)?;
        let standard = -minutes(text)?;
        if text.is_empty() {
            return Self::fixed(standard);
        }
        skip_abbreviation(text)?;
        let summer = if text.next_is(b',') { standard + 60 } else { -minutes(text)? };
        Self { standard, summer, begins: Change::read(text)?, ends: Change::read(text)? }.checked()
    }
}

fn millis(minutes: i16) -> i64 {
    (i32::from(minutes) * MINUTE_MILLIS as i32).into()
}

/// `CET` or `<+01>`.
fn skip_abbreviation(text: &mut Scanner<'_>) -> Option<()> {
    let is_quoted = text.take(b'<');
    let letters = text.take_while(if is_quoted { |&byte| byte != b'>' } else { u8::is_ascii_alphabetic });
    (letters.len() >= 3 && text.take(b'>') == is_quoted).then_some(())
}

/// Such as `2` or `-9:30`.
fn minutes(text: &mut Scanner<'_>) -> Option<i16> {
    let (sign, hours) = (text.sign(), text.number(MOST_HOURS)?);
    let minutes = if text.take(b':') { text.number(59)? } else { 0 };
    let has_no_seconds = !text.take(b':') || text.number(0).is_some();
    has_no_seconds.then_some(sign as i16 * (hours * 60 + minutes) as i16)
}

impl FromStr for Zone {
    type Err = BadZone;

    fn from_str(text: &str) -> Result<Self, BadZone> {
        Scanner::read_all(text, Self::read).ok_or(BadZone)
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = |minutes: i16| (minutes < 0, minutes.unsigned_abs() / 60, minutes.unsigned_abs() % 60);
        let time = |f: &mut fmt::Formatter<'_>, minutes: i16| {
            let (is_negative, hours, minutes) = parts(minutes);
            write!(f, "{}{hours}", if is_negative { "-" } else { "" })?;
            if minutes == 0 { Ok(()) } else { write!(f, ":{minutes:02}") }
        };
        let abbreviation = |f: &mut fmt::Formatter<'_>, offset: i16| {
            let (is_negative, hours, minutes) = parts(offset);
            write!(f, "<{}{hours:02}", if is_negative { "-" } else { "+" })?;
            if minutes == 0 { f.write_str(">") } else { write!(f, "{minutes:02}>") }
        };
        abbreviation(f, self.standard)?;
        time(f, -self.standard)?;
        if !self.has_summer_time() {
            return Ok(());
        }
        abbreviation(f, self.summer)?;
        if self.summer != self.standard + 60 {
            time(f, -self.summer)?;
        }
        for change in [self.begins, self.ends] {
            let [month, week, weekday] = change.month_week_and_weekday();
            write!(f, ",M{month}.{week}.{weekday}")?;
            if change.minutes != USUAL_CHANGE_MINUTES {
                f.write_str("/")?;
                time(f, change.minutes)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_prints_and_is_stored_as_it_was_read() {
        for text in ["<+0545>-5:45", "<-02>2<-01>,M3.5.0/-1,M10.5.0/0", "<+1030>-10:30<+11>-11,M10.1.0,M4.1.0"] {
            let zone: Zone = text.parse().unwrap();
            assert_eq!((zone.to_string().as_str(), Zone::from_bytes(zone.to_bytes())), (text, Some(zone)));
        }
        let berlin: Zone = "CET-1CEST,M3.5.0/02:00:00,M10.5.0/3".parse().unwrap();
        assert_eq!(berlin.to_bytes(), [60, 0, 120, 0, 94, 1, 120, 0, 26, 4, 180, 0]);
        assert_eq!(Zone::from_bytes([0xff; Zone::BYTES]), None);
        let changes = ["", ",M3.5.0", ",M0.5.0,M10.5.0", ",M3.0.0,M10.5.0", ",M3.5.7,M10.5.0", ",J60,J300"];
        let unfinished = changes.map(|changes| format!("CET-1CEST{changes}"));
        for text in unfinished.iter().map(String::as_str).chain(["", "UTC", "X1", "<+01-1", "ABC24", "ABC1:00:30"]) {
            assert_eq!(text.parse::<Zone>(), Err(BadZone), "{text}");
        }
    }
}
