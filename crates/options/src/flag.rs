//! Every option: its name, its help, and how it is read and written. Most are the ornament's settings, which bring
//! all that with them.

use nightdrive::ornament::{Setting, Settings, Values, default_options};
use nightdrive::{Detail, Options, SignKind};

use crate::{Choices, ChosenZone, typed, values, zone};

/// One option, as a command line or a form needs to know it.
#[derive(Clone, Copy, Debug)]
pub struct Flag(Source);

#[derive(Clone, Copy, Debug)]
enum Source {
    Setting(Setting),
    Other(&'static Other),
}

/// An option that is not a setting, and so is never saved.
#[derive(Debug)]
struct Other {
    name: &'static str,
    help: &'static str,
    takes: Takes,
    set: fn(&mut Choices, &str) -> Result<(), String>,
    get: fn(&Choices) -> Vec<String>,
}

/// What sort of value an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Takes {
    /// One of those that are [offered](Flag::offered).
    OneOf,
    /// `on` or `off`, and usually off. On a command line it needs no value, and then means `on`.
    Switch,
    /// A value that the help calls by this name.
    Value(&'static str),
    /// The same, but it may be given again and again.
    List(&'static str),
}

/// The only one of these whose values are listed, and the value that leaves it unchosen.
const DETAIL: &str = "detail";
const AUTO: &str = "auto";

const OTHERS: &[Other] = &[
    Other {
        name: "seed",
        help: "Chooses the road, traffic, weather and music [default: new each time in a window or on a board, else 0]",
        takes: Takes::Value("N"),
        set: |choices, text| values::seed(text).map(|seed| choices.seed = Some(seed)),
        get: |choices| written(choices.seed),
    },
    Other {
        name: "at",
        help: "Start this far into the journey, with fresh traffic",
        takes: Takes::Value("SECONDS"),
        set: |choices, text| values::start(text).map(|at| choices.at = Some(at)),
        get: |choices| written(choices.at.map(values::seconds_text)),
    },
    Other {
        name: "clock",
        help: "The time of day at the first frame, such as 21:30 or 9:30 PM [default: now, in a window or with --time clock]",
        takes: Takes::Value("HH:MM"),
        set: |choices, text| values::parsed(text.trim()).map(|clock| choices.clock = Some(clock)),
        get: |choices| written(choices.clock),
    },
    Other {
        name: "date",
        help: "The date at the first frame, for the seasons and the real sky [default: today, wherever one is needed]",
        takes: Takes::Value("YYYY-MM-DD"),
        set: |choices, text| values::parsed(text.trim()).map(|date| choices.date = Some(date)),
        get: |choices| written(choices.date),
    },
    Other {
        name: "zone",
        help: "The time zone, such as Europe/Berlin [default: this computer's, or on a board none]",
        takes: Takes::Value("AREA/CITY"),
        set: |choices, text| {
            zone::named(text).map(|(rule, city)| choices.zone = Some(ChosenZone { name: text.into(), rule, city }))
        },
        get: |choices| written(choices.zone.as_ref().map(|zone| &zone.name)),
    },
    Other {
        name: "where",
        help: "Degrees north and east, for the seasons and the real sky [default: the zone's city]",
        takes: Takes::Value("LAT,LON"),
        set: |choices, text| values::parsed(&typed::for_a_place(text)).map(|place| choices.location = Some(place)),
        get: |choices| written(choices.location),
    },
    Other {
        name: "sign",
        help: "A message for the gantry signs and the radio, of up to 80 letters. Several may be given",
        takes: Takes::List("TEXT"),
        set: |choices, text| choices.signs.push(&typed::for_a_sign(text)).map_err(|error| error.to_string()),
        get: |choices| written(choices.signs.messages()),
    },
    Other {
        name: "sign-on",
        help: "A message for one day of each year, with fireworks that night. Several may be given",
        takes: Takes::List("MM-DD=TEXT"),
        set: |choices, text| {
            let text = typed::for_a_sign(text);
            let (month, day, words) = values::day_and_words(&text)?;
            choices.signs.push_on(month, day, words).map_err(|error| error.to_string())
        },
        get: |choices| {
            written(choices.signs.entries().filter_map(|entry| match entry.kind() {
                SignKind::OnDay { month, day } => Some(format!("{month:02}-{day:02}={entry}")),
                _ => None,
            }))
        },
    },
    Other {
        name: "destination",
        help: "A place for the direction signs, of up to 16 letters. Several may be given",
        takes: Takes::List("TEXT"),
        set: |choices, text| {
            choices.signs.add(SignKind::Destination, &typed::for_a_sign(text)).map_err(|error| error.to_string())
        },
        get: |choices| written(choices.signs.of_kind(SignKind::Destination)),
    },
    Other {
        name: DETAIL,
        help: "How much a computer draws. High adds reflections, bloom, rooms and leaves [default: auto, which is high in a film, and in a window that can keep up]",
        takes: Takes::OneOf,
        set: |choices, text| {
            let detail = Detail::ALL.into_iter().find(|detail| detail.name() == text);
            (detail.is_some() || text == AUTO)
                .then(|| choices.detail = detail)
                .ok_or("expected auto, low, medium or high".into())
        },
        get: |choices| written(choices.detail.map(Detail::name)),
    },
];

impl Flag {
    /// Every option, in the order that the help lists them.
    pub fn all() -> impl Iterator<Item = Self> {
        Setting::ALL.iter().copied().map(Source::Setting).chain(OTHERS.iter().map(Source::Other)).map(Self)
    }

    /// The one with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|flag| flag.name() == name)
    }

    /// Without the leading `--`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Source::Setting(setting) => setting.key(),
            Source::Other(other) => other.name,
        }
    }

    /// The setting that it gives a value to, if it is one.
    pub fn setting(self) -> Option<Setting> {
        match self.0 {
            Source::Setting(setting) => Some(setting),
            Source::Other(_) => None,
        }
    }

    /// Whether it changes what is seen or heard on a journey. The rest mean something only to an ornament.
    pub fn is_for_the_journey(self) -> bool {
        self.setting().is_none_or(|setting| {
            matches!(setting, Setting::Sound | Setting::Mood) || setting.in_options(&Options::new()).is_some()
        })
    }

    /// One line for `--help`.
    pub fn help(self) -> String {
        let setting = match self.0 {
            Source::Setting(setting) => setting,
            Source::Other(other) => return other.help.into(),
        };
        let (help, values) = (setting.help(), setting.values());
        let listed = if self.takes() == Takes::Value("VALUE") { format!(". It is {values}") } else { String::new() };
        match [default_options(), Options::new()].map(|options| usual(setting, &options)) {
            // Its default is the region's.
            _ if setting == Setting::Keep => help.into(),
            [live, still] if live == still => format!("{help}{listed} [default: {live}]"),
            [live, still] => format!("{help}{listed} [default: {live} in a window or on a board, else {still}]"),
        }
    }

    /// What sort of value it takes.
    pub fn takes(self) -> Takes {
        match self.0 {
            Source::Other(other) => other.takes,
            Source::Setting(setting) => match *setting.values() {
                Values::SWITCH if self.is_for_the_journey() && setting.in_options(&Options::new()) != Some(1) => {
                    Takes::Switch
                }
                Values::Names(_) => Takes::OneOf,
                _ => Takes::Value("VALUE"),
            },
        }
    }

    /// The values that a form offers, if they can be listed.
    pub fn offered(self) -> Vec<String> {
        if self.name() == DETAIL {
            return written([AUTO].into_iter().chain(Detail::ALL.map(Detail::name)));
        }
        let values = self.setting().map(Setting::values);
        written(values.into_iter().flat_map(|values| values.offered().map(|value| values.text(value))))
    }

    /// The value that a new ornament has, if its values are fixed.
    pub fn usual(self) -> Option<String> {
        self.setting()
            .map(|setting| usual(setting, &default_options()))
            .or((self.name() == DETAIL).then(|| AUTO.into()))
    }

    pub(crate) fn set(self, choices: &mut Choices, text: &str) -> Result<(), String> {
        match self.0 {
            Source::Setting(setting) => choices.settings.set(setting.key(), text).map_err(|error| error.to_string()),
            Source::Other(other) => (other.set)(choices, text),
        }
    }

    pub(crate) fn get(self, choices: &Choices) -> Vec<String> {
        match self.0 {
            Source::Setting(setting) => {
                written(choices.settings.get(setting).map(|value| setting.values().text(value)))
            }
            Source::Other(other) => (other.get)(choices),
        }
    }
}

fn usual(setting: Setting, options: &Options) -> String {
    setting.values().text(Settings::new().in_force(setting, options)).to_string()
}

fn written(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}
