//! Any bytes are either refused or are settings or signs that can be stored again and can be run with.
//! Start from `src/ornament/samples/`.
#![no_main]

use nightdrive::ornament::{Buttons, Settings};
use nightdrive::{Screen, Signs};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(signs) = Signs::from_bytes(bytes) {
        let mut again = Signs::new();
        signs.entries().for_each(|entry| again.add(entry.kind(), &entry.to_string()).unwrap());
        assert_eq!((again, Signs::from_bytes(signs.as_bytes())), (signs, Some(signs)));
    }
    let Ok(settings) = Settings::from_bytes(bytes) else { return };
    assert_eq!(Settings::from_bytes(settings.to_bytes().as_ref()), Ok(settings));
    let mut ornament = nightdrive_fuzz::ornament();
    ornament.start(Screen::new(128, 64).unwrap(), nightdrive_fuzz::light_traffic(), settings, Buttons::NONE);
    ornament.set_utc_micros(1_800_000_000_000_000);
    nightdrive_fuzz::open_the_menu(&mut ornament);
});
