//! A board file as it is written, before anything is checked or filled in.

use std::{fmt, ops::Range};

use nightdrive_setup::Controller;
use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, de::DeserializeOwned};
use serde_spanned::Spanned;

use crate::error::{Error, any_of};

const VERSION: i64 = 1;
/// A hundred times what any board needs.
pub const MOST_BYTES: usize = 64 * 1024;

/// Numbers are read as floats, so that `20` and `20.0` are alike and a wrong one is told its range.
pub type Number = Spanned<f64>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    #[serde(rename = "version")]
    _version: f64,
    pub title: Option<String>,
    pub chip: Spanned<String>,
    pub cpu_mhz: Option<Number>,
    pub controller: Spanned<String>,
    pub size: Spanned<Vec<f64>>,
    pub offset: Option<Spanned<Vec<f64>>>,
    pub rotation: Option<Number>,
    pub mirror: Option<bool>,
    #[serde(alias = "color_order")]
    pub colour_order: Option<Spanned<String>>,
    pub invert: Option<bool>,
    pub round: Option<bool>,
    pub spi_mhz: Option<Number>,
    pub spi_mode: Option<Number>,
    pub i2c_address: Option<Number>,
    pub backlight_percent: Option<Number>,
    pub backlight_active_low: Option<Spanned<bool>>,
    pub rtc: Option<Spanned<String>>,
    #[serde(default)]
    pub commands: Vec<Spanned<String>>,
    pub pins: PinTable,
}

/// The aliases are what modules have printed beside their pins.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PinTable {
    #[serde(alias = "sck", alias = "scl")]
    pub clock: Spanned<PinName>,
    #[serde(alias = "mosi", alias = "sda")]
    pub data: Spanned<PinName>,
    pub cs: Option<Spanned<PinName>>,
    pub dc: Option<Spanned<PinName>>,
    pub reset: Option<Spanned<PinName>>,
    pub backlight: Option<Spanned<PinName>>,
    #[serde(alias = "te")]
    pub tearing: Option<Spanned<PinName>>,
    pub speaker: Option<Spanned<PinName>>,
    pub frame: Option<Spanned<PinName>>,
    pub rtc_scl: Option<Spanned<PinName>>,
    pub rtc_sda: Option<Spanned<PinName>>,
    #[serde(default)]
    pub buttons: Vec<Spanned<PinName>>,
    #[serde(default)]
    pub hold_high: Vec<Spanned<PinName>>,
}

impl PinTable {
    /// Only an OLED can be on I2C, where it has no use for a `dc` pin.
    pub fn is_i2c(&self, controller: Controller) -> bool {
        controller.is_oled() && self.dc.is_none()
    }
}

/// A pin's number or name, as text.
pub struct PinName(pub String);

impl<'de> Deserialize<'de> for PinName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl Visitor<'_> for Either {
            type Value = PinName;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a pin's number, such as 18, or its name, such as \"GP18\" or \"PA5\"")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<PinName, E> {
                Ok(PinName(number.to_string()))
            }

            fn visit_f64<E: de::Error>(self, number: f64) -> Result<PinName, E> {
                Ok(PinName(number.to_string()))
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<PinName, E> {
                Ok(PinName(name.trim().to_owned()))
            }
        }
        deserializer.deserialize_any(Either)
    }
}

impl File {
    pub fn parse(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<Number>,
        }
        check_size(text.as_bytes())?;
        // The version comes first, since another version's keys would only give a puzzling error.
        match from_toml::<Versioned>(text)?.version {
            Some(version) if *version.get_ref() == VERSION as f64 => from_toml(text),
            Some(version) => {
                let message = format!("this is version {version} of the format, but only {VERSION} is understood");
                Err(Error::at(version.span(), message))
            }
            None => Err(Error::new(format!("a board file starts with `version = {VERSION}`"))),
        }
    }
}

pub fn check_size(bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() > MOST_BYTES {
        return Err(Error::new(format!("a board file is at most {} KiB", MOST_BYTES / 1024)));
    }
    Ok(())
}

fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let document = toml_edit::Document::parse(text.to_owned()).map_err(|error| {
        let pasted = error.span().and_then(|span| nightdrive_host::pasted_mistake(text, span.start));
        refusal(error.span(), pasted.unwrap_or(error.message()))
    })?;
    toml_edit::de::from_document(document).map_err(|error| refusal(error.span(), error.message()))
}

fn refusal(span: Option<Range<usize>>, cause: &str) -> Error {
    let message = cause.replace("expected f64", "expected a number");
    match span.filter(|span| !span.is_empty() || span.start > 0) {
        Some(span) => Error::at(span, message),
        None => Error::new(message),
    }
}

/// The one of `choices` that `number` is.
pub fn one_of(key: &str, number: &Number, choices: &[u16]) -> Result<u16, Error> {
    let found = choices.iter().find(|&&choice| f64::from(choice) == *number.get_ref());
    found.copied().ok_or_else(|| Error::at(number.span(), format!("{key} is {number}: use {}", any_of(choices))))
}

/// The one of `choices` that `text` names, in any case and with or without hyphens.
pub fn named<T: Copy>(
    key: &str,
    text: &Spanned<String>,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, Error> {
    let plain = |text: &str| text.replace(['-', ' '], "").to_ascii_uppercase();
    let found = choices.iter().copied().find(|&choice| plain(name(choice)) == plain(text.get_ref()));
    found.ok_or_else(|| {
        let names = any_of(choices.iter().map(|&choice| name(choice)));
        Error::at(text.span(), format!("{key} is {:?}: use {names}", text.get_ref()))
    })
}

/// Two whole numbers of pixels.
pub fn pair(key: &str, numbers: &Spanned<Vec<f64>>) -> Result<[u16; 2], Error> {
    match numbers.get_ref()[..] {
        [first, second] if [first, second].iter().all(|&number| f64::from(number as u16) == number) => {
            Ok([first as u16, second as u16])
        }
        _ => Err(Error::at(numbers.span(), format!("{key} must be two whole numbers of pixels, in square brackets"))),
    }
}
