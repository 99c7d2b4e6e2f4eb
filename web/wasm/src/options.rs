//! Options, which cross from JavaScript as a flat list: a name, its value, the next name and so on.

use nightdrive_options::{Choices, Kind, Spec};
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

/// The values that an option can have, if they can be listed.
#[wasm_bindgen(js_name = valuesOf)]
pub fn values_of(name: &str) -> Vec<String> {
    match Spec::all().find(|spec| spec.name == name).map(|spec| spec.kind) {
        Some(Kind::OneOf(names)) => names().into_iter().map(String::from).collect(),
        _ => Vec::new(),
    }
}
