//! Whatever is in flash, reading it as a map and driving on it never panics. Start from `crates/maps/samples/`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(map) = nightdrive::Map::from_bytes(bytes) {
        _ = nightdrive_fuzz::drive_on(&map);
    }
});
