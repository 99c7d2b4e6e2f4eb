//! A year of dates and of changes of the clocks, on an ornament that is told the time once.

use super::*;
use crate::math::Time;

/// 1 July 2027. The year that follows has a leap day.
const START_MINUTE: i64 = 1_814_400_000 / 60;
const DAY_MINUTES: i64 = 24 * 60;
const MONTH_DAYS: [u8; 12] = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/// A rule, the minutes by which its clocks are ahead of UTC at the start, and those after each change.
type Year = (&'static str, i64, &'static [(&'static str, i64)]);

/// From the IANA time zone database, 2025b. The changes are in UTC.
const YEARS: [Year; 7] = [
    // Berlin, and Dublin, whose rule makes winter the exception.
    ("CET-1CEST,M3.5.0,M10.5.0/3", 120, &[("2027-10-31 01:00", 60), ("2028-03-26 01:00", 120)]),
    ("IST-1GMT0,M10.5.0,M3.5.0/1", 60, &[("2027-10-31 01:00", 0), ("2028-03-26 01:00", 60)]),
    // St John's, and Nuuk, which loses the last hour of a day.
    ("NST3:30NDT,M3.2.0,M11.1.0", -150, &[("2027-11-07 04:30", -210), ("2028-03-12 05:30", -150)]),
    ("<-02>2<-01>,M3.5.0/-1,M10.5.0/0", -60, &[("2027-10-31 01:00", -120), ("2028-03-26 01:00", -60)]),
    // Santiago, which changes at midnight, and Lord Howe Island, which changes by half an hour.
    ("<-04>4<-03>,M9.1.6/24,M4.1.6/24", -240, &[("2027-09-05 04:00", -180), ("2028-04-02 03:00", -240)]),
    ("<+1030>-10:30<+11>-11,M10.1.0,M4.1.0", 630, &[("2027-10-02 15:30", 660), ("2028-04-01 15:00", 630)]),
    // India.
    ("IST-5:30", 330, &[]),
];

/// Each day from the eve of the start, by counting.
fn days() -> Vec<String> {
    let month =
        |year: u16, month: usize| (1..=MONTH_DAYS[month - 1]).map(move |day| format!("{year}-{month:02}-{day:02}"));
    (6..=12).flat_map(|it| month(2027, it)).chain((1..=7).flat_map(|it| month(2028, it))).skip(29).collect()
}

#[test]
fn the_clock_the_signs_and_the_quiet_hours_keep_local_time_for_a_year() {
    let days = days();
    let text = |minute: i64| {
        let (day, minute) = (minute.div_euclid(DAY_MINUTES) + 1, minute.rem_euclid(DAY_MINUTES));
        format!("{} {:02}:{:02}", days[day as usize], minute / 60, minute % 60)
    };
    for (rule, mut ahead, mut changes) in YEARS {
        let mut settings = Settings { quiet: Quiet::Dim, volume: 2, ..Settings::new() };
        settings.personal.zone = Some(rule.parse().unwrap());
        let mut owner = Owner::with_buttons(0, settings);
        owner.ornament.set_utc_micros(START_MINUTE as u64 * 60_000_000);
        // The last minute of each half-hour, and the first of the next.
        for minute in (0..366 * DAY_MINUTES).filter(|minute| matches!(minute % 30, 0 | 29)) {
            if let [(when, after), rest @ ..] = changes
                && *when == text(minute)
            {
                (ahead, changes) = (*after, rest);
            }
            // Long enough for the picture to fade, as it does after a stall.
            (0..3).for_each(|step| owner.ornament.update(minute as u64 * 60_000_000 + step * 250_000, Buttons::NONE));
            let (ornament, expected) = (&owner.ornament, text(minute + ahead));
            let (date, clock) = ornament.local_time().unwrap();
            assert_eq!(format!("{} {clock}", date.unwrap()), expected, "{rule}");
            let signs = ornament.engine.options().local_at(Time::from_micros(ornament.journey_micros())).unwrap();
            assert_eq!(format!("{} {}", signs.date, signs.clock), expected, "{rule}");
            assert_eq!(ornament.cues().volume > 0, (7..23).contains(&clock.hour()), "{rule} at {expected}");
        }
        assert!(changes.is_empty(), "{rule}");
    }
}
