//! Any text is either refused or is a board that reaches the firmware whole and can be drawn on.
//! Start from `crates/boards/files/` and `crates/boards/samples/`.
#![no_main]

use std::collections::HashSet;

use nightdrive::ornament::{Buttons, Settings};
use nightdrive_boards::Board;
use nightdrive_options::Choices;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let board = match Board::parse(text) {
        Ok(board) => board,
        Err(error) => return assert!(error.line().unwrap_or(0) <= text.split('\n').count(), "{error}"),
    };
    let panel = &board.hardware().panel;
    assert!((0..2).all(|axis| panel.offset[axis] + panel.size[axis] <= panel.memory[axis]));
    assert_eq!(panel.commands().map(|(_, parameters)| 2 + parameters.len()).sum::<usize>(), panel.commands.len());
    let pins: HashSet<String> = board.wiring().into_iter().map(|(_, pin)| pin).collect();
    assert_eq!(pins.len(), board.wiring().len());

    nightdrive_fuzz::patch(&board, &Choices::default(), |setup| assert_eq!(&setup.hardware, board.hardware()));

    let mut ornament = nightdrive_fuzz::ornament();
    ornament.set_button_count(board.buttons());
    ornament.start(board.screen(), nightdrive_fuzz::light_traffic(), Settings::new(), Buttons::NONE);
    nightdrive_fuzz::open_the_menu(&mut ornament);
});
