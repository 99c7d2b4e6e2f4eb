//! Importing OpenStreetMap data. It carries the borders of every country, so it is loaded only when a file is chosen.
#![no_main]

use nightdrive_maps::{ImportOptions, LatLon, MOST_OSM_BYTES, RADII, import};
use wasm_bindgen::prelude::*;

/// OpenStreetMap data as the text of a map.
#[wasm_bindgen(getter_with_clone)]
pub struct Imported {
    pub map: String,
    pub report: String,
    /// Latitude and longitude.
    pub centre: String,
    /// In metres.
    pub radius: f64,
    /// The file's streets: each point's metres east and north of the centre, and two NaNs after each street.
    pub plan: Vec<f32>,
}

#[wasm_bindgen(js_name = mostBytes)]
pub fn most_bytes() -> f64 {
    MOST_OSM_BYTES as f64
}

/// The least radius and the most, in metres.
#[wasm_bindgen]
pub fn radii() -> Vec<f64> {
    vec![*RADII.start(), *RADII.end()]
}

/// The place this many metres from `centre`.
#[wasm_bindgen]
pub fn moved(centre: &str, east: f64, north: f64) -> Result<String, JsError> {
    Ok(centre.parse::<LatLon>()?.moved(east, north).to_string())
}

/// The importer chooses whatever is left out. `is_home` makes the centre the owner's home.
#[wasm_bindgen(js_name = importTown)]
pub fn import_town(
    bytes: &[u8],
    centre: Option<String>,
    radius: Option<f64>,
    keep: Option<String>,
    is_home: Option<bool>,
) -> Result<Imported, JsError> {
    let mut options = ImportOptions::default();
    options.centre = centre.map(|text| text.parse()).transpose()?;
    options.home = options.centre.filter(|_| is_home == Some(true));
    options.radius = radius;
    options.keep = keep.map(|text| text.parse()).transpose()?;
    let imported = import(bytes, &options)?;
    Ok(Imported {
        report: imported.report.to_string().trim_end().into(),
        centre: imported.report.centre.to_string(),
        radius: imported.report.radius,
        plan: imported
            .plan
            .into_iter()
            .flat_map(|street| street.into_iter().chain([[f32::NAN; 2]]))
            .flatten()
            .collect(),
        map: imported.toml,
    })
}
