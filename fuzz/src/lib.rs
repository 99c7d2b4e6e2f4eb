//! What the fuzz targets share.

use nightdrive::{Engine, Map, MapError, Options, Scene, Screen};

/// Loads `map` into a board's pools, then drives on it and draws it.
pub fn drive_on(map: &Map<'_>) -> Result<(), MapError> {
    let mut options = Options::new();
    options.scene = Scene::Town;
    options.reckless_percent = 50;
    let mut engine = Box::new(<Engine>::new());
    engine.load_map(map)?;
    engine.start(Screen::new(160, 128).unwrap(), options);
    engine.advance_to(4_000_000);
    engine.frame();
    Ok(())
}
