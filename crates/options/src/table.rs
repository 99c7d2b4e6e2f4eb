//! Every option: its name, its help, and how it is read and written.

use nightdrive::ornament::Defaults;
use nightdrive::{Place, Scene, Side, TimeOfDay, Traffic, Weather};

use crate::{Choices, values};

/// One option, as a command line or a form needs to know it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Spec {
    /// Without the leading `--`.
    pub name: &'static str,
    /// One line for `--help`.
    pub help: &'static str,
    /// What sort of value it takes.
    pub kind: Kind,
    pub(crate) set: fn(&mut Choices, &str) -> Result<(), String>,
    pub(crate) get: fn(&Choices) -> Vec<String>,
}

/// What sort of value an option takes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// One of the names that this returns.
    OneOf(fn() -> Vec<&'static str>),
    /// `on` or `off`. On a command line it takes no value, and means `on`.
    Switch,
    /// A value that the help calls by this name.
    Value(&'static str),
    /// The same, but it may be given again and again.
    List(&'static str),
}

/// An option for one of the core's named choices.
macro_rules! one_of {
    ($field:ident: $choice:ty, $help:literal) => {
        Spec {
            name: stringify!($field),
            help: $help,
            kind: Kind::OneOf(|| <$choice>::ALL.iter().map(|choice| choice.name()).collect()),
            set: |choices, text| values::parsed(text).map(|value| choices.$field = Some(value)),
            get: |choices| written(choices.$field),
        }
    };
}

/// An option for one of the ornament's settings, which knows its own values.
macro_rules! setting {
    ($name:literal, $help:literal) => {
        Spec {
            name: $name,
            help: $help,
            kind: Kind::OneOf(|| Defaults::keys().filter(|(key, _)| *key == $name).flat_map(|(_, all)| all).collect()),
            set: |choices, text| choices.settings.set($name, text).map_err(|error| error.to_string()),
            get: |choices| written(choices.setting($name)),
        }
    };
}

/// The options that describe a journey, in the order that the help lists them.
pub const OPTIONS: &[Spec] = &[
    one_of!(scene: Scene, "What is shown [default: drive]"),
    Spec {
        name: "seed",
        help: "Chooses the road, traffic, weather and music [default: new each time in a window or on a board, else 0]",
        kind: Kind::Value("N"),
        set: |choices, text| values::seed(text).map(|seed| choices.seed = Some(seed)),
        get: |choices| written(choices.seed),
    },
    one_of!(place: Place, "Holds the motorway in one kind of place [default: auto]"),
    one_of!(weather: Weather, "Holds one kind of weather [default: auto]"),
    one_of!(time: TimeOfDay, "How dark it is; `clock` follows the real day [default: auto]"),
    one_of!(traffic: Traffic, "How busy the roads are [default: auto in a window or on a board, else normal]"),
    one_of!(keep: Side, "The side of the road to drive on [default: left]"),
    Spec {
        name: "calm",
        help: "Leave out flashing lights",
        kind: Kind::Switch,
        set: |choices, text| values::switch(text).map(|calm| choices.calm = calm),
        get: |choices| written(choices.calm.then_some("on")),
    },
    Spec {
        name: "at",
        help: "Start this far into the journey, with fresh traffic",
        kind: Kind::Value("SECONDS"),
        set: |choices, text| values::start(text).map(|at| choices.at = Some(at)),
        get: |choices| written(choices.at.map(|at| at.as_secs_f64())),
    },
    Spec {
        name: "clock",
        help: "The time of day at the first frame [default: now, in a window or with --time clock]",
        kind: Kind::Value("HH:MM"),
        set: |choices, text| values::parsed(text).map(|clock| choices.clock = Some(clock)),
        get: |choices| written(choices.clock),
    },
    Spec {
        name: "sign",
        help: "Words for the gantry signs: two lines of 14 letters, in Latin-1. Up to six may be given",
        kind: Kind::List("TEXT"),
        set: |choices, text| choices.signs.push(text).map_err(|error| error.to_string()),
        get: |choices| written(choices.signs.messages()),
    },
    setting!("sound", "What is heard: the music, the road, or both [default: both]"),
];

/// The options that only an ornament has: what its menu starts with.
pub const SETTINGS: &[Spec] = &[
    setting!("brightness", "From bedside to full"),
    setting!("volume", "How loud the speaker is"),
    setting!("sleep", "Switch the panel off this long after the last press"),
    setting!("quiet", "What happens in the quiet hours, once the clock is set"),
    setting!("quiet-from", "The hour at which the quiet hours begin"),
    setting!("quiet-until", "The hour at which they end"),
    setting!("quiet-brightness", "The brightness while they dim"),
    setting!("rotation", "Turn the picture clockwise, in degrees"),
    setting!("mirror", "Swap the picture's left and right"),
    setting!("invert", "Swap black and white"),
    setting!("swap-colours", "Swap red and blue"),
    setting!("trim", "Correct a clock that drifts"),
    setting!("hints", "Explain the buttons at the first start"),
];

impl Spec {
    /// Every option: [`OPTIONS`], and then [`SETTINGS`].
    pub fn all() -> impl Iterator<Item = &'static Self> {
        OPTIONS.iter().chain(SETTINGS)
    }
}

fn written(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}
