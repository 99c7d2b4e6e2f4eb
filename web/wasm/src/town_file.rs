//! Reading a town from a file. It carries the borders of every country, so it is loaded only when a file is chosen.

use nightdrive_maps::{ImportOptions, MOST_MAP_BYTES, MOST_OSM_BYTES, Town, import};
use wasm_bindgen::prelude::*;

/// A file as the text of a map.
#[wasm_bindgen(getter_with_clone)]
pub struct TownFile {
    pub map: String,
    /// The part of an imported town that fits a board, if the whole does not.
    #[wasm_bindgen(js_name = boardMap)]
    pub board_map: Option<String>,
    pub report: String,
}

fn is_a_map(file_name: &str) -> bool {
    file_name.to_ascii_lowercase().ends_with(".toml")
}

/// Refuses a file that is past its limit, before any of it is read.
#[wasm_bindgen(js_name = checkFileSize)]
pub fn check_file_size(name: &str, bytes: f64) -> Result<(), JsError> {
    let limit = if is_a_map(name) { MOST_MAP_BYTES as u64 } else { MOST_OSM_BYTES };
    if bytes > limit as f64 {
        return Err(JsError::new(&format!("it is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}

/// Checks a `.toml` map, or imports anything else as OpenStreetMap.
#[wasm_bindgen(js_name = readTown)]
pub fn read_town(name: &str, bytes: &[u8]) -> Result<TownFile, JsError> {
    if is_a_map(name) {
        let report = Town::parse(bytes)?.summary();
        return Ok(TownFile { map: str::from_utf8(bytes)?.into(), board_map: None, report });
    }
    let mut options = ImportOptions::default();
    let whole = import(bytes, &options)?;
    options.board_bytes = Some(nightdrive::map::BOARD_BYTES);
    let part = whole.town.to_board_bytes().is_err().then(|| import(bytes, &options)).transpose()?;
    let on_a_board = part.as_ref().map(|part| format!("\nOn a board: {}", part.town.summary())).unwrap_or_default();
    Ok(TownFile {
        report: whole.report.to_string().trim_end().to_owned() + &on_a_board,
        map: whole.toml,
        board_map: part.map(|part| part.toml),
    })
}
