//! Options as commands for a board on USB. A board reads only plain values, so zones' names and typed text are
//! worked out here.

use nightdrive::Options;

use crate::{Choices, Error, Flag, Takes, zone::Now};

/// The board's own key for the time, which is not an option.
const UTC: &str = "utc";
/// Well within a board's line.
const LINE_BYTES: usize = 240;

/// Whether a board that is running can take `flag`. The others choose a journey as it starts, or are for a computer.
pub fn is_live(flag: Flag) -> bool {
    flag.setting().is_some()
        || matches!(flag.takes(), Takes::List(_))
        || ["date", "clock", "zone", "where"].contains(&flag.name())
}

/// Refuses a key that no board has.
pub fn check_key(name: &str) -> Result<(), Error> {
    match Flag::named(name) {
        Some(flag) if !is_live(flag) => Err(Error::NotLive(flag.name())),
        None if name != UTC => Err(Error::Name(name.into())),
        _ => Ok(()),
    }
}

/// The commands that give a board these values, unless any is wrong. An empty one asks for the default.
pub fn commands<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Vec<String>, Error> {
    let (mut choices, mut named, mut words) = (Choices::default(), Vec::new(), Vec::new());
    for (name, text) in pairs.into_iter().map(|(name, text)| (name.trim(), text.trim())) {
        check_key(name)?;
        named.push(name);
        if name == UTC {
            let cause = "expected the seconds since 1970".into();
            let seconds: u32 = text.parse().map_err(|_| Error::Value { name: UTC, text: text.into(), cause })?;
            words.push(format!("{UTC}={seconds}"));
        } else if !text.is_empty() {
            choices.set(name, text)?;
        }
    }
    let (options, mut signs) = (choices.over(Options::new()), Vec::new());
    for flag in Flag::all() {
        let (name, values) = (flag.name(), flag.get(&choices));
        let first = match name {
            "zone" => options.zone.map(|rule| rule.to_string()),
            "where" => options.location.map(|place| place.to_string()),
            _ => values.first().cloned(),
        };
        let Some(first) = first.or(named.contains(&name).then(String::new)) else { continue };
        if matches!(flag.takes(), Takes::List(_)) {
            signs.push(format!("set {name}={first}"));
            signs.extend(values.iter().skip(1).map(|words| format!("add {name}={words}")));
        } else {
            words.push(format!("{name}={first}"));
        }
    }
    // The time goes last, since it is in the new zone.
    words.sort_by_key(|word| word.starts_with("clock=") || word.starts_with("date="));
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_BYTES) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("set {word}")),
        }
    }
    Ok([lines, signs].concat())
}

/// The command that gives the time and the zone of `now` to a board, which has this `zone` and `place`. The place is
/// kept, since its owner may have chosen it, unless there is none or the board has moved to another zone.
pub fn sync(now: &Now, zone: &str, place: &str) -> String {
    let has_moved = zone.parse().is_ok_and(|zone| now.zone != zone);
    let city = now.city.filter(|_| place.is_empty() || has_moved).map(|city| format!(" where={city}"));
    format!("set {UTC}={} zone={}{}", (now.unix_millis + 500) / 1000, now.zone, city.unwrap_or_default())
}

/// The RGB565 that a screenshot gives as hexadecimal `digits`.
pub fn pixels(digits: &str) -> Option<Vec<u16>> {
    digits.as_bytes().chunks(4).map(|digits| u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::zone;

    #[test]
    fn values_are_made_plain_and_a_mistake_sends_nothing() {
        let berlin = zone::named("Europe/Berlin").unwrap().0;
        let pairs =
            [("clock", "9:30 PM"), ("sign", "Rene\u{301}e\nbootloader"), ("zone", "Europe/Berlin"), ("sign", "2")];
        assert_eq!(
            commands(pairs.into_iter().chain([("weather", "")])).unwrap(),
            [
                &format!("set weather= zone={berlin} where=52.50,13.37 clock=21:30"),
                "set sign=Renée bootloader",
                "add sign=2"
            ]
        );
        assert_eq!(commands([("sign", "")]).unwrap(), ["set sign="]);
        for wrong in
            [("seed", "7"), ("detail", "high"), ("weather", "hail"), ("utc", "1\nbootloader"), ("bootloader", "")]
        {
            assert!(commands([("calm", "on"), wrong]).is_err(), "{wrong:?}");
        }
    }

    #[test]
    fn syncing_keeps_the_owners_place_until_the_zone_changes() {
        let now = Now::new(1_800_000_000_600, "Europe/Berlin", 60);
        let time = format!("set utc=1800000001 zone={}", now.zone);
        assert_eq!([sync(&now, "", "48.14,11.58"), sync(&now, &now.zone.to_string(), "48.14,11.58")], [&*time; 2]);
        assert_eq!([sync(&now, "", ""), sync(&now, "JST-9", "35.65,139.74")], [&*(time + " where=52.50,13.37"); 2]);
    }
}
