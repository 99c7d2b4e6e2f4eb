//! The settings that a firmware image brings with it.

use core::fmt;

use super::{Setting, Settings};

/// Values for any of the [`Settings`], by name. It prints as words such as `scene=town brightness=3`.
///
/// ```
/// # use nightdrive::ornament::Defaults;
/// let mut defaults = Defaults::new();
/// defaults.set("keep", "right")?;
/// defaults.set("quiet", "dim")?;
/// assert_eq!(defaults.to_string(), "keep=right quiet=dim");
/// # Ok::<(), nightdrive::ornament::DefaultError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defaults {
    /// For each setting, zero if it has no value, or else one more than its value's index.
    pub(super) codes: [u8; Setting::ALL.len()],
}

/// A key or a value that [`Defaults::set`] does not know. It prints with those that would work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefaultError {
    /// Nothing if the key is at fault.
    setting: Option<Setting>,
}

impl fmt::Display for DefaultError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.setting {
            None => {
                f.write_str("there is no such setting; expected one of:")?;
                Setting::ALL.iter().try_for_each(|(_, key)| write!(f, " {key}"))
            }
            Some(setting) => {
                write!(f, "{} must be one of:", setting.key())?;
                setting.names().iter().try_for_each(|name| write!(f, " {name}"))
            }
        }
    }
}

impl core::error::Error for DefaultError {}

impl Defaults {
    /// No values.
    pub const fn new() -> Self {
        Self { codes: [0; Setting::ALL.len()] }
    }

    /// Every key, with its values.
    pub fn keys() -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
        Setting::ALL.into_iter().map(|(setting, key)| (key, setting.names().iter().copied()))
    }

    /// Gives the setting called `key` the value called `value`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), DefaultError> {
        let &(setting, _) = Setting::ALL.iter().find(|each| each.1 == key).ok_or(DefaultError { setting: None })?;
        let index =
            setting.names().iter().position(|&name| name == value).ok_or(DefaultError { setting: Some(setting) })?;
        self.codes[setting as usize] = index as u8 + 1;
        Ok(())
    }

    fn get(&self, setting: Setting) -> Option<u8> {
        self.codes[setting as usize].checked_sub(1)
    }
}

impl fmt::Display for Defaults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for (setting, key) in Setting::ALL {
            if let Some(name) = self.get(setting).map(|index| setting.names()[usize::from(index)]) {
                write!(f, "{gap}{key}={name}")?;
                gap = " ";
            }
        }
        Ok(())
    }
}

impl Settings {
    /// These settings under an image with `defaults`.
    ///
    /// A default that differs from the last image's wins. One that the last image had and this one lacks is
    /// undone, unless the owner has changed it since. Everything else stays as the owner left it.
    #[must_use]
    pub fn with_defaults(mut self, defaults: Defaults) -> Self {
        for (setting, _) in Setting::ALL {
            let old = self.defaults.get(setting);
            let new = defaults.get(setting);
            if new != old && (new.is_some() || setting.get(&self) == old) {
                setting.set(&mut self, new);
            }
        }
        Self { defaults, ..self }
    }

    /// As the image came, except for the best score.
    pub(in crate::ornament) fn restored(&self) -> Self {
        Self { best_score: self.best_score, ..Self::new() }.with_defaults(self.defaults)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Scene, Weather};

    fn image(words: &str) -> Defaults {
        let mut defaults = Defaults::new();
        for (key, value) in words.split(' ').filter_map(|word| word.split_once('=')) {
            defaults.set(key, value).unwrap();
        }
        assert_eq!(defaults.to_string(), words);
        defaults
    }

    #[test]
    fn what_a_new_image_changes_wins_and_the_rest_stays() {
        let first = image("scene=city weather=rain brightness=2");
        let mut owned = Settings::new().with_defaults(first);
        assert_eq!((owned.scene, owned.brightness), (Some(Scene::City), 2));
        owned.scene = Some(Scene::Classic);
        owned.weather = Some(Weather::Dry);
        owned.volume = 1;
        assert_eq!(owned.with_defaults(first), owned);

        let second = owned.with_defaults(image("scene=town weather=rain brightness=2"));
        assert_eq!((second.scene, second.weather, second.volume), (Some(Scene::Town), Some(Weather::Dry), 1));

        let plain = second.with_defaults(image(""));
        assert_eq!((plain.scene, plain.weather, plain.brightness), (None, Some(Weather::Dry), Settings::BRIGHTEST));
        assert_eq!(owned.restored(), Settings::new().with_defaults(first));
    }

    #[test]
    fn every_listed_value_is_taken_and_a_mistake_is_told_what_would_work() {
        for (key, values) in Defaults::keys() {
            values.for_each(|value| _ = image(&format!("{key}={value}")));
        }
        let error = |key: &str, value: &str| Defaults::new().set(key, value).unwrap_err().to_string();
        assert_eq!(error("brightness", "9"), "brightness must be one of: 1 2 3 4 5 6 7 8");
        assert!(error("side", "left").starts_with("there is no such setting; expected one of: scene weather"));
    }
}
