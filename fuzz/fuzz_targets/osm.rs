//! Any file is either refused or imports as a map that fits a board. Start from `crates/maps/samples/`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = nightdrive_maps::ImportOptions::default();
    options.board_bytes = Some(nightdrive::map::BOARD_BYTES);
    match nightdrive_maps::import(bytes, &options) {
        Ok(import) => {
            import.town.to_board_bytes().unwrap();
            nightdrive_fuzz::drive_on(&import.town.map()).unwrap();
            nightdrive_fuzz::drive_from_flash(&import.town);
        }
        Err(error) => assert_eq!(error.line, None, "the importer wrote a map that it cannot read: {error}"),
    }
});
