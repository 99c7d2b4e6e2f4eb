//! Whatever an image holds, reading its setup never panics, and patching changes nothing outside its room.
#![no_main]

use nightdrive_boards::{Board, patch_in_place};
use nightdrive_options::Choices;
use nightdrive_setup::{MARKER, Setup};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(setup) = Setup::decode(bytes) {
        _ = (setup.hardware.panel.screen(), setup.hardware.panel.commands().count());
        let mut again = vec![0; bytes.len()];
        setup.encode(&mut again).unwrap();
        assert_eq!(Setup::decode(&again), Some(setup));
    }

    let board = Board::ready_made("pico-display-2").unwrap();
    let mut image = [&MARKER, bytes].concat();
    if patch_in_place(&mut image, &board, &Choices::default(), None).is_ok() {
        let (length, rest) = image[MARKER.len()..].split_first_chunk().unwrap();
        let (room, after) = rest.split_at(u32::from_le_bytes(*length) as usize);
        assert_eq!(&Setup::decode(room).unwrap().hardware, board.hardware());
        assert!(bytes.starts_with(length) && bytes.ends_with(after));
    }
});
