//! Any text is either refused or is a map that can be driven on and drawn. `maps/` makes a good first corpus.
#![no_main]

// The simulator is only a program, so its parser is compiled in from source.
#[expect(dead_code, reason = "only parsing is fuzzed")]
#[path = "../../sim-host/src/map.rs"]
mod map;

use nightdrive::{Engine, Options, Scene, Screen};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(town) = map::Town::parse(text) else { return };
    let (mut engine, mut options) = (Box::new(<Engine>::new()), Options::new());
    (options.scene, options.reckless_percent) = (Scene::Town, 50);
    engine.start(Screen::new(160, 128).unwrap(), options);
    assert_eq!(engine.set_map(town.to_map()).is_ok(), town.check_it_fits_a_board().is_ok());
    engine.advance_to(4_000_000);
    engine.frame();
});
