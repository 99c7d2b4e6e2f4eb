//! Options, which cross from JavaScript as a flat list: a name, its value, the next name and so on.

use nightdrive_options::{Choices, Flag, Takes};
use wasm_bindgen::prelude::*;

pub fn read(words: &[String]) -> Result<Choices, JsError> {
    let mut choices = Choices::default();
    for [name, text] in words.as_chunks().0 {
        choices.set(name, text)?;
    }
    Ok(choices)
}

/// Throws if the command line would refuse these options.
#[wasm_bindgen(js_name = checkOptions)]
pub fn check_options(words: Vec<String>) -> Result<(), JsError> {
    read(&words).map(drop)
}

/// One of the ornament's settings, as a form needs to know it.
#[wasm_bindgen(getter_with_clone)]
pub struct Field {
    pub name: String,
    pub label: String,
    pub help: String,
    pub values: Vec<String>,
    pub usual: String,
    /// The rest mean something only to a board.
    #[wasm_bindgen(js_name = isForTheJourney)]
    pub is_for_the_journey: bool,
    /// Whether it is `on` or `off`, and takes no value on a command line.
    #[wasm_bindgen(js_name = isSwitch)]
    pub is_switch: bool,
}

/// Every setting, in the menu's order.
#[wasm_bindgen]
pub fn fields() -> Vec<Field> {
    let field = |flag: Flag| {
        Some(Field {
            name: flag.name().into(),
            label: flag.setting()?.label().into(),
            help: flag.setting()?.help().replace('`', ""),
            values: flag.offered(),
            usual: flag.usual()?,
            is_for_the_journey: flag.is_for_the_journey(),
            is_switch: flag.takes() == Takes::Switch,
        })
    };
    Flag::all().filter_map(field).collect()
}
