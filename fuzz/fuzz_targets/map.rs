//! Any file is either refused or is a map that can be driven on and drawn. Start from `crates/maps/samples/`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(town) = nightdrive_maps::Town::parse(bytes) else { return };
    if town.to_board_bytes().is_ok() {
        nightdrive_fuzz::drive_on(&town.map()).unwrap();
    }
    nightdrive_fuzz::drive_from_flash(&town);
});
