//! Each line such as `sign=Happy birthday` is either refused and changes nothing, or is a choice that reads back,
//! fits an image and can be run with. Start from a few such lines.
#![no_main]

use nightdrive::ornament::{Buttons, Settings, default_options};
use nightdrive::{Location, Zone};
use nightdrive_boards::{Board, check_choices};
use nightdrive_options::{Choices, remote, values};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let board = Board::ready_made("blackpill-ili9341").unwrap();
    let (mut choices, mut screen) = (Choices::default(), board.screen());
    for (name, value) in text.lines().filter_map(|line| line.split_once('=')) {
        let before = choices.clone();
        if name == "size" {
            screen = values::size(value).unwrap_or(screen);
        } else if choices.set(name, value).is_err() {
            assert_eq!(choices, before);
        }
    }
    let options = choices.over(default_options());
    assert_eq!(options.zone.map(|zone| zone.to_string().parse().unwrap()), options.zone);

    let mut again = Choices::default();
    choices.pairs().iter().for_each(|(name, value)| again.set(name, value).unwrap());
    assert_eq!(again.pairs(), choices.pairs());
    // Signs of different kinds come back in another order, which changes nothing.
    again.signs = choices.signs;
    assert_eq!((again.over(default_options()), again.defaults()), (options, choices.defaults()));

    // Each command for a board is one line that it has room for.
    let pairs = text.lines().filter_map(|line| line.split_once('='));
    let commands = remote::commands(pairs).unwrap_or_default();
    assert!(commands.iter().all(|line| line.len() <= nightdrive_console::LINE_BYTES && !line.contains(['\r', '\n'])));

    // An image takes no clock and no date.
    (choices.clock, choices.date) = (None, None);
    if check_choices(&board, &choices).is_ok() {
        nightdrive_fuzz::patch(&board, &choices, |setup| {
            assert_eq!(setup.zone.and_then(Zone::from_bytes), options.zone);
            assert_eq!(setup.location.and_then(Location::from_bytes), options.location);
            assert_eq!(nightdrive::Signs::from_bytes(setup.signs), Some(options.signs));
        });
    }

    let mut ornament = nightdrive_fuzz::ornament();
    ornament.set_defaults(choices.defaults());
    ornament.start(screen, options, Settings::new(), Buttons::NONE);
    nightdrive_fuzz::open_the_menu(&mut ornament);
});
