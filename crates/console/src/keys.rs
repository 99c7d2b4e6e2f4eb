//! What `get` reads and `set` changes: the ornament's settings, its clock, its place and its signs.

use core::{fmt, str::FromStr};

use nightdrive::ornament::{Ornament, Setting, Settings};
use nightdrive::{Clock, Date, DateTime, Memory, SignKind, Signs, View, Zone};

use crate::command::{Refusal, split};
use crate::reply::Reply;

/// From 2020 to 2099. Clock chips go no further, and a date that is long past comes from a mistake.
const UTC_SECONDS: core::ops::Range<u32> = 1_577_836_800..4_102_444_800;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Setting(Setting),
    Utc,
    Date,
    Clock,
    Zone,
    Where,
    Sign,
    SignOn,
    Destination,
}

const OTHERS: [Key; 8] =
    [Key::Utc, Key::Date, Key::Clock, Key::Zone, Key::Where, Key::Sign, Key::SignOn, Key::Destination];

impl Key {
    /// They are numbered in the order that `get` lists them.
    pub fn nth(index: usize) -> Option<Self> {
        let other = || OTHERS.get(index - Setting::ALL.len()).copied();
        Setting::ALL.get(index).copied().map(Self::Setting).or_else(other)
    }

    pub fn named(name: &str) -> Result<Self, Refusal> {
        let found = (0..).map_while(Self::nth).find(|key| key.name().eq_ignore_ascii_case(name));
        found.ok_or(Refusal::Because("there is no such key: `get` lists them"))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Setting(setting) => setting.key(),
            Self::Utc => "utc",
            Self::Date => "date",
            Self::Clock => "clock",
            Self::Zone => "zone",
            Self::Where => "where",
            Self::Sign => "sign",
            Self::SignOn => "sign-on",
            Self::Destination => "destination",
        }
    }

    fn of_sign(kind: SignKind) -> Self {
        match kind {
            SignKind::OnDay { .. } => Self::SignOn,
            SignKind::Destination => Self::Destination,
            _ => Self::Sign,
        }
    }

    fn is_a_sign(self) -> bool {
        matches!(self, Self::Sign | Self::SignOn | Self::Destination)
    }

    /// Writes one of its lines, or returns `false` if it has no more. With no value it has one line, with nothing after
    /// the equals sign.
    pub fn write<M: Memory>(self, line: usize, ornament: &Ornament<M>, reply: &mut Reply) -> bool {
        let options = ornament.options();
        let sign = options.signs.entries().filter(|entry| Self::of_sign(entry.kind()) == self).nth(line);
        if line > 0 && sign.is_none() {
            return false;
        }
        let (date, clock) = ornament.local_time().unzip();
        let value = fmt::from_fn(|f| {
            let mut known = |value: Option<&dyn fmt::Display>| value.map_or(Ok(()), |value| value.fmt(f));
            match self {
                Self::Setting(setting) => {
                    known(Some(&setting.values().text(ornament.settings().in_force(setting, &options))))
                }
                Self::Utc => known(ornament.utc_micros().map(|micros| (micros / 1_000_000) as u32).as_ref().map(shown)),
                Self::Date => known(date.flatten().as_ref().map(shown)),
                Self::Clock => known(clock.as_ref().map(shown)),
                Self::Zone => known(options.zone.as_ref().map(shown)),
                Self::Where => known(options.location.as_ref().map(shown)),
                _ => match sign.map(|sign| (sign, sign.kind())) {
                    Some((sign, SignKind::OnDay { month, day })) => write!(f, "{month:02}-{day:02}={sign}"),
                    _ => known(sign.as_ref().map(shown)),
                },
            }
        });
        reply.pair(self.name(), &value);
        true
    }

    fn parse<T: FromStr>(self, text: &str, form: &'static dyn fmt::Display) -> Result<T, Refusal> {
        text.parse().map_err(|_| Refusal::Expected(self, form))
    }
}

fn shown<T: fmt::Display>(value: &T) -> &dyn fmt::Display {
    value
}

/// All that one line sets. It is read whole before any of it is applied.
pub struct Changes {
    settings: Settings,
    utc_seconds: Option<u32>,
    date: Option<Date>,
    clock: Option<Clock>,
}

impl Changes {
    /// Reads `KEY=VALUE KEY=VALUE`. A sign's words run to the end of the line. With `adds`, they join those of their
    /// kind, where otherwise they replace them.
    pub fn read<M: Memory>(pairs: &str, adds: bool, ornament: &Ornament<M>) -> Result<Self, Refusal> {
        let mut changes = Self { settings: ornament.settings(), utc_seconds: None, date: None, clock: None };
        let mut rest = Some(pairs);
        while let Some(pairs) = rest {
            let (name, value) = split(pairs, b'=');
            let value = value.ok_or(Refusal::Because("expected KEY=VALUE, such as weather=rain"))?;
            let key = Key::named(name)?;
            if key.is_a_sign() {
                changes.settings.personal.signs = Some(with_sign(ornament.options().signs, key, value, adds)?);
                break;
            }
            if adds {
                return Err(Refusal::Because("only signs can be added: use `set`"));
            }
            let value = first_value(value, &mut rest);
            changes.take::<M>(key, value)?;
        }
        if changes.date.is_some() && changes.clock.is_none() && ornament.local_time().is_none() {
            return Err(Refusal::Because("the clock is not set: give `clock` along with `date`"));
        }
        Ok(changes)
    }

    /// With no `text`, a choice goes back to the image's.
    fn take<M: Memory>(&mut self, key: Key, text: &str) -> Result<(), Refusal> {
        let given = Some(text).filter(|text| !text.is_empty());
        let personal = &mut self.settings.personal;
        match key {
            Key::Setting(setting) => {
                let value = given.map(|text| setting.values().parse(text).ok_or(Refusal::Value(setting)));
                let value = value.transpose()?.or(self.settings.image_default(setting));
                self.settings.set(setting, value);
                let is_lacking = match setting {
                    Setting::Scene => self.settings.scene.is_some_and(|scene| !M::shows(scene)),
                    Setting::View => {
                        !M::HAS_VIEWS && !matches!(self.settings.view, None | Some(View::Auto | View::Road))
                    }
                    _ => false,
                };
                if is_lacking {
                    return Err(Refusal::Because("this image had no flash left for that"));
                }
            }
            Key::Utc => {
                let form = &"expected the seconds since 1970, for a time from 2020 to 2099";
                let seconds = Some(key.parse(text, form)?).filter(|seconds| UTC_SECONDS.contains(seconds));
                self.utc_seconds = Some(seconds.ok_or(Refusal::Expected(key, form))?);
            }
            Key::Date => {
                let form = &"expected a day from 2020-01-02 to 2099-12-30";
                let date: Date = key.parse(text, form)?;
                let is_kept = Date::new(2020, 1, 1) < Some(date) && Some(date) < Date::new(2099, 12, 31);
                self.date = Some(is_kept.then_some(date).ok_or(Refusal::Expected(key, form))?);
            }
            Key::Clock => self.clock = Some(key.parse(text, &"expected a time such as 21:30 or 9:30 PM")?),
            Key::Zone => {
                let form = &"expected a POSIX rule, such as CET-1CEST,M3.5.0,M10.5.0/3";
                personal.zone = given.map(|text| key.parse(text, form)).transpose()?;
            }
            _ => {
                let form = &"expected degrees north and east, such as 52.52,13.40";
                personal.location = given.map(|text| key.parse(text, form)).transpose()?;
            }
        }
        Ok(())
    }

    /// The zone comes first, since a date and a clock are in the new one.
    pub fn apply<M: Memory>(&self, ornament: &mut Ornament<M>) {
        ornament.change_settings(&self.settings);
        if let Some(seconds) = self.utc_seconds {
            ornament.set_utc_micros(u64::from(seconds) * 1_000_000);
        }
        if let Some(clock) = self.clock {
            ornament.set_clock_micros(u64::from(clock.millis()) * 1000);
        }
        // The clock has just been set on the old date, which may have skipped that hour.
        if let (Some(date), Some(clock)) = (self.date, self.clock.or(ornament.local_time().map(|(_, clock)| clock))) {
            let millis = ornament.options().zone.unwrap_or(Zone::UTC).unix_millis(DateTime { date, clock });
            ornament.set_utc_micros(millis as u64 * 1000);
        }
    }
}

/// `text` up to the next word that has an equals sign, from which the `rest` starts. So `9:30 PM` is one value.
fn first_value<'a>(text: &'a str, rest: &mut Option<&'a str>) -> &'a str {
    let Some(equals) = text.bytes().position(|byte| byte == b'=') else {
        *rest = None;
        return text;
    };
    let key = text[..equals].trim_ascii_end().bytes().rposition(|byte| byte == b' ').unwrap_or(0);
    *rest = Some(&text[key..]);
    text[..key].trim_ascii_end()
}

fn with_sign(mut signs: Signs, key: Key, text: &str, adds: bool) -> Result<Signs, Refusal> {
    if !adds {
        signs.retain(|kind| Key::of_sign(kind) != key);
        if text.is_empty() {
            return Ok(signs);
        }
    }
    let (kind, words) = match key {
        Key::SignOn => on_a_day(text).ok_or(Refusal::Expected(key, &"expected MM-DD=TEXT"))?,
        Key::Destination => (SignKind::Destination, text),
        _ => (SignKind::Message, text),
    };
    signs.add(kind, words).map_err(Refusal::Sign)?;
    Ok(signs)
}

fn on_a_day(text: &str) -> Option<(SignKind, &str)> {
    let (day, words) = split(text, b'=');
    let (month, day) = split(day, b'-');
    Some((SignKind::OnDay { month: month.parse().ok()?, day: day?.parse().ok()? }, words?))
}
